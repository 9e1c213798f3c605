"""Asking for audio. It is a job of its own, with a job task for each article, so that no script waits for an engine."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa

from workers.ledger import entries, events, job_tasks, jobs, leases
from workers.ledger.database import Ledger, Row, Transaction, reads, writes_rows
from workers.ledger.leases import Lease
from workers.ledger.reports import in_pages
from workers.ledger.schema import ACTIVE, ARTICLES, ENTRIES, JOB_TASKS, JOBS, State
from workers.ledger.upkeep import Selection
from workers.tasks import Priority, Task

ASKED_FOR = "voice"
KINDS = ASKED_FOR, jobs.FOLLOW_UP
# Job tasks leave the backlog in the order of `due_at`. Breaking news and an editor's fix must pass a night's audio.
URGENT_HEAD_START = timedelta(days=30)
PAGE = 500
_UNTRIED = JOB_TASKS.c.state.in_((State.QUEUED, State.WAITING)) & JOB_TASKS.c.result.is_(None)
# A task is done with no result if its article had left the air, or was being converted again.
_OUTCOME = sa.case(
    (JOB_TASKS.c.state == State.FAILED, "failed"),
    (JOB_TASKS.c.state == State.DONE, sa.func.coalesce(JOB_TASKS.c.result["outcome"].as_string(), "cancelled")),
    else_="cancelled",
).label("outcome")


@writes_rows
def start(tx: Transaction, selection: Selection) -> int:
    job = jobs.start(tx, ASKED_FOR, source=selection.source)
    _fill(tx, job, selection.query([State.DONE]), is_urgent=sa.false())
    return job


@writes_rows
def follow(tx: Transaction, lease: Lease, job_key: int) -> None:
    """Voice the articles of a job whose manifest is written under this lease.

    A job writes it again whenever one of its embargoes ends. Then only the articles that have settled since are voiced.
    """
    earlier = JOB_TASKS.c.job_key == job_key, JOB_TASKS.c.task == Task.MANIFEST, JOB_TASKS.c.result.is_not(None)
    last = tx.value(sa.select(JOB_TASKS.c.result).where(*earlier).order_by(JOB_TASKS.c.key.desc()).limit(1))
    settled = sa.select(ENTRIES.c.article_key).where(ENTRIES.c.job_key == job_key)
    if last:
        # The lease allows for another host's clock, and for a transaction that had not been committed then.
        settled = settled.where(ENTRIES.c.settled_at > datetime.fromisoformat(last["followed_at"]) - tx.lease)
    if tx.rows((wanted := Selection().query([State.DONE]).where(ARTICLES.c.key.in_(settled))).limit(1)):
        _fill(tx, jobs.start(tx, jobs.FOLLOW_UP), wanted, is_urgent=ARTICLES.c.priority == Priority.URGENT)
        tx.execute(sa.update(JOB_TASKS).where(lease.rows).values(result={"followed_at": tx.now.isoformat()}))


def _fill(tx: Transaction, job: int, wanted: sa.Select[*tuple[Any, ...]], is_urgent: sa.ColumnElement[bool]) -> None:
    """An article that is already waiting for audio moves to the new job, so that it is not voiced twice."""
    tx.lock_name("voicing")
    keys = wanted.with_only_columns(ARTICLES.c.key)
    waiting = JOB_TASKS.c.article_key.in_(keys), JOB_TASKS.c.state.in_(ACTIVE)
    tx.execute(sa.update(JOB_TASKS).where(*waiting).values(job_key=job))

    moved = sa.exists().where(JOB_TASKS.c.article_key == ARTICLES.c.key, JOB_TASKS.c.job_key == job)
    shared = {"job_key": job, "task": Task.VOICE, "state": State.WAITING, "attempts": 0, "rank": 0, "arguments": {}}
    turns = (is_urgent, Priority.URGENT, tx.now - URGENT_HEAD_START), (~is_urgent, Priority.NORMAL, tx.now)
    for chosen, priority, due_at in turns:
        values = shared | {"priority": priority, "due_at": due_at}
        literals = (sa.literal(value, JOB_TASKS.c[name].type) for name, value in values.items())
        rows = keys.add_columns(*literals).where(chosen, ~moved).order_by(ARTICLES.c.key)
        tx.execute(sa.insert(JOB_TASKS).from_select(["article_key", *values], rows))
    tx.execute(sa.update(JOBS).where(JOBS.c.key == job).values(reading_at=None, manifest_due=True))
    emptied = JOBS.c.finished_at.is_(None), ~sa.exists().where(JOB_TASKS.c.job_key == JOBS.c.key)
    tx.execute(sa.update(JOBS).where(JOBS.c.kind == jobs.FOLLOW_UP, *emptied).values(manifest_due=False))


@writes_rows
def stop(tx: Transaction, article_keys: Collection[int]) -> None:
    """These articles' scripts are about to change, so whoever is voicing them loses the lease."""
    under_way = JOB_TASKS.c.article_key.in_(article_keys), JOB_TASKS.c.state.in_(ACTIVE)
    cancelled = sa.update(JOB_TASKS).where(*under_way).values(state=State.CANCELLED, token=None)
    stopped = tx.rows(cancelled.returning(JOB_TASKS.c.article_key, JOB_TASKS.c.attempts))
    # On S3, a copy that the worker had begun may still land after the audio is removed.
    if begun := [row.article_key for row in stopped if row.attempts]:
        audited = sa.update(ARTICLES).where(ARTICLES.c.key.in_(begun))
        tx.execute(audited.values(audit_until=tx.now + leases.AUDIT_PERIOD))


@reads
def interrupted(tx: Transaction) -> Sequence[Row]:
    """The audited articles whose voicing was stopped after it began, and that nobody is about to voice again."""
    task = sa.exists().where(JOB_TASKS.c.article_key == ARTICLES.c.key)
    was_stopped = task.where(JOB_TASKS.c.state == State.CANCELLED, JOB_TASKS.c.attempts > 0)
    audited = sa.select(*ARTICLES.c["source", "id"]).where(ARTICLES.c.audit_until > tx.now)
    return tx.rows(audited.where(was_stopped, ~task.where(JOB_TASKS.c.state.in_(ACTIVE))))


@writes_rows
def put_back(tx: Transaction, task_keys: Collection[int]) -> None:
    """Whoever is doing these tasks sends no more requests, and they wait again without losing an attempt."""
    held = JOB_TASKS.c.key.in_(task_keys), JOB_TASKS.c.state == State.LEASED
    for token in tx.values(sa.select(JOB_TASKS.c.token).where(*held)):
        leases.give_back(tx, Lease(JOB_TASKS, token), None)


@reads
def settled_article(tx: Transaction, key: int) -> Row | None:
    """The article, unless it has been withdrawn or is being converted again."""
    return tx.execute(Selection(keys=[key]).query([State.DONE])).first()


@reads
def next_untried(tx: Transaction, task: Row) -> Sequence[Row]:
    """The settled articles, each with its `task_key`, of a page of its job's later tasks that nobody has begun."""
    later = JOB_TASKS.c.job_key == task.job_key, JOB_TASKS.c.key > task.key, _UNTRIED
    tasks = sa.select(*JOB_TASKS.c["key", "article_key"]).where(*later).order_by(JOB_TASKS.c.key).limit(PAGE).subquery()
    columns = *ARTICLES.c["source", "id", "revision", "accepted_at"], tasks.c.key.label("task_key")
    settled = Selection().query([State.DONE]).with_only_columns(*columns)
    return tx.rows(settled.join_from(tasks, ARTICLES, ARTICLES.c.key == tasks.c.article_key).order_by(tasks.c.key))


@writes_rows
def finish_untried(tx: Transaction, results: Mapping[Row, dict[str, Any]]) -> None:
    """Give rows of `next_untried` their results without a lease, unless an article has been converted again since."""
    found = {(article.task_key, article.accepted_at): result for article, result in results.items()}
    keys = tx.lock(JOB_TASKS, JOB_TASKS.c.key.in_([key for key, _ in found]), _UNTRIED)
    # A new script cancels the task, but a retry may have brought it back.
    tasks = sa.select(*JOB_TASKS.c["key", "job_key"], ARTICLES.c.accepted_at).join_from(JOB_TASKS, ARTICLES)
    same = [task for task in tx.rows(tasks.where(JOB_TASKS.c.key.in_(keys))) if (task.key, task.accepted_at) in found]
    done = sa.update(JOB_TASKS).where(JOB_TASKS.c.key == sa.bindparam("target")).values(state=State.DONE, cause=None)
    tx.execute_many(done, [{"target": task.key, "result": found[task.key, task.accepted_at]} for task in same])
    entries.reopen(tx, {task.job_key for task in same})


@writes_rows
def intend(tx: Transaction, lease: Lease, result: dict[str, Any]) -> None:
    """Note the audio that is about to be stored, for the next attempt to report if this one dies after storing it."""
    tx.execute(sa.update(JOB_TASKS).where(lease.rows).values(result=result))


@writes_rows
def finish(tx: Transaction, lease: Lease, result: dict[str, Any] | None) -> None:
    """Record that the article's audio is in storage: newly if `result["outcome"]` is `stored`. None if not wanted."""
    recorded = sa.update(JOB_TASKS).where(lease.rows).values(result=result)
    done = tx.rows(recorded.returning(*JOB_TASKS.c["job_key", "article_key"]))
    entries.reopen(tx, [row.job_key for row in done])  # After a retry, its job has written a manifest already.
    if result and result["outcome"] == "stored":
        told = {name: result[name] for name in ("revision", "audio", "captions", "seconds")}
        events.record(tx, events.EventType.AUDIO_STORED, [row.article_key for row in done], **told)
    job_tasks.finish(tx, lease, ())


@reads
def counts(tx: Transaction, job_key: int) -> dict[str, int]:
    outcomes = sa.select(_OUTCOME).where(JOB_TASKS.c.job_key == job_key, JOB_TASKS.c.task == Task.VOICE).subquery()
    found = tx.rows(sa.select(outcomes.c.outcome, sa.func.count()).group_by(outcomes.c.outcome))
    return dict.fromkeys(("stored", "unchanged", "failed", "cancelled"), 0) | {row[0]: row[1] for row in found}


def tasks_of(ledger: Ledger, job_key: int) -> Iterator[Row]:
    """Stream a voice job's articles, each with its `outcome`, `cause` and `result`."""
    columns = *JOB_TASKS.c["key", "cause", "result"], _OUTCOME, *ARTICLES.c["source", "id"]
    query = sa.select(*columns).join_from(JOB_TASKS, ARTICLES).where(JOB_TASKS.c.job_key == job_key)
    return in_pages(ledger, query, JOB_TASKS.c.key)
