"""Builds a data set in three stages, of which the middle one fans out over any workers that share the folder.

count = prepare(sentences, folder, recipe)
for index in range(count):  # in any order, anywhere, any number of times
    write_shard(folder, index)
finish(folder)
"""

import json
import re
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from hashlib import blake2b
from itertools import chain, islice
from pathlib import Path
from random import Random
from uuid import uuid4

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter

from training.layout.noiser import PageNoiser
from training.noise.habits import learn_habits
from training.noise.noiser import Noiser
from training.noise.recipe import Recipe
from training.noise.rewrites import Rewrite
from training.pairs import FORMAT_VERSION, MANIFEST, SPLITS, read_pairs
from training.textfiles import BOM, read_lines

SCRATCH = "scratch"
VALIDATION_EVERY = 20
LONGEST_BLOCK = 100
FEWEST_BLOCKS = 200
LINES_IN_MEMORY = 200_000
NOT_A_LETTER = re.compile(r"\W+")


@dataclass(frozen=True, slots=True)
class Plan:
    """What `prepare` leaves for the other two stages."""

    recipe: Recipe
    shards: int
    habits: list[Rewrite]


PLAN = TypeAdapter(Plan)


def read_sentences(paths: Iterable[Path | str]) -> Iterator[str]:
    """Stream corpus files that hold one sentence a line: plain, .gz or .xz."""
    return (line for path in paths for _, line in read_lines(Path(path)))


def prepare(sentences: Iterable[str], folder: Path, recipe: Recipe) -> int:
    """Shuffle the sentences into source shards, each marked with its split, and return the number of shards."""
    if (folder / MANIFEST).exists():
        raise FileExistsError(f"{folder} already holds a data set")
    habits = learn_habits(chain.from_iterable(map(read_pairs, recipe.real_pairs)))
    scratch = folder / SCRATCH
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(parents=True)
    spool = scratch / "spool.txt"
    held_out = _held_out(_spool(sentences, spool))
    count = -(-len(held_out) // recipe.shard_size)
    shard_of = np.arange(len(held_out)) % count
    np.random.RandomState(Random(recipe.seed).getrandbits(32)).shuffle(shard_of)
    with spool.open("rb") as lines:
        _deal(zip(shard_of, held_out, lines, strict=True), scratch)
    spool.unlink()
    _publish(scratch / "plan.json", PLAN.dump_json(Plan(recipe, count, habits)).decode(), scratch)
    return count


def _spool(sentences: Iterable[str], path: Path) -> NDArray[np.uint64]:
    """Write the sentences down, and return for each a fingerprint that ignores spacing and punctuation."""
    fingerprints = bytearray()
    with path.open("wb") as spool:
        for sentence in sentences:
            if line := " ".join(sentence.replace("\0", " ").replace(BOM, "").split()):
                spool.write(f"{line}\n".encode())
                fingerprints += blake2b(NOT_A_LETTER.sub("", line).encode(), digest_size=8).digest()
    if not fingerprints:
        raise ValueError("there are no sentences to put noise into")
    return np.frombuffer(fingerprints, dtype=np.uint64)


def _held_out(fingerprints: NDArray[np.uint64]) -> NDArray[np.bool_]:
    """Hold out every twentieth block of distinct sentences, with all their repeats.

    Neighbouring sentences resemble each other, hence blocks. The seed plays no part, so that data sets made from one
    corpus with several seeds can be trained on together.
    """
    _, first_seen, distinct = np.unique(fingerprints, return_index=True, return_inverse=True)
    rank = first_seen.argsort().argsort()
    block = rank // min(LONGEST_BLOCK, max(1, len(rank) // FEWEST_BLOCKS))
    held_out: NDArray[np.bool_] = block % VALIDATION_EVERY == VALIDATION_EVERY - 1
    return held_out[distinct]


def _deal(lines: Iterator[tuple[int, bool, bytes]], scratch: Path) -> None:
    """Append lines to their shards a batch at a time, since there may be more shards than files we may hold open."""
    while batch := list(islice(lines, LINES_IN_MEMORY)):
        by_shard = defaultdict(list)
        for index, held_out, line in batch:
            by_shard[index].append(b"%d%b" % (bool(held_out), line))
        for index, marked in by_shard.items():
            with (scratch / f"{index}.txt").open("ab") as source:
                source.writelines(marked)


def write_shard(folder: Path, index: int) -> None:
    """Put noise into one source shard. Every run writes the same bytes, so a second one does no harm."""
    scratch = folder / SCRATCH
    tally = scratch / f"{index}.json"
    try:
        if not tally.exists():
            _publish(tally, json.dumps(_noise_shard(folder, index)), scratch)
    except FileNotFoundError:
        # A repeat may come after `finish` has removed the scratch folder, or lose it half-way.
        if not (folder / MANIFEST).exists():
            raise


def _noise_shard(folder: Path, index: int) -> dict[str, Counter[str]]:
    scratch = folder / SCRATCH
    plan = PLAN.validate_json((scratch / "plan.json").read_bytes())
    lines = (scratch / f"{index}.txt").read_text(encoding="utf-8").splitlines()
    random = Random(f"{plan.recipe.seed}/{index}")
    random.shuffle(lines)
    layout = plan.recipe.layout
    noiser = (
        PageNoiser([line[1:] for line in lines], random, layout)
        if layout
        else Noiser(plan.recipe.mix, random, plan.habits)
    )
    sizes: Counter[str] = Counter()
    for mark, split in enumerate(SPLITS):
        pairs = [noiser.pair(line[1:]) for line in lines if line[0] == str(mark)]
        _publish(folder / _shard_name(split, index), "".join(f"{p.wrong}\t{p.right}\n" for p in pairs), scratch)
        sizes[split] = len(pairs)
    return {"pairs": sizes, "noise": noiser.counts}


def finish(folder: Path) -> None:
    """Write the manifest, which marks the data set as whole, and remove the scratch folder."""
    scratch = folder / SCRATCH
    if not (folder / MANIFEST).exists():
        _publish(folder / MANIFEST, json.dumps(_manifest(scratch), ensure_ascii=False, indent=2) + "\n", scratch)
    shutil.rmtree(scratch, ignore_errors=True)


def _manifest(scratch: Path) -> dict[str, object]:
    plan = PLAN.validate_json((scratch / "plan.json").read_bytes())
    sizes: Counter[str] = Counter()
    noise: Counter[str] = Counter()
    for index in range(plan.shards):
        if not (path := scratch / f"{index}.json").exists():
            raise ValueError(f"shard {index} of {scratch.parent} has not been written")
        tally = json.loads(path.read_bytes())
        sizes.update(tally["pairs"])
        noise.update(tally["noise"])
    splits = {
        split: {"pairs": sizes[split], "shards": [_shard_name(split, index) for index in range(plan.shards)]}
        for split in SPLITS
    }
    recipe = asdict(plan.recipe)
    return {"format_version": FORMAT_VERSION, "recipe": recipe, "noise": dict(sorted(noise.items())), "splits": splits}


def _shard_name(split: str, index: int) -> str:
    return f"{split}-{index:05}.tsv"


def _publish(path: Path, text: str, scratch: Path) -> None:
    """Make a file appear whole or not at all."""
    draft = scratch / uuid4().hex
    draft.write_bytes(text.encode())
    draft.replace(path)
