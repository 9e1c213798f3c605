"""Draining the ledger on this machine, with no server."""

import multiprocessing
import os
import signal
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress

from workers.articles import publishing
from workers.context import AppContext
from workers.errors import NangdokError
from workers.ledger import dispatch, jobs
from workers.queues import execution
from workers.settings import Settings
from workers.tasks import Task

IDLE_SECONDS = 0.1
# A batch costs a dozen transactions, and here it is no message that others queue behind, so it holds that of several.
MESSAGES_IN_A_BATCH = 3


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def drain(context: AppContext, tasks: Collection[Task], job_keys: Sequence[int]) -> None:
    """Do tasks of these kinds until the jobs are finished, and then those articles of other jobs that are as urgent.

    Work that another process holds is waited for, and taken over if its lease runs out.
    """
    publishing.reconcile(context)
    characters = context.settings.batch_characters * MESSAGES_IN_A_BATCH
    while True:
        dispatch.take_back(context.ledger)
        jobs.move_along(context.ledger)
        ours = [jobs.find(context.ledger, key) for key in job_keys]
        batch = dispatch.next_batch(context.ledger, characters, tasks, job_keys)
        if all(job.finished_at for job in ours) and not (batch and any(batch.priority <= job.priority for job in ours)):
            return
        if batch is None:
            time.sleep(IDLE_SECONDS)
        # Following a batch through its stages keeps other processes off it, and its text in the cache.
        while batch:
            batch = execution.execute(context, batch, execution.done_with(batch))


@contextmanager
def extra_processes(
    context: AppContext, processes: int, tasks: Collection[Task], job_keys: Sequence[int]
) -> Iterator[None]:
    """Have more processes drain the ledger while the block runs. Enter it before any thread starts or model loads."""
    context.ledger.engine.dispose()  # A connection must not cross a fork.
    arguments = context.settings, tasks, job_keys
    helpers = [multiprocessing.get_context("fork").Process(target=_help, args=arguments) for _ in range(processes - 1)]
    for helper in helpers:
        helper.start()
    try:
        yield
    except BaseException:
        for helper in helpers:
            helper.terminate()
        raise
    finally:
        for helper in helpers:
            helper.join()


def _help(settings: Settings, tasks: Collection[Task], job_keys: Sequence[int]) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # The first process meets the same error, and reports it.
    with suppress(KeyboardInterrupt, NangdokError):
        drain(AppContext(settings), tasks, job_keys)
