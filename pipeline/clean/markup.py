"""What a page's encoding left in the text: entities, odd characters and HTML tags."""

import re
from collections.abc import Iterator

from pipeline.clean.characters import ODD_CHARACTER, ODDITY, respelled
from pipeline.clean.guard import Reason, edit
from pipeline.edits import Edit

# Only HTML's own names count, since Korean papers put titles in angle brackets: <Parasite>
_BLOCK = "p|div|br|hr|li|ul|ol|dl|dt|dd|tr|table|tbody|thead|h[1-6]|blockquote|section|article|figure|figcaption|center"
_INLINE = "a|b|i|u|em|strong|span|font|sup|sub|small|mark|img|iframe|video|source|td|th|html|body"
_LEFT_OPEN = ("BR", "HR", "IMG", "P", "LI", "DT", "DD", "TR", "TD", "TH")
_ATTRIBUTES = r"(?:\s[^<>=]{1,40}=[^<>]{0,1000})?\s?/?"
_TAG = re.compile(
    r"<!--[^<>]{0,2000}-->"
    r"|<(?P<hidden>script|style)\b[^<>]{0,300}>[^<]{0,20000}</(?P=hidden)>"
    rf"|</?(?:(?P<block>{_BLOCK})|(?P<inline>{_INLINE})){_ATTRIBUTES}>",
    re.IGNORECASE,
)


def odd_characters(text: str) -> Iterator[Edit]:
    end = 0
    while odd := ODD_CHARACTER.search(text, end):
        # A decomposed final consonant belongs to the syllable before it.
        match = ODDITY.match(text, max(odd.start() - 1, end)) or ODDITY.match(text, odd.start())
        if match:
            yield edit(*match.span(), Reason.CHARACTER, respelled(match[0]))
        end = (match or odd).end()


def tags(text: str) -> Iterator[Edit]:
    found = list(_TAG.finditer(text))
    closed = {match[0].replace("/", "").lower() for match in found if match[0][1] == "/"}
    for match in found:
        name = match["inline"] or ""
        if not _is_title(match[0], closed):
            gap = "\n" if match["block"] else " " if name.lower() in ("td", "th") else ""
            yield edit(*match.span(), Reason.MARKUP, gap)


def _is_title(tag: str, closed: set[str]) -> bool:
    """A capitalised name that nothing closes is an initial or a title: <A>, <Body>."""
    name = tag[1:-1]
    return name.isalnum() and name[0].isupper() and name.upper() not in _LEFT_OPEN and tag.lower() not in closed
