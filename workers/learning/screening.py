"""Finds the real corrections that a model could never make on air. Training on them would teach it other changes."""

import hashlib
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from pipeline.correct.guard import guard
from pipeline.differences import word_edits
from pipeline.edits import Edit, Step
from training.pairs import Pair, read_pairs
from training.recipe import Recipe
from training.tagger.labels import can_express
from workers.storage.atomic import write_atomically

LEFT_OUT = "left-out.tsv"
_CORRECTING_KINDS = ("tagger", "t5", "large")
_MOST_SHOWN = 5
_REMEDY = "The desk's corrections dictionary can make any change."


@dataclass(frozen=True, slots=True)
class Obstacle:
    reason: str
    change: str


@dataclass(frozen=True, slots=True)
class Screening:
    recipe: Recipe  # it names the files of `kept`
    kept: dict[Path, bytes]
    left_out: dict[Pair, Obstacle]

    def save(self) -> None:
        """Write the pairs that the recipe now names, and the list of those that were left out."""
        self.recipe.output.mkdir(parents=True, exist_ok=True)
        for path, content in self.kept.items():
            write_atomically(path, content)
        lines = (f"{pair.wrong}\t{pair.right}\t{why.reason}\t{why.change}\n" for pair, why in self.left_out.items())
        write_atomically(self.recipe.output / LEFT_OUT, "".join(lines).encode())

    def summary(self) -> str:
        listed = self.recipe.output / LEFT_OUT
        return f"Pairs left out: {len(self.left_out):,}, listed in {listed}.\n{_commonest(self.left_out)}\n{_REMEDY}"


def screen(recipe: Recipe) -> Screening:
    """Screen the files for fine-tuning, but not data sets of noise. Raises ValueError if no correction is left."""
    phase = recipe.fine_tuning
    if phase is None or recipe.kind not in _CORRECTING_KINDS:
        return Screening(recipe, {}, {})
    files = {path: list(read_pairs(path)) for path in dict.fromkeys(phase.data) if not path.is_dir()}
    corrections = dict.fromkeys(pair for pairs in files.values() for pair in pairs if pair.wrong != pair.right)
    left_out = {pair: why for pair in corrections if (why := _obstacle(pair, recipe.kind))}
    if corrections and len(left_out) == len(corrections):
        raise ValueError(f"The model could make none of these corrections.\n{_commonest(left_out)}\n{_REMEDY}")

    kept, copies = {}, {}
    for path, pairs in files.items():
        if not left_out.keys().isdisjoint(pairs):
            content = "".join(f"{pair.wrong}\t{pair.right}\n" for pair in pairs if pair not in left_out).encode()
            # Named by its content, so that other pairs make another recipe and never overwrite those of a run.
            copies[path] = recipe.output / f"pairs-{hashlib.sha256(content).hexdigest()[:12]}.tsv"
            kept[copies[path]] = content
    data = tuple(copies.get(path, path) for path in phase.data)
    return Screening(replace(recipe, fine_tuning=replace(phase, data=data)), kept, left_out)


def _obstacle(pair: Pair, kind: str) -> Obstacle | None:
    wrong = " ".join(pair.wrong.split())
    for start, end, new in sorted(word_edits(wrong, pair.right)):
        reason = guard(wrong, Edit(start, end, new, Step.CORRECT, "taught"))
        if not reason and kind == "tagger" and not can_express(wrong, wrong[:start] + new + wrong[end:]):
            reason = "no-tag-for-it"
        if reason:
            return Obstacle(reason, f"{wrong[start:end]} → {new}")
    return None


def _commonest(left_out: dict[Pair, Obstacle]) -> str:
    counts = Counter(left_out.values()).most_common(_MOST_SHOWN)
    return "\n".join(f"  {why.change}: {why.reason} ({count:,})" for why, count in counts)
