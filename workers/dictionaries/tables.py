"""Reading and checking the dictionary files."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from pipeline.desk.dictionary import NO_DICTIONARY, Dictionary, dictionary_of
from workers.dictionaries.sheets import SheetRow, read_sheet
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


def load(files: Sequence[Path]) -> Dictionary:
    rows: dict[str, list[SheetRow]] = {kind: [] for kind in COLUMNS}
    for path in files:
        if kind := _kind_of(path):
            rows[kind] += read_sheet(path, COLUMNS[kind], required=len(COLUMNS[kind]))
    if not any(rows.values()):
        return NO_DICTIONARY
    for row in rows["readings"]:
        if row.cells["value"] and not SPEAKABLE.fullmatch(row.cells["value"]):
            raise NangdokError(f"{row.origin}: the reading {row.cells['value']!r} must be written in Hangul alone.")

    names = sorted({row.cells["term"] for row in rows["names"]})
    corrections, readings = _mapping(rows["corrections"]), _mapping(rows["readings"])
    furniture = list(_patterns(rows["furniture"]))
    content = names, sorted(corrections.items()), sorted(readings.items()), sorted(each.pattern for each in furniture)
    version = hashlib.sha256(repr(content).encode()).hexdigest()[:8]
    return dictionary_of(version, names=names, corrections=corrections, readings=readings, furniture=furniture)


def _kind_of(path: Path) -> str | None:
    """None for a note or the like. A file that was meant as a dictionary and would go unread is an error."""
    name, suffix = unicodedata.normalize("NFC", path.name.lower()), path.suffix.lower()
    kind = next((kind for kind, prefixes in PREFIXES.items() if name.startswith(prefixes)), None)
    if kind and suffix in (".csv", ".tsv", ".txt"):
        return kind
    if suffix == ".csv":
        raise NangdokError(f"{path}: a dictionary's name must start with {', '.join(PREFIXES)}.")
    if kind and suffix in (".xlsx", ".xls") and not path.with_suffix(".csv").exists():
        raise NangdokError(f"{path}: save this workbook as CSV too.")
    return None


def _mapping(rows: Sequence[SheetRow]) -> dict[str, str]:
    first: dict[str, SheetRow] = {}
    for row in rows:
        term, value = row.cells["term"], row.cells["value"]
        if not (term and value):
            raise NangdokError(f"{row.origin}: {term or value!r} needs both columns.")
        if (earlier := first.setdefault(term, row)).cells["value"] != value:
            raise NangdokError(
                f"{row.origin}: {term!r} is {value!r} here, but {earlier.cells['value']!r} at {earlier.origin}."
            )
    return {term: row.cells["value"] for term, row in first.items()}


def _patterns(rows: Sequence[SheetRow]) -> Iterator[re.Pattern[str]]:
    for row in rows:
        try:
            yield re.compile(row.cells["term"], re.MULTILINE)
        except re.error as error:
            raise NangdokError(f"{row.origin}: this is not a regular expression ({error}).") from None
