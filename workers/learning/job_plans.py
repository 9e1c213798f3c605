"""Noising, training and experiments as job tasks: how each job is planned, and how each job task is done."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any

from pydantic import TypeAdapter

from pipeline import converter
from training.noise.recipe import Recipe as NoiseRecipe
from training.pairs import MANIFEST
from training.recipe import Recipe
from workers import readers
from workers.context import AppContext
from workers.errors import NangdokError
from workers.learning import subprocess_runner
from workers.ledger.job_tasks import JobTask
from workers.ledger.leases import Lease
from workers.records import Record
from workers.tasks import Task

# The order in which a job's tasks run.
TASKS = (Task.SHARD_CORPUS, Task.NOISE, Task.FINISH_NOISE, Task.TRAIN, Task.TABULATE)
RESULTS = "results.md"
CORPUS_SUFFIXES = (".txt", ".txt.gz", ".txt.xz")

_NOISE_RECIPE = TypeAdapter(NoiseRecipe)
log = logging.getLogger(__name__)


def noise_task(paths: Sequence[Path], folder: Path, recipe: NoiseRecipe, *, articles: bool) -> JobTask:
    inputs = [str(path.absolute()) for path in paths]
    encoded = _NOISE_RECIPE.dump_json(recipe).decode()
    return _job_task(Task.SHARD_CORPUS, inputs=inputs, articles=articles, folder=str(folder.absolute()), recipe=encoded)


def train_task(recipe: Recipe, gpus: int) -> JobTask:
    return _job_task(Task.TRAIN, recipe=recipe.to_json(), gpus=gpus)


def table_task(folder: Path, mixes_test: Path | None = None) -> JobTask:
    """Tabulate the mixes on a test file or, without one, the folds of a cross-validation."""
    return _job_task(Task.TABULATE, folder=str(folder.absolute()), test=mixes_test and str(mixes_test.absolute()))


def do(context: AppContext, lease: Lease, task: Task, arguments: dict[str, Any]) -> Sequence[JobTask]:
    """Do a job task, and return those that it adds to its job."""
    if task is Task.TRAIN:
        subprocess_runner.train(context, lease, Recipe.from_json(arguments["recipe"]), arguments["gpus"])
        return ()
    try:
        folder = Path(arguments["folder"])
        if task is Task.TABULATE:
            _tabulate(folder, arguments["test"])
            return ()
        return _noise(task, folder, arguments)
    except ImportError as error:
        raise NangdokError(f"{error.name} is missing: install nangdok with the `noise` or `train` extra.") from error
    except ValueError as error:  # The training package's messages name the file and the remedy.
        raise NangdokError(str(error)) from error


def sentences_of(paths: Sequence[Path], *, articles: bool = False) -> Iterator[str]:
    from training.noise.shards import read_sentences

    for path in _files_of(paths):
        yield from read_sentences([path]) if _is_corpus(path, articles) else _sentences_of_articles(path)


def _documents_of(paths: Sequence[Path], *, articles: bool) -> Iterator[str]:
    """Clean documents for the layout model, as JSON."""
    from training.layout import documents
    from training.noise.shards import read_sentences

    random = Random(0)
    for path in _files_of(paths):
        if _is_corpus(path, articles):
            yield from documents.from_sentences(read_sentences([path]), random)
        else:
            for record in _records_of(path):
                yield from documents.from_article(record.title, record.body, random)


def _files_of(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        if path.is_dir():
            yield from _files_of(sorted(child for child in path.iterdir() if not readers.is_passed_over(child.name)))
        else:
            yield path


def _is_corpus(path: Path, articles: bool) -> bool:
    """A text file is a corpus, with a sentence to a line, unless `articles`. Anything else holds articles."""
    return not articles and path.name.lower().endswith(CORPUS_SUFFIXES)


def _records_of(path: Path) -> Iterator[Record]:
    for item in readers.read_paths([path]):
        if isinstance(item, Record):
            yield item
        else:
            log.warning("left out %s: %s", item.origin, item.cause)


def _sentences_of_articles(path: Path) -> Iterator[str]:
    for record in _records_of(path):
        try:
            yield from (sentence.text for sentence in converter.prepare(record.title, record.body).sentences)
        except converter.NoProseError as error:
            log.warning("left out %s: %s", record.origin, error)


def _noise(task: Task, folder: Path, arguments: dict[str, Any]) -> Sequence[JobTask]:
    from training.noise import shards

    if task is Task.NOISE:
        shards.write_shard(folder, arguments["index"])
    elif task is Task.FINISH_NOISE:
        shards.finish(folder)
    elif not (folder / MANIFEST).exists():
        recipe = _NOISE_RECIPE.validate_json(arguments["recipe"])
        read = _documents_of if recipe.layout else sentences_of
        lines = read([Path(path) for path in arguments["inputs"]], articles=arguments["articles"])
        count = shards.prepare(lines, folder, recipe)
        each = [_job_task(Task.NOISE, folder=str(folder), index=index) for index in range(count)]
        return [*each, _job_task(Task.FINISH_NOISE, folder=str(folder))]
    return ()


def _tabulate(folder: Path, test: str | None) -> None:
    from training import mixes
    from training.t5 import folds

    table = mixes.tabulate(folder, Path(test)) if test else folds.tabulate(folder)
    (folder / RESULTS).write_text(f"{table}\n", encoding="utf-8")


def _job_task(task: Task, **arguments: object) -> JobTask:
    return JobTask(task, arguments, rank=TASKS.index(task))
