"""Brackets, and which of them pair up."""

import re

OPENING_PARENTHESES, CLOSING_PARENTHESES = "(（[［【〔", ")）]］】〕"
"""Round and square brackets, which hold a note."""
OPENING_ANGLES, CLOSING_ANGLES = "<＜〈《", ">＞〉》"
"""Angle brackets, which hold a title."""

# Brackets further apart than this are two slips.
LONGEST_BRACKET = 400
DEEPEST_NESTING = 8

_OPENERS = OPENING_PARENTHESES + OPENING_ANGLES + "{"
_OPENER_OF = dict(zip(CLOSING_PARENTHESES + CLOSING_ANGLES + "}", _OPENERS, strict=True))
# An angle with a space or a figure on its inner side is a comparison or an arrow: p<0.05, 3 > 2, ->
_BRACKET = re.compile(rf"[{re.escape(_OPENERS + ''.join(_OPENER_OF))}](?!(?<=<)[\s\d=])(?<![\s=-]>)")
# 1) or 가) in a list
_ITEM_NUMBER = re.compile(r"(?<=\s[\d가나다라a-e])\)")


def bracket_pairs(text: str) -> list[tuple[int, int]]:
    """Return the span of each pair, brackets included, in the order in which they close. Pairs may nest."""
    spans: list[tuple[int, int]] = []
    waiting: list[int] = []
    for match in _BRACKET.finditer(text):
        position = match.start()
        waiting = [start for start in waiting[-DEEPEST_NESTING:] if position - start < LONGEST_BRACKET]
        if match[0] in _OPENERS:
            waiting.append(position)
        elif (start := _partner(text, waiting, position)) is not None:
            waiting.remove(start)
            spans.append((start, position + 1))
    return spans


def outermost(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Put spans in order, and merge those that overlap or nest."""
    merged: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _partner(text: str, waiting: list[int], closer: int) -> int | None:
    """The last open bracket of the same shape. Failing that, any parenthesis closes another: （…) is a common slip."""
    starts = [start for start in waiting if text[start] == _OPENER_OF[text[closer]]]
    is_item_number = _ITEM_NUMBER.match(text, closer)
    if not starts and text[closer] in CLOSING_PARENTHESES and not is_item_number:
        starts = [start for start in waiting if text[start] in OPENING_PARENTHESES]
        return starts[-1] if starts and "다." not in text[starts[-1] : closer] else None
    return None if not starts or (is_item_number and "다." in text[starts[-1] : closer]) else starts[-1]
