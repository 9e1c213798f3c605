from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from desk import START, counts
from newsroom import record
from workers.articles import stages
from workers.errors import OutageError
from workers.ledger import dispatch, leases
from workers.ledger.schema import ARTICLES
from workers.queues import execution
from workers.tasks import Priority, Queue, Task


def test_of_many_claims_one_wins(desk):
    desk.submit(record())
    [batch] = desk.admit()
    with ThreadPoolExecutor(6) as pool:
        claims = list(pool.map(lambda _: leases.claim(desk.ledger, batch), range(12)))
    assert sum(claim is not None for claim in claims) == 1


def test_a_message_that_comes_again_does_nothing(desk):
    desk.submit(record())
    [batch] = desk.admit()
    assert execution.execute(desk.context, batch).task is Task.CORRECT
    assert execution.execute(desk.context, batch) is None


def test_a_lost_message_is_announced_again_after_a_lease_unless_its_queue_is_congested(desk):
    desk.submit(record())
    [batch] = desk.admit()
    desk.wait(seconds=59)
    assert desk.sweep() == []
    desk.wait(seconds=1)
    assert dispatch.sweep(desk.ledger, 1000, {(Queue.SPLIT, Priority.NORMAL)}) == []
    assert desk.sweep() == [batch]


def test_a_renewed_lease_outlasts_its_first_term(desk):
    desk.submit(record())
    lease = leases.claim(desk.ledger, *desk.admit())
    for _ in range(3):
        desk.wait(seconds=50)
        assert desk.sweep() == []
        assert leases.renew(desk.ledger, lease)


def test_a_worker_that_lost_its_lease_records_nothing(desk):
    job = desk.submit(record())
    [batch] = desk.admit()
    lease = leases.claim(desk.ledger, batch)
    desk.wait(seconds=60)
    assert desk.sweep() == [batch]
    assert not leases.renew(desk.ledger, lease)
    assert stages.run_stage(desk.context, lease, batch) is None
    desk.drain(job)
    assert counts(desk.report(job)) == {"stored": 1}


def test_an_article_that_kills_its_workers_is_parked_alone(desk):
    job = desk.submit(record("poison"), record("b"), record("c"))
    batches = desk.admit()
    poison = batches[0].keys[0]
    for _ in range(leases.MAX_ATTEMPTS):
        for batch in batches:
            if poison in batch.keys:
                leases.claim(desk.ledger, batch)  # and dies
            while batch and poison not in batch.keys:
                batch = execution.execute(desk.context, batch)
        desk.wait(seconds=60)
        batches = desk.sweep()
    desk.drain(job)
    [failure] = desk.report(job).failures
    assert (failure.id, failure.cause) == ("poison", "its worker died or hung in `split` 4 times")
    assert counts(desk.report(job)) == {"stored": 2, "failed": 1}


def test_an_outage_uses_up_no_attempts_and_shows_in_the_report(desk, tmp_path):
    job = desk.submit(record())
    batch = desk.bring_to(Task.STORE)
    (blocker := tmp_path / "nangdok-data/tts").parent.mkdir(exist_ok=True)
    blocker.touch()
    for _ in range(leases.MAX_ATTEMPTS + 1):
        with pytest.raises(OutageError):
            execution.execute(desk.context, batch)
        assert desk.sweep() == [batch]
    assert "Cannot use the storage" in desk.report(job).delay
    blocker.unlink()
    desk.drain(job)
    assert counts(desk.report(job)) == {"stored": 1}


def test_a_revision_that_arrives_under_a_lease_waits_for_it_and_then_wins(desk):
    first = desk.submit(record())
    batch = desk.bring_to(Task.STORE)
    lease = leases.claim(desk.ledger, batch)
    second = desk.submit(record(text="눈이 온다."))
    assert [each.task for each in desk.admit()] == [Task.MANIFEST]
    stages.run_stage(desk.context, lease, batch)
    desk.drain(first, second)
    assert (counts(desk.report(first)), counts(desk.report(second))) == ({"superseded": 1}, {"stored": 1})
    assert desk.text() == "눈이 옵니다."


@pytest.mark.parametrize("ending", ["expiry", "outage", "finish"])
def test_an_embargo_that_arrives_under_a_lease_holds_however_the_lease_ends(desk, ending):
    desk.submit(record())
    [batch] = desk.admit()
    lease = leases.claim(desk.ledger, batch)
    job = desk.submit(record(embargo_until=START + timedelta(hours=1)))
    if ending == "outage":
        leases.give_back(desk.ledger, lease, "away")
    if ending == "finish":
        stages.run_stage(desk.context, lease, batch)
    desk.wait(seconds=60)
    desk.drain(job)
    assert desk.script() is None
    desk.wait(hours=1)
    desk.drain(job)
    assert desk.text() == "비가 옵니다."


def test_only_a_window_of_a_backlog_is_announced_and_newer_classes_pass_it(desk, monkeypatch):
    monkeypatch.setitem(dispatch.WINDOW, ARTICLES, 8)
    desk.submit(*(record(f"old{number}", urgent=True) for number in range(30)), priority=Priority.BACKFILL)
    assert [(batch.priority, len(batch.keys)) for batch in desk.admit()] == [(Priority.BACKFILL, 8)]
    assert desk.admit() == []
    desk.submit(record("tonight"), record("flash", urgent=True))
    assert [(batch.priority, len(batch.keys)) for batch in desk.admit()] == [(Priority.URGENT, 1), (Priority.NORMAL, 1)]


def test_a_batch_is_bounded_by_characters(desk):
    desk.submit(*(record(str(number), "가" * size) for number, size in enumerate([30_000, 9_000, 2_000, 90_000, 5])))
    assert [len(batch.keys) for batch in desk.admit()] == [2, 1, 1, 1]
