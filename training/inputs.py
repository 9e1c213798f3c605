"""A record of the data that a run started on, so that it is neither resumed nor taken as finished after they change."""

import hashlib
import json
from pathlib import Path

from pipeline.models.description import DESCRIPTION
from training.pairs import SPLITS, shard_paths
from training.progress import read_progress, start_time
from training.recipe import Recipe

_RECORD = "inputs.json"


def record_inputs(recipe: Recipe) -> None:
    """Call this as a run starts or resumes."""
    check_inputs(recipe)
    if not read_progress(recipe.output):
        recipe.output.mkdir(parents=True, exist_ok=True)
        digests = {str(path): _digest(path) for path in _inputs(recipe)}
        (recipe.output / _RECORD).write_text(json.dumps(digests, indent=2), encoding="utf-8")


def check_inputs(recipe: Recipe) -> None:
    """Raises ValueError if the run has learnt from a file that has changed since."""
    if not read_progress(recipe.output):
        return
    record = recipe.output / _RECORD
    digests = json.loads(record.read_bytes()) if record.exists() else {}
    for path in _inputs(recipe):
        if str(path) in digests:
            has_changed = digests[str(path)] != _digest(path)
        else:  # The first release kept no record.
            has_changed = not digests and any(file.stat().st_mtime > start_time(recipe.output) for file in _files(path))
        if has_changed:
            raise ValueError(
                f"{path} has changed since the run in {recipe.output} began, so that run has not learnt from it. "
                "Train under another name, or delete that folder."
            )


def _inputs(recipe: Recipe) -> list[Path]:
    data = [path for phase in recipe.phases.values() for path in phase.data]
    base = [path for path in [Path(recipe.base or "", DESCRIPTION)] if recipe.base and path.is_file()]
    return list(dict.fromkeys([*data, *recipe.lexicon, *recipe.calibration, *base]))


def _files(path: Path) -> list[Path]:
    return [shard for split in SPLITS for shard in shard_paths(path, split)] if path.is_dir() else [path]


def _digest(path: Path) -> str:
    digest = hashlib.sha256()
    for file in _files(path):
        with file.open("rb") as stream:
            hashlib.file_digest(stream, lambda: digest)
    return digest.hexdigest()
