"""Amounts, dates and terms: the phrases that a parenthesis holds, or that its words must move in front of."""

import re

from pipeline.korean.dates import DATE
from pipeline.korean.numerals import FIGURE, NUMBER, SIGN
from pipeline.restyle import lexicon
from pipeline.restyle.parentheses.names import last_phrase, name_start
from pipeline.tables import one_of

MEASURES = tuple(lexicon.words("measures.txt"))
_KINDS_OF_BODY = lexicon.words("bodies.txt")

ABOUT = r"(?:약|총|최대|최소|최고|최저|평균|각각?|연|월|모두|이상)\s?"
CURRENCY = (
    rf"(?:(?:미|미국|호주|홍콩|대만|캐나다|싱가포르|뉴질랜드|스위스)\s?)?{one_of(lexicon.words('currencies.txt'))}"
)
UNIT = rf"(?:{CURRENCY}|{one_of(lexicon.words('units.txt'))}(?![A-Za-z])|[㎀-㏟])"
# 90만 건, 3% 포인트, 2억, $300
AMOUNT = rf"(?:{NUMBER}(?:\s?{UNIT}){{1,2}}|[$€£¥₩]\s?{NUMBER}|{FIGURE}[만억조천]{{1,2}}(?![가-힣]))"
# What may follow an amount and leave it one: 30% 안팎.
ROUGHLY = "(?:가량|정도|안팎|내외|남짓|상당|어치|규모|수준|짜리|이상|이하|미만|초과|[여씩대선꼴치분째급])"


_DIGIT = re.compile(r"\d")
_LONGEST_UNIT = len("천만여 싱가포르 달러 가량")
_WORD_START = r"(?<![가-힣A-Za-z\d.,])"
_FINAL_DATE = re.compile(rf"{_WORD_START}{DATE}$")
_FINAL_AMOUNT = re.compile(
    rf"{_WORD_START}(?:{ABOUT}(?=\d))?{SIGN}?(?:{NUMBER}\s?[~∼]\s?)?(?:{AMOUNT}|{NUMBER})(?:\s?{ROUGHLY})?$"
)
# Any count, whatever its counter: 300그릇, 3천 그릇, 87개 업체, 여섯 명, 절반
_FINAL_COUNT = re.compile(
    r"\d[가-힣]{0,5}$|\d(?:[천만억여]{1,3}|개)\s[가-힣]{1,4}$"
    r"|(?:절반|과반|(?:[한두세네열]|[다여]섯|일곱|여덟|아홉)\s[배명곳개건번])$"
)
_FINAL_TITLE = re.compile(r"""(?:['‘`][^'‘’`]+['’]|["“][^"“”]+["”]|[「『《〈<][^「『《〈<]+[」』》〉>])$""")
# What belongs to the number after it: 영하 10도, 3분의 1, 12대 1, 1년 6개월, 1승 2패
_EARLIER_PARTS = re.compile(
    r"(?<!\S)(?:영[상하]|마이너스|플러스|(?:\d[\d.,]{0,8}\s?(?:분의|대|시간|[승무분])|\d\d?년)(?:\s\d\d?[무분])?)\s$"
)
_FINAL_WORD = re.compile(r"\w[\w·.&+/~∼%\-]*$")


def date_start(before: str) -> int | None:
    """Where the date or time of day that ends the text starts."""
    return _start(_FINAL_DATE, before)


def amount_start(before: str) -> int | None:
    """Where the amount that ends the text starts."""
    has_digit = _DIGIT.search(before, max(len(before) - _LONGEST_UNIT, 0))
    return _with_earlier_parts(before, _start(_FINAL_AMOUNT, before)) if has_digit else None


def _with_earlier_parts(before: str, start: int | None) -> int | None:
    if start is None or not before[start].isdigit():
        return start
    earlier = _start(_EARLIER_PARTS, before[:start])
    return start if earlier is None else earlier


def ends_in_number(before: str) -> bool:
    """Whether the text ends in an amount, a date or a count of anything."""
    return bool(_FINAL_COUNT.search(before)) or amount_start(before) is not None


def term_start(before: str) -> int | None:
    """Where the date, amount, name or word that ends the text starts."""
    starts = {_start(pattern, before) for pattern in (_FINAL_DATE, _FINAL_AMOUNT, _FINAL_WORD)} | {name_start(before)}
    return _with_earlier_parts(before, min((start for start in starts if start is not None), default=None))


def title_start(before: str) -> int | None:
    """Where the title that ends the text starts: one in quotation marks, or the words before a 센터 or 특별법."""
    words = last_phrase(before)
    if len(words) > 1 and words[-1][0] in _KINDS_OF_BODY:
        start = next(word.start() for word in words if not _FINAL_DATE.match(word[0]))
        # 당·정 협의회
        return before.rfind(" ", 0, start) + 1 if before.endswith(tuple("·ㆍ‧"), 0, start) else start
    return _start(_FINAL_TITLE, before)


def _start(pattern: re.Pattern[str], before: str) -> int | None:
    match = pattern.search(before)
    return match.start() if match else None
