"""A job under faults gives the scripts of an undisturbed one. `--fault-articles` and `--faults` set its size."""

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
from newsroom import write_articles
from workers.context import AppContext
from workers.ledger import jobs, reports
from workers.ledger.schema import ARTICLES, Outcome, State
from workers.queues.broker import Publisher, create_app
from workers.settings import Settings
from workers.tasks import Batch

LEASE = 4


class Saboteur:
    def __init__(self, context, redis_server, database, inside, seed):
        self.context, self.redis, self.database, self.inside = context, redis_server, database, inside
        self.random = random.Random(seed)
        self.workers = [self.new_worker(), self.new_worker()]

    def new_worker(self):
        """Wait until it is ready, since Celery gives up if a child dies while it starts."""
        worker = self.context.start("worker")
        servers.wait_for(lambda: re.search(rf"-{worker.pid}@\S+ ready", self.context.log()))
        return worker

    def faults(self, count):
        kinds = [self.kill_worker, self.kill_child, self.restart_redis, self.flush_redis]
        kinds += self.block_storage, self.deliver_twice, self.freeze_worker, self.restart_database
        return [fault for _ in range(0, count, len(kinds)) for fault in self.random.sample(kinds, len(kinds))][:count]

    def kill_worker(self):
        kill(self.workers.pop(self.random.randrange(2)))
        self.workers.append(self.new_worker())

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


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_every_article_ends_with_one_script_equal_to_an_undisturbed_runs(database, redis_server, tmp_path, request):
    count, faults = request.config.getoption("--fault-articles"), request.config.getoption("--faults")
    articles = write_articles(tmp_path / "news.jsonl", count)
    undisturbed = Installation(tmp_path / "undisturbed")
    undisturbed.run("run", articles)

    with ExitStack() as stack:
        server = stack.enter_context(servers.Postgres()) if database == "postgresql" else None
        url = server.new_database() if server else f"sqlite:///{tmp_path}/ledger.sqlite3"
        settings = {
            "database_url": url,
            "broker_url": redis_server.url,
            "lease_seconds": LEASE,
            "batch_characters": 1500,
        }
        context = stack.enter_context(Installation(tmp_path / "site", **settings))
        inside = AppContext(Settings(**settings), retry_seconds=60)
        saboteur = Saboteur(context, redis_server, server, inside, seed=database)

        def stored():
            return sum(
                reports.job_report(inside.ledger, job).counts[Outcome.STORED]
                for job in reports.recent_jobs(inside.ledger, 99)
            )

        # A part for each fault, so that every fault meets work in flight however fast the machine is.
        lines, pauses = articles.read_text().splitlines(keepends=True), []
        for number, fault in enumerate(saboteur.faults(faults)):
            (part := tmp_path / f"part-{number}.jsonl").write_text("".join(lines[number::faults]))
            context.run("enqueue", part)
            time.sleep(saboteur.random.uniform(0, 0.1))
            fault()
            ended, before = time.monotonic(), stored()
            job = jobs.find(inside.ledger, "latest").key
            servers.wait_for(
                lambda job=job, before=before: stored() > before or jobs.find(inside.ledger, job).finished_at
            )
            pauses.append((round(time.monotonic() - ended, 1), fault.__name__))

        servers.wait_for(lambda: stored() == count, seconds=600)
        servers.wait_for(lambda: len(list(context.storage.glob("manifests/*.json"))) == faults)
        assert context.files() == undisturbed.files()
        assert all(worker.poll() is None for worker in saboteur.workers)
        print(f"\n{database}, {LEASE} s lease: the longest pauses after a fault were {sorted(pauses)[::-1][:4]}")
