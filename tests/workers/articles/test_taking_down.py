"""Nothing delays a removal from the air."""

from datetime import timedelta
from pathlib import Path

import pytest

from desk import START, counts
from newsroom import record
from workers.articles import stages, submission
from workers.ledger import articles, leases
from workers.ledger.upkeep import Selection
from workers.queues import execution
from workers.storage import formats
from workers.tasks import STAGES, Task

WITHDRAWAL = record(text="", withdrawn=True)


def test_a_withdrawal_takes_script_and_audio_down_as_it_is_accepted_with_no_worker(desk):
    desk.run(record())
    Path("nangdok-data/tts/scripts/wire/a.wav").touch()
    assert counts(desk.report(desk.submit(WITHDRAWAL))) == {"withdrawn": 1}
    assert not list(Path("nangdok-data/tts/scripts/wire").iterdir())


@pytest.mark.parametrize("stage", STAGES)
def test_a_withdrawal_does_not_wait_for_a_batch_that_hangs(desk, stage):
    desk.run(record())
    job = desk.submit(record(text="눈이 온다."), record("b"))
    batch = desk.bring_to(stage)
    lease = leases.claim(desk.ledger, batch)
    desk.submit(WITHDRAWAL)
    assert desk.script() is None

    stages.run_stage(desk.context, lease, batch)
    desk.drain(job)
    assert (desk.script(), desk.text("b")) == (None, "비가 옵니다.")


def test_a_writer_that_has_passed_its_last_check_cannot_undo_a_withdrawal(desk, monkeypatch):
    desk.run(record())
    job = desk.submit(record(text="눈이 온다."), record("b"))
    batch, publish = desk.bring_to(Task.STORE), desk.context.storage.publish

    def withdraw_then_publish(token, groups):
        monkeypatch.setattr(desk.context.storage, "publish", publish)
        desk.submit(WITHDRAWAL)
        publish(token, groups)

    monkeypatch.setattr(desk.context.storage, "publish", withdraw_then_publish)
    execution.execute(desk.context, batch)
    assert desk.script() is None
    desk.drain(job)
    assert desk.text("b") == "비가 옵니다."


@pytest.mark.parametrize(
    "revisions",
    [[record(text="Rain.")], [record(text="눈이 온다."), record(text="눈", embargo_until=START + timedelta(days=1))]],
)
def test_a_first_script_that_was_written_but_never_recorded_leaves_the_air_too(desk, monkeypatch, revisions):
    job, finish = desk.submit(record()), articles.finish

    def revise_then_finish(*arguments):
        monkeypatch.setattr(articles, "finish", finish)
        desk.submit(revisions[0])
        finish(*arguments)

    monkeypatch.setattr(articles, "finish", revise_then_finish)
    execution.execute(desk.context, desk.bring_to(Task.STORE))
    desk.drain(job, desk.submit(*revisions[1:]))
    assert desk.script() is None


def test_a_withdrawal_does_not_wait_for_a_worker_that_hangs_after_writing_the_first_script(desk, monkeypatch):
    desk.submit(record())
    batch = desk.bring_to(Task.STORE)
    with monkeypatch.context() as patch:
        patch.setattr(articles, "finish", lambda *_: None)
        execution.execute(desk.context, batch)
    assert desk.script()
    desk.submit(WITHDRAWAL)
    assert desk.script() is None


def test_a_process_that_sees_other_storage_leaves_the_removal_to_the_workers(open_desk):
    desk = open_desk()
    desk.run(record())
    job = open_desk(storage_url="unmounted").submit(WITHDRAWAL)
    assert counts(desk.report(job)) == {"pending": 1}
    desk.drain(job)
    assert desk.script() is None


def test_a_removal_is_never_given_up(open_desk):
    desk = open_desk()
    desk.run(record())
    job = open_desk(storage_url="unmounted").submit(WITHDRAWAL)
    for _ in range(leases.MAX_ATTEMPTS + 1):
        leases.claim(desk.ledger, *desk.sweep())  # and dies
        desk.wait(seconds=60)
    desk.drain(job)
    assert counts(desk.report(job)) == {"withdrawn": 1}


def test_an_error_in_rendering_one_script_fails_it_alone_and_leaves_its_current_script(open_desk, monkeypatch):
    desk, files_of = open_desk(), formats.files_of
    desk.run(record("a"), record("b"))
    monkeypatch.setattr(formats, "files_of", lambda *given: 1 / 0 if given[2] == "a" else files_of(*given))
    desk.drain(job := submission.reprocess(desk.context, Selection()))
    assert counts(desk.report(job)) == {"unchanged": 1, "failed": 1}
    assert desk.text() == "비가 옵니다."
