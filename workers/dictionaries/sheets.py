"""Small CSV files that an editor keeps in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from workers.errors import NangdokError
from workers.readers import decoding
from workers.readers.headers import SEARCHED_ROWS
from workers.readers.limits import Unreadable

DELIMITERS = ",\t;"
_INVISIBLE = re.compile("[\0\u00ad\u200b-\u200f\u2060\ufeff]")
_NOT_TEXT = re.compile(f"[{decoding.DAMAGE}\x01-\x08\x0e-\x1f]")
_FORMULA = re.compile(r"'*[=+\-@]")


@dataclass(frozen=True, slots=True)
class SheetRow:
    origin: str
    cells: dict[str, str]


@dataclass(frozen=True, slots=True)
class _Layout:
    skipped: int  # lines before the first row
    delimiter: str
    width: int
    places: dict[str, int]


def read_sheet(path: Path, columns: Mapping[str, Sequence[str]], required: int) -> Iterator[SheetRow]:
    """Read the rows below the header, which must name the first `required` columns. A plain list needs no header."""
    try:
        with path.open("rb") as stream:
            lines = [_INVISIBLE.sub("", line) for line in decoding.lines(stream)]
    except Unreadable as error:
        raise NangdokError(f"{path}: {error}.") from None
    if not "".join(lines).strip():
        return
    if (layout := _layout(lines[:SEARCHED_ROWS], columns, required)) is None:
        wanted = ",".join(words[0] for words in list(columns.values())[:required])
        raise NangdokError(f"{path} has no header. Put the line `{wanted}` above its rows.")
    reader = csv.reader(lines[layout.skipped :], delimiter=layout.delimiter, skipinitialspace=True)
    line = layout.skipped + 1
    try:
        for row in reader:
            cells = {name: row[place] if place < len(row) else "" for name, place in layout.places.items()}
            if fault := _fault("".join(cells.values()).strip(), row[layout.width :]):
                raise NangdokError(f"{path}:{line}: {fault}")
            if any(map(str.strip, cells.values())):
                yield SheetRow(f"{path}:{line}", {name: _text(cells.get(name, "")) for name in columns})
            line = layout.skipped + reader.line_num + 1
    except csv.Error as error:
        raise NangdokError(f"{path}:{line}: {error}; is a quotation mark left open?") from None


def write_sheet(rows: Iterable[Sequence[str]]) -> bytes:
    """With the mark by which Excel knows UTF-8, and an apostrophe before whatever it would run as a formula."""
    csv.writer(text := io.StringIO()).writerows(
        [f"'{cell}" if _FORMULA.match(cell) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def _text(cell: str) -> str:
    cell = " ".join(cell.split())
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _fault(text: str, surplus: Sequence[str]) -> str | None:
    if "\n" in text:
        return "a cell runs over several lines; is a quotation mark left open?"
    if _NOT_TEXT.search(text):
        return "this line is not text; save the file as CSV UTF-8."
    if any(map(str.strip, surplus)):
        return "this row has more cells than the header; put text that holds the delimiter in quotation marks."
    return None


def _layout(head: Sequence[str], columns: Mapping[str, Sequence[str]], required: int) -> _Layout | None:
    """A header of unknown words must not be taken for an entry, so two columns or more need a known one."""
    for number, line in enumerate(head, 1):
        for delimiter in sorted(DELIMITERS, key=line.count, reverse=True):
            cells = ["".join(cell.replace('"', "").split()).lower() for cell in line.split(delimiter)]
            # Of two names for a column, the one that is listed first wins.
            places = {
                name: cells.index(word) for name, words in columns.items() for word in words[::-1] if word in cells
            }
            if all(name in places for name in list(columns)[:required]):
                return _Layout(number, delimiter, len(cells), places)
    return _Layout(0, DELIMITERS[0], 1, dict.fromkeys(columns, 0)) if len(columns) == 1 else None
