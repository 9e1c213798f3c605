"""Doing what a batch asks for: claim, call one function, commit."""

import logging
from collections.abc import Callable, Sequence
from itertools import takewhile

from pipeline.edits import Step
from workers.articles import publishing, stages
from workers.context import AppContext
from workers.errors import KilledError, NangdokError, OutageError, UnfitError, describe
from workers.ledger import job_tasks, leases, voicing
from workers.ledger.database import Row
from workers.ledger.job_tasks import JobTask
from workers.ledger.leases import Lease
from workers.tasks import STAGES, Batch, Task

log = logging.getLogger(__name__)


def execute(context: AppContext, batch: Batch, following: Sequence[Task] = ()) -> Batch | None:
    """Return the batch that follows, if any. Rows that another worker has taken or finished are left alone.

    The `following` stages of articles are done in the same go.
    """
    for task in (batch.task, *following):
        _load_model(context, batch, task)
    lease = leases.claim(context.ledger, batch)
    if lease is None:
        return None
    with leases.holding(context.ledger, lease):
        if batch.task in STAGES:
            return stages.run_stage(context, lease, batch, following)
        if job_task := job_tasks.held(context.ledger, lease):
            _attempt(context, lease, job_task)
    return None


def done_with(batch: Batch, takes: Callable[[Step], bool] = lambda _: True) -> tuple[Task, ...]:
    """The stages after a batch's that this process `takes` too, and that so need no draft in the ledger between them.

    An article that is alone may have crashed a process before. It goes by single stages, so that a failure names one.
    """
    following = (Task.CORRECT, Task.RESTYLE) if batch.task is Task.SPLIT and len(batch.keys) > 1 else ()
    return tuple(takewhile(lambda task: takes(Step(task)), following))


def _load_model(context: AppContext, batch: Batch, task: Task) -> None:
    """Before the claim, so that a load which is slow, or which kills the process, costs the articles nothing."""
    try:
        if task is Task.SPLIT:
            context.models.layout()
        elif task in (Task.CORRECT, Task.RESTYLE):
            context.models.engine(Step(task))
    except UnfitError as error:
        if lease := leases.claim(context.ledger, batch):  # only to leave the cause where `status` shows it
            leases.give_back(context.ledger, lease, describe(error))
        raise


def _attempt(context: AppContext, lease: Lease, job_task: Row) -> None:
    try:
        following = _HANDLERS[job_task.task](context, lease, job_task) or ()
    except OutageError:
        raise
    except KilledError as error:
        log.warning("%s", error)
        leases.abandon(context.ledger, lease, describe(error))
    except Exception as error:
        if not isinstance(error, NangdokError):
            log.exception("%s failed", job_task.task)
        job_tasks.fail(context.ledger, lease, describe(error))
    else:
        job_tasks.finish(context.ledger, lease, following)


def _write_manifest(context: AppContext, lease: Lease, job_task: Row) -> None:
    publishing.publish_manifest(context, lease, job_task.job_key)
    if context.settings.voice_engine:
        voicing.follow(context.ledger, lease, job_task.job_key)


def _record_voice(context: AppContext, lease: Lease, job_task: Row) -> None:
    from workers.voice import recording

    recording.record(context, lease, job_task)


def _read_source(context: AppContext, lease: Lease, job_task: Row) -> None:
    from workers.articles import ingestion

    ingestion.read_source(context, job_task.job_key, **job_task.arguments)


def _learn(context: AppContext, lease: Lease, job_task: Row) -> Sequence[JobTask]:
    from workers.learning import job_plans

    return job_plans.do(context, lease, job_task.task, job_task.arguments)


# A handler imports its own libraries, and may return more tasks for its job.
_HANDLERS: dict[Task, Callable[[AppContext, Lease, Row], Sequence[JobTask] | None]] = {
    Task.MANIFEST: _write_manifest,
    Task.VOICE: _record_voice,
    Task.READ_SOURCE: _read_source,
    Task.SHARD_CORPUS: _learn,
    Task.NOISE: _learn,
    Task.FINISH_NOISE: _learn,
    Task.TRAIN: _learn,
    Task.TABULATE: _learn,
}
