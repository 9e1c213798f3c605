"""Headings inside a story.

A line without a stop may also be an item of a list or a sentence that lost its stop, and those stay.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from pipeline.clean import patterns
from pipeline.clean.guard import Reason, edit
from pipeline.clean.lines import Line, has_sentence, introduces_list, is_clause, is_prose, lines_of
from pipeline.edits import Edit
from pipeline.korean.sentence_endings import (
    OPENERS,
    has_final_ending,
    has_stop,
    is_itemised,
    is_past_or_formal,
    may_bind,
)
from pipeline.korean.sentences import sentence_spans
from pipeline.tables import one_of

LONGEST_SUBHEAD = 70
LONGEST_UNMARKED_SUBHEAD = 45
MOST_SUBHEAD_LINES = 3
# A line with more figures than this is a row of a table.
MOST_FIGURES = 2
# A heading no longer than this is the subject of the sentence that runs on from it: ◇운동=심장을 단련한다.
LONGEST_TOPIC = 8
LONGEST_SPEAKER = 4
# A marked line with particles is an itemised sentence, unless it is as short as this: ● 대안은 스마트팜
LONGEST_SLOGAN = 15
# Shorter lines than this, one under another, are names or things in a list.
FEWEST_SUMMARY_WORDS = 4

# ◇ 벚꽃 피는 순서대로, < 향후 계획 >
_BRACKETED = re.compile(r"[<\[【〈][^<>\[\]【】〈〉]{2,70}[>\]】〉]$")
SUBHEAD_MARK = re.compile(f"[◇◆■◈◊▣▦━#]|>>|{_BRACKETED.pattern}")
# These mark subheads in some papers and items in others.
ITEM_MARK = re.compile(r"[▲△▶▷●○◎□]")
QUOTATION = re.compile(r"[\"“][^\"“”]{2,}[\"”]")
HEADLINE_PUNCTUATION = re.compile(r"…|\.\.|[\"“]")
# 1. 빈혈, ① 신청, * 각주, 일시: 3일, - 항목
_CONTENT = re.compile(r"\(?\d\d?[.)](?!\d)|[①-⑳❶-❿*※ㅇ•·\-–―(]|[QA][.:]|[^:]{1,20}:")
_FIGURE = re.compile(r"\d[\d,.~∼-]*")
# 요금은 3천 원, 부상 12명, 대책을 발표, 그만두겠다는 것: a sentence, though it has neither verb nor stop
_VERBLESS_SENTENCE = re.compile(
    r"^\S{1,20}는 |[가-힣]{2}은 |[가-힣]{2}[이가을를] \S+$| (?:것|셈|뿐|때문|예정|방침)$"
    r"|것은 |\d[천만억조]? ?[명원건곳개%]$"
)
# 그러나 우리는 지금, 첫째, 마약과 총기 등: the first phrase of a sentence that a line break cut off
_FIRST_PHRASE = re.compile(rf"^(?:{one_of(OPENERS)}|지난|오는|[첫둘셋넷]째),? | (?:등|및|지금|때|경우|가운데)$")
# ◆ 오다운 한빛대 교수: the paragraph below may never name him
_SPEAKER = re.compile(rf"\W{{0,2}}{patterns.PERSON_AND_POST}")
_REPORTS_SPEECH = re.compile(r"[\"”]이?라?고 \S{1,4}다$")
_RULE = re.compile(r"[━─―=_-]{1,80}")
_RUN_IN = re.compile(r"(?P<mark>[◇◆■◈◊▲△▶●○]) ?(?P<heading>[^=\n(]{1,50}?)(?P<sign> ?= ?)(?=\S)")
# Ⅱ. 추진 경과, 1. 배경, [2] 현황
_NUMBERED = re.compile(r"(?P<roman>[Ⅰ-Ⅻ]|[IVX]{1,4}\.)|(?P<arabic>\d\d?\.(?! ?\d))|(?P<boxed>\[\d\d?\])")
_OUTLINE_END = re.compile(rf"{patterns.any_listed('outline_words.txt', ' ?')}$")
# 전략❶, 과제 2, △13면(산업)
_SECTION_LABEL = re.compile(
    r"\W{0,2}(?:(?:전략|과제|분야|참고) ?[\d①-⑳❶-❿]|[A-Z]?\d\d?(?:[·~]\d\d?)?면(?: ?\(.{1,30}\))?)"
)


def subheads(text: str) -> Iterator[Edit]:
    lines = lines_of(text)
    prose = [number for number, line in enumerate(lines) if has_sentence(line.text)]
    for before, after in pairwise(prose):
        if after > before + 1 and not introduces_list(lines[before].text):
            run = lines[before + 1 : after]
            found = _subheads_among(run, lines[before].text, lines[after].text)
            yield from (line.removal(Reason.SUBHEAD) for line in found)
    for number in prose:
        yield from _run_in_heading(lines[number])
    for number in prose[:-1]:
        yield from _glued_heading(lines[number])


def outline(text: str) -> Iterator[Edit]:
    """A document's numbered sections. The 1. 빈혈 of a story about several things names its subject, and stays."""
    lines = lines_of(text)
    styles = [None, *(_numbering(line.text) for line in lines), None]
    found = [
        line
        for line, above, style, below in zip(lines[:-1], styles, styles[1:], styles[2:], strict=False)
        # A heading has its section below it, where an item of a list has the next item.
        if _SECTION_LABEL.fullmatch(line.text) or (style not in (None, above, below) and _heads_section(line.text))
    ]
    if found and has_sentence(text):
        yield from (line.removal(Reason.SUBHEAD) for line in found)


def _numbering(text: str) -> str | None:
    number = _NUMBERED.match(text)
    return number and number.lastgroup


def _heads_section(text: str) -> bool:
    if len(text) > LONGEST_UNMARKED_SUBHEAD or ":" in text or is_prose(text):
        return False
    return _numbering(text) == "roman" or bool(_OUTLINE_END.search(text))


def _subheads_among(run: Sequence[Line], before: str, after: str) -> Sequence[Line]:
    """Of the lines between two paragraphs of prose, return those that head the second."""
    texts = [line.text for line in run]
    if len(run) == 3 and _RULE.fullmatch(texts[0]) and _RULE.fullmatch(texts[2]):
        return run if len(texts[1]) <= LONGEST_SUBHEAD else []
    if len(texts[-1]) <= LONGEST_SUBHEAD and _is_marked_subhead(texts[-1]):
        return [] if len(run) > 1 and texts[-2][0] == texts[-1][0] else run[-1:]
    if len(run) > MOST_SUBHEAD_LINES or max(map(len, texts)) > LONGEST_SUBHEAD:
        return []
    if len(run) > 1 and _is_marked_subhead(texts[0]):
        second = texts[1]
        has_second_line = HEADLINE_PUNCTUATION.search(second) and not _CONTENT.match(second) and not is_prose(second)
        return run[:2] if has_second_line and not ITEM_MARK.match(second) else []
    if len(run) > 1 and _is_list(texts):
        return []
    return run if all(_is_plain_subhead(text, before, after) for text in texts) else []


def _is_list(texts: Sequence[str]) -> bool:
    """Items are marked, short or alike, as the lines of a summary are not."""
    words = [_FIGURE.sub("0", text).split() for text in texts]
    are_alike = any(set(upper) & set(lower) for upper, lower in pairwise(words))
    return are_alike or any(map(ITEM_MARK.match, texts)) or min(map(len, words)) < FEWEST_SUMMARY_WORDS


def _is_marked_subhead(text: str) -> bool:
    if _SPEAKER.fullmatch(text) or _REPORTS_SPEECH.search(text):
        return False
    return bool(SUBHEAD_MARK.match(text)) and (not text.endswith(".") or text.endswith(".."))


def _is_plain_subhead(text: str, before: str, after: str) -> bool:
    if _CONTENT.match(text) or introduces_list(text) or len(_FIGURE.findall(text)) > MOST_FIGURES:
        return False
    if is_prose(text) or has_stop(text.rstrip("?")) or _SPEAKER.fullmatch(text):
        return False
    if is_itemised(text):
        return False
    unquoted = QUOTATION.sub("", text)
    if ITEM_MARK.match(text):
        is_item = text[0] in (before[0], after[0]) or (text[0] == "□" and after[0] in "○ㅇ◦-")
        return not is_item and (not is_clause(unquoted) or len(text) <= LONGEST_SLOGAN)
    is_speech = QUOTATION.fullmatch(text) or (after[0] in '"“' and len(text.split()) <= LONGEST_SPEAKER)
    goes_on = has_final_ending(text) or may_bind(text) or text.endswith(("…", "..", "?"))
    goes_on = goes_on or bool(_FIRST_PHRASE.search(text))
    return len(text) <= LONGEST_UNMARKED_SUBHEAD and not (_VERBLESS_SENTENCE.search(unquoted) or is_speech or goes_on)


def _glued_heading(line: Line) -> Iterator[Edit]:
    """…라고 말했다.상자 들고 온 검찰, where a crawler lost the line break above a subhead."""
    place = line.text.rfind("다.", -LONGEST_SUBHEAD) + len("다.")
    tail = line.part(place, len(line.text))
    if place < len("다.") or " " not in tail.text or tail.text[0] == " ":
        return
    starts_sentence = any(start == place for start, _ in sentence_spans(line.text))
    if starts_sentence and (_is_marked_subhead(tail.text) or _is_plain_subhead(tail.text, ".", ".")):
        yield tail.removal(Reason.SUBHEAD)


def _run_in_heading(line: Line) -> Iterator[Edit]:
    """◇수출이 살렸다=지난달 수출은 …"""
    run_in = _RUN_IN.match(line.text)
    if run_in is None or has_sentence(run_in[0]):
        return
    # A triangle may mark a speaker, whose name must stay: ▲오다운 한빛대 교수=…
    is_speaker = run_in["mark"] in "▲△▶" or _SPEAKER.fullmatch(run_in["heading"])
    if not is_speaker and (len(run_in["heading"]) > LONGEST_TOPIC or is_past_or_formal(run_in["heading"])):
        yield line.part(*run_in.span()).removal(Reason.SUBHEAD)
    else:
        yield edit(line.start + run_in.start("sign"), line.start + run_in.end("sign"), Reason.SUBHEAD, ", ")
