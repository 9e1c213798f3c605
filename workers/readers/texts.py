"""A field's value as text, whether it came as plain text, as HTML or as paragraphs, and however it was escaped."""

import ast
import json
import re
import warnings
from contextlib import suppress

from workers.readers import blocks
from workers.readers.decoding import DAMAGE, composed
from workers.readers.limits import MAX_RECORD_CHARACTERS, Unreadable, shown
from workers.readers.stories import Story
from workers.readers.values import Number, is_blank

_EXCERPT = 2_000
_PLAIN_FORMS = (("\0", ""), ("\r\n", "\n"), ("\r", "\n"), ("\xa0", " "))
_ESCAPED_HTML = re.compile(r"&lt;(?:/p|br\s?/?)&gt;")  # escaped once too often on its way here
_WRITTEN_OUT = re.compile(
    r"\[\s*(?:['\"].*['\"],?|\{.*\})\s*\]|\{\s*['\"].*\}", re.DOTALL
)  # a list or object, as a string
_NUMPY_GAP = re.compile(r"(?<=['\"])(?:\n |(?<=다\.['\"]) )(?=['\"])")  # an array is printed without commas
_EXCEL_ESCAPE = re.compile(r"_x000D_(?:\n|_x000A_)?|_x000[9AB]_", re.IGNORECASE)
_PATH_OR_ESCAPE = re.compile(r"(?P<path>\b[A-Za-z]:\\[!-~]*)|\\{1,2}(?:r\\{1,2}n|[nrt\"']|xa0|u200b)")
_ESCAPED_BREAK = re.compile(r"\\n(?![A-Za-z'’\"”])|(?<=[.?!])\\n")  # not the \n that a story about programming quotes
_UNESCAPED = {"n": "\n", "r": "\n", "t": " ", "0": " ", "b": "", '"': '"', "'": "'"}  # by an escape's last character


def story_in(value: object, field: str, limit: int) -> Story:
    story = _stored(value, field) if isinstance(value, Story) else _story(_source(value, field), field)
    if len(story.plain) > limit:
        raise Unreadable(f"the {field} is over {limit:,} characters; split or shorten it")
    return story


def excerpt(value: object) -> Story:
    """What can be stored of a body that cannot be read."""
    text = "" if is_blank(value) else str(value.plain if isinstance(value, Story) else value)[:_EXCERPT]
    text = storable(text.replace(DAMAGE, "?").replace("\0", ""), "body")
    return Story(text, text)


def storable(text: str, field: str) -> str:
    """Remove a stray NUL or half an emoji. Undecodable bytes or a zero-filled gap mean that words were lost."""
    if DAMAGE in text or "\0\0" in text:
        raise Unreadable(f"the {field} holds bytes that are not valid in the file's encoding; export it again as UTF-8")
    text = text.encode(errors="ignore").decode()
    for stray, plain in _PLAIN_FORMS:
        text = text.replace(stray, plain)
    return "\n".join(line.rstrip() for line in composed(text).split("\n")).strip()


def _source(value: object, field: str) -> str:
    if value is None:
        return ""
    if field == "body" and isinstance(value, str) and len(value) <= MAX_RECORD_CHARACTERS:
        value = _parsed(value)
    if isinstance(value, list) and all(type(paragraph) is str for paragraph in value):
        return "\n\n".join(value)
    if field == "body" and blocks.is_document(value):
        return blocks.as_html(value)
    if not isinstance(value, str) or (field == "body" and isinstance(value, Number)):
        raise Unreadable(f"the {field} is {shown(value)}, not text; write it as a string")
    return value


def _parsed(text: str) -> object:
    """A data frame saves a list of paragraphs as Python's spelling of it, and a database as JSON."""
    source = text.strip()
    if _WRITTEN_OUT.fullmatch(source):
        for parse in (json.loads, ast.literal_eval):
            with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError), warnings.catch_warnings():
                warnings.simplefilter("ignore")  # about escapes that Python does not know
                value = parse(_NUMPY_GAP.sub(",", source))
                return value if blocks.is_document(value) else text
    return text


def _story(text: str, field: str) -> Story:
    if len(text) > MAX_RECORD_CHARACTERS:
        return Story(text, text)
    text = storable(_unescaped(text), field)
    if "&lt;" in text and _ESCAPED_HTML.search(text):
        text = text.replace("&lt;", "<").replace("&gt;", ">")
    if "<" not in text or not blocks.HTML.search(text):
        return Story(text, text)
    from workers.readers import folds, markup

    root = markup.parse_field(text)
    folds.unfold(root)
    return _stored(markup.story_of(root), field)


def _stored(story: Story, field: str) -> Story:
    """Damage in a caption, which is not read aloud, is no reason to refuse the story."""
    return Story(storable(story.plain, field), storable(story.marked.replace(DAMAGE, "?"), field))


def _unescaped(text: str) -> str:
    if "_x000" in text:
        text = _EXCEL_ESCAPE.sub(lambda escape: " " if "9" in escape[0] else "\n", text)
    if "\\n" in text and _ESCAPED_BREAK.search(text):
        text = _PATH_OR_ESCAPE.sub(lambda found: found["path"] or _UNESCAPED[found[0][-1]], text)
    return text
