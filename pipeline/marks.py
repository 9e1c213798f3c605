"""The Markdown by which a body says that a whole line was a heading, bold or a caption."""

import re
from enum import Enum


class Style(Enum):
    """Each value is the form of a line in that style."""

    PLAIN = "{}"
    HEADING = "## {}"
    BOLD = "**{}**"
    CAPTION = "![{}]()"


MARKED_LINE = re.compile(
    r"^(?:## (?P<heading>.+)|\*\*(?P<bold>\S(?:.*\S)?)\*\*|!\[(?P<caption>.+)\]\(\))$", re.MULTILINE
)


def unmarked(body: str) -> str:
    """The story alone. A caption leaves an empty line."""
    return MARKED_LINE.sub(lambda line: line["heading"] or line["bold"] or "", body)
