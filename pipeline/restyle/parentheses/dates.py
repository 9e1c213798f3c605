"""Parentheses that hold a time zone, a date or a year."""

import re

from pipeline.korean.dates import DATE, MONTH_AND_DAY, WEEKDAY, YEAR, YEAR_MARK, follows_occasion, written_out
from pipeline.korean.names import PLACES, ROLES, looks_like_name
from pipeline.restyle.parentheses import figures, phrases, restored
from pipeline.restyle.parentheses.context import NOTE_AFTER, ParenthesisContext
from pipeline.restyle.qualifiers import VERBAL_NOUNS, qualifiers_in
from pipeline.restyle.treatments import Action, Treatment
from pipeline.tables import one_of

LOCAL_TIME = "local-time"
# In years. A longer span after a noun is a life.
_LONGEST_PLAN = 30

_REGION = rf"(?:우리(?:나라)?|국내|[미美]|태평양|{one_of(PLACES)})"
# 현지시간, 이하 한국 시각, 미국 동부시간 기준
_TIME_ZONE = re.compile(
    rf"(?:이하\s?)?(?P<zone>(?:{_REGION}|(?:[가-힣美]{{1,8}}\s?)?(?:현지|[동서중]부))\s?(?:표준\s?)?(?:시간|시각|표준시|타임)"
    r"(?:\s?기준)?)(?:으?로)?(?![가-힣])"
)
_DATES = re.compile(rf"(?=.*\d){DATE}(?:(?:, ?|-){DATE}){{0,3}}")
# 2012, 1920~1999, 1950년생, 2015·2017·2019
_YEARS = re.compile(
    rf"(?:\d{{3}}|기원전 ?\d+년?|\?)[~∼](?:기원전 ?)?\d{{1,4}}년?"
    rf"|{YEAR}(?:년\s?[생작]?)?(?:\s?[~∼\-–,·]\s?(?:{YEAR}|\d\d)?(?:년생?)?){{0,9}}"
)
_SPOKEN_DAYS = ("오늘", "금일", "내일", "어제", "모레", "그제", "그저께", "어젯밤", "오늘밤")
_YEARS_NAMED = ("지난해", "작년", "전년", "올해", "내년", "이듬해")
_RELATIVE_TIMES = (*_YEARS_NAMED, "지난달", "이달")
_MONTHS = re.compile(r"\d\d?월? ?[~∼] ?\d\d?월")
_NAMES_A_TIME = ("새벽", "아침", "오전", "낮", "오후", "저녁", "밤", "심야", "야간", "시간", "시간대", "목표", "일정")
_QUOTATIVES = ("고 ", "라고 ", "며 ")
_HALVES = (("상반기", "1~6월"), ("하반기", "7~12월"))
_RANGE = re.compile("[~∼]|까지$|부터$")
# A noun that is itself a time, and so is the date that follows it: 선거일인 6월 3일
_TIME_NOUN = re.compile(
    r"(?:[일날절해년월달]|[년연]도|[분반]기|시[점기한즌]|기[간한]|연휴|주말|[초중하]순|째 ?주"
    r"|(?:이번|다음|지난) ?주|추석|여름|가을|겨울|(?<!\S)[봄설때전후뒤])$"
)
# No decimal has an apostrophe, a weekday, a second dot or an open end: '25.8, 12.20(수), 12.20., 12.20~
_SURELY_A_DATE = re.compile(rf"{YEAR_MARK}|\({WEEKDAY}\)|, ?{WEEKDAY}$|\d\.(?!\d)|\.\d\d?[.월]|[~∼]$|^[~∼]")
_FINAL_WEEKDAY = re.compile(rf"(?<=[\d일])(?:\.?, ?{WEEKDAY}|\. ?[화수목금토])(?:요일)?$")
_NAMES_DAY = re.compile(rf"월|^오[전후]|^{YEAR}.*년|\d시(?!간)")
# 최근 5년, 직전 2주, 3년 연속
_LENGTH_OF_TIME = re.compile(
    r"(?<!\S)(?:(?:최근|지난|직전|향후|과거) )?(?:약 )?\d\d?(?:년|개월|주일?)(?: ?간| 연속| 동안)?$"
)
_FINAL_DAY = re.compile(f"{MONTH_AND_DAY}$")


def local_time(ctx: ParenthesisContext) -> Treatment | None:
    """3일(현지시간) is 현지시간 3일. One that gives a second date or time stays where it is."""
    match = next(filter(None, map(_TIME_ZONE.match, ctx.parts)), None)
    if not match:
        return None
    start = phrases.date_start(ctx.before)
    others = (part for part in ctx.parts if part != match[0] and not part.startswith("이하"))
    if not all(_repeats_spoken_day(ctx, part) for part in others):
        return ctx.keep(Action.APPOSE if ctx.takes_particle else Action.ASIDE, LOCAL_TIME)
    if start is None and (not ctx.attached or restored.stands_free(ctx)):
        return ctx.keep(Action.UNWRAP, LOCAL_TIME)
    return ctx.move(LOCAL_TIME, match["zone"], start)


def weekday_of_bare_date(ctx: ParenthesisContext) -> Treatment | None:
    """5.13(수) is 5.13 수요일, since the weekday is all that tells such a date from a decimal."""
    if ctx.content.removesuffix("요일") in tuple("월화수목금토일") and _FINAL_DAY.search(ctx.before):
        return ctx.keep(Action.ATTACH, "weekday", f"{ctx.content[0]}요일")
    return None


def date(ctx: ParenthesisContext) -> Treatment | None:
    """선거일(6월 3일)까지 is 선거일인 6월 3일까지, and 접수(4월 10일)한다 is 4월 10일 접수한다."""
    is_time = bool(_TIME_NOUN.search(ctx.before)) and not ctx.title
    is_of_speech = ctx.before.endswith(('"', "”")) and ctx.after.startswith(_QUOTATIVES)
    if _YEARS.fullmatch(ctx.content) and not (is_time or is_of_speech) and _follows_work_or_life(ctx):
        return Treatment(Action.DELETE, "years")
    words = f"{ctx.content}일" if ctx.content.isdigit() and ctx.host in _SPOKEN_DAYS else _as_date(ctx, is_time)
    if not words or qualifiers_in(ctx.token.content):
        return None
    is_of_quotation = ctx.trailing and ctx.before.endswith(('"', "”"))
    is_calendar = (ctx.host[-3:], words.replace("∼", "~")) in _HALVES or ctx.host.endswith("0년대")
    if (_repeats_spoken_day(ctx, words) or is_of_quotation or is_calendar) and not ctx.is_weighty:
        return Treatment(Action.DELETE, "date")
    if is_of_speech:
        return ctx.follow("date", f"{words}의 말")  # nothing may part a quotation from its particle
    if ctx.follows_verb:
        return ctx.move("date", words, ctx.term_start)  # after its verb, it would be heard with the next clause
    if not (ctx.follows_noun or ctx.trailing):
        return ctx.keep(Action.ASIDE, "date", words)
    names_day = words != ctx.content or bool(_NAMES_DAY.search(words))
    is_day = ctx.host.endswith(("날", "요일"))
    if not (names_day or is_day or (is_time and _RANGE.search(words))):
        return None  # 30일 may be a length of time, and is treated as a figure
    if ctx.host in _YEARS_NAMED and _MONTHS.fullmatch(words):
        return ctx.keep(Action.ATTACH, "date", words)  # a part of that year
    # Before a noun, the date would seem to be that noun's: 회계연도(4월~3월) 실적 설명회.
    is_named = is_day or ctx.host in _RELATIVE_TIMES
    is_complete = ctx.takes_particle or is_named or ctx.after.startswith((" 대비", " 이후", " 동안"))
    if (
        is_time
        and ctx.attached
        and is_complete
        and not (ctx.host.endswith("월") or ctx.is_listed or ctx.is_inside_title)
    ):
        return ctx.keep(Action.JOIN, "date", f"인 {words}")
    if _RANGE.search(words) and not ctx.in_series and (span := _LENGTH_OF_TIME.search(ctx.before)):
        return ctx.move("date", f"{words},", span.start())
    if ctx.host.removeprefix("제")[:-1].isdigit() and ctx.host.endswith(("회", "차", "기")) and words[0].isdigit():
        return ctx.move("date", words, len(ctx.before) - len(ctx.host))  # 2025년 제7회
    if ctx.follows_amount and not (is_time or ctx.host.endswith("대")):
        return ctx.move("date", words, ctx.term_start)
    if ctx.stands_in_list or not ctx.takes_follow_up:
        return ctx.keep(Action.ATTACH, "date", words)
    is_time = is_time or ctx.host in _NAMES_A_TIME
    if is_time and not (ctx.in_series or ctx.trailing or ctx.is_inside_name or ctx.is_inside_title):
        return ctx.restate("date", words)
    if is_time or ctx.trailing or ctx.follows_number or ctx.front is None:
        is_event = ctx.host[-2:] in VERBAL_NOUNS and not ctx.host.endswith(ROLES)
        is_period = "~" in words.replace("∼", "~")
        if is_event and is_period and ctx.topic and not (is_time or ctx.title or ctx.in_series):
            return ctx.follow(NOTE_AFTER, words, topic=f"{ctx.topic} 기간")
        is_year = len(words) == len("2012년") and words.endswith("년") and not (ctx.in_series or ctx.follows_number)
        return ctx.say_of_host(words=words + " 것" * (is_year and not (is_time or is_event or ctx.trailing)))
    return ctx.move("date", f"{words}의" if _RANGE.search(words) or ctx.title else words, ctx.front)


def _follows_work_or_life(ctx: ParenthesisContext) -> bool:
    """'봄날'(2012), 한도윤(1920~1999)"""
    first, last = ctx.content[:4], ctx.content.rstrip("년")[-4:]
    is_long = first.isdigit() and last.isdigit() and int(last) - int(first) > _LONGEST_PLAN
    is_life = is_long or (len(ctx.content) > len("2012년") and bool(ctx.host) and looks_like_name(ctx.host))
    return (bool(ctx.title) or (is_life and ctx.host not in VERBAL_NOUNS)) and not ctx.takes_verb


def _as_date(ctx: ParenthesisContext, is_time: bool) -> str | None:
    """The content in words. Without its brackets 광복절(8.15) would be heard as a decimal, so it is written out."""
    if "." not in ctx.content and not ctx.content.startswith(tuple("'‘’")):
        lacks_unit = ctx.content[:4].isdigit() and ctx.content[-1].isdigit() and _YEARS.fullmatch(ctx.content)
        words = f"{ctx.content}년" if lacks_unit else _FINAL_WEEKDAY.sub("", ctx.content)
        is_index = words != ctx.content and ctx.content.isdigit() and (figures.follows_measure(ctx) or words < "1400")
    else:
        is_occasion = follows_occasion(ctx.before) or (is_time and ctx.host.endswith(("일", "절")))
        is_likely = is_occasion and not figures.follows_period(ctx) and not ctx.content.endswith("일")
        is_index = not (is_likely or ctx.takes_verb or _SURELY_A_DATE.search(ctx.token.content))
        words = written_out(_FINAL_WEEKDAY.sub("", ctx.content))
    if words.endswith(("~", "∼")):
        words = words[:-1].rstrip() + "부터"
    elif words.startswith(("~", "∼")):
        words = words[1:].lstrip() + "까지"
    return words if not is_index and "." not in words and _DATES.fullmatch(words) else None


def _repeats_spoken_day(ctx: ParenthesisContext, words: str) -> bool:
    """오늘(19일): a listener knows the date."""
    return ctx.before.removesuffix("부터").removesuffix("까지").endswith(_SPOKEN_DAYS) and bool(_DATES.fullmatch(words))
