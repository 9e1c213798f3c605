"""Walks a text, and lets the first rule that the guard accepts read each thing that is not plain Hangul."""

import re
from collections.abc import Iterator
from functools import lru_cache

from pipeline.edits import Edit, Flag, Proposal, Step, apply
from pipeline.facts import NO_FACTS, Facts
from pipeline.korean.hangul import is_syllable
from pipeline.korean.particles import with_agreeing_particle
from pipeline.speak.context import char_before
from pipeline.speak.folding import fold
from pipeline.speak.guard import guard
from pipeline.speak.letters import hanja, latin, names, surnames
from pipeline.speak.numbers import codes, dates, labels, quantities, subjects
from pipeline.speak.numbers.counters import has_ordinal_prefix
from pipeline.speak.numbers.units import UNITS
from pipeline.speak.pauses import tidy
from pipeline.speak.reading import GUESSED, QUOTATION_MARKS, UNREAD, Reading, Rule
from pipeline.speak.symbols import arrows, formulas, links, marks, periods

# The first rule that reads wins, so in each list a rule stands before those that would take only a part of its text.
_COUNT_RULES = (quantities.quantity, codes.literal)
_NUMBER_RULES = (
    codes.power,
    labels.item_number,
    dates.short_year,
    codes.decimal_comma,
    labels.three_a_side,
    labels.trial_phase,
    labels.label,
    latin.quarter,
    latin.numbered_name,
    *_COUNT_RULES,
)
_NOTATION_RULES = (
    codes.power,
    dates.date,
    codes.phone_number,
    dates.race_time,
    dates.clock_time,
    labels.models,
    codes.quarter,
    codes.batting_average,
    dates.event_name,
    dates.month_and_day,
    codes.version,
    codes.hyphenated,
    codes.ratio,
    codes.fraction,
    *_NUMBER_RULES,
)
_LETTER_RULES = (
    marks.times_sign,
    quantities.quantity,
    marks.mask,
    marks.bar,
    latin.initials,
    latin.basement,
    latin.countdown,
    latin.rating,
    latin.roman_numeral,
    latin.lone_unit,
    latin.name,
    marks.symbol,
)
_OTHER_RULES = (
    hanja.repeated_gloss,
    hanja.countries,
    hanja.hanja,
    marks.company,
    marks.weekday,
    marks.mask,
    codes.phone_number,
    codes.fraction,
    codes.batting_average,
    quantities.quantity,
    codes.literal,
    dates.weekdays,
    dates.year_mark,
    arrows.change,
    formulas.bound,
    marks.placeholder,
    links.link,
    marks.times_sign,
    latin.lone_unit,
    arrows.trend,
    marks.jamo,
    marks.numeral_character,
    marks.foreign_word,
    marks.symbol,
)
# The commonest numbers of all, which can be nothing but counts: 3일, 2024년, 2.5%, 300억. 코로나19 is the exception.
_PLAIN_COUNT = re.compile(r"(?!19\D|0\d)(?:\d{1,4}(?:년|[월일명원개위시분](?![가-힣]{2}))|\d{1,4}(?:\.\d+)?[%만억])")
# A word that no neighbour can change, so that its reading can be remembered: 3일, 2.5%로, 300억원을, IMF는.
_SETTLED_WORD = re.compile(
    r"""(?<![^ ‘“]) (?: (?<![제의][ ]) (?!19[^0-9]|0[0-9]|[12]일) [0-9]{1,4}
                        (?: (?:[만억조](?:[0-9]{1,4}[만억]?)?)?[ ]?(?:원|달러)
                          | [년일명개위분살곳] | (?:\.[0-9]{1,2})?% )
                      | (?<![A-Za-z0-9][ ]) (?P<acronym>[A-Z]{2,5}) )
        [가-힣]{0,6} (?=[ ][가-힣‘“"']|,[ ]|\.$)""",
    re.VERBOSE,
)
# Capitals whose reading depends on the words before them: 수십 GW, 아이폰 XS, 소프트웨어 SW
_UNSETTLED = frozenset((*UNITS, *names.AFTER_HANGUL, "SW", "HW"))
# Digits, a mark and digits again. Most numbers are not, and skip the rules for dates, scores and the like.
_NOTATION = re.compile(
    r"""\d{1,8} (?: [-.:/·+)][ ]? | [ ][-:][ ] | vs | VS   # 6.15, 3 - 1, 3vs3
                  | (?<=0\d)[ ] | (?<=0\d\d)[ ]            # 02 123 4567
                  | ,\d{3}: | [ ](?=\d/) ) \d              # 1,200:1, 5 1/3
      | \d{1,4}[ ]?[¼-¾⅐-⅞]""",
    re.VERBOSE,
)
# One class of characters comes first, which is much faster to search for than its alternatives.
_TO_READ = re.compile(
    rf"""[^가-힣 ,?!…"“”]
        (?: (?<![.'‘’])                           # anything unspeakable
          | (?<=\.) (?=\.|,*+[^ .?!…"'’”]|['’]\d\d)  # a stop with no space after it: ..., .312, 교육.보육
          | (?=\d) (?<={dates.YEAR_MARK}.) )""",
    re.VERBOSE,
)
_LONGEST_WORD = 60


def speak(text: str, facts: Facts = NO_FACTS) -> Proposal:
    """Propose the edits that leave only Hangul syllables, spaces, `. , ? ! …` and quotation marks."""
    found = _TO_READ.search(text)
    if not found:
        return Proposal(tidy(text, text, []), [])
    edits: list[Edit] = []
    flags: list[Flag] = []
    folded = fold(text)
    while found:
        edit = _recall(text, found.start(), facts, flags) or _read(text, folded, found.start(), facts, flags)
        edits.append(edit)
        found = _TO_READ.search(text, edit.end)
    return Proposal(periods.close_periods(folded, tidy(text, folded, arrows.close_changes(folded, edits))), flags)


@lru_cache(maxsize=4096)
def last_syllable(word: str) -> str | None:
    """The last syllable of a word as it is said (3.5% → 트, FDA → 이), or None if its end has no reading."""
    word = word.rstrip(QUOTATION_MARKS)[-_LONGEST_WORD:]
    edits = () if is_syllable(word[-1:]) else speak(word).edits
    if edits and edits[-1].reason == "unread":
        return None
    return next(filter(is_syllable, reversed(apply(word, edits))), None)


def _recall(text: str, start: int, facts: Facts, flags: list[Flag]) -> Edit | None:
    word = _SETTLED_WORD.match(text, start)
    if not word or ((acronym := word["acronym"]) and (acronym in _UNSETTLED or acronym in facts.article.readings)):
        return None
    edit, raised = _read_alone(word[0])
    flags += raised
    return Edit(start, start + edit.end, edit.replacement, Step.SPEAK, edit.reason)


@lru_cache(maxsize=16384)
def _read_alone(word: str) -> tuple[Edit, tuple[Flag, ...]]:
    flags: list[Flag] = []
    return _read(word, word, 0, NO_FACTS, flags), tuple(flags)


def _read(text: str, folded: str, start: int, facts: Facts, flags: list[Flag]) -> Edit:
    """Return the first reading that the guard accepts, and add its flags and those of the refused ones."""
    for reading in filter(None, _readings(folded, start, facts)):
        edit = Edit(start, reading.end, _lead(folded, start, reading) + reading.spoken, Step.SPEAK, reading.reason)
        written = text[start : reading.end]
        refusal = guard(text, edit)
        if refusal or reading.flag == GUESSED:
            flags.append(Flag(Step.SPEAK, refusal or GUESSED, f"{written} → {reading.spoken.strip(' ,')}"))
        elif reading.flag:
            flags.append(Flag(Step.SPEAK, UNREAD, written))
        if not refusal:
            break
    last = (edit.replacement or char_before(text, start))[-1:]
    return with_agreeing_particle(text, edit, last) if reading.reworded else edit


def _readings(text: str, start: int, facts: Facts) -> Iterator[Reading | None]:
    """The rules that know the article come first."""
    char = text[start]
    rules: tuple[Rule, ...]
    if char == "·":
        rules = (dates.weekdays, hanja.repeated_gloss, links.link)  # A shortcut for the commonest mark
    elif char == "." and char_before(text, start) not in " (/":  # No decimal point
        rules = (links.link,)
    elif not (char.isascii() and char.isalnum()):
        yield surnames.person(text, start, facts)
        yield formulas.operator(text, start, facts)
        rules = _OTHER_RULES
    elif _PLAIN_COUNT.match(text, start):
        rules = _COUNT_RULES
    else:
        yield latin.address(text, start)
        yield names.repeated_name(text, start)
        yield names.whole_name(text, start, facts)
        yield formulas.operator(text, start, facts) if char.isalpha() else subjects.by_subject(text, start, facts)
        rules = _LETTER_RULES if char.isalpha() else _NOTATION_RULES if _NOTATION.match(text, start) else _NUMBER_RULES
    for rule in rules:
        yield rule(text, start)


def _lead(text: str, start: int, reading: Reading) -> str:
    """A number is a word of its own (약3명 → 약 세 명), except after the 제 of 제3회."""
    before = char_before(text, start)
    is_signed = text[start] in "+-" and reading.reason != "symbol"
    is_a_number = text[start].isdecimal() and reading.reason != "name"
    is_joined = (before.isalpha() and is_a_number) or ((before.isalnum() or before == "%") and is_signed)
    return " " if is_joined and not has_ordinal_prefix(text, start) else ""
