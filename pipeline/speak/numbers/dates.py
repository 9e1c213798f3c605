"""Dates, clock times and the events that are named after their date."""

import re
from math import gcd

from pipeline.korean.dates import DAY, MONTH, WEEKDAY, YEAR, follows_occasion
from pipeline.korean.numerals import digit_by_digit, month, plain, sino
from pipeline.speak.context import CONTEXT, CUES, char_before, followed_by, preceded_by, text_before
from pipeline.speak.numbers.counters import count_at, has_measure, hour
from pipeline.speak.reading import FROM, GUESSED, NOUN_END, Reading, gap, gap_or_figure, matching, word_reading

_MONTH, _DAY = f"(?P<month>{MONTH})", f"(?P<day>{DAY})"
# The stop that closes 2025.6.15. is kept where it also ends the text.
_STOP = r"(?P<stop>\.(?! ?$|\.))?"
_DAY_END = rf"(?![.,]\d){_STOP}일?(?: ?\((?P<weekday>{WEEKDAY})\))?"
_NO_QUOTATION_CLOSES = r"(?![^'‘’]{0,40}(?<![ (~-])['’](?!\d))"
# The place of the apostrophe in '26년 and '25.6, which opens no quotation as that of '12.5 규모' does
YEAR_MARK = rf"(?<!\w)(?=['‘’]\d\d(?:[년.~,) -]|$){_NO_QUOTATION_CLOSES})"
_DATES = [
    re.compile(pattern)
    for pattern in (
        rf"(?P<year>{YEAR}|\d\d(?=\.))(?P<mark>[-./]) ?{_MONTH}(?P=mark) ?{_DAY}{_DAY_END}",  # 25.6.15., 2025-06-15
        rf"(?P<year>{YEAR}|\d\d)\. ?{_MONTH}월",  # 2025.6월
        rf"(?P<year>{YEAR})\. ?{_MONTH}\.(?! ?$|\.| ?\d)",  # 2025. 6.
        rf"(?P<year>20[0-4]\d)\.{_MONTH}(?= ?(?:기준|현재|말)|부터| ?~ ?20\d\d\.)",  # 2025.6 기준
        rf"(?:(?<=\.\d~)|(?<=\.\d\d~))(?P<year>20[0-4]\d)\.{_MONTH}",  # the end of 2025.6~2026.2
        rf"(?<={YEAR_MARK}.)(?P<year>\d\d)\. ?{_MONTH}(?=[ .,)~]|$|부터|까지|기준|말|[이으]?[후로]){_STOP}",  # '25.6
    )
]
# The ~21. of 5.20.~21., and the ~6/20 of 6/15~6/20
_LAST_DAY = re.compile(rf"(?: ?~ ?|-)(?:{_MONTH}(?:/|\. ?))?{_DAY}(?!\. \d|:){_DAY_END}")
# What only a date is followed by: 6.15 일요일, 6.15 14:00
_TIME_OF_DAY = re.compile(rf" ?{WEEKDAY}요일| \d\d?:\d\d")
# A bare noun, and the word after it
_NOUNS = re.compile(r"(?: [가-힣]{2,4}(?<![은는이가을를의와과에로고며]))?(?: [가-힣]{2,6})")
_DECIMAL = re.compile(r"\d\.\d")


def date(text: str, start: int) -> Reading | None:
    """A date with its year."""
    match = next(filter(None, (pattern.match(text, start) for pattern in _DATES)), None)
    return _period(text, match, _last_day(text, match)) if match and not preceded_by(text, start, "scale") else None


@matching(rf"{_MONTH}(?P<mark>/|\. ?){_DAY}(?!/\d){_DAY_END}")
def month_and_day(text: str, first: re.Match[str]) -> Reading | None:
    """Officials write 5.8., 지난 4.28 and 4/21 for days. With no sign of a date, they are decimals and fractions."""
    if preceded_by(text, first.start(), "scale"):
        return None
    last = _last_day(text, first)
    if first["weekday"] or _TIME_OF_DAY.match(text, first.end()) or (first["stop"] and last):
        return _period(text, first, last)
    is_likely = _is_slashed_day(text, first, last) if first["mark"] == "/" else _is_dotted_day(text, first, last)
    return _period(text, first, last, GUESSED) if is_likely else None


def _last_day(text: str, first: re.Match[str]) -> re.Match[str] | None:
    last = _LAST_DAY.match(text, first.end()) if "day" in first.groupdict() else None
    return last if last and _is_bare(text, last) else None


def _period(text: str, first: re.Match[str], last: re.Match[str] | None, flag: str | None = None) -> Reading:
    spoken = FROM.join(_in_words(day.groupdict()) for day in (first, last) if day)
    return word_reading(text, (last or first).end(), spoken, "date", flag, reworded=True)


def _in_words(parts: dict[str, str]) -> str:
    spoken = [
        parts.get("year") and f"{plain(parts['year'])} 년",
        parts["month"] and month(int(parts["month"])),
        parts.get("day") and f"{sino(int(parts['day']))} 일",
        parts.get("weekday") and f"{parts['weekday']}요일",
    ]
    return " ".join(filter(None, spoken))


def _is_bare(text: str, day: re.Match[str]) -> bool:
    """Whether no unit or counter makes a measure of it."""
    is_closed = day[0].endswith(("일", ".", ")")) or followed_by(text, day.end(), "after-day")
    return is_closed or not has_measure(text, day.end())


def _is_slashed_day(text: str, first: re.Match[str], last: re.Match[str] | None) -> bool:
    """4/21 and 5/1 are likelier days than fractions, which in news are simple ones such as 2/3."""
    end = (last or first).end()
    if "0" in (first["month"][0], first["day"][0]) or first[0].endswith("일") or text.startswith(("부터", "까지"), end):
        return True
    # Nobody writes a range of fractions as 6/8~7/8 or 1/14~2/12.
    if last and last["month"] and (gcd(int(first["month"]), int(first["day"])) > 1 or int(last["day"]) > 10):
        return not followed_by(text, end, "share")
    is_a_fraction = int(first["month"]) <= int(first["day"]) <= 10 or first["month"] == "1"
    return not is_a_fraction and not followed_by(text, end, "share") and _is_bare(text, first)


def _is_dotted_day(text: str, first: re.Match[str], last: re.Match[str] | None) -> bool:
    """5.8., 지난 4.28, 장관회의(9.30), 12.20 시행 and 2.24~3.14 동안; not 지원 방안 2.5, 3.25 오른 or 주 4.5일."""
    start, end = first.start(), (last or first).end()
    if first["mark"] != "." or first["stop"]:
        return bool(first["stop"]) and (first["mark"] == "." or text.startswith(("부터", "까지"), end))
    if not _is_bare(text, first) or (not last and text.startswith(("~", " ~"), end)):
        return False
    if preceded_by(text, start, "day") or (last and (last["stop"] or last["weekday"])):
        return True
    if last and not last["month"] and 12 < int(first["day"]) < int(last["day"]) and int(last["day"]) % 5:
        return True  # As decimals, the two ends of 12.25~27 would have unlike precision.
    if last and last["month"] and _are_a_month_apart(first, last) and not followed_by(text, end, "after-figure"):
        return True
    is_a_figure = followed_by(text, end + 2 * text.startswith("까지", end), "after-figure")
    if text.endswith(".5일", 0, end) or "평균" in text_before(text, start) or (is_a_figure and not last):
        return False
    if follows_occasion(text, start) and (last or text.endswith(("(", ", "), 0, start)):
        return True
    # Any two of three signs will do: two digits in the day, 일, and a word such as 부터.
    is_dated = followed_by(text, end, "after-day") or _soon_followed_by(text, first, "after-day")
    return (len(first["day"]) == 2) + text.endswith("일", 0, end) + is_dated >= 2


def _are_a_month_apart(first: re.Match[str], last: re.Match[str]) -> bool:
    """3.21~4.19 and 12.25~1.19. A range of rates is rounded alike at both ends, as 3.25~4.25 is."""
    days = int(first["day"]), int(last["day"])
    is_next = int(last["month"]) == int(first["month"]) % 12 + 1
    return is_next and min(days) > 12 and abs(days[0] - days[1]) < 7 and any(day % 5 for day in days)


def _soon_followed_by(text: str, day: re.Match[str], cue: str) -> bool:
    """Whether a cue ends the nouns after what may be a day, as in 8.28 정부 대책. A figure has other figures near."""
    start, end = day.span()
    nouns = _NOUNS.match(text, end)
    if not nouns or len(day["day"]) < 2 or has_measure(text, end) or followed_by(text, end, "after-figure"):
        return False
    is_alone = not _DECIMAL.search(text_before(text, start) + text[end : end + CONTEXT])
    return is_alone and any(word in nouns[0] for word in CUES[cue] if len(word) > 1 and word not in ("부터", "까지"))


@matching(rf"(?<={YEAR_MARK}.)(\d\d)(?!년|~\d)(?:\.(?=\d분기|[1-4]Q|\d\d?~\d\d?월)|(?!\.\d){_STOP})")
def short_year(text: str, match: re.Match[str]) -> Reading | None:
    """'26, '26. and the '26. of '26.1분기; not the start of '20~30대"""
    if text.startswith(" ", match.end()) and count_at(text, match.start(), match.end()):
        return None
    return Reading(match.end(), f"{plain(match[1])} 년{gap_or_figure(text, match.end())}", "date")


@matching(f"{YEAR_MARK}.")
def year_mark(_text: str, match: re.Match[str]) -> Reading:
    """The apostrophe of '26년 would open a quotation that never closes."""
    return Reading(match.end(), "", "date")


# The ~금 of 월~금, and the ·수·금 of 월·수·금
@matching(rf"(?<={WEEKDAY})(?<![가-힣\d].)((?:[~·]{WEEKDAY}){{1,6}})(?:요일|{NOUN_END})")
def weekdays(text: str, match: re.Match[str]) -> Reading | None:
    """월~금 and 토·일, from the mark after the first day. 월·일 is a month and a day."""
    if text[match.start() - 1] + match[0] in ("월·일", "일·월"):
        return None
    spoken = "".join(f"{FROM if mark == '~' else ', '}{day}요일" for mark, day in re.findall("(.)(.)", match[1]))
    return Reading(match.end(), f"요일{spoken}", "date", reworded=True)


@matching(r"(\d\d?):([0-5]\d)\.(\d{1,3})(?![\d.])")
def race_time(text: str, match: re.Match[str]) -> Reading:
    """1:43.07 → 일 분 사십삼 초 공칠"""
    spoken = f"{sino(int(match[1]))} 분 {sino(int(match[2]))} 초 {digit_by_digit(match[3])}"
    return word_reading(text, match.end(), spoken, "time", reworded=True)


@matching(r"(?P<hour>2[0-4]|[01]?\d):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?(?![\d:])분?")
def clock_time(text: str, match: re.Match[str]) -> Reading | None:
    """7:40 and 10:30:05; not the score in 21:19로 이겼다."""
    start = match.start()
    if preceded_by(text, start, "scripture"):
        return None
    is_surely_a_time = "0" in (match[0][0], match["minute"][0]) or preceded_by(text, start, "time-of-day")
    is_a_score = followed_by(text, match.end(), "after-score") or preceded_by(text, start, "before-score")
    if not is_surely_a_time and is_a_score and not match["second"]:
        return None
    is_duration = match["second"] and (preceded_by(text, start, "race-time") or text.startswith("의 기록", match.end()))
    spoken = hour(int(match["hour"])) + ("간" if is_duration else "")
    for digits, name in ((match["minute"], "분"), (match["second"], "초")):
        if digits and int(digits):
            spoken += f" {sino(int(digits))} {name}"
    return Reading(match.end(), spoken, "time", reworded=True)


@matching(rf"{_MONTH}(?P<mark>[·./]){_DAY}(?![·.,/]\d)")
def event_name(text: str, match: re.Match[str]) -> Reading | None:
    """5·18 → 오일팔, 4.19 혁명 → 사일구 혁명, 12·12 → 십이 십이; not 1·2심 or 규모 4.3."""
    if not _names_an_event(text, match):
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


def _names_an_event(text: str, match: re.Match[str]) -> bool:
    start, end = match.span()
    is_named = followed_by(text, end + text.startswith(".", end), "event")
    if match["mark"] == "·":
        is_a_list = has_measure(text, end) or int(match["day"]) == int(match["month"]) + 1
        is_a_list = is_a_list or preceded_by(text, start, "numbered-in-english")
        return char_before(text, start) != "·" and (is_named or not is_a_list)
    is_famous = match[0].replace("/", ".") in CUES["famous-date"]
    if match["mark"] == "/":
        return is_named and is_famous and len(match["day"]) == 2
    # 5.18 왜곡, and 5.18 before any noun if no other decimal is near
    is_alone = len(match["day"]) == 2 and not _DECIMAL.search(text_before(text, start) + text[end : end + CONTEXT])
    is_used = has_measure(text, end) or any(followed_by(text, end, cue) for cue in ("after-figure", "after-day"))
    is_a_noun = is_alone and text.startswith(" ", end) and not is_used
    is_remembered = is_famous and (is_a_noun or followed_by(text, end, "anniversary"))
    return (
        (is_named or is_remembered or _soon_followed_by(text, match, "measure-of-a-day"))
        and match["day"][0] != "0"
        and not preceded_by(text, start, "scale")
    )
