"""Spelling by ear: one letter or one syllable boundary written as another that sounds the same."""

from collections.abc import Iterator
from functools import partial
from random import Random

from pipeline.korean.hangul import compose, decompose
from pipeline.tables import rows
from training.noise.pronunciation import pronounce

SOUND_ALIKES = {(slot, letter): others.split() for slot, letter, others in rows(__package__, "sound_alikes.tsv")}
# After these, ㅕ sounds as ㅓ and ㅠ as ㅜ: 가져 → 가저, 주스 → 쥬스.
PALATALS = "ㅈㅉㅊ"
# 내가 and 네가 are both right wherever one is.
PRONOUNS = frozenset({"내", "네", "내가", "네가", "내게", "네게"})


def spell_by_ear(word: str, random: Random) -> str:
    if word in PRONOUNS:
        return word
    at = random.randrange(len(word))
    ways = ((1, _letters_alike), (1, partial(_letters_alike, likeness="close ")), (2, _as_sounded), (2, _moved_back))
    width, respell = random.choices(ways, (10, 1, 6, 3))[0]
    piece = word[at : at + width]
    spellings = list(respell(piece)) if len(piece) == width else []
    return word[:at] + random.choice(spellings) + word[at + width :] if spellings else word


def _letters_alike(syllable: str, likeness: str = "") -> Iterator[str]:
    initial, vowel, final = decompose(syllable)
    for other in SOUND_ALIKES.get((f"{likeness}initial", initial), ()):
        yield compose(other, vowel, final)
    for other in SOUND_ALIKES.get((f"{likeness}vowel", vowel), ()):
        yield compose(initial, other, final)
    for other in SOUND_ALIKES.get((f"{likeness}final", final), ()):
        yield compose(initial, vowel, other.strip("-"))
    if initial in PALATALS:
        for other in SOUND_ALIKES.get((f"{likeness}palatal vowel", vowel), ()):
            yield compose(initial, other, final)


def _as_sounded(pair: str) -> Iterator[str]:
    """Spell only the boundary as it sounds: 기울이다 → 기우리다, 눈살 → 눈쌀, 습니다 → 슴니다."""
    initial, vowel, final = decompose(pair[1])
    sounded = pronounce(pair[0] + compose(initial, vowel))
    if len(sounded) == 2:
        second = compose(decompose(sounded[1])[0], vowel, final)
        yield sounded[0] + second
        # Half way, with the first syllable as it is spelt: 없어 → 없서, 학교 → 학꾜.
        yield pair[0] + second


def _moved_back(pair: str) -> Iterator[str]:
    """Undo a liaison that never was: 드러나다 → 들어나다, 무난 → 문안."""
    (first, vowel, final), (second, next_vowel, next_final) = decompose(pair[0]), decompose(pair[1])
    if not final and second in "ㄱㄴㄹㅁㅂㅅㅈㅊ" and next_vowel in "ㅏㅓㅕㅡㅣ":
        yield compose(first, vowel, second) + compose("ㅇ", next_vowel, next_final)
