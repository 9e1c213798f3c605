"""A hanja surname that stands for a person in a headline. Said as 이 or 한, it would be heard as another word."""

import re
from collections import Counter, defaultdict
from functools import lru_cache
from operator import itemgetter

from pipeline.facts import Article, Facts
from pipeline.korean.names import TITLE, looks_like_name
from pipeline.speak.context import CUES, char_before, followed_by, text_before
from pipeline.speak.reading import GUESSED, Reading, word_reading
from pipeline.speak.tables import pairs
from pipeline.tables import one_of

SURNAMES = pairs("hanja_surnames.txt")
_THINGS = {"金": "금", "韓": "한국"}
# The share of all mentions with a surname that must be of one person
_LEAST_SHARE = 2 / 3
_NEAR = 60
_OFFICE = one_of(CUES["high-office"])
# At the start of 한 전 장관, or of 한도윤 전 한빛당 대표
_MENTION = re.compile(
    rf"(?<![가-힣])(?=([가-힣])(?:([가-힣]{{2}})(?: [가-힣]{{1,8}}){{0,2}}?)? (?:전 )?(?(2)[가-힣]{{0,5}}?)({_OFFICE}))"
)
# A title, more hanja, or the bracket that closes a gloss
_NOT_ALONE = re.compile(f" ?(?:{TITLE}|{one_of(CUES['after-surname'])})|[一-鿿)]")


def person(text: str, start: int, facts: Facts) -> Reading | None:
    """李 is the one 이 of whom the article speaks. 金 and 韓 are people only if it speaks less of gold and of Korea."""
    char, end = text[start], start + 1
    if char not in SURNAMES or char_before(text, start).isalpha() or _NOT_ALONE.match(text, end):
        return None
    name, mentions = _main_person(facts.article, SURNAMES[char])
    if char in _THINGS and (mentions <= len(facts.article.places(_THINGS[char])) or followed_by(text, end, "national")):
        return None
    # A name that stands near in full is someone else's, and 李 지명자 is whoever the article calls 이 지명자.
    following = text[end : end + 3].lstrip()[:2]
    is_called = following and facts.article.places(f"{SURNAMES[char]} {following}", in_compounds=True)
    spoken = SURNAMES[char] if is_called or name in text_before(text, end + _NEAR, 2 * _NEAR) else name
    return word_reading(text, end, spoken, "hanja", GUESSED, reworded=True)


@lru_cache(maxsize=8)
def _main_person(article: Article, surname: str) -> tuple[str, int]:
    """The full name of the person with most mentions, or else the surname, and how often it has a title."""
    text = "\n".join(article.texts.values())
    found = (match.groups("") for match in _MENTION.finditer(text) if match[1] == surname)
    mentions = [(given, title) for _, given, title in found if not given or looks_like_name(surname + given)]
    # 한 전 장관 is 한도윤 if no other 한 is named with that title.
    holders: dict[str, set[str]] = defaultdict(set)
    for given, title in mentions:
        holders[title] |= {given} - {""}
    people = Counter(given or (min(holders[title]) if len(holders[title]) == 1 else "") for given, title in mentions)
    given, count = max(people.items(), key=itemgetter(1), default=("", 0))
    return (surname + given, count) if count >= _LEAST_SHARE * len(mentions) else (surname, len(mentions))
