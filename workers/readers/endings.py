"""Tells a last sentence that breaks off from the bylines, tags, lists and credits that also end without a stop."""

import html
import re

from pipeline.korean.sentence_endings import has_final_ending, is_itemised, may_bind, surely_binds

_TAIL = 600

# A stop, but not the dot of a number or an address.
_STOP = re.compile(r"(?:(?<=[가-힣)’”'\"])[.．。?!]|…)[’”'\")\]]*|\.\s(?<!\d\.\s)|\n")
_SENTENCE = re.compile(r"[다요][.．。]")
_LISTED = re.compile(
    r"^\W?[-–\[<(〈《【▲△▶▷►☞◇◆■□●○◎※*•·①-⑳]|^\d{1,2}[.)]\s|^붙\s?임|^별\s?첨|[#▶☞►◇◆■※ⓒ©|｜@=]|[:：]\s|\s[:：]"
    r"|https?:|www\.|\d-\d{4}|지음|옮김"
)
_OPEN_QUOTATION = re.compile(r"(?:“|(?<= )\"(?=\S))[^“”\"]+$")
_ENCLOSED = re.compile(r"“[^“”]*”|‘[^‘’]*’|\"[^\"]*\"|'[^']*'|\([^()]*\)|<[^<>]*>|「[^「」]*」|『[^『』]*』|｢[^｢｣]*｣")
# The last word of a byline, a credit, a caption or an itemised line.
_CLOSING_WORD = re.compile(
    r"(?:기자|특파원|교수|위원|고문|저자|작가|기고가|대표|평론가|칼럼니스트|변호사|연구원|제공|금지|캡처|모습|장면|전경|뉴스|보기"
    r"|계획|전망|가능|실시|문의|바람|참조|참고|필요|[\s야][함자중]|[\]>》〉])$"
)
_PHRASE_OF_A_CAPTION = re.compile(r"(?:[하있되]는|중인)(?: \S+){1,3}$")  # 쓰레기를 줍고 있는 주민들
# Particles and linking endings that no name ends in.
_GRAMMAR = re.compile(
    r"[는를]$|(?:에서|에게|으로|[다라]고|[다라하으이]며|면서|지만|보다|마다|까지|부터|[에과와]도|처럼|[으하되]면|따르면),?$"
)
_LINK_WORD = re.compile(
    "그리고|그러나|하지만|그런데|다만|특히|한편|또한?|이어|앞서|이에|반면|[위대통]해|따라|관련해|[위대관]한|지난|오는"
)


def stops_in_mid_sentence(body: str) -> bool:
    tail = html.unescape(body[-_TAIL:]).rstrip("\u200b\xa0 \n")
    fragment = _STOP.split(tail)[-1].strip()
    if not fragment or _LISTED.search(fragment) or has_final_ending(fragment.rstrip(",")) or is_itemised(fragment):
        return False
    *earlier, last = _ENCLOSED.sub("것", fragment).split()
    starts_line = tail.endswith("\n" + fragment)
    if not _SENTENCE.search(tail):  # a flash may be no more than a headline, which can end in almost anything
        return _weight(last) > 0 and sum(map(_weight, earlier)) >= (2 if _weight(last) >= 2 else 4)
    if not earlier and starts_line:  # a tag, or the heading of a part that the page left out
        return bool(_GRAMMAR.search(last[1:]))
    if _OPEN_QUOTATION.search(fragment) and any(map(_weight, earlier)):
        return True
    if _CLOSING_WORD.search(fragment) or (starts_line and _PHRASE_OF_A_CAPTION.search(fragment) and not _weight(last)):
        return False
    return sum(map(_weight, [*earlier, last])) + _weight(last) // 2 >= (3 if starts_line else 2)


def _weight(word: str) -> int:
    """How surely a word belongs to a clause. 김지은 and 작가 only look as if they had particles."""
    if _LINK_WORD.fullmatch(word) or (len(word) > 1 and _GRAMMAR.search(word)):
        return 3
    if len(word) < 2 or word.endswith((",", "·")):
        return 0
    return 2 if surely_binds(word) and len(word) > 2 else 1 if may_bind(word) else 0
