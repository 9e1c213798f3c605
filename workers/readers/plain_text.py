"""Text files: one article, `title TAB body`, a line of that for each article, or a table saved by Excel as text."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from workers.readers import decoding, delimited
from workers.readers.articles import article
from workers.readers.columns import Columns, layout_of
from workers.readers.limits import Unreadable
from workers.readers.teasers import ends_sentence
from workers.records import Record, Rejection

_TITLED = re.compile(r"^(?P<title>[^\t\n]{0,200}\S)(?<!다\.) *\t(?P<body>[^\n]*)", re.MULTILINE)
_SHORT_CELL = re.compile(r"(?:(?!다\.)[^\t]){1,200}\t\s*\S")  # a second cell that is no story, and a third
_FILLED_LINE = re.compile(r"^[^\S\n]*\S", re.MULTILINE)


def read(name: str, stream: BinaryIO, columns: Columns) -> Iterator[Record | Rejection]:
    whole = decoding.document(stream)
    start = _FILLED_LINE.search(whole)
    if not start:
        return
    text, first_line = whole[start.start() :], whole.count("\n", 0, start.start()) + 1
    titled = _TITLED.match(text)
    if not titled:
        yield article(f"{name}:{first_line}", {"body": text})
    elif _is_header(titled[0], columns):
        yield from delimited.read(name, stream, columns)
    elif _SHORT_CELL.match(titled["body"]):
        raise Unreadable("the first line has over two tab-separated cells; add a header row that names the body")
    elif not any(ends_sentence(later["body"]) for later in _TITLED.finditer(text, titled.end())):
        yield article(f"{name}:{first_line}", {"title": titled["title"], "body": text[titled.start("body") :]})
    else:
        yield from _one_to_a_line(name, text, first_line)


def _is_header(line: str, columns: Columns) -> bool:
    """Two known names, as a title alone may well be `[전문]`."""
    layout = layout_of(line[:2_000].split("\t"), columns)
    return layout.holds_articles and len(layout.fields) > 1


def _one_to_a_line(name: str, text: str, first_line: int) -> Iterator[Record | Rejection]:
    lines = [(number, line) for number, line in enumerate(text.split("\n"), first_line) if line.strip()]
    for number, line in lines:
        if "\t" not in line:
            raise Unreadable(
                f"several lines are a title, a tab and a body, but line {number} is not, so it is unclear where each "
                "article ends; put each article on one line, or in a file of its own"
            )
    for number, line in lines:
        title, _, body = line.partition("\t")
        yield article(f"{name}:{number}", {"title": title, "body": body})
