"""Holds, versions, URLs and the texts that were replaced."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for name in ("url", "retracts", "version", "hold_cause", "operator_hold"):
        op.add_column("article", sa.Column(name, sa.String()))
    for name in ("updated_by", "text_updated_at", "published_at", "released_embargo"):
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
    op.create_index("ix_article_retracts", "article", ["retracts"])
    op.create_table(
        "old_text",
        sa.Column("article_key", sa.Integer(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["article_key"], ["article.key"]),
        sa.PrimaryKeyConstraint("article_key", "digest"),
    )
