"""One reading of a source: how much of it is wanted, and the job that its items go to."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC
from enum import IntEnum

from workers.articles import submission
from workers.context import AppContext
from workers.ledger import jobs, seen_inputs
from workers.readers.formats import printable
from workers.records import Record, Rejection
from workers.tasks import Priority

Item = Record | Rejection
POLL = "poll"  # the kind of a poll's job


class Scope(IntEnum):
    """What a reading takes. Each includes those before it. The values are stored."""

    WITHDRAWALS = 1  # also from a file that is still being written
    REVISIONS = 2  # of articles that the ledger has, and faults that name no article
    ARTICLES = 3
    FULL = 4  # as at night: it trusts no file's times, and reports again the faults that a poll has reported


@dataclass
class Reading:
    context: AppContext
    source: str
    scope: Scope
    job_key: int | None = None  # A poll has none until it finds something.
    accepted: Callable[[], None] = lambda: None
    faults: list[Rejection] = field(default_factory=list)  # of the source, a folder or a file, rather than of a record

    @property
    def has_failed(self) -> bool:
        """Whether the source itself could not be read."""
        return any(fault.origin == self.source for fault in self.faults)

    def wanted(self, items: Sequence[Item], scope: Scope) -> list[Item]:
        """The items that lie within a scope. The others are left for a wider reading."""
        if scope >= Scope.ARTICLES or not items:
            return list(items)
        known = seen_inputs.known_articles(self.context.ledger, self.source, {item.id for item in items if item.id})

        def is_wanted(item: Item) -> bool:
            if isinstance(item, Record) and item.withdrawn:
                return True
            if scope is Scope.WITHDRAWALS:
                return isinstance(item, Rejection) and item.withheld and item.id in known
            return item.id is None or item.id in known

        return list(filter(is_wanted, items))

    def submit(self, items: Sequence[Item]) -> None:
        if not items:
            return
        if self.job_key is None:
            priority = Priority.NORMAL if self.scope >= Scope.ARTICLES else Priority.URGENT
            self.job_key = jobs.start(self.context.ledger, POLL, source=self.source, priority=priority)
        submission.submit(self.context, self.job_key, self.source, items, self.accepted)

    def note_fault(self, origin: str, cause: str) -> None:
        self.faults.append(Rejection(origin=printable(origin), cause=printable(cause)))

    def recall(self, places: Sequence[str]) -> dict[str, str]:
        return seen_inputs.fingerprints(self.context.ledger, self.source, places)

    def remember(self, fingerprints: dict[str, str]) -> None:
        """Call this after `submit`, so that a crash between the two repeats an item and does not lose it."""
        if fingerprints:
            seen_inputs.remember(self.context.ledger, self.source, fingerprints)


def digest_of(item: Item) -> str:
    """Tells one revision of an item from another. Ledgers hold these, so a change makes known items look new."""
    time = item.updated_at or item.published_at
    if isinstance(item, Rejection):
        return short_hash(item.cause, item.title, item.body, str(time), item.version)
    embargo = item.embargo_until.astimezone(UTC).isoformat() if item.embargo_until else ""
    content = "withdrawn" if item.withdrawn else f"{item.title}\0{item.body}\0{embargo}"
    digest = f"{hashlib.sha256(content.encode()).hexdigest()} {time}"
    # A publication time after the update time may be an embargo, so a change of it is a revision.
    scheduled = item.published_at if item.published_at and time and item.published_at > time else ""
    more = item.version or "", item.retracted_title, str(scheduled)
    return f"{digest} {short_hash(*more)}" if any(more) else digest


def short_hash(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]
