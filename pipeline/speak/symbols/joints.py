"""The · / and - between two words: no sound inside a word, a space inside a compound, and a pause in a list."""

import re
from collections import defaultdict

from pipeline.korean.hangul import is_syllable
from pipeline.korean.morphemes import listed_as, morphemes
from pipeline.korean.names import PLACES, ROLES, SURNAMES, is_korean_name, may_be_foreign, sounds_foreign
from pipeline.korean.particles import and_after, ends_word
from pipeline.korean.verbs import MAKES_VERB
from pipeline.speak.context import CONTEXT, CUES, followed_by, text_before
from pipeline.speak.reading import NOUN_END
from pipeline.speak.tables import word_list
from pipeline.tables import one_of

# 한·미, 입·출국, 美·中; T/F and A/S
_INSIDE_A_WORD = re.compile(r"(?<!\w{2})(?<=[^\W\dA-Za-z]).[^\W\dA-Za-z]|(?<=[A-Z])(?<![A-Za-z].)/[A-Z](?![A-Za-z])")
# After the 꿀 of 버터·꿀·치즈 and the 알 of 알·분뇨·사료, but not in 초·중·고교
_IN_A_LIST = re.compile("(?<=[가-힣]{2}·.)·|·[가-힣]{2,8}·")
# The word on either side, with the next dot if the list goes on. A member of a list may have two words.
_BEFORE = re.compile(r"(?P<dot>[·-](?:\w{0,8}[^\W은는을를의와과에및] )?)?(?P<word>[^\W\d]+)$")
_AFTER = re.compile(r"(?P<word>[^\W\d]{1,20})(?P<dot>(?:(?<![은는을를의와과에및]) \w{1,8})?[·-]\w| ·\w)?")
# A word with no particle
_BARE = r"[^\W\d]{2,8}(?<![은는을를의와과에로])"
_NAME_ENDING = re.compile(rf"(?:{_BARE} (?!등)|[^\W\d]{{2}})[가-힣]{{0,6}}?{one_of(CUES['name-ending'])}장?{NOUN_END}")
# What a word ends in that names a body or a post by itself, and so is a member of a list
_WHOLE_NAMES = (*CUES["name-ending"], *CUES["body"], *ROLES)
# The 탐사전’ of ‘해양·우주 탐사전’
_REST_OF_TITLE = re.compile(r"(?<![은는을를의와과에로])(?P<words>(?: [^\s·,…'’]{1,10}){0,2})['’]")
_PLACES = tuple(PLACES)
_LONG_PLACES = tuple(place for place in PLACES if len(place) > 2)
_NOUNS = frozenset((*CUES["one-syllable-noun"], *CUES["noun-or-prefix"]))
_BOUND_NOUNS = (" 것", " 곳", " 때", " 뿐")
_DIRECTIONS = "동서남북중"
_TERMS = word_list("paired_terms.txt")


def _by_joint() -> dict[str, list[tuple[str, int]]]:
    """The compounds, each with the place of a mark in it, by that mark and its two neighbours."""
    found = defaultdict(list)
    for term in CUES["compound"]:
        for place in (place for place, char in enumerate(term) if char in "·-/"):
            found[term[place - 1 : place + 2]].append((term, place))
    return dict(found)


_COMPOUNDS = _by_joint()


def joint(text: str, start: int) -> str:
    """한·미 is one word, 문화·예술 and 한국-브라질 are said in one breath, and 서울·인천·경기 is a list."""
    if text.startswith(CUES["opposites"], max(0, start - 1)) or _ends_in_a_pair(text, start):
        return ""
    if _is_in_a_compound(text, start):
        return " "
    if _INSIDE_A_WORD.match(text, start):
        if ending := _after_directions(text, start):
            return f"{ending}, "
        ends_a_phrase = text.endswith(_BOUND_NOUNS, 0, start) or _ends_a_sum(text, start)
        if text.startswith(CUES["false-pair"], start - 1) or ends_a_phrase:
            return ", "
        is_a_prefix = text[start - 1] in CUES["paired-syllable"] and text[start - 1] not in "남북"
        is_listed = _IN_A_LIST.match(text, start) and not is_a_prefix
        return ", " if is_listed else _after_one_syllable(text, start)
    before, after = _BEFORE.search(text_before(text, start)), _AFTER.match(text, start + 1)
    if not before or not after:
        return ", "
    first = before["word"]
    if ending := _shared_ending(text, start, first):
        return f"{ending}, "
    if text[start] in f"{before['dot']}{after['dot']}":
        return " " if text[start] == "-" and {first, after["word"]} & set(CUES["english-link"]) else ", "
    if text[start] == "·" and first in CUES["party"] and _is_another_party(text, start, after["word"]):
        return ", " if after["word"].rstrip("의는도").endswith(("와", "과")) else f"{and_after(first)} "
    if _is_one_term(text, start, first, after):
        return " "
    if text[start] == "·" and _opens_headline(text, first, after):
        return f"{and_after(first)} "
    if not _is_one_item(text, start, first, after):
        return _before_a_shared_head(text, start, first, after) or ", "
    # The longer word may end in a noun that both share: 생활·주방용품.
    shares_a_noun = len(first) == 2 < len(after["word"]) and not sounds_foreign(after["word"])
    return " " if shares_a_noun else f"{and_after(first)} "


def _opens_headline(text: str, first: str, second: re.Match[str]) -> bool:
    """A headline has a comma after its subject, and a pause would make a list: 한빛·누리, 합병."""
    is_subject = second.start() == len(first) + 1 and text.startswith(", ", second.end())
    return is_subject and is_syllable(first[-1]) and not text.endswith(".")


def _ends_in_a_pair(text: str, start: int) -> bool:
    """광역시·도 and 수출·입, where the last syllable of a word has a partner. Not 한빛시·도로공사."""
    if not text.startswith(CUES["syllable-pair"], max(0, start - 1)):
        return False
    return ends_word(text, start + 2)


def _is_in_a_compound(text: str, start: int) -> bool:
    """아시아·태평양, and both dots of 리튬·인산·철"""
    return any(
        text.startswith(term, start - place) and not text_before(text, start - place, 1).isalpha()
        for term, place in _COMPOUNDS.get(text[max(0, start - 1) : start + 2], ())
    )


def is_in_a_name(text: str, start: int) -> bool:
    """Whether the mark joins two words of one name: 로봇·자동화협회, 교육·인재 계정; not 한빛협회·누리협회."""
    before = _BEFORE.search(text_before(text, start))
    if not before or is_korean_name(text[start + 1 : start + 5].rstrip()):
        return False
    if before["word"].endswith(_WHOLE_NAMES) and not before["word"].endswith(CUES["no-body"]):
        return False
    return _NAME_ENDING.match(text, start + 1) is not None


def _is_one_term(text: str, start: int, first: str, second: re.Match[str]) -> bool:
    """한국-브라질 and 마틴-베르거; 문화·예술 and 발굴·육성하는. A pair that the writer made up keeps its pause."""
    if text[start] == "-":
        if {first, second["word"]} & set(CUES["english-link"]):
            return True
        is_foreign = all(sounds_foreign(word) or may_be_foreign(word) for word in (first, second["word"]))
        if (first in PLACES and second["word"].startswith(_PLACES)) or (
            is_foreign and text.startswith(" ", second.end())
        ):
            return True
    # ‘한빛-나노’ and ‘해양·우주 탐사전’ are names, and ‘해양·우주’ is two things.
    opens_a_title = text_before(text, start - len(first), 2).lstrip(" …") in ("‘", "'")
    rest = _REST_OF_TITLE.match(text, second.end()) if opens_a_title else None
    if (rest and text[start] == "-") or (opens_a_title and _names_one_body(first, text[start : start + CONTEXT])):
        return True
    is_a_title = (rest and rest["words"]) or _is_amid_a_title(text, start, second.end())
    if text[start] == "·" and ((len(first) == 2 and is_a_title) or MAKES_VERB.match(second["word"], len(first))):
        return True
    return text[start] != "/" and (f"{first}{text[start]}{second['word'][:2]}" in _TERMS or is_in_a_name(text, start))


def _names_one_body(first: str, rest: str) -> bool:
    """‘해양·수산자원과’ and ‘한빛누리·새빛후원 어린이병원’, where only the last word can end a name."""
    name, mark, _ = rest.replace("'", "’").partition("’")
    return (
        bool(mark) and name.endswith(CUES["quoted-body"]) and not first.endswith((*CUES["quoted-body"], *_WHOLE_NAMES))
    )


def _is_another_party(text: str, start: int, second: str) -> bool:
    """With no sound between them, the first of 정부·기업 would be heard to own the second."""
    rest = next((second.removeprefix(party) for party in CUES["party"] if second.startswith(party)), None)
    return rest is not None and ends_word(rest.removeprefix("들"), 0) and not is_in_a_name(text, start)


def _before_a_shared_head(text: str, start: int, first: str, second: re.Match[str]) -> str | None:
    """A pause would part two words that describe what follows them: 가속·제동 장치, 취소·변경률."""
    word, earlier = second["word"], text_before(text, start - len(first))
    if text[start] == "/" or earlier[-1:].isdigit() or first in CUES["party"]:
        return None
    if not (_is_a_common_noun(first[-2:]) and _is_a_common_noun(word[:2])):
        return None
    is_longer = not ends_word(word, 2)
    suffix = word[2] if is_longer and ends_word(word, 3) else ""
    if suffix in CUES["suffix-of-an-act"] and _is_an_act(first[-2:]) and _is_an_act(word[:2]):
        return " "
    # In 물가 안정·민생 회복, each word has a partner of its own.
    has_a_partner = earlier.endswith(" ") and not earlier.endswith(CUES["no-partner"]) and _ends_in_a_noun(earlier[:-1])
    following = text[second.end() : second.end() + CONTEXT]
    if len(first) > 2 or has_a_partner or following.startswith(" 등"):
        return None
    if suffix:
        return " " if "NNG" in listed_as(first + suffix) else None
    if is_longer:
        return " " if _starts_with_a_noun(word[2:]) and len(morphemes(word)[0].form) == 2 else None
    # With no sound between them, 면세·호텔 사업 would be one kind of business.
    is_shared = len(word) == 2 and following.startswith(" ") and _starts_with_a_noun(following[1:])
    if not is_shared or first.endswith("적") or earlier.endswith(("을 ", "를 ")):
        return None
    return f"{and_after(first)} " if text[start] == "·" else " "


def _is_an_act(noun: str) -> bool:
    return any(part.tag.startswith("XSV") for part in morphemes(f"{noun}하는"))


def _is_a_common_noun(word: str) -> bool:
    return "NNG" in listed_as(word) and word not in PLACES


def _starts_with_a_noun(words: str) -> bool:
    word = words.partition(" ")[0]
    parts = morphemes(word) if is_syllable(word[:1]) else ()
    return bool(parts) and parts[0].tag == "NNG" and len(parts[0].form) > 1 and not MAKES_VERB.match(word, parts[0].end)


def _is_one_item(text: str, start: int, first: str, second: re.Match[str]) -> bool:
    """In a list with commas, a pair is one item. With a pause, 투자, 재무·회계, 법무 would be heard as four."""
    if text[start] != "·" or not is_syllable(first[-1]) or is_korean_name(first):
        return False
    earlier, rest = text_before(text, start - len(first)), text[second.end() : second.end() + CONTEXT]
    follows_an_item = earlier.endswith(", ") and _ends_in_a_noun(earlier[:-2])
    if rest.startswith(",") and _ends_in_a_noun(second["word"]):
        return follows_an_item or "각각" in rest
    return follows_an_item and rest.startswith(" 등")


def _ends_in_a_noun(words: str) -> bool:
    word = words.rpartition(" ")[2]
    return word[-1:].isalpha() and morphemes(word)[-1].is_nominal


def _is_amid_a_title(text: str, start: int, end: int) -> bool:
    """‘청년 주거·금융 상담 창구’ is one name. ‘물가 안정·민생 회복’, with as many words on each side, is two things."""
    rest = _REST_OF_TITLE.match(text, end)
    _, mark, opening = text_before(text, start).replace(" '", " ‘").rpartition("‘")
    if not rest or not mark or "’" in opening or end - start > len("·금융"):
        return False
    return 0 < rest["words"].count(" ") != opening.count(" ")


def _after_directions(text: str, start: int) -> str | None:
    """The 쪽 that 북·동쪽 leaves out. Said as one word, the two directions would be a third."""
    if text[start - 1] not in _DIRECTIONS or text[start + 1] not in _DIRECTIONS:
        return None
    members = text[start + 1 : start + CONTEXT].split(text[start])
    last = next((member for member in members if len(member) != 1 or member not in _DIRECTIONS), "")
    rest = last.lstrip(_DIRECTIONS) if last.startswith(tuple(_DIRECTIONS)) else ""
    return next((ending for ending in CUES["after-direction"] if rest.startswith(ending)), None)


def _ends_a_sum(text: str, start: int) -> bool:
    """The 원 of 5억 원·도비 2억 원, but not that of 다만 원·달러."""
    has_a_magnitude = text.endswith(("천 ", "만 ", "억 ", "조 "), 0, start - 1)
    return has_a_magnitude and text[start - 1] in CUES["statistic"] and not followed_by(text, start + 1, "money")


def _after_one_syllable(text: str, start: int) -> str:
    """핵·미사일, 원·달러, 美·이란 and 한·베트남 are two words, and 홍·염 의원 two people."""
    is_paired = all(text[index] in CUES["paired-syllable"] for index in (start - 1, start + 1))
    are_surnames = text[start - 1] in SURNAMES and text[start + 1] in SURNAMES
    if are_surnames and followed_by(text, start + 2, "after-surnames") and not is_paired:
        return ", "
    if _lists_two_nouns(text, start):
        return ", "
    if _is_in_an_acronym(text, start):
        return ""
    is_spelled_out = not is_syllable(text[start - 1]) and is_syllable(text[start + 2 : start + 3])
    is_spelled_out = is_spelled_out or text.startswith(_LONG_PLACES, start + 1)
    is_spelled_out = is_spelled_out or (
        text[start - 1] in CUES["country-syllable"] and text.startswith(_PLACES, start + 1)
    )
    is_a_loan = (
        is_syllable(text[start - 1])
        and text[start - 1] not in CUES["paired-syllable"]
        and sounds_foreign(text[start - 1 : start + 2])
    )
    is_a_word = is_spelled_out or is_a_loan or (text[start - 1] in CUES["one-syllable-noun"] and not is_paired)
    return " " if is_a_word or followed_by(text, start + 1, "money") else ""


def _is_in_an_acronym(text: str, start: int) -> bool:
    """노·도·강 is one word, though a syllable of it may be a noun too."""
    firsts = (first for first in (start - 3, start - 1) if first >= 0 and text[first + 1 : first + 4 : 2] == "··")
    return any(ends_word(text, first + 5) and not _NOUNS.issuperset(text[first : first + 5 : 2]) for first in firsts)


def _lists_two_nouns(text: str, start: int) -> bool:
    """금·주식 and 금·은·주식 are lists. 총·학장 leaves out the end of 총장, and 금·은 is said in one breath."""
    first = text[start - 1]
    if first not in _NOUNS or text.startswith(_PLACES, start + 1) or not is_syllable(text[start + 1]):
        return False
    second = morphemes(text[start + 1 : start + CONTEXT // 2].split()[0].split(text[start])[0])[0].form
    if text[start] == "-" and first in CUES["english-link"]:
        return False
    if first in CUES["paired-syllable"] and text[start + 1] in CUES["paired-syllable"]:
        return False
    if len(second) == 1:
        # Each mark of a short list is said like its last.
        rest = text[start + 1 : start + CONTEXT]
        return rest[1:2] == text[start] and len(rest) > 2 and _lists_two_nouns(rest, 1)
    is_a_term = f"{first}·{second[:2]}" in _TERMS or text.startswith(CUES["syllable-pair"], start - 1)
    if is_a_term or is_in_a_name(text, start):
        return False
    return first not in CUES["noun-or-prefix"] or "NNG" not in listed_as(first + second[1:])


def _shared_ending(text: str, start: int, first: str) -> str | None:
    """The 생명 that 한화·동양생명 leaves out, where it makes a known company of both words. Not in 기업·저축은행."""
    members = text[start + 1 : start + 2 * CONTEXT].split(" ")[0].split("·") if first in CUES["company"] else []
    last = next((member for member in members if member not in CUES["company"]), "")
    for ending in CUES["company-ending"] if last else ():
        name, found, _ = last.partition(ending)
        if found and {first, name} <= set(CUES[f"{ending}:company"]):
            return ending
    return None
