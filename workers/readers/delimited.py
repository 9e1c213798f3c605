"""CSV and TSV: finds the header and delimiter, and refuses each row whose shape shows that its body is not whole."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import BinaryIO

from workers.readers import decoding
from workers.readers.articles import article, rejected
from workers.readers.columns import Columns
from workers.readers.csv_rows import BAD_QUOTE, QUOTE_THE_BODY, Row, Table, header_candidates, rows
from workers.readers.headers import SEARCHED_ROWS, find_header, is_filler, trimmed
from workers.readers.teasers import ends_sentence
from workers.records import Record, Rejection

_CODE = re.compile(r'"?[!-~]+|\S{0,20}\d\S*')  # an id such as a-7 or 기사12, unlike the first words of a sentence
_PROSE_COMMA = re.compile(r'(?!")[^,]*(?:, |\d,\d{3}(?!\d))')  # the line's first comma, in "한편, 정부는" or "1,200명"


def read(name: str, stream: BinaryIO, columns: Columns) -> Iterator[Record | Rejection]:
    lines = enumerate(decoding.lines(stream), 1)
    head = list(islice(lines, SEARCHED_ROWS))
    candidates = header_candidates([line for _, line in head])
    index, layout = find_header([cells for _, _, cells in candidates], columns)
    header, delimiter, _ = candidates[index]
    table = Table(delimiter, delimiter + " " in head[header][1], layout)
    filled = (row for row in rows(chain(head[header + 1 :], lines), table) if not is_filler(row.cells, layout))
    for row in _with_loose_lines((_checked(row, table) for row in filled), table):
        cells = [trimmed(cell) for cell in row.cells]
        origin, values, signals = f"{name}:{row.first}", layout.values(cells), layout.signals(cells)
        if row.last > row.first and row.fault:
            yield rejected(origin, values, signals, f"{row.fault} (lines {row.first} to {row.last} are not read)")
        elif row.fault and not _signals_are_in_place(row, table):
            yield rejected(origin, values, signals, row.fault)
        else:
            yield article(origin, values, signals, fault=row.fault)


def _signals_are_in_place(row: Row, table: Table) -> bool:
    """Whether a broken row can still be believed as a withdrawal: it is short, or its free text comes last."""
    layout = table.layout
    texts = [place for field in ("title", "body") if (place := layout.position(field)) is not None]
    needed = [*layout.roles, layout.position("id") or layout.position("url") or 0]
    return len(row.cells) <= table.width or max(needed) < min(texts, default=0)


def _checked(row: Row, table: Table) -> Row:
    fault = row.fault or _shape_fault(row, table)
    return replace(row, fault=fault) if fault else row


def _shape_fault(row: Row, table: Table) -> str:
    count, body, place = len(row.cells), table.cell(row, "body").strip(), table.layout.position("body")
    if count != table.width:
        mismatch = f"the header has {table.width} cells but the row has {count}"
        is_whole = not body or ends_sentence(body) or table.has_quoted_body(row)
        if count > table.width and (any(map(str.strip, row.cells[table.width :])) or not is_whole):
            return f"{mismatch}, so a delimiter in the text may have cut the body; {QUOTE_THE_BODY}"
        if place is not None and count <= place:
            return f"{mismatch}, and no body; complete the row"
        if not is_whole:
            return f"{mismatch}, and its body stops in mid-sentence; complete the row, and {QUOTE_THE_BODY}"
    if body.endswith('"') and body.count('"') % 2 and table.delimiter != "\t" and not table.has_quoted_body(row):
        return BAD_QUOTE
    if " " in (url := table.cell(row, "url").strip()) and ends_sentence(url):
        return f"the URL cell holds prose, so a delimiter in the text has shifted the cells; {QUOTE_THE_BODY}"
    return ""


def _with_loose_lines(checked: Iterator[Row], table: Table) -> Iterator[Row]:
    """Lines that start no row may be the rest of an unquoted body. Then neither part may be voiced as an article."""
    held = loose = None
    holds_prose = False
    for row in checked:
        if held and (loose or _may_run_on(held, table)) and not _starts_row(row, held, table):
            loose = replace(loose, last=row.last) if loose else row
            holds_prose = holds_prose or ends_sentence(row.text) or "다." in row.text
            continue
        if held:
            yield from _settled(held, loose, holds_prose, table)
        held, loose, holds_prose = row, None, False
    if held:
        yield from _settled(held, loose, holds_prose, table)


def _may_run_on(row: Row, table: Table) -> bool:
    """A body in quotes is closed, unless those are the quotes of a subheading on its first line."""
    return bool(row.fault) or not table.has_quoted_body(row) or "." not in table.cell(row, "body")


def _settled(row: Row, loose: Row | None, holds_prose: bool, table: Table) -> list[Row]:
    if loose is None:
        return [row]
    runs_on = f"the body runs over several lines without quotes; {QUOTE_THE_BODY}"
    body = table.cell(row, "body")
    if row.fault or holds_prose or (body and not ends_sentence(body)):
        return [replace(row, last=loose.last, fault=row.fault or runs_on)]
    return [row, replace(loose, fault=loose.fault or runs_on)]  # a footer or a broken row, after a whole article


def _starts_row(row: Row, before: Row, table: Table) -> bool:
    is_quoted = not row.fault and table.has_quoted_body(row)
    if table.layout.position("body") == 0 and before.fault == BAD_QUOTE:  # a body's last line looks just like a row
        return is_quoted
    if table.width == 1:
        return True
    if len(row.cells) == 1:
        return False
    fits = len(row.cells) == table.width
    own_id = table.cell(row, "id").strip()
    is_code = bool(_CODE.fullmatch(own_id[:80]))
    if fits and (is_code or is_quoted):
        return True
    if table.delimiter == "," and not table.is_padded and _PROSE_COMMA.match(row.text):
        return False
    has_codes = bool(_CODE.fullmatch(table.cell(before, "id").strip()[:80]))
    return is_code or not own_id or not has_codes or (fits and " " not in own_id and not before.fault)
