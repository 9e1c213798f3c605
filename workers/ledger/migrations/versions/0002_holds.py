"""Holds, versions, URLs and the texts that were replaced."""

import sqlalchemy as sa
from alembic import op

from workers.ledger.withdrawals import RETRACTED_WITHIN, title_key

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for name in ("url", "title_key", "version", "hold_cause", "operator_hold"):
        op.add_column("article", sa.Column(name, sa.String()))
    for name in ("updated_by", "text_updated_at", "published_at", "released_embargo", "seen_at"):
        op.add_column("article", sa.Column(name, sa.DateTime(timezone=True)))
    op.add_column("article", sa.Column("hold", sa.String(16)))
    op.add_column("article", sa.Column("versioned", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("content", sa.Column("cut_copy", sa.String()))
    # `updated_at` may hold a publication time, so all that is certain is that the change came before its record did.
    op.execute(
        "UPDATE article SET updated_by = CASE WHEN updated_at > accepted_at THEN updated_at ELSE accepted_at END"
    )
    op.drop_column("article", "digest")
    op.drop_column("article", "dated")
    op.create_index("ix_article_url", "article", ["url"])
    op.create_index("ix_article_title", "article", ["title_key", "seen_at"])
    op.create_table(
        "old_text",
        sa.Column("article_key", sa.Integer(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["article_key"], ["article.key"]),
        sa.PrimaryKeyConstraint("article_key", "digest"),
    )
    _index_recent_titles()
    _take_down_outdated_scripts()


def _index_recent_titles() -> None:
    connection, accepted_at = op.get_bind(), sa.column("accepted_at", sa.DateTime(timezone=True))
    article = sa.table("article", sa.column("key"), accepted_at)
    content = sa.table("content", sa.column("article_key"), sa.column("title"))
    if (newest := connection.scalar(sa.select(sa.func.max(accepted_at)))) is None:
        return
    recent = article.c.key == content.c.article_key, accepted_at >= newest - RETRACTED_WITHIN
    titles = connection.execute(sa.select(content).where(*recent))
    connection.execute(
        sa.text("UPDATE article SET title_key = :letters, seen_at = accepted_at WHERE key = :key"),
        [{"key": key, "letters": title_key(title)} for key, title in titles],
    )


def _take_down_outdated_scripts() -> None:
    """A script used to stay on air while its revision was embargoed, and after that had failed."""
    removal = "task = 'store', state = 'waiting', priority = 0, due_at = accepted_at, attempts = 0, cause = NULL"
    outdated = "has_script AND stored_revision <> revision AND NOT withdrawn"
    op.execute(
        f"UPDATE article SET hold = 'failed', hold_cause = cause, purge = FALSE, {removal} "
        f"WHERE {outdated} AND state = 'failed'"
    )
    op.execute(
        f"UPDATE article SET purge = TRUE, {removal} "
        f"WHERE {outdated} AND state = 'waiting' AND hold IS NULL AND embargo_until > accepted_at"
    )
