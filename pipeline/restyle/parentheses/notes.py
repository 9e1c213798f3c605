"""Korean words about the word before them: a speaker, a definition or a second name."""

from dataclasses import replace

from pipeline.korean.hangul import is_syllable
from pipeline.korean.names import ROLES, is_korean_name, looks_like_name, sounds_foreign
from pipeline.korean.particles import ends_word
from pipeline.restyle import lexicon
from pipeline.restyle.follow_ups import HERE, OTHER_NAMES
from pipeline.restyle.noun_phrases import is_adnominal, is_noun
from pipeline.restyle.parentheses import aliases
from pipeline.restyle.parentheses.context import ParenthesisContext
from pipeline.restyle.qualifiers import VERBAL_NOUNS, qualifiers_in
from pipeline.restyle.treatments import Action, FollowUp, Treatment

GLOSS = "gloss"
# In letters. A longer name would part the noun from its particle for too long.
LONGEST_SECOND_NAME = 14
# In words.
LONGEST_TRANSLATION = 4

_BOOK_WORDS = (" 책", "소설", "시집", "저서", "신간", "에세이", "출간", "펴낸", "펴냈")
_VAGUE_NOUNS = lexicon.nouns("vague_nouns.txt")


def speaker(ctx: ParenthesisContext) -> Treatment | None:
    """“…”(한도윤 대표) is followed by 한도윤 대표의 말입니다."""
    name, _, occasion = ctx.token.content.partition(", ")
    word = name.rpartition(" ")[2]
    if not ctx.before.endswith(('"', "”")) or not is_syllable(word[-1:]) or qualifiers_in(name):
        return None
    if not (word.endswith((*ROLES, "씨", "관계자")) or (looks_like_name(word) and is_noun(word))):
        return None
    words = f"{occasion}, {name}의 말" if occasion else f"{name}의 말"
    if ctx.before[:-1].endswith((".", "?", "!")) and not (ctx.trailing or ctx.takes_particle or ctx.in_series):
        return ctx.keep(Action.ASIDE, "aside", f"{words}입니다.")  # the next sentence has begun
    return ctx.follow("aside", words, with_topic=False)


def definition(ctx: ParenthesisContext) -> Treatment | None:
    """블랙아이스(도로에 끼는 살얼음) and 리타더(보조제동장치). It is said if the article returns to the term."""
    *earlier, last = ctx.content.split() or [""]
    if ctx.is_weighty or not ctx.follows_noun or ctx.follows_number or ctx.trailing or not last or last == "등":
        return None
    if ctx.host in _VAGUE_NOUNS or any(map(str.isdigit, ctx.content)):
        return None
    if ctx.is_sentence:
        # A short one only translates: 미투(나도 당했다) 운동.
        return Treatment(Action.DELETE, GLOSS) if len(earlier) < LONGEST_TRANSLATION else None
    is_clause = any(map(is_adnominal, earlier)) and (not ctx.tells_event or len(earlier) > 2)
    # Parentheses in a series tell its members apart: 셔틀(평일)과 버스(주말).
    is_alone = len(ctx.parts) == 1 and not (ctx.title or ctx.in_series or ctx.content.startswith(OTHER_NAMES))
    is_translation = is_alone and ctx.follows_term and (earlier or not ctx.tells_event)
    if not (is_clause or is_translation) or aliases.needs_introducing(ctx, ctx.content):
        return None
    places = ctx.facts.article.places(ctx.host)
    is_key_term = len(places) > 1 and places[-1] > ctx.facts.place
    if is_key_term and not any(0 <= place < ctx.facts.place for place in places):
        return ctx.follow(GLOSS) if is_clause else None
    return Treatment(Action.DELETE, GLOSS)


def inside_word(ctx: ParenthesisContext) -> Treatment | None:
    """One word in the middle of another only rewords it: 조사(내사)했다. So does the heading of a law's 311조."""
    if ctx.host.endswith("대학") and ctx.content == "원":
        return ctx.keep(Action.JOIN, GLOSS, "생과 대학원" if ctx.after.startswith("생") else "과 대학원")
    is_glued = ctx.attached and is_syllable(ctx.after[:1]) and not (ends_word(ctx.after, 0) or ctx.honorific)
    is_inside = ctx.takes_verb or (is_glued and len(ctx.content) <= len(ctx.host))
    is_heading = ctx.host.endswith("조") and ctx.host[-2:-1].isdigit() and not ctx.follows_amount
    is_repeat = ctx.host.endswith(ctx.content)  # 개편방안(안)
    is_gloss = (
        is_heading
        or is_repeat
        or (is_inside and ctx.content.isalpha() and not aliases.needs_introducing(ctx, ctx.content))
    )
    return Treatment(Action.DELETE, GLOSS) if is_gloss and not ctx.is_weighty else None


def publisher(ctx: ParenthesisContext) -> Treatment | None:
    """소설 '봄날'(한빛사)"""
    is_book = ctx.title.endswith("』") or any(word in ctx.before + ctx.after for word in _BOOK_WORDS)
    is_name = ctx.content.isalpha() and not ctx.is_weighty and ctx.before.endswith(ctx.title[-1:])
    return Treatment(Action.DELETE, "credit") if ctx.title and is_book and is_name else None


def second_name(ctx: ParenthesisContext) -> Treatment | None:
    """그 경기(결승전)를 is 그 경기, 결승전을. In a list the second name would be heard as one more member."""
    content, last = ctx.content, ctx.content.rpartition(" ")[2]
    if ctx.host in ("이", "그", "저") and ctx.after.startswith(" "):
        return ctx.keep(Action.ATTACH, "referent")
    if ctx.after.lstrip().startswith("혐의") and len(content) <= LONGEST_SECOND_NAME:
        return ctx.keep(Action.APPOSE, "referent")  # 특별법 위반(사기) 혐의
    has_figure = any(word[0].isdigit() for word in content.split())
    is_short = len(content) <= LONGEST_SECOND_NAME and len(ctx.parts) == 1 and last != "등" and not has_figure
    is_name = (is_noun(last) or sounds_foreign(last) or is_korean_name(last)) and not ctx.host.endswith("혐의")
    if not is_short or not is_name or not ctx.follows_noun or ctx.trailing or ctx.is_sentence:
        return None
    is_coinage = bool(ctx.title) or ctx.follows_term or aliases.needs_introducing(ctx, content)
    rewords = ctx.host[-2:] in VERBAL_NOUNS and not ctx.is_weighty  # 조사(내사)
    if (ctx.is_weighty or ctx.tells_event) and (not (is_coinage or rewords) or ctx.in_series):
        return None
    if ctx.follows_amount and not ctx.token.quoted:
        return ctx.move("referent", content, ctx.term_start)  # 1만원(성인) is 성인 1만원
    if ctx.after.startswith((",", "·")) or (ctx.in_series and ctx.before[: -len(ctx.host)].endswith((", ", "·"))):
        return None
    return ctx.keep(Action.APPOSE, "referent")


def anything_else(ctx: ParenthesisContext) -> Treatment:
    """여기서 marks a note that says what a word stands for in this sentence: 여기서 서울은 강남·서초입니다."""
    treatment = ctx.follow("aside")
    has_figure = any(map(str.isdigit, ctx.content))
    tells_fact = ctx.is_weighty or ctx.tells_event or has_figure or ctx.follows_number or ctx.host.endswith("혐의")
    if not treatment.follow_up or not treatment.follow_up.topic or tells_fact or ctx.in_series or ctx.title:
        return treatment
    return replace(treatment, follow_up=FollowUp(f"{HERE}{ctx.topic}", ctx.token.content))
