"""Walks a text, and lets the first rule that the guard accepts read each thing that is not plain Hangul."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from pipeline.edits import Edit, Flag, Proposal, Step, apply
from pipeline.facts import NO_FACTS, Facts
from pipeline.korean.hangul import is_syllable
from pipeline.korean.particles import particle_at
from pipeline.speak import trends
from pipeline.speak.guard import guard
from pipeline.speak.letters import hanja, latin
from pipeline.speak.numbers import codes, dates, labels, quantities
from pipeline.speak.numbers.counters import has_ordinal_prefix
from pipeline.speak.pauses import tidy
from pipeline.speak.reading import GUESSED, QUOTATION_MARKS, UNREAD, Reading, Rule, char_before, fold
from pipeline.speak.symbols import arrows, links, marks

_COUNT_RULES = (quantities.quantity, codes.literal)
_NUMBER_RULES = (
    labels.item_number,
    dates.short_year,
    dates.last_day,
    labels.label,
    latin.ordinal,
    latin.quarter,
    latin.numbered_name,
    *_COUNT_RULES,
)
_NOTATION_RULES = (
    dates.date,
    codes.phone_number,
    dates.clock_time,
    dates.event_name,
    dates.dotted_day,
    codes.version,
    codes.hyphenated,
    codes.ratio,
    dates.slashed_day,
    codes.fraction,
    codes.offer,
    *_NUMBER_RULES,
)
_LETTER_RULES = (
    latin.address,
    marks.times_sign,
    quantities.quantity,
    marks.mask,
    latin.abbreviation,
    latin.countdown,
    latin.rating,
    latin.roman_numeral,
    latin.lone_unit,
    latin.name,
    marks.symbol,
)
_OTHER_RULES = (
    hanja.repeated_gloss,
    hanja.hanja,
    marks.company,
    marks.weekday,
    marks.mask,
    codes.phone_number,
    codes.fraction,
    quantities.quantity,
    codes.literal,
    dates.weekdays,
    dates.year_mark,
    arrows.arrow,
    links.link,
    marks.times_sign,
    latin.lone_unit,
    trends.arrow,
    marks.jamo,
    marks.numeral_character,
    marks.foreign_word,
    marks.symbol,
)
# The commonest numbers of all, which can be nothing but counts: 3일, 2024년, 5명. 코로나19 is the exception.
_PLAIN_COUNT = re.compile(r"(?!19\D|00)\d{1,4}(?:년|[월일명원개위시분](?![가-힣]{2}))")
# Digits, a mark and digits again. Most numbers are not, and skip the rules for dates, scores and the like.
_NOTATION = re.compile(
    r"\d{1,8}(?:[-.:/·+)] ?| [-:] |vs|VS|[xX]|(?<=0\d) |(?<=0\d\d) |,\d{3}:| (?=\d/))\d|\d{1,4} ?[¼-¾⅐-⅞]"
)
# One class of characters comes first, which is much faster to search for than its alternatives.
_TO_READ = re.compile(
    rf"""[^가-힣 ,?!…"“”]
        (?: (?<![.'‘’])                           # anything unspeakable
          | (?<=\.) (?=\.)                        # an ellipsis of stops
          | (?<=\.) (?<![^ (/]\.) (?=\d)          # the decimal point of .312
          | (?=\d) (?<={dates.YEAR_MARK}.) )""",
    re.VERBOSE,
)
_CLOSING_QUOTES = tuple("'\"’”")
_LONGEST_WORD = 60


def speak(text: str, facts: Facts = NO_FACTS) -> Proposal:
    """Propose the edits that leave only Hangul syllables, spaces, `. , ? ! …` and quotation marks."""
    edits: list[Edit] = []
    flags: list[Flag] = []
    found = _TO_READ.search(text)
    folded = fold(text) if found else text
    while found:
        edit = _read(text, folded, found.start(), flags)
        edits.append(edit)
        found = _TO_READ.search(text, edit.end)
    return Proposal(tidy(text, folded, arrows.closed(folded, edits)), flags)


@lru_cache(maxsize=4096)
def _last_spoken(word: str) -> str | None:
    proposal = speak(word)
    if proposal.edits and proposal.edits[-1].reason == "unread":
        return None
    return next(filter(is_syllable, reversed(apply(word, proposal.edits))), None)


def last_syllable(word: str) -> str | None:
    """The last syllable of a word as it is said (3.5% → 트, FDA → 이), or None if its end has no reading."""
    word = word.rstrip(QUOTATION_MARKS)
    return word[-1] if is_syllable(word[-1:]) else _last_spoken(word[-_LONGEST_WORD:])


def _read(text: str, folded: str, start: int, flags: list[Flag]) -> Edit:
    """Return the first reading that the guard accepts, and add its flags and those of the refused ones."""
    for reading in _readings(folded, start):
        edit = Edit(start, reading.end, _lead(folded, start, reading) + reading.spoken, Step.SPEAK, reading.reason)
        written = text[start : reading.end]
        refusal = guard(text, edit)
        if refusal or reading.flag == GUESSED:
            flags.append(Flag(Step.SPEAK, refusal or GUESSED, f"{written} → {reading.spoken.strip(' ,')}"))
        elif reading.flag:
            flags.append(Flag(Step.SPEAK, UNREAD, written))
        if not refusal:
            break
    return _with_agreeing_particle(text, edit) if reading.reworded else edit


def _readings(text: str, start: int) -> Iterator[Reading]:
    char = text[start]
    rules: tuple[Rule, ...]
    if "0" <= char <= "9":
        if _PLAIN_COUNT.match(text, start):
            rules = _COUNT_RULES
        else:
            rules = _NOTATION_RULES if _NOTATION.match(text, start) else _NUMBER_RULES
    else:
        rules = _LETTER_RULES if char.isascii() and char.isalpha() else _OTHER_RULES
    return filter(None, (rule(text, start) for rule in rules))


def _lead(text: str, start: int, reading: Reading) -> str:
    """A number is a word of its own (약3명 → 약 세 명), except after the 제 of 제3회."""
    before = char_before(text, start)
    is_signed = text[start] in "+-" and reading.reason != "symbol"
    is_joined = (before.isalpha() and text[start].isdecimal()) or (before.isalnum() and is_signed)
    return " " if is_joined and not has_ordinal_prefix(text, start) else ""


def _with_agreeing_particle(text: str, edit: Edit) -> Edit:
    quote = text[edit.end : edit.end + 1] if text.startswith(_CLOSING_QUOTES, edit.end) else ""
    particle = particle_at(text, edit.end + len(quote))
    last = (edit.replacement or char_before(text, edit.start))[-1:]
    if not particle or not is_syllable(last):
        return edit
    form = particle.after(last)
    if form == particle.form:
        return edit
    return replace(edit, end=edit.end + len(quote + particle.form), replacement=edit.replacement + quote + form)
