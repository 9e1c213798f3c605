"""Which words are bare nouns, and where a run of them starts: 열린 | 한빛 여자 오픈. In doubt a word is no noun."""

import re
from functools import lru_cache

from pipeline.korean.hangul import final_of, is_syllable
from pipeline.korean.names import PLACES, ROLES, SURNAMES, is_korean_name, sounds_foreign
from pipeline.korean.verbs import is_adjective, is_verb, stem_of_infinitive, with_last_final
from pipeline.restyle import lexicon
from pipeline.restyle.qualifiers import VERBAL_NOUNS

FALSE_PARTICLES = lexicon.nouns("false_particles.txt")
ADVERBS = lexicon.words("adverbs.txt")
# These end nouns as often as they are particles or endings: 종가, 공매도, 미승인.
AMBIGUOUS_ENDINGS = tuple("도가이의과와인운")
# The shared list has only the adjectives that end in a vowel or ㄹ.
_CLOSED_STEMS = (*"없않같많좋싫높낮맑밝깊얕넓좁짧작적늦옳짙", "괜찮")
_DETERMINERS = tuple("이그두세네양새올")

_PARTICLE = r".[은는이가을를의에엔와과]|.[^프유트진크]로|[^\d십백천][도만]|부터|까지|처럼|마저|조차|보다"
_ADNOMINAL = r".[는은던된될한할운인]|[어아러려겨여워뤄]진|^[된한할낸큰준온간난딴둔쓴뺀본든산친]"
_CONNECTIVE = (
    r"[에해어아여워려면고라로돼져쳐겨혀와]서|.[고며면게데니나다히듯여돼냐]"
    r"|[하되고지]자|도록|[받맞삼담잡찾놓]아|[들있없얻]어"
)
_NO_NOUN = re.compile(rf"(?:{_PARTICLE}|{_ADNOMINAL}|{_CONNECTIVE})$")
# A word, or the part of one after a bullet, a comma or an opening mark
_WORD = re.compile(r"[^\s,:;…△▲▷▶○●□■◇◆'‘’\"“”「」『』〈〉《》<>]+")


@lru_cache(maxsize=8192)
def is_noun(word: str) -> bool:
    """Whether the word has neither a particle nor a verb's ending."""
    is_listed = word in PLACES or word in FALSE_PARTICLES or word in VERBAL_NOUNS or word.endswith(ROLES)
    return word not in ADVERBS and (is_listed or not (_NO_NOUN.search(word) or _is_inflected(word)))


def is_stem(stem: str) -> bool:
    return is_verb(stem) or is_adjective(stem) or stem in _CLOSED_STEMS


def is_subject(word: str) -> bool:
    return word.endswith(("이", "가")) and not is_noun(word)


def is_topic(word: str) -> bool:
    """계획은, but not the verb 받는."""
    stem = word[:-1]
    return word.endswith(("은", "는")) and len(stem) > 1 and not is_noun(word) and is_noun(stem) and not is_stem(stem)


def is_adnominal(word: str) -> bool:
    """Whether it is a verb that describes the noun after it: 끼는, 만든, 열린. A topic's 은 or 는 passes too."""
    if is_noun(word) or not is_syllable(word[-1]) or (is_korean_name(word) and word[-1] not in "는던된"):
        return False
    is_loanword = word.endswith(("인", "운")) and sounds_foreign(word)
    return final_of(word[-1]) in ("ㄴ", "ㄹ") and not word.endswith(("을", "를", "만")) and not is_loanword


def noun_phrase_start(before: str, most_words: int) -> int | None:
    """Where the run that ends the text starts, or its last words if it is longer. None if the text ends in a mark."""
    words = list(_WORD.finditer(before))[::-1]
    if not words or words[0].end() < len(before):
        return None
    for word, earlier in zip(words[:most_words], [*words[1:], None], strict=False):
        if not earlier or before[earlier.end() : word.start()] != " ":
            break
        if earlier[0] in _DETERMINERS and before[earlier.start() - 1 : earlier.start()] in ("", " "):
            return earlier.start()
        if not _joins(earlier[0], word[0]):
            break
    return word.start()


def _joins(word: str, following: str) -> bool:
    """Whether a word belongs to the next one's phrase, as a name does before its title and 지구의 before 날."""
    if word == "및" or following == "및":
        return True
    if len(word) > 2 and word.endswith("과"):
        return False  # 한빛과, though 검사결과 is a noun
    if following == "날" or (following.endswith(("전", *ROLES)) and (word in SURNAMES or is_korean_name(word))):
        return word not in ADVERBS and not word.endswith(("는", "된", "던"))
    # A date, or the count of something else: the 7명 of 교수 7명 학생 2명, but not of 7명 출석.
    is_apart = word[0].isdigit() and word.endswith(tuple("년일월간" if following in VERBAL_NOUNS else "년일월간명곳건"))
    return (
        (len(word) > 1 or word in "전설" or len(following) == 1)
        and word[-1].isalnum()
        and is_noun(word)
        and not is_apart
    )


def _is_inflected(word: str) -> bool:
    """열린, 펼칠 and 밝혀."""
    if len(word) < 2 or not all(map(is_syllable, word)):
        return False
    if final_of(word[-1]) in ("ㄴ", "ㄹ"):
        stems = with_last_final(word, ""), with_last_final(word, "ㄹ")
        return any(map(is_stem, stems))
    return stem_of_infinitive(word) is not None
