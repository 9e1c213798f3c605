"""One word in Latin letters: from a table, from its listed parts, spelled out, or transliterated."""

import re
from functools import cache, lru_cache

from pipeline.speak.letters.loanwords import is_pronounceable, transliterate
from pipeline.speak.tables import pairs, word_list

NAMES = pairs("acronyms.txt")
_LETTERS = pairs("letters.txt")
_SPELLED = word_list("initialisms.txt")

# The parts of ThinQ, iPhone and SKTelecom
_HUMP = re.compile("[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
# NGOs, McDonald's
_WITH_S = re.compile(r"([A-Z]{2,})s|(.+)['’][sS]")
_MERGED_WITH_S = {"트": "츠", "드": "즈"}
_SHORTEST_PART = 4


@cache
def _english() -> dict[str, str]:
    return pairs("english.txt")


@lru_cache(maxsize=8192)
def say_word(word: str) -> tuple[str, bool]:
    """Say a word, and tell whether the reading is a guess."""
    if word in NAMES:
        return NAMES[word], False
    lower = word.lower().replace("’", "'")
    if len(word) == 1 or word in _SPELLED or (word.isupper() and len(word) <= 3):
        return spell(word), False
    if listed := _english().get(lower) or (len(word) > 3 and NAMES.get(word.upper())):
        return listed, False
    if with_s := _WITH_S.fullmatch(word):
        stem, is_a_guess = say_word(with_s[1] or with_s[2])
        return _with_s(stem), is_a_guess
    humps = _HUMP.findall(word)
    if len(humps) > 1:
        if word[-1].isupper() and max(map(len, humps)) < 3:
            return spell(word), False  # PoC, SoIC
        readings = [say_word(hump) for hump in humps]
        return "".join(spoken for spoken, _ in readings), any(is_a_guess for _, is_a_guess in readings)
    if derived := _plural(lower) or _compound(lower):
        return derived, True
    if not is_pronounceable(word):
        # Four capitals with a vowel may well be said as a word by those who know them.
        return spell(word), len(word) > 3 and any(vowel in lower[1:] for vowel in "aeiou")
    return transliterate(lower), True


def is_listed(word: str) -> bool:
    return word.lower() in _english()


def as_english(word: str) -> str | None:
    """The reading of capitals that spell a listed English word, and no well-known initialism: IS, but not IT."""
    return None if word in _SPELLED else _english().get(word.lower())


def spell(letters: str) -> str:
    return "".join(_LETTERS.get(letter, "") for letter in letters.upper())


def _with_s(spoken: str) -> str:
    if spoken[-1] in _MERGED_WITH_S:
        return spoken[:-1] + _MERGED_WITH_S[spoken[-1]]
    return spoken if spoken[-1] in "스즈" else f"{spoken}스"


def _plural(word: str) -> str | None:
    """리포츠, 다이아몬즈, 시스템스 and 토이즈, from a listed singular."""
    singular = _english().get(word[:-1]) if word.endswith("s") else None
    if not singular:
        return None
    return f"{singular}즈" if word[-2] in "yw" else _with_s(singular)


def _compound(word: str) -> str | None:
    """shipyard and cashless, from two listed words. Short ones would be found by chance, as in carpet."""
    english = _english()
    for cut in range(len(word) - _SHORTEST_PART, 2, -1):
        head = english.get(word[cut:]) or _plural(word[cut:])
        if head and word[:cut] in english:
            return english[word[:cut]] + head
    return None
