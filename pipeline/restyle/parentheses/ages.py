"""Ages, and how to tell one from any other number in parentheses."""

import re
from collections.abc import Sequence

from pipeline.korean.names import HONORIFIC, PLACES, SURNAMES, is_korean_name, looks_like_name, sounds_foreign
from pipeline.korean.quotes import QUOTATION_MARKS
from pipeline.restyle.parentheses import names
from pipeline.restyle.parentheses.context import ParenthesisContext
from pipeline.restyle.treatments import Treatment

OLDEST_AGE = 120

# 45, 29세, 당시 만 17세, 여 45
_AGE = re.compile(
    r"(?:[남여]성?\s)?(?P<when>(?:사망\s|사고\s)?당시|향년)?\s?(?P<full>만)?\s?(?P<years>[1-9]\d{0,2})\s?(?P<unit>세|살)?"
    r"(?:\s[남여][성자]?)?"
)
_ROUGH_AGE = re.compile(r"[1-9]0대(?:\s?[초중후]반)?|(?:생후\s?)?\d{1,2}\s?개월|생후\s?\d{1,3}\s?[일주]")
# 김씨, A양, 김 모 군, 엘리자베스 2세
_PERSON = re.compile(rf"씨$|[가-힣]\s\d세$|(?:^|[\s모A-Z]){HONORIFIC}$")
_SEX = frozenset(["남", "여", "남성", "여성", "남자", "여자", "男", "女"])
# Part of a longer number, and not an age before a rank or a height: 5·18 민주화운동, 2,3-부탄디올.
_RUNS_ON = re.compile(r"\d[·ㆍ‧,]\d++(?![\d.위선기]|학년|cm|㎝)")
# A chemical's locants, and a race with its distance: 2,3BPG and 1800m, 3세
_NOT_OF_A_PERSON = re.compile(r"\d,\d-?(?!cm|kg)[A-Za-z]{2}|\d{4}\s?m\b")
_RANKING = re.compile(r" 순(?:이|입|으로)")
_NEXT_WORD = re.compile(r" ([가-힣]{2,8}?)(?:[은는이가을를과와의도]|에게)?(?![가-힣])")


def age(ctx: ParenthesisContext) -> Treatment | None:
    """김모(45)씨 is 45살 김모씨. What else the parenthesis says of the person goes."""
    if _NOT_OF_A_PERSON.search(ctx.content):
        return None
    spoken = age_in(ctx.parts)
    if ctx.takes_honorific or _PERSON.search(ctx.before) or not _SEX.isdisjoint(ctx.parts):
        spoken = spoken or next(filter(_ROUGH_AGE.fullmatch, ctx.parts), None)
    elif spoken and not _may_be_person(ctx):
        return None
    return ctx.move("age", spoken, person_start(ctx)) if spoken else None


def age_in(parts: Sequence[str]) -> str | None:
    """The one age among the parts of a parenthesis, as it is said."""
    found = [match for part in parts if (match := _AGE.fullmatch(part))]
    if len(found) != 1 or int(found[0]["years"]) > OLDEST_AGE:
        return None
    when, full, years, unit = found[0].groups("")
    return " ".join(filter(None, [when, full, years + (unit or "살")]))


def _may_be_person(ctx: ParenthesisContext) -> bool:
    """A bare number is an age only where something speaks of a person. As a figure it at least says no untruth."""
    if ctx.follows_measure or ctx.follows_number or ctx.host in PLACES or _RUNS_ON.search(ctx.content):
        return False
    if not ctx.content.isdigit():
        return True
    *earlier, host = [word[0] for word in names.last_phrase(ctx.before.rstrip(QUOTATION_MARKS))] or [""]
    later = _NEXT_WORD.findall(ctx.after)
    neighbours = [host, *earlier[-1:], *(later[:1] if ctx.after.startswith(" ") else [])]
    is_introduced = any(map(names.introduces_person, neighbours))
    # Three digits are more often a telephone number or an index: 경찰(112).
    if len(ctx.content) > 2:
        return is_introduced and is_korean_name(host)
    if is_introduced or _RANKING.search(ctx.after):
        return is_introduced
    in_two_words = len(host) == 1 and not SURNAMES.isdisjoint(earlier[-1:])  # 허 준
    is_name = in_two_words or looks_like_name(host) or any(map(sounds_foreign, earlier[-1:]))
    return is_name or any(map(names.introduces_person, [*ctx.before.split(), *later]))


def person_start(ctx: ParenthesisContext) -> int | None:
    """A name that is quoted alone is not opened up: ‘한별(19)’ is 19살 ‘한별’."""
    start = names.name_start(ctx.before)
    if start is None or ctx.follows_number:
        return ctx.term_start
    if start and ctx.before[start - 1] in QUOTATION_MARKS and ctx.after.startswith(tuple(QUOTATION_MARKS)):
        return start - 1
    return start
