"""Sentences as one row of characters, which is how the tagger reads them: no padding, and spaces as a feature."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pipeline.korean.hangul import FIRST_SYLLABLE, LAST_SYLLABLE

Integers = NDArray[np.int64]
Booleans = NDArray[np.bool_]
Floats = NDArray[np.float32]

REACHES = (1, 1, 2)
"""How far to each side the network's blocks look, in turn."""

GAP = max(REACHES)
"""Blank positions around each sentence. Nothing looks further in one go, so no sentence sees its neighbours."""

_BLANKS = "\0" * GAP


@dataclass(frozen=True, slots=True)
class Packed:
    """Each array but `starts` has one entry per position: a character other than a space, or a blank."""

    codes: Integers  # code points; 0 is a blank
    spaced: Booleans  # whether a space comes before
    offsets: Integers  # where the character stands in its own sentence
    sentence: Integers  # which sentence that is
    starts: Integers  # each sentence's first position

    @property
    def word_breaks(self) -> Booleans:
        """Where a word begins. Each blank counts as one."""
        blank: Booleans = self.codes == 0
        return self.spaced | blank | np.roll(blank, 1)


def pack(sentences: Sequence[str]) -> Packed:
    text = _BLANKS.join(["", *(sentence.replace("\0", "\ufffd") for sentence in sentences), ""])
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype=np.uint32).astype(np.int64)
    is_space = codes == ord(" ")
    kept = np.flatnonzero(~is_space)
    origins = np.cumsum([GAP, *(len(sentence) + GAP for sentence in sentences)])[:-1]
    sentence = np.searchsorted(origins[1:], kept, side="right")
    offsets = kept - origins[sentence] if sentences else kept
    spaced = is_space[kept - 1] & (codes[kept] != 0)
    return Packed(codes[kept], spaced, offsets, sentence, np.searchsorted(kept, origins))


def packed_length(sentence: str) -> int:
    return len(sentence) - sentence.count(" ") + GAP


def are_syllables(codes: Integers) -> Booleans:
    return (codes >= FIRST_SYLLABLE) & (codes <= LAST_SYLLABLE)


def are_hangul(codes: Integers) -> Booleans:
    """Syllables, and the bare jamo that a slip of the finger leaves."""
    return are_syllables(codes) | ((codes >= ord("ㄱ")) & (codes <= ord("ㅣ")))
