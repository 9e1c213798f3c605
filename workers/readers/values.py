"""What the words in a status, flag or empty cell mean."""

import re
import unicodedata
from functools import lru_cache

from pipeline.tables import rows

_MEANINGS = {meaning: frozenset(words.split()) for meaning, words in rows("workers.readers", "values.tsv")}
_LONGEST_WORD = 40
_IGNORED = re.compile(r"[\s_-]|^stat:|\.0?$")  # NewsML-G2 writes stat:usable, and a data frame 1.0 for 1
_SHEET_ERROR = re.compile(r"#[A-Z/0_]{3,14}[!?]?|#{3,}|Err:\d{3}", re.IGNORECASE)  # #REF!, or a column too narrow


class Number(str):
    """A JSON number in its own digits, so that an id of 1.10 or of twenty digits is not rounded."""

    __slots__ = ()


def means(value: object, meaning: str) -> bool:
    return _word(value) in _MEANINGS[meaning]


def is_blank(value: object) -> bool:
    if isinstance(value, str):
        return value.isspace() or (len(value) < _LONGEST_WORD and (not _word(value) or means(value, "blank")))
    return value is None or value == [] or value == {}


def is_sheet_error(value: object) -> bool:
    return isinstance(value, str) and bool(_SHEET_ERROR.fullmatch(value.strip()))


def _word(value: object) -> str:
    return _folded(str(value).strip()[:_LONGEST_WORD])


@lru_cache(maxsize=256)  # a status is asked about many times, and is the same in most rows
def _folded(text: str) -> str:
    return _IGNORED.sub("", unicodedata.normalize("NFKC", text).casefold())
