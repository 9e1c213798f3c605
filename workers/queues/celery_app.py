"""The Celery tasks. Each hands over to the ledger at once, and none carries or returns article text."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from typing import Any

from celery import Celery, bootsteps

from workers.articles import publishing
from workers.context import AppContext
from workers.errors import OutageError, UnfitError
from workers.queues import execution
from workers.queues.broker import Publisher, create_app
from workers.queues.resting import resting_request
from workers.settings import Settings
from workers.tasks import STAGES, Batch, Priority, Queue, Task

SWEEP = "nangdok.sweep"
NIGHTLY = "nangdok.nightly"
INGEST = "nangdok.ingest"
SWEEPS_PER_LEASE = 3
NIGHTLY_CHECK_SECONDS = 60
# A task waits for an unreachable ledger for this share of its time limit, so that the wait is not taken for a hang.
RETRY_SHARE_OF_TIME_LIMIT = 0.25

log = logging.getLogger(__name__)


def create_worker_app(settings: Settings) -> Celery:
    app = create_app(settings)
    interval = settings.lease_seconds / SWEEPS_PER_LEASE

    @cache
    def opened() -> tuple[AppContext, Publisher]:
        """Called in the pool's child, so that connections and models are made after the fork."""
        context = AppContext(settings, retry_seconds=settings.batch_time_limit_seconds * RETRY_SHARE_OF_TIME_LIMIT)
        return context, Publisher(app, context)

    def work(task: Task) -> Callable[[list[int], int], str]:
        def run(keys: list[int], priority: int) -> str:
            context, publisher = opened()
            batch = Batch(task, tuple(keys), Priority(priority))
            try:
                # A process has loaded a stage's engine only if it serves that queue, and the engine works there.
                following = execution.execute(context, batch, execution.done_with(batch, context.models.has_light))
            except UnfitError as error:
                log.error("%s This worker leaves `%s` to others for %g s.", error, task.queue, interval)
                with suppress(OutageError):
                    publisher.publish([batch])
                raise
            if following:
                publisher.publish([following])
            if following is None or len(following.keys) < len(keys):
                publisher.admit()
            return f"{len(following.keys)} articles to {following.task}" if following else "done"

        return run

    def sweep() -> str:
        context, publisher = opened()
        messages = publisher.sweep()
        publishing.reconcile(context)
        # Reading the dictionaries between batches keeps a copy of each good edit, and logs a bad one promptly.
        with suppress(OutageError):
            context.dictionaries.current()
        return f"{messages} messages"

    def nightly() -> str:
        from workers.articles import ingestion

        context, publisher = opened()
        started = ingestion.start_nightly(context.ledger, settings)
        publisher.admit()
        return f"{len(started)} jobs"

    def ingest(source: str, file: str | None = None, urgent: bool = False) -> str:
        from workers.articles import ingestion

        context, publisher = opened()
        [job] = ingestion.start(context.ledger, settings, [source], file, urgent=urgent)
        publisher.admit()
        return f"job {job}"

    # A lease is renewed for as long as its process lives, so only a time limit ends one that has hung.
    time_limits = dict.fromkeys(STAGES, settings.batch_time_limit_seconds)
    time_limits[Task.READ_SOURCE] = settings.source_time_limit_seconds
    options = {"Request": resting_request(app, interval), "throws": (UnfitError,), "shared": False}
    for task in Task:
        app.task(name=f"nangdok.{task}", time_limit=time_limits.get(task), **options)(_catch_outages(work(task)))
    for name, duty in ((SWEEP, sweep), (NIGHTLY, nightly), (INGEST, ingest)):
        app.task(name=name, shared=False)(_catch_outages(duty))

    app.steps["consumer"].update((_Reaping, _sweeping_step(interval)))
    # Both ticks ask the ledger what is due, so beat keeps no state, and a missed tick or a second beat does no harm.
    app.conf.beat_scheduler = "celery.beat:Scheduler"
    app.conf.beat_schedule = {"sweep": {"task": SWEEP, "schedule": interval}}
    if settings.sources:
        app.conf.beat_schedule["nightly"] = {
            "task": NIGHTLY,
            "schedule": min(settings.lease_seconds, NIGHTLY_CHECK_SECONDS),
        }
    return app


def _catch_outages(task: Callable[..., str]) -> Callable[..., str]:
    @wraps(task)
    def run(*args: Any, **kwargs: Any) -> str:
        try:
            return task(*args, **kwargs)
        except UnfitError:
            raise  # to the worker's main process, which rests the queue
        except OutageError as error:
            log.warning("%s", error)
            return f"waiting: {error}"
        except MemoryError as error:
            # Celery would shut the whole worker down.
            raise RuntimeError("out of memory") from error

    return run


class _Reaping(bootsteps.StartStopStep):  # type: ignore[misc]
    """Celery exits on reconnecting if it has seen a child end and has not yet replaced it."""

    requires = ("celery.worker.consumer.tasks:Tasks",)

    def start(self, consumer: Any) -> None:
        consumer.pool.maintain_pool()


def _sweeping_step(interval: float) -> type:
    class Sweeping(bootsteps.StartStopStep):  # type: ignore[misc]
        """A worker that serves `control` asks for sweeps too, from each connection on, so recovery needs no beat."""

        requires = ("celery.worker.consumer.tasks:Tasks",)
        timer = None

        def start(self, consumer: Any) -> None:
            def ask() -> None:
                try:
                    consumer.app.send_task(SWEEP, expires=interval * SWEEPS_PER_LEASE)
                except Exception as error:  # An error here would end the worker's event loop.
                    log.warning("could not ask for a sweep: %s", error)

            if Queue.CONTROL in consumer.app.amqp.queues.consume_from:
                ask()
                self.timer = consumer.timer.call_repeatedly(interval, ask)

        def stop(self, consumer: Any) -> None:
            if self.timer:
                self.timer.cancel()

        shutdown = stop

    return Sweeping
