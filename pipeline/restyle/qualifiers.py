"""What a parenthesis must not lose: a sign, a negation or a word that qualifies. The rules and the guard both ask."""

import re

from pipeline.korean.hangul import END, has_syllable
from pipeline.korean.particles import COPULA, PARTICLE
from pipeline.korean.verbs import LIGHT_VERB
from pipeline.restyle import lexicon
from pipeline.restyle.tokens import parts_of
from pipeline.tables import one_of

VERBAL_NOUNS = lexicon.words("verbal_nouns.txt")
SIGN_NAMES = {**dict.fromkeys("-−–－", "마이너스"), **dict.fromkeys("+＋", "플러스")}
# A sign after one of these only repeats it: 마이너스(-).
SIGN_WORDS = ("마이너스", "플러스", "영하", "영상", "음", "양", " 부", " 정")

SHORT_FORM = r"(?:^|(?<=[·,ㆍ;]))\s?(?:이하|약칭|아래(?! ?(?:사진|그림|표)))[\s:]?(?=[\w'‘’\"“”「])"
"""What declares a short form: 추진위원회(이하 추진위). This 이하 is no limit."""
# A bare ±3.1%p is a poll's. Among other words it may be a price limit or a tolerance.
MARGIN_OF_ERROR = re.compile(
    r"표본\s?오차|오차\s?(?:범위|한계|율)|신뢰\s?(?:수준|구간|도\s?\d)"
    r"|(?:^|(?:오차|응답률).{0,20})±\s?[\d.]{1,6}\s?[%％](?:[pP]|\s?포인트)?$"
)

_SIGNED = r"(?<![\w.)%])(?<!\d )[-−+±△▲▽▼]\d+(?:[.,]\d+)*%?|[↑↓]"
_NEGATION = r"(?<![가-힣])[안못](?= [가-힣])|[않없]|아[니닌님닙]|못[하한함했]"
_REST_OF_WORD = rf"(?:{COPULA}|{LIGHT_VERB}|[함됨인임]{END}|{PARTICLE}{{0,2}}{END})"
# 미확정, 비공개, 불구속. 무소속 is a party's place.
_NEGATED_NOUN = rf"(?<![가-힣])(?!무소속)[미비불무](?P<noun>[가-힣]{{2}})(?={_REST_OF_WORD})"
# Not the end of a name after a title: 회장 김중지
_QUALIFIER = rf"(?<![장표] [김이박최정]){one_of(lexicon.words('qualifiers.txt'))}(?={_REST_OF_WORD})"
_ONLY = r"(?<=[가-힣]{2})(?<![십백천지])(?<![장표] ..)만$"  # 어린이만, but not the name in 회장 김영만
# An opening 이상 means "all of the above": 한도윤, 오다운(이상 서울).
_WEIGHTY = re.compile(
    f"(?P<declaration>{SHORT_FORM}|^이상 )|{_SIGNED}|{_NEGATION}|{_QUALIFIER}|{_ONLY}|{_NEGATED_NOUN}"
)
_POINTING = re.compile(
    r"(?:혐의|(?<![\w’”)])(?:그|우리|[이그저](?:것|거|곳|들|분|쪽|기)|(?:[이그저]|해당|특정) [가-힣]{1,3}))$"
)
_COUNT = re.compile(r"(?:\d ?[개곳명종대]|(?<!\S)[두세네] )[가-힣 ]{0,8}$")


def qualifiers_in(content: str) -> list[str]:
    """The signed numbers, negations and qualifying words, as they are written."""
    found = (match for match in _WEIGHTY.finditer(content) if not match["declaration"])
    return [match[0] for match in found if not match["noun"] or match["noun"] in VERBAL_NOUNS]


def says_which(before: str, content: str) -> bool:
    """Whether a note spells out a charge, a count or a word that only points: 두 혐의(사기, 횡령), 그 사람(한도윤)."""
    is_list = len(parts_of(content)) > 2 or content.endswith(" 등")
    return has_syllable(content) and bool(_POINTING.search(before) or (is_list and _COUNT.search(before)))
