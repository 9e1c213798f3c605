"""XML files. The root element says whether one is a feed, NewsML or NITF; each item goes to that format's reader."""

import html
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO
from urllib.parse import urljoin

from lxml import etree

from workers.readers import decoding, feeds, newsml
from workers.readers.columns import Columns
from workers.readers.limits import MAX_NESTING, NO_ARTICLE, Unreadable, shown
from workers.readers.markup import Element, tag_of
from workers.records import Record, Rejection

_ITEM_READERS = {
    "item": feeds.read_rss_item,
    "entry": feeds.read_atom_entry,
    "deleted-entry": feeds.read_deleted_entry,
    "newsItem": newsml.read_g2_item,
    "NewsItem": newsml.read_version_1_item,
    "nitf": newsml.read_nitf,
}
_ITEM_LISTS = ("rss", "channel", "RDF", "feed", "itemSet", "NewsML")
_FEEDS = ("rss", "RDF", "feed")
_ROOTS = (*_FEEDS, "entry", "deleted-entry", "newsMessage", "newsItem", "NewsML", "nitf")
_MOST_PREFIXES = 100
_CHUNK = 65_536

_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_PREFIX = re.compile(r"<([A-Za-z][\w-]{0,30}):[A-Za-z]|\s([A-Za-z][\w-]{0,30}):[\w-]{1,40}=[\"']", re.ASCII)
_ROOT_TAG = re.compile(r"(?:\s|<!--.*?-->|<[!?][^>]*+>)*+<[\w:.-]+(?P<attributes>[^>]*)", re.DOTALL)
_AMPERSAND = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!(?:amp|lt|gt|quot|apos);)(?:#?\w{1,32};)?", re.DOTALL)


def read(name: str, stream: BinaryIO, columns: Columns) -> Iterator[Record | Rejection]:
    source = _well_formed(decoding.document(stream))
    if re.match(r"\s*<(?:!doctype\s+)?html", source, re.IGNORECASE):
        raise Unreadable("this is a web page, not a feed; check the address, or save the page as .html")
    number = 0
    may_be_empty = True  # a feed may have no news today, unless its items are only in a form that is not read
    try:
        for event, element in _events(source):
            tag, parent = tag_of(element), element.getparent()
            if parent is None and tag not in _ROOTS:
                raise Unreadable(f"XML with the root {shown(tag)} is not read; send RSS, Atom, NewsML or NITF")
            if tag.lower() in ("item", "entry") or (parent is None and tag not in _FEEDS):
                may_be_empty = False
            if event == "end" and tag in _ITEM_READERS and (parent is None or tag_of(parent) in _ITEM_LISTS):
                number += 1
                origin = f"{name}:item {number}"
                try:
                    yield _ITEM_READERS[tag](origin, element)
                except Unreadable as error:
                    yield Rejection(origin=origin, cause=str(error))
                element.clear()
        if not number and not may_be_empty:
            raise Unreadable(NO_ARTICLE)
    except etree.XMLSyntaxError as error:
        fault = f"is broken or incomplete ({shown(error.msg)})"
        if "XML_PARSE_HUGE" in error.msg:  # how libxml2 reports each of its limits
            fault = f"is nested over {MAX_NESTING} levels deep or has a text of over 10 MB"
        cause = f"the XML {fault}, and nothing after that is read; mend it, or export it again"
        yield Rejection(origin=f"{name}:{error.lineno or 1}", cause=cause)


def next_page(url: str, stream: BinaryIO) -> str | None:
    """The address of the feed's next page, as in RFC 5005. Reading the feed reports whatever is wrong with it."""
    with suppress(Unreadable, etree.XMLSyntaxError, ValueError):
        for _, link in _events(_well_formed(decoding.document(stream))):
            parent = link.getparent()
            is_the_feeds = tag_of(link) == "link" and parent is not None and tag_of(parent) in ("feed", "channel")
            if is_the_feeds and link.get("rel", "").rpartition("/")[2] == "next" and link.get("href"):
                return urljoin(urljoin(url, link.base or ""), link.get("href", "").strip())
    return None


def _events(source: str) -> Iterator[tuple[str, Element]]:
    """Like `iterparse`, but what was parsed before an error is still given."""
    parser = etree.XMLPullParser(("start", "end"), resolve_entities=False, remove_comments=True, remove_pis=True)
    for start in range(0, len(source), _CHUNK):
        try:
            parser.feed(source[start : start + _CHUNK].encode())
        except etree.XMLSyntaxError:
            yield from parser.read_events()
            raise
        for fault in parser.feed_error_log.filter_from_errors():  # not fatal, but it may hide an element
            raise Unreadable(f"the XML is broken at line {fault.line} ({shown(fault.message)}); mend it there")
        yield from parser.read_events()
    parser.close()  # its events are not given: it ends whatever a truncated file left open


def _well_formed(source: str) -> str:
    """Mend the slips that feeds commonly have and that leave no doubt: `&nbsp;`, a bare `&`, a control character."""
    if "<!ENTITY" in source:
        raise Unreadable("the XML declares entities, which can expand without bound; write their text out")
    source = _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), source)  # it may name another encoding
    return _with_prefixes_declared(_CONTROL.sub(" ", _AMPERSAND.sub(_escaped, source)))


def _with_prefixes_declared(source: str) -> str:
    """Declare on the root every prefix that it does not. A declaration further in still overrides these."""
    root = _ROOT_TAG.match(source)
    if not root:
        return source
    used = dict.fromkeys(element or attribute for element, attribute in _PREFIX.findall(source))
    declared = {"xml", "xmlns", *re.findall(r"xmlns:([\w-]+)", root["attributes"])}
    missing = [prefix for prefix in used if prefix not in declared][:_MOST_PREFIXES]
    added = "".join(f" xmlns:{prefix}='{feeds.NAMESPACES.get(prefix, 'urn:' + prefix)}'" for prefix in missing)
    return source[: root.start("attributes")] + added + source[root.start("attributes") :]


def _escaped(found: re.Match[str]) -> str:
    return found[0] if found[0].startswith("<") else html.escape(html.unescape(found[0]) if ";" in found[0] else "&")
