"""Other names for the word before the parenthesis: short forms, acronyms and spellings."""

import re
from dataclasses import replace
from unicodedata import normalize

from pipeline.facts import is_subsequence
from pipeline.korean.hangul import has_syllable
from pipeline.korean.names import sounds_foreign
from pipeline.korean.quotes import QUOTATION_MARKS
from pipeline.restyle import lexicon
from pipeline.restyle.amounts import amounts_in
from pipeline.restyle.noun_phrases import is_noun
from pipeline.restyle.parentheses import figures, names
from pipeline.restyle.parentheses.context import NOTE_AFTER, ParenthesisContext
from pipeline.restyle.qualifiers import SHORT_FORM, qualifiers_in
from pipeline.restyle.short_forms import FAMILIAR, is_reading, needs_introducing, was_explained
from pipeline.restyle.treatments import Action, Link, Treatment

ALIAS = "alias"
# In letters. A longer meaning would hold up the sentence.
LONGEST_MEANING = 22
TERM_MAKERS = lexicon.words("term_makers.txt")

# 이하 '위원회'라 한다
_DECLARED = re.compile(rf"{SHORT_FORM}(?P<short>[^,]+?)(?:(?:이?라고?|으?로) ?(?:한다|함|칭함|표기))?(?:,|$)")
# 關東·간토
_HANJA_AND_SOUND = re.compile("[一-鿿]{2,4}[·ㆍ,] ?[가-힣]{2,4}")
# 초당 기가비트
_RATE = re.compile(r"(?:[초분]|시간)당 [가-힣 ]+")
# 전시회(CES 2026)
_NAME_AND_YEAR = re.compile(r"[A-Z]{2,6} ?20\d\d")
_LATIN_WORD = r"[A-Za-z\d][A-Za-z\d&.+/\-]*"
_FINAL_LATIN = re.compile(rf"(?:{_LATIN_WORD} )*(?=[\d.\-]*[A-Za-z]){_LATIN_WORD}$", re.ASCII)


def declared_short_form(content: str) -> str:
    declared = _DECLARED.search(content)
    return declared["short"].strip(QUOTATION_MARKS + " ") if declared else ""


def short_form(ctx: ParenthesisContext) -> Treatment | None:
    """에너지저장장치(ESS)를 is 에너지저장장치, ESS를 if the article goes on to say ESS. If not, it adds nothing."""
    declared = declared_short_form(ctx.content)
    if (not (ctx.attached or declared) and ctx.token.quoted) or (ctx.is_sentence and not declared):
        return None
    if declared and ctx.content.endswith(("대비", "기준")):
        return None  # a basis: 이하 전달 대비
    if _ends_in_code(ctx.host) and (len(ctx.content) == 1 or (ctx.host[-1].isdigit() and ctx.content.endswith("원"))):
        return None  # part of a name or of a sum: 401(K), 300(만 원)
    parts = [part.strip(QUOTATION_MARKS) for part in ctx.parts if not declared or declared not in part]
    shorts = [declared] if declared else []
    shorts += (part for part in parts if _is_acronym(part) or _abbreviates(part, ctx.before))
    others = [part for part in parts if part not in shorts and has_syllable(part)]
    readings = [part for part in others if any(is_reading(part, short) for short in shorts)]  # 나토·NATO
    rest = [part for part in others if part not in readings and not names.is_head(part)]
    is_list = not declared and sum(map(_is_acronym, parts)) > 1 and not ctx.follows_term
    if not shorts or not ctx.host or (rest and not declared) or is_list or any(map(str.isdigit, parts)):
        return None
    if (
        qualifiers_in(ctx.token.content)
        or figures.gives_index(ctx)
        or (ctx.is_weighty and not ctx.content.startswith(("이하", "약칭")))
    ):
        return None
    if needed := [short for short in (*shorts, *readings) if needs_introducing(short, ctx.before, ctx.facts)]:
        return _introduced(ctx, needed[0])
    return Treatment(Action.DELETE, "short-form" if has_syllable(ctx.content) else "other-spelling")


def other_spelling(ctx: ParenthesisContext) -> Treatment | None:
    """Hanja or Latin letters for the word before it, or the reading of a word in those: 반(反), ASEZ(아세즈)."""
    if ctx.is_weighty or figures.gives_index(ctx) or not ctx.host:
        return None
    if has_syllable(ctx.content):
        latin = _FINAL_LATIN.search(ctx.host if ctx.title else ctx.before)
        korean = " ".join(filter(has_syllable, ctx.parts))
        is_hanja = "一" <= ctx.host[-1] <= "鿿" and len(ctx.content) <= len(ctx.host)
        is_unit = (
            ctx.content.isalpha() if ctx.follows_amount and " " not in ctx.content else _RATE.fullmatch(ctx.content)
        )
        names_unit = latin is not None and is_unit and any(map(str.isdigit, ctx.host))
        is_hanja = is_hanja or bool(_HANJA_AND_SOUND.fullmatch(ctx.content))
        is_same = (
            is_hanja
            or names_unit
            or ctx.host.endswith(ctx.content)
            or (latin and (is_reading(korean, latin[0]) or is_reading(korean, ctx.host)))
        )
    elif _ends_in_code(ctx.host) and len(ctx.content) == 1 and ctx.content.isascii() and ctx.content.isalpha():
        return ctx.keep(Action.JOIN, ALIAS)  # part of a name: 401(k), UV(A)
    elif _NAME_AND_YEAR.fullmatch(ctx.content) and ctx.host in names.COMMON_NOUNS:
        return ctx.keep(Action.ATTACH, ALIAS)
    elif any(map(str.isalpha, ctx.content)):
        is_same = not _is_list_of_names(ctx)
        is_name = is_same and normalize("NFKC", ctx.content).isascii() and not ctx.follows_amount
        if is_name and needs_introducing(ctx.content, ctx.before, ctx.facts):
            return _introduced(ctx, ctx.token.content)
    else:
        is_same = False
    return Treatment(Action.DELETE, "other-spelling") if is_same else None


def without_spellings(ctx: ParenthesisContext) -> ParenthesisContext:
    """Set aside the spelling that opens a note: 임팩트(impact, 충격) is treated as 임팩트(충격)."""
    first, *rest = ctx.parts or [""]
    if len(rest) == 1 and has_syllable(first) and not (has_syllable(rest[0]) or rest[0].isupper() or ctx.is_weighty):
        # Or the one that closes it: 사케(니혼슈·日本酒)
        return replace(ctx, content=first, token=replace(ctx.token, content=first)) if rest[0][0].isalpha() else ctx
    if not rest or has_syllable(first) or not any(map(str.isalpha, first)) or any(map(str.isdigit, first)):
        return ctx
    is_spelling = (
        not first.isupper()
        or (len(rest) == 1 and has_syllable(rest[0]) and not rest[0].endswith(" 등"))
        or rest[0].startswith("옛")
        or amounts_in(rest[0])
        or figures.gives_index(ctx)
        or is_reading(ctx.host, first)
    )
    is_alias = " " not in first and needs_introducing(first, ctx.before, ctx.facts)
    if not is_spelling or rest[0] not in ctx.token.content or is_alias:
        return ctx
    content, whole = (text[text.index(rest[0], len(first)) :] for text in (ctx.content, ctx.token.content))
    return replace(ctx, content=content, token=replace(ctx.token, content=whole))


def meaning_of_acronym(ctx: ParenthesisContext) -> Treatment | None:
    """MASH(지방간염) 치료제 is 지방간염, MASH 치료제, the first time."""
    latin = _FINAL_LATIN.search(ctx.before)
    if not latin or ctx.follows_amount or ctx.honorific or ctx.is_sentence or "," in ctx.content:
        return None
    is_known = (latin[0] in FAMILIAR and " " not in ctx.content) or _was_introduced(latin[0], ctx)
    is_inside_word = ctx.after[:1].isupper() or (ctx.is_inside_name and ctx.in_series)  # CC(폐쇄회로)TV
    # A name of several words is mostly given its sound: Dream Up(드림 업).
    sounds = [len(word) == 1 or sounds_foreign(word) for word in ctx.content.split()]
    is_sound = " " in latin[0] and 2 * sum(sounds) > len(sounds) > 0
    is_known = is_known or is_sound or ctx.was_said or ctx.content.startswith(("옛 ", "구 "))
    if (is_known or is_inside_word) and not ctx.is_weighty:
        return Treatment(Action.DELETE, "gloss")
    if ctx.is_weighty or not latin[0].isupper() or (" " in latin[0] and ctx.title):
        return None
    earlier = ctx.before[: latin.start()]
    word = earlier.rsplit(maxsplit=1)[-1] if earlier.strip() else ""
    # The acronym may only end a name, which must stay whole: 챗GPT, 피지컬 AI, 비타민 B.
    is_letter = sum(map(str.isalpha, latin[0])) == 1
    ends_name = earlier[-1:].isalnum() or is_letter or word in TERM_MAKERS or (sounds_foreign(word) and is_noun(word))
    is_plain = len(ctx.content) <= LONGEST_MEANING and not (ctx.content.endswith(" 등") or word.endswith(("개의", "·")))
    if ctx.is_inside_title and not ctx.token.quoted:
        return ctx.follow(NOTE_AFTER, topic=latin[0])
    if is_plain and not ends_name and (not ctx.takes_follow_up or (len(ctx.parts) == 1 and not ctx.is_listed)):
        return ctx.move("gloss", f"{ctx.token.content},", latin.start())
    if word in TERM_MAKERS:
        return ctx.follow(NOTE_AFTER, topic=ctx.before[earlier.rindex(word) :])
    # One syllable belongs to the name that is explained, and a word is only what the acronym is about: 보안TF.
    is_prefixed = earlier[-1:].isalnum() and len(word.lstrip(QUOTATION_MARKS)) == 1
    return ctx.follow(NOTE_AFTER, topic=ctx.topic if is_letter else ctx.term if is_prefixed else latin[0])


def _was_introduced(short: str, ctx: ParenthesisContext) -> bool:
    """An earlier 거대언어모델(LLM) has lost its acronym if the article never uses that alone."""
    article = ctx.facts.article
    alias = article.aliases.get(short)
    if not alias or not was_explained(short, ctx.facts):
        return False
    return bool(alias.uses) or f"{short}(" in article.texts[alias.place]


def _introduced(ctx: ParenthesisContext, short: str) -> Treatment:
    """In a list, a name after a bare comma would be heard as one more member. Inside a word, it would split it."""
    if short in FAMILIAR and (ctx.is_listed or ctx.is_inside_name or ctx.is_inside_title):
        return Treatment(Action.DELETE, "other-spelling")
    splits_title = ctx.next_role and has_syllable(short)  # 기획예산처(기획처) 장관
    if (ctx.is_inside_name or splits_title) and ctx.takes_follow_up and ctx.term:
        return ctx.follow(
            ALIAS, short, topic=ctx.term.rpartition(" ")[2] if "·" in ctx.term else ctx.term, link=Link.IS_ALSO_CALLED
        )
    # An acronym is heard as the same thing by itself, and a model's number is not: 사운드바(H7) 구성.
    is_unlike = short[-1].isdigit() and ctx.after.startswith(" ")
    if _is_acronym(short) and ctx.after.startswith((",", "·")) and not ctx.host[-1:].isascii():
        return ctx.keep(Action.ATTACH, ALIAS, short)  # after 즉, the rest of the list would seem to explain it too
    may_be_member = (ctx.is_listed or is_unlike) and not ctx.facts.is_headline
    return ctx.restate(ALIAS, short) if may_be_member else ctx.keep(Action.APPOSE, ALIAS, short)


def _is_list_of_names(ctx: ParenthesisContext) -> bool:
    """통신 3사(SKT·KT·LGU+)"""
    return len(ctx.parts) > 1 and all(part.isupper() for part in ctx.parts) and not ctx.follows_term


def _ends_in_code(word: str) -> bool:
    return word[-1:].isdigit() or (word.isascii() and word.isupper())


def _is_acronym(word: str) -> bool:
    """ESS, M&A, SaaS, Fed"""
    return word.isascii() and " " not in word and any(map(str.isupper, word))


def _abbreviates(short: str, before: str) -> bool:
    """Its syllables are picked from the last words, in order: 공정위 from 공정거래위원회."""
    name = before[-6 * len(short) :]
    return 1 < len(short) < len(name) and has_syllable(short) and is_subsequence(short.replace(" ", ""), name)
