"""The polite forms that the guard allows for a last word. It is kept apart from `endings`, whose choice it checks."""

from collections.abc import Callable
from functools import lru_cache

from pipeline.korean.hangul import final_of, is_syllable
from pipeline.korean.verbs import opened, opened_infinitive, with_bieup, with_last_final

_COPULA = {"다": "입니다", "냐": "입니까"}
_CONTRACTED = {"거다": "겁니다", "게다": "겁니다", "테다": "터입니다", "달라": "주십시오"}
_CONTRACTED |= {"마라": "마십시오", "마": "마십시오", "바람": "바랍니다"}
_AFTER_ANY = ("입니다", "일까요", "합니다", "했습니다", "됩니다", "됐습니다", "하십시오", "요", " 말입니다")
# What else may follow a last word that ends so
_LEFT_OUT = [
    (("고", "야", "기도"), " 합니다"),
    (("수", "수도", "바"), " 있습니다"),
    (("것",), "을 권합니다"),
    (("다",), "고요"),
    (tuple("0123456789"), "세입니다"),
    (("기도",), " 했습니다"),
    (("기를", "길", "기"), " 바랍니다"),
    (("도록",), " 하십시오"),
    (("게", "히", "대로"), " 해야 합니다"),
]
# Each plain ending, and the polite forms of the stem before it.
_POLITE_ENDINGS: list[tuple[str, Callable[[str], list[str]]]] = [
    *((plain, lambda stem: _conjugated(stem, "니다")) for plain in ("다", "는다")),
    *((plain, lambda stem: _conjugated(stem, "니까")) for plain in ("가", "는가", "은가", "냐", "느냐", "으냐", "니")),
    ("음", lambda stem: [stem + "습니다"]),
    ("움", lambda stem: [with_last_final(stem, "ㅂ") + "습니다"]),
    ("랴", lambda stem: [stem.removesuffix("으") + "겠습니까"]),
    ("으리", lambda stem: [stem + "을 것입니다"]),
    ("구나", lambda stem: [stem + "군요"]),
    ("더냐", lambda stem: [stem + "던가요"]),
    ("더라", lambda stem: [stem + "더라고요"]),
    ("리라", lambda stem: [with_last_final(stem, "ㄹ") + " 것입니다"]),
    ("자", lambda stem: [with_bieup(opened(stem), "시다"), stem + "겠습니다"]),
    *((plain, lambda stem: [opened(stem) + "십시오"]) for plain in ("라", "거라", "너라")),
    ("라", lambda stem: [(opened_infinitive(stem) or opened(stem)) + "십시오"]),
    ("마라", lambda stem: [stem + "마십시오"]),
]


@lru_cache(maxsize=4096)
def polite_forms(word: str) -> frozenset[str]:
    """Every polite form that the word could have, whatever its context. Tense, mood and negation are part of it."""
    stem, ending = word[:-1], word[-1:]
    # Print leaves out the copula, 하다, or what reports a quotation: 때문, 필요, 했다고.
    forms = set() if ending == "다" and word not in ("최다", "과다") else {word + rest for rest in _AFTER_ANY}
    forms |= {word + rest for endings, rest in _LEFT_OUT if word.endswith(endings)}
    if ending in _COPULA and (not is_syllable(stem[-1:]) or _may_be_noun(stem)):
        forms.add(stem + _COPULA[ending])
    if is_syllable(ending) and final_of(ending) in ("ㅁ", "ㄻ"):
        forms.add(with_last_final(word, "ㅂ") + "니다")  # 확대함, 아님
    for plain, polite in _POLITE_ENDINGS:
        if word.endswith(plain) and is_syllable((stem := word.removesuffix(plain))[-1:]):
            forms.update(polite(stem))
    return frozenset(forms | {_CONTRACTED.get(word, word)}) - {word}


def _may_be_noun(stem: str) -> bool:
    """The copula drops its 이 after a vowel (규모다), and by a slip where no stem could end (예정다)."""
    return final_of(stem[-1]) in ("", "ㅇ") or stem.endswith("원")


def _conjugated(stem: str, ending: str) -> list[str]:
    """A final ㄴ is taken for part of the plain ending: 간다, 큰가."""
    return [with_bieup(with_last_final(stem, "") if final_of(stem[-1]) == "ㄴ" else stem, ending)]
