"""Line breaks: put back where a crawler lost them, and taken out where they only wrap a sentence."""

import re
from collections.abc import Iterator
from itertools import pairwise

from pipeline.clean import names
from pipeline.clean.guard import Reason, edit
from pipeline.clean.lines import Line, has_sentence, is_clause, is_prose, lines_of
from pipeline.edits import Edit
from pipeline.korean.quotes import quotations
from pipeline.split import endings
from pipeline.split.paragraphs import BULLETS, paragraphs, starts_item
from pipeline.split.sentences import CONTEXT, OPENERS

PARAGRAPH_BREAK = "\n\n"
# A credit further into a line than this follows the story, not a caption.
LONGEST_CAPTION = 300
MOST_QUOTED_PARAGRAPHS = 4
# How far from a credit its name is looked for.
NAME_REACH = 1000
# A body is typed in phrases when this share of its lines, and this many, end in a particle or a comma.
PHRASE_LINES = 0.25
FEWEST_PHRASE_LINES = 6

_GAP = re.compile(r"\s(?:\s+|(?<=\n)|(?<=^ )|(?<= )$)")
_WIDE_GAP = re.compile(r" {2,}")
_GAP_AFTER_SENTENCE = re.compile(r"[다요]\.[\"”]?  ")
# The story starts at a wire's dateline, a signed bracket or a cue, whatever is glued in front.
_NAMES_SOURCE = rf"(?=.{{1,70}}?(?:기자|특파원|{names.OUTLET}[\])】]))(?!{names.BRACKETED_CREDIT})(?=\[|.{{1,40}}?=)"
_STORY_START = re.compile(f"{_NAMES_SOURCE}{names.BRACKETED_DATELINE}|{names.CUE}")
# A round bracket is nearly always the story's own, unless it has an equals sign or follows no word.
_LABEL_OPENER = re.compile(r"[\[(【<◀](?:(?<!\()|(?=.{0,40}=)|(?<![^\s.-]\())")

# 제공하고 and 기자회견 belong to the story.
_NOT_STORY = r"(?!하[고기는며]|[한했된됐받]|회견|들[은이]|[가는을를] )"
_CREDIT_END = rf"(?:{names.SUPPLIED}|기자(?: ?{names.EMAIL})?|{names.AGENCY}){_NOT_STORY}"
# 사진=한빛시 제공, ⓒ한빛통신 오다운 기자
_LABELLED_CREDIT = (
    rf"(?:{names.PICTURE} ?(?:제공)? ?[={names.BAR}]|[ⓒ©])[^.\n]{{0,25}}?{_CREDIT_END}(?! ?(?:{_CREDIT_END}|[ⓒ©]))"
)
# 사진=한빛시 유튜브정부는…, 사진=한빛시[새벽일보] 정부는…
_CREDIT_TO_SITE = (
    rf"{names.PICTURE} ?(?:제공)? ?=[^.\n\[]{{0,25}}?(?:(?={names.OUTLET_TAG})"
    r"|(?:유[튜투]브|인스타그램|페이스북|트위터|홈페이지|블로그|SNS)(?=[가-힣“‘\"])(?!채널|영상|화면|계정|캡|갈무리|제공|에서))"
)
_GLUED_AGENCY = "(?:연합뉴스|뉴시스|뉴스1)(?![ 은는이가을를의에와과도A-Za-z])"
_AGENCY_BELOW_SCENE = re.compile(rf"(?<=있다\.|모습\.) +{_GLUED_AGENCY}")
_CREDIT_AFTER_STOP = (
    rf"(?<=\.) ?/?(?:{names.REPORTERS} ?{names.EMAIL}|[^.\n]{{2,20}} 제공(?=[“‘\"]|  )"
    rf"|[ⓒ©](?: [가-힣]{{3}}| ?{names.OUTLET})(?= )|{_GLUED_AGENCY})"
)
# …보고 있다. 사진=한빛시 제공정부는…: the credit that parts a caption from the story
_GLUED_CREDIT = re.compile(
    f"{names.BRACKETED_CREDIT}|{_LABELLED_CREDIT}|{_CREDIT_TO_SITE}|{_CREDIT_AFTER_STOP}|{names.SOURCE_OF_SCENE}"
)
_NAMED_CREDIT = re.compile(rf"(?:^|(?<=\.)) ?/?{names.PICTURE} ?(?:제공)? ?=(?P<name>[가-힣A-Za-z]{{3,30}})")
_SUBJECT = re.compile(r"(?<!\w)([가-힣A-Za-z]{2,15}?)[은는이가] ")
_CREDIT_HINT = re.compile(rf"[=:：_ⓒ©@{names.BAR}\[<【]|제공|사진|촬영|출처|캡[처쳐]|갈무리|DB|연합|뉴시스|뉴스1|게티")
# …과장 오다운 [ⓒ 새벽일보, 무단 전재 금지]
_COPYRIGHT_START = re.compile(
    rf"[\[<＜](?=[^\[\]<>＜＞()\n]{{0,40}}{names.COPYRIGHT})|(?<=[가-힣)])(?i:copyright)s? ?[ⓒ©]"
)
_COPYRIGHT_HINT = re.compile(r"[\[<＜ⓒ©]")
_NOTE_AFTER_LABEL = re.compile(r"\] ?(?=[\[※]\W?[이본] 기사)")
_STORY_FOLLOWS = re.compile(r"[^\n]{5,600}?다\.")
_BULLET_AFTER_STOP = re.compile(rf"[.?](?<=[다요까].) ?(?=[{BULLETS}](?!\d))")
# …라고 밝혔고, …을 당부하면서, …"며
_OPEN_CLAUSE = re.compile(r"(?:[고며여해어아만데나로]|면서),$|[\"”](?:라?며|면서)$")
# The comma of 알려졌다, is a slip for a stop.
_LIST_GOES_ON = re.compile(r"[^다],$")
# 남은 과제는, 수출은 늘었지만, 다시 현장으로
_HEADING_OR_QUESTION = re.compile(r".{0,18}(?:[은는]|지만|으로)")
_STRAY = re.compile(r"[\W_ㄱ-ㅣ]{1,3}|0?0:00")
_UNIT_NOTE = re.compile(r"\(단위 ?: ?[^()]{1,20}\)")
# …개선했다.참고
_GLUED_POINTER = re.compile(r"(?:참고|붙임)(?<=다\...) ?\d?$", re.MULTILINE)


def lost_breaks(text: str) -> Iterator[Edit]:
    """A crawler that strips line ends leaves two spaces for each."""
    if "\n" in text.strip() or (has_sentence(text) and not _GAP_AFTER_SENTENCE.search(text)):
        return
    story_start = text.find("다.")
    for gap in _WIDE_GAP.finditer(text):
        before, after = text[max(gap.start() - CONTEXT, 0) : gap.start()], text[gap.end() : gap.end() + CONTEXT]
        in_label = after.startswith(("기자", ",")) or (before.rfind("[") > before.rfind("]") and "]" in after)
        # Summary lines end in 없어 and 나서, which in the story would bind.
        binds = endings.may_bind(before) if gap.start() > story_start else endings.surely_binds(before)
        binds = binds or before.rpartition(" ")[2] in OPENERS
        if _AGENCY_BELOW_SCENE.match(text, gap.start()):
            yield edit(*gap.span(), Reason.WHITESPACE, " ")
        elif not in_label and (not binds or starts_item(after)):
            yield edit(*gap.span(), Reason.WHITESPACE, "\n")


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
    inside_sentence = credit[0].startswith("(") and before and not endings.has_stop(before)
    return not inside_sentence and bool(_STORY_FOLLOWS.match(line, credit.end()))


def wrapped_lines(text: str) -> Iterator[Edit]:
    """Put each paragraph on one line."""
    gaps = list(pairwise(lines_of(text)))
    if all(text.count("\n", line.end, following.start) > 1 for line, following in gaps):
        return
    ends = {end for _, end in paragraphs(text)}
    for line, following in gaps:
        if line.end not in ends:
            yield edit(line.end, following.start, Reason.WHITESPACE, " ")


def phrase_lines(text: str) -> Iterator[Edit]:
    """A speech is typed a phrase to a line, and there only a stop ends a sentence."""
    lines = lines_of(text)
    binding = [number for number, line in enumerate(lines) if endings.surely_binds(line.text)]
    if len(binding) < max(FEWEST_PHRASE_LINES, PHRASE_LINES * len(lines)):
        return
    waiting: list[Line] = []
    for line in lines[binding[0] :]:
        if starts_item(line.text):
            waiting.clear()
        waiting.append(line)
        if endings.has_stop(line.text) or endings.is_past_or_formal(line.text):
            yield from (edit(upper.end, lower.start, Reason.WHITESPACE, " ") for upper, lower in pairwise(waiting))
            waiting.clear()


def broken_clauses(text: str) -> Iterator[Edit]:
    """An official release gives each clause of a long sentence a paragraph, and often a bullet."""
    for line, following in pairwise(lines_of(text)):
        is_open = _OPEN_CLAUSE.search(line.text[-CONTEXT:]) or (
            _LIST_GOES_ON.search(line.text[-2:]) and is_clause(line.text)
        )
        if is_open and (is_prose(following.text) or following.text.endswith(",")):
            yield edit(line.end, following.start, Reason.WHITESPACE, " ")


def strays(text: str) -> Iterator[Edit]:
    """What is left of a picture or a box: a line with no word, or a word that pointed to it."""
    lines = lines_of(text)
    if len(lines) > 1:
        yield from (line.removal(Reason.TAG) for line in lines if _STRAY.fullmatch(line.text))
    units = (line for line, below in pairwise(lines) if _UNIT_NOTE.fullmatch(line.text) and has_sentence(below.text))
    yield from (line.removal(Reason.TAG) for line in units)
    yield from (edit(*pointer.span(), Reason.TAG) for pointer in _GLUED_POINTER.finditer(text))


def broken_sentences(text: str) -> Iterator[Edit]:
    """A sentence that a blank line broke."""
    in_story = False
    for line, following in pairwise(lines_of(text)):
        in_story = in_story or has_sentence(line.text)
        if line.text.endswith(".") or _HEADING_OR_QUESTION.fullmatch(line.text):
            continue
        is_open = endings.surely_binds(line.text) or (endings.may_bind(line.text) and is_clause(line.text))
        is_marked = starts_item(following.text) or (starts_item(line.text) and line.text[-1] != ",")
        if in_story and is_open and not is_marked and not endings.is_past_or_formal(line.text.rstrip(",")):
            yield edit(line.end, following.start, Reason.WHITESPACE, " ")


def broken_quotations(text: str) -> Iterator[Edit]:
    """Make one paragraph of a quotation that runs over several, so that later steps see it as one."""
    lines = lines_of(text)
    for number, line in enumerate(lines):
        if sum(map(line.text.count, '"“”')) % 2 == 0:
            continue
        near = lines[number : number + MOST_QUOTED_PARAGRAPHS]
        spans = quotations(text[line.start : near[-1].end].replace("\n", " "))
        ends = [line.start + end for start, end in spans if start < len(line.text) < end]
        for upper, lower in pairwise(near):
            if ends and lower.start < ends[0]:
                yield edit(upper.end, lower.start, Reason.WHITESPACE, " ")


def spacing(text: str) -> Iterator[Edit]:
    """Leave one space between words, a blank line between paragraphs and nothing around the text."""
    for gap in _GAP.finditer(text):
        at_edge = gap.start() == 0 or gap.end() == len(text)
        if at_edge or gap[0] != PARAGRAPH_BREAK:
            yield edit(*gap.span(), Reason.WHITESPACE, "" if at_edge else PARAGRAPH_BREAK if "\n" in gap[0] else " ")
