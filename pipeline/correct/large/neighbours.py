"""For each syllable, the others that are one jamo from it and that the lexicon knows best in its place.

The network sees too few sentences to learn every word, and the lexicon has counted the whole corpus.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from pipeline.correct.large.clues import shipped_lexicon
from pipeline.correct.tagger.features import jamo_of
from pipeline.correct.tagger.lexicon import LEVELS, RUNS_THROUGH, Runs
from pipeline.correct.tagger.packing import Integers, are_syllables, pack
from pipeline.correct.tagger.tags import WRITABLE_CODES, WRITABLE_JAMO
from pipeline.korean.hangul import FINALS, FIRST_SYLLABLE, LAST_SYLLABLE

NEIGHBOURS = 6

_LETTERS = len(FINALS)  # No place in a syllable has more.
# The rows of each run, for its level before and after, and those of a jamo for another in each place.
_PARTS = (*[LEVELS**2] * RUNS_THROUGH, 3 * _LETTERS**2)
_ORIGINS = np.cumsum([0, *_PARTS[:-1]])

NEIGHBOUR_ROWS = sum(_PARTS)


def neighbours_in(texts: Sequence[str], forgotten: int = 0) -> tuple[Integers, Integers]:
    """For each text, character and neighbour: its code point or 0, and rows of one table that describe the change.

    Levels up to `forgotten` read as unknown.
    """
    packed = pack(texts)
    runs, positions = Runs(packed), np.flatnonzero(are_syllables(packed.codes))
    written = packed.codes[positions]

    def levels(at: Integers, shifts: Integers) -> Integers:
        found = shipped_lexicon().levels(runs.through(at, shifts).ravel()).reshape(-1, RUNS_THROUGH)
        return found * (found > forgotten)

    others, changes = (table[written - FIRST_SYLLABLE] for table in _one_jamo_apart())
    rows, columns = np.nonzero(others)
    after = np.zeros((*others.shape, RUNS_THROUGH), np.int64)
    after[rows, columns] = levels(positions[rows], others[rows, columns] - written[rows])
    best = np.arange(len(written))[:, None], np.argsort(-after.sum(-1), kind="stable")[:, :NEIGHBOURS]
    both = levels(positions, 0 * written)[:, None] * LEVELS + after[best]

    shape = len(texts), max(map(len, texts)), NEIGHBOURS
    places = packed.sentence[positions], packed.offsets[positions]
    codes, described = np.zeros(shape, np.int64), np.zeros((*shape, len(_PARTS)), np.int64)
    codes[places], described[places] = others[best], np.dstack([both, changes[best]]) + _ORIGINS
    return codes, described


@cache
def _one_jamo_apart() -> tuple[Integers, Integers]:
    """For each syllable, the writable ones that differ in one jamo, padded with 0, and a number for each difference."""
    ours = np.stack(jamo_of(np.arange(FIRST_SYLLABLE, LAST_SYLLABLE + 1)), -1).astype(np.int8)
    theirs = np.stack(WRITABLE_JAMO, -1).astype(np.int8)
    initial, vowel, final = ((ours[:, None, place] != theirs[:, place]).view(np.int8) for place in range(3))
    rows, found = np.nonzero(initial + vowel + final == 1)
    columns = np.arange(len(rows)) - np.searchsorted(rows, rows)
    place = (ours[rows] != theirs[found]).argmax(-1)
    codes, changes = np.zeros((2, len(ours), columns.max() + 1), np.int64)
    codes[rows, columns] = WRITABLE_CODES[found]
    changes[rows, columns] = (place * _LETTERS + ours[rows, place]) * _LETTERS + theirs[found, place]
    return codes, changes
