"""A sentence under revision, which remembers how it differs from its source."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import accumulate
from operator import itemgetter

from pipeline.differences import shared_ends
from pipeline.edits import Edit, apply


@dataclass(frozen=True, slots=True)
class Draft:
    """`text` is the source with `edits` applied, so each pass of rules reads what the passes before it mended."""

    source: str
    text: str
    edits: tuple[Edit, ...] = ()

    def revised(self, edits: Iterable[Edit]) -> "Draft":
        """Take edits against `text`. One that meets an earlier change is dropped."""
        fresh = sorted(filter(None, (narrowed(self.text, edit) for edit in edits)), key=_span)
        if not fresh:
            return self
        shifts = [0, *accumulate(len(edit.replacement) - (edit.end - edit.start) for edit in self.edits)]
        changes = [(edit.start + shifts[i], edit.end + shifts[i + 1]) for i, edit in enumerate(self.edits)]
        placed, last = list(zip(changes, self.edits, strict=True)), (-1, -1)
        for edit in fresh:
            span = _span(edit)
            place = bisect_left(changes, span)
            if not any(_meet(span, other) for other in (last, *changes[max(place - 1, 0) : place + 1])):
                placed.append((span, replace(edit, start=edit.start - shifts[place], end=edit.end - shifts[place])))
                last = span
        merged = tuple(edit for _, edit in sorted(placed, key=itemgetter(0)))
        return Draft(self.source, apply(self.source, merged), merged)


def _span(edit: Edit) -> tuple[int, int]:
    return edit.start, edit.end


def _meet(first: tuple[int, int], second: tuple[int, int]) -> bool:
    return first == second or (first[0] < second[1] and second[0] < first[1])


def narrowed(text: str, edit: Edit) -> Edit | None:
    """Cut an edit down to the letters that it changes, so that two faults in one word are mended apart."""
    old, new = text[edit.start : edit.end], edit.replacement
    if old == new:
        return None
    head, tail = shared_ends(old, new)
    return replace(edit, start=edit.start + head, end=edit.end - tail, replacement=new[head : len(new) - tail])
