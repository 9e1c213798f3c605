"""The changes that fine-tuning taught a network after its rerankers were fitted. They bypass the rerankers."""

import json
from collections.abc import Set
from pathlib import Path

from pipeline.correct.tagger.candidates import Spot
from pipeline.correct.tagger.folder import TAUGHT
from pipeline.differences import shared_ends

Taught = tuple[str, str]


def gist(old: str, new: str) -> Taught:
    """What differs between two words, and one character beside it, so that any particle may follow."""
    head, tail = shared_ends(old, new)
    first, tail = (head - 1, tail) if head else (0, max(tail - 1, 0))
    return old[first : len(old) - tail], new[first : len(new) - tail]


def was_taught(spot: Spot, taught: Set[Taught]) -> bool:
    """Whether the network's likeliest candidate is made of taught changes alone."""
    edits = spot.word_edits(spot.candidates[0].text)
    return all(gist(spot.sentence[start:end], new) in taught for start, end, new in edits)


def read_taught(folder: Path) -> set[Taught]:
    path = folder / TAUGHT
    return {(old, new) for old, new in json.loads(path.read_bytes())} if path.exists() else set()


def write_taught(folder: Path, taught: Set[Taught]) -> None:
    (folder / TAUGHT).write_text(json.dumps(sorted(taught), ensure_ascii=False) + "\n", encoding="utf-8")
