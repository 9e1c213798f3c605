"""Where the amount, date, title or word that ends a text starts, so that other words can be put before all of it."""

import re

from pipeline.korean.dates import DATE
from pipeline.korean.numerals import NUMBER, SIGN
from pipeline.restyle.amounts import ABOUT, AMOUNT, ROUGHLY
from pipeline.restyle.parentheses.names import name_start

_LONGEST_UNIT = len("천만여 싱가포르 달러 가량")
_WORD_START = r"(?<![가-힣A-Za-z\d.,])"
# What belongs to the number after it: 영하 10도, 3분의 1, 12대 1, 1년 6개월, 1승 2패
_EARLIER_PART = r"(?:영[상하]|마이너스|플러스|\d[\d.,]{0,8}\s?(?:분의|대|시간|[승무분])|\d\d?년)\s"
_FINAL_AMOUNT = re.compile(
    rf"{_WORD_START}(?:{ABOUT}(?=\d))?(?:{_EARLIER_PART}){{0,2}}{SIGN}?(?:{NUMBER}\s?[~∼]\s?)?"
    rf"(?:{AMOUNT}|{NUMBER})(?:\s?{ROUGHLY})?$"
)
_FINAL_DATE = re.compile(rf"{_WORD_START}{DATE}$")
# Any count, whatever its counter: 300그릇, 3천 그릇, 87개 업체, 여섯 명, 절반
_FINAL_COUNT = re.compile(
    r"\d[가-힣]{0,5}$|\d(?:[천만억여]{1,3}|[개대])\s[가-힣]{1,4}$"
    r"|(?:절반|과반|(?<!\S)(?:[한두세네열양]|[다여]섯|일곱|여덟|아홉)\s(?:가지\s)?[가-힣]{1,3})$"
)
_FINAL_TITLE = re.compile(r"""(?:['‘`][^'‘’`]+['’]|["“][^"“”]+["”]|[「『《〈<][^「『《〈<]+[」』》〉>])$""")
_FINAL_WORD = re.compile(r"\w[\w·.&+/~∼%\-]*$")


def date_start(before: str) -> int | None:
    return _start(_FINAL_DATE, before)


def amount_start(before: str) -> int | None:
    return _start(_FINAL_AMOUNT, before) if any(map(str.isdigit, before[-_LONGEST_UNIT:])) else None


def ends_in_count(before: str) -> bool:
    return bool(_FINAL_COUNT.search(before))


def term_start(before: str) -> int | None:
    """Where the date, amount, name or word that ends the text starts."""
    starts = date_start(before), amount_start(before), _start(_FINAL_WORD, before), name_start(before)
    return min((start for start in starts if start is not None), default=None)


def title_start(before: str) -> int | None:
    """Where the quoted words that end the text start."""
    return None if before[-1:].isalnum() else _start(_FINAL_TITLE, before)


def _start(pattern: re.Pattern[str], before: str) -> int | None:
    match = pattern.search(before)
    return match.start() if match else None
