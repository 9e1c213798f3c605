"""The ledger's throughput on PostgreSQL: every process accepts articles and takes them through each stage, with no
model or storage in the way. The processes share the admitted batches through a Redis list, as workers do.

Where the database shares a few cores with the processes, two of them use all the CPU, and locks hardly count. So each
case is also run as if the database were on another host, and so again with one lock for all writers, as a control.
"""

import argparse
import gc
import multiprocessing
import pickle
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from itertools import product
from multiprocessing.synchronize import Barrier

import redis
import sqlalchemy as sa

import servers
from clerk import Clerk
from newsroom import record
from workers.articles import submission
from workers.context import AppContext
from workers.ledger import jobs, reports
from workers.ledger.database import Access, Ledger
from workers.settings import Settings
from workers.tasks import Batch, Priority

BODY = "가온군이 전기버스를 새로 들인다. " * 70  # about as long as a real article
WARM_UP_TURNS = 8  # psycopg prepares a statement after it has run five times
SIZES = {"Singly": 1, "In jobs of 100": 100}
ROUND_TRIP_EVENTS = ("commit", "before_cursor_execute")


@dataclass(frozen=True, slots=True)
class Setup:
    name: str
    round_trip_seconds: float = 0
    has_one_lock: bool = False

    def apply(self, ledger: Ledger) -> None:
        for event in ROUND_TRIP_EVENTS if self.round_trip_seconds else ():
            sa.event.listen(ledger.engine, event, lambda *_: time.sleep(self.round_trip_seconds))
        if self.has_one_lock:
            run = ledger.run
            ledger.run = lambda action, access: run(action, Access.ALL if access else access)


SETUPS = Setup("On the same cores"), Setup("0.5 ms away", 0.0005), Setup("0.5 ms away, with one lock", 0.0005, True)


def submit(context: AppContext, prefix: str, size: int) -> None:
    records = [record(f"{prefix}-{number}", BODY, title=f"소식 {prefix}-{number}") for number in range(size)]
    if size == 1:
        submission.submit_at_once(context, "wire", records[0], Priority.NORMAL)
    else:
        with submission.reading(context, job := jobs.start(context.ledger, "articles", source="wire")):
            submission.submit(context, job, "wire", records)


def work(settings: Settings, setup: Setup, name: int, size: int, together: Barrier, seconds: float) -> None:
    clerk, queue = Clerk(AppContext(settings), stores=False), redis.Redis.from_url(settings.broker_url)
    setup.apply(clerk.ledger)

    def next_batch() -> Batch | None:
        if admitted := clerk.admit():
            queue.rpush("batches", *map(pickle.dumps, admitted))
        return pickle.loads(message) if (message := queue.lpop("batches")) else None

    def take_turn(size: int) -> None:
        submit(clerk.context, f"{name}-{time.monotonic_ns()}", size)
        while batch := next_batch():
            while batch:
                batch = clerk.do(batch)

    for warm_up_size in (*[1] * WARM_UP_TURNS, size):
        take_turn(warm_up_size)
    together.wait()
    together.wait()
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        take_turn(size)
    together.wait()
    together.wait()


def articles_per_second(settings: Settings, setup: Setup, processes: int, size: int, seconds: float) -> float:
    context, forking = AppContext(settings), multiprocessing.get_context("fork")
    context.ledger.engine.dispose()
    together = forking.Barrier(processes + 1, timeout=seconds + 600)
    arguments = [(settings, setup, name, size, together, seconds) for name in range(processes)]
    workers = [forking.Process(target=work, args=each, daemon=True) for each in arguments]
    for worker in workers:
        worker.start()

    def stored_so_far() -> tuple[int, float]:
        """Every process stands still meanwhile, so neither its warming up nor its exit is timed."""
        together.wait()
        found = reports.overview(context.ledger).scripts, time.monotonic()
        together.wait()
        return found

    (before, began), (after, ended) = stored_so_far(), stored_so_far()
    for worker in workers:
        worker.join()
    return (after - before) / (ended - began)


def cost_of_one(settings: Settings) -> str:
    clerk, counts = Clerk(AppContext(settings), stores=False), Counter[str]()
    for event in ROUND_TRIP_EVENTS:
        sa.event.listen(clerk.ledger.engine, event, lambda *_, event=event: counts.update([event]))
    submit(clerk.context, "one", 1)
    clerk.work_off()
    transactions, statements = counts["commit"], counts["before_cursor_execute"]
    return f"One article and its job take {transactions} transactions and {statements} statements."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--processes", nargs="+", type=int, default=[2, 16])
    parser.add_argument("--seconds", type=float, default=20)
    options = parser.parse_args()
    gc.set_threshold(100_000)  # as the `nangdok` command does
    with servers.Postgres(durable=True) as server, servers.Redis() as broker, tempfile.TemporaryDirectory() as storage:

        def new() -> Settings:
            return Settings(database_url=server.new_database(), broker_url=broker.url, storage_url=storage)

        print(cost_of_one(new()), end="\n\n")
        print(f"| Database | Articles come | {' | '.join(f'{each} processes' for each in options.processes)} |")
        print("|---" * (len(options.processes) + 2) + "|")
        for setup, (label, size) in product(SETUPS, SIZES.items()):
            rates = (articles_per_second(new(), setup, each, size, options.seconds) for each in options.processes)
            print(f"| {setup.name} | {label} | {' | '.join(f'{rate:,.0f}' for rate in rates)} |", flush=True)


if __name__ == "__main__":
    main()
