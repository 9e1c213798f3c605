"""A body as the network reads it: one position for each character that is not white space."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]

# The table has a row for padding, then the characters, the surroundings, the places and the hashed n-grams.
_CHARACTER_ROWS = 3_600
_REPEAT_FLAGS = 6
_DISTANCES = 7
_CRAWLERS = 9
_SURROUNDINGS = _CHARACTER_ROWS
_PLACES = _SURROUNDINGS + (5 << _REPEAT_FLAGS)
FIXED_ROWS = _PLACES + _CRAWLERS * _DISTANCES**2
ROWS_PER_POSITION = 5
HASHED = slice(3, 5)
STRIDE = 4
"""The network reads positions in groups of this many."""

_SPACE, _UNKNOWN, _HANJA, _RARE_SYLLABLE = range(4)
_MIXER = 0x2545F4914F6CDD1D
_COPIED_CHARACTERS = 8
_DISTANCE_OF = np.array([(distance // 16).bit_length() for distance in range(16 << (_DISTANCES - 1))])


class Gap(IntEnum):
    """The white space before a character."""

    NONE = 0
    SPACE = 1
    SPACES = 2
    LINE = 3
    PARAGRAPH = 4


@dataclass(frozen=True, slots=True)
class Characters:
    offsets: Integers  # in the text
    symbols: Integers
    gaps: Integers


@cache
def _symbols() -> NDArray[np.int16]:
    """Number the characters of ASCII and KS X 1001. All hanja are one symbol, as are all digits but 뉴스1's."""
    pairs = (bytes((row, cell)) for row in range(0xA1, 0xC9) for cell in range(0xA1, 0xFF))
    known = [*map(chr, range(33, 127)), *"©Ⓒ⋯•–—", *"".join(pair.decode("cp949", "ignore") for pair in pairs)]
    symbols = np.full(0x10000, _UNKNOWN, np.int16)
    symbols[0x4E00:0xA000] = symbols[0xF900:0xFB00] = _HANJA
    symbols[ord("가") : ord("힣") + 1] = _RARE_SYLLABLE
    symbols[list(map(ord, known))] = np.arange(len(known)) + _RARE_SYLLABLE + 1
    symbols[ord("2") : ord("9") + 1] = symbols[ord("0")]
    symbols[ord("．")] = symbols[ord(".")]
    symbols[[code for code in range(ord("\u3000") + 1) if chr(code).isspace()]] = _SPACE
    return symbols


def characters_of(text: str) -> Characters:
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    symbols = _symbols().take(codes, mode="clip")
    offsets = np.flatnonzero(symbols)
    widths = _steps(offsets + 1) - 1
    breaks = _steps((codes == ord("\n")).cumsum()[offsets])
    gaps = np.where(breaks, np.minimum(breaks, 2) + Gap.SPACES, np.minimum(widths, Gap.SPACES))
    gaps[:1] = Gap.PARAGRAPH
    return Characters(offsets, symbols[offsets].astype(np.int64), gaps)


def rows_of(body: Characters, title: Characters, hashed_rows: int) -> Integers:
    """The table rows whose sum stands for each character of the body: a column for each character."""
    count = len(body.symbols)
    symbols = np.concatenate([body.symbols, title.symbols])
    spaced = np.concatenate([body.gaps, title.gaps]) > Gap.NONE
    # An n-gram has the spaces inside it and not the one before it, which a crawler may have lost.
    tokens = symbols * 2 + spaced
    pairs = symbols << 13 | _shifted(tokens, 1)
    triples = pairs << 13 | _shifted(tokens, 2)
    places = np.arange(count)
    from_start = _DISTANCE_OF.take(places, mode="clip")

    rows = np.empty((ROWS_PER_POSITION, count), np.int64)
    rows[0] = body.symbols
    rows[1] = _SURROUNDINGS + (body.gaps << _REPEAT_FLAGS | _repeats(pairs, triples, spaced, count))
    rows[2] = _PLACES + (_crawler(body) * _DISTANCES + from_start) * _DISTANCES + from_start[::-1]
    for index, grams in ((3, pairs), (4, triples)):
        rows[index] = FIXED_ROWS + (grams[:count] * _MIXER >> 24) % hashed_rows
    return rows


def _crawler(body: Characters) -> int:
    """Whether none, some or most of the body's sentences are followed by no space, and likewise by a line break."""
    ends = (body.symbols[:-2] == _symbols()[ord("다")]) & (body.symbols[1:-1] == _symbols()[ord(".")])
    gaps: list[int] = body.gaps[2:][ends].tolist()
    counts = gaps.count(Gap.NONE), gaps.count(Gap.LINE) + gaps.count(Gap.PARAGRAPH)
    glued, broken = ((count > 0) + (count * 4 > len(gaps)) for count in counts)
    return glued * 3 + broken


def _repeats(pairs: Integers, triples: Integers, spaced: NDArray[np.bool_], count: int) -> Integers:
    """Flags for how the rest of the article and its title use the characters that start at each position.

    A name that opens a glued sentence usually opens a word elsewhere, and a caption often copies a sentence.
    """
    in_title = np.arange(len(pairs)) >= count
    run = (triples * _MIXER + _shifted(triples, 3)) * _MIXER + _shifted(pairs, _COPIED_CHARACTERS - 2)
    same_pair, same_triple, same_run = (np.unique(grams, return_inverse=True)[1] for grams in (pairs, triples, run))
    anywhere = np.ones(len(pairs), np.bool_)
    questions = (
        (same_pair, anywhere),
        (same_pair, spaced),
        (same_pair, _shifted(spaced, 2)),
        (same_pair, in_title),
        (same_triple, spaced),
        (same_run, anywhere),
    )
    flags = np.zeros(len(pairs), np.int64)
    for groups, counted in questions:
        flags = flags * 2 + (np.bincount(groups, counted)[groups] > counted)
    return flags[:count]


def _shifted(values: NDArray[Any], by: int) -> NDArray[Any]:
    """At each position, the value that stands `by` further on."""
    shifted = np.zeros_like(values)
    shifted[:-by] = values[by:]
    return shifted


def _steps(values: Integers) -> Integers:
    steps = values.copy()
    steps[1:] -= values[:-1]
    return steps
