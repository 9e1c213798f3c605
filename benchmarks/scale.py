"""Put jobs of 10,000 and 100,000 short articles through Redis and a worker, and compare memory and time per article."""

import argparse
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

import servers
from installation import Installation
from newsroom import write_articles

STATUS_EVERY_SECONDS = 15


def measure(count: int, postgres: bool) -> str:
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        redis = stack.enter_context(servers.Redis())
        url = stack.enter_context(servers.Postgres()).new_database() if postgres else f"sqlite:///{scratch}/ledger"
        context = stack.enter_context(Installation(scratch, broker_url=redis.url, database_url=url))
        worker = psutil.Process(context.start("worker").pid)
        context.run("enqueue", write_articles(scratch / "warm-up.jsonl", 10, "w"), "--wait")

        [child] = worker.children()
        before = sum(child.cpu_times()[:2])
        enqueue = context.start("enqueue", write_articles(scratch / "news.jsonl", count), "--wait")
        watched = [psutil.Process(enqueue.pid), worker, child, psutil.Process(redis.process.pid)]
        peaks, slowest_status, asked = [0.0] * len(watched), 0.0, time.monotonic()
        while enqueue.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peaks = [max(peak, each.memory_info().rss / 1e6) for peak, each in zip(peaks, watched, strict=True)]
            if time.monotonic() - asked > STATUS_EVERY_SECONDS:
                asked = time.monotonic()
                context.status()
                slowest_status = max(slowest_status, time.monotonic() - asked)
            time.sleep(0.2)

        cpu, report = sum(child.cpu_times()[:2]) - before, context.status("latest")
        if report["counts"]["stored"] != count:
            raise SystemExit(f"only {report['counts']['stored']} of {count} were stored")
        times = f"{1000 * report['seconds'] / count:.2f} | {1000 * cpu / count:.2f}"
        return f"| {count:,} | {times} | {' | '.join(f'{peak:.0f}' for peak in peaks)} | {slowest_status:.2f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--counts", nargs="+", type=int, default=[10_000, 100_000])
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    print("| Articles | ms each | CPU ms each | `enqueue` MB | Worker MB | Its child MB | Redis MB | `status`, s |")
    print("|---|---|---|---|---|---|---|---|")
    for count in options.counts:
        print(measure(count, options.postgres), flush=True)


if __name__ == "__main__":
    main()
