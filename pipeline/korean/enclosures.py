"""Quotations and brackets: the stretches of a text inside which no sentence ends."""

import re

from pipeline.korean.quotes import quotations

LONGEST_BRACKET = 400

_OPENER_OF = dict(zip(")）]］}>〉》】〕＞", "(([[{<〈《【〔＜", strict=True))
_SAME_OPENER = {"（": "(", "［": "["}
# An angle with space or a figure on its inner side compares: p<0.05, 3 > 2, ->
_BRACKET = re.compile(r"[(（\[［{〈《【〔＜)）\]］}〉》】〕＞<>](?!(?<=<)[\s\d=])(?<![\s=-]>)")
_SENTENCE_END = re.compile(r"다\.")
# The bracket of a list's 1) or 가) closes nothing.
_ITEM_NUMBER = re.compile(r"(?<=\s[\d가나다라a-e])\)")


def enclosures(text: str) -> list[tuple[int, int]]:
    """Return the outermost quotations and paired brackets, in order."""
    merged: list[tuple[int, int]] = []
    for start, end in sorted(quotations(text) + _brackets(text)):
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _brackets(text: str) -> list[tuple[int, int]]:
    spans = []
    waiting: dict[str, list[int]] = {}
    for match in _BRACKET.finditer(text):
        mark = match[0]
        if mark not in _OPENER_OF:
            waiting.setdefault(_SAME_OPENER.get(mark, mark), []).append(match.start())
        elif starts := waiting.get(_OPENER_OF[mark]):
            start = starts.pop()
            if match.end() - start <= LONGEST_BRACKET and not _is_item_number(text, start, match.start()):
                spans.append((start, match.end()))
    return spans


def _is_item_number(text: str, opener: int, closer: int) -> bool:
    return bool(_ITEM_NUMBER.match(text, closer) and _SENTENCE_END.search(text, opener, closer))
