"""Latin letters: acronyms, English words, model names, and web and e-mail addresses."""

import re
from itertools import pairwise

from pipeline.korean.numerals import ENGLISH, amount_at, digit_by_digit, plain, sino
from pipeline.korean.particles import is_particle_at
from pipeline.speak.context import CUES, char_before, followed_by, near, preceded_by, text_before
from pipeline.speak.letters.english import NAMES, as_english, say_word, spell
from pipeline.speak.numbers.counters import count_at
from pipeline.speak.numbers.labels import is_a_standard
from pipeline.speak.numbers.units import UNITS, unit_at
from pipeline.speak.reading import (
    ENDING,
    GUESSED,
    NOUN_END,
    UNREAD,
    Reading,
    gap,
    gap_or_figure,
    matching,
    word_reading,
)
from pipeline.tables import one_of

_WORD = r"[A-Za-z]{1,40}(?:['’](?:s|t|m|re|ve|ll|d)(?![A-Za-z]))?"
_NUMBER = r"\d{1,8}(?:\.\d{1,3})?(?!\d)"
_PART = re.compile(rf"(?P<word>{_WORD})|(?P<number>{_NUMBER})")
_JOINT = re.compile(r"[-&]?(?=[A-Za-z\d])|(?<=[A-Za-z]{2})\.(?=[A-Za-z]{2})")
_LONGEST_NAME = 12
# The a of a day and of A new
_ARTICLE = re.compile(r"[Aa] (?!(?:vs|to|or|and|of|in|is)\b)[a-z]{2}|a [A-Z][a-z]")
# The NASS of K-NASS is a word, and the ESG of K-ESG is not.
_KOREAN_SCHEME = re.compile("(?<=K-)[B-DF-HJ-NP-TV-Z][AEIOU][B-DF-HJ-NP-TV-Z]{1,2}(?![A-Za-z])")
_CAPITALS_BEFORE = re.compile("(?<![A-Za-z])([A-Z]{2,20}) $")
_CAPITALS_AFTER = re.compile(" ([A-Z]{2,20})(?![A-Za-z])")
_ROMAN = {"II": 2, "III": 3, "IV": 4, "VII": 7, "VIII": 8}

_LABEL = r"[A-Za-z\d][A-Za-z\d_-]{0,40}"
# The domains that end an address
_ENDINGS = one_of(CUES["domain"])
_PATH = r"[/?][A-Za-z\d/._?=&%#@:+~-]{0,400}(?<![.?:])"


@matching(rf"(?:https?://)?(?:{_LABEL}[.@]){{1,6}}{_ENDINGS}(?![A-Za-z\d])(?:{_PATH})?")
def address(text: str, match: re.Match[str]) -> Reading:
    """Nobody can note down an address that is spelled out. Its kind is said where the sentence needs a noun."""
    site, _, ending = match[0].partition(".")
    if site.isalpha() and ending in ("com", "net", "ai", "io", "tv", "fm"):
        spoken = f"{say_word(site)[0]}닷{spell(ending) if len(ending) == 2 else say_word(ending)[0]}"
        return Reading(match.end(), spoken, "address", GUESSED, reworded=True)
    if not is_particle_at(text, match.end() + text.startswith(")", match.end())):
        return Reading(match.end(), " ", "address", UNREAD)
    kind = " 이메일" if "@" in match[0].partition("/")[0] else " 인터넷"
    spoken = " 주소" if preceded_by(text, match.start(), "addressed") else f"{kind} 주소"
    return Reading(match.end(), spoken, "address", UNREAD, reworded=True)


@matching(r"(?:[A-Z]\.){1,9}[A-Z](?![A-Za-z])(?:\.(?! ?$))?|[A-Z]\.(?= ?[A-Z가-힣])")
def initials(_text: str, match: re.Match[str]) -> Reading:
    """U.S. and the J. of J. 스미스 lose their stops, which an engine would take for a sentence's end."""
    letters = match[0].replace(".", "")
    return Reading(match.end(), say_word(letters)[0] if len(letters) > 3 else spell(letters), "latin")


@matching(r"B(\d)(?= ?층|F(?![A-Za-z]))F?")
def basement(text: str, match: re.Match[str]) -> Reading:
    """B2층 and B2F"""
    return word_reading(text, match.end(), f"지하 {sino(int(match[1]))}{' 층' * match[0].endswith('F')}", "latin")


def lone_unit(text: str, start: int) -> Reading | None:
    """A unit with no number before it: kg당, 수십 km, ㎡당, GW급."""
    unit = unit_at(text, start)
    if not unit or text[start] == " ":
        return None
    symbol = text[start : unit.end]
    is_unmistakable = not symbol.isascii() or not symbol.isalpha() or symbol in CUES["plain-unit"]
    is_a_scale = text.startswith("당 ", unit.end) or (len(symbol) > 1 and text.startswith("급", unit.end))
    is_measure = symbol in UNITS and (is_a_scale or preceded_by(text, start, "vague-number"))
    return Reading(unit.end, f"{unit.rate} {unit.name}".lstrip(), "measure") if is_unmistakable or is_measure else None


@matching(r"D-(\d{1,4})(?![.,]?\d|-)")
def countdown(text: str, match: re.Match[str]) -> Reading | None:
    """D-30 where it stands alone or near an event; not the visa D-2 or the gun D-20."""
    is_alone = not text[match.end() : match.end() + 2].lstrip()[:1].isalpha() or text.startswith(
        ("일", "년"), match.end()
    )
    if near(text, match.end(), "visa") or not (is_alone or near(text, match.start(), "awaited")):
        return None
    return word_reading(text, match.end(), f"디 마이너스 {plain(match[1])}", "latin")


@matching(rf"(A{{1,3}}|B{{1,3}}|C{{1,3}}|R[Hh]|(?<=['‘])[A-Z](?=-['’]))-(?![A-Za-z\d])(?:{NOUN_END}|(?=등급|형))")
def rating(text: str, match: re.Match[str]) -> Reading:
    """AA-, Rh-, and any letter that is quoted with its sign"""
    return word_reading(text, match.end(), f"{spell(match[1])} 마이너스", "latin", reworded=True)


@matching(rf"(?:{one_of(_ROMAN)}|I)(?={one_of(CUES['roman-counter'])}{NOUN_END})")
def roman_numeral(text: str, match: re.Match[str]) -> Reading | None:
    """II급 is 이 급. I is a letter, except in the grade of a species."""
    is_a_numeral = match[0] in _ROMAN or preceded_by(text, match.start(), "graded")
    return Reading(match.end(), f" {sino(_ROMAN.get(match[0], 1))} ", "number") if is_a_numeral else None


@matching(r"([1-4])Q(?![A-Za-z])([12]\d(?![\d.]))?")
def quarter(text: str, match: re.Match[str]) -> Reading | None:
    """1Q 영업익, '25.1Q and 4Q25 are parts of a year, and 4Q 종료 of a game."""
    start, end = match.span()
    number, year = sino(int(match[1])), f"{plain(match[2])} 년 " if match[2] else ""
    if year or char_before(text, start) == "." or near(text, start, "earnings"):
        return Reading(end, f"{year}{number} 분기{gap_or_figure(text, end)}", "date", reworded=True)
    return word_reading(text, end, f"{number} 쿼터", "measure", reworded=True) if near(text, start, "game") else None


@matching(r"\d{1,4}(?![xX]\d)[A-Za-z]")
def numbered_name(text: str, match: re.Match[str]) -> Reading | None:
    """5G, 3D, 4K; not 5kg, 3x4 or the 4G of 중력가속도."""
    return None if unit_at(text, match.end() - 1) or near(text, match.start(), "gravity") else name(text, match.start())


def name(text: str, start: int) -> Reading | None:
    """Letters, with the digits, hyphens and ampersands that belong to them: IMF, F-35A, T20-5, S&P500, Wi-Fi."""
    parts = _parts(text, start)
    if not parts:
        return None
    end = parts[-1].end()
    spoken, is_guessed = "", False
    for previous, part in pairwise([parts[0], *parts]):
        if spoken and previous["number"] and part["number"]:
            spoken += f" 다시 {plain(part[0])}"
            continue
        if char_before(text, part.start()) == "&" and spoken:
            spoken += "앤"
        # A word joins 앤 and a leading digit: 알앤디, 파이브지.
        if spoken and (part["number"] or not (spoken.endswith("앤") or spoken in ENGLISH)):
            spoken += " "
        word, is_a_guess = _say_part(text, part, is_first=not spoken)
        spoken, is_guessed = spoken + word, is_guessed or is_a_guess
    is_apart = parts[-1]["number"] or (end - start == 1 and followed_by(text, end, "after-initial"))
    spoken += gap(text, end) if is_apart else ""
    # The writer of S8을 may have had 팔 in mind, and that of VR는 had 아르. The 자 of L자 is no particle.
    return Reading(end, spoken, "latin", GUESSED if is_guessed else None, reworded=end - start > 1)


def _parts(text: str, position: int) -> list[re.Match[str]]:
    parts: list[re.Match[str]] = []
    while len(parts) < _LONGEST_NAME and (part := _PART.match(text, position)):
        if parts and part["number"] and (_is_a_quantity(text, part) or (parts[-1]["number"] and "." in part[0])):
            break
        parts.append(part)
        joint = _JOINT.match(text, part.end())
        if not joint:
            break
        position = joint.end()
    return parts


def _is_a_quantity(text: str, number: re.Match[str]) -> bool:
    """Whether digits that touch letters count something, as in GDP3%, pH6~8 and D-30일, and are no part of the name."""
    amount = amount_at(text, number.start())
    if amount and amount.end > number.end() and not ENDING.match(text, number.end()):
        return True
    count = count_at(text, number.start(), number.end())
    is_counted = count is not None and text[number.end()] != " " and count.counter not in CUES["after-model-name"]
    is_a_flight = number[0].startswith("0") and len(number[0]) > 2
    is_measured = text.startswith("%", number.end()) or preceded_by(text, number.start(), "index")
    # The 2 of IB2본부 numbers a department. That of F1팀 is part of a name.
    follows_an_acronym = len(number[0]) == 1 and sum(map(str.isupper, text_before(text, number.start(), 2))) == 2
    is_a_department = follows_an_acronym and text.startswith(CUES["numbered-department"], number.end())
    return (is_counted and not is_a_flight) or is_measured or is_a_department


def _say_part(text: str, part: re.Match[str], *, is_first: bool) -> tuple[str, bool]:
    """One digit and the ten of S10 are said in English (K2, 5G), and other numbers in Korean (F-35, S24)."""
    word = part[0]
    if part["number"]:
        if is_a_standard(text, *part.span()):
            return digit_by_digit(word), False
        if is_first and text.startswith(CUES["after-lettered-number"], part.end() + 1):
            return plain(word), False  # 2A호
        return ENGLISH[int(word)] if len(word) == 1 or (word == "10" and not is_first) else plain(word), False
    if word in _ROMAN:
        return ENGLISH[_ROMAN[word]], False
    if _ARTICLE.match(text, part.start()):
        return "어", False
    if word in ("SW", "HW") and text_before(text, part.start()).rstrip(" ,(즉").endswith(NAMES[word]):
        return spell(word), False  # 소프트웨어, SW
    if _KOREAN_SCHEME.match(text, part.start()):
        return say_word(word if word in NAMES else word.capitalize())
    if word.lower() == "vs" and not (word == "VS" and _is_a_noun(text, part)):
        return " 대 ", False
    if word.isupper() and 1 < len(word) <= 3 and _is_in_a_title(text, part) and (spoken := as_english(word)):
        return spoken, False
    return say_word(word)


def _is_a_noun(text: str, part: re.Match[str]) -> bool:
    """Whether a particle or a kind of department follows, as none does a word that stands between two rivals."""
    return is_particle_at(text, part.end()) or followed_by(text, part.end(), "department")


def _is_in_a_title(text: str, part: re.Match[str]) -> bool:
    """Whether an English word in capitals stands next to it, as in LOVE IS ALL."""
    start, end = part.span()
    neighbours = _CAPITALS_BEFORE.search(text_before(text, start)), _CAPITALS_AFTER.match(text, end)
    return any(word and (len(word[1]) > 3 or word[1] in NAMES) and as_english(word[1]) for word in neighbours)
