"""Bullets. What they mark stays."""

import re
from collections.abc import Iterator

from pipeline.clean.guard import Reason, edit
from pipeline.clean.lines import Line, lines_of
from pipeline.edits import Edit
from pipeline.korean.paragraphs import BULLETS
from pipeline.korean.sentence_endings import has_stop

# ○○ hides a name; -3% and ―5도 are figures.
_LEADING = re.compile(
    rf"(?:[{BULLETS}▴▦◊￭━Δ∆](?![○△□×])|[-–―—·ㆍ‧・](?![\d.])|\*{{1,3}}|ㅇ(?=[ 「『<‘“]|\(\D)(?! 씨)|[oO](?= [가-힣(])"
    r"|[#＃]\d?\.? |>>|= |\. )+ *"
)
_INLINE_MARK = re.compile("[▲△▴▵∆Δ▷▶►▸▦◆◇◈■●◎•]")
_INLINE = re.compile(rf" {{0,9}}(?<![○△□])(?P<mark>{_INLINE_MARK.pattern})(?![○△□]) *")
# …부장 오다운<팀장>▷…, where the rank heads the names after it
_GROUP_HEADING = re.compile(rf"(?<=[가-힣]) ?[<〈](?P<words>[가-힣\d ]{{2,12}})[>〉](?= ?{_INLINE_MARK.pattern})")
# △3.2%, ▲120억, (△4.6): a fall or a rise
_SIGNED_FIGURE = re.compile(
    r"[▲△▽▼∆Δ] ?\d[\d,]{0,15}(?:\.\d{1,6})?(?: ?(?:[%％조억만천원p)]|포인트|달러|bp)|(?![\w.,]))"
)
_WORDED_ITEM = re.compile(r"[▲△∆Δ] ?[가-힣'‘\"“]")
_JOINED = re.compile(r"(?:[,:;·(\[/]|및|또는|거나|하고|하며|그리고|[과와])$")


def bullets(text: str) -> Iterator[Edit]:
    for line in lines_of(text):
        if not (_LEADING.match(line.text) or _INLINE_MARK.search(line.text)):
            continue
        leading = None if _is_sign(line.text, 0, False) else _LEADING.match(line.text)
        if leading:
            yield line.part(*leading.span()).removal(Reason.BULLET)
        yield from _inline_bullets(line, leading.end() if leading else 0)
        for heading in _GROUP_HEADING.finditer(line.text):
            yield edit(line.start + heading.start(), line.start + heading.start("words"), Reason.BULLET, ", ")
            yield line.part(heading.end("words"), heading.end()).removal(Reason.BULLET)


def _inline_bullets(line: Line, start: int) -> Iterator[Edit]:
    """The first marker of a list goes, and each later one is the comma between two items."""
    in_list = bool(_INLINE.match(line.text)) and start > 0
    is_worded = bool(_WORDED_ITEM.search(line.text))
    previous = 0
    for marker in _INLINE.finditer(line.text, start):
        after = line.text[marker.end() : marker.end() + 2]
        is_greek = marker["mark"] in "Δ∆" and after[:1].isascii() and after[:1].isalpha() and not is_worded
        if is_greek or _is_sign(line.text, marker.start("mark"), is_worded):
            continue
        before = line.text[max(marker.start() - 4, 0) : marker.start()]
        in_list = in_list and "다." not in line.text[previous : marker.start()]
        needs_comma = in_list and not _JOINED.search(before) and not has_stop(before)
        replacement = ", " if needs_comma else "" if before.endswith(("(", "[")) else " "
        yield edit(line.start + marker.start(), line.start + marker.end(), Reason.BULLET, replacement)
        in_list, previous = True, marker.end()


def _is_sign(line: str, place: int, in_worded_list: bool) -> bool:
    return bool(_SIGNED_FIGURE.match(line, place)) and (not in_worded_list or line[place - 1] == "(")
