"""Whether the mark before a figure is its sign, or a hyphen or bullet that happens to stand there."""

import re

from pipeline.korean.hangul import is_syllable
from pipeline.korean.numerals import amount_at
from pipeline.korean.particles import ends_word
from pipeline.speak.context import CUES, char_before, followed_by, preceded_by, text_before
from pipeline.speak.reading import ENDING

TRIANGLES = ("△", "▽", "▼")
SIGNS = {"+": "플러스", "(+)": "플러스", "±": "플러스마이너스"} | dict.fromkeys(("-", "(-)", *TRIANGLES), "마이너스")

_BULLET = re.compile(rf"[{''.join(TRIANGLES)}](?!\d)")
# How far apart two items of one list may be.
_LIST_REACH = 100


def is_a_sign(text: str, start: int, end: int, unit: str, counter: str) -> bool:
    """Judge the mark that opens the quantity `text[start:end]`, which has a unit, a counter or neither."""
    if text[start] in TRIANGLES:
        return _triangle_is_a_sign(text, start, end, counter)
    if not start and not unit and text[end : end + 1].isupper():
        return False  # a bullet before 5G
    if text[start] == "+":
        # 사기+5천만 원 횡령 lists two things.
        return not (is_syllable(char_before(text, start)) and counter in CUES["money"])
    return text[start] != "-" or _hyphen_is_a_sign(text, start, unit, counter)


def is_said_in_words(text: str, start: int, end: int, sign: str) -> bool:
    """Whether a word beside the quantity gives its direction, which the sign would double: -3% 내린, 적자 -5억."""
    if SIGNS[sign] == "플러스":
        return followed_by(text, end, "rising")
    return SIGNS[sign] == "마이너스" and (followed_by(text, end, "falling") or preceded_by(text, start, "loss"))


def _hyphen_is_a_sign(text: str, start: int, unit: str, counter: str) -> bool:
    """성장률 -0.4% and 기온-3도; not 화성-15, 3도-5도 or a dash before a date."""
    before = char_before(text, start)
    if is_syllable(before):
        ends_a_range = any(map(str.isdigit, text_before(text, start, 3)))
        # The number of a model is whole, and has no unit.
        amount = amount_at(text, start + 1)
        is_a_decimal = amount is not None and "." in amount.written
        is_measure = (unit or counter) in ("도", "퍼센트", "퍼센트포인트") or (unit and is_a_decimal)
        is_a_sum = amount is not None and (counter in CUES["money"] or amount.written.endswith(("억", "조")))
        return bool(is_measure or (is_a_sum and preceded_by(text, start, "before-a-value"))) and not ends_a_range
    if not before and counter:
        # Before a count, a hyphen that opens the line is a bullet.
        return counter in ("도", "포인트") or counter in CUES["money"]
    if before in ("'", '"') and char_before(text, start - 1).isalpha():
        return False  # The mark closes a quotation.
    if before == "." and char_before(text, start - 1).isdigit():
        return False
    return not before.isalnum() and before not in tuple("%℃)-*’”") and counter not in CUES["calendar-counter"]


def _triangle_is_a_sign(text: str, start: int, end: int, counter: str) -> bool:
    """Official figures write a fall as △3.2%, but the same mark also heads the items of a list."""
    is_in_a_list = _BULLET.search(text, max(0, start - _LIST_REACH), end + _LIST_REACH)
    if is_in_a_list or (counter and counter not in CUES["statistic"]):
        return False
    heads_a_phrase = text[end : end + 2].lstrip()[:1].isalpha() and not ENDING.match(text, end)
    heads_a_phrase = heads_a_phrase and not (text.startswith((" 등", " 순"), end) and ends_word(text, end + 2))
    return char_before(text, start) == "(" or not heads_a_phrase or followed_by(text, end, "change")
