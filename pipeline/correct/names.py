"""Tells whether a change would touch the name of a person, an organisation, a place or a work."""

import re
from functools import cache
from itertools import takewhile

from pipeline.correct.analysis import LONGEST_WORD, Morpheme
from pipeline.correct.syllables import any_of, word_list
from pipeline.korean.hangul import END, is_syllable
from pipeline.korean.names import PLACES, SURNAME, SURNAMES, TITLE, TITLES, Evidence, evidence_at
from pipeline.korean.particles import AFTER_NOUN

_INCORPORATED = ("㈜", "(주)", "주식회사 ")
# These also open ordinary compounds (기업 실적), so only a subject after them is taken for a name.
_FIRMS = ("업체", "기업", "회사", "플랫폼", "식당", "가게", "전문점")
_SUBJECT = re.compile(f"[가-힣]{{2,12}}[은는이가]{END}")
# '봄날은 간다', 《토지》. A longer span in such marks is more often a thought or a slogan.
_TITLE_OPENS = re.compile(r"(?:(?<![^\s(\[·,])['‘]|[〈《<「『])(?!\s)[^'‘’\"“”〈〉《》<>「」『』]{0,14}$")
_TITLE_CLOSES = re.compile(r"[^'‘’\"“”〈〉《》<>「」『』]{0,14}['’〉》>」』]")
_ORIGINAL_SPELLING = re.compile(r"[가-힣]{0,8}\([A-Z一-鿿]")
_NEARBY = 200
_LONGEST_TITLE = 16


@cache
def _surname_and_title() -> re.Pattern[str]:
    """홍 의원, 이 전 대표"""
    return re.compile(f"{SURNAME} (?:[전현] )?[가-힣]{{0,4}}{TITLE}{AFTER_NOUN}")


@cache
def _organisation() -> re.Pattern[str]:
    """A compound that ends as the names of firms, schools and places do."""
    return re.compile(f"(?P<name>[가-힣]{{2,12}}?){any_of('organisation_endings.txt')}{AFTER_NOUN}")


def is_in_title(text: str, start: int, end: int) -> bool:
    opens = _TITLE_OPENS.search(text, max(start - _LONGEST_TITLE, 0), start)
    closes = _TITLE_CLOSES.match(text, end)
    return bool(opens and closes and closes.end() - opens.start() <= _LONGEST_TITLE + 2)


def person_evidence(text: str, position: int) -> Evidence:
    return evidence_at(text, _word_start(text, position), position)


def adjoins_a_surname(text: str, space: int) -> bool:
    """Closing this space would make another word of a surname: 이 전 대표, 이전 대표."""
    return any(_surname_and_title().match(text, start) for start in (_word_start(text, space), space + 1))


def is_in_organisation(text: str, start: int) -> bool:
    return _covers(_organisation(), text, start) or text.endswith(_INCORPORATED, 0, _word_start(text, start))


def is_introduced(text: str, start: int) -> bool:
    """걸그룹 쥬얼리, 가구 업체 쇼파는"""
    first = _word_start(text, start)
    previous = text[max(first - LONGEST_WORD, 0) : first].split(" ")[-2:]
    if previous[-1]:
        return False
    is_a_firm = previous[0].endswith(_FIRMS) and bool(_SUBJECT.match(text, first))
    return is_a_firm or previous[0] in word_list("name_introducers.txt")


def is_first_subject(text: str, position: int) -> bool:
    """The word opens its sentence as the subject, where a firm's name needs no introduction."""
    return not _word_start(text, position) and bool(_SUBJECT.match(text))


def is_a_role(word: str) -> bool:
    """What follows a firm in 업체 관계자 and 회사 대표, where its name might have stood."""
    return word.startswith(("관계자", "직원", "임원", "주인", "업주", *TITLES))


def has_its_original(text: str, end: int) -> bool:
    """케이츠(Cates), 폐염(廢鹽)"""
    return bool(_ORIGINAL_SPELLING.match(text, end))


def recurs(text: str, start: int, end: int) -> bool:
    """The odd part of the word comes twice, as a slip of the hand seldom does."""
    first = _word_start(text, start)
    stem = text[first : max(end, first + 2)]
    around = text[max(first - _NEARBY, 0) : first] + " " + text[end : end + _NEARBY]
    return f" {stem}" in f" {around}"


def is_unlisted_name(morpheme: Morpheme) -> bool:
    """A word that Kiwi does not know is taken for a name."""
    return not morpheme.is_known or (morpheme.tag == "NNP" and morpheme.form not in PLACES)


def may_be_foreign(morpheme: Morpheme) -> bool:
    return is_unlisted_name(morpheme) and morpheme.form[0] not in SURNAMES


def _covers(pattern: re.Pattern[str], text: str, position: int) -> bool:
    """Whether the word at this position is such a name, and the position lies in the name proper."""
    match = pattern.match(text, _word_start(text, position))
    return bool(match and position < match.end(match.lastgroup or 0))


def _word_start(text: str, position: int) -> int:
    head = text[max(position - LONGEST_WORD, 0) : position]
    return position - len(list(takewhile(is_syllable, reversed(head))))
