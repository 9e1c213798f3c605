"""Which edits the evidence of the three models allows, and which words it flags.

The thresholds were set on published news. The network learnt from text with a slip in every few words, so its own
chances are far too high there.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pipeline.correct.large.reader import Reading
from pipeline.correct.tagger.engine import Suggestion
from pipeline.draft import narrowed
from pipeline.edits import Edit, Flag, Proposal, Step

# A gain is how much likelier the pretrained model finds the sentence after an edit, in nats.
_VETO_DOUBT, _VETO_GAIN = 0.1, 2.0
_CONFIRMING_CHANCE, _CONFIRMING_DOUBT, _CONFIRMING_GAIN = 0.9, 0.5, 12.0
_MISSPELT_CHANCE = 0.5
# No kind of the network's own mends was safe on news. It is this sure only of what fine-tuning taught it.
_TAUGHT_CHANCE = 0.999
_MENDING_EVIDENCE = 8.0  # the gain, plus twice the log odds of the mend
_FLAGGING_CHANCE = 0.055
_HIGHEST_CHANCE = 0.5  # Even of the surest flags, about half mark a real fault.
_ODDS_IN_NEWS = 0.01  # of a fault, as a share of the odds that the network gives
_ODDS_WITH_THE_TAGGER = 10.0  # where the tagger would respell the word too

_WORD = re.compile(r"\S+")
# All three models take the ending of a question or of a proverb for a slip: 무엇이 달라졌나.
_BEFORE_A_STOP = re.compile(r"[가-힣][.?!…]")


@dataclass(frozen=True, slots=True)
class Question:
    """An edit that is made if it gains enough. A gain costs as much as reading two sentences, so few are asked for."""

    edit: Edit
    least_gain: float
    otherwise: Edit | None = None  # the tagger's own edit, which must then pass the checks for those


def questions(sentence: str, suggestions: Sequence[Suggestion], reading: Reading) -> Iterator[Question]:
    respellings = [(each, edit) for each in suggestions for edit in each.edits if edit.reason != "spacing"]
    for suggestion, edit in respellings:
        doubt = reading.doubt(edit.start, edit.end)
        if suggestion.is_sure and doubt < _VETO_DOUBT:
            yield Question(edit, _VETO_GAIN)
        elif suggestion.chance >= _CONFIRMING_CHANCE and doubt >= _CONFIRMING_DOUBT and not _ends(sentence, edit):
            confirmed = replace(edit, reason="confirmed-spelling")
            yield Question(confirmed, _CONFIRMING_GAIN, edit if suggestion.is_sure else None)
    # A misspelt word misleads the network about the grammar around it.
    if reading.mends and all(suggestion.chance < _MISSPELT_CHANCE for suggestion, _ in respellings):
        edit, chance = max(reading.mends.items(), key=lambda mend: mend[1])
        sure = (each for each in suggestions if each.is_sure)
        is_taken = any(other.start <= edit.start < other.end for each in sure for other in each.edits)
        # Nothing is dropped, since what looks like a particle too many may end a name: the constituency 한빛을.
        if chance >= _TAUGHT_CHANCE and edit.replacement and not is_taken and not _ends(sentence, edit):
            yield Question(edit, _MENDING_EVIDENCE - 2 * math.log(_odds(chance)))


def decide(
    sentence: str, suggestions: Sequence[Suggestion], reading: Reading, gains: Sequence[tuple[Question, float]]
) -> Proposal:
    edits: dict[int, Edit | None] = {edit.start: edit for each in suggestions if each.is_sure for edit in each.edits}
    flags = []
    for question, gain in gains:
        edit, was_sure = question.edit, question.edit.start in edits
        edits[edit.start] = edit if gain >= question.least_gain else question.otherwise
        if was_sure and edits[edit.start] is None:
            change = f"{sentence[edit.start : edit.end]} → {edit.replacement}"
            flags.append(Flag(Step.CORRECT, "doubtful-correction", change))
    made = [edit for _, edit in sorted(edits.items()) if edit]
    return Proposal(made, [*flags, *_possible_faults(sentence, suggestions, reading, made)])


def _possible_faults(
    sentence: str, suggestions: Sequence[Suggestion], reading: Reading, made: Sequence[Edit]
) -> Iterator[Flag]:
    mended = {at for edit in made for at in range(edit.start, edit.end)}
    respellings = {edit.start: edit for each in suggestions for edit in each.edits if edit.reason != "spacing"}
    mends = {edit.start: edit for edit in reading.mends} | respellings
    for word in _WORD.finditer(sentence):
        start, end = word.span()
        odds = _odds(reading.doubt(start, end)) * _ODDS_IN_NEWS * (_ODDS_WITH_THE_TAGGER if start in respellings else 1)
        chance = min(odds / (1 + odds), _HIGHEST_CHANCE)
        if chance >= _FLAGGING_CHANCE and mended.isdisjoint(range(start, end)):
            mend = next((mends[at] for at in range(start, end) if at in mends), None)
            guess = f" → {sentence[start : mend.start]}{mend.replacement}{sentence[mend.end : end]}" if mend else ""
            yield Flag(Step.CORRECT, "possible-fault", f"{word[0]}{guess} ({chance:.0%})")


def _ends(sentence: str, edit: Edit) -> bool:
    change = narrowed(sentence, edit)
    return change is None or _BEFORE_A_STOP.match(sentence, change.end - 1) is not None


def _odds(chance: float) -> float:
    return chance / max(1 - chance, 1e-4)
