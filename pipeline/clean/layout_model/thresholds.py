"""How sure the model must be of a span. Losing story is worse than keeping furniture, so the more the span could be
story, the higher the chance that it needs. The chances were set on real articles.
"""

import math
import re

from pipeline.clean import wording
from pipeline.clean.layout_model.labels import Kind
from pipeline.clean.lines import has_sentence
from pipeline.korean.sentence_endings import has_stop, is_itemised, surely_binds

LIKELY, SURE, CERTAIN, NEVER = 0.5, 0.75, 0.98, math.inf
LONGEST_SPOKEN_TAG = 25

_HEADING_MARKS = ("…", "...", "◆", "◇", "■")
# A story goes on about a topic, where a caption introduces a subject: 소방 당국은 …하고 있다.
_ABOUT_TOPIC = re.compile(r"(?:\S+ )?\S+[은는] (?!.*\S\S[이가] )")
# ▲ 문제는 예산이 준다는 점., ▲ 신청 기한: 3월 31일
_STATES_SOMETHING = re.compile(r"\W*(?!사진)(?:\S+[은는] .*\.$|[^:]{1,12}:)")
_SAYS_SOMETHING = re.compile(
    r"""(?: \d\d?\.[ ]?\S{1,6}                          # 1. 빈혈, which names the subject of what follows
          | .*[^.]\. | (?:\S+[ ]){1,3}\S*까\??        # a stop, or a short question
          | (?:\S+[ ]){0,2}\S+[은는도][ ].*[을를][ ].*다  # a sentence that lost its stop
          | [^:]{1,14}:[ ].*\d.* )$                     # 신청 기한: 3월 31일""",
    re.VERBOSE,
)


def chance_needed(words: str, kind: Kind, start: int, gap: str, following: Kind | None) -> float:
    """`gap` is the white space after the span, and `following` the kind of the next span, if that one goes."""
    if words in wording.PHRASES or (words.endswith(wording.IS) and start + len(words) <= LONGEST_SPOKEN_TAG):
        return NEVER
    if has_sentence(words):
        return _for_caption(words, gap, following) if kind is Kind.CAPTION else _for_sentence(words, kind)
    if (gap == " " and surely_binds(words) and not following) or (words[-1] == "?" and " " not in words):
        return NEVER
    if kind is Kind.SUBHEAD:
        return _for_heading(words, start, gap, following)
    if kind is Kind.CAPTION and (not following or words[-1] == ":"):
        return NEVER if _STATES_SOMETHING.match(words) else SURE if gap != " " and words.count(" ") > 3 else CERTAIN
    if following or (gap.count("\n") > 1 and not has_stop(words)):
        return LIKELY
    if "\n" in gap or has_stop(words):
        return SURE
    # It runs into the story. What a page says is also what a story may start with: 댓글 3만 개가, (촬영 당시) 그는.
    is_label = kind in (Kind.CREDIT, Kind.BYLINE, Kind.DATELINE) or words[-1] in "]>"
    return SURE if is_label and not (words[0] == "(" and words[-1] == ")" and gap) else NEVER


def _for_caption(words: str, gap: str, following: Kind | None) -> float:
    is_credited = following is Kind.CREDIT or (following in (Kind.CAPTION, Kind.BYLINE) and "\n" not in gap)
    if not words.endswith("있다."):
        is_marked = words.startswith("▲")
        return NEVER if not is_credited else SURE if is_marked else CERTAIN if words.count(" ") > 3 else NEVER
    return NEVER if _ABOUT_TOPIC.match(words) else LIKELY if is_credited else CERTAIN


def _for_sentence(words: str, kind: Kind) -> float:
    if kind in (Kind.SUBHEAD, Kind.CREDIT, Kind.DATELINE):
        return NEVER
    if words.endswith("다.") and not words.endswith("니다."):
        # A site speaks to its readers politely. Only a note on the author is in the story's own style.
        return CERTAIN if kind is Kind.BYLINE and words.count(" ") > 2 else NEVER
    return SURE


def _for_heading(words: str, start: int, gap: str, following: Kind | None) -> float:
    if is_itemised(words) or (_SAYS_SOMETHING.match(words) and not following):
        return NEVER
    if following or any(mark in words for mark in _HEADING_MARKS):
        return LIKELY
    # It may be the first words of the next sentence: 이산가족 상봉, above 행사는.
    is_short = words.count(" ") < 2
    if is_short and (gap == " " or (gap == "\n" and start == 0)):
        return NEVER
    if gap == " ":
        return CERTAIN
    return LIKELY if gap.count("\n") > 1 else SURE
