"""The tagger as an engine of the `correct` step."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from safetensors.numpy import load_file

from pipeline.correct.tagger.candidates import Candidate, Spot, find_spots
from pipeline.correct.tagger.evidence import quick_evidence
from pipeline.correct.tagger.folder import JUDGES, KIND, read_thresholds
from pipeline.correct.tagger.judges import Judge, screened
from pipeline.correct.tagger.runtime import Runtime
from pipeline.correct.tagger.taught import read_taught, was_taught
from pipeline.differences import shared_ends
from pipeline.edits import Edit, Flag, Proposal, Step
from pipeline.facts import Facts
from pipeline.korean.sounds import sound_alike
from pipeline.models.description import read_description

# A sentence is one passage. A huge one is cut, at a space if there is one, to bound the memory used.
_PASSAGE = re.compile(r".{1,2000}(?: |\Z)|.{2000}", re.DOTALL)
_STEM_REACH = 3  # letters, from the first that would change


class Tagger:
    """The network finds doubtful words and suggests rewritings. The judges, where the model has them, decide."""

    def __init__(self, folder: Path) -> None:
        self.version = read_description(folder, KIND).version
        self._thresholds = read_thresholds(folder)
        self._taught = read_taught(folder)
        self._runtime = Runtime(folder)
        weights = load_file(folder / JUDGES) if (folder / JUDGES).exists() else None
        self._judges = (Judge.named("screen", weights), Judge.named("judge", weights)) if weights else None

    def propose(self, sentences: Sequence[str], facts: Sequence[Facts] | None = None) -> list[Proposal]:
        edits: list[list[Edit]] = [[] for _ in sentences]
        flags: list[list[Flag]] = [[] for _ in sentences]
        passages = [(number, match) for number, text in enumerate(sentences) for match in _PASSAGE.finditer(text)]
        untaught = []
        for spot in find_spots(self._runtime, [match[0] for _, match in passages]):
            best, (number, passage) = spot.candidates[0], passages[spot.number]
            if self._taught and best.chance >= self._thresholds.taught and was_taught(spot, self._taught):
                edits[number] += _edits(spot, best.text, passage.start(), "taught")
            else:
                untaught.append(spot)
        for spot, best in self._likeliest(untaught):
            number, passage = passages[spot.number]
            if best.chance >= self._threshold(spot.text, best.text):
                edits[number] += _edits(spot, best.text, passage.start())
            elif best.chance >= self._thresholds.flag:
                flags[number].append(Flag(Step.CORRECT, "doubtful-correction", f"{spot.text} → {best.text}"))
        ordered = (sorted(each, key=lambda edit: edit.start) for each in edits)
        return [Proposal(*answer) for answer in zip(ordered, flags, strict=True)]

    def _threshold(self, old: str, new: str) -> float:
        if _reason(old, new) == "spacing":
            return self._thresholds.spacing
        if sound_alike(old, new):
            return self._thresholds.silent
        # A rare stem counts as known even if the corpus never has it with this ending.
        stem = old[: shared_ends(old, new)[0] + _STEM_REACH]
        return self._thresholds.known_word if self._runtime.lexicon.knows(stem) else self._thresholds.audible

    def _likeliest(self, spots: Sequence[Spot]) -> Iterator[tuple[Spot, Candidate]]:
        if self._judges is None:
            yield from ((spot, spot.candidates[0]) for spot in spots)
            return
        screen, judge = self._judges
        for spot, evidence in screened(screen, spots, quick_evidence(self._runtime.lexicon, spots)):
            yield spot, max(judge.weigh(spot, evidence), key=lambda candidate: candidate.chance)


def _edits(spot: Spot, text: str, origin: int, reason: str = "") -> list[Edit]:
    return [
        Edit(origin + start, origin + end, new, Step.CORRECT, reason or _reason(spot.sentence[start:end], new))
        for start, end, new in spot.word_edits(text)
    ]


def _reason(old: str, new: str) -> str:
    return "spacing" if old.replace(" ", "") == new.replace(" ", "") else "spelling"
