"""People's names: where one starts, so that an age or 가명 is said before all of it."""

import re
from itertools import pairwise

from pipeline.korean.hangul import decompose, is_syllable
from pipeline.korean.names import SURNAMES
from pipeline.restyle import lexicon

PLACES = lexicon.words("places.txt")
TITLES = tuple(lexicon.words("titles.txt"))
PEOPLE = lexicon.words("people.txt")
_GIVEN_NAMES = lexicon.words("given_names.txt")
_NAME_ENDINGS = lexicon.words("name_endings.txt")
_NOUN_ENDINGS = "도체당차팀량률액품류법병점력값층폰촌"
_TEAMS = lexicon.words("teams.txt")

HONORIFIC = "(?:씨|군|양|옹|님)"
# A name with its office: 한도윤 한빛전자 전 대표
LONGEST_PHRASE = 5

# 김모, J.D., 정○○
_WORD = re.compile(r"(?:[A-Z]\.){1,3}[A-Z]?|[^\W_ㆍ]+[○*]*")
_INITIALS = re.compile(r"(?:[A-Z]\.){1,3}[A-Z]?")
_HONORIFIC_ALONE = re.compile(f"모?{HONORIFIC}|모|전|신임")
_ANONYMOUS = re.compile(f"(?:[A-Zㄱ-ㅎ]|[가-힣]{{1,2}}모|[가-힣]아무개|[가-힣][○ㅇO*]{{1,2}})모?{HONORIFIC}?")
_ENDS_A_PHRASE = re.compile(
    "(?:[는을를의에며던된할]|[운는은런한인]데|^로|으로|부터|에게|에서|까지|보다|처럼|[르하되으]면|지만)$"
)
# Surnames that before another surname are "this", "former", "the late" and the like: 고 김(80)씨
_PREFIXES = frozenset("이전고현한구신모두")
_ADVERBS = ("그", "또", "그러나", "어느", "함께", "먼저", "드디어", "스스로", "다시", "모두", "이미", "이제", "우리")
# Open syllables end Korean particles and words for people too: 시구자, 선수도, 이후.
_KOREAN_LAST_SYLLABLES = tuple("이가도로자수사주후기부지")
# These end names too: 김하은, 박민서.
_MAY_END_A_PHRASE = re.compile("[은서고와과한인]$")
# For each vowel, the initials with which it is common in transcriptions and all but unknown in hanja.
_FOREIGN_INITIALS = {"ㅔ": "ㄴㄷㄹㅁㅂㅇㅌㅍㅎ", "ㅓ": "ㄴㄹㅁㅌㅍ", "ㅣ": "ㄷㅌ", **dict.fromkeys("ㅑㅕㅛㅠ", "ㅅ")}
_OPEN_RHYMES = frozenset((vowel, "") for vowel in "ㅏㅑㅔㅗㅛㅜㅠㅣ")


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


def looks_like_name(word: str) -> bool:
    """Whether a word has the shape of a person's name, as few nouns do: 한도윤 and 도윤, but not 반도체 or 배추."""
    is_korean = word[-1] in _NAME_ENDINGS if len(word) == 2 else is_korean_name(word) and word[-1] not in _NOUN_ENDINGS
    is_foreign = sounds_foreign(word) or word in _GIVEN_NAMES or (len(word) > 2 and _may_be_foreign(word))
    return is_korean or is_foreign or bool(_ANONYMOUS.fullmatch(word))


def introduces_person(word: str) -> bool:
    """Whether it is a role, a relation or a team: what stands before a name."""
    return word.endswith(TITLES) or word in PEOPLE or word in _TEAMS


def is_korean_name(word: str) -> bool:
    has_surname = (len(word) == 3 and word[0] in SURNAMES) or (len(word) == 4 and word[:2] in SURNAMES)
    return has_surname and not sounds_foreign(word[1:])


def sounds_foreign(word: str) -> bool:
    """Whether it has a syllable such as 크, 데, 머 or 티, or the doubled ㄹ of 밀라."""
    syllables = [decompose(char) for char in word if is_syllable(char)]
    return any(
        initial == "ㅋ" or (vowel == "ㅡ" and not final) or initial in _FOREIGN_INITIALS.get(vowel, "")
        for initial, vowel, final in syllables
    ) or any(first[2] == second[0] == "ㄹ" and second[1] in "ㅏㅣㅗ" for first, second in pairwise(syllables))


def _may_be_foreign(word: str) -> bool:
    """Whether it is all open syllables with plain vowels, as 나오키 is and few Korean nouns are."""
    is_open = all(is_syllable(char) and decompose(char)[1:] in _OPEN_RHYMES for char in word)
    return is_open and len(word) > 1 and not word.endswith(_KOREAN_LAST_SYLLABLES)


def _is_title(word: str) -> bool:
    """Whether a name may stand before it. 할머니 and 할아버지 are used so, as other kinship terms are not."""
    return (word.endswith(TITLES) and not is_korean_name(word)) or word in ("할머니", "할아버지")


def _is_name(words: list[str], index: int) -> bool:
    word = words[index]
    if _is_no_name(word) or _HONORIFIC_ALONE.fullmatch(word):
        return False
    is_full_name = is_korean_name(word) or (index > 0 and _continues_name(words, index))
    return is_full_name or word in SURNAMES or bool(_ANONYMOUS.fullmatch(word))


def _continues_name(words: list[str], index: int) -> bool:
    """Whether the word before this one belongs to the same name: a foreign one, or 허 준 in two words."""
    word, earlier = words[index], words[index - 1]
    is_prefix = word in SURNAMES and earlier in _PREFIXES
    if len(word) == 1 and earlier in SURNAMES and index == len(words) - 1 and not is_prefix:
        return True
    if earlier in _GIVEN_NAMES or _INITIALS.fullmatch(earlier):
        return not _ANONYMOUS.fullmatch(word)
    if _is_no_name(earlier) or (word in _GIVEN_NAMES and index < len(words) - 1):
        return False
    if index > 1 and words[index - 2] in _GIVEN_NAMES:
        return True
    # 코스타 only ends like the title 스타.
    is_noun = word in TITLES or word in PLACES or (introduces_person(word) and not sounds_foreign(word))
    is_whole = is_korean_name(word) or _ANONYMOUS.fullmatch(word) or word.endswith("씨") or is_noun
    if sounds_foreign(word):
        return (sounds_foreign(earlier) or _may_be_foreign(earlier)) and not is_whole
    return sounds_foreign(earlier) and len(word) > 2 and not is_whole


def _is_no_name(word: str) -> bool:
    return word in PLACES or introduces_person(word)


def _ends_a_phrase(word: str) -> bool:
    if word in _GIVEN_NAMES or word in SURNAMES:
        return False
    is_doubtful = _MAY_END_A_PHRASE.search(word) and not is_korean_name(word)
    return word in _ADVERBS or bool(_ENDS_A_PHRASE.search(word) or is_doubtful)
