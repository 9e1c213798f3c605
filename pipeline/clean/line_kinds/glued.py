"""Furniture that a crawler ran into the story gets a line of its own, where the later passes can judge it."""

import re
from collections.abc import Iterator

from pipeline.clean import patterns
from pipeline.clean.guard import Reason, edit
from pipeline.clean.lines import Line, lines_of
from pipeline.clean.patterns import AGENCY, BAR, EMAIL, OUTLET, PICTURE, REPORTERS
from pipeline.edits import Edit
from pipeline.korean.paragraphs import BULLETS
from pipeline.korean.sentence_endings import has_stop

# A credit further into a line than this follows the story, not a caption.
LONGEST_CAPTION = 300
# How far from a credit its name is looked for.
NAME_REACH = 1000

# The story starts at a wire's dateline, a signed bracket or a cue, whatever is glued in front.
_NAMES_SOURCE = rf"(?=.{{1,70}}?(?:기자|특파원|{OUTLET}[\])】]))(?!{patterns.BRACKETED_CREDIT})(?=\[|.{{1,40}}?=)"
_STORY_START = re.compile(f"{_NAMES_SOURCE}{patterns.BRACKETED_DATELINE}|{patterns.CUE}")
# A round bracket is nearly always the story's own, unless it has an equals sign or follows no word.
_LABEL_OPENER = re.compile(r"[\[(【<◀](?:(?<!\()|(?=.{0,40}=)|(?<![^\s.-]\())")

# 제공하고 and 기자회견 belong to the story.
_NOT_STORY = r"(?!하[고기는며]|[한했된됐받]|회견|들[은이]|[가는을를] )"
_CREDIT_END = rf"(?:{patterns.SUPPLIED}|기자(?: ?{EMAIL})?|{AGENCY}){_NOT_STORY}"
# 사진=한빛시 제공, ⓒ한빛통신 오다운 기자
_LABELLED_CREDIT = rf"(?:{PICTURE} ?(?:제공)? ?[={BAR}]|[ⓒ©])[^.\n]{{0,25}}?{_CREDIT_END}(?! ?(?:{_CREDIT_END}|[ⓒ©]))"
# 사진=한빛시 유튜브정부는…, 사진=한빛시[새벽일보] 정부는…
_CREDIT_TO_SITE = (
    rf"{PICTURE} ?(?:제공)? ?=[^.\n\[]{{0,25}}?(?:(?={patterns.OUTLET_TAG})"
    r"|(?:유[튜투]브|인스타그램|페이스북|트위터|홈페이지|블로그|SNS)(?=[가-힣“‘\"])(?!채널|영상|화면|계정|캡|갈무리|제공|에서))"
)
_CREDIT_AFTER_STOP = (
    rf"(?<=\.) ?/?(?:{REPORTERS} ?{EMAIL}|[^.\n]{{2,20}} 제공(?=[“‘\"]|  )"
    rf"|[ⓒ©](?: [가-힣]{{3}}| ?{OUTLET})(?= )|{patterns.GLUED_AGENCY})"
)
# …보고 있다. 사진=한빛시 제공정부는…: the credit that parts a caption from the story
_GLUED_CREDIT = re.compile(
    f"{patterns.BRACKETED_CREDIT}|{_LABELLED_CREDIT}|{_CREDIT_TO_SITE}|{_CREDIT_AFTER_STOP}|{patterns.SOURCE_OF_SCENE}"
)
_NAMED_CREDIT = re.compile(rf"(?:^|(?<=\.)) ?/?{PICTURE} ?(?:제공)? ?=(?P<name>[가-힣A-Za-z]{{3,30}})")
_SUBJECT = re.compile(r"(?<!\w)([가-힣A-Za-z]{2,15}?)[은는이가] ")
_CREDIT_HINT = re.compile(rf"[=:：_ⓒ©@{BAR}\[<【]|제공|사진|촬영|출처|캡[처쳐]|갈무리|DB|연합|뉴시스|뉴스1|게티")
# …과장 오다운 [ⓒ 새벽일보, 무단 전재 금지]
_COPYRIGHT_START = re.compile(
    rf"[\[<＜](?=[^\[\]<>＜＞()\n]{{0,40}}{patterns.COPYRIGHT})|(?<=[가-힣)])(?i:copyright)s? ?[ⓒ©]"
)
_COPYRIGHT_HINT = re.compile(r"[\[<＜ⓒ©]")
_NOTE_AFTER_LABEL = re.compile(r"\] ?(?=[\[※]\W?[이본] 기사)")
_STORY_FOLLOWS = re.compile(r"[^\n]{5,600}?다\.")
_BULLET_AFTER_STOP = re.compile(rf"[.?](?<=[다요까].) ?(?=[{BULLETS}](?!\d))")


def glued_furniture(text: str) -> Iterator[Edit]:
    """Give a line of its own to furniture that runs straight into the story."""
    for line in lines_of(text):
        breaks = {
            mark.start() for mark in _LABEL_OPENER.finditer(line.text, 1) if _starts_story(line.text, mark.start())
        }
        breaks |= {match.end() for match in _BULLET_AFTER_STOP.finditer(line.text)}
        if not line.text.endswith("다.") and _COPYRIGHT_HINT.search(line.text):
            breaks |= {match.start() for match in _COPYRIGHT_START.finditer(line.text)}
        breaks |= {match.end() for match in _NOTE_AFTER_LABEL.finditer(line.text)}
        opening = line.text[:LONGEST_CAPTION]
        if _CREDIT_HINT.search(opening):
            credits = _GLUED_CREDIT.finditer(opening)
            if credit := next((credit for credit in credits if _parts_caption_from_story(line.text, credit)), None):
                breaks.add(credit.end())
            elif end := _end_of_named_credit(text, line):
                breaks.add(end)
        for place in breaks - {0}:
            yield edit(line.start + place, line.start + place, Reason.WHITESPACE, "\n")


def _end_of_named_credit(text: str, line: Line) -> int | None:
    """사진=가람전자또 새 제품은…: with no mark after it, a name is known by its use as a word nearby."""
    credit = _NAMED_CREDIT.search(line.text, 0, LONGEST_CAPTION)
    if credit is None or not _STORY_FOLLOWS.match(line.text, credit.start("name")):
        return None
    start, run = line.start + credit.start("name"), credit["name"]
    nearby = f"{text[max(start - NAME_REACH, 0) : start]} {text[start + len(run) : start + NAME_REACH]}"
    subjects = {match[1] for match in _SUBJECT.finditer(nearby)}
    size = next((size for size in range(len(run), 0, -1) if run[:size] in subjects), len(run))
    return credit.start("name") + size if size < len(run) else None


def _starts_story(line: str, place: int) -> bool:
    label = _STORY_START.match(line, place)
    if label is None:
        return False
    is_aside = label[0].startswith("(") and label[0].endswith(")") and line[place - 1] != "."
    return not is_aside


def _parts_caption_from_story(line: str, credit: re.Match[str]) -> bool:
    before = line[: credit.start()].rstrip(" /")
    inside_sentence = credit[0].startswith("(") and before and not has_stop(before)
    return not inside_sentence and bool(_STORY_FOLLOWS.match(line, credit.end()))
