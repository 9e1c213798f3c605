"""The rest of a story that a page hides until its reader presses 더보기."""

import re

from workers.readers.markup import Element, is_hidden, name_words
from workers.readers.teasers import without_marker

_CONTROL = re.compile(
    r"\W{0,4}(?:(?:기사|본문|내용)\s?)?(?:(?:더|전체|전문|이어)\s?(?:보기|읽기)|계속\s?읽기|펼치기|펼쳐\s?보기|(?:read|show)\smore)\W{0,4}",
    re.IGNORECASE,
)
_FOLD_NAMES = frozenset(["more", "readmore", "fold", "folded", "collapse", "collapsed", "rest", "remain", "full"])
_NEAR = 2  # siblings


def unfold(root: Element) -> None:
    """Show each hidden part that has prose and is named as the rest, or lies beside such a control."""
    for element in root.xpath("//*[@hidden or @style]"):
        if not is_hidden(element) or "다." not in (text := _text(element)):
            continue
        neighbours = [*_siblings(element, preceding=True), *_siblings(element, preceding=False)]
        controls = [other for other in neighbours if _CONTROL.fullmatch(_text(other))]
        if not controls and _FOLD_NAMES.isdisjoint(name_words(element)):
            continue
        element.attrib.pop("hidden", "")
        element.attrib.pop("style", "")
        for other in neighbours:
            teaser = without_marker(_text(other))
            if other in controls or (teaser and text.startswith(teaser)):
                other.clear(keep_tail=True)


def _siblings(element: Element, *, preceding: bool) -> list[Element]:
    return [sibling for sibling, _ in zip(element.itersiblings(preceding=preceding), range(_NEAR), strict=False)]


def _text(element: Element) -> str:
    return str(element.xpath("normalize-space()"))
