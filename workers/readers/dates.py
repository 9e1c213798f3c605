"""Times as people and programs write them. A spelling with two readings is refused."""

import re
import unicodedata
from datetime import UTC, date, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo

from workers.readers.limits import Unreadable, shown

SEOUL = ZoneInfo("Asia/Seoul")
EXACT, MINUTE, DAY = timedelta(0), timedelta(minutes=1), timedelta(days=1)
_YEARS = range(1900, 2200)
_LONGEST = 80
_EXCEL_EPOCH = datetime(1899, 12, 30, tzinfo=SEOUL)
_ZONE_HOURS = {"KST": 9, "JST": 9, "UT": 0, "UTC": 0, "GMT": 0, "Z": 0, "CET": 1, "CEST": 2, "EST": -5, "EDT": -4}
_ZONE_HOURS |= {"CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}  # CST is both Chicago and China

_EXCEL_SERIAL = re.compile(r"[3-6]\d{4}(?:\.\d+)?")  # 46086.6 days after the epoch; 1982 to 2091
_UNIX_TIME = re.compile(r"(?P<seconds>\d{9}|1\d{9})(?P<fraction>(?:\d{3}){0,3})(?:\.\d+)?")  # seconds, ms, µs or ns
_COMPACT = re.compile(r"(?P<day>(?:19|20)\d{6})[ T_-]?(?P<clock>\d{4}|\d{6})?(?:\.0)?")  # 20260305, 20260305143000
# 입력 2026. 3. 5. (목) 오후 2:30, or 2026년 3월 5일 목요일 14시 30분
_LABEL = re.compile(r"^(?:기사|최종)?\s?(?:입력|수정|등록|승인|송고|발행)\s?:?\s?")
_WEEKDAY = re.compile(r"\([월화수목금토일](?:요일)?\)|[월화수목금토일]요일")
_YEAR_FIRST = re.compile(
    r"(?P<year>\d{4}|\d\d(?=년))\s?[년./ -]\s?(?P<month>\d\d?)\s?[월./ -]\s?(?P<day>\d\d?)(?!\d)\s?[일.]?,?(?P<rest>.*)"
)
# 목, 05 3월 2026: a feed's date, written by a server in a Korean locale
_KOREAN_RFC_822 = re.compile(r"^(?:[월화수목금토일]|[A-Z][a-z]{2}), (?P<day>\d\d?) (?P<month>\d\d?)월? (?P<year>\d{4})")
_HANGUL_CLOCK = re.compile(r"(\d\d?)\s?시(?:\s?(\d\d?)\s?분|\s?(반))?(?:\s?(\d\d?)\s?초)?")
_HALF_DAY = re.compile(r"(오전|새벽|아침|낮|오후|저녁|밤|AM|PM)\s?(\d\d?)(:\d\d(?::\d\d)?)", re.IGNORECASE)
_END_OF_DAY = re.compile(r"(?<= )24(?=:00)")  # 5일 24시 is the start of the 6th
_NAMED_OFFSET = re.compile(r"(?:GMT|UTC)\s?(?=[+-]\d)")  # dateutil would read GMT+9 the POSIX way, as nine hours behind
_ZONE_NOTE = re.compile(r"(?<=[+-]\d{4}) \(.*\)$|\[\w+/\w+\]$")  # +0900 (한국 표준시), +09:00[Asia/Seoul]
_KOREAN_ZONE = re.compile(r"\(?(?:한국\s?(?:시간|시각|표준시)|KST|Asia/Seoul)\)?")
_CLOCK = re.compile(
    r"(?<![+\d:-])\d\d?:\d\d(?P<seconds>:\d\d)?"
    r"|(?<=\d)[T ](?:(?P<run_on>\d{6})|\d\d(?:\d\d)?(?=[Z+]|$)(?<!20\d\d))|\d ?[AP]M",
    re.IGNORECASE,
)
_CLOCK_ALONE = re.compile(r"(?:오전|오후)? ?\d\d?(?::\d\d(?::\d\d)?(?: ?[AP]M)?|시(?: ?\d\d?분)?)", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"0000-?00-?00|0001-01-01|1753-01-01|1899-12-3[01]|1900-01-01|1970-01-01")


def moment(value: object, field: str, zone: tzinfo = SEOUL) -> datetime:
    """`zone` is that of a time which names none."""
    try:
        found = _moment(value)
        if found:
            found.utcoffset()  # dateutil accepts an offset of any size, which fails only when it is used
    except (ValueError, OverflowError):
        found = None
    if found is None or found.year not in _YEARS:
        raise Unreadable(f"the {field} time {shown(value)} is not a whole date; write it as 2026-03-05 14:30")
    return found if found.tzinfo else found.replace(tzinfo=zone)


def precision(value: object) -> timedelta:
    """How much later than its `moment` a readable time may really be."""
    text = _normalized(value)
    if isinstance(value, datetime) or _EXCEL_SERIAL.fullmatch(text):  # a cell does not say what was typed into it
        at = moment(value, "")
        return EXACT if at.second else MINUTE if at.hour or at.minute else DAY
    if compact := _COMPACT.fullmatch(text):
        return {0: DAY, 4: MINUTE, 6: EXACT}[len(compact["clock"] or "")]
    if _UNIX_TIME.fullmatch(text):
        return EXACT
    clock = _CLOCK.search(_in_western_spelling(text))
    return DAY if not clock else EXACT if clock["seconds"] or clock["run_on"] else MINUTE


def is_clock(value: object) -> bool:
    """Whether this is a time of day alone, as in a table that keeps the date in another column."""
    return bool(_CLOCK_ALONE.fullmatch(_normalized(value)))


def is_placeholder(value: object) -> bool:
    """Whether this is what a database writes for "never" in a column that must hold a time."""
    return bool(_PLACEHOLDER.match(str(value)))


def _normalized(value: object) -> str:
    return " ".join(unicodedata.normalize("NFKC", str(value)[: _LONGEST + 1]).split())


def _moment(value: object) -> datetime | None:
    if not isinstance(value, str | date) or len(str(value)) > _LONGEST:
        return None
    text = _normalized(value)
    if compact := _COMPACT.fullmatch(text):
        return datetime.fromisoformat(f"{compact['day']}T{compact['clock'] or '00'}")
    if _EXCEL_SERIAL.fullmatch(text):
        return _EXCEL_EPOCH + timedelta(seconds=round(float(text) * 86_400))
    if unix := _UNIX_TIME.fullmatch(text):
        return datetime.fromtimestamp(float(text) / 10 ** len(unix["fraction"]), UTC)
    text, midnights = _END_OF_DAY.subn("00", _in_western_spelling(text))
    try:
        found: datetime | None = datetime.fromisoformat(text)
    except ValueError:
        found = _parsed(text, value)
    return found and found + timedelta(days=midnights)


def _in_western_spelling(text: str) -> str:
    text = _WEEKDAY.sub(" ", _LABEL.sub("", text))
    text = _KOREAN_ZONE.sub("+0900", _ZONE_NOTE.sub("", _NAMED_OFFSET.sub("", text)))
    text = _KOREAN_RFC_822.sub(r"\g<year>-\g<month>-\g<day>", text)
    if day := _YEAR_FIRST.fullmatch(text):
        rest = day["rest"].strip().removeprefix("T").replace("정오", "12:00").replace("자정", "24:00")
        rest = _HANGUL_CLOCK.sub(_in_digits, rest)
        rest = _HALF_DAY.sub(_on_24_hour_clock, rest)
        year = day["year"] if len(day["year"]) == 4 else "20" + day["year"]
        return f"{year}-{day['month']:0>2}-{day['day']:0>2} {rest}".strip()
    return text


def _in_digits(clock: re.Match[str]) -> str:
    hour, minute, half, second = clock.groups()
    return f"{hour}:{30 if half else minute or 0:0>2}" + (f":{second:0>2}" if second else "")


def _on_24_hour_clock(clock: re.Match[str]) -> str:
    half, hour = clock[1].upper(), int(clock[2])
    if half == "밤" and hour == 12:
        hour = 24
    elif hour <= 12:
        is_late = half in ("오후", "저녁", "PM") or (half == "낮" and hour % 12 < 7) or (half == "밤" and hour > 5)
        hour = hour % 12 + (12 if is_late else 0)
    return f"{hour:02}{clock[3]}"


def _parsed(text: str, value: object) -> datetime | None:
    """Parse under opposite assumptions. Only a date that is whole and has one reading comes out the same."""
    from dateutil.parser import parse

    def reading(default_year: int, *, dayfirst: bool = False, yearfirst: bool = False) -> datetime:
        default = datetime(default_year, default_year % 12 + 1, default_year % 28 + 1)  # noqa: DTZ001
        return parse(text, default=default, dayfirst=dayfirst, yearfirst=yearfirst, tzinfos=_offset)

    found = reading(2000)
    if found != reading(2004):
        return None
    if not _YEAR_FIRST.match(text):
        has_month_name = re.search(r"\d[ -][A-Z][a-z]{2}|[A-Z][a-z]{2,8}\.? \d", text)
        if found != reading(2000, dayfirst=True) or (not has_month_name and found != reading(2000, yearfirst=True)):
            raise Unreadable(f"the date {shown(value)} can be read in more than one order; write it as 2026-03-05")
    return found


def _offset(name: str | None, seconds: int | None) -> int | None:
    if seconds is not None or name is None:
        return seconds
    if name not in _ZONE_HOURS:
        raise Unreadable(f"the time zone {shown(name)} is unknown or ambiguous; write its offset, as in +09:00")
    return _ZONE_HOURS[name] * 3600
