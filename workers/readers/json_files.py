"""JSON Lines, and JSON files that hold an article, a list of them or a wrapper around one."""

import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import BinaryIO

from workers.readers import decoding, identity, ninjs
from workers.readers.columns import Columns
from workers.readers.json_shapes import Found, holds_article, items_in, read_broken_item, read_item
from workers.readers.limits import MAX_JSON_VALUES, MAX_NESTING, MAX_RECORD_CHARACTERS, Unreadable, shown
from workers.readers.values import Number, is_blank
from workers.records import Record, Rejection

_TOO_DEEP = f"the JSON is nested over {MAX_NESTING} levels deep; flatten it"
_NOT_SPACE = re.compile(r"\S")
_NEXT_KEY = re.compile(r'\s*[{,]\s*"([^"\\]{1,200})"\s*:\s*')
_VALUE_END = re.compile(r"\s*[,}]")


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Keep both values of a repeated key, under names that then compete like two columns."""
    found = dict(pairs)
    if len(found) < len(pairs):
        found |= {key + " ": value for key, value in reversed(pairs) if value is not found[key]}
    return found


_DECODER = json.JSONDecoder(
    object_pairs_hook=_object, parse_int=Number, parse_float=Number, parse_constant=lambda _: None, strict=False
)


def read_lines(name: str, stream: BinaryIO, columns: Columns) -> Iterator[Record | Rejection]:
    for number, line in enumerate(decoding.lines(stream), 1):
        if number == 1 and line.strip() in ("[", "{", "[{"):  # indented JSON under the wrong suffix
            yield from read_document(name, stream, columns)
            return
        if not line or line.isspace():
            continue
        origin = f"{name}:{number}"
        try:
            if len(line) > MAX_RECORD_CHARACTERS:
                raise Unreadable(f"the line is over {MAX_RECORD_CHARACTERS:,} characters; put one article on a line")
            for value in list(_values(line.rstrip().removesuffix(","))):
                items = items_in(value, columns) or [Found(value)]
                yield from (read_item(origin, item, columns) for item in items)
        except json.JSONDecodeError as error:
            cause = f"the line is not valid JSON ({error.msg}: column {error.colno}); write one whole object on a line"
            yield read_broken_item(origin, _pairs_before_fault(line), columns, cause)
        except Unreadable as error:
            yield read_broken_item(origin, _pairs_before_fault(line), columns, str(error))


def read_document(name: str, stream: BinaryIO, columns: Columns) -> Iterator[Record | Rejection]:
    text = decoding.document(stream)
    if re.match(r"\s*\{[^\n]*\}[ \t]*\n\s*\{", text):  # JSON Lines under the wrong suffix
        yield from read_lines(name, stream, columns)
        return
    if sum(map(text.count, ",[{")) > MAX_JSON_VALUES:
        raise Unreadable(f"the file has over {MAX_JSON_VALUES:,} values; split it, or send its articles as JSONL")
    try:
        items = [item for value in _values(text) for item in items_in(value, columns)]
    except json.JSONDecodeError as error:
        cause = f"the file is not valid JSON ({error.msg}: column {error.colno}); mend it there, or export it again"
        yield read_broken_item(f"{name}:{error.lineno}", _pairs_before_fault(text), columns, cause)
        return
    if not any(holds_article(item, columns) for item in items):
        del items[1:]  # one cause serves for the whole file
    for number, item in enumerate(items, 1):
        yield read_item(f"{name}:item {number}", item, columns)


def read_record(origin: str, data: bytes, id_: str) -> Record | Rejection:
    """One JSON object that was sent for the article of this id. The `Rejection` of anything else has no id."""
    if is_blank(id_):
        return Rejection(origin=origin, cause=f"the id {shown(id_)} stands for a missing value; send the article's own")
    try:
        identity.own_id(id_)
        values = list(_values(decoding.document(io.BytesIO(data), MAX_RECORD_CHARACTERS)))
    except json.JSONDecodeError as error:
        return Rejection(origin=origin, cause=f"it is not valid JSON ({error.msg}: column {error.colno})")
    except Unreadable as error:
        return Rejection(origin=origin, cause=str(error))
    found = items_in(values[0], {}) if len(values) == 1 and isinstance(values[0], dict) else []
    if len(found) != 1 or not isinstance(fields := found[0].value, dict):
        return Rejection(origin=origin, cause='it is not one JSON object with a "body"')
    if ninjs.is_item(fields):
        return replace(read_item(origin, found[0], {}), id=id_)
    item = read_item(
        origin, replace(found[0], value=fields | {"id": id_} if is_blank(fields.get("id")) else fields), {}
    )
    return item if item.id == id_ else Rejection(origin=origin, cause=f"the record's own id is not {shown(id_)}")


def _values(text: str) -> Iterator[object]:
    """The JSON values in a text: one, unless files were concatenated."""
    end = 0
    while start := _NOT_SPACE.search(text, end):
        try:
            value, end = _DECODER.raw_decode(text, start.start())
        except RecursionError:
            raise Unreadable(_TOO_DEEP) from None
        _check_nesting(value)
        yield value


def _check_nesting(value: object) -> None:
    level = [value]
    for _ in range(MAX_NESTING + 1):
        containers = [part for part in level if isinstance(part, dict | list)]
        if not containers:
            return
        level = [child for part in containers for child in (part.values() if isinstance(part, dict) else part)]
    raise Unreadable(_TOO_DEEP)


def _pairs_before_fault(text: str) -> dict[str, object]:
    """The first object's texts, numbers and flags, as far as they are whole."""
    pairs: dict[str, object] = {}
    end = 0
    with suppress(json.JSONDecodeError, RecursionError):
        while key := _NEXT_KEY.match(text, end):
            value, end = _DECODER.raw_decode(text, key.end())
            is_whole = _VALUE_END.match(text, end) or not (isinstance(value, Number) or _NOT_SPACE.search(text, end))
            if is_whole and not isinstance(value, dict | list):
                pairs[key[1]] = value
    return pairs
