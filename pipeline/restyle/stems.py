"""Stems of verbs and adjectives: which words are one, and how an ending joins them."""

from pipeline.korean.hangul import compose, decompose, final_of, with_final
from pipeline.restyle import lexicon

_VERBS = lexicon.words("verbs.txt")
_ADJECTIVES = lexicon.words("adjectives.txt")
_BEFORE_A_VOWEL = lexicon.pairs("irregular_verbs.tsv")
_IRREGULAR_STEMS = {changed.removesuffix("으"): stem for stem, changed in _BEFORE_A_VOWEL.items()}

# What makes a verb of a noun, an adjective or another verb: 조사하다, 밝아지다, 살펴보다.
_VERB_SUFFIXES = ("하", "되", "시키", "뜨리")
_AUXILIARIES = ("지", "보", "주", "가", "오", "내", "두", "놓", "버리", "나가", "드리")
# Honorific stems, and adjectives that end compounds and no noun: 숨가쁘, 발빠르.
_ADJECTIVE_ENDS = ("으시", "하시", "되시", "이시", "계시", "아니시", "쁘", "아프", "빠르", "다르", "바르", "비싸")

# The vowels that each vowel of an 아/어 form may be contracted from: 밝혀 is 밝히 and 어.
_UNCONTRACTED = {"ㅕ": "ㅣㅕ", "ㅘ": "ㅗ", "ㅝ": "ㅜ", "ㅙ": "ㅚ", "ㅓ": "ㅓㅡ", "ㅏ": "ㅏㅡ", "ㅐ": "ㅐ", "ㅔ": "ㅔ"}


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
    return next((stem for stem in _infinitive_sources(infinitive) if stem in _VERBS or stem.endswith("하")), None)


def with_bieup(stem: str, ending: str) -> str:
    """Join an ending that starts with ㅂ after a vowel and 습 after a consonant: 가+니다, 멀+니다, 먹+니다."""
    if final_of(stem[-1]) in ("", "ㄹ"):
        return stem[:-1] + with_final(stem[-1], "ㅂ") + ending
    return f"{stem}습{ending}"


def opened(stem: str) -> str:
    """The stem as it stands before ㅂ시다 and 십시오: 먹으, 들으, 만드, 가."""
    if final_of(stem[-1]) in ("", "ㄹ"):
        return stem[:-1] + with_final(stem[-1], "")
    return _BEFORE_A_VOWEL.get(stem, stem + "으")


def _joins_an_auxiliary(word: str) -> bool:
    """A one-syllable 아/어 form is too often the start of a noun: 가주, 해가."""
    if len(word) < 2:
        return False
    return (word.endswith(("해", "워")) and not word.endswith(("피해", "재해", "수해"))) or any(
        stem in _VERBS or stem in _ADJECTIVES for stem in _infinitive_sources(word) if stem != word
    )


def _infinitive_sources(infinitive: str) -> list[str]:
    head, last = infinitive[:-1], infinitive[-1]
    initial, vowel, final = decompose(last)
    if final:
        return []
    sources = [head + compose(initial, source) for source in _UNCONTRACTED.get(vowel, "")]
    if last == "해":
        sources.insert(0, head + "하")
    if head and last in "아어여":
        sources += _IRREGULAR_STEMS.get(head, head), head
    if head and last in "와워":
        sources.append(head[:-1] + with_final(head[-1], "ㅂ"))
    if head and last in "라러" and final_of(head[-1]) == "ㄹ":
        sources.append(head[:-1] + with_final(head[-1], "") + "르")
    return sources
