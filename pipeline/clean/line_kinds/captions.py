"""Captions of photographs and graphics.

A credit alone does not make a caption, because outlets also hang one on a story's last sentence. The words before it
must read as a caption too.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from pipeline.clean import patterns
from pipeline.clean.guard import Reason, letters_and_digits
from pipeline.clean.line_kinds.boilerplate import furniture_kind
from pipeline.clean.line_kinds.glued import LONGEST_CAPTION
from pipeline.clean.line_kinds.notices import MOST_APPEALS
from pipeline.clean.lines import Line, has_sentence, is_prose, lines_of
from pipeline.clean.patterns import AGENCY, BAR, EMAIL, OUTLET, PICTURE, REPORTERS
from pipeline.edits import Edit
from pipeline.korean.dates import FULL_DATE
from pipeline.korean.sentence_endings import has_stop
from pipeline.korean.sentences import sentence_spans

LONGEST_CAPTION_TITLE = 45
LONGEST_CREDIT = 160
ENDING = 8

# (사진=한빛통신), /사진=오다운 기자, ⓒ 새벽일보
_LABELLED = rf"{patterns.BRACKETED_CREDIT}|/? ?(?:(?<![가-힣]){PICTURE} ?(?:제공|출처)? ?[=:{BAR}]|[ⓒ©]).{{1,60}}"
# The date that a wire puts on a photograph: …있다. 2026.7.15 sion@example.com
_AFTER_DATE = rf" ?[/\[(]| {EMAIL}| {OUTLET}|[^.]{{0,20}}(?:제공|기자)"
_DATED = rf"(?:(?<=[.)]) ?{FULL_DATE}$|(?<=[.)가-힣]) ?{FULL_DATE}(?={_AFTER_DATE}).{{1,80}})"
_AFFILIATION = r"[ /]{0,3}(?:[\w·]{1,10}(?<![은는])(?: ?[=/] ?| )){0,2}"
# A source named after the last stop: …모습. 한빛시 제공, …있다. /한빛통신, …있다. 오다운 기자
_SOURCED = (
    rf"(?:(?<=\.)(?![\"”’])|(?<=\.[\"”’])|(?= /)) ?/? ?(?:[^./]{{0,30}}{patterns.SUPPLIED}|{AGENCY}\.?)"
    rf"|(?<=있다\.) ?{OUTLET}|{patterns.SOURCE_OF_SCENE}|(?<=\.) 사진(?: ?제공| ?출처)? [^\s.]{{2,15}}$"
    rf"|(?:(?<=\.)|(?<=있다)) ?/(?! ?\d)[^./]{{2,25}}\.?"
    rf"|(?<=\.)(?:(?<=있다\.)|(?<![다요]\.)){_AFFILIATION}{REPORTERS}"
)
_MORE_CREDITS = rf"(?:[ /*.]{{0,3}}(?:{EMAIL}|{FULL_DATE}|재판매 및 DB 금지|{_LABELLED})){{0,3}}"
_CREDIT = re.compile(rf"(?:{_DATED}|{_LABELLED}|{_SOURCED}){_MORE_CREDITS}\.?$")
_CREDIT_LINE = re.compile(_LABELLED)
_DATE = re.compile(FULL_DATE)
_COPYRIGHT = re.compile(patterns.COPYRIGHT)
_WIRE_START = re.compile(patterns.BRACKETED_DATELINE)

# [사진] …, [그래픽] …, <표 1> …, 사진 설명: …
_CAPTION_TAG = re.compile(
    rf"{patterns.OPEN} ?(?:{PICTURE}|사진 ?설명|영상|표|그림|도표|인포그래픽) ?\d{{0,2}} ?{patterns.CLOSE}"
    rf"{patterns.NO_PARTICLE}|사진 ?설명 ?[:=]"
)
_POINTER = re.compile(r"[▲△▼◀↑]")
_LIST_ITEM = re.compile(r"[-*※□ㅇ•]|\d\d?[.)] |[^:]{1,12}: ")
_SIDE = re.compile(r"\((?:사진 |맨 |앞줄 |뒷줄 )?(?:(?:왼쪽|오른쪽|가운데)[^()]{0,24}|[좌우])\)|(?:왼|오른)쪽부터")
_SIDE_OF_SUBJECT = re.compile(r"\)[은는이가] ")
_SETTING = re.compile(rf"\d일|오전|오후|에서|{_SIDE.pattern}")
_VIEW = re.compile(r"(?:모습|전경|장면|조감도|투시도|포스터|로고|(?:기념|자료) ?사진|기념 ?촬영|화면|외관|내부)\.?$")
_PLAN = re.compile(r"(?:전경|조감도|투시도| 로고)\.?$")
_PROGRESSIVE = re.compile(r"[고어아여해돼져려혀겨서] ?있(?:다|습니다)\.?$")
_POSE = re.compile(r"(?:포즈를 취하|기념 ?촬영을? ?하|기념 ?사진을 (?:찍|촬영하))고 있다\.?$")
_CEREMONY = re.compile(r"에서 [^.]{0,40}(?:기자 ?회견|브리핑|발언|인사말|연설|악수|질의)[을를]? ?하고 있다\.$")
_SCREENSHOT = re.compile(rf"(?:^|[ /.])(?:캡[처쳐]|갈무리|자료 ?사진|기사 내용과 무관함?)\.?$|^{AGENCY}$")
# A caption has no need to say that there is a picture: 공개된 사진 속, 오다운(사진 왼쪽) 사장
_TELLS_OF_PICTURE = re.compile(r"(?:사진|영상|화보) ?(?:속|에[서는])|공개[된한] |\(사진 ")
_REPORTED = re.compile(r"[\"“”]|에 따르면|[다라]는 \S{1,3}$")
# A caption introduces its subject with 이 or 가; a story goes on about one with 은 or 는.
_TOPIC = re.compile(
    r"(?!사진은)\W{0,2}(?:\S{1,20} )?\S{1,20}(?:(?<![하리있되가오])(?<![어나]서)는|[가-힣]{2}은) "
    r"(?![가-힣]{2,5}[이가] )"
)


def captions(text: str) -> Iterator[Edit]:
    lines = lines_of(text)
    last_prose = _end_of_story(lines)
    found: dict[int, Line] = {}
    for number, line in enumerate(lines):
        caption = _caption_in(line, closes_story=number == last_prose)
        if caption is None and number < last_prose and _is_credited_below(lines, number):
            caption = line
        if caption is None:
            continue
        found[number] = caption
        if number and caption == line and _is_title_of(lines[number - 1], line, text):
            found[number - 1] = lines[number - 1]
    yield from (caption.removal(Reason.CAPTION) for caption in found.values())
    if found:
        rest = (line for number, line in enumerate(lines) if number not in found and not has_sentence(line.text))
        yield from (line.removal(Reason.CAPTION) for line in _like_captions(rest, found.values()))


def _end_of_story(lines: Sequence[Line]) -> int:
    """The story's last line. The site's own sentences may follow it: a notice, or polite words under plain prose."""
    prose = [number for number, line in enumerate(lines) if has_sentence(line.text)]
    closing = [number for number in prose[-MOST_APPEALS - 1 :] if not furniture_kind(lines[number].text)]
    plain = [number for number in closing if _is_plain(lines[number].text)]
    is_plain_story = bool(prose) and "니다." not in lines[prose[0]].text
    return max(plain if plain and is_plain_story else closing, default=-1)


def _is_plain(text: str) -> bool:
    """Whether it has no polite sentence, or only some among plain ones."""
    polite = text.count("니다.")
    return not (polite or "요." in text) or text.count("다.") - polite > 1


def _like_captions(lines: Iterable[Line], known: Iterable[Line]) -> Iterator[Line]:
    """Lines that repeat the words of one of the article's captions, or end in the same source after a slash."""
    parts = [caption.text.partition("/") for caption in known]
    subjects = {letters_and_digits(_SIDE.sub("", words)) for words, _, _ in parts} - {""}
    sources = {letters_and_digits(source.rpartition("/")[2]) for _, _, source in parts} - {""}
    for line in lines:
        words, _, source = line.text.rpartition("/")
        if letters_and_digits(source) in (sources if words else subjects):
            yield line


def leftover_credits(text: str) -> Iterator[Edit]:
    """The credit on a sentence that stays."""
    for line in lines_of(text):
        credit = _credit_of(line.text)
        if credit and not _COPYRIGHT.search(credit[0]) and has_stop(line.text[: credit.start()]):
            yield line.part(*credit.span()).removal(Reason.CREDIT)


def _is_credited_below(lines: Sequence[Line], number: int) -> bool:
    line, following = lines[number].text, lines[number + 1].text
    if len(following) > LONGEST_CREDIT or has_sentence(following) or not _CREDIT_LINE.fullmatch(following):
        return False
    is_pointed = _POINTER.match(line) and not (number and _POINTER.match(lines[number - 1].text))
    return bool(is_pointed and line.count("다.") <= 1) or _shows_scene(line, closes_story=True)


@lru_cache(maxsize=64)  # Both passes ask about the same lines.
def _credit_of(line: str) -> re.Match[str] | None:
    if line.endswith(("다.", "요.", '."', ".”")):
        return None
    credit = _CREDIT.search(line, max(len(line) - LONGEST_CREDIT, 0))
    return credit if credit and not has_sentence(credit[0]) else None


def _caption_in(line: Line, closes_story: bool) -> Line | None:
    """Return the caption that a line is, or that ends it."""
    is_short = len(line.text) <= LONGEST_CAPTION
    credit = _credit_of(line.text)
    if credit is None:
        return line if is_short and _is_uncredited_caption(line.text) else None
    words = line.text[: credit.start()].strip()
    if not letters_and_digits(words) or _LIST_ITEM.match(words) or _is_footer(words, credit[0]):
        return None
    spans = list(sentence_spans(words))
    first, last = words[slice(*spans[0])], words[slice(*spans[-1])]
    is_dated = _DATE.search(credit[0]) and (_WIRE_START.match(words) or not closes_story)
    is_marked = is_dated or _CAPTION_TAG.match(words) or (_POINTER.match(words) and not _TOPIC.match(words))
    is_marked = is_marked or (not closes_story and _CEREMONY.search(first))
    if is_short and (is_marked or _shows_scene(first, closes_story) or _is_label(first, closes_story)):
        return line
    if not closes_story and _shows_scene(last, closes_story=True):
        return line.part(spans[-1][0], len(line.text))
    return None


def _is_footer(words: str, credit: str) -> bool:
    """Whether the line is a copyright notice, and not a caption that carries one."""
    is_caption = has_stop(words) or _CAPTION_TAG.match(words) or "DB" in credit
    return bool(_COPYRIGHT.search(words + credit)) and not is_caption


def _is_uncredited_caption(text: str) -> bool:
    if not is_prose(text):
        names_side = _SIDE.search(text[-LONGEST_CAPTION_TITLE:]) and not _SIDE_OF_SUBJECT.search(text)
        is_view = (_POINTER.match(text) or _PLAN.search(text)) and _shows_scene(text, closes_story=False)
        is_screenshot = _SCREENSHOT.search(text) and not _LIST_ITEM.match(text)
        return bool(_CAPTION_TAG.match(text) or names_side or is_view or is_screenshot)
    if text.count("다.") > 1 or _TELLS_OF_PICTURE.search(text) or not _shows_scene(text, closes_story=False):
        return False
    is_pointed = _POINTER.match(text) and len(_SETTING.findall(text)) > 1
    return bool(_CAPTION_TAG.match(text) or _POSE.search(text) or is_pointed or _SIDE.search(text))


def _shows_scene(sentence: str, closes_story: bool) -> bool:
    """…에서 장을 보고 있다, …의 모습. A story's last sentence often ends in 있다 too, so it needs a time and place."""
    ending = sentence[-ENDING:]
    is_view = _VIEW.search(ending) or sentence.startswith("사진은 ")
    if not (is_view or _PROGRESSIVE.search(ending)) or _TOPIC.match(sentence) or has_sentence(sentence[:-3]):
        return False
    if is_view:
        return True
    return not _REPORTED.search(sentence) and (not closes_story or len(_SETTING.findall(sentence)) > 1)


def _is_label(sentence: str, closes_story: bool) -> bool:
    """A caption may begin by naming what it shows: 한빛시청. 오다운 감독."""
    return not (closes_story or is_prose(sentence) or _TOPIC.match(sentence) or _REPORTED.search(sentence))


def _is_title_of(line: Line, caption: Line, text: str) -> bool:
    """A wire's caption has a title on the line just above."""
    is_adjacent = text.count("\n", line.end, caption.start) == 1 and not _WIRE_START.match(line.text)
    is_title = len(line.text) <= LONGEST_CAPTION_TITLE and not has_stop(line.text)
    return is_adjacent and is_title and bool(_WIRE_START.match(caption.text)) and _caption_in(line, False) is None
