"""Parentheses that hold a number: conversions, codes and amounts."""

import re

from pipeline.korean.dates import DATE, YEAR
from pipeline.korean.hangul import is_syllable
from pipeline.korean.names import PLACES
from pipeline.korean.numerals import NUMBER, SIGN
from pipeline.restyle import lexicon
from pipeline.restyle.parentheses.context import ParenthesisContext
from pipeline.restyle.parentheses.phrases import ABOUT, AMOUNT, CURRENCY, MEASURES, ROUGHLY
from pipeline.restyle.treatments import Action, Treatment
from pipeline.tables import one_of

# More words than this around an amount make a definition of it: (1인당 3만원이 넘는 식사를 금지하는 법)
LONGEST_LABEL = 3

_AMOUNT = re.compile(rf"(?<![A-Za-z\d]){AMOUNT}(?:\s?{ROUGHLY})?(?<!호선)(?![가-힣])")
_GRADE = one_of(lexicon.words("grades.txt"))
_FROM = rf"(?:{NUMBER}\S{{0,2}}\s?[~∼\-→]\s?)"
_COUNT = rf"(?!\d+{_GRADE}$){NUMBER}(?:\s?(?!{_GRADE})[가-힣]{{1,3}})?"
# 약 120명, -2.1%, 3~4배, 8→15명, 300그릇
_FIGURE = re.compile(
    rf"(?:{ABOUT})?{SIGN}?\s?(?:{NUMBER}\S{{0,2}}\s?[~∼\-→]\s?)?(?:{AMOUNT}|{_COUNT})(?:\s?{ROUGHLY})?[↑↓]?"
)
# 2-6 6-1, 7-6<7-4>, ☎1566-0000, 3:1, .188, ’20.9월
_NUMBERS = re.compile(rf"(?:{SIGN}|['‘’′`.]|[☎☏]\s?)?\d[\d\s,.:/~∼\-–→<>'‘’′`년월일]*")
_LENGTH_OF_TIME = re.compile(r"[가-힣]\s?\d{1,3}(?:년(?:\s?\d{1,2}월)?|일)$")
# 승점 26, 총상금 5만 달러, 세트당 0.61
_MEASURED = re.compile(rf"[가-힣]{{0,4}}(?:{one_of(MEASURES)}|[트기인]당)(?:\s{ABOUT}|\s?){SIGN}?\.?\d")
# One item of a breakdown: 병원 827개, 금메달 2
_ITEM = re.compile(rf"(?:\S{{1,10}}\s){{1,2}}(?:{AMOUNT}|{NUMBER})(?:\s?등)?")
_OUTCOME = re.compile(r"(?:증가|감소|상승|하락|급증|급감|인상|인하|할인|증액|감액|확진|사망|부상|찬성|반대|득표|차지)$")
# A change is reported of a firm or a market, however foreign its name: 테슬라(전날보다 3% 하락)
_CHANGE = re.compile(r"(?:증가|감소|상승|하락|급증|급감|급등|급락)$")
# 약 1만 마리 사육
_ESTIMATE = re.compile(rf"(?:약|총)\s?{AMOUNT}")
# 1급, 3등급 이상
_CLASS = re.compile(r"\d{1,2}등?급(?:\s?이[상하])?")
_DATE = re.compile(DATE)

# 약 13억원, 한화 약 1조원, 우리 돈으로 2억 원 상당
_WON = re.compile(
    rf"(?:약\s?)?(?P<name>(?:한화|원화|(?:우리|한국)\s?(?:나라\s)?돈)(?:으?로)?\s?)?(?:{ABOUT})?"
    rf"{NUMBER}(?:\s?원?\s?[~∼\-]\s?{NUMBER})?(?:\s?원|(?<=[만억조])(?![\w\s]))"
)
# The currency's own name or sign, before the amount: 元·약 180만원
_OTHER_SPELLING = re.compile(r"^[^\d가-힣]{1,6}[·,ㆍ]\s?")
# 500만 멕시코 페소, but not the buildings of 10동
_BEFORE_CURRENCY = rf"(?:\d(?!\s?동)|[십백천만억조여])\s?(?:{one_of(PLACES)}\s?)?"
_FOREIGN_MONEY = re.compile(rf"(?:{_BEFORE_CURRENCY}{CURRENCY}|[$€£¥]\s?{NUMBER})(?:\s?{ROUGHLY})?\D{{0,2}}$")

_STOCK_CODE = re.compile(r"(?:(?:코스피|코스닥|종목\s?코드)[\s:]{0,3}|A)?\d{4}[A-Z\d]\d(?:\.K[SQ])?|0\d\d,\d{3}")
_TIE_BREAK = re.compile(r"(?<!\d)(?:7-6|6-7)$")

# What marks out a class of things: 65세 이상, 15~29세, 60㎡ 이하
_THRESHOLD = re.compile(r"\d.{0,8}(?:이상|이하|미만|초과|이내)|\d\s?세(?![가-힣])")
_BOUNDS = re.compile(rf"(?:만\s?)?{_FROM}?(?:{AMOUNT}|{NUMBER}\s?[세살년])(?:\s?{ROUGHLY})?")
# A share or a head count says how much of something there is, and marks out no class: 서울(10% 이상).
_TALLY = re.compile(rf"{NUMBER}\s?[%％명건곳]\s?{ROUGHLY}")
# What explains a unit: 1마신=2.4m, 1bp는 0.01%포인트
_UNIT_DEFINITION = re.compile(r"=|(?<![\d.])1\s?[^\s\d]{1,8}[은는]\s")
# A number that names a period is a noun like any other: 2016년 3%보다.
_PERIOD = re.compile(rf"(?:{YEAR}년|\d월(?:\s?\d{{1,2}}일)?|\d분기)$")
# 2020 시즌은 폭우로 조기 종료
_STATEMENT = re.compile(r"\w(?:[은는을를]|에서) .*\w(?:[로에]|까지) .*[가-힣]$")
# What no definition says: 기존 3종, 전체 59순위, 2곳은 무투표 당선, 2016년 12월 출시
_FURTHER_FACT = re.compile(
    r"^(?:과거|기존|종전|당초|현행|전체|총|통산|작년|지난해|전년|올해|내년)\s?['‘’]?\d|^[2-9]\d?[곳명건개][은는]\s"
    r"|\d\s?[년월일.]\s?(?:부터\s|까지\s)?(?:시행|출시|개봉|개막|마감|종료|만료|준공|완공|개통|발효|사망)$"
)
_CLAUSE = re.compile("(?:[가-힣]다|거나|지만|으나|[으하]며|[하했]고|는데)$")


def holds_amount(text: str) -> bool:
    return bool(_AMOUNT.search(text))


def is_rank(part: str) -> bool:
    return bool(re.fullmatch(r"(?:[가-힣A-Z]{2,4}\s?){0,2}\d{1,4}위|\d{1,2}번\s?시드", part))


def is_figure(text: str) -> bool:
    return bool(_FIGURE.fullmatch(text)) and holds_amount(text)


def restates_amount(ctx: ParenthesisContext) -> bool:
    """Whether it is a figure for the amount that it follows."""
    return bool(_WON.match(ctx.content) or _FIGURE.fullmatch(ctx.content)) and ctx.follows_amount


def conversion(ctx: ParenthesisContext) -> Treatment | None:
    """8억 유로(약 1조원) is 8억 유로, 한화 약 1조원."""
    content = _OTHER_SPELLING.sub("", ctx.token.content)
    won = _WON.match(content)
    if not won or not (won["name"] or _FOREIGN_MONEY.search(ctx.before)):
        return None
    return Treatment(Action.APPOSE, "currency", content if won["name"] else f"한화 {content}")


def code(ctx: ParenthesisContext) -> Treatment | None:
    """Numbers that measure nothing: a stock code, and the points of a tie-break."""
    content = ctx.content
    if _STOCK_CODE.fullmatch(content):
        return Treatment(Action.DELETE, "stock-code")
    if content.isdigit() and _TIE_BREAK.search(ctx.before):
        return Treatment(Action.DELETE, "tie-break", flagged=True)
    return None


def figure(ctx: ParenthesisContext) -> Treatment | None:
    """Keep an amount: after a space where it follows a noun, and after a comma where it follows a number."""
    content = ctx.content
    follows_clause = bool(_CLAUSE.search(ctx.before)) and ctx.host not in PLACES
    if _UNIT_DEFINITION.search(content):
        return None
    if _CLASS.fullmatch(content):
        return ctx.add_figure(Action.APPOSE if ctx.follows_number else Action.ATTACH, content)
    is_value = ctx.follows_amount or ctx.follows_measure or follows_clause or _TALLY.fullmatch(content)
    if _THRESHOLD.search(content) and not is_value and ctx.host not in ("이상", "이하", "미만"):
        return _bounds(ctx)
    is_date = _DATE.fullmatch(content) and any(map(str.isdigit, content))
    follows_count = ctx.follows_number and not _PERIOD.search(ctx.before)
    bare = Action.APPOSE if follows_count or follows_clause else Action.ATTACH
    if follows_count and "→" in content:
        # Without a second pause, 3명(5명→8명) 늘었다 would be heard as a rise of eight.
        bare = Action.ASIDE
    if is_date or any(pattern.fullmatch(content) for pattern in (_FIGURE, _NUMBERS, _BOUNDS)):
        return ctx.add_figure(bare, ctx.token.content)
    if _is_labelled_amount(ctx):
        return ctx.add_figure(_place_of_labelled_amount(ctx) if _labels(content) else bare, ctx.token.content)
    return None


def further_fact(ctx: ParenthesisContext) -> Treatment | None:
    """A number with a few words that add to the story. It must not take over the verb or particle of a noun."""
    is_free = ctx.follows_number or not is_syllable(ctx.after[:1])
    if is_free and _FURTHER_FACT.search(ctx.content):
        return ctx.keep(Action.ASIDE, "aside", flagged=True)
    return None


def afterword(ctx: ParenthesisContext) -> Treatment | None:
    """A finished sentence is no term, so an amount or a clause after it is no gloss: 오른다(인상 시에는 약 12%)."""
    follows_sentence = ctx.trailing and ctx.before.rstrip(".").endswith("다")
    is_fact = holds_amount(ctx.content) or _STATEMENT.search(ctx.content)
    if follows_sentence and is_fact and not _UNIT_DEFINITION.search(ctx.content):
        return ctx.keep(Action.ASIDE, "aside", flagged=True)
    return None


def note_on_amount(ctx: ParenthesisContext) -> Treatment | None:
    """An amount is no term and has no gloss, so a note on one is kept, unless it only lists names: 1억원(차등 지급)."""
    content = ctx.content
    is_note = (" " in content and len(ctx.parts) == 1) or any(map(str.isdigit, content))
    is_korean = any(map(is_syllable, content)) and not re.fullmatch(rf"\d+{_GRADE}", content)
    if ctx.follows_amount and is_note and is_korean and not _UNIT_DEFINITION.search(content):
        return ctx.keep(Action.ASIDE, "aside", flagged=True)
    return None


def _bounds(ctx: ParenthesisContext) -> Treatment | None:
    """Bare bounds say who is meant: 청년(19~34세) is 19~34세 청년. With more words they are a gloss."""
    if _BOUNDS.fullmatch(ctx.content) and not ctx.follows_term:
        return ctx.move("figure", ctx.token.content, ctx.term_start)
    return None


def _place_of_labelled_amount(ctx: ParenthesisContext) -> Action:
    """A team and its points are said in one breath: 한빛 승점 30과."""
    if len(_labels(ctx.content)) > 1:
        return Action.ASIDE
    if ctx.follows_amount:
        return Action.APPOSE
    is_its_measure = _MEASURED.match(ctx.content) and len(ctx.parts) == 1 and not ctx.follows_number
    return Action.ATTACH if is_its_measure and ctx.takes_particle else Action.ASIDE


def _is_labelled_amount(ctx: ParenthesisContext) -> bool:
    """Tell 승점 26, 징역 3년 and 전년보다 3% 증가 from a meaning with an amount in it: 해트트릭(한 경기 3골)."""
    content, labels = ctx.content, _labels(ctx.content)
    if _MEASURED.match(content) or (len(ctx.parts) > 1 and all(map(_ITEM.fullmatch, ctx.parts))):
        return True
    if not holds_amount(content) and not _LENGTH_OF_TIME.search(content):
        return False
    if ctx.follows_amount or not labels or (len(ctx.parts) > 1 and _AMOUNT.match(content)):
        return True
    if _ESTIMATE.match(content) or (_CHANGE.search(content) and len(labels) <= LONGEST_LABEL):
        return True
    ends_in_noun = content.endswith(labels[-1]) and not _OUTCOME.search(content)
    return not ctx.follows_term and len(labels) <= (1 if ends_in_noun else LONGEST_LABEL)


def _labels(content: str) -> list[str]:
    """The words that are no part of any amount."""
    return [word for word in _AMOUNT.sub("0", content).split() if not any(map(str.isdigit, word))]
