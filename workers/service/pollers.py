"""The processes that poll sources and the webhooks' outbox, which a worker that serves `control` starts beside it.

Each source has a process of its own, and no poll passes through Redis. So neither a busy pool, another source nor a
Redis that is down can delay a withdrawal.
"""

import logging
import math
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.process import BaseProcess

from workers.context import AppContext
from workers.errors import NangdokError, OutageError, describe
from workers.monitoring import logs
from workers.queues.broker import Publisher, create_app
from workers.settings import Settings

CHECK_SECONDS = 1.0
STOP_SECONDS = 10

log = logging.getLogger(__name__)


@contextmanager
def polling_beside(settings: Settings) -> Iterator[None]:
    """Poll while the block runs. Enter it before any thread starts or connection opens."""
    if not (settings.poll_intervals or settings.webhooks):
        yield
        return
    supervisor, ending = _start(_supervise, settings), threading.Event()

    def keep_alive() -> None:
        nonlocal supervisor
        while not ending.wait(CHECK_SECONDS):
            if not supervisor.is_alive():
                log.warning("the process that keeps the pollers ended with %s, and starts again", supervisor.exitcode)
                try:
                    # By now a fork would hold on to the worker's connections and its pool's pipes.
                    supervisor = _start(_supervise, settings, afresh=True)
                except OSError as error:  # The lack of memory that ended it may last a while.
                    log.warning("could not start it: %s", describe(error))

    keeper = threading.Thread(target=keep_alive, daemon=True)
    keeper.start()
    try:
        yield
    finally:
        ending.set()
        keeper.join()
        _stop([supervisor], 2 * STOP_SECONDS)


def _supervise(parent: int, settings: Settings) -> None:
    """Start a process for each source and one for the webhooks, and start any again if it dies."""
    import workers.sources.polling  # noqa: F401 (before the forks, so that they share its memory)

    duties = {f"polls {name}": partial(_start, _keep_polling, settings, name) for name in settings.poll_intervals}
    if settings.webhooks:
        duties["sends to webhooks"] = partial(_start, _keep_sending, settings)
    children = {duty: start() for duty, start in duties.items()}
    try:
        while _wait(parent, CHECK_SECONDS):
            for duty, child in children.items():
                if not child.is_alive():
                    log.warning("the process that %s ended with %s, and starts again", duty, child.exitcode)
                    children[duty] = duties[duty]()
    finally:
        _stop(list(children.values()), STOP_SECONDS)


def _keep_polling(parent: int, settings: Settings, source: str) -> None:
    from workers.sources.polling import Poller

    context = AppContext(settings, retry_seconds=settings.lease_seconds)
    publisher = Publisher(create_app(settings), context)

    def announce() -> None:
        with suppress(OutageError):  # The sweeper announces the work once Redis is back.
            publisher.admit()

    poller, reported = Poller(context, source, announce), None
    while True:
        # The alarm ends a process that hangs, as on a dead network mount.
        signal.setitimer(signal.ITIMER_REAL, settings.source_time_limit_seconds)
        try:
            poller.poll()
            reported = None
        except NangdokError as error:
            if str(error) != reported:
                log.warning("polling %s: %s", source, reported := str(error))
        signal.setitimer(signal.ITIMER_REAL, 0)
        if not _wait(parent, poller.interval.total_seconds()):
            return


def _keep_sending(parent: int, settings: Settings) -> None:
    from workers.webhooks.sending import sending_beside

    with sending_beside(AppContext(settings, retry_seconds=settings.lease_seconds)):
        _wait(parent, math.inf)


def _wait(parent: int, seconds: float) -> bool:
    """Sleep, but return False as soon as the parent process has gone."""
    deadline = time.monotonic() + seconds
    while os.getppid() == parent:
        if (left := deadline - time.monotonic()) <= 0:
            return True
        time.sleep(min(left, CHECK_SECONDS))
    return False


def _start(target: Callable[..., None], *arguments: object, afresh: bool = False) -> BaseProcess:
    """Run `target` in a child, with this process's id before its arguments. It is a fork unless `afresh`."""
    kind = multiprocessing.get_context("spawn").Process if afresh else multiprocessing.get_context("fork").Process
    level = logging.getLevelName(log.getEffectiveLevel())
    process = kind(target=_run, args=(partial(target, os.getpid(), *arguments), level))
    process.start()
    return process


def _run(duty: Callable[[], None], log_level: str) -> None:
    # Ctrl-C reaches the whole process group, but each process is stopped by its parent, in order.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    logs.configure(log_level)
    with suppress(KeyboardInterrupt):
        duty()


def _stop(processes: list[BaseProcess], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    for process in processes:
        process.terminate()
    for process in processes:
        process.join(max(deadline - time.monotonic(), 0))
        process.kill()
