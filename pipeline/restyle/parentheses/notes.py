"""Korean words that name or define the word before them, and the speaker after a quotation."""

import re

from pipeline.korean.hangul import is_syllable
from pipeline.korean.names import ROLES, is_korean_name, looks_like_name, sounds_foreign
from pipeline.restyle import lexicon
from pipeline.restyle.follow_ups import SAID_BY
from pipeline.restyle.noun_phrases import AMBIGUOUS_ENDINGS, is_adnominal, is_noun, is_topic
from pipeline.restyle.parentheses import aliases, modifiers, people
from pipeline.restyle.parentheses.context import ParenthesisContext
from pipeline.restyle.qualifiers import VERBAL_NOUNS, qualifiers_in
from pipeline.restyle.treatments import Action, Treatment

GLOSS, REFERENT = "gloss", "referent"
# In words. A sentence no longer than this, after a term, translates it: 미투(나도 당했다) 운동.
LONGEST_TRANSLATION = 3
# In letters. A longer word after a place spells out its name: 아세안(동남아시아국가연합).
LONGEST_PLACE = 5

_PLAIN_WORDS = re.compile(r"[가-힣A-Z\d· ]*[가-힣]")
_VAGUE_NOUNS = lexicon.nouns("vague_nouns.txt")
_DETERMINERS = ("이", "그", "저", "이런", "그런", "저런", "이러한", "그러한")
# These say how the words after them stand to the word before the parenthesis.
_CONNECTIVES = ("특히", "또는", "혹은", "즉", "일명", "이른바", "그리고", "본명", "등록명", "활동명")
# A note that starts with one of these is about the noun, and is no other name for it.
_NOT_NAMES = ("전", "옛", "구", "이상", "주로", "각각", "의장", "성분명")
# A note that ends in one of these says whom or what the noun is for, and is no other name for it.
_CIRCUMSTANCES = ("대상", "전용", "담당", "부문", "소속", "주최", "주관")
# The note on one of these is its publisher.
_BOOKS = ("소설", "소설집", "시집", "산문집", "에세이", "그림책", "신간", "저서")


def speaker(ctx: ParenthesisContext) -> Treatment | None:
    """“…”(한도윤 대표) is followed by 한도윤 대표의 말입니다."""
    name, _, occasion = ctx.token.content.partition(", ")
    word = name.rpartition(" ")[2]
    if not ctx.before.endswith(('"', "”")) or not is_syllable(word[-1:]) or qualifiers_in(name):
        return None
    if not (word.endswith((*ROLES, "씨", "관계자")) or (looks_like_name(word) and is_noun(word))):
        return None
    words = f"{occasion}, {name}{SAID_BY}" if occasion else name + SAID_BY
    if ctx.before[:-1].endswith((".", "?", "!")) and not (ctx.trailing or ctx.takes_particle or ctx.in_series):
        return ctx.keep(Action.ASIDE, "aside", f"{words}입니다.")  # the next sentence has begun
    return ctx.follow("aside", words)


def remark(ctx: ParenthesisContext) -> Treatment | None:
    """What follows the sentence's verb, or is a sentence itself, is said after it. So are a poll's terms."""
    if ctx.content.replace(" ", "").startswith(("복수응답", "중복응답", "복수선택")):
        return ctx.follow("aside")
    if ctx.host.endswith("냐") and not ctx.trailing:
        return ctx.follow("aside", topic=ctx.last_clause)  # the side that holds it: 해제가 먼저냐(북한)
    if ctx.is_sentence and not ctx.trailing:
        if ctx.content.count(" ") < LONGEST_TRANSLATION and ctx.attached and not ctx.is_weighty:
            return Treatment(Action.DELETE, GLOSS)
        has_topic = any(word.endswith(("은", "는")) for word in ctx.content.split()[:3])
        return ctx.follow("aside", topic="" if has_topic else ctx.phrase)
    if is_topic(ctx.content.partition(" ")[0]) and ctx.content.count(" ") > 1 and not ctx.is_definition:
        return ctx.follow("aside")  # a clause without its verb: 12월은 정상 영업
    is_fact = ctx.is_weighty or ctx.tells_event or not is_noun(ctx.content.rpartition(" ")[2])
    return ctx.follow("aside") if ctx.trailing and (ctx.is_sentence or (is_fact and not ctx.follows_noun)) else None


def second_name(ctx: ParenthesisContext) -> Treatment | None:
    """A name that says which is meant: 그 경기(결승전)를 is 그 경기, 즉 결승전을."""
    first, *rest = ctx.content.split() or [""]
    if first in _CONNECTIVES and rest:
        return ctx.keep(Action.APPOSE, REFERENT) if ctx.follows_noun else ctx.follow("aside")
    if ctx.host.endswith("대학") and ctx.content == "원":
        return ctx.keep(Action.JOIN, GLOSS, "생과 대학원" if ctx.after.startswith("생") else "과 대학원")
    if ctx.host in _DETERMINERS and ctx.after.startswith(" "):
        return ctx.keep(Action.ATTACH, REFERENT)
    if ctx.after.lstrip().startswith("혐의"):
        return ctx.keep(Action.APPOSE, REFERENT)  # 특별법 위반(사기) 혐의
    if people.is_place(ctx.host) and all(map(_is_part_of_place, ctx.parts)):
        return ctx.keep(Action.ATTACH, REFERENT)  # 서울 강남·서초
    is_one_name = len(ctx.parts) == 1 and not (ctx.is_weighty or ctx.content.endswith(" 등"))
    if ctx.is_inside_name or not is_one_name or not ctx.follows_noun or ctx.follows_amount or ctx.host.endswith("혐의"):
        return None
    if (
        modifiers.needs_no_link(ctx.content)
        or ctx.host.endswith(ctx.content)
        or first in ("옛", "현", "구", "오늘날의")
    ):
        return None
    if ctx.host.endswith("위") and ctx.follows_number and len(rest) < 2:
        return ctx.keep(Action.ATTACH, REFERENT)  # 1위 가온
    is_name = is_korean_name(ctx.content) and not ctx.token.quoted
    is_credit = (
        is_name
        or ctx.title.endswith(("』", "》"))
        or ctx.content.endswith((" 개발", " 제작", " 연출", " 감독", "출판부", "출판사"))
    )
    is_coinage = bool(ctx.title) and ctx.title.count(" ") <= min(len(rest), 1) and not is_credit
    is_vague = (
        ctx.host in _VAGUE_NOUNS
        or ctx.phrase.startswith(("그 ", "이 "))
        or (ctx.token.quoted and not (ctx.follows_term or ctx.title))
    )
    if is_coinage or is_vague or aliases.needs_introducing(ctx, ctx.content):
        return ctx.keep(Action.APPOSE, REFERENT, f"즉 {ctx.token.content}")
    return None


def gloss(ctx: ParenthesisContext) -> Treatment | None:
    """Words that restate or define: 박람회(엑스포), 섬망(의식이 흐려지는 증세). A key term's definition is said.

    Other words stay beside their noun. Where no form fits them they go, with a flag, unless they hold a fact.
    """
    if ctx.is_weighty or modifiers.needs_no_link(ctx.content) or (ctx.follows_amount and " " in ctx.content):
        return None
    is_translation = (
        ctx.follows_term and not ctx.in_series and len(ctx.parts) == 1 and (" " in ctx.content or not ctx.tells_event)
    )
    if (ctx.is_definition or is_translation) and not (ctx.follows_number or ctx.host.endswith("혐의")):
        places = ctx.facts.article.places(ctx.host)
        is_new = not any(0 <= place < ctx.facts.place for place in places)
        is_key_term = is_new and any(place > ctx.facts.place for place in places)
        if not is_key_term or ctx.is_inside_name or not ctx.follows_noun or ctx.content.startswith(("옛 ", "구 ")):
            return Treatment(Action.DELETE, GLOSS)
        is_plain = ctx.is_definition and ctx.phrase == ctx.host
        if is_plain:
            return None
        is_short = len(ctx.content) <= aliases.LONGEST_MEANING and not is_korean_name(ctx.content)
        return (
            ctx.keep(Action.APPOSE, GLOSS, f"즉 {ctx.token.content}") if is_short else Treatment(Action.DELETE, GLOSS)
        )
    rewords = ctx.tells_event and len(ctx.parts) == 1 and (ctx.title or ctx.host[-2:] in VERBAL_NOUNS)
    is_said = ctx.follows_noun and modifiers.linked(ctx)
    is_instruction = ctx.takes_verb and " " in ctx.content and ctx.tells_event
    if (is_said and not (rewords or ctx.takes_verb)) or is_instruction:
        return None
    said = (None if rewords else _short_note(ctx)) or _other_note(ctx)
    return said or Treatment(Action.DELETE, GLOSS, flagged=True)


def _short_note(ctx: ParenthesisContext) -> Treatment | None:
    """A kind goes before its noun, and a name after it: 궐련형 전자담배, 반도체 가온. Other words follow 즉."""
    words = ctx.content.split()
    is_short = 0 < len(words) <= 2 and len(ctx.content) > 1 and is_syllable(words[-1][-1])
    is_short = is_short and all(is_syllable(char) or char.isupper() for char in "".join(words))
    if not is_short or ctx.tells_event or words[0] in _NOT_NAMES or words[-1].endswith((*ROLES, *_CIRCUMSTANCES)):
        return None
    if not (is_noun(words[-1]) or ctx.in_series):
        return None
    if _repeats_noun(ctx) or not ctx.phrase or ctx.title or ctx.is_inside_name or ctx.takes_verb or ctx.follows_number:
        return None
    is_place = people.is_place(ctx.host)
    is_foreign_name = ctx.follows_term and " " in ctx.phrase
    if is_foreign_name or ctx.host.endswith((*ROLES, *_BOOKS)) or (is_korean_name(ctx.host) and not is_place):
        return None
    if len(words) == 1 and len(ctx.content) > 2 and ctx.content.endswith(("형", "용", "식")):
        return ctx.move(REFERENT, ctx.content, ctx.term_start)
    if len(words) == 1 and (ctx.in_series or (is_place and len(ctx.content) <= LONGEST_PLACE)):
        return ctx.keep(Action.ATTACH, REFERENT)
    # Inside a list or a compound, 즉 would seem to restate all of it.
    if ctx.takes_particle and not (ctx.is_in_list or is_place):
        return ctx.keep(Action.APPOSE, REFERENT, f"즉 {ctx.token.content}")
    return None


def _other_note(ctx: ParenthesisContext) -> Treatment | None:
    """An event or a post joins its noun: 공장 증설. Inside a compound, a pause claims less than 즉 does."""
    words = ctx.content.split()
    if not _fits_beside_noun(ctx) or _adds_nothing(ctx):
        return None
    is_event = len(words) == 1 and ctx.tells_event and ctx.host[-2:] not in VERBAL_NOUNS and not ctx.follows_term
    is_listed = ctx.is_in_list or ctx.after.startswith(("과 ", "와 ", " 및 "))
    if words[-1] in _CIRCUMSTANCES and len(words) > 1 and ctx.phrase.count(" ") < modifiers.LONGEST_SURE_PHRASE:
        return ctx.move(REFERENT, ctx.token.content, ctx.phrase_start)  # 주민 대상 설문
    if is_event or words[-1].endswith((*ROLES, *_CIRCUMSTANCES)) or (ctx.in_series and len(words) <= 2):
        return ctx.keep(Action.ATTACH, REFERENT)
    if is_listed or ctx.in_series or ctx.takes_particle:
        # After a bare comma it would be heard as one more member.
        return ctx.keep(Action.APPOSE, REFERENT, f"즉 {ctx.token.content}")
    return ctx.keep(Action.APPOSE, REFERENT)


def _fits_beside_noun(ctx: ParenthesisContext) -> bool:
    """Whether the note is one Korean phrase, and the sentence could go on from it as it does from the noun."""
    is_phrase = 1 < len(ctx.content) <= modifiers.LONGEST_MODIFIER and _PLAIN_WORDS.fullmatch(ctx.token.content)
    if not is_phrase or not ctx.attached or ctx.trailing or ctx.is_inside_name or ctx.takes_verb or ctx.is_square:
        return False
    if is_adnominal(ctx.host) and is_adnominal(ctx.content.split()[0]):
        return ctx.after.startswith(" ")  # 여린(무른) 잎
    last = ctx.content.split()[-1]
    is_nominal = is_noun(last) or last.endswith(AMBIGUOUS_ENDINGS)
    return is_nominal and bool(ctx.phrase) and not (ctx.title or ctx.follows_number)


def _adds_nothing(ctx: ParenthesisContext) -> bool:
    """A person's post, a credit, a publisher, a former name, or a word made of the noun's own: 가상자산(가상화폐)."""
    words = ctx.content.split()
    is_credit = any(word.endswith(ROLES) for word in words) and any(map(is_korean_name, words))
    is_foreign_name = ctx.follows_term and any(map(sounds_foreign, ctx.phrase.split()[-2:-1]))
    if is_credit or is_foreign_name or ctx.host.endswith((*ROLES, *_BOOKS)):
        return True
    if words[0] in _NOT_NAMES or words[-1] == "전신":
        return True
    is_person = is_korean_name(ctx.host) and not people.is_place(ctx.host)
    if "-" in ctx.host:
        return all(map(is_korean_name, ctx.host.split("-")))  # a pair and its team
    restates = len(words) == len(ctx.parts) == 1 and _repeats_noun(ctx)
    return (is_person or restates) and not ctx.in_series  # the members of a series are treated alike


def _repeats_noun(ctx: ParenthesisContext) -> bool:
    return any(ctx.phrase[index : index + 2] in ctx.content for index in range(len(ctx.phrase) - 1))


def _is_part_of_place(words: str) -> bool:
    return (
        people.is_place(words)
        or words in ("갑", "을", "병")
        or words.endswith((*"시군구동읍면", "동부", "서부", "남부", "북부", "중부", "내륙", "해안"))
    )
