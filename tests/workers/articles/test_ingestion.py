import gzip
import os

import pytest

import servers
from desk import counts
from sources import STORY, feed, ingest, line, put
from workers.articles import ingestion
from workers.errors import NangdokError
from workers.sources import folders, http


def test_only_new_and_changed_files_are_read(open_desk, location):
    desk = open_desk(sources={"wire": location}, settle_seconds=0)
    put(location, "2027/03/monday.jsonl", line("a"))
    put(location, "tuesday.jsonl.part", line("half"))
    assert counts(*ingest(desk)) == {"stored": 1}
    assert counts(*ingest(desk)) == {}
    put(location, "2027/03/monday.jsonl", line("a", "눈이 온다."))
    put(location, "tuesday.jsonl", line("b"))
    assert counts(*ingest(desk)) == {"stored": 2}
    assert desk.text() == "눈이 옵니다."


def test_a_file_is_known_by_its_content_and_not_by_its_time(open_desk, tmp_path):
    desk = open_desk(sources={"wire": "in"})
    for id_ in "ab":
        put("in", "news.jsonl", line(id_))
        os.utime(tmp_path / "in/news.jsonl", (1, 1))
        assert counts(*ingest(desk)) == {"stored": 1}


def test_a_file_that_is_still_being_written_waits(open_desk, tmp_path, monkeypatch):
    desk = open_desk(sources={"wire": "in"})
    put("in", "whole.jsonl", line("whole"))
    put("in", "growing.jsonl", line("a"))
    monkeypatch.setattr(folders.time, "sleep", lambda _: put("in", "growing.jsonl", line("a") + line("b")))
    assert counts(*ingest(desk)) == {"stored": 1}
    assert desk.script("a") is None
    monkeypatch.setattr(folders.time, "sleep", lambda _: None)
    assert counts(*ingest(desk)) == {"stored": 2}


def test_a_named_file_is_read_at_once_and_must_lie_in_its_source(open_desk, tmp_path):
    desk = open_desk(sources={"wire": "in"}, settle_seconds=3600)
    put("in", "flash.jsonl", line("a"))
    (tmp_path / "secret.jsonl").write_bytes(line("secret"))
    assert counts(*ingest(desk, file="flash.jsonl")) == {"stored": 1}
    [report] = ingest(desk, file="../secret.jsonl")
    assert "has no file" in report.failures[0].cause
    with pytest.raises(NangdokError, match="No source is named"):
        ingest(desk, "elsewhere")


def test_each_night_starts_once_however_many_ask_and_a_missed_one_catches_up(open_desk, database_url):
    desk = open_desk(database_url=database_url, sources={"a": "in", "b": "in"}, nightly_at="02:30")  # at noon in Seoul

    def started():
        return len(ingestion.start_nightly(desk.ledger, desk.context.settings))

    assert [started(), started()] == [2, 0]
    desk.wait(hours=14, minutes=29)
    assert started() == 0
    desk.wait(minutes=1)
    assert [started(), started()] == [2, 0]
    desk.wait(days=3, hours=7)
    assert [started(), started()] == [2, 0]


def test_a_feed_gives_only_new_and_revised_items(open_desk, web):
    desk = open_desk(sources={"wire": f"{web.url}/rss"})
    web.pages["/rss"] = 200, {}, feed(("a", STORY), ("b", STORY))
    assert counts(*ingest(desk)) == {"stored": 2}
    web.pages["/rss"] = (
        200,
        {"Content-Encoding": "gzip"},
        gzip.compress(feed(("a", "눈이 온다."), ("b", STORY), ("c", STORY))),
    )
    assert counts(*ingest(desk)) == {"stored": 2}
    assert desk.text() == "눈이 옵니다."


def test_dead_sources_are_explained_and_stop_no_other(open_desk, web):
    web.pages["/moved"] = 302, {"Location": f"{web.url}/elsewhere"}, b""
    web.pages["/broken"] = 500, {}, b""
    web.pages["/huge"] = 200, {"Content-Encoding": "gzip"}, gzip.compress(b" " * (http.PAGE_BYTES + 1))
    sources = {name: f"{web.url}/{name}" for name in ("moved", "broken", "huge")}
    sources |= {
        "down": f"http://desk:hunter2@127.0.0.1:{servers.free_port()}/rss?key=hunter2",
        "absent": "absent",
        "wire": "in",
    }
    put("in", "news.jsonl", line("a"))
    *dead, alive = ingest(open_desk(sources=sources, settle_seconds=0))
    causes = [report.failures[0].cause for report in dead]
    for cause, expected in zip(
        causes, ("has moved", "500", "over the limit", "refused", "does not exist"), strict=True
    ):
        assert expected in cause
    assert "hunter2" not in causes[3]
    assert "/elsewhere" not in [request.path for request in web.asked]
    assert counts(alive) == {"stored": 1}


def test_a_line_added_to_a_file_brings_back_nothing_that_was_withdrawn_since(open_desk):
    desk = open_desk(sources={"wire": "in"}, settle_seconds=0)
    put("in", "day.jsonl", line("a"))
    ingest(desk)
    put("in", "kill.jsonl", b'{"id": "a", "status": "canceled"}')
    ingest(desk)
    for lines in (line("a") + line("b"), line("a") + line("b") + line("c")):
        put("in", "day.jsonl", lines)
        assert counts(*ingest(desk)) == {"stored": 1}
    assert desk.script("a") is None


def test_a_file_that_is_overwritten_with_an_earlier_text_does_not_undo_its_correction(open_desk):
    desk = open_desk(sources={"wire": "in"}, settle_seconds=0)
    for body, outcome in (("비가 온다.", "stored"), ("눈이 온다.", "stored"), ("비가 온다.", "superseded")):
        put("in", "today.jsonl", line("a", body))
        assert counts(*ingest(desk)) == {outcome: 1}


def test_a_name_in_cp949_is_read_and_so_is_a_rejected_file_once_its_columns_are_named(open_desk):
    put("in", os.fsdecode("기사.csv".encode("cp949")), "id,글\na,비가 온다.\n".encode())
    assert counts(*ingest(open_desk(sources={"wire": "in"}, settle_seconds=0))) == {"failed": 1}
    named = {"wire": {"url": "in", "columns": {"body": "글"}}}
    assert counts(*ingest(open_desk(sources=named, settle_seconds=0))) == {"stored": 1}


def test_a_folder_that_cannot_be_entered_is_named_and_the_rest_is_read(open_desk, monkeypatch):
    put("in", "locked/a.jsonl", line("a"))
    put("in", "open/b.jsonl", line("b"))
    scandir = os.scandir

    def refusing(path):  # Permissions would not stop root.
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    [report] = ingest(open_desk(sources={"wire": "in"}, settle_seconds=0))
    assert counts(report) == {"stored": 1, "failed": 1}
    assert report.failures[0].origin.endswith("locked")
