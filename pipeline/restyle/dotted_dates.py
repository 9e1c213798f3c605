"""The dotted dates of officials, written out: '25.8월, 2023. 6. 1., 9.5.~11.4., 3.15~."""

import re

from pipeline.restyle.parentheses.phrases import DATE, YEAR

YEAR_MARK = "['‘’′`]"

_MONTH = r"(?P<month>1[0-2]|0?[1-9])(?!\d)"
_DAY = r"(?P<day>3[01]|[12]\d|0?[1-9])(?!\d|\.\d)"
_MONTH_AND_DAY = rf"(?<![\d.])(?<!\. ){_MONTH}\. ?{_DAY}\.?일?"
# Without its apostrophe a year needs a day, a 월 or a closing dot after its month, for 2019.5 may be an index.
_YEAR = rf"(?:{YEAR_MARK}(?=\d\d(?!\d))|(?=(?:{YEAR}|1[3-9]|[23]\d)\. ?\d\d?[.월]))(?P<year>(?:\d\d){{1,2}})"
_DOTTED = [
    re.compile(pattern)
    for pattern in (
        rf"(?<![\d.]){_YEAR}(?:\. ?{_MONTH}(?:\. ?{_DAY})?\.?[월일]?|\.?년?)",  # '25.8.14., 2025.8월, '25
        _MONTH_AND_DAY,
        rf"(?:(?<=일[~∼])|(?<=일 [~∼])) ?{_DAY}(?:\.|$)",  # the end of 5.20.~21.
        rf"(?<=일-){_DAY}\.",  # and of 5.20.-21.
    )
]
_UNITS = {"year": "년", "month": "월", "day": "일"}
_FINAL_DAY = re.compile(f"{_MONTH_AND_DAY}$")
# 8.22, 화 and 8.22.화
_FINAL_WEEKDAY = re.compile(r"(?<=\d)(?:\.?, ?[월화수목금토일]|\. ?[화수목금토])(?:요일)?$")
# A length of time: 연휴(4.5일)
_AND_A_HALF = re.compile(r"\d\d?\.5일")
_OPEN_END = re.compile(" ?[~∼]$")
_OPEN_START = re.compile("^[~∼] ?(.+)")
_DATES = re.compile(rf"{DATE}(?:(?:, ?|-){DATE}){{0,3}}")


def written_out(text: str) -> str:
    """12.20 is 12월 20일, and '25.8월 is 25년 8월."""
    for pattern in _DOTTED:
        text = pattern.sub(_in_words, text)
    return text


def as_date(text: str) -> str | None:
    """The text written out, if it is all dates and needs writing out. 3.15~ is 3월 15일부터."""
    if _AND_A_HALF.fullmatch(text):
        return None
    words = _OPEN_START.sub(r"\1까지", _OPEN_END.sub("부터", written_out(_FINAL_WEEKDAY.sub("", text))))
    return words if words != text and "." not in words and _DATES.fullmatch(words) else None


def ends_in_day(text: str) -> bool:
    return bool(_FINAL_DAY.search(text))


def _in_words(date: re.Match[str]) -> str:
    """A year keeps its zero: 09년."""
    parts = {name: digits for name, digits in date.groupdict().items() if digits}
    return " ".join((digits if name == "year" else str(int(digits))) + _UNITS[name] for name, digits in parts.items())
