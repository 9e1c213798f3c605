"""Footnotes and their marks.

A note is read after its paragraph. A listener sees no star, so a note that does not say what it is about is given the
noun that it hung on: 활착률: 뿌리를 내린 나무의 비율.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from pipeline.clean.guard import Reason, edit
from pipeline.clean.lines import has_sentence, is_prose, lines_of
from pipeline.edits import Edit
from pipeline.korean.names import SURNAMES
from pipeline.korean.sentence_endings import is_itemised, may_bind
from pipeline.korean.verbs import MAKES_VERB

LONGEST_TERM = 80
# A note with this many figures and no verb is a table in one line, which no listener can follow.
FEWEST_FIGURES_IN_TABLE = 12
# A word no longer than this says little without the one before it: 3개 군, 관련 법령
SHORTEST_TERM = 2

_FIGURE = re.compile(r"\d[\d,./]*")
_FOOTNOTE = re.compile(r"^ *(?P<stars>\*{1,3})(?!\*) *", re.MULTILINE)
_SHORT_SURNAME = f"[{''.join(sorted(name for name in SURNAMES if len(name) == 1))}]"
# 김**은, 김*수
_MASK = rf"(?<=(?<![가-힣]){_SHORT_SURNAME})\*(?:\*[가-힣]|(?![이가은는을를의에와과도로])[가-힣])"
_FOOTNOTE_MARK = re.compile(rf"(?<=[가-힣A-Za-z)'’\"”」｣%])(?!{_MASK})\*{{1,3}}(?![*\d]| ?씨)")
_REFERENCE = re.compile(r"\[(?<=[가-힣.)].)(?<!표.)(?<!그림.|서식.|별지.|붙임.)\d{1,2}\](?:\[\d{1,3}\]){0,9}")
# ※ 자세한 내용은 <붙임 2> 참조
_POINTS_TO_ATTACHMENT = re.compile(
    r"[*※]{1,3} ?(?:(?:구체적인|자세한|상세한?|세부|기타) [^.]{0,30}[은는] ?|\W{0,2}(?=붙임|별첨|첨부|참고))"
    r"\W{0,2}(?:붙임|별첨|첨부|참고)[^.]{0,50}참[조고]\W{0,2}"
)
# The term before a star: a quoted one, or a word or two, without its parenthesis
_TERM = re.compile(
    r"(?<!\S)(?:['‘\"“「｢](?P<quoted>(?!\d)[^'‘’\"“”「」｢｣*()]{2,30})['’\"”」｣]?"
    r"|(?:(?P<first>[\w·]{2,15}) )?(?P<last>[\w·.%-]{1,20}))(?:\([^()]{1,40}\))?$"
)
# A note with a label or a topic of its own: 활착률: …, (기존) …, 산림청은 …
_NAMES_ITS_SUBJECT = re.compile(
    r"\(|\d\)|[^:：]{1,40}[:：](?!\d)|(?:\S+ ){0,4}\S+(?:[들율률관청)'’]은|[사자부보)'’]는) "
)


def footnotes(text: str) -> Iterator[Edit]:
    yield from (edit(*reference.span(), Reason.FOOTNOTE_MARK) for reference in _REFERENCE.finditer(text))
    if "*" not in text and "※" not in text:
        return
    # A star after a word hides letters (김**) unless the text has a footnote for it to point to.
    has_notes = bool(_FOOTNOTE.search(text))
    terms: dict[str, str] = {}
    for line in lines_of(text):
        if kind := _unspoken_kind(line.text):
            yield line.removal(kind)
            continue
        marks = list(_FOOTNOTE_MARK.finditer(line.text)) if has_notes else []
        if not (stars := _FOOTNOTE.match(line.text)):
            terms = _terms(marks) if marks or has_sentence(line.text) else terms
        elif (term := terms.pop(stars["stars"], "")) and _needs_label(line.text[stars.end() :], term):
            yield edit(line.start, line.start + stars.end(), Reason.FOOTNOTE, f"{term}: ")
        yield from (line.part(*mark.span()).removal(Reason.FOOTNOTE_MARK) for mark in marks)


def _unspoken_kind(note: str) -> str | None:
    """Notes that give a listener nothing: a pointer to an attachment, or a table."""
    if _POINTS_TO_ATTACHMENT.fullmatch(note):
        return Reason.ATTACHMENT
    is_table = note[0] == "*" and not has_sentence(note) and len(_FIGURE.findall(note)) >= FEWEST_FIGURES_IN_TABLE
    return Reason.TABLE if is_table else None


def _terms(marks: Sequence[re.Match[str]]) -> dict[str, str]:
    """What each of a paragraph's marks follows. A mark that is used twice points to nothing for sure."""
    uses = Counter(mark[0] for mark in marks)
    return {mark[0]: _term_before(mark) for mark in marks if uses[mark[0]] == 1}


def _term_before(mark: re.Match[str]) -> str:
    term = _TERM.search(mark.string, max(mark.start() - LONGEST_TERM, 0), mark.start())
    if term is None or term["quoted"]:
        return term["quoted"] if term else ""
    # A note on a verb (게재*됐다) or on a sentence's last word is about the whole clause, and gets no label.
    if MAKES_VERB.match(mark.string, mark.end()) or not mark.string[mark.end() : mark.end() + 2].strip(" ."):
        return ""
    is_whole = len(term["last"]) > SHORTEST_TERM or not term["first"] or may_bind(term["first"])
    return term["last"] if is_whole else f"{term['first']} {term['last']}"


def _needs_label(note: str, term: str) -> bool:
    is_sentence = is_prose(note) or is_itemised(note)
    return not (is_sentence or _NAMES_ITS_SUBJECT.match(note) or term in note)
