"""Where the amount, date, title or word that ends a text starts, so that other words can be put before all of it."""

import re

from pipeline.korean.dates import DATE
from pipeline.korean.morphemes import morphemes
from pipeline.korean.names import PLACES, is_korean_name, person_at, sounds_foreign
from pipeline.korean.numerals import NUMBER, SIGN
from pipeline.restyle.amounts import ABOUT, AMOUNT, ROUGHLY
from pipeline.restyle.noun_phrases import ADVERBS, FALSE_PARTICLES, is_noun, noun_phrase_start
from pipeline.restyle.parentheses.names import name_start
from pipeline.restyle.qualifiers import VERBAL_NOUNS

# In words: 2024 한빛 프로 골프 투어 챔피언십
LONGEST_PHRASE = 7
# In words. A longer run of nouns may be only the end of a name, or may hold more than the noun that is meant.
_LONGEST_SURE_PHRASE = 4
# A particle or the end of a clause, which describes nothing after it
ENDS_A_PART = ("", "JX", "JKS", "JKO", "JKB", "EC", "MAG", "MAJ")
# These mean nothing without the clause before them.
_BOUND_NOUNS = ("것", "때", "곳", "수", "데", "수준", "정도", "이상", "이하", "등")
# Nouns and determiners that say when or how many, and are no part of a name.
_OUTSIDE_PHRASES = (
    "과거",
    "기존",
    "여러",
    "대다수",
    "대부분",
    "도중",
    "동안",
    "하루",
    "이른바",
    "일명",
    "종전",
    "직후",
    "이상",
    "이하",
    "역시",
    "유독",
    "사이",
    "밤사이",
)
_SUM_OR_SEASON = re.compile(r"\d.*(?:원|달러|시즌)")
# In letters
_LONGEST_SHORT_NOUN = 3
_LEAST_TAGGED = 16
# These describe a noun only together with the words before them.
_NEEDS_MORE = (
    *"인란든던",
    "있는",
    "없는",
    "않은",
    "않는",
    "대한",
    "위한",
    "관한",
    "따른",
    "인한",
    "다는",
    "라는",
    "의미의",
)
_ARGUMENTS = tuple(f"{particle} " for particle in "과와에로을를이가게")
_SPACED_WORD = re.compile(r"(\S+) ")
_LAST_SPACED_WORD = re.compile(r"(?<![\w.,])(\w+) $")

_LONGEST_UNIT = len("천만여 싱가포르 달러 가량")
_WORD_START = r"(?<![가-힣A-Za-z\d.,])"
# What belongs to the number after it: 영하 10도, 3분의 1, 12대 1, 1년 6개월, 1승 2패
_EARLIER_PART = r"(?:영[상하]|마이너스|플러스|\d[\d.,]{0,8}\s?(?:분의|대|시간|[승무분]|[명곳개] 중)|\d\d?년)\s"
_FINAL_AMOUNT = re.compile(
    rf"{_WORD_START}(?:{ABOUT}(?=\d))?(?:{_EARLIER_PART}){{0,2}}{SIGN}?(?:{NUMBER}\s?[~∼]\s?)?"
    rf"(?:{AMOUNT}|{NUMBER})(?:\s?{ROUGHLY})?$"
)
_FINAL_HOURS = re.compile(r"(?:\d\d?:\d\d[~∼-])?\d\d?:\d\d$")
_FINAL_DATE = re.compile(rf"{_WORD_START}{DATE}$")
# Any count, whatever its counter: 300그릇, 3천 그릇, 87개 업체, 여섯 명, 절반
_FINAL_COUNT = re.compile(
    r"\d[가-힣]{0,5}$|\d(?:[천만억여]{1,3}|[개대]의?)\s[가-힣]{1,4}$"
    r"|(?:절반|과반|(?<!\S)(?:한 [가-힣]{1,2}|(?:[두세네열양]|[다여]섯|일곱|여덟|아홉) (?:가지 )?[가-힣]{1,3}))$"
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


def phrase_start(before: str, *, ends_in_amount: bool = False) -> int | None:
    """Where the run of nouns that ends the text starts."""
    start = noun_phrase_start(before, LONGEST_PHRASE)
    if start is None or (before[start:] in _BOUND_NOUNS and not ends_in_amount):
        return None
    for word in list(_SPACED_WORD.finditer(before, start)):
        if _stands_apart(before, word):
            start = word.end()
    if clock := _FINAL_HOURS.search(before):
        return clock.start()
    starts = [start, amount_start(before) if ends_in_amount else date_start(before)]
    if before.endswith(("분기", "반기", "주", "기 말", "기 초")):
        starts.append(date_start(before[:start]))  # 지난해 1분기
    return min(each for each in starts if each is not None)


def is_sure(before: str, start: int, after: tuple[str, ...] = (*ENDS_A_PART, "ETM", "JKG")) -> bool:
    """Whether the phrase from `start` is short, and follows a word whose part of speech cannot belong to it."""
    return before[start:].count(" ") < _LONGEST_SURE_PHRASE and last_tag(before[:start].rstrip()) in after


def topic_start(before: str, start: int) -> int:
    """One short noun says little, so the word that describes it is taken along: 낮은 연봉, 상사와의 갈등, 두 달."""
    word = _LAST_SPACED_WORD.search(before, 0, start)
    if not word or len(before) - start > _LONGEST_SHORT_NOUN or word[1].endswith(_NEEDS_MORE):
        return start
    previous, tags = word[1], _tags(before, word)
    if previous in ("이번", "지난", "해당", "최근") or tags == ["MM"] or (previous[0].isdigit() and is_noun(previous)):
        return word.start()
    if tags == ["NNG"]:  # though it ends as a particle or a verb does: 수은, 최다
        return start if previous in ADVERBS or previous in _OUTSIDE_PHRASES else word.start()
    is_owner = tags[-1:] == ["JKG"] and len(previous) > 2
    # A verb says enough by itself only if it is made from a noun: 신청한 인원, but not 잡힌 목표.
    is_verb = tags[-2:] == ["XSV", "ETM"] and not before[: word.start()].endswith(_ARGUMENTS)
    is_adjective = tags[-2:] in (["VA", "ETM"], ["XSA", "ETM"]) and "보다" not in before
    return word.start() if is_owner or is_verb or is_adjective else start


def described_start(before: str, start: int) -> int:
    """Take along the word that describes the phrase, and its subject or object: 자녀가 없는 | 가구."""
    word = _LAST_SPACED_WORD.search(before, 0, start)
    if not word or _tags(before, word)[-1:] not in (["ETM"], ["JKG"]):
        return start
    if before[: word.start()].endswith(_ARGUMENTS) and (argument := _LAST_SPACED_WORD.search(before, 0, word.start())):
        first = phrase_start(before[: argument.end() - 2])
        return start if first is None else first
    return start if word[1].endswith(_NEEDS_MORE) else word.start()


def last_tag(text: str, following: str = "") -> str:
    """The part of speech in which the text ends. A word that follows it helps to tell."""
    words = text[text.rfind(" ", 0, max(len(text) - _LEAST_TAGGED, 0)) + 1 :]
    tags = [each.tag for each in morphemes(words + following) if each.end <= len(words)]
    return tags[-1].rpartition("+")[2] if tags else ""


def _stands_apart(before: str, word: re.Match[str]) -> bool:
    """Whether a word that the lists take for a noun is yet no part of the phrase after it."""
    if word[1] in _OUTSIDE_PHRASES or word[1].endswith(("에선", "에는")) or _SUM_OR_SEASON.fullmatch(word[1]):
        return True
    if word[1].isdigit() and before[: word.start()].endswith(":"):
        return True  # the minutes of a time
    is_listed = word[1] in FALSE_PARTICLES or word[1] in VERBAL_NOUNS or word[1] in PLACES or len(word[1]) == 1
    is_name = is_korean_name(word[1]) and person_at(word[1], 0) is not None and word[1][-1] not in "이가"
    if is_listed or is_name or (sounds_foreign(word[1]) and not word[1].endswith("에")):
        return False
    return "".join(_tags(before, word)[-1:]).startswith(("EC", "EF", "ETM", "MAG", "JKS", "JKB", "JX"))


def _tags(before: str, word: re.Match[str]) -> list[str]:
    """The tagger is shown no more than the last few words."""
    start = before.rfind(" ", 0, max(min(word.start() - 1, len(before) - _LEAST_TAGGED), 0)) + 1
    found = (each for each in morphemes(before[start:]) if word.start() < start + each.end < word.end())
    return [tag for each in found for tag in each.tag.split("+")]


def title_start(before: str) -> int | None:
    """Where the quoted words that end the text start."""
    return None if before[-1:].isalnum() else _start(_FINAL_TITLE, before)


def _start(pattern: re.Pattern[str], before: str) -> int | None:
    match = pattern.search(before)
    return match.start() if match else None
