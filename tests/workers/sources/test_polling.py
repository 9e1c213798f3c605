import os
import random
from datetime import timedelta
from pathlib import Path

import pytest

from desk import counts
from sources import STORY, feed, ingest, line, poll, put, withdrawal
from workers.articles import ingestion, submission
from workers.ledger import dispatch, last_runs, leases, upkeep
from workers.sources import folders, polling
from workers.sources.listing import Listing
from workers.sources.polling import Poller
from workers.sources.reading import Reading, Scope
from workers.tasks import Task


def eager(url="in"):
    return {"wire": {"url": url, "poll_seconds": 2}}


def test_by_default_withdrawals_and_revisions_are_taken_at_once_and_new_articles_at_night(open_desk, location):
    desk = open_desk(sources={"wire": location}, settle_seconds=0)
    put(location, "1.jsonl", line("a") + line("b"))
    assert poll(desk) is None
    assert counts(*ingest(desk)) == {"stored": 2}
    put(location, "2.jsonl", withdrawal("a") + line("b", "눈이 온다.") + line("c"))
    assert counts(poll(desk)) == {"withdrawn": 1, "stored": 1}
    assert (desk.text("a"), desk.text("b"), desk.text("c")) == (None, "눈이 옵니다.", None)
    assert poll(desk) is None
    assert counts(*ingest(desk)) == {"stored": 1}
    assert counts(*ingest(desk)) == {}


def test_an_article_that_was_withdrawn_before_its_night_never_airs(open_desk):
    desk = open_desk(sources={"wire": "in"}, settle_seconds=0)
    put("in", "1.jsonl", line("a") + line("b", updated="2027-03-02T10:00:00+09:00"))
    poll(desk)
    put("in", "2.jsonl", withdrawal("a") + withdrawal("b"))
    poll(desk)
    ingest(desk)
    assert (desk.script("a"), desk.script("b")) == (None, None)


def test_a_retraction_by_title_is_taken_at_once_even_if_its_article_waits_for_the_night(open_desk):
    desk = open_desk(sources={"wire": "in"}, settle_seconds=0)
    put("in", "1.jsonl", line("a", title="전기버스 운행"))
    ingest(desk)
    put("in", "2.jsonl", line("b", title="제설차 도입"))
    put("in", "3.jsonl", line("x", title="[전문취소] 전기버스 운행") + line("y", title="[전문취소] 제설차 도입"))
    assert counts(poll(desk)) == {"withdrawn": 1, "unmatched": 1}
    ingest(desk)
    assert (desk.script("a"), desk.script("b")) == (None, None)


def test_an_embargo_that_moves_only_the_publication_time_is_a_revision(open_desk):
    desk = open_desk(sources={"wire": "in"}, settle_seconds=0)
    put("in", "1.jsonl", line("a", updated="2027-03-02T10:00:00+09:00", published="2027-03-02T09:00:00+09:00"))
    ingest(desk)
    assert desk.script("a")
    put("in", "1.jsonl", line("a", updated="2027-03-02T10:00:00+09:00", published="2027-03-09T09:00:00+09:00"))
    poll(desk)
    assert desk.script("a") is None


def test_an_idle_poll_opens_no_file_starts_no_job_and_logs_nothing(open_desk, location, monkeypatch, caplog):
    desk = open_desk(sources=eager(location), settle_seconds=0)
    put(location, "2027/1.jsonl", line("a"))
    assert counts(poll(desk)) == {"stored": 1}
    monkeypatch.setattr(Listing, "open", None)
    with caplog.at_level("INFO", "workers"):
        assert poll(desk) is None
    assert caplog.messages == []
    assert len(list(Path("nangdok-data/tts/manifests").iterdir())) == 1


def test_a_poll_sees_a_file_that_is_replaced_under_its_old_time_and_size(open_desk):
    desk = open_desk(sources=eager())
    for id_ in "ab":
        put("in", "news.jsonl", line(id_))
        os.utime("in/news.jsonl", (1, 1))
        assert counts(poll(desk)) == {"stored": 1}


def test_a_file_that_is_being_written_gives_its_whole_withdrawals_and_the_rest_later(open_desk, monkeypatch):
    desk = open_desk(sources=eager(), settle_seconds=3600)
    put("in", "night.jsonl", line("1") + line("12") + line("123"))
    ingest(desk, file="night.jsonl")
    monkeypatch.setattr(folders.time, "sleep", None)
    rows = f"status,body,id\nusable,{STORY},new\ncanceled,,1\ncanceled,,12"
    put("in", "day.csv", rows.encode())
    assert counts(poll(desk)) == {"withdrawn": 1}
    put("in", "day.csv", f"{rows}3\n".encode())
    assert counts(poll(desk)) == {"withdrawn": 1}
    assert [bool(desk.script(id_)) for id_ in ("1", "12", "123", "new")] == [False, True, False, False]
    os.utime("in/day.csv", (1, 1))
    assert counts(poll(desk)) == {"stored": 1}


def test_a_file_that_is_caught_half_rewritten_does_not_send_its_old_records_again(open_desk):
    desk = open_desk(sources=eager())
    put("in", "day.jsonl", line("a") + line("b"))
    ingest(desk, file="day.jsonl")
    put("in", "day.jsonl", line("a"))
    assert poll(desk) is None
    put("in", "day.jsonl", line("a") + line("b") + line("c"))
    os.utime("in/day.jsonl", (1, 1))
    assert counts(poll(desk)) == {"stored": 1}


def test_a_file_from_a_clock_that_is_ahead_settles_too(open_desk, monkeypatch):
    desk = open_desk(sources=eager())
    put("in", "news.jsonl", line("a"))
    now = folders.time.time()
    os.utime("in/news.jsonl", (now + 9000, now + 9000))
    assert poll(desk) is None
    monkeypatch.setattr(folders.time, "time", lambda: now + 600)
    assert counts(poll(desk)) == {"stored": 1}


def test_a_lasting_or_flickering_fault_is_reported_once(open_desk, caplog):
    desk = open_desk(sources=eager())
    assert "does not exist" in poll(desk).failures[0].cause
    desk.wait(days=1)
    assert (poll(desk), polling.count_faults(desk.context, "wire")) == (None, 1)
    Path("in").mkdir()
    assert (poll(desk), polling.count_faults(desk.context, "wire")) == (None, 0)
    Path("in").rmdir()
    assert poll(desk) is None
    assert caplog.text.count("does not exist") == 1
    Path("in").mkdir()
    poll(desk)
    desk.wait(hours=2)
    Path("in").rmdir()
    assert "does not exist" in poll(desk).failures[0].cause


def test_a_broken_line_is_reported_by_one_poll_and_again_at_night(open_desk):
    desk = open_desk(sources=eager(), settle_seconds=0)
    put("in", "day.jsonl", line("a") + b"{broken\n")
    assert counts(poll(desk)) == {"stored": 1, "failed": 1}
    put("in", "day.jsonl", line("a") + b"{broken\n" + line("b"))
    assert counts(poll(desk)) == {"stored": 1}
    assert counts(*ingest(desk)) == {"failed": 1}


def test_a_pipe_in_the_folder_does_not_hang_a_poll(open_desk):
    put("in", "news.jsonl", line("a"))
    os.mkfifo("in/pipe.jsonl")
    assert counts(poll(open_desk(sources=eager(), settle_seconds=0))) == {"stored": 1, "failed": 1}


def test_polls_make_up_for_a_night_that_failed_and_then_leave_new_articles_again(open_desk):
    desk = open_desk(sources={"wire": "in"}, settle_seconds=0)
    assert ingest(desk)[0].failures
    put("in", "1.jsonl", line("a"))
    assert counts(poll(desk)) == {"stored": 1}
    put("in", "2.jsonl", line("b"))
    assert poll(desk) is None


def test_polls_do_not_make_up_for_a_night_that_was_cancelled(open_desk):
    desk = open_desk(sources={"wire": "in"}, settle_seconds=0)
    put("in", "1.jsonl", line("a"))
    [job] = ingestion.start(desk.ledger, desk.context.settings, ["wire"])
    upkeep.cancel(desk.ledger, job)
    with pytest.raises(Exception, match="cancelled"):
        ingestion.read_source(desk.context, job, "wire", None)
    assert poll(desk) is None


def test_beside_a_full_reading_a_poll_takes_only_withdrawals(open_desk):
    desk = open_desk(sources=eager(), settle_seconds=0)
    put("in", "1.jsonl", line("a"))
    poll(desk)
    ingestion.start(desk.ledger, desk.context.settings, ["wire"])
    [batch] = [batch for batch in dispatch.admit(desk.ledger, 1000) if batch.task is Task.READ_SOURCE]
    leases.claim(desk.ledger, batch)
    put("in", "2.jsonl", withdrawal("a") + line("b"))
    assert counts(poll(desk)) == {"withdrawn": 1}


def test_polls_of_many_workers_neither_overlap_nor_come_early(open_desk, database_url):
    desk = open_desk(database_url=database_url, sources=eager(), settle_seconds=0)
    put("in", "1.jsonl", line("a"))
    assert last_runs.claim_poll(desk.ledger, "wire", timedelta(seconds=2))
    assert poll(desk) is None
    desk.wait(seconds=60)  # The process that held the claim has died.
    assert poll(desk, drain=False)
    put("in", "2.jsonl", line("b"))
    assert Poller(desk.context, "wire").poll() is None
    desk.wait(seconds=12)
    assert polling.seconds_overdue(desk.context, "wire") == 10
    assert Poller(desk.context, "wire").poll()


@pytest.mark.parametrize("is_feed", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_under_any_mix_of_readings_each_record_is_submitted_exactly_once(open_desk, web, monkeypatch, seed, is_feed):
    choose, written, submitted = random.Random(seed), [], []
    desk = open_desk(sources={"wire": f"{web.url}/0" if is_feed else "in"}, settle_seconds=0)
    reader = ingestion.reader_of(desk.context.settings.sources["wire"])
    # Only the reading is under test. The ledger is taken to have the even ids already.
    monkeypatch.setattr(submission, "submit", lambda *given: submitted.extend(item.id for item in given[3]))
    monkeypatch.setattr(polling.seen_inputs, "known_articles", lambda *given: {i for i in given[2] if int(i) % 2 == 0})

    for scope in [*choose.choices(list(Scope), k=11), Scope.FULL]:
        written += [str(len(written) + number) for number in range(choose.randint(not written, 3))]
        pages = [written[::-1][start : start + 3] for start in range(0, len(written), 3)]
        for number, ids in enumerate(pages):
            next_page = f"/{number + 1}" if ids is not pages[-1] else None
            web.pages[f"/{number}"] = 200, {}, feed(*((id_, STORY) for id_ in ids), next_page=next_page)
        for start in range(0, len(written), 5):
            put("in", f"{start}.jsonl", b"".join(map(line, written[start : start + 5])))
        reader.read(Reading(desk.context, "wire", scope, job_key=1))
    assert sorted(submitted) == sorted(written)
