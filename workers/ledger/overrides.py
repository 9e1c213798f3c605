"""Editors' wordings for sentences."""

from collections.abc import Collection, Iterable, Sequence

import sqlalchemy as sa

from workers.ledger.database import Row, Transaction, reads, writes
from workers.ledger.schema import ARTICLES, OVERRIDES

Change = tuple[int, str, str | None]  # an article's key, a sentence, and its wording or None to take that away


@writes
def put(tx: Transaction, changes: Iterable[Change]) -> None:
    for article_key, sentence, wording in changes:
        tx.execute(sa.delete(OVERRIDES).where(OVERRIDES.c.article_key == article_key, OVERRIDES.c.sentence == sentence))
        if wording is not None:
            tx.execute(sa.insert(OVERRIDES).values(article_key=article_key, sentence=sentence, wording=wording))


@reads
def wordings(tx: Transaction, article_keys: Collection[int]) -> dict[int, dict[str, str]]:
    found: dict[int, dict[str, str]] = {}
    for row in tx.rows(sa.select(OVERRIDES).where(OVERRIDES.c.article_key.in_(article_keys))):
        found.setdefault(row.article_key, {})[row.sentence] = row.wording
    return found


@reads
def every(tx: Transaction) -> Sequence[Row]:
    return tx.rows(sa.select(OVERRIDES, ARTICLES.c.source, ARTICLES.c.id).join(ARTICLES).order_by(OVERRIDES.c.key))
