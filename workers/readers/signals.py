"""The columns that say whether and when an article may air: its times, status and flags, known by their names."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

from pipeline.tables import one_of, rows

# The fields that `--column` can name.
OPTIONS = ("updated", "published", "scheduled", "embargo", "status", "withdrawn", "draft", "public")
_PART_OF = {"written": "published", "lifted": "embargo"}
_RESTRICTIONS = ("withdrawn", "draft", "embargo")
_START = re.compile("start|from|시작")

_TABLE = [(field, kind, words.split()) for field, kind, words in rows("workers.readers", "signal_names.tsv")]
_AFFIXES = {kind: words for field, kind, words in _TABLE if field == "affix"}


class Trust(Enum):
    SURE = auto()  # a value that is not understood refuses the article
    LOOSE = auto()  # the column may mean something else, so such a value is ignored
    UNKNOWN = (
        auto()
    )  # the name only mentions the field, so its value can refuse the article, but not withdraw or time it


_TRUST_OF_KIND = {"name": Trust.SURE, "loose": Trust.LOOSE, "hint": Trust.UNKNOWN}


@dataclass(frozen=True, slots=True)
class Role:
    field: str
    trust: Trust = Trust.SURE
    in_utc: bool = False  # as WordPress's date_gmt is


@dataclass(frozen=True, slots=True)
class Signal:
    name: str  # as the input writes it
    value: object
    role: Role


def standard(**values: object) -> list[Signal]:
    """The signals of a format whose standard says what each one means."""
    return [Signal(field, value, Role(field)) for field, value in values.items()]


def option_of(field: str) -> str:
    return _PART_OF.get(field, field)


def role_of(key: str) -> Role | None:
    """`key` is a column's name as `columns.key_of` gives it."""
    in_utc = key.endswith(("gmt", "utc"))
    if entry := _entries(*_TRUST_OF_KIND).get(key):
        field, kind = entry
        return Role(field, _TRUST_OF_KIND[kind], in_utc)
    if parts := _compound("flag", "plain").fullmatch(key):
        field, kind = _entries("stem", "weak")[parts["stem"]]
        if field == "embargo" and _START.search(key):  # what matters is when it ends
            return Role(field, Trust.UNKNOWN)
        is_flag = field != "updated" and (parts["before"] in _AFFIXES["flag"] or key.endswith(tuple(_AFFIXES["flag"])))
        return Role(field, Trust.SURE if kind == "stem" or is_flag else Trust.LOOSE, in_utc)
    if any(word in key for word in _AFFIXES["other"]):
        return None
    if parts := _compound("flag", "plain", "detail").fullmatch(key):
        field, kind = _entries("stem", "weak")[parts["stem"]]
        if kind == "stem":
            return Role(field, Trust.UNKNOWN if field in _RESTRICTIONS else Trust.LOOSE)
    for word, (field, _) in _entries("telltale").items():
        if word in key:
            return Role(field, Trust.UNKNOWN)
    return Role("status", Trust.UNKNOWN) if key.endswith(("status", "상태")) else None


@cache
def _entries(*kinds: str) -> dict[str, tuple[str, str]]:
    return {word: (field, kind) for field, kind, words in _TABLE if kind in kinds for word in words}


@cache
def _compound(*kinds: str) -> re.Pattern[str]:
    affix = one_of(word for kind in kinds for word in _AFFIXES[kind])
    return re.compile(f"(?P<before>{affix}?){affix}?(?P<stem>{one_of(_entries('stem', 'weak'))}){affix}{{0,3}}")
