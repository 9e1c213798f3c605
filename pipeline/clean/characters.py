"""The plain spelling of entities, escapes, invisible characters, odd spaces, line ends and decomposed Hangul."""

import html
import re
import unicodedata
from functools import lru_cache
from html.entities import html5

from pipeline.korean.paragraphs import LINE_BREAKS

# &lt; and &#39;, also when a feed has escaped them again: &amp;lt;
_ENTITY = r"&(?:amp;){0,3}(?:[A-Za-z][A-Za-z0-9]{1,9}|#\d{1,7}|#[xX][0-9A-Fa-f]{1,6});|&nbsp"
# R&D;, as a page that took &D for an entity closes it
_FALSE_ENTITY = "&[A-Z];"
# What JSON and Excel write for a character. The \n of C:\new is none.
_ESCAPE = r"""(?<![A-Za-z]:)(?:\\{1,2}[nrt])++(?![a-z])|\\["']|\\u(?![Dd][89A-Fa-f])[0-9A-Fa-f]{4}|_x00[01][0-9A-F]_"""
_INVISIBLE = (
    "\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    "\ufe00-\ufe0f\ufeff\ufff9-\ufffc"
)
_ODD_SPACE = "\t\xa0\u1680\u2000-\u200a\u202f\u205f\u2800\u3000\u3164\uffa0"
_WIDE_MARKS = "｜＝．❓❔"
_DECOMPOSED = "[\u1100-\u1112][\u1161-\u1175][\u11a8-\u11c2]?|[가-힣][\u11a8-\u11c2]"
_ODD_BREAKS = LINE_BREAKS.replace("\n", "")
_ODD_LINE_END = f"\r\n|[{_ODD_BREAKS}]"
_ODD = f"{_INVISIBLE}{_ODD_SPACE}{_ODD_BREAKS}{_WIDE_MARKS}"

ODDITY = re.compile(f"{_ENTITY}|{_FALSE_ENTITY}|{_ESCAPE}|(?:\r\n|[{_ODD}])+|(?:{_DECOMPOSED})+")
# Every oddity has one of these, which are much quicker to look for.
ODD_CHARACTER = re.compile(rf"[&\\_{_ODD}\u1100-\u11c2]")

_PLAIN = re.compile(f"(?P<invisible>[{_INVISIBLE}])|(?P<space>[{_ODD_SPACE}])|(?P<line_end>{_ODD_LINE_END})")
_PLAIN_FORMS = {"invisible": "", "space": " ", "line_end": "\n"}
_NARROWED = str.maketrans(_WIDE_MARKS, "|=.??")


@lru_cache(maxsize=256)
def respelled(oddity: str) -> str:
    if re.fullmatch(_FALSE_ENTITY, oddity):
        return oddity[:-1]
    if oddity.startswith("&"):
        entity = re.sub("^&(?:amp;)+(?=.)", "&", oddity)
        # html.unescape would read a known name out of the front of an unknown one: &notes; as ¬es;
        oddity = html.unescape(entity) if entity[1:2] == "#" or entity[1:] in html5 else entity
    elif re.fullmatch(_ESCAPE, oddity):
        oddity = _unescaped(oddity)
    plain = _PLAIN.sub(lambda odd: _PLAIN_FORMS[str(odd.lastgroup)], oddity)
    return unicodedata.normalize("NFC", plain.translate(_NARROWED))


def _unescaped(escape: str) -> str:
    """Excel writes _x000D_ before a line feed, which alone ends the line."""
    if escape.startswith("_"):
        return "" if escape == "_x000D_" else chr(int(escape[2:-1], 16))
    return escape.replace("\\\\", "\\").encode().decode("unicode_escape")
