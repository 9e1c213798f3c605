"""The commands that take one article off the air, and put it back."""

from typing import TYPE_CHECKING

import click

from workers.cli import running
from workers.cli.articles import ARTICLE_TASKS

if TYPE_CHECKING:
    from workers.ledger.database import Transaction


@click.command()
@running.article_options
@click.option("--reason", default="", help="Shown wherever the hold is.")
def hold(article_id: str, source: str | None, reason: str) -> None:
    """Take an article's script and audio off the air now, and keep every revision off until it is released."""
    from workers.articles import publishing
    from workers.ledger import holds, reports

    context = running.open_context()
    article = reports.article(context.ledger, article_id, source)
    holds.hold(context.ledger, article.key, " ".join(reason.split()))
    publishing.take_down(context)
    if reports.article(context.ledger, article.id, article.source).has_script:
        click.echo(f"Held. A `store` worker or the next run removes its script, if that is still in {context.storage}.")
    else:
        click.echo("Held, and off the air.")


@click.command()
@running.article_options
@running.queue_options
def release(article_id: str, source: str | None, enqueue: bool, wait: bool) -> None:
    """End an article's hold, withdrawal or embargo, and air its latest text.

    If several of these apply, each takes a release of its own, in that order.
    """
    from workers.articles import overriding, submission
    from workers.cli.display import printable
    from workers.ledger import holds, reports

    context = running.open_context()
    article = reports.article(context.ledger, article_id, source)
    stale = overriding.stale_overrides(context, article, overriding.script_of(context, article))

    def change(tx: "Transaction") -> list[int]:
        click.echo(printable(f"Ending {holds.release(tx, article.key, stale)}."))
        return [article.key]

    job = submission.convert_again(context, "release", change)
    running.carry_out(context, [job], ARTICLE_TASKS, enqueue=enqueue, wait=wait)


COMMANDS = hold, release
