"""Units and currencies that are written in letters or signs."""

import re

from pipeline.immutable import immutable
from pipeline.speak.context import CUES, followed_by, text_before
from pipeline.speak.reading import gap
from pipeline.speak.tables import pairs
from pipeline.tables import one_of

UNITS = pairs("units.txt")
CURRENCIES = pairs("currencies.txt")
CURRENCY = one_of(CURRENCIES)

_NAMES = UNITS | CURRENCIES
# Speeds have words of their own. Other rates are said "per X" first, as 세제곱미터당.
_SPEEDS = {"h": "시속", "hr": "시속", "s": "초속", "sec": "초속", "min": "분속"}
_PERIODS = {"h": "시간", "hr": "시간", "s": "초", "sec": "초", "min": "분", "d": "일", "day": "일", "yr": "연"}
_UNIT_END = r"(?!(?<=[A-Za-z])(?![xX]\d)[A-Za-z&]|(?<=[23A-Z])\d)"
_UNIT = re.compile(rf" ?(?P<unit>{one_of(_NAMES)}){_UNIT_END}")
_PER = re.compile(rf"/(?P<per>{one_of([*UNITS, *_PERIODS, *CUES['divisor']])}){_UNIT_END}")
# The number of a round. That of 1500R or IL-4R is part of a name.
_ROUND = re.compile(r"(?<![\d-])\d\d?$")
_SMALL_NUMBER = re.compile(r"(?<![\d.,+-])1?\d$")
_KOREAN_UNIT = re.compile(rf" ?(?P<unit>{one_of(CUES['dividend'])})(?=/)")


@immutable
class Unit:
    end: int
    name: str
    # What is said before the number: 시속, 세제곱미터당, 화씨.
    rate: str = ""


def unit_at(text: str, position: int) -> Unit | None:
    """Read the unit that follows a number: kg, %p, km/h, ㎍/㎥, 원/L."""
    match = _UNIT.match(text, position) or _KOREAN_UNIT.match(text, position)
    if not match:
        return Unit(position + 1, "인치") if _is_an_inch_mark(text, position) else None
    symbol = match["unit"]
    # A capital on its own after a space names something: 2024 A매치, 3 V리그.
    if match[0][0] == " " and len(symbol) == 1 and "A" <= symbol <= "Z" and symbol != "L":
        return None
    if symbol.isascii() and symbol.isalpha() and _is_an_acronym(text, position, match):
        return None
    if symbol == "R" and not _ROUND.search(text_before(text, position, 4)):
        return None
    if symbol in CUES["letter-unit"] and _is_a_name(text, position, match.end()):
        return None
    rate, _, name = _NAMES.get(symbol, symbol).rpartition(":")
    return rate_at(text, match.end(), name) or (Unit(match.end(), name, rate) if symbol in _NAMES else None)


def _is_an_acronym(text: str, position: int, match: re.Match[str]) -> bool:
    """2026 KG 오픈, 3 KB손해보험 and 300억 EB 발행 name things with the letters of a unit."""
    symbol, end, is_spaced = match["unit"], match.end(), match[0][0] == " "
    if symbol not in CUES["unit-or-name"]:
        return False
    before = text_before(text, position, 5)
    is_a_year = before[-4:].isdecimal() and 1990 < int(before[-4:]) < 2048 and not before[:-4].isdecimal()
    starts_a_name = bool(gap(text, end)) and not text.startswith(("급", "대"), end)
    if is_a_year and before[-4:] != "2000":
        return is_spaced or starts_a_name
    return is_spaced and (starts_a_name or (before.endswith(("억", "조")) and symbol in CUES["not-in-billions"]))


def _is_a_name(text: str, position: int, end: int) -> bool:
    """12V 캐피탈 is a firm. Points are written P with a decimal, a large number or a change, unlike 4P 전략."""
    if followed_by(text, end, "firm"):
        return True
    is_small = text[end - 1] == "P" and _SMALL_NUMBER.search(text_before(text, position, 4)) is not None
    return is_small and not (followed_by(text, end, "changed") or text.startswith(("↑", "↓"), end))


def _is_an_inch_mark(text: str, position: int) -> bool:
    """65" 화면, unless the mark closes a quotation"""
    is_a_size = text.startswith(('"', "”"), position) and followed_by(text, position + 1, "screen")
    return is_a_size and not any(mark in text_before(text, position, 200) for mark in '"“')


def rate_at(text: str, position: int, unit: str) -> Unit | None:
    """Read the /h or /㎥ that makes a rate of a unit."""
    per = _PER.match(text, position)
    return per and Unit(per.end(), unit, _rate(unit, per["per"]))


def _rate(unit: str, divisor: str) -> str:
    if divisor in _SPEEDS and unit in ("미터", "킬로미터", "센티미터", "마일"):
        return _SPEEDS[divisor]
    name = _PERIODS.get(divisor) or UNITS.get(divisor, divisor)
    return {"일": "하루", "년": "연", "연": "연", "월": "월"}.get(name, f"{name}당")
