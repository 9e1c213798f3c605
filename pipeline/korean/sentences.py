"""Where the sentences of one paragraph end."""

import re
from collections.abc import Iterator
from itertools import takewhile

from pipeline import tables
from pipeline.immutable import immutable
from pipeline.korean import hangul
from pipeline.korean.brackets import bracket_pairs, outermost
from pipeline.korean.dates import DATE_SO_FAR, WEEKDAY
from pipeline.korean.names import TITLE
from pipeline.korean.particles import AFTER_NOUN, PARTICLE
from pipeline.korean.quotes import FREE_QUOTATIVE, QUOTATION_MARKS, quotations
from pipeline.korean.sentence_endings import (
    CLOSERS,
    OPENERS,
    STOPS,
    has_final_ending,
    has_stop,
    is_past_or_formal,
    may_bind,
    surely_binds,
)

# Every rule decides within this many characters of a stop, which keeps the time linear.
CONTEXT = 40

_ABBREVIATIONS = tables.words(__package__, "latin_abbreviations.txt")
_EXCLAIMED_NAMES = tables.words(__package__, "exclaimed_names.txt")

_MARKS = STOPS + "…⋯‥"
# A run of stops, or the gap after a 다 that has none
_CANDIDATE = re.compile(rf"[{_MARKS}다](?:(?<=다)(?= )|(?<=[했었았혔됐]다)(?=[가-힣]{{2}})|(?<!다)[{_MARKS}]*)")
_NOTE = r"\([^()]{1,40}\)"
# What still belongs to a sentence after its stop
_TRAILER = re.compile(
    rf"""(?: [{QUOTATION_MARKS})\]](?=\s|$) | [”’」』](?![가-힣])  # a stray closing mark
           | \[(?:[가-힣]{{1,2}}[ ]?)?\d{{1,3}}\]                  # [3], [주 1]
           | {_NOTE}\.?(?=\s|$) | [ ]{_NOTE}\.?$                  # (요한 3:13)
           | \((?=[^()]*[ \d]|[^()]{{5}})[^()]{{1,60}}\)(?!$|{PARTICLE}\b)  # the same, glued to the next sentence
           | [ ]\(\d{{1,4}}[가-힣][^()]{{0,20}}\)(?=[ ])           # (2021년 기준)
           | [ ]?[ㅋㅎㅠㅜ^~]{{2,20}}(?=\s|$)                       # ㅎㅎ
        ){{0,8}}""",
    re.VERBOSE,
)
_QUOTATIVE = f"{FREE_QUOTATIVE}|하(?:고|며|면서|는|던|더니)(?![가-힣])"
# Words that take up a quotation but can also begin a sentence: 고 오다운 씨, 같은 날
_AFTER_QUOTATION = r"고|란|하자|하니|하면|등[의을이과에은]?|했다|한다|했습니다|같은(?! [날해달])|식[의으]로?"
_GOES_ON = re.compile(
    rf"""\s{{0,9}}[,;:)\]] | [ ][.?!](?!\S) | \W{{1,9}}$  # only more punctuation follows
       | \s{{0,9}}["'”’]?(?:{_QUOTATIVE})                  # 왜? 라는 질문, "정말?" 하고 물었다
       | ["'”’]고(?![가-힣]) | 고[ ](?!\S{{0,4}}{TITLE}|씨)       # but 고 is a surname too""",
    re.VERBOSE,
)
_TAKES_UP_QUOTATION = re.compile(rf"\s{{0,9}}(?:{_AFTER_QUOTATION})(?![가-힣])")
# Wham!의, "끝."이다. Not every particle counts, since 이 and 나 also open sentences: …올립니다."이 대통령은
_GLUED_PARTICLE = re.compile(rf"(?![이나] |요)(?:{PARTICLE}[는도]?|이?다|였다|이었다|입니다)(?![가-힣])")
# "…간다"던, "…간다"뿐이었다, "…간다"말했다.
_TAKES_UP_WORDS = re.compile(rf"{AFTER_NOUN}|[고며던네니든거는라하했한뿐등같식]|\S*[.?!]")
_DATE_SO_FAR = re.compile(f"{DATE_SO_FAR}$")
# The 15. of 3. 15., or the rest of a range
_DATE_GOES_ON = re.compile(r" ?\d\d?(?:\.(?!\d{1,3}%)|월|일|\s|\()| ?[~∼(-]")
# 5.20.(수)
_WEEKDAY_OF_DATE = re.compile(rf"(?<=\d)\. ?\({WEEKDAY}\)")
# 3 대 2, 3:2
_SCORE = re.compile(r"\d ?(?:대|:|-) ?\d{1,3}$")
_SMALL_NUMBER = re.compile(r"(?:^|\s)\d\d?$")
# The 1, 가, Ⅱ or Q1 before an item's stop
_ITEM_LABEL = re.compile(
    r"[^\w]{0,3}(?:\d\d?(?:[.-]\d\d?){0,3}|[가나다라마바사아자차카타파하A-Za-zⅠ-Ⅻ]|[IVX]{1,4}|[QA]\d)"
)
_LATIN_WORD = re.compile(r"[A-Za-z]+$")
# A letter after one of these is no one's initial: 비타민 C.
_BEFORE_LETTERS = ("비타민", "플랜", "등급은", "학점은", "혈액형은")
_TOPIC = re.compile(r"[가-힣]{1,9}[은는] ")
# One or two words and a comma or a stop
_LIST_ITEM = re.compile(r" (?!.째)((?:[가-힣]{2,8}(?<![은는이가을를]) )?[가-힣]{2,8})[,.] ")
# 사과.배, 한.미: a stop typed for a middle dot
_DOTTED_LIST = re.compile(r"(?:^|[^가-힣\d])(?![것씨뿐셈중때듯터곳명원일년건개위점])[가-힣]$")
# 했다. 정부는: by far the commonest end, which needs none of the rules
_PLAIN_END = re.compile(rf"(?<=[가-힣]다)\. (?!{_QUOTATIVE})(?=[가-힣])")


@immutable
class _Stop:
    """A place where a sentence may end."""

    before: str
    """The end of the sentence so far, without the marks."""
    marks: str
    after: str

    @property
    def spaced(self) -> bool:
        return self.after[:1].isspace()

    @property
    def before_opener(self) -> bool:
        return "".join(takewhile(hangul.is_syllable, self.after.lstrip())) in OPENERS


def enclosures(text: str) -> list[tuple[int, int]]:
    """The outermost quotations and paired brackets, in order. No sentence ends inside one."""
    return outermost(quotations(text) + bracket_pairs(text))


def is_glued(text: str) -> bool:
    """Whether a crawler took the spaces from between the sentences."""
    return any(hangul.is_syllable(rest[:1]) for rest in text.split("다.")[1:])


def sentence_spans(paragraph: str, in_glued_body: bool = False) -> Iterator[tuple[int, int]]:
    """Yield the span of each sentence of a paragraph that has no white space at either end."""
    if not (_CANDIDATE.search(paragraph, 0, len(paragraph) - 1) or paragraph.startswith(tuple(QUOTATION_MARKS))):
        yield 0, len(paragraph)
        return
    glued = in_glued_body or is_glued(paragraph)
    start = 0
    for mark_start, mark_end, is_enclosure in _candidates(paragraph):
        if mark_start < start or (mark_start == start and not is_enclosure):
            continue
        if plain := _PLAIN_END.match(paragraph, mark_start):
            yield start, mark_end
            start = plain.end()
            continue
        if _WEEKDAY_OF_DATE.match(paragraph, mark_start):
            continue
        trailer = _TRAILER.match(paragraph, mark_end)
        end = trailer.end() if trailer else mark_end
        stop = _Stop(
            paragraph[max(start, mark_start - CONTEXT) : mark_start],
            paragraph[mark_start:mark_end],
            paragraph[end : end + CONTEXT],
        )
        if not stop.after or _GOES_ON.match(stop.after):
            continue
        if _enclosure_ends_sentence(stop) if is_enclosure else _marks_end_sentence(stop, glued):
            yield start, end
            start = end
            while paragraph[start].isspace():
                start += 1
    yield start, len(paragraph)


def _candidates(paragraph: str) -> Iterator[tuple[int, int, bool]]:
    """Yield the span of each enclosure, and of each run of stops outside them, and which of the two it is."""
    done = 0
    for start, end in [*enclosures(paragraph), (len(paragraph), len(paragraph))]:
        for match in _CANDIDATE.finditer(paragraph, done, start):
            yield match.end() if match[0] == "다" else match.start(), match.end(), False
        if start < end:
            yield start, end, True
        done = end


def _enclosure_ends_sentence(stop: _Stop) -> bool:
    """A quotation or bracket ends a sentence when it holds a whole one and nothing takes it up."""
    if stop.after[0] in STOPS or _GLUED_PARTICLE.match(stop.after) or _TAKES_UP_QUOTATION.match(stop.after):
        return False
    inside = stop.marks.rstrip(CLOSERS).rstrip()
    stands_alone = not stop.before
    if not inside.endswith((*STOPS, "…")):
        is_glued = hangul.is_syllable(stop.after[0]) and not _TAKES_UP_WORDS.match(stop.after)
        is_soundbite = stop.marks[0] in '"“' and stop.marks.endswith(('‥"', "‥”", ')"', ")”"))
        return stands_alone and (stop.before_opener or is_glued) and (is_soundbite or has_final_ending(inside))
    if stop.marks[0] not in QUOTATION_MARKS:
        return stands_alone and (inside.endswith(".") or has_final_ending(inside.rstrip(STOPS + "…")))
    if inside.endswith(".") and not inside.endswith("..") and hangul.is_syllable(inside.rstrip(".)")[-1:]):
        return True
    is_name = stop.marks[0] in "'‘「『" and not stop.before_opener and not has_final_ending(inside[:-1])
    is_reported = has_stop("".join(stop.after.split()[:1]))
    return stands_alone and not is_name and not (is_reported and stop.after.lstrip()[:1] not in QUOTATION_MARKS)


def _marks_end_sentence(stop: _Stop, glued: bool) -> bool:
    if not stop.marks:
        return _ends_without_stop(stop)
    if _GLUED_PARTICLE.match(stop.after) and not (stop.marks == "." and has_final_ending(stop.before)):
        return False
    if stop.marks in (".", "．"):
        return _period_ends_sentence(stop, glued)
    if stop.marks[-1] in "?!？！。":
        return _exclamation_ends_sentence(stop)
    return _ellipsis_ends_sentence(stop)


def _ends_without_stop(stop: _Stop) -> bool:
    """합니다 is always last in its sentence; 했다 is not (했다 하더라도, 갔다 온)."""
    return is_past_or_formal(stop.before) and (stop.before.endswith("니다") or stop.before_opener)


def _period_ends_sentence(stop: _Stop, glued: bool) -> bool:
    last = stop.before[-1]
    if _ITEM_LABEL.fullmatch(stop.before):
        return False
    if last in " /" and stop.after[0].isdigit():  # a batting average: .312, .276/.324
        return False
    if last.isdigit():
        return _number_ends_sentence(stop)
    if _is_slip_for_comma(stop):
        return False
    if word := _LATIN_WORD.search(stop.before):
        is_initial = len(word[0]) == 1 and not stop.before[:-1].rstrip().endswith(_BEFORE_LETTERS)
        is_abbreviation = is_initial or word[0].lower() in _ABBREVIATIONS
        return stop.before_opener or (stop.spaced and not is_abbreviation)
    if stop.spaced or stop.before.endswith(("보다", "마다")) or has_final_ending(stop.before.rstrip().rstrip(CLOSERS)):
        return True
    if stop.after[0].isascii() and stop.after[0].isalpha():
        return False
    if stop.before_opener or not hangul.is_syllable(last) or stop.after.startswith("이 "):
        return True
    has_new_topic = _TOPIC.search(stop.before) and _TOPIC.match(stop.after)
    return bool(glued or has_new_topic) and not _DOTTED_LIST.search(stop.before[-2:])


def _is_slip_for_comma(stop: _Stop) -> bool:
    """A stop between two nouns of a list: 동구와 서구. 남구, 북구는"""
    is_noun = not (has_final_ending(stop.before) or may_bind(stop.before))
    if not is_noun or stop.before_opener or not (item := _LIST_ITEM.match(stop.after)):
        return False
    *earlier, last = stop.before.split() or [""]
    is_listed = any(word.endswith(("과", "와", ",", ".")) for word in earlier[-2:])
    return is_listed and hangul.is_syllable(last[-1:]) and not (may_bind(item[1]) or has_final_ending(item[1]))


def _number_ends_sentence(stop: _Stop) -> bool:
    if stop.before_opener and not _DATE_SO_FAR.search(stop.before):
        return True
    if not stop.spaced or _DATE_GOES_ON.match(stop.after):
        return False
    if _SCORE.search(stop.before):
        return True
    return not (_DATE_SO_FAR.search(stop.before) or _SMALL_NUMBER.search(stop.before))


def _exclamation_ends_sentence(stop: _Stop) -> bool:
    """야후! 재팬 and Wham!의 are names; 해냈다! and 이유는? are sentences."""
    if stop.marks.endswith("。") or stop.before_opener or has_final_ending(stop.before):
        return True
    if "?" in stop.marks or "？" in stop.marks:
        return stop.spaced or not stop.before[-1].isascii()
    is_name = _LATIN_WORD.search(stop.before) or stop.before.rpartition(" ")[2] in _EXCLAIMED_NAMES
    return stop.spaced and not is_name


def _ellipsis_ends_sentence(stop: _Stop) -> bool:
    """…. is an ellipsis and a stop. A bare ellipsis ends a sentence only after a finished verb."""
    if stop.marks.endswith(("….", "⋯.", "....")):
        return stop.spaced or stop.marks[0] != "."
    if surely_binds(stop.before):
        return False
    return stop.before_opener or (stop.spaced and has_final_ending(stop.before))
