"""Boxes of facts that are laid out for the eye: tables that arrive one cell to a line, and résumés.

Read in a row, such lines say nothing, or tie a figure to the wrong name. An article that has no story around them
keeps them.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from pipeline import tables
from pipeline.clean import names
from pipeline.clean.guard import Reason, edit
from pipeline.clean.lines import Line, introduces_list, is_prose, lines_of
from pipeline.edits import Edit
from pipeline.split.paragraphs import starts_item

FEWEST_LINES = 4
FEWEST_STORY_PARAGRAPHS = 2
FEWEST_BARE_FIGURES = 3
LONGEST_CELL = 14
LONGEST_POST = 60

_COLUMN_HEADS = tables.words(__package__, "column_heads.txt")
_UNIT = re.compile(r"\([^()]*\)$")
# 44, △3.2, 1,250명, (12.5%), and the dash of an empty cell
_BARE_FIGURE = re.compile(r"[-(+△▲▽▼]{0,2}\d[\d,.]{0,15}(?:%p?|[가-힣]{1,2})?\)?|-")
# A cell has no bullet, label or number in front.
_CELL = re.compile(rf"(?!\d\d?[.)] |ㅇ |[①-⑳❶-❿])[\w'’(][^:]{{0,{LONGEST_CELL}}}")
# < 지역별 신청 현황 >, (단위: 명)
_CAPTION = re.compile(rf"{names.OPEN}.{{2,60}}{names.CLOSE}(?: ?\(.{{2,20}}\))?")
# The bullets of a release's own paragraphs, its notes, and its next box
_RESUMES_STORY = re.compile(r"[□■◈◆◇ㅇ○◦<【]|[*※]|\d\d?\. ")
# ·1955년 서울 출생, ▲1963년생, 1970년 부산생
_BIRTH = re.compile(r"\W{0,2}(?:19|20)\d\d년 ?(?:[가-힣 ]{2,12})?(?:출생|생)(?![가-힣]).{0,30}")
_PERSON_ALONE = re.compile(rf"[■◇◆▶] ?.{{2,40}}|{names.PERSON}")


def boxes(text: str) -> Iterator[Edit]:
    runs = [(prose, list(run)) for prose, run in groupby(lines_of(text), key=lambda line: is_prose(line.text))]
    if sum(len(run) for prose, run in runs if prose) < FEWEST_STORY_PARAGRAPHS:
        return
    for number, (prose, run) in enumerate(runs):
        if prose or len(run) < FEWEST_LINES:
            continue
        is_announced = number > 0 and introduces_list(runs[number - 1][1][-1].text)
        if table := _table_in(run, is_announced):
            yield from (line.removal(Reason.TABLE) for line in table)
        elif not is_announced and (resume := _resume_in(run)):
            yield from (line.removal(Reason.PROFILE) for line in resume)
        else:
            yield from _labelled_values(run)


def _table_in(run: Sequence[Line], is_announced: bool) -> Sequence[Line]:
    """A table shows itself by a row of headings or by bare figures. One that the story announces needs the figures."""
    texts = [line.text for line in run]
    heads = [_is_column_head(text) for text in texts]
    is_cell = [bool(_CELL.fullmatch(text)) for text in texts]
    figures = [
        number for number in range(1, len(run)) if _BARE_FIGURE.fullmatch(texts[number]) and not heads[number - 1]
    ]
    found = figures if len(figures) >= FEWEST_BARE_FIGURES else []
    for number in range(0 if is_announced else len(run) - 2):
        heads_row = is_cell[number + 1] and is_cell[number + 2] and not heads[number + 2]
        if heads[number] and (heads[number + 1] or heads_row):
            found.append(number)
    if not found:
        return []
    start, end = min(found), max(number for number in range(len(run)) if is_cell[number] or number == found[-1]) + 1
    while start and (is_cell[start - 1] or _CAPTION.fullmatch(texts[start - 1])):
        start -= 1
    while end < len(run) and not _RESUMES_STORY.match(texts[end]):
        end += 1
    return run[start:end]


def _labelled_values(run: Sequence[Line]) -> Iterator[Edit]:
    """A table of two columns can be heard: 장소 above 시청 강당 is 장소, 시청 강당."""
    for label, value in pairwise(run):
        if _is_column_head(label.text) and not _is_column_head(value.text) and not starts_item(value.text):
            yield edit(label.end, value.start, Reason.TABLE, ", ")


def _is_column_head(text: str) -> bool:
    return _UNIT.sub("", text).replace(" ", "") in _COLUMN_HEADS


def _resume_in(run: Sequence[Line]) -> Sequence[Line]:
    """From the year of birth to the last line with the same bullet, and the name above."""
    start = next((number for number, line in enumerate(run) if _BIRTH.fullmatch(line.text)), None)
    if start is None:
        return []
    bullet, end = run[start].text[0], start + 1
    while end < len(run) and (len(run[end].text) <= LONGEST_POST if bullet.isdigit() else run[end].text[0] == bullet):
        end += 1
    if end - start < FEWEST_LINES - 1:
        return []
    return run[start - bool(start and _PERSON_ALONE.fullmatch(run[start - 1].text)) : end]
