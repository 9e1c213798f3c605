"""Finding the article that a withdrawal means, when the ledger does not know its id."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import timedelta

import sqlalchemy as sa

from workers.ledger import articles
from workers.ledger.database import Transaction
from workers.ledger.schema import ARTICLES, CONTENTS, ENTRIES, Outcome
from workers.records import Item, Record

# A wire service retracts a story within hours, and a title such as 오늘의 날씨 comes round again.
RETRACTED_WITHIN = timedelta(days=3)
NAMED_AT_MOST = 5
_LONGEST_KEY = 200  # PostgreSQL limits the size of what it indexes.
_TAG_OR_MARK = re.compile(r"\[[^\]]{0,20}\]|\([^)]{0,20}\)|\W")  # [속보], (종합)


def matched(tx: Transaction, source: str, records: Sequence[Record]) -> list[Record]:
    """Give a withdrawal the id of each article of its source that it names by URL or, in a retraction, by title."""
    if not records:
        return []
    ids = {record.id for record in records}
    known = set(tx.values(sa.select(ARTICLES.c.id).where(*articles.named(source, ids), ARTICLES.c.revision > 0)))
    found: list[Record] = []
    for record in records:
        others = [] if record.id in known else _by_url(tx, source, record) or _by_title(tx, source, record)
        found += [replace(record, id=id_) for id_ in others] or [record]
    return found


def awaiting(tx: Transaction, source: str, items: Sequence[Item]) -> dict[Item, str]:
    """For items that a withdrawal named by URL or title before they came, the id that it is kept under."""
    unmatched = sa.select(ARTICLES.c.id, ARTICLES.c.retracts).where(
        ARTICLES.c.source == source, ARTICLES.c.withdrawn, ARTICLES.c.revision == 0
    )
    titles = {item: title_key(item.title) for item in items}
    by_url = set(tx.values(unmatched.where(ARTICLES.c.id.in_({item.url for item in items if item.url}))))
    recent = ARTICLES.c.retracts.in_(set(titles.values())), ARTICLES.c.accepted_at > tx.now - RETRACTED_WITHIN
    by_title = {row.retracts: row.id for row in tx.rows(unmatched.where(*recent))}
    found = {item: item.url if item.url in by_url else by_title.get(titles[item]) for item in items}
    return {item: id_ for item, id_ in found.items() if id_}


def title_key(title: str) -> str:
    return _TAG_OR_MARK.sub("", title)[:_LONGEST_KEY]


def unmatched_cause(tx: Transaction, source: str, record: Record) -> str:
    names = [name for name in (record.id, record.url) if name]
    alike = sa.select(ARTICLES.c.source, ARTICLES.c.id).where(
        ARTICLES.c.id.in_(names) | ARTICLES.c.url.in_(names), ARTICLES.c.revision > 0, ~ARTICLES.c.withdrawn
    )
    cause = f"source {source!r} has no such article, so nothing was taken down; should it come, it will not air"
    if rows := tx.rows(alike.order_by(ARTICLES.c.key).limit(NAMED_AT_MOST)):
        listed = ", ".join(f"{row.id!r} of source {row.source!r}" for row in rows)
        return f"{cause}. Not withdrawn, but with this id or URL: {listed}; send the withdrawal with that source and id"
    return cause


def mark_matched(tx: Transaction, job_key: int, article_keys: Collection[int]) -> None:
    """These articles have come after their withdrawal, which is no fault if one job holds both."""
    if article_keys:
        early = ENTRIES.c.job_key == job_key, ENTRIES.c.outcome == Outcome.UNMATCHED
        settled = sa.update(ENTRIES).where(*early, ENTRIES.c.article_key.in_(article_keys))
        tx.execute(settled.values(outcome=Outcome.WITHDRAWN, cause=None))


def _by_url(tx: Transaction, source: str, record: Record) -> Sequence[str]:
    """Two ids of the input's own are never one article, so one of the two must be the URL."""
    if not record.url:
        return []
    column = ARTICLES.c.url if record.id == record.url else ARTICLES.c.id
    same = ARTICLES.c.source == source, column == record.url, ARTICLES.c.revision > 0
    return tx.values(sa.select(ARTICLES.c.id).where(*same))


def _by_title(tx: Transaction, source: str, record: Record) -> Sequence[str]:
    if not (title := title_key(record.retracted_title)):
        return []
    recent = ARTICLES.c.source == source, ARTICLES.c.accepted_at > tx.now - RETRACTED_WITHIN, ARTICLES.c.revision > 0
    rows = tx.rows(sa.select(ARTICLES.c.id, CONTENTS.c.title).join(CONTENTS).where(*recent))
    return [row.id for row in rows if title_key(row.title) == title]
