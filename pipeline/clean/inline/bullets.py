"""Bullets. What they mark stays."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest

from pipeline.clean.guard import Reason, edit
from pipeline.clean.lines import Line, has_sentence, is_prose, lines_of
from pipeline.edits import Edit
from pipeline.korean.paragraphs import BULLETS
from pipeline.korean.particles import COPULA, PARTICLE
from pipeline.korean.sentence_endings import has_stop
from pipeline.korean.sentences import is_glued

FEWEST_GLUED_ITEMS = 2

_MASK = "(?:◇{2,4}|◆{2,4}|◎{2,4}|●{2,4}|■{2,4}|▲{2,4})"
# ○○ hides a name; -3% and ―5도 are figures.
_LEADING = re.compile(
    rf"(?:(?!{_MASK}[가-힣])[{BULLETS}▴▦◊￭━Δ∆](?![○△□×])|[-–―—·ㆍ‧・](?![\d.])|\*{{1,3}}|ㅇ(?=[ 「『<‘“]|\(\D)(?! 씨)"
    r"|[oO](?= [가-힣(])(?! 형\b)|[#＃]\d?\.? |>>|//|={2,}|= |\. )+ *"
)
_INLINE_MARKS = "▲△▴▵∆Δ▷▶►▸▦◆◇◈■●◎•"
# A mark that a particle follows is a word of its sentence: 유보는 △로
_INLINE = re.compile(
    rf"(?P<mask>{_MASK})| {{0,9}}(?<![○△□])(?!{_MASK})(?P<mark>[{_INLINE_MARKS}])(?![○△□]|[로를는와] | ?버튼) *"
)
# △3.2%, ▲120억, (△4.6): a fall or a rise
_SIGNED_FIGURE = re.compile(
    r"[▲△▽▼∆Δ] ?\d[\d,]{0,15}(?:\.\d{1,6})?(?: ?(?:[%％조억만천원p)]|포인트|달러|bp)|(?![\w.,~∼]))"
    # No word follows it in its item.
    rf"(?P<bare>(?:[\d조억만천원p%]| 원|포인트| ?달러)*+(?:$|[,.)]| ?[▲△▽▼∆Δ]| (?:등|순)|{COPULA}|[다로를을] ?|으로))?"
)
_WORDED_ITEM = re.compile(r"[▲△∆Δ](?= ?[가-힣A-Z'‘\"“])(?!(?<=[∆Δ])[A-Z])")
_LIST_HINT = re.compile(r"[○●◇◆■▼②-⑳❷-❿>〉:.](?:(?<![:.])|(?<=\d:)\d|(?<=다\d\.)|(?<=다\d\d\.))")
_GLUED_ITEM = re.compile(
    rf"""[<〈](?P<rank>[가-힣\d· ]{{2,12}})[>〉](?=[ ]?[{_INLINE_MARKS}])  # 오다운<팀장>▷…
       | (?<=\S)[ ]?(?P<group>[◇◆■]|▼(?=\d급|[가-힣]))                              # 오다운◇전보▷…
       | (?<=[가-힣%\d'’"”)])(?<!\b[가-힣])(?P<bullet>[○●])(?=[^○●])           # 하락 마감○…, but not the masked 김○수
       | (?<=[가-힣%)])(?P<number>[②-⑳❷-❿])(?=[ ]?\w)(?!{PARTICLE}\b)         # 23개②비트코인, but not 과제②는
       | (?<=[가-힣]다)(?<![보마]다)(?P<item>\d\d?\.)[ ](?=[가-힣])               # 부담이 적다4. 기름…
       | (?<=[가-힣)])(?P<time>[012]\d:[0-5]\d)[ ]                             # 총재 연설02:25 …""",
    re.VERBOSE,
)
# A syllable that can be a question of its own is none in the middle of a sentence: "예?" but 은행의 예?적금
_LOST_DOTS = re.compile(
    r"\b(?:(?:(?![왜뭐응네예어아음엥나너또돈])|(?<=[가-힣,] )(?![왜뭐또]))[가-힣]\?"
    r"|(?P<words>[가-힣A-Z]{2,8}(?<![다요까죠나가지은는니냐])\?){1,9})(?=[가-힣A-Z])"
    r"(?!(?:이?라[고며는]|하[고며는]|싶[어은]|[하싶]었?[다던]|했다)\b)"
)
_WORDS_OF_CHANGE = ("증감", "증가", "감소", "등락", "하락", "변동", "성장률", "대비", "손익", "적자")
_JOINERS = (*",:;·([/과와", "및", "또는", "거나", "하고", "하며", "그리고")


def bullets(text: str) -> Iterator[Edit]:
    for line in lines_of(text):
        if not (_LEADING.match(line.text) or any(mark in line.text for mark in _INLINE_MARKS)):
            continue
        leading = None if _is_sign(line.text, 0, []) else _LEADING.match(line.text)
        if leading:
            yield line.part(*leading.span()).removal(Reason.BULLET)
        yield from _inline_bullets(line, leading.end() if leading else 0)


def glued_items(text: str) -> Iterator[Edit]:
    """Give a line to each item of a list that lost its line breaks, and to each heading in a list of appointments."""
    for line in lines_of(text):
        if not _LIST_HINT.search(line.text):
            continue
        marks = list(_GLUED_ITEM.finditer(line.text))
        counts = Counter(mark.lastgroup for mark in marks)
        is_list = not has_sentence(line.text)
        for mark, following in zip_longest(marks, marks[1:]):
            start, end = line.start + mark.start(), line.start + mark.end()
            if mark["rank"]:
                yield edit(start, line.start + mark.start("rank"), Reason.BULLET, "\n")
                items = line.text[mark.end() : following.start() if following else None]
                has_one_item = sum(map(items.count, _INLINE_MARKS)) == 1
                yield edit(line.start + mark.end("rank"), end, Reason.BULLET, ", " if has_one_item else "\n")
            elif mark["item"] or (mark["group"] and is_list):
                yield edit(start, start, Reason.WHITESPACE, "\n")
            elif not mark["group"] and counts[mark.lastgroup] >= FEWEST_GLUED_ITEMS:
                yield edit(start, start, Reason.WHITESPACE, ", " if mark["number"] else "\n")


def lost_dots(text: str) -> Iterator[Edit]:
    """An encoding that lacks the middle dot leaves a question mark for it: 중?소형, 선박?철강?자동차."""
    found = list(_LOST_DOTS.finditer(text)) if "?" in text else []
    # One between two words may end a heading that is glued to its paragraph, unless the article shows the loss.
    shows_loss = bool(found) and "·" not in text and not (is_glued(text) and all(map(_is_one_mark, found)))
    for words in (each for each in found if shows_loss or not _is_one_mark(each)):
        marks = (place for place in range(*words.span()) if text[place] == "?")
        yield from (edit(place, place + 1, Reason.BULLET, "·") for place in marks)


def _is_one_mark(words: re.Match[str]) -> bool:
    return words[0] == words["words"]


def _inline_bullets(line: Line, start: int) -> Iterator[Edit]:
    """The first marker of a list goes, and each later one is the comma between two items."""
    in_list = start > 0 and (bool(_INLINE.match(line.text)) or line.text[0] == "▼")
    worded = _WORDED_ITEM.findall(line.text)
    # Where items have commas of their own and no verb joins them, each is a sentence.
    between = "\n" if ", " in line.text and not is_prose(line.text) and not line.text.endswith(",") else ", "
    previous = 0
    for marker in _INLINE.finditer(line.text, start):
        if marker["mask"]:
            yield edit(line.start + marker.start(), line.start + marker.end(), Reason.BULLET, "○" * len(marker[0]))
            continue
        after = line.text[marker.end() : marker.end() + 2]
        is_greek = marker["mark"] in "Δ∆" and after[:1].isascii() and after[:1].isalpha() and not worded
        if is_greek or _is_sign(line.text, marker.start("mark"), worded):
            continue
        before = line.text[max(marker.start() - 4, 0) : marker.start()]
        in_list = in_list and "다." not in line.text[previous : marker.start()]
        needs_comma = in_list and not before.endswith(_JOINERS) and not has_stop(before)
        replacement = between if needs_comma else "" if before.endswith(("(", "[")) else " "
        yield edit(line.start + marker.start(), line.start + marker.end(), Reason.BULLET, replacement)
        in_list, previous = True, marker.end()


def _is_sign(line: str, place: int, item_marks: list[str]) -> bool:
    """Where the same triangle marks items, it is a sign only before a bare figure in a list of changes: △철강 △4.2%"""
    if not (figure := _SIGNED_FIGURE.match(line, place)):
        return False
    if line[place] not in item_marks or line[place - 1] == "(":
        return True
    return figure["bare"] is not None and any(word in line for word in _WORDS_OF_CHANGE)
