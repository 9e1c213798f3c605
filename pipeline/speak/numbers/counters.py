"""Which numerals a counter takes: 세 명 but 삼 년, and 차량 세 대 but 삼 대 기업."""

import re

from pipeline.immutable import immutable
from pipeline.korean.morphemes import listed_as, morphemes
from pipeline.korean.names import PLACES
from pipeline.korean.numerals import Amount, in_order, month, native, nth, sino
from pipeline.korean.particles import ends_word
from pipeline.speak.context import CONTEXT, CUES, SENTENCE_REACH, followed_by, near, preceded_by, text_before
from pipeline.speak.numbers.units import unit_at
from pipeline.speak.reading import ENDING, NOUN_END
from pipeline.speak.tables import table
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
_LAST_OF_A_SERIES = 12
_MOST_NAMED_STATES = 4
_A_FEW = ("1~2번", "2~3번", "3~4번", "4~5번", "5~6번")
_DAYS = {1: "하루", 2: "이틀"}
# What may stand between a noun and its count: 작품 등 모두 30점
_FILLER = re.compile("[은는을를이가도만]?(?P<words>(?: (?:등|총|모두|약|각|각각|최소|최대|무려|기존|현재)){0,2}) $")
# Courts write 월 for a number of months: 징역 6월, and 1년 6월, unless it is the year of a reign (세종 5년 10월).
_SENTENCE = "(?<![가-힣])(?:징역|금고|자격 ?정지|집행유예|[장단]기|정직|감봉)"
_PENALTY = re.compile(rf"(?:{_SENTENCE} ?(?:\d\d?년)?|(?<![\d'‘’])(?<![종조군왕] )\d년) ?$")


@immutable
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
        if self.after(cue) or self.after_a_phrase(cue, needs_a_filler=True):
            return True
        return self.text.startswith("의 ", self.end) and followed_by(self.text, self.end + 1, cue)

    def after_a_phrase(self, cue: str, *, needs_a_filler: bool = False) -> bool:
        """Whether a word of the group stands before it, with a particle or a word such as 모두 between."""
        filler = _FILLER.search(self.text, max(0, self.start - CONTEXT), self.start)
        if not filler or (needs_a_filler and not filler["words"]):
            return False
        return preceded_by(self.text, filler.start(), cue)

    def before(self, cue: str) -> bool:
        return followed_by(self.text, self.end, cue)

    def is_near(self, cue: str) -> bool:
        return near(self.text, self.end, cue, SENTENCE_REACH)

    @property
    def modifies_a_word(self) -> bool:
        """Whether another word follows with no particle between, as in 3대 기업 and unlike 3대가."""
        rest = self.text[self.end : self.end + 3].lstrip(" '\"‘“")
        return rest[:1].isalnum() and not ENDING.match(self.text, self.end)

    @property
    def runs_into_a_noun(self) -> bool:
        """Whether a word of its own is written against the counter, as in 4대금융 and unlike 2차관보."""
        if self.counter not in CUES["prefix-counter"] or any(ends_word(self.text, self.end + n) for n in (0, 1)):
            return False
        if ENDING.match(self.text, self.end) or "NNG" not in listed_as(self.text[self.end : self.end + 2]):
            return False
        word = self.text[self.start : self.end + CONTEXT].partition(" ")[0]
        return any(self.start + part.end == self.end for part in morphemes(word))

    @property
    def precedes_a_predicate(self) -> bool:
        return _PREDICATE.match(self.text, self.end) is not None


def count_at(text: str, start: int, position: int) -> Count | None:
    """Find the counter at `position`, for the number that starts at `start`."""
    if text.startswith(CUES["no-counter"], position + text.startswith(" ", position)):
        return None
    if whole := _WHOLE_COUNTER.match(text, position):
        return Count(text, start, whole.end(), whole[1])
    # Run together with the next word, as in 3개부처; most syllables would only be that word's first, as in 3장애인.
    joined = _COUNTER.match(text, position)
    if joined and (len(joined[0]) > 1 or joined[0] in CUES["compounding-counter"]):
        return Count(text, start, joined.end(), joined[0])
    return None


def has_measure(text: str, position: int) -> bool:
    """Whether a counter, a unit or a magnitude follows the digits that end at `position`."""
    return bool(text.startswith(tuple("만억조천"), position) or count_at(text, 0, position) or unit_at(text, position))


def is_counted(text: str, end: int) -> bool:
    """Whether a counter or unit is attached. After a space it is more likely the next word: 119 대원."""
    count = count_at(text, 0, end)
    return bool((count and (text[end] != " " or count.counter in CUES["money"])) or unit_at(text, end))


def counted(amount: Amount, count: Count) -> str:
    """Say the amount and its counter."""
    number = amount.integer or 0
    if count.counter == "월" and 1 <= number <= 12:
        return f"{sino(number)} 개월" if _is_a_penalty(count) else month(number)
    if _is_a_clipped_count(number, count):
        return f"{amount.spoken} 개{count.counter}"
    if count.counter == "자" and has_ordinal_prefix(count.text, count.start):
        return f"{amount.spoken}자"  # 제삼자 is one word.
    if count.counter == "째" and number:
        return in_order(number)
    if count.counter == "번째" and takes_native(number, count):
        return nth(number)
    return f"{native(number) if takes_native(number, count) else amount.spoken} {count.counter}"


def _is_a_penalty(count: Count) -> bool:
    """A sentence may leave out the word 징역: 10월로 감형."""
    return bool(_PENALTY.search(text_before(count.text, count.start))) or count.before("after-penalty")


def _is_a_clipped_count(number: int, count: Count) -> bool:
    """Print shortens 6개국 to 6국, and 30개교 to 30교. 한미일 3국, 조사 5국 and 결승 5국 are said as written."""
    if count.counter not in ("국", "교") or text_before(count.text, count.start, 1).isalpha():
        return False
    if has_ordinal_prefix(count.text, count.start) or count.after("bureau") or count.is_near("board-game"):
        return False
    is_attached = count.text[count.end - 2] != " "
    return number > _MOST_NAMED_STATES and is_attached and not count.before("after-bureau")


def days(amount: Amount, count: Count) -> str | None:
    """하루 and 이틀 for a length of time, where 일 일 and 이 일 would be heard as dates or as other words."""
    spoken = _DAYS.get(amount.integer or 0) if count.counter == "일" else None
    return spoken if spoken and count.before("lasting") and not count.after("dated") else None


def is_in_doubt(number: int | None, count: Count) -> bool:
    """Whether 2편 may as well be the second as two, for want of a word that tells."""
    if count.counter not in CUES["doubtful-counter"] or not 0 < (number or 0) <= _LAST_OF_A_SERIES:
        return False
    is_named = has_ordinal_prefix(count.text, count.start) or count.after("numbering") or count.before("numbered")
    return not (is_named or count.after("total") or count.before("amount") or count.before("repetition"))


def hour(number: int) -> str:
    return f"{native(number) if number <= _NATIVE_UP_TO['시'] else sino(number)} 시"


def takes_native(number: int, count: Count) -> bool:
    # 백이 곳 would be heard as a word, so a count just past a hundred ends in a native numeral too.
    is_just_past = number < 1000 and 0 < number % 100 < 10 and count.counter in CUES["native-only-counter"]
    if not (0 < number <= _NATIVE_UP_TO[count.counter] or is_just_past):
        return False
    if count.counter != "번째" and has_ordinal_prefix(count.text, count.start):
        return False
    # The 1 of 3분의 1 토막, of 수사1팀 and of 1대1 경기 counts nothing.
    before = text_before(count.text, count.start)
    if before[-1:] == "대" and before[-2:-1].isdigit() and count.text[count.end - len(count.counter) - 1] == " ":
        return False
    if before.endswith(("분의", "분의 ")) or (count.counter == "팀" and before[-1:].isalpha()):
        return False
    # ‘물의 값’ 2편 is an instalment, and HB39편 a flight.
    if count.counter == "편" and (before.endswith(("' ", "’ ", "> ", "〉 ", "》 ", "」 ")) or before[-1:].isupper()):
        return False
    if count.counter == "주" and before.endswith("%") and count.text[count.start] == "+":
        return True  # 50%+1주
    if count.counter == "대":
        return _counts_machines(number, count)
    return _counts_times(count) if count.counter == "번" else _counts_things(count)


def _counts_things(count: Count) -> bool:
    """사진 3장 counts and 창세기 3장 names. cues.tsv explains the four groups that a counter of two senses may have."""
    things, counting = f"{count.counter}:things", f"{count.counter}:counting"
    topics, others = f"{count.counter}:topics", f"{count.counter}:other-topics"
    if topics in CUES and count.is_near(topics) and not count.is_near(others):
        return True
    if things in CUES or counting in CUES:
        return (things in CUES and count.counts(things)) or (counting in CUES and count.before(counting))
    if count.counter in ("장", "편") and _is_a_part(count):
        return False
    if count.counter == "편" and count.after("work"):
        return True  # 영화 3편에서
    series, naming = f"{count.counter}:series", f"{count.counter}:naming"
    return not ((series in CUES and count.after(series)) or (naming in CUES and count.before(naming)))


def _is_a_part(count: Count) -> bool:
    """2편 ‘도시의 밤’, and 2장 in a sentence about a book; not 모두 5장으로, 사진 2장 or 영화 2편 ‘밤’과 ‘낮’."""
    if count.counts("piece") or count.after("total") or count.before("amount") or count.before("of-pieces"):
        return False
    has_a_title = count.text.startswith((" ‘", " “", " '", ' "'), count.end)
    return has_a_title or (count.counter == "장" and count.is_near("book"))


def has_ordinal_prefix(text: str, start: int) -> bool:
    """Whether the 제 of 제3장 stands before the position, and not the end of a word such as 문제."""
    before = text_before(text, start, 3).removesuffix(" ")
    return before.endswith(("제", "第")) and (not before[-2:-1].isalpha() or _follows_place(text, start - 1))


def _follows_place(text: str, end: int) -> bool:
    """The 제 of 수도권제1순환로 and 가람시제2청사 opens a word, though no space stands before it."""
    word = text_before(text, end).rpartition(" ")[2]
    return text[end] == "제" and len(word) > 1 and (word.removesuffix("시") in PLACES or _is_region(word))


def _is_region(word: str) -> bool:
    return word.endswith("도권") or [each.meaning for each in morphemes(word)] == ["지명"]


def _counts_machines(number: int, count: Count) -> bool:
    """차량 3대; not 3대 기업, 20대 남성, 17대와 18대 국회, 3대째 or 3대 1."""
    score = _SCORE_END.match(count.text, count.end)
    if (score and not _COUNTER.match(count.text, score.end())) or count.before("generation"):
        return False
    is_decade = number % 10 == 0
    may_be_machines = not count.after("no-machine")
    if may_be_machines and count.after("machine"):
        return not count.before("ranked") and not (is_decade and count.before("person"))
    if count.after("succession") or count.before("family") or count.before("ranked"):
        return False
    if may_be_machines and count.counts("machine") and not count.modifies_a_word:
        return True
    if count.before("only-of-things") or _follows_machines(count, is_decade):
        return True
    if count.is_near("term-of-office") and not count.before("done-to-machines") and not count.is_near("machine-topic"):
        return False
    # Things are ranked up to ten or twelve, and in tens: 3대 자동차 회사, but 28대 서버.
    if number > 12 and not is_decade and count.before("machine"):
        return True
    if is_decade:
        is_a_total = count.after("total") and not count.modifies_a_word and not count.before("age-predicate")
        return _is_handled(count) or is_a_total
    if count.modifies_a_word:
        return count.before("amount") or count.before("done-to-machines") or count.precedes_a_predicate
    return not count.is_near("career") or count.is_near("machine-topic")


def _is_handled(count: Count) -> bool:
    """20대 판매했다 and 20대를 기증, but not the age of 20대 판매책 or of 20대 구매 비중."""
    if not count.before("done-to-machines"):
        return False
    return not count.modifies_a_word or count.precedes_a_predicate or count.is_near("machine-topic")


def _follows_machines(count: Count, is_decade: bool) -> bool:
    """Whether the subject or object before it is what it counts: 버스가 10대 넘게, but not 버스가 10대를 치었다."""
    if count.after("from-machines") and count.before("how-many") and count.is_near("machine-topic"):
        return True  # 버스를 20대에서 30대로
    if not count.after_a_phrase("machine") or count.after_a_phrase("no-machine"):
        return False
    if is_decade or count.modifies_a_word:
        return count.before("how-many") or count.before("done-to-machines")
    return True


def _counts_times(count: Count) -> bool:
    """하루 3번, 2번이나, 3번 이겼다; not 4번 타자 or 기호 2번. In doubt it names a thing."""
    if count.after("numbering") or count.before("numbered"):
        return False
    if count.after("total") or count.after("frequency") or count.before("amount") or count.before("repetition"):
        return True
    if count.text.startswith(_A_FEW, count.start) or count.after("repeated-over") or count.before("repeated-deed"):
        return True
    return count.modifies_a_word and (count.precedes_a_predicate or count.after("object"))
