"""Lines that belong to the story and are no sentences. They are made sentences: 첫째, 마늘입니다."""

import re
from collections.abc import Iterator

from pipeline.clean import wording
from pipeline.clean.guard import Reason, edit
from pipeline.clean.lines import Line, has_sentence, lines_of
from pipeline.edits import Edit
from pipeline.korean.paragraphs import starts_item
from pipeline.korean.sentence_endings import has_final_ending, surely_binds

SHORT_HEAD = re.compile(r"(?P<mark>\(?(?P<number>\d\d?)[.)] ?)(?P<name>[가-힣A-Za-z][\w· ]{0,11})")

# 과장 전보(12명), and a list's last words: (이상 3월 2일자 / 가나다순)
_NOTE_OF_LIST = re.compile(
    r"(?P<open> ?[(-](?:이상 )?)(?:\d{1,3}명(?P<count>\),? *)"
    r"|\d[\d. 년월]{2,14}일?(?P<date> ?[자字](?: ?[/,·] ?[가-힣 ]{2,8}순)?[)-]$))"
)

# 부친상=3일 9시 한빛병원, 발인 5일 7시, (02)123-4567
_OBITUARY = re.compile(
    r"상 ?= ?\d\d?일(?: ?(?:오[전후] ?)?\d\d?시(?: ?\d\d?분)?)?(?P<gap>,? )"
    r"[^,]{2,30}(?:병원|식장|의료원)[^,]{0,12}, 발인 [^()]{2,60}?(?:(?P<phone>, )\(?0\d[\d() -]{7,12})?$"
)

_NOTICES = ("인사", "승진", "전보", "임용", "별세", "부고", "부음", "일정")


def notices(text: str, title: str) -> Iterator[Edit]:
    """An article that is only a list of appointments, deaths or engagements."""
    if has_sentence(text) or not any(word in title or word in text for word in _NOTICES):
        return
    if len(lines_of(text)) < 2 and not title.lstrip("[<【 ").startswith(_NOTICES):
        return
    for line in lines_of(text):
        if obituary := _OBITUARY.search(text, line.start, line.end):
            yield from _in_words(obituary)
        notes = list(_NOTE_OF_LIST.finditer(text, line.start, line.end))
        yield from (each for note in notes for each in _said_apart(note, line))
        if notes and notes[-1].end() == line.end:
            continue
        ends_in_note = line.text[-1] == ")" and line.text[0] != "("
        if (line.text[-1].isalnum() or ends_in_note) and not has_final_ending(line.text):
            yield edit(line.end, line.end, Reason.TABLE, wording.IS)


def _in_words(obituary: re.Match[str]) -> Iterator[Edit]:
    """Print gives a time, a place and a number, and does not say what they are."""
    yield edit(*obituary.span("gap"), Reason.TABLE, wording.DIED)
    if obituary["phone"]:
        yield edit(*obituary.span("phone"), Reason.TABLE, f", {wording.ENQUIRIES}")


def _said_apart(note: re.Match[str], line: Line) -> Iterator[Edit]:
    """A head count ends its heading, and a date is a sentence of its own. Both belong to no one name."""
    if note["count"]:
        yield edit(*note.span("open"), Reason.TABLE, " ")
        yield edit(*note.span("count"), Reason.TABLE, f"{wording.IS}\n")
    else:
        yield edit(*note.span("open"), Reason.TABLE, f"{wording.IS}\n" if note.start() > line.start else "")
        yield edit(*note.span("date"), Reason.TABLE, wording.AS_OF)


def numbered_heads(text: str) -> Iterator[Edit]:
    """A short one names what its paragraph is about. The numbers are said only if no longer head took its own away."""
    lines = lines_of(text)
    found = [
        (line, head)
        for above, line, below in zip((None, *lines), lines, lines[1:], strict=False)
        if (head := SHORT_HEAD.fullmatch(line.text)) and has_sentence(below.text) and not starts_item(below.text)
        if not (above and starts_item(above.text) and not has_sentence(above.text))
    ]
    is_whole = [int(head["number"]) for _, head in found] == list(range(1, len(found) + 1))
    for line, head in found:
        if has_final_ending(line.text) or surely_binds(line.text):
            continue
        after_number = line.start + head.end("number")
        if is_whole:
            yield edit(line.start, line.start + head.start("number"), Reason.BULLET)
            yield edit(after_number, line.start + head.end("mark"), Reason.BULLET, ". ")
        else:
            yield line.part(*head.span("mark")).removal(Reason.BULLET)
        yield edit(line.end, line.end, Reason.SUBHEAD, f"{wording.IS}\n")
