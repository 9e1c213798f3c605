"""Parentheses whose words belong to the sentence: those that an editor restored in a quotation, and their like."""

import re

from pipeline.korean.hangul import has_syllable, is_syllable
from pipeline.korean.names import ROLES, SURNAMES
from pipeline.korean.particles import is_particle_at
from pipeline.korean.quotes import QUOTATION_MARKS, is_quotative_at
from pipeline.korean.verbs import MAKES_VERB
from pipeline.restyle.follow_ups import SAID_BY
from pipeline.restyle.noun_phrases import FALSE_PARTICLES
from pipeline.restyle.parentheses import figures, names
from pipeline.restyle.parentheses.context import ParenthesisContext
from pipeline.restyle.tokens import ITEM_MARKS, opens_quotation
from pipeline.restyle.treatments import Action, Treatment

RESTORED_WORDS = "restored-words"

# Endings that almost no noun has, and those that many nouns have too: 회의, 전문가, 결과.
_SURELY_A_PHRASE = re.compile(
    r"(?:[를는에께]|(?<![마가])을|에서|에게|한테|으로|부터|까지|보다|처럼|[하되으이]면|[하되]고|[해돼]서|지만|는데|\s때|\s관련|[대위]해)$"
)
_MAYBE_A_PHRASE = re.compile("[가-힣][은는이가을를에의도만로와과서게고며면데된한던할될해돼터]$|[어아여려워]진$|[,.]$")
# At the head of a sentence, where a noun such as 만족도 or 추진성과 is likelier to be a label.
_OPENING_PHRASE = re.compile(r"[가-힣][은는이가의]$|[,.]$|[가-힣](?:[적된한던]|[하했]자)$")
_ITEM_MARK = re.compile(f"[{ITEM_MARKS}]$")
_SENTENCE_ENDS = tuple("다요죠.?!")
_FIGURE_END = re.compile(r"\d[십백천만억]{0,2}$")
_REST_OF_AMOUNT = re.compile(r"[천만억조]|(?:[천만억조] ?)?(?:[원명개건년세살]|달러)")
_GIVEN_NAME = re.compile("[가-힣]{2}")
# Outside a quotation these surnames are nearly always "former", "present" and "the late".
_PREFIXES = frozenset("구전현고")


def part_of_word(ctx: ParenthesisContext) -> Treatment | None:
    """기본계획(안), 3000(원), "중단(하고)", and the surname that a speaker left out of "(김)한별"."""
    content = ctx.content
    if ctx.attached:
        last = ctx.before[-1]
        ends_amount = _FIGURE_END.search(ctx.before) and _REST_OF_AMOUNT.fullmatch(content)
        # 이 also means "this", but not before the verb that ends a quotation.
        ends_quotation = ctx.after.startswith(('"', "”")) and ctx.is_sentence
        particles = "을를은는과와로의에" + "이가" * ends_quotation
        has_particle = content.split(" ")[0] in tuple(particles) and " " in content  # 책임(을 진 것)
        is_suffix = (content in ("안", "들", "적", "적으로", "적인") and last != content) or ends_amount or has_particle
        carries_on = (last == "다" or last in QUOTATION_MARKS) and is_quotative_at(content, 0) and " " in content
        makes_verb = ctx.token.quoted and is_syllable(last) and MAKES_VERB.match(content) and not ctx.takes_particle
        is_person = any(word in ROLES for word in content.split()[1:3])  # 한 시장, 한 전 의원
        if is_suffix or carries_on or (makes_verb and not is_person):
            return ctx.keep(Action.JOIN, RESTORED_WORDS)
    is_surname = content in SURNAMES and (ctx.token.quoted or content not in _PREFIXES)
    if is_surname and _GIVEN_NAME.match(ctx.after) and not ctx.takes_particle and stands_free(ctx):
        return ctx.keep(Action.JOIN, RESTORED_WORDS)
    return None


def words(ctx: ParenthesisContext) -> Treatment | None:
    """With no word around it, a parenthesis is a note on nothing, and to delete it would lose a sentence."""
    if not (stands_free(ctx) or _completes_phrase(ctx)):
        return None
    if _is_label(ctx) and " " in ctx.content and ctx.content.endswith(names.HEADS) and ctx.takes_follow_up:
        return ctx.keep(Action.ASIDE, "label", f"{ctx.token.content}{SAID_BY}입니다.")  # or it is heard as a call
    if _is_label(ctx):
        return ctx.keep(Action.ASIDE, "label")
    return ctx.keep(Action.UNWRAP, RESTORED_WORDS)


def stands_free(ctx: ParenthesisContext) -> bool:
    """Whether it is a word of the sentence, and not a note on the word before it."""
    before = ctx.before
    if not any(map(str.isalnum, before)) or _ITEM_MARK.search(before):
        return True
    if opens_quotation(before):
        # A mark that touches the word before it may be a closing one, turned round.
        return ctx.token.quoted or not before[-2:-1].isalnum()
    if ctx.attached:
        return before[-1] in ",…" or (before[-1] in ".?!" and is_syllable(before[-2:-1]) and not ctx.trailing)
    if figures.restates_amount(ctx):
        return False
    if ctx.token.quoted:
        return has_syllable(ctx.content) or bool(_MAYBE_A_PHRASE.search(before))
    if ctx.trailing:
        is_predicate = ctx.is_sentence or ctx.content.endswith(("다", "다."))
        is_title = ctx.is_square and before.endswith(("는", "한", "던", ","))  # 사연을 전하는 [오늘의 편지].
        return not before.endswith(_SENTENCE_ENDS) and (is_predicate or is_title)
    return _stands_free_unquoted(ctx)


def _stands_free_unquoted(ctx: ParenthesisContext) -> bool:
    """A space before it is little evidence here, since many writers put one before any parenthesis."""
    last = ctx.before[-1]
    is_title = ctx.is_square and has_syllable(ctx.content)
    if is_title or (not last.isalnum() and last not in QUOTATION_MARKS + "》〉>%"):
        return True
    if ctx.takes_particle or ctx.honorific:
        # The particle cannot be that of a finished phrase, and a number needs no gloss: 9회 말에 (그의 호수비)로.
        is_phrase = " " in ctx.content and len(ctx.parts) == 1 and not any(map(str.isdigit, ctx.content))
        return bool(_SURELY_A_PHRASE.search(ctx.before) or ctx.follows_number) and is_phrase
    follows_phrase = _MAYBE_A_PHRASE.search(ctx.before) and has_syllable(ctx.content)
    reads_on = " " not in ctx.content or _MAYBE_A_PHRASE.search(ctx.content)
    return bool(_SURELY_A_PHRASE.search(ctx.content) or (reads_on and (ctx.after[:1].isalnum() or follows_phrase)))


def _completes_phrase(ctx: ParenthesisContext) -> bool:
    """In a quotation, a word's own particle or a phrase that lost its space: "사람(에게) 빌린", "어제(구단에서) 온"."""
    content = ctx.content
    if not ctx.token.quoted or not ctx.attached:
        return False
    if ctx.takes_particle:
        return content.startswith(("에", "으로", "까지", "부터", "한테")) and is_particle_at(content, 0)
    is_phrase = _SURELY_A_PHRASE.search(content) or (
        _MAYBE_A_PHRASE.search(content) and _SURELY_A_PHRASE.search(ctx.before)
    )
    is_particle = is_particle_at(content, 0) and content.isalpha() and content not in ("인", "일", "임")
    return bool(is_phrase or is_particle)


def _is_label(ctx: ParenthesisContext) -> bool:
    """(1) or (수입) at the head of an item, and [시행령] at the head of a clause."""
    if ctx.is_square and not ctx.token.quoted and ctx.before.endswith(",") and ctx.after.startswith(" "):
        return True
    is_first = not ctx.token.quoted and not any(char.isalnum() or char in QUOTATION_MARKS for char in ctx.before)
    is_first = is_first or bool(_ITEM_MARK.search(ctx.before))
    ends_in_noun = ctx.content.endswith(" 관련") or ctx.content.rpartition(" ")[2] in FALSE_PARTICLES
    is_phrase = (_SURELY_A_PHRASE.search(ctx.content) or _OPENING_PHRASE.search(ctx.content)) and not ends_in_noun
    return is_first and not (ctx.trailing or ctx.takes_particle or is_phrase or ctx.is_sentence)
