"""Footnotes and their marks. A note that gives a figure, a name or a condition is read after its paragraph."""

import re
from collections.abc import Iterator

from pipeline.clean import names
from pipeline.clean.guard import Reason, edit
from pipeline.clean.lines import is_prose, lines_of
from pipeline.edits import Edit

EMPHASIS = re.compile(r"(?<![\w*])(\*\*)[^\s*][^*\n]{0,200}(?<=\S)(\*\*)(?!\*)")
_FOOTNOTE = re.compile(r"^ *\*{1,3}(?!\*)", re.MULTILINE)
# 김**은
_MASK = r"(?<=(?<![가-힣])[가-힣])(?<![등것수])\*\*[가-힣]"
_FOOTNOTE_MARK = re.compile(rf"(?<=[가-힣A-Za-z)'’\"”」｣%])(?!{_MASK})\*{{1,3}}(?![*\d]| ?씨)")
_REFERENCE = re.compile(r"\[(?<=[가-힣.)].)(?<!표.)(?<!그림.|서식.|별지.|붙임.)\d{1,3}\](?:\[\d{1,3}\]){0,9}")
# ※ 자세한 내용은 <붙임 2> 참조
_POINTS_TO_ATTACHMENT = re.compile(
    r"[*※]{1,3} ?(?:(?:구체적인|자세한|상세한?|세부|기타) [^.]{0,30}[은는] ?|\W{0,2}(?=붙임|별첨|첨부|참고))"
    r"\W{0,2}(?:붙임|별첨|첨부|참고)[^.]{0,50}참[조고]\W{0,2}"
)
# 옮겨 심은 나무 가운데 뿌리를 내린 것의 비율, with no label to name the word and no figure
_DEFINITION = re.compile(rf"\*{{1,3}} ?[^\d:：(][^\d:：]{{10,200}}{names.any_listed('class_nouns.txt')}")
_CONDITION = re.compile(r"다만|^\W*단[, ]|가칭|잠정|기준|제외|포함|별도|한[정해]")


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
        elif has_notes and _is_gloss(line.text):
            yield line.removal(Reason.FOOTNOTE)
        else:
            stars = {span for pair in EMPHASIS.finditer(line.text) for span in (pair.span(1), pair.span(2))}
            stars |= {star.span() for star in _FOOTNOTE_MARK.finditer(line.text) if has_notes}
            yield from (line.part(*span).removal(Reason.FOOTNOTE_MARK) for span in stars)


def _is_gloss(note: str) -> bool:
    return bool(_DEFINITION.fullmatch(note)) and not (is_prose(note) or _CONDITION.search(note))
