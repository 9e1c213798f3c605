"""When each periodic duty last ran."""

from datetime import datetime

import sqlalchemy as sa

from workers.ledger.database import Transaction, reads, writes
from workers.ledger.schema import LAST_RUNS

SWEEP = "sweep"
NIGHTLY = "nightly"


@writes
def record(tx: Transaction, name: str) -> None:
    if not tx.execute(sa.update(LAST_RUNS).where(LAST_RUNS.c.name == name).values(at=tx.now)).rowcount:
        tx.execute(sa.insert(LAST_RUNS).values(name=name, at=tx.now))


@reads
def last(tx: Transaction, name: str) -> datetime | None:
    at: datetime | None = tx.value(sa.select(LAST_RUNS.c.at).where(LAST_RUNS.c.name == name))
    return at
