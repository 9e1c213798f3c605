"""A body that is a list or a tree of blocks, as Arc, Strapi, Editor.js, Contentful and others store it."""

import html
import re
from typing import Any

from workers.readers.limits import Unreadable, shown

HTML = re.compile(r"</[a-z][a-z0-9]*>|<(?:br|p|div|hr)\s?/?>|<[a-z]+\s+[a-z-]+=", re.IGNORECASE)

_DEEPEST = 60  # each level takes several frames of the stack
_KIND_KEYS = ("type", "_type", "nodeType", "__component", "blockName", "kind", "tag")
_TEXT_KEYS = ("text", "content", "value", "html", "innerHTML", "body", "paragraph", "insert", "본문", "내용", "문단")
_PART_KEYS = ("root", "blocks", "children", "content_elements", "paragraphs", "ops", "items", "header", "rows", "data")
_ROOT_KEYS = ("root", "blocks", "paragraphs", "ops")
_ROOT_KINDS = ("doc", "document", "root")
_ARTICLE_KEYS = frozenset({"title", "headline", "제목", "url", "link", "status", "embargo"})

_PICTURES = ("image", "img", "photo", "picture", "figure", "gallery", "video", "audio", "media", "caption", "사진")
_NOT_STORY = ("embed", "link_list", "interstitial", "related", "advert", "divider", "delimiter", "bookmark", "button")
_INLINE = ("text", "span", "link", "hyperlink", "autolink", "extended-text", "")
_HEADINGS = ("head", "subtitle", "h1", "h2", "h3", "h4", "h5", "h6", "소제목")


def is_document(value: object) -> bool:
    """Whether this is one article's blocks, and not a list of articles."""
    if isinstance(value, dict):
        return kind_of(value) in _ROOT_KINDS or any(key in value for key in _ROOT_KEYS)
    if not isinstance(value, list) or not all(isinstance(part, dict | str) or part is None for part in value):
        return False
    texts = [part for part in value if isinstance(part, dict) and not _is_aside(kind_of(part))]
    if any("paragraph" in kind_of(part) for part in texts):
        return True
    return not any(_ARTICLE_KEYS & part.keys() or kind_of(part) in ("story", "article", "post") for part in texts)


def as_html(value: object) -> str:
    return f"<div>{_html(value, depth=0, in_line=False)}</div>"


def _html(value: object, depth: int, in_line: bool) -> str:
    """`in_line` says that the parts at this level are runs of one paragraph."""
    if depth > _DEEPEST:
        raise Unreadable(f"the body is nested over {_DEEPEST} levels deep; send the story as text")
    if isinstance(value, list):
        return "".join(_html(part, depth + 1, in_line) for part in value)
    if isinstance(value, dict):
        return _block(value, depth, in_line)
    text = "" if value is None else str(value)
    text = (text if HTML.search(text) else text.replace("<", "&lt;")).replace("\n", "<br>")
    return text if in_line else f"<div>{text}</div>"


def _block(block: dict[str, Any], depth: int, in_line: bool) -> str:
    kind = kind_of(block)
    if _is_aside(kind):
        caption = block.get("caption")
        return f"<figcaption>{html.escape(caption)}</figcaption>" if isinstance(caption, str) else ""
    if kind in ("linebreak", "hardbreak", "hard_break"):
        return "<br>"
    if block.get("strikethrough"):
        return ""
    keys = [key for key in _TEXT_KEYS if block.get(key)][:1] or [key for key in _PART_KEYS if block.get(key)]
    if not keys:
        _check_is_empty(block)
    inner = "".join(_html(block[key], depth + 1, _holds_runs(kind, key, block[key])) for key in keys)
    if "insert" in keys or (in_line and kind in _INLINE):
        return f"<b>{inner}</b>" if block.get("bold") else inner
    if any(word in kind for word in _HEADINGS) or str(block.get("style")) in _HEADINGS:
        return f"<h2>{inner}</h2>"
    title = block.get("title") or block.get("heading")
    heading = f"<h2>{html.escape(title)}</h2>" if inner and isinstance(title, str) else ""
    return f"{heading}<div>{inner}</div>"


def _holds_runs(kind: str, key: str, value: object) -> bool:
    """A paragraph's children are runs of its text. A section's are paragraphs."""
    if not isinstance(value, list):
        return isinstance(value, str)
    return key in ("children", "content") and kind not in (*_ROOT_KINDS, "section", "group")


def _check_is_empty(block: dict[str, Any]) -> None:
    """A paragraph under a key that is not known must not vanish from the story."""
    for key, value in block.items():
        if "다." in str(value):
            raise Unreadable(f'a block of the body has its text under {shown(key)}; put it under "text"')


def kind_of(block: dict[str, Any]) -> str:
    return next((block[key].lower() for key in _KIND_KEYS if isinstance(block.get(key), str)), "")


def _is_aside(kind: str) -> bool:
    return kind in ("ad", "ads") or any(word in kind for word in (*_PICTURES, *_NOT_STORY))
