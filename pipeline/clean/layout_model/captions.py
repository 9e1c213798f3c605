"""Captions that their line shows, by a viewer's button before them or a credit after them.

The model judges each sentence, and the later sentences of a caption read like story.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import attrgetter

from pipeline.clean.layout_model.labels import Kind
from pipeline.clean.layout_model.runtime import Span
from pipeline.clean.layout_model.thresholds import ABOUT_TOPIC
from pipeline.clean.lines import has_sentence, is_prose, lines_of
from pipeline.korean.names import TITLES
from pipeline.korean.paragraphs import starts_item

LONGEST_CAPTION = 300
MOST_SENTENCES = 3

_BUTTONS = ("크게보기 ", "큰사진보기 ", "이미지 확대 ")
_PICTURE_TERMS = ("및 DB 금지", "및 DB 금지]")
_CREDIT = re.compile(r"(?:[/ⓒ©]|\(?사진 ?=).{2,40}|[^.]{2,30}(?: 제공|연합뉴스|뉴시스|뉴스1)")
_BRACKETED_CREDIT = re.compile(
    r"[^.] ?[(\[](?:사진 ?=[^()]{2,30}|[^()]{2,30}[A-Za-z교시군구청부사관원단회] 제공)[)\]]$"
)
# 3일 시민들이 장을 보고 있다.
_SCENE = re.compile(r"(?=.*(?:\d일|[가-힣)](?:에서?|[이가])) )[^\"“”]*있다\.")


def captions(text: str, spans: Sequence[Span], going: set[Span]) -> Iterator[Span]:
    """The spans of such lines, where the story goes on below. Its own last sentence may have a credit too."""
    story_end = max((span.start for span in spans if span not in going and text[span.start] != "※"), default=0)
    yield from _between_datelines(spans, going)
    for line in lines_of(text):
        is_marked = line.text.startswith(_BUTTONS) or line.text.endswith(_PICTURE_TERMS)
        if line.end > story_end or len(line.text) > LONGEST_CAPTION or (line.text.endswith("다.") and not is_marked):
            continue
        first, stop = (bisect_left(spans, place, key=attrgetter("start")) for place in (line.start, line.end))
        parts = [span for span in spans[first:stop] if span.furniture is not Kind.DATELINE or span not in going]
        if not parts or parts[-1].end > line.end or line.text.count("다.") > MOST_SENTENCES:
            continue
        is_label = _BRACKETED_CREDIT.search(line.text) and not is_prose(line.text) and not starts_item(line.text)
        if is_marked or is_label or _is_credited_caption(text, parts, going):
            yield from (span for span in parts if span not in going)


def _between_datelines(spans: Sequence[Span], going: set[Span]) -> Iterator[Span]:
    """A wire's caption has a dateline of its own, and its credit stands just before the story's dateline."""
    datelines = [place for place, span in enumerate(spans) if span.furniture is Kind.DATELINE and span in going]
    for first, second in pairwise(datelines):
        between = spans[first + 1 : second]
        kept = [span for span in between if span not in going]
        if kept and len(kept) <= MOST_SENTENCES and between[-1] in going and between[-1].furniture is Kind.CREDIT:
            yield from kept if any(span.furniture is Kind.CAPTION and span in going for span in between) else ()


def _is_credited_caption(text: str, parts: Sequence[Span], going: set[Span]) -> bool:
    words, credit = (text[span.start : span.end] for span in (parts[0], parts[-1]))
    is_credit = parts[-1] in going and parts[-1].furniture in (Kind.CREDIT, Kind.BYLINE)
    if len(parts) < 2 or not (is_credit or _CREDIT.fullmatch(credit)):
        return False
    if words[0] == "▲":
        return True
    opening, stop, _ = f"{words} ".partition(". ")
    is_label = stop and not opening[-1:].isdigit() and not has_sentence(f"{opening}.")
    # One sentence about a person, with a picture's source: 하도윤 대표가 계획을 밝혔다. (사진=가람전자)
    shows_person = len(parts) == 2 and ("사진" in credit or "제공" in credit) and _has_titled_subject(words)
    return bool(is_label or shows_person or _SCENE.fullmatch(words)) and not ABOUT_TOPIC.match(words)


def _has_titled_subject(sentence: str) -> bool:
    return any(word[-1] in "이가" and word[:-1].endswith(TITLES) for word in sentence.split()[1:8])
