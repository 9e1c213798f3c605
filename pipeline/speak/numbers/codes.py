"""Numbers that stand in a pattern: phone numbers, scores, fractions, lots and versions."""

import re
import unicodedata
from itertools import pairwise

from pipeline.korean.numerals import digit_by_digit, plain, sino
from pipeline.korean.particles import and_after
from pipeline.speak.context import CUES, SENTENCE_REACH, char_before, followed_by, near, preceded_by, text_before
from pipeline.speak.numbers.counters import count_at, has_measure, takes_native
from pipeline.speak.numbers.units import unit_at
from pipeline.speak.reading import GUESSED, Reading, gap, matching, word_reading

_NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,4}|\d{1,8})(?:\.\d{1,4})?(?!\d)"
# The 시 한빛로 of 시 한빛로 29-7. Alone, 로 would be a particle.
_ROAD = re.compile(r"[시군구읍면] [가-힣\d]{2,8}로 $")
_DIGITS = re.compile(r"\d{1,40}")


@matching(
    r"""(?x)
        (?: \+\d{1,3}[-. ]\(?\d{1,4}\)?[-. ]{1,2}\d{3,4}[-. ]\d{4}    # +82-2-123-4567
          | 0\d{1,3}(?:[-. ]|\)[- ]?)\d{3,4}[-. ]\d{4}                # 02-123-4567, 02)123-4567
          | \d{3,6}(?:-\d{2,8}){2,4}                                  # account and card numbers
          | 1[568](?:00|11|22|33|44|55|66|61|70|77|88|99)-\d{4}       # 1588-1234
          | \d{6}-\d{7}                                               # a resident's number
        )(?!\d)"""
)
def phone_number(text: str, match: re.Match[str]) -> Reading | None:
    first, _, last = match[0].partition("-")
    if len(first) == len(last) == 4 and 0 < _years_between(first, last) < 150 and not near(text, match.start(), "call"):
        return None  # 1866-1925
    country = "국가번호 " if match[0][0] == "+" else ""
    return word_reading(text, match.end(), country + _in_groups(match[0]), "phone-number")


@matching(r"\d{1,8}(?:-\d{1,8}){1,5}(?!\.?\d|,\d{3})")
def hyphenated(text: str, match: re.Match[str]) -> Reading | None:
    """2-1로 is a score, 123-4번지 a lot and 4-4-2 a formation. 3-4명 is left to be read as a range.

    With no sign of what it is, the hyphen is said as 다시, which claims nothing.
    """
    (start, end), parts = match.span(), match[0].split("-")
    numbers = [plain(part) for part in parts]
    if len(parts) > 2:
        is_formation = all(len(part) == 1 for part in parts)
        return word_reading(text, end, (" " if is_formation else ", ").join(numbers), "code")
    first, second = map(int, parts)
    is_scored = followed_by(text, end, "after-score")
    is_a_feat = first == second and not first % 10 and first and followed_by(text, end, "after-feat")  # 30-30 달성
    if (
        is_a_feat
        or followed_by(text, end, "season")
        or (_years_between(*parts) == 1 and not text.startswith("년", end))
    ):
        return word_reading(text, end, ", ".join(numbers), "code")
    is_named = preceded_by(text, start, "subdivided-name")
    if not is_scored and not is_named and _is_a_range(text, match):
        return None
    if is_named or followed_by(text, end, "subdivided"):
        return word_reading(text, end, " 다시 ".join(numbers) + " " * text.startswith("반", end), "code")
    if (first > 99 and len(parts[1]) == 4) or max(first, second) > 9999:
        return word_reading(text, end, _in_groups(match[0]), "phone-number")
    is_a_lot = _follows_an_address(text, start) and not is_scored
    is_in_a_name = gap(text, end) and not is_scored  # 5-17대대
    may_be_a_score = max(first, second) < 200 and abs(first - second) < 80 and not is_a_lot and not is_in_a_name
    if may_be_a_score and (is_scored or first * second == 0 or first == second or _is_in_a_contest(text, start)):
        return word_reading(text, end, " 대 ".join(numbers), "score")
    return word_reading(text, end, " 다시 ".join(numbers), "code", None if is_a_lot else GUESSED)


def _is_in_a_contest(text: str, start: int) -> bool:
    """Whether the sentence speaks of one, or has more such pairs."""
    around = text[max(0, start - SENTENCE_REACH) : start + SENTENCE_REACH]
    pairs = sum(before[-1:].isdigit() and after[:1].isdigit() for before, after in pairwise(around.split("-")))
    return pairs > 1 or near(text, start, "contest", SENTENCE_REACH)


def _follows_an_address(text: str, start: int) -> bool:
    is_a_place = preceded_by(text, start, "address") or _ROAD.search(text_before(text, start)) is not None
    return is_a_place and not preceded_by(text, start, "no-address")


def _is_a_range(text: str, match: re.Match[str]) -> bool:
    (start, end), (low, high) = match.span(), match[0].split("-")
    count = count_at(text, start, end)
    if followed_by(text, end, "subdivided"):
        # 하루 2-3번, unlike 2-3번 버스
        return count is not None and int(high) == int(low) + 1 and takes_native(int(high), count)
    is_measured = has_measure(text, end) or text.startswith("여", end)
    return (is_measured and int(low) < int(high)) or 0 < _years_between(low, high) < 150


def _years_between(first: str, second: str) -> int:
    """1 for 2023-2024 and for 2023-24, and 0 for numbers that are not years."""
    if len(second) == 4 and 1000 < int(first) < 2100:
        return int(second) - int(first)
    return int(second) - int(first) % 100 if len(second) == 2 and 1900 < int(first) < 2100 else 0


@matching(rf"{_NUMBER}(?: ?(?::|vs|VS) ?{_NUMBER}){{1,5}}|\d{{1,3}} - \d{{1,3}}(?=으?로)")
def ratio(text: str, match: re.Match[str]) -> Reading:
    """16:9, 3vs3, and the 3 - 1 of 3 - 1로. After a book of the Bible it is a chapter and a verse."""
    numbers = [plain(number) for number in re.findall(_NUMBER, match[0])]
    if len(numbers) == 2 and preceded_by(text, match.start(), "scripture"):
        return word_reading(text, match.end(), f"{numbers[0]} 장 {numbers[1]} 절", "code", reworded=True)
    return word_reading(text, match.end(), " 대 ".join(numbers), "score")


@matching(
    r"(?P<sign>(?<!\w)-)?(?P<whole>\d{1,4}(?: ?(?=[¼-¾⅐-⅞])| (?=[12]/3 ?이닝)))?"
    r"(?P<fraction>[¼-¾⅐-⅞]|\d{1,4}/\d{1,6}(?![/.,]?\d))"
)
def fraction(text: str, match: re.Match[str]) -> Reading | None:
    """3/4, -1/2, ½, and with a whole number 5⅓ and 5 1/3이닝"""
    end = match.end()
    above, below = map(int, _DIGITS.findall(unicodedata.normalize("NFKC", match["fraction"])))
    if followed_by(text, end, "trial-phase"):
        return word_reading(text, end, f"{sino(above)} {sino(below)}", "code")
    if "/" in match["fraction"] and not _is_a_fraction(text, match, above, below):
        return None
    spoken = f"{sino(below)} 분의 {sino(above)}"
    if match["whole"]:
        whole = sino(int(match["whole"]))
        spoken = f"{whole}{and_after(whole)} {spoken}"
    if match["sign"]:
        spoken = f"마이너스 {spoken}"
    if unit := unit_at(text, end):
        end, spoken = unit.end, f"{unit.rate} {spoken} {unit.name}".lstrip()
    return word_reading(text, end, spoken, "fraction", reworded=True)


def _is_a_fraction(text: str, match: re.Match[str], above: int, below: int) -> bool:
    """A slash lists numbers as often as it divides them: 3/4학년, 128/256GB, 72/73차, 24/25 시즌, 2/4/6."""
    start, end = match.span()
    if above >= below or followed_by(text, end, "season") or char_before(text, start) == "/":
        return False
    count = None if text.startswith(" ", end) else count_at(text, start, end)
    if (count and count.counter in CUES["ordinal-counter"]) or followed_by(text, end, "tiered"):
        return False
    if above == 1 or below <= 10 or str(below).rstrip("0") == "1":
        return not preceded_by(text, start, "numbered-in-english")
    return below - above > 1 and below < 100 and followed_by(text, end, "share")


@matching(r"([1-4])[·/]4(?= ?분기)")
def quarter(text: str, match: re.Match[str]) -> Reading:
    """1·4분기 and 1/4분기 are the first of four."""
    return word_reading(text, match.end(), digit_by_digit(f"{match[1]}4"), "code")


@matching(r"(\d\d?),(\d[1-46-9])(?=%(?![pP]))")
def decimal_comma(_text: str, match: re.Match[str]) -> Reading:
    """8,67% is a slip for 8.67%. 10,20% is a list."""
    return Reading(match.end() + 1, f"{plain(f'{match[1]}.{match[2]}')} 퍼센트", "measure", GUESSED, reworded=True)


@matching(r"0?\.(\d)(\d)(\d)(?!\d|[%A-Za-z])")
def batting_average(text: str, match: re.Match[str]) -> Reading | None:
    """타율 0.305 → 삼 할 오 리"""
    if not near(text, match.start(), "batting") or preceded_by(text, match.start(), "batting-index"):
        return None
    digits = zip(map(int, match.groups()), "할푼리", strict=True)
    places = (f"{sino(digit)} {name}" for digit, name in digits if digit)
    return word_reading(text, match.end(), " ".join(places) or "영 할", "batting-average", reworded=True)


@matching(r"(\d{1,4})(\^\(?[-+]?\d{1,3}\)?|(?![²³](?![⁰¹²³⁴-⁹]))[⁻⁺]?[⁰¹²³⁴-⁹]{1,3}|(?<=[×xX]10)-\d\d?(?!\d))")
def power(text: str, match: re.Match[str]) -> Reading:
    """10⁻², 2^10, and the 10-5 of 3×10-5, whose exponent was once raised. A lone ² or ³ is a word of its own."""
    exponent = unicodedata.normalize("NFKC", match[2]).replace("−", "-").strip("^()+")
    spoken = f"{plain(match[1])}의 {'마이너스 ' * exponent.startswith('-')}{plain(exponent.lstrip('-'))} 제곱"
    if unit := unit_at(text, match.end()):
        return word_reading(text, unit.end, f"{unit.rate} {spoken} {unit.name}".lstrip(), "measure", reworded=True)
    return word_reading(text, match.end(), spoken, "number", reworded=True)


@matching(r"\d{1,4}(?:\.\d{1,4}){2,5}(?!\d)")
def version(text: str, match: re.Match[str]) -> Reading:
    """1.2.3"""
    return word_reading(text, match.end(), " 점 ".join(map(plain, match[0].split("."))), "version")


@matching(r"(?=\.?\d)(?:\d{1,3}(?:,\d{3}){1,8}(?!\d)|\d{1,40})?(?:\.\d{1,40})?")
def literal(text: str, match: re.Match[str]) -> Reading:
    """The last resort: the figure alone, with no thought for what stands around it."""
    return word_reading(text, match.end(), plain(match[0]), "number", GUESSED)


def _in_groups(number: str) -> str:
    return ", ".join(map(digit_by_digit, _DIGITS.findall(number)))
