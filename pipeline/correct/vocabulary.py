"""Tells a rare word from a slip by a dictionary of nouns, most of which neither Kiwi nor the model has met."""

import re
from functools import cache
from importlib.resources import files
from itertools import pairwise

from pipeline.correct.analysis import Change, analyse
from pipeline.korean.hangul import HANGUL
from pipeline.korean.morphemes import listed_as
from pipeline.korean.particles import AFTER_NOUN, particle_at
from pipeline.tables import words

_COINAGES = words(__package__, "coinages.txt")
_ENDS_OF_PUNS = ("린이", "세권", "캉스", "성비", "테크", "슐랭", "케팅", "플레이션", "플루언서", "수저", "벤져스")
_NOUN_SIZES = (2, 3, 4)
_LONGEST_COMPOUND = 8
_SHORTEST_TITLE = 3  # Most pairs of syllables are the title of some page.
# Sino-Korean suffixes that make a new noun of nearly any other: 적개 + 감.
_SUFFIXES = "감과고권금기료량력률율론류물법비선성세술식실액업용자장재제족주증지차책층품형화들"
_AFTER_NOUN = re.compile(AFTER_NOUN)
_OPENING = re.compile(f"{HANGUL}*$")


def is_noun(word: str) -> bool:
    return (len(word) > 1 and "NNG" in listed_as(word)) or word in _COINAGES


def is_noun_or_name(word: str) -> bool:
    return is_noun(word) or "NNP" in listed_as(word)


def respells_a_noun(word: Change) -> bool:
    """As written, the change lies in a noun, a compound or a name, and all that follows it is grammatical."""
    return any(is_compound(stem) or is_noun_or_name(stem) for stem in _stems(word))


def respells_a_coinage(word: Change) -> bool:
    """New words are also made all the time by giving a familiar one another first syllable: 숲세권, 몰캉스."""
    is_a_pun = len(word.old) == 1 and word.right.startswith(_ENDS_OF_PUNS)
    return is_a_pun or any(coinage in stem for stem in _stems(word) for coinage in _COINAGES)


def _stems(word: Change) -> list[str]:
    """The openings of the written word that hold the change, and after which a noun may end."""
    position = len(_OPENING.findall(word.left)[0])
    written = word.before[len(word.left) - position :]
    # A syllable may be missing from the end of the noun, or its particle may look like one too many: 적과와.
    shortest = position + (bool(word.old.strip()) and bool(word.new))
    ends = range(max(shortest, min(_NOUN_SIZES)), min(len(written), _LONGEST_COMPOUND) + 1)
    return [written[:end] for end in ends if _may_end_a_noun(written, end)]


def respells_a_title(word: Change) -> bool:
    """As written, the change lies in the title of a Wikipedia page on a person, a place, a firm or a work."""
    return any(
        f"\n{stem}\tNNP".encode(errors="replace") in _titles() for stem in _stems(word) if len(stem) >= _SHORTEST_TITLE
    )


def runs_into_a_noun(word: Change) -> bool:
    """Once mended, a verb would run straight into a noun, as it does only in a coined name: 더좋은세상."""
    morphemes = analyse(word.after).over(len(word.left), len(word.after))
    pairs = (pair for pair in pairwise(morphemes) if pair[0].end == pair[1].start)
    return any(first.tag in ("VV", "VA", "ETM") and second.tag in ("NNG", "NNP") for first, second in pairs)


def _may_end_a_noun(word: str, end: int) -> bool:
    """A particle that does not agree shows a slip: 관시을."""
    particle = particle_at(word, end)
    return bool(_AFTER_NOUN.match(word, end)) and (not particle or particle.after(word[end - 1]) == particle.form)


def is_compound(stem: str) -> bool:
    """One listed noun or several, perhaps with a suffix."""
    rests = (stem[size:] for size in _NOUN_SIZES if size <= len(stem) and is_noun(stem[:size]))
    return any(not rest or (len(rest) == 1 and rest in _SUFFIXES) or is_compound(rest) for rest in rests)


@cache
def _titles() -> bytes:
    """Kiwi's list of them takes 3 MB as text, and 86 MB once loaded into the analyser."""
    return files("kiwipiepy_model").joinpath("default.dict").read_bytes()
