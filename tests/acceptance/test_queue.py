"""Articles through real Redis and real workers."""

import json
import signal
import socket

import pytest
import requests
from celery import Celery

import servers
from installation import Installation
from newsroom import body, write_articles
from servers import wait_for


@pytest.fixture
def context(tmp_path, redis_server):
    with Installation(tmp_path / "site", broker_url=redis_server.url, batch_characters=1500) as installation:
        yield installation


def test_workers_for_each_queue_store_what_run_stores_and_flower_shows_no_text(context, tmp_path):
    articles = write_articles(tmp_path / "news.jsonl", 40)
    for name in ("pipeline", "training", "workers"):
        (context.folder / f"{name}.py").write_text("raise SystemExit('imported from the working folder')")
    port = servers.free_port()
    context.start("flower", "--port", port)
    workers = [context.start("worker", "--queues", queues) for queues in ("split,control", "correct", "restyle,store")]
    wait_for(lambda: servers.listens(port))

    assert "40 stored" in context.run("enqueue", articles, "--wait").stdout
    alone = Installation(tmp_path / "alone")
    alone.run("run", articles, "--processes", 2)
    assert context.files() == alone.files()
    assert len(context.files()) == 120
    assert len(list(context.storage.glob("manifests/*.json"))) == 1

    tasks = requests.get(
        f"http://127.0.0.1:{port}/tasks/datatable?draw=1&start=0&length=500&search[value]=&order[0][column]=0&columns[0][data]=name&order[0][dir]=asc"
    ).json()["data"]
    assert {f"nangdok.{name}" for name in ("split", "correct", "restyle", "store")} <= {task["name"] for task in tasks}
    assert json.dumps(tasks, ensure_ascii=False).isascii()

    for worker in workers:
        worker.send_signal(signal.SIGTERM)
    assert [worker.wait(60) for worker in workers] == [0, 0, 0]
    assert not [
        line for line in context.log().splitlines() if line.startswith("{") and json.loads(line)["level"] == "error"
    ]


def test_what_was_accepted_with_redis_down_runs_once_it_is_back(context, redis_server, tmp_path):
    redis_server.stop()
    context.start("worker")
    done = context.run("enqueue", write_articles(tmp_path / "news.jsonl", 5), "--wait", status=1)
    assert "Cannot reach Redis" in done.stderr
    assert "5 pending" in done.stdout
    redis_server.start()
    wait_for(lambda: len(context.files()) == 15)


def test_a_redis_that_never_answers_does_not_hang_enqueue(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        context = Installation(tmp_path, broker_url=f"redis://127.0.0.1:{silent.getsockname()[1]}/0")
        assert (
            "Cannot reach Redis" in context.run("enqueue", write_articles(tmp_path / "news.jsonl", 1), status=1).stderr
        )


def test_an_urgent_article_passes_a_backfill_that_redis_holds_only_part_of(context, redis_server, tmp_path):
    context.call("enqueue", write_articles(tmp_path / "old.jsonl", 5000), "--backfill")
    assert 0 < redis_server.client().llen("split\x06\x166") < 250  # of about 500 batches
    context.call("enqueue", write_articles(tmp_path / "flash.jsonl", 1, "flash"), "--urgent")
    context.start("worker")
    flash = context.storage / "scripts/default/flash0.json"
    wait_for(lambda: len(list(flash.parent.glob("a*.json"))) > 1)
    assert flash.stat().st_mtime_ns <= min(path.stat().st_mtime_ns for path in flash.parent.glob("a*.json"))


def test_two_beats_ingest_once_and_another_system_can_ask_for_a_file(context, redis_server):
    (context.folder / "in").mkdir()
    (context.folder / "nangdok.toml").write_text('settle_seconds = 0\nlease_seconds = 3\n[sources]\nwire = "in"\n')
    write_articles(context.folder / "in/night.jsonl", 3)
    port = servers.free_port()
    for command in (["beat"], ["beat"], ["worker"], ["metrics", "--port", port]):
        context.start(*command)
    wait_for(lambda: len(context.files()) == 9 and context.log().count("nangdok.nightly") > 8)

    (context.folder / "in/flash.json").write_text(json.dumps({"id": "flash", "body": body(0)}))
    with Celery(broker=redis_server.url, set_as_current=False) as other:
        other.send_task(
            "nangdok.ingest", kwargs={"source": "wire", "file": "flash.json", "urgent": True}, queue="control"
        )
    wait_for(lambda: context.status()["scripts"] == 4)
    assert [job["counts"]["stored"] for job in context.status()["jobs"]] == [1, 3]
    assert "\nnangdok_scripts 4.0\n" in requests.get(f"http://127.0.0.1:{port}/metrics").text


def test_processes_that_start_together_create_one_ledger(tmp_path, database_url):
    with Installation(tmp_path, database_url=database_url) as context:
        assert [process.wait() for process in [context.start("status") for _ in range(4)]] == [0] * 4, context.log()
