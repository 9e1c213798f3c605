"""Whether a record is certainly earlier or later than what the ledger has of its article."""

import re
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import Enum, auto

from workers.records import Item

_NUMBERED = re.compile(r"v?(\d{1,18}(?:\.\d{1,18}){0,3})", re.IGNORECASE)  # 10, v2, 1.4


class Order(Enum):
    EARLIER = auto()
    UNKNOWN = auto()
    LATER = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class Dating:
    """When an article last changed, as far as its records say. The fields are columns of the article's row."""

    updated_at: datetime | None = None  # it was not before this
    updated_by: datetime | None = None  # nor after this, which for a record with no update time is its arrival
    version: str | None = None  # the highest that any record gave
    versioned: bool = False  # whether the last change gave one

    def order_of(self, item: Item) -> Order:
        theirs, ours = _numbers(item.version), _numbers(self.version)
        if theirs and ours and theirs < ours:
            return Order.EARLIER
        if theirs and ours and theirs > ours and self.versioned:
            return Order.LATER
        # `updated_at` is the later of the two after a clock that was ahead, or a record that changed nothing on air.
        last = self.updated_by and latest(self.updated_by, self.updated_at)
        if item.updated_at and last and item.updated_at > last:
            return Order.LATER
        if (end := _end_of(item)) and self.updated_at and end < self.updated_at:
            return Order.EARLIER
        return Order.UNKNOWN

    def is_ahead_of(self, now: datetime) -> bool:
        """Whether an update time is in the future, and so a wrong clock's."""
        return self.updated_at is not None and self.updated_at > now

    def not_before(self, item: Item) -> "Dating":
        """After a record that changed nothing on air: whatever is earlier than that record is now old too."""
        return replace(
            self,
            updated_at=latest(self.updated_at, item.updated_at),
            version=max(self.version, item.version, key=_numbers),
        )

    def changed_by(self, item: Item, now: datetime, *, adding: bool = False) -> "Dating":
        """After a record that changed the article. With `adding`, the change before it still counts too."""
        end, versioned = _end_of(item) or now, bool(_numbers(item.version))
        if adding:
            end, versioned = max(end, self.updated_by or end), versioned and self.versioned
        return replace(self.not_before(item), updated_by=end, versioned=versioned)


def latest(*times: datetime | None) -> datetime | None:
    return max(filter(None, times), default=None)


def _end_of(item: Item) -> datetime | None:
    """The last instant that the update time can mean: for a bare date, the end of that day."""
    return item.updated_at and item.updated_at + max(item.updated_precision - timedelta.resolution, timedelta(0))


def _numbers(version: str | None) -> tuple[int, ...]:
    """Empty for a version such as `final`, which orders nothing."""
    numbered = _NUMBERED.fullmatch((version or "").strip())
    return tuple(map(int, numbered[1].split("."))) if numbered else ()
