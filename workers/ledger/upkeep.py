"""What an operator does to work that the ledger already has: cancel, retry, reprocess, prune."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import sqlalchemy as sa

from workers.errors import NangdokError
from workers.ledger import articles, entries, jobs
from workers.ledger.database import Row, Transaction, locking, reads, writes, writes_rows
from workers.ledger.schema import (
    ACTIVE,
    ARTICLES,
    ENTRIES,
    JOB_TASKS,
    JOBS,
    OPEN,
    REMOVAL,
    Hold,
    Outcome,
    State,
)
from workers.tasks import Priority, Task

PAGE = 1000
# Not an article whose latest revision failed or was cancelled: its script is of an earlier text, which is not kept.
REPROCESSED = (State.DONE, *ACTIVE)
# A job that has finished but for an embargoed article.
_AWAITS_EMBARGO = sa.exists().where(ENTRIES.c.job_key == JOBS.c.key, ENTRIES.c.outcome == Outcome.EMBARGOED)


@writes
def cancel(tx: Transaction, job_key: int) -> int:
    """Stop a job, and return how many articles and job tasks that stopped.

    An article that another job also waits for goes on. So do a withdrawal and a script that is being written.
    """
    if tx.value(sa.select(JOBS.c.kind).where(JOBS.c.key == job_key)) == jobs.DESK:
        raise NangdokError(f"Job {job_key} puts an editor's change on air. To take that back, use `nangdok undo`.")
    unfinished = JOBS.c.key == job_key, JOBS.c.finished_at.is_(None) | _AWAITS_EMBARGO
    tx.execute(sa.update(JOBS).where(*unfinished).values(cancelled=True, reading_at=None))
    unstoppable = REMOVAL | ((ARTICLES.c.state == State.LEASED) & (ARTICLES.c.task == Task.STORE))
    stopped = sa.update(ENTRIES).where(
        ENTRIES.c.job_key == job_key,
        ENTRIES.c.outcome.in_(OPEN),
        ~sa.exists().where(ARTICLES.c.key == ENTRIES.c.article_key, unstoppable),
    )
    if count := tx.execute(stopped.values(outcome=Outcome.CANCELLED, settled_at=tx.now)).rowcount:
        entries.reopen(tx, [job_key])

    cancelled = {"state": State.CANCELLED, "token": None}
    wanted = sa.exists().where(ENTRIES.c.article_key == ARTICLES.c.key, ENTRIES.c.outcome.in_(OPEN))
    unwanted = sa.update(ARTICLES).where(_of_job(job_key), ARTICLES.c.state.in_(ACTIVE), ~wanted, ~unstoppable)
    being_reprocessed = ARTICLES.c.has_script, ARTICLES.c.stored_revision == ARTICLES.c.revision
    tx.execute(unwanted.where(*being_reprocessed).values(state=State.DONE, token=None))
    tx.execute(unwanted.values(cancelled))
    undone = (
        JOB_TASKS.c.job_key == job_key,
        JOB_TASKS.c.state.in_((*ACTIVE, State.BLOCKED)),
        JOB_TASKS.c.task != Task.MANIFEST,
    )
    return count + tx.execute(sa.update(JOB_TASKS).where(*undone).values(cancelled)).rowcount


@writes
def retry(tx: Transaction, job: Row) -> int:
    """Run again what failed or was cancelled in a job, unless a newer revision has come since. Return how much."""
    stopped = (State.FAILED, State.CANCELLED)
    again = sa.update(JOB_TASKS).where(JOB_TASKS.c.job_key == job.key, JOB_TASKS.c.state.in_(stopped))
    count = tx.execute(again.values(state=State.BLOCKED, attempts=0, cause=None)).rowcount

    failed = (
        sa.select(ENTRIES.c.key.label("entry"), ARTICLES.c.key)
        .join(ARTICLES)
        .where(ENTRIES.c.job_key == job.key, ENTRIES.c.outcome.in_((Outcome.FAILED, Outcome.CANCELLED)))
        .where(ENTRIES.c.revision == ARTICLES.c.revision)
    )
    while keys := {row.entry: row.key for row in tx.rows(failed.limit(PAGE))}:
        chosen = ARTICLES.c.key.in_(keys.values())
        tx.execute(sa.update(ARTICLES).where(chosen, ARTICLES.c.hold == Hold.FAILED).values(hold=None, hold_cause=None))
        articles.restart(tx, keys.values(), job.priority)
        waiting = {row.key: entries.waiting_outcome(tx, row) for row in tx.rows(sa.select(ARTICLES).where(chosen))}
        tx.execute_many(
            sa.update(ENTRIES).where(ENTRIES.c.key == sa.bindparam("target")).values(settled_at=None),
            [{"target": entry, "outcome": waiting[key][0], "cause": waiting[key][1]} for entry, key in keys.items()],
        )
        count += len(keys)
    if count:
        tx.execute(sa.update(JOBS).where(JOBS.c.key == job.key).values(cancelled=False, finished_at=None))
    return count


@dataclass(frozen=True, slots=True)
class Selection:
    """Stored articles: all of them, or those that meet each field that is set."""

    job: int | None = None
    source: str | None = None
    keys: Collection[int] | None = None

    def query(self, states: Collection[State]) -> sa.Select[*tuple[Any, ...]]:
        # Said by exclusion, so that SQLite walks the keys for a page and does not sort every finished article.
        query = sa.select(ARTICLES).where(
            ARTICLES.c.has_script, ~REMOVAL, ARTICLES.c.state.not_in(set(State) - set(states))
        )
        if self.job is not None:
            query = query.where(_of_job(self.job))
        if self.source is not None:
            query = query.where(ARTICLES.c.source == self.source)
        return query if self.keys is None else query.where(ARTICLES.c.key.in_(self.keys))


@writes_rows
def reprocess(tx: Transaction, job_key: int, selection: Selection, after: int) -> int | None:
    """Enter the next page of articles in a job. Return the key to go on after, or None at the end."""
    page = selection.query(REPROCESSED).where(ARTICLES.c.key > after).order_by(ARTICLES.c.key).limit(PAGE)
    keys = tx.values(locking(page.with_only_columns(ARTICLES.c.key), ARTICLES))
    _enter_again(tx, job_key, keys, Priority.BACKFILL)
    return keys[-1] if keys else None


@writes_rows
def convert_again(tx: Transaction, kind: str, keys: Collection[int], priority: Priority = Priority.URGENT) -> int:
    """Start a job of this kind that converts these articles again."""
    job = jobs.start(tx, kind, priority=priority)
    _enter_again(tx, job, keys, priority)
    jobs.seal(tx, job)
    return job


def _enter_again(tx: Transaction, job_key: int, keys: Collection[int], priority: Priority) -> None:
    """Enter articles in a job. One that is off the air stays so, and its entry says why."""
    articles.restart(tx, keys, priority)
    added = [
        entries.new(tx, job_key, row.seen_origin, row.id, *entries.waiting_outcome(tx, row))
        | {"article_key": row.key, "revision": row.revision}
        for row in tx.rows(sa.select(ARTICLES).where(ARTICLES.c.key.in_(keys)).order_by(ARTICLES.c.key))
    ]
    tx.execute_many(sa.insert(ENTRIES), added)
    tx.execute(sa.update(JOBS).where(JOBS.c.key == job_key).values(reading_at=tx.now))


@writes_rows
def prune_one(tx: Transaction, age: timedelta) -> bool:
    """Delete the oldest job that finished longer ago than `age`, with its entries. Articles and scripts stay."""
    old = sa.select(JOBS.c.key).where(JOBS.c.finished_at < tx.now - age, ~_AWAITS_EMBARGO)
    # Whatever changes a job's entries also clears `finished_at`, which is checked again under the lock.
    oldest = tx.value(old.order_by(JOBS.c.key).limit(1).with_for_update(of=JOBS))
    return bool(tx.execute(sa.delete(JOBS).where(JOBS.c.key == oldest)).rowcount)


@reads
def under_audit(tx: Transaction) -> Sequence[Row]:
    """Finished articles that a worker held while it lost its lease. That worker may since have touched storage."""
    columns = *ARTICLES.c["key", "source", "id", "revision", "state"], REMOVAL.label("removal")
    rows = tx.rows(sa.select(*columns).where(ARTICLES.c.audit_until > tx.now))
    return [row for row in rows if row.state is State.DONE]  # In SQL, SQLite would take the wrong index.


@writes_rows
def redo(tx: Transaction, keys: Collection[int]) -> None:
    """Storage disagrees with the ledger about these finished articles. As a job, the repair brings audio too."""
    finished = ARTICLES.c.key.in_(keys), ARTICLES.c.state == State.DONE
    articles.restart(tx, tx.lock(ARTICLES, *finished, REMOVAL), Priority.URGENT)
    if on_air := tx.lock(ARTICLES, *finished, ~REMOVAL):
        convert_again(tx, jobs.REPAIR, on_air)


def _of_job(job_key: int) -> sa.ColumnElement[bool]:
    return ARTICLES.c.key.in_(sa.select(ENTRIES.c.article_key).where(ENTRIES.c.job_key == job_key))
