"""A job's most frequent guessed readings and corrections, from which an editor fills the dictionaries."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from pipeline.edits import Edit, Step, apply
from pipeline.script import Sentence

LISTED = 200
LONGEST_WORD = 30
GUESSED = "guessed-reading"
ARROW = " → "
# The first is in the dictionary already. The others change a word that is right in another sentence, and a dictionary
# entry would change it there too.
UNFIT_CORRECTIONS = frozenset(
    {"house-correction", "confused-word", "particle-agreement", "deun-deon", "roseo-rosseo", "an-anh", "grammar"}
)

Pair = tuple[str, str]


class Candidates:
    def __init__(self) -> None:
        self._readings: Counter[Pair] = Counter()
        self._corrections: Counter[Pair] = Counter()

    def count(self, sentence: Sentence) -> None:
        self._readings.update(_guesses(sentence))
        self._corrections.update(_corrections(sentence))

    def tables(self) -> dict[str, list[tuple[str, str, int]]]:
        counters = {"readings": self._readings, "corrections": self._corrections}
        return {
            name: [(*pair, count) for pair, count in counter.most_common(LISTED)] for name, counter in counters.items()
        }


def _guesses(sentence: Sentence) -> Iterator[Pair]:
    """Only words: a sign or a figure, such as `↑` or `4/21`, is guessed at because no one reading always fits."""
    for flag in sentence.flags:
        written, _, reading = flag.text.rpartition(ARROW)
        if flag.reason == GUESSED and any(map(str.isalpha, written)) and reading:
            yield written.strip(), reading


def _corrections(sentence: Sentence) -> Iterator[Pair]:
    """An edit may be one syllable or one space, and a dictionary holds whole words."""
    for start, end, edits in _corrected_words(sentence):
        if not any(edit.reason in UNFIT_CORRECTIONS for edit in edits):
            written = sentence.source[start:end]
            yield written, apply(written, (replace(e, start=e.start - start, end=e.end - start) for e in edits))


def _corrected_words(sentence: Sentence) -> list[tuple[int, int, list[Edit]]]:
    """Edits that share a word go together, or each would list it half corrected."""
    words: list[tuple[int, int, list[Edit]]] = []
    for edit in sentence.edits:
        if edit.step is not Step.CORRECT:
            continue
        start = edit.start - _letters_leading(sentence.source[max(edit.start - LONGEST_WORD, 0) : edit.start][::-1])
        end = edit.end + _letters_leading(sentence.source[edit.end : edit.end + LONGEST_WORD])
        edits: list[Edit] = []
        if words and start < words[-1][1]:
            start, _, edits = words.pop()
        edits.append(edit)
        words.append((start, end, edits))
    return words


def _letters_leading(text: str) -> int:
    return next((index for index, char in enumerate(text) if not char.isalnum()), len(text))
