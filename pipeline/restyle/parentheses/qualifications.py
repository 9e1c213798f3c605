"""Signs, limits and working names, in the few forms in which they can stay inside the sentence."""

import re

from pipeline.korean.quotes import OPENING_SHAPES
from pipeline.restyle.follow_ups import SCOPE, with_particle
from pipeline.restyle.noun_phrases import is_adnominal, is_topic, noun_phrase_start
from pipeline.restyle.parentheses import phrases, restored
from pipeline.restyle.parentheses.context import ParenthesisContext
from pipeline.restyle.qualifiers import SIGN_NAMES, SIGN_WORDS
from pipeline.restyle.treatments import Action, Treatment

QUALIFICATION = "qualification"
# In letters. A listener cannot hold more than this in mind while waiting for what it qualifies.
LONGEST_MOVED = 16
# In words. The start of a longer phrase is too doubtful to put words before it.
LONGEST_PHRASE = 3

_WORKING_NAME = re.compile(r"(?:이하\s?|모두\s)?(가명|가칭|가제)")
# What stands after a noun or an amount as part of it: 120억원 적자, 서울 일부 지역, 국제수지 잠정치
_SUFFIX = re.compile(
    r"[적흑]자|손실|이[상하내]|미만|전[역체]|일부(?: [가-힣]{1,3})?|(?:잠정|속보|추정|예상|전망)치|(?:집행|선고)유예"
)
# What stands before an amount: 10일 기준 90만 건, 잠정 3.2%, 부가세 별도 1만원
_PREFIX = re.compile(
    r".*(?:기준|별도|포함|제외|대비)|잠정|누적|(?:.* )?추[정산]|예상|연율|합산|세[전후]|최[대소고저]|평균"
)
# The particle of a subject whose figure is soon to come
_BEFORE_FIGURE = re.compile(r"[은는] (?=[\w\s]{0,20}\d)")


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
    start = None if word[1] == "가명" else _phrase_start(ctx)
    return ctx.follow(QUALIFICATION, word[1]) if start is None else ctx.move(QUALIFICATION, word[1], start)


def qualifier(ctx: ParenthesisContext) -> Treatment | None:
    content = ctx.token.content
    if (ctx.trailing and not ctx.follows_amount) or ctx.takes_verb or len(content) > LONGEST_MOVED:
        return None
    if ctx.follows_noun and (_SUFFIX.fullmatch(content) or (content == "잠정" and not ctx.follows_amount)):
        return ctx.keep(Action.ATTACH, QUALIFICATION, "잠정치" if content == "잠정" else content)
    if scope := SCOPE.fullmatch(content):
        return _scope(ctx, scope)
    if not _PREFIX.fullmatch(content):
        return None
    if ctx.follows_amount:
        return ctx.move(QUALIFICATION, content, phrases.amount_start(ctx.before))
    if subject := _BEFORE_FIGURE.match(ctx.after):
        # 환율(종가 기준)은 1,300원 is 환율은 종가 기준 1,300원.
        return Treatment(Action.MOVE, QUALIFICATION, content, ctx.token.end + subject.end())
    return ctx.follow(QUALIFICATION)


def _scope(ctx: ParenthesisContext, scope: re.Match[str]) -> Treatment:
    """중국(홍콩 포함)의 is 홍콩을 포함한 중국의. Before a price it is a set phrase: 부가세 포함 1만원."""
    if ctx.follows_amount and ctx.before.endswith(("원", "%", "달러")):
        return ctx.move(QUALIFICATION, scope[0], phrases.amount_start(ctx.before))
    start = _phrase_start(ctx)
    if start is None or not _is_free_at(ctx, start):
        return ctx.follow(QUALIFICATION, with_topic=False)
    return ctx.move(QUALIFICATION, f"{with_particle(scope['what'], ('을', '를'))} {scope['verb']}한", start)


def _is_free_at(ctx: ParenthesisContext, start: int) -> bool:
    """Whether no word before `start` describes the phrase, and would come to describe the moved words: 받은 | 300명."""
    return not any(is_adnominal(word) and not is_topic(word) for word in ctx.before[:start].split()[-1:])


def _phrase_start(ctx: ParenthesisContext) -> int | None:
    start = ctx.term_start if ctx.title else noun_phrase_start(ctx.before, LONGEST_PHRASE)
    if not ctx.title and start != noun_phrase_start(ctx.before, LONGEST_PHRASE + 1):
        return None
    return start if start is None or not ctx.follows_amount else min(start, ctx.term_start or 0)
