"""Holds back a model's changes to words that may be right as they stand.

A model learns from text with a fault in most sentences, and so takes a rare word for a slip of a common one: 공언 for
공원. Published news has few slips and many rare words.
"""

import re

from pipeline.correct.guard import guard
from pipeline.correct.respelling import Respelling
from pipeline.correct.rules.agreement import ALSO_SUFFIXES
from pipeline.correct.rules.grammar import offers_a_choice
from pipeline.correct.vocabulary import respells_a_noun
from pipeline.edits import Edit
from pipeline.facts import Facts

LEAST_GAIN = 8.0
"""In nats, before one more for each key. Nearly every mended slip gains more, and most wrong guesses gain less."""

LEAST_SILENT_GAIN = 2.0
"""For a change that nobody would hear."""

LEAST_HOMOPHONE_GAIN = 6.0
"""Enough to keep a real noun from giving way to a word that sounds the same: 가치, 같이."""

# An operator's own corrections, and those that the large corrector has weighed, need no support from Kiwi.
_CONFIRMED = ("taught", "grammar", "confirmed-spelling")
# Here 이 is "this", and not a particle that came loose from the word before: 회장과 사장 이 두 분.
_DETERMINER = re.compile(" 이 (?:[두세네] |[둘셋넷]|다섯|모든|같[은이]|때문|밖에|가운데|중)")
_COME_OR_GO = re.compile(" ?[오와왔온올가갔간갈]")


def check(text: str, edit: Edit, facts: Facts) -> str | None:
    """Name the reason to refuse a model's edit, or return None. The step's own guard is asked too."""
    case = Respelling.of(text, edit)
    is_doubtful = case is not None and edit.reason not in _CONFIRMED and _is_doubtful(case)
    return "doubtful-correction" if is_doubtful else guard(text, edit, facts)


def _is_doubtful(case: Respelling) -> bool:
    if case.is_spacing:
        return bool(_DETERMINER.match(case.text, case.edit.start))
    if case.is_garbled:
        return False
    return _swaps_endings(case) or _swaps_nouns(case) or case.seen(neighbours=2).gain < _least_gain(case)


def _swaps_endings(case: Respelling) -> bool:
    """An ending that its neighbours call for: the 든 of a choice, and the 러 of 놀러 왔다."""
    swap = (case.word.old, case.word.new)
    if swap == ("든", "던"):
        return offers_a_choice(case.seen(neighbours=4))
    return swap == ("러", "어") and bool(_COME_OR_GO.match(case.phrase.right))


def _swaps_nouns(case: Respelling) -> bool:
    """One noun fits wherever another does, so the gain would show only which of them is commoner: 체공, 제공."""
    return (
        case.is_audible
        and respells_a_noun(case.word)
        and any(morpheme.tag in ("NNG", "NNP", "XR") for morpheme in case.phrase.new_morphemes())
    )


def _least_gain(case: Respelling) -> float:
    may_cut_a_noun = case.is_agreement and (case.word.old + case.word.right).startswith(ALSO_SUFFIXES)
    if case.is_audible or may_cut_a_noun:
        return LEAST_GAIN + case.keys
    return LEAST_HOMOPHONE_GAIN if respells_a_noun(case.word) else LEAST_SILENT_GAIN
