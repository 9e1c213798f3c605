"""Tells a body that was cut off from one that is merely short."""

import html
import re

from workers.readers.endings import stops_in_mid_sentence

_LONGEST_TEASER = 1_000
_EXPORT_CAPS = (100, 150, 200, 250, 255, 256, 300, 500, 1_000, 2_000, 4_000)
_EXCEL_CELL = 32_767
_BIGKINDS_LENGTHS = range(190, 204)  # 200, give or take trimmed spaces and the dots
_TAIL = 80

_ELLIPSIS = r"(?:\.{2,}|[…⋯]+|·{3})"
_MORE = r"(?:(?:기사|본문)?\s?(?:더|전체|전문|원문|자세히)\s?보기|(?:계속|더)\s?읽기|(?:read\s)?more|continue\sreading)"
_AFTER = r"[\s\])>»›→▶.]{0,6}$"
_MARKED = re.compile(  # "늘었... more", "늘었 […]", "늘었다. (이하 생략)", "늘었 [+1520 chars]"
    rf"(?:{_ELLIPSIS}[\s\[(<▶☞]{{0,4}}{_MORE}|[\[(]{_ELLIPSIS}|[\[(](?:이하\s?생략|후략|하략)|\[\+\d+\schars){_AFTER}",
    re.IGNORECASE,
)
_MORE_LINK = re.compile(rf"(?:[.\n\[(<]\s{{0,2}}[▶☞]?\s?){_MORE}{_AFTER}", re.IGNORECASE)  # "늘었다. [더보기]"
_CUT_MARKER = re.compile(
    rf"(?:[\s\[(<▶☞]{{0,4}}(?:{_ELLIPSIS}|{_MORE}|이하\s?생략|후략|하략|\+\d+\schars)[\])>]?){{1,3}}{_AFTER}",
    re.IGNORECASE,
)
_OPEN_LIST = re.compile(r"""\[['"][^\]]{1,2000}?['"], ['"]""")  # paragraphs that were written out as a list
_TRAILS_OFF = re.compile(rf"{_ELLIPSIS}$")  # not "…." which closes a sentence
_MUSING = re.compile(r"(?:[다요죠]…+|(?:[는한인은]데|[을할될일볼갈올질낼날][까지])(?:…+|\.{3}))$")  # "어떻게 될까…"
_LINK_LINE = re.compile(r"[▶☞►▷][^\n]*$")  # another story's headline, which may well be shortened
_SENTENCE_END = re.compile(r"(?:[가-힣)\]’”'\"%]\s?[.?!]|[가-힣]다|[까요죠])[’”'\")\]]{0,2}$")
_SIGN_OFF = re.compile(
    r"(?:기자|특파원|금지|제공|뉴스\w?|[.?!)\]>])$|\w@\w|[ⓒ©]|\[사진|영상\s?(?:취재|편집)|제보\s?:|https?://"
    r"|#\w+$|기자\n\w+$|\s-[^-\n]+-$"  # tags, a desk below a byline, a note between dashes
)


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text.rstrip()[-_TAIL:]))


def cut(body: str, stored_length: int | None, *, in_summary: bool) -> str:
    """The cause to give if the body was cut off.

    `stored_length` is from before any tidying. In a feed's summary, less evidence of a cut is enough.
    """
    if not _is_cut(body, stored_length or 0, in_summary):
        return ""
    return (
        f"the body is cut off after {len(body):,} characters, as in a BigKinds export or a feed's teaser; "
        "supply the article's full text"
    )


def without_marker(body: str) -> str:
    """A cut-off body without what was put at the cut, so that it is the start of the whole text."""
    head, tail = body[:-_TAIL], body[-_TAIL:]
    return (head + _CUT_MARKER.sub("", html.unescape(tail))).rstrip()


def _is_cut(body: str, stored_length: int, in_summary: bool) -> bool:
    if body.endswith("다.") and stored_length != _EXCEL_CELL and body[0] != "[":  # nearly every article
        return False
    tail = html.unescape(body[-_TAIL:]).replace("．", ".").replace("。", ".").rstrip("\u200b\xa0 \n")
    is_short = len(body) <= _LONGEST_TEASER
    is_capped = stored_length in _BIGKINDS_LENGTHS or any(0 <= stored_length - cap <= 3 for cap in _EXPORT_CAPS)
    if _OPEN_LIST.match(body) and "]" not in tail:
        return True
    if stored_length == _EXCEL_CELL or (is_short and _MORE_LINK.search(tail)):
        return True
    if _LINK_LINE.search(tail) and not is_capped:
        return False
    if _MARKED.search(tail):
        return True
    if _TRAILS_OFF.search(tail):
        return is_capped or (is_short and (in_summary or not _MUSING.search(tail)))
    if stops_in_mid_sentence(body):
        return True
    if ends_sentence(tail) or _SIGN_OFF.search(tail):
        return False
    # A table's cells come trimmed, so a cut that fell on a space is one short. A teaser is never in paragraphs.
    is_at_cap = stored_length in _EXPORT_CAPS or stored_length + 1 in _EXPORT_CAPS
    return is_at_cap or (in_summary and is_short and "\n" not in body)
