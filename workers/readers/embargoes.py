"""Embargo notices in a title or body, as ministries and wire services write them.

A story that merely reports on an embargo is not a notice.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from pipeline.marks import unmarked
from workers.readers.embargo_terms import (
    CLOCK,
    DATE,
    DAY_ALONE,
    DISTRIBUTION,
    EMBARGO,
    LABEL,
    LONGEST_NOTICE,
    end_of,
    is_lifted,
    mentions_time,
)
from workers.readers.teasers import ends_sentence

_HEAD = 1_500  # characters: a release's letterhead and its first lines
_FOOT = 300

_HINTS = (
    "엠바고",
    "보도",
    "보 도",
    "조간",
    "석간",
    "mbargo",
    "MBARGO",
    "HOLD FOR",
    "old for",
    "NOT FOR",
    "ot for",
    "이후 사용",
)  # quicker than a pattern
_NAMED = re.compile(f"{EMBARGO}|{LABEL}")
_KEYWORD = re.compile(
    rf"{EMBARGO}|{LABEL}|(?:부터|(?<![향추])후|즉시)에?\s?보도(?!\s?자료)|(?<![가-힣])[조석]간(?:용|부터)?(?![가-힣])"
    rf"|^\W{{0,4}}보도[\s:：]{{1,4}}{DATE}|[시분\d] 이후 사용"
)
_ABOUT = re.compile(r"파기|논란|위반|[깨깬깼]|어[긴겼기]|관행|제도|가처분|징계|유출|이란|란\?|뭐|무엇|명령|조치")
_DATE_OR_CLOCK = re.compile(f"{DATE}|{CLOCK}")
_NOT_BLANK = re.compile(r"[^\W_]")

# A run of the words, times and signs that a notice is made of.
_WORD = (
    rf"(?>{DATE}|{DAY_ALONE}|{CLOCK}|{EMBARGO}|{LABEL}|(?:이후|이전|부터|까지|즉시|배포|해제|없음|있음|[조석]간|온라인|인터넷"
    r"|지면|방송|통신|신문|보도|자료|사용|가능|준수|엄수|요망|요청|필수|주의|설정|적용|일시|시간|시각|시점|한국|기준|KST|(?i:until)"
    r"|[전후시용에])(?=[^가-힣]|$|이후|부터|까지|즉시|보도|가능|시[간각점]|일시|자료|용|에))"
)
_GAP = r"[ \t:：,.·/~|*'‘’()<>\[\]-]{0,12}+"
_RUN = re.compile(rf"(?:{_GAP}{_WORD}){{0,40}}+[.)>\]*]{{0,4}}")
# Where a crawler has joined the story to a notice, only this much is surely not the story's.
_SURE_TERMS = re.compile(
    rf"{_GAP}(?:(?:해제|배포)\s?)?(?:즉시|(?:{DATE}|{DAY_ALONE})?\s?(?:{CLOCK}|[조석]간)?(?:\s?\(KST\))?(?:\s?(?:이후|까지|부터))?)"
    rf"(?:\s?보도(?:\s?가능)?(?![가-힣]))?(?:\s{DISTRIBUTION})?[.)\]*]{{0,2}}(?:\s?[/|-]\s)?"
)

_LEAD = r"[ \t#*※★☆■□●○◆◇▶▷◎•·-]{0,12}+"
_LEADING = re.compile(rf"{_LEAD}(?:{EMBARGO}|{LABEL})(?![가-힣A-Za-z])(?P<colon>\*{{0,2}}\s?[:：)\]|★☆※/_]|\s-\s)?")
_TRAILING = re.compile(r"\s[-–—/|※★*]+\s?(?=\S)|_")
_BRACKETED = re.compile(
    r"\[[^\[\]]{1,120}+\]|<[^<>]{1,120}+>|[【〈《［（][^】〉》］）]{1,120}+.|\((?:[^()]|\([^()]{1,9}\)){1,120}+\)"
)
_IN_A_PHRASE = re.compile(rf"(?:{EMBARGO}|{LABEL})(?:[은는이가을를의와과도에란]|라는) ")
_GLOSSED = re.compile(rf"(?:{EMBARGO}|유예|금지|제한|금수|조치)\s?$")
_CONDITION = re.compile(r"(?:[후시]|까지|부터|공지|통보|미정|예정|요망|준수|엄수|금지)[\s.)*]*$")
_EDITION = re.compile(r"배\s?포|[조석]간|온라인|인터넷|지면|\d:\d\d")
_REQUEST = re.compile(
    r"[^\"“”]{0,160}?(?:바랍니다|바람|부탁\s?드립니다|부탁합니다|요망|주십시오|주세요)\.?(?![가-힣”\".])"
    rf"|(?:\s*[※★]|{_LEAD}(?:[이본]|해당)\s?(?:보도\s?)?(?:자료|기사|내용|건))[^\"“”]{{0,160}}?(?:니다|가능|금지|[있없]음)(?:\.|$)"
    rf"|{_LEAD}(?:{EMBARGO}|{LABEL})[^\"“”.]{{0,8}}?[은는]\s[^\"“”]{{1,40}}?(?:[시분\d]|까지|정오|자정)입니다\."
    r"|[^\"“”]{1,40}?까지\s?엠바고입니다\."
)
_WHOLE_TIME = re.compile(rf"(?=20\d\d){DATE}\s?(?:{CLOCK})")
_LEFT_OVER = re.compile(
    r"^[ #*※★]{0,9}\0[ *\0]*(?:\n|$)|(?<![^\s*])\0[ \0]*|\0", re.MULTILINE
)  # NUL stands for a notice


@dataclass(frozen=True, slots=True)
class Embargo:
    """A text without its notices, and what they said."""

    rest: str
    ends: tuple[datetime, ...] = ()
    undated: str = ""  # a notice that gives no whole time


@dataclass(frozen=True, slots=True)
class _Notice:
    start: int
    end: int  # of what is removed
    terms: str  # may go on past `end`, into words that could also be the story's


def in_title(title: str) -> Embargo:
    return _embargo(title, _notices_in_line(title, is_title=True) if _has_hint(title) else [])


def in_body(body: str) -> Embargo:
    """Look in the first lines, and in the last, where a release may repeat its terms."""
    return _embargo(body, _notices_in_body(body) if _has_hint(body[:_HEAD] + body[-_FOOT:]) else [])


def _has_hint(text: str) -> bool:
    return any(hint in text for hint in _HINTS)


def _embargo(text: str, notices: Iterable[_Notice]) -> Embargo:
    ends, undated, kept, position = [], [], [], 0
    for notice in notices:
        terms = " ".join(notice.terms.split())
        if at := end_of(terms):
            ends.append(at)
        elif not is_lifted(terms):
            undated.append(terms)
        if position <= notice.start < notice.end:
            kept.append(text[position : notice.start])
            position = notice.end
    if kept:
        text = re.sub(r"\n{3,}", "\n\n", _LEFT_OVER.sub("", "\0".join([*kept, text[position:]]))).strip()
    return Embargo(text, tuple(ends), max(undated, key=mentions_time, default=""))


def _notices_in_body(body: str) -> Iterator[_Notice]:
    position = 0
    for line in re.finditer(".+", body):
        offset = line.start()
        is_near_an_end = offset < _HEAD or offset > len(body) - _FOOT
        if offset >= position and is_near_an_end and unmarked(line[0]):  # a caption is not read, and says nothing here
            for found in _notices_in_line(line[0][:_HEAD], is_title=False):
                notice = _with_table(replace(found, start=offset + found.start, end=offset + found.end), body)
                position = notice.end
                yield notice


def _with_table(notice: _Notice, body: str) -> _Notice:
    """In a release's letterhead each cell is a line: the label, its time, and then those of the distribution."""
    terms, end = notice.terms, notice.end
    for line in re.finditer(r"\n\s*(?P<cell>.+)|.", body[end : end + _HEAD]):
        cell = line["cell"] or ""
        awaits_value = not (mentions_time(terms) or is_lifted(terms)) or re.search(r"배\s?포[\s일시자]*$", terms)
        if awaits_value:
            belongs = _is_run(cell) or (len(cell) < 40 and _CONDITION.search(cell))
        else:
            belongs = _is_run(cell) and _EDITION.search(cell)
        if not cell or not belongs:
            break
        terms, end = f"{terms} {cell}", end + len(line[0])
    return _Notice(notice.start, end, terms)


def _notices_in_line(line: str, *, is_title: bool) -> list[_Notice]:
    if not _KEYWORD.search(line):
        return []
    if opening := _opening_notice(line, is_title):
        return [opening]
    return [*_tags(line), *_closing_notice(line)] or list(_times_in_prose(line))


def _opening_notice(line: str, is_title: bool) -> _Notice | None:
    whole_line = _Notice(0, len(line), line)
    if _is_all_notice(line) and (not is_title or mentions_time(line)):
        return whole_line
    if (request := _REQUEST.match(line)) and _asks_to_wait(request[0]):
        return whole_line if _is_run(line[request.end() :]) else _Notice(0, request.end(), request[0])
    if not (label := _LEADING.match(line)):
        return None
    run = _run_end(line, label.end())
    has_terms = _DATE_OR_CLOCK.search(line, 0, run) or "즉시" in line[:run]
    if not is_title and len(line) <= LONGEST_NOTICE and not ends_sentence(line) and not _ABOUT.search(line):
        return (
            whole_line
            if label["colon"] or has_terms or _DATE_OR_CLOCK.search(line) or _CONDITION.search(line)
            else None
        )
    takes_particle = line[run : run + 1].isalpha() and line[run - 1] in "시일분"  # 엠바고 10시를 어겼다
    if label["colon"] or (has_terms and not takes_particle and not _ABOUT.search(line, run, run + 12)):
        sure = _SURE_TERMS.match(line, label.end())
        return _Notice(0, sure.end() if sure else label.end(), line[:run])
    return None


def _asks_to_wait(request: str) -> bool:
    if not _KEYWORD.search(request) or _ABOUT.search(request):
        return False
    return bool(_NAMED.search(request)) or ("보도" in request and (mentions_time(request) or "배포" in request))


def _tags(line: str) -> Iterator[_Notice]:
    for bracket in _BRACKETED.finditer(line):
        if _is_tag(bracket, line):
            has_time_after = not mentions_time(bracket[0]) and _is_run(line[bracket.end() :])
            end = len(line) if has_time_after else bracket.end()
            yield _Notice(bracket.start(), end, line[bracket.start() : end])


def _is_tag(bracket: re.Match[str], line: str) -> bool:
    """A bracket may also hold a gloss, as in 보도유예(엠바고), a speaker's words, or the name of a film or a column."""
    text, before, after = bracket[0], line[: bracket.start()], line[bracket.end() :]
    if not _KEYWORD.search(text) or _ABOUT.search(text):
        return False
    opens = not _NOT_BLANK.search(_BRACKETED.sub("", before))
    closes = not _NOT_BLANK.search(after) and not _GLOSSED.search(before)
    if not _NAMED.search(text):  # [3.5.목.조간], [5일 10시 이후 보도]
        if opens and text[0] == "(" and before.strip():  # the edition that a round-up covers: [주요 기사](5일 석간)
            return False
        return ((opens and text[0] != "(") or closes) and _is_all_notice(text[1:-1])
    if re.match("(?:[은는이가을를의와과도]|이?란|이?라는)(?: |$)", after):
        return False
    if _IN_A_PHRASE.search(text) and not (mentions_time(text) or _REQUEST.match(text[1:-1])):
        return False
    return opens or closes or text[0] in "[【［" or bool(re.search(CLOCK, text))


def _closing_notice(line: str) -> Iterator[_Notice]:
    """도서관 개관 - 5일 10시 엠바고"""
    for gap in _TRAILING.finditer(line):
        if _is_all_notice(rest := line[gap.end() :]) and (mentions_time(rest) or "※" in gap[0]):
            yield _Notice(gap.start(), len(line), rest)
            return


def _times_in_prose(line: str) -> Iterator[_Notice]:
    """A whole time near the word holds the article however it is phrased. In a story about an embargo it has passed."""
    for time in _WHOLE_TIME.finditer(line):
        if _NAMED.search(line, max(time.start() - 30, 0), time.end() + 30) and end_of(time[0]):
            yield _Notice(time.start(), time.start(), time[0])


def _is_all_notice(text: str) -> bool:
    return bool(_NAMED.search(text) or (_KEYWORD.search(text) and mentions_time(text))) and _is_run(text)


def _is_run(text: str) -> bool:
    first = _NOT_BLANK.search(text)
    return not first or not _NOT_BLANK.search(text, _run_end(text, first.start()))


def _run_end(text: str, start: int) -> int:
    run = _RUN.match(text, start)
    return run.end() if run else start
