"""Picks a file's reader by its suffix, and turns whatever stops that reader into a `Rejection`."""

import gzip
import io
import zlib
from collections.abc import Callable, Iterator
from pathlib import PurePath
from pkgutil import resolve_name
from types import MappingProxyType
from typing import BinaryIO, cast

from workers.readers.columns import Columns
from workers.readers.decoding import composed
from workers.readers.limits import MAX_GZIP_BYTES, MEGABYTE, NO_ARTICLE, Unreadable, check_expansion, shown
from workers.records import Record, Rejection

Reader = Callable[[str, BinaryIO, Columns], Iterator[Record | Rejection]]
NO_COLUMNS: Columns = MappingProxyType({})

# By name, so that a format's library is loaded only when a file needs it.
_READERS = {
    "json_files:read_lines": (".jsonl", ".ndjson"),
    "json_files:read_document": (".json", ".ninjs", ".jsonld"),
    "delimited:read": (".csv", ".tsv"),
    "plain_text:read": (".txt",),
    "workbooks:read": (".xlsx", ".xlsm"),
    "pages:read": (".html", ".htm", ".xhtml"),
    "xml_files:read": (".xml", ".rss", ".atom", ".rdf", ".newsml", ".nml", ".nitf"),
}
_GZIP_SIGNATURE = b"\x1f\x8b"
_BY_SUFFIX = {suffix: reader for reader, suffixes in _READERS.items() for suffix in suffixes}


def read_stream(name: str, stream: BinaryIO, columns: Columns = NO_COLUMNS) -> Iterator[Record | Rejection]:
    """Read one seekable stream, and leave it open. `name` picks the format and starts every origin."""
    lowered = name.lower()
    suffix = PurePath(lowered.removesuffix(".gz")).suffix
    return _read(printable(name), stream, columns, suffix, compressed=lowered.endswith(".gz"))


def read_feed(name: str, data: bytes) -> Iterator[Record | Rejection]:
    """Read a fetched RSS or Atom feed, whatever its address looks like."""
    return _read(printable(name), io.BytesIO(data), NO_COLUMNS, ".xml", compressed=data.startswith(_GZIP_SIGNATURE))


def next_page(url: str, data: bytes) -> str | None:
    """The address that the feed fetched from `url` gives for its next page. It may be on any host."""
    from workers.readers import xml_files

    stream: BinaryIO = io.BytesIO(data)
    try:
        return xml_files.next_page(url, _decompressed(stream) if data.startswith(_GZIP_SIGNATURE) else stream)
    except Unreadable:
        return None


def printable(name: str) -> str:
    """A file's name may be in any encoding, but an origin has to be stored as UTF-8."""
    return composed(name.encode(errors="backslashreplace").decode().replace("\0", ""))


def unopenable(name: str, error: OSError) -> Rejection:
    cause = f"cannot be read ({error.strerror or error}); check the path and its permissions"
    return Rejection(origin=printable(name), cause=printable(cause))


def _read(name: str, stream: BinaryIO, columns: Columns, suffix: str, compressed: bool) -> Iterator[Record | Rejection]:
    try:
        reader = _reader(suffix)
        if compressed:
            stream = _decompressed(stream)
        stream.seek(0)
        if not stream.read(1):
            raise Unreadable("the file is empty; export it again")
        items = reader(name, stream, columns)
        if first := next(items, None):
            yield first
            yield from items
        elif suffix not in _READERS["xml_files:read"]:  # that reader knows an empty feed from a faulty one
            raise Unreadable(NO_ARTICLE)
    except Unreadable as error:
        yield Rejection(origin=name, cause=str(error))


def _reader(suffix: str) -> Reader:
    if suffix not in _BY_SUFFIX:
        kind = f"{shown(suffix)} files" if suffix else "files without a suffix"
        raise Unreadable(f"{kind} are not read; save it as JSONL, JSON, CSV, TSV, TXT, XLSX, HTML or XML")
    return cast(Reader, resolve_name(f"workers.readers.{_BY_SUFFIX[suffix]}"))


def _decompressed(stream: BinaryIO) -> BinaryIO:
    """Run through the file once first: its checksum comes last, and no article of a damaged file may be given."""
    stream.seek(0)
    content = gzip.GzipFile(fileobj=stream, mode="rb")
    try:
        while content.read(MEGABYTE):
            check_expansion(stream.tell(), content.tell(), MAX_GZIP_BYTES)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise Unreadable(f"the gzip file is damaged or incomplete ({error}); copy it again") from error
    return cast(BinaryIO, content)
