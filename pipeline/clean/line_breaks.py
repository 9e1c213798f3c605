"""Line breaks: put back where a crawler lost them, and taken out where they only wrap a sentence."""

import re
from collections.abc import Iterator
from itertools import pairwise, zip_longest

from pipeline.clean.guard import Reason, edit
from pipeline.clean.lines import Line, has_sentence, is_clause, is_prose, lines_of
from pipeline.edits import Edit
from pipeline.korean.hangul import is_syllable
from pipeline.korean.paragraphs import paragraphs, starts_item
from pipeline.korean.quotes import quotations
from pipeline.korean.sentence_endings import OPENERS, has_stop, is_past_or_formal, may_bind, surely_binds
from pipeline.korean.sentences import CONTEXT

PARAGRAPH_BREAK = "\n\n"
MOST_QUOTED_PARAGRAPHS = 4
LONGEST_HEADING = 30
# A body is typed in phrases when this share of its lines, and this many, end in a particle or a comma.
PHRASE_LINES = 0.25
FEWEST_PHRASE_LINES = 6
# How far from a torn word its whole form is looked for.
WORD_REACH = 2000

_GAP = re.compile(r"\s(?:\s+|(?<=\n)|(?<=^ )|(?<= )$)")
_WIDE_GAP = re.compile(r" {2,}")
_GAPS_AFTER_SENTENCES = tuple(f"{ending}.{mark}  " for ending in "다요" for mark in ("", '"', "”"))
# What can only end the word on the line above: 다., 이라고, 를, a comma
_WORD_END = re.compile(r"[,)]|[.:](?=\s|$)|(?:[습입]?니)?다\.|(?:이?라[고며는]|[은는가을를의와]|으?로|에서?)(?=\s|$)")
# …라고 밝혔고, …을 당부하면서, …"며
_OPEN_CLAUSE = re.compile(r"(?:[고며여해어아만데나로]|면서),$|[\"”](?:라?며|면서)$")
# A mark or two, a player's clock, a chart's unit, a label that lost its link, a writer's login:
# ㅣ, 00:00, (단위: %), (관련기사 :, (daun12)
_STRAY = re.compile(r"[\W_ㄱ-ㅣ]{1,3}|0?0:00|\(단위 ?: ?[^()]{1,20}\)|\(?관련 ?기사 ?:|\([a-z][a-z\d]{3,15}\)")
# Syllables that end a noun: 생성형, 성장률
_SUFFIXES = tuple("형적화성용률율력권별식")


def lost_breaks(text: str) -> Iterator[Edit]:
    """A crawler that strips line ends leaves two spaces for each."""
    if "  " not in text or "\n" in text.strip():
        return
    if has_sentence(text) and not any(gap in text for gap in _GAPS_AFTER_SENTENCES):
        return
    story_start = text.find("다.")
    for gap in _WIDE_GAP.finditer(text):
        before, after = text[max(gap.start() - CONTEXT, 0) : gap.start()], text[gap.end() : gap.end() + CONTEXT]
        in_label = after.startswith(("기자", ",")) or (before.rfind("[") > before.rfind("]") and "]" in after)
        # Summary lines end in 없어 and 나서, which in the story would bind.
        binds = may_bind(before) if gap.start() > story_start else surely_binds(before)
        binds = binds or before.rpartition(" ")[2] in OPENERS
        if not in_label and (not binds or starts_item(after)):
            yield edit(*gap.span(), Reason.WHITESPACE, "\n")


def torn_lines(text: str) -> Iterator[Edit]:
    """A crawler that ends a line at every inline tag parts words from their endings, and even a word in two."""
    has_items = "\n나. " in text
    for line, following in pairwise(lines_of(text)):
        is_torn = following.start - line.end == 1 and (
            line.text[-1] in "(<‘“·" or _is_torn_word(text, line, following) or _is_torn_subject(line, following)
        )
        is_item = has_items and following.text.startswith("다. ")
        if (is_torn or _WORD_END.match(following.text)) and not is_item and not has_stop(line.text):
            yield edit(line.end, following.start, Reason.WHITESPACE)


def _is_torn_subject(line: Line, following: Line) -> bool:
    """한빛건설(대표 오다운) above 이 3일 …. After any other line, 이 is "this" or a surname."""
    name, parenthesis, _ = line.text.partition("(")
    return following.text.startswith("이 ") and bool(parenthesis) and line.text[-1] == ")" and name.count(" ") < 2


def _is_torn_word(text: str, line: Line, following: Line) -> bool:
    """모 above 델의, where 모델 is a word nearby; or a clause that breaks off inside a number: …보다 적은 3, 6.6점에"""
    *earlier, last = line.text[-CONTEXT:].split()
    if not earlier:
        return False
    if last.isdecimal() and following.text[0].isdecimal():
        return may_bind(earlier[-1]) and is_clause(line.text) and not starts_item(following.text)
    if not (is_syllable(last[-1]) and is_syllable(following.text[0])):
        return False
    nearby = text[max(line.end - WORD_REACH, 0) : line.end + WORD_REACH]
    if len(last) == 1:
        return f" {last}{following.text[0]}" in nearby and f" {last} " not in nearby
    return f" {last}{following.text[:2]}" in nearby and following.text.startswith(_SUFFIXES)


def wrapped_lines(text: str) -> Iterator[Edit]:
    """Put each paragraph on one line."""
    gaps = list(pairwise(lines_of(text)))
    if all(text.count("\n", line.end, following.start) > 1 for line, following in gaps):
        return
    ends = {end for _, end in paragraphs(text)}
    for line, following in gaps:
        if line.end not in ends:
            yield edit(line.end, following.start, Reason.WHITESPACE, " ")


def broken_sentences(text: str) -> Iterator[Edit]:
    """Sentences that blank lines broke. In a speech, which is typed a phrase to a line, only a stop ends one."""
    lines = lines_of(text)
    is_speech = sum(surely_binds(line.text) for line in lines) >= max(FEWEST_PHRASE_LINES, PHRASE_LINES * len(lines))
    in_story = False
    for line, following in pairwise(lines):
        in_story = (
            in_story or has_sentence(line.text) or (line.text.endswith(",") and (is_speech or is_clause(line.text)))
        )
        is_new_item = starts_item(following.text) and not (line.text.endswith(",") and following.text[0].isdigit())
        if not in_story or is_new_item or has_stop(line.text) or is_past_or_formal(line.text):
            continue
        if is_speech or (_is_open(line.text) and (is_prose(following.text) or following.text.endswith(","))):
            yield edit(line.end, following.start, Reason.WHITESPACE, " ")


def _is_open(line: str) -> bool:
    """A heading may end in a particle too, but it is short, has no object and follows no sentence on its line."""
    _, follows_sentence, clause = line.rpartition("다. ")
    is_long = len(clause) > LONGEST_HEADING and not clause.endswith(tuple("가도로"))
    is_unfinished = follows_sentence or (is_clause(clause) and (is_long or clause.endswith(("을", "를", ","))))
    return bool(_OPEN_CLAUSE.search(line[-CONTEXT:]) or (is_unfinished and may_bind(line) and line[-2:] != "다,"))


def strays(text: str) -> Iterator[Edit]:
    """What is left of a picture or a box."""
    for line, below in zip_longest(lines := lines_of(text), lines[1:]):
        heads_figures = line.text.startswith("(단위") and not (below and has_sentence(below.text))
        if len(lines) > 1 and _STRAY.fullmatch(line.text) and not heads_figures:
            yield line.removal(Reason.TAG)


def broken_quotations(text: str) -> Iterator[Edit]:
    """Make one paragraph of a quotation that runs over several, so that later steps see it as one."""
    lines = lines_of(text)
    for number, line in enumerate(lines):
        if sum(map(line.text.count, '"“”')) % 2 == 0:
            continue
        near = lines[number : number + MOST_QUOTED_PARAGRAPHS]
        spans = quotations(text[line.start : near[-1].end].replace("\n", " "))
        ends = [line.start + end for start, end in spans if start < len(line.text) < end]
        for upper, lower in pairwise(near):
            if ends and lower.start < ends[0]:
                yield edit(upper.end, lower.start, Reason.WHITESPACE, " ")


def spacing(text: str) -> Iterator[Edit]:
    """Leave one space between words, a blank line between paragraphs and nothing around the text."""
    for gap in _GAP.finditer(text):
        at_edge = gap.start() == 0 or gap.end() == len(text)
        if at_edge or gap[0] != PARAGRAPH_BREAK:
            yield edit(*gap.span(), Reason.WHITESPACE, "" if at_edge else PARAGRAPH_BREAK if "\n" in gap[0] else " ")
