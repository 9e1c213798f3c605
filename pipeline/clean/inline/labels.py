"""Labels inside the lines that stay: datelines, tags, cues, credits and addresses."""

import re
from collections import defaultdict
from collections.abc import Iterator

from pipeline.clean import patterns, wording
from pipeline.clean.guard import Reason, edit
from pipeline.clean.inline import soundbites
from pipeline.clean.lines import Line, lines_of
from pipeline.clean.patterns import CLOSE, EMAIL, OPEN, REPORTERS
from pipeline.edits import Edit
from pipeline.korean.dates import TIMESTAMP
from pipeline.korean.hangul import is_syllable
from pipeline.korean.names import PERSON

MOST_LABELS = 6
LONGEST_LABEL = 70

# ▶ 인터뷰 :, 앵커), 기자>
_BARE_CUE = r"[▶▷] ?(?:인터뷰|스탠딩|녹취|SYNC) ?:|(?:앵커|기자) ?[>:)]"
# In round brackets, most tag words may be the sentence's own: (긴급) 지원이
_TOPIC_LABEL = r"\((?!종합|속보|단독|상보|\d|끝)[^()]{1,9}\) ?\S"
# (종합), [속보], [편집자 주]
_STORY_TAG = (
    rf"(?!{_TOPIC_LABEL}){OPEN} ?{patterns.TAG_WORD} ?{CLOSE}{patterns.NO_NAME}"
    r"|[\[(<]편집자 ?주[\])>]|※? ?편집자 ?주 ?[=:]|편집자주(?![는가의를] )"
)
# 입력 2026.03.04. 오전 9:12
_PUBLISHED = rf"(?:기사|최종)? ?(?:입력|수정|등록|승인) ?:? ?{TIMESTAMP}(?<=:\d\d) "
# Where a credit runs into the story, its end is known only if its source is one short word: 사진=한빛시 봄이 왔다.
_OPEN_CREDIT = rf"/?{patterns.PICTURE} ?(?:제공)? ?= ?(?:\S{{2,4}}(?<![은는이가을를]) )?|[ⓒ©] ?{patterns.OUTLET} "
_LEADING = [
    (reason, re.compile(f"(?:{pattern}) *"))
    for reason, pattern in [
        (Reason.CUE, f"(?:{patterns.CUE}|{_BARE_CUE})(?: ?:)?"),
        (Reason.CREDIT, f"{patterns.BRACKETED_CREDIT}|{_OPEN_CREDIT}"),
        (Reason.DATELINE, f"{patterns.BRACKETED_DATELINE}|{patterns.BARE_DATELINE}"),
        (Reason.TAG, rf"{patterns.OUTLET_TAG}(?= *(?:$|[\[(【]|{REPORTERS}))|{_STORY_TAG}"),
        (Reason.BYLINE, f"{REPORTERS} ?{EMAIL}"),
        (Reason.PAGE_CHROME, f"{_PUBLISHED}|(?:크게|큰사진)보기 "),
    ]
]
# After a word of an unfinished sentence, these brackets hold a title or a note: 영화 <앵커>, 오다운 (기자)
_IN_SENTENCE = r"(?<=[가-힣] )(?<![다요죠까] )[<〈(]"
_GLUED_LABEL = re.compile(
    rf"(?=[\[(【<◀])(?<!\n)(?<!^)(?:(?!{_IN_SENTENCE}){patterns.CUE}|"
    rf"(?=[^\n]{{3,60}}?(?:기자|특파원) ?[=\]])"
    rf"(?=\[|.{{1,20}}?=)(?!{patterns.BRACKETED_CREDIT}){patterns.BRACKETED_DATELINE})"
)
_OF_GLUED_LABEL = (*"[【<◀=", " (", ".(")
# ◆오다운 한빛대 교수=금리를 내려야 한다.
_RUN_IN = re.compile(r"[◇◆■◈◊▲△▶●○] ?[^=\n(.]{1,50}?(?P<sign> ?= ?)(?=\S[^\n]{0,400}?다\.)")
# Every label has one of these.
_LABEL_HINT = re.compile(rf"{OPEN[:-1]}\])>=:@ⓒ©◀◁{patterns.BAR}]|편집자|보기 ")
# [새벽일보] or [오다운의 현장] before a story's first sentence, but not the speaker of a quotation. Any other name that
# a space parts from a word may be what the sentence is about: [가람전자] 주가가. So may a name in angle brackets.
_OPENING_NAME = re.compile(
    rf"(?!<[^>]*> ){patterns.OUTLET_TAG} *"
    rf"|[\[【](?:(?={PERSON}의 )|(?![^\]】]*[\]】] \w))[^\[\]【】/:.\n]{{2,25}}[\]】]{patterns.NO_NAME} *(?=[^\s\"“])"
)

_FIGURE = r"[\[<〈](?:사진|그래픽|표|그림) ?\d? ?(?:참[조고])?[\]>〉]"
_OPENER = re.compile(OPEN)
_SOURCE = f"(?:{patterns.PICTURE}|영상|화면|제작|출처)"
# A credit follows a stop or ends its line. Inside a sentence, round brackets hold a fact unless they have a credit's
# own sign: 신청서(사진 부착), 3조 원(출처: 한빛은행)
_CREDIT_PLACE = (
    r"(?:(?<![^.?!\"”]) ?| (?=[^()]*\([^()]*\)$)"
    rf"| ?(?=[\[<【]|\([^()]{{0,12}}=|\((?:사진|영상|화면) ?(?:제공|출처)|\([^()]{{0,12}}{patterns.AGENCY}\)))"
    r"(?![^()]*\([^()]*(?:기준|미상|불명)\))"
)


def _earlier_story(brackets: str) -> str:
    """A pattern for a pointer to an outlet's earlier story. A source that the story cites has no word that points."""
    opener, closer = map(re.escape, brackets)
    inside = rf"[^{opener}{closer}\n]"
    points = rf"(?=참[조고]|본[보지]|{inside}{{5,200}}(?:참[조고]|면 보도){closer})"
    dated = rf"(?:본[보지]|{patterns.OUTLET}) {inside}{{0,14}}\d(?:일 ?자|면)"
    return rf"{opener}{points}(?:참[조고] ?:? )?{dated}{inside}{{0,200}}{closer}"


# A reason, the words of which a line must have one, and a pattern
_ASIDES = [
    (reason, re.compile(hint), re.compile(pattern))
    for reason, hint, pattern in [
        # 이메일(idea@example.com)로. An address that the sentence cannot do without has no brackets, and stays.
        # After a line's last sentence it is a signature: 2026.3.7 daun@example.com
        (
            Reason.EMAIL,
            "@",
            rf" ?[(<\[] ?(?:(?:이?메일|[Ee]-?mail) ?:? ?)?{EMAIL} ?[)>\]]"
            rf"|(?:^|(?<=다\.)) ?(?:[\d.]{{8,11}} (?:/ |\[\w{{2,8}}\] )?)?(?:{EMAIL} ?){{1,4}}(?:\(끝\))?$",
        ),
        (Reason.CREDIT, _SOURCE, rf"{_CREDIT_PLACE}(?={OPEN} ?{_SOURCE}){patterns.BRACKETED_CREDIT}"),
        # [번역: 오다운]. In round brackets the same word may lead to a translation.
        (Reason.CREDIT, "번역", rf" ?\[번역 ?[:=-] ?{PERSON}\]"),
        # <사진>, <표 1 참조>, (<그림 2> 참조)
        (
            Reason.TAG,
            r"[\[<〈]",
            rf" ?(?:\({_FIGURE} ?참[조고]\)|(?<!\()(?!{_IN_SENTENCE}[^>〉]*. (?!참[조고])\w){_FIGURE}(?=[\s.]|$)"
            rf"|(?<=[가-힣]){_FIGURE}(?=[씨군양]))",
        ),
        # <관련 기사 3면>, and a label that lost its link
        (
            Reason.RELATED_LINKS,
            "기사",
            rf" ?{OPEN}▶? ?(?:관련|연관) ?기사{patterns.INSIDE}{{0,80}}(?<![\d여만][건개]){CLOSE}"
            r"|(?<=[가-힣.]) ?\(관련 ?기사 ?: *$",
        ),
        # (본보 3일자 5면), (참조 새벽일보 3월 2일자 <…>)
        (
            Reason.RELATED_LINKS,
            "참[조고]|본[보지]|면 보도",
            " ?(?:" + "|".join(map(_earlier_story, ("()", "[]", "<>"))) + ")",
        ),
        # …과장 오다운 (서울=한빛통신)
        (Reason.DATELINE, "=", rf" \([가-힣]{{2,8}}={patterns.OUTLET}\) *$"),
        # …밝혔다. (오다운 기자)
        (
            Reason.BYLINE,
            "기자|특파원",
            rf"(?<=\.) ?\((?:[^()]{{2,12}}[ =])?{REPORTERS}(?: {EMAIL})?\)$",
        ),
        # …밝혔다 오다운 기자 daun@example.com
        (Reason.BYLINE, "다 ", rf"(?<=다) /?(?:{REPORTERS}(?: ?{EMAIL})?|{EMAIL})$"),
    ]
]
_SIGNED_PICTURE = re.compile(
    rf"[ⓒ©] ?(?P<name>(?P<agency>(?i:{patterns.AGENCY})(?<![ ·/=]))|{patterns.OUTLET}|[가-힣]{{3}})(?P<next>.|$)",
    re.DOTALL,
)
_LONGER_NAME = ("기자", "제공", "사진", "통신")
_BARE_TELEPHONE = re.compile(r"\. {0,2}(?P<number>☎? ?)\(?0\d\d?[)-] ?\d{3,4}-\d{4}(?P<stop>\.?) *$", re.MULTILINE)


def bare_telephones(text: str) -> Iterator[Edit]:
    """A notice or an obituary may end with a number and no word of what it is."""
    for found in _BARE_TELEPHONE.finditer(text) if "-" in text else ():
        yield edit(*found.span("number"), Reason.BYLINE, f" {wording.ENQUIRIES}")
        yield edit(*found.span("stop"), Reason.BYLINE, wording.IS)


def glued_credits(text: str) -> Iterator[Edit]:
    """End the line after an agency's name, and after a photographer's where its repetition shows its end."""
    credits = list(_SIGNED_PICTURE.finditer(text)) if "ⓒ" in text or "©" in text else []
    sequels: dict[str, set[str]] = defaultdict(set)
    for found in credits:
        sequels[found["name"]].add(found["next"])
    for found in credits:
        others = sequels[found["name"]]
        # Two may be longer names that begin alike: 한빛노조, 한빛노회.
        is_whole = len(others) > 2 or not all(map(str.isalnum, others))
        rest = text[found.end("name") : found.end("name") + LONGEST_LABEL].partition("\n")[0]
        opens_story = rest.count(" ") > 2 and (rest[0] in '"“' or is_syllable(rest[0]))
        runs_on = opens_story if found["agency"] else is_whole and found["next"].isalnum()
        if runs_on and not text.startswith(_LONGER_NAME, found.end("name")):
            yield edit(found.end("name"), found.end("name"), Reason.WHITESPACE, "\n")


def glued_labels(text: str) -> Iterator[Edit]:
    """Start a line at a cue or a dateline that follows something else."""
    # In round brackets stand only a dateline, which has a =, and a cue, which follows no word.
    for match in _GLUED_LABEL.finditer(text) if any(sign in text for sign in _OF_GLUED_LABEL) else ():
        yield edit(match.start(), match.start(), Reason.WHITESPACE, "\n")


def run_in_headings(text: str) -> Iterator[Edit]:
    """A heading that stays names the speaker or the subject of the sentence that runs on from it."""
    for match in _RUN_IN.finditer(text) if "=" in text else ():
        yield edit(*match.span("sign"), Reason.SUBHEAD, ", ")


def labels(text: str) -> Iterator[Edit]:
    """In a dialogue, a reporter's label stays like any other speaker's."""
    story = text.find("다.")
    found = [_leading_labels(line, not number or line.start < story) for number, line in enumerate(lines_of(text))]
    has_reporter = any(each and text[each[0].start].isalpha() for each in found)
    speakers = soundbites.dialogue_places(text) if has_reporter else set()
    yield from (label for each in found if each and each[0].start not in speakers for label in each)


def _leading_labels(line: Line, opens_story: bool) -> list[Edit]:
    """The labels with which a line begins."""
    found: list[Edit] = []
    if not _LABEL_HINT.search(line.text, 0, LONGEST_LABEL):
        return found
    while len(found) < MOST_LABELS and (label := _label_at(line, found[-1].end - line.start if found else 0)):
        found.append(label)
    if opens_story and not found and (name := _OPENING_NAME.match(line.text)):
        return [
            line.part(*name.span()).removal(Reason.TAG),
            *_leading_labels(line.part(name.end(), len(line.text)), False),
        ]
    return found


def _label_at(line: Line, place: int) -> Edit | None:
    for reason, pattern in _LEADING:
        if label := pattern.match(line.text, place):
            return line.part(*label.span()).removal(reason)
    return None


def asides(text: str) -> Iterator[Edit]:
    """The labels that can stand anywhere in a line."""
    for line in lines_of(text):
        if line.text.endswith(".") and not _OPENER.search(line.text):
            continue
        for reason, hint, pattern in _ASIDES:
            if hint.search(line.text):
                yield from (line.part(*match.span()).removal(reason) for match in pattern.finditer(line.text))
