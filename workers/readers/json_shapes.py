"""Where the articles are in a JSON value, and what the objects around and inside each one say about it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from workers.readers import blocks, ninjs
from workers.readers.articles import article, rejected
from workers.readers.clearance import clearance_of
from workers.readers.columns import Columns, key_of, layout_of, no_column
from workers.readers.limits import shown
from workers.readers.signals import Role, Signal, Trust
from workers.records import Record, Rejection

# Keys whose objects have text of their own that is no article.
_ATTACHMENTS = re.compile(
    "comment|repl[iy]|related|image|photo|caption|attach|association|error|previous|revisions|history|댓글|관련|사진",
    re.I,
)
# Keys whose objects hold more of the article's own fields.
_METADATA = ("meta", "metadata")
_SETTINGS = frozenset(
    {*_METADATA, "revision", "sys", "workflow", "planning", "scheduling", "schedule", "publishing", "publication"}
    | {"attributes", "properties", "additionalproperties", "flags", "settings", "options", "acf", "dates"}
)
# WordPress wraps a text as {"rendered": …}, MongoDB a time as {"$date": …}, and Arc a headline as {"basic": …}.
_WRAPPERS = ("rendered", "$date", "$numberLong", "basic")
_STRAPI_TIMES = (("createdAt", "updatedAt", "publishedAt"), ("created_at", "updated_at", "published_at"))


@dataclass(frozen=True, slots=True)
class Found:
    """What should be an article, with the signals of the objects that it was inside."""

    value: object
    inherited: tuple[Signal, ...] = ()


def items_in(value: object, columns: Columns, inherited: tuple[Signal, ...] = ()) -> list[Found]:
    """A list's items, a wrapper's contents, or else the value itself."""
    if isinstance(value, list):
        return [item for part in value for item in items_in(part, columns, inherited)]
    if isinstance(value, str) and any(
        signal.role.field == "withdrawn" and signal.value is True for signal in inherited
    ):
        return [Found({"id": value}, inherited)]  # {"deleted": ["a1", "a2"]}
    if not isinstance(value, dict) or _has_body(value, columns):
        return [Found(value, inherited)]
    wrapped = list(_wrapped(value, columns, inherited))
    if not any(isinstance(item.value, dict) and _has_body(item.value, columns) for item in wrapped):
        itself = Found(value, inherited)
        if not wrapped or (holds_article(itself, columns) and clearance_of(_signals(value, columns)).withdrawn):
            return [itself]  # and not its author or section, which have an id and a status too
    return wrapped


def holds_article(item: Found, columns: Columns) -> bool:
    if not isinstance(item.value, dict):
        return False
    layout = layout_of(tuple(item.value), columns)
    is_listed_as_deleted = bool(layout.fields & {"id", "url"}) and clearance_of(item.inherited).withdrawn
    return layout.holds_articles or ninjs.is_item(item.value) or is_listed_as_deleted


def read_item(origin: str, found: Found, columns: Columns) -> Record | Rejection:
    item = found.value
    if not isinstance(item, dict):
        return Rejection(origin=origin, cause=f'{shown(item)} is not an article; write an object with a "body"')
    signals = [*found.inherited, *_signals(item, columns)]
    if "body" not in columns and ninjs.is_item(item):
        return ninjs.read_item(origin, item, signals)
    layout, values = layout_of(tuple(item), columns), _values(item, columns)
    if columns.get("id") and "id" not in layout.places and "id" not in values:
        return rejected(origin, values, signals, str(no_column("id", layout.names, columns)))
    fault = "" if "body" in layout.places else str(no_column("body", layout.names, columns))
    return article(origin, values, signals, fault=fault)


def read_broken_item(origin: str, item: dict[str, Any], columns: Columns, cause: str) -> Record | Rejection:
    """`item` has the keys that came before the fault. They may be enough for a withdrawal."""
    values = _values(item, columns)
    if ninjs.is_item(item):
        values |= {"id": item.get("uri"), "version": item.get("version")}
    return article(origin, values, _signals(item, columns), fault=cause)


def _wrapped(wrapper: dict[str, Any], columns: Columns, inherited: tuple[Signal, ...]) -> Iterator[Found]:
    layout = layout_of(tuple(wrapper), columns)
    known = {*layout.roles, *(place for groups in layout.places.values() for group in groups for place in group)}
    scalars = {
        name: own
        for place, (name, own) in enumerate(wrapper.items())
        if place in known and not isinstance(own, dict | list)
    }
    around = (*inherited, *_passed_down(_signals(wrapper, columns)))
    for key, part in wrapper.items():
        if not isinstance(part, dict | list) or _ATTACHMENTS.search(key):
            continue
        items = items_in(part, columns, (*around, *_said_by_key(key, columns)))
        if key == "@graph":  # JSON-LD lists the site and the author beside the article
            items = [item for item in items if holds_article(item, columns)]
        if any(holds_article(item, columns) for item in items):
            if isinstance(part, dict) and items[0].value is part:  # {"id": …, "article": {…}} keeps its id
                items = [replace(items[0], value=scalars | part)]
            yield from items


def _passed_down(signals: list[Signal]) -> Iterator[Signal]:
    """A wrapper's embargo is that of all its articles. Its status and times are more often those of the response."""
    for signal in signals:
        if isinstance(signal.value, dict | list) or _is_count(signal):
            continue
        if signal.role.field == "status":
            yield replace(signal, role=Role("status", Trust.LOOSE))
        elif signal.role.trust is not Trust.LOOSE and signal.role.field not in ("updated", "written"):
            yield signal


def _is_count(signal: Signal) -> bool:
    """As in {"published": 12, "deleted": 1, "articles": […]}."""
    return isinstance(signal.value, str) and signal.value.isdigit() and len(signal.value) < 8


def _said_by_key(key: str, columns: Columns) -> list[Signal]:
    """The articles in {"drafts": […]} are drafts."""
    name = re.sub("(?:article|item|post|id)?s$", "", key_of(key))
    signals = layout_of([name], columns).signals([True])
    return [
        replace(signal, name=key)
        for signal in signals
        if signal.role.field in ("withdrawn", "draft", "embargo", "scheduled") and signal.role.trust is Trust.SURE
    ]


def _has_body(item: dict[str, Any], columns: Columns) -> bool:
    if ninjs.is_item(item):
        return True
    place = layout_of(tuple(item), columns).position("body")
    if place is None:
        return False
    body = _unwrapped(list(item.values())[place])
    if isinstance(body, list) and blocks.is_document(body):
        in_article = bool(layout_of(tuple(item), columns).fields & {"id", "url", "title"})
        return not any(_may_be_article(part, in_article) for part in body)
    return not isinstance(body, dict | list) or blocks.is_document(body)


def _may_be_article(part: object, in_article: bool) -> bool:
    """Spring lists its results as {"content": [{"id": …, "text": …}]}. A block with an id usually has a type too."""
    if not isinstance(part, dict) or blocks.kind_of(part):
        return False
    has_id = "id" in layout_of(tuple(part), {}).places
    return "body" in part or "본문" in part or (has_id and not (in_article and "text" in part))


def _values(item: dict[str, Any], columns: Columns) -> dict[str, object]:
    values = layout_of(tuple(item), columns).values([_unwrapped(value) for value in item.values()])
    for key in _METADATA:
        if isinstance(meta := item.get(key), dict):
            values = layout_of(tuple(meta), columns).values(list(meta.values())) | values
    return values


def _signals(item: dict[str, Any], columns: Columns) -> list[Signal]:
    layout = layout_of(tuple(item), columns)
    own = layout.signals([_unwrapped(value) for value in item.values()]) if layout.roles else []
    signals = [part for signal in own for part in _parts_of(signal, columns)]
    for key, part in item.items():
        if isinstance(part, dict) and key_of(key) in _SETTINGS:
            signals += _signals(part, columns)
        elif isinstance(part, dict) and "rendered" in part and part.get("protected") is True:  # by a password
            signals.append(Signal(f"{key}.protected", True, Role("draft")))
    if str(item.get("_id")).startswith("drafts."):  # Sanity
        signals.append(Signal("_id", item["_id"], Role("draft")))
    if not layout.fields & {"status", "draft", "public"} and "published" not in columns:
        for *others, published in _STRAPI_TIMES:  # Strapi has no status: a draft is an entry with no publication time
            if item.get(published, True) is None and all(map(item.get, others)):
                signals.append(Signal(published, "unpublished", Role("published")))
    return signals


def _parts_of(signal: Signal, columns: Columns) -> list[Signal]:
    """{"embargo": {"enabled": true, "until": …}} is read as the columns embargo.enabled and embargo.until."""
    if not isinstance(signal.value, dict) or signal.role.field == "status":
        return [signal]
    names = [f"{signal.name}.{name}" for name in signal.value]
    return layout_of(names, columns).signals(list(signal.value.values())) or [signal]


def _unwrapped(value: object) -> object:
    while isinstance(value, dict) and (key := next((key for key in _WRAPPERS if key in value), None)):
        value = value[key]
    return value
