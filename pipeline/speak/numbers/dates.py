"""Dates, clock times and the events that are named after their date."""

import re

from pipeline.korean.dates import follows_occasion
from pipeline.korean.numerals import digit_by_digit, month, plain, sino
from pipeline.speak.numbers.counters import count_at, hour
from pipeline.speak.numbers.units import unit_at
from pipeline.speak.reading import (
    CONTEXT,
    CUES,
    GUESSED,
    NOUN_END,
    Reading,
    char_before,
    followed_by,
    gap,
    preceded_by,
    word_reading,
)

_YEAR = r"(?P<year>1[89]\d\d|2[01]\d\d)"
_MONTH = "(?P<month>1[0-2]|0?[1-9])"
_DAY = r"(?P<day>3[01]|[12]\d|0?[1-9])(?!\d)"
# The stop that closes 2025.6.15. is kept where it also ends the text.
_DAY_END = r"(?!\.\d)(?:\.(?! ?$))?일?"
_WEEKDAY = r" ?\((?P<weekday>[월화수목금토일])\)"
_NO_QUOTATION_CLOSES = r"(?![^'‘’]{0,40}(?<![ (~-])['’](?!\d))"
# The place of the apostrophe in '26년 and '25.6
YEAR_MARK = rf"(?<!\w)(?=['‘’]\d\d(?:[년.~,) ]|$){_NO_QUOTATION_CLOSES})"
_YEAR_MARK = re.compile(YEAR_MARK)
# What follows '25.6 when the mark opens no quotation, as it would in '12.5 규모'.
_AFTER_A_MONTH = rf"(?=[,)~]|\.?$|(?: |부터|까지|기준|말|[이으]?[후로]){_NO_QUOTATION_CLOSES})"
_DATES = [
    re.compile(f"{pattern}(?:{_WEEKDAY})?")
    for pattern in (
        rf"{_YEAR}(?P<mark>[-./]) ?{_MONTH}(?P=mark) ?{_DAY}{_DAY_END}",  # 2025.6.15., 2025-06-15
        rf"(?P<year>\d\d)\. ?{_MONTH}\. ?{_DAY}{_DAY_END}",  # 25.6.15.
        rf"{_MONTH}/{_DAY}/{_YEAR}",  # 6/15/2025
        rf"{_DAY}(?P<mark>[-./]){_MONTH}(?P=mark){_YEAR}",  # 15.6.2025
        rf"{_YEAR}\. ?{_MONTH}(?:월|\.(?! ?$|\.| ?\d))",  # 2025.6월, 2025. 6.
        rf"(?P<year>\d\d)\. ?{_MONTH}월",  # 25.6월
        rf"(?<=['‘’])(?P<year>\d\d)\. ?{_MONTH}(?:\.(?! ?$| ?\d))?{_AFTER_A_MONTH}",  # '25.6
        rf"{_MONTH}\. ?{_DAY}[.,] ?(?P<day_of_week>[월화수목금토])(?=[),~]|\.?$)",  # 6.15.수
        rf"{_MONTH}(?:/|\. ?){_DAY}\.?일?(?={_WEEKDAY.replace('?P<weekday>', '')})",  # 6.15.(일), 6/15(일)
        rf"{_MONTH}\. ?{_DAY}\.(?=부터|까지| ?~)",  # 6. 15.부터
        rf"{_MONTH}\. ?{_DAY}(?:\.|일(?!요))?(?= ?[월화수목금토일]요일| \d\d?:\d\d)",  # 6.15 일요일, 6.15 14:00
        rf"{_MONTH}/{_DAY}(?:일|(?=부터|까지| ?~ ?\d\d?/))",  # 6/15부터
        rf"(?:(?<=~)|(?<=~ )){_MONTH}/{_DAY}",  # the end of 6/15~6/20
    )
]
_DOTTED_DAY = re.compile(rf"{_MONTH}\.(?P<space> ?){_DAY}(?![.,]\d)(?P<stop>\.(?! ?$|\.))?일?")
# The rest of 1.26~2.13 동안
_TO_ANOTHER_DAY = re.compile(r" ?~ ?(?:1[0-2]|[1-9])\.(?:3[01]|[12]?\d)(?:\.|,? ?(?:동안|기간|양일|간(?![가-힣])|\)))")
_RANGE_END = re.compile(rf"(?: ?~ ?|-)(?:{_MONTH}\.)?{_DAY}일?")
# 9.30~10.4: two measures in one range would have as many decimals each.
_UNEVEN_RANGE = re.compile(r"\d\d?\.(?:\d ?~ ?\d\d?\.[1-3]\d|\d\d ?~ ?\d\d?\.[1-9])(?!\d)")
# The 21. of 5.20.~21., and the 5.20.~ before it
_LAST_DAY = re.compile(rf"(?:(?<=[~-])|(?<=~ )){_DAY}(?![.,]\d|\. \d|:)(?:\.(?! ?$))?(?:{_WEEKDAY})?")
_FIRST_DAY = re.compile(rf"(?<!\w){_MONTH}\. ?{_DAY}\.?(?:{_WEEKDAY}| [월화수목금토일]요일)? ?[~-] ?$")
# The start of 6.15.~6.20. A range of decimals is read whole, so its end is never looked at alone,
# unless it starts in a name: Mw4.5-7.5.
_FROM_ANOTHER_DAY = re.compile(r"(?:(?<![A-Za-z]\d)\. ?\d\d?\.?|요일)(?: ?~ ?|-)$")
# '26 and '26., but not a number that opens a quotation: '20, 30대의 선택'
_SHORT_YEAR = re.compile(
    rf"""(?<=['‘’]) (?<![가-힣A-Za-z\d].) (\d\d)
        (?: \.(?=\d\d?~\d\d?월|\d분기|[1-4]Q)                      # '26.1~2월, '26.1분기
          | (?:\.(?![ ]?$|\d))? (?=[ ,:)~-]|\.?$|(?<=\.)[가-힣]|(?<=[-~]...)[의은는이을에]) )  # '26, '26.
        (?!~\d) {_NO_QUOTATION_CLOSES}""",
    re.VERBOSE,
)
# The ~금 of 월~금, and the ·수·금 of 월·수·금
_WEEKDAYS = re.compile(rf"(?<=[월화수목금토일])(?<![가-힣\d].)((?:[~·][월화수목금토일]){{1,6}})(?:요일|{NOUN_END})")
_SLASHED_DAY = re.compile(r"(1[0-2]|0?[2-9]|01)/([12]\d|3[01]|0?[1-9])(?![/.,]?\d)")
_CLOCK = re.compile(r"(?P<hour>2[0-4]|[01]?\d):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?(?![\d:])분?")
_MERIDIEM = re.compile(r" ?([AaPp])\.?[Mm]\b")
_AS_A_TOPIC = re.compile("[은는의이가과와](?![가-힣])")
_DECIMAL = re.compile(r"\d\.\d")
_EVENT = re.compile(rf"{_MONTH}(?P<mark>[·./]){_DAY}(?![·.,/]\d)")


def date(text: str, start: int) -> Reading | None:
    match = next(filter(None, (pattern.match(text, start) for pattern in _DATES)), None)
    if not match:
        return None
    parts = match.groupdict()
    weekday = parts["weekday"] or parts.get("day_of_week")
    spoken = [
        parts.get("year") and f"{plain(parts['year'])} 년",
        month(int(parts["month"])),
        parts.get("day") and f"{sino(int(parts['day']))} 일",
        weekday and f"{weekday}요일",
    ]
    return Reading(match.end(), " ".join(filter(None, spoken)), "date", reworded=True)


def dotted_day(text: str, start: int) -> Reading | None:
    """Officials write 5.8. and 지난 4.28 for days. Without a second stop or a word of time, it is a decimal."""
    match = _DOTTED_DAY.match(text, start)
    if not match or preceded_by(text, start, "scale"):
        return None
    end = match.end()
    is_bare = _is_bare(text, start, end)
    ends_a_range = is_bare and _FROM_ANOTHER_DAY.search(text, max(0, start - CONTEXT), start)
    is_likely = not match["space"] and (match["stop"] or _starts_a_period(text, match) or _is_announced(text, match))
    if not ends_a_range and not is_likely:
        return None
    spoken = _day(match["month"], match["day"])
    return word_reading(text, end, spoken, "date", None if ends_a_range else GUESSED, reworded=True)


def _is_bare(text: str, start: int, end: int) -> bool:
    if text.endswith("일", 0, end) or followed_by(text, end, "after-day"):
        return True
    return not count_at(text, start, end) and not unit_at(text, end) and not text.startswith(tuple("만억조천"), end)


def _starts_a_period(text: str, day: re.Match[str]) -> bool:
    """1.26~2.13 동안, 9.30~10.4, 1.18~2.14일까지 and 신청 기간 3.2~3.9"""
    if _TO_ANOTHER_DAY.match(text, day.end()):
        return True
    last = _RANGE_END.match(text, day.end())
    if not last or not _is_bare(text, day.start(), last.end()) or _is_a_figure(text, last.end()):
        return False
    if last["month"] in (None, day["month"]) and int(last["day"]) <= int(day["day"]):
        return False
    # 잠복 기간 2.5~3.5일 is a length of time.
    is_a_length = last["month"] and last[0].endswith("일") and not day[0].endswith("일") and len(last["day"]) == 1
    is_announced = follows_occasion(text, day.start()) and not is_a_length
    has_deadline = last["month"] and len(last["day"]) == 2 and text.startswith("일까지", last.end() - 1)
    return bool(is_announced or has_deadline) or _UNEVEN_RANGE.match(text, day.start()) is not None


def _is_a_figure(text: str, end: int) -> bool:
    """3.25 오른, 2.15까지 떨어졌다, 5.1일 늘었다"""
    return followed_by(text, end + 2 * text.startswith("까지", end), "after-figure")


def _is_announced(text: str, day: re.Match[str]) -> bool:
    """지난 4.28, 장관회의(9.30) and 12.20 시행; not the version in 지원 방안 2.5."""
    start, end = day.span()
    if not _is_bare(text, start, end) or _RANGE_END.match(text, end):
        return False
    if preceded_by(text, start, "day"):
        return True
    # 주 4.5일 is a length of time.
    if day[0].endswith(".5일"):
        return False
    if _is_a_figure(text, end) or "평균" in text[max(0, start - CONTEXT) : start]:
        return False
    if text.endswith(("(", ", "), 0, start) and follows_occasion(text, start):
        return True
    # Any two of three signs will do: two digits in the day, 일, and a word such as 부터.
    return (int(day["day"]) >= 10) + day[0].endswith("일") + followed_by(text, end, "after-day") >= 2


def last_day(text: str, start: int) -> Reading | None:
    """The day that ends 5.20.~21., whose month is not repeated."""
    match = _LAST_DAY.match(text, start)
    if not match or not _FIRST_DAY.search(text, max(0, start - CONTEXT), start):
        return None
    if not _is_bare(text, start, match.end()):
        return None
    weekday = f" {match['weekday']}요일" if match["weekday"] else ""
    return Reading(match.end(), f"{sino(int(match['day']))} 일{weekday}", "date", reworded=True)


def short_year(text: str, start: int) -> Reading | None:
    match = _SHORT_YEAR.match(text, start)
    if not match or (text.startswith(" ", match.end()) and count_at(text, start, match.end())):
        return None
    space = " " if text[match.end() : match.end() + 1].isalnum() else ""
    return Reading(match.end(), f"{plain(match[1])} 년{space}", "date")


def year_mark(text: str, start: int) -> Reading | None:
    """The apostrophe of '26년 would open a quotation that never closes."""
    return _YEAR_MARK.match(text, start) and Reading(start + 1, "", "date")


def weekdays(text: str, start: int) -> Reading | None:
    """월~금 and 토·일, from the mark after the first day. 월·일 is a month and a day."""
    match = _WEEKDAYS.match(text, start)
    if not match or text.startswith(("월·일", "일·월"), start - 1):
        return None
    spoken = "".join(f"{'에서' if mark == '~' else ','} {day}요일" for mark, day in re.findall("(.)(.)", match[1]))
    return Reading(match.end(), f"요일{spoken}", "date", reworded=True)


def _day(months: str, days: str) -> str:
    return f"{month(int(months))} {sino(int(days))} 일"


def slashed_day(text: str, start: int) -> Reading | None:
    """4/21 and 5/1 are likelier days than fractions, which in news are simple ones such as 2/3."""
    match = _SLASHED_DAY.match(text, start)
    if not match:
        return None
    is_padded = "0" in (match[1][0], match[2][0])
    if not is_padded and (int(match[1]) <= int(match[2]) <= 10 or followed_by(text, match.end(), "share")):
        return None
    if count_at(text, start, match.end()) or unit_at(text, match.end()):
        return None
    return Reading(match.end(), _day(match[1], match[2]), "date", GUESSED, reworded=True)


def clock_time(text: str, start: int) -> Reading | None:
    """7:40 and 10:30:05; not the score in 21:19로 이겼다."""
    match = _CLOCK.match(text, start)
    if not match:
        return None
    is_surely_a_time = "0" in (match[0][0], match["minute"][0]) or preceded_by(text, start, "time-of-day")
    is_a_score = followed_by(text, match.end(), "after-score") or preceded_by(text, start, "before-score")
    if not is_surely_a_time and is_a_score and not match["second"]:
        return None
    hours = int(match["hour"])
    is_duration = match["second"] and (preceded_by(text, start, "race-time") or text.startswith("의 기록", match.end()))
    spoken = hour(hours) + ("간" if is_duration else "")
    for digits, name in ((match["minute"], "분"), (match["second"], "초")):
        if digits and int(digits):
            spoken += f" {sino(int(digits))} {name}"
    if meridiem := _MERIDIEM.match(text, match.end()):
        half = "오전" if meridiem[1] in "Aa" else "오후"
        return Reading(meridiem.end(), f"{half} {spoken}", "time", reworded=True)
    return Reading(match.end(), spoken, "time", reworded=True)


def event_name(text: str, start: int) -> Reading | None:
    """5·18 → 오일팔, 4.19 혁명 → 사일구 혁명, 12·12 → 십이 십이; not 1·2심 or 규모 4.3."""
    match = _EVENT.match(text, start)
    if not match or not _names_an_event(text, match):
        return None
    # The second stop of 4.19. 혁명 ends no sentence.
    end = match.end() + (match["mark"] == "." and text.startswith(".", match.end()))
    months, days = int(match["month"]), int(match["day"])
    # Said as one word, 6·10 would be sixty and 10·4 fourteen.
    if days % 10 == 0 or days == months > 9:
        spoken = f"{sino(months)} {sino(days)}"
    else:
        spoken = sino(months) + (" " if months > 9 else "") + digit_by_digit(str(days))
    is_known = followed_by(text, end, "event") or f"{months}.{days}" in CUES["famous-date"]
    space = "" if text.startswith("절", end) else gap(text, end)
    return Reading(end, spoken + space, "event-name", None if is_known else GUESSED)


def _is_a_noun(text: str, date: re.Match[str]) -> bool:
    """5.18의 진실, with no other decimal near that would make a figure of it"""
    start, end = date.span()
    around = text[max(0, start - CONTEXT) : start], text[end : end + CONTEXT]
    return len(date["day"]) == 2 and _AS_A_TOPIC.match(text, end) is not None and not any(map(_DECIMAL.search, around))


def _names_an_event(text: str, match: re.Match[str]) -> bool:
    start, end = match.span()
    is_named = followed_by(text, end + text.startswith(".", end), "event")
    if match["mark"] == "/":
        return is_named and len(match["day"]) == 2 and match[0].replace("/", ".") in CUES["famous-date"]
    if match["mark"] == ".":
        is_famous = match[0] in CUES["famous-date"] and (
            followed_by(text, end, "anniversary") or _is_a_noun(text, match)
        )
        return (is_named or is_famous) and match["day"][0] != "0" and not preceded_by(text, start, "scale")
    is_a_list = count_at(text, start, end) or unit_at(text, end) or int(match["day"]) == int(match["month"]) + 1
    return char_before(text, start) != "·" and (is_named or not is_a_list)
