"""The · / and - between two words: no sound inside a word, a space inside a compound, and a pause in a list."""

import re

from pipeline.korean.hangul import is_syllable
from pipeline.korean.names import PLACES
from pipeline.korean.verbs import LIGHT_VERB
from pipeline.speak.context import CONTEXT, CUES, followed_by, text_before
from pipeline.speak.tables import word_list

# 한·미, 입·출국, 美·中; T/F and A/S
_INSIDE_A_WORD = re.compile(r"(?<!\w{2})(?<=[^\W\dA-Za-z]).[^\W\dA-Za-z]|(?<=[A-Z])(?<![A-Za-z].)/[A-Z](?![A-Za-z])")
# After the 꿀 of 버터·꿀·치즈 and the 알 of 알·분뇨·사료, but not in 초·중·고교
_IN_A_LIST = re.compile("(?<=[가-힣]{2}·.)·|·[가-힣]{2,8}·")
# The word on either side, with the next dot if the list goes on. A member of a list may have two words.
_BEFORE = re.compile(r"(?P<dot>[·-](?:\w{0,8}[^\W은는을를의와과에및] )?)?(?P<word>[^\W\d]+)$")
_AFTER = re.compile(r"(?P<word>[^\W\d]{1,20})(?P<dot>(?:(?<![은는을를의와과에및]) \w{1,8})?[·-]\w)?")
_LIGHT_VERB = re.compile(LIGHT_VERB)
_PLACES = tuple(PLACES)
_TERMS = word_list("paired_terms.txt")


def joint(text: str, start: int) -> str:
    """한·미 is one word, 문화·예술 and 한국-브라질 are said in one breath, and 서울·인천·경기 is a list."""
    if text.startswith(CUES["opposites"], max(0, start - 1)):
        return ""
    if _INSIDE_A_WORD.match(text, start):
        is_a_prefix = text[start - 1] in CUES["paired-syllable"] and text[start - 1] not in "남북"
        is_listed = _IN_A_LIST.match(text, start) and not is_a_prefix
        return ", " if is_listed else _after_one_syllable(text, start)
    before, after = _BEFORE.search(text_before(text, start)), _AFTER.match(text, start + 1)
    if not before or not after:
        return ", "
    first = before["word"]
    if text.startswith(CUES["compound"], start - len(first)):
        return " "
    if ending := _shared_ending(text, start, first):
        return f"{ending}, "
    is_a_pair = text[start] not in f"{before['dot']}{after['dot']}"
    return " " if is_a_pair and _is_one_term(first, text[start], after["word"]) else ", "


def _is_one_term(first: str, mark: str, second: str) -> bool:
    """한국-브라질; 문화·예술, 발굴·육성하는 and 로봇·자동화협회. A pair that the writer made up keeps its pause."""
    if mark != "·":
        return mark == "-" and first in PLACES and second.startswith(_PLACES)
    is_one_verb = len(first) == 2 and _LIGHT_VERB.match(second, 2) is not None
    return is_one_verb or f"{first}·{second[:2]}" in _TERMS or any(end in second[2:] for end in CUES["name-ending"])


def _after_one_syllable(text: str, start: int) -> str:
    """핵·미사일, 원·달러 and 美·이란 are two words, and 홍·염 의원 two people."""
    is_paired = all(text[index] in CUES["paired-syllable"] for index in (start - 1, start + 1))
    if followed_by(text, start + 2, "after-surnames") and not is_paired:
        return ", "
    is_spelled_out = not is_syllable(text[start - 1]) and is_syllable(text[start + 2 : start + 3])
    is_a_word = is_spelled_out or text[start - 1] in CUES["one-syllable-noun"]
    return " " if is_a_word or followed_by(text, start + 1, "money") else ""


def _shared_ending(text: str, start: int, first: str) -> str | None:
    """The 생명 that 한화·동양생명 leaves out, where it makes a known company of both words. Not in 기업·저축은행."""
    members = text[start + 1 : start + 2 * CONTEXT].split(" ")[0].split("·") if first in CUES["company"] else []
    last = next((member for member in members if member not in CUES["company"]), "")
    for ending in CUES["company-ending"] if last else ():
        name, found, _ = last.partition(ending)
        if found and {first, name} <= set(CUES[f"{ending}:company"]):
            return ending
    return None
