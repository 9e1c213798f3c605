"""Tables, résumés and lists of sources that arrive as lines of text.

Read in a row, the cells of three columns or more say nothing, or tie a figure to the wrong name. Two columns can be
heard, and stay. So does a table that the story announces, and any in an article that has no story around it.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, takewhile

from pipeline import tables
from pipeline.clean.guard import LONGEST_FURNITURE, Reason, edit, letters_and_digits
from pipeline.clean.lines import Line, has_sentence, introduces_list, is_prose, lines_of
from pipeline.edits import Edit
from pipeline.korean.paragraphs import starts_item
from pipeline.korean.sentence_endings import CLOSERS, has_final_ending, has_stop, is_itemised

FEWEST_LINES = 4
FEWEST_STORY_PARAGRAPHS = 2
FEWEST_BARE_FIGURES = 3
LONGEST_CELL = 14
LONGEST_POST = 60
FEWEST_SIGNS_OF_CAREER = 2
SHORTEST_TABLE, SHORTEST_BULLETIN = 50, 80
# A bulletin names itself within so many characters.
BULLETIN_HEAD = 30
# A sentence that ends in a noun has its topic within so many words.
TOPIC_WORDS = 5

_COLUMN_HEADS = tables.words("pipeline.clean", "column_heads.txt")
_LABELS = _COLUMN_HEADS | tables.words("pipeline.clean", "box_labels.txt")
# A ministry's boxes above and below a release
_OFFICE_HEADS = frozenset(["보도일시", "보도시점", "배포일시", "담당부서"])
# 44, △3.2, 1,250명, (12.5%), and the dash of an empty cell
_BARE_FIGURE = re.compile(r"[-(+△▲▽▼]{0,2}\d[\d,.]{0,15}(?:%p?|[가-힣]{1,2}|[만억조] 원)?\)?|-")
# A row whose columns only their brackets tell apart, with the words that announce such rows:
# ▲ 한빛 : [맑음, 흐림] (15∼25) <10, 30>
_BRACKETED_ROW = re.compile(
    r"(?:다음은 [^.\n]{2,30}\.\s*)?(?:[▲△] ?)?(?:[가-힣]{2,6} ?: ?)?"
    r"\[[^\[\]\n]{2,40}\] ?\([^()\n]{2,20}\) ?<[^<>\n]{2,20}>"
)
# A line of a résumé: 한빛대 경제학과 졸업, 가람대 법학 박사
_SCHOOLING = re.compile(r"(?:대|학과|학교|[가-힣]{2}고) 졸업?\b|대 (?:\S+ )?[가-힣]+학 ?[학석박]사$")
_OF_CAREER = re.compile(r"약력|[ ·][학석박]사(?![가-힣])|졸업(?![가-힣])|[전현]\) |학과 |[가-힣]{2}고(?=·| ?[▲△])")
# Schools and degrees are also in a roll of winners or a count of students. A career has a history, or is itemised.
_OF_LIFE = ("약력", "학력", "프로필", "출생", "년생", "전)", "현)")
_OF_HISTORY = (*_OF_LIFE, "졸업", *"▲△▷▶")
_SOURCE_HEADS = frozenset(["출처", "근거자료", "참고문헌", "참고자료", "참고논문", "논문정보"])
_BULLETIN_HEADS = ("예보", "예상 기온", "예상기온", "예상 강수", "예상 적설", "특보", "지역별 날씨", "지역별 기온")
VERDICT_HEAD = "검증결과"
# < 지역별 신청 현황 >, (단위: 명)
_CAPTION_MARKS = tuple("<[(【〈")
# Cells have these bullets. Any other marks a line of the story.
_CELL_BULLETS = ("•", "∙", "→")


def boxes(text: str) -> Iterator[Edit]:
    lines = lines_of(text)
    if box := _closing_box(lines):
        yield from (line.removal(Reason.TABLE) for line in box)
        lines = lines[: lines.index(box[0])]
    if rows := list(_bracketed_rows(text[: box[0].start] if box else text)):
        yield from rows
        return
    runs = [(says, list(run)) for says, run in groupby(lines, key=lambda line: _is_statement(line.text))]
    if sum(len(run) for says, run in runs if says) < FEWEST_STORY_PARAGRAPHS:
        return
    for number, (says, run) in enumerate(runs):
        is_announced = number > 0 and introduces_list(runs[number - 1][1][-1].text)
        if says or is_announced:
            continue
        if len(run) < FEWEST_LINES:
            yield from (each for line in run if _is_flat_table(line.text) for each in _removals(line, Reason.TABLE))
        else:
            is_resume = _is_resume(run, is_last=number == len(runs) - 1)
            reason = Reason.PROFILE if is_resume else Reason.TABLE
            yield from (line.removal(reason) for line in (run if is_resume else _cells(run)))


def closing_lists(text: str) -> Iterator[Edit]:
    """A career or a weather bulletin after the story's last sentence, whether or not it kept its lines."""
    end = text.rfind("다.") + len("다.")
    tail = text[end:]
    if any(word.endswith(("은", "는")) for word in tail.split()[:TOPIC_WORDS]) and "약력" not in tail:
        return
    # In brackets, a school tells one name from another: 오다운(한빛대 사학과)
    signs = [
        sign for sign in _OF_CAREER.finditer(tail) if tail.rfind("(", 0, sign.start()) <= tail.rfind(")", 0, sign.end())
    ]
    is_career = len(signs) >= FEWEST_SIGNS_OF_CAREER and any(word in tail for word in _OF_HISTORY)
    is_bulletin = len(tail) > SHORTEST_BULLETIN and any(head in tail[:BULLETIN_HEAD] for head in _BULLETIN_HEADS)
    if not (is_career or is_bulletin) or text.count("다.") < FEWEST_STORY_PARAGRAPHS + is_bulletin:
        return
    if not (has_sentence(tail) or introduces_list(text[:end]) or tail.lstrip().startswith(('"', "“", "”"))):
        for line in lines_of(tail):
            yield from _removals(Line(end + line.start, line.text), Reason.PROFILE if is_career else Reason.TABLE)


def _is_resume(run: Sequence[Line], is_last: bool) -> bool:
    """Inside the story, such lines may be what a job requires, unless they have a heading, a birth or a post."""
    if any(len(line.text) > LONGEST_POST for line in run) or not any(_SCHOOLING.search(line.text) for line in run):
        return False
    return is_last or any(word in line.text for line in run for word in _OF_LIFE)


def _removals(line: Line, reason: Reason) -> Iterator[Edit]:
    """A table that lost its line breaks may be longer than one edit may remove."""
    for start in range(0, len(line.text), LONGEST_FURNITURE):
        yield line.part(start, start + LONGEST_FURNITURE).removal(reason)


def _is_flat_table(text: str) -> bool:
    """Whether a line is a whole table, with several bare figures after each name: 사과 2.35 2.30 +0.05 배 …"""
    if len(text) < SHORTEST_TABLE:
        return False
    runs = [len(list(run)) for is_bare, run in groupby(text.replace(" - ", "-").split(), _is_bare_number) if is_bare]
    return sum(count > 1 for count in runs) >= FEWEST_LINES


def _is_bare_number(word: str) -> bool:
    return not word[-1].isalpha() and word[-1] not in ",." and bool(_BARE_FIGURE.fullmatch(word))


def _is_statement(text: str) -> bool:
    is_finished = has_stop(text) or has_final_ending(text.rstrip(CLOSERS))
    return is_prose(text) or is_itemised(text) or (is_finished and len(text) > LONGEST_CELL)


def _bracketed_rows(text: str) -> Iterator[Edit]:
    rows = list(_BRACKETED_ROW.finditer(text)) if "<" in text and "[" in text else []
    if len(rows) >= FEWEST_LINES:
        yield from (edit(*row.span(), Reason.TABLE) for row in rows)


def _closing_box(lines: Sequence[Line]) -> Sequence[Line]:
    """The sources under a story, and a fact check's claim, which would be heard as true. Its verdict stays."""
    tail = list(takewhile(lambda line: not has_sentence(line.text), reversed(lines)))[::-1]
    heads = [letters_and_digits(line.text) for line in tail]
    if len(tail) == len(lines):
        return []
    verdict = heads.index(VERDICT_HEAD) if VERDICT_HEAD in heads else 0
    sources = (tail[number:] for number in range(verdict, len(tail)) if heads[number] in _SOURCE_HEADS)
    return tail[:verdict] + next(sources, [])


def _cells(run: Sequence[Line]) -> Sequence[Line]:
    """A table of one cell to a line shows itself by bare figures or by a row of headings."""
    texts = [line.text for line in run]
    places = [number for number, text in enumerate(texts) if _BARE_FIGURE.fullmatch(text)]
    if len(places) >= FEWEST_BARE_FIGURES and all(lower - upper == 2 for upper, lower in pairwise(places)):
        return []  # Names and figures take turns: 1인 가구, 40만원, 2인 가구, 60만원.
    figures = [place for place in places if place and _head(texts[place - 1]) not in _LABELS]
    if len(figures) < FEWEST_BARE_FIGURES or len(texts) - len(places) < 2:
        figures = []
    found = figures + [number for number in range(len(run) - 1) if _heads_table(texts, number)]
    if not found:
        return []
    start, end = min(found), max(found) + 1 if figures else len(run)
    while start and (_is_short_cell(texts[start - 1]) or texts[start - 1].startswith(_CAPTION_MARKS)):
        start -= 1
    return [line for line in run[start:end] if _may_be_cell(line.text)]


def _heads_table(texts: Sequence[str], number: int) -> bool:
    head, following = _head(texts[number]), texts[number + 1]
    if head in _OFFICE_HEADS or (_is_label(head) and _is_label(_head(following))):
        return True
    is_corner = head == "구분" or (number > 0 and texts[number - 1].startswith(_CAPTION_MARKS))
    return is_corner and _is_label(head, _COLUMN_HEADS) and _is_short_cell(following)


def _head(text: str) -> str:
    """A heading without its unit or its spacing: 구 분, 수출액(억 달러)"""
    return text.partition("(")[0].replace(" ", "")


def _is_label(head: str, labels: frozenset[str] = _LABELS) -> bool:
    """A listed word, perhaps after a word of two syllables: 거점지역"""
    return head in labels or head[2:] in labels


def _is_short_cell(text: str) -> bool:
    return len(text) <= LONGEST_CELL and ":" not in text and not starts_item(text)


def _may_be_cell(text: str) -> bool:
    is_story = (starts_item(text) or text[0] in '"“') and not _BARE_FIGURE.fullmatch(text)
    return text.startswith(_CELL_BULLETS + _CAPTION_MARKS) or not is_story
