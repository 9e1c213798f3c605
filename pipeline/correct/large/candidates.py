"""The spots that either network doubts, each with the rewritings that they suggest."""

import math
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pipeline.correct.large.reader import LEAST_CHANCE, Reading
from pipeline.correct.large.tags import KEEP, UNKNOWN, tags_of
from pipeline.correct.tagger.candidates import LONGEST_SPOT, ODD_SPACE, Candidate, Choices, Spot, likeliest
from pipeline.correct.tagger.engine import Tagger
from pipeline.korean.hangul import has_syllable

_WORD = re.compile(r"\S+")
# Doubts are in nats.
_LEAST_DOUBT = 0.35  # of either network
_LEAST_DOUBT_OF_THE_READER = 0.01  # below which a spot of the tagger's is dropped, unless the tagger is sure
_SURE_DOUBT_OF_THE_TAGGER = 2.0
_CLOSING_CHANCE = 0.05  # from which the words around a space are considered together
_LEAST_SHARE = 0.03  # of the chance of a network's best candidate
_MOST_OF_A_SOURCE = 3

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Case:
    """A spot before the judge. Its candidates have the reader's chances, and the last is the text as written.

    That one stands for a fault whose mend is not among the others.
    """

    spot: Spot
    reading: Reading
    tagger_doubt: float
    tagged: Choices  # the chances of the tagger's network
    chosen: Choices  # those of its rerankers


def find_cases(tagger: Tagger, sentences: Sequence[str], readings: Sequence[Reading]) -> list[Case]:
    weighed = defaultdict(list)
    for spot, best in tagger.weighed_spots(sentences, _LEAST_DOUBT):
        doubt = readings[spot.number].doubt(spot.start, spot.end)
        if doubt > _LEAST_DOUBT_OF_THE_READER or spot.doubt > _SURE_DOUBT_OF_THE_TAGGER:
            weighed[spot.number].append((spot, best))
    cases = []
    for number, (sentence, reading) in enumerate(zip(sentences, readings, strict=True)):
        tagged = [spot for spot, _ in weighed[number]]
        starts = [spot.start for spot in tagged]
        for start, end in _spans(sentence, reading, tagged):
            spot = Spot(sentence, number, start, end, max(reading.doubt(start, end), LEAST_CHANCE), ())
            inside = weighed[number][bisect_left(starts, start) : bisect_left(starts, end)]
            cases.append(_case(spot, reading, inside))
    return cases


def _spans(sentence: str, reading: Reading, tagged: Sequence[Spot]) -> list[Span]:
    phrases: list[Span] = []
    for word in _WORD.finditer(sentence):
        is_joined = phrases and reading.chance(word.start() - 1, "") > _CLOSING_CHANCE
        phrases.append((phrases.pop()[0] if is_joined else word.start(), word.end()))
    doubted = [span for span in phrases if reading.doubt(*span) > _LEAST_DOUBT]
    spans: list[Span] = []
    for start, end in sorted(doubted + [(spot.start, spot.end) for spot in tagged]):
        first, last = spans.pop() if spans and start < spans[-1][1] else (start, end)
        spans.append((first, max(last, end)))
    return [span for span in spans if _can_be_mended(sentence[slice(*span)])]


def _can_be_mended(text: str) -> bool:
    return len(text) <= LONGEST_SPOT and has_syllable(text) and not ODD_SPACE.search(text)


def _case(spot: Spot, reading: Reading, weighed: Sequence[tuple[Spot, Candidate | None]]) -> Case:
    def widened(inner: Spot, text: str) -> str:
        return spot.sentence[spot.start : inner.start] + text + spot.sentence[inner.end : spot.end]

    tagged = {widened(inner, each.text): each.chance for inner, _ in weighed for each in inner.candidates}
    chosen = {widened(inner, best.text): best.chance for inner, best in weighed if best}
    read = {each.text: each.chance for each in likeliest(list(_choices(spot, reading)), spot.text)}
    texts = dict.fromkeys([*chosen, *_best(read), *_best(tagged)])
    candidates = [Candidate(text, read.get(text) or _chance(spot, reading, text)) for text in texts]
    candidates.sort(key=lambda candidate: -candidate.chance)
    otherwise = Candidate(spot.text, max(1 - math.exp(-spot.doubt) - sum(read.values()), LEAST_CHANCE))
    tagger_doubt = sum(inner.doubt for inner, _ in weighed)
    return Case(replace(spot, candidates=(*candidates, otherwise)), reading, tagger_doubt, tagged, chosen)


def _choices(spot: Spot, reading: Reading) -> Iterator[Choices]:
    for position, letter in enumerate(spot.text, spot.start):
        choices: Choices = defaultdict(float)
        for tag, chance in reading.tags.get(position, {KEEP: 1.0}).items():
            if tag != UNKNOWN:
                choices[tag.replace(KEEP, letter)] += chance
        yield choices or {letter: LEAST_CHANCE}


def _best(chances: Choices) -> list[str]:
    ranked = sorted(chances, key=lambda text: -chances[text])[:_MOST_OF_A_SOURCE]
    return [text for text in ranked if chances[text] >= _LEAST_SHARE * chances[ranked[0]]]


def _chance(spot: Spot, reading: Reading, text: str) -> float:
    chances = (reading.chance(at, tag) for at, tag in enumerate(tags_of(spot.text, text), spot.start))
    return max(math.prod(chances), 1e-12)
