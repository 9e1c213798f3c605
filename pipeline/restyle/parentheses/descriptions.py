"""Figures that describe a thing and are no amount of it. Left behind it, they would take over its particle."""

import re

from pipeline.korean.names import PLACES
from pipeline.korean.quotes import QUOTATION_MARKS
from pipeline.restyle import lexicon
from pipeline.restyle.parentheses.context import ParenthesisContext
from pipeline.restyle.parentheses.phrases import ABOUT, AMOUNT
from pipeline.restyle.treatments import Treatment
from pipeline.tables import one_of

# 총상금 9억원, 해발 약 800m
_ATTRIBUTE = re.compile(rf"{one_of(lexicon.words('attributes.txt'))}\s?(?:{ABOUT})?{AMOUNT}")
_RANK = re.compile(r"(?:공동\s?|세계\s?(?:랭킹\s?)?)?\d{1,3}위")
# 21~40세, 11·16세
_AGES = re.compile(r"(?:만\s?)?\d{1,2}(?:\s?[~∼·,]\s?\d{1,2}){1,3}\s?[세살]")
# 두 아들, 임신부 20명, 자매
_PEOPLE = re.compile(
    r"(?:(?<!\S)[두세네]\s[가-힣]{1,4}|(?:[가-힣]{1,8}(?<!등)\s)?\d[\d,]{0,6}여?\s?명|[가-힣]{0,2}(?:자매|형제|남매|부부))$"
)


def attribute(ctx: ParenthesisContext) -> Treatment | None:
    """한빛 오픈(총상금 9억원)에 is 총상금 9억원의 한빛 오픈에."""
    if ctx.follows_number or ctx.follows_measure or ctx.trailing or ctx.takes_verb:
        return None
    if _ATTRIBUTE.fullmatch(ctx.content) and (start := ctx.phrase_start) is not None:
        return ctx.move("figure", f"{ctx.content}의", start)
    return None


def rank(ctx: ParenthesisContext) -> Treatment | None:
    """한국(20위)은 is 20위 한국은."""
    host = ctx.host
    is_named = host in PLACES or host.endswith(tuple(QUOTATION_MARKS))
    if is_named and _RANK.fullmatch(ctx.content):
        return ctx.move("figure", ctx.content, ctx.term_start)
    return None


def ages(ctx: ParenthesisContext) -> Treatment | None:
    """두 아들(11·16세)이 is 11·16세 두 아들이."""
    people = _AGES.fullmatch(ctx.content) and _PEOPLE.search(ctx.before)
    return ctx.move("age", ctx.content, people.start()) if people else None
