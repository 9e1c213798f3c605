"""Spaces lost and spaces added, only where the result is wrong by any standard."""

import re
from random import Random

from pipeline.korean.hangul import decompose, is_syllable
from pipeline.tables import words
from training.noise.analysis import Boundary, boundaries
from training.noise.slips import TRIES, Slip

GAP = re.compile("(?<=[가-힣]) (?=[가-힣])")
WORD = re.compile(r"\S{2,40}")
LONGEST_WORD = 20
PARTICLE = "(?:[은는이가을를의에도만과와로엔인]|으로|부터|까지|입니|였|$)"
DEPENDENT_NOUNS = words(__package__, "dependent_nouns.txt")
# Nouns that act as adverbs, and so make no compound with their neighbours.
UNCOMPOUNDED = DEPENDENT_NOUNS | words(__package__, "adverbial_nouns.txt")
# 진행 중이다, 사흘 동안: these stand apart even after a noun.
DEPENDENT_NOUN = re.compile(f"(?:{'|'.join(sorted(DEPENDENT_NOUNS))})(?:{PARTICLE}|\\W)")
# 올 듯하다, 볼 만하다: auxiliaries that may join the word before.
AUXILIARY = re.compile("(?:듯|만|법|뻔|척|체|양|성)[하한할함합해했싶]")
# 2만 명 and 2만명, 김 씨 and 김씨, 한 번 and 한번, 못 하다 and 못하다 are all in use.
EITHER_WAY = re.compile(
    r"(?:\d[십백천만억조여]+|수[십백천만억]+|[만억조]) "
    r"|^한 [번잔때]| [씨님측]"
    r"|^(?:잘|못|안|다|더|함께|같이|오래|그만|가까이|달리) [하한할함합해했되된될됩돼됐]"
    r"|^(?:지난|이|그|저) (?:[해달주날때곳것중간]|다음|동안)"
)
# Endings that sound like the -아/-어 that an auxiliary verb may join, and are not.
OTHER_ENDINGS = "서다며면자나라"
NATIVE_NUMERALS = ("다섯", "여섯", "일곱", "여덟", "아홉", "열", "스무", "서른", "마흔")


def may_join(sentence: str, gap: int) -> bool:
    """Is it a mistake to leave out the space at `gap`?"""
    left = sentence[max(0, gap - LONGEST_WORD) : gap].rpartition(" ")[2]
    right = sentence[gap + 1 : gap + LONGEST_WORD].partition(" ")[0]
    if not (is_syllable(left[-1:]) and is_syllable(right[:1])) or EITHER_WAY.search(f"{left} {right}"):
        return False
    boundary = boundaries(f"{left} {right}").get(len(left))
    if boundary is None or AUXILIARY.match(right):
        return False
    if DEPENDENT_NOUN.match(right):
        return True
    if boundary.after.startswith("V") and _ends_in_infinitive(left):
        # An auxiliary may join a short verb only (남아있다, but 구성되어 있다); newspapers join all but 있다 anyway.
        return right.startswith("있") and len(left) > 2
    if boundary.before.startswith(("J", "E", "M")) or left in NATIVE_NUMERALS:
        return True
    # Nouns in a row may be written as one compound.
    return right.startswith(("있", "없", "같"))


def _ends_in_infinitive(word: str) -> bool:
    _, vowel, final = decompose(word[-1])
    return not final and vowel in "ㅏㅓㅕㅐㅘㅝㅙ" and word[-1] not in OTHER_ENDINGS


def is_compound(first: str, second: str) -> bool:
    """Are these two common nouns, the second with at most a particle after it, that may be written as one?"""
    found, gap = boundaries(f"{first} {second}"), len(first)
    if found.get(gap) != Boundary("NNG", "NNG") or {first, second[:2]} & UNCOMPOUNDED:
        return False
    return all(at > gap + 1 and boundary.after.startswith("J") for at, boundary in found.items() if at != gap)


def may_split(sentence: str, at: int) -> bool:
    """Does a particle, the copula or a suffix such as 하다 begin at `at`?"""
    head = sentence[max(0, at - LONGEST_WORD) : at].rpartition(" ")[2]
    # The next word comes too: at the end of a text, MeCab takes a particle for part of the noun.
    tail = " ".join(sentence[at : at + LONGEST_WORD].split(" ")[:2])
    if not head or not is_syllable(tail[:1]) or head[-1].isdigit():
        return False
    boundary = boundaries(head + tail).get(len(head))
    if boundary is None:
        return False
    if boundary.before == "EC":
        # 이루어지다 is always one word.
        return boundary.after == "VX" and tail[0] in "지진질집져졌"
    return boundary.after.startswith(("J", "XS", "VCP"))


def join(sentence: str, random: Random) -> Slip | None:
    """Lose one space, most often next to a short word, as writers do."""
    gaps = [gap.start() for gap in GAP.finditer(sentence)]
    weights = [6 if _beside_short_word(sentence, gap) else 1 for gap in gaps]
    for gap in random.choices(gaps, weights, k=3) if gaps else ():
        if may_join(sentence, gap):
            return Slip(gap, gap + 1, "")
    return None


def _beside_short_word(sentence: str, gap: int) -> bool:
    one_syllable = gap == 1 or sentence[gap - 2] == " "
    return one_syllable or bool(DEPENDENT_NOUN.match(sentence, gap + 1)) or sentence[gap + 1] in "있없않못같싶"


def run_on(sentence: str, random: Random) -> Slip | None:
    """Lose the spaces of a few words in a row, as in a text message."""
    gaps = [gap.start() for gap in GAP.finditer(sentence)]
    first = random.randrange(max(1, len(gaps) - 1))
    lost = [gap for gap in gaps[first : first + random.randint(2, 4)] if may_join(sentence, gap)]
    if not lost:
        return None
    return Slip(lost[0], lost[-1] + 1, "".join(sentence[at] for at in range(lost[0], lost[-1]) if at not in lost))


def split(sentence: str, random: Random) -> Slip | None:
    """Detach a particle or a suffix. The longer it is, the more it feels like a word, and the likelier that is."""
    candidates = list(WORD.finditer(sentence))
    for word in random.choices(candidates, k=TRIES) if candidates else ():
        at = random.randrange(word.start() + 1, word.end())
        if (word.end() - at > 1 or random.random() < 0.3) and may_split(sentence, at):
            return Slip(at, at, " ")
    return None
