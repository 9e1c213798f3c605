"""Notes whose own wording shows how to say them: a speaker, a clause, and words that fit where they stand."""

import re

from pipeline.korean.dates import written_out
from pipeline.korean.hangul import has_syllable, is_syllable
from pipeline.korean.morphemes import morphemes
from pipeline.korean.names import ROLES, looks_like_name
from pipeline.restyle.follow_ups import SAID_BY, is_slogan
from pipeline.restyle.noun_phrases import is_noun, is_topic
from pipeline.restyle.parentheses import phrases
from pipeline.restyle.parentheses.context import NOTE_AFTER, ParenthesisContext
from pipeline.restyle.parentheses.notes import LIMITS, MEANINGS
from pipeline.restyle.qualifiers import qualifiers_in, says_which
from pipeline.restyle.treatments import Action, Link, Treatment

# In words. A sentence no longer than this, after a term, translates it: 미투(나도 당했다) 운동.
LONGEST_TRANSLATION = 4
_DETERMINERS = ("이", "그", "저", "이런", "그런", "저런", "이러한", "그러한")
# These say how the words after them stand to the word before the parenthesis.
_CONNECTIVES = ("특히 ", "또는 ", "혹은 ", "즉 ", "즉, ", "일명 ", "이른바 ", "그리고 ")
_EXAMPLE = re.compile(r"(?:예시?|ex|e\.g)[.,:] ?(?=\S)")
_EDITION = re.compile(r", (?:19|20)\d\d\b")
_CREDIT = re.compile(r" (?:작|저|연출|감독|개발|협력|극본|작곡|작가|PD)$|^(?:출판사|연출|극본|PROD\.|[Ff]eat\.) ")
# 3대(가·나·다) 과제 is 가·나·다 등 3대 과제.
_THE_GREAT = re.compile(r"(?<!\S)[2-9]대(?: [가-힣]{2,4})?$")
# With the copula these describe the noun after them: 새빛당 전신인 가온당.
_PREDICATES = (" 예정", " 전신")


def speaker(ctx: ParenthesisContext) -> Treatment | None:
    """“…”(한도윤 대표) is followed by 한도윤 대표의 말입니다."""
    name, _, occasion = ctx.token.content.partition(", ")
    word = name.rpartition(" ")[2]
    if ctx.after.startswith(SAID_BY) and not ctx.attached:  # in a speaker's label, a post or the occasion
        is_post = ctx.content.endswith((*ROLES, "후보"))
        return (
            ctx.keep(Action.APPOSE if ctx.titled_name else Action.ATTACH, "office")
            if is_post
            else ctx.move("aside", f"{written_out(ctx.token.content)},", 0)
        )
    if not ctx.before.endswith(('"', "”")) or not is_syllable(word[-1:]) or qualifiers_in(name):
        return None
    if not (word.endswith((*ROLES, "씨", "관계자")) or (looks_like_name(word) and is_noun(word))):
        return None
    words = f"{occasion}, {name}{SAID_BY}" if occasion else name + SAID_BY
    if ctx.before[:-1].endswith((".", "?", "!")) and not (ctx.trailing or ctx.takes_particle or ctx.in_series):
        return ctx.keep(Action.ASIDE, "aside", f"{words}입니다.")  # the next sentence has begun
    return ctx.follow("aside", words)


def remark(ctx: ParenthesisContext) -> Treatment | None:
    """A clause is said after the sentence, and so are a poll's terms."""
    if ctx.content.replace(" ", "").startswith(("복수응답", "중복응답", "복수선택")):
        return ctx.follow("aside")
    if ctx.host.endswith("냐") and not ctx.trailing:
        # The side that holds it: 해제가 먼저냐(북한).
        start = max(ctx.before.rfind(mark) + 2 if mark in ctx.before else 0 for mark in (", ", "은 ", "는 "))
        return ctx.follow("aside", topic=ctx.before[start:])
    is_short = ctx.content.count(" ") < LONGEST_TRANSLATION and ctx.attached and ctx.follows_noun
    if is_short and ctx.content.endswith("다") and ctx.host.isascii() and ctx.term:
        return ctx.follow(NOTE_AFTER, topic=ctx.term, link=Link.MEANS)  # ‘hold’(보유하다)
    if ctx.title.startswith(("『", "《")) and _EDITION.search(ctx.content) and not ctx.is_weighty:
        return Treatment(Action.DELETE, "citation")
    if ctx.title and _CREDIT.search(ctx.content) and not ctx.is_weighty:
        return Treatment(Action.DELETE, "credit")
    if ctx.is_sentence:
        if is_short and not (ctx.trailing or ctx.token.quoted or ctx.is_weighty or says_which(ctx.before, ctx.content)):
            return Treatment(Action.DELETE, "gloss")
        if ctx.title and ctx.attached and (is_slogan(ctx.content) or not has_syllable(ctx.title)):
            return ctx.follow(NOTE_AFTER, topic=ctx.title, link=Link.MEANS)  # it is not the newsreader's own call
        has_topic = any(word.endswith(("은", "는")) for word in ctx.content.split()[:3])
        return ctx.follow("aside", topic="" if has_topic or ctx.trailing else ctx.topic)
    # A clause without its verb: 12월은 정상 영업.
    has_topic = any(map(is_topic, ctx.content.split()[:-1])) and any(
        each.tag == "JX" and each.form in ("은", "는") for each in morphemes(ctx.content)
    )
    return ctx.follow("aside") if has_topic and not ctx.content.endswith(MEANINGS) else None


def wording(ctx: ParenthesisContext) -> Treatment | None:
    """Words that fit where they stand: 비용(특히 인건비)이, 이런(불평등한) 상황, 여린(무른) 잎, 대학(원)생."""
    if ctx.is_sentence:
        return None
    if ctx.content.startswith(_CONNECTIVES) and ctx.follows_noun and not (ctx.is_inside_name or ctx.takes_verb):
        return ctx.keep(Action.APPOSE, "referent")
    is_brief = len(ctx.parts) == 1 and ctx.content.count(" ") < 2 and ctx.attached and not ctx.is_listed
    if len(ctx.parts) > 1 and (count := _THE_GREAT.search(ctx.before)) and not any(map(str.isdigit, ctx.content)):
        if ctx.takes_particle and " " not in count[0]:
            return ctx.restate("referent")  # with no noun, they are generations
        return ctx.move("referent", f"{ctx.token.content.removesuffix(' 등')} 등", count.start())
    if (
        is_brief
        and ctx.content.startswith("현 ")
        and not (ctx.content.endswith(ROLES) or ctx.title or ctx.is_inside_name or ctx.titled_name)
    ):
        return ctx.restate("referent")  # 가온부(현 새빛부) 장관
    if example := _EXAMPLE.match(ctx.token.content):
        return ctx.say_of_host(words=f"예를 들어 {ctx.token.content[example.end() :]}")
    if ctx.content.endswith(_PREDICATES) and len(ctx.parts) == 1 and " " in ctx.content and ctx.front is not None:
        return ctx.move("aside", f"{ctx.token.content}인", ctx.front)
    if ctx.host.endswith("대학") and ctx.content == "원":
        return ctx.keep(Action.JOIN, "gloss", "생과 대학원" if ctx.after.startswith("생") else "과 대학원")
    if not ctx.after.startswith(" ") or ctx.is_weighty:
        return None
    if ctx.host in _DETERMINERS:
        return ctx.keep(Action.ATTACH, "referent")
    if is_noun(ctx.content.rpartition(" ")[2]) or ctx.next_role or ctx.follows_term or ctx.content.endswith(LIMITS):
        return None
    # A particle or a verb's ending cannot take the copula.
    tag = phrases.last_tag(ctx.content, " 것")
    if tag == "ETM" and not is_noun(ctx.host):
        return ctx.keep(Action.APPOSE, "referent")
    if tag.startswith("J") and ctx.before.endswith('"'):  # a mark that opens, though no space comes before it
        return ctx.keep(Action.JOIN, "restored-words")
    return ctx.keep(Action.ASIDE, "aside") if tag in ("EC", "MAG", "JKB", "JKO", "JKG") and " " in ctx.content else None
