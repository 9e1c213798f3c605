"""How far apart two spellings are, to the hand and to the ear."""

from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from pipeline.korean.hangul import decompose, is_syllable

_COMPOUND_FINALS = {
    letters[0]: letters[1:]
    for letters in ("ㄳㄱㅅ", "ㄵㄴㅈ", "ㄶㄴㅎ", "ㄺㄹㄱ", "ㄻㄹㅁ", "ㄼㄹㅂ", "ㄾㄹㅌ", "ㄿㄹㅍ", "ㅀㄹㅎ", "ㅄㅂㅅ")
}
# The seven sounds that can close a syllable.
_CLOSING = str.maketrans("ㄲㅋㄳㄺㅅㅆㅈㅊㅌㅎㅍㅄㄿㄵㄶㄻㄼㄽㄾㅀ", "ㄱㄱㄱㄱㄷㄷㄷㄷㄷㄷㅂㅂㅂㄴㄴㅁㄹㄹㄹㄹ")
_ASPIRATED = dict(zip("ㄱㄷㅂㅈㅅㅊㅌ", "ㅋㅌㅍㅊㅌㅊㅌ", strict=True))
_NASAL = str.maketrans("ㄱㄷㅂ", "ㅇㄴㅁ")
# Vowels that most speakers no longer tell apart.
_MERGED = str.maketrans("ㅐㅒㅖㅙㅚ", "ㅔㅔㅔㅞㅞ")
# After a consonant, spelling may or may not show that the next one is tense.
_LAX = str.maketrans("ㄲㄸㅃㅆㅉ", "ㄱㄷㅂㅅㅈ")
_PALATAL = (("ㅈㅕ", "ㅈㅓ"), ("ㅊㅕ", "ㅊㅓ"), ("ㄷㅣ", "ㅈㅣ"), ("ㅌㅣ", "ㅊㅣ"))


def distance(old: str, new: str) -> int:
    """The jamo to add, drop or change. Spaces are free."""
    return Levenshtein.distance(_jamo(old), _jamo(new))


def sound_alike(old: str, new: str) -> bool:
    """Whether a listener would hear the same: 발켣따 and 밝혔다, 궁민 and 국민."""
    return _heard(old) == _heard(new)


def has_impossible_syllable(text: str) -> bool:
    """Whether a syllable is outside the 2,350 of KS X 1001, which cover Korean words and names with few exceptions."""
    return any(is_syllable(char) and not char.encode("iso2022_kr", errors="ignore") for char in text)


def _parts(text: str) -> list[tuple[str, str, str]]:
    return [decompose(char) if is_syllable(char) else ("", char, "") for char in text.replace(" ", "")]


def _jamo(text: str) -> str:
    return "".join(initial + vowel + final for initial, vowel, final in _parts(text))


def _heard(text: str) -> str:
    silence = ("", "", "")
    pairs = pairwise([silence, *_parts(text), silence])
    heard = "".join(_junction(left[2], right[0]) + right[1] for left, right in pairs).translate(_MERGED)
    # ㅢ is itself only at the start of a word: 의견 is not 이견.
    heard = heard[:1] + heard[1:].replace("ㅢ", "ㅣ")
    for written, said in _PALATAL:
        heard = heard.replace(written, said)
    return heard


def _junction(final: str, initial: str) -> str:
    """The consonants that are heard between two vowels."""
    letters = _COMPOUND_FINALS.get(final, final)
    if initial == "ㅇ":
        return letters.replace("ㅎ", "")
    if initial == "ㅎ" and (last := letters[-1:].translate(_LAX)) in _ASPIRATED:
        return letters[:-1] + _ASPIRATED[last]
    if letters.endswith("ㅎ") and initial in ("ㄱ", "ㄷ", "ㅈ", "ㅅ"):
        return letters[:-1] + (initial if initial == "ㅅ" else _ASPIRATED[initial])
    closing = final.translate(_CLOSING)
    if closing:
        initial = initial.translate(_LAX)
    if {closing, initial} == {"ㄴ", "ㄹ"}:
        return "ㄹㄹ"
    if initial == "ㄹ" and closing not in ("", "ㄹ"):
        initial = "ㄴ"
    return (closing.translate(_NASAL) if initial in ("ㄴ", "ㅁ") else closing) + initial
