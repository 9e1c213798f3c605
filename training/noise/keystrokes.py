"""Typing errors: the published jamo edits, and what goes wrong on a two-set (두벌식) keyboard."""

import re
from random import Random

from jamo import h2j, j2h, j2hcj

from pipeline.korean.hangul import FINALS, INITIALS, VOWELS, compose, decompose

KEY_ROWS = ("ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ", "ㅁㄴㅇㄹㅎㅗㅓㅏㅣ", "ㅋㅌㅊㅍㅠㅜㅡ")
SHIFTED = dict(zip("ㅂㅈㄷㄱㅅㅐㅔ", "ㅃㅉㄸㄲㅆㅒㅖ", strict=True))
UNSHIFTED = {shifted: key for key, shifted in SHIFTED.items()}
# The letters that take two keys.
KEYS_OF = {
    **{"ㅘ": "ㅗㅏ", "ㅙ": "ㅗㅐ", "ㅚ": "ㅗㅣ", "ㅝ": "ㅜㅓ", "ㅞ": "ㅜㅔ", "ㅟ": "ㅜㅣ", "ㅢ": "ㅡㅣ"},
    **{"ㄳ": "ㄱㅅ", "ㄵ": "ㄴㅈ", "ㄶ": "ㄴㅎ", "ㄺ": "ㄹㄱ", "ㄻ": "ㄹㅁ", "ㄼ": "ㄹㅂ", "ㄽ": "ㄹㅅ"},
    **{"ㄾ": "ㄹㅌ", "ㄿ": "ㄹㅍ", "ㅀ": "ㄹㅎ", "ㅄ": "ㅂㅅ"},
}
LETTER_OF = {keys: letter for letter, keys in KEYS_OF.items()}
# Leaving one of these out tends to leave a correct word: 학생들이 → 학생이, 서울에서 → 서울서.
OPTIONAL_SYLLABLES = "들에이으어여시었았였겠적화라로서만까도"


def _typed(letters: str) -> str:
    return "|".join(sorted((KEYS_OF.get(letter, letter) for letter in letters), key=len, reverse=True))


# ㄱㅏㅂㅅ is 값, but in ㄱㅏㅂㅅㅣ the vowel takes the last consonant: 갑시.
SYLLABLE_KEYS = re.compile(f"([{INITIALS}])({_typed(VOWELS)})(?:({_typed(''.join(FINALS))})(?![{VOWELS}]))?")


def edit_jamo(word: str, random: Random) -> str:
    """Insert, delete or replace one jamo (흐리다 → 흐리당). The syllable stays whole, so only a final comes or goes."""
    at = random.randrange(len(word))
    letters = list(j2hcj(h2j(word[at])))
    if random.random() < 0.5:
        slot = random.randrange(len(letters))
        choices = (INITIALS, VOWELS, FINALS[1:])[slot]
        letters[slot] = random.choice([letter for letter in choices if letter != letters[slot]])
    elif len(letters) == 3:
        letters.pop()
    else:
        letters.append(random.choice(FINALS[1:]))
    return f"{word[:at]}{j2h(*letters)}{word[at + 1 :]}"


def keys_of(word: str) -> str:
    return "".join(KEYS_OF.get(letter, letter) for syllable in word for letter in decompose(syllable))


def type_keys(keys: str) -> str:
    """Return what the screen shows after these keys. A key that fits no syllable stays a bare jamo."""
    return SYLLABLE_KEYS.sub(lambda match: compose(*(LETTER_OF.get(part, part) for part in match.groups(""))), keys)


def mistype(word: str, random: Random) -> str:
    """Get one key wrong: a neighbour, the shift, a key missed, two keys swapped, or one too many."""
    keys = keys_of(word)
    at = random.randrange(len(keys))
    slip = random.choices(("neighbour", "shift", "miss", "swap", "extra"), (42, 20, 18, 5, 15))[0]
    if slip == "shift":
        at = next((index for index, key in enumerate(keys) if key in UNSHIFTED), at)
    key, rest = keys[at], keys[at + 1 :]
    match slip:
        case "neighbour":
            # Each hand keeps to its own keys, consonants or vowels, more often than not.
            same_hand = [other for other in NEIGHBOURS[key] if (other in VOWELS) == (key in VOWELS)]
            key = random.choice(same_hand if random.random() < 0.9 else NEIGHBOURS[key])
        case "shift":
            key = UNSHIFTED.get(key) or SHIFTED.get(key, key)
        case "miss":
            key = ""
        case "swap":
            key, rest = rest[:1] + key, rest[1:]
        case "extra":
            key += random.choice((key, random.choice(NEIGHBOURS[key])))
    return type_keys(keys[:at] + key + rest)


def double_or_drop(word: str, random: Random) -> str:
    """Type a syllable twice, or leave one out of the middle of a long word."""
    if len(word) < 2:
        return word
    if random.random() < 0.4:
        at = random.randrange(len(word))
        return word[: at + 1] + word[at:]
    inner = [at for at in range(1, len(word) - 1) if word[at] not in OPTIONAL_SYLLABLES]
    if len(word) < 4 or not inner:
        return word
    at = random.choice(inner)
    return word[:at] + word[at + 1 :]


def _neighbours() -> dict[str, list[str]]:
    # Each row sits half a key to the right of the one above.
    places = {key: (column + row / 2, row) for row, keys in enumerate(KEY_ROWS) for column, key in enumerate(keys)}
    near = {
        key: [other for other, (x, y) in places.items() if other != key and abs(x - at) <= 1 and abs(y - row) <= 1]
        for key, (at, row) in places.items()
    }
    return near | {shifted: near[key] for key, shifted in SHIFTED.items()}


NEIGHBOURS = _neighbours()
