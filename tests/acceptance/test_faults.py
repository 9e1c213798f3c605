"""A night under faults stores what an undisturbed one does. `--fault-articles` and `--faults` set its size."""

import multiprocessing
import random
import re
import signal
import time
from contextlib import ExitStack, suppress

import psutil
import pytest
import sqlalchemy as sa

import servers
from installation import Installation, kill, signal_group
from night import Night, run_undisturbed
from receiver import Receiver
from speech import KEY, Speech
from workers.context import AppContext
from workers.errors import OutageError
from workers.ledger import events
from workers.ledger.schema import ARTICLES, ENTRIES, JOBS, State
from workers.queues.broker import Publisher, create_app
from workers.settings import Settings
from workers.tasks import Batch

LEASE = 4


class Saboteur:
    def __init__(self, context, voices, redis_server, database, receiver, inside, seed):
        self.context, self.voices, self.inside = context, voices, inside
        self.redis, self.database, self.receiver = redis_server, database, receiver
        self.random = random.Random(seed)
        self.workers = [self.new_worker(place) for place in range(3)]

    def new_worker(self, place):
        """The first serves `voice`. Wait until it is ready, since Celery gives up if a child dies while it starts."""
        start = self.context.log_path.stat().st_size if self.context.log_path.exists() else 0
        worker = self.context.start("worker") if place else self.voices.start("worker", "--queues", "voice")
        servers.wait_for(lambda: re.search(rf"-{worker.pid}@\S+ ready", self.context.log(start)))
        return worker

    def faults(self, count):
        kinds = [self.kill_worker, self.kill_child, self.restart_redis, self.flush_redis]
        kinds += self.block_storage, self.deliver_twice, self.freeze_worker, self.restart_database
        kinds.append(self.restart_receiver)
        return [fault for _ in range(0, count, len(kinds)) for fault in self.random.sample(kinds, len(kinds))][:count]

    def kill_worker(self):
        kill(self.workers[place := self.random.randrange(len(self.workers))])
        self.workers[place] = self.new_worker(place)

    def kill_child(self):
        for child in psutil.Process(self.random.choice(self.workers).pid).children():
            with suppress(psutil.NoSuchProcess):
                child.kill()

    def freeze_worker(self):
        signal_group(worker := self.random.choice(self.workers), signal.SIGSTOP)
        time.sleep(1.5 * LEASE)
        signal_group(worker, signal.SIGCONT)

    def restart_redis(self):
        self.redis.stop()
        self.redis.start()

    def restart_receiver(self):
        self.receiver.stop()
        time.sleep(1)
        self.receiver.start()

    def flush_redis(self):
        self.redis.client().flushall()

    def restart_database(self):
        if self.database:
            self.database.stop()
            self.database.start()
        else:  # SQLite has no server, so its outage is a writer that does not let go.
            self.inside.ledger.transact(lambda _: time.sleep(1), write=True)

    def block_storage(self):
        """Permissions do not stop root, but a file in the place of a folder does."""
        staging = self.context.storage / ".staging"
        aside = staging.with_name(f"aside-{self.random.random()}")
        with suppress(FileNotFoundError):
            staging.rename(aside)
        with suppress(OSError):  # A worker was quicker.
            staging.write_text("")
            time.sleep(2)
            staging.unlink()

    def deliver_twice(self):
        announced = sa.select(ARTICLES.c.task, ARTICLES.c.key).where(ARTICLES.c.state != State.WAITING)
        rows = self.inside.ledger.transact(
            lambda tx: tx.rows(announced.order_by(ARTICLES.c.due_at.desc()).limit(60)), write=False
        )
        with create_app(self.inside.settings) as app:
            Publisher(app, self.inside).publish([Batch(task, (key,)) for task, key in rows] * 2)


def rows(context, query):
    return context.ledger.transact(lambda tx: tx.rows(query), write=False)


@pytest.fixture(scope="module")
def voice():
    with Speech() as engine:
        yield {"voice_engine": engine.url, "voice_api_key": KEY}


@pytest.fixture(scope="module")
def size(request):
    return request.config.getoption("--fault-articles"), request.config.getoption("--faults")


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory, voice, size):
    """A function that gives its files. It runs beside the first night under faults, which often waits."""
    site = Installation(tmp_path_factory.mktemp("undisturbed"))
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        running = pool.apply_async(run_undisturbed, (site.folder, site.storage, voice, *size))
        yield lambda: running.get() or site.files()


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_every_stored_byte_equals_an_undisturbed_runs(
    database, undisturbed, voice, size, redis_server, tmp_path, request
):
    with ExitStack() as stack:
        server = stack.enter_context(servers.Postgres()) if database == "postgresql" else None
        receiver = stack.enter_context(Receiver())
        settings = {
            "database_url": server.new_database() if server else f"sqlite:///{tmp_path}/ledger.sqlite3",
            "broker_url": redis_server.url,
            "lease_seconds": LEASE,
            "batch_characters": request.config.getoption("--fault-batch"),
        }
        site = stack.enter_context(Installation(tmp_path / "site", webhooks=receiver.environment, **settings))
        voices = stack.enter_context(Installation(site.folder, **settings, **voice))
        inside = AppContext(Settings(**settings, storage_url=str(site.storage)), retry_seconds=60)
        saboteur = Saboteur(site, voices, redis_server, server, receiver, inside, seed=database)
        night, publisher = Night(inside, tmp_path, *size), Publisher(create_app(inside.settings), inside)

        def announce():
            with suppress(OutageError):
                publisher.admit()

        def has_finished(*conditions):
            return not rows(inside, sa.select(JOBS.c.key).where(JOBS.c.finished_at.is_(None), *conditions).limit(1))

        # A step for each fault, so that every fault meets work in flight however fast the machine is.
        for fault in saboteur.faults(size[1]):
            first_job, *_ = night.step()
            announce()
            time.sleep(saboteur.random.uniform(0, 0.1))
            fault()
            servers.wait_for(lambda job=first_job: has_finished(JOBS.c.key < job, JOBS.c.kind == "articles"))
        servers.wait_for(has_finished, what="every job")
        night.voice()
        announce()
        servers.wait_for(has_finished, what="the last audio")
        servers.wait_for(lambda: not events.backlogs(inside.ledger)[0].waiting, what="every event")

        files, expected = site.files(), undisturbed()  # Comparing them at once, pytest would list every byte.
        assert not [path for path in files.keys() | expected.keys() if files.get(path) != expected.get(path)]
        assert {path.rpartition(".")[2] for path in expected} == {"json", "txt", "ssml", "wav", "vtt"}
        stored = {tuple(path.removesuffix(".json").split("/")) for path in expected if path.endswith(".json")}
        assert night.withdrawn
        assert stored == {(source, id_) for source, ids in night.on_air.items() for id_ in ids}
        told = {
            (event["data"]["source"], event["data"]["id"]): event["type"]
            for event in sorted(receiver.taken, key=lambda event: event["data"]["sequence"])
        }
        assert {name for name, last in told.items() if last == "script.withdrawn"} == night.withdrawn
        assert told.keys() == stored | night.withdrawn
        assert all(worker.poll() is None for worker in saboteur.workers)
        times = rows(inside, sa.select(JOBS.c.created_at, ENTRIES.c.settled_at).join_from(JOBS, ENTRIES))
        longest = max(settled - sent for sent, settled in times).total_seconds()
        print(f"\n{database}, {LEASE} s lease: the longest delay of an article was {longest:.1f} s")
