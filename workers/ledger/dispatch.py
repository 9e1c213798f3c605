"""Deciding what to announce: the next part of the backlog, and whatever a sweep finds overdue."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import sqlalchemy as sa

from workers.ledger import jobs, last_runs, leases
from workers.ledger.database import Row, Transaction, in_key_order, locking, reads, writes_rows
from workers.ledger.schema import ARTICLES, JOB_TASKS, REMOVAL, State
from workers.tasks import STAGES, Batch, Priority, Queue, Task

# Rows of one lane that are announced or held at a time. The rest wait in the ledger, so Redis stays small.
WINDOW = {ARTICLES: 2000, JOB_TASKS: 64}
BATCH_ARTICLES = 100


@dataclass(frozen=True, slots=True)
class _Window:
    """The queries on one lane. They are built once, since building one costs more than running it."""

    table: sa.Table
    has_backlog: sa.Exists
    in_flight: sa.Executable
    head_of_backlog: sa.Executable


@writes_rows
def admit(tx: Transaction, characters: int) -> list[Batch]:
    """Move jobs along, and fill each lane's window from the backlog."""
    jobs.move_along(tx)
    batches = []
    [backlogs] = tx.rows(_backlogs(), now=tx.now)
    for number, window in enumerate(_windows()):
        if not backlogs[number]:
            continue
        tx.lock_name(f"window:{number}")  # Otherwise two callers would each fill the same room.
        size = WINDOW[window.table]
        if (room := size - tx.value(window.in_flight)) >= size // 4:  # Topping up by less would make small batches.
            rows = tx.rows(window.head_of_backlog, now=tx.now, room=room)
            batches += _announce(tx, window.table, _batches(rows, characters))
    return batches


@writes_rows
def take_back(tx: Transaction) -> None:
    """Recover from processes that have stopped reporting: holders of leases, and readers of input."""
    jobs.seal_abandoned(tx)
    for table in WINDOW:
        if tx.value(sa.select(sa.exists().where(leases.has_expired(tx, table)))):
            leases.expire(tx, table)


@writes_rows
def sweep(tx: Transaction, characters: int, congested: Collection[tuple[Queue, Priority]] = ()) -> list[Batch]:
    """Announce again whatever no worker holds or has taken up, since its message may be lost."""
    last_runs.record(tx, last_runs.SWEEP)
    take_back(tx)
    batches = []
    for table in WINDOW:
        overdue = _turns(table, (table.c.state == State.QUEUED) & (table.c.due_at <= tx.now))
        rows = tx.rows(locking(overdue, table, skip_locked=True))
        wanted = (row for row in rows if (row.task.queue, row.priority) not in congested)
        batches += _announce(tx, table, _batches(wanted, characters))
    return batches + admit(tx, characters)


@writes_rows
def retract(tx: Transaction, batches: Iterable[Batch]) -> None:
    """These were never published, so the next sweep need not wait for them."""
    for batch in batches:
        table = leases.table_of(batch.task)
        unclaimed = in_key_order(table, table.c.key.in_(batch.keys), table.c.state == State.QUEUED)
        tx.execute(sa.update(table).where(unclaimed).values(due_at=tx.now))


@reads
def next_batch(
    tx: Transaction, characters: int, tasks: Collection[Task], job_keys: Collection[int] | None = None
) -> Batch | None:
    """Find work without a message: a manifest or a job task of these jobs, or else any article, begun ones first."""
    values = {"now": tx.now, "jobs": list(job_keys or ())}
    for table in (JOB_TASKS, ARTICLES):
        any_work, *turns = _searches(table, tuple(sorted(tasks)), of_jobs=job_keys is not None)
        if tx.value(any_work, **values) is not None:
            for turn in turns:
                if rows := tx.rows(turn, **values):
                    return next(_batches(rows, characters))
    return None


@cache
def _searches(table: sa.Table, tasks: tuple[Task, ...], *, of_jobs: bool) -> list[sa.Executable]:
    """A query for any row that can be claimed, and then those for each lane's rows, in the order of their turns."""
    wanted = table.c.task.in_(tasks) & leases.claimable(table, sa.bindparam("now"))
    if table is JOB_TASKS and of_jobs:
        wanted &= table.c.job_key.in_(sa.bindparam("jobs", expanding=True)) | (table.c.task == Task.MANIFEST)
    # A job task that was given back goes last, or one that always meets an outage would hold up the rest.
    states = (State.QUEUED, State.WAITING) if table is ARTICLES else (State.WAITING, State.QUEUED)
    turns = (_turns(table, wanted & lane & (table.c.state == state)) for lane in _lanes(table) for state in states)
    return [sa.select(table.c.key).where(wanted).limit(1), *(turn.limit(BATCH_ARTICLES) for turn in turns)]


def _lanes(table: sa.Table) -> list[sa.ColumnElement[bool]]:
    """Each priority of articles and each kind of job task has a window, so that shards do not crowd out a manifest."""
    if table is ARTICLES:
        return [table.c.priority == priority for priority in Priority]
    return [table.c.task == task for task in Task if task not in STAGES]


@cache
def _windows() -> list[_Window]:
    windows = []
    for table in WINDOW:
        waiting = (table.c.state == State.WAITING) & (table.c.due_at <= sa.bindparam("now"))
        for lane in _lanes(table):
            in_flight = sa.select(sa.func.count()).where(table.c.state.in_((State.QUEUED, State.LEASED)), lane)
            # A row that is being changed stays in the backlog for a later call.
            head = locking(_turns(table, waiting & lane).limit(sa.bindparam("room")), table, skip_locked=True)
            windows.append(_Window(table, sa.exists().where(waiting, lane), in_flight, head))
    return windows


@cache
def _backlogs() -> sa.Executable:
    """One look at every lane's backlog, since most are empty."""
    return sa.select(*(window.has_backlog for window in _windows()))


def _turns(table: sa.Table, condition: sa.ColumnElement[bool]) -> sa.Select[*tuple[Any, ...]]:
    columns: list[sa.ColumnElement[Any]] = [*table.c["key", "task", "priority", "attempts"]]
    columns += (table.c.size, REMOVAL.label("removal")) if table is ARTICLES else (sa.false().label("removal"),)
    return sa.select(*columns).where(condition).order_by(table.c.due_at, table.c.key)


def _batches(rows: Iterable[Row], characters: int) -> Iterator[Batch]:
    """Group articles up to a size, removals apart. A job task goes alone, as does an article whose worker once died."""
    groups: dict[tuple[Task, int, bool], list[Row]] = {}
    for row in rows:
        groups.setdefault((row.task, row.priority, row.removal), []).append(row)
    for (task, priority, _), group in groups.items():
        keys: list[int] = []
        size = 0
        for row in group:
            if row.attempts or task not in STAGES:
                yield Batch(task, (row.key,), Priority(priority))
                continue
            if keys and (size + row.size > characters or len(keys) == BATCH_ARTICLES):
                yield Batch(task, tuple(keys), Priority(priority))
                keys, size = [], 0
            keys.append(row.key)
            size += row.size
        if keys:
            yield Batch(task, tuple(keys), Priority(priority))


def _announce(tx: Transaction, table: sa.Table, batches: Iterable[Batch]) -> list[Batch]:
    announced = list(batches)
    keys = [key for batch in announced for key in batch.keys]
    if keys:
        tx.execute(sa.update(table).where(table.c.key.in_(keys)).values(state=State.QUEUED, due_at=tx.now + tx.lease))
    return announced
