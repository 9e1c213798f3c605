"""What changes how a story should be heard: that it was paid for, is an opinion, or was written by a machine.

These stand where furniture does and look like it, but they are said.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from pipeline.clean.guard import Reason, edit
from pipeline.clean.patterns import CLOSE, INSIDE, NO_NAME, OPEN
from pipeline.clean.wording import IS, PHRASES, spoken_tag
from pipeline.edits import Edit

_WORDS = r"[^.\n\[\]<>※]"
_PIECE = "기사|콘텐츠|컨텐츠|기획물?|취재|보도|글|포스팅|영상|방송|리뷰|시승기|인터뷰"
_PAID = (
    r"협찬|후원|광고(?!\s?수수료)|홍보성|원고료|제작\s?지원|지원(?:[을금]?\s?받|으로)"
    r"|초청|제휴|공동\s?기획|수수료[를가]"
)
_MACHINE_MADE = rf"(?:AI|인공지능|챗GPT|알고리즘|로봇)(?!\s?(?:학습|오디오|음성)){_WORDS}{{0,50}}(?:작성|생성|번역)"
# A public fund for the press buys no favour.
_PUBLIC_FUND = "언론진흥|지역신문|방송통신발전"
# A helpline is known by what it is called and a number.
_HELPLINES = ("상담전화", "긴급전화", "신고전화", "생명의전화", "위기상담", "예방상담", "자살예방핫라인")
_HINT = re.compile(rf"(?:{_PIECE})(?:[은는] |에는 |입니다)|(?:협찬|지원|협조) ?[:=]|광고 ?포함")
_DISCLOSURE = re.compile(
    rf"""(?:(?P<mark>[※*][ ]?|{OPEN}[※*]?[ ]?)|^|(?<=[. ]))
         (?P<words>
             # 이 기사는 한빛전자의 협찬을 받았습니다. ※ 한빛전자의 협찬을 받은 기사입니다.
             (?: (?=(?:이|본|위|해당)[ ]?(?:{_PIECE})(?:은|는|에는)[ ])
               | (?(mark)|^)(?={_WORDS}{{2,90}}(?:{_PIECE})입니다) )
             (?={_WORDS}{{0,90}}(?:{_PAID}|{_MACHINE_MADE}))(?!{_WORDS}{{0,90}}(?:{_PUBLIC_FUND}))
             {_WORDS}{{2,150}}(?:니다|[했됐았었]다|[음함됨임])(?![가-힣])\.?
             # 제작 지원: 한빛전자, 유료 광고 포함
           | (?:(?:협찬|(?:제작|취재)[ ]?(?:지원|협조))[ ]?[:=]{_WORDS}{{2,30}}?|유료[ ]?광고[ ]?포함)(?={CLOSE}|$)
         )(?P<close>[ ]?{CLOSE})?""",
    re.VERBOSE | re.MULTILINE,
)
_OPENING_TAG = re.compile(rf"\s*{OPEN}(?P<words>{INSIDE}{{2,20}}){CLOSE}{NO_NAME}")


def opening_tag(text: str, title: str) -> Iterator[Edit]:
    """Say the tag at the head of a body. One that the headline has too is said there, and only removed here."""
    tag = _OPENING_TAG.match(text)
    if not tag or not (said := spoken_tag(tag["words"])):
        return
    if tag["words"].strip() in title:
        yield edit(*tag.span(), Reason.TAG)
    elif said in PHRASES:
        yield edit(*tag.span(), Reason.DISCLOSURE, said + "\n\n")
    else:
        kind = said.removesuffix(IS)
        yield edit(tag.start(), tag.start("words"), Reason.DISCLOSURE)
        yield edit(text.index(kind) + len(kind), tag.end(), Reason.DISCLOSURE, IS + "\n\n")


def disclosures(text: str) -> Iterator[Edit]:
    """A disclosure in brackets or after a mark gets a line of its own, without them."""
    for found in _found(text):
        # A bracket that goes on holds more than the disclosure, and one after a word is part of its sentence.
        is_whole = found["close"] or (found["mark"] or "").startswith(("※", "*"))
        if found["mark"] and is_whole and not (found["close"] and text[found.start() - 1 : found.start()].isalnum()):
            yield edit(found.start(), found.start("words"), Reason.DISCLOSURE, "\n\n")
            yield edit(found.end("words"), found.end(), Reason.DISCLOSURE, "\n\n")


def sparing(text: str, edits: Iterable[Edit]) -> Iterator[Edit]:
    """Cut a pass's deletions so that they go around the disclosures. None takes a helpline."""
    for each in edits:
        if not each.replacement and each.reason != Reason.MARKUP and _has_helpline(text[each.start : each.end]):
            continue
        start = each.start
        for found in () if each.replacement else _found(text[each.start : each.end]):
            yield replace(each, start=start, end=each.start + found.start("words"))
            start = each.start + found.end("words")
        yield each if start == each.start else replace(each, start=start)


def _has_helpline(words: str) -> bool:
    unspaced = words.replace(" ", "")
    return any(name in unspaced for name in _HELPLINES) and any(map(str.isdigit, words))


def places(text: str) -> list[tuple[int, int]]:
    return [found.span("words") for found in _found(text)]


def _found(text: str) -> Iterable[re.Match[str]]:
    return _DISCLOSURE.finditer(text) if _HINT.search(text) else ()
