"""Which numerals a counter takes: 세 명 but 삼 년, and 차량 세 대 but 삼 대 기업."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from pipeline.korean.numerals import Amount, in_order, month, native, nth, sino
from pipeline.speak.reading import CONTEXT, CUES, ENDING, NOUN_END, followed_by, preceded_by, table
from pipeline.tables import one_of

# The largest count that each counter takes in native numerals.
_NATIVE_UP_TO = {counter: int(limit) for limit, counters in table("counters.tsv") for counter in counters.split()}
_COUNTER = re.compile(one_of(_NATIVE_UP_TO))
_WHOLE_COUNTER = re.compile(f" ?({one_of(_NATIVE_UP_TO)}){NOUN_END}")
# The rest of 3대 1로, but not of 차량 3대 1억 원.
_SCORE_END = re.compile(rf" ?\d{{1,3}}(?:\.\d{{1,2}})?(?![\d,.]\d|[\d%A-Za-z~])(?:{NOUN_END}|(?=[승패무완역압대]))")
# A word that ends like a verb: 이겼다, 나서, 받았고, 열린.
_VERB_ENDINGS = (
    "[가-힣](?<![이보마])다",
    "[가-힣][며던했된돼려져쳐혀린]",
    "[하되치지리이우받넘나][고는면서게지기]",
    "[가-힣]{2}[해한할]",
    "[가-힣]다[고는며]",
    "[았었였했됐겼렸쳤졌났봤왔갔렀웠][가-힣]{1,4}",
)
_PREDICATE = re.compile(f" [가-힣]{{0,5}}(?:{'|'.join(_VERB_ENDINGS)})(?![가-힣])")
# 우승 횟수만 10번, 17차례 가운데 15번
_TALLY = re.compile(r"(?:횟수|빈도)\D{0,12}$|(?:차례|경기) (?:가운데|중) $|(?:출전|우승|도전|등판|수술|시도)만 $")
# With nothing else to go by, a larger number before 번 is on a shirt or a bus.
_MOST_TIMES_UNASKED = 20
# What may stand between a noun and its count: 작품 등 모두 30점
_FILLER = re.compile("[은는을를이가]?(?: (?:등|총|모두|약|각|각각|최소|최대|무려)){1,2} $")
# F-35A, K9; not the G7 of a summit
_MODEL_NAME = re.compile(r"(?:[A-Z]-\d{1,3}[A-Z]?|(?<![A-Z])K\d{1,3}) $")
_PENALTY = re.compile(r"(?<![가-힣])(?:징역|금고|자격 ?정지|집행유예|[장단]기|정직|감봉) ?(?:\d\d?년 ?)?$")
_FEW_YEARS = re.compile(r"(?<![\d'‘’])\d년 ?$")
_TERM_ENDS = re.compile(r"의 |형|간|[을이] (?:선고|구형|확정)|에 집행")
_ONE_TITLE = re.compile(r" ['‘][^'‘’]{2,40}['’](?![,·와과] ?['‘]| ['‘]| 등)")
# 1주를 가람전자 0.35주로
_PART_OF_A_SHARE = re.compile(r"[를에당가] [^\d]{0,20}\d\.\d{2,8}주")
_NEXT_COUNT = re.compile(r" ?\d{1,3}")


@dataclass(frozen=True, slots=True)
class Count:
    """A number and its counter in their sentence. `start` is where the number starts, `end` where the counter ends."""

    text: str
    start: int
    end: int
    counter: str

    def after(self, cue: str) -> bool:
        return preceded_by(self.text, self.start, cue)

    def counts(self, cue: str) -> bool:
        """Whether the thing counted is named before it (유해 총 7구) or after it (7구의 유해)."""
        filler = _FILLER.search(self.text, max(0, self.start - CONTEXT), self.start)
        if self.after(cue) or (filler and preceded_by(self.text, filler.start(), cue)):
            return True
        return self.text.startswith("의 ", self.end) and followed_by(self.text, self.end + 1, cue)

    def before(self, cue: str) -> bool:
        return followed_by(self.text, self.end, cue)

    @property
    def modifies_a_word(self) -> bool:
        """Whether another word follows with no particle between, as in 3대 기업 and unlike 3대가."""
        rest = self.text[self.end : self.end + 3].lstrip(" '\"‘“")
        return rest[:1].isalnum() and not ENDING.match(self.text, self.end)

    @property
    def precedes_a_predicate(self) -> bool:
        return _PREDICATE.match(self.text, self.end) is not None

    def precedes_a_count_of(self, *counters: str) -> bool:
        following = _NEXT_COUNT.match(self.text, self.end)
        return following is not None and self.text.startswith(counters, following.end())


def count_at(text: str, start: int, position: int) -> Count | None:
    """Find the counter at `position`, for the number that starts at `start`."""
    if whole := _WHOLE_COUNTER.match(text, position):
        return Count(text, start, whole.end(), whole[1])
    # Run together with the next word, as in 3개부처; most syllables would only be that word's first, as in 3장애인.
    joined = None if text.startswith(CUES["no-counter"], position) else _COUNTER.match(text, position)
    if joined and (len(joined[0]) > 1 or joined[0] in CUES["compounding-counter"]):
        return Count(text, start, joined.end(), joined[0])
    return None


def counted(amount: Amount, count: Count) -> str:
    """Say the amount and its counter."""
    number = amount.integer or 0
    if count.counter == "월" and 1 <= number <= 12:
        return f"{sino(number)} 개월" if _is_a_term(count) else month(number)
    if count.counter == "째" and number:
        return in_order(number)
    if count.counter == "번째" and takes_native(number, count):
        return nth(number)
    return f"{native(number) if takes_native(number, count) else amount.spoken} {count.counter}"


def _is_a_term(count: Count) -> bool:
    """Courts write 월 for a number of months: 징역 6월, 1년 6월의 자격정지."""
    before = count.text[max(0, count.start - CONTEXT) : count.start]
    return bool(_PENALTY.search(before) or (_FEW_YEARS.search(before) and _TERM_ENDS.match(count.text, count.end)))


def hour(number: int) -> str:
    return f"{native(number) if number <= _NATIVE_UP_TO['시'] else sino(number)} 시"


def takes_native(number: int, count: Count) -> bool:
    if not 0 < number <= _NATIVE_UP_TO[count.counter]:
        return False
    if count.counter != "번째" and has_ordinal_prefix(count.text, count.start):
        return False
    if count.text.endswith(("분의", "분의 "), 0, count.start):
        return False
    counts_things = _SENSES.get(count.counter)
    return counts_things is None or counts_things(number, count)


def has_ordinal_prefix(text: str, start: int) -> bool:
    """Whether the 제 of 제3장 stands before the position, and not the end of a word such as 문제."""
    before = text[max(0, start - 3) : start].removesuffix(" ")
    return before.endswith(("제", "第")) and not before[-2:-1].isalpha()


def _counts_machines(number: int, count: Count) -> bool:
    """차량 3대; not 3대 기업, 20대 남성, 22대 국회, 3대째 or 3대 1."""
    if _is_score(count) or count.before("generation"):
        return False
    is_decade = number % 10 == 0
    if count.after("machine") or _MODEL_NAME.search(count.text, max(0, count.start - CONTEXT), count.start):
        return not count.before("ranked") and not (is_decade and count.before("person"))
    if count.after("succession") or count.before("family"):
        return False
    if count.counts("machine") and not count.modifies_a_word:
        return True
    if is_decade:
        is_a_total = count.after("total") and not count.modifies_a_word and not count.before("age-predicate")
        return count.before("done-to-machines") or is_a_total
    if count.modifies_a_word:
        return count.before("amount") or count.before("done-to-machines") or count.precedes_a_predicate
    return True


def _is_score(count: Count) -> bool:
    following = _SCORE_END.match(count.text, count.end)
    return following is not None and not _COUNTER.match(count.text, following.end())


def _counts_times(number: int, count: Count) -> bool:
    """하루 3번, 2번이나, 3번 이겼다; not 4번 타자, 기호 2번 or 1번부터."""
    if count.after("numbering") or count.before("numbered"):
        return False
    if count.after("total") or count.after("frequency") or count.before("amount") or count.before("repetition"):
        return True
    if _TALLY.search(count.text, max(0, count.start - CONTEXT), count.start):
        return True
    if count.modifies_a_word:
        return count.precedes_a_predicate
    return number <= _MOST_TIMES_UNASKED and not count.before("label-particle")


def _counts_sheets(_number: int, count: Count) -> bool:
    """사진 3장; not 창세기 3장 or 3장 16절."""
    return not (count.after("book") or count.before("part-of-book") or count.precedes_a_count_of("절", "조", "항"))


def _counts_rounds(_number: int, count: Count) -> bool:
    """피자 2판; not 개정 2판 or 3판 2승제."""
    return not (count.after("edition") or count.precedes_a_count_of("승", "선승", "쇄"))


def _counts_works(number: int, count: Count) -> bool:
    """영화 3편; not 시리즈 2편, 1편에 이어, or 2편 '귀향', where one title follows a count of several."""
    names_one = number > 1 and _ONE_TITLE.match(count.text, count.end)
    return not (count.after("series") or count.before("sequel") or names_one)


def _counts_matches(_number: int, count: Count) -> bool:
    """3경기 연속; not 준결승 2경기."""
    return not count.after("round")


def _counts_households(_number: int, count: Count) -> bool:
    """주민 3가구; not the legal terms 1가구 1주택 and 1가구 2차량."""
    return not count.precedes_a_count_of("주택", "차량", "자녀")


def _counts_teams(_number: int, count: Count) -> bool:
    """모두 8팀이; not 수사1팀."""
    return not (count.after("department") or count.text[count.start - 1 : count.start].isalpha())


def _counts_shares(_number: int, count: Count) -> bool:
    """보통주 1주, 1주당 배당금 and 50%+1주; not the weeks of 전치 3주."""
    follows_a_stake = count.text.endswith(("%-", "%+"), 0, count.start)
    is_exchanged = _PART_OF_A_SHARE.match(count.text, count.end) is not None
    return count.counts("share-of-stock") or count.before("per-share") or follows_a_stake or is_exchanged


def _only_of(cue: str) -> Callable[[int, Count], bool]:
    return lambda _number, count: count.counts(cue)


# Counters with two senses: each function says whether this use counts things, rather than naming or measuring one.
_SENSES: dict[str, Callable[[int, Count], bool]] = {
    "대": _counts_machines,
    "번": _counts_times,
    "장": _counts_sheets,
    "권": _counts_works,
    "편": _counts_works,
    "판": _counts_rounds,
    "경기": _counts_matches,
    "게임": _counts_matches,
    "가구": _counts_households,
    "팀": _counts_teams,
    "말": lambda _number, count: not count.precedes_a_count_of("초"),
    "석": lambda _number, count: not count.precedes_a_count_of("조"),
    "주": _counts_shares,
    "병": lambda _number, count: not count.text.startswith("중2", max(0, count.start - 1)),
    "해": lambda _number, count: count.before("duration"),
    "점": lambda _number, count: count.counts("artefact") or count.before("done-to-artefacts"),
    "구": _only_of("corpse"),
    "동": _only_of("building"),
    "정": _only_of("pill-or-gun"),
    "부": _only_of("printed-copy"),
    "분": _only_of("honoured-person"),
    "세트": lambda _number, count: count.after("goods") or count.before("duration"),
    "모": _only_of("tofu"),
    "단": _only_of("bundled-greens"),
}
