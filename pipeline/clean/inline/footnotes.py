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
from pipeline.korean.particles import is_particle_at
from pipeline.korean.sentence_endings import is_itemised, may_bind

LONGEST_TERM = 80
# A note with this many figures and no verb is a table in one line, which no listener can follow.
FEWEST_FIGURES_IN_TABLE = 12
# A word no longer than this says little without the one before it: 3개 군, 관련 법령
SHORTEST_TERM = 2

EMPHASIS = re.compile(r"(?<![\w*])(\*\*)[^\s*][^*\n]{0,200}(?<=\S)(\*\*)(?!\*)")
_FIGURE = re.compile(r"\d[\d,./]*")
_FOOTNOTE = re.compile(r"^ *(?P<stars>\*{1,3})(?!\*) *", re.MULTILINE)
_SHORT_SURNAME = f"[{''.join(sorted(name for name in SURNAMES if len(name) == 1))}]"
# 김**은, 김*수
_MASK = rf"(?<=(?<![가-힣]){_SHORT_SURNAME})\*(?:\*[가-힣]|(?![이가은는을를의에와과도로])[가-힣])"
_FOOTNOTE_MARK = re.compile(rf"(?<=[가-힣A-Za-z)'’\"”」｣%])(?!{_MASK})\*{{1,3}}(?![*\d]| ?씨)")
_REFERENCE = re.compile(r"\[(?<=[가-힣.)].)(?<!표.)(?<!그림.|서식.|별지.|붙임.)\d{1,3}\](?:\[\d{1,3}\]){0,9}")
# ※ 자세한 내용은 <붙임 2> 참조
_POINTS_TO_ATTACHMENT = re.compile(
    r"[*※]{1,3} ?(?:(?:구체적인|자세한|상세한?|세부|기타) [^.]{0,30}[은는] ?|\W{0,2}(?=붙임|별첨|첨부|참고))"
    r"\W{0,2}(?:붙임|별첨|첨부|참고)[^.]{0,50}참[조고]\W{0,2}"
)
# * Kim and Lee, 2010; Park et al., 2017
_CITES_PAPERS = re.compile(r"[*※].{0,300}?(?:et al\b|[A-Za-z.], ?(?:19|20)\d\d;)")
# * GDP: Gross Domestic Product
_SPELLS_OUT = re.compile(r"[*※]{1,3} ?[A-Z][A-Za-z&-]{1,12} ?[:(] ?[A-Z][A-Za-z ,&'-]{8,120}\)?")
# The term before a star: a quoted one, or a word or two, without its parenthesis
_TERM = re.compile(
    r"(?<!\S)(?:['‘\"“「｢](?P<quoted>(?!\d)[^'‘’\"“”「」｢｣*()]{2,30})['’\"”」｣]?"
    r"|(?:(?P<first>[\w·]{2,15}) )?(?P<last>[\w·.%-]{1,20}))(?:\([^()]{1,40}\))?$"
)
_NAMED_DAY = re.compile(r"\w+의 날")
# What follows the star in 게재*되는 and 확대*(3곳)했다
_MAKES_VERB = re.compile(r"(?:\([^()]{1,40}\))?(?:[하되한된할될했됐해돼함됨합됩]|시[키켜켰])")
# 비정상적, 신속히; not 면적 or 수출실적
_ADVERB = re.compile(r"[가-힣]{2}(?<![면실목성누추흔유서국])적$|[가-힣](?:히|[하되]게|으로)$")
# What stands before a noun that is used as a verb: 3% 증가, 지원을 확대
_GOVERNS_VERB = re.compile(r"(?:[을를%배]|%p|으로|대비|보다|크게|대폭) $")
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
        emphasis = {span for pair in EMPHASIS.finditer(line.text) for span in (pair.span(1), pair.span(2))}
        yield from (line.part(*span).removal(Reason.FOOTNOTE_MARK) for span in emphasis | {m.span() for m in marks})


def _unspoken_kind(note: str) -> str | None:
    """Notes that give a listener nothing: a pointer, a list of papers, an acronym in full, a table."""
    if _POINTS_TO_ATTACHMENT.fullmatch(note):
        return Reason.ATTACHMENT
    if note[0] not in "*※" or has_sentence(note):
        return None
    if _CITES_PAPERS.match(note):
        return Reason.CREDIT
    if _SPELLS_OUT.fullmatch(note):
        return Reason.TAG
    return Reason.TABLE if note[0] == "*" and len(_FIGURE.findall(note)) >= FEWEST_FIGURES_IN_TABLE else None


def _terms(marks: Sequence[re.Match[str]]) -> dict[str, str]:
    """What each of a paragraph's marks follows. A mark that is used twice points to nothing for sure."""
    uses = Counter(mark[0] for mark in marks)
    return {mark[0]: _term_before(mark) for mark in marks if uses[mark[0]] == 1}


def _term_before(mark: re.Match[str]) -> str:
    term = _TERM.search(mark.string, max(mark.start() - LONGEST_TERM, 0), mark.start())
    if term is None or term["quoted"]:
        return term["quoted"] if term else ""
    if _is_predicate(term, mark):
        return ""
    is_whole = len(term["last"]) > SHORTEST_TERM or not term["first"] or may_bind(term["first"])
    is_whole = (is_whole or term["first"] in ("차례", "가지")) and not _NAMED_DAY.match(term[0])
    return term["last"] if is_whole else f"{term['first']} {term['last']}"


def _is_predicate(term: re.Match[str], mark: re.Match[str]) -> bool:
    """A note on a verb or an adverb is about the whole clause, and 증가: or 비정상적: would announce a definition."""
    text, word = mark.string, term["last"]
    if _MAKES_VERB.match(text, mark.end()) or _ADVERB.search(word):
        return True
    is_last = not text[mark.end() : mark.end() + 2].strip(" .") and not any(map(str.isdigit, word))
    is_governed = _GOVERNS_VERB.search(text, max(term.start("last") - LONGEST_TERM, 0), term.start("last"))
    return is_last or (is_governed is not None and len(word) == SHORTEST_TERM and not is_particle_at(text, mark.end()))


def _needs_label(note: str, term: str) -> bool:
    is_sentence = is_prose(note) or is_itemised(note)
    return not (is_sentence or _NAMES_ITS_SUBJECT.match(note) or term in note)
