"""What every kind of noise returns, and how a kind that spoils one word finds its word."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random

from pipeline.edits import Edit, Step, apply
from pipeline.korean.hangul import final_of, with_final

HANGUL_RUN = re.compile("[가-힣]{1,30}")
# 기준으로 → 기준으론, 여기 → 여길: a particle shrunk to one consonant is as correct as the word it was made from.
CONTRACTION = re.compile("[론엔선겐단턴진곤긴건난전린롤엘길걸날절릴]$")
TRIES = 12


@dataclass(frozen=True, slots=True)
class Slip:
    """Write `text` in place of `sentence[start:end]`."""

    start: int
    end: int
    text: str


Noise = Callable[[str, Random], Slip | None]
"""Offers one slip in a sentence, or None where it finds no place for one."""

Misspeller = Callable[[str, Random], str]
"""Misspells a run of Hangul syllables, or returns it as it is."""


def in_one_word(misspell: Misspeller) -> Noise:
    """Try words in random order until one comes out wrong."""

    def noise(sentence: str, random: Random) -> Slip | None:
        words = list(HANGUL_RUN.finditer(sentence))
        for _ in range(min(TRIES, len(words))):
            word = words.pop(random.randrange(len(words)))
            wrong = misspell(word[0], random)
            if wrong != word[0] and not _is_contraction(word[0], wrong):
                return Slip(word.start(), word.end(), wrong)
        return None

    return noise


def _is_contraction(word: str, changed: str) -> bool:
    return bool(CONTRACTION.search(changed)) and changed == word[:-1] + with_final(word[-1], final_of(changed[-1]))


def apart(slips: Iterable[Slip]) -> list[Slip]:
    """Keep each slip that touches no earlier one."""
    kept: list[Slip] = []
    taken: set[int] = set()
    for slip in slips:
        if taken.isdisjoint(span := range(slip.start, slip.end + 1)):
            kept.append(slip)
            taken.update(span)
    return kept


def apply_slips(sentence: str, slips: Iterable[Slip]) -> str:
    in_order = sorted(apart(slips), key=lambda slip: slip.start)
    return apply(sentence, (Edit(slip.start, slip.end, slip.text, Step.CORRECT, "noise") for slip in in_order))
