"""One suite for a folder and for S3."""

import json
import xml.etree.ElementTree as ET

import pytest
from hypothesis import given
from hypothesis import strategies as st

from desk import counts
from newsroom import record
from workers.articles import publishing
from workers.errors import NangdokError, OutageError
from workers.ledger import leases, reports
from workers.queues import execution
from workers.storage import formats
from workers.storage.files import Storage, open_location
from workers.tasks import Task


@pytest.fixture
def desk(open_desk, location):
    return open_desk(storage_url=location)


def listing(location):
    fs, root = open_location(location)
    return sorted(path.removeprefix(f"{root}/") for path in fs.find(root))


def test_a_job_leaves_three_files_an_article_and_a_manifest(desk, location):
    desk.run(record(text="홍길동 기자 = 버스 3대가 온다.", title="[속보] 버스 <3대>"), record("en", "Rain."))
    manifest, *scripts = listing(location)
    assert scripts == ["scripts/wire/a.json", "scripts/wire/a.ssml", "scripts/wire/a.txt"]

    script = desk.script()
    assert (script["format_version"], script["id"], script["title"]) == (1, "a", "[속보] 버스 <3대>")
    assert [removal["text"] for removal in script["removed"]] == ["[속보]", "홍길동 기자 ="]
    assert set(script["models"]) == {"clean", "correct", "restyle"}
    spoken = [script["headline"]["speech"], "버스 세 대가 옵니다."]
    assert desk.context.storage.read(scripts[2]).decode() == f"{spoken[0]}\n\n{spoken[1]}\n"
    assert [s.text for s in ET.fromstring(desk.context.storage.read(scripts[1])).iterfind(".//{*}s")] == spoken

    assert json.loads(desk.context.storage.read(manifest))["articles"] == [
        {"id": "a", "origin": "desk.jsonl:a", "outcome": "stored", "script": "scripts/wire/a.json"},
        {"id": "en", "origin": "desk.jsonl:en", "outcome": "failed", "cause": "the body has no Korean prose"},
    ]


def test_any_id_stays_a_name(desk, location):
    ids = ["../x", "/etc/x", ".", "a/b", "a_b", "A_B", "a*[b]", "가" * 500, "x?y#z"]
    desk.run(*map(record, ids), source="../..")
    assert [desk.script(id_, "../..")["id"] for id_ in ids] == ids
    assert {path.count("/") for path in listing(location) if path.startswith("scripts/")} == {2}


@given(st.text(min_size=1), st.text(min_size=1))
def test_different_ids_get_different_short_names_whatever_the_case(first, second):
    names = [formats.stem_of("wire", id_).removeprefix("scripts/wire/") for id_ in (first, second)]
    assert (names[0].lower() == names[1].lower()) == (first == second)
    assert all(len(name.encode()) < 240 and "/" not in name and "." not in name for name in names)


def test_a_worker_that_freezes_after_its_last_check_cannot_overwrite_a_newer_script(desk, location, monkeypatch):
    desk.submit(record())
    batch = desk.bring_to(Task.STORE)
    publish = desk.context.storage.publish

    def freeze_then_publish(token, groups):
        monkeypatch.setattr(desk.context.storage, "publish", publish)
        desk.wait(seconds=60)
        desk.run(record(text="눈이 온다."))
        publish(token, groups)

    monkeypatch.setattr(desk.context.storage, "publish", freeze_then_publish)
    execution.execute(desk.context, batch)
    assert desk.text() == "눈이 옵니다."
    assert desk.context.storage.read("scripts/wire/a.txt").decode() == "눈이 옵니다.\n"
    assert not [path for path in listing(location) if path.startswith(".")]


def test_the_sweeper_restores_a_script_that_a_frozen_withdrawal_deleted(desk, monkeypatch):
    desk.submit(record(text="", withdrawn=True))
    [batch] = desk.admit()
    remove = desk.context.storage.remove

    def freeze_then_remove(groups):
        monkeypatch.setattr(desk.context.storage, "remove", remove)
        desk.wait(seconds=60)
        assert counts(desk.run(record(updated_at=desk.now))) == {"stored": 1}
        remove(groups)

    monkeypatch.setattr(desk.context.storage, "remove", freeze_then_remove)
    execution.execute(desk.context, batch)
    assert desk.script() is None
    publishing.reconcile(desk.context)
    execution.execute(desk.context, desk.bring_to(Task.STORE))
    assert desk.text() == "비가 옵니다."
    desk.drain(repair := reports.recent_jobs(desk.ledger, 1)[0])
    assert (desk.report(repair).kind, counts(desk.report(repair))) == ("repair", {"stored": 1})
    publishing.reconcile(desk.context)
    assert desk.admit() == []


def test_the_sweeper_reads_an_audited_script_again_only_when_its_files_have_changed(desk, monkeypatch):
    job = desk.submit(record())
    leases.claim(desk.ledger, desk.bring_to(Task.STORE))
    desk.wait(seconds=60)
    desk.drain(job)
    storage, reads = desk.context.storage, []
    monkeypatch.setattr(storage, "read", lambda path, read=storage.read: reads.append(path) or read(path))
    for _ in range(3):
        publishing.reconcile(desk.context)
    assert (len(reads), desk.admit()) == (3, [])

    storage.stage("late", {"scripts/wire/a.txt": ["눈이 옵니다.\n".encode()]})  # as long as the right text
    storage.publish("late", [["scripts/wire/a.txt"]])
    publishing.reconcile(desk.context)
    desk.drain(reports.recent_jobs(desk.ledger, 1)[0])
    assert storage.read("scripts/wire/a.txt").decode() == "비가 옵니다.\n"


def test_a_withdrawal_removes_all_three_files(desk, location):
    desk.run(record())
    desk.run(record(text="", withdrawn=True))
    assert not [path for path in listing(location) if path.startswith("scripts/")]


def test_a_bucket_that_does_not_exist_is_an_outage(bucket):
    with pytest.raises(OutageError, match="Cannot use the storage"):
        Storage(f"{bucket}-absent/tts").stage("token", {"a": [b"a"]})


def test_another_scheme_is_refused():
    with pytest.raises(NangdokError, match="neither a folder nor"):
        Storage("ftp://127.0.0.1/tts")
