"""Progress and summaries, for people."""

import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import click

from workers.errors import OutageError
from workers.ledger import reports
from workers.ledger.database import Ledger
from workers.ledger.reports import FailureRow, JobReport
from workers.ledger.schema import NEEDS_ATTENTION, Outcome

REFRESH_SECONDS = 0.5
LOG_SECONDS = 5
STALL_SECONDS = 30

Show = Callable[[int, int, str], None]


def printable(text: str) -> str:
    """Ids and causes come from outside, so control characters in them must not reach the terminal."""
    return "".join(char if char.isprintable() or char == "\u00a0" else ascii(char)[1:-1] for char in text)


def headline(report: JobReport) -> str:
    parts = [f"{count:,} {outcome}" for outcome, count in report.counts.items() if count]
    if report.replaced:
        parts.append(f"{report.replaced:,} earlier scripts replaced")
    if report.chores and not parts:
        parts.append(f"{report.chores_done} of {report.chores} parts done")
    if report.progress:
        parts.append(report.progress)
    state = f"{report.state} after {report.seconds:.1f} s"
    rate = f", {report.articles_per_second:,.1f} articles a second" if report.articles_per_second else ""
    return f"Job {report.job} ({report.kind}) {state}{rate}: {', '.join(parts) or 'nothing to do'}"


def summary(report: JobReport, notes: int | None = 10) -> str:
    lines = [headline(report)]
    if report.delay:
        lines.append(f"  waiting: {report.delay}")
    lines += map(_explained, report.failures)
    if (more := sum(report.counts[outcome] for outcome in NEEDS_ATTENTION) - len(report.failures)) > 0:
        lines.append(f"  and {more:,} more, which `nangdok status {report.job}` lists")
    lines += map(_explained, report.notes[:notes])
    return "\n".join(map(printable, lines))


def _explained(row: FailureRow) -> str:
    outcome = "" if row.outcome is Outcome.FAILED else f"{row.outcome}: "
    return f"  {row.origin}{f' (id {row.id})' if row.id else ''}: {outcome}{row.cause}"


@contextmanager
def showing_progress(ledger: Ledger, job_keys: Sequence[int], *, remote: bool = False) -> Iterator[None]:
    """Follow jobs in the ledger while the block runs: a bar on a terminal, and a line now and then elsewhere."""
    stopped = threading.Event()

    def follow(show: Show, interval: float) -> None:
        last, since = None, time.monotonic()
        while not stopped.wait(interval):
            try:
                found = [reports.job_report(ledger, key, failures=0) for key in job_keys]
            except OutageError:
                continue
            done, total, note = now = _measure(found)
            if now != last:
                last, since = now, time.monotonic()
            elif remote and not note and time.monotonic() - since > STALL_SECONDS:
                note = f"no progress: do workers serve every queue of this job, with the ledger at {ledger}?"
            show(done, total, printable(note))

    with _bar() if sys.stderr.isatty() else _lines() as (show, interval):
        follower = threading.Thread(target=follow, args=(show, interval), daemon=True)
        follower.start()
        try:
            yield
        finally:
            stopped.set()
        follower.join()


def _measure(found: Sequence[JobReport]) -> tuple[int, int, str]:
    entries = sum(sum(report.counts.values()) for report in found)
    pending = sum(report.counts[Outcome.PENDING] for report in found)
    note = next((note for report in found if (note := report.delay or report.progress)), "")
    if entries:
        return entries - pending, entries, note
    return sum(report.chores_done for report in found), sum(report.chores for report in found), note


@contextmanager
def _bar() -> Iterator[tuple[Show, float]]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    columns = BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
    with Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=2) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total, note: bar.update(task, completed=done, total=total, description=note), REFRESH_SECONDS


@contextmanager
def _lines() -> Iterator[tuple[Show, float]]:
    yield lambda done, total, note: click.echo(f"{done:,} of {total:,} {note}".rstrip(), err=True), LOG_SECONDS
