"""Which words are bare nouns, and where a run of them starts: 열린 | 한빛 여자 오픈. In doubt a word is no noun."""

import re

from pipeline.korean.hangul import final_of, is_syllable
from pipeline.korean.names import PLACES, ROLES, is_korean_name, person_at, sounds_foreign
from pipeline.korean.verbs import is_adjective, is_verb, stem_of_infinitive, with_last_final
from pipeline.restyle import lexicon
from pipeline.restyle.qualifiers import VERBAL_NOUNS

FALSE_PARTICLES = lexicon.nouns("false_particles.txt")
_ADVERBS = lexicon.words("adverbs.txt")

_PARTICLE = r".[은는이가을를의에와과]|.[^프유트진크]로|[^\d십백천][도만]|부터|까지|처럼|마저|조차|보다"
_ADNOMINAL = r".[는은던된될한할운인]|[어아러려겨여워뤄]진|^[된한할낸큰준온간난딴둔쓴뺀본든산친]"
_CONNECTIVE = (
    r"[에해어아여워려면고라로돼져쳐겨혀와]서|.[고며면게데니나다히듯여돼냐]"
    r"|[하되고]자|도록|[받맞삼담잡찾놓]아|[들있없얻]어"
)
_NO_NOUN = re.compile(rf"(?:{_PARTICLE}|{_ADNOMINAL}|{_CONNECTIVE})$")
# A word, or the part of one after a bullet, a comma or an opening mark
_WORD = re.compile(r"[^\s,:;…△▲▷▶○●□■◇◆'‘’\"“”「」『』〈〉《》<>]+")


def is_noun(word: str) -> bool:
    """Whether the word has neither a particle nor a verb's ending."""
    is_listed = word in PLACES or word in FALSE_PARTICLES or word in VERBAL_NOUNS or word.endswith(ROLES)
    return word not in _ADVERBS and (is_listed or not (_NO_NOUN.search(word) or _is_inflected(word)))


def is_adnominal(word: str) -> bool:
    """Whether it is a verb that describes the noun after it: 끼는, 만든, 열린. A topic's 은 or 는 passes too."""
    if is_noun(word) or not is_syllable(word[-1]) or (is_korean_name(word) and word[-1] not in "는던된"):
        return False
    is_loanword = word.endswith(("인", "운")) and sounds_foreign(word)
    return final_of(word[-1]) in ("ㄴ", "ㄹ") and not word.endswith(("을", "를", "만")) and not is_loanword


def noun_phrase_start(before: str, most_words: int) -> int | None:
    """Where the run that ends the text starts. None if it has more words than this, or the text ends in a mark."""
    words = list(_WORD.finditer(before))[::-1]
    if not words or words[0].end() < len(before):
        return None
    for word, earlier in zip(words[:most_words], [*words[1:], None], strict=False):
        if not earlier or before[earlier.end() : word.start()] != " " or not _joins(earlier[0], word[0]):
            return word.start()
    return None


def _joins(word: str, following: str) -> bool:
    """Whether a word belongs to the next one's phrase, as a name does before its title and 지구의 before 날."""
    if following == "날" or (following.endswith(("전", *ROLES)) and (len(word) == 1 or person_at(word, 0))):
        return word not in _ADVERBS
    return word[-1].isalnum() and is_noun(word) and not (word[0].isdigit() and word.endswith(tuple("일월간명곳건")))


def _is_inflected(word: str) -> bool:
    """열린, 펼칠 and 밝혀."""
    if len(word) < 2 or not all(map(is_syllable, word)):
        return False
    if final_of(word[-1]) in ("ㄴ", "ㄹ"):
        stems = with_last_final(word, ""), with_last_final(word, "ㄹ")
        return any(is_verb(stem) or is_adjective(stem) for stem in stems)
    return stem_of_infinitive(word) is not None
