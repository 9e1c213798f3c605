"""Parentheses that hold a number: conversions, codes and amounts."""

import re

from pipeline.korean.dates import YEAR
from pipeline.korean.names import PLACES, TITLES, is_korean_name
from pipeline.korean.numerals import NUMBER, SIGN
from pipeline.korean.particles import is_particle_at
from pipeline.restyle.amounts import ABOUT, AMOUNT, CURRENCY, ROUGHLY
from pipeline.restyle.follow_ups import with_particle
from pipeline.restyle.noun_phrases import is_noun
from pipeline.restyle.parentheses.context import ParenthesisContext
from pipeline.restyle.tokens import without_parentheses
from pipeline.restyle.treatments import Action, Treatment
from pipeline.tables import one_of

FIGURE = "figure"

_VALUE = rf"{SIGN}?\s?(?:{AMOUNT}|{NUMBER}(?:\s?[가-힣]{{1,2}})?)"
# 약 120명, -2.1%, 3~4배, 8→15명, 300그릇, and numbers alone: 2-6 6-1, ☎1566-0000, 3:1
_FIGURE = re.compile(
    rf"(?:{ABOUT})?(?:{_VALUE}\s?[~∼\-–→]\s?)?{_VALUE}(?:\s?{ROUGHLY})?[↑↓]?|(?:[☎☏.]\s?)?\d[\d\s,.:/~∼\-–→<>]*"
)
# The end of 승점 26, 징역 3년 and 26승 14패
_FINAL_VALUE = re.compile(rf"{_VALUE}(?:\s?{ROUGHLY})?(?: [적흑]자)?$")
# 4위, 세계 18위, 19~34세, 65세 이상, 중2: these describe what they follow, and stand before it.
_DESCRIPTION = re.compile(
    r"(?:공동\s?|세계\s?(?:랭킹\s?)?)?\d{1,3}위|[초중고][1-6]"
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
# A noun that names a quantity: 공모가, 총상금
_MEASURE = re.compile(
    r"(?:[액률율량값돈]|승점|[가-힣][가금비료치]|규모|평균|매출|이익|[흑적]자|예산|지수|점수|기록|목표"
    r"|[상하]한|한도|정원|정년|기간|면적|인구|비중|가격|길이|높이|해발|무게)$"
)
# A number that names a period is a noun like any other: 2016년 3%보다.
_PERIOD = re.compile(
    rf"(?:{YEAR}년|\d월|(?<!\d)\d\d?일|[분반동]기|같은 기간"
    r"|[전작내]년|지난[해달주]|올해|[전동]월|전[날달주]|(?<!\S)[달말초전해])$"
)
_SUBJECT = re.compile("[은는이가도][ ,]")
_BOUNDS = ("이상", "이하", "미만", "초과", "이내")
_FORMER = ("기존", "현행", "종전", "당초", "과거")
_CHANGE = re.compile("늘|줄|성장|증가|감소|상승|하락|올[라랐]|내[려렸]|떨어|급[증감등락]")

# 약 13억원, 한화 약 1조원, 우리 돈으로 2억 원 상당, and after the currency's own name: 元·약 180만원
_WON = re.compile(
    r"(?:[^\d가-힣]{1,6}[·,ㆍ]\s?)?(?P<sum>(?:약\s?)?(?P<name>(?:한화|원화|(?:우리|한국)\s?(?:나라\s)?돈)(?:으?로)?\s?)?"
    rf"(?:{ABOUT})?(?:\d+경\s?)?{NUMBER}(?:\s?원?\s?[~∼\-]\s?{NUMBER})?(?:\s?원|(?<=[만억조])(?![\w\s~∼-])).*)"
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
    """A figure never leaves the word that it is about. It stays after it only where it is heard as that word's size."""
    content = ctx.content
    is_name = len(ctx.host) > 2 and ctx.host.isalpha() and content.endswith(ctx.host)  # 도련선(제1도련선)
    if not any(map(str.isdigit, content)) or is_name or ctx.is_sentence:
        return None
    unit, _, meaning = (side.strip() for side in content.partition("="))
    if unit and meaning and " " not in unit and "=" not in meaning:
        is_base = meaning == "100"  # of an index: 2020년=100
        words = f"{with_particle(unit, ('을', '를'))} 100으로 본 수치" if is_base else meaning
        return ctx.follow(FIGURE, words if ctx.takes_follow_up else "", topic="" if is_base else unit)
    if content.endswith(" 기준 100") and ctx.takes_follow_up:
        base = with_particle(content.removesuffix(" 기준 100"), ("을", "를"))
        return ctx.follow(FIGURE, f"{base} 기준 100으로 본 수치")
    if ctx.gives_index:
        return ctx.keep(Action.APPOSE, FIGURE, " ".join(ctx.parts))
    is_bare = bool(_FIGURE.fullmatch(content))
    if _DESCRIPTION.fullmatch(content) and not (stands_in_list(ctx) or follows_measure(ctx) or ctx.follows_number):
        return ctx.move(FIGURE, content, ctx.term_start)
    is_measured = _FINAL_VALUE.search(content) and (ctx.is_weighty or not _is_name_or_date(ctx.parts[-1]))
    if not (is_bare or is_measured) and ctx.in_series and content[0].isdigit() and " " not in content:
        return ctx.keep(Action.ATTACH, FIGURE)  # like its neighbours: 1이닝, 1⅓이닝
    if not (is_bare or is_measured) or (ctx.trailing and not ctx.follows_noun):
        return None
    if ctx.takes_verb or (is_bare and "→" in content and _follows_count(ctx)):
        return _before_change(ctx, is_bare)
    if _follows_count(ctx):
        if content.startswith(_FORMER) and len(ctx.parts) == 1:
            return ctx.move(FIGURE, f"{content}에서 바뀐", ctx.term_start)
        # The parts of a total go before it: 국비 3억원, 도비 2억원 등 5억원.
        shares_unit = content[-1].isdigit() or content[-1] == ctx.host[-1]
        is_breakdown = (
            not is_bare
            and len(ctx.parts) > 1
            and shares_unit
            and ctx.host[-1] != "%"
            and not content.startswith(_FORMER)
        )
        return ctx.move(FIGURE, f"{content} 등", ctx.phrase_start) if is_breakdown else ctx.keep(Action.APPOSE, FIGURE)
    is_of_noun = ctx.follows_noun or stands_in_list(ctx) or follows_period(ctx)
    return _of_noun(ctx, is_bare) if is_of_noun else ctx.keep(Action.ASIDE, FIGURE)


def _is_name_or_date(content: str) -> bool:
    """The number of 듀오 맥스 45, 지방도 861호 or 2025 가을 시즌 measures nothing."""
    is_class_year = content.rpartition(" ")[0].endswith(("학", "학과", "학부"))
    return (
        is_class_year or content.count(" ") > 1 or content[0].isascii() or content.endswith(("호", "일", "월", "학년"))
    )


def _before_change(ctx: ParenthesisContext, is_bare: bool) -> Treatment:
    """확대(3%)된다 is 3% 확대된다, and 3명(5→8명) 늘었다 is 5→8명으로 3명 늘었다."""
    words = ctx.token.content
    if "→" in words or not is_bare:
        is_former = "→" not in words and words.startswith(_FORMER)
        words = f"{words}에서" if is_former else with_particle(words, ("으로", "로"))
    return ctx.move(FIGURE, words, ctx.phrase_start if ctx.host == "배" else ctx.term_start)


def _of_noun(ctx: ParenthesisContext, is_bare: bool) -> Treatment:
    """In a comparison or a list, 서울 3.2% is understood as it stands."""
    ends_list = _LIST_END.match(ctx.tail) and (is_bare or ctx.in_series)
    if _COMPARISON.match(ctx.after) or _COMPARISON.match(ctx.tail) or ends_list:
        return ctx.keep(Action.ATTACH, FIGURE)
    linked = _of_period(ctx, is_bare) if follows_period(ctx) else _of_name(ctx) if is_bare else _labelled(ctx)
    if linked:
        return linked
    if is_bare or ctx.in_series or (len(ctx.parts) == 1 and not ctx.follows_number):
        return ctx.keep(Action.ATTACH, FIGURE)
    return ctx.keep(Action.APPOSE if len(ctx.parts) == 1 else Action.ASIDE, FIGURE)


def _of_period(ctx: ParenthesisContext, is_bare: bool) -> Treatment | None:
    """2022년 70% 하락세 would be heard as a fall of 70%. So 2022년 70%로 하락세, or 70%였던 2022년 이후."""
    words, label = ctx.token.content, ctx.content.partition(" ")[0]
    next_word = ctx.after.split(" ", 2)[1] if ctx.after.startswith(" ") else ""
    is_when = next_word and not next_word.startswith(("이후", "이래", "이전")) and not _MEASURE.search(next_word[:-1])
    if is_when and not ctx.in_series and (_CHANGE.search(ctx.after) or _MEASURE.search(label)):
        return ctx.keep(Action.ATTACH, FIGURE, with_particle(words, ("으로", "로")))
    if not is_bare or (ctx.in_series and ctx.tail.startswith(("로", "으로"))):
        return None
    is_past = ctx.phrase != "올해" and not ctx.phrase.startswith(("내년", "오는")) and "예상" not in ctx.after
    return ctx.move(FIGURE, with_particle(words, ("이었던", "였던")) if is_past else f"{words}인", ctx.phrase_start)


def _of_name(ctx: ParenthesisContext) -> Treatment | None:
    """A figure must not take over the particle of a subject, a person or a place: 가온 3조원은 흑자를 냈다."""
    words, start = ctx.token.content, ctx.phrase_start
    is_subject = _SUBJECT.match(ctx.tail)
    is_firm = words.endswith(("원", "달러")) and not follows_measure(ctx) and (ctx.title or ctx.tail[:1] in "은는")
    stands_alone = ctx.after == ctx.tail and not ctx.in_series and ctx.after[1:2] == " "
    if is_subject and stands_alone and (predicate := _with_predicate(ctx, bool(is_firm))):
        return Treatment(Action.MOVE, FIGURE, predicate, ctx.token.end + is_subject.end())
    if start is None or follows_measure(ctx):
        return None
    is_place = ctx.tail.startswith("에서") and not ctx.in_series and ctx.host.endswith((*PLACES, "시", "군", "구"))
    is_named = any(map(is_korean_name, ctx.phrase.split()[:-1]))
    is_person = is_named and ctx.host.endswith(TITLES) and is_particle_at(ctx.tail, 0)
    if words.endswith("%") and (is_place or is_person):
        return ctx.move(FIGURE, f"{with_particle(words, ('을', '를'))} 기록한", min(start, ctx.term_start or 0))
    if is_subject and is_firm:
        return ctx.move(FIGURE, f"{words}의", start)
    return ctx.move(FIGURE, words, start) if words.endswith(_BOUNDS) and not ("%" in words or ctx.in_series) else None


def _with_predicate(ctx: ParenthesisContext, is_firm: bool) -> str | None:
    """The figure as it is said after the subject: 순이익이 3조원으로 늘었다, 채소는 -5% 하락했다.

    An unsigned share may be a level or a change, so it moves only if another figure gives the change.
    """
    words, rest = ctx.token.content, without_parentheses(ctx.after).partition("(")[0]
    has_figure = any(map(str.isdigit, "".join(rest.split()[:4])))
    if "~" in words or "∼" in words:
        return None
    if words[0] in "-+" and "%" in words and not has_figure:
        return words if _CHANGE.search(rest) else None
    is_level = has_figure or is_firm or ("%" not in words and _CHANGE.search(rest))
    return with_particle(words, ("으로", "로")) if is_level else None


def _labelled(ctx: ParenthesisContext) -> Treatment | None:
    """총상금 9억원의 한빛 오픈, 주 15시간 미만인 노동자, 금메달 2, 은메달 3 등 메달."""
    words, start = ctx.token.content, ctx.phrase_start
    if len(ctx.parts) > 1:
        if ctx.in_series or not all(is_noun(part.split()[0]) and " " in part for part in ctx.parts):
            return None
        return ctx.move(FIGURE, words + (" 등" if ctx.follows_number or words[-1].isdigit() else "의"), start)
    label = ctx.content.partition(" ")[0]
    if start is None or follows_measure(ctx):
        return None
    if words.endswith(_BOUNDS):
        return ctx.move(FIGURE, f"{words}인", start)
    return ctx.move(FIGURE, f"{words}의", start) if _MEASURE.search(label) and label != "승점" else None


def _follows_count(ctx: ParenthesisContext) -> bool:
    """120명, 300그릇 and 절반, but not the names 20대, 2차 and 1공장."""
    is_counted = ctx.follows_number and not ctx.host.endswith(tuple("대위차세상하만"))
    is_share = ctx.content.endswith(("%", "％")) and (is_counted or ctx.host in ("넘게", "가까이"))
    return (ctx.follows_amount or is_share or ctx.before.endswith(("절반", " 배"))) and not follows_period(ctx)
