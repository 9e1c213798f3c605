"""Faults that have a second plausible mend, or that may be no faults. Their correction becomes a flag."""

import re

from pipeline.correct.analysis import Change, analyse
from pipeline.correct.respelling import Respelling
from pipeline.correct.rules.agreement import COMPANION
from pipeline.correct.vocabulary import is_compound, is_noun_or_name
from pipeline.korean.hangul import IN_N, IN_N_OR_L, final_of, is_syllable, with_final
from pipeline.korean.particles import particle_at
from pipeline.korean.sounds import distance

_NUMBER_IN_A_NAME = re.compile(r"(?:[가-힣](?<![십백천만억조제대])|[A-Za-z][ -])\d+$")
_LONE_DIGIT = re.compile(r"(?<![\d.,:대-])(?<!대 )\d$")
_ENGLISH_DIGITS = "로원투리포브스븐트인"  # the last syllable of each, from zero to nine
_CLOSING_QUOTES = tuple("\"'”’」』")
_QUOTE_AFTER_N = re.compile(f"{IN_N}.$")
_UNFINISHED = ("ETM", "MM", "V", "EP")
_AFTER_AN_AUTHORITY = re.compile("[가-힣]{2}[청부처시군구도국실원] [가-힣]+$")
_LEAST_GAIN_OF_AND = 11.0  # in nats
_PARTICLES = tuple("이가은는을를의에")
_AFTER_A_QUESTION = re.compile(f"{IN_N_OR_L} ?지[는도를]? $")
_ABOUT_SPELLING = re.compile("표기|맞춤법|표준어|철자|오타|(?:잘못|틀리게) [쓰쓴써썼적]")


def is_ambiguous(case: Respelling) -> bool:
    """Whichever engine proposes the change, the letters as written may be meant."""
    return any(sign(case) for sign in (_has_another_reading, _may_be_no_repeat, _is_a_cited_spelling, _may_be_to_know))


def _may_be_to_know(case: Respelling) -> bool:
    """After an indirect question, 안다 is "knows" and no slip of 않다: 무엇을 하는지 안다."""
    word = case.word
    return (word.old, word.new, word.right[:1]) == ("안", "않", "다") and bool(
        _AFTER_A_QUESTION.search(case.seen(neighbours=2).left)
    )


def _has_another_reading(case: Respelling) -> bool:
    """A particle that does not agree may be right as its word is said, or be all that is left of a longer fault."""
    if not case.is_agreement:
        return False
    host = case.word.left
    particle = particle_at(case.word.before, len(host))
    digit = _LONE_DIGIT.search(case.phrase.left)
    # A sequel or a model is numbered in either language: 시즌 3를.
    if particle and digit and particle.after(_ENGLISH_DIGITS[int(digit[0])]) == particle.form:
        return True
    # One syllable and 라 may be a name of two: 솔라는.
    if len(host) == 1 and is_syllable(host) and particle and particle.form.startswith("라"):
        return True
    if host.endswith(_CLOSING_QUOTES):
        # ‘늦으면 진’는 lacks 다, and not 은.
        may_lack_an_ending = case.word.old == "는" and bool(_QUOTE_AFTER_N.search(host))
        return may_lack_an_ending or _ends_unfinished(case.phrase.left[:-1])
    return bool(_NUMBER_IN_A_NAME.search(case.phrase.left)) or _ends_in_a_particle(host) or _may_end_the_noun(case)


def _ends_unfinished(quoted: str) -> bool:
    return any(morpheme.tag.startswith(_UNFINISHED) for morpheme in analyse(quoted).morphemes[-1:])


def _may_end_the_noun(case: Respelling) -> bool:
    """과 makes offices and fruits of any noun, so it is a particle only before 함께 and its like, or by a large gain.

    Even then it ends the name of a division, after the name of an authority: 산림청 목재제도과의.
    """
    if case.word.old != "과" or not is_syllable(case.word.left[-1]):
        return False
    is_sure = COMPANION.match(case.text, case.edit.start) or case.kiwi_gain > _LEAST_GAIN_OF_AND
    return not is_sure or bool(_AFTER_AN_AUTHORITY.search(case.phrase.left))


def _may_be_no_repeat(case: Respelling) -> bool:
    """The first of two like syllables may end the noun (담당의의), or be a slip of its last one (학교법은은)."""
    word = case.word
    if not case.drops_a_repeat or word.old not in ("의", "은"):
        return False
    noun = word.left.removesuffix(word.old)
    return word.old == "의" or is_compound(f"{noun}인")


def _ends_in_a_particle(host: str) -> bool:
    """Between two particles a word is missing: 가격이을."""
    return host.endswith(_PARTICLES) and not any(is_noun_or_name(host[-size:]) for size in range(2, 7))


def _is_a_cited_spelling(case: Respelling) -> bool:
    """A sentence about spelling that gives both forms needs the wrong one: 며칠을 몇일로 잘못 쓴다."""
    around = case.seen(neighbours=8)
    if case.is_spacing or not _ABOUT_SPELLING.search(around.before):
        return False
    return around.after.count(case.mended_noun) > around.before.count(case.mended_noun) > 0


def has_another_mend(case: Respelling) -> bool:
    """A model chose one mend where the letters allow two."""
    signs = _may_hide_a_tense, _may_be_only_or_also, _doubles_a_noun
    return any(sign(case) for sign in signs) or _may_be_two_words(case.word) or _is_a_contraction(case.word)


def _may_be_only_or_also(case: Respelling) -> bool:
    """만 and 도 change the meaning and fit where a case particle does: 학생마 is as near to 학생만 as to 학생가."""
    word = case.word
    if len(word.old) != 1 or word.new not in _PARTICLES or word.right[:1].isalnum() or case.is_agreement:
        return False
    return any(distance(word.old, rival) <= case.keys for rival in "만도")


def _doubles_a_noun(case: Respelling) -> bool:
    """A model copies the word before, where another was meant: 회의와 화의 is no 회의와 회의."""
    if not case.is_audible:
        return False
    noun, earlier = case.mended_noun, case.phrase.left.removesuffix(case.word.left).strip()
    return len(noun) > 1 and earlier in (noun, f"{noun}와", f"{noun}과")


def _may_hide_a_tense(case: Respelling) -> bool:
    """The second syllable of 없없다 may be 었."""
    word = case.word
    if not (case.drops_a_repeat and len(word.old) == 1):
        return False
    stem_end = len(word.left) + word.right.startswith(word.old)
    tags = analyse(word.after).tags_at(stem_end - 1)
    takes_a_tense = word.after.startswith(tuple("다고던지습으"), stem_end)
    return takes_a_tense and any(tag in ("VV", "VA", "VX") for tag in tags[-1:])


def _may_be_two_words(word: Change) -> bool:
    """What would become a particle may be a word that lost its space: 도서관연 for 도서관 연."""
    if not (word.old and word.new and (is_compound(word.left) or is_noun_or_name(word.left))):
        return False
    old, new = word.old_morphemes(), word.new_morphemes()
    is_a_word = any(m.start == len(word.left) and m.tag in ("VV", "VA", "MAG", "MM") for m in old)
    return is_a_word and all(morpheme.tag.startswith("J") for morpheme in new)


def _is_a_contraction(word: Change) -> bool:
    """Verse and speech draw two syllables into one on purpose: 슬기론, 첨."""
    if (len(word.old), len(word.new)) != (1, 2) or not all(map(is_syllable, word.old + word.new)):
        return False
    first, second = word.new[0], word.new[1]
    return "아" <= second <= "잏" and not final_of(first) and word.old == with_final(first, final_of(second))
