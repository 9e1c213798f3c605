"""What the commands that start a job share: doing it here or handing it to the workers, and reporting on it."""

import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from workers.errors import OutageError
from workers.tasks import Task

if TYPE_CHECKING:
    from workers.context import AppContext

F = TypeVar("F", bound=Callable[..., Any])
# A wait looks at the ledger after this share of the time waited so far, within these bounds in seconds.
POLL_SHARE, POLL_LEAST, POLL_MOST = 0.05, 0.05, 1.0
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
article_options = options(
    click.argument("article_id", metavar="ID"),
    click.option("--source", help="Needed when several sources use this id."),
)
queue_options = options(
    click.option("--enqueue", is_flag=True, help="Hand the job to the workers, instead of doing it here."), wait_option
)


@contextmanager
def value_errors_as_messages() -> Iterator[None]:
    """The pipeline and training packages explain bad input in a ValueError, which needs no traceback."""
    try:
        yield
    except ValueError as error:
        raise click.ClickException(str(error)) from error


def open_context() -> "AppContext":
    from workers.context import AppContext
    from workers.settings import load_settings

    context = AppContext(load_settings())
    click.get_current_context().call_on_close(context.close)
    return context


class Announcer:
    """Tells the workers of new work. With Redis down it says so once, and lets the command go on accepting."""

    def __init__(self, context: "AppContext") -> None:
        from workers.queues.broker import Publisher, create_app

        self._publisher = Publisher(create_app(context.settings), context)
        self.down = False
        self._try(self._publisher.check)

    def announce(self) -> None:
        self._try(self._publisher.admit)

    def _try(self, action: Callable[[], None]) -> None:
        try:
            if not self.down:
                action()
        except OutageError as error:
            self.down = True
            click.echo(f"{error}\nThe ledger keeps this job, and the workers will do it once Redis is back.", err=True)


def carry_out(
    context: "AppContext",
    job_keys: Sequence[int],
    tasks: Collection[Task],
    *,
    enqueue: bool,
    wait: bool,
    processes: int = 1,
) -> None:
    """Finish with a summary, and exit with 1 if anything failed."""
    if enqueue or wait:
        hand_over(context, job_keys, Announcer(context), wait=wait)
    else:
        run_here(context, job_keys, tasks, processes)


def run_here(context: "AppContext", job_keys: Sequence[int], tasks: Collection[Task], processes: int) -> None:
    from workers.cli.display import showing_progress
    from workers.queues import local

    with (
        local.extra_processes(context, processes, tasks, job_keys),
        _sending_events(context),
        showing_progress(context.ledger, job_keys),
    ):
        local.drain(context, tasks, job_keys)
    _conclude(context, job_keys)


def hand_over(context: "AppContext", job_keys: Sequence[int], announcer: Announcer, *, wait: bool) -> None:
    from workers.cli.display import showing_progress
    from workers.ledger import jobs

    announcer.announce()
    if wait and not announcer.down:
        context.ledger.retry_seconds = float("inf")  # The workers outlast a restart of the database, so wait too.
        start = time.monotonic()
        with showing_progress(context.ledger, job_keys, remote=True):
            while not all(jobs.find(context.ledger, key).finished_at for key in job_keys):
                time.sleep(min(max((time.monotonic() - start) * POLL_SHARE, POLL_LEAST), POLL_MOST))
    _conclude(context, job_keys, failed=announcer.down)


def _sending_events(context: "AppContext") -> AbstractContextManager[None]:
    if not context.settings.webhooks:
        return nullcontext()
    from workers.webhooks.sending import sending_beside

    return sending_beside(context, finish=True)


def _conclude(context: "AppContext", job_keys: Sequence[int], *, failed: bool = False) -> None:
    from workers.cli.display import summary
    from workers.ledger import reports
    from workers.ledger.schema import Outcome

    found = [reports.job_report(context.ledger, key, SHOWN_FAILURES) for key in job_keys]
    for report in found:
        click.echo(summary(report))
    if any(report.counts[Outcome.STORED] or report.counts[Outcome.UNCHANGED] for report in found):
        click.echo(f"Scripts are in {context.storage}/scripts")
    if failed or any(report.failures or report.state == "cancelled" for report in found):
        raise SystemExit(1)
