"""The rerankers' inputs for each candidate. After a change here, calibrate the shipped model again."""

import math
from collections.abc import Sequence
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein, Postfix, Prefix

from pipeline.correct.analysis import Change, analyse
from pipeline.correct.tagger.candidates import Candidate, Spot
from pipeline.correct.tagger.lexicon import Lexicon, Runs
from pipeline.correct.tagger.packing import GAP, Integers, pack, packed_length
from pipeline.differences import shared_ends
from pipeline.korean.sounds import sound_alike

Evidence = NDArray[np.float64]
"""A row for each candidate of a spot."""

_RUN_REACH = 4  # characters to each side that the lexicon's runs can take in, spaces included
_REPEAT_REACH = 300  # characters to each side in which a name may come again
_WORD_CLASSES = ("NNP", "NNG", "NNB", "NR", "NP", "V", "M", "J", "E", "XS", "Z")  # prefixes of Kiwi's tags


def quick_evidence(lexicon: Lexicon, spots: Sequence[Spot]) -> list[Evidence]:
    """From the tags, the shape of the change and the lexicon."""
    versions = [
        _in_context(spot, text, _RUN_REACH)
        for spot in spots
        for text in (spot.text, *(candidate.text for candidate in spot.candidates))
    ]
    familiarities = iter(_familiarity(lexicon, versions))
    evidence = []
    for spot in spots:
        as_written = next(familiarities)
        around = _in_context(spot, "\n", _REPEAT_REACH).after
        rows = [
            [*_tags(spot, candidate), *_shape(spot.text, candidate.text, around), *as_written, *next(familiarities)]
            for candidate in spot.candidates
        ]
        evidence.append(np.array(rows))
    return evidence


def slow_evidence(spot: Spot) -> Evidence:
    """From the sound, and from Kiwi's reading of the spot and a word to each side, before and after."""
    texts = [candidate.text for candidate in spot.candidates]
    return np.array([[*_morphology(_narrowed(spot, text)), sound_alike(spot.text, text)] for text in texts])


def _in_context(spot: Spot, text: str, reach: int) -> Change:
    left, right = spot.sentence[max(spot.start - reach, 0) : spot.start], spot.sentence[spot.end : spot.end + reach]
    return Change(left, spot.text, text, right)


def _tags(spot: Spot, candidate: Candidate) -> list[float]:
    return [
        math.log(candidate.chance),
        math.log(max(1 - candidate.chance, 1e-4)),
        math.log(candidate.chance / spot.candidates[0].chance),
        math.log(candidate.chance / sum(each.chance for each in spot.candidates)),
        math.log(spot.doubt),
        min(spot.doubt, 20),
    ]


def _shape(old: str, new: str, around: str) -> list[float]:
    old_letters, new_letters = old.replace(" ", ""), new.replace(" ", "")
    head, tail = Prefix.similarity(old, new), Postfix.similarity(old, new)
    changed = slice(max(head - 1, 0), max(head - 1, 0) + 3)
    return [
        old_letters == new_letters,
        Levenshtein.distance(old_letters, new_letters, score_cutoff=3),
        Levenshtein.distance(normalize("NFD", old_letters), normalize("NFD", new_letters), score_cutoff=5),
        len(new_letters) > len(old_letters),
        len(new_letters) < len(old_letters),
        new.count(" ") > old.count(" "),
        new.count(" ") < old.count(" "),
        math.log(len(old)),
        min(head, 4),
        min(tail, 4),
        # A writer seldom makes one slip twice.
        old[changed] in around,
        new[changed] in around,
    ]


def _familiarity(lexicon: Lexicon, versions: Sequence[Change]) -> list[list[float]]:
    """How well the lexicon knows the runs in and at the edges of each new text."""
    packed = pack([version.after for version in versions])
    pairs, triples, openings = (lexicon.levels(hashes) for hashes in Runs(packed).counted())
    firsts = packed.starts + np.array([packed_length(version.left) - GAP for version in versions], int)
    ends = firsts + np.array([packed_length(version.new) - GAP for version in versions], int)

    def over(reduction: np.ufunc, values: Integers, before: int = 0, after: int = 0) -> Integers:
        return reduction.reduceat(values, np.stack([firsts - before, ends + after], axis=1).ravel())[::2]

    columns = [
        over(np.minimum, pairs, after=1),
        over(np.minimum, triples),
        over(np.minimum, openings),
        *(over(np.add, levels, 1, 1) / (ends - firsts + 2) for levels in (pairs, triples, openings)),
        *(over(np.add, np.where(levels, 0, 1), 1, 1).clip(max=6) for levels in (triples, openings)),
        pairs[firsts],
        triples[firsts],
        triples[ends - 1],
        triples[ends],
    ]
    rows: list[list[float]] = np.stack(columns, axis=1).tolist()
    return rows


def _narrowed(spot: Spot, text: str) -> Change:
    """Cut the change down to the characters that differ."""
    head, tail = shared_ends(spot.text, text)
    return Change.within(spot.sentence, spot.start + head, spot.end - tail, text[head : len(text) - tail], neighbours=1)


def _morphology(change: Change) -> list[float]:
    added = len(analyse(change.after).morphemes) - len(analyse(change.before).morphemes)
    row = [min(max(change.gain, -20), 30), math.tanh(change.gain / 4), added]
    for morphemes in (change.old_morphemes(), change.new_morphemes()):
        row.append(not all(morpheme.is_known for morpheme in morphemes))
        row.append(min(max((len(morpheme.form) for morpheme in morphemes), default=0), 5))
        row += [any(morpheme.tag.startswith(prefix) for morpheme in morphemes) for prefix in _WORD_CLASSES]
    return row
