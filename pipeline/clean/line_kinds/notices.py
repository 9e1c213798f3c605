"""Furniture with fixed words: a page's buttons and notices, addresses, copyright lines, lists of links."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from pipeline import tables
from pipeline.clean import patterns
from pipeline.clean.guard import Reason, edit, letters_and_digits
from pipeline.clean.lines import Line, has_sentence, introduces_list, is_prose, lines_of
from pipeline.clean.patterns import EMAIL, OUTLET, REPORTERS
from pipeline.edits import Edit
from pipeline.korean.dates import TIMESTAMP
from pipeline.korean.names import PERSON
from pipeline.korean.quotes import quotations
from pipeline.korean.sentence_endings import has_stop
from pipeline.korean.sentences import sentence_spans

LONGEST_NOTICE = 250
LONGEST_AUTHOR_NOTE = 600
TOP_LINES = 8
FEWEST_BUTTONS = 3
PROGRAMME_REACH = 700
# A section's name stands within so many characters above the time of publication.
SECTION_REACH = 120

_CONTACT = "(?:카카오톡|카톡|사이트|홈페이지|유튜브|인스타그램|페이스북|트위터)"
_POINTERS = ("☞", "☛")
# Between sentences, a line of page words is the page's only with one of these. 토요일 or 승인 may be an item.
_OF_PAGE_ONLY = ("입력", "광고", "보기", "하기", "크게", "AD", "Ad", "SPONSORED", "Sponsored")
# An appeal for tips that has one of these is not the outlet's.
_OF_PUBLIC_APPEAL = ("경찰", "실종", "목격", "보신 분", "선관위", "수사")
_OF_AUTHOR = ("필자", "저자", "글쓴이", "…", "...", "기자는")
_LINKS_HEADING = re.compile(
    rf"\W{{0,3}}(?:{OUTLET} )?"
    r"(?:(?:관련|연관|추천|인기|주요|핫|HOT|많이 ?본|함께 ?(?:보면|읽으면) ?좋은|함께 ?볼 ?만한"
    r"|이 ?시각 ?(?:주요|인기)|실시간 ?인기|오늘의 ?(?:주요|인기)?) ?(?:기사|뉴스|링크|클릭)"
    r"|(?:기사 ?)?(?:게재|연재|글 ?싣는|싣는) ?순서|관련 ?보도|참고 ?문헌|논문 ?정보"
    r"|(?:함께|더|이어) ?읽기|(?:이|이런|다른) (?:기사|뉴스)[도는] [^\]>】\n]{2,10}요\??"
    r"|[^\n]{0,12}기자의 ?다른 ?기사)(?: ?(?:더 ?)?보기)?(?: ?[\]>】:]|\W{0,3}$)"
)
# A heading of links with no line breaks, and each headline with its address. An address may run into the story's
# first word, so one stays if that may be a figure: …/1234|6일
_GLUED_LINKS = re.compile(
    r"(?:[▼▶▷☞※*] ?|(?<=[.\n]) ?)(?:관련|연관) ?(?:기사(?: ?보(?:러 ?가)?기|(?![가-힣]))|보도 ?:)"
    rf"(?:(?:(?!www\.|://)[^\n.]|(?<!다)\.){{8,120}}?(?:\({patterns.URL}?\)"
    r"|https?://[!-~]{3,200}\.html|(?>https?://[!-~]{3,200}\d)(?![일월년명개건곳억만조천위분시차대세살.,%]))){1,4}+"
)
# ■ 진행 : 하도윤 앵커
_PROGRAMME_DETAIL = re.compile(
    r"[■□●○◇▶▷] ?(?P<label>방송|프로그램|진행|대담|출연)(?: ?일[시자]|자)? ?:"
    r"[^\n■□●○◇▶▷]{2,120}?(?:-{3,}|(?=[\n■□●○◇▶▷]))"
)
_OF_CAREER = "졸업(?! ?[사식앨])|[학석박]사|역임|저서"
_AUTHOR_NOTE = re.compile(
    r"[\[<](?:필자|저자|글쓴이) ?(?:소개|약력)?[\]>].*"
    rf"|(?<![^\n.])[ ※■◆●☞*]{{0,2}}(?:필자|글쓴이) {PERSON}[은는] "
    rf"(?=.{{0,120}}(?:{_OF_CAREER}|재직|교수|전공)).*"
    # 하도윤 교수는… 한빛대를 졸업하고
    rf"|(?<![^\n.])[ ■◆●☞]{{0,2}}(?:필자 )?{PERSON}(?: [가-힣]{{2,8}}){{0,3}}[은는] ?(?:…|\.\.\.)\.?"
    rf"\s*(?=.{{0,80}}(?:{_OF_CAREER}|연구가)).*"
    # …하도윤 기자는 여행 기사를 연재하고 있다.
    rf"|(?<![^\n.])[^\n.\"“]{{0,40}}?(?P<reporter>{PERSON} 기자)는 "
    r"[^\n.\"“]{0,120}(?:연재|담당|취재)(?:하고 있|한)다\..*"
)
_EDITORS_NOTE = re.compile(r"\s*(?P<open>)(?P<words>[^\n<]{20,400}니다\.) ?(?P<mark>< ?(?:편집자 ?주|기자말) ?>)")
_BRACKETED_NOTE = re.compile(r"[^【]{0,200}(?P<open>【)(?P<words>[^】/:]{20,400}세요\.)(?P<mark>】)")
_BRACKETED_COPYRIGHT = re.compile(
    rf"[\[<](?=[^\]>\n]{{0,40}}?{patterns.COPYRIGHT})[^\]>\n]{{5,100}}[\]>]{patterns.NO_NAME}"
)
_NOTICES = {
    reason: re.compile("|".join(pattern for _, pattern in rows).replace("OUTLET", OUTLET))
    for reason, rows in groupby(tables.rows("pipeline.clean", "notices.tsv"), itemgetter(0))
}
# Every notice has one of these, and few sentences of a newspaper's story do.
_NOTICE_HINT = re.compile(r"니다|세요|십시오|browser|덧붙이는")
# What a whole line with no sentence is. The first match counts.
_FRAGMENTS = {
    reason: re.compile(pattern)
    for reason, pattern in {
        # A headline goes on after the ban: 무단 전재 금지 법안 추진
        Reason.COPYRIGHT: rf".*{patterns.COPYRIGHT}(?!(?<=금지) [가-힣 ]{{2,20}}\.?$).*|\W{{0,3}}[ⓒ©Ⓒ].{{1,60}}",
        Reason.CAPTION: r"[^ⓒ©]{2,80}[ⓒ©] ?[가-힣A-Za-z][\w ]{1,20}"
        r"|\(?(?:사진 ?)?(?:[앞뒷윗]줄 )?(?:왼|오른)쪽(?:에서)?부터\)? [^,]+,.*"
        # 하도윤 군수(왼쪽)와 서가을 씨., 강수량 추이(자료=한빛시)
        r"|[^\"“]{2,120}\((?:맨 |[앞뒷]줄 )?(?:왼쪽|오른쪽|가운데)\)[와과] [^\"“]{2,40}"
        rf"|[^\"“:%]{{2,80}}(?:\(|, )(?:{patterns.PICTURE}|자료|제공) ?= ?[^()]{{2,20}}\)",
        Reason.EMAIL: rf"\W{{0,3}}(?:[\d.]{{8,11}} (?:\[\w{{2,8}}\] )?)?(?:{EMAIL}\W{{0,2}}){{1,4}}",
        Reason.BYLINE: rf"\W{{0,2}}{REPORTERS}(?:\W{{0,2}}{EMAIL}\W?)?"
        r"|\W{0,3}(?:담당 ?(?:자|부서)|문 ?의 ?처?|전화) ?[:：\]].{0,120}\d{3,4}-\d{4}[\d, )]{0,8}",
        Reason.CREDIT: rf"[/(※* ]{{0,2}}{patterns.CRAFT_LABEL}\D{{1,30}}|/?{patterns.AGENCY}\.?"
        rf"|\S{{1,12}}{patterns.SUPPLIER} 제공\.|(?:\S+ ){{1,4}}(?:{_CONTACT}|SNS|화면) (?:캡[처쳐]|갈무리)\.?",
        Reason.RELATED_LINKS: rf"[{''.join(_POINTERS)}].*(?:보기|바로 ?가기|클릭|기사|구독|…|{patterns.URL}).*"
        rf"|(?!.*(?:접수|신청|제출|응모)).{{0,12}}{patterns.URL}"
        rf"|(?:\W{{0,3}}{_CONTACT} ?: ?(?:@\w{{2,20}}?|{patterns.URL})){{1,4}}",
        Reason.ATTACHMENT: r"\W{0,2}(?:붙임|별첨)(?![가-힣]|.*[은는] ).{0,80}",
        Reason.TAG: r"\W{0,2}끝\W{0,2}",
    }.items()
}
# A crawler may run the buttons together: 글자크기조정
_PAGE_WORD = re.compile(f"{TIMESTAMP}|{patterns.any_listed('page_words.txt')}")


def link_lists(text: str) -> Iterator[Edit]:
    """A heading of links or attachments, and the lines with no sentence under it."""
    reason, sentence = None, ""
    for line in lines_of(text):
        if len(line.text) > LONGEST_NOTICE or has_sentence(line.text):
            reason, sentence = None, line.text
        elif _LINKS_HEADING.match(line.text) and not (line.text[0].isalpha() and introduces_list(sentence)):
            reason = Reason.RELATED_LINKS
        elif _FRAGMENTS[Reason.ATTACHMENT].fullmatch(line.text):
            reason = Reason.ATTACHMENT
        if reason:
            yield line.removal(reason)


def glued_links(text: str) -> Iterator[Edit]:
    """A list of links that lost its line breaks ends with its last address."""
    for links in _GLUED_LINKS.finditer(text) if "://" in text or "(www." in text else ():
        yield edit(*links.span(), Reason.RELATED_LINKS, "\n")


def programme_details(text: str) -> Iterator[Edit]:
    """The box above a transcript, which names the programme, its host and its guests."""
    if text.find("진행", 0, PROGRAMME_REACH) < 0:
        return
    details = [each for each in _PROGRAMME_DETAIL.finditer(text, 0, PROGRAMME_REACH) if not has_sentence(each[0])]
    labels = {each["label"] for each in details}
    if "진행" in labels and labels & {"방송", "대담"}:
        yield from (edit(*each.span(), Reason.CREDIT, "\n") for each in details)


def repeated_title(text: str, title: str) -> Iterator[Edit]:
    """With a stop, the line may be the story's first sentence."""
    for line in lines_of(text)[:TOP_LINES]:
        if len(line.text) > LONGEST_NOTICE or line.text[-1] == ".":
            continue
        if (words := letters_and_digits(line.text)) and words == letters_and_digits(title) and has_sentence(text):
            yield line.removal(Reason.REPEATED_TITLE)


def glued_copyrights(text: str) -> Iterator[Edit]:
    for match in _BRACKETED_COPYRIGHT.finditer(text) if "[" in text or "<" in text else ():
        yield edit(*match.span(), Reason.COPYRIGHT)


def author_notes(text: str) -> Iterator[Edit]:
    """A sentence about a reporter is a note only if that reporter signed the story."""
    foot = max(len(text) - LONGEST_AUTHOR_NOTE, 0)
    for note in _AUTHOR_NOTE.finditer(text, foot) if any(text.find(sign, foot) >= 0 for sign in _OF_AUTHOR) else ():
        if note["reporter"] and f"{note['reporter']}]" not in text[: note.start()]:
            continue
        line = Line(note.start(), note[0])
        yield from (line.part(*span).removal(Reason.BYLINE) for span in sentence_spans(line.text))


def editors_note(text: str) -> Iterator[Edit]:
    """Polite sentences at the head of a body that an editor's mark closes, or that stand in heavy brackets."""
    note = _EDITORS_NOTE.match(text) or _BRACKETED_NOTE.match(text)
    if note and note["words"].count("다.") == note["words"].count("니다."):
        line = Line(note.start("words"), note["words"])
        yield from (line.part(*span).removal(Reason.PROMOTION) for span in sentence_spans(line.text))
        yield edit(*note.span("open"), Reason.TAG, "\n" if note["open"] else "")
        yield edit(*note.span("mark"), Reason.TAG, "\n")


def notices(text: str) -> Iterator[Edit]:
    lines = lines_of(text)
    for number, line in enumerate(lines):
        if len(line.text) <= LONGEST_NOTICE and not _is_prose(line.text) and (reason := _fragment_kind(line.text)):
            if not _may_be_story(text, line, reason, lines[max(number - 1, 0) : number + 2]):
                yield line.removal(reason)
        elif _NOTICE_HINT.search(line.text):
            for span in sentence_spans(line.text):
                yield from _notice(line.part(*span))


def _may_be_story(text: str, line: Line, reason: str, around: Sequence[Line]) -> bool:
    """In a photo story the caption is the story. A list may have a page's words as items, and crafts as labels."""
    if reason == Reason.CAPTION:
        return not has_sentence(text)
    above = text.rfind("다.", 0, line.start)
    is_announced = above >= 0 and introduces_list(text[max(above - LONGEST_NOTICE, 0) : above + len("다.")])
    if reason == Reason.CREDIT and ":" in line.text:
        rows = [each.text for each in around if ": " in each.text and not has_sentence(each.text)]
        return is_announced or any(not _fragment_kind(row) for row in rows)
    if reason != Reason.PAGE_CHROME or any(word in line.text for word in _OF_PAGE_ONLY):
        return False
    is_of_header = "입력" in text[max(line.start - SECTION_REACH, 0) : line.end + SECTION_REACH]
    is_inside = above >= 0 and text.find("다.", line.end) >= 0 and len(_PAGE_WORD.findall(line.text)) < FEWEST_BUTTONS
    return is_announced or (is_inside and not is_of_header)


def _is_prose(text: str) -> bool:
    """A link's headline may end in a verb."""
    return has_sentence(text) if text.startswith(_POINTERS) else is_prose(text)


def _fragment_kind(text: str) -> str | None:
    rest, buttons = _PAGE_WORD.subn("", text)
    if buttons and not any(map(str.isalpha, rest)) and not has_stop(rest):
        return Reason.PAGE_CHROME
    return next((reason for reason, pattern in _FRAGMENTS.items() if pattern.fullmatch(text)), None)


def _notice(sentence: Line) -> Iterator[Edit]:
    """A story may quote a notice: 그는 "구독해 주세요"라고 말했다."""
    text = sentence.text
    if "제보" in text and any(word in text for word in _OF_PUBLIC_APPEAL):
        return
    for reason, pattern in _NOTICES.items() if len(text) <= LONGEST_NOTICE else ():
        if (match := pattern.search(text)) and not any(start < match.end() <= end for start, end in quotations(text)):
            yield sentence.removal(reason)
            return
