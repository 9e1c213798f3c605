"""The outbox: an event is written in the transaction that it tells of, and deleted once its webhook has taken it."""

import uuid
from collections.abc import Collection, Mapping, Sequence
from datetime import timedelta
from enum import StrEnum

import sqlalchemy as sa

from workers.errors import NotFoundError
from workers.ledger.database import Row, Transaction, reads, writes, writes_rows
from workers.ledger.schema import ARTICLES, EVENTS, WEBHOOKS
from workers.ledger.states import state_of
from workers.tasks import Priority

PAGE = 50
# After this many refusals an event stops holding up the later ones of its article, which may be a withdrawal.
REFUSALS_IN_ORDER = 5


class EventType(StrEnum):
    SCRIPT_STORED = "script.stored"
    SCRIPT_WITHDRAWN = "script.withdrawn"
    SCRIPT_FAILED = "script.failed"
    AUDIO_STORED = "audio.stored"
    AUDIO_WITHDRAWN = "audio.withdrawn"
    AUDIO_FAILED = "audio.failed"


def record(tx: Transaction, type_: EventType, article_keys: Collection[int], **details: object) -> None:
    """Tell every webhook of these articles, as they now stand."""
    if not article_keys or not (webhooks := names(tx)):
        return
    rows = []
    for article in tx.rows(sa.select(ARTICLES).where(ARTICLES.c.key.in_(article_keys)).order_by(ARTICLES.c.key)):
        state, cause = state_of(tx, article)
        data = {"source": article.source, "id": article.id, "revision": article.revision, "state": state}
        event = {"message_id": f"msg_{uuid.uuid4().hex}", "type": type_, "data": data | {"cause": cause} | details}
        turn = {"article_key": article.key, "at": tx.now, "due_at": tx.now, "priority": Priority.NORMAL, "refusals": 0}
        rows += [{"webhook": name, **event, **turn} for name in webhooks]
    tx.execute_many(sa.insert(EVENTS), rows)
    if type_ is EventType.SCRIPT_WITHDRAWN:
        tx.execute(sa.update(EVENTS).where(EVENTS.c.article_key.in_(article_keys)).values(priority=Priority.URGENT))


@reads
def names(tx: Transaction) -> Sequence[str]:
    return tx.values(sa.select(WEBHOOKS.c.name))


@writes_rows
def subscribe(tx: Transaction, wanted: Collection[str]) -> None:
    """From now on, every process records events for these webhooks, whether or not its own settings have them."""
    new = set(wanted) - set(names(tx))
    tx.execute_many(sa.insert(WEBHOOKS), [{"name": name, "due_at": tx.now, "outages": 0} for name in new])


@writes
def forget(tx: Transaction, name: str) -> int:
    """Stop recording events for a webhook, and return how many of them were still waiting."""
    dropped = tx.execute(sa.delete(EVENTS).where(EVENTS.c.webhook == name)).rowcount
    if not tx.execute(sa.delete(WEBHOOKS).where(WEBHOOKS.c.name == name)).rowcount:
        raise NotFoundError(f"The ledger has no webhook {name!r}. `nangdok webhooks` lists them.")
    return dropped


@reads
def backlogs(tx: Transaction) -> Sequence[Row]:
    """Each webhook's name and last failure, with how many events wait for it and since when."""
    waiting = sa.func.count(EVENTS.c.key).label("waiting"), sa.func.min(EVENTS.c.at).label("since")
    query = sa.select(*WEBHOOKS.c["name", "cause"], *waiting).outerjoin(EVENTS)
    return tx.rows(query.group_by(WEBHOOKS.c.name).order_by(WEBHOOKS.c.name))


@reads
def due(tx: Transaction, name: str) -> Sequence[Row]:
    """The next events to send: withdrawals first, and of each article only the earliest."""
    earlier = EVENTS.alias()
    is_behind = sa.exists().where(
        earlier.c.article_key == EVENTS.c.article_key,
        # Said so that no index but the article's can serve. By any other, each event would read the whole backlog.
        earlier.c.webhook.concat("") == EVENTS.c.webhook,
        earlier.c.key + 0 < EVENTS.c.key,
        earlier.c.refusals < REFUSALS_IN_ORDER,
    )
    # IS FALSE keeps PostgreSQL from a join, which takes quadratic time in a backlog that its statistics have not seen.
    query = sa.select(EVENTS).where(EVENTS.c.webhook == name, EVENTS.c.due_at <= tx.now, is_behind.is_(False))
    page = tx.rows(query.order_by(EVENTS.c.priority, EVENTS.c.key).limit(PAGE))
    return [event for event in page if event.priority == page[0].priority]


@reads
def has_turn(tx: Transaction, name: str) -> bool:
    """Whether no one is sending to the webhook, it is not being left alone, and it has an event to take."""
    is_free = tx.value(sa.select(WEBHOOKS.c.due_at <= tx.now).where(WEBHOOKS.c.name == name))
    return bool(is_free and due(tx, name))


@writes_rows
def claim(tx: Transaction, name: str) -> Row | None:
    """Become the webhook's one sender for a lease."""
    free = sa.update(WEBHOOKS).where(WEBHOOKS.c.name == name, WEBHOOKS.c.due_at <= tx.now)
    return tx.execute(free.values(due_at=tx.now + tx.lease).returning(WEBHOOKS)).first()


@writes_rows
def settle(tx: Transaction, taken: Collection[int], delayed: Mapping[int, tuple[timedelta, int]]) -> None:
    """Delete the events that were taken, and give each of the others its delay and its count of refusals."""
    tx.execute(sa.delete(EVENTS).where(EVENTS.c.key.in_(taken)))
    tx.execute_many(
        sa.update(EVENTS).where(EVENTS.c.key == sa.bindparam("target")),
        [{"target": key, "due_at": tx.now + delay, "refusals": count} for key, (delay, count) in delayed.items()],
    )


@writes_rows
def release(tx: Transaction, claimed: Row, pause: timedelta, cause: str | None) -> None:
    """End a claim, unless it has lapsed and passed to another sender. A pause counts as one more outage."""
    ours = sa.update(WEBHOOKS).where(WEBHOOKS.c.name == claimed.name, WEBHOOKS.c.due_at == claimed.due_at)
    cause_now = cause or sa.case((sa.exists().where(EVENTS.c.webhook == claimed.name), WEBHOOKS.c.cause))
    tx.execute(ours.values(due_at=tx.now + pause, outages=claimed.outages + 1 if pause else 0, cause=cause_now))
