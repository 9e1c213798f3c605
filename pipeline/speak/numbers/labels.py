"""Numbers that are names, and so are said digit by digit (119 구급대, 코로나19) or in English (시즌2)."""

import re
from dataclasses import dataclass

from pipeline.korean.numerals import ENGLISH, digit_by_digit, in_order
from pipeline.speak.numbers.counters import count_at
from pipeline.speak.numbers.units import unit_at
from pipeline.speak.reading import CONTEXT, CUES, NOUN_END, Reading, followed_by, preceded_by, word_reading
from pipeline.tables import one_of

_BARE_DIGITS = re.compile(r"\d{1,12}(?![.,]\d|[\d만억조천백여~])")
_ITEM_NUMBER = re.compile(r"([1-9]|10)[.)] ?(?=[가-힣A-Z'‘\"“])")
# 2030 and 5060 as age groups, and 386 and 586 as cohorts
_GENERATION = re.compile("1020|2030|3040|4050|5060|6070|7080|8090|2040|2049|3050|[3-6]86|86|97")
# A particle that makes people of 2030, and no year or index level: 3040은
_AS_PEOPLE = re.compile("(?:[은이의을과도]|에게[는도]?)(?![가-힣])")
# The 58 of 9초58
_HUNDREDTHS = re.compile(r"(?:(?<=\d초)|(?<=\d초 ))\d{2,3}(?!\d)")
# The number of a sequel or model: ‘한빛도시 4’, 한빛나이트2는, Galaxy Tab 9.
# Outside quotation marks the name must end like a loanword, as 운영자7 and 파주운정3 do not.
_SEQUEL = re.compile(
    rf"""(?:(?<=[가-힣]{{2}})|(?<=[가-힣]{{2}}[ ]))[2-9](?=['’"”>」』〉》])
       | (?<=[가-힣]{{2}}{one_of(CUES["loanword-end"])})[2-9](?![:/·+]|-\d){NOUN_END}
       | (?<=[A-Za-z][a-z]{{2}}[ ])(?:[1-9]|10)(?![:/·+]|-\d){NOUN_END}""",
    re.VERBOSE,
)
# The 8과 of 아이폰8과 9
_EARLIER_MODEL = re.compile(r"(?<![\d.,])\d(?:[와과] |, |·)$")
# The 3분의 of 3분의2, and the 10대 of 10대3
_FIGURE_BEFORE = re.compile(r"\d[가-힣]{1,3} ?$")
_BEFORE_A_PLAIN_NUMBER = ("numbered-in-korean", "scale", "numbering", "case-particle")
# The ++ of 1++ 등급
_GRADE = re.compile(r"1\+{1,2}(?= ?등급)")


@dataclass(frozen=True, slots=True)
class _Figure:
    text: str
    start: int
    end: int
    digits: str

    @property
    def is_counted(self) -> bool:
        """Whether a counter or unit is attached. After a space it is more likely the next word: 119 대원."""
        count = count_at(self.text, self.start, self.end)
        if count and (self.text[self.end] != " " or count.counter in CUES["money"]):
            return True
        return unit_at(self.text, self.end) is not None


def item_number(text: str, start: int) -> Reading | None:
    """The 3. that opens an item is 셋째."""
    match = _ITEM_NUMBER.match(text) if start == 0 else None
    return match and Reading(match.end(), f"{in_order(int(match[1]))}, ", "number")


def label(text: str, start: int) -> Reading | None:
    match = _BARE_DIGITS.match(text, start)
    if not match:
        return None
    figure = _Figure(text, start, match.end(), match[0])
    if int(figure.digits) < len(ENGLISH) and figure.digits[0] != "0":
        if _is_in_a_title(figure) and not figure.is_counted:
            spoken = ENGLISH[int(figure.digits)]
            return word_reading(text, figure.end, spoken, "model-name", reworded=True)
    elif _is_a_proper_name(figure) or _is_dialled(figure) or _is_a_serial(figure):
        return word_reading(text, figure.end, digit_by_digit(figure.digits), "code")
    return None


def _is_in_a_title(figure: _Figure) -> bool:
    text, start = figure.text, figure.start
    if preceded_by(text, start, "numbered-in-english") or _GRADE.match(text, start):
        return True
    if sibling := _EARLIER_MODEL.search(text, max(0, start - CONTEXT), start):
        return preceded_by(text, sibling.start(), "numbered-in-english")
    if followed_by(text, figure.end, "counted-in-english") and text[figure.end] != " ":
        return True
    if not _SEQUEL.match(text, start) or _FIGURE_BEFORE.search(text, max(0, start - CONTEXT), start):
        return False
    return not any(preceded_by(text, start, cue) for cue in _BEFORE_A_PLAIN_NUMBER)


def _is_a_proper_name(figure: _Figure) -> bool:
    """코로나19, 2030세대, 63빌딩, 3183부대"""
    text, start, end = figure.text, figure.start, figure.end
    if figure.digits == "19" and preceded_by(text, start, "disease"):
        return text[start - 1] != " " or not figure.is_counted
    is_a_name = (
        _is_a_generation(figure)
        or text.startswith(CUES["digit-name"], start)
        or (len(figure.digits) == 4 and text.startswith("부대", end))
    )
    return is_a_name and not preceded_by(text, start, "scale")


def _is_a_generation(figure: _Figure) -> bool:
    if not _GENERATION.fullmatch(figure.digits):
        return False
    is_people = len(figure.digits) == 4 and _AS_PEOPLE.match(figure.text, figure.end) is not None
    return is_people or followed_by(figure.text, figure.end, "cohort")


def _is_dialled(figure: _Figure) -> bool:
    """119에, 국번 없이 1393, 120 콜센터; not 119명 or 지수는 112."""
    text, start, end, digits = figure.text, figure.start, figure.end, figure.digits
    if len(digits) < 3:
        return False
    is_a_hotline = digits in CUES["hotline"] and any(
        word in text[max(0, start - CONTEXT // 2) : end + CONTEXT // 2] for word in CUES["call"]
    )
    if is_a_hotline or preceded_by(text, start, "dialling"):
        return text.startswith("번", end) or not figure.is_counted
    is_uncounted = not figure.is_counted or followed_by(text, end, "rescuers")
    return digits in CUES["emergency"] and is_uncounted and not preceded_by(text, start, "scale")


def _is_a_serial(figure: _Figure) -> bool:
    """007, 보잉 737, 9초58; not 05분."""
    digits = figure.digits
    if len(digits) > 2 and digits.startswith("00"):
        return True
    is_an_airliner = len(digits) == 3 and preceded_by(figure.text, figure.start, "airliner")
    has_a_leading_zero = len(digits) > 1 and digits[0] == "0"
    is_spelled = has_a_leading_zero or is_an_airliner or _HUNDREDTHS.match(figure.text, figure.start) is not None
    return is_spelled and not figure.is_counted
