"""What stands around a story: bylines, addresses, credits, copyright lines, links, promotions and page buttons.

A line's own words name most of these. Its place names the rest: under a heading of links, or after the byline.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from pipeline.clean import patterns
from pipeline.clean.guard import LONGEST_FURNITURE, Reason
from pipeline.clean.line_kinds.boilerplate import LONGEST_NOTICE, NOTICE_HINT, furniture_kind
from pipeline.clean.lines import Line, has_sentence, introduces_list, lines_of
from pipeline.edits import Edit
from pipeline.korean.quotes import quotations
from pipeline.korean.sentences import sentence_spans

# More ▶ lines than this under a story are its own list.
MOST_LINKS = 8
# More polite sentences than this under a story are a speech or a statement that it prints.
MOST_APPEALS = 4

_LINKS_HEADING = re.compile(
    rf"\W{{0,3}}(?:{patterns.OUTLET} )?"
    r"(?:(?:관련|연관|추천|인기|주요|핫|HOT|많이 ?본|함께 ?(?:보면|읽으면) ?좋은|함께 ?볼 ?만한"
    r"|이 ?시각 ?(?:주요|인기)|실시간 ?인기|오늘의 ?(?:주요|인기)?) ?(?:기사|뉴스|링크|클릭)"
    r"|(?:기사 ?)?(?:게재|연재|글 ?싣는|싣는) ?순서"
    r"|(?:함께|더|이어) ?읽기|(?:이|이런|다른) (?:기사|뉴스)[도는] [^\]>】\n]{2,10}요\??"
    r"|[^\n]{0,12}기자의 ?다른 ?기사)(?: ?(?:더 ?)?보기)?(?: ?[\]>】:]|\W{0,3}$)"
)
_ODD_STOP = re.compile(r"[.?!](?<!다\.)(?!(?<=\d\.)\d)")
_POINTED_LINK = re.compile(r"[☞☛]")
_LISTED_LINK = re.compile(r"[▶►](?!.{0,60}\d[일시월](?:부터|까지)$)")
# 조사 기간: 3월 2일
_LABELLED_ITEM = re.compile(r"[^:\[]{1,14}: ?(?!/)\S")
# A heading with nothing under it, or the outlet's name
_LAST_WORD = re.compile(rf"[\[<【][^\n]{{1,80}}[\]>】]|/?{patterns.OUTLET}|\S{{2,12}} 제공")
# 세상을 보는 눈, 새벽일보
_SLOGAN = re.compile(rf"[가-힣'‘’ ]{{4,25}}, {patterns.OUTLET}")
# A mark, a broadcaster's initials, or words about the article itself
_MARKED_NOTICE = re.compile(r"[^가-힣\d\"“]|.{0,30}(?:[A-Z]{3}|인용)|[이본위] ?기[사획]")
# [필자 소개] …, ☞ 오다운 교수는 …
_AUTHOR_NOTE = re.compile(r"\W{0,3}(?:필자|저자|글쓴이) ?(?:소개|약력|[\]:])|[*※☞■◇▶]{1,2} ?(?:필자|글쓴이)(?:는|인)? ")
_SIGNATURE = re.compile(rf"\W{{0,2}}{patterns.PERSON_AND_POST}\W?")
_TO_READER = re.compile(r"(?:(?<![아다지])니[다까]|[세나가까]요)[.?!]{0,3}$")
_NEWSROOM = re.compile(
    rf"(?<![가-힣])기사|구독|제보|후원|독자|취재|댓글|뉴스레터|(?:담당|출입)(?:합|하고 있습)니다|{patterns.OUTLET}"
)
_INVITATION = re.compile(r"세요|[나가]요\?|수 있습니다|바랍니다|기다립니다|부탁")
_ENDS_STORY = frozenset({Reason.BYLINE, Reason.EMAIL, Reason.COPYRIGHT, Reason.PROMOTION})


@dataclass(frozen=True, slots=True)
class _Part:
    """A sentence, or a line or the rest of one that has no stop."""

    span: Line
    kind: str | None
    is_sentence: bool
    starts_line: bool


def notices(text: str) -> Iterator[Edit]:
    parts = [part for line in lines_of(text) for part in _parts(line)]
    story = [number for number, part in enumerate(parts) if part.is_sentence and not part.kind]
    for number in _appeals(parts, story):
        parts[number] = replace(parts[number], kind=Reason.PROMOTION)
        story.remove(number)
    tail = story[-1] + 1 if story else len(parts)
    yield from _within_story(parts[:tail])
    if story:
        yield from _after_story(parts[tail:], introduces_list(parts[tail - 1].span.text))


def _appeals(parts: list[_Part], story: list[int]) -> list[int]:
    """Polite sentences about the outlet, under a story in plain style, that follow the byline or woo the reader."""
    polite = list(takewhile(lambda number: _TO_READER.search(parts[number].span.text), reversed(story)))
    if not 0 < len(polite) < min(len(story), MOST_APPEALS + 1):
        return []
    last, first = story[-len(polite) - 1], polite[-1]
    closing = parts[last].span.text
    is_plain = closing.endswith("다.") and not closing.endswith("니다.")
    if not is_plain or introduces_list(closing) or not parts[first].starts_line:
        return []
    follows_byline = any(part.kind in _ENDS_STORY for part in parts[last:first])
    words = " ".join(parts[number].span.text for number in polite)
    is_appeal = _NEWSROOM.search(parts[first].span.text) and (follows_byline or _INVITATION.search(words))
    return polite if is_appeal and not quotations(words) else []


def _parts(line: Line) -> Iterator[_Part]:
    if line.text.endswith("다.") and not (_ODD_STOP.search(line.text) or NOTICE_HINT.search(line.text)):
        # Most lines are plain sentences from end to end, and need not be split to see that they stay.
        yield _Part(line, None, has_sentence(line.text), starts_line=True)
        return
    in_author_note = False
    for start, end in sentence_spans(line.text):
        span = line.part(start, end)
        in_author_note |= len(line.text) - start <= LONGEST_FURNITURE and bool(_AUTHOR_NOTE.match(span.text))
        if in_author_note:
            yield _Part(span, Reason.BYLINE, is_sentence=False, starts_line=not start)
            continue
        is_sentence = has_sentence(span.text) and not (_POINTED_LINK.match(line.text) and span.text[-1] in "?!")
        yield _Part(span, _kind_of(span.text, is_sentence), is_sentence, starts_line=not start)


def _kind_of(text: str, is_sentence: bool) -> str | None:
    if not is_sentence and _LINKS_HEADING.match(text):
        return Reason.RELATED_LINKS
    return furniture_kind(text) or (Reason.RELATED_LINKS if not is_sentence and _POINTED_LINK.match(text) else None)


def _within_story(parts: list[_Part]) -> Iterator[Edit]:
    under_heading = False
    kind: str | None = None
    for part in parts:
        is_short_fragment = not part.is_sentence and len(part.span.text) <= LONGEST_NOTICE
        inherited = kind if is_short_fragment and (under_heading or not part.starts_line) else None
        kind = None if _is_doubtful(part) else part.kind or inherited
        under_heading = kind is not None and (under_heading or bool(_LINKS_HEADING.fullmatch(part.span.text)))
        if kind:
            yield part.span.removal(kind)


def _is_doubtful(part: _Part) -> bool:
    """In mid-story, what only sounds like a sign-off, an appeal or a button is the story's own."""
    if part.kind == Reason.PAGE_CHROME:
        return not (part.starts_line or part.is_sentence)
    sounds_like_furniture = part.is_sentence and part.kind in (Reason.BYLINE, Reason.PROMOTION)
    return sounds_like_furniture and not _MARKED_NOTICE.match(part.span.text)


def _after_story(parts: list[_Part], is_introduced: bool) -> Iterator[Edit]:
    has_links = not is_introduced and sum(bool(_LISTED_LINK.match(part.span.text)) for part in parts) <= MOST_LINKS
    kind: str | None = None
    for part in parts:
        text = part.span.text
        if part.kind:
            kind = part.kind
        elif len(text) > LONGEST_NOTICE or (part.starts_line and _LABELLED_ITEM.match(text)):
            kind = None
        elif part.starts_line and _TO_READER.search(text) and _NEWSROOM.search(text):
            kind = Reason.PROMOTION
        elif has_links and _LISTED_LINK.match(text):
            kind = Reason.RELATED_LINKS
        elif part is parts[0] and not is_introduced and _is_signature(parts):
            kind = Reason.BYLINE
        elif (part is parts[-1] and _LAST_WORD.fullmatch(text)) or (part.starts_line and _SLOGAN.fullmatch(text)):
            kind = Reason.TAG
        elif part.starts_line and kind not in (Reason.RELATED_LINKS, Reason.ATTACHMENT):
            kind = Reason.PROMOTION if kind in _ENDS_STORY else None
        if kind:
            yield part.span.removal(kind)


def _is_signature(parts: list[_Part]) -> bool:
    """A columnist's name and post stand alone under the story; several such lines are a list."""
    first = parts[0]
    return first.starts_line and bool(_SIGNATURE.fullmatch(first.span.text)) and all(part.kind for part in parts[1:])
