"""The words and times that an embargo notice is made of, and until when they hold an article."""

import re
from contextlib import suppress
from datetime import datetime

from workers.readers import dates
from workers.readers.limits import Unreadable

LONGEST_NOTICE = 200

EMBARGO = (
    r"엠바고|(?i:embargo(?:ed)?|hold for release|not for (?:release|publication))"
    r"|보도\s?(?:유예|금지|제한|불가)|보도하지\s?마십시오"
)
LABEL = r"보\s?도\s?(?:시\s?점|일\s?시|시\s?[각간]|일자|(?:가능|희망|요청)\s?(?:일시|시점|시각|시간|일))"
CLOCK = (
    r"(?:(?:오전|오후|새벽|아침|낮|저녁|밤)\s?)?(?<!\d)\d\d?"
    r"(?::\d\d(?::\d\d)?(?:\s?[AaPp][Mm])?|\s?시(?!간)(?:\s?\d\d?\s?분|\s?반)?)|정오|자정"
)
_WEEKDAY = r"(?:\s?\([월화수목금토일](?:요일)?\)|\s?[월화수목금토일]요일|[월화수목금토일]\.)?"
_DATE = (
    r"(?<![\d:])(?:['‘’`]?(?P<year>20\d\d|(?<=['‘’`])\d\d|\d\d(?=년))\s?[년./-]\s?)?"
    rf"(?P<month>1[0-2]|0?[1-9])\s?[월./-]\s?(?P<day>3[01]|[12]\d|0?[1-9])(?![\d%])\s?[일.]?{_WEEKDAY}"
)
DATE = re.sub(r"\?P<\w+>", "?:", _DATE)
DAY_ALONE = rf"\d\d?일{_WEEKDAY}|내일|명일|익일|모레|오늘|금일"
DISTRIBUTION = rf"배\s?포\s?(?:일\s?시|일자?|시\s?점)?[\s:：]{{0,4}}{DATE}(?:\s?(?:{CLOCK}))?"

_TIME = re.compile(rf"{_DATE}|{DAY_ALONE}|(?P<clock>{CLOCK})")
_NOT_OF_THE_TIME = re.compile(rf"{EMBARGO}|{LABEL}|{DISTRIBUTION}|(?i:until)|까지|이후")
_FOREIGN_ZONE = re.compile(r"현지|[동서중]부|[가-힣](?<!한국|해제) ?시간|\b(?!KST)(?:[A-Z]{1,3}T|UTC)\b|\dZ|\+\d\d")
_NOT_YET_SET = re.compile(r"별도|추후|미정|연기")
_AFTER_AN_EVENT = re.compile(r"종료|끝난|잠정")
_NO_EMBARGO = re.compile(
    r"즉시|배포\s?(?:시|후|이후|와 동시)|없[음습이]|해제(?!\s?(?:시|일|예정|전|후|까지))|(?i:lifted|none|immediate)"
)
_STILL_ON = re.compile(rf"(?:종료|끝난|발표|의결|개최|시작|해제|후)\s?(?:즉시|시\b)|별도|추후|금지|{CLOCK}")


def end_of(notice: str) -> datetime | None:
    """The latest whole time that a notice gives. A day with no sure hour holds until it is over."""
    terms = _NOT_OF_THE_TIME.sub(" ", notice[: 2 * LONGEST_NOTICE]).strip(" :[]()<>*※")
    with suppress(Unreadable):
        return dates.moment(terms, "embargo") + (dates.DAY if dates.precision(terms) == dates.DAY else dates.EXACT)
    if _FOREIGN_ZONE.search(terms) or _NOT_YET_SET.search(terms):
        return None
    days, times = _days_and_times(terms)
    try:
        if times and not _AFTER_AN_EVENT.search(terms):
            return max(dates.moment(time, "embargo") for time in times)
        return max((dates.moment(day, "embargo") + dates.DAY for day in days), default=None)
    except Unreadable:
        return None


def is_lifted(notice: str) -> bool:
    """Whether a notice says that the article may be used at once."""
    terms = re.sub(DISTRIBUTION, "", notice)
    return bool(_NO_EMBARGO.search(terms)) and not _STILL_ON.search(terms)


def mentions_time(text: str) -> bool:
    return bool(_TIME.search(text[:LONGEST_NOTICE]))


def _days_and_times(terms: str) -> tuple[list[str], list[str]]:
    """Each clock goes with the date before it, and each date with the year before it. What is missing stays so."""
    year = day = ""
    days, times = [], []
    for part in _TIME.finditer(terms):
        if part["month"]:
            year = part["year"] or year
            day = f"{year}년 {part['month']}월 {part['day']}일"
            days.append(day)
        elif part["clock"]:
            times.append(f"{day} {part['clock']}")
        else:
            day = ""
    has_dated_clock = any(time.startswith(tuple(days)) for time in times)
    return days, times if has_dated_clock else []
