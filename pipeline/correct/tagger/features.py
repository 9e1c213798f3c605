"""The network's input: for each position, a few rows of one embedding table."""

import numpy as np

from pipeline.correct.tagger.lexicon import LEVELS, Lexicon, Runs, spread
from pipeline.correct.tagger.packing import Integers, Packed, are_syllables
from pipeline.korean.hangul import FINALS, FIRST_SYLLABLE, INITIALS, VOWELS

_SYLLABLES = len(INITIALS) * len(VOWELS) * len(FINALS)
_OTHER_CHARACTERS = 1_021  # a prime, so that punctuation, jamo and ASCII seldom share a row
_CHARACTERS = _SYLLABLES + _OTHER_CHARACTERS
_OPEN_SYLLABLES = len(INITIALS) * len(VOWELS)

# The rows that each exact feature takes, in the order of `rows_of`. Hashed runs share the rest of the table.
_EXACT_SIZES = (
    _CHARACTERS,
    _CHARACTERS * 2,
    _OPEN_SYLLABLES + 1,
    (len(FINALS) + 1) * (len(INITIALS) + 1) * 4,
    LEVELS**3,
    LEVELS**3 * 2,
)
_EXACT_ORIGINS = np.cumsum([0, *_EXACT_SIZES])

# A rarer pair, triple or word opening would be seen too seldom to learn, and would only blur a row that it shared.
_LEAST_LEVELS = (3, 4, 4)

EXACT_ROWS = int(_EXACT_ORIGINS[-1]) + len(_LEAST_LEVELS)
SLOTS = len(_EXACT_SIZES) + len(_LEAST_LEVELS)


def jamo_of(codes: Integers) -> tuple[Integers, Integers, Integers]:
    """Number the initial, vowel and final. Anything but a syllable gets the number after the last of each."""
    syllable = are_syllables(codes)
    rest, final = np.divmod(codes - FIRST_SYLLABLE, len(FINALS))
    initial, vowel = np.divmod(rest, len(VOWELS))
    return (
        np.where(syllable, initial, len(INITIALS)),
        np.where(syllable, vowel, len(VOWELS)),
        np.where(syllable, final, len(FINALS)),
    )


def rows_of(packed: Packed, lexicon: Lexicon, hashed_rows: int, forgotten: Integers | int = 0) -> Integers:
    """Return `SLOTS` rows per position. Training has levels up to `forgotten` read as unknown, as in a new field."""
    runs = Runs(packed)
    counted = runs.counted()
    levels = np.stack([lexicon.levels(hashes) for hashes in (*counted, *runs.respaced())])
    levels *= levels > forgotten

    initial, vowel, final = jamo_of(packed.codes)
    character = np.where(final < len(FINALS), packed.codes - FIRST_SYLLABLE, _SYLLABLES + _other(packed.codes))
    spacing = packed.spaced * 2 + np.roll(packed.spaced, -1)
    exact = (
        character,
        character * 2 + packed.spaced,
        np.minimum(initial * len(VOWELS) + vowel, _OPEN_SYLLABLES),
        # A final and the next initial: the seam at which spelling and sound part ways.
        (final * (len(INITIALS) + 1) + np.roll(initial, -1)) * 4 + spacing,
        (levels[0] * LEVELS + levels[1]) * LEVELS + levels[2],
        ((levels[3] * LEVELS + levels[4]) * LEVELS + levels[5]) * 2 + runs.begins_word,
    )
    columns = [origin + feature for origin, feature in zip(_EXACT_ORIGINS, exact, strict=False)]
    for slot, (hashes, least) in enumerate(zip(counted, _LEAST_LEVELS, strict=True)):
        rare = _EXACT_ORIGINS[-1] + slot
        columns.append(np.where(levels[slot] >= least, EXACT_ROWS + spread(hashes, hashed_rows), rare))
    return np.stack(columns, axis=1)


def _other(codes: Integers) -> Integers:
    """All hanja and rarer scripts read as one character."""
    return np.where(codes < ord("㐀"), codes, ord("㐀")) % _OTHER_CHARACTERS
