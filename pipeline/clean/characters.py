"""The plain spelling of entities, invisible characters, odd spaces, line ends and decomposed Hangul."""

import html
import re
import unicodedata
from html.entities import html5

from pipeline.korean.paragraphs import LINE_BREAKS

# &lt; and &#39;, also when a feed has escaped them again: &amp;lt;
_ENTITY = r"&(?:amp;){0,3}(?:[A-Za-z][A-Za-z0-9]{1,9}|#\d{1,7}|#[xX][0-9A-Fa-f]{1,6});|&nbsp"
# R&D;, as a page that took &D for an entity closes it
_FALSE_ENTITY = "&[A-Z];"
_INVISIBLE = (
    "\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    "\ufe00-\ufe0f\ufeff\ufff9-\ufffc"
)
_ODD_SPACE = "\t\xa0\u1680\u2000-\u200a\u202f\u205f\u2800\u3000\u3164\uffa0"
_WIDE_SEPARATORS = "｜＝"
_DECOMPOSED = "[\u1100-\u1112][\u1161-\u1175][\u11a8-\u11c2]?|[가-힣][\u11a8-\u11c2]"
_ODD_BREAKS = LINE_BREAKS.replace("\n", "")
_ODD_LINE_END = f"\r\n|[{_ODD_BREAKS}]"

ODDITY = re.compile(
    f"{_ENTITY}|{_FALSE_ENTITY}|[{_INVISIBLE}]+|[{_ODD_SPACE}]+|(?:{_DECOMPOSED})+|{_ODD_LINE_END}|[{_WIDE_SEPARATORS}]"
)
# Every oddity has one of these, which are much quicker to look for.
ODD_CHARACTER = re.compile(f"[&{_INVISIBLE}{_ODD_SPACE}\u1100-\u11c2{_ODD_BREAKS}{_WIDE_SEPARATORS}]")

_INVISIBLES = re.compile(f"[{_INVISIBLE}]")
_ODD_SPACES = re.compile(f"[{_ODD_SPACE}]")
_ODD_LINE_ENDS = re.compile(_ODD_LINE_END)
_NARROWED = str.maketrans(_WIDE_SEPARATORS, "|=")
_REPEATED_ESCAPE = re.compile(r"^&(?:amp;)+(?=.)")


def respelled(oddity: str) -> str:
    if re.fullmatch(_FALSE_ENTITY, oddity):
        return oddity[:-1]
    if oddity.startswith("&"):
        entity = _REPEATED_ESCAPE.sub("&", oddity)
        # html.unescape would read a known name out of the front of an unknown one: &notes; as ¬es;
        oddity = html.unescape(entity) if entity[1:2] == "#" or entity[1:] in html5 else entity
    visible = _INVISIBLES.sub("", oddity).translate(_NARROWED)
    return unicodedata.normalize("NFC", _ODD_SPACES.sub(" ", _ODD_LINE_ENDS.sub("\n", visible)))
