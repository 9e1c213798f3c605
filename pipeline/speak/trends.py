"""The ↑ and ↓ of headlines: a level rises (상승), an amount grows (증가), and an age is a bound (이상)."""

import re

from pipeline.speak.reading import CONTEXT, CUES, GUESSED, Reading, followed_by, gap_or_figure, preceded_by
from pipeline.tables import one_of

_OF_A_LEVEL = {"↑": "상승", "↓": "하락"}
_OF_AN_AMOUNT = {"↑": "증가", "↓": "감소"}
_OF_A_BOUND = {"↑": "이상", "↓": "이하"}
# 65세↑ and 35도↑: a change in either would be smaller.
_BOUND = re.compile(r"(?<![.\d])(?:\d\d[세살]|[34]\d[도℃]) ?$")
# 연봉 1억↑ 직장인, 50인↓ 사업장
_AMOUNT = re.compile(r"\d[천만억조]{0,2} ?[원인명]? ?$")
_SUBJECT = re.compile(f"(?P<amount>{one_of(CUES['amount-noun'])})|{one_of(CUES['level-noun'])}")


def arrow(text: str, start: int) -> Reading | None:
    if text[start] not in _OF_A_LEVEL:
        return None
    spoken = _words(text, start)[text[start]]
    return Reading(start + 1, f" {spoken}{gap_or_figure(text, start + 1)}", "symbol", GUESSED, reworded=True)


def _words(text: str, start: int) -> dict[str, str]:
    """The nearest noun decides: 수출 3%↑ is 증가, and 수출 가격 3%↑ 상승."""
    reach = max(0, start - CONTEXT)
    bounds_a_class = _AMOUNT.search(text, reach, start) and followed_by(text, start + 1, "bounded")
    if bounds_a_class or _BOUND.search(text, reach, start):
        return _OF_A_BOUND
    subjects = list(_SUBJECT.finditer(text, reach, start))
    is_an_amount = subjects[-1]["amount"] if subjects else preceded_by(text, start, "counted-thing")
    return _OF_AN_AMOUNT if is_an_amount else _OF_A_LEVEL
