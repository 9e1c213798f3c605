"""Figures whose reading depends on the rest of the article: 1G, 2030, 48대, 10.15, 5-3, 무빙2 and 3백."""

import re
from dataclasses import replace
from functools import lru_cache

from pipeline.facts import Article, Facts
from pipeline.korean.hangul import is_syllable
from pipeline.korean.numerals import ENGLISH, digit_by_digit, plain
from pipeline.speak.context import CUES, SENTENCE_REACH, char_before, followed_by, near, preceded_by, text_before
from pipeline.speak.numbers import codes, dates, labels
from pipeline.speak.numbers.counters import Count, has_measure
from pipeline.speak.reading import GUESSED, NOUN_END, Reading, Rule, gap, word_reading

# What a letter after a figure may stand for. cues.tsv has a group for each, such as M:미터.
_LETTER_UNITS = {
    "G": ("기가",),
    "M": ("메가", "미터"),
    "T": ("테라", "톤"),
    "K": ("킬로미터",),
    "A": ("암페어",),
    "F": ("층",),
    "X": ("배",),
    "p": ("피",),
}
# Each group is named after the function that reads it. Most figures have none of these shapes.
_SHAPE = re.compile(
    rf"""(?<![.\d]) (?:
          (?P<letter_unit> (?!3M) \d{{1,4}}(?:\.\d{{1,3}})? [{"".join(_LETTER_UNITS)}] ) (?![A-Za-z\d])
        | (?P<age_group> 20[345]0 ) (?![\d.,]?\d)
        | (?P<term_of_office> [1-9][1-9]대 ) {NOUN_END}
        | (?P<event> \d\d?\.\d\d? ) (?![\d%]|\.\d)
        | (?P<score> \d\d?-\d\d? ) (?!\d)
        | (?P<defence> [345]백 )
        | (?<=[가-힣]{{2}}) (?P<sequel> [2-9] ) (?![\d.,]?\d) {NOUN_END} )""",
    re.VERBOSE,
)
_GENERATIONS = ("2", "3", "3.5", "4", "4.5", "5", "5.5", "6", "7")
_NUMBERED_TERMS = tuple(f"제{number}대" for number in range(1, 100))
# So much of an article is searched, and so many places in it, which bounds the time that a huge one takes.
_LONGEST_SEARCHED = 20_000
_MOST_PLACES = 20


def by_subject(text: str, start: int, facts: Facts) -> Reading | None:
    shape = _SHAPE.match(text, start)
    return shape and _READERS[shape.lastgroup or ""](text, start, shape.end(), facts.article)


def _letter_unit(text: str, start: int, end: int, article: Article) -> Reading | None:
    """The 기가 of 10G 회선 and the 미터 of 높이 30M. 5G is a generation of networks, and 3M a firm."""
    figure, letter = text[start : end - 1], text[end - 1]
    if letter == "G":
        unit = "기가" if _is_in_gigas(text, end, figure, article) else None
    else:
        unit = next((name for name in _LETTER_UNITS[letter] if near(text, end, f"{letter}:{name}")), None)
    space = "" if text.startswith("급", end) else gap(text, end)
    return Reading(end, f"{plain(figure)} {unit}{space}", "measure", GUESSED, reworded=True) if unit else None


def _is_in_gigas(text: str, end: int, figure: str, article: Article) -> bool:
    if figure in _GENERATIONS or near(text, end, "gravity"):
        return False
    if figure in ("1", "2.5"):
        return _is_about(text, end, article, "line-speed") and not near(text, end, "early-network")
    return _is_about(text, end, article, "G:기가")


def _age_group(text: str, start: int, end: int, article: Article) -> Reading | None:
    """A bare 2030 is people in their twenties and thirties, if the article speaks of them and not of that year."""
    digits = text[start:end]
    young, old = digits[:2], digits[2:]
    if not _is_bare(text, end) or _mentions(article, (f"{digits}년",)):
        return None
    if preceded_by(text, start, "before-year") or followed_by(text, end, "after-year") or near(text, start, "market"):
        return None
    is_named = _mentions(article, (f"{digits}세대", f"{digits} 세대", f"{young}·{old}", f"{young}~{old}대"))
    if is_named or (_mentions(article, (f"{young}대",)) and _mentions(article, (f"{old}대",))):
        return word_reading(text, end, digit_by_digit(digits), "code", GUESSED)
    return None


def _term_of_office(text: str, start: int, end: int, article: Article) -> Reading | None:
    """Among presidents or parliaments that the article numbers, a bare 48대 is one of them."""
    if not _mentions(article, _NUMBERED_TERMS):
        return None
    count = Count(text, start, end, "대")
    if count.after_a_phrase("machine") or count.before("done-to-machines") or count.is_near("machine-topic"):
        return None
    return Reading(end, f"{plain(text[start : end - 1])} 대", "count")


def _event(text: str, start: int, end: int, article: Article) -> Reading | None:
    """10.15 is said as it is in the article's 10.15 대책 or 10·15 대책, unless its own sentence tells what it is."""
    if not _is_bare(text, end) or preceded_by(text, start, "scale") or followed_by(text, end, "after-figure"):
        return None
    if dates.event_name(text, start) or dates.month_and_day(text, start):
        return None
    forms = text[start:end], text[start:end].replace(".", "·")
    spoken = next(filter(None, (_said_elsewhere(article, "", form, dates.event_name) for form in forms)), None)
    return word_reading(text, end, spoken, "event-name", GUESSED) if spoken else None


def _score(text: str, start: int, _end: int, article: Article) -> Reading | None:
    """In a match report, a pair that its sentence does not explain is a score."""
    pair = codes.hyphenated(text, start)
    is_unexplained = pair and pair.flag == GUESSED and not gap(text, pair.end)
    if not pair or not is_unexplained or not _mentions(article, CUES["match-report"]):
        return None
    return replace(pair, spoken=pair.spoken.replace(" 다시 ", " 대 "), reason="score")


def _defence(text: str, start: int, end: int, article: Article) -> Reading | None:
    """In football, 4백 is four backs and not four hundred."""
    if not _is_bare(text, end) or text[end : end + 2].strip()[:1].isdigit():
        return None
    is_football = _is_about(text, start, article, "football")
    return Reading(end, f"{ENGLISH[int(text[start])]}백", "name", GUESSED) if is_football else None


def _sequel(text: str, start: int, end: int, article: Article) -> Reading | None:
    """The 2 of 무빙2 is said as it is where the article has the title in quotation marks."""
    title = "".join(filter(is_syllable, text_before(text, start).split()[-1]))
    spoken = None if has_measure(text, end) else _said_elsewhere(article, title, text[start:end], labels.label)
    return word_reading(text, end, spoken, "model-name", reworded=True) if spoken else None


_READERS = {
    "letter_unit": _letter_unit,
    "age_group": _age_group,
    "term_of_office": _term_of_office,
    "event": _event,
    "score": _score,
    "defence": _defence,
    "sequel": _sequel,
}


def _is_bare(text: str, end: int) -> bool:
    return not has_measure(text, end) and not text.startswith(("여", "~", "-", "·"), end)


@lru_cache(maxsize=64)
def _said_elsewhere(article: Article, lead: str, figure: str, rule: Rule) -> str | None:
    """The first reading that the rule is sure of, among the places where the figure follows the lead."""
    whole, place = _whole(article), -1
    for _ in range(_MOST_PLACES):
        place = whole.find(lead + figure, place + 1)
        if place < 0:
            break
        end = place + len(lead + figure)
        is_in_a_longer_figure = char_before(whole, place).isdigit() or whole[end : end + 1].isdigit()
        reading = None if is_in_a_longer_figure else rule(whole, place + len(lead))
        if reading and not reading.flag:
            return reading.spoken.strip()
    return None


def _is_about(text: str, position: int, article: Article, cue: str) -> bool:
    return near(text, position, cue, SENTENCE_REACH) or _mentions(article, CUES[cue])


@lru_cache(maxsize=64)
def _mentions(article: Article, words: tuple[str, ...]) -> bool:
    whole = _whole(article)
    return any(word in whole for word in words)


def _whole(article: Article) -> str:
    return article.whole[:_LONGEST_SEARCHED]
