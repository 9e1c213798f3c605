"""Other people's words in a broadcast script.

Each becomes a quotation after its speaker's name, so that the one voice that reads the script does not seem to say it.
"""

import re
from collections.abc import Iterator

from pipeline.clean import patterns
from pipeline.clean.guard import Reason, edit
from pipeline.clean.lines import has_sentence
from pipeline.edits import Edit
from pipeline.korean.sentence_endings import CLOSERS, STOPS

_WHO = r"[^\[\]<>:\n]{2,45}?"
# [오다운/한빛시 주민 : 물이 순식간에 찼어요.]
_BRACKETED_WORDS = re.compile(
    rf"(?<!\w)(?P<open>\[ ?)(?:(?P<who>{_WHO})(?P<colon> ?:(?!\d\d) ?))?(?P<said>[^\[\]\n]{{5,1000}}?)(?P<close> ?\])"
    rf"(?(who)|{patterns.NO_PARTICLE})"
)
_GAP_BEFORE_WORDS = r"\s{0,4}(?:- ?)?"
# [오다운 / 한빛시 주민] 물이…, <오다운 / 한빛시 주민> 물이…, [한빛시 주민] "물이…"
_BRACKETED_SPEAKER = re.compile(
    r"(?<![^\s.])(?P<open>(?:[\[<](?=[^\]>\n]{1,40}/)"
    r"|(?:\[|(?<![^\n])<)(?=[^\]>\n]{2,46}[\]>]\s{0,4}(?:- ?)?[\"“])) ?)"
    rf"(?P<who>{_WHO})(?P<close> ?[\]>]{_GAP_BEFORE_WORDS})(?=\S)"
)
# 오다운 / 한빛시 주민, on the line above "물이…" or run into it
_SPEAKER_LINE = re.compile(
    r"(?:^|(?<=다\.)(?=\S))(?P<open>)(?P<who>[가-힣A-Z○ ]{2,12}/[^\n/\"“.]{2,30}?)"
    rf"(?P<close> *\n{_GAP_BEFORE_WORDS}|(?<=[가-힣]))(?=[\"“][가-힣(\d])",
    re.MULTILINE,
)
# ◇ 오다운> 그렇습니다.
_TRANSCRIPT_TURN = re.compile(r"^(?P<bullet>(?:[◇◆▷▶] ?)?)[가-힣]{2,4}(?P<mark>>)(?= )", re.MULTILINE)
_TREATMENT = re.compile(r"(?: ?[/·,] ?| ?\(| )음성 ?변조\)?$")
_SLASH = re.compile(r" ?/ ?")


def bracketed_words(text: str) -> Iterator[Edit]:
    if "[" not in text:
        return
    for match in _BRACKETED_WORDS.finditer(text):
        said = match["said"]
        if not (has_sentence(said) or said.rstrip(CLOSERS).endswith((*STOPS, "…"))):
            continue
        # A note to the reader, [※ …], is nobody's speech.
        mark = "" if said[0] in '"“※' else '"'
        yield edit(*match.span("open"), Reason.SOUNDBITE, "\n" if match["who"] else "\n" + mark)
        if match["who"]:
            yield from _spoken_label(match)
            yield edit(*match.span("colon"), Reason.SOUNDBITE, ", " + mark)
        yield edit(*match.span("close"), Reason.SOUNDBITE, mark + "\n")


def speakers(text: str) -> Iterator[Edit]:
    bracketed = list(_BRACKETED_SPEAKER.finditer(text)) if "[" in text or "<" in text else []
    slashed = list(_SPEAKER_LINE.finditer(text)) if "/" in text else []
    for match in bracketed + slashed:
        if not has_sentence(match["who"]):
            yield edit(*match.span("open"), Reason.SOUNDBITE, "\n")
            yield from _spoken_label(match)
            yield edit(*match.span("close"), Reason.SOUNDBITE, ", ")
    for match in _TRANSCRIPT_TURN.finditer(text) if "> " in text else ():
        yield edit(*match.span("bullet"), Reason.BULLET)
        yield edit(*match.span("mark"), Reason.SOUNDBITE, ",")


def _spoken_label(match: re.Match[str]) -> Iterator[Edit]:
    """The slashes of a speaker's label become spaces, and a note on how the recording was treated goes."""
    start, end = match.span("who")
    if note := _TREATMENT.search(match.string, start + 1, end):
        end = note.start()
        yield edit(*note.span(), Reason.TAG)
    for slash in _SLASH.finditer(match.string, start, end):
        yield edit(*slash.span(), Reason.SOUNDBITE, " ")
