"""Boxes of facts that are laid out for the eye: tables that arrive one cell to a line, and résumés.

Read in a row, the cells of three columns or more say nothing, or tie a figure to the wrong name. Two columns can be
heard, and stay. So does a box that the story announces, and any in an article that has no story around it.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from pipeline import tables
from pipeline.clean import patterns
from pipeline.clean.guard import Reason, edit
from pipeline.clean.lines import Line, introduces_list, is_prose, lines_of
from pipeline.edits import Edit
from pipeline.korean.names import PERSON
from pipeline.korean.paragraphs import starts_item
from pipeline.korean.sentence_endings import CLOSERS, has_final_ending, has_stop, is_itemised

FEWEST_LINES = 4
FEWEST_STORY_PARAGRAPHS = 2
FEWEST_BARE_FIGURES = 3
FEWEST_POSTS = 3
LONGEST_CELL = 14
LONGEST_POST = 60

_COLUMN_HEADS = tables.words("pipeline.clean", "column_heads.txt")
_LABELS = _COLUMN_HEADS | tables.words("pipeline.clean", "box_labels.txt")
# A ministry's boxes above and below a release
_OFFICE_HEADS = frozenset(["보도일시", "보도시점", "배포일시", "담당부서"])
# 거점지역, 참여대상
_LABEL = re.compile(rf"(?:[가-힣]{{2}})?{tables.one_of(_LABELS)}")
_UNIT = re.compile(r"\([^()]*\)$")
# 44, △3.2, 1,250명, (12.5%), and the dash of an empty cell
_BARE_FIGURE = re.compile(r"[-(+△▲▽▼]{0,2}\d[\d,.]{0,15}(?:%p?|[가-힣]{1,2}|[만억조] 원)?\)?|-")
_SHORT_CELL = re.compile(rf"[\w'’(][^:]{{0,{LONGEST_CELL}}}")
# < 지역별 신청 현황 >, (단위: 명)
_CAPTION = re.compile(rf"{patterns.OPEN}.{{2,60}}{patterns.CLOSE}(?: ?\(.{{2,20}}\))?")
# Cells have these bullets. Any other marks a line of the story.
_CELL_BULLETS = ("•", "∙", "→")
# ·1955년 서울 출생, ▲1963년생, 1970년 부산생
_BIRTH = re.compile(r"\W{0,2}(?:19|20)\d\d년 ?(?:[가-힣 ]{2,12})?(?:출생|생)(?![가-힣])[^:]{0,30}")
_SCHOOLING = re.compile(r"졸업|학과|[학석박]사|[행사외고]시 ?\d|[가-힣]{2}[고대]$")
_PERSON_ALONE = re.compile(rf"[■◇◆▶] ?.{{2,40}}|{PERSON}")


def boxes(text: str) -> Iterator[Edit]:
    runs = [(says, list(run)) for says, run in groupby(lines_of(text), key=lambda line: _is_statement(line.text))]
    if sum(len(run) for says, run in runs if says) < FEWEST_STORY_PARAGRAPHS:
        return
    for number, (says, run) in enumerate(runs):
        if says or len(run) < FEWEST_LINES:
            continue
        is_announced = number > 0 and introduces_list(runs[number - 1][1][-1].text)
        if rows := _named_figures(run):
            yield from _read_across(rows)
        elif not is_announced and (table := _table_in(run)):
            yield from (line.removal(Reason.TABLE) for line in table)
        elif not is_announced and (resume := _resume_in(run)):
            yield from (line.removal(Reason.PROFILE) for line in resume)
        else:
            yield from _read_across(_labelled_values(run))


def _is_statement(text: str) -> bool:
    if is_prose(text) or is_itemised(text):
        return True
    is_finished = has_stop(text) or has_final_ending(text.rstrip(CLOSERS))
    return is_finished and len(text) > LONGEST_CELL


def _read_across(rows: Sequence[tuple[Line, Line]]) -> Iterator[Edit]:
    return (edit(name.end, value.start, Reason.TABLE, ", ") for name, value in rows)


def _named_figures(run: Sequence[Line]) -> Sequence[tuple[Line, Line]]:
    """Names and figures that take turns: 1인 가구, 40만원, 2인 가구, 60만원."""
    places = [number for number, line in enumerate(run) if _BARE_FIGURE.fullmatch(line.text)]
    take_turns = len(places) >= FEWEST_BARE_FIGURES and all(lower - upper == 2 for upper, lower in pairwise(places))
    return [(run[place - 1], run[place]) for place in places] if take_turns and places[0] else []


def _labelled_values(run: Sequence[Line]) -> Sequence[tuple[Line, Line]]:
    """장소 above 시청 강당"""
    return [
        (label, value)
        for label, value in pairwise(run)
        if _head(label.text) in _LABELS and _head(value.text) not in _LABELS and not starts_item(value.text)
    ]


def _table_in(run: Sequence[Line]) -> Sequence[Line]:
    """A table shows itself by bare figures or by a row of headings."""
    texts = [line.text for line in run]
    is_figure = [bool(_BARE_FIGURE.fullmatch(text)) for text in texts]
    in_rows = [number for number in range(1, len(run)) if is_figure[number] and _head(texts[number - 1]) not in _LABELS]
    figures = in_rows if len(in_rows) >= FEWEST_BARE_FIGURES and is_figure.count(False) > 1 else []
    found = figures + [number for number in range(len(run) - 1) if _heads_table(texts, number)]
    if not found:
        return []
    start, end = min(found), max(found) + 1
    while start and (_is_short_cell(texts[start - 1]) or _CAPTION.fullmatch(texts[start - 1])):
        start -= 1
    if not figures:
        end = len(run)
    return [line for number, line in enumerate(run[start:end], start) if is_figure[number] or _may_be_cell(line.text)]


def _heads_table(texts: Sequence[str], number: int) -> bool:
    head, following = _head(texts[number]), texts[number + 1]
    if head in _OFFICE_HEADS or (_LABEL.fullmatch(head) and _LABEL.fullmatch(_head(following))):
        return True
    is_corner = head == "구분" or (number > 0 and _CAPTION.fullmatch(texts[number - 1]) is not None)
    return head in _COLUMN_HEADS and is_corner and _is_short_cell(following)


def _head(text: str) -> str:
    return _UNIT.sub("", text).replace(" ", "")


def _is_short_cell(text: str) -> bool:
    return bool(_SHORT_CELL.fullmatch(text)) and not starts_item(text)


def _may_be_cell(text: str) -> bool:
    return (
        text.startswith(_CELL_BULLETS) or bool(_CAPTION.fullmatch(text)) or not (starts_item(text) or text[0] in '"“')
    )


def _is_post(text: str, bullet: str) -> bool:
    is_in_list = len(text) <= LONGEST_POST if bullet.isdigit() else text[0] == bullet
    return is_in_list and "에는 " not in text


def _resume_in(run: Sequence[Line]) -> Sequence[Line]:
    """From the year of birth to the last line with the same bullet, and the name above."""
    births = [number for number, line in enumerate(run) if _BIRTH.fullmatch(line.text)]
    if len(births) != 1:
        return []
    start = births[0]
    bullet, end = run[start].text[0], start + 1
    while end < len(run) and _is_post(run[end].text, bullet):
        end += 1
    if end - start < FEWEST_POSTS or not any(_SCHOOLING.search(line.text) for line in run[start:end]):
        return []
    return run[start - bool(start and _PERSON_ALONE.fullmatch(run[start - 1].text)) : end]
