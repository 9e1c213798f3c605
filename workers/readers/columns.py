"""Which of a file's columns, or of an object's keys, holds which field of an article."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from pipeline.tables import rows
from workers.readers.limits import Unreadable, shown
from workers.readers.signals import OPTIONS, Role, Signal, Trust, option_of, role_of
from workers.readers.values import is_blank

_NAMES = rows("workers.readers", "columns.tsv")
FIELDS = (*dict.fromkeys(field for field, _ in _NAMES), *OPTIONS)
_KNOWN = {name: (field, rank) for rank, (field, names) in enumerate(_NAMES) for name in names.split()}
_LONGEST_NAME = 200
_NOT_OF_A_NAME = re.compile(r"\((?:필수|선택|required|optional|kst)\)|[\W_]")

# The operator's choice of a column for a field. An empty name leaves the field unread.
Columns = Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Layout:
    """Where each field is.

    `places` has the positions of a text's or an id's columns, in groups of equal claim, the best group first.
    `roles` has those of the times, statuses and flags, of which every one counts.
    """

    names: tuple[str, ...]
    places: Mapping[str, Sequence[Sequence[int]]]
    roles: Mapping[int, Role]

    @property
    def fields(self) -> set[str]:
        sure = (option_of(role.field) for role in self.roles.values() if role.trust is Trust.SURE)
        return {*self.places, *sure}

    @property
    def holds_articles(self) -> bool:
        if "body" in self.places:
            return True
        has = self.fields
        return bool(has & {"id", "url"} and has & {"status", "withdrawn", "draft", "public", "embargo"})

    def signals(self, cells: Sequence[object]) -> list[Signal]:
        return [
            Signal(self.names[place], cells[place], role) for place, role in self.roles.items() if place < len(cells)
        ]

    def position(self, field: str) -> int | None:
        return self.places[field][0][0] if field in self.places else None

    def values(self, cells: Sequence[object]) -> dict[str, object]:
        """Each field that has a value. Where columns compete, that value is an `AmbiguousColumns`."""
        found: dict[str, object] = {}
        for field, groups in self.places.items():
            for group in groups:
                filled = [place for place in group if place < len(cells) and not is_blank(cells[place])]
                if filled:
                    agree = all(cells[place] == cells[filled[0]] for place in filled[1:])
                    found[field] = (
                        cells[filled[0]] if agree else AmbiguousColumns(tuple(self.names[place] for place in filled))
                    )
                    break
        return found


@dataclass(frozen=True, slots=True)
class AmbiguousColumns:
    """Columns with equal claim to a field and different values. It is an error only if the field is needed."""

    names: tuple[str, ...]

    def error(self, field: str) -> Unreadable:
        return Unreadable(f"{listed(self.names)} could each be the {field}; choose one with --column {field}=NAME")


def layout_of(names: Sequence[str], columns: Columns) -> Layout:
    return _layout(tuple(names), tuple(columns.items()))


@lru_cache(maxsize=64)
def _layout(names: tuple[str, ...], chosen: tuple[tuple[str, str], ...]) -> Layout:
    keys = [key_of(name) for name in names]
    places: dict[str, list[list[int]]] = {}
    for field, name in chosen:
        exact = [place for place, own in enumerate(names) if own == name]
        if name and (group := exact or [place for place, key in enumerate(keys) if key == key_of(name)]):
            places[field] = [group]
    taken = {place for groups in places.values() for place in groups[0]}
    roles = {place: Role(field) for field in OPTIONS for group in places.pop(field, []) for place in group}
    groups: dict[tuple[str, int], list[int]] = {}
    for place, key in enumerate(keys):
        if place in taken:
            continue
        if key in _KNOWN:
            if _KNOWN[key][0] not in dict(chosen):
                groups.setdefault(_KNOWN[key], []).append(place)
        elif (role := role_of(key)) and option_of(role.field) not in dict(chosen):
            roles[place] = role
    for field, rank in sorted(groups):
        places.setdefault(field, []).append(groups[field, rank])
    return Layout(names, places, roles)


def key_of(name: str) -> str:
    """`Article_ID` and ` article id ` are one name. A note such as `(필수)` after a name is not part of it."""
    return _NOT_OF_A_NAME.sub("", unicodedata.normalize("NFKC", name[:_LONGEST_NAME]).casefold())


def no_column(field: str, names: Sequence[str], columns: Columns) -> Unreadable:
    found = f"found {listed(names)}" if any(names) else "found no names"
    if columns.get(field):
        return Unreadable(
            f"no {shown(columns[field])}, which --column names as the {field} ({found}); correct the name"
        )
    return Unreadable(f"no {field} column or key ({found}); name it with --column {field}=NAME")


def listed(names: Sequence[str]) -> str:
    return ", ".join(shown(name) for name in names[:12] if name) + (", …" if len(names) > 12 else "")
