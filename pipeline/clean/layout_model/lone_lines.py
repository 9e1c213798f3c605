"""Subheads that the lines of an article show: several short ones, each alone between two paragraphs.

With one break after each line, the network takes some of them for the first half of a wrapped sentence.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from pipeline.clean.inline.rows import SHORT_HEAD
from pipeline.clean.layout_model.labels import Kind
from pipeline.clean.layout_model.runtime import Span
from pipeline.clean.lines import Line, has_sentence, introduces_list, lines_of
from pipeline.korean.names import TITLES
from pipeline.korean.sentence_endings import OPENERS, has_final_ending, has_stop, may_bind

FEWEST_LINES = 3
LONGEST_LINE = 35
SHORTEST_PARAGRAPH = 30

# An interviewer's question may lack its mark, and a label its colon: 앞으로의 계획은
_ASKS_OR_LEADS_ON = (*"은는면요,=~", "니까", "라")


def with_lone_lines(text: str, spans: list[Span]) -> tuple[list[Span], set[Span]]:
    """The spans, with each such line as one of them, and those spans."""
    lines = lines_of(text) if text.count("\n") >= 2 * FEWEST_LINES else []
    lone = [line for *around, line in zip(lines, lines[2:], lines[1:], strict=False) if _is_lone(line, *around)]
    if len(lone) < FEWEST_LINES:
        return spans, set()
    heads = {Span(line.start, line.end, Kind.SUBHEAD, 1.0) for line in lone}
    for head in sorted(heads):
        spans = _with_span(text, spans, head)
    return spans, heads.intersection(spans)


def _is_lone(line: Line, before: Line, after: Line) -> bool:
    words = line.text
    if len(words) > LONGEST_LINE or " " not in words or not words[0].isalnum() or has_stop(words):
        return False
    if words.endswith(_ASKS_OR_LEADS_ON) or ":" in words or may_bind(words) or words.partition(" ")[0] in OPENERS:
        return False
    # A sentence may have lost its stop, and a name may be that of the next paragraph's speaker.
    if has_final_ending(words) or words.endswith((" 씨", *TITLES)):
        return False
    # A numbered line is often the only place that names what its paragraph is about: 1. 빈혈
    if SHORT_HEAD.match(words):
        return False
    is_paragraph = len(after.text) >= SHORTEST_PARAGRAPH and has_stop(after.text) and has_sentence(after.text)
    # A name above a quotation is its speaker's.
    follows_story = has_stop(before.text) and not introduces_list(before.text)
    return is_paragraph and follows_story and not after.text.startswith(('"', "“", "-"))


def _with_span(text: str, spans: Sequence[Span], head: Span) -> list[Span]:
    """Put a span in the place of what it covers, unless the network is sure that the line is other furniture."""
    first, last = bisect_right(spans, (head.start + 1,)) - 1, bisect_left(spans, (head.end,)) - 1
    opening, closing = spans[first], spans[last]
    if opening.start == head.start and opening.furniture is not Kind.SUBHEAD and opening.chance > 1 / 2:
        return list(spans)
    before = [opening._replace(end=len(text[: head.start].rstrip()))] * (opening.start < head.start)
    rest = closing.end - len(text[head.end : closing.end].lstrip())
    after = [closing._replace(start=rest, start_chance=1.0)] * (closing.end > head.end)
    return [*spans[:first], *before, head, *after, *spans[last + 1 :]]
