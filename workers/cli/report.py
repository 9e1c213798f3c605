"""The review page."""

import shutil
import tempfile
from pathlib import Path

import click

from workers.cli import running


@click.command()
@click.argument("job")
@click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The HTML file to write.")
def report(job: str, out: Path) -> None:
    """Write the review page of a JOB (a number, or `latest`): one HTML file, in Korean, for an editor."""
    from workers.ledger import jobs, reports
    from workers.review import entries, page

    context = running.open_context()
    key = jobs.find(context.ledger, job).key
    # The failures of articles come with the entries.
    totals = reports.job_report(context.ledger, key, failures=0)
    out.parent.mkdir(parents=True, exist_ok=True)
    # An outage half-way must not leave half a page where yesterday's was.
    with tempfile.TemporaryFile() as draft:
        draft.writelines(part.encode() for part in page.render(totals, entries.of_job(context, key)))
        draft.seek(0)
        with out.open("wb") as file:
            shutil.copyfileobj(draft, file)
    click.echo(f"The review page of job {key} is in {out}", err=True)


COMMANDS = (report,)
