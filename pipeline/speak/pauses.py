"""Commas and spaces at the seams of the readings: one between two numbers, and never two in a row."""

import re
from dataclasses import replace
from itertools import pairwise

from pipeline.edits import Edit, Step, apply
from pipeline.korean.numerals import MAGNITUDE
from pipeline.speak.reading import FROM

# A run of spaces and commas that is anything but one space, one comma, or a comma and a space, between two words.
_UNTIDY = re.compile(
    r"""[ ,] (?<![ ,].)
        (?: (?<=^.)                                # at the start
          | (?<=[‘“….?!],) (?<!\w[‘“],)            # a comma after a mark, unless ‘ was typed for ’
          | (?<=[‘“…][ ]) (?=,)
          | (?=[ ,]*+(?:[.?!’”]|$))                # before a mark, or at the end
          | (?!(?<=,)[ ][^ ,]) (?=[ ,]) )          # two or more
        [ ,]*+""",
    re.VERBOSE,
)
# Marks are rarer than spaces, so this quickly tells the few texts that may have such a run within them.
_MARK_AT_A_SEAM = re.compile("[,.?!’”](?:(?<=[ ,].)|(?<=[‘“….?!],))")
_FIGURE_END = re.compile(rf"\d(?:{MAGNITUDE}{{0,2}}|일)$")
# Not the 1항 of 12조 1항. After a day, only another date: 26일 2024년 실적을.
_NEXT_FIGURE = re.compile(r"(?<!일)(?!(?<=조) ?\d\d?[항호])[-_#\\ ]{0,8}\d|(?<=일) (?:\d{4}학?년|\d\d?월|\d분기)")


def tidy(text: str, folded: str, edits: list[Edit]) -> list[Edit]:
    """Return the edits with the commas that they lack, and without those that are too many."""
    # The hyphen of 8.28-29 is said, and parts its numbers by itself.
    spans = {edit.start for edit in edits if edit.replacement == FROM}
    edits = [_bound(edit, before, folded) for before, edit in pairwise([None, *edits]) if edit] if spans else edits
    parted = [
        replace(edit, replacement=f"{edit.replacement}, ")
        if _precedes_a_number(folded, edit) and edit.end not in spans
        else edit
        for edit in edits
    ]
    draft = apply(text, parted)
    if not ("  " in draft or draft != draft.strip(" ,") or _MARK_AT_A_SEAM.search(draft)):
        return parted
    surplus = {index for run in _UNTIDY.finditer(draft) for index in _surplus(draft, run)}
    return _without(text, parted, surplus) if surplus else parted


def _bound(edit: Edit, before: Edit | None, text: str) -> Edit:
    """The 에서 of 3건 → 5건 is a particle, and takes the space before its mark."""
    has_space = text.endswith(" ", before.end if before else 0, edit.start)
    return replace(edit, start=edit.start - 1) if has_space and edit.replacement == FROM else edit


def _precedes_a_number(text: str, edit: Edit) -> bool:
    """Whether a number is read last, and another follows with nothing audible between: 아이폰 16 2대."""
    is_next = _NEXT_FIGURE.match(text, edit.end)
    # The letter E is said as the figure 2 is: HBM4E 16단.
    is_like_figure = edit.replacement.endswith(" 이") and text.startswith("E ", edit.end - 1)
    return bool(is_next and (is_like_figure or _FIGURE_END.search(text, max(edit.start, edit.end - 3), edit.end)))


def _surplus(draft: str, run: re.Match[str]) -> set[int]:
    """The positions in a run that must go."""
    start, end = run.span()
    positions = set(range(start, end))
    if draft[start - 1 : start] == draft[end : end + 1] == ".":
        # With nothing between them, the two stops would be an ellipsis.
        return positions - {end - 1}
    if start == 0 or end == len(draft) or draft[end] in ".?!’”" or draft[start - 1] in "‘“":
        return positions
    comma = -1 if draft[start - 1] in ".?!…" else draft.find(",", start, end)
    return positions - {comma, draft.rfind(" ", max(start, comma), end)}


def _without(text: str, edits: list[Edit], surplus: set[int]) -> list[Edit]:
    """Take positions of the edited text out of it: from the edit that wrote them, or with an edit of their own."""
    result: list[Edit] = []
    done = offset = 0
    for edit in [*edits, Edit(len(text), len(text), "", Step.SPEAK, "end")]:
        result += (
            Edit(position, position + 1, "", Step.SPEAK, "spacing")
            for position in range(done, edit.start)
            if position - done + offset in surplus
        )
        offset += edit.start - done
        kept = "".join(char for index, char in enumerate(edit.replacement, offset) if index not in surplus)
        result.append(replace(edit, replacement=kept))
        done, offset = edit.end, offset + len(edit.replacement)
    return result[:-1]
