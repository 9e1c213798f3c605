"""People's names: where one starts, so that an age or 가명 is said before all of it."""

import re

from pipeline.korean.morphemes import morphemes
from pipeline.korean.names import (
    ANONYMOUS,
    FOREIGN_NAMES,
    HONORIFIC,
    PEOPLE,
    PLACES,
    ROLES,
    SURNAMES,
    TITLES,
    is_korean_name,
    may_be_foreign,
    sounds_foreign,
)
from pipeline.restyle import lexicon
from pipeline.restyle.noun_phrases import ADVERBS, is_adnominal, is_noun
from pipeline.restyle.qualifiers import VERBAL_NOUNS

HEADS = (*TITLES, *lexicon.words("heads.txt"))
TEAMS = lexicon.words("teams.txt")
COMMON_NOUNS = VERBAL_NOUNS | lexicon.words("name_lookalikes.txt")
SEXES = frozenset(["남", "여", "남성", "여성", "남자", "여자", "男", "女"])
_DISTRICTS = PLACES | lexicon.words("districts.txt")

# A name with its office: 한도윤 한빛전자 전 대표
LONGEST_PHRASE = 5

# 김모, J.D., 정○○
_WORD = re.compile(r"(?:[A-Z]\.){1,3}[A-Z]?|[^\W_ㆍ]+[○*]*")
# 김씨, A양, 김 모 군, 엘리자베스 2세
_PERSON = re.compile(rf"씨$|[가-힣]\s1?\d세$|(?:^|[\s모A-Z]){HONORIFIC}$")
_INITIALS = re.compile(r"(?:[A-Z]\.){1,3}[A-Z]?")
_HONORIFIC_ALONE = re.compile(f"모?{HONORIFIC}|모|전|신임")
_ENDS_A_PHRASE = re.compile(
    "(?:[는을를의에며던된할]|[운는은런한인]데|^로|으로|부터|에게|에서|까지|보다|처럼|[르하되으]면|지만)$"
)
# Surnames that before another surname are "this", "former", "the late" and the like: 고 김(80)씨
_PREFIXES = frozenset("이전고현한구신모두")
# Surnames of one syllable that follow a foreign given name, and that no Korean at home goes by
_SURNAMES_ABROAD = frozenset("리킴팍첸탄웡킹렁퉁룽챈융숄벨힐폴홀")
# These end names too: 김하은, 박민서.
_MAY_END_A_PHRASE = tuple("은서고와과한인")


def name_start(before: str) -> int | None:
    """Where the name that ends the text starts, whatever title follows it: 김 모 씨, 한도윤 전 대표, 마르타 노바크."""
    phrase = last_phrase(before)
    if not phrase:
        return None
    words = [word[0] for word in phrase]
    last = len(words) - 1
    while last and _HONORIFIC_ALONE.fullmatch(words[last]):
        last -= 1
    if _is_title(words[last]):
        last = next((index for index in reversed(range(last)) if _is_name(words, index)), last)
    while last and _continues_name(words, last):
        last -= 1
    return phrase[last].start()


def last_phrase(before: str) -> list[re.Match[str]]:
    """The last few words, as far back as only spaces part them and none ends in a particle."""
    phrase: list[re.Match[str]] = []
    end = len(before)
    for word in reversed(list(_WORD.finditer(before))[-LONGEST_PHRASE:]):
        if before[word.end() : end].strip(" -") or (phrase and _ends_a_phrase(word[0])):
            break
        phrase.append(word)
        end = word.start()
    return phrase[::-1]


def is_head(words: str) -> bool:
    """Whether it is a title and then a name, as a body's parenthesis gives them: 회장 한도윤."""
    title, *rest = words.replace(":", " ").split() or [""]
    name = next((word for word in rest if word not in HEADS), "")
    is_name = is_korean_name(name) or (len(name) in (1, 2) and name[0] in SURNAMES) or sounds_foreign(name)
    return title.endswith(HEADS) and is_name and (title in HEADS or not name.endswith(HEADS))


def ends_in_honorific(before: str) -> bool:
    return bool(_PERSON.search(before))


def is_unknown(word: str) -> bool:
    """Whether the tagger can only break the word into scraps, as it does a foreign name: 압두 + 라 + 힘."""
    found = morphemes(word)
    has_scraps = sum(len(each.form) == 1 for each in found) > 1
    return word.isalpha() and (has_scraps or not all(each.is_nominal and each.meaning != "인명" for each in found))


def is_place(word: str) -> bool:
    return word in _DISTRICTS or (word.endswith(tuple("시군구도")) and word[:-1] in _DISTRICTS)


def introduces_person(word: str) -> bool:
    """Whether it is a role, a relation or a team: what stands before a name."""
    return word.endswith(ROLES) or word in PEOPLE or word in TEAMS or word.endswith(("출신", "소속", "국적", "학자"))


def _is_title(word: str) -> bool:
    """Whether a name may stand before it. 할머니 and 할아버지 are used so, as other kinship terms are not."""
    return (word.endswith(ROLES) and not is_korean_name(word)) or word in ("할머니", "할아버지")


def _is_name(words: list[str], index: int) -> bool:
    word = words[index]
    if _is_no_name(word) or _HONORIFIC_ALONE.fullmatch(word):
        return False
    is_full_name = is_korean_name(word) or _is_listed_name(word) or (index > 0 and _continues_name(words, index))
    return is_full_name or word in SURNAMES or bool(ANONYMOUS.fullmatch(word))


def _continues_name(words: list[str], index: int) -> bool:
    """Whether the word before this one belongs to the same name: a foreign one, or 허 준 in two words."""
    word, earlier = words[index], words[index - 1]
    is_prefix = word in SURNAMES and earlier in _PREFIXES
    if len(word) == 1 and earlier in SURNAMES and index == len(words) - 1 and not is_prefix:
        return True
    if earlier in FOREIGN_NAMES or _INITIALS.fullmatch(earlier):
        return not ANONYMOUS.fullmatch(word)
    if _is_no_name(earlier) or (word in FOREIGN_NAMES and index < len(words) - 1):
        return False
    if index > 1 and words[index - 2] in FOREIGN_NAMES:
        return True
    # 코스타 only ends like the title 스타.
    is_common = word in ROLES or word in PLACES or (introduces_person(word) and not sounds_foreign(word))
    is_korean = is_korean_name(word) and not (may_be_foreign(word) and sounds_foreign(earlier))
    is_whole = is_korean or ANONYMOUS.fullmatch(word) or word.endswith("씨") or is_common
    # Where a foreign name starts is unknown, and an age does less harm before a noun too many than inside the name.
    is_foreign = sounds_foreign(word) or len(word) > 3 - word.isalpha() or (len(word) > 1 and index < len(words) - 1)
    may_belong = is_noun(earlier) or sounds_foreign(earlier) or may_be_foreign(earlier) or earlier[1:] == "만"
    if is_whole or not earlier.isalpha():
        return False
    if _is_listed_name(earlier) and not is_korean_name(earlier):
        return True
    may_be_surname = len(word) > 2 or word in _SURNAMES_ABROAD or may_be_foreign(word)
    return may_belong if is_foreign else sounds_foreign(earlier) and may_be_surname


def _is_listed_name(word: str) -> bool:
    return len(word) > 1 and [each.meaning for each in morphemes(word)] == ["인명"]


def _is_no_name(word: str) -> bool:
    return word in PLACES or introduces_person(word)


def _ends_a_phrase(word: str) -> bool:
    if word in FOREIGN_NAMES or word in SURNAMES or word.endswith(("학과", "교육과")):
        return False
    is_foreign = len(word) == 3 and word.endswith("인") and sounds_foreign(word) and not introduces_person(word[:-1])
    is_doubtful = word.endswith(_MAY_END_A_PHRASE) and not (is_korean_name(word) or is_foreign)
    return word in ADVERBS or is_adnominal(word) or bool(_ENDS_A_PHRASE.search(word) or is_doubtful)
