"""Captions that are written like story, and that their setting shows: a credit after them, or a viewer's button.

The model judges each sentence, and cannot tell these from the story's own.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, pairwise, takewhile

from pipeline.clean.layout_model.grammar import refers_back
from pipeline.clean.layout_model.labels import Kind
from pipeline.clean.layout_model.runtime import Span
from pipeline.clean.layout_model.thresholds import ABOUT_TOPIC, PLACED, POSSIBLE, UNLIKELY
from pipeline.clean.lines import has_sentence

LONGEST_CAPTION = 300
MOST_SPANS = 4
# In a brief, or where a third of the sentences have a credit, those are story.
FEWEST_OTHER_SENTENCES = 4
# Words say nothing new when the article has this share of their runs of three letters nearby.
SHARE_REPEATED = 0.6
REPEAT_REACH = 3000
SHARE_POLITE = 0.5
POLITE_TO_PLAIN = 1.5
# Of a story's sentences, more than this share close a paragraph.
SHARE_OF_BREAKS = 0.15

_BUTTONS = ("크게보기 ", "큰사진보기 ", "이미지 확대 ")
_REPORTERS = ("기자", "특파원", "캐스터", "리포터")
_ENDS_BLOCK = (Kind.CREDIT, Kind.DATELINE)
_CREDIT = re.compile(
    r"(?:[/ⓒ©]|\(?사진 ?=).{2,40}|.{0,80}및 DB 금지\]?|[\d.]{8,11} .{0,30}@[!-~]+"
    r"|[^.]{2,30}(?: 제공\)?|에서 인용| 갈무리| 캡처|연합뉴스|뉴시스|뉴스1)\.?"
)
# 3일 시민들이 장을 보고 있다.
_SCENE = re.compile(r"(?=.*(?:\d일|[가-힣](?:에서?|[이가])) )[^\"“”]*있다\.")
_DATED = re.compile(r"(?:지난 )?(?:\d+년 )?(?:\d+월 )?\d+일")


def captions(text: str, spans: Sequence[Span], going: set[Span]) -> Iterator[Span]:
    """The spans of such captions, where the story goes on below. Its own last sentence may have a credit too."""
    story = [span for span in spans if span not in going and text[span.start] != "※"]
    # The people whom a plain story quotes speak politely too.
    polite, plain = text.count("니다.") + text.count("요."), text.count("다.") - text.count("니다.")
    is_polite = polite > max(SHARE_POLITE * len(story), FEWEST_OTHER_SENTENCES, POLITE_TO_PLAIN * plain)
    has_buttons = any(button in text for button in _BUTTONS)
    yield from _between_datelines(text, spans, going)
    found: list[tuple[list[Span], list[Span]]] = []
    for block in _blocks(text, spans, going) if story else ():
        is_sentences = text.endswith("다.", 0, block[-1].end) and block[-1] not in going
        ends_story = block[-1].end > story[-1].start and not _is_picture_below(text, block)
        if ends_story or (is_sentences and not (is_polite or has_buttons)):
            continue
        kept = [span for span in block if span not in going]
        is_short = kept and len(kept) <= MOST_SPANS and kept[-1].end - kept[0].start <= LONGEST_CAPTION
        if is_short and (_is_caption(text, block, going, False) or (is_polite and _is_plain_scene(text, block))):
            found.append((block, kept))
    count = sum(len(kept) for _, kept in found)
    is_brief = len(story) - count < max(FEWEST_OTHER_SENTENCES, 2 * count)
    shows_paragraphs = bool(found) and _shows_paragraphs(text)
    for block, kept in found:
        if not is_brief or _is_caption(text, block, going, is_brief):
            yield from kept if shows_paragraphs else dropwhile(lambda span: _reads_as_story(text, span), kept)


def lead_in_captions(text: str, spans: Sequence[Span], going: set[Span]) -> list[Span]:
    """The last caption above the story, if the story goes on from it: …입항하고 있다. 이날 배는…"""
    above = list(takewhile(lambda span: span in going or not has_sentence(text[span.start : span.end]), spans))
    if len(above) in (0, len(spans)):
        return []
    if _opens_photo_story(text, above[-1], [span for span in spans[len(above) :] if span not in going]):
        return above[-1:]
    said = [span for span in above if span.furniture is Kind.CAPTION and has_sentence(text[span.start : span.end])]
    if not said:
        return []
    first = text[spans[len(above)].start : spans[len(above)].end]
    # An old picture would give the story the wrong day.
    if not refers_back(first) or ("이날" in first and "지난" in text[said[0].start : said[-1].end]):
        return []
    return [span for span in said if "\n" not in text[span.end : said[-1].start]]


def _opens_photo_story(text: str, caption: Span, story: Sequence[Span]) -> bool:
    """Whether a caption gives the day, and the few sentences of the story go on in its paragraph."""
    goes_on = text[caption.end - 1 : story[0].start] == ". " and len(story) < FEWEST_OTHER_SENTENCES
    words = text[caption.start : caption.end]
    is_old = "년 " in words[:12] or words.startswith("지난해")
    return goes_on and caption.furniture is Kind.CAPTION and bool(_DATED.search(words)) and not is_old


def _shows_paragraphs(text: str) -> bool:
    """Where a crawler wrote a space for each break, a block may be paragraphs of the story and then a caption."""
    gaps = [after[: len(after) - len(after.lstrip())] for after in text.split("다.")[1:] if after.strip()]
    return sum(not gap or "\n" in gap for gap in gaps) > SHARE_OF_BREAKS * len(gaps)


def _reads_as_story(text: str, span: Span) -> bool:
    return span.chance <= UNLIKELY and not PLACED.search(text[span.start : span.end])


def _is_picture_below(text: str, block: Sequence[Span]) -> bool:
    """Whether a line is one scene or one name, with its credit. The story's last sentence says more than that."""
    words = text[block[0].start : block[0].end]
    is_line = len(block) == 2 and _opens_line(text, block[0]) and text[block[0].end] == " "
    is_name = not (has_sentence(words) or any(map(str.isdigit, words)))  # but not 3일 개봉.
    return is_line and (is_name or bool(PLACED.search(words)) or block[0].chance > POSSIBLE)


def _between_datelines(text: str, spans: Sequence[Span], going: set[Span]) -> Iterator[Span]:
    """A wire's caption has a dateline of its own, and its credit stands just before the story's dateline."""
    datelines = [
        place
        for place, span in enumerate(spans)
        if (span.furniture is Kind.DATELINE or text.endswith("기자 =", 0, span.end)) and span in going
    ]
    for first, second in pairwise(datelines):
        between = spans[first + 1 : second]
        kept = [span for span in between if span not in going]
        if kept and len(kept) <= MOST_SPANS and between[-1] in going and between[-1].furniture is Kind.CREDIT:
            yield from kept if any(span.furniture is Kind.CAPTION and span in going for span in between) else ()


def _blocks(text: str, spans: Sequence[Span], going: set[Span]) -> Iterator[list[Span]]:
    """Runs of spans that stood in one paragraph, as far as the crawler left signs of that. A credit ends one."""
    block: list[Span] = []
    for span in spans:
        if block:
            gap = text[block[-1].end : span.start]
            is_credit = span.furniture is Kind.CREDIT and span in going
            ends = block[-1].furniture in _ENDS_BLOCK and block[-1] in going and not is_credit
            is_cut_short = text[block[0].start] == "▲" and text[block[-1].end - 1].isalpha()
            if ends or "\n" in gap or not (gap or is_credit or is_cut_short):
                yield block
                block = []
        block.append(span)
    if block:
        yield block


def _is_caption(text: str, block: Sequence[Span], going: set[Span], is_brief: bool) -> bool:
    first, last = block[0], block[-1]
    if text.startswith(_BUTTONS, first.start):
        return True
    opens_line, ends_line = _opens_line(text, first), _ends_line(text, last)
    if len(block) == 1:
        label, stop, credit = text[first.start : first.end].rpartition(". ")
        return bool(stop and opens_line and ends_line and _CREDIT.fullmatch(credit)) and not has_sentence(label + stop)
    words = text[first.start : block[-2].end]
    is_credited = _ends_in_credit(text, last, last in going)
    is_signed = last in going and last.furniture is Kind.BYLINE and opens_line and ends_line
    is_quoted = text[last.end : last.end + 3].lstrip().startswith(('"', "“"))
    is_speaker = is_quoted and not has_sentence(words) and text[last.start] not in "ⓒ©"
    if not (is_credited or is_signed) or is_speaker or _is_no_pictures_credit(words, text[last.start : last.end]):
        return False
    if words[0] == "▲" or (first in going and first.furniture is Kind.CAPTION):
        return True
    is_scene = bool(_SCENE.fullmatch(words)) and not ABOUT_TOPIC.match(words)
    if opens_line and ends_line and (is_scene or not has_sentence(text[first.start : first.end])):
        return True
    # Each item of a round-up may be signed, so a byline is not enough.
    if not is_credited or is_brief or any(part[:1].strip() for part in words.split("다.")[1:]):
        return False
    # A credit that is glued on may have stood alone, under a paragraph of the story.
    signs = [text[block[-2].end] == " " or (opens_line and ends_line), block[-2].chance > UNLIKELY]
    return all(signs) or (any(signs) and (opens_line or _is_repeated(text, first.start, words)))


def _is_no_pictures_credit(words: str, credit: str) -> bool:
    """An anchor calls a reporter (…연결합니다. 오다운 기자!), and a note names a source: (전국 / 한빛 제공)."""
    is_call = (
        credit[0].isalnum() and credit.rstrip("!?,.").endswith(_REPORTERS) and words.endswith(("니다.", "요.", "?"))
    )
    return is_call or (credit.endswith("제공)") and "(" not in credit and "사진" not in words.rpartition("(")[2])


def _ends_in_credit(text: str, last: Span, goes: bool) -> bool:
    words = text[last.start : last.end]
    if goes and last.furniture is Kind.CREDIT:
        return any(map(str.isalpha, words))
    return (
        last.chance > UNLIKELY and _ends_line(text, last) and bool(_CREDIT.fullmatch(words)) and not has_sentence(words)
    )


def _is_plain_scene(text: str, block: Sequence[Span]) -> bool:
    """In a story that is written politely, a plain line about a day or a scene is the picture desk's."""
    words = text[block[0].start : block[-1].end]
    is_plain = words.endswith("다.") and "니다" not in words and "요." not in words
    is_line = _opens_line(text, block[0]) and _ends_line(text, block[-1])
    # An interview's introduction is plain and dated too, but is longer.
    is_dated = len(block) == 1 and _DATED.match(words)
    return is_plain and is_line and bool(is_dated or (len(block) <= 2 and _SCENE.fullmatch(words)))


def _opens_line(text: str, span: Span) -> bool:
    return text[max(span.start - 3, 0) : span.start].rstrip(" ")[-1:] in ("", "\n")


def _ends_line(text: str, span: Span) -> bool:
    return "\n" in text[span.end : span.end + 2]


def _is_repeated(text: str, start: int, words: str) -> bool:
    end = start + len(words)
    nearby = text[max(start - REPEAT_REACH, 0) : start] + text[end : end + REPEAT_REACH]
    runs = [run for place in range(len(words) - 2) if (run := words[place : place + 3]).isalnum()]
    return sum(run in nearby for run in runs) > SHARE_REPEATED * len(runs)
