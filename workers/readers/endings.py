"""Tells a last sentence that breaks off from the bylines, tags, lists and credits that also end without a stop."""

import html
import re

_TAIL = 400

_STOP = re.compile(r"(?:[.．。?!…](?<!\d\.)|다\.)[’”'\")\]]*(?![\dA-Za-z]\w*[.@/])|\n")
# A particle or a linking ending that no name or title ends in. More must follow it.
_NEEDS_MORE = re.compile(
    r"(?:[가-힣\d%A-Za-z)’”'\"](?:[는를]|에서|에게|으로|부터|까지|에는|에도|처럼|라고|다고|다며|라며|하며|으며|이며|면서|지만|는데|으나|하고|했고|하여|해서|도록|려고)"
    r"|[가-힣\d%]{2}(?:보다|마다|[을에])|\s(?:및|또는|그리고|그러나|하지만|위해|대해|통해|따라|따르면|위한|대한|관한|있는|것을|것이|것은|등을|등이|등의)|[가-힣],)$"
)
# A word that is a subject, an object or an adverbial, and so belongs to a clause.
_IN_CLAUSE = re.compile(
    r"[가-힣\d%)’”'\"](?:[는를]|에서|으로|에게|다고|라고|다며|면서|지만|[가-힣][을에]|[가-힣]{2}은),?\s"
)
_LISTED = re.compile(
    r"[#▲△▶▷►☞◇◆■□●○◎※*•·ⓒ©|｜@=]|[:：]\s|\s[:：]|https?:|www\.|^\W?[-–\[<(〈《【]|^\d{1,2}[.)]\s|^붙임|^별첨"
)
_QUOTED = re.compile(r"“[^“”]*”|‘[^‘’]*’|\"[^\"]*\"|'[^']*'|\([^()]*\)|<[^<>]*>|「[^「」]*」|『[^『』]*』|｢[^｢｣]*｣")
_CLOSED = re.compile(
    r"(?:[다요죠까]|[가-힣][함됨임음]|예정|계획|전망|기자|특파원|교수|위원|저자|작가|대표|평론가|칼럼니스트|변호사|제공|금지|모습|장면|전경|뉴스|보기|바람|참조|참고)"
    r"[\W_]*$|[’”'\")\]>》〉]$"
)
_SENTENCE = re.compile(r"[다요][.．。]")


def stops_in_mid_sentence(body: str) -> bool:
    """A flash of one line, with no stop in it, may be a headline. It is cut only where its last word needs another."""
    tail = html.unescape(body[-_TAIL:]).rstrip("\u200b\xa0 \n")
    fragment = _STOP.split(tail)[-1].strip()
    if not fragment or _LISTED.search(fragment):
        return False
    is_prose = bool(_SENTENCE.search(tail))
    has_words = " " in fragment or not tail.endswith("\n" + fragment)
    if _NEEDS_MORE.search(" " + fragment) and has_words and (is_prose or _IN_CLAUSE.search(fragment)):
        return True
    return is_prose and not _CLOSED.search(fragment) and bool(_IN_CLAUSE.search(_QUOTED.sub("X", fragment)))
