"""Celery's configuration, and publishing messages to Redis."""

import os
import ssl
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlencode

import kombu.exceptions
import kombu.utils.url
import redis
from celery import Celery

from workers.context import AppContext
from workers.errors import NangdokError, OutageError, describe, without_passwords
from workers.ledger import dispatch
from workers.settings import SEOUL, Settings
from workers.tasks import STAGES, Batch, Priority, Queue

# The rows of a list this long are overdue because workers are busy, so the sweeper does not announce them again.
CONGESTED_MESSAGES = 200
SOCKET_SECONDS = 3
# The transport option `sep`, which joins a queue's name and a priority in the name of a Redis list.
# Other systems send tasks with Celery's defaults, so it must stay equal to the default.
PRIORITY_SEPARATOR = "\x06\x16"


def create_app(settings: Settings) -> Celery:
    if not settings.broker_url.startswith(("redis://", "rediss://", "redis+socket://")):
        raise NangdokError("NANGDOK_BROKER_URL must start with redis://, rediss:// or redis+socket://.")
    try:
        kombu.utils.url.url_to_parts(settings.broker_url)
    except ValueError:  # Its message would quote the start of the password.
        raise NangdokError("NANGDOK_BROKER_URL is no URL. Percent-encode any / # ? or @ in its password.") from None
    # Celery lets these outrank its configuration, and they would be some other application's.
    for name in ("BROKER_URL", "BROKER_READ_URL", "BROKER_WRITE_URL", "RESULT_BACKEND", "CONFIG_MODULE"):
        os.environ.pop(f"CELERY_{name}", None)
    url, tls = _split_tls_options(settings.broker_url)
    app = Celery("nangdok", broker=url)
    app.conf.update(
        broker_use_ssl=tls,
        broker_transport_options={
            "sep": PRIORITY_SEPARATOR,
            # Without timeouts, a Redis that has hung holds a publisher for ever.
            "socket_timeout": SOCKET_SECONDS,
            "socket_connect_timeout": SOCKET_SECONDS,
            # A publisher gives up at once: the ledger has its rows, and the sweeper announces them.
            "max_retries": 0,
        },
        task_publish_retry=False,
        # By default a worker exits after 100 failed attempts to connect.
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
        # A message fetched ahead is out of reach of idle workers, and of urgent articles that should pass it.
        worker_disable_prefetch=True,
        worker_prefetch_multiplier=1,
        # With late acknowledgement, a long training run would be delivered again. Leases recover lost work instead.
        task_acks_late=False,
        # With early acknowledgement there is nothing to cancel, but Celery warns unless it is told so.
        worker_cancel_long_running_tasks_on_connection_loss=True,
        # A sweep or a task from another system names no queue.
        task_default_queue=Queue.CONTROL.value,
        # Flower shows nothing without events.
        worker_send_task_events=True,
        # Beat's times would be UTC.
        timezone=SEOUL.key,
    )
    return app


def _split_tls_options(url: str) -> tuple[str, dict[str, object] | None]:
    """Move a URL's `ssl_*` options into a mapping that verifies the server, which kombu by default does not."""
    if not url.startswith("rediss://"):
        return url, None
    try:
        given = kombu.utils.url.parse_url(url).get("ssl", {})
    except KeyError:
        raise NangdokError("In NANGDOK_BROKER_URL, ssl_cert_reqs must be required, optional or none.") from None
    options = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True, **given}
    address, _, query = url.partition("?")
    others = urlencode([(name, value) for name, value in parse_qsl(query) if name not in given])
    return f"{address}?{others}" if others else address, options


class Publisher:
    """Sends the workers messages that say which rows of the ledger are ready."""

    def __init__(self, app: Celery, context: AppContext) -> None:
        self._app = app
        self._context = context

    def check(self) -> None:
        with self.client() as client:
            client.ping()

    def publish(self, batches: Sequence[Batch]) -> None:
        for done, batch in enumerate(batches):
            what = f"{len(batch.keys)} articles" if batch.task in STAGES else f"job task {batch.keys[0]}"
            try:
                with self._reaching():
                    self._app.send_task(
                        f"nangdok.{batch.task}",
                        args=(batch.keys, batch.priority.value),
                        argsrepr=what,
                        queue=batch.task.queue.value,
                        priority=batch.priority.value,
                    )
            except OutageError:
                dispatch.retract(self._context.ledger, batches[done:])
                raise

    def admit(self) -> None:
        """Announce as much of the backlog as there is room for."""
        self.publish(dispatch.admit(self._context.ledger, self._context.settings.batch_characters))

    def sweep(self) -> int:
        """Announce whatever is overdue too, and return the number of messages."""
        lanes = [(queue, priority) for queue in Queue for priority in Priority]
        with self.client() as client, client.pipeline(transaction=False) as pipeline:
            for queue, priority in lanes:
                # Each priority has a list of its own, and that of priority 0 has the queue's bare name.
                pipeline.llen(f"{queue}{PRIORITY_SEPARATOR}{priority.value}" if priority else queue.value)
            congested = {
                lane for lane, depth in zip(lanes, pipeline.execute(), strict=True) if depth >= CONGESTED_MESSAGES
            }
        batches = dispatch.sweep(self._context.ledger, self._context.settings.batch_characters, congested)
        self.publish(batches)
        return len(batches)

    @contextmanager
    def client(self) -> Iterator[redis.Redis]:
        # Through Celery's connection, since redis-py does not read every URL as Celery does.
        with self._reaching(), self._app.pool.acquire(block=True) as connection:
            yield connection.default_channel.client

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        try:
            yield
        except (kombu.exceptions.KombuError, redis.RedisError, OSError) as error:
            url = without_passwords(self._context.settings.broker_url)
            remedy = "Start it, or check NANGDOK_BROKER_URL."
            if "CERTIFICATE_VERIFY_FAILED" in str(error):
                remedy = "Use the host name on its certificate, and name a private authority with ?ssl_ca_certs=FILE."
            raise OutageError(f"Cannot reach Redis at {url} ({describe(error)}). {remedy}") from None
