"""An installation that is driven from outside, through real `nangdok` processes."""

import json
import os
import signal
import subprocess
import sys
from contextlib import chdir, suppress
from pathlib import Path

from click.testing import CliRunner

import servers

NANGDOK = Path(sys.executable).with_name("nangdok")


class Installation:
    def __init__(self, folder, **settings):
        self.folder = folder
        folder.mkdir(exist_ok=True)
        self.environment = os.environ | {f"NANGDOK_{name.upper()}": str(value) for name, value in settings.items()}
        self.processes = []
        self.storage, self.log_path = folder / "nangdok-data/tts", folder / "processes.log"

    def run(self, *arguments, status=0, **options):
        command = [NANGDOK, *map(str, arguments)]
        done = subprocess.run(
            command, cwd=self.folder, env=self.environment, capture_output=True, text=True, timeout=900, **options
        )
        assert status in (None, done.returncode), done.stdout + done.stderr + self.log()[-4000:]
        return done

    def call(self, *arguments, status=0):
        """Like `run`, but in this process, which has the libraries and the shipped models loaded already."""
        from workers.cli import main

        with chdir(self.folder):
            done = CliRunner(env=self.environment).invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert done.exit_code == status, done.output + self.log()[-4000:]
        return done

    def start(self, *arguments, program=(NANGDOK,)):
        with self.log_path.open("ab") as log:
            command = [*program, *map(str, arguments)]
            process = subprocess.Popen(
                command, cwd=self.folder, env=self.environment, stdout=log, stderr=log, start_new_session=True
            )
        self.processes.append(process)
        return process

    def serve(self, *options):
        """Start `nangdok serve`, and return its URL."""
        port = servers.free_port()
        process = self.start("serve", "--port", port, *options)
        servers.wait_for(lambda: servers.listens(port) or process.poll() is not None, what="the server")
        assert process.poll() is None, self.log()
        return f"http://127.0.0.1:{port}"

    def log(self, start=0):
        """What the processes have written, from this byte on."""
        with suppress(FileNotFoundError), self.log_path.open("rb") as file:
            file.seek(start)
            return file.read().decode(errors="replace")
        return ""

    def status(self, *job):
        return json.loads(self.call("status", *job, "--json").stdout)

    def files(self):
        """Everything under `scripts/`, by path."""
        scripts = self.storage / "scripts"
        return {str(path.relative_to(scripts)): path.read_bytes() for path in scripts.rglob("*") if path.is_file()}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self.processes:
            kill(process)


def signal_group(process, number):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, number)


def kill(process):
    signal_group(process, signal.SIGKILL)
    process.wait()
