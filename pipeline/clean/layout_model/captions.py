"""Captions that their line shows, by a viewer's button before them or a credit after them.

The model judges each sentence, and the later sentences of a caption read like story.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from operator import attrgetter

from pipeline.clean.layout_model.labels import Kind
from pipeline.clean.layout_model.runtime import Span
from pipeline.clean.layout_model.thresholds import ABOUT_TOPIC
from pipeline.clean.lines import has_sentence, lines_of

LONGEST_CAPTION = 300
MOST_SENTENCES = 3

_BUTTONS = ("크게보기 ", "큰사진보기 ", "이미지 확대 ")
_PICTURE_TERMS = ("및 DB 금지", "및 DB 금지]")
_CREDIT = re.compile(r"(?:[/ⓒ©]|\(?사진 ?=).{2,40}|[^.]{2,30}(?: 제공|연합뉴스|뉴시스|뉴스1)")
# 3일 시민들이 장을 보고 있다.
_SCENE = re.compile(r"(?=.*(?:\d일|[가-힣)](?:에서?|[이가])) )[^\"“”]*있다\.")


def captions(text: str, spans: Sequence[Span], going: set[Span]) -> Iterator[Span]:
    """The spans of such lines, where the story goes on below. Its own last sentence may have a credit too."""
    story_end = max((span.start for span in spans if span not in going and text[span.start] != "※"), default=0)
    for line in lines_of(text):
        is_marked = line.text.startswith(_BUTTONS) or line.text.endswith(_PICTURE_TERMS)
        if line.end > story_end or len(line.text) > LONGEST_CAPTION or (line.text.endswith("다.") and not is_marked):
            continue
        first, stop = (bisect_left(spans, place, key=attrgetter("start")) for place in (line.start, line.end))
        parts = [span for span in spans[first:stop] if span.furniture is not Kind.DATELINE or span not in going]
        if parts and parts[-1].end <= line.end and line.text.count("다.") <= MOST_SENTENCES:
            credit = parts[-1]
            is_credit = credit in going and credit.furniture in (Kind.CREDIT, Kind.BYLINE)
            is_credited = len(parts) > 1 and (is_credit or _CREDIT.fullmatch(text, credit.start, credit.end))
            if is_marked or (is_credited and _opens_caption(text[parts[0].start : parts[0].end])):
                yield from (span for span in parts if span not in going)


def _opens_caption(words: str) -> bool:
    is_label = words.endswith(".") and not has_sentence(words)
    return words[0] == "▲" or bool((is_label or _SCENE.fullmatch(words)) and not ABOUT_TOPIC.match(words))
