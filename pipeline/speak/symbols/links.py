"""Marks that join two words, and are said according to what stands on either side: · / - ~ + and =."""

import re
from collections.abc import Callable
from itertools import permutations
from string import ascii_letters

from pipeline.korean.hangul import is_syllable
from pipeline.korean.morphemes import morphemes
from pipeline.korean.names import sounds_foreign
from pipeline.korean.numerals import MAGNITUDE, NUMBER_END, amount_at
from pipeline.korean.particles import agreeing, and_after, is_particle_at
from pipeline.speak.context import CONTEXT, CUES, char_before, followed_by, preceded_by, text_before
from pipeline.speak.reading import ENDING, FROM, Reading, gap_or_figure, matching
from pipeline.speak.symbols.joints import is_in_a_name, joint
from pipeline.tables import one_of

# 3%, 3만 원, 5 kg; not 1차전 승리
_FIGURE_BEFORE = re.compile(rf"{NUMBER_END} ?[^ ]{{0,4}} ?$")
# The hyphen of 3시-5시, 5%-7%, 1.8-2.8 and 13:00-15:00, but not of 20홈런-20도루
_IN_A_RANGE = re.compile(r"(?:(?<=[\d요][년월일시분.])|(?<=[.:]\d)|(?<=[.:]\d\d))-\d|(?<=\d(\D))-[\d.,]{1,9}\1")
# Either hyphen of 공장-집-학교, whose middle word has one syllable
_SHORT_MEMBER = re.compile("(?<=[가-힣]{2})-([가-힣])-[가-힣]|(?<=[가-힣]{2}-([가-힣]))-[가-힣]")
# 5%, 약 5%, $5
_FIGURE_AFTER = re.compile(r" ?(?:[가-힣]{1,3} ?)?['‘’$-]?\d")
_WORD_BEFORE = re.compile(r"(?:[\w%℃)’'+㎀-㏿]|\d\.) ?$")
_WORD_AFTER = re.compile(r"(?!'?이?(?:라[고는며]|란 )) ?(?:’(?=\d)|['‘$-])?\w")
# 해명+사과, 사기+5천만
_BETWEEN_WORDS = re.compile(rf"(?<=[가-힣])\+(?:[가-힣]|\d{{1,4}}{MAGNITUDE})|(?<=[가-힣] )\+ [가-힣A-Za-z]")
# A time, date or price with nothing after its tilde: 14:00~, 3월~, 5만 원~
_OPEN_START = re.compile(rf"(?::\d\d|\d\.|['‘’]\d\d(?:\.\d\d?)?|{NUMBER_END} ?[년월일시분원세]|요일)$")
# 인천~뉴욕 노선 is a name.
_BEFORE_ROUTE = "(?: [가-힣]{2,5}(?<![은는을를의에와과로]))? ?[가-힣]{0,4}"
_ROUTE = re.compile(rf"(?<=[가-힣]{{2}})(?:~[가-힣]{{1,8}}){{1,4}}{_BEFORE_ROUTE}{one_of(CUES['route'])}")
# The stops of 서울~대전~부산
_IN_A_CHAIN = re.compile("~[가-힣]{2,8}~[가-힣]")
_AFTER_A_STOP = re.compile("[가-힣]~[가-힣]{2,8}$")
# The first syllable of 따~뜻한
_HELD_SYLLABLE = re.compile(r"(?<=[가-힣])(?<![\w~].)(?<![\d만억조천] .)~[가-힣]")
# The colon of a quoted name such as ‘아트:온’
_IN_A_NAME = r"(?<=[^\W\d]):(?=[^\W\d]{1,6}['’ ])(?=[^'’‘:]{1,16}['’](?![가-힣]{3}))"
# The marks of a couple and of a partnership: 도윤♥가을, 한빛×누리
_PAIRING = "(?<=[가-힣])[♥♡×](?=[가-힣A-Z])|(?<=[가-힣]{2})&(?=[가-힣]{2})"
# A figure and its unit fit in this many characters.
_REACH = 9
_LONGEST_ASIDE = 80
_LETTERS = frozenset(ascii_letters)


@matching(rf"(?P<dots>·{{2,40}}|\.{{2,40}})|[-·/~=≠+.]|(?<=\d[천만억]):(?=\d)|{_IN_A_NAME}|{_PAIRING}")
def link(text: str, match: re.Match[str]) -> Reading:
    return Reading(match.end(), "…" if match["dots"] else _MARKS[match[0]](text, match.start()), "symbol")


def joins_figures(text: str, start: int, end: int) -> bool:
    return bool(_FIGURE_BEFORE.search(text, max(0, start - _REACH), start) and _FIGURE_AFTER.match(text, end))


def _plus(text: str, start: int) -> str:
    """해명+사과 is a list. In 한빛+가, A+ and 3+1 the sign is said."""
    is_a_list = _BETWEEN_WORDS.match(text, start) and not ENDING.match(text, start + 1)
    is_a_list = is_a_list and not followed_by(text, start + 1, "after-plus")
    if is_a_list and is_in_a_name(text, start):
        return " "
    return ", " if is_a_list else f" 플러스{gap_or_figure(text, start + 1)}"


def _hyphen(text: str, start: int) -> str:
    """3시-5시 is a range, K-팝 one word, and 화성-15 and 엔드-투-엔드 each one name."""
    before, after = char_before(text, start), text[start + 1 : start + 2]
    if before == "%" and text.startswith("1주", start + 1):
        return " 마이너스 "
    if before == after == " " and text[start + 2 : start + 3].isdigit() and (spoken := _spaced_minus(text, start)):
        return spoken
    if span := _IN_A_RANGE.match(text, start):
        return ", " if span[1] and _falls(text, start) else FROM
    if is_syllable(after) and (text.endswith("케이", 0, start) or _is_one_letter(text, start - 1)):
        return ""
    if _closes_an_aside(text, start):
        return ""
    if "Ⅰ" <= after <= "Ⅻ":
        return " "
    if is_syllable(before) and is_syllable(after) and _is_among_routes(text, start):
        return " "
    if _joins_alphabets(text, start):
        return joint(text, start)
    if is_syllable(before) and followed_by(text, start + 1, "aged"):
        return ", "
    if (short := _SHORT_MEMBER.match(text, start)) and (short[1] or short[2]) not in CUES["english-link"]:
        return ", "
    is_a_name = before.isascii() or after.isascii() or "-" in text[start - 2 : start + 3 : 4]
    return " " if is_a_name and before.isalnum() and after.isalnum() else joint(text, start)


def _is_among_routes(text: str, start: int) -> bool:
    """In 가람-누리, 가람-새봄 항로 a pause at each hyphen would leave a list of places."""
    *pairs, last = text[start : start + 2 * CONTEXT].split(", ")
    rest = last.partition("-")[2].partition(" ")[2]
    return rest.startswith(CUES["route"]) and all(pair.count("-") == 1 and " " not in pair for pair in pairs)


def _closes_an_aside(text: str, start: int) -> bool:
    """The second dash of 방식-말을 끊는 일-을, which only a particle follows."""
    has_opened = any(dash in text[max(start - _LONGEST_ASIDE, 0) : start] for dash in "-—")
    return has_opened and text_before(text, start, 2).isalpha() and is_particle_at(text, start + 1)


def _spaced_minus(text: str, start: int) -> str | None:
    """The sign of 성장률은 - 0.3%, and the subtraction of 5억 - 2억 = 3억. Other such marks are dashes."""
    if joins_figures(text, start, start + 1):
        return " 빼기 " if "=" in text[max(0, start - CONTEXT) : start + CONTEXT] else None
    figure = amount_at(text, start + 2)
    is_a_measure = figure is not None and text.startswith(("%", "포인트"), figure.end)
    return " 마이너스 " if is_a_measure and preceded_by(text, start, "before-a-value") else None


def _falls(text: str, start: int) -> bool:
    """Whether the second figure is the smaller, as in 1300원-900원, which is no range."""
    first, second = text_before(text, start - 1).rpartition(" ")[2].replace(",", ""), amount_at(text, start + 1)
    return first.isdecimal() and second is not None and 0 < (second.integer or 0) < int(first)


def _is_one_letter(text: str, position: int) -> bool:
    neighbours = char_before(text, position) + text[position + 1 : position + 2]
    return position >= 0 and text[position] in _LETTERS and _LETTERS.isdisjoint(neighbours)


def _joins_alphabets(text: str, start: int) -> bool:
    """Whether capitals meet a word in Hangul, as two firms do. KTX-산천 and 천궁-II are names."""
    before, after = text_before(text, start, 2), text[start + 1 : start + 3]
    if len(before + after) < 4 or preceded_by(text, start, "name-part") or followed_by(text, start + 1, "name-part"):
        return False
    sides = permutations((before, after))
    return any(set(latin) <= _LETTERS and latin.isupper() and all(map(is_syllable, hangul)) for latin, hangul in sides)


def _stop(text: str, start: int) -> str:
    """A stop with no space after it ends a sentence, is part of a name (‘A.plus’), or stands for a dot (교육.보육)."""
    before, after = text_before(text, start), text[start + 1 : start + 2]
    if before[-1:].isupper() and after.isdigit():
        return " "  # ID.4
    if after.isdigit() and _is_one_letter(text, start - 1):
        return " 점 "  # The x.4 of a version
    if not (before[-1:].isalpha() and after.isalpha()) or preceded_by(text, start, "sentence-end"):
        return ". "
    if text.startswith(("kr", "com", "net"), start + 1):
        return "닷"
    if _is_one_letter(text, start - 1) or _is_one_letter(text, start + 1):
        return " "
    return joint(f"{before}{text[start : start + 2 * CONTEXT]}".replace(".", "·"), len(before))


def _tilde(text: str, start: int) -> str:
    """서울~부산 and 9시~6시 are spans, 3월~ has only a start, and 좋아요~ is a drawl."""
    runs_on = text[start + 1 : start + 3].removeprefix(")")[:1].isalnum()
    is_open = not _FIGURE_AFTER.match(text, start + 1) and not runs_on
    if is_open and _OPEN_START.search(text, max(0, start - _REACH), start):
        return "부터"
    if not _WORD_BEFORE.search(text, max(0, start - 3), start) or not _WORD_AFTER.match(text, start + 1):
        return " "
    if text.startswith("'", start + 1) and is_syllable(text[start - 1]) and not joins_figures(text, start, start + 1):
        return ""  # The mark closes a quotation: '어~'하는.
    if _HELD_SYLLABLE.match(text, start) and not preceded_by(text, start, "short-span"):
        return ""
    is_one_sided = text.startswith(" ", start + 1) != (text[start - 1] == " ")
    is_a_drawl = (is_one_sided or preceded_by(text, start, "drawl")) and not joins_figures(text, start, start + 1)
    between = text[start + 1 : start + CONTEXT].split(" ")[1:2] == ["간"] and is_syllable(text[start - 1])
    if between and text[start + 1].isalpha():
        return f"{and_after(text[start - 1])} "  # 서울~부산 간
    if is_a_drawl or _ROUTE.match(text, start) or preceded_by(text, start, "from"):
        return " "
    return ", " if _IN_A_CHAIN.match(text, start) or _AFTER_A_STOP.search(text_before(text, start)) else FROM


def _equals(text: str, start: int) -> str:
    """1달러=1300원 and ‘운동=건강’ are sentences with 은 or 는. A byline's 서울=한빛통신 is not."""
    before, is_a_sum = char_before(text, start), joins_figures(text, start, start + 1)
    if is_syllable(before) and (is_a_sum or any(mark in "‘'" for mark in text_before(text, start, CONTEXT // 2))):
        return f"{agreeing(('은', '는'), before)} "
    return " 이퀄 " if is_a_sum else ", "


def _ampersand(text: str, start: int) -> str:
    """아트&컬처 is a name in English, and 교육&연수 is two Korean words."""
    sides = text_before(text, start).rpartition(" ")[2], text[start + 1 : start + CONTEXT].partition(" ")[0]
    nouns = morphemes(sides[0])[-1], morphemes(sides[1])[0]
    is_korean = all(noun.tag == "NNG" and len(noun.form) > 1 and not sounds_foreign(noun.form) for noun in nouns)
    return f"{and_after(text[start - 1])} " if is_korean else " 앤 "


def _differs(text: str, start: int) -> str:
    """성장≠행복"""
    before = char_before(text, start)
    return f"{and_after(before)} 다른 " if is_syllable(before) else " 같지 않은 "


_MARKS: dict[str, Callable[[str, int], str]] = {
    "·": joint,
    "/": joint,
    "-": _hyphen,
    "~": _tilde,
    "=": _equals,
    "≠": _differs,
    "+": _plus,
    ".": _stop,
    "&": _ampersand,
    **dict.fromkeys("♥♡×", lambda _text, _start: ", "),
    ":": lambda text, start: " 대 " if text[start + 1].isdigit() else " ",  # 100만:1, ‘아트:온’
}
