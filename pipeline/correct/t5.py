"""The denoising T5 corrector. The model rewrites a sentence, and only the words that it changed become edits."""

from collections.abc import Sequence
from pathlib import Path

from rapidfuzz.distance import Indel

from pipeline.differences import WordEdit, shared_ends, word_edits
from pipeline.edits import Edit, Flag, Proposal, Step
from pipeline.facts import Facts
from pipeline.models.description import read_description
from pipeline.models.t5 import require_transformers
from pipeline.models.t5.vocabulary import MOST_TOKENS, UNKNOWN, Tokens

_REASON = "t5"
_MOST_LETTERS_GAINED_OR_LOST = 2


class T5Corrector:
    def __init__(self, folder: Path) -> None:
        self.version = read_description(folder, "t5").version
        require_transformers()
        from pipeline.models.t5.checkpoint import load_decoder

        self._decoder = load_decoder(folder)

    def propose(self, sentences: Sequence[str], facts: Sequence[Facts] | None = None) -> list[Proposal]:
        vocabulary = self._decoder.vocabulary
        sources = {text: [*vocabulary.encode(text), vocabulary.end] for text in sentences if text.strip()}
        proposals = {text: _untouched("too-long", text) for text in sources if len(sources[text]) > MOST_TOKENS}
        texts = [text for text in sources if text not in proposals]
        drafts = [sources[text] for text in texts]
        for text, source, output in zip(texts, drafts, self._decoder.decode(drafts, drafts), strict=True):
            if output != source:
                proposals[text] = self._proposal(text, source, output)
        return [proposals.get(text, Proposal()) for text in sentences]

    def _proposal(self, text: str, source: Tokens, output: Tokens) -> Proposal:
        vocabulary = self._decoder.vocabulary
        if output[-1] != vocabulary.end:
            return _untouched("unfinished-output", text)
        return carry_over(text, vocabulary.decode(source[:-1]), vocabulary.decode(output[:-1]))


def carry_over(text: str, seen: str, written: str) -> Proposal:
    """Make in `text` the changes that turn `seen`, which is what the tokenizer left of it, into `written`.

    The output is never compared with the text itself, where a ㎞ that was read as km would count as a change.
    """
    # For each stretch that the model saw as it is: where it starts and ends in `seen`, and how far on it is in `text`.
    intact = [
        (op.src_start, op.src_end, op.dest_start - op.src_start)
        for op in Indel.opcodes(seen, text)
        if op.tag == "equal"
    ]
    edits, flags = [], []
    for start, end, new in sorted(word_edits(seen, written)):
        old = seen[start:end]
        first, last, core = _core((start, end, new), old)
        shift = next((shift for left, right, shift in intact if left <= first and last <= right), None)
        if shift is None or UNKNOWN in core + seen[first:last]:
            flags.append(Flag(Step.CORRECT, "unknown-token", old))
        elif _is_rewrite(old, new):
            flags.append(Flag(Step.CORRECT, "rewrites-words", old))
        else:
            edits.append(_whole_words(text, first + shift, last + shift, core))
    return Proposal(edits, flags)


def _core(edit: WordEdit, old: str) -> WordEdit:
    """Leave out what the old and the new words share at either end."""
    start, end, new = edit
    head, tail = shared_ends(old, new)
    return start + head, end - tail, new[head : len(new) - tail]


def _is_rewrite(old: str, new: str) -> bool:
    """A correction respells. A model that drops or adds a word, or several letters, has lost its place."""
    old_words, new_words = old.split(), new.split()
    gained = len("".join(new_words)) - len("".join(old_words))
    fewer, more = sorted((old_words, new_words), key=len)
    drops_or_adds_a_word = len(fewer) < len(more) and set(fewer) <= set(more)
    return drops_or_adds_a_word or abs(gained) > _MOST_LETTERS_GAINED_OR_LOST


def _whole_words(text: str, start: int, end: int, core: str) -> Edit:
    left, right = start, end
    while left and not text[left - 1].isspace():
        left -= 1
    while right < len(text) and not text[right].isspace():
        right += 1
    return Edit(left, right, text[left:start] + core + text[end:right], Step.CORRECT, _REASON)


def _untouched(reason: str, text: str) -> Proposal:
    return Proposal(flags=[Flag(Step.CORRECT, reason, text)])
