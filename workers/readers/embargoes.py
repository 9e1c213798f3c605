"""Embargo notices in a title or body, as ministries and wire services write them. A story about an embargo is none."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from workers.readers import dates
from workers.readers.limits import Unreadable
from workers.readers.teasers import ends_sentence

_HEAD = 1_500  # characters: a release's letterhead and its first lines
_FOOT = 300
_LONGEST_NOTICE = 200

_WEEKDAY = r"(?:\s?\([월화수목금토일](?:요일)?\)|\s?[월화수목금토일]요일|[월화수목금토일]\.)?"
_DATE = (
    r"(?<![\d:])(?:(?P<year>20\d\d|(?<=['‘’`])\d\d|\d\d(?=년))\s?[년./-]\s?)?"
    rf"(?P<month>1[0-2]|0?[1-9])\s?[월./-]\s?(?P<day>3[01]|[12]\d|0?[1-9])(?![\d%])\s?[일.]?{_WEEKDAY}"
)
_DAY_ALONE = rf"\d\d?일{_WEEKDAY}|내일|명일|익일|모레|오늘|금일"
_CLOCK = (
    r"(?:(?:오전|오후|새벽|아침|낮|저녁|밤)\s?)?(?<!\d)\d\d?"
    r"(?::\d\d(?::\d\d)?(?:\s?[AaPp][Mm])?|\s?시(?!간)(?:\s?\d\d?\s?분|\s?반)?)|정오|자정"
)
_TIME = re.compile(rf"{_DATE}|(?P<day_alone>{_DAY_ALONE})|(?P<clock>{_CLOCK})")
_ANY_TIME = re.sub(r"\?P<\w+>", "?:", _TIME.pattern)
_DATE_OR_CLOCK = re.compile(f"{_DATE}|{_CLOCK}")
_FOREIGN_ZONE = re.compile(
    r"현지|[동서중]부|(?<!한국)(?<!한국 )(?<=[가-힣]) ?시간|\b(?!KST)(?:[A-Z]{1,3}T|UTC)\b|\dZ|\+\d\d"
)
_OPEN_ENDED = re.compile(r"별도|추후|미정|잠정|종료|끝난|연기")

_EMBARGO = r"엠바고|(?i:embargo(?:ed)?|hold for release)|보도\s?(?:유예|금지|제한)"
_LABEL = r"보\s?도\s?(?:시\s?점|일\s?시|시\s?[각간]|일자|(?:가능|희망|요청)\s?(?:일시|시점|시각|시간|일))"
_KEYWORD = re.compile(
    rf"{_EMBARGO}|{_LABEL}|(?:이후|부터|후)에?\s?(?:보도|사용|취급|배포\s?가능)|(?<![가-힣])[조석]간(?![가-힣])"
)
_HINT = re.compile("엠바고|mbargo|MBARGO|보 ?도|[조석]간|사용|취급|HOLD|old for")  # far quicker than _KEYWORD
_NO_EMBARGO = re.compile(
    r"즉시|배포\s?(?:시|후|이후|와 동시)|없[음습이]|해제(?!\s?(?:시|일|예정|전|후|까지))|(?i:lifted|none|immediate)"
)
_STILL_ON = re.compile(r"(?:종료|끝난|발표|의결|개최|시작|해제|이?후)\s?(?:후\s?)?(?:즉시|시\b)|별도|추후|금지")
_ABOUT = re.compile(r"파기|논란|위반|[깨깬깼]|어[긴겼기]|관행|제도|가처분|징계|유출|이란|란\?|뭐|무엇|뒷|명령|조치")

# The words and signs that a notice is made of, beside its times.
_WORD = (
    rf"(?>{_ANY_TIME}|{_EMBARGO}|{_LABEL}|(?:이후|이전|부터|까지|즉시|배포|해제|없음|있음|[조석]간|온라인|인터넷|지면|방송|통신|"
    r"신문|보도|자료|사용|가능|준수|엄수|요망|요청|필수|주의|설정|적용|일시|시간|시각|시점|한국|기준|KST|(?i:until)|[전후시용에])"
    r"(?=[^가-힣]|$|이후|부터|까지|즉시|보도|가능|시[간각점]|일시|자료|용|에))"
)
_GAP = r"[ \t:：,.·/~|*'‘’()<>\[\]-]"
_RUN = re.compile(rf"(?:{_GAP}{{0,12}}+{_WORD}){{0,40}}+[.)>\]*]{{0,4}}")
_LEAD = r"[ \t#*※★☆■□●○◆◇▶▷◎•·-]{0,12}+"
_LEADING = re.compile(rf"{_LEAD}(?P<label>{_EMBARGO}|{_LABEL})(?![가-힣A-Za-z])(?P<colon>\*{{0,2}}\s?[:：)\]|★☆※])?")
_TRAILING = re.compile(r"\s[-–—/|※★*]+\s?(?=\S)|_")
_BRACKETED = re.compile(
    r"\[[^\[\]]{1,120}\]|<[^<>]{1,120}>|[【〈《][^】〉》]{1,120}[】〉》]|\((?:[^()]|\([^()]{1,9}\)){1,120}+\)"
)
_CONDITION = re.compile(r"(?:[후시]|까지|부터|공지|통보|미정|예정|요망|준수|엄수|금지)[\s.)*]*$")
_REQUEST = re.compile(
    r"[^\"“”]{0,160}?(?:바랍니다|바람|부탁\s?드립니다|부탁합니다|요망|주십시오|주세요)\.?(?![가-힣”\"])"
    rf"|(?:\s*[※★*]|{_LEAD}[이본]\s?(?:보도\s?)?(?:자료|기사|내용|건))[^\"“”]{{0,160}}?(?:니다|가능|금지|[있없]음)(?:\.|$)"
)
_DISTRIBUTED = re.compile(r"배\s?포\s?(?:일\s?시|일자?|시\s?점)?\s*[:：]?\s*(?=['‘’]?\d)")
_LEFT_OVER = re.compile(
    r"^[ #*※★]{0,9}\0[ *\0]*(?:\n|$)|^\0[ \0]*|\0", re.MULTILINE
)  # around a NUL that stands for a notice
_NOT_BLANK = re.compile(r"[^\W_]")


@dataclass(frozen=True, slots=True)
class Embargo:
    """A text without its notices, and what they said."""

    rest: str
    ends: tuple[datetime, ...] = ()
    undated: str = ""  # a notice that gives no whole time


def in_title(title: str) -> Embargo:
    if not _HINT.search(title):
        return Embargo(title)
    spans = list(_spans_in_line(title, is_title=True))
    found = _embargo(title, spans)
    return Embargo(" ".join(found.rest.split()), found.ends, found.undated)


def in_body(body: str) -> Embargo:
    """Look in the first lines, and in the last, where a release may repeat its terms."""
    if not _HINT.search(body, 0, _HEAD) and not _HINT.search(body, max(len(body) - _FOOT, 0)):
        return Embargo(body)
    spans: list[tuple[int, int]] = []
    for line in re.finditer(".+", body):
        is_near_an_end = line.start() < _HEAD or line.start() > len(body) - _FOOT
        if is_near_an_end and not (spans and line.start() < spans[-1][1]):
            for start, end in _spans_in_line(line[0][:_HEAD], is_title=False):
                spans.append((line.start() + start, _end_of_table(body, line.start() + start, line.start() + end)))
    return _embargo(body, spans)


def end_of(notice: str) -> datetime | None:
    """The latest whole time that a notice gives. A day with no hour holds until it is over."""
    notice = _DISTRIBUTED.split(notice[:_HEAD])[0]
    with suppress(Unreadable):
        bare = re.sub(rf"{_EMBARGO}|(?i:until)|까지|이후", "", notice).strip(" :[]()<>*※")
        at = dates.moment(bare, "embargo")
        return at + dates.DAY if dates.precision(bare) == dates.DAY else at
    if _FOREIGN_ZONE.search(_KEYWORD.sub("", notice)) or _OPEN_ENDED.search(notice):
        return None
    try:
        return _latest_time(notice)
    except Unreadable:
        return None


def mentions_time(text: str) -> bool:
    return bool(_TIME.search(text[:_LONGEST_NOTICE]))


def _latest_time(notice: str) -> datetime | None:
    year = day = ""
    days, times = [], []
    for part in _TIME.finditer(notice):
        if part["month"]:
            year = part["year"] or year
            day = f"{year}년 {part['month']}월 {part['day']}일"
            days.append(day)
        elif part["clock"]:
            times.append(f"{day} {part['clock']}" if day else part["clock"])
        else:
            day = ""
    if times and days and not any(time.startswith(tuple(days)) for time in times):  # the clock came first
        times.clear()
    if times:
        return max(dates.moment(time, "embargo") for time in times)
    return max((dates.moment(day, "embargo") + dates.DAY for day in days), default=None)


def _embargo(text: str, spans: list[tuple[int, int]]) -> Embargo:
    if not spans:
        return Embargo(text)
    ends, undated, kept, position = [], [], [], 0
    for start, end in spans:
        if start < position:
            continue
        notice = " ".join(text[start:end].split())
        if at := end_of(notice):
            ends.append(at)
        elif not _is_lifted(_DISTRIBUTED.split(notice)[0]):
            undated.append(notice)
        kept.append(text[position:start])
        position = end
    rest = _LEFT_OVER.sub("", "\0".join([*kept, text[position:]]))
    return Embargo(re.sub(r"\n{3,}", "\n\n", rest).strip(), tuple(ends), max(undated, key=mentions_time, default=""))


def _is_lifted(terms: str) -> bool:
    if _STILL_ON.search(terms) or not _NO_EMBARGO.search(terms):
        return False
    return not re.search(_CLOCK, terms)


def _spans_in_line(line: str, *, is_title: bool) -> Iterator[tuple[int, int]]:
    if not _KEYWORD.search(line):
        return
    if end := _end_of_opening_notice(line, is_title):
        yield 0, end
        return
    for bracket in _BRACKETED.finditer(line):
        if _is_tag(bracket, line):
            run = _run_end(line, bracket.end())
            has_time_after = not mentions_time(bracket[0]) and not _NOT_BLANK.search(line, run)
            yield bracket.start(), run if has_time_after else bracket.end()
    for gap in _TRAILING.finditer(line):  # 도서관 개관 - 5일 10시 엠바고
        if _is_all_notice(rest := line[gap.end() :]) and (mentions_time(rest) or "※" in gap[0]):
            yield gap.start(), len(line)
            return


def _end_of_opening_notice(line: str, is_title: bool) -> int:
    """Where a notice that starts the line ends, or 0. A crawler may have joined the story to it."""
    if _is_all_notice(line) and (not is_title or mentions_time(line)):
        return len(line)
    request = _REQUEST.match(line)
    if request and _asks_to_wait(request[0]):
        return len(line) if _is_filler(line[request.end() :]) else request.end()
    if not (label := _LEADING.match(line)):
        return 0
    run = _run_end(line, label.end())
    is_short_line = not is_title and len(line) <= _LONGEST_NOTICE and not ends_sentence(line)
    has_terms = _DATE_OR_CLOCK.search(line, 0, run) or "즉시" in line[:run]
    if is_short_line and (label["colon"] or has_terms or _CONDITION.search(line)) and not _ABOUT.search(line):
        return len(line)
    is_word_cut = line[run : run + 1].isalpha() and line[run - 1] in "시일분"  # 엠바고 10시를 어겼다
    if (has_terms and not is_word_cut and not _ABOUT.search(line, run, run + 12)) or label["colon"]:
        return run
    return 0


def _asks_to_wait(request: str) -> bool:
    if not _KEYWORD.search(request) or _ABOUT.search(request):
        return False
    return bool(re.search(_EMBARGO, request)) or (mentions_time(request) and "보도" in request)


def _is_tag(bracket: re.Match[str], line: str) -> bool:
    """A bracket may also hold a gloss, as in 보도유예(엠바고), or the name of a film or a column."""
    text, before, after = bracket[0], line[: bracket.start()], line[bracket.end() :]
    if not _KEYWORD.search(text) or _ABOUT.search(text):
        return False
    opens = not _NOT_BLANK.search(_BRACKETED.sub("", before))
    closes = not _NOT_BLANK.search(after) and (before[-1:].isspace() or text[0] == "[")
    if not re.search(f"{_EMBARGO}|{_LABEL}", text):  # [3.5.목.조간], [5일 10시 이후 보도]
        return (opens or closes) and mentions_time(text) and _is_all_notice(text)
    if re.match("(?:[은는이가을를의와과도]|이?란|이?라는)(?: |$)", after):
        return False
    return opens or closes or text[0] == "[" or bool(re.search(_CLOCK, text))


def _end_of_table(body: str, start: int, end: int) -> int:
    """In a release's letterhead each cell is a line: the label, its time, and then those of the distribution."""
    for line in re.finditer(r"\n\s*(.+)|.", body[end : end + 2 * _HEAD]):
        if line[1] is None:
            break
        is_bare_label = not mentions_time(body[start:end]) and not _NO_EMBARGO.search(body, start, end)
        if not _is_filler(line[1]) and not (is_bare_label and len(line[1]) < 40 and _CONDITION.search(line[1])):
            break
        end += len(line[0])
    return end


def _is_all_notice(text: str) -> bool:
    has_keyword = re.search(f"{_EMBARGO}|{_LABEL}", text) or (_KEYWORD.search(text) and mentions_time(text))
    return bool(has_keyword) and _is_filler(text)


def _is_filler(text: str) -> bool:
    first = _NOT_BLANK.search(text)
    return not first or not _NOT_BLANK.search(text, _run_end(text, first.start()))


def _run_end(text: str, start: int) -> int:
    run = _RUN.match(text, start)
    return run.end() if run else start
