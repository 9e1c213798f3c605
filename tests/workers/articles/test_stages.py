from dataclasses import dataclass

import pytest

from desk import counts
from newsroom import record
from pipeline.edits import Proposal, Step
from workers.errors import OutageError, UnfitError
from workers.ledger.leases import MAX_ATTEMPTS
from workers.model_registry import TRIAL
from workers.queues import execution
from workers.tasks import Batch, Task


@dataclass
class Fussy:
    """An engine with little memory, and one word that breaks it."""

    version = "fussy"

    def propose(self, sentences, facts=None):
        if len(sentences) > 2:
            raise MemoryError
        if any("독" in sentence for sentence in sentences):
            raise ZeroDivisionError("a bug")
        return [Proposal() for _ in sentences]


def test_a_batch_shrinks_to_fit_and_a_poison_article_fails_alone(open_desk, monkeypatch):
    desk = open_desk()
    monkeypatch.setattr(desk.context.models, "load", lambda *_: Fussy())
    report = desk.run(*(record(str(number)) for number in range(9)), record("poison", "독이 든 기사다."))
    assert counts(report) == {"stored": 9, "failed": 1}
    assert [(failure.id, failure.cause) for failure in report.failures] == [("poison", "ZeroDivisionError: a bug")]


def test_stages_under_one_lease_store_what_single_stages_do(open_desk):
    desk = open_desk()
    items = record("a", "한도윤(45) 씨는 몇일 뒤 돌아왔다."), record("b", "No Korean here."), record("c")
    together = desk.run(*items, source="together")
    desk.submit(*items, source="singly")
    execution.execute(desk.context, desk.bring_to(Task.STORE))

    assert counts(together) == {"stored": 2, "failed": 1}
    assert "며칠" in desk.script("a", "together")["sentences"][0]["speech"]
    for id_ in "ac":
        assert desk.script(id_, "together") == desk.script(id_, "singly") | {"source": "together"}


def test_a_model_that_cannot_load_fails_no_article(open_desk):
    desk = open_desk(correct_model="absent")
    job = desk.submit(record())
    with pytest.raises(OutageError, match="no model 'absent'"):
        desk.drain(job)
    assert counts(desk.report(job)) == {"pending": 1}


@dataclass
class OnACard:
    """An engine that raises an error when it is given more than `room` sentences of articles."""

    error: str
    room: int
    version = "card"

    def propose(self, sentences, facts=None):
        import torch

        if len(sentences) > self.room and sentences != [TRIAL]:
            raise getattr(torch, self.error)("CUDA says no")
        return [Proposal() for _ in sentences]


def test_a_batch_that_does_not_fit_the_card_is_halved(open_desk, monkeypatch):
    desk = open_desk()
    monkeypatch.setattr(desk.context.models, "load", lambda *_: OnACard("OutOfMemoryError", room=1))
    assert counts(desk.run(record("a"), record("b"), record("c"))) == {"stored": 3}


def test_a_card_with_no_room_for_one_article_fails_none(open_desk, monkeypatch):
    desk = open_desk()
    monkeypatch.setattr(desk.context.models, "load", lambda *_: OnACard("OutOfMemoryError", room=0))
    job = desk.submit(record("a"), record("b"))
    for _ in range(MAX_ATTEMPTS + 1):
        with pytest.raises(UnfitError, match="OutOfMemoryError"):
            desk.drain(job)
    assert counts(desk.report(job)) == {"pending": 2}


def test_an_article_that_breaks_a_sound_card_every_time_is_parked_with_the_error(open_desk, monkeypatch):
    desk = open_desk()
    monkeypatch.setattr(desk.context.models, "load", lambda *_: OnACard("AcceleratorError", room=0))
    job = desk.submit(record())
    for _ in range(MAX_ATTEMPTS):
        with pytest.raises(UnfitError):
            desk.drain(job)
    desk.drain(job)
    [failure] = desk.report(job).failures
    assert failure.cause.endswith("AcceleratorError: CUDA says no")


def test_a_worker_takes_on_only_the_stages_whose_light_engines_it_has_loaded(open_desk, monkeypatch):
    models, batch = open_desk().context.models, Batch(Task.SPLIT, (1, 2))
    monkeypatch.setattr(models, "load", lambda *_: Fussy())
    models.engine(Step.RESTYLE)
    assert execution.done_with(batch, models.has_light) == ()
    models.engine(Step.CORRECT)
    assert execution.done_with(batch, models.has_light) == (Task.CORRECT, Task.RESTYLE)
    assert execution.done_with(Batch(Task.SPLIT, (1,)), models.has_light) == ()

    monkeypatch.setattr(models, "active", lambda step: "cmp" if step is Step.RESTYLE else "default")
    assert execution.done_with(batch, models.has_light) == (Task.CORRECT,)  # `split` does not load what was promoted.
    models.engine(Step.RESTYLE)
    assert execution.done_with(batch, models.has_light) == (Task.CORRECT,)
