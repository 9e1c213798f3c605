"""Punctuation, signs, bare jamo and numerals that are single characters."""

import re
import unicodedata

from pipeline.korean.dates import WEEKDAY
from pipeline.korean.hangul import VOWELS, compose, is_syllable
from pipeline.korean.names import SURNAMES
from pipeline.korean.numerals import ENGLISH, in_order, sino
from pipeline.korean.particles import ends_word, is_particle_at, particle_at
from pipeline.speak.context import CONTEXT, char_before, followed_by, preceded_by
from pipeline.speak.numbers.counters import count_at
from pipeline.speak.reading import ENDING, GUESSED, UNREAD, UNSPEAKABLE, Reading, gap_or_figure, matching, word_reading
from pipeline.speak.tables import pairs

_SYMBOLS = pairs("symbols.txt")
_JAMO_NAMES = pairs("jamo.txt")
# ① opens an item when words follow it, and numbers a word that only it is written against: 과제① 혁신.
_ITEM = re.compile(r"(?<![가-힣]). ?[‘“'\"]?\w|.[‘“'\"]?\w")
_CLOSING = ")]}】〕"
_COMPANY_KINDS = {"주": "주식회사", "사": "사단법인", "재": "재단법인", "유": "유한회사"}
# Syllables that were saved as their jamo, as macOS does
_DECOMPOSED = re.compile("(?:[\u1100-\u1112][\u1161-\u1175][\u11a8-\u11c2]?){1,40}")
_CHATTER = re.compile("[ㅋㅎㅠㅜㄷ]{2,40}|^ㅇ(?= )")
# Marks that may carry a figure's direction or bound, which a pause would silently lose: ▲120억, p<0.05.
_QUALIFIER = re.compile(r"[▲△▼▽]\d|(?<=[A-Za-z\d])[<>] ?\d")


@matching(r"\(([주사재유])\)|㈜")
def company(text: str, match: re.Match[str]) -> Reading | None:
    """(주)한빛 → 주식회사 한빛. After the name it is not said."""
    if is_syllable(char_before(text, match.start())):
        return Reading(match.end(), "", "symbol", reworded=True) if match[1] in (None, "주") else None
    return Reading(match.end(), f"{_COMPANY_KINDS[match[1] or '주']} ", "symbol")


@matching(rf"(?:(?<=일)|(?<=일 ))\(({WEEKDAY})\)")
def weekday(_text: str, match: re.Match[str]) -> Reading:
    """The (화) of 10일(화)"""
    return Reading(match.end(), f" {match[1]}요일", "date", reworded=True)


@matching(r"(?:(?<=[\dm㎝㎜])|(?<=\d ))[xX*](?= ?\d)")
def times_sign(_text: str, match: re.Match[str]) -> Reading:
    """3x4, 20㎝x30㎝"""
    return Reading(match.end(), " 곱하기 ", "symbol")


@matching(r"(?<![^ ])(?<!\d )l(?= [가-힣])|(?<=[가-힣]{2})x(?!레이|선|축|세대|파일|염색|밴드|계정)(?=[가-힣]{2})")
def bar(_text: str, match: re.Match[str]) -> Reading:
    """Some papers type the bar of 한도윤 l 작가 as a letter, and likewise the cross of a partnership: 한빛x누리."""
    return Reading(match.end(), ", ", "symbol")


def jamo(text: str, start: int) -> Reading | None:
    """ㄱ씨 → 기역 씨, ㄷ자 → 디귿 자. The laughter and tears of chat (ㅋㅋ, ㅠㅠ) are not said."""
    if match := _DECOMPOSED.match(text, start):
        return Reading(match.end(), unicodedata.normalize("NFC", match[0]), "jamo")
    if match := _CHATTER.match(text, start):
        return Reading(match.end(), " ", "jamo", UNREAD)
    char, end = text[start], start + 1
    name = compose("ㅇ", char) if char in VOWELS else _JAMO_NAMES.get(char)
    return word_reading(text, end, name, "jamo") if name else None


@matching(r"[○◯〇△□●]{2,8}|(?<=(?<![가-힣])[가-힣])(?:[○◯〇]|\*{2,8})|O{2,8}(?![A-Za-z\d])")
def mask(text: str, match: re.Match[str]) -> Reading:
    """A name that is blanked out is said as 모: 김○○, ○○은행, 김** and 이OO. OOO이 is 아무개가.

    Any other blank is 땡땡, since 모 would make another word with its neighbour: ○○초, ○○원, OOO입니다, 맛****.
    """
    (start, end), before = match.span(), char_before(text, match.start())
    is_a_name = before in SURNAMES if before.isalpha() else _precedes_a_kind(text, end)
    has_a_particle = bool(particle_at(text, end)) and text[end] != "고"  # ○○고 is a school.
    is_someone = not before.isalpha() and (has_a_particle or not text[end : end + 1].isalpha())
    spoken = " 모" if is_a_name else " 아무개" if is_someone else f" {'땡' * min(max(end - start, 2), 3)}"
    return word_reading(text, end, spoken, "symbol", GUESSED, reworded=has_a_particle)


def _precedes_a_kind(text: str, end: int) -> bool:
    """The 은행 of ○○은행, or a word that stands apart."""
    if text.startswith(("씨", " "), end):
        return True
    return not ENDING.match(text, end) and not ends_word(text, end) and not ends_word(text, end + 1)


@matching(r"(?<![^ ‘“'\"])(?<!\w )~(?=[가-힣])")
def placeholder(text: str, match: re.Match[str]) -> Reading | None:
    """The tilde of ‘~에 대해’ stands for any word."""
    return Reading(match.end(), "무엇무엇", "symbol", GUESSED, reworded=True) if ends_word(text, match.end()) else None


def numeral_character(text: str, start: int) -> Reading | None:
    """Ⅲ, ② and the ₂ of CO₂."""
    char, end = text[start], start + 1
    category, value = unicodedata.category(char), unicodedata.numeric(char, -1.0)
    if category not in ("Nl", "No") or char in _SYMBOLS or value < 0 or not value.is_integer():
        return None
    number, before = int(value), char_before(text, start)
    if category == "No" and followed_by(text, end, "says-its-order"):
        return Reading(end, ", ", "number")
    count = count_at(text, start, end)
    if count and text[end] != " " and (category == "Nl" or count.counter in ("항", "호", "번", "단계")):
        return Reading(end, f" {sino(number)} ", "number")
    is_in_a_name = before.strip() and (category == "Nl" or "₀" <= char <= "₉")
    if is_in_a_name and number < len(ENGLISH):
        return word_reading(text, end, f" {ENGLISH[number]}", "model-name")
    if category != "No" or is_particle_at(text, end):
        return word_reading(text, end, f" {sino(number)}", "number")
    opens_an_item = 0 < number <= 10 and _ITEM.match(text, start) and not preceded_by(text, start, "numbered-in-korean")
    return Reading(end, f", {in_order(number)}, " if opens_an_item else f" {sino(number)}, ", "number")


@matching("[\u0400-\u10ff\u3040-\u30ff]{1,40}")
def foreign_word(_text: str, match: re.Match[str]) -> Reading:
    """A word in kana, or in a script from Cyrillic to Georgian, is left out whole, with one flag."""
    return Reading(match.end(), " ", "unread", UNREAD)


def symbol(text: str, start: int) -> Reading:
    """Any one character. This rule never fails: what has no reading is left out, with a flag."""
    char, end = text[start], start + 1
    if not UNSPEAKABLE.match(char):
        return Reading(end, char, "symbol")
    if char in _CLOSING:
        return Reading(end, "" if ENDING.match(text, end) else ", ", "symbol")
    if _QUALIFIER.match(text, start):
        return Reading(end, ", ", "symbol", UNREAD)
    if char == "#" and char_before(text, start).isupper() and not text[end : end + 1].isdigit():
        char = "♯"  # C#
    if char == "@" and not char_before(text, start).strip() and text[end : end + 1].isalpha():
        return Reading(end, "", "symbol")  # the mark of an account's name
    if spoken := _SYMBOLS.get(char):
        space = gap_or_figure(text, end) if is_syllable(spoken[-1]) else ""
        return Reading(end, spoken + space, "symbol")
    # ㉮ and ㈎ head the items of a list.
    enclosed = unicodedata.normalize("NFKC", char).strip("()")
    if enclosed and not UNSPEAKABLE.search(enclosed):
        return Reading(end, f" {enclosed}, " if enclosed.isalpha() else enclosed, "symbol")
    is_invisible = unicodedata.category(char) in ("Cf", "Mn") and char_before(text, start) != "."
    # A particle may follow a whole run of marks: 친구^^의.
    is_inside_a_word = is_invisible or ENDING.match(text[end : end + CONTEXT].lstrip(char))
    return Reading(end, "" if is_inside_a_word else " ", "unread", UNREAD)
