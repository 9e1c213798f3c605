"""Gives each character its plain form, so that the rules need not know the variants."""

import re
import unicodedata
from functools import lru_cache

from pipeline.speak.tables import pairs, table

_LOOKALIKES = {variant: plain for plain, variants in table("lookalikes.tsv") for variant in variants.split()}
_HANJA_COUNTERS = pairs("hanja_counters.txt")
# The 年 of 3年, but not the 大 of 3大企業
_AFTER_A_FIGURE = re.compile(r"(?<=[\d천만억]).(?![一-鿿])")
_SPACED_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?: \d{3}){0,4} 000(?!\d)")
_FOLDABLE = re.compile("[^ -~가-힣·…‘’“”]")


def fold(text: str) -> str:
    """Give each character its plain form (５ → 5, ∼ → ~, é → e, 3年 → 3년, 5 000 → 5,000). Positions stay."""
    text = _FOLDABLE.sub(_fold_match, text)
    return _SPACED_THOUSANDS.sub(lambda number: number[0].replace(" ", ","), text) if " 000" in text else text


def _fold_match(match: re.Match[str]) -> str:
    char = match[0]
    if char in _HANJA_COUNTERS and _AFTER_A_FIGURE.match(match.string, match.start()):
        return _HANJA_COUNTERS[char]
    is_a_dash = char in "—―" and not match.string[match.end() : match.end() + 1].isdigit()
    return char if is_a_dash else _plain_form(char)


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
