"""Numbers as they are written in Korean news (1조2천300억, 2,650.31), and the ways to say them."""

import re
from functools import lru_cache

from pipeline.immutable import immutable

DIGITS = "영일이삼사오육칠팔구"
SMALL_MAGNITUDES = {"천": 1000, "백": 100, "십": 10}
LARGE_MAGNITUDES = {"경": 10**16, "조": 10**12, "억": 10**8, "만": 10**4}
NATIVE_ONES = ("", "한", "두", "세", "네", "다섯", "여섯", "일곱", "여덟", "아홉")
NATIVE_TENS = ("", "열", "스물", "서른", "마흔", "쉰", "예순", "일흔", "여든", "아흔")
ENGLISH = ("제로", "원", "투", "스리", "포", "파이브", "식스", "세븐", "에이트", "나인", "텐")
LIMIT = 10**20

# Parts of patterns, for the steps that only need to find a number.
MAGNITUDE = "[십백천만억조]"
SIGN = "[-+±−–―－＋△▲▽▼↑↓]"
FIGURE = r"\d[\d,.]{0,20}+"
# 1조 2천500억, 50여, 3천여만
NUMBER = rf"{FIGURE}여?(?:\s?{MAGNITUDE}{{1,3}}+여?(?:\s?{FIGURE}여?)?){{0,5}}+"
# The end of a number, for looking back from its counter: the 0억 of 300억, the 2만여 of 2만여
NUMBER_END = r"\d[십백천만억조여]{0,4}"

_INTEGER = r"[1-9]\d{0,2}(?:,\d{3}){1,5}(?!\d)|\d{1,17}(?!\d)"
# Words that only start like a magnitude: 1만큼, 3조각, 2경기, 1백신.
_SMALL = "천(?!안|지|문|재)|백(?!신|화점|과|제)|십(?!자)"
_LARGE = r"만(?!큼|루)|억|조(?!각|치|사|항|건|정|직|합|차)|경(?= ?(?:원|\d|달러))"
# Words that start with a figure, and are no part of the amount before them: 800만 1인 가구
_OWN_WORDS = ("1인 가구", "1인가구", "1인 기업", "1인 자영", "2030세대", "2030 세대", "4050세대", "5060세대")
# 2천, 300억, 5천만, 1.5만
_TERM = re.compile(rf"(?P<whole>{_INTEGER})(?:\.(?P<fraction>\d{{1,20}}))?(?P<small>{_SMALL})?(?P<large>{_LARGE})?")


@lru_cache(maxsize=4096)
def sino(number: int) -> str:
    """15000 → 만 오천. The number is below LIMIT."""
    if number < 10_000:
        return _below_ten_thousand(number) or "영"
    groups: list[str] = []
    for name, size in LARGE_MAGNITUDES.items():
        count, number = divmod(number, size)
        if count:
            groups.append(name if (count, name, groups) == (1, "만", []) else _below_ten_thousand(count) + name)
    return " ".join([*groups, _below_ten_thousand(number)]).rstrip()


def _below_ten_thousand(number: int) -> str:
    spoken = ""
    for name, size in SMALL_MAGNITUDES.items():
        count, number = divmod(number, size)
        if count:
            spoken += name if count == 1 else DIGITS[count] + name
    return spoken + DIGITS[number] if number else spoken


def native(number: int) -> str:
    """The form that stands before a counter: 20 → 스무, 21 → 스물한, 102 → 백두."""
    rest = number % 100
    hundreds = sino(number - rest) if number > 99 or not rest else ""
    return hundreds + ("스무" if rest == 20 else NATIVE_TENS[rest // 10] + NATIVE_ONES[rest % 10])


def nth(number: int) -> str:
    return f"{'첫' if number == 1 else native(number)} 번째"


def in_order(number: int) -> str:
    """첫째, 둘째, 다섯째"""
    return {1: "첫", 2: "둘", 3: "셋", 4: "넷"}.get(number, native(number)) + "째"


def digit_by_digit(digits: str, zero: str = "공") -> str:
    return "".join(DIGITS[int(digit)] if digit != "0" else zero for digit in digits)


def plain(number: str) -> str:
    """Say digits that count nothing: by their value, unless that would hide a zero or be too long."""
    whole, _, fraction = number.replace(",", "").partition(".")
    is_code = len(whole) > 16 or (len(whole) > 1 and whole[0] == "0")
    return (digit_by_digit(whole) if is_code else sino(int(whole or 0))) + _decimals(fraction)


def _decimals(fraction: str) -> str:
    return f" 점 {digit_by_digit(fraction, zero='영')}" if fraction else ""


def month(number: int) -> str:
    return {6: "유", 10: "시"}.get(number, sino(number)) + "월"


@immutable
class Amount:
    """A written number, which ends at `end` in its text."""

    written: str
    end: int
    spoken: str
    # None for a number that is said with a decimal point.
    integer: int | None


def amount_at(text: str, start: int) -> Amount | None:
    """Parse terms for as long as each is smaller than the magnitude before it, so that 3만 5만 is two numbers."""
    total = section = 0
    small_room = large_room = LIMIT
    position = end = start
    while term := _TERM.match(text, position):
        small, large = SMALL_MAGNITUDES.get(term["small"], 1), LARGE_MAGNITUDES.get(term["large"], 1)
        whole, fraction = _scaled(term["whole"].replace(",", ""), term["fraction"] or "", small)
        if position == end and large_room == 10_000 and small == 1000 and term["whole"][1:] in ("000", ",000"):
            # 7만5000천 has its thousands twice, and is no five million.
            end, value = term.end("whole"), total + whole // small
            return Amount(text[start:end], end, sino(value), value)
        if whole >= small_room or (section + whole) * large >= large_room or (end > start and not whole):
            break
        # After 억 or 조 and a space, a small bare number is the next number: 1조 2위, 100억 3년.
        if position > end and large_room > 10_000 and small * large == 1 and whole < 100 and not section:
            break
        if position > end and text.startswith(_OWN_WORDS, position):
            break
        end = term.end()
        if large == 10_000 and 0 < len(fraction) <= 4:
            # 2.4만 is print's shorthand for 2만 4천.
            value = total + (section + whole) * large + int(fraction.ljust(4, "0"))
            return Amount(text[start:end], end, sino(value), value)
        if fraction:
            above = f"{sino(total)} " if total else ""
            spoken = f"{above}{sino(section + whole)}{_decimals(fraction)}{term['large'] or ''}"
            return Amount(text[start:end], end, spoken, None)
        if term["large"]:
            total, section, small_room, large_room = total + (section + whole) * large, 0, LIMIT, large
        else:
            section, small_room = section + whole, small
        if small * large == 1:
            break
        position = end + text.startswith(" ", end)
    return Amount(text[start:end], end, sino(total + section), total + section) if end > start else None


def _scaled(whole: str, fraction: str, magnitude: int) -> tuple[int, str]:
    """Multiply by a magnitude. Nobody could follow 사십육 점 이백만 for 46.2백만, so it is said as 4620만."""
    places = len(str(magnitude)) - 1
    return int(whole + fraction[:places].ljust(places, "0")), fraction[places:]
