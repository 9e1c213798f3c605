"""HTML to text with its paragraph breaks, and without what a reader of the page would not take for the story."""

import html
import re
from collections.abc import Iterator
from itertools import pairwise

from lxml import etree
from lxml.html import defs

from pipeline.marks import Style
from pipeline.tables import words
from workers.readers.limits import MAX_HTML_TAGS, MAX_NESTING, Unreadable
from workers.readers.stories import Story, story_from

Element = etree._Element

_CAPTIONS = words("workers.readers", "captions.txt")
_FURNITURE = words("workers.readers", "furniture.txt") | _CAPTIONS
_TAGS = defs.tags | {"main", "picture", "template", "svg", "path", "center", "o:p"}
_BLOCKS = defs.block_tags - {"td", "th", "del", "ins"} | {"article", "section", "main", "header", "figure", "hl2"}
_UNSPOKEN = {"head", "title", "script", "style", "noscript", "template", "svg", "iframe", "object", "video", "audio"}
_UNSPOKEN |= {"button", "select", "textarea", "nav", "aside", "footer", "figcaption", "caption", "del", "s", "strike"}
_UNSPOKEN |= {"rt", "rp", "media", "body.head"}  # ruby readings, and NITF's photos and headlines
_CAPTION_TAGS = ("figcaption", "caption", "figure", "table", "media")
_HEADINGS = ("h2", "h3", "h4", "h5", "h6", "hl2")
_LONGEST_CAPTION = 300
_RAISED = str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻")  # or 10<sup>3</sup> would become 103

_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_BOLD = re.compile(r"font-weight\s*:\s*(?:bold|[6-9]00)", re.IGNORECASE)
_SHOWN_TEXT = etree.XPath(".//text()[not(ancestor::script or ancestor::style or ancestor::button)]")
_NAME_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
_BARE_TAG = re.compile(r"<([A-Za-z][^\s<>=/]{0,40})([^<>=]{0,200})>")  # no attribute values: <p>, but also <K리그>
_CLOSING_TAG = re.compile(r"</([A-Za-z][^\s<>]{0,40})")
_BLOCK_TAG = re.compile(r"<(?:p|br|div|li|tr)\b", re.IGNORECASE)
_MEANT_BREAK = re.compile(r"(?<=[.?!])[ \t]{0,20}\n(?=[^\s<])|(?<=[^\s>])[ \t]{0,20}\n[ \t]{0,20}\n")


def parse(source: str) -> Element:
    """Korean prose puts titles in angle brackets, and a parser would drop `<Parasite>` as an unknown tag."""
    if source.count("<") > MAX_HTML_TAGS:
        raise Unreadable(f"the HTML has over {MAX_HTML_TAGS:,} tags; send the story as text")
    closed = {name.lower() for name in _CLOSING_TAG.findall(source)}

    def escaped_if_prose(tag: re.Match[str]) -> str:
        name, is_alone = tag[1].lower(), not tag[2].strip(" /")
        is_tag = (name in _TAGS or name in closed) and (is_alone or tag[0].islower())
        is_unclosed_word = tag[1] != name and name not in closed and name not in ("br", "p", "hr", "li", "td", "tr")
        would_hide_the_rest = name in _UNSPOKEN and name not in closed and name != "head" and not tag[2].endswith("/")
        return tag[0] if is_tag and not is_unclosed_word and not would_hide_the_rest else html.escape(tag[0])

    closed_part, end, rest = source.rpartition("-->")
    source = closed_part + end + rest.replace("<!--", "&lt;!--")  # a comment that is never closed would take the rest
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    # Text after a misplaced </body> or </html> is still shown by a browser.
    source = re.sub(r"</(?:body|html)\s*>", "", _BARE_TAG.sub(escaped_if_prose, source), flags=re.IGNORECASE)
    root = etree.fromstring(source.encode(), parser)
    if any(error.level == etree.ErrorLevels.FATAL for error in parser.error_log):  # the parser has stopped short
        raise Unreadable(f"the HTML is nested over {MAX_NESTING} levels deep or is too large; send the story as text")
    return etree.Element("html") if root is None else root


def parse_field(source: str) -> Element:
    """A body field is often plain text with a few tags in it, and then its own line breaks count."""
    if "\n" in source and _BLOCK_TAG.search(source):
        return parse(_MEANT_BREAK.sub(lambda gap: "<br>" * gap[0].count("\n"), source))
    return parse(source.replace("\n", "<br>"))


def content_of(element: Element | None) -> str | Story:
    """An XML element's own text, which may be escaped HTML, or else the story in the markup inside it."""
    if element is None:
        return ""
    return story_of(element) if len(element) else (element.text or "").strip()


def text_in(element: Element | None) -> str:
    content = content_of(element)
    return content.plain if isinstance(content, Story) else content


def story_of(*parts: Element) -> Story:
    runs = (run for part in parts for run in (*pieces(part), (None, "\n\n", Style.PLAIN)))
    return story_from((text, style) for _, text, style in runs)


def pieces(root: Element) -> Iterator[tuple[Element | None, str, Style]]:
    """The story's text, breaks and captions in order, each with the element that it is directly in."""
    whole = length_of(root)
    walk = etree.iterwalk(root, events=("start", "end"))
    styles = [Style.PLAIN]
    for event, element in walk:
        tag = tag_of(element)
        if tag in _BLOCKS or tag in ("td", "th"):
            yield element, "\n\n" if tag in _BLOCKS else " ", Style.PLAIN
        if event == "end":
            styles.pop()
            if element.tail and element is not root:
                yield element.getparent(), element.tail.replace("\n", " "), styles[-1]
            continue
        styles.append(_style(element, tag, styles[-1]))
        if element is not root and is_furniture(element, whole):
            walk.skip_subtree()
            if caption := _caption(element, tag):
                yield element, caption, Style.CAPTION
        elif tag == "br":
            yield element, "\n", Style.PLAIN
        elif element.text:
            text = element.text if tag == "pre" else element.text.replace("\n", " ")
            yield element, text.translate(_RAISED) if tag == "sup" else text, styles[-1]


def _style(element: Element, tag: str, around: Style) -> Style:
    if tag in _HEADINGS or around is Style.HEADING:
        return Style.HEADING
    return Style.BOLD if tag in ("b", "strong") or _BOLD.search(element.get("style", "")) else around


def _caption(furniture: Element, tag: str) -> str:
    if is_hidden(furniture) or (tag not in _CAPTION_TAGS and _CAPTIONS.isdisjoint(name_words(furniture))):
        return ""
    return " ".join(" ".join(_SHOWN_TEXT(furniture)).split())


def tag_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def length_of(element: Element) -> int:
    return len(str(element.xpath("normalize-space()")))


def is_hidden(element: Element) -> bool:
    return element.get("hidden") is not None or bool(_HIDDEN.search(element.get("style", "")))


def name_words(element: Element) -> list[str]:
    """The words of an element's class and id, and each two neighbours joined."""
    name = [word.lower() for word in _NAME_WORD.findall(f"{element.get('class', '')} {element.get('id', '')}")]
    return [*name, *map("".join, pairwise(name))]


def is_furniture(element: Element, story_length: int) -> bool:
    """A class name is only a hint: `<div class="story with-ads">` around the whole text is still the story.

    NITF's note of type "npa" is for editors and not for publication.
    """
    tag = tag_of(element)
    if tag in _UNSPOKEN or is_hidden(element) or (tag == "note" and element.get("type", "").lower() == "npa"):
        return True
    if tag in ("figure", "table") and element.find(".//{*}img") is not None:
        length = length_of(element)
        return length <= _LONGEST_CAPTION and length < story_length
    if not element.attrib or _FURNITURE.isdisjoint(name_words(element)):
        return False
    length = length_of(element)
    return length < story_length and (length <= _LONGEST_CAPTION or length < story_length / 2)
