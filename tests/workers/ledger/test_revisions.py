"""What is on air after a run of records. A group of records is one job."""

import random
from datetime import timedelta
from itertools import count

import pytest

from desk import START, counts
from newsroom import record
from workers.articles import submission
from workers.ledger.revisions import Known, effect_of
from workers.ledger.upkeep import Selection
from workers.records import Rejection

RAIN, SNOW, FOG = "비가 온다.", "눈이 온다.", "안개가 낀다."
ON_AIR = {RAIN: "비가 옵니다.", SNOW: "눈이 옵니다.", FOG: "안개가 낍니다.", None: None}
LATER = START + timedelta(days=9)
YESTERDAY = START - timedelta(hours=27 + 9)  # its midnight in Seoul


def at(hour):
    return {"updated_at": YESTERDAY + timedelta(hours=hour), "updated_precision": timedelta(minutes=1)}


DAY = {"updated_at": YESTERDAY, "updated_precision": timedelta(days=1)}
TOMORROW = {"updated_at": START + timedelta(days=1)}


def text(body=RAIN, id_="a", **fields):
    return record(id_, body, **fields)


def withdrawal(id_="a", **fields):
    return record(id_, "", withdrawn=True, **fields)


def refused(body="", id_="a", **fields):
    return Rejection(origin="desk.jsonl:9", cause="a fault", id=id_, body=body, **fields)


def draft(body=RAIN, id_="a", **fields):
    return refused(body, id_, withheld=True, **fields)


def cut(body, **fields):
    return refused(body, cut_off=True, **fields)


STORIES = {
    "a withdrawal of the same day wins": ([text(**at(10)), withdrawal(**DAY)], None),
    "a withdrawal with only a publication time wins": ([text(**at(10)), withdrawal(published_at=YESTERDAY)], None),
    "a certainly older withdrawal loses": ([text(**at(10)), withdrawal(**at(9))], RAIN),
    "unless the later time is still to come": ([text(**TOMORROW), withdrawal(**at(9))], None),
    "an embargo outranks such a time too": ([text(**TOMORROW), text(embargo_until=LATER, **at(9))], None),
    "a text of such a time does not undo a withdrawal": ([text(**TOMORROW), withdrawal(), text(**TOMORROW)], None),
    "nor does it undo a correction": ([text(**TOMORROW), text(SNOW), text(**TOMORROW)], SNOW),
    "a correction of the same day wins": ([text(**at(10)), text(SNOW, **DAY)], SNOW),
    "a higher version wins whatever its time": ([text(version="10", **at(9)), text(SNOW, version="9", **at(10))], RAIN),
    "a higher version undoes a withdrawal": ([text(version="1"), withdrawal(version="2"), text(version="3")], RAIN),
    "but not one that has no version": ([text(version="1"), withdrawal(), text(SNOW, version="2")], None),
    "a withdrawal waits for its article": ([withdrawal(), text(**at(10))], None),
    "a revision from before an undated withdrawal stays off": ([text(**at(9)), withdrawal(), text(**at(10))], None),
    "an undated new text does not undo a withdrawal": ([text(), withdrawal(), text(SNOW)], None),
    "a failed record does not undo a withdrawal": ([text(), withdrawal(**at(9)), refused(**at(10)), text()], None),
    "nor a text from before a later draft": ([withdrawal(**at(9)), draft(**at(11)), text(SNOW, **at(10))], None),
    "an old text does not undo a correction": ([text(**at(10)), text(SNOW), text(**at(10))], SNOW),
    "nor does it with other line breaks": ([text(), text(SNOW), text("비가\n온다.")], SNOW),
    "a later update time brings an old text back": ([text(**at(9)), text(SNOW, **at(10)), text(**at(11))], RAIN),
    "an embargo on a revision takes the old script down": ([text(), text(SNOW, embargo_until=LATER)], None),
    "an embargo outlasts a copy without it": ([text(embargo_until=LATER), text(SNOW)], None),
    "an embargo on an old text counts": ([text(), text(SNOW), text(embargo_until=LATER)], None),
    "a later update time ends an embargo": ([text(embargo_until=LATER, **at(9)), text(**at(10))], RAIN),
    "a publication time to come is an embargo": ([text(published_at=LATER)], None),
    "a draft takes the script down": ([text(), draft(), text()], None),
    "a draft is published": ([draft(), text()], RAIN),
    "an old draft of other text is not new": ([draft(), text(SNOW), draft()], SNOW),
    "a draft outranks a text of its job": ([[draft(), text(SNOW)]], None),
    "a failed correction takes the script down for good": ([text(), cut("눈이"), text()], None),
    "a mended correction airs": ([text(), cut("눈이", **at(9)), text(SNOW, **at(9)), cut("눈이", **at(9))], SNOW),
    "a cut copy changes nothing": ([text(), cut("비가  온", **at(10))], RAIN),
    "nor does one without the captions": ([text(f"![사진]()\n{RAIN}"), cut("비가 온")], RAIN),
    "a cut copy with another title does": ([text(title="비"), cut("비가 온", title="눈")], None),
    "a cut copy that comes first changes nothing": ([cut("비가 온", **at(10)), text(**at(9))], RAIN),
    "an unreadable record takes the script down": ([text(), refused()], None),
    "until the same text comes again": ([text(), refused(), text()], RAIN),
    "an empty record beside the text is no revision": ([[refused(), text()], [refused(), text()]], RAIN),
    "a revision with no Korean takes the script down": ([text(), text("Rain."), text()], None),
    "two versions of one day are held": ([[text(**DAY), text(SNOW, **DAY)], text(**DAY), text(SNOW, **DAY)], None),
    "until they are dated": ([[text(**DAY), text(SNOW, **DAY)], [text(**at(11)), text(SNOW, **at(10))]], RAIN),
    "which sending them again does not do": ([[text(**DAY), text(SNOW, **at(10))]] * 2, None),
    "nor for three of them": ([[text(**at(10)), text(SNOW), text(FOG, **DAY)]] * 2, None),
    "publication times order them": ([[text(published_at=START), text(SNOW, published_at=YESTERDAY)]], RAIN),
    "a text appended below the known one is a correction": ([text(), [text(), text(SNOW)], [text(), text(SNOW)]], SNOW),
    "one above it may be older": ([text(), [text(SNOW), text()]], None),
    "a withdrawal finds its article by URL": ([text(url="u/1"), withdrawal("u/1", url="u/1")], None),
    "also before it comes": ([withdrawal("u/1", url="u/1"), text(url="u/1")], None),
    "or when only the withdrawal has an id": ([withdrawal("b", url="a"), text(url="a")], None),
    "or when only a draft has come": ([draft(url="u/1"), withdrawal("u/1", url="u/1"), text(url="u/1")], None),
    "or when it came both with and without its id": (
        [text(url="u/1"), text(id_="u/1", url="u/1"), withdrawal("u/1", url="u/1")],
        None,
    ),
    "but another id is another article": ([text(url="u/1"), withdrawal("b", url="u/1")], RAIN),
    "a retraction finds it by title": (
        [text(title="[속보] 비 소식"), withdrawal("b", retracted_title="비 소식")],
        None,
    ),
    "also by a title that comes later": (
        [withdrawal("b", retracted_title="비 소식"), text(title="비 소식(종합)")],
        None,
    ),
    "a notice's version is not the article's": (
        [text(title="비", version="3"), withdrawal("b", retracted_title="비", version="1")],
        None,
    ),
    "nor when the notice comes first": (
        [withdrawal("b", retracted_title="비", version="1"), text(title="비", version="3")],
        None,
    ),
}


@pytest.mark.parametrize("story", STORIES)
def test_what_ends_on_air(open_desk, story):
    desk, (groups, expected) = open_desk(), STORIES[story]
    for group in groups:
        desk.wait(minutes=1)
        desk.run(*(group if isinstance(group, list) else [group]))
    assert desk.text() == ON_AIR[expected]


def random_history(choose, id_):
    """Records of one article, and what must end on air. Of one time, a withdrawal or an embargo outranks its text."""
    records, expected = [], None
    for hour in sorted(choose.sample(range(1, 20), choose.randint(1, 4))):
        body = choose.choice([RAIN, SNOW, FOG])
        plain = text(body, id_, **at(hour))
        restriction = choose.choice([withdrawal(id_, **at(hour)), text(body, id_, embargo_until=LATER, **at(hour))])
        unusable = choose.choice([draft(body, id_, **at(hour)), refused("깨진 글", id_, **at(hour))])
        records += (last := choose.choice([[plain], [plain], [restriction], [plain, restriction], [unusable]]))
        expected = body if last == [plain] else None
    return records, expected


@pytest.mark.parametrize("seed", range(2))
def test_dated_records_end_the_same_in_any_order_repetition_and_grouping(desk, seed):
    choose, numbers = random.Random(seed), count()
    groups, expected = [[] for _ in range(8)], {}
    for history in range(40):
        for _ in range(5):  # Each order of a history is an article of its own, so that they share the jobs.
            id_ = f"a{next(numbers)}"
            records, expected[id_] = random_history(random.Random(f"{seed} {history}"), id_)
            for each in records + choose.choices(records, k=choose.randint(0, 4)):
                choose.choice(groups).append(each)

    submitted = []
    for group in groups:
        choose.shuffle(group)
        submitted.append(desk.submit(*group))
        if choose.random() < 0.5:
            desk.drain(*submitted)
    desk.drain(*submitted)
    assert {id_: desk.text(id_) for id_ in expected} == {id_: ON_AIR[body] for id_, body in expected.items()}


def test_the_rules_alone_end_the_same_for_many_more_histories():
    for seed in range(2000):
        records, expected = random_history(choose := random.Random(seed), "a")
        records += choose.choices(records, k=choose.randint(0, 4))
        article, job = Known(), 1
        for each in choose.sample(records, len(records)):
            job += choose.randint(0, 1)
            article = effect_of(each, article, job, START).article
        assert (None if article.is_off_air or article.embargo_until else article.body) == expected, seed


def test_a_withdrawal_of_nothing_says_so_and_names_the_article_of_another_source(desk):
    desk.run(text(), source="desk")
    desk.run(text(id_="b", url="u/1"), source="portal")
    [failure] = (report := desk.run(withdrawal(url="u/1"))).failures
    assert counts(report) == {"unmatched": 1}
    assert "'a' of source 'desk', 'b' of source 'portal'" in failure.cause
    assert desk.text(source="desk") == ON_AIR[RAIN]


def test_a_withdrawal_whose_article_comes_later_in_its_job_is_no_fault(desk, monkeypatch):
    monkeypatch.setattr("workers.articles.submission.CHUNK_RECORDS", 1)
    assert counts(desk.run(withdrawal(), text())) == {"withdrawn": 1, "superseded": 1}


def test_a_retraction_by_title_spares_an_old_article_even_if_that_was_just_reprocessed(desk):
    desk.run(text(title="오늘의 날씨"))
    desk.wait(days=4)
    desk.run(text(SNOW, "b", title="오늘의 날씨"))
    desk.drain(submission.reprocess(desk.context, Selection()))
    desk.run(withdrawal("c", retracted_title="오늘의 날씨"))
    assert (desk.text("a"), desk.text("b")) == (ON_AIR[RAIN], None)


def test_an_old_text_whose_embargo_takes_the_article_down_says_so(open_desk):
    desk = open_desk()
    desk.run(text())
    desk.run(text(SNOW))
    report = desk.run(text(embargo_until=LATER))
    assert counts(report) == {"embargoed": 1}
    desk.wait(days=9)
    desk.drain(report.job)
    assert (desk.text(), counts(desk.report(report.job))) == (ON_AIR[SNOW], {"stored": 1})


def test_a_correction_that_loses_to_an_update_time_in_the_future_is_reported(open_desk):
    desk = open_desk()
    desk.run(text(**TOMORROW))
    [note] = desk.run(text(SNOW, **at(10))).notes
    assert "is in the future" in note.cause
