"""What the commands that start a job share: doing it here or handing it to the workers, and reporting on it."""

import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from workers.errors import OutageError
from workers.tasks import Task

if TYPE_CHECKING:
    from workers.site import Site

F = TypeVar("F", bound=Callable[..., Any])
POLL_SECONDS = 0.2
SHOWN_FAILURES = 100
EXISTING = click.Path(exists=True, path_type=Path)


def options(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    """Several click options as one decorator, in the order in which help lists them."""

    def decorate(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


wait_option = click.option("--wait", is_flag=True, help="Follow the job until the workers have finished it.")
queue_options = options(
    click.option("--enqueue", is_flag=True, help="Hand the job to the workers, instead of doing it here."), wait_option
)


@contextmanager
def explained() -> Iterator[None]:
    """The pipeline and training packages explain bad input in a ValueError, which needs no traceback."""
    try:
        yield
    except ValueError as error:
        raise click.ClickException(str(error)) from error


def open_site() -> "Site":
    from workers.settings import load_settings
    from workers.site import Site

    site = Site(load_settings())
    click.get_current_context().call_on_close(site.close)
    return site


class Announcer:
    """Tells the workers of new work. With Redis down it says so once, and lets the command go on accepting."""

    def __init__(self, site: "Site") -> None:
        from workers.broker import Doorbell, create_app

        self._doorbell = Doorbell(create_app(site.settings), site)
        self.down = False
        self._try(self._doorbell.check)

    def announce(self) -> None:
        self._try(self._doorbell.admit)

    def _try(self, action: Callable[[], None]) -> None:
        try:
            if not self.down:
                action()
        except OutageError as error:
            self.down = True
            click.echo(f"{error}\nThe ledger keeps this job, and the workers will do it once Redis is back.", err=True)


def carry_out(
    site: "Site", job_keys: Sequence[int], tasks: Collection[Task], *, enqueue: bool, wait: bool, processes: int = 1
) -> None:
    """Finish with a summary, and exit with 1 if anything failed."""
    if enqueue or wait:
        hand_over(site, job_keys, Announcer(site), wait=wait)
    else:
        run_here(site, job_keys, tasks, processes)


def run_here(site: "Site", job_keys: Sequence[int], tasks: Collection[Task], processes: int) -> None:
    from workers import local
    from workers.cli.display import showing_progress

    with local.helped(site, processes, tasks, job_keys), showing_progress(site.ledger, job_keys):
        local.drain(site, tasks, job_keys)
    _conclude(site, job_keys)


def hand_over(site: "Site", job_keys: Sequence[int], announcer: Announcer, *, wait: bool) -> None:
    from workers.cli.display import showing_progress
    from workers.ledger import jobs

    announcer.announce()
    if wait and not announcer.down:
        site.ledger.patience = float("inf")  # The workers outlast a restart of the database, and so should we.
        with showing_progress(site.ledger, job_keys, remote=True):
            while not all(jobs.find(site.ledger, key).finished_at for key in job_keys):
                time.sleep(POLL_SECONDS)
    _conclude(site, job_keys, failed=announcer.down)


def _conclude(site: "Site", job_keys: Sequence[int], *, failed: bool = False) -> None:
    from workers.cli.display import summary
    from workers.ledger import reports
    from workers.ledger.schema import Outcome

    found = [reports.job_report(site.ledger, key, SHOWN_FAILURES) for key in job_keys]
    for report in found:
        click.echo(summary(report))
    if any(report.counts[Outcome.STORED] or report.counts[Outcome.UNCHANGED] for report in found):
        click.echo(f"Scripts are in {site.storage}/scripts")
    if failed or any(report.failures or report.state == "cancelled" for report in found):
        raise SystemExit(1)
