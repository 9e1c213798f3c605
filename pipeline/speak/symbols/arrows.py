"""The arrow of a change: 3%→5% is 3%에서 5%로, and 3%→5%→7% is 3%에서 5%, 7%로."""

import re
from dataclasses import replace

from pipeline.edits import Edit
from pipeline.korean.hangul import is_syllable
from pipeline.korean.particles import agreeing
from pipeline.speak.reading import CONTEXT, CUES, GUESSED, Reading, char_before
from pipeline.speak.symbols.links import joins_figures
from pipeline.tables import one_of

_FROM = "에서 "
_ARROW = re.compile("→|[-=]>")
# What says when: 2022년, '26.1Q, 1분기, 올해
_WHEN = r"(?:['‘’]\d\d[\d.Q년월]{0,6}|\d\d(?:\d\d)?년|\d\d?[월일]|\d분기|[가-힣]{1,4}),? "
# 2022년 2.8%, 814개, 3,351.4백만 달러
_VALUE = (
    rf" ?(?:{_WHEN}){{0,3}}[$△+-]?\d(?:[\d.~]|,(?=\d)){{0,20}}+[^ ,→…·]{{0,6}}?(?: ?(?<=[천만억조] )[가-힣]{{1,3}})?"
)
_AFTER_AN_ARROW = re.compile(rf"→{_VALUE} ?$")
# The last value of a change, where nothing that follows could be more of it or its particle
_LAST_VALUE = re.compile(
    rf"(?:{_VALUE} ?→){{0,12}}{_VALUE}(?=\.?$|[…,)](?!\d)| {one_of((*CUES['move'], *CUES['changed']))})"
)
# The arrows of a ranking lead from one place to the next: 1위 가람 65→2위 누리 38, unlike 3위→1위.
_NEXT_IN_RANK = re.compile(r"(?<!위)(?<!위 )→ ?\d\d?위")
# The 부산 이전 of 서울→부산 이전, and the 부산으로 of 서울→부산으로
_DESTINATION = re.compile(rf" ?[가-힣A-Za-z]{{1,12}}(?:으?로(?![가-힣])| {one_of(CUES['move'])})")


def arrow(text: str, start: int) -> Reading | None:
    match = _ARROW.match(text, start)
    if not match:
        return None
    end = match.end()
    is_a_move = char_before(text, start).isalpha() and _DESTINATION.match(text, end)
    is_a_series = _NEXT_IN_RANK.match(text, start) or _AFTER_AN_ARROW.search(text, max(0, start - 2 * CONTEXT), start)
    if (is_a_move or joins_figures(text, start, end)) and not is_a_series:
        return Reading(end, _FROM, "symbol", GUESSED)
    return Reading(end, ", ", "symbol")


def closed(text: str, edits: list[Edit]) -> list[Edit]:
    """Give each change its 로, without which it would be heard as a range."""
    if "→" not in text:
        return edits
    values = (_LAST_VALUE.match(text, e.end) for e in edits if e.replacement == _FROM and text[e.start] == "→")
    ends = {value.end() for value in values if value}
    return [_with_goal(edit) if edit.end in ends and is_syllable(edit.replacement[-1:]) else edit for edit in edits]


def _with_goal(edit: Edit) -> Edit:
    return replace(edit, replacement=edit.replacement + agreeing(("으로", "로"), edit.replacement[-1]))
