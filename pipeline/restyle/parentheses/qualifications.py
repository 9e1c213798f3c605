"""Parentheses without which a sentence would mislead. They are said, where a listener needs them."""

import re

from pipeline.agreement import last_syllable
from pipeline.korean.names import PLACES
from pipeline.korean.particles import agreeing, ends_word
from pipeline.korean.quotes import OPENING_SHAPES
from pipeline.restyle import lexicon
from pipeline.restyle.parentheses import ages, dates, figures, phrases, restored
from pipeline.restyle.parentheses.context import ParenthesisContext
from pipeline.restyle.treatments import Action, Treatment
from pipeline.tables import one_of

QUALIFICATION = "qualification"
LOCAL_TIME = "local-time"
# A listener cannot hold more than this in mind while waiting for what it qualifies.
LONGEST_MOVED = 24
# In words. A longer phrase that ends the same way is a definition: 기소유예(혐의는 있으나 재판에 넘기지 않음).
LONGEST_CONDITION = 3

_REGION = rf"(?:우리(?:나라)?|국내|[미美]|태평양|{one_of(PLACES)})"
# 현지시간, 이하 한국 시각, 미국 동부시간 기준
_TIME_ZONE = re.compile(
    rf"(?:이하\s?)?(?P<zone>(?:{_REGION}|(?:[가-힣美]{{1,8}}\s?)?(?:현지|[동서중]부))\s?(?:표준\s?)?(?:시간|시각|표준시))"
    r"(?:\s?기준)?(?:으?로)?(?![가-힣])"
)
_ALIAS = re.compile(r"(?:이하\s?|모두\s)?(가명|가칭|가제)")
# 10일 기준, 부가세 별도, 잠정치
_QUALIFIER = re.compile(
    r".{1,30}(?:(?<![는의된])\s기준|제외|포함|별도)|.{0,6}기준|(?:.{1,12}\s)?잠정\s?(?:치|안|집계)?|세[전후]"
)
# After a foreign term these would be its meaning: 컨센서스(시장 전망치).
_WEAK_QUALIFIER = re.compile(
    r"(?:.{1,12}\s)?(?:(?:추정|추산|예상|예정|전망|속보)치?|합산|환산|한정|누적|연율)|[가-힣\s]{2,12}대비|(?:중복|복수)\s?(?:응답|선택)(?:\s가능)?"
    r"|['‘’]?\d{2,4}년(?:\s?\d\d?월)?\s?이[전후]"
)
# 홍콩, 마카오 포함. Not 주말은 제외, which is a clause already.
_SCOPE = re.compile(r"(?P<what>.*[^\s은는을를도만에두]) (?P<verb>포함|제외)")
_PRICE_OR_SHARE = re.compile(rf"[\d만억조천]\s?(?:[원%]|{phrases.CURRENCY})$")
# The particle of a subject whose figure is soon to come.
_BEFORE_FIGURE = re.compile(r"[은는이가] (?=[\w\s]{0,20}\d)")
_QUALIFYING_WORD = re.compile(
    r"(?<![가-힣])(?:가명|가칭|잠정치?|(?<![는의된]\s)기준(?!\s\D*$)|제외)(?![가-힣])|에\s한(?:함|정)$|^단[,\s]|^다만\s"
)
_CONDITIONAL = re.compile(r"(?:[이생자원인객일말]만|더라도|지만|[으하되]면|에\s한해|[하되]지\s않[고는은])$")
_UNIT_ALONE = re.compile(rf"[십백천만억조]{{0,2}} ?(?:{phrases.UNIT}|불)")
_CONDITIONS = lexicon.words("conditions.txt")


def local_time(ctx: ParenthesisContext) -> Treatment | None:
    """3일(현지시간) is 현지시간 3일. One that gives a second date or time stays where it is."""
    match = next(filter(None, map(_TIME_ZONE.match, ctx.parts)), None)
    if not match:
        return None
    if len(ctx.parts) > 1 and all(match[0] == part or dates.repeats_spoken_day(ctx, part) for part in ctx.parts):
        return ctx.move(LOCAL_TIME, match["zone"], phrases.date_start(ctx.before))
    if any(map(str.isdigit, ctx.content)):
        return ctx.keep(Action.ASIDE, LOCAL_TIME)
    start = phrases.date_start(ctx.before)
    if start is None and (not ctx.attached or restored.stands_free(ctx)):
        return ctx.keep(Action.UNWRAP, LOCAL_TIME)
    return ctx.move(LOCAL_TIME, match["zone"], start)


def alias(ctx: ParenthesisContext) -> Treatment | None:
    """김민수(가명)씨, 김민수(가명·45)씨, '한빛센터'(가칭), and (가칭)한빛센터, which is in its place already."""
    word = next((match[1] for part in ctx.parts if (match := _ALIAS.fullmatch(part))), None)
    if not word:
        return None
    leads_a_title = not ctx.attached and ctx.after.startswith((*OPENING_SHAPES, "'", '"'))
    if leads_a_title or (restored.stands_free(ctx) and not ctx.takes_particle):
        return ctx.keep(Action.UNWRAP, QUALIFICATION)
    if word != "가명" and len(ctx.parts) > 1:
        # The other part is the name itself: 새 기구(가칭, 미래청).
        return Treatment(Action.ASIDE, QUALIFICATION, " ".join(ctx.parts))
    if word != "가명":
        return ctx.move(QUALIFICATION, word, ctx.term_start)
    age = ages.age_in(ctx.parts)
    return ctx.move(QUALIFICATION, f"{age} {word}" if age else word, ages.person_start(ctx))


def units(ctx: ParenthesisContext) -> Treatment | None:
    """The figures after 수출액(억 달러, %): have no other unit."""
    if ctx.after.lstrip().startswith(":") and ctx.parts and all(map(_UNIT_ALONE.fullmatch, ctx.parts)):
        return ctx.keep(Action.APPOSE, QUALIFICATION)
    return None


def qualifier(ctx: ParenthesisContext) -> Treatment | None:
    """It goes before its figure: 10일 기준 90만 건을, and for 환율(종가 기준)은 1,300원, 환율은 종가 기준 1,300원."""
    content = ctx.content
    is_acronym_spelt_out = ctx.host[-1:].isupper() and content.isalpha() and len(content) > len("연결기준")
    is_strong = any(map(_QUALIFIER.fullmatch, [content, *ctx.parts[-1:]])) and not is_acronym_spelt_out
    if not is_strong and not (_WEAK_QUALIFIER.fullmatch(content) and not ctx.follows_term):
        return None
    if len(ctx.parts) == 2 and figures.is_figure(ctx.parts[0]) and ctx.takes_particle:
        # The particle belongs after the figure: 중국(82%·작년 기준)과 is 중국 작년 기준 82%와.
        action = Action.APPOSE if ctx.follows_number else Action.ATTACH
        return Treatment(action, QUALIFICATION, " ".join(reversed(ctx.parts)))
    is_long = len(content) > LONGEST_MOVED or (figures.holds_amount(content) and len(ctx.parts) > 1)
    if is_long or content.startswith(("단,", "단 ", "다만 ")) or (ctx.trailing and not ctx.follows_number):
        return ctx.keep(Action.ASIDE, QUALIFICATION)
    subject = _BEFORE_FIGURE.match(ctx.after)
    if subject and not ctx.follows_number:
        return ctx.move_past(QUALIFICATION, ctx.token.content, subject)
    return _scope(ctx) or ctx.move(QUALIFICATION, ctx.token.content, ctx.term_start)


def _scope(ctx: ParenthesisContext) -> Treatment | None:
    """중국(홍콩 포함)의 is 홍콩을 포함한 중국의. Two words before a price are a set phrase: 부가세 포함 1만원."""
    scope = _SCOPE.fullmatch(ctx.content)
    if not scope or ctx.takes_verb:
        return None
    syllable, start = last_syllable(scope["what"]), ctx.phrase_start
    if not syllable or start is None:
        return None
    if _PRICE_OR_SHARE.search(ctx.before) and " " not in scope["what"]:
        return None
    words = f"{scope['what']}{agreeing(('을', '를'), syllable)} {scope['verb']}한"
    return ctx.move(QUALIFICATION, words, start)


def condition(ctx: ParenthesisContext) -> Treatment | None:
    """A longer qualification stays where it is: (2인 가구 기준 월 300만원), (우천 시 취소)."""
    words = ctx.content.split()
    names_a_state = 0 < len(words) <= LONGEST_CONDITION and words[-1] in _CONDITIONS
    is_condition = (names_a_state or _CONDITIONAL.search(ctx.content)) and not _is_gloss(ctx)
    if is_condition or _QUALIFYING_WORD.search(ctx.content):
        return ctx.keep(Action.ASIDE, QUALIFICATION, flagged=True)
    return None


def _is_gloss(ctx: ParenthesisContext) -> bool:
    is_defined = ctx.follows_term or ctx.after.startswith(("이란", "란", "이라는", "라는"))
    return is_defined or len(ctx.parts) > 1 or not ends_word(ctx.after, 0)
