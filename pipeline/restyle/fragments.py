"""A sentence that has no predicate: its last word, and what the words before it tell of the missing one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

from pipeline.korean.hangul import has_final
from pipeline.korean.morphemes import Morpheme, listed_as, morphemes
from pipeline.restyle import lexicon
from pipeline.restyle.noun_phrases import is_noun, is_stem, is_subject, is_topic

# So many characters before the last word are enough to analyse it.
_CONTEXT = 16
# The 72년생 and 범띠 that a horoscope addresses, but not 72년생인 그는, nor the 1972년생 of a profile
_HOROSCOPE = re.compile(
    r"(?<!\d)\d\d ?년생[ ,:]|년생 ?:|(?<![가-힣])(?:[쥐소범용뱀말양닭개]|호랑이|토끼|원숭이|돼지)띠[ ,:]"
)
_ARGUMENTS = ("을", "를", "에", "에서", "에게", "로", "히", "게")
# What ends an earlier clause, which has a subject and an object of its own
_CLAUSE_END = re.compile(r"(?:[가-힣](?:면|[으이하되]니|지만|며)|[하되말]고|,)$")
_EQUATED = lexicon.words("equated_topics.txt")
_ISSUES = ("문제는", "관건은", "쟁점은", "핵심은", "관심은", "관심사는", "변수는", "초점은")
_SHORT_TOPICS = ("그는", "이는", "저는", "시는", "도는", "군은", "구는", "당은", "측은", "팀은", "씨는")
# The object before these is not the verb's: 비리를 이유로 해임.
_TAKE_AN_OBJECT = ("이유", "상대", "대상", "계기", "끝", "시작", "중심", "기준", "근거", "바탕", "목표", "빌미")
_BEHIND = ("어제", "그제", "전날", "작년", "지난", "지난해", "지난달", "지난주", "당시", "한때", "결국", "끝내", "만")
_COMPARED = ("수준", "대비", "기준")  # A target may be set by the past: 2019년 수준으로 감축.
_AHEAD = ("내일", "모레", "내년", "내달", "다음", "오는", "앞으로", "향후", "곧", "조만간")
_USUALLY = ("요즘", "현재", "지금", "매년", "매일", "주말", "평소", "보통", "흔히", "때로", "종종", "간혹", "따라")


class Time(Enum):
    UNSAID = auto()
    PAST = auto()
    NOT_PAST = auto()
    IN_DOUBT = auto()


@dataclass(frozen=True, slots=True)
class Fragment:
    before: str
    word: str
    parts: Sequence[Morpheme]  # those of the word
    previous: Morpheme  # the last one before it

    @property
    def earlier(self) -> list[str]:
        return self.before.split()

    @property
    def clause(self) -> list[str]:
        """The words before the last one in its own clause."""
        earlier = self.earlier
        return earlier[max((end for end, each in enumerate(earlier, 1) if _CLAUSE_END.search(each)), default=0) :]

    @property
    def tag(self) -> str:
        return self.parts[-1].tag.rpartition("+")[2]

    @property
    def follows_a_future_form(self) -> bool:
        return has_final(self.before.rstrip()[-1], "ㄹ")

    @property
    def follows_an_argument(self) -> bool:
        previous = self.earlier[-1]
        return previous.endswith(_ARGUMENTS) and (not is_noun(previous) or self.previous.tag in ("JKO", "JKB"))

    @property
    def follows_a_verb(self) -> bool:
        """As in 넣어 보관. After a condition or a reason, a noun is a predicate of its own: 서두르면 손해."""
        return self.previous.tag.endswith("EC") and not self.earlier[-1].endswith(("면", "니", "지만"))

    @property
    def is_described(self) -> bool:
        """Nothing but a noun can follow 드러난 or 마을의."""
        return self.previous.tag.endswith(("ETM", "JKG"))

    @property
    def has_topic(self) -> bool:
        return any(is_topic(each) or each in _SHORT_TOPICS for each in self.earlier)

    @property
    def has_subject(self) -> bool:
        return any(map(is_subject, self.clause))

    @property
    def has_object(self) -> bool:
        """One of its own: that of 돈을 받은 혐의로 구속 belongs to another verb."""
        following = ""
        for each in reversed(morphemes(f"{self.before}{self.word}한다")):
            if each.end <= len(self.before) and (each.tag.endswith("JKO") or _is_a_verb(each)):
                return each.tag.endswith("JKO") and following not in _TAKE_AN_OBJECT
            following = each.form
        return False

    @property
    def follows_a_quotation(self) -> bool:
        previous = self.earlier[-1]
        is_closed = any(mark in previous[-4:] for mark in '’”"')
        return previous.endswith(("다고", "라고", "자고", "냐고")) or (is_closed and previous.endswith(("고", "며")))

    @property
    def awaits_a_noun(self) -> bool:
        """Its last topic is one that a noun answers: 비결은 기다림."""
        topics = [each for each in self.earlier if each in _EQUATED or is_topic(each)]
        return bool(topics) and topics[-1] in _EQUATED and not self.has_subject

    @property
    def time(self) -> Time:
        """By the last word of time, which may belong to another verb: 지난달 나온 제품을 판매."""
        earlier = self.earlier
        for place in reversed(range(len(earlier))):
            time = _time_of(earlier[place])
            if time is Time.PAST:
                if "".join(earlier[place + 1 : place + 2]).startswith(_COMPARED):
                    return Time.IN_DOUBT
                rest = morphemes(" ".join([*earlier[place + 1 :], self.word]))
                is_shared = any(map(_is_a_verb, rest)) and any(each.tag.endswith("ETM") for each in rest)
                return Time.IN_DOUBT if is_shared else time
            if time is not Time.UNSAID:
                return time
        return Time.PAST if earlier[0] in ("이후", "이후,") else Time.UNSAID

    @property
    def is_a_horoscope(self) -> bool:
        return bool(_HOROSCOPE.search(self.before))

    @property
    def advises(self) -> bool:
        """A horoscope does, and so does 서두르지 말고 천천히."""
        pairs = pairwise(self.earlier)
        return self.is_a_horoscope or any(b == "말고" and a.endswith("지") and is_stem(a[:-1]) for a, b in pairs)


def states_a_question(before: str, word: str) -> bool:
    """관건은 누가 하느냐 names a question and asks none. 이 문제는 누가 푸느냐 and 문제는 무엇인가 ask."""
    earlier = before.replace("중요한 것은", "핵심은").split()
    place = next((place for place, each in enumerate(earlier) if each in _ISSUES), None)
    if place is None or (place and earlier[place - 1] in ("이", "그", "이런", "그런")):
        return False
    if word.endswith("느냐") or (len(word) > 1 and word[-1] == "지" and has_final(word[-2], "ㄹ")):
        return place + 1 < len(earlier)
    has_a_clause = any(each.endswith(("이", "가", "을", "를")) and not is_noun(each) for each in earlier[place + 1 :])
    return has_a_clause and word.endswith(("는가", "한가", "인가", "는지", "이냐"))


def _is_a_verb(morpheme: Morpheme) -> bool:
    return morpheme.tag.startswith(("VV", "XSV"))


def _time_of(word: str) -> Time:
    bare = word.rstrip(",").removesuffix("는").removesuffix("은").removesuffix("도").removesuffix("에")
    if (bare in _BEHIND and word != "만") or word in ("결과", "결과,"):
        return Time.PAST
    if len(bare) == 5 and bare[:4].isdigit() and bare[4] == "년":
        return Time.PAST if bare < "2020" else Time.IN_DOUBT  # the day of the broadcast is not known here
    is_a_condition = word.endswith("면") and (is_stem(word[:-1]) or "NNG" not in listed_as(word))
    is_ahead = word in _AHEAD or bare.removesuffix("부터").removesuffix("까지") in _AHEAD
    return Time.NOT_PAST if is_a_condition or is_ahead or bare in _USUALLY or word.endswith("마다") else Time.UNSAID


def analysed(before: str, word: str) -> Fragment | None:
    context = f"{before.rstrip()[-_CONTEXT:]} "
    found = morphemes(f"{context}{word} .")[:-1]
    parts = [each for each in found if each.end > len(context)]
    return Fragment(before, word, parts, found[-len(parts) - 1]) if 0 < len(parts) < len(found) else None
