"""Print may end a sentence without its predicate: …때문. …했다고. …마치 꿈처럼. A listener needs it said.

The last morpheme decides. A noun takes the copula, an informal ending takes 요, and a particle or a connective, which
ends an afterthought, takes 말입니다. Where the voice or the mood of the missing predicate is in doubt, none is added.
"""

import re

from pipeline import tables
from pipeline.korean.hangul import final_of, has_final, is_syllable
from pipeline.korean.morphemes import listed_as, morphemes
from pipeline.korean.verbs import (
    is_infinitive,
    opened,
    opened_infinitive,
    stem_of_infinitive,
    with_bieup,
    with_last_final,
)
from pipeline.restyle.endings import HOMOGRAPHS
from pipeline.restyle.fragments import Fragment, Time, analysed, states_a_question
from pipeline.restyle.noun_phrases import is_adnominal, is_noun, is_stem, is_subject, is_topic
from pipeline.restyle.qualifiers import VERBAL_NOUNS

_KINDS = {
    noun: kind for kind, nouns in tables.rows("pipeline.restyle", "predicate_nouns.tsv") for noun in nouns.split()
}
# 했다고, "…"라고, but not the nouns 사고 and 창고
_HEARSAY = re.compile("""(?:[가-힣](?:다|이라|거라|니라)|[’'”"](?:이?라)?)고$""")
# What an interviewer leaves open: 꼽는다면, 없는지
_QUESTION = re.compile("(?:.(?:다면|자면|[는을인한]지)|이라면)$")
_INFORMAL = re.compile("(?:데|거든|잖아|[군네지나서고만니까돼]|[을할볼줄갈]게)$")
_AFTERTHOUGHT = re.compile("(?:[며면게록도가에]|면서|거나|[으테이]니|[하여]여|위해)$")
# The predicate is there already, and the last words trail it: 문제죠, 그거는.
_ALREADY_POLITE = re.compile(r"(?:니다|[어아예에데네세나든까]요|죠),? (?:\S+ ){0,2}$")
_SOUND = re.compile(r"(..?)\1{1,9}")  # 똑똑똑, 덜컹덜컹
_ADJECTIVES = ("필요", "중요", "가능", "궁금", "불가피", "듯")
_ASKING = ("언제", "어디", "누구", "얼마", "무엇")
_DEGREES = ("너무", "매우", "몹시", "무척")
_WISH = re.compile("(?:기를|[하되말있없않시주보]길)$")
# What ends in 야 and is no 해야: 돈이야, 이제야, 끝난 뒤에야
_NO_DUTY = re.compile("(?:[이거뭐니에제로]|에서|고서|고 나서)야$")
_NOUNS_IN_YA = ("가야", "내야", "여야", "시야")
# Before these 바람 is a wish, and no wind.
_ASKED_FOR = ("이용", "참고", "참조", "양해", "협조", "확인", "문의", "유의", "주의", "숙지", "연락")
_CAREFULLY = ("철저히", "신중히", "꼼꼼히", "철저하게", "신중하게", "꼼꼼하게")
# Nobody can be advised to do these: 오를 것, 나아질 것.
_HAPPENS = re.compile("(?:될|[있없좋많]을|[어아해워려]질|생길|로울|올|오를|늘어날|줄어들|걸릴|만날|얻을|못할)$")
_HEEDED = ("조심할", "주의할", "유의할", "명심할", "삼갈", "챙길", "확인할", "참고할", "해볼")
_ADVISING = ("가급적", "되도록", "가능하면", "미리미리")
_DEMANDS = ("하나, ", "첫째", "둘째", "셋째", "넷째", "다섯째")
# These open a limit on the sentence before, and no question: 적어도 아직은.
_LIMITING = ("적어도 ", "최소한 ", "물론 ", "단, ", "다만 ", "만일 ")
_SPANS = ("년", "개월", "달", "주", "주일", "하루", "이틀", "사흘", "나흘", "열흘", "보름", "시간")
_TRAILING = ("만큼", "듯이", "이유로")
# As nouns these are far commoner than as proposals.
_NOUNS_IN_JA = ("적자", "남자", "피자", "감자", "신자")
_GIVES_A_REASON = re.compile("(?:으|이|하|되)니,? ")


def completed(before: str, word: str, stop: str = ".") -> str | None:
    """The last word of a sentence that has no polite predicate, with one. None leaves it as it is."""
    if _ALREADY_POLITE.search(before) or word[-1].islower():
        return None
    if word.endswith("다"):
        return f"{word}입니다" if word in ("최다", "과다") and stop == "." and before.strip() else None
    if stop == "." and word.endswith("지") and states_a_question(before, word):
        return f"{word}입니다"
    if _HEARSAY.search(before[-2:] + word):
        if stop == "?":
            return f"{word}요"
        # Words in quotation marks trail the sentence before, which has the verb: 그는 묻는다. "…"고.
        is_quoted = any(mark in (before + word)[-4:] for mark in '’”"')
        is_own = "다, " in before or any(each in ("나는", "저는", "누가") for each in before.split()[:2])
        return f"{word} 말입니다" if is_quoted or is_own else f"{word} 합니다"
    if not before.strip():
        return f"{word}입니다" if stop == "." and word[0].isdigit() and not word[-1].isdigit() else None
    fragment = analysed(before, word)
    if not fragment:
        return None
    if word in ("수", "수도") and fragment.follows_a_future_form:
        return f"{word} 있습니다"
    if stop != "?" and (advice := _as_advice(fragment)):
        return advice
    if stop != "?" and (told := _by_the_word_before(fragment)):
        return told
    if word[1:] == "자" and word in HOMOGRAPHS and not fragment.is_described and stop != "?":
        return _noun_or_proposal(fragment)
    if _ends_in_a_noun(fragment):
        return _after_noun(fragment, stop)
    if stop == "?":
        takes_yo = fragment.tag.startswith(("J", "EF", "EC")) and len(word) > 1 and not word.endswith(("라", "야"))
        return f"{word}요" if takes_yo else None
    if fragment.tag.startswith("J") or word.endswith(_TRAILING):
        return _after_particle(fragment, stop)
    return _after_verb(fragment) if fragment.tag in ("EF", "EC", "ETN") else None


def _as_advice(fragment: Fragment) -> str | None:
    """서둘러야, 잊지 마라, 문단속 철저히 and 건강하길. MeCab takes many of these for nouns."""
    word = fragment.word
    if word[1:].endswith(("어야", "아야", "해야", "돼야")):
        return f"{word} 합니다"
    if fragment.is_described and word != "그대로":
        return None
    if word in ("마라", "마") and fragment.earlier[-1].endswith(("지", "치", "지는", "지도", "걱정")):
        return "마십시오"
    if word.endswith("야"):
        return f"{word} 합니다" if _is_a_duty(fragment) else None
    if _WISH.search(word) or (word.endswith("기") and fragment.tag == "ETN" and fragment.is_a_horoscope):
        return f"{word} 바랍니다"
    if word == "바람" and fragment.earlier[-1] in _ASKED_FOR:
        return "바랍니다"
    is_a_manner = word.endswith(("히", "대로")) or (word.endswith("게") and fragment.tag in ("EC", "EF"))
    if word in _CAREFULLY or (is_a_manner and fragment.advises):
        return f"{word} 해야 합니다"
    return f"{word} 하십시오" if word.endswith("도록") and fragment.advises else None


def _is_a_duty(fragment: Fragment) -> bool:
    word, previous = fragment.word, fragment.earlier[-1]
    if _NO_DUTY.search(f"{previous} {word}") or (word in _NOUNS_IN_YA and not fragment.follows_an_argument):
        return False
    if word in ("해야", "돼야") or stem_of_infinitive(word[:-1]):
        return True
    return not word.endswith(("지야", "다야")) and morphemes(f"{word} 한다")[-2].tag.endswith("EC")


def _by_the_word_before(fragment: Fragment) -> str | None:
    """12년 만 and 가볼 만, and the root of an adjective: 반응은 싸늘, but not 인력 부족."""
    word, previous = fragment.word, fragment.previous
    if word == "만" and (previous.tag == "NNBC" or fragment.earlier[-1].endswith(_SPANS)):
        return "만입니다"
    if word == "만" and fragment.follows_a_future_form:
        return "만합니다"
    is_a_root = _KINDS.get(word) == "adjective" or (len(word) > 1 and listed_as(word) == {"XR"})
    return f"{word}합니다" if is_a_root and not (previous.is_nominal or fragment.is_described) else None


def _noun_or_proposal(fragment: Fragment) -> str | None:
    """적자 and 주자 with no object before them."""
    word, previous = fragment.word, fragment.previous
    is_auxiliary = word in ("하자", "주자", "치자") and fragment.follows_a_verb
    is_light = word == "하자" and previous.tag == "JX" and not fragment.awaits_a_noun
    if is_auxiliary or is_light or fragment.advises:
        return with_bieup(opened(word[:-1]), "시다")
    if word in _NOUNS_IN_JA:
        return None if fragment.follows_an_argument or fragment.has_object else f"{word}입니다"
    ends_a_compound = previous.is_nominal and not (word == "하자" and previous.form in VERBAL_NOUNS)
    return f"{word}입니다" if ends_a_compound or fragment.awaits_a_noun else None


def _ends_in_a_noun(fragment: Fragment) -> bool:
    """Before a stop MeCab hears an ending in 금지, and guesses at names. Its word is doubted where others disagree."""
    word, tag = fragment.word, fragment.tag
    if fragment.parts[-1].is_nominal:
        return word == "데" or not word.endswith((*_TRAILING, "대로", "데"))
    if not is_syllable(word[-1]) or word in VERBAL_NOUNS or word.endswith(("뿐", "씨", "누구나")):
        return True
    if tag == "ETN" and fragment.awaits_a_noun and not word.endswith(("음", "됨", "님", "임")):
        return not (fragment.follows_an_argument or fragment.follows_a_verb)  # 비결은 기다림
    if tag == "ETN" or any("VCP" in part.tag for part in fragment.parts):
        return word.endswith("기")
    if fragment.is_described and not tag.startswith("J") and len(fragment.parts) < 3:
        return not word.endswith(_TRAILING)
    if tag == "JKS" and is_topic(fragment.earlier[-1]):
        return True  # 본명은 한순이
    if not is_noun(word) or fragment.follows_an_argument:
        return False
    if word[0].isdigit() or not tag.startswith(("EF", "EC", "EP", "J")):
        return not _SOUND.fullmatch(word) and not (word[-1] in "아어" and is_stem(word[:-1]))
    parts = [each for each in morphemes(f"{word}입니다") if each.end <= len(word)]
    is_all_nouns = bool(parts) and parts[-1].end == len(word) and all(each.is_nominal for each in parts)
    return is_all_nouns and len(parts[-1].form) > 1 and not (len(word) == 2 and is_stem(word[0]))


def _after_noun(fragment: Fragment, stop: str) -> str | None:
    word, previous = fragment.word, fragment.earlier[-1]
    if stop == "?" or word in _ASKING:
        return None if fragment.follows_an_argument or fragment.follows_a_verb else f"{word}일까요"
    if stop == "!" and (not fragment.has_topic or fragment.before.count("‘") > fragment.before.count("’")):
        return None  # a call or a slogan
    if word.endswith(_ADJECTIVES) and (fragment.previous.tag != "JKG" or is_noun(previous)):
        return f"{word}합니다"
    if word in VERBAL_NOUNS and not fragment.is_described:
        rest = _after_verbal_noun(fragment)
        return rest and word + rest
    if word == "것" and fragment.follows_a_future_form:
        return _forecast_or_advice(fragment)
    if word == "바" and _recalls_a_deed(fragment):
        return "바 있습니다"
    if fragment.previous.tag == "JKO" and word.isalpha():
        # No noun takes an object, so this is a verb: 지급을 명함.
        return f"{word[:-1]}합니다" if word.endswith("함") else None
    if fragment.is_a_horoscope and word.endswith("라"):
        return None  # likelier a command than a noun
    return f"{word}세입니다" if word.isdigit() and previous == "향년" else f"{word}입니다"


def _after_verbal_noun(fragment: Fragment) -> str | None:
    """채권을 취득 is a verb, and 결과는 합격 a noun."""
    kind, previous = _KINDS.get(fragment.word), fragment.earlier[-1]
    names_a_doer = fragment.has_subject or (fragment.has_topic and not fragment.is_a_horoscope)
    is_asked = kind == "request" or (kind == "virtue" and fragment.advises)
    if kind == "reference" or (is_asked and not names_a_doer):
        return "하십시오"
    follows_its_subject = fragment.previous.tag == "JKS" and previous != "것이"
    # 이어지는 인구 감소 and 남은 건 졸업 are nouns.
    is_a_phrase = not fragment.is_a_horoscope and any(
        each == "건" or is_adnominal(each) for each in fragment.earlier[-2:]
    )
    is_told = kind in ("event", "record") and (follows_its_subject or not (fragment.has_topic or is_a_phrase))
    is_modified = fragment.follows_a_verb or fragment.follows_an_argument or previous.endswith(("들은", *_DEGREES))
    if fragment.awaits_a_noun and not fragment.has_object:
        return "입니다"
    if not (is_told or is_modified or fragment.follows_a_quotation):
        # 회사가 부담 may be a verb, and with a copula would say that the company is a burden.
        return None if follows_its_subject else "입니다"
    return _as_a_verb(fragment, kind, names_a_doer)


def _as_a_verb(fragment: Fragment, kind: str | None, names_a_doer: bool) -> str | None:
    """하다 or 되다, if the sentence shows which, and in which tense."""
    if fragment.follows_a_quotation and kind != "passive":
        return "했습니다"
    is_passive = kind == "passive" and not fragment.has_object
    if not (kind or fragment.has_object or fragment.is_a_horoscope):
        return None
    time = fragment.time
    if kind == "record" and time is not Time.NOT_PAST and not fragment.is_a_horoscope:
        # A month without its year may be yet to come: 신입생은 3월에 입학.
        is_undated = time is Time.UNSAID and fragment.earlier[-1].endswith(("월", "월에", "일에", "말에"))
        time = Time.IN_DOUBT if is_undated else Time.PAST
    if time is Time.IN_DOUBT:
        return None
    if time is Time.PAST and not fragment.is_a_horoscope:
        return "됐습니다" if is_passive else "했습니다"
    if is_passive:
        return "됩니다"
    return "하십시오" if fragment.advises and "말고" in fragment.earlier and not names_a_doer else "합니다"


def _forecast_or_advice(fragment: Fragment) -> str | None:
    """오를 것 is a forecast, and 조심할 것 advice. 결론을 낼 것 may be either, or a promise."""
    verb, earlier = fragment.earlier[-1], fragment.earlier
    if fragment.before.startswith(_DEMANDS):
        return None
    if verb == "말":
        return "것을 권합니다"
    if fragment.has_subject or _HAPPENS.search(verb) or (len(verb) > 1 and final_of(verb[-2]) == "ㅆ"):
        return "것입니다"
    is_reasoned = _GIVES_A_REASON.search(fragment.before) and not any(map(is_topic, fragment.clause))
    has_a_doer = fragment.has_topic or any(map(is_subject, earlier))
    is_heeded = verb.endswith(_HEEDED) and not has_a_doer
    if fragment.advises or is_reasoned or is_heeded or any(each in _ADVISING for each in earlier):
        return "것을 권합니다"
    return "것입니다" if has_a_doer else None


def _recalls_a_deed(fragment: Fragment) -> bool:
    """상을 받은 바, but not 이는 알려진 바 or 분위기 좋은 바."""
    previous, tags = fragment.earlier[-1], morphemes(f"{fragment.earlier[-1]} 바")
    is_a_verb = fragment.previous.tag.endswith("ETM") and not any(each.tag.startswith("VA") for each in tags)
    is_equated = fragment.before.startswith(("이는 ", "이것", "그것", "이게 ", "그게 "))
    return is_a_verb and not is_equated and not previous.endswith(("는", "던", "알려진"))


def _limits(fragment: Fragment) -> bool:
    """Whether it limits what was said before, where an interviewer's question would end the same way."""
    word, before = fragment.word, fragment.before
    if before.startswith(_LIMITING) or "다, " in before or word.endswith(("까지는", "아직은", "보기에는", "기억에는")):
        return True
    if not word.endswith("다면"):
        return False
    is_counterfactual = has_final(word[-3], "ㅆ") and word[-3] != "있"
    is_the_only_need = fragment.earlier[-1].endswith("만") and word in ("있다면", "없다면")
    is_a_proviso = is_the_only_need or (fragment.has_subject and word.endswith(("진다면", "된다면")))
    return (is_counterfactual and not word.endswith("있었다면")) or is_a_proviso


def _after_particle(fragment: Fragment, stop: str) -> str | None:
    word = fragment.word
    if word.endswith(("은", "는")):
        if _limits(fragment):
            return f"{word} 말입니다"
        return f"{word}요?" if stop == "." else None
    if word.endswith("기도"):
        return f"{word} 합니다" if fragment.time is Time.NOT_PAST or fragment.is_a_horoscope else f"{word} 했습니다"
    if word.endswith("도") and len(fragment.parts) > 1 and fragment.parts[-2].is_nominal:
        return None  # a subject without its verb: 우려의 목소리도
    if word.endswith(("까지", "부터")) and (word[0].isdigit() or fragment.has_topic):
        return f"{word}입니다"  # 임기는 내년까지
    # What has a topic of its own is no afterthought, and lacks a verb that only its writer knows: 내용은 누리집에서.
    # Nor is advice: 미루지 말고 실행을.
    lacks_a_verb = fragment.advises or (fragment.tag == "JKB" and fragment.has_topic and "," not in fragment.before)
    return None if lacks_a_verb or fragment.tag in ("JKS", "JKG", "JC", "JKV") else f"{word} 말입니다"


def _after_verb(fragment: Fragment) -> str | None:
    word, stem = fragment.word, fragment.word[:-1]
    if fragment.tag == "ETN":
        if word.endswith("움") and stem and any(each.tag.startswith(("VA", "XSA")) for each in fragment.parts):
            return f"{with_last_final(stem, 'ㅂ')}습니다"
        return f"{stem}습니다" if word.endswith("음") else f"{with_last_final(word, 'ㅂ')}니다"
    if _QUESTION.search(word) and not fragment.before.endswith("기만 "):
        return f"{word} 말입니다" if _limits(fragment) else f"{word}요?"
    is_hangul = all(map(is_syllable, word))
    if is_hangul and stem and not word.endswith("이자") and (reworded := _in_another_mood(word, stem)):
        return reworded
    if _AFTERTHOUGHT.search(word):
        return None if fragment.advises else f"{word} 말입니다"
    if word.endswith(tuple("라야돼려혀져")):
        return None  # a command, or the past as a headline tells it: 협상 결렬돼
    if _INFORMAL.search(word):
        return f"{word}요"
    is_informal = stem_of_infinitive(word) or (word[-1] in "어아" and stem)
    return f"{word}요" if is_informal and not _is_headline_verb(fragment) else None


def _is_headline_verb(fragment: Fragment) -> bool:
    """30명으로 늘어 tells the past, which 요 would make the present."""
    word, tags = fragment.word, "+".join(each.tag for each in fragment.parts)
    is_an_action = ("VV" in tags or "XSV" in tags) and not word[:-1].endswith((*_ADJECTIVES, "있", "계"))
    return len(word) > 1 and is_an_action and "EP" not in tags


def _in_another_mood(word: str, stem: str) -> str | None:
    """Proposals, commands and the guesses of essays, with verbs that `endings` does not list."""
    if word.endswith("자"):
        return None if stem in ("묻", "걷") else with_bieup(opened(stem), "시다")
    if word.endswith("라"):
        verb = opened(stem) if stem.endswith(("말", "하")) else opened_infinitive(stem)
        is_a_statement = is_infinitive(word) and stem != "말"
        return f"{verb}십시오" if verb and not is_a_statement and stem != "달아" else None
    if word.endswith("랴"):
        return f"{stem.removesuffix('으')}겠습니까"
    return f"{stem[:-1]}을 것입니다" if word.endswith("으리") and len(word) > 2 else None
