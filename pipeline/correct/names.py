"""Signs that a word is the name of a person, an organisation or a work, which a correction must not touch."""

import re
from itertools import takewhile

from pipeline.correct.analysis import LONGEST_WORD, Morpheme
from pipeline.korean.hangul import END, is_syllable
from pipeline.korean.names import PLACES, SURNAME, TITLE, Evidence, evidence_at
from pipeline.korean.particles import AFTER_NOUN
from pipeline.tables import one_of, words

_INTRODUCERS = words(__package__, "name_introducers.txt")
_INCORPORATED = ("㈜", "(주)", "주식회사 ")
# These also open ordinary compounds (기업 실적), so only a subject after them is taken for a name.
_FIRMS = ("업체", "기업", "회사", "플랫폼", "식당", "가게", "전문점")
_SUBJECT = re.compile(f"[가-힣]{{2,12}}[은는이가]{END}")
_ORGANISATION = re.compile(f"([가-힣]{{2,12}}?){one_of(words(__package__, 'organisation_endings.txt'))}{AFTER_NOUN}")
# 홍 의원, 이 전 대표
_SURNAME_AND_TITLE = re.compile(f"{SURNAME} (?:[전현] )?[가-힣]{{0,4}}{TITLE}{AFTER_NOUN}")
# '봄날은 간다', 《토지》. A longer span in such marks is more often a thought or a slogan.
_TITLE_OPENS = re.compile(r"(?:(?<![^\s(\[·,])['‘]|[〈《<「『])(?!\s)[^'‘’\"“”〈〉《》<>「」『』]{0,14}$")
_TITLE_CLOSES = re.compile(r"[^'‘’\"“”〈〉《》<>「」『』]{0,14}['’〉》>」』]")
_LONGEST_TITLE = 16
_ORIGINAL_SPELLING = re.compile(r"[가-힣]{0,8}\([A-Z一-鿿]")
_NEARBY = 200


def is_in_title(text: str, start: int, end: int) -> bool:
    opens = _TITLE_OPENS.search(text, max(start - _LONGEST_TITLE, 0), start)
    closes = _TITLE_CLOSES.match(text, end)
    return bool(opens and closes and closes.end() - opens.start() <= _LONGEST_TITLE + 2)


def person_evidence(text: str, position: int) -> Evidence:
    return evidence_at(text, word_start(text, position), position)


def adjoins_a_surname(text: str, space: int) -> bool:
    """Closing this space would make another word of a surname: 이 전 대표, 이전 대표."""
    return any(_SURNAME_AND_TITLE.match(text, start) for start in (word_start(text, space), space + 1))


def is_in_organisation(text: str, position: int) -> bool:
    """The word ends as the names of firms, schools and places do, or follows ㈜."""
    start = word_start(text, position)
    compound = _ORGANISATION.match(text, start)
    return bool(compound and position < compound.end(1)) or text.endswith(_INCORPORATED, 0, start)


def is_introduced(text: str, position: int) -> bool:
    """걸그룹 쥬얼리, 가구 업체 쇼파는"""
    start = word_start(text, position)
    previous = text[max(start - LONGEST_WORD, 0) : start].removesuffix(" ").rpartition(" ")[2]
    return previous in _INTRODUCERS or (previous.endswith(_FIRMS) and bool(_SUBJECT.match(text, start)))


def has_its_original(text: str, end: int) -> bool:
    """케이츠(Cates), 폐염(廢鹽)"""
    return bool(_ORIGINAL_SPELLING.match(text, end))


def recurs(text: str, start: int, end: int) -> bool:
    """The odd part of the word comes twice, as a slip of the hand seldom does."""
    first = word_start(text, start)
    stem = text[first : max(end, first + 2)]
    around = text[max(first - _NEARBY, 0) : first] + " " + text[end : end + _NEARBY]
    return f" {stem}" in f" {around}"


def is_unlisted_name(morpheme: Morpheme) -> bool:
    """A word that Kiwi does not know is taken for a name."""
    return not morpheme.is_known or (morpheme.tag == "NNP" and morpheme.form not in PLACES)


def word_start(text: str, position: int) -> int:
    head = text[max(position - LONGEST_WORD, 0) : position]
    return position - len(list(takewhile(is_syllable, reversed(head))))
