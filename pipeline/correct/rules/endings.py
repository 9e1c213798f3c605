"""Endings written as they are said, which quotations are full of."""

from pipeline.correct.analysis import Change, analyse
from pipeline.correct.rules.rule import CLAUSE_END, Rule, Rules, becomes, both, letter, likelier
from pipeline.korean.hangul import CLOSED, END, HANGUL, IN_L, OPEN, PAST

_BEFORE_GEO = f"(?:{IN_L}|[내제네니구])"
_AFTER_GEO = f"(?:[야예에라다니냐죠고면든]|{END})"
_BEFORE_YO = "[어아해세네게께데까에예워와봐줘돼든구고나]"


def _follows_the_copula(change: Change) -> bool:
    """The 이 before it is the copula, and not the end of a noun: 학생이에요, but 어린이예요."""
    last = analyse(change.before).over(len(change.left) - 1, len(change.left))[0]
    return last.start == len(change.left) - 1 and not change.left.endswith("둥이")


def _is_seoul_vowel(change: Change) -> bool:
    """ㅜ for ㅗ in an ending or a particle, and not in a noun: 먹구, 나두, but 가구, 내버려 놔두."""
    word = analyse(change.before).over(0, len(change.left) + 1)
    return word[-1].tag.startswith(("E", "J", "MAJ")) and change.gain > 0


RULES: Rules = {
    # After the ending ㄹ a consonant is said tense and written lax.
    "tense-ending": (
        Rule("갈께요 → 갈게요", letter("께", IN_L) + f"요{END}", "게", becomes("EF")),
        Rule("갈껄 → 갈걸", letter("껄", IN_L, not_after="껄") + f"요?{END}", "걸"),
        Rule(
            "갈꺼야 → 갈 거야",
            f"{_BEFORE_GEO}( ?꺼){_AFTER_GEO}",
            " 거",
            both(becomes("NNB"), likelier(2)),
            1,
            cue=("꺼",),
        ),
        Rule("갈껍니다 → 갈 겁니다", f"{IN_L}( ?껍)니[다까]", " 겁", cue=("껍",)),
        Rule("갈쑤 있다 → 갈 수 있다", letter("쑤", IN_L) + "[가는도]? [있없]", " 수"),
    ),
    "spoken-ending": (
        # After a noun, 여 is dialect for 야.
        Rule(
            "좋네여. → 좋네요.",
            letter("[여용염]", _BEFORE_YO) + CLAUSE_END,
            "요",
            both(becomes("EF"), likelier(4)),
            cue=(_BEFORE_YO, "여용염"),
        ),
        Rule("좋구요 → 좋고요", letter("구", HANGUL) + f"요{END}", "고", both(becomes("E"), likelier(0))),
        Rule("가자구. → 가자고.", letter("구", f"{HANGUL}[라다냐자려하]") + CLAUSE_END, "고", _is_seoul_vowel),
        Rule("쉬구 싶다 → 쉬고 싶다", letter("구", HANGUL) + " 싶", "고"),
        Rule("먹구 → 먹고", letter("구", ("[먹있없싶좋놓않많싫같]", "[더오가하]라", f"{PAST}다")) + f"요?{END}", "고"),
        Rule("이것두 → 이것도", letter("두", (r"\b[나너저]", f"{HANGUL}[것래어아해서]")) + END, "도", _is_seoul_vowel),
        Rule("먹읍니다 → 먹습니다", letter("읍", CLOSED) + "니[다까]", "습"),
    ),
    # 예요 is 이에요 and 였 is 이었, so neither follows the copula's own 이.
    "copula": (
        Rule("나무에요 → 나무예요", letter("에", OPEN, not_after=("이", "아니")) + f"[요여]{END}(?![?])", "예"),
        Rule("책이예요 → 책이에요", letter("예", f"{CLOSED}이") + f"[요여]{END}", "에", _follows_the_copula),
        Rule("학생이였다 → 학생이었다", letter("였", f"{CLOSED}이"), "었", _follows_the_copula),
    ),
}
