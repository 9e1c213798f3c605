"""Tables of "this may be written as that, in this context", and finding the places where they apply.

A row has four cells: the rewrites, their rate, and the patterns that must end before and start after the text.
In `가르치-→가리키-/가르키-`, a `/` parts alternatives and a `-` stands for every form of a verb stem; `_` is a space,
here and in patterns.
In a pattern, `*` alone means anywhere, `{ㄴㄹ}` is a syllable with one of those finals, `{open}` one with none and
`{closed}` one with any.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain
from operator import add
from random import Random

from pipeline.korean.hangul import CLOSED, OPEN, syllables
from pipeline.korean.verbs import inflections
from pipeline.tables import rows
from training.noise.slips import Slip, apply_slips

ANYWHERE = "*"
WORD_EDGE = r"\b"
LONGEST_CONTEXT = 14
SYLLABLE_CLASS = re.compile(r"\{(open|closed|[ㄱ-ㅎ]+)\}")


@dataclass(frozen=True, slots=True)
class Rewrite:
    text: str
    others: tuple[str, ...]
    rate: float = 1.0
    before: str = ANYWHERE
    after: str = ANYWHERE

    def slip(self, start: int, random: Random) -> Slip:
        return Slip(start, start + len(self.text), random.choice(self.others))


class RewriteIndex:
    """Rewrites filed under their first two letters, so that a search costs the same for a table of any size."""

    def __init__(self, rewrites: Iterable[Rewrite]) -> None:
        self._by_opening: dict[str, list[Rewrite]] = defaultdict(list)
        for rewrite in rewrites:
            self._by_opening[rewrite.text[:2]].append(rewrite)

    def places(self, sentence: str) -> Iterator[tuple[int, Rewrite]]:
        """Yield where each rewrite applies."""
        openings = chain(enumerate(map(add, sentence, sentence[1:])), enumerate(sentence))
        for start, opening in [place for place in openings if place[1] in self._by_opening]:
            for rewrite in self._by_opening[opening]:
                if sentence.startswith(rewrite.text, start) and _fits(rewrite, sentence, start):
                    yield start, rewrite


def _fits(rewrite: Rewrite, sentence: str, start: int) -> bool:
    if rewrite.after != ANYWHERE and not _compiled(rewrite.after).match(sentence, start + len(rewrite.text)):
        return False
    if rewrite.before == ANYWHERE:
        return True
    if rewrite.before == WORD_EDGE:
        return not sentence[start - 1 : start].isalnum()
    return bool(_compiled(f"(?:{rewrite.before})\\Z").search(sentence, max(0, start - LONGEST_CONTEXT), start))


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(SYLLABLE_CLASS.sub(lambda match: _syllable_class(match[1]), pattern))


def _syllable_class(name: str) -> str:
    return {"open": OPEN, "closed": CLOSED}.get(name) or syllables(tuple(name))


def rewritten(sentence: str, table: str, random: Random) -> str:
    """Apply a whole table, each rewrite at its rate."""
    places = _table(table).places(sentence)
    return apply_slips(sentence, [rule.slip(start, random) for start, rule in places if random.random() < rule.rate])


@cache
def _table(name: str) -> RewriteIndex:
    return RewriteIndex(read_rewrites(name))


def read_rewrites(name: str) -> Iterator[Rewrite]:
    for entries, rate, before, after in rows(__package__, name):
        before, after = before.replace("_", " "), after.replace("_", " ")
        for entry in entries.split():
            text, others = entry.replace("_", " ").split("→")
            rewrite = Rewrite(text, tuple(others.split("/")), float(rate), before, after)
            yield from _inflected(rewrite) if text.endswith("-") else [rewrite]


def _inflected(verb: Rewrite) -> Iterator[Rewrite]:
    paradigms = [inflections(stem.replace("-", "다")) for stem in (verb.text, *verb.others)]
    for own, *others in zip(*paradigms, strict=True):
        if forms := tuple(other.form for other in others if other.form != own.form):
            after = own.before if verb.after == ANYWHERE else f"(?={own.before})(?:{verb.after})"
            yield replace(verb, text=own.form, others=forms, after=after)
