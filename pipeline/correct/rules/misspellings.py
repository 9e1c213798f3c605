"""Mends what the tables list: spellings that are always wrong, and words that are wrong beside certain others."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from pipeline.correct.analysis import Change, analyse
from pipeline.correct.rules.context_cues import ContextCues
from pipeline.correct.rules.openings import Openings
from pipeline.correct.vocabulary import runs_into_a_noun
from pipeline.edits import Edit, Step
from pipeline.korean.hangul import END, final_of
from pipeline.korean.particles import AFTER_NOUN, with_agreeing_particle
from pipeline.korean.verbs import inflections
from pipeline.tables import rows

_WORD_START = re.compile(r"(?<!\w)")
_WITHIN_WORDS = ("end", "inside")
_PARTS_OF_WORDS = ("start", "inside")
# How much likelier a cued word must make its phrase, in nats. These were set on real slips.
_LEAST_GAIN, _GAIN_OF_A_LOOSE_CUE = -1.5, 7.0
_DEPENDENT_NOUNS = ("수", "것", "뒤", "후", "때", "채", "데", "적", "만큼", "사람")

# What must follow the wrong spelling, for each place that a table can give it.
_FOLLOWERS = {
    "word": AFTER_NOUN,
    "loan": AFTER_NOUN,
    "name": f"(?:[시주산행발]|공항)?{AFTER_NOUN}",
    "end": AFTER_NOUN,
    "alone": f"[도요]?{END}",
    "start": "",
    "inside": "",
}


class Spelling(NamedTuple):
    wrong: str
    right: str
    place: str
    before: str
    """A pattern for what must follow."""
    cues: ContextCues | None = None


def spellings() -> Iterator[Spelling]:
    """The spellings that are always wrong, with the verbs inflected."""
    for wrong, right, place in rows(__package__, "misspellings.tsv"):
        yield from _forms(wrong, right, place)


def confusions() -> Iterator[Spelling]:
    """The words that are wrong beside certain others, with the verbs inflected."""
    for wrong, right, place, cues in rows(__package__, "confusions.tsv"):
        yield from _forms(wrong, right, place, ContextCues(cues))


def respell(text: str) -> list[Edit]:
    return respell_each([text])[0]


def respell_each(texts: Sequence[str]) -> list[list[Edit]]:
    """Mend every listed spelling. Of two that start together, the longer wins."""
    return list(map(_respelt, texts, _index().openings.starts(texts)))


def _respelt(text: str, starts: Iterable[int]) -> list[Edit]:
    by_opening = _index().by_opening
    edits: list[Edit] = []
    for start in starts:
        if edits and start < edits[-1].end:
            continue
        for spelling in by_opening.get(text[start : start + 2]) or by_opening.get(text[start : start + 1], []):
            if text.startswith(spelling.wrong, start) and _fits(spelling, text, start):
                edits.append(_edit(text, start, spelling))
                break
    return edits


def is_loanword(word: str) -> bool:
    """Whether the word opens with a listed misspelling of a loanword."""
    listed = _index().by_opening.get(word[:2], ())
    return any(spelling.place == "loan" and word.startswith(spelling.wrong) for spelling in listed)


def _forms(wrong: str, right: str, place: str, cues: ContextCues | None = None) -> Iterator[Spelling]:
    if place != "verb":
        yield Spelling(wrong, right, place, _FOLLOWERS[place], cues)
        return
    for bad, good in zip(inflections(wrong), inflections(right), strict=True):
        if bad.form != good.form:
            yield Spelling(bad.form, good.form, place, bad.before, cues)


class _Index(NamedTuple):
    by_opening: dict[str, list[Spelling]]
    """The spellings that could start at these one or two letters, longest first."""
    openings: Openings


@cache
def _index() -> _Index:
    listed = sorted(chain(confusions(), spellings()), key=lambda spelling: -len(spelling.wrong))
    by_opening = defaultdict(list)
    for spelling in listed:
        by_opening[spelling.wrong[:2]].append(spelling)
    for opening, bucket in by_opening.items():
        if len(opening) == 2:
            bucket += by_opening.get(opening[0], ())
    inner = (spelling.wrong for spelling in listed if spelling.place in _WITHIN_WORDS)
    return _Index(dict(by_opening), Openings((spelling.wrong for spelling in listed), inner))


_pattern = cache(re.compile)


def _fits(spelling: Spelling, text: str, start: int) -> bool:
    end = start + len(spelling.wrong)
    return bool(
        (spelling.place in _WITHIN_WORDS or _WORD_START.match(text, start))
        and _pattern(spelling.before).match(text, end)
        and (spelling.cues is None or _is_confused(spelling, spelling.cues, text, start))
        and (spelling.place not in _PARTS_OF_WORDS or _leaves_a_word(text, start, end, spelling.right))
    )


def _is_confused(spelling: Spelling, cues: ContextCues, text: str, start: int) -> bool:
    """The written word is a real one, so Kiwi must not prefer it, and must be sure where the cue may be another's."""
    end = start + len(spelling.wrong)
    if not cues.surrounds(text, start, end):
        return False
    phrase = Change.within(text, start, end, spelling.right, neighbours=2)
    is_loose = spelling.place == "verb" and not cues.needs_none
    is_loose = is_loose and (cues.stands_apart(text, start, end) or _is_no_main_verb(phrase))
    return phrase.gain > (_GAIN_OF_A_LOOSE_CUE if is_loose else _LEAST_GAIN)


def _is_no_main_verb(phrase: Change) -> bool:
    """It may be a noun (계기로 삶을 바꿨다), describe one (이름을 빈 칸에), or be caused: 꽃을 피게 한다."""
    word = phrase.old + phrase.right.partition(" ")[0]
    found = analyse(phrase.before).over(len(phrase.left), len(phrase.left) + len(word))
    is_noun = found[0].tag in ("NNG", "NP") and found[0].is_known
    describes = found[-1].tag == "ETM" and not phrase.right.partition(" ")[2].startswith(_DEPENDENT_NOUNS)
    return is_noun or word.endswith("게") or (describes and word[-1] != "는")


def _leaves_a_word(text: str, start: int, end: int, right: str) -> bool:
    """Part of a word is mended only if the whole is then a word, and no name: 됀다, but 됀스 and 마싯닭."""
    word = Change.within(text, start, end, right)
    return " " in right or (all(morpheme.is_known for morpheme in word.new_morphemes()) and not runs_into_a_noun(word))


def _edit(text: str, start: int, spelling: Spelling) -> Edit:
    reason = "confused-word" if spelling.cues else "place-name" if spelling.place == "name" else "misspelling"
    edit = Edit(start, start + len(spelling.wrong), spelling.right, Step.CORRECT, reason)
    last = spelling.right[-1]
    is_noun = spelling.place in ("word", "loan", "name", "end")
    if is_noun and final_of(last) != final_of(spelling.wrong[-1]):
        return with_agreeing_particle(text, edit, last)
    return edit
