"""An article's way through the stages, as the holder of its lease sees it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from workers.errors import Failure
from workers.ledger import entries, leases
from workers.ledger.database import Row, Transaction, reads, writes
from workers.ledger.leases import Lease
from workers.ledger.schema import ACTIVE, ARTICLES, CONTENTS, REMOVAL, Outcome, State
from workers.tasks import STAGES, Batch, Priority, Task


@dataclass(frozen=True, slots=True)
class LeasedArticle:
    """One revision of an article, under a lease."""

    key: int
    source: str
    id: str
    revision: int
    removal: bool
    has_script: bool
    title: str
    body: str
    draft: bytes | None


def restarted(tx: Transaction, earlier: Row | None, removal: bool, embargo_until: datetime | None) -> dict[str, Any]:
    """The columns that put an article before its first stage, which for a removal from storage is the last."""
    start = tx.now if removal else max(tx.now, embargo_until or tx.now)
    # A holder may be writing the earlier script, so the article stays with it until it lets go.
    holder = earlier if earlier and earlier.state is State.LEASED else None
    return {
        "task": Task.STORE if removal else Task.SPLIT,
        "state": State.LEASED if holder else State.WAITING,
        "due_at": holder.due_at if holder else start,
        "accepted_at": tx.now,
        "attempts": 0,
        "cause": None,
    }


def restart(tx: Transaction, articles: Sequence[Row], priority: int) -> None:
    """Convert these articles again from their text. One that is on its way loses no priority."""
    rows = [
        {
            "target": row.key,
            "priority": min(priority, row.priority) if row.state in ACTIVE else priority,
            **restarted(tx, row, row.withdrawn or row.purge, row.embargo_until),
        }
        for row in articles
    ]
    tx.execute_many(sa.update(ARTICLES).where(ARTICLES.c.key == sa.bindparam("target")), rows)


@reads
def held(tx: Transaction, lease: Lease) -> list[LeasedArticle]:
    columns = (
        *ARTICLES.c["key", "source", "id", "revision"],
        REMOVAL,
        ARTICLES.c.has_script,
        *CONTENTS.c["title", "body", "draft"],
    )
    query = sa.select(*columns).join(CONTENTS).where(_unrevised(lease)).order_by(ARTICLES.c.key)
    return [LeasedArticle(*row) for row in tx.rows(query)]


@writes
def still_held(tx: Transaction, lease: Lease) -> Collection[int]:
    """Renew the lease, and name the articles that have been neither taken back nor revised."""
    leases.renew(tx, lease)
    return set(tx.values(sa.select(ARTICLES.c.key).where(_unrevised(lease))))


@writes
def advance(tx: Transaction, lease: Lease, batch: Batch, results: Mapping[int, bytes | Failure]) -> Batch | None:
    """Keep each draft, end the lease, and return the batch for the next stage."""
    following = STAGES[STAGES.index(batch.task) + 1]
    keys = _end_lease(tx, lease, results)
    drafts = [{"target": key, "draft": results[key]} for key in keys]
    tx.execute_many(sa.update(CONTENTS).where(CONTENTS.c.article_key == sa.bindparam("target")), drafts)
    _update(tx, keys, task=following, state=State.QUEUED, due_at=tx.now + tx.lease)
    return Batch(following, keys, batch.priority) if keys else None


@writes
def finish(tx: Transaction, lease: Lease, failures: Mapping[int, Failure], unchanged: Collection[int]) -> None:
    """Record that storage now holds these articles' scripts, or no longer holds the withdrawn ones."""
    keys = _end_lease(tx, lease, failures)
    rows = tx.rows(
        sa.select(*ARTICLES.c["key", "withdrawn", "has_script"]).where(ARTICLES.c.key.in_(keys), ~ARTICLES.c.purge)
    )
    entries.settle(tx, [row.key for row in rows if row.withdrawn], Outcome.WITHDRAWN)
    entries.settle(tx, [key for key in keys if key in unchanged], Outcome.UNCHANGED)
    for replaced in (False, True):
        stored = [row.key for row in rows if not row.withdrawn and row.has_script == replaced]
        entries.settle(tx, stored, Outcome.STORED, replaced=replaced)
    _update(tx, keys, state=State.DONE, has_script=~REMOVAL, stored_revision=ARTICLES.c.revision)
    tx.execute(sa.update(CONTENTS).where(CONTENTS.c.article_key.in_(keys)).values(draft=None))

    purged = sa.update(ARTICLES).where(ARTICLES.c.key.in_(keys), ARTICLES.c.purge).values(purge=False)
    restart(tx, tx.rows(purged.returning(ARTICLES)), Priority.URGENT)


def _end_lease(tx: Transaction, lease: Lease, results: Mapping[int, bytes | Failure]) -> tuple[int, ...]:
    """Park the failures and send revised articles back to the backlog. Return the articles that may go on."""
    ours = sorted(tx.values(sa.select(ARTICLES.c.key).where(_unrevised(lease))))
    for key in ours:
        if isinstance(result := results.get(key), Failure):
            leases.fail(tx, ARTICLES, [key], result.cause)
    leases.free_revised(tx, ARTICLES, lease.rows)
    return tuple(key for key in ours if not isinstance(results.get(key), Failure))


def _unrevised(lease: Lease) -> sa.ColumnElement[bool]:
    return lease.rows & ~leases.REVISED


def _update(tx: Transaction, keys: Collection[int], **values: Any) -> None:
    tx.execute(sa.update(ARTICLES).where(ARTICLES.c.key.in_(keys)).values(token=None, attempts=0, cause=None, **values))
