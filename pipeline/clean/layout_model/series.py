"""Subheads that an article shows by its habit: it has sure ones with the same mark or the same kind of number."""

from collections import Counter
from itertools import pairwise

from pipeline.clean.guard import HEADING_MARKS
from pipeline.clean.inline.rows import SHORT_HEAD
from pipeline.clean.layout_model.labels import Kind
from pipeline.clean.layout_model.runtime import Span
from pipeline.clean.layout_model.thresholds import LONGEST_SUMMARY, POSSIBLE, SURE
from pipeline.clean.lines import has_sentence
from pipeline.korean.sentence_endings import has_stop, surely_binds

FEWEST_SURE = 2


def with_series(text: str, spans: list[Span]) -> tuple[list[Span], set[Span]]:
    """The spans, with each such subhead that has a line of its own in one piece, and those subheads."""
    marks = {
        span: mark
        for span in spans
        if span.chance > POSSIBLE and span.furniture is Kind.SUBHEAD and (mark := _mark(text, span.start))
    }
    sure = Counter(mark for span, mark in marks.items() if span.chance > SURE)
    heads = {span for span, mark in marks.items() if sure[mark] - (span.chance > SURE) >= FEWEST_SURE}
    if not heads:
        return spans, heads
    whole: list[Span] = []
    for span in spans:
        if whole and whole[-1] in heads and _ends_its_line(text, whole[-1], span):
            whole[-1] = whole[-1]._replace(end=span.end)
            heads.add(whole[-1])
        else:
            whole.append(span)
    return whole, {span for span, after in pairwise(whole) if span in heads and _heads_story(text, span, after)}


def _mark(text: str, place: int) -> str:
    first = text[place]
    if first.isdecimal():
        number, stop, rest = text[place : place + 4].partition(".")
        return "1." if number.isdecimal() and stop and not rest[:1].isdigit() else ""
    return "①" if first.isdigit() else first if first in HEADING_MARKS else ""


def _ends_its_line(text: str, head: Span, piece: Span) -> bool:
    """Whether the piece belongs to a short line that the head opens, and that has no sentence."""
    line, ends, _ = text[head.start : head.start + LONGEST_SUMMARY].partition("\n")
    return bool(ends) and piece.end <= head.start + len(line) and not (has_sentence(line) or "?" in line)


def _heads_story(text: str, head: Span, after: Span) -> bool:
    """A question, a label with its value and the name of an item have a mark too, but belong to the story."""
    words = text[head.start : head.end]
    is_said = (has_stop(words) and not words.endswith("까?")) or ":" in words or words.endswith(("=", "니다"))
    names_item = SHORT_HEAD.fullmatch(words) and not surely_binds(words)
    return not (is_said or names_item) and len(words) <= LONGEST_SUMMARY and has_sentence(text[after.start : after.end])
