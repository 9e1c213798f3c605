"""Lines to rows of cells, so that broken quoting can neither cut a body nor swallow later articles unnoticed."""

import csv
import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from workers.readers.columns import Layout
from workers.readers.limits import MAX_RECORD_CHARACTERS
from workers.records import MAX_BODY_CHARACTERS

csv.field_size_limit(2 * MAX_RECORD_CHARACTERS)  # the default is less than one long body

_DELIMITERS = ",\t;|"
_LONGEST_HEADER = 20_000

QUOTE_THE_BODY = "put the whole body in double quotes, and double each quote inside it"
BAD_QUOTE = f"a double quote is not opened, closed or doubled; {QUOTE_THE_BODY}"
_TOO_LONG = f"the row is over {MAX_RECORD_CHARACTERS:,} characters, or a double quote is not closed; mend or split it"


@dataclass(frozen=True, slots=True)
class Row:
    first: int  # physical lines
    last: int
    text: str
    cells: list[str]
    fault: str = ""


@dataclass(frozen=True, slots=True)
class Table:
    delimiter: str
    is_padded: bool  # its header has a space after the delimiter
    layout: Layout

    @property
    def width(self) -> int:
        return len(self.layout.names)

    def cell(self, row: Row, field: str) -> str:
        place = self.layout.position(field)
        return row.cells[place] if place is not None and place < len(row.cells) else ""

    def has_quoted_body(self, row: Row) -> bool:
        return '"{}"'.format(self.cell(row, "body").replace('"', '""')) in row.text


def header_candidates(lines: Sequence[str]) -> list[tuple[int, str, list[str]]]:
    """Each line as each delimiter would divide it, the comma first: the line's index, the delimiter and the cells."""
    return [
        (index, delimiter, next(csv.reader([line[:_LONGEST_HEADER]], delimiter=delimiter, skipinitialspace=True), []))
        for index, line in enumerate(lines)
        for delimiter in _DELIMITERS
    ]


def rows(numbered: Iterator[tuple[int, str]], table: Table) -> Iterator[Row]:
    """Parse strictly. The lines that a broken row took are read again, as they may be articles of their own."""
    again: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []
    reread_until = 0

    def row_lines() -> Iterator[str]:
        size = 0
        while line := again.popleft() if again else next(numbered, None):
            if taken or line[1] != "\n":
                taken.append(line)
                size += len(line[1])
                if size > MAX_RECORD_CHARACTERS or len(taken) > MAX_BODY_CHARACTERS:
                    raise csv.Error(_TOO_LONG)
                yield line[1]

    while True:
        taken.clear()
        try:
            cells = next(csv.reader(row_lines(), delimiter=table.delimiter, skipinitialspace=True, strict=True), None)
            if cells is None:
                return
            if len(taken) > 1 and _is_a_later_row(taken[-1][1], table):
                raise csv.Error(BAD_QUOTE)
            yield Row(taken[0][0], taken[-1][0], "".join(text for _, text in taken), cells)
        except csv.Error as error:
            first, text = taken[0]
            # No line is read a third time, so that time stays linear.
            spent = [number for number, _ in taken[1:] if number <= reread_until]
            again.extendleft(reversed(taken[1 + len(spent) :]))
            reread_until = max(reread_until, taken[-1][0])
            cells = [cell.strip() for cell in text.split(table.delimiter, table.width)]
            fault = _TOO_LONG if str(error) == _TOO_LONG else BAD_QUOTE
            is_prose = fault == BAD_QUOTE and not spent and _quotes_are_prose(cells, table)
            yield Row(first, max([first, *spent]), text, cells, "" if is_prose else fault)


def _is_a_later_row(line: str, table: Table) -> bool:
    """Whether a quoted cell's last line is really a row, as `a7,제목,본문"` is and `1,200명이다."` is not."""
    inside = line.replace('""', "").partition('"')[0]
    starts_with_id = re.match(rf"[\w.:/-]{{1,80}}{re.escape(table.delimiter)}(?!\d{{3}}(?!\d)|\s)", inside, re.ASCII)
    body_place = table.layout.position("body")
    can_start_with_id = body_place and table.layout.position("title") != 0
    return bool(starts_with_id and can_start_with_id) and inside.count(table.delimiter) >= (body_place or 0)


def _quotes_are_prose(cells: list[str], table: Table) -> bool:
    """A file written without quoting has cells that merely begin with a quotation: `"물가 잡겠다" 정부 발표`."""
    return len(cells) == table.width and all(
        cell.count('"') % 2 == 0 and (table.delimiter == "\t" or not cell.endswith('"'))
        for cell in cells
        if cell.startswith('"')
    )
