"""The line of details under or above a book review, which is often the only place that names the book."""

import re
from collections.abc import Iterator

from pipeline.clean import wording
from pipeline.clean.guard import Reason, edit
from pipeline.edits import Edit
from pipeline.korean.hangul import is_syllable
from pipeline.korean.particles import agreeing
from pipeline.korean.sentence_endings import has_stop

LONGEST_TITLE = 40

_ROLE = "|".join(wording.BOOK_ROLES)
_BAR = r"[ ]?[/|│][ ]?|[ ]l[ ]"
_BETWEEN = rf"(?:{_BAR}|[ ]?[·,ㆍ][ ]?)"
_FIGURE = r"(?:각[ ]권[ ])?\d[\d,만천 ]{0,8}[쪽원]"
_WORDS = r"[^\n/|│]"
_MAKER = re.compile(rf"(?P<name>[^\n/|│]{{2,30}}?)[ ](?P<role>{_ROLE})(?![가-힣]){_BETWEEN}?")
_HINTS = ("지음", "엮음", "옮김", "쪽·", "쪽/", "쪽 |", "쪽,", "쪽\n")
# 글 and 그림 are words of sentences too.
_SURE_SIGN = re.compile(r"지음|엮음|옮김|[/|│]")
# So are 지음 and 옮김, after an object or a place: 청사를 강 건너로 옮김
_BEFORE_VERB = ("을 ", "를 ", "로 옮김", "로 지음", "에 지음", "에 옮김")
# ◇ 강가의 하루/하도윤 글·서가을 그림/40쪽·1만5000원·새벽출판
_DETAILS = re.compile(
    rf"""(?:^|(?<=다\.)(?![”"])|(?<=다\.[”"]))(?P<mark>[ ]?[◇◆■▲△]?[ ]?)
         (?:(?P<title>{_WORDS}{{1,{LONGEST_TITLE}}}?)(?<!다\.)(?:{_BAR}))?
         (?P<makers>(?:[^\n/|│.“”"(]{{2,30}}?[ ](?:{_ROLE})(?:{_BETWEEN}|(?<=[음김])$)){{1,4}}+)
         (?P<rest>(?:[^\n/|│·,.]{{2,15}}{_BETWEEN})?(?:{_FIGURE}{_BETWEEN}?){{1,2}}(?:[^\n.]{{2,15}}$)?
           | (?<=[음김]..)[^\n.]{{2,25}}$ | (?<=[음김])$ )""",
    re.VERBOSE | re.MULTILINE,
)


def details(text: str) -> Iterator[Edit]:
    """Say the title and who made the book. Its length, price and publisher go."""
    for found in _DETAILS.finditer(text) if any(hint in text for hint in _HINTS) else ():
        is_bare = not found["title"] and not any(map(str.isdigit, found["rest"]))
        if not _SURE_SIGN.search(found[0]) or (is_bare and any(each in found["makers"] for each in _BEFORE_VERB)):
            continue
        makers = list(_MAKER.finditer(text, *found.span("makers")))
        title = found.span("title") if found["title"] else _line_above(text, found.start())
        if title:
            yield edit(min(found.start(), title[0]), title[0], Reason.BOOK, f"\n\n{wording.BOOK_IS}‘")
            yield edit(title[1], makers[0].start(), Reason.BOOK, f"’{wording.IS} ")
        else:
            yield edit(*found.span("mark"), Reason.BOOK, "\n\n")
        for maker in makers:
            last = next(filter(is_syllable, reversed(maker["name"])), "이")
            goes_on, ends = wording.BOOK_ROLES[maker["role"]]
            verb = f"{ends} {wording.BOOK}" if maker is makers[-1] else f"{goes_on} "
            yield edit(maker.end("name"), maker.end(), Reason.BOOK, f"{agreeing(('이', '가'), last)} {verb}")
        yield edit(*found.span("rest"), Reason.CREDIT, "\n\n")


def _line_above(text: str, place: int) -> tuple[int, int] | None:
    """The title, where it has a line of its own."""
    first = max(place - 2 * LONGEST_TITLE, 0)
    above = text[first:place].rstrip()
    line = above.rpartition("\n")[2].lstrip(" ◇◆■▲")
    end = first + len(above)
    return (end - len(line), end) if 0 < len(line) <= LONGEST_TITLE and not has_stop(line) else None
