"""What the tagger's lexicon and MeCab know of each character. The base cannot tell a rare word from a misspelt one."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from safetensors.numpy import load_file

from pipeline.correct.tagger import SHIPPED
from pipeline.correct.tagger.folder import LEXICON
from pipeline.correct.tagger.lexicon import LEVELS, Lexicon, Runs
from pipeline.correct.tagger.packing import Integers, pack
from pipeline.korean.morphemes import morphemes

_TAGS = (
    "NNG NNP NNB NNBC NR NP VV VA VX VCP VCN MM MAG MAJ IC JKS JKC JKG JKO JKB JKV JKQ JX JC "
    "EP EF EC ETN ETM XPN XSN XSV XSA XR UNKNOWN"
)
_TAG_NUMBERS = {tag: number for number, tag in enumerate(_TAGS.split(), 1)}
_LONGEST_MORPHEME = 4
# The rows of each clue: six levels, the first three together, a morpheme's first and last tag, and the place in it.
_PARTS = (*[LEVELS] * 6, LEVELS**3, *[len(_TAG_NUMBERS) + 1] * 2, _LONGEST_MORPHEME**2)
_ORIGINS = np.cumsum([1, *_PARTS[:-1]])

Parse = tuple[int, int, int]

CLUE_ROWS = 1 + sum(_PARTS)
"""Row 0 is for spaces and padding."""


def clues_to(texts: Sequence[str], forgotten: int = 0) -> Integers:
    """A few rows of one table for each text and character. Levels up to `forgotten` read as unknown."""
    packed = pack(texts)
    runs = Runs(packed)
    levels = np.stack([shipped_lexicon().levels(hashes) for hashes in (*runs.counted(), *runs.respaced())])
    levels *= levels > forgotten
    together = (levels[0] * LEVELS + levels[1]) * LEVELS + levels[2]
    longest, written = max(map(len, texts)), packed.codes != 0
    places = packed.sentence[written], packed.offsets[written]
    parsed = np.array([_parsed(text, longest) for text in texts])
    rows = np.zeros((len(texts), longest, len(_PARTS)), np.int64)
    rows[places] = np.column_stack([*levels[:, written], together[written], parsed[places]]) + _ORIGINS
    return rows


def _parsed(text: str, length: int) -> list[Parse]:
    """MeCab breaks a misspelt word into short morphemes."""
    rows = [(0, 0, 0)] * length
    for form, tag, _, end in morphemes(text):
        if len(form) <= end <= length:
            rows[end - len(form) : end] = _morpheme_rows(tag, len(form))
    return rows


@lru_cache(maxsize=4096)
def _morpheme_rows(tag: str, length: int) -> list[Parse]:
    tags, size = tag.split("+"), min(length, _LONGEST_MORPHEME)
    first, last = _TAG_NUMBERS.get(tags[0], 0), _TAG_NUMBERS.get(tags[-1], 0)
    return [(first, last, (size - 1) * _LONGEST_MORPHEME + min(place, size - 1)) for place in range(length)]


@cache
def shipped_lexicon() -> Lexicon:
    return Lexicon(load_file(SHIPPED / LEXICON)["cells"])
