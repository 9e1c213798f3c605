"""Amounts: a number with its unit or currency."""

import re

from pipeline.korean.hangul import END
from pipeline.korean.numerals import FIGURE, NUMBER
from pipeline.korean.particles import COPULA, PARTICLE
from pipeline.restyle import lexicon
from pipeline.tables import one_of

ABOUT = r"(?:약|총|최대|최소|최고|최저|평균|각각?|연|월|모두)\s?"
CURRENCY = (
    rf"(?:(?:미|미국|호주|홍콩|대만|캐나다|싱가포르|뉴질랜드|스위스)\s?)?{one_of(lexicon.words('currencies.txt'))}"
)
_UNIT = rf"(?:{CURRENCY}|{one_of(lexicon.words('units.txt'))}(?![A-Za-z])|[㎀-㏟])(?:/[hs](?![A-Za-z]))?"
# 90만 건, 3% 포인트, 2억, $300
AMOUNT = rf"(?:{NUMBER}(?:\s?{_UNIT}){{1,2}}|[$€£¥₩]\s?{NUMBER}|{FIGURE}[만억조천]{{1,2}}(?![가-힣]))"
# What may follow an amount and leave it one: 30% 안팎.
ROUGHLY = "(?:가량|정도|안팎|내외|남짓|상당|어치|규모|수준|짜리|이상|이하|미만|초과|[여씩대선꼴치분째급])"

_AMOUNT = re.compile(
    rf"(?:(?<![가-힣])약\s?)?(?<![A-Za-z\d제.,]){AMOUNT}(?:\s?{ROUGHLY})?(?<!호선)(?={COPULA}|{PARTICLE}{{0,2}}{END})"
)
# These number a thing more often than they measure it: 4위, 2호, 12부, 41기, 43대, 6세대, 역삼1동.
_ORDINALS = tuple("위호부기대동번회편권장면")
# After one of these they do measure it: 각 11회.
_COUNTING = ("각 ", "각각 ", "총 ", "모두 ", "연 ", "월 ", "주 ", "최대 ", "최소 ")


def amounts_in(text: str) -> list[str]:
    if not any(map(str.isdigit, text)):
        return []
    return [match[0] for match in _AMOUNT.finditer(text) if not _is_ordinal(match)]


def _is_ordinal(amount: re.Match[str]) -> bool:
    is_counted = amount.string.endswith(_COUNTING, 0, amount.start())
    return amount[0].endswith(_ORDINALS) and len(amount[0]) <= len("100위") and not is_counted
