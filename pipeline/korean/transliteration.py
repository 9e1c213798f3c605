"""Whether Hangul spells the sound of a word in Latin letters (GitHub, 깃허브) or translates it (AI, 인공지능)."""

from itertools import groupby

from pipeline.korean.hangul import decompose, is_syllable

# Vowels are spelt too freely to compare, so both words are reduced to their consonants, in these classes.
_CLASSES = {"K": "ㄱㄲㅋ", "T": "ㄷㄸㅌ", "P": "ㅂㅃㅍ", "S": "ㅅㅆㅈㅉㅊ", "L": "ㄹ", "M": "ㅁ", "N": "ㄴ", "H": "ㅎ"}
_INITIALS = {jamo: sound for sound, jamos in _CLASSES.items() for jamo in jamos}
_FINALS = _INITIALS | {"ㅇ": "N", "ㅅ": "T"}
# The classes that a letter can be heard as. An empty one means that it can be silent. Other letters always are.
_LETTERS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys("bfpv", ("P",)),
    **dict.fromkeys("jsz", ("S",)),
    **dict.fromkeys("kq", ("K",)),
    ".": ("T", ""),  # 닷
    "c": ("K", "S"),
    "d": ("T", "S"),
    "g": ("K", "S", ""),
    "h": ("H", ""),
    "l": ("L",),
    "m": ("M",),
    "n": ("N",),
    "r": ("L", ""),
    "t": ("T", "S"),
    "x": ("KS", "S"),
}


def sounds_like(latin: str, hangul: str) -> bool:
    letters, syllables = [c for c in latin.lower() if "a" <= c <= "z" or c == "."], list(filter(is_syllable, hangul))
    if not set(letters) & set("aeiouy") or not len(letters) / 4 <= len(syllables) <= 2 * len(letters):
        return False
    consonants = _consonants(syllables)
    # A word without consonants matches anything, and one whose start differs has lost its first part.
    starts_with_vowel = decompose(syllables[0])[0] == "ㅇ"
    if not consonants or letters[0] in ("bcdgjkpqtvz" if starts_with_vowel else "aeiou"):
        return False
    reached = {0}
    for place, letter in enumerate(letters):
        sounds = _LETTERS.get(letter, ("",))
        # A sound may repeat the one before it: ll, ck.
        starts = {start for end in reached for start in (end, max(end - 1, 0))}
        heard = {start + len(s) for start in starts for s in sounds if s and consonants.startswith(s, start)}
        reached = heard | reached if "" in sounds and (place or letter not in "gr") else heard
    return len(consonants) in reached


def _consonants(syllables: list[str]) -> str:
    sounds = "".join(_INITIALS.get(first, "") + _FINALS.get(last, "") for first, _, last in map(decompose, syllables))
    return "".join(sound for sound, _ in groupby(sounds))
