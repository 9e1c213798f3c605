"""Signs, limits, bases and working names, in the few forms in which they can stay inside the sentence."""

import re

from pipeline.korean.quotes import OPENING_SHAPES
from pipeline.restyle import lexicon
from pipeline.restyle.follow_ups import with_particle
from pipeline.restyle.noun_phrases import is_noun
from pipeline.restyle.parentheses import figures, restored
from pipeline.restyle.parentheses.context import ParenthesisContext
from pipeline.restyle.qualifiers import SIGN_NAMES, SIGN_WORDS
from pipeline.restyle.treatments import Action, Link, Treatment

QUALIFICATION = "qualification"

_WORKING_NAME = re.compile(r"(?:이하\s?|모두\s)?(가명|가칭|가제)")
# What stands after a noun as part of it: 서울 일부 지역, 국제수지 잠정치
_SUFFIX = re.compile(r"전[역체]|일부(?: [가-힣]{1,3})?|(?:잠정|속보|추정|예상|전망)치|(?:집행|선고)유예")
_AFTER_AMOUNT = ("적자", "흑자", "손실", "이상", "이하", "이내", "미만", "초과")
# After a credit rating: AA-(안정적)
_OUTLOOKS = ("안정적", "부정적", "긍정적")
_RESTRICTIONS = lexicon.words("restrictions.txt")
# 10일 기준, 이하 전년 대비
_BASIS = re.compile(r"(?:이하 )?(?P<basis>[^,·]*(?:기준|대비))")
# The particle of a subject whose figure is soon to come
_BEFORE_FIGURE = re.compile(r"[은는이가] (?=[\w\s]{0,20}\d)")
_COUNTED = re.compile(r"(?:개|가지|(?<!\S)[두세네]) 혐의$")
# 홍콩, 마카오 포함 and 주말은 제외
_SCOPE = re.compile(r"(?:단,? )?(?P<what>(?:(?!포함|제외).)*\S) (?P<verb>포함|제외)")


def sign(ctx: ParenthesisContext) -> Treatment | None:
    """(-)0.3% is 마이너스 0.3%, and 주범(?) at the end of a headline is a question."""
    if ctx.content == "?" and not ctx.after.strip() and ctx.before[-1:].isalnum():
        return ctx.keep(Action.JOIN, "symbol")
    name = SIGN_NAMES.get(ctx.content)
    return ctx.keep(Action.UNWRAP, "sign", name) if name and not ctx.before.endswith(SIGN_WORDS) else None


def working_name(ctx: ParenthesisContext) -> Treatment | None:
    """한빛센터(가칭) is 가칭 한빛센터. A person's 가명 is said after the sentence."""
    word = _WORKING_NAME.fullmatch(ctx.content)
    if not word:
        return None
    leads_a_title = not ctx.attached and ctx.after.startswith((*OPENING_SHAPES, "'", '"'))
    if leads_a_title or (restored.stands_free(ctx) and not ctx.takes_particle):
        return ctx.keep(Action.UNWRAP, QUALIFICATION)
    if word[1] == "가명" and ctx.honorific:
        return ctx.follow(QUALIFICATION, word[1], topic=ctx.name)
    if word[1] == "가명" or ctx.phrase_start is None:
        return ctx.say_of_host(QUALIFICATION, word[1])
    return ctx.move(QUALIFICATION, word[1], ctx.phrase_start)


def optional_prefix(ctx: ParenthesisContext) -> Treatment | None:
    """(예비) 창업자 means both those who are and those who will be."""
    is_prefix = ctx.content == "예비" and not (ctx.takes_particle or ctx.trailing) and restored.stands_free(ctx)
    return ctx.keep(Action.UNWRAP, QUALIFICATION, "예비를 포함한") if is_prefix else None


def one_word(ctx: ParenthesisContext) -> Treatment | None:
    """120억원(적자) is 120억원 적자, and 버스(심야) is 심야 버스."""
    content = ctx.token.content
    if not ctx.follows_noun or ctx.takes_verb or ctx.is_inside_name:
        return None
    if content in _OUTLOOKS and ctx.host[:1].isascii() and ctx.host[:1].isupper():
        return ctx.keep(Action.ATTACH, QUALIFICATION, f"{content} 전망")
    is_suffix = content in _AFTER_AMOUNT if ctx.follows_amount else content == "잠정"
    if is_suffix or _SUFFIX.fullmatch(content):
        return ctx.keep(Action.ATTACH, QUALIFICATION, "잠정치" if content == "잠정" else content)
    if content == "예정" and ctx.follows_amount:
        return ctx.move(QUALIFICATION, "예정인", ctx.term_start)
    if content in _RESTRICTIONS and not (ctx.title or ctx.next_role or ctx.honorific):
        return ctx.move(QUALIFICATION, content, ctx.term_start if ctx.follows_amount else ctx.phrase_start)
    return None


def basis(ctx: ParenthesisContext) -> Treatment | None:
    """It goes before its figure: 90만 건(10일 기준) is 10일 기준 90만 건, and 환율(종가 기준)은 1,300원 likewise."""
    match = _BASIS.fullmatch(ctx.token.content)
    if not match:
        return None
    if ctx.follows_amount and ctx.phrase_start is not None:
        return ctx.move(QUALIFICATION, match["basis"], ctx.phrase_start)
    if subject := _BEFORE_FIGURE.match(ctx.after):
        return Treatment(Action.MOVE, QUALIFICATION, match["basis"], ctx.token.end + subject.end())
    if figures.follows_period(ctx) and ctx.after.startswith(" ") and not ctx.is_listed:
        return ctx.keep(Action.APPOSE, QUALIFICATION, match["basis"])
    if ctx.front is not None and ctx.starts_its_phrase and not ctx.title:
        return ctx.move(QUALIFICATION, match["basis"], ctx.front)
    return ctx.say_of_host(words=match["basis"])


def scope(ctx: ParenthesisContext) -> Treatment | None:
    """중국(홍콩 포함)의 is 홍콩을 포함한 중국의, unless that would part a noun from the words that describe it."""
    match = _SCOPE.fullmatch(ctx.token.content)
    if not match:
        return None
    what = match["what"] if is_noun(match["what"].split()[-1]) else match["what"].rstrip("은는을를도")
    words = f"{with_particle(what, ('을', '를'))} {match['verb']}"
    if ctx.takes_verb:
        return ctx.move(QUALIFICATION, f"{words}하고", ctx.term_start)
    if ctx.follows_amount and ctx.before.endswith(("원", "달러")) and " " not in what:
        return ctx.move(QUALIFICATION, match[0], ctx.term_start)  # a set phrase before a price: 부가세 포함 1만원
    if ctx.starts_its_phrase and not ctx.is_listed:
        return ctx.move(QUALIFICATION, f"{words}한", ctx.phrase_start)
    return ctx.say_of_host(words=what, link=Link.IS_INCLUDED if match["verb"] == "포함" else Link.IS_EXCLUDED)


def charge(ctx: ParenthesisContext) -> Treatment | None:
    """받은 혐의(배임)로 is 받은 배임 혐의로, and 특별법 위반(사기) 혐의 is 특별법 위반, 사기 혐의."""
    if ctx.after.lstrip().startswith(("혐의", "등 혐의", "등의 혐의")):
        return ctx.keep(Action.APPOSE, "referent")
    if ctx.host == "혐의" and not (_COUNTED.search(ctx.before) or ctx.is_sentence):
        return ctx.move("aside", ctx.token.content.removesuffix(" 혐의"), len(ctx.before) - len("혐의"))
    return None
