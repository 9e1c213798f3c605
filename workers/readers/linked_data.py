"""The article that a web page describes in JSON-LD, with schema.org's names."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from workers.readers.markup import Element


def article_in(page: Element) -> dict[str, Any]:
    """Empty unless the page describes exactly one article, since the others would be those that it links to."""
    articles: list[dict[str, Any]] = []
    for script in page.iter("script"):
        if script.get("type", "").lower().startswith("application/ld+json"):
            with suppress(ValueError, RecursionError):
                articles += _articles(json.loads(script.text or "", strict=False))
    candidates = [article for article in articles if article.get("articleBody")] or articles
    texts = {str(article.get("articleBody") or article.get("headline")) for article in candidates}
    return candidates[0] if len(texts) == 1 else {}


def _articles(value: object) -> Iterator[dict[str, Any]]:
    if isinstance(value, list):
        for part in value:
            yield from _articles(part)
    elif isinstance(value, dict):
        if "articleBody" in value or any(kind in str(value.get("@type")) for kind in ("Article", "BlogPosting")):
            yield value
        else:
            yield from _articles([value.get("@graph"), value.get("mainEntity")])
