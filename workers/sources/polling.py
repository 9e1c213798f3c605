"""Polling one source between its full readings. A poll that finds nothing starts no job and logs nothing."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

from pydantic import BaseModel

from workers.articles import ingestion
from workers.context import AppContext
from workers.errors import OutageError, describe
from workers.ledger import jobs, last_runs, seen_inputs
from workers.ledger.leases import RENEWALS_PER_LEASE
from workers.sources.reading import Reading, Scope, short_hash

# A fault that comes and goes is reported again only after it has stayed away this long.
QUIET_PERIOD = timedelta(hours=1)
_FAULTS_PLACE = short_hash("faults")

log = logging.getLogger(__name__)


class _Faults(BaseModel):
    present: list[str] = []  # the origins of those that the last poll met
    last_met: dict[str, datetime] = {}


class Poller:
    def __init__(self, context: AppContext, source: str, announce: Callable[[], None] = lambda: None) -> None:
        """`announce` tells the workers that the ledger has new work."""
        self._context = context
        self._source = source
        self._announce = announce
        self._configured = context.settings.sources[source]
        self._reader = ingestion.reader_of(self._configured)
        self.interval = timedelta(seconds=context.settings.poll_intervals[source])

    def poll(self) -> int | None:
        """Poll unless another process is doing so or just has. Return the job, if anything was found."""
        ledger = self._context.ledger
        if not last_runs.claim_poll(ledger, self._source, self.interval):
            return None
        with self._holding_claim():
            reading = Reading(self._context, self._source, self._scope(), accepted=self._announce)
            try:
                self._read(reading)
                self._report_faults(reading)
            finally:
                if reading.job_key is not None:
                    jobs.seal(ledger, reading.job_key)
                    self._announce()
                    log.info("polling %s started job %d", self._source, reading.job_key)
        return reading.job_key

    def _scope(self) -> Scope:
        ledger = self._context.ledger
        if seen_inputs.is_being_read(ledger, self._source):
            return Scope.WITHDRAWALS  # The full reading takes the rest, in order.
        if self._configured.poll_seconds or last_runs.last(ledger, last_runs.failed_reading(self._source)):
            return Scope.ARTICLES
        return Scope.REVISIONS

    def _read(self, reading: Reading) -> None:
        try:
            self._reader.read(reading)
        except OutageError:  # Of the ledger or the storage, and so no fault of the source.
            raise
        except Exception as error:  # S3's client raises errors of its own.
            reading.note_fault(self._source, describe(error))
        if reading.scope is Scope.ARTICLES and not reading.has_failed:
            last_runs.forget(self._context.ledger, last_runs.failed_reading(self._source))

    def _report_faults(self, reading: Reading) -> None:
        """Enter each fault in a job and in the log once, when it begins."""
        before, now = _stored_faults(self._context, self._source), self._context.ledger.clock()
        recent = {
            origin: at for origin, at in before.last_met.items() if origin in before.present or now - at < QUIET_PERIOD
        }
        new = [fault for fault in reading.faults if fault.origin not in recent]
        reading.submit(new)
        for fault in new:
            log.warning("polling %s: %s: %s", self._source, fault.origin, fault.cause)
        present = [fault.origin for fault in reading.faults]
        if (after := _Faults(present=present, last_met=recent | dict.fromkeys(present, now))) != before:
            reading.remember({_FAULTS_PLACE: after.model_dump_json()})

    @contextmanager
    def _holding_claim(self) -> Iterator[None]:
        ledger, stopped = self._context.ledger, threading.Event()

        def renew() -> None:
            while not stopped.wait(ledger.lease.total_seconds() / RENEWALS_PER_LEASE):
                with suppress(OutageError):
                    last_runs.renew_poll(ledger, self._source)

        keeper = threading.Thread(target=renew, daemon=True)
        keeper.start()
        try:
            yield
        finally:
            stopped.set()
            keeper.join()
            last_runs.end_poll(ledger, self._source)


def count_faults(context: AppContext, source: str) -> int:
    """How many faults the last poll of a source met."""
    return len(_stored_faults(context, source).present)


def seconds_overdue(context: AppContext, source: str) -> float:
    """How long ago the next poll of a source should have ended. Infinite if there has been none."""
    last = last_runs.last(context.ledger, last_runs.poll(source))
    if last is None:
        return float("inf")
    return max((context.ledger.clock() - last).total_seconds() - context.settings.poll_intervals[source], 0)


def _stored_faults(context: AppContext, source: str) -> _Faults:
    stored = seen_inputs.fingerprints(context.ledger, source, [_FAULTS_PLACE])
    return _Faults.model_validate_json(stored.get(_FAULTS_PLACE, "{}"))
