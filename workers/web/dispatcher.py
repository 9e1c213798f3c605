"""Getting the server's jobs done: by the workers while there are any, and otherwise in this process."""

import logging
import threading
import time
from collections.abc import Callable, Collection
from contextlib import suppress

from workers.articles import publishing
from workers.context import AppContext
from workers.errors import OutageError
from workers.ledger import dispatch, jobs, last_runs, voicing
from workers.queues import execution
from workers.queues.broker import Publisher, create_app
from workers.tasks import STAGES, Batch, Task

IDLE_SECONDS = 1.0
OUTAGE_SECONDS = 5.0
STOP_SECONDS = 30.0
# Checking storage against the ledger may read hundreds of scripts, so it is not done before every batch.
RECONCILE_SECONDS = 20.0

log = logging.getLogger(__name__)


class Dispatcher:
    """Its threads run inside a `with` block. Audio has a thread of its own, so that no script waits for an engine."""

    def __init__(self, context: AppContext, *, workers_only: bool) -> None:
        self._context = context
        self._workers_only = workers_only
        self._publisher = Publisher(create_app(context.settings), context)
        self._works_here = False
        self._next_reconciling = 0.0
        self._being_voiced: Batch | None = None
        self._stopped, self._has_articles, self._has_audio = threading.Event(), threading.Event(), threading.Event()
        self._threads = [
            threading.Thread(target=self._repeat, args=arguments, daemon=True)
            for arguments in ((self._has_articles, self._serve_articles), (self._has_audio, self._serve_audio))
        ]

    def wake(self) -> None:
        """Say that the ledger has new work. This returns at once, even if Redis hangs."""
        self._has_articles.set()

    def __enter__(self) -> None:
        for thread in self._threads:
            thread.start()

    def __exit__(self, *_: object) -> None:
        for event in (self._stopped, self._has_articles, self._has_audio):
            event.set()
        if batch := self._being_voiced:  # The rest of an article may take minutes.
            with suppress(OutageError):
                voicing.put_back(self._context.ledger, batch.keys)
        for thread in self._threads:
            thread.join(STOP_SECONDS)

    def _repeat(self, woken: threading.Event, serve: Callable[[bool], None]) -> None:
        while True:
            was_woken = woken.wait(IDLE_SECONDS)
            woken.clear()
            if self._stopped.is_set():
                return
            try:
                serve(was_woken)
            except OutageError as error:
                log.warning("%s", error)
                self._stopped.wait(OUTAGE_SECONDS)
            except Exception:
                log.exception("the server could not go on with its work, and will try again")
                self._stopped.wait(OUTAGE_SECONDS)

    def _serve_articles(self, was_woken: bool) -> None:
        self._works_here = not (self._workers_only or self._has_workers())
        if self._works_here:
            dispatch.take_back(self._context.ledger)
            self._see_to_storage()
            if batch := self._next_batch((*STAGES, Task.MANIFEST)):
                self._take_through_stages(batch)
                self._has_articles.set()
                self._has_audio.set()
        elif was_woken:
            self._publisher.admit()

    def _see_to_storage(self) -> None:
        if time.monotonic() < self._next_reconciling:
            publishing.take_down(self._context)
        else:
            self._next_reconciling = time.monotonic() + RECONCILE_SECONDS
            publishing.reconcile(self._context)

    def _serve_audio(self, _: bool) -> None:
        if self._works_here and self._context.settings.voice_engine and (batch := self._next_batch([Task.VOICE])):
            self._being_voiced = batch
            try:
                execution.execute(self._context, batch)
            finally:
                self._being_voiced = None
            self._has_audio.set()

    def _has_workers(self) -> bool:
        """Workers sweep several times in each lease, and only while Redis is up."""
        ledger = self._context.ledger
        swept = last_runs.last(ledger, last_runs.SWEEP)
        return swept is not None and ledger.clock() - swept < ledger.lease

    def _next_batch(self, tasks: Collection[Task]) -> Batch | None:
        jobs.move_along(self._context.ledger)
        return dispatch.next_batch(self._context.ledger, self._context.settings.batch_characters, tasks)

    def _take_through_stages(self, batch: Batch | None) -> None:
        while batch:
            with self._context.pipeline_lock:
                batch = execution.execute(self._context, batch, execution.done_with(batch))
