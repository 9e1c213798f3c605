"""The general form: the words go before the phrase that they are about, with a word that says how the two relate.

사기, 횡령 등 두 혐의; 홍콩을 제외한 중국; 3% 감소한 120명; 무죄인 A씨. Unlike words after a comma, these are not heard
as one more member of a list, and unlike a sentence afterwards they cannot be taken to be about something else.
"""

import re

from pipeline.restyle import lexicon
from pipeline.restyle.follow_ups import with_particle
from pipeline.restyle.noun_phrases import AMBIGUOUS_ENDINGS, is_noun
from pipeline.restyle.parentheses.context import ParenthesisContext
from pipeline.restyle.qualifiers import VERBAL_NOUNS, qualifiers_in
from pipeline.restyle.treatments import Action, Treatment

# In letters. A listener cannot hold more than this in mind while waiting for the noun.
LONGEST_MODIFIER = 48
# In words. A longer run of nouns may be only the end of a name, or may hold more than the noun that is meant.
LONGEST_SURE_PHRASE = 4

# 홍콩, 마카오 포함 and 주말은 제외
_SCOPE = re.compile(r"(?:단,? )?(?P<what>(?:(?!포함|제외).)*\S) (?P<verb>미?포함|제외)")
# What needs no linking word: 10일 기준, 우천 시, 전년 대비, 18일까지, 복수 응답
_ADVERBIAL = re.compile(r"(?:기준|대비|별도| 시|까지|부터|평균|누적)$")
# What has not happened, and may not: 우천 시 취소, 내년 폐지
_CONDITION = re.compile(r"(?:[시면때]|경우|내년|오는|[월일년]|부터) ")
_RESTRICTIONS = lexicon.words("restrictions.txt")
_ACTIVE = ("증가", "감소", "상승", "하락", "급증", "급감", "급등", "급락", "사망", "사퇴", "사임", "찬성", "반대")
_PASSIVE = (
    "취소",
    "중단",
    "폐지",
    "폐쇄",
    "정지",
    "금지",
    "구속",
    "기소",
    "기각",
    "부결",
    "가결",
    "보류",
    "철회",
    "실종",
)
# What a list of conditions spells out
_TERMS = ("요건", "조건", "기준", "혐의", "사유")
_PRONOUNS = ("그것", "이것", "그거", "이거", "그걸", "그게", "그", "그녀", "그들", "그분")
_SOURCES = ("집계", "추산", "추정", "조사", "발표")


def modifier(ctx: ParenthesisContext, reason: str = "aside") -> Treatment:
    """What cannot be tied to a phrase is an aside, or is said after a sentence that ends with it."""
    content, start = ctx.token.content, ctx.phrase_start
    words = linked(ctx) if len(content) <= LONGEST_MODIFIER else None
    # Nothing can describe a pronoun, and a list before 등 would say 등 twice.
    if ctx.host in _PRONOUNS or (words and words.endswith(" 등") and ctx.after.startswith(" 등")):
        return ctx.keep(Action.APPOSE, reason, f"즉 {content.removesuffix(' 등')}")
    if ctx.takes_verb and not (words and (words.endswith("하고") or needs_no_link(words))):
        return ctx.follow(reason)
    if words is None or start is None:
        if ctx.ends_predicate or (content.endswith(("음", "됨")) and content.count(" ") > 1 and ctx.takes_particle):
            return ctx.follow(reason)
        if words and words.endswith(("제외한", "포함한")) and not (ctx.follows_noun or ctx.takes_particle):
            return ctx.keep(Action.ATTACH, reason, words.removesuffix("한") + "하고")
        if len(content) > LONGEST_MODIFIER and ctx.phrase:
            return ctx.follow(reason, topic=ctx.phrase)
        return Treatment(Action.ASIDE, reason, content, flagged=True)
    is_scope = bool(_SCOPE.fullmatch(content)) and words != content
    if ctx.follows_amount and not (is_scope or words.endswith(" 등")):
        return ctx.move(reason, words, ctx.term_start)
    # Without a pause, the 많은 of 많은 소득(이자 제외) would come to describe 이자.
    pauses = is_scope and ctx.is_described and ctx.before[start - 1] == " "
    if words.endswith(("인", "뜻하는")) and not ctx.title and ctx.phrase.count(" ") >= LONGEST_SURE_PHRASE:
        return ctx.keep(Action.APPOSE, reason, f"즉 {content}" if ctx.is_definition or ctx.follows_term else content)
    return ctx.move(reason, f", {words}" if pauses else words, start)


def needs_no_link(content: str) -> bool:
    return content in _RESTRICTIONS or bool(_ADVERBIAL.search(content))


def linked(ctx: ParenthesisContext) -> str | None:
    """The content with the word that ties it to the phrase after it, if the relation between them is known."""
    content, last = ctx.token.content, ctx.content.rpartition(" ")[2]
    if scope := _SCOPE.fullmatch(content):
        if ctx.follows_amount and ctx.before.endswith(("원", "달러")) and " " not in scope["what"]:
            return content  # a set phrase before a price: 부가세 포함 1만원
        what = scope["what"] if is_noun(scope["what"].split()[-1]) else scope["what"].rstrip("은는을를도")
        return f"{with_particle(what, ('을', '를'))} {scope['verb']}{'하고' if ctx.takes_verb else '한'}"
    if needs_no_link(content) or last == "등" or ctx.phrase == "혐의":
        return content.removeprefix("이하 ")  # "from here on"
    if len(ctx.parts) > 1 and ("," in content or len(ctx.parts) > 2 or not ctx.tells_event) and not ctx.is_definition:
        return f"{content} 등" if ctx.follows_number or ctx.host.endswith(_TERMS) or _is_list_of_names(ctx) else None
    if content == last and content[1:] in VERBAL_NOUNS and content.startswith(tuple("미비무")):
        return content  # 미승인 치료제
    if (
        not last
        or last.endswith(("음", "함", "됨"))
        or not (is_noun(last) or last[0].isdigit() or last.endswith(AMBIGUOUS_ENDINGS))
    ):
        return None
    return _linked_to_amount(ctx, last) if ctx.follows_amount else _linked_to_noun(ctx, last)


def _linked_to_amount(ctx: ParenthesisContext, last: str) -> str | None:
    """3% 감소한 120명, 업계 추산으로 500만 명, 성인 1만원, 취소된 5일."""
    content = ctx.token.content
    if last.endswith(_SOURCES):
        return with_particle(content, ("으로", "로"))
    if last.endswith(_ACTIVE) or (ctx.tells_event and ctx.before.endswith("명") and content != last):
        return f"{content}한"
    if (content == last and not (ctx.tells_event or ctx.is_weighty)) or last in ("종가", "시가", "고가", "저가"):
        return content
    if ctx.ends_predicate:
        return None
    return _linked_to_noun(ctx, last) or (None if ctx.tells_event else f"{content}인")


def _linked_to_noun(ctx: ParenthesisContext, last: str) -> str | None:
    """A state, a role in a case, a later name or a definition: 취소된 공연, 공범인 A씨, 수요 정체를 뜻하는 캐즘."""
    content = ctx.token.content
    is_coinage = bool(ctx.title) and " " not in ctx.title and content != last
    is_state = (bool(qualifiers_in(last)) or last.endswith(_ACTIVE)) and not is_coinage
    if is_state and last.endswith((*_ACTIVE, *_PASSIVE)) and not ctx.is_definition:
        past, present = ("한", "하는") if last.endswith(_ACTIVE) else ("된", "되는")
        return content + (present if _CONDITION.search(content) else past)
    if (
        ctx.is_weighty
        and ctx.tells_event
        and not (is_state or ctx.follows_number)
        and (is_coinage or content.count(" ") > 1)
    ):
        has_argument = any(word.endswith(tuple("이가을를로")) and not is_noun(word) for word in content.split()[:-1])
        is_clause = has_argument and not ctx.is_definition
        return f"{content}하는" if is_clause else f"{with_particle(content, ('을', '를'))} 뜻하는"
    is_new_name = content.startswith(("현 ", "오늘날의 "))
    tells_apart = ctx.in_series and content == last and ctx.tells_event
    is_person = ctx.honorific or ctx.host.endswith("씨")
    is_said_of = ctx.is_weighty or is_person or is_new_name or tells_apart or ctx.is_definition
    return f"{content}인" if is_said_of else None


def _is_list_of_names(ctx: ParenthesisContext) -> bool:
    """Two parts with a dot between them may as well share the last word: 소고기·내장 조림."""
    is_phrase = len(ctx.parts) == 2 and "," not in ctx.content and (" " in ctx.content or ctx.tells_event)
    is_two_names = len(ctx.parts) == 2 and ctx.parts[0].isascii()  # of one thing: NPL·부실채권
    is_other = is_phrase or is_two_names or ctx.title or ctx.content.isascii() or ctx.is_weighty
    words = [part.split() for part in ctx.parts]
    return not is_other and all(len(part) <= 3 and not any(word[0].isdigit() for word in part) for part in words)
