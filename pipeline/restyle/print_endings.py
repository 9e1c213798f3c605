"""Print may end a sentence without its predicate: …때문. …했다고. A listener needs it said."""

import re

from pipeline.korean.hangul import PAST, final_of, is_syllable
from pipeline.korean.names import sounds_foreign
from pipeline.korean.sentence_endings import is_itemised
from pipeline.korean.verbs import with_bieup, with_last_final
from pipeline.restyle.noun_phrases import is_noun, is_stem, is_topic
from pipeline.restyle.qualifiers import VERBAL_NOUNS

# 했다고, "…"라고, but not the nouns 사고 and 창고
_HEARSAY = re.compile("""(?:[가-힣](?:다|이라|거라|니라)|[’'”"](?:이?라)?)고$""")
# What an interviewer leaves open: 궁금한데, and the questions 꼽는다면 and 없는지
_REMARKS = ("는데", "은데", "한데", "인데", "텐데", "던데", "거든")
_QUESTIONS = ("다면", "이라면", "자면", "는지", "을지", "인지", "한지")
_ADJECTIVES = ("필요", "중요", "가능", "궁금", "불가피", "듯")
# Before a noun such as 취득, these make a verb of it: 채권을 취득.
_ARGUMENTS = ("을", "를", "에", "에서", "에게", "로", "히", "게", "고", "며", "면")
# These take the copula as a noun does. So do 까지 and 부터, after a topic: 임기는 내년까지.
_COMPLEMENTS = ("등", "중", "때", "정도", "기준")
_NOUNS_OF_VERBS = ("웃음", "울음", "죽음", "믿음", "물음", "얼음", "걸음", "묶음", "볶음", "녹음", "잡음")
# 반말, which stays as it is: 좋겠지, 왔네, 갈래
_SPEECH = re.compile(rf"(?:{PAST}[지네어군]?|[없않하되][지네]|[거이]야|걸로|[없싶]어|[할갈볼][래걸지]|[냐니까라랴다])$")


def completed(before: str, word: str) -> str | None:
    """The last word of a sentence that has a stop and no predicate, with one. None leaves it as it is."""
    earlier = before.split()
    previous = earlier[-1] if earlier else ""
    if _HEARSAY.search(before[-2:] + word):
        return f"{word} 합니다"
    if not previous:
        return f"{word}입니다" if word[0].isdigit() and not word[-1].isdigit() else None
    if word.endswith(_REMARKS):
        return f"{word}요"
    if is_topic(word) or (word.endswith(_QUESTIONS) and len(word) > 2):
        return f"{word}요?"
    if word.endswith(_ADJECTIVES):
        return f"{word}합니다"
    if word.endswith(("하기도", "되기도")):
        return f"{word} 했습니다"
    if word.endswith("음") and word not in _NOUNS_OF_VERBS and (is_itemised(word) or _is_closed_stem(word[:-1])):
        return with_bieup(word[:-1], "니다")
    if is_itemised(word) and word.endswith(("함", "됨", "임")):
        return with_bieup(with_last_final(word, ""), "니다")
    if word in ("수", "수도", "것") and is_syllable(previous[-1]) and final_of(previous[-1]) == "ㄹ":
        return _after_future_form(earlier, word)
    if word in VERBAL_NOUNS and previous.endswith(_ARGUMENTS) and not is_noun(previous):
        return f"{word}합니다"
    if word.isdigit() and previous == "향년":
        return f"{word}세입니다"
    is_speech = _SPEECH.search(word) and not (
        sounds_foreign(word) and not word.endswith(("다", "달라", "몰라", "으랴"))
    )
    if is_speech or word[-1].islower():
        return None
    is_limit = word.endswith(("까지", "부터")) and (word[0].isdigit() or any(map(is_topic, earlier)))
    return f"{word}입니다" if is_limit or is_noun(word) or word.endswith(_COMPLEMENTS) else None


def _is_closed_stem(stem: str) -> bool:
    """Only a stem that ends in a consonant takes 음: 맑음, but not 마음."""
    return is_syllable(stem[-1:]) and bool(final_of(stem[-1])) and is_stem(stem)


def _after_future_form(earlier: list[str], word: str) -> str:
    """생길 수도 is a chance. 오를 것 is a forecast, but with no subject, or in a horoscope, 조심할 것 is advice."""
    if word != "것":
        return f"{word} 있습니다"
    has_subject = any(is_topic(each) or (each.endswith(("이", "가")) and not is_noun(each)) for each in earlier)
    is_horoscope = any(each.endswith(("년생", "띠")) for each in earlier)
    is_forecast = earlier[-1].endswith(("될", "있을", "없을")) or (
        has_subject and not is_horoscope and earlier[-1] != "말"
    )
    return "것입니다" if is_forecast else "것을 권합니다"
