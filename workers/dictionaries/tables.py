"""One dictionary file: its kind, its valid entries and its faults."""

import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

from workers.dictionaries.furniture import compile_row
from workers.dictionaries.sheets import WORKBOOKS, SheetRow, rows_of
from workers.errors import NangdokError

SPEAKABLE = re.compile("[가-힣]+(?:,? [가-힣]+)*")
# Each kind of file: how its name starts, and the headers that its columns may have.
PREFIXES = {
    "names": ("name", "이름"),
    "corrections": ("correction", "교정"),
    "readings": ("reading", "읽기"),
    "furniture": ("furniture", "군더더기"),
}
COLUMNS: dict[str, dict[str, tuple[str, ...]]] = {
    "names": {"term": ("name", "names", "term", "word", "이름", "표기", "단어")},
    "corrections": {
        "term": ("wrong", "from", "term", "word", "틀린말", "틀린표기", "원문", "오류", "오기", "표기"),
        "value": ("right", "to", "correction", "바른말", "바른표기", "고친말", "수정", "교정"),
    },
    "readings": {
        "term": ("written", "term", "word", "표기", "단어", "낱말", "용어"),
        "value": ("reading", "spoken", "읽기", "발음", "독음", "읽는법"),
    },
    "furniture": {"term": ("pattern", "패턴")},
}
_SUFFIXES = (".csv", ".tsv", ".txt", ".xls", *WORKBOOKS)


@dataclass(frozen=True, slots=True)
class Entry:
    kind: str
    term: str
    value: str
    origin: str


@dataclass(frozen=True, slots=True)
class Table:
    entries: list[Entry] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


def is_dictionary(path: Path) -> bool:
    """False for a note or the like. Any CSV file counts, so that one with a wrong name is reported."""
    suffix = path.suffix.lower()
    return suffix == ".csv" or (suffix in _SUFFIXES and _kind_of(path) is not None and not is_saved_as_csv(path))


def is_saved_as_csv(path: Path) -> bool:
    """A workbook beside a CSV file of the same name is taken for that file's draft, and is not read."""
    return path.suffix.lower() in (".xls", *WORKBOOKS) and path.with_suffix(".csv").exists()


def read_table(path: Path, content: bytes) -> Table:
    if (kind := _kind_of(path)) is None:
        return Table(faults=[f"{path}: a dictionary's name must start with {', '.join(PREFIXES)}."])
    table = Table()
    try:
        for row in rows_of(path, content, COLUMNS[kind], required=len(COLUMNS[kind])):
            if fault := row.fault or _fault_of(kind, row):
                table.faults.append(f"{row.origin}: {fault}")
            else:
                table.entries.append(Entry(kind, row.cells["term"], row.cells.get("value", ""), row.origin))
    except NangdokError as error:
        table.faults.append(str(error))
    return table


def _kind_of(path: Path) -> str | None:
    name = unicodedata.normalize("NFC", path.name.lower())
    return next((kind for kind, prefixes in PREFIXES.items() if name.startswith(prefixes)), None)


def _fault_of(kind: str, row: SheetRow) -> str | None:
    if not all(row.cells.values()):
        return f"{''.join(row.cells.values())!r} needs both columns."
    if kind == "readings" and not SPEAKABLE.fullmatch(row.cells["value"]):
        return f"the reading {row.cells['value']!r} must be written in Hangul alone."
    if kind == "furniture":
        try:
            compile_row(row.cells["term"])
        except ValueError as error:
            return str(error)
    return None
