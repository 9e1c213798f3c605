import json
from pathlib import Path

import pytest

from newsroom import record
from workers.articles import submission
from workers.articles.overriding import OverrideRequest, record_overrides
from workers.ledger.upkeep import Selection
from workers.review import entries
from workers.review.entries import Absence
from workers.storage import formats


def fates(desk, job):
    return [
        (entry.row.id, bool(entry.script), entry.absence, entry.later_job)
        for entry in entries.of_job(desk.context, job)
    ]


def stored_file(desk):
    return Path(str(desk.context.storage)) / f"{formats.stem_of('wire', 'a')}.json"


def test_a_script_that_later_jobs_changed_is_not_shown_as_this_jobs(desk):
    first = desk.run(*(record(id_) for id_ in ("kept", "revised", "withdrawn"))).job
    desk.wait(hours=1)
    second = desk.run(record("kept"), record("revised", "눈이 온다."), record("withdrawn", "", withdrawn=True)).job

    assert fates(desk, first) == [
        ("kept", True, None, None),
        ("revised", False, Absence.REVISED, second),
        ("withdrawn", False, Absence.WITHDRAWN, None),
    ]
    assert [has_script for _, has_script, _, _ in fates(desk, second)] == [True, True, False]


def test_reprocessing_takes_over_the_scripts_that_it_changes_although_their_revision_stays(desk):
    first = desk.run(record()).job
    desk.wait(hours=1)
    desk.drain(submission.reprocess(desk.context, Selection(first)))
    assert fates(desk, first) == [("a", True, None, None)]

    desk.drain(
        later := record_overrides(
            desk.context, [OverrideRequest(id="a", source=None, sentence="1", wording="비가 내립니다.")]
        )
    )
    assert fates(desk, first) == [("a", False, Absence.RECONVERTED, later)]
    assert fates(desk, later) == [("a", True, None, None)]


def test_a_script_is_shown_as_held_once_a_later_revision_has_failed(open_desk):
    desk = open_desk()
    first = desk.run(record()).job
    desk.wait(hours=1)
    assert desk.run(record(text="No Korean here.")).failures
    assert fates(desk, first) == [("a", False, Absence.HELD, None)]


def test_an_article_that_came_twice_is_shown_once(open_desk):
    desk = open_desk()
    job = desk.run(record(origin="one:1"), record(origin="two:1")).job
    assert fates(desk, job) == [("a", True, None, None), ("a", False, Absence.REPEATED, None)]


def test_a_deleted_script_is_said_to_be_gone(open_desk):
    desk = open_desk()
    job = desk.run(record()).job
    stored_file(desk).unlink()
    assert fates(desk, job) == [("a", False, Absence.REMOVED, None)]


@pytest.mark.parametrize(("field", "value"), [("text", "눈이 옵니다."), ("speech", "눈"), ("source", ""), ("edits", 3)])
def test_a_script_whose_edits_do_not_give_what_airs_is_called_damaged(open_desk, field, value):
    desk = open_desk()
    job = desk.run(record()).job
    script = desk.script()
    script["sentences"][0][field] = value
    stored_file(desk).write_text(json.dumps(script))
    assert fates(desk, job) == [("a", False, Absence.DAMAGED, None)]


def test_entries_keep_their_order_and_their_own_scripts_across_pages(open_desk, monkeypatch):
    monkeypatch.setattr(entries, "SCRIPTS_IN_MEMORY", 2)
    desk = open_desk()
    job = desk.run(*(record(id_, title=id_) for id_ in "abcde")).job
    assert [(e.row.id, e.script.title) for e in entries.of_job(desk.context, job)] == [(id_, id_) for id_ in "abcde"]
