"""The judge's inputs for each candidate. After a change here or in the tagger, calibrate the shipped model again."""

import math
from collections.abc import Sequence

import numpy as np

from pipeline.correct.house_style import is_conversation
from pipeline.correct.large.candidates import Case
from pipeline.correct.large.tags import KEEP, tags_of
from pipeline.correct.respelling import Respelling
from pipeline.correct.tagger.evidence import Evidence, quick_evidence, slow_evidence
from pipeline.correct.tagger.lexicon import Lexicon
from pipeline.correct.vocabulary import respells_a_noun
from pipeline.edits import Edit, Step
from pipeline.facts import NO_FACTS

_FLOOR = 0.001
_NEIGHBOUR_REACH = 8  # characters


def evidence_on(lexicon: Lexicon, cases: Sequence[Case]) -> list[Evidence]:
    """What the tagger's rerankers would see, were the reader's chances its own, and what only the two together show."""
    quick = quick_evidence(lexicon, [case.spot for case in cases])
    return [
        np.hstack([each, slow_evidence(case.spot), [_row(case, candidate.text) for candidate in case.spot.candidates]])
        for case, each in zip(cases, quick, strict=True)
    ]


def _row(case: Case, text: str) -> list[float]:
    spot, reading = case.spot, case.reading
    changed = [at for at, tag in enumerate(tags_of(spot.text, text), spot.start) if tag != KEEP]
    doubts = [reading.doubt(at, at + 1) for at in changed] or [spot.doubt]
    around = reading.doubt(spot.start - _NEIGHBOUR_REACH, spot.end + _NEIGHBOUR_REACH) - spot.doubt
    respelling = Respelling.of(spot.sentence, Edit(spot.start, spot.end, text, Step.CORRECT, ""), NO_FACTS)
    return [
        text == spot.text,
        # The reader often knows where a fault is without knowing its mend.
        _log(min(doubts)),
        _log(max(doubts)),
        _log(spot.doubt - sum(doubts)),
        _log(around),
        _log(case.tagger_doubt),
        _log(case.tagged.get(text, 0)),
        _log_odds(case.chosen.get(text, 0)),
        _log_odds(max((chance for other, chance in case.chosen.items() if other != text), default=0)),
        bool(respelling and respelling.is_garbled),
        bool(respelling and not respelling.is_spacing and respells_a_noun(respelling.word)),
        bool(changed and not spot.sentence[changed[-1] + 1 : changed[-1] + 2].isalnum()),
        # People type talk with more slips than a report, and with other ones.
        is_conversation(spot.sentence),
        spot.sentence.endswith("다."),
        spot.sentence[-1].isalnum(),
        math.log(len(spot.sentence)),
    ]


def _log(value: float) -> float:
    return math.log(max(value, _FLOOR))


def _log_odds(chance: float) -> float:
    return _log(chance) - _log(1 - chance)
