"""`nangdok up`: Redis if there is none, and each process of a Procfile, kept running until told to stop."""

import logging
import os
import shlex
import signal
import subprocess
import sys
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from workers.errors import NangdokError

# In the repository this is a link to the Procfile at its root. The wheel holds that file's content.
PROCFILE = Path(__file__).with_name("Procfile")
CHECK_SECONDS = 0.2
RESTART_SECONDS = 5
STOP_SECONDS = 120  # as in the systemd unit and the compose file

Process = subprocess.Popen[bytes]
log = logging.getLogger(__name__)


def read_procfile(path: Path) -> dict[str, list[str]]:
    """Each line's name and command. No shell runs it, and `nangdok` is this very installation."""
    commands = {}
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        name, _, text = line.partition(":")
        try:
            program, *arguments = shlex.split(text, comments=True)
        except ValueError:
            raise NangdokError(f"{path}:{number} is not of the form `name: command`.") from None
        commands[name.strip()] = [*([sys.executable, sys.argv[0]] if program == "nangdok" else [program]), *arguments]
    return commands


def supervise(commands: Mapping[str, list[str]]) -> None:
    """Run the commands, starting again any that ends, until SIGINT, SIGTERM or SIGHUP."""
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda received, _: signals.append(received))
    running: dict[str, Process] = {}
    due = dict.fromkeys(commands, 0.0)
    try:
        while not signals:
            for name, command in commands.items():
                if name not in running and time.monotonic() >= due[name]:
                    # In a session of its own, Ctrl-C does not reach a worker's child in the middle of its batch.
                    running[name] = subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True)
                    log.info("started %s as process %d", name, running[name].pid)
                elif name in running and (status := running[name].poll()) is not None:
                    log.warning("%s ended with %d, and starts again in %d seconds", name, status, RESTART_SECONDS)
                    _kill([running.pop(name)])
                    due[name] = time.monotonic() + RESTART_SECONDS
            time.sleep(CHECK_SECONDS)
    finally:
        log.info("stopping: workers finish their batches first. Press Ctrl-C again to end them at once")
        for process in running.values():
            process.terminate()
        deadline = time.monotonic() + STOP_SECONDS
        while any(process.poll() is None for process in running.values()):
            if signal.SIGINT in signals[1:] or time.monotonic() > deadline:
                break
            time.sleep(CHECK_SECONDS)
        _kill(running.values())


def _kill(processes: Iterable[Process]) -> None:
    """End these processes and whatever children they have left."""
    for process in processes:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
