"""Hangul syllables, the jamo that they are made of, and character classes of syllables for patterns."""

INITIALS = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"
VOWELS = "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ"
FINALS = ("", *"ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ")
FIRST_SYLLABLE, LAST_SYLLABLE = ord("가"), ord("힣")


def is_syllable(char: str) -> bool:
    return len(char) == 1 and "가" <= char <= "힣"


def has_final(char: str, final: str) -> bool:
    """Whether it is a syllable that ends in this consonant."""
    return is_syllable(char) and final_of(char) == final


def has_syllable(text: str) -> bool:
    return any(map(is_syllable, text))


def decompose(syllable: str) -> tuple[str, str, str]:
    """Return the initial, the vowel and the final, which is empty in an open syllable."""
    rest, final_index = divmod(ord(syllable) - FIRST_SYLLABLE, len(FINALS))
    initial_index, vowel_index = divmod(rest, len(VOWELS))
    return INITIALS[initial_index], VOWELS[vowel_index], FINALS[final_index]


def compose(initial: str, vowel: str, final: str = "") -> str:
    index = (INITIALS.index(initial) * len(VOWELS) + VOWELS.index(vowel)) * len(FINALS) + FINALS.index(final)
    return chr(FIRST_SYLLABLE + index)


def final_of(syllable: str) -> str:
    return FINALS[(ord(syllable) - FIRST_SYLLABLE) % len(FINALS)]


def with_final(syllable: str, final: str) -> str:
    initial, vowel, _ = decompose(syllable)
    return compose(initial, vowel, final)


def syllables(finals: tuple[str, ...], vowels: str = VOWELS) -> str:
    """A character class of the syllables that have one of these finals and vowels."""
    return "[" + "".join(compose(i, v, f) for i in INITIALS for v in vowels for f in finals) + "]"


HANGUL = "[가-힣]"
START = "(?<![가-힣])"
END = "(?![가-힣])"
OPEN = syllables(("",))
CLOSED = f"(?:(?!{OPEN})[가-힣])"
IN_N = syllables(("ㄴ",))
IN_L = syllables(("ㄹ",))
IN_N_OR_L = syllables(("ㄴ", "ㄹ"))
IN_M = syllables(("ㅁ", "ㄻ"))
PAST_VOWELS = "ㅏㅐㅓㅔㅕㅘㅙㅝ"
PAST = syllables(("ㅆ",), PAST_VOWELS)
"""The syllables that carry a tense: 했, 갔, 었, 겠."""
