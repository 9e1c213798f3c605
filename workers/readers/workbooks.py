"""Excel workbooks: every visible sheet that has a header."""

import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import chain, islice
from typing import Any, BinaryIO

import openpyxl
from openpyxl.utils.escape import unescape

from workers.readers.articles import article
from workers.readers.columns import Columns
from workers.readers.headers import SEARCHED_ROWS, NoHeader, find_header, is_filler, trimmed
from workers.readers.limits import MAX_WORKBOOK_BYTES, Unreadable, check_expansion, shown
from workers.readers.teasers import ends_sentence
from workers.records import Record, Rejection

Sheet = tuple[str, Iterator[list[object]]]  # a title and its rows

_EXCEL_ROWS = 1_048_576
_EXCEL_DIGITS = 15
_SHORTEST_STORY = 80
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_ZERO_PADDED = re.compile("0+")  # the number format that shows 7 as 007

# About styles and extensions, which are not read.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def read(name: str, stream: BinaryIO, columns: Columns) -> Iterator[Record | Rejection]:
    with sheets(stream) as visible:
        yield from _read_sheets(name, visible, columns)


@contextmanager
def sheets(stream: BinaryIO) -> Iterator[list[Sheet]]:
    """The visible sheets. Damage is `Unreadable`, also where it shows only as their rows are read."""
    with _damage_as_unreadable():
        workbook = _opened(stream)
    with closing(workbook):
        yield [(sheet.title, _rows(sheet)) for sheet in workbook.worksheets if sheet.sheet_state == "visible"]


def _opened(stream: BinaryIO) -> Any:
    stream.seek(0)
    if stream.read(len(_OLE_SIGNATURE)) == _OLE_SIGNATURE:
        raise Unreadable("the workbook has a password or is in the old XLS format; save it as XLSX without one")
    with zipfile.ZipFile(stream) as archive:
        parts = archive.infolist()  # zipfile never gives more of a part than the size declared here
    check_expansion(sum(p.compress_size for p in parts), sum(p.file_size for p in parts), MAX_WORKBOOK_BYTES)
    return openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)


def _rows(sheet: Any) -> Iterator[list[object]]:
    with _damage_as_unreadable():
        sheet.reset_dimensions()  # BigKinds, for one, declares a single cell
        for row in islice(sheet.iter_rows(), _EXCEL_ROWS):
            yield [_value(cell) for cell in row]


@contextmanager
def _damage_as_unreadable() -> Iterator[None]:
    try:
        yield
    except Unreadable:
        raise
    except Exception as error:  # openpyxl has no error type of its own for a damaged file
        if isinstance(error, OSError) and error.errno:
            raise
        reason = shown(error.__cause__ or error)
        raise Unreadable(f"the file is not a sound XLSX workbook ({reason}); save it again from Excel") from error


def _read_sheets(name: str, visible: Sequence[Sheet], columns: Columns) -> Iterator[Record | Rejection]:
    """Beside a sheet of articles, a cover or a sheet of totals is no fault. A sheet of stories with no header is."""
    covers: list[Rejection] = []
    any_header = False
    for title, rows in visible:
        head = list(islice(rows, SEARCHED_ROWS))
        place = f"{name}:{title}"
        try:
            yield from _read_rows(place, head, rows, columns)
            any_header = True
        except Unreadable as error:
            lengths = [len(str(cell)) for row in head for cell in row if cell]
            if not isinstance(error, NoHeader) or max(lengths, default=0) >= _SHORTEST_STORY:
                any_header = True
                yield Rejection(origin=place, cause=str(error))
            elif lengths:
                covers.append(Rejection(origin=place, cause=str(error)))
    if not any_header:
        yield from covers[:1]


def _read_rows(
    place: str, head: list[list[object]], rest: Iterator[list[object]], columns: Columns
) -> Iterator[Record | Rejection]:
    index, layout = find_header(head, columns)
    for number, cells in enumerate(chain(head[index + 1 :], rest), index + 2):
        if is_filler(cells, layout):
            continue
        origin, values, signals = f"{place}:{number}", layout.values(cells), layout.signals(cells)
        if any(cells[len(layout.names) :]) and not ends_sentence(str(values.get("body", ""))):
            cause = "the row has cells beyond the header, which may be the rest of its body; join or name them"
            yield article(origin, values, signals, fault=cause)
        else:
            yield article(origin, values, signals)


def _value(cell: Any) -> object:
    """A number becomes the digits that Excel shows. One whose digits Excel has lost is written as in its CSV files."""
    value = cell.value
    if isinstance(value, str):
        return trimmed(unescape(value))
    if isinstance(value, bool) or not isinstance(value, int | float):
        return value
    if abs(value) >= 10**_EXCEL_DIGITS:
        return f"{value:.5E}"
    if value != int(value):
        return str(value)
    return str(int(value)).zfill(len(cell.number_format) if _ZERO_PADDED.fullmatch(cell.number_format) else 0)
