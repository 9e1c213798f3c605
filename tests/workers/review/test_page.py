import json

import lxml.html
from hypothesis import given
from hypothesis import strategies as st

from newsroom import record
from workers.errors import OutageError
from workers.ledger import reports
from workers.records import Rejection
from workers.review import page
from workers.storage.files import Storage

MARKUP = st.sampled_from(["<script>", "</script>", "</SCRIPT ", "<!--", "-->", '"', "'", "\\", "$script", "$articles"])


def data(html, name):
    return json.loads(lxml.html.fromstring(html).get_element_by_id(name).text)


def test_latest_is_the_newest_job_and_a_number_an_earlier_one(open_desk, report):
    desk = open_desk()
    first = desk.run(record("a")).job
    desk.run(record("b"))
    assert [article["id"] for article in data(report().read_bytes(), "articles")] == ["b"]
    assert [article["id"] for article in data(report(first).read_bytes(), "articles")] == ["a"]


def test_a_failure_has_its_cause_and_tells_of_an_earlier_script(open_desk, report):
    desk = open_desk()
    desk.run(record())
    cut_copy = Rejection(origin="desk.csv:8", cause="the body is cut off", id="a", body="비가", cut_off=True)
    desk.run(Rejection(origin="desk.csv:7", cause="a new cause"), cut_copy)
    unread, failed = data(report().read_bytes(), "articles")
    assert unread == {"origin": "desk.csv:7", "state": "failed", "cause": "a new cause"}
    assert (failed["hint"], failed["keepsEarlierScript"]) == (
        "본문이 중간에 잘려 있습니다. 전체 본문을 다시 넣으세요.",
        True,
    )


def test_neither_a_wrong_job_nor_an_outage_spoils_an_earlier_page(open_desk, report, monkeypatch):
    open_desk().run(record())
    earlier = report().read_bytes()

    def away(*_):
        raise OutageError("The storage is away.")

    monkeypatch.setattr(Storage, "read", away)
    assert report(99, status=1).read_bytes() == earlier
    assert report(status=1).read_bytes() == earlier


def test_any_text_comes_out_of_the_page_as_it_went_in(open_desk):
    desk = open_desk()
    totals = desk.run()

    @given(st.lists(MARKUP | st.text(max_size=4), max_size=6).map("".join))
    def check(text):
        totals.failures[:] = [reports.FailureRow(text, text, text)]
        html = "".join(page.render(totals, [])).encode()
        assert data(html, "job")["errors"] == [{"id": text, "origin": text, "cause": text, "hint": None}]

    check()
