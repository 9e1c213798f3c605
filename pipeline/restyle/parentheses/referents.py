"""Parentheses that name what the sentence itself only counts or points at. They are the news, and no gloss."""

import re

from pipeline.korean.hangul import is_syllable
from pipeline.restyle import lexicon
from pipeline.restyle.parentheses import figures
from pipeline.restyle.parentheses.context import ParenthesisContext
from pipeline.restyle.parentheses.noun_phrases import noun_phrase_start
from pipeline.restyle.treatments import Action, Treatment

REFERENT = "referent"
# A listener who has heard more names than this has lost the sentence.
LONGEST_LIST = 6

_PRONOUNS = lexicon.words("pronouns.txt")
# 이 자, 그 사람들, 그런 것
_POINTING_PHRASE = re.compile(r"(?:^|[\s\"'“‘])(?:[이그저]|[이그]런)\s(?:자|분|사람|친구|선수|것|곳|나라|회사)들?$")
# 5곳, 3개 업체, 조선 3사, 4대 질환, 3명의 신인 선수
_COUNTED_NOUN = r"(?:개(?!월)|대|가지|종|[곳명]의)의?(?:\s?[가-힣]{1,8}(?<![은는이가을를에]))?(?:\s[가-힣]{1,8})?"
_COUNT = re.compile(rf"(?<![\d.,~∼\-제])(?P<count>[2-9])\s?(?:{_COUNTED_NOUN}|[곳명인사석곡편팀구자]|품목)$")
_JOINER = re.compile(r"(?<=[가-힣])-|\s(?:및|그리고)\s")


def counted_list(ctx: ParenthesisContext) -> Treatment | None:
    """3개 업체(가, 나, 다)가 is 가, 나, 다 등 3개 업체가. A list of another length is a gloss."""
    counted = _COUNT.search(ctx.before)
    if not counted:
        return None
    names = ctx.token.content.removesuffix(" 등")
    count, named = int(counted["count"]), sum(len(_JOINER.split(part)) for part in ctx.parts)
    is_whole = named == count if names == ctx.token.content else named < count
    if not is_whole or named > LONGEST_LIST or any(map(figures.holds_amount, ctx.parts)) or names[-1].isdigit():
        return None
    if ctx.precedes_and_so_on:
        return ctx.keep(Action.ASIDE, REFERENT)
    start = noun_phrase_start(ctx.before[: counted.end("count")])
    return ctx.move(REFERENT, f"{names} 등", counted.start() if start is None else start)


def pronoun(ctx: ParenthesisContext) -> Treatment | None:
    """그들(선수단)이 is 그들, 선수단이, and 그(리비아) 모델 is 그 리비아 모델."""
    if not any(map(is_syllable, ctx.content)):
        return None
    host = ctx.host.lstrip("\"'“‘")
    if host in ("이", "그", "저") and ctx.after.startswith(" "):
        return ctx.keep(Action.ATTACH, REFERENT)
    if host in _PRONOUNS or _POINTING_PHRASE.search(ctx.before):
        return ctx.keep(Action.ASIDE, REFERENT)
    return None
