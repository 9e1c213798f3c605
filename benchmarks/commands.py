"""Time `reprocess`, `voice`, `noise` and the API's bulk submission, each on a small and a large input.

PYTHONPATH=tests/support python benchmarks/commands.py ARTICLES.jsonl SENTENCES.txt
"""

import argparse
import json
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import psutil
import requests

from installation import Installation
from speech import KEY, Speech

ARTICLES = 10, 1000
VOICED = 1, 20
BRIEFS = 500
SENTENCES = 1000, 200_000


def timed(name: str, size: str, action: Callable[[], object], server: int | None = None) -> str:
    """A row of the table. CPU time is that of the commands that end meanwhile, and of the server's process."""

    def cpu() -> float:
        return sum(os.times()[2:4]) + (sum(psutil.Process(server).cpu_times()[:2]) if server else 0)

    before, start = cpu(), time.perf_counter()
    action()
    return f"| {name} | {size} | {cpu() - before:.1f} | {time.perf_counter() - start:.1f} |"


def head(path: Path, count: int, folder: Path) -> Path:
    (part := folder / f"part{path.suffix}").write_bytes(b"\n".join(path.read_bytes().splitlines()[:count]))
    return part


def scripts(options: argparse.Namespace, scratch: Path) -> Iterator[str]:
    for count in ARTICLES:
        yield from _scripts(head(options.articles, count, scratch), f"{count:,} articles", scratch / str(count))


def _scripts(articles: Path, size: str, folder: Path) -> Iterator[str]:
    site = Installation(folder)
    yield timed("`run`", size, lambda: site.run("run", articles, status=None))
    yield timed("`reprocess --all`", size, lambda: site.run("reprocess", "--all", status=None))

    def post() -> None:
        report = requests.post(f"{url}/articles/cms", articles.read_bytes(), headers=json_lines, timeout=600).json()
        while not report["finished_at"]:
            report = requests.get(f"{url}/jobs/{report['job']}?wait=60", timeout=600).json()

    with Installation(folder / "served") as served:
        url, json_lines = f"{served.serve()}/v1", {"Content-Type": "application/jsonl"}
        yield timed("`POST` to a new `serve`", size, post, served.processes[0].pid)
        yield timed("The same `POST` again", size, post, served.processes[0].pid)


def voice(options: argparse.Namespace, scratch: Path) -> Iterator[str]:
    with Speech() as stand_in:
        for count in VOICED:
            site = Installation(scratch / str(count), voice_api_key=KEY)
            site.run("run", head(options.articles, count, scratch), status=None)
            for name, engine in {"the stand-in": stand_in.url, "espeak-ng": "espeak-ng"}.items():
                site.environment["NANGDOK_VOICE_ENGINE"] = engine
                row = timed(f"`voice`, {name}", "{}", lambda site=site: site.run("voice"))
                newest = max((site.storage / "manifests").iterdir(), key=lambda path: path.stat().st_mtime_ns)
                minutes = sum(article["seconds"] for article in json.loads(newest.read_bytes())["articles"]) / 60
                yield row.format(f"{count} article(s), {minutes:.0f} minutes")

        site = Installation(scratch / "briefs", voice_engine=stand_in.url, voice_api_key=KEY)
        briefs = "".join(f'{{"id": {number}, "body": "비가 온다."}}\n' for number in range(BRIEFS))
        (site.folder / "briefs.jsonl").write_text(briefs, encoding="utf-8")
        site.run("run", "briefs.jsonl")
        for name in ("`voice`, the stand-in", "The same, all voiced already"):
            yield timed(name, f"{BRIEFS} articles of two words", lambda: site.run("voice"))


def noise(options: argparse.Namespace, scratch: Path) -> Iterator[str]:
    site = Installation(scratch)
    for count in SENTENCES:
        command = "noise", head(options.sentences, count, scratch), "--out", count
        yield timed("`noise`", f"{count:,} sentences", lambda command=command: site.run(*command))


PARTS = {"scripts": scripts, "voice": voice, "noise": noise}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("articles", type=Path)
    parser.add_argument("sentences", type=Path)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    options = parser.parse_args()
    # Never time, or write to, the installation that this shell is set up for.
    for name in [name for name in os.environ if name.startswith("NANGDOK_")]:
        del os.environ[name]
    print("| | Input | CPU s | Wall s |\n|---|---|---|---|")
    for part in options.parts:
        with tempfile.TemporaryDirectory() as scratch:
            for row in PARTS[part](options, Path(scratch)):
                print(row, flush=True)


if __name__ == "__main__":
    main()
