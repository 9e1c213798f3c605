"""Small tables that an editor keeps in a spreadsheet, saved as CSV or XLSX."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from workers.errors import NangdokError
from workers.readers import csv_rows, decoding
from workers.readers.headers import SEARCHED_ROWS
from workers.readers.limits import Unreadable

Columns = Mapping[str, Sequence[str]]  # each column's name, and the headers that it may have
WORKBOOKS = (".xlsx", ".xlsm")
_INVISIBLE = re.compile("[\0\u00ad\u200b-\u200f\u2060\ufeff]")
_NOT_TEXT = re.compile(f"[{decoding.DAMAGE}\x01-\x08\x0e-\x1f]")
_FORMULA = re.compile(r"'*[=+\-@]")
_EXCEL_ERROR = re.compile(r"#(?:NAME\?|N/A|(?:REF|VALUE|NUM|NULL|SPILL|DIV/0)!)")


@dataclass(frozen=True, slots=True)
class SheetRow:
    origin: str
    cells: dict[str, str]
    fault: str | None = None


@dataclass(frozen=True, slots=True)
class _Header:
    width: int
    places: dict[str, int]


def read_sheet(path: Path, columns: Columns, required: int) -> Iterator[SheetRow]:
    """Like `rows_of`, but a faulty row is an error."""
    for row in rows_of(path, path.read_bytes(), columns, required):
        if row.fault:
            raise NangdokError(f"{row.origin}: {row.fault}")
        yield row


def rows_of(path: Path, content: bytes, columns: Columns, required: int) -> Iterator[SheetRow]:
    """Read the rows below the header, which must name the first `required` columns. A plain list needs no header."""
    read = _workbook_rows if path.suffix.lower() in (".xls", *WORKBOOKS) else _csv_rows
    try:
        yield from read(path, io.BytesIO(content), columns, required)
    except Unreadable as error:
        raise NangdokError(f"{path}: {error}.") from None


def write_sheet(rows: Iterable[Sequence[str]]) -> bytes:
    """With the mark by which Excel knows UTF-8, and an apostrophe before whatever it would run as a formula."""
    csv.writer(text := io.StringIO()).writerows(
        [f"'{cell}" if _FORMULA.match(cell) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def _csv_rows(path: Path, stream: io.BytesIO, columns: Columns, required: int) -> Iterator[SheetRow]:
    lines = [_INVISIBLE.sub("", line) for line in decoding.lines(stream)]
    if not "".join(lines).strip():
        return
    # In a list of patterns, `|` means "or".
    candidates = [each for each in csv_rows.header_candidates(lines[:SEARCHED_ROWS]) if each[1] != "|"]
    index, header = _find_header([cells for _, _, cells in candidates], columns, required)
    if header is None:
        raise _no_header(str(path), columns, required)
    skipped, delimiter = (0, ",") if index is None else (candidates[index][0] + 1, candidates[index][1])
    reader = csv.reader(lines[skipped:], delimiter=delimiter, skipinitialspace=True)
    line = skipped + 1
    try:
        for cells in reader:
            if row := _row(f"{path}:{line}", cells, header, columns):
                yield row
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        raise NangdokError(f"{path}:{line}: {error}; is a quotation mark left open?") from None


def _workbook_rows(path: Path, stream: io.BytesIO, columns: Columns, required: int) -> Iterator[SheetRow]:
    """Every visible sheet that has the header. If none has, the first sheet that is not empty."""
    from workers.readers import workbooks

    with workbooks.sheets(stream) as sheets:
        filled = {title: rows for title, stream_of_rows in sheets if any(map(any, rows := list(stream_of_rows)))}
    headers = {title: _find_header(rows[:SEARCHED_ROWS], columns, required) for title, rows in filled.items()}
    for title in [title for title, (index, _) in headers.items() if index is not None] or list(filled)[:1]:
        index, header = headers[title]
        if header is None:
            raise _no_header(f"{path}:{title}", columns, required)
        skipped = 0 if index is None else index + 1
        for number, cells in enumerate(filled[title][skipped:], skipped + 1):
            # A cell beside the table is a note, since in a workbook no delimiter can have pushed it there.
            if row := _row(f"{path}:{title}:{number}", cells[: header.width], header, columns):
                yield row


def _find_header(
    candidates: Sequence[Sequence[object]], columns: Columns, required: int
) -> tuple[int | None, _Header | None]:
    """The first candidate that names the required columns. Only a table of one column may go without."""
    for index, cells in enumerate(candidates):
        words = ["".join(_INVISIBLE.sub("", str(cell or "")).split()).lower() for cell in cells]
        # Of two names for a column, the one that is listed first wins.
        places = {name: words.index(word) for name, known in columns.items() for word in known[::-1] if word in words}
        if all(name in places for name in list(columns)[:required]):
            return index, _Header(len(words), places)
    return None, _Header(1, dict.fromkeys(columns, 0)) if len(columns) == 1 else None


def _no_header(place: str, columns: Columns, required: int) -> NangdokError:
    wanted = ",".join(words[0] for words in list(columns.values())[:required])
    return NangdokError(f"{place} has no header. Put the line `{wanted}` above its rows.")


def _row(origin: str, cells: Sequence[object], header: _Header, columns: Columns) -> SheetRow | None:
    """None for an empty row."""
    values = {name: cells[place] for name, place in header.places.items() if place < len(cells)}
    texts = {name: _text(values.get(name)) for name in columns}
    fault = _fault(list(values.values()), cells[header.width :])
    return SheetRow(origin, texts, fault) if fault or any(texts.values()) else None


def _text(cell: object) -> str:
    text = " ".join(decoding.composed(_INVISIBLE.sub("", "" if cell is None else str(cell))).split())
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _fault(values: Sequence[object], surplus: Sequence[object]) -> str | None:
    texts = [value for value in values if isinstance(value, str)]
    if any(value is not None and not isinstance(value, str) for value in values):
        return "Excel has made a date or a truth value of a cell; format the column as text, and type it again."
    if any(_EXCEL_ERROR.fullmatch(text) for text in texts):
        return "a cell holds one of Excel's errors; format the column as text, and type it again."
    if "\n" in "".join(texts).strip():
        return "a cell runs over several lines; is a quotation mark left open?"
    if _NOT_TEXT.search("".join(texts)):
        return "this line is not text; save the file as CSV UTF-8."
    if any(map(_text, surplus)):
        return "this row has more cells than the header; put text that holds the delimiter in quotation marks."
    return None
