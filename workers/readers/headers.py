"""Finds a table's header below any title rows, and tells the rows of articles from the rest."""

import re
from collections.abc import Sequence

from workers.readers.columns import Columns, Layout, layout_of, no_column
from workers.readers.limits import Unreadable

SEARCHED_ROWS = 30
_TEXT_FORMULA = re.compile(r'="([^"]*)"')  # ="007", by which an export stops Excel from dropping the zeros


class NoHeader(Unreadable):
    pass


def find_header(candidates: Sequence[Sequence[object]], columns: Columns) -> tuple[int, Layout]:
    """The candidate row that names the most fields, and its layout."""
    layouts = [layout_of(_names(cells), columns) for cells in candidates]
    if not any(layout.names for layout in layouts):
        raise NoHeader("there is nothing but empty rows where the header should be; export the file again")
    best = max(layouts, key=lambda layout: (layout.holds_articles, len(layout.fields)))
    if not best.holds_articles:
        likely = max(layouts, key=lambda layout: (len(layout.fields), sum(map(bool, layout.names))))
        raise NoHeader(f"{no_column('body', likely.names, columns)}, or add a header row")
    for field, name in columns.items():
        if name and field not in best.fields:
            raise no_column(field, best.names, columns)
    return layouts.index(best), best


def _names(cells: Sequence[object]) -> list[str]:
    names = ["" if cell is None else str(cell).strip() for cell in cells]
    while names and not names[-1]:
        names.pop()
    return names


def is_filler(cells: Sequence[object], layout: Layout) -> bool:
    """An empty row, or the header again where exports were joined."""
    names = tuple(_names(cells))
    return not names or names == layout.names


def trimmed(cell: str) -> str:
    formula = _TEXT_FORMULA.fullmatch(cell := cell.strip())
    return formula[1] if formula else cell
