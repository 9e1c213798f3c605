"""What stands above a story's first sentence: the headline again, and the summary lines under it.

A line without a stop may also be an item of a list or a sentence that lost its stop, and those stay.
"""

import re
from collections.abc import Iterator
from itertools import zip_longest

from pipeline.clean.guard import Reason, edit, letters_and_digits
from pipeline.clean.inline.labels import leading_labels
from pipeline.clean.line_kinds.subheads import (
    HEADLINE_PUNCTUATION,
    ITEM_MARK,
    LONGEST_UNMARKED_SUBHEAD,
    QUOTATION,
    SUBHEAD_MARK,
)
from pipeline.clean.lines import Line, has_sentence, introduces_list, is_clause, lines_of
from pipeline.edits import Edit
from pipeline.korean.paragraphs import starts_item
from pipeline.korean.sentence_endings import OPENERS, has_final_ending, has_stop, may_bind

MOST_DECK_LINES = 8
LONGEST_DECK_LINE = 130

_DECK_MARK = re.compile(r"[-–ㆍ·●▷>]")
# 정부는, 경찰이, 사정을, 조사에 따르면; a headline has 늘어나는 and 물가, but no topic, subject or object marked
_SENTENCE_GRAMMAR = re.compile(
    r"^(?:\S+ ){0,2}\S+(?<![하되나있없리가오])[은는] |\S\S[이가을를](?<!물가) |따르면|^\d\d?일[ (]"
)
# 한국은행은 올해 전망치를 기존: a topic and an object, as no summary line has
_OPENS_SENTENCE = re.compile(r"[가-힣]{2,12}(?<![하되나있없리가오])[은는] [^…\"“]{0,40}[가-힣][을를](?: \S{1,10}){0,2}")
# 경찰이 3일 오후 한빛구에서
_SETS_SCENE = re.compile(r"[가-힣]{2,12}[은는이가] (?:지난 )?\d\d?일 [^…\"“]{0,40}(?:에서|[을를])")
# 경찰이 놓친 살인범, above a sentence with a subject of its own
_DESCRIBED_NOUN = re.compile(r"[가-힣][이가] [가-힣]{0,3}[친한된린든은던쓴낸본] [가-힣]{2,6}$")
_OWN_SUBJECT = re.compile(r"(?:\S+ ){0,2}\S*[은는이가] ")
# 늘어, 밝혀, 추진해
_HEADLINE_ENDINGS = tuple("어아해려")


def repeated_title(text: str, title: str) -> Iterator[Edit]:
    headline = letters_and_digits(title)
    lines = lines_of(text)[: MOST_DECK_LINES + 1]
    for line, below in zip_longest(lines[:MOST_DECK_LINES], lines[1:]):
        # With a stop it may be the story's first sentence, unless summary lines hang under it.
        is_heading = not line.text.endswith(".") or (below and below.text[0] == "-" and not has_sentence(below.text))
        if headline and is_heading and letters_and_digits(line.text).endswith(headline):
            words = _without_labels(line)
            if letters_and_digits(words.text) == headline:
                yield words.removal(Reason.REPEATED_TITLE)


def deck(text: str) -> Iterator[Edit]:
    """The summary lines between the headline and the story's first sentence."""
    lines = lines_of(text)[: MOST_DECK_LINES + 1]
    if not lines or has_sentence(lines[0].text):
        return
    dateline = next((number for number, line in enumerate(lines) if _opens_story(line)), 0)
    found: list[Edit] = []
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], *lines[-1:]], strict=True)):
        words = _without_labels(line)
        is_story = (
            has_sentence(words.text) or _OPENS_SENTENCE.fullmatch(words.text) or _SETS_SCENE.fullmatch(words.text)
        )
        if is_story or (number >= dateline and words.text and not _is_summary(line, words, following)):
            if has_sentence(text[line.start :]):
                yield from found
            return
        if number == 0 == dateline and _runs_into(text, words, following):
            yield edit(line.end, following.start, Reason.WHITESPACE, " ")
            return
        if words.text and (number < dateline or not _may_open_story(words.text)):
            found.append(words.removal(Reason.SUBHEAD))


def _runs_into(text: str, line: Line, following: Line) -> bool:
    """Whether a first line with no stop has the grammar of a sentence, which the line just below finishes."""
    is_adjacent = text.count("\n", line.end, following.start) == 1 and has_sentence(following.text)
    is_marked = starts_item(line.text) or starts_item(following.text) or SUBHEAD_MARK.match(line.text)
    is_headline = HEADLINE_PUNCTUATION.search(line.text) or line.text.endswith(("?", "!", "다"))
    is_headline = is_headline or len(line.text) > LONGEST_UNMARKED_SUBHEAD or ". " in line.text
    is_headline = is_headline or bool(_DESCRIBED_NOUN.search(line.text) and _OWN_SUBJECT.match(following.text))
    has_grammar = _SENTENCE_GRAMMAR.search(line.text) or line.text.split(" ")[0].rstrip(",") in OPENERS
    is_open = may_bind(line.text) and not line.text.endswith(_HEADLINE_ENDINGS)
    return is_adjacent and bool(has_grammar or is_open) and not (is_marked or is_headline)


def _without_labels(line: Line) -> Line:
    labels = leading_labels(line)
    return line.part(labels[-1].end - line.start, len(line.text)) if labels else line


def _opens_story(line: Line) -> bool:
    return any(label.reason in (Reason.DATELINE, Reason.CUE) for label in leading_labels(line))


def _is_summary(line: Line, words: Line, following: Line) -> bool:
    if words.text.startswith("[") and words.text.endswith("]"):
        return True
    follows_wire_dateline = "=" in line.text[: words.start - line.start]
    is_item = ITEM_MARK.match(words.text) and ITEM_MARK.match(following.text) and not _DECK_MARK.match(words.text)
    is_content = is_item or introduces_list(words.text)
    is_finished = has_stop(words.text.rstrip("?!"))
    # Some papers put all their summary lines on one, with slashes between.
    is_short = max(map(len, words.text.split("/"))) <= LONGEST_DECK_LINE
    return is_short and not (follows_wire_dateline or is_content or is_finished)


def _may_open_story(text: str) -> bool:
    """A story may open with a quotation, a question, or a sentence whose stop was forgotten."""
    if SUBHEAD_MARK.match(text) or _DECK_MARK.match(text):
        return False
    if len(text) > LONGEST_UNMARKED_SUBHEAD and is_clause(text) and not HEADLINE_PUNCTUATION.search(text):
        return True
    if QUOTATION.fullmatch(text):
        return "…" not in text and has_final_ending(text[:-1].rstrip("?!"))
    is_finished = has_final_ending(text) or text.endswith(("?", "!"))
    return is_finished and not HEADLINE_PUNCTUATION.search(text)
