"""Clean sentences made more like the text that a corrector will meet, before any noise goes in.

An open corpus has slips of its own, no newspaper house style and little speech. Trained on it as it is, a model would
keep the first, "correct" the second, and never see the endings in which everyday errors are made.
"""

import re
from random import Random

from pipeline.korean.particles import particle_at
from pipeline.tables import rows
from training.noise.rewrites import rewritten
from training.noise.slips import Slip, apply_slips
from training.noise.spacing import is_compound

LONGEST_SPOKEN = 50
SPOKEN_SHARE = 0.45
QUOTED_SHARE = 0.15
DIALECT_SHARE = 0.15
UNPUNCTUATED_SHARE = 0.2
NEWSPAPER_SHARE = 0.5
COMPOUND_SHARE = 0.12
NAMED_SHARE = 0.4
NOUN_PAIR = re.compile(r"\b(?P<first>[가-힣]{2}) (?=(?P<second>[가-힣]{2,4})\b)")
PRONOUN = re.compile(r"\b(?:그|그녀)(?P<particle>는|가|를|와|의|에게) ")
PHRASES = {
    part: [phrase.replace("_", " ") for phrase in phrases.split()] for part, phrases in rows(__package__, "phrases.tsv")
}


def vary(sentence: str, random: Random) -> str:
    sentence = rewritten(sentence, "mends.tsv", random)
    if random.random() < NAMED_SHARE:
        sentence = PRONOUN.sub(lambda match: f"{_person(match['particle'], random)} ", sentence, count=1)
    if len(sentence) <= LONGEST_SPOKEN and random.random() < SPOKEN_SHARE:
        return _spoken(sentence, random)
    if random.random() < NEWSPAPER_SHARE:
        return _compounded(rewritten(sentence, "newspaper.tsv", random), random)
    return sentence


def _person(particle: str, random: Random) -> str:
    """Invent a name, so that a model learns to leave alone those it has never seen: 김씨는, 선우겸 교수가."""
    surname, given = random.choice(PHRASES["surname"]), "".join(random.choices(PHRASES["given"], k=2))
    person = random.choice(PHRASES["person"]).format(surname=surname, given=given, post=random.choice(PHRASES["post"]))
    varying = particle_at(particle, 0)
    return person + (varying.after(person[-1]) if varying else particle)


def _compounded(sentence: str, random: Random) -> str:
    """Now and then write two nouns as one, as newspapers do: 교통 사고 → 교통사고."""
    pairs = [match for match in NOUN_PAIR.finditer(sentence) if random.random() < COMPOUND_SHARE]
    gaps = [match.end() - 1 for match in pairs if is_compound(match["first"], match["second"])]
    return apply_slips(sentence, [Slip(gap, gap + 1, "") for gap in gaps])


def _spoken(sentence: str, random: Random) -> str:
    sentence = rewritten(sentence, "speech.tsv", random)
    if sentence.endswith(("요.", "다.")) and random.random() < QUOTED_SHARE:
        return _quoted(sentence, random)
    if len(sentence) > 1 and random.random() < UNPUNCTUATED_SHARE:
        return sentence.removesuffix(".").rstrip()
    return sentence


def _quoted(sentence: str, random: Random) -> str:
    # Dialect is right only in a quotation, so that is the only place where a model sees it.
    if random.random() < DIALECT_SHARE:
        sentence = rewritten(sentence, "dialect.tsv", random)
    opening, closing = random.choice(("“”", '""'))
    return f"{_person('는', random)} {opening}{sentence[:-1]}{closing}{random.choice(PHRASES['said'])}"
