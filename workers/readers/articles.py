"""From the values that any format gives for an article's fields to its `Record`, or to the reason for none."""

import re
from collections.abc import Mapping
from datetime import datetime

from workers.readers import identity
from workers.readers.columns import AmbiguousColumns
from workers.readers.dates import moment
from workers.readers.decoding import DAMAGE, composed
from workers.readers.limits import MAX_RECORD_CHARACTERS, MAX_TITLE_CHARACTERS, Unreadable, shown
from workers.readers.teasers import check_whole
from workers.readers.values import Number, is_blank, means
from workers.records import MAX_BODY_CHARACTERS, Record, Rejection

Values = Mapping[str, object]

_PLAIN_FORMS = (("\0", ""), ("\r\n", "\n"), ("\r", "\n"), ("\xa0", " "))
_HTML = re.compile(r"</[a-z][a-z0-9]*>|<(?:br|p|div|hr)\s?/?>|<[a-z]+\s+[a-z-]+=", re.IGNORECASE)
_ESCAPED_HTML = re.compile(r"&lt;(?:/p|br\s?/?)&gt;")  # escaped once too often on its way here
_URGENT_TITLE = re.compile(r"[\[(<【〈]\s?(?:속보|긴급|긴급\s?속보|뉴스\s?속보)\s?[\])>】〉]")
_EMBARGO_TITLE = re.compile(r"[\[(<【〈]\s?엠바고(?!\s?(?:해제|없음)\s?[\])>】〉])")


def article(origin: str, values: Values, *, in_summary: bool = False, fault: str = "") -> Record | Rejection:
    """`fault` is the format's own reason why there is no body to voice. A withdrawal needs none."""
    known_id = None
    try:
        known_id = _given_id(values)
        title = " ".join(_text(values, "title", MAX_TITLE_CHARACTERS).split())
        updated_at = _time(values, "updated") or _time(values, "published")
        if _is_withdrawn(values):
            known_id = known_id or _id_of_withdrawn_text(title, values)
            return Record(id=known_id, origin=origin, title=title, updated_at=updated_at, withdrawn=True)
        if fault:
            raise Unreadable(fault)
        body = _text(values, "body", MAX_BODY_CHARACTERS)
        if not body:
            raise Unreadable("the body is empty; supply the article's text")
        check_whole(body, len(composed(str(values["body"]))), in_summary=in_summary)
        return Record(
            id=known_id or identity.id_from_content(title, body),
            origin=origin,
            title=title,
            body=body,
            updated_at=updated_at,
            embargo_until=_embargo(values, title),
            urgent=_is_urgent(values, title),
        )
    except Unreadable as error:
        return Rejection(origin=origin, cause=str(error), id=known_id)


def rejected(origin: str, values: Values, cause: str) -> Rejection:
    """For a record so broken that only its id is worth reading."""
    try:
        return Rejection(origin=origin, cause=cause, id=_given_id(values))
    except Unreadable:
        return Rejection(origin=origin, cause=cause)


def not_a_story(kind: object, body: object) -> str:
    """The fault, if any, of a wire service's item: these also carry pictures, and descriptions without a text."""
    if not is_blank(kind) and not means(kind, "story"):
        return f"the item is of type {shown(kind)}, not a text story; send text items only"
    return "" if body else "the item has no body of its own, and a summary or a link is not one; supply the full text"


def _value(values: Values, field: str) -> object:
    value = values.get(field)
    if isinstance(value, AmbiguousColumns):
        raise value.error(field)
    return None if is_blank(value) else value


def _given_id(values: Values) -> str | None:
    if (own := _value(values, "id")) is not None:
        return identity.own_id(own)
    url = _value(values, "url")
    return identity.id_from_url(_storable(url, "URL")) if isinstance(url, str) else None


def _id_of_withdrawn_text(title: str, values: Values) -> str:
    if body := _text(values, "body", MAX_BODY_CHARACTERS):
        return identity.id_from_content(title, body)
    raise Unreadable("the withdrawal does not say of which article; give its id or URL")


def _text(values: Values, field: str, limit: int) -> str:
    value = _value(values, field)
    if value is None:
        return ""
    if isinstance(value, list) and all(type(paragraph) is str for paragraph in value):
        value = "\n\n".join(value)
    if not isinstance(value, str) or (field == "body" and isinstance(value, Number)):
        raise Unreadable(f"the {field} is {shown(value)}, not text; write it as a string")
    text = _storable(value, field) if len(value) <= MAX_RECORD_CHARACTERS else value
    if "&lt;" in text and _ESCAPED_HTML.search(text):
        text = text.replace("&lt;", "<").replace("&gt;", ">")
    if len(text) <= MAX_RECORD_CHARACTERS and "<" in text and _HTML.search(text):
        from workers.readers.markup import text_of_field

        text = _storable(text_of_field(text), field)
    if len(text) > limit:
        raise Unreadable(f"the {field} is over {limit:,} characters; split or shorten it")
    return text


def _storable(text: str, field: str) -> str:
    """A stray NUL or half an emoji says nothing and goes. Undecodable bytes or a zero-filled gap stood for words."""
    if DAMAGE in text or "\0\0" in text:
        raise Unreadable(f"the {field} holds bytes that are not valid in the file's encoding; export it again as UTF-8")
    text = text.encode(errors="ignore").decode()
    for stray, plain in _PLAIN_FORMS:
        text = text.replace(stray, plain)
    return "\n".join(line.rstrip() for line in composed(text).split("\n")).strip()


def _time(values: Values, field: str) -> datetime | None:
    value = _value(values, field)
    return None if value is None else moment(value, field)


def _is_withdrawn(values: Values) -> bool:
    flag, status = _value(values, "withdrawn"), _value(values, "status")
    if means(flag, "yes") or means(flag, "withdrawn") or means(status, "withdrawn"):
        return True
    if flag is not None and not means(flag, "no") and not means(flag, "live"):
        raise Unreadable(f"the withdrawn flag {shown(flag)} is neither yes nor no; write true or false")
    if status is not None and not means(status, "live") and not means(status, "embargoed"):
        raise Unreadable(
            f"the status {shown(status)} does not say that the article may air; write published or withdrawn, "
            "or pass --column status= if this column means something else"
        )
    return False


def _embargo(values: Values, title: str) -> datetime | None:
    value = _value(values, "embargo")
    if value is not None and not means(value, "no") and not means(value, "yes"):
        return moment(value, "embargo")
    if means(value, "yes") or means(values.get("status"), "embargoed") or _EMBARGO_TITLE.search(title):
        raise Unreadable("the article is marked as embargoed, but not until when; give the time in its embargo field")
    return None


def _is_urgent(values: Values, title: str) -> bool:
    urgency = values.get("urgency")
    return means(urgency, "urgent") or means(urgency, "yes") or bool(_URGENT_TITLE.search(title))
