"""Running a training recipe in a process of its own.

That process frees all its GPU memory when it ends, and may start others, which a Celery pool's child may not.
"""

import ctypes
import fcntl
import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import IO

from pipeline.models.description import DESCRIPTION
from training.inputs import check_inputs
from training.progress import read_progress
from training.recipe import Recipe
from workers.context import AppContext
from workers.errors import KilledError, NangdokError, OutageError
from workers.ledger import job_tasks
from workers.ledger.leases import Lease

RECIPE = "recipe.json"
LOG = "train.log"
POLL_SECONDS = 1
NICENESS = 10  # Articles on the same host come first.
_PR_SET_PDEATHSIG = 1
_prctl = ctypes.CDLL(None).prctl if sys.platform == "linux" else None


def check_folder(recipe: Recipe) -> None:
    """Refuse to carry on a run of another recipe or on other data, and so to change a model that may be in use."""
    path = recipe.output / RECIPE
    if read_progress(recipe.output) and path.exists() and Recipe.from_json(path.read_text(encoding="utf-8")) != recipe:
        raise NangdokError(f"{recipe.output} holds a run of another recipe or pairs. Use a new name, or delete it.")
    try:
        check_inputs(recipe)
    except ValueError as error:
        raise NangdokError(str(error)) from error


def train(context: AppContext, lease: Lease, recipe: Recipe, gpus: int) -> None:
    """Train from the run's checkpoint, if it has one, for as long as the lease is ours."""
    if not find_spec("torch"):
        raise NangdokError("PyTorch is missing: install nangdok with the `train` extra.")
    run = recipe.output
    run.mkdir(parents=True, exist_ok=True)
    with (run / LOG).open("ab") as log:
        try:
            # The training process inherits the lock, so it holds even when the worker that started it has frozen.
            fcntl.flock(log, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise OutageError(f"Another process is still training in {run}.") from None
        check_folder(recipe)
        if (recipe.model_folder / DESCRIPTION).exists():
            return
        (run / RECIPE).write_text(recipe.to_json(), encoding="utf-8")
        resumed_from = _checkpoint_time(run)
        with _process(run / RECIPE, gpus, log) as process:
            while process.returncode is None and not lease.lost.is_set():
                with suppress(subprocess.TimeoutExpired):
                    process.wait(POLL_SECONDS)
                for last in read_progress(run)[-1:]:
                    progress = f"{last.phase}, step {last.step:,} of {last.total:,}, loss {last.loss:.4f}"
                    with suppress(OutageError):
                        job_tasks.report(context.ledger, lease, progress, saved=_checkpoint_time(run) != resumed_from)

    if process.returncode < 0:
        raise KilledError(f"training in {run} was stopped by signal {-process.returncode}, and will resume")
    if process.returncode:
        last_words = (run / LOG).read_text(encoding="utf-8", errors="replace").strip().rpartition("\n")[-1]
        raise NangdokError(f"{last_words.removeprefix(f'{run / RECIPE}: ')} (more in {run / LOG})")


def _checkpoint_time(run: Path) -> int:
    return max((path.stat().st_mtime_ns for path in run.glob("*.pt")), default=0)


@contextmanager
def _process(recipe: Path, gpus: int, log: IO[bytes]) -> Iterator[subprocess.Popen[bytes]]:
    launcher = ["-m", "torch.distributed.run", "--standalone", f"--nproc-per-node={gpus}"] if gpus > 1 else []
    command = [sys.executable, *launcher, "-m", "training", "train", str(recipe)]
    # Without a safe path, a `pipeline.py` in the working folder would be imported instead of ours.
    environment = {**os.environ, "PYTHONSAFEPATH": "1"}
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=environment, preexec_fn=_follow_parent
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


def _follow_parent() -> None:
    os.nice(NICENESS)
    if _prctl:
        _prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
