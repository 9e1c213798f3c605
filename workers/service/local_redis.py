"""Starting Redis for `nangdok up`, where the broker's URL names this machine and nothing answers there."""

import logging
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import redis
from kombu.utils.url import url_to_parts
from redis.backoff import NoBackoff
from redis.retry import Retry

from workers.errors import NangdokError
from workers.settings import DATA

# In the repository this is a link to deploy/redis.conf. The wheel holds that file's content.
CONFIGURATION = Path(__file__).with_name("redis.conf")
LOOPBACK = {"127.0.0.1": "127.0.0.1", "localhost": "127.0.0.1", "::1": "::1"}
DEFAULT_PORT = 6379
START_SECONDS = 30

log = logging.getLogger(__name__)


@contextmanager
def redis_for(broker_url: str) -> Iterator[None]:
    url = url_to_parts(broker_url)
    host, port = LOOPBACK.get(url.hostname or "localhost"), url.port or DEFAULT_PORT
    if url.scheme != "redis" or url.username not in (None, "default") or host is None or _listens(host, port):
        yield
        return
    if not shutil.which("redis-server"):
        raise NangdokError(
            f"Nothing answers on {host}:{port}. Install redis-server, or set NANGDOK_BROKER_URL to a Redis that runs."
        )
    folder = Path(DATA, "redis").absolute()
    folder.mkdir(parents=True, exist_ok=True)
    # On standard input, since any user can read a password in a command line.
    options = f"bind {host}\nport {port}\nlogfile redis.log\nrequirepass {_quoted(url.password or '')}\n"
    # In a session of its own, Ctrl-C does not stop Redis before the workers.
    with subprocess.Popen(["redis-server", "-"], cwd=folder, stdin=subprocess.PIPE, start_new_session=True) as server:
        try:
            assert server.stdin is not None
            server.stdin.write(CONFIGURATION.read_bytes() + options.encode())
            server.stdin.close()
            deadline = time.monotonic() + START_SECONDS
            while not _is_ready(host, port, url.password):
                if server.poll() is not None or time.monotonic() > deadline:
                    raise NangdokError(f"Redis did not start on {host}:{port}. See {folder / 'redis.log'}.")
                time.sleep(0.05)
            log.info("started Redis on %s:%d, with its data and log in %s", host, port, folder)
            yield
        finally:
            server.terminate()


def _listens(host: str, port: int) -> bool:
    try:
        socket.create_connection((host, port), timeout=1).close()
    except OSError:
        return False
    return True


def _is_ready(host: str, port: int, password: str | None) -> bool:
    """Redis listens before it has loaded its data, and refuses commands until then."""
    try:
        with redis.Redis(host, port, password=password, socket_timeout=1, retry=Retry(NoBackoff(), 0)) as client:
            return bool(client.ping())
    except redis.RedisError:
        return False


def _quoted(text: str) -> str:
    """A string in the syntax of redis.conf, with every byte escaped."""
    return '"' + "".join(f"\\x{byte:02x}" for byte in text.encode()) + '"'
