"""What a reading rule is given and what it returns."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from pipeline.tables import one_of, rows, words

QUOTATION_MARKS = "\"'‘’“”"
UNSPEAKABLE = re.compile(f"[^가-힣 .,?!…{QUOTATION_MARKS}]")
GUESSED = "guessed-reading"
UNREAD = "unread-text"

# How far to either side a rule may look for a cue. The bound keeps the step linear.
CONTEXT = 24


@dataclass(frozen=True, slots=True)
class Reading:
    """How to say the text from the position that a rule was given up to `end`."""

    end: int
    spoken: str
    reason: str
    flag: str | None = None
    # The reading ends in another word than the writer had in mind, so the particle after it may have to change.
    reworded: bool = False


Rule = Callable[[str, int], Reading | None]
"""Given folded text and a position in it, reads what starts there, or returns None."""


def table(name: str) -> list[list[str]]:
    return rows("pipeline.speak", name)


def word_list(name: str) -> frozenset[str]:
    return words("pipeline.speak", name)


def pairs(name: str) -> dict[str, str]:
    """Read a table of `written=spoken` entries, any number to a line. `_` stands for a space in either half."""
    entries = (entry.replace("_", " ").rpartition("=") for entry in word_list(name))
    return {written: spoken for written, _, spoken in entries}


def _read_cues() -> dict[str, tuple[str, ...]]:
    cues: dict[str, tuple[str, ...]] = {}
    for name, members in table("cues.tsv"):
        cues[name] = (*cues.get(name, ()), *(member.replace("_", " ") for member in members.split()))
    return cues


CUES = _read_cues()


_PUNCTUATION = str.maketrans(dict.fromkeys(f",.?!…:(){QUOTATION_MARKS}", " "))


def preceded_by(text: str, position: int, cue: str) -> bool:
    """Whether the word before the position ends with one of a group in cues.tsv."""
    return f" {text[max(0, position - CONTEXT) : position]}".translate(_PUNCTUATION).rstrip().endswith(CUES[cue])


def followed_by(text: str, position: int, cue: str) -> bool:
    """Whether what follows the position starts with one of a group in cues.tsv."""
    return (
        f"{text[position : position + CONTEXT]} ".lstrip(f" {QUOTATION_MARKS}")
        .translate(_PUNCTUATION)
        .startswith(CUES[cue])
    )


def char_before(text: str, position: int) -> str:
    return text[position - 1] if position else ""


# Particles, suffixes and the copula: what may follow a noun within its word.
_ENDING = f"(?:{one_of(CUES['ending'])}|{one_of(CUES['particle'])}{{1,3}}(?![가-힣]))"
ENDING = re.compile(_ENDING)
NOUN_END = f"(?:(?![가-힣])|(?={_ENDING}))"


def gap(text: str, position: int) -> str:
    """The space that parts a reading from a word that is written against it, but not from a particle."""
    return " " if text[position : position + 1].isalpha() and not ENDING.match(text, position) else ""


def gap_or_figure(text: str, position: int) -> str:
    """The space after a mark that is said as a word, which a figure needs too."""
    return " " if text[position : position + 1].isdigit() else gap(text, position)


def word_reading(
    text: str, end: int, spoken: str, reason: str, flag: str | None = None, *, reworded: bool = False
) -> Reading:
    """A reading that is a word of its own, whatever is written against it."""
    return Reading(end, spoken + gap(text, end), reason, flag, reworded)


_LOOKALIKES = {variant: plain for plain, variants in table("lookalikes.tsv") for variant in variants.split()}
_HANJA_COUNTERS = pairs("hanja_counters.txt")
# The 年 of 3年, but not the 大 of 3大企業
_AFTER_A_FIGURE = re.compile(r"(?<=[\d천만억]).(?![一-鿿])")
_FOLDABLE = re.compile("[^ -~가-힣·…‘’“”]")


def fold(text: str) -> str:
    """Give each character its plain form (５ → 5, ∼ → ~, é → e, 3年 → 3년). Positions do not change."""
    return _FOLDABLE.sub(_fold_match, text)


def _fold_match(match: re.Match[str]) -> str:
    char = match[0]
    if char in _HANJA_COUNTERS and _AFTER_A_FIGURE.match(match.string, match.start()):
        return _HANJA_COUNTERS[char]
    return _plain_form(char)


@lru_cache(maxsize=4096)
def _plain_form(char: str) -> str:
    if char in _LOOKALIKES:
        return _LOOKALIKES[char]
    if char.isspace():
        return " "
    if char.isdecimal():
        return str(int(char))
    if "！" <= char <= "～" or unicodedata.category(char) in ("Lu", "Ll"):
        base = [part for part in unicodedata.normalize("NFKD", char) if not unicodedata.combining(part)]
        return base[0] if len(base) == 1 else char
    return char
