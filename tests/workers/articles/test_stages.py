from dataclasses import dataclass

import pytest

from desk import counts
from newsroom import record
from pipeline.edits import Proposal
from workers.errors import OutageError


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


def test_a_model_that_cannot_load_fails_no_article(open_desk):
    desk = open_desk(correct_model="absent")
    job = desk.submit(record())
    with pytest.raises(OutageError, match="no model 'absent'"):
        desk.drain(job)
    assert counts(desk.report(job)) == {"pending": 1}
