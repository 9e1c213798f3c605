"""An installation in this process, with a clock that the test moves."""

import json
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from workers.articles import submission
from workers.context import AppContext
from workers.ledger import dispatch, events, jobs, reports
from workers.ledger.database import Ledger
from workers.queues import execution, local
from workers.settings import Settings
from workers.storage import formats
from workers.tasks import Priority, Task

START = datetime(2027, 3, 2, 3, 0, tzinfo=UTC)


class Desk:
    def __init__(self, **settings):
        self.now = START
        self.context = AppContext(Settings(**settings))
        self.ledger = self.context.ledger = Ledger(self.context.settings.database_url, clock=lambda: self.now)
        if self.ledger.engine.name == "sqlite":  # No test cuts the power.
            sa.event.listen(self.ledger.engine, "connect", lambda link, _: link.execute("PRAGMA synchronous = OFF"))
            self.ledger.engine.dispose()
        events.subscribe(self.ledger, self.context.settings.webhooks)

    def wait(self, **duration):
        self.now += timedelta(**duration)

    def submit(self, *items, source="wire", priority=Priority.NORMAL):
        job = jobs.start(self.ledger, "articles", source=source, priority=priority)
        with submission.reading(self.context, job):
            submission.submit(self.context, job, source, items)
        return job

    def admit(self):
        return dispatch.admit(self.ledger, self.context.settings.batch_characters)

    def sweep(self):
        return dispatch.sweep(self.ledger, self.context.settings.batch_characters)

    def bring_to(self, task):
        """Take the one waiting batch through the stages before this one."""
        [batch] = self.admit()
        while batch.task is not task:
            batch = execution.execute(self.context, batch)
        return batch

    def drain(self, *job_keys):
        local.drain(self.context, list(Task), job_keys)

    def run(self, *items, **options):
        job = self.submit(*items, **options)
        self.drain(job)
        return self.report(job)

    def report(self, job):
        return reports.job_report(self.ledger, job)

    def script(self, id_="a", source="wire"):
        data = self.context.storage.read(f"{formats.stem_of(source, id_)}.json")
        return data and json.loads(data)

    def text(self, id_="a", source="wire"):
        script = self.script(id_, source)
        return script and " ".join(sentence["text"] for sentence in script["sentences"])


def counts(report):
    return {str(outcome): count for outcome, count in report.counts.items() if count}
