"""Figures that describe a thing and are no amount of it. Left behind it, they would take over its particle."""

import re

from pipeline.korean.quotes import QUOTATION_MARKS
from pipeline.restyle import lexicon, names
from pipeline.restyle.phrases import ABOUT, AMOUNT
from pipeline.restyle.treatments import Site, Treatment
from pipeline.tables import one_of

# 총상금 9억원, 해발 약 800m
_ATTRIBUTE = re.compile(rf"{one_of(lexicon.words('attributes.txt'))}\s?(?:{ABOUT})?{AMOUNT}")
# 약 1만 마리 사육
_CAPACITY = re.compile(rf"(?:{ABOUT})?{AMOUNT}\s?(?:사육|재배|수용|거주|근무|탑승|보유)")
# 천연기념물 제204호
_LISTING = re.compile(r"(?:국보|보물|사적|명승|천연기념물|[가-힣]{0,6}(?:문화재|유산))\s?제?\s?\d{1,4}호")
_RANK = re.compile(r"(?:공동\s?|세계\s?(?:랭킹\s?)?)?\d{1,3}위")
# 21~40세, 11·16세
_AGES = re.compile(r"(?:만\s?)?\d{1,2}(?:\s?[~∼·,]\s?\d{1,2}){1,3}\s?[세살]")
# 두 아들, 임신부 20명, 자매
_PEOPLE = re.compile(
    r"(?:(?<!\S)[두세네]\s[가-힣]{1,4}|(?:[가-힣]{1,8}(?<!등)\s)?\d[\d,]{0,6}여?\s?명|[가-힣]{0,2}(?:자매|형제|남매|부부))$"
)


def attribute(site: Site) -> Treatment | None:
    """한빛 오픈(총상금 9억원)에 is 총상금 9억원의 한빛 오픈에."""
    if site.follows_number or site.follows_measure or site.trailing or site.takes_verb:
        return None
    if _ATTRIBUTE.fullmatch(site.content) and (start := site.phrase_start) is not None:
        return site.move("figure", f"{site.content}의", start)
    if _CAPACITY.fullmatch(site.content):
        return site.move("figure", site.content, site.term_start)
    if _LISTING.fullmatch(site.content):
        return site.move("figure", site.content, site.phrase_start)
    return None


def rank(site: Site) -> Treatment | None:
    """한국(20위)은 is 20위 한국은."""
    host = site.host
    is_named = host in names.PLACES or host.endswith(tuple(QUOTATION_MARKS))
    if is_named and _RANK.fullmatch(site.content):
        return site.move("figure", site.content, site.term_start)
    return None


def ages(site: Site) -> Treatment | None:
    """두 아들(11·16세)이 is 11·16세 두 아들이."""
    people = _AGES.fullmatch(site.content) and _PEOPLE.search(site.before)
    return site.move("age", site.content, people.start()) if people else None
