"""The forms that a verb takes before each class of ending, so that a table can name a verb just once."""

from typing import NamedTuple

from pipeline.correct.syllables import END
from pipeline.korean.hangul import compose, decompose, final_of, with_final

_CONTRACTED = {
    "ㅏ": "ㅏ",
    "ㅓ": "ㅓ",
    "ㅐ": "ㅐ",
    "ㅔ": "ㅔ",
    "ㅕ": "ㅕ",
    "ㅣ": "ㅕ",
    "ㅜ": "ㅝ",
    "ㅗ": "ㅘ",
    "ㅚ": "ㅙ",
}
# The stem as it is before a vowel: 낫다, 나아.
_IRREGULAR = {"낫": "나", "짓": "지", "잇": "이", "붓": "부", "젓": "저", "긋": "그", "싣": "실", "붇": "불"}
# Other stems in 르 double the ㄹ: 치러, but 잘라.
_REGULAR_IN_REU = ("치르", "들르", "따르", "다다르")
_NEVER_CONTRACTED = ("띠",)
_CONSONANT_ENDING = (
    f"(?:고[는도자서요]?|게[도끔]?|기(?:[를는도가에로만엔]|까지|보다|로는|에는)?|지[는도만요를]?|다[가는고며면니]?|자(?:[고는며면]|마자)?){END}"
    "|도록|겠|거[나든]|더[라니]|[던든죠곤길긴듯]"
)
_AUXILIARY = "[주준줄줘줬보본볼봐봤오온올와왔가간갈갔지진질져졌내낸낼냈놓두둔뒀버있]"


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
    short = stem if is_closed else _closed(stem, "")
    linked = soft + "으" if is_closed else short
    infinitive = _infinitive(stem, soft)
    return [
        Inflection(_closed(infinitive, "ㅆ"), ""),
        Inflection(stem + "는다" if is_closed else _closed(short, "ㄴ") + "다", ""),
        Inflection(stem + "습니" if is_closed else _closed(short, "ㅂ") + "니", ""),
        Inflection(stem, _CONSONANT_ENDING),
        Inflection(short, f"는|느[냐라]|[나냐네][요고]?{END}"),
        Inflection(
            linked if is_closed else stem, f"[며면](?:서|서도)?{END}|려[고는면다던]{END}|므로|라[고는며]|러{END}"
        ),
        Inflection(linked, f"니(?:까요?)?{END}|세요|십[니시]|셨|시[고는면며기지]|[신실]{END}"),
        Inflection(_closed(linked, "ㄴ"), f"(?:[지데바것건게뒤후채][가-힣]{{0,3}})?{END}"),
        Inflection(_closed(linked, "ㄹ"), f"(?:[지까수게께래것거때뿐][가-힣]{{0,3}})?{END}"),
        Inflection(_closed(linked, "ㄻ" if final == "ㄹ" else "ㅁ"), "으로[써서]"),
        # Alone, one syllable is too often another word: 세 개, 입을 때.
        Inflection(infinitive, f"[서야요]{END}" if len(infinitive) == 1 else f"{END}|[서도야요라]|{_AUXILIARY}"),
    ]


def _closed(stem: str, final: str) -> str:
    return stem[:-1] + with_final(stem[-1], final)


def _infinitive(stem: str, soft: str) -> str:
    """The form in 아 or 어."""
    head, (initial, vowel, final) = stem[:-1], decompose(stem[-1])
    if stem.endswith("하"):
        return head + "해"
    if vowel == "ㅡ" and not final:
        harmony = _harmony(head[-1:] or stem)
        if initial == "ㄹ" and not stem.endswith(_REGULAR_IN_REU):
            head = _closed(head, "ㄹ")
        return head + compose(initial, harmony)
    if not final and vowel in _CONTRACTED and stem not in _NEVER_CONTRACTED:
        return head + compose(initial, _CONTRACTED[vowel])
    return soft + compose("ㅇ", _harmony(stem[-1]))


def _harmony(syllable: str) -> str:
    return "ㅏ" if decompose(syllable)[1] in "ㅏㅗ" else "ㅓ"
