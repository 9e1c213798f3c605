"""Footnotes and their marks. A note that gives a figure, a name or a condition is read after its paragraph."""

import re
from collections.abc import Iterator

from pipeline.clean.guard import Reason, edit
from pipeline.clean.lines import is_prose, lines_of
from pipeline.edits import Edit

# With this many commas, and few words between them, a note lists names.
FEWEST_COMMAS_IN_LIST = 2
LONGEST_NAME_IN_LIST = 14
# In words. A shorter note is a name or a condition.
SHORTEST_GLOSS = 5

EMPHASIS = re.compile(r"(?<![\w*])(\*\*)[^\s*][^*\n]{0,200}(?<=\S)(\*\*)(?!\*)")
_FOOTNOTE = re.compile(r"^ *\*{1,3}(?!\*)", re.MULTILINE)
_FOOTNOTE_MARK = re.compile(r"(?<=[가-힣A-Za-z)'’\"”」｣%])\*{1,3}(?![*\d]| ?씨)")
_REFERENCE = re.compile(r"\[(?<=[가-힣.)].)\d{1,3}\](?:\[\d{1,3}\]){0,9}")
# ※ 자세한 내용은 <붙임 2> 참조
_POINTS_TO_ATTACHMENT = re.compile(
    r"[*※]{1,3} ?(?:(?:구체적인|자세한|상세한?|세부|기타) [^.]{0,30}[은는] ?|\W{0,2}(?=붙임|별첨|첨부|참고))"
    r"\W{0,2}(?:붙임|별첨|첨부|참고)[^.]{0,50}참[조고]\W{0,2}"
)
# A label says what a note is about, and -음 or -함 makes a sentence of it.
_SAYS_SOMETHING = re.compile(
    r"[\d:：]|^\W*\(|[음함됨임큼]\W{0,2}$|가칭|잠정|기준|제외|포함|별도|한정|변[경동]|가능|불가|예정|필요|금지"
)


def footnotes(text: str) -> Iterator[Edit]:
    """Drop the marks, and each note that only points to an attachment or defines a word which it does not repeat."""
    yield from (edit(*reference.span(), Reason.FOOTNOTE_MARK) for reference in _REFERENCE.finditer(text))
    if "*" not in text and "※" not in text:
        return
    # A star after a word hides letters (김**) unless the text has a footnote for it to point to.
    has_notes = bool(_FOOTNOTE.search(text) and _FOOTNOTE_MARK.search(text))
    for line in lines_of(text):
        if _POINTS_TO_ATTACHMENT.fullmatch(line.text):
            yield line.removal(Reason.ATTACHMENT)
        elif has_notes and _FOOTNOTE.match(line.text) and _is_gloss(line.text):
            yield line.removal(Reason.FOOTNOTE)
        else:
            stars = {span for pair in EMPHASIS.finditer(line.text) for span in (pair.span(1), pair.span(2))}
            stars |= {star.span() for star in _FOOTNOTE_MARK.finditer(line.text) if has_notes}
            yield from (line.part(*span).removal(Reason.FOOTNOTE_MARK) for span in stars)


def _is_gloss(note: str) -> bool:
    parts = note.split(",")
    is_list = len(parts) > FEWEST_COMMAS_IN_LIST and len(note) <= LONGEST_NAME_IN_LIST * len(parts)
    is_sentence = is_prose(note) or note.endswith(".") or EMPHASIS.match(note)
    return len(note.split()) > SHORTEST_GLOSS and not (is_list or is_sentence or _SAYS_SOMETHING.search(note))
