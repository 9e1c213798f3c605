"""Which line breaks end a paragraph, and which only wrap a sentence."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from pipeline import tables
from pipeline.korean.sentence_endings import (
    has_final_ending,
    has_stop,
    is_itemised,
    is_past_or_formal,
    may_bind,
    surely_binds,
)
from pipeline.korean.sentences import enclosures

LINE_BREAKS = "\n\r\v\f\x85\u2028\u2029"
BULLETS = "▲△▶▷►▸▼▽◀◁■□▣▪▫◆◇◈●○◎◯◦•∙‣☞☛★☆※✔✓√❍❏➡➢➤→⇒◾◼◐◑▮"

# The widths, in characters, at which Korean text is usually wrapped
NARROWEST_WRAP = 30
WIDEST_WRAP = 130
# A wrapped line, with the word that did not fit, fills at least this share of the widest line near it.
FULL_LINE = 0.7
# Lines narrower than any wrap were broken by hand, at the ends of phrases.
FULL_RAGGED_LINE = 0.4
NEIGHBOURS = 3
# A body is hard-wrapped throughout when at least this share of its line breaks plainly fall inside a sentence.
PLAIN_WRAPS = 0.1

_LINE = re.compile(rf"\S(?:[^{LINE_BREAKS}]*\S)?")
# ▲ 항목, - 항목, 1. 항목, 가) 항목, ① 항목, [앵커], 일시: 3일
_ITEM = re.compile(
    rf"[{BULLETS}①-⑳❶-❿#*＊\[【ⓒ©]|[-–·ㆍ](?!\d)|[ㅇo] |(?:\d\d?|[가나다라마바사QA])[.)] (?!\d\d?\.)|[가-힣 ]{{1,12}}: "
    r"|\([가-힣·]{2,12}="
)
# A headline leaves out the particles that a sentence has.
_CASE_PARTICLE = re.compile(
    r"[가-힣)'’\"”](?:[은는을를]|(?<=[가-힣)]{2})[이가]|에서|에게|으로|부터|[다라]고|에 따르면,?)\s"
)
# What no heading ends or begins with: …고칠 수, …(3점)보다, 한빛은행은 6일 …
_OPEN_SENTENCE = re.compile(r"\S 수$|\)보다$|(?:^|다\. )\S{1,20}[은는] (?:지난 |오는 )?\d\d?일 [^.…?!]{0,200}$")
_MARKED_HEADING = re.compile(r"[◇◆■◈]|[\[【][^\[\]【】]*[\]】]$")
_HEADLINE_MARKS = (",", '"', "“", "..")
_QUOTATIVE = re.compile(r"(?:라고|라며|며|면서|고(?= [가-힣]{1,3}다\.)) ")
# 등 20명이, 관계자는
_DEPENDENT_WORD = tables.one_of(tables.words(__package__, "dependent_words.txt"))
_DEPENDENT_START = re.compile(rf"{_DEPENDENT_WORD}(?:[은는이가을를의에과와도]|에[서게는]|으?로)?\s")
# A story sets its scene with words that no headline has: 지난 3일 오후
_SCENE = re.compile(r"^(?:지난|오는|이날|이번) |(?:오[전후]|[\d시분]께|현재|당시)$")
_BROKEN_DATE = re.compile(r"\d{4}\.(?: ?\d\d?\.)?$")
# 워싱턴 D.C., 존 F., 2024. 3.
_ABBREVIATED = re.compile(rf"(?<![A-Za-z])[A-Z]\.$|{_BROKEN_DATE.pattern}")

Span = tuple[int, int]


def paragraphs(body: str) -> Iterator[Span]:
    """Yield each paragraph's span, without the white space around it."""
    blocks = _blocks(body)
    is_hard_wrapped = _is_hard_wrapped([[body[start:end] for start, end in block] for block in blocks])
    for block in blocks:
        start = block[0][0]
        for (_, end), (next_start, _), wraps in zip(
            block, block[1:], _wraps(body, block, is_hard_wrapped), strict=False
        ):
            if not wraps:
                yield start, end
                start = next_start
        yield start, block[-1][1]


def starts_item(line: str) -> bool:
    return bool(_ITEM.match(line))


def _blocks(body: str) -> list[list[Span]]:
    """Group the lines that no blank line parts."""
    blocks: list[list[Span]] = []
    for line in _LINE.finditer(body):
        if not blocks or len(body[blocks[-1][-1][1] : line.start() + 1].splitlines()) > 2:
            blocks.append([])
        blocks[-1].append(line.span())
    return blocks


def _is_hard_wrapped(blocks: list[list[str]]) -> bool:
    plain = [
        may_bind(line) and bool(_CASE_PARTICLE.search(line + " ")) and _is_full(lines, number)
        for lines in blocks
        for number, line in enumerate(lines[:-1])
    ]
    return sum(plain) >= max(2, PLAIN_WRAPS * len(plain))


def _wraps(body: str, block: list[Span], is_hard_wrapped: bool) -> Iterator[bool]:
    """For each line of a block but the last, whether its sentence goes on in the next."""
    if len(block) == 1:
        return
    offset = block[0][0]
    enclosed = enclosures(body[offset : block[-1][1]])
    lines = [body[start:end] for start, end in block]
    stop_ahead = _stop_ahead(lines)
    wrapped = False
    for number, following in enumerate(lines[1:]):
        end = block[number][1] - offset
        before = bisect_left(enclosed, (end, 0)) - 1
        if starts_item(following) and not _continues_word(lines[number], following):
            wrapped = False
        elif (before >= 0 and end < enclosed[before][1]) or _QUOTATIVE.match(following):
            wrapped = True
        else:
            wrapped = _runs_on(lines, number, wrapped or is_hard_wrapped, stop_ahead[number + 1])
        yield wrapped


def _continues_word(line: str, following: str) -> bool:
    """The 다. of a broken 했다. and the 15. of a broken 2024. 3. 15. number no item."""
    return not has_stop(line) if following.startswith("다. ") else bool(_BROKEN_DATE.search(line[-9:]))


def _runs_on(lines: list[str], number: int, expects_wrap: bool, stop_ahead: bool) -> bool:
    line = lines[number]
    is_finished = is_past_or_formal(line) if expects_wrap else has_final_ending(line)
    if is_finished or (has_stop(line) and not _ABBREVIATED.search(line[-9:])):
        return False
    if line.endswith(","):
        return True
    if starts_item(line) and is_itemised(line):
        return False
    if not stop_ahead or (len(line) < NARROWEST_WRAP and _MARKED_HEADING.match(line)):
        return False
    ends_below = " " not in lines[number + 1] and lines[number + 1].endswith("다.")
    if surely_binds(line) or _OPEN_SENTENCE.search(line) or (may_bind(line) and (expects_wrap or ends_below)):
        return True
    if "…" in line and not expects_wrap:
        return False
    is_headline = any(mark in line for mark in _HEADLINE_MARKS)
    if not (starts_item(line) or is_headline) and _begins_sentence(line, lines[number + 1]):
        return True
    has_grammar = expects_wrap or "다. " in line or _CASE_PARTICLE.search(line) or (may_bind(line) and " " in line)
    is_long = len(line) >= NARROWEST_WRAP * (2 if is_headline else 1)
    looks_wrapped = is_long or _next_line_is_wrapped(lines, number)
    return bool(has_grammar or (looks_wrapped and not starts_item(line))) and _is_full(lines, number)


def _begins_sentence(line: str, following: str) -> bool:
    """Whether a line of bare nouns is more likely a sentence's start than a heading, which is shorter than its text."""
    is_longer = has_stop(following) and max(len(following), NARROWEST_WRAP / 2) <= len(line) <= WIDEST_WRAP
    return is_longer or bool(_SCENE.search(line) or _DEPENDENT_START.match(following))


def _stop_ahead(lines: list[str]) -> list[bool]:
    """For each line, whether a sentence ends in it or after it before the next list item begins."""
    ahead, result = False, []
    for line in reversed(lines):
        ahead = ahead or has_stop(line) or has_final_ending(line) or "다." in line
        result.append(ahead)
        ahead = ahead and not starts_item(line)
    return result[::-1]


def _next_line_is_wrapped(lines: list[str], number: int) -> bool:
    return number + 2 < len(lines) and surely_binds(lines[number + 1])


def _is_full(lines: list[str], number: int) -> bool:
    widest = max(map(len, lines[max(number - NEIGHBOURS, 0) : number + NEIGHBOURS + 1]))
    next_word = lines[number + 1].split(maxsplit=1)[0]
    share = FULL_LINE if widest >= NARROWEST_WRAP else FULL_RAGGED_LINE
    return widest <= WIDEST_WRAP and len(lines[number]) + 1 + len(next_word) >= share * widest
