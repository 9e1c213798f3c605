"""What ingestion has already read."""

from collections.abc import Collection, Mapping

import sqlalchemy as sa

from workers.ledger.database import Transaction, reads, writes
from workers.ledger.schema import SEEN_INPUTS


@reads
def fingerprints(tx: Transaction, source: str, places: Collection[str]) -> dict[str, str]:
    query = sa.select(SEEN_INPUTS).where(SEEN_INPUTS.c.source == source, SEEN_INPUTS.c.place.in_(places))
    return {row.place: row.fingerprint for row in tx.rows(query)}


@writes
def remember(tx: Transaction, source: str, seen: Mapping[str, str]) -> None:
    tx.execute(sa.delete(SEEN_INPUTS).where(SEEN_INPUTS.c.source == source, SEEN_INPUTS.c.place.in_(seen)))
    rows = [{"source": source, "place": place, "fingerprint": fingerprint} for place, fingerprint in seen.items()]
    tx.execute_many(sa.insert(SEEN_INPUTS), rows)
