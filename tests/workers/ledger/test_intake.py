from datetime import timedelta

import pytest

from desk import START, counts
from newsroom import record
from workers.ledger import jobs
from workers.records import Rejection

RAIN, SNOW, FOG = "비가 온다.", "눈이 온다.", "안개가 낀다."


def at(hour):
    return START - timedelta(days=1) + timedelta(hours=hour)


def test_the_same_article_again_does_no_work(desk):
    desk.run(record())
    job = desk.submit(record())
    assert counts(desk.report(job)) == {"unchanged": 1}
    assert [batch.task for batch in desk.admit()] == ["manifest"]


def test_two_jobs_that_wait_for_one_article_share_its_work(desk):
    first, second = desk.submit(record()), desk.submit(record())
    [batch] = desk.admit()
    desk.drain(first, second)
    assert len(batch.keys) == 1
    assert counts(desk.report(first)) == counts(desk.report(second)) == {"stored": 1}


def test_ids_and_sources_are_never_merged(desk):
    desk.run(record("7", RAIN), record("007", RAIN), record("A", SNOW), record("a", FOG))
    desk.run(record("7", SNOW), source="other")
    assert [desk.text(id_) for id_ in ("7", "007", "A", "a")] == [
        "비가 옵니다.",
        "비가 옵니다.",
        "눈이 옵니다.",
        "안개가 낍니다.",
    ]
    assert desk.text("7", "other") == "눈이 옵니다."


def test_undated_revisions_go_by_arrival_but_a_text_that_was_replaced_stays_so(desk):
    reports = [desk.run(record(text=text)) for text in (RAIN, SNOW, RAIN, FOG)]
    assert [report.replaced for report in reports] == [0, 1, 0, 1]
    assert "a revision has replaced this text" in reports[2].notes[0].cause
    assert (desk.text(), desk.script()["revision"]) == ("안개가 낍니다.", 3)


@pytest.mark.parametrize("together", [True, False])
@pytest.mark.parametrize("hours", [(1, 2, 3), (3, 2, 1), (2, 3, 1)])
def test_the_latest_update_time_wins_in_any_order(desk, hours, together):
    records = [record(text={1: RAIN, 2: SNOW, 3: FOG}[hour], updated_at=at(hour)) for hour in hours]
    for group in [records] if together else [[each] for each in records]:
        assert not desk.run(*group).failures
    assert desk.text() == "안개가 낍니다."


def test_records_that_cannot_be_ordered_are_held_with_a_cause_that_names_both(desk):
    report = desk.run(record(text=RAIN, origin="x.csv:2"), record(text=SNOW, origin="x.csv:9"), record("b"))
    assert counts(report) == {"stored": 1, "superseded": 1, "held": 1}
    [failure] = report.failures
    assert (failure.origin, failure.id, desk.script()) == ("x.csv:9", "a", None)
    assert "x.csv:2" in failure.cause


def test_a_repeated_record_in_one_job_is_no_error(desk):
    assert counts(desk.run(record(), record())) == {"stored": 1, "unchanged": 1}


def test_a_withdrawn_article_leaves_storage_and_its_old_text_does_not_bring_it_back(desk, tmp_path):
    desk.run(record(updated_at=at(1)))
    assert counts(desk.run(record(text="", withdrawn=True))) == {"withdrawn": 1}
    assert counts(desk.run(record(updated_at=at(1)))) == {"superseded": 1}
    assert not list(tmp_path.glob("nangdok-data/tts/scripts/*/*"))
    desk.wait(hours=1)
    desk.run(record(updated_at=desk.now))
    assert desk.text() == "비가 옵니다."


@pytest.mark.parametrize("order", [1, -1])
def test_a_withdrawal_outranks_an_undated_record_of_its_job(desk, order):
    assert not desk.run(*[record(), record(text="", withdrawn=True)][::order]).failures
    assert desk.script() is None


def test_an_embargoed_article_is_stored_at_its_time_and_its_job_does_not_wait(desk):
    report = desk.run(record(embargo_until=START + timedelta(hours=5)), record("b"))
    assert (report.state, counts(report)) == ("finished", {"embargoed": 1, "stored": 1})
    desk.wait(hours=4)
    assert desk.sweep() == []
    desk.wait(hours=1)
    desk.drain(report.job)
    assert counts(desk.report(report.job)) == {"stored": 2}


def test_a_bad_record_and_a_foreign_text_fail_alone(desk):
    report = desk.run(record("en", "It will rain tomorrow."), Rejection(origin="x.csv:3", cause="no body"), record())
    assert counts(report) == {"stored": 1, "failed": 2}
    assert {(f.origin, f.cause) for f in report.failures} == {
        ("x.csv:3", "no body"),
        ("desk.jsonl:en", "the body has no Korean prose"),
    }


def test_a_script_that_has_left_storage_is_made_again(desk, tmp_path):
    desk.run(record())
    (tmp_path / "nangdok-data/tts/scripts/wire/a.json").unlink()
    assert counts(desk.run(record())) == {"stored": 1}
    assert desk.text() == "비가 옵니다."


def test_a_job_whose_reader_was_killed_says_so(desk):
    job = jobs.start(desk.ledger, "articles", source="wire")
    desk.wait(minutes=11)
    desk.drain(job)
    assert [failure.cause for failure in desk.report(job).failures] == [jobs.INTERRUPTED]


@pytest.mark.parametrize(
    "successor", [record(text="Rain."), record(text=SNOW, embargo_until=START + timedelta(days=1))]
)
def test_a_withdrawal_is_carried_out_even_if_what_follows_it_is_not_stored(desk, successor):
    desk.run(record())
    desk.drain(desk.submit(record(text="", withdrawn=True)), desk.submit(successor))
    assert desk.script() is None


def test_text_that_turns_out_to_be_embargoed_leaves_the_air_until_its_time(desk):
    desk.run(record())
    job = desk.run(record(embargo_until=START + timedelta(hours=1))).job
    assert desk.script() is None
    desk.wait(hours=1)
    desk.drain(job)
    assert (desk.text(), counts(desk.report(job))) == ("비가 옵니다.", {"stored": 1})


def test_a_record_of_the_same_time_as_its_withdrawal_stays_withdrawn(desk):
    for each in (record(updated_at=at(1)), record(text="", withdrawn=True, updated_at=at(1)), record(updated_at=at(1))):
        desk.run(each)
    assert desk.script() is None


def test_an_old_record_has_a_vanished_script_made_again_from_the_latest_text(desk, tmp_path):
    desk.run(record(text=SNOW, updated_at=at(2)))
    (tmp_path / "nangdok-data/tts/scripts/wire/a.json").unlink()
    desk.run(record(updated_at=at(1)))
    assert desk.text() == "눈이 옵니다."
