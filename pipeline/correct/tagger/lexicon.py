"""How often the training text holds a run of characters: the tagger's knowledge of words, at one look-up each."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pipeline.correct.tagger.packing import Integers, Packed, are_hangul, pack

Hashes = NDArray[np.uint64]

LEVEL_COUNTS = (3, 6, 16, 48, 200, 1_200, 10_000)
"""The count from which each level above 0 starts. Level 0 is a run that is rarer than that, or unknown."""

LEVEL_BITS = 3
LEVELS = 1 << LEVEL_BITS
BUCKET_SIZE = 2
RUNS_THROUGH = 8  # two pairs, three triples and three openings of its word hold a character

# Odd, so that it has an inverse modulo 2**64.
_BASE = 0x9E3779B97F4A7C15
_INVERSE = pow(_BASE, -1, 1 << 64)
_HALF = np.uint64(32)
_MIXER = np.uint64(0xD6E8FEB86659FD93)
_WORD_START = np.uint64(0x5851F42D4C957F2D)


class Runs:
    """Hashes of the runs of characters at every position. Spaces are not part of a run."""

    def __init__(self, packed: Packed) -> None:
        self.hangul = are_hangul(packed.codes)
        self.here = np.arange(len(packed.codes))
        self.begins_word = packed.spaced | ~self.hangul | ~np.roll(self.hangul, 1)
        self.word_start = np.maximum.accumulate(self.here * self.begins_word)
        # A polynomial hash: the sums up to each position give the hash of any span in one subtraction.
        size = len(packed.codes)
        self._powers = np.full(size, _BASE, np.uint64).cumprod()
        terms = _classes(packed.codes).astype(np.uint64) * self._powers
        self._sums = np.concatenate([np.zeros(1, np.uint64), terms.cumsum()])
        self._inverses = np.full(size, _INVERSE, np.uint64).cumprod()

    def around(self, before: int, after: int) -> Hashes:
        return _mix(self._span(self.here - before, self.here + after))

    def word_opening(self, first: Integers, last: Integers) -> Hashes:
        """The run from `first` to `last`, as the opening of a word."""
        return _mix(self._span(first, last) + _WORD_START)

    def counted(self) -> tuple[Hashes, Hashes, Hashes]:
        """What a lexicon counts: the pair that ends here, the triple around here, and the word up to here."""
        return self.around(1, 0), self.around(1, 1), self.word_opening(self.word_start, self.here)

    def respaced(self) -> tuple[Hashes, Hashes, Hashes]:
        """What the word would be with the space before it closed, or with a space opened here."""
        here, start = self.here, self.word_start
        return (
            self.word_opening(start.take(start - 1, mode="clip"), here),
            self.word_opening(here, here + 1),
            self.word_opening(here, here + 2),
        )

    def through(self, at: Integers, shifts: Integers) -> Hashes:
        """For each position, the counted runs that hold it, with `shifts` added to the code of the syllable there."""
        places, which = np.unique(at, return_inverse=True)
        here, start = places[:, None], self.word_start[places, None]
        ends = here + np.arange(3)
        ends = np.maximum.accumulate(np.where(self.word_start[ends] == start, ends, here), axis=1)
        first = np.hstack([here + np.array([-1, 0, -2, -1, 0]), start.repeat(3, 1)])
        last = np.hstack([here + np.array([0, 1, 0, 1, 2]), ends])
        spans = self._span(first, last)
        spans[:, -3:] += _WORD_START
        weights = self._powers[here] * self._inverses[first]
        return _mix(spans[which] + weights[which] * shifts.astype(np.uint64)[:, None])

    def _span(self, first: Integers, last: Integers) -> Hashes:
        difference: Hashes = self._sums.take(last + 1, mode="clip") - self._sums.take(first, mode="clip")
        difference *= self._inverses.take(first, mode="clip")
        return difference


@dataclass(frozen=True, slots=True)
class Lexicon:
    """A hash table whose one-byte cells hold five bits of the key and the level.

    About one unknown run in fifty matches some cell by chance, which the network learns to allow for.
    """

    cells: NDArray[np.uint8]  # one row per bucket

    def levels(self, hashes: Hashes) -> Integers:
        buckets, marks = locate(hashes, len(self.cells))
        cells = self.cells.take(buckets, axis=0)
        # Where the marks agree, only the level is left.
        first, second = cells[:, 0] ^ marks, cells[:, 1] ^ marks
        return np.maximum(first * (first < LEVELS), second * (second < LEVELS)).astype(np.int64)

    def knows(self, text: str) -> bool:
        """Whether each Hangul word of the text has been seen, if only as the opening of a longer one."""
        runs = Runs(pack([text]))
        return bool(self.levels(runs.word_opening(runs.word_start, runs.here))[runs.hangul].all())


def locate(hashes: Hashes, bucket_count: int) -> tuple[Integers, NDArray[np.uint8]]:
    """Return each hash's bucket, and the high bits of a cell that holds it."""
    return spread(hashes, bucket_count), hashes.astype(np.uint8) & np.uint8(256 - LEVELS)


def spread(hashes: Hashes, size: int) -> Integers:
    """Map hashes evenly onto `range(size)`, without a division."""
    return ((hashes >> _HALF) * np.uint64(size) >> _HALF).astype(np.int64)


def _classes(codes: Integers) -> Integers:
    """Count every digit as one character, and so too Latin letters and hanja. No class is 0, which a hash ignores."""
    lower = codes | 0x20
    classes = np.where((codes >= ord("0")) & (codes <= ord("9")), ord("0"), codes)
    classes[(lower >= ord("a")) & (lower <= ord("z"))] = ord("a")
    classes[(codes >= ord("一")) & (codes <= ord("鿿"))] = ord("一")
    return classes + 1


def _mix(hashes: Hashes) -> Hashes:
    mixed = (hashes ^ (hashes >> _HALF)) * _MIXER
    return mixed ^ (mixed >> np.uint64(29))
