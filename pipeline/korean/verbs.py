"""Verbs and adjectives: which stems are one, and how an ending joins them."""

import re
from typing import NamedTuple

from pipeline.korean.hangul import compose, decompose, final_of, is_syllable, with_final
from pipeline.tables import rows, words

_VERBS = words(__package__, "verbs.txt")
_ADJECTIVES = words(__package__, "adjectives.txt")
_BEFORE_A_VOWEL = {row[0]: row[1] for row in rows(__package__, "irregular_verbs.tsv")}
_IRREGULAR_STEMS = {changed.removesuffix("으"): stem for stem, changed in _BEFORE_A_VOWEL.items()}

LIGHT_VERB = (
    "(?:하[고는며면여지기자게려겠다도거던였]|해[서야도왔]|되[고는며면어지기자게겠도었]|돼[서야도]"
    "|[했됐][가-힣]|[한된]다|[합됩]니|[한할해된될돼](?![가-힣])|[함됨](?:에|으로)|시[키켜켰킨킬])"
)
"""The start of the 하다, 되다 or 시키다 that makes a verb of the noun before it: the 하고 of 증원하고, not 하루."""
MAKES_VERB = re.compile(LIGHT_VERB)

# What makes a verb of a noun, an adjective or another verb: 조사하다, 밝아지다, 살펴보다.
_VERB_SUFFIXES = ("하", "되", "시키", "뜨리")
_AUXILIARIES = ("지", "보", "주", "가", "오", "내", "두", "놓", "버리", "나가", "드리")
# Honorific stems, and adjectives that end compounds and no noun: 숨가쁘, 발빠르.
_ADJECTIVE_ENDS = ("으시", "하시", "되시", "이시", "계시", "아니시", "쁘", "아프", "빠르", "다르", "바르", "비싸")

# The vowel that a stem's last vowel makes with 아 or 어: 밝히 and 어 is 밝혀.
_CONTRACTED = dict(zip("ㅏㅓㅐㅔㅕㅣㅜㅗㅚ", "ㅏㅓㅐㅔㅕㅕㅝㅘㅙ", strict=True))
# The stem as it is before a vowel: 낫다, 나아.
_IRREGULAR = {"낫": "나", "짓": "지", "잇": "이", "붓": "부", "젓": "저", "긋": "그", "싣": "실", "붇": "불"}
# Other stems in 르 double the ㄹ: 치러, but 잘라.
_REGULAR_IN_REU = ("치르", "들르", "따르", "다다르")
_NEVER_CONTRACTED = ("띠",)
_END = "(?![가-힣])"
_CONSONANT_ENDING = (
    f"(?:고[는도자서요]?|게[도끔]?|기(?:[를는도가에로만엔]|까지|보다|로는|에는)?|지[는도만요를]?|다[가는고며면니]?|자(?:[고는며면]|마자)?){_END}"
    "|도록|겠|거[나든]|더[라니]|[던든죠곤길긴듯]"
)
_AUXILIARY = "[주준줄줘줬보본볼봐봤오온올와왔가간갈갔지진질져졌내낸낼냈놓두둔뒀버있]"


def is_verb(stem: str) -> bool:
    return stem in _VERBS or _is_derived_verb(stem)


def _is_derived_verb(stem: str) -> bool:
    """Whether the stem is built with a suffix or an auxiliary, as no noun is."""
    if stem.endswith(_VERB_SUFFIXES):
        return len(stem) > 1
    return any(stem.endswith(verb) and _joins_an_auxiliary(stem.removesuffix(verb)) for verb in _AUXILIARIES)


def is_adjective(stem: str) -> bool:
    """Whether it is a listed adjective or ends as only an adjective does."""
    return stem in _ADJECTIVES or stem[-3:] in _ADJECTIVES or (len(stem) > 2 and stem.endswith(_ADJECTIVE_ENDS))


def stem_of_infinitive(infinitive: str) -> str | None:
    """Find the verb of an 아/어 form: 먹어 is 먹, 밝혀 is 밝히, 들어 is 들, 불러 is 부르."""
    return next(
        (stem for stem in _infinitive_sources(infinitive) if stem in _VERBS or stem.endswith(("하", "시키"))), None
    )


def is_infinitive(word: str) -> bool:
    """Whether it is the 아/어 form of a listed verb or adjective: 몰라, 빨라 and 자라, but not 가라."""
    stems = (stem for stem in _infinitive_sources(word) if stem in _VERBS or stem in _ADJECTIVES)
    return any(_infinitive(stem, stem) == word for stem in stems)


def opened_infinitive(infinitive: str) -> str | None:
    """`opened` for an 아/어 form, which tells twin verbs apart: 물어 is 물으, and 묻어 is 묻으."""
    stem = stem_of_infinitive(infinitive)
    return stem and (f"{stem}으" if stem in _BEFORE_A_VOWEL and stem == infinitive[:-1] else opened(stem))


def with_bieup(stem: str, ending: str) -> str:
    """Join an ending that starts with ㅂ after a vowel and 습 after a consonant: 가+니다, 멀+니다, 먹+니다."""
    if final_of(stem[-1]) in ("", "ㄹ"):
        return with_last_final(stem, "ㅂ") + ending
    return f"{stem}습{ending}"


def opened(stem: str) -> str:
    """The stem as it stands before ㅂ시다 and 십시오: 먹으, 들으, 만드, 가."""
    if final_of(stem[-1]) in ("", "ㄹ"):
        return with_last_final(stem, "")
    return _BEFORE_A_VOWEL.get(stem, stem + "으")


def _joins_an_auxiliary(word: str) -> bool:
    """A one-syllable 아/어 form is too often the start of a noun: 가주, 해가."""
    if len(word) < 2:
        return False
    return (word.endswith(("해", "워")) and not word.endswith(("피해", "재해", "수해"))) or any(
        stem in _VERBS or stem in _ADJECTIVES for stem in _infinitive_sources(word) if stem != word
    )


def _infinitive_sources(infinitive: str) -> list[str]:
    if not all(map(is_syllable, infinitive[-2:])):
        return []
    head, last = infinitive[:-1], infinitive[-1]
    initial, vowel, final = decompose(last)
    if final:
        return []
    vowels = [source for source in "ㅣㅕㅗㅜㅚㅓㅏㅐㅔ" if _CONTRACTED[source] == vowel] + ["ㅡ"] * (vowel in "ㅏㅓ")
    sources = [head + compose(initial, source) for source in vowels]
    if last == "해":
        sources.insert(0, head + "하")
    if head and last in "아어여":
        sources += _IRREGULAR_STEMS.get(head, head), head
    if head and last in "와워":
        sources.append(with_last_final(head, "ㅂ"))
    if head and last in "라러" and final_of(head[-1]) == "ㄹ":
        sources.append(with_last_final(head, "") + "르")
    return sources


class Inflection(NamedTuple):
    form: str
    before: str
    """A pattern for the endings that take this form."""


def inflections(verb: str) -> list[Inflection]:
    """Inflect a dictionary form. The lists of any two verbs match, place for place."""
    stem = verb.removesuffix("다")
    final = final_of(stem[-1])
    is_closed = final not in ("", "ㄹ")
    soft = stem[:-1] + _IRREGULAR.get(stem[-1], stem[-1])
    # 만들 loses its ㄹ before ㄴ, ㅂ and ㅅ; 먹 gains 으.
    short = stem if is_closed else with_last_final(stem, "")
    linked = soft + "으" if is_closed else short
    infinitive = _infinitive(stem, soft)
    return [
        Inflection(with_last_final(infinitive, "ㅆ"), ""),
        Inflection(stem + "는다" if is_closed else with_last_final(short, "ㄴ") + "다", ""),
        Inflection(stem + "습니" if is_closed else with_last_final(short, "ㅂ") + "니", ""),
        Inflection(stem, _CONSONANT_ENDING),
        Inflection(short, f"는|느[냐라]|[나냐네][요고]?{_END}"),
        Inflection(
            linked if is_closed else stem, f"[며면](?:서|서도)?{_END}|려[고는면다던]{_END}|므로|라[고는며]|러{_END}"
        ),
        Inflection(linked, f"니(?:까요?)?{_END}|세요|십[니시]|셨|시[고는면며기지]|[신실]{_END}"),
        Inflection(with_last_final(linked, "ㄴ"), f"(?:[지데바것건게뒤후채][가-힣]{{0,3}})?{_END}"),
        Inflection(with_last_final(linked, "ㄹ"), f"(?:[지까수게께래것거때뿐][가-힣]{{0,3}})?{_END}"),
        Inflection(with_last_final(linked, "ㄻ" if final == "ㄹ" else "ㅁ"), "으로[써서]"),
        # Alone, one syllable is too often another word: 세 개, 입을 때.
        Inflection(infinitive, f"[서야요]{_END}" if len(infinitive) == 1 else f"{_END}|[서도야요라]|{_AUXILIARY}"),
    ]


def with_last_final(stem: str, final: str) -> str:
    """Give the last syllable another final consonant, or none: 가 and ㄴ is 간."""
    return stem[:-1] + with_final(stem[-1], final)


def _infinitive(stem: str, soft: str) -> str:
    """The form in 아 or 어."""
    head, (initial, vowel, final) = stem[:-1], decompose(stem[-1])
    if stem.endswith("하"):
        return head + "해"
    if vowel == "ㅡ" and not final:
        harmony = _harmony(head[-1:] or stem)
        if initial == "ㄹ" and not stem.endswith(_REGULAR_IN_REU):
            head = with_last_final(head, "ㄹ")
        return head + compose(initial, harmony)
    if not final and vowel in _CONTRACTED and stem not in _NEVER_CONTRACTED:
        return head + compose(initial, _CONTRACTED[vowel])
    return soft + compose("ㅇ", _harmony(stem[-1]))


def _harmony(syllable: str) -> str:
    return "ㅏ" if decompose(syllable)[1] in "ㅏㅗ" else "ㅓ"
