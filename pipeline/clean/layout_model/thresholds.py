"""How sure the model must be of a span, and of the cut after it.

Losing story is worse than keeping furniture, so the more a span could be story, the higher the chance that it needs.
The chances were set on real articles.
"""

import math
import re
from enum import Enum, auto

from pipeline.clean.guard import is_unstopped_sentence
from pipeline.clean.inline.rows import SHORT_HEAD
from pipeline.clean.layout_model.grammar import ends_headline
from pipeline.clean.layout_model.labels import Kind
from pipeline.clean.lines import has_sentence, is_prose, is_two_part_headline
from pipeline.clean.patterns import AGENCY, PICTURE, SUPPLIED
from pipeline.korean.hangul import final_of, is_syllable
from pipeline.korean.morphemes import morphemes
from pipeline.korean.names import TITLES
from pipeline.korean.particles import is_particle_at
from pipeline.korean.sentence_endings import (
    OPENERS,
    has_final_ending,
    has_stop,
    is_itemised,
    is_past_or_formal,
    may_bind,
    surely_binds,
)

UNLIKELY, POSSIBLE, LIKELY, PROBABLE, SURE, CERTAIN, NEVER = 0.1, 0.3, 0.5, 0.75, 0.9, 0.98, math.inf
LONGEST_SUMMARY = 70

_CONCEIVABLE, _SURE_CUT, _SUREST_CUT = 0.02, 0.95, 0.99
_REACH = 10
_LABELS = (Kind.CREDIT, Kind.BYLINE, Kind.DATELINE)
# An apology, a correction, an appeal for witnesses and a disclosure speak to the reader as a footer does.
_MUST_BE_HEARD = ("사과", "바로잡", "정정", "목격", "실종", "협찬", "AI가", "생성형")
_HEADING_MARK = re.compile(r"^(?:[◆◇■●━]|\d\d?\.\D)|…|\.\.\.")
_SIGN_OF_LABEL = re.compile(rf"^[/(\[]|[ⓒ©Ⓒ=@]|^{PICTURE}|(?:{SUPPLIED}|{AGENCY}|기자|특파원|이미지|뱅크|\d\.\d\d?)$")
# The rest of a word or a phrase: 유명|하다, 교수|(사진)
_GOES_ON = re.compile(r"(?:[하해했되돼됐된한받]|시[키킨켜켰])[가-힣]{0,2} |[·,–)\]>②-⑳]|\([^()=]{1,30}\)")
# "This" with a particle, or the end of many a noun: 어린|이는
_THIS_OR_LAST_SYLLABLE = ("이는 ", "이가 ", "이를 ", "이도 ", "이의 ")
_RUN_IN_GOES_ON = re.compile(r"[^.=]{1,12}=")  # ◆ 요금 따져|보니=
_STARTS_A_NAME = re.compile(r" \([가-힣]{1,2}\)$")  # 회사 (주)|가람
# A story goes on about a topic, where a caption introduces a subject: 소방 당국은 …하고 있다.
ABOUT_TOPIC = re.compile(r"(?:\S+ )?\S*[^하되있][은는] (?!.*\S\S[이가] )|.*(?:(?:사진|영상) 속|\(사진 )")
# Who is where: 상인이 시장에서, 하도윤(왼쪽)
PLACED = re.compile(r"^[^\"“]*(?:\S[이가] .*에서 |에서 .*\S[이가] |[왼른]쪽\))[^\"“]*고 있다")
# ▲ 문제는 예산이 준다는 점., ▲ 신청 기한: 3월 31일
_STATES_SOMETHING = re.compile(r"\W*(?!사진)(?:\S+[은는] .*[.다]$|[^:]{1,12}:)")
_QUOTED_OR_ON_TOPIC = re.compile(r'[“"][^“”"]*다[”"]$|\w+[^\W하되있없][은는] [^…]* [^…]*$')
_SAYS_SOMETHING = re.compile(
    r"""(?: .*[^.]\.[”"’']? | .*(?:다\.+|![”"])            # a stop
          | .*: | \W*\S+(?:[ ]\S+)?(?<!다)[ ]?=           # the label of what follows
          | (?:\S+[ ]){0,3}\S*까\??                       # a short question
          | (?:\S+[ ]){0,2}\S+[은는도][ ].*[을를][ ].*다  # a sentence that lost its stop
          | (?:\S+[ ]){0,4}\S*[^하되있없][은는][ ][^…]{10,}다
          | \S*[^하되있][은는][ ][^…]*[을를][ ][^…]*      # or its end
          | \S+[은는][ ]\d\S*(?:[ ]\S+)? | .*[ ]등         # 요금은 3천 원
          | .*[다라]는[ ]\S{1,2} | ①.*②.*                 # …다는 후문, or part of a list
          | [^:]{1,14}:[ ].*\d.* )$                       # 신청 기한: 3월 31일""",
    re.VERBOSE,
)


class Place(Enum):
    TOP = auto()  # above the first sentence
    INSIDE = auto()
    PLAIN_INSIDE = auto()  # a story that is not written politely
    FOOT = auto()  # nothing below it stays
    PLAIN_FOOT = auto()  # likewise, under such a story


def chance_needed(words: str, kind: Kind, place: Place, gap: str, following: Kind | None) -> float:
    """`gap` is the white space after the span, and `following` the kind of the next span, if that one goes."""
    is_said = has_sentence(words) or words.endswith("니다")
    if kind is not Kind.CAPTION and is_said and any(word in words for word in _MUST_BE_HEARD):
        return NEVER
    if words[0] == "☞" and "=" in words and "/" not in words:
        return NEVER  # A term and what it means: ☞가는 길=…
    if has_sentence(words):
        return _for_caption(words, gap, following) if kind is Kind.CAPTION else _for_sentence(words, kind, place)
    breaks_off = not following and (words[-1] == "," or (gap == " " and surely_binds(words)))
    if breaks_off or (words[-1] == "?" and " " not in words):
        return NEVER
    if kind is Kind.SUBHEAD:
        return _for_heading(words, place is Place.TOP, gap, following)
    if is_itemised(words) and "사진" not in words:
        return NEVER
    if kind is Kind.CAPTION and (not following or words[-1] == ":"):
        return NEVER if _STATES_SOMETHING.match(words) else PROBABLE if "\n" in gap and " " in words else CERTAIN
    if place in (Place.FOOT, Place.PLAIN_FOOT) and not has_stop(words):
        return POSSIBLE
    if following or (gap.count("\n") > 1 and not has_stop(words)):
        return LIKELY
    if "\n" in gap or has_stop(words):
        return PROBABLE
    # It runs into the story. What a page says is also what a story may start with: 댓글 3만 개가, (촬영 당시) 그는.
    is_aside = words[0] == "(" and words[-1] == ")" and gap
    return PROBABLE if (kind in _LABELS or words[-1] in "]>") and not is_aside else NEVER


def may_be_brief_story(words: str) -> bool:
    """Whether a line is a quotation or has a topic. In a brief, such a line may be much of the story."""
    return bool(_QUOTED_OR_ON_TOPIC.match(words))


def may_cut(words: str, gap: str, rest: str) -> bool:
    """Whether furniture can end before `rest`. A wrong cut would break a word or take a sentence's first words."""
    if "\n" in gap or words[-1] in ".=":
        return True
    if _RUN_IN_GOES_ON.match(rest) and words[0] in "◆◇■▲":
        return False
    if gap:
        return True
    is_in_number = words[-1] in "만억조" and words[-2:-1].isdigit() and rest[0].isdigit()  # 1억|2313만 명
    if is_in_number or _STARTS_A_NAME.search(words[-6:]):
        return False
    # After a vowel 이 is no particle, and before a title it is a surname.
    last = words.removesuffix("]")[-1:]
    is_open = is_syllable(last) and not final_of(last)
    may_be_this = rest.startswith("이 ") and (
        is_open or words[-1] in ')”"?' or is_two_part_headline(words) or rest.startswith(TITLES, 2)
    )
    if rest.startswith("하지만"):
        return may_bind(words)
    if rest.startswith(_THIS_OR_LAST_SYLLABLE) and words[-1].isalpha():
        return ends_headline(words) and morphemes(words[-_REACH:])[-1].tag not in ("NNG", "NNP")
    goes_on = _GOES_ON.match(rest) and not _opens_with_word(words, rest)
    return not (goes_on or (is_particle_at(rest, 0) and not may_be_this))


def _opens_with_word(words: str, rest: str) -> bool:
    """한국, 해당 and 한편 start as the endings 한 and 해 do."""
    left = words[-_REACH:]
    first = next((each for each in morphemes(left + rest[:_REACH]) if each.end > len(left)), None)
    return bool(first and len(first.form) > 1 and rest.startswith(first.form) and first.tag.startswith(("NN", "MA")))


def cut_chance_needed(words: str, kind: Kind, chance: float, gap: str) -> float:
    """For the start of the story after furniture other than a subhead."""
    if "\n" in gap or words[-1] == ".":
        return 0
    if kind in _LABELS:
        # A bare name is also how a sentence opens: 요리 연구가 |하도윤 씨는.
        is_bare = words[-1].isalnum() and not _SIGN_OF_LABEL.search(words)
        return LIKELY if not is_bare else _SUREST_CUT if chance > _SUREST_CUT else NEVER
    if gap and words[-1].isalnum():
        return CERTAIN if kind is not Kind.CAPTION or not words[0].isalnum() else NEVER
    if gap:
        return SURE
    if chance < SURE:
        return _SURE_CUT
    return SURE if words[-1].isalnum() else LIKELY


def _for_caption(words: str, gap: str, following: Kind | None) -> float:
    is_credited = following is Kind.CREDIT or (following in (Kind.CAPTION, Kind.BYLINE) and "\n" not in gap)
    if words.endswith("있다."):
        return NEVER if ABOUT_TOPIC.match(words) else LIKELY if is_credited or PLACED.search(words) else SURE
    return CERTAIN if is_credited and words.count(" ") > 3 else NEVER


def _for_sentence(words: str, kind: Kind, place: Place) -> float:
    if kind in (Kind.SUBHEAD, Kind.CREDIT, Kind.DATELINE):
        return NEVER
    if words.endswith("다.") and not words.endswith("니다."):
        # A site speaks to its readers politely. Only a note on the author is in the story's own style.
        return CERTAIN if kind is Kind.BYLINE and words.count(" ") > 2 else NEVER
    if kind is Kind.RELATED_LINKS and place is Place.INSIDE and words[0].isalnum():
        return NEVER  # A script leads on to its next part in such words: 다음은 바다로 가 봅니다.
    if kind is Kind.PROMOTION and place is Place.PLAIN_INSIDE:
        return POSSIBLE if words[0] + words[-1] == "[]" else LIKELY
    return {Place.FOOT: PROBABLE, Place.PLAIN_FOOT: POSSIBLE}.get(place, SURE)


def _for_heading(words: str, is_top: bool, gap: str, following: Kind | None) -> float:
    opens_sentence = words.partition(" ")[0].rstrip(",") in OPENERS and not _HEADING_MARK.search(words)
    is_summary = is_top and len(words) <= LONGEST_SUMMARY
    says_something = (_SAYS_SOMETHING.match(words) or SHORT_HEAD.fullmatch(words)) and not following
    if is_unstopped_sentence(words) or (not is_summary and (is_itemised(words) or opens_sentence)):
        return NEVER
    if says_something:
        # A heading may have a topic and a verb too, in the present tense. The network knows most stopless sentences.
        is_like_heading = words[-1] == "다" and not is_past_or_formal(words.removesuffix("있다")) and ":" not in words
        is_like_heading = is_like_heading or (words[-1] == "까" and words.count(" ") > 2 and words[-2] != "니")
        return SURE if is_like_heading and len(words) <= LONGEST_SUMMARY else NEVER
    if is_summary and gap.count("\n") > 1 and not (has_stop(words) or is_prose(words) or ":" in words):
        return 0
    if following:
        return LIKELY
    if _HEADING_MARK.search(words):
        return LIKELY if "\n" in gap else 0
    # It may be the first words of the next sentence: 이산가족 상봉, above 행사는.
    if words.count(" ") < 2 and (gap == " " or (gap == "\n" and is_top)):
        return NEVER
    if "\n" in gap:
        if words.endswith("?"):  # It may be an interviewer's question.
            return SURE
        if has_final_ending(words) or len(words) > LONGEST_SUMMARY or not words[0].isalnum():
            return LIKELY
        if gap == "\n":
            return LIKELY if may_bind(words) or is_top else POSSIBLE
        return POSSIBLE if may_bind(words) else _CONCEIVABLE
    # The joint decides, but a sentence that lost its stop has a plain joint too.
    return UNLIKELY if has_final_ending(words) else _CONCEIVABLE
