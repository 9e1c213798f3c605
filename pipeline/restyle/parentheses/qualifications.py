"""Signs, limits and working names, in the few forms in which they can stay inside the sentence."""

import re

from pipeline.korean.quotes import OPENING_SHAPES
from pipeline.restyle.parentheses import modifiers, restored
from pipeline.restyle.parentheses.context import ParenthesisContext
from pipeline.restyle.qualifiers import SIGN_NAMES, SIGN_WORDS, qualifiers_in
from pipeline.restyle.treatments import Action, Treatment

QUALIFICATION = "qualification"

_WORKING_NAME = re.compile(r"(?:이하\s?|모두\s)?(가명|가칭|가제)")
# What stands after a noun as part of it: 서울 일부 지역, 국제수지 잠정치
_SUFFIX = re.compile(r"전[역체]|일부(?: [가-힣]{1,3})?|(?:잠정|속보|추정|예상|전망)치|(?:집행|선고)유예")
_AFTER_AMOUNT = ("적자", "흑자", "손실", "이상", "이하", "이내", "미만", "초과")
# The particle of a subject whose figure is soon to come
_BEFORE_FIGURE = re.compile(r"[은는이가] (?=[\w\s]{0,20}\d)")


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
    if word[1] == "가명" or ctx.phrase_start is None:
        return ctx.follow(QUALIFICATION, word[1], topic=ctx.phrase)
    return ctx.move(QUALIFICATION, word[1], ctx.phrase_start)


def qualifier(ctx: ParenthesisContext) -> Treatment | None:
    """120억원(적자) is 120억원 적자, and 환율(종가 기준)은 1,300원 is 환율은 종가 기준 1,300원."""
    content = ctx.token.content
    if not ctx.follows_noun or ctx.takes_verb:
        return None
    is_suffix = content in _AFTER_AMOUNT if ctx.follows_amount else content == "잠정"
    if is_suffix or _SUFFIX.fullmatch(content):
        return ctx.keep(Action.ATTACH, QUALIFICATION, "잠정치" if content == "잠정" else content)
    subject = _BEFORE_FIGURE.match(ctx.after)
    if subject and content.endswith("기준") and not ctx.follows_amount:
        return Treatment(Action.MOVE, QUALIFICATION, content, ctx.token.end + subject.end())
    return modifiers.modifier(ctx, QUALIFICATION) if qualifiers_in(content) and not ctx.host[-1:].isupper() else None
