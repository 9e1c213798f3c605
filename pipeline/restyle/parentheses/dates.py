"""Parentheses that hold a date or a year."""

import re

from pipeline.korean.dates import DATE, MONTH_AND_DAY, YEAR, YEAR_MARK, follows_occasion, written_out
from pipeline.korean.numerals import SIGN
from pipeline.korean.quotes import QUOTATION_MARKS, is_quotative_at
from pipeline.restyle import lexicon
from pipeline.restyle.parentheses import phrases
from pipeline.restyle.parentheses.context import ParenthesisContext
from pipeline.restyle.treatments import Action, Treatment
from pipeline.tables import one_of

DAY_OF_WEEK = "[월화수목금토일](?:요일)?"

# 광복절, 환경의 날, 3주기
_NAMED_DAY = re.compile(rf"(?:{one_of(lexicon.words('days.txt'))}|의\s?날|\d주[기년])[{QUOTATION_MARKS}]?$")
_EVENTS = tuple(lexicon.words("events.txt"))
_DATE = re.compile(DATE)
_ONE_YEAR = re.compile(f"{YEAR}년?")
# 1920~1999, 1950년생, 2015·2017·2019
_YEARS = re.compile(
    rf"{YEAR}년?\s?[~∼\-–]\s?(?:{YEAR}|\d\d)?(?:년생?)?|{YEAR}년\s?[생작]|(?:{YEAR}년?[,·]\s?){{1,9}}{YEAR}년?"
)
# What says when, and leaves it to the parenthesis to say which year: 고갈 시점(2055년)
_TIME_NOUN = re.compile(r"(?:시점|시기|시한|기한|연도|년도|원년|[첫그]해|그때|\s[해때])$")
_SPOKEN_DAY = re.compile(r"(?:오늘|금일|내일|어제|모레|그제|그저께|글피|어젯밤|오늘밤)$")
# No decimal has an apostrophe, a weekday, a second dot or an open end: '25.8, 12.20(수), 12.20., 12.20~
_SURELY_A_DATE = re.compile(rf"{YEAR_MARK}|\({DAY_OF_WEEK}\)|, ?{DAY_OF_WEEK}$|\d\.(?!\d)|\.\d\d?[.월]|[~∼]$")
# 3주간(8.24~9.18)
_PERIOD = re.compile(r"\d(?:주|개월|일)\s?(?:간|동안)$|\d(?:주|개월)$")
_DAY_TO_DAY = re.compile(r"\d\d?\.\d\d? ?[~∼] ?[\d.]{1,5}")
# Another figure of the same list, which no month starts: 시행(8.5)과 개정(41.2)
_NO_DATE = re.compile(r"\((?:0|1[3-9]|[2-9]\d)\.\d\d?\)")
_YEAR_ALONE = re.compile(rf"({YEAR})|{YEAR_MARK}(\d\d)\.?")
_NEXT_FIGURE = re.compile(rf" ?{SIGN}?\d")
_TITLE_ENDS = (*QUOTATION_MARKS, *"》〉>")
_MONTH = re.compile(r"\d\s?월")
_OTHER_DATE = re.compile(r"\d[년월]")
_RELATIVE_TIME = re.compile(
    r"(?:^|(?<!의)\s)(?:[전후뒤주날달해]|(?:전|다음|이튿|이|그|같은|지난|이번)\s?[날주달해]|주말|시기|동기간?|[전동]월|(?:같은|해당|[이그])\s기간|당일|금[일주]|[가-힣]요일|당시|최근|올해|[작내전]년|[\d일이삼]\S{0,3}간)$"
    r"|\d\s?(?:[년월일주]|분기|학기)차?$"
)
_LENGTH_OF_TIME = re.compile(r"(?:[년월주일간분초]|개월|[학분주]기)$")
_FINAL_DAY = re.compile(f"{MONTH_AND_DAY}$")
# 8.22, 화 and 8.22.화
_FINAL_WEEKDAY = re.compile(r"(?<=\d)(?:\.?, ?[월화수목금토일]|\. ?[화수목금토])(?:요일)?$")
_DATES = re.compile(rf"{DATE}(?:(?:, ?|-){DATE}){{0,3}}")


def as_date(text: str) -> str | None:
    """The text written out, if it is all dates and needs writing out. 3.15~ is 3월 15일부터."""
    if text.endswith(".5일"):  # a length of time: 연휴(4.5일)
        return None
    words = written_out(_FINAL_WEEKDAY.sub("", text))
    if words.endswith(("~", "∼")):
        words = words[:-1].rstrip() + "부터"
    elif words.startswith(("~", "∼")):
        words = words[1:].lstrip() + "까지"
    return words if words != text and "." not in words and _DATES.fullmatch(words) else None


def repeats_spoken_day(ctx: ParenthesisContext, date: str) -> bool:
    """오늘(19일): a listener knows the date."""
    return bool(_SPOKEN_DAY.search(ctx.before)) and _is_day(date)


def weekday_of_bare_date(ctx: ParenthesisContext) -> Treatment | None:
    """5.13(수) is 5.13 수요일, since the weekday is all that tells such a date from a decimal."""
    if re.fullmatch(DAY_OF_WEEK, ctx.content) and _FINAL_DAY.search(ctx.before):
        return Treatment(Action.ATTACH, "weekday", f"{ctx.content[0]}요일")
    return None


def note(ctx: ParenthesisContext) -> Treatment | None:
    """The years of a life or a work, the date that is added to 오늘, and that of a quoted article."""
    content = ctx.content
    is_year = _ONE_YEAR.fullmatch(content) and (content.endswith("년") or not ctx.before[-1:].isalnum())
    tells_when = ctx.follows_measure or ctx.follows_amount or ctx.takes_verb or _TIME_NOUN.search(ctx.before)
    if (is_year or _YEARS.fullmatch(content)) and not tells_when:
        return Treatment(Action.DELETE, "years", flagged=True)
    is_quoted = ctx.before.endswith(tuple(QUOTATION_MARKS))
    # A line that lists an article has no stop: 대응이 늦었다(7월 24일)
    is_listed = not ctx.after.strip() and (is_quoted or ctx.before.endswith("다"))
    is_citation = is_listed or (is_quoted and is_quotative_at(ctx.after, 0))
    if repeats_spoken_day(ctx, content) or (is_citation and _is_day(content)):
        return Treatment(Action.DELETE, "date")
    return None


def year_of_figure(ctx: ParenthesisContext) -> Treatment | None:
    """In a series the year leads its figure: (2021) 3건 (2022) 5건 is 2021년 3건, 2022년 5건."""
    year = _YEAR_ALONE.fullmatch(ctx.content)
    is_next = ctx.follows_number and not ctx.attached
    if not year or not _NEXT_FIGURE.match(ctx.after) or (ctx.before[-1:].isalnum() and not is_next):
        return None
    return Treatment(Action.APPOSE if is_next else Action.UNWRAP, "label", f"{year[1] or year[2]}년")


def dotted_date(ctx: ParenthesisContext) -> Treatment | None:
    """Without its brackets 환경의 날(6.5) would be heard as a decimal, so it is written out."""
    date = as_date(ctx.content)
    bounds_a_period = _PERIOD.search(ctx.before) and _DAY_TO_DAY.fullmatch(ctx.content)
    if not date or not (_SURELY_A_DATE.search(ctx.token.content) or bounds_a_period or _is_occasion(ctx)):
        return None
    if ctx.takes_verb:
        return ctx.add_figure(Action.ATTACH, date)
    in_place = Action.APPOSE if ctx.follows_number else Action.ATTACH
    return _before_amount(ctx, date) or _before_event(ctx, date) or ctx.add_figure(in_place, date)


def _is_occasion(ctx: ParenthesisContext) -> bool:
    """Whether it follows what happens on a day, and has no size."""
    if _NAMED_DAY.search(ctx.before):
        return True
    words = ctx.before.rstrip(QUOTATION_MARKS)
    is_event = words.endswith(_EVENTS) or (follows_occasion(words) and not _RELATIVE_TIME.search(words))
    return is_event and not ctx.follows_measure and not _NO_DATE.search(ctx.after)


def date_of_event(ctx: ParenthesisContext) -> Treatment | None:
    """지구의 날(4월 22일)을 is 4월 22일 지구의 날을. A bare 30일 may be a length of time, and mostly stays."""
    is_dated = _MONTH.search(ctx.content) or ctx.host.rstrip(QUOTATION_MARKS).endswith(("날", "절"))
    return _before_event(ctx, ctx.token.content) if is_dated and _DATE.fullmatch(ctx.content) else None


def _before_event(ctx: ParenthesisContext, date: str) -> Treatment | None:
    """A date stays beside the 전날 or 1년 전 that it spells out, and is not put next to another date."""
    is_title = ctx.host.endswith(_TITLE_ENDS) or ctx.after.startswith(tuple(QUOTATION_MARKS))
    # Were only the last of a list to move, 가(3.2.), 나(3.9.)를 would have both dates side by side.
    is_listed = ctx.after.startswith((",", " 및", " 등")) and "월" in date and not ctx.host.endswith(tuple("고며나데"))
    is_event = ctx.takes_particle or is_title or _is_occasion(ctx)
    start = ctx.phrase_start if (is_event or is_listed) and not ctx.follows_amount and not ctx.trailing else None
    if start is None or _RELATIVE_TIME.search(ctx.before) or _OTHER_DATE.search(ctx.before, max(start - 4, 0)):
        return None
    passed = ctx.passed_parenthesis(start)
    if passed and (not is_event or _OTHER_DATE.search(written_out(passed.content))):
        return None
    return ctx.move("figure", date, start)


def date_of_amount(ctx: ParenthesisContext) -> Treatment | None:
    """228마리(9월 16일)를 is 9월 16일 228마리를."""
    names_month_or_year = _ONE_YEAR.match(ctx.content) or _MONTH.search(ctx.content)
    return _before_amount(ctx, ctx.token.content) if names_month_or_year and _DATE.fullmatch(ctx.content) else None


def _before_amount(ctx: ParenthesisContext, date: str) -> Treatment | None:
    """After a length of time the dates are its bounds, and stay."""
    if ctx.follows_amount and not _LENGTH_OF_TIME.search(ctx.before):
        return ctx.move("figure", date, phrases.amount_start(ctx.before))
    return None


def _is_day(text: str) -> bool:
    return bool(_DATE.fullmatch(text) or as_date(text))
