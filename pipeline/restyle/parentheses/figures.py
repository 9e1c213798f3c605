"""Parentheses that hold a number: conversions, codes and amounts."""

import re

from pipeline.korean.dates import YEAR
from pipeline.korean.names import PLACES
from pipeline.korean.numerals import NUMBER, SIGN
from pipeline.korean.particles import is_particle_at
from pipeline.restyle.amounts import ABOUT, AMOUNT, CURRENCY, ROUGHLY
from pipeline.restyle.follow_ups import with_particle
from pipeline.restyle.noun_phrases import is_noun
from pipeline.restyle.parentheses.context import ParenthesisContext
from pipeline.restyle.treatments import Action, FollowUp, Treatment
from pipeline.tables import one_of

FIGURE = "figure"
# In letters. A figure with a longer label does not stay inside the sentence.
LONGEST_LABELLED = 16

_VALUE = rf"{SIGN}?\s?(?:{AMOUNT}|{NUMBER}(?:\s?[가-힣]{{1,2}})?)"
# 약 120명, -2.1%, 3~4배, 8→15명, 300그릇, and numbers alone: 2-6 6-1, ☎1566-0000, 3:1
_FIGURE = re.compile(
    rf"(?:{ABOUT})?(?:{_VALUE}\s?[~∼\-–→]\s?)?{_VALUE}(?:\s?{ROUGHLY})?[↑↓]?|(?:[☎☏.]\s?)?\d[\d\s,.:/~∼\-–→<>]*"
)
# The end of 승점 26, 징역 3년 and 26승 14패
_FINAL_VALUE = re.compile(rf"{_VALUE}(?:\s?{ROUGHLY})?(?: [적흑]자)?$")
# 4위, 세계 18위, 19~34세, 65세 이상: these describe what they follow, and stand before it.
_DESCRIPTION = re.compile(
    r"(?:공동\s?|세계\s?(?:랭킹\s?)?)?\d{1,3}위"
    r"|(?:만\s?)?\d{1,2}(?:(?:세?\s?[~∼·,]\s?\d{1,2}){1,3}[세살]|세\s?(?:이상|이하|미만))"
)
# Before these a figure is heard as the size of the word that it follows: 작년 3%보다, 여성 34건의 3배
_COMPARISON = re.compile(
    r" ?(?:보[다단]|대비|수준)|에 ?(?:비[해하]|견[줘주]|이어|못 미|근접|육박)"
    r"|[과와]는? (?:비교|비슷|같|유사|견[줘주])|의 (?:약 )?(?:\d|절반|[두세네] ?배)"
    r"|[을를] (?:[가-힣\d.%]+ ){0,3}(?:웃|밑|넘|뛰어넘|상회|하회|앞[서섰선지질]|제[치쳤]|압도|경신|갈아치|추월)"
    r"|[은는] 물론|[이가] (?:그 )?뒤를"
)
_LIST_END = re.compile(r" ?(?:등|모두|순(?:[이입였으]|서|\b)|[,·]|\.?$)|(?:이?다|이었다|였다|입니다)\.?$")
# A noun that names a quantity, so that its figure can take its particle: 공모가 2만원을
_MEASURE = re.compile(
    r"(?:[액률율량값돈]|승점|[가-힣][가금비료치]|규모|평균|매출|이익|[흑적]자|예산|지수|점수|기록|목표"
    r"|[상하]한|한도|정원|정년|기간|면적|인구|비중|가격)$"
)
# A number that names a period is a noun like any other: 2016년 3%보다.
_PERIOD = re.compile(
    rf"(?:{YEAR}년|\d월(?:\s?\d{{1,2}}일)?|[분반동]기|같은 기간"
    r"|[전작내]년|지난[해달주]|올해|[전동]월|전[날달주]|(?<!\S)[달말초전해])$"
)
_CHANGE = re.compile("늘|줄|증가|감소|상승|하락|올[라랐]|내[려렸]|떨어|급[증감등락]")

# 약 13억원, 한화 약 1조원, 우리 돈으로 2억 원 상당, and after the currency's own name: 元·약 180만원
_WON = re.compile(
    r"(?:[^\d가-힣]{1,6}[·,ㆍ]\s?)?(?P<sum>(?:약\s?)?(?P<name>(?:한화|원화|(?:우리|한국)\s?(?:나라\s)?돈)(?:으?로)?\s?)?"
    rf"(?:{ABOUT})?(?:\d+경\s?)?{NUMBER}(?:\s?원?\s?[~∼\-]\s?{NUMBER})?(?:\s?원|(?<=[만억조])(?![\w\s])).*)"
)
# 500만 멕시코 페소, but not the buildings of 10동
_BEFORE_CURRENCY = rf"(?:\d(?!\s?동)|[십백천만억조여])\s?(?:{one_of(PLACES)}\s?)?"
_FOREIGN_MONEY = re.compile(rf"(?:{_BEFORE_CURRENCY}{CURRENCY}|[$€£¥]\s?{NUMBER})(?:\s?{ROUGHLY})?\D{{0,2}}$")
_STOCK_CODE = re.compile(r"(?:(?:코스피|코스닥|종목\s?코드)[\s:]{0,3}|A)?\d{4}[A-Z\d]\d(?:\.K[SQ])?|0\d\d,\d{3}")


def restates_amount(ctx: ParenthesisContext) -> bool:
    """Whether it is a figure for the amount that it follows."""
    return ctx.follows_amount and bool(_WON.match(ctx.content) or _FIGURE.fullmatch(ctx.content))


def follows_measure(ctx: ParenthesisContext) -> bool:
    return bool(_MEASURE.search(ctx.host)) and ctx.host not in PLACES


def follows_period(ctx: ParenthesisContext) -> bool:
    return bool(_PERIOD.search(ctx.before))


def stands_in_list(ctx: ParenthesisContext) -> bool:
    """Whether it is in a list that no particle follows, where a figure takes over no part of the sentence."""
    return (ctx.in_series or ctx.tail.startswith((",", " 등", " 순"))) and bool(_LIST_END.match(ctx.tail))


def conversion(ctx: ParenthesisContext) -> Treatment | None:
    """8억 유로(약 1조원) is 8억 유로, 한화 약 1조원."""
    won = _WON.match(ctx.token.content)
    if not won or not (won["name"] or _FOREIGN_MONEY.search(ctx.before)):
        return None
    return ctx.keep(Action.APPOSE, "currency", won["sum"] if won["name"] else f"한화 {won['sum']}")


def code(ctx: ParenthesisContext) -> Treatment | None:
    """Numbers that measure nothing: a stock code, and the points of a tie-break."""
    if _STOCK_CODE.fullmatch(ctx.content):
        return Treatment(Action.DELETE, "stock-code")
    if ctx.content.isdigit() and ctx.before.endswith(("7-6", "6-7")):
        return Treatment(Action.DELETE, "tie-break")
    return None


def figure(ctx: ParenthesisContext) -> Treatment | None:
    """A figure stays where it is heard as that of the word before it. Anywhere else it is said after the sentence."""
    content = ctx.content
    if not any(map(str.isdigit, content)):
        return None
    is_bare = bool(_FIGURE.fullmatch(content))
    is_labelled = (
        len(content) <= LONGEST_LABELLED and (ctx.is_weighty or "." in content) and _FINAL_VALUE.search(content)
    )
    describes = _DESCRIPTION.fullmatch(content) and ctx.follows_noun and not ctx.follows_number
    if describes and not (stands_in_list(ctx) or follows_measure(ctx)):
        return ctx.move(FIGURE, content, ctx.term_start)
    if not (is_bare or is_labelled):
        return None
    if is_bare and (ctx.takes_verb or ("→" in content and ctx.follows_amount)):
        # 확대(3%)된다 is 3% 확대된다, and 3명(5→8명) 늘었다 is 5→8명으로 3명 늘었다.
        return ctx.move(FIGURE, with_particle(content, ("으로", "로")) if "→" in content else content, ctx.term_start)
    if is_bare and _follows_count(ctx):
        return ctx.keep(Action.APPOSE, FIGURE)
    follows_name = ctx.follows_noun and not (_follows_count(ctx) or ctx.takes_verb)
    if follows_name and (_fits_in_place(ctx, is_bare) or not ctx.takes_follow_up):
        return ctx.keep(Action.ATTACH, FIGURE)
    return _follow_up(ctx)


def _follow_up(ctx: ParenthesisContext) -> Treatment:
    """A label that names a quantity joins the topic: 대회(총상금 9억원) gives 대회 총상금은 9억원입니다."""
    label, _, value = ctx.content.partition(" ")
    is_labelled = _FIGURE.fullmatch(value) and is_noun(label) and label.isalpha() and len(label) > 1
    if is_labelled and ctx.takes_follow_up and (ctx.follows_amount or _MEASURE.search(label)):
        topic = label if ctx.follows_amount else f"{ctx.topic} {label}".lstrip()
        return Treatment(Action.FOLLOW, FIGURE, follow_up=FollowUp(topic, value))
    return ctx.follow(FIGURE, with_topic=not ctx.follows_amount or ctx.content[0].isdigit())


def _follows_count(ctx: ParenthesisContext) -> bool:
    """120명, 300그릇 and 절반, but not the names 20대, 2차 and 1공장."""
    is_counted = ctx.follows_number and not ctx.host.endswith(tuple("대위차세상하만"))
    is_share = ctx.content.endswith(("%", "％")) and (is_counted or ctx.host in ("넘게", "가까이"))
    return (ctx.follows_amount or is_share) and not follows_period(ctx)


def _fits_in_place(ctx: ParenthesisContext, is_bare: bool) -> bool:
    """서울 3.2%와 is understood, but in 2022년 70% 하락세로 the figure is heard as something else."""
    ends_list = _LIST_END.match(ctx.tail) and (is_bare or ctx.in_series)
    if _COMPARISON.match(ctx.after) or _COMPARISON.match(ctx.tail) or ends_list:
        return "→" not in ctx.content or ctx.in_series
    if ctx.in_series and ctx.tail.startswith(("로", "으로")):
        return True
    if not is_bare or follows_period(ctx) or not is_particle_at(ctx.tail, 0) or ctx.tail.startswith("의"):
        return False
    if ctx.content.rstrip("pP포인트").endswith(("%", "％")):
        return True
    is_changing = ctx.tail.startswith(tuple("은는이가")) and _CHANGE.search(ctx.tail)
    return follows_measure(ctx) and not is_changing
