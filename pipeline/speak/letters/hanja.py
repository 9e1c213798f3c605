"""Hanja: their sounds, the initial-sound rule (두음 법칙), and the one-character abbreviations of headlines."""

import re
import unicodedata
from functools import cache

from pipeline.korean.hangul import compose, decompose, final_of, is_syllable
from pipeline.korean.names import TITLES
from pipeline.speak.context import CONTEXT, CUES, char_before, followed_by, preceded_by, text_before
from pipeline.speak.letters.surnames import SURNAMES
from pipeline.speak.reading import GUESSED, NOUN_END, UNREAD, Reading, matching, word_reading
from pipeline.speak.tables import pairs, table
from pipeline.tables import one_of

_HANJA = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff"
# Either half of 韓·美, 北-美 or 러·中
_PAIRED = re.compile(f"(?<=[{_HANJA}][-·]).|(?<![가-힣]{{2}}·)(?<=[가-힣]·).|.[-·](?:[{_HANJA}]|[가-힣](?![가-힣]))")
# Words in which an abbreviation keeps its sound: 女배우, 野3당
_COMPOUND = re.compile(rf"{one_of(CUES['hanja-compound'])}{NOUN_END}|[與野] ?\d당")
_ABBREVIATIONS = pairs("hanja_abbreviations.txt")
_COUNTRY = one_of(char for char in _ABBREVIATIONS if len(char) == 1)
_WORDS = pairs("hanja_words.txt")
# What follows the name of a speaker in a headline: 金 "사퇴 없다"
_BEFORE_A_QUOTATION = (' "', " “", ', "', ", “")
_ANIMALS = ("쥐", "소", "범", "토끼", "용", "뱀", "말", "양", "원숭이", "닭", "개", "돼지")
_ZODIAC = dict(zip("子丑寅卯辰巳午未申酉戌亥", _ANIMALS, strict=True))
_Y_VOWELS = "ㅑㅕㅖㅛㅠㅣ"


@cache
def _sounds() -> dict[str, str]:
    return {char: sound for sound, chars in table("hanja.tsv") for char in chars}


@matching(f"(?<![-·{_HANJA}]){_COUNTRY}(?:[-·]{_COUNTRY}){{1,6}}(?![-·{_HANJA}])")
def countries(text: str, match: re.Match[str]) -> Reading | None:
    """韓·美 is the word 한미. 獨·佛 is no word, and 中·美 would be Central America."""
    chars = match[0][::2]
    if set(chars) <= set(CUES["paired-country"]) and chars != "中美":
        return None
    return word_reading(text, match.end(), ", ".join(_ABBREVIATIONS[char] for char in chars), "hanja", reworded=True)


@matching(f"[{_HANJA}]{{1,40}}")
def hanja(text: str, match: re.Match[str]) -> Reading:
    run, end = unicodedata.normalize("NFC", match[0]), match.end()
    if len(run) == 1 and (reading := _lone_character(text, match.start(), run)):
        return reading
    if len(run) == 2 and run[0] in _ABBREVIATIONS and run[1] in CUES["of-origin"]:
        return Reading(end, _ABBREVIATIONS[run[0]] + _sounds()[run[1]], "hanja")
    # 故盧, 親李 and 尹李 end in a surname, which starts a word of its own.
    is_two_words = len(run) == 2 and run[0] in (*CUES["before-surname"], *SURNAMES) and run[1] in SURNAMES
    spoken = "".join(SURNAMES.get(char) or _word(char) for char in run) if is_two_words else _word(run)
    flag = UNREAD if len(spoken) < len(run) else GUESSED if run == "金" else None
    return Reading(end, spoken, "hanja", flag, reworded=len(spoken) > len(run))


def _lone_character(text: str, start: int, char: str) -> Reading | None:
    """One hanja is a suffix (한빛銀, 성장率), a surname (金 대표) or a headline's abbreviation (美)."""
    end, before = start + 1, char_before(text, start)
    follows_an_age_group = start >= 4 and text[start - 4 : start].isdecimal()
    if (is_syllable(before) or before.isupper() or follows_an_age_group) and f"-{char}" in _ABBREVIATIONS:
        return Reading(end, _ABBREVIATIONS[f"-{char}"], "hanja", reworded=True)
    if char not in _sounds():
        return None
    if char in "東西南北" and preceded_by(text, start, "direction"):
        return word_reading(text, end, f"{_sounds()[char]}쪽", "hanja", reworded=True)
    if char in _ZODIAC and text[end : end + CONTEXT].lstrip()[2:4] == "년생":
        return Reading(end, f"{_ZODIAC[char]}띠, ", "hanja", reworded=True)
    is_titled = text[end : end + CONTEXT].lstrip().startswith(TITLES) or followed_by(text, end, "after-surname")
    is_a_person = is_titled or followed_by(text, end, "of-a-person") or text.startswith(_BEFORE_A_QUOTATION, end)
    if is_a_person and char not in _ABBREVIATIONS:
        return word_reading(text, end, SURNAMES.get(char) or _word(char), "hanja")
    if char == "比" and preceded_by(text, start, "compared"):
        return word_reading(text, end, "대비", "hanja", reworded=True)
    if char == "故":
        return word_reading(text, end, "고", "hanja")
    if is_syllable(before):
        return Reading(end, _after(before, _sounds()[char]), "hanja")
    if char in _ABBREVIATIONS and _stands_for_a_word(text, start, char):
        return word_reading(text, end, _ABBREVIATIONS[char], "hanja", reworded=True)
    return None


def _stands_for_a_word(text: str, start: int, char: str) -> bool:
    """美 is 미국, but not in 美·中; nor is 中 중국 in 협상 中, nor 韓 한국 in 韓 총리, nor 女 여자 in 女배우."""
    if _PAIRED.match(text, start) or _COMPOUND.match(text, start) or char_before(text, start).isdigit():
        return False
    if char == "中":
        return not (char_before(text, start) == " " and preceded_by(text, start, "during"))
    if char == "韓":
        return not followed_by(text, start + 1, "officeholder")
    return char != "法" or text.startswith((",", *_BEFORE_A_QUOTATION), start + 1)


@matching(rf"\([{_HANJA}]{{1,20}}\)|(?:(?<=[가-힣])·?(?![發産產行製](?![{_HANJA}]))|(?<=[가-힣] ))[{_HANJA}]{{1,20}}")
def repeated_gloss(text: str, match: re.Match[str]) -> Reading | None:
    """Hanja that only spell the word before them are not said twice: 대한(大韓), 한라 漢拏 and 업業, but not 부산産."""
    run = unicodedata.normalize("NFC", match[0].strip("()·"))
    if len(run) == 1 and not _may_be_a_gloss(text, match.start(), run):
        return None
    spoken = _word(run)
    before = text_before(text, match.start(), 2 * len(spoken)).replace(" ", "")[-len(spoken) :]
    is_repeated = spoken and list(map(_initial_sound, before)) == list(map(_initial_sound, spoken))
    return Reading(match.end(), "", "hanja") if is_repeated else None


def _may_be_a_gloss(text: str, start: int, char: str) -> bool:
    """One hanja that stands apart repeats only a word of one syllable (물 수 水), and not in 협상 중 中."""
    if text[start] != "·" and char_before(text, start) != " ":
        return True
    word = text_before(text, start, 3).rstrip().rpartition(" ")[2]
    return len(word) == 1 and char not in _ABBREVIATIONS and char not in SURNAMES


def _word(run: str) -> str:
    spoken, position = "", 0
    while position < len(run):
        if listed := _WORDS.get(run[position : position + 2]):
            spoken, position = spoken + listed, position + 2
            continue
        char, position = run[position], position + 1
        sound = _sounds().get(char, "")
        if char == "金" and position == 1 and len(run) == 3:
            sound = SURNAMES[char]
        elif char == "不" and position < len(run):
            following = _sounds().get(run[position], "가")
            sound = "부" if decompose(following)[0] in "ㄷㅈ" else "불"
        if sound:
            spoken += _after(spoken[-1], sound) if spoken else _initial_sound(sound)
    return spoken


def _initial_sound(syllable: str) -> str:
    """At the start of a word 리 is 이, 로 is 노 and 녀 is 여."""
    if not is_syllable(syllable):
        return syllable
    initial, vowel, final = decompose(syllable)
    if initial not in "ㄴㄹ":
        return syllable
    return compose("ㅇ" if vowel in _Y_VOWELS else "ㄴ", vowel, final)


def _after(previous: str, sound: str) -> str:
    """렬 and 률 lose their ㄹ after a vowel or ㄴ too: 비율, 선열."""
    return _initial_sound(sound) if sound in ("렬", "률") and final_of(previous) in ("", "ㄴ") else sound
