"""Numbers that are names, and so are said digit by digit (119 구급대, 코로나19) or in English (시즌2)."""

import re

from pipeline.korean.names import sounds_foreign
from pipeline.korean.numerals import ENGLISH, digit_by_digit, in_order, sino
from pipeline.speak.context import CONTEXT, CUES, char_before, followed_by, near, preceded_by, text_before
from pipeline.speak.numbers.counters import has_measure, is_counted
from pipeline.speak.reading import NOUN_END, Reading, matching, word_reading

# The 58 of 9초58
_HUNDREDTHS = re.compile(r"(?:(?<=\d초)|(?<=\d초 ))\d{2,3}(?!\d)")
# The number of a sequel or model after its name: ‘한빛도시 4’, Galaxy Tab 9, 한빛나이트2는
_SEQUEL = re.compile(
    rf"""(?:(?<=[가-힣]{{2}})|(?<=[가-힣]{{2}}[ ]))[2-9](?=['’"”>」』〉》])
       | (?<=[A-Za-z][a-z]{{2}}[ ])(?:[1-9]|10)(?![:/·+]|-\d){NOUN_END}
       | (?<=[가-힣]{{2}})(?P<attached>[2-9])(?![:/·+]|-\d){NOUN_END}""",
    re.VERBOSE,
)
# 1020, 4050 and 2549 as age groups. 2030 and others that may be years are in cues.tsv.
_AGE_GROUP = re.compile(r"10[2-4]0|30[45]0|40[56]0|50[67]0|60[78]0|7080|8090|[12][458][2-5][49]")
# What follows the 112 of 112의 3번지
_REST_OF_A_LOT = re.compile(r"의 ?\d{1,4}(?:번지| ?일[대원]|호)| 일[대원]")
_BEFORE_A_PLAIN_NUMBER = ("numbered-in-korean", "scale", "numbering", "case-particle")


@matching(r"^([1-9]|10)[.)] ?(?=[가-힣A-Z'‘\"“])")
def item_number(_text: str, match: re.Match[str]) -> Reading:
    """The 3. that opens an item is 셋째."""
    return Reading(match.end(), f"{in_order(int(match[1]))}, ", "number")


@matching(r"\d(?:·\d){1,4}(?![\d.,]?\d)")
def models(text: str, match: re.Match[str]) -> Reading | None:
    """The members of a list are said alike: 시즌1·2·3."""
    if not preceded_by(text, match.start(), "numbered-in-english") or is_counted(text, match.end()):
        return None
    spoken = ", ".join(ENGLISH[int(digit)] for digit in match[0][::2])
    return word_reading(text, match.end(), spoken, "model-name", reworded=True)


@matching(r"3[xX×]3(?![\d.xX×])")
def three_a_side(text: str, match: re.Match[str]) -> Reading | None:
    """3x3 농구"""
    return word_reading(text, match.end(), "삼 대 삼", "score") if near(text, match.start(), "three-a-side") else None


@matching(r"([1-4])([ab])(?=상)")
def trial_phase(_text: str, match: re.Match[str]) -> Reading:
    """임상 2b상"""
    return Reading(match.end(), f"{sino(int(match[1]))} {'에이' if match[2] == 'a' else '비'} ", "code")


@matching(r"\d{1,12}(?![.,]\d|[\d만억조천백여~])")
def label(text: str, match: re.Match[str]) -> Reading | None:
    digits = match[0]
    if int(digits) < len(ENGLISH) and digits[0] != "0":
        if _is_in_a_title(text, *match.span()) and not is_counted(text, match.end()):
            return word_reading(text, match.end(), ENGLISH[int(digits)], "model-name", reworded=True)
    elif any(is_spelled(text, *match.span()) for is_spelled in (_is_a_proper_name, _is_dialled, _is_a_serial)):
        return word_reading(text, match.end(), digit_by_digit(digits), "code")
    return None


def _is_in_a_title(text: str, start: int, end: int) -> bool:
    """시즌2, 3쿠션, ‘한빛도시 4’; not ‘그림 3’."""
    is_scored = followed_by(text, end, "counted-in-english") and text[end] != " "
    if is_scored or preceded_by(text, start, "numbered-in-english"):
        return True
    sequel = _SEQUEL.match(text, start)
    # Outside quotation marks the name must sound foreign, as 운영자7 and 파주운정3 do not.
    if not sequel or (sequel["attached"] and not sounds_foreign(text_before(text, start, 4).rpartition(" ")[2])):
        return False
    return not any(preceded_by(text, start, cue) for cue in _BEFORE_A_PLAIN_NUMBER)


def _is_a_proper_name(text: str, start: int, end: int) -> bool:
    """코로나19, 2030세대, 63빌딩, 3183부대, 86학번, and ‘7979’, whose digits make a pattern"""
    digits, before = text[start:end], char_before(text, start)
    if digits == "19" and preceded_by(text, start, "disease"):
        return before != " " or not is_counted(text, end)
    if len(digits) == 2 and text.startswith("학번", end):
        return True
    if digits[0] == "0" and followed_by(text, end, "of-a-year"):
        return True
    is_four_digits = len(digits) == 4 and not is_counted(text, end)
    has_a_pattern = len(set(digits)) == 2 and digits.count(digits[0]) == 2 and "0" not in digits and digits != "1919"
    is_a_name = (
        _is_an_age_group(text, start, end)
        or text.startswith(CUES["digit-name"], start)
        or (len(digits) > 2 and not digits.endswith("00") and followed_by(text, end, "troop"))
        or (is_four_digits and has_a_pattern and (before.isalpha() or before in ("'", "‘")))
    )
    return is_a_name and not preceded_by(text, start, "scale")


def _is_an_age_group(text: str, start: int, end: int) -> bool:
    """2030 세대 and 1020 시청자, but not 비전 2030, RTX 5060 or 코스피가 3040에"""
    digits = text[start:end]
    is_shaped = _AGE_GROUP.fullmatch(digits) is not None and not text_before(text, start).rstrip()[-1:].isupper()
    if not is_shaped and digits not in CUES["age-group"]:
        return False
    is_bare = is_shaped and digits[1] == "0" and not has_measure(text, end) and not near(text, start, "market")
    is_quoted = len(digits) == 4 and text[max(0, start - 1) : end + 1] in (f"‘{digits}’", f"'{digits}'")
    return is_bare or is_quoted or followed_by(text, end, "cohort")


def _is_dialled(text: str, start: int, end: int) -> bool:
    """119에, 국번 없이 1393, 120 콜센터; not 119명 or 지수는 112."""
    digits = text[start:end]
    is_a_hotline = digits in CUES["hotline"] and near(text, end, "call", CONTEXT // 2 + len(digits))
    if is_a_hotline or (len(digits) > 2 and preceded_by(text, start, "dialling")):
        return text.startswith("번", end) or not is_counted(text, end)
    if digits not in CUES["emergency"] or preceded_by(text, start, "scale") or _REST_OF_A_LOT.match(text, end):
        return False
    if followed_by(text, end, "reached") or near(text, end, "of-an-index"):
        return False
    return not is_counted(text, end) or followed_by(text, end, "rescuers")


def is_a_standard(text: str, start: int, end: int) -> bool:
    """ISO 13485 is said digit by digit, and ISO 9001 and the film speed ISO 3200 by their value."""
    digits = text[start:end]
    return len(digits) > 3 and digits.isdigit() and "00" not in digits and preceded_by(text, start, "standard")


def _is_a_serial(text: str, start: int, end: int) -> bool:
    """007, 보잉 737, 9초58; not 05분."""
    is_an_airliner = end - start == 3 and preceded_by(text, start, "airliner")
    has_a_leading_zero = end - start > 1 and text[start] == "0"
    is_a_code = has_a_leading_zero or is_an_airliner or is_a_standard(text, start, end)
    is_spelled = is_a_code or _HUNDREDTHS.match(text, start) is not None
    return (is_spelled and not is_counted(text, end)) or (end - start > 2 and text.startswith("00", start))
