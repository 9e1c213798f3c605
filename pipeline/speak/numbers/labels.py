"""Numbers that are names, and so are said digit by digit (119 구급대, 코로나19) or in English (시즌2)."""

import re

from pipeline.korean.numerals import ENGLISH, digit_by_digit, in_order
from pipeline.speak.context import CONTEXT, CUES, followed_by, near, preceded_by
from pipeline.speak.numbers.counters import count_at
from pipeline.speak.numbers.units import unit_at
from pipeline.speak.reading import NOUN_END, Reading, matching, word_reading
from pipeline.tables import one_of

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
_BEFORE_A_PLAIN_NUMBER = ("numbered-in-korean", "scale", "numbering", "case-particle")


@matching(r"^([1-9]|10)[.)] ?(?=[가-힣A-Z'‘\"“])")
def item_number(_text: str, match: re.Match[str]) -> Reading:
    """The 3. that opens an item is 셋째."""
    return Reading(match.end(), f"{in_order(int(match[1]))}, ", "number")


@matching(r"\d{1,12}(?![.,]\d|[\d만억조천백여~])")
def label(text: str, match: re.Match[str]) -> Reading | None:
    digits = match[0]
    if int(digits) < len(ENGLISH) and digits[0] != "0":
        if _is_in_a_title(text, *match.span()) and not _is_counted(text, match.end()):
            return word_reading(text, match.end(), ENGLISH[int(digits)], "model-name", reworded=True)
    elif any(is_spelled(text, *match.span()) for is_spelled in (_is_a_proper_name, _is_dialled, _is_a_serial)):
        return word_reading(text, match.end(), digit_by_digit(digits), "code")
    return None


def _is_counted(text: str, end: int) -> bool:
    """Whether a counter or unit is attached. After a space it is more likely the next word: 119 대원."""
    count = count_at(text, 0, end)
    return bool((count and (text[end] != " " or count.counter in CUES["money"])) or unit_at(text, end))


def _is_in_a_title(text: str, start: int, end: int) -> bool:
    """시즌2, 3쿠션, ‘한빛도시 4’; not ‘그림 3’."""
    is_scored = followed_by(text, end, "counted-in-english") and text[end] != " "
    if is_scored or preceded_by(text, start, "numbered-in-english"):
        return True
    return bool(_SEQUEL.match(text, start)) and not any(preceded_by(text, start, cue) for cue in _BEFORE_A_PLAIN_NUMBER)


def _is_a_proper_name(text: str, start: int, end: int) -> bool:
    """코로나19, 2030세대, 63빌딩, 3183부대"""
    if text[start:end] == "19" and preceded_by(text, start, "disease"):
        return text[start - 1] != " " or not _is_counted(text, end)
    is_a_name = (
        (text[start:end] in CUES["age-group"] and followed_by(text, end, "cohort"))
        or text.startswith(CUES["digit-name"], start)
        or (end - start == 4 and text.startswith("부대", end))
    )
    return is_a_name and not preceded_by(text, start, "scale")


def _is_dialled(text: str, start: int, end: int) -> bool:
    """119에, 국번 없이 1393, 120 콜센터; not 119명 or 지수는 112."""
    digits = text[start:end]
    is_a_hotline = digits in CUES["hotline"] and near(text, end, "call", CONTEXT // 2 + len(digits))
    if is_a_hotline or (len(digits) > 2 and preceded_by(text, start, "dialling")):
        return text.startswith("번", end) or not _is_counted(text, end)
    if digits not in CUES["emergency"] or preceded_by(text, start, "scale"):
        return False
    return not _is_counted(text, end) or followed_by(text, end, "rescuers")


def _is_a_serial(text: str, start: int, end: int) -> bool:
    """007, 보잉 737, 9초58; not 05분."""
    is_an_airliner = end - start == 3 and preceded_by(text, start, "airliner")
    has_a_leading_zero = end - start > 1 and text[start] == "0"
    is_spelled = has_a_leading_zero or is_an_airliner or _HUNDREDTHS.match(text, start) is not None
    return (is_spelled and not _is_counted(text, end)) or (end - start > 2 and text.startswith("00", start))
