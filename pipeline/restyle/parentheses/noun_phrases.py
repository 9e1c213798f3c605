"""Where a run of bare nouns starts, so that words can be put before all of it: 열린 | 한빛 여자 오픈.

In doubt a word is left out of the run. Words that land inside a name are clumsy, but past a verb they change clause.
"""

import re

from pipeline.korean.hangul import final_of, is_syllable, with_final
from pipeline.korean.names import PLACES, ROLES, is_korean_name
from pipeline.korean.quotes import QUOTATION_MARKS
from pipeline.korean.verbs import is_adjective, is_verb, stem_of_infinitive
from pipeline.restyle import lexicon

# In words: 2024 한빛 프로 골프 투어 챔피언십
LONGEST_NOUN_PHRASE = 7

_ADVERBS = lexicon.words("adverbs.txt")
_RELATIONS = lexicon.words("relations.txt")
FALSE_PARTICLES = lexicon.nouns("false_particles.txt")

_BULLETS = "△▲▷▶○●□■◇◆"
_PARTICLE = r".[은는이가을를의에와과]|.[^프유트진크]로|[^\d십백천][도만]|부터|까지|처럼|마저|조차"
_ENDING = (
    r"[에해어아여워려면고라로돼져쳐겨혀와]서|.[고며면게데니나다히듯던된한할운인여돼]"
    r"|[하되고]자|도록|[받맞삼담잡찾놓]아|[들있없얻]어|[어아러려겨여워뤄]진|^[된한할낸큰준온간난딴둔쓴뺀]"
)
_TIME = r"\d(?:[일월]|[년월일주]간|개월간?)"
_HEAD_COUNT = r"\d[명곳건]"
_CLOSED = re.compile(rf"(?:{_PARTICLE}|{_ENDING}|{_TIME}|{_HEAD_COUNT}|[^\w'’」』])$")


def noun_phrase_start(before: str) -> int | None:
    """Where the run that ends the text starts, if it is short enough to be sure of. It stays inside a quotation."""
    words = list(re.finditer(r"\S+", before))[::-1]
    for word, earlier in zip(words[:LONGEST_NOUN_PHRASE], [*words[1:], None], strict=False):
        cuts_quotation = sum(char in QUOTATION_MARKS for char in before[word.start() :]) % 2
        if cuts_quotation and word[0][0] in QUOTATION_MARKS:
            return word.start() + 1
        if word[0][0] in _BULLETS:
            return None if cuts_quotation else word.start() + 1
        if not earlier or _closes_phrase(earlier[0], word[0]):
            return None if cuts_quotation else word.start()
    return None


def _closes_phrase(word: str, following: str) -> bool:
    """The 의 of 지구의 날 closes nothing, and nor does the last syllable of a name before its title."""
    is_name = is_korean_name(word) and word.endswith(("인", "린", "운", "한")) and following.endswith(("전", *ROLES))
    if is_name or following == "날" or word in PLACES or word in FALSE_PARTICLES:
        return False
    if word in _RELATIONS:
        return word != "전" or not following.endswith(ROLES)
    return word in _ADVERBS or bool(_CLOSED.search(word)) or _is_inflected(word)


def _is_inflected(word: str) -> bool:
    """열린, 펼칠 and 밝혀."""
    if len(word) < 2 or not all(map(is_syllable, word)):
        return False
    if final_of(word[-1]) in ("ㄴ", "ㄹ"):
        stem = word[:-1] + with_final(word[-1], "")
        return is_verb(stem) or is_adjective(stem)
    return stem_of_infinitive(word) is not None
