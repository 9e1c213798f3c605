import hashlib
from email.utils import format_datetime

import pytest

import servers
from desk import START, counts
from sources import STORY, feed, ingest, poll
from workers.errors import OutageError
from workers.ledger import seen_inputs
from workers.sources import feeds, reading

DELETED = (
    b'<feed xmlns="http://www.w3.org/2005/Atom" xmlns:at="http://purl.org/atompub/tombstones/1.0">'
    b'<at:deleted-entry ref="a" when="2027-03-02T12:00:00+09:00"/>%s</feed>'
)


@pytest.fixture
def desk(open_desk, web):
    return open_desk(sources={"wire": {"url": f"{web.url}/1", "poll_seconds": 2}})


def serve(web, *pages):
    """Serve pages /1, /2 and so on, each with an item for each letter."""
    for number, ids in enumerate(pages, 1):
        next_page = f"/{number + 1}" if number < len(pages) else None
        web.pages[f"/{number}"] = 200, {}, feed(*((id_, STORY) for id_ in ids), next_page=next_page)
    web.asked.clear()


def asked(web):
    return [request.path for request in web.asked]


def test_pages_are_followed_until_one_ends_in_a_known_item(desk, web):
    serve(web, "dc", "ba")
    assert counts(*ingest(desk)) == {"stored": 4}
    serve(web, "gf", "ed", "cb", "a")
    assert counts(*ingest(desk)) == {"stored": 3}
    assert asked(web) == ["/1", "/2"]


def test_a_known_item_that_is_pinned_to_the_top_does_not_stop_paging(desk, web):
    serve(web, "p")
    ingest(desk)
    serve(web, "pc", "ba")
    assert counts(*ingest(desk)) == {"stored": 3}


def test_a_page_that_failed_is_read_later_although_the_pages_before_it_are_known(desk, web):
    serve(web, "dc", "ba")
    web.pages["/2"] = 500, {}, b""
    assert counts(poll(desk)) == {"stored": 2, "failed": 1}
    assert poll(desk) is None
    serve(web, "dc", "ba")
    assert counts(poll(desk)) == {"stored": 2}
    serve(web, "ed", "cb", "a")
    assert (counts(poll(desk)), asked(web)) == ({"stored": 1}, ["/1"])


def test_the_night_finds_the_articles_behind_a_page_that_a_poll_took_whole(open_desk, web):
    desk = open_desk(sources={"wire": f"{web.url}/1"})
    serve(web, "a")
    ingest(desk)
    serve(web, "a", "b")
    web.pages["/1"] = 200, {}, feed(("a", "눈이 온다."), next_page="/2")
    assert (counts(poll(desk)), desk.text(), desk.text("b")) == ({"stored": 1}, "눈이 옵니다.", None)
    assert counts(*ingest(desk)) == {"stored": 1}


def test_paging_is_bounded_and_ends_at_a_loop(desk, web, monkeypatch):
    monkeypatch.setattr(feeds, "MAX_PAGES", 2)
    serve(web, "c", "b", "a")
    [report] = ingest(desk)
    assert (counts(report), asked(web)) == ({"stored": 2, "failed": 1}, ["/1", "/2"])
    assert "newest 2 pages" in report.failures[0].cause
    web.pages["/1"] = 200, {}, feed(("d", STORY), next_page="/1")
    assert counts(*ingest(desk)) == {"stored": 1}


def test_a_next_page_gets_the_feeds_password_and_one_on_another_server_is_not_asked_for(open_desk, web):
    desk = open_desk(sources={"wire": web.url.replace("//", "//desk:secret@") + "/1"})
    with servers.Web() as other:
        web.pages["/1"] = 200, {}, feed(("b", STORY), next_page=f"{web.url}/2")
        web.pages["/2"] = 200, {}, feed(("a", STORY), next_page=f"{other.url}/3")
        [report] = ingest(desk)
    assert (counts(report), other.asked) == ({"stored": 2, "failed": 1}, [])
    assert [request.headers["Authorization"] for request in web.asked] == ["Basic ZGVzazpzZWNyZXQ="] * 2


@pytest.mark.parametrize(
    ("given", "value", "sent"),
    [("ETag", '"v1"', "If-None-Match"), ("Last-Modified", "Mon, 01 Jun 2026 00:00:00 GMT", "If-Modified-Since")],
)
def test_a_feed_is_asked_whether_it_changed_only_once_its_items_are_in_the_ledger(
    desk, web, monkeypatch, given, value, sent
):
    def away(*_):
        raise OutageError("the ledger is away")

    web.pages["/1"] = lambda request: (
        (304, {}, b"") if request.headers[sent] == value else (200, {given: value}, feed(("a", STORY)))
    )
    with monkeypatch.context() as patch:
        patch.setattr(reading.Reading, "submit", away)
        with pytest.raises(OutageError):
            poll(desk)
    assert counts(*ingest(desk)) == {"stored": 1}
    assert (poll(desk), counts(*ingest(desk))) == (None, {})
    assert [request.headers[sent] for request in web.asked] == [None, None, value, value]


def test_the_night_is_not_told_that_nothing_changed_when_a_poll_left_articles_for_it(open_desk, web):
    desk = open_desk(sources={"wire": f"{web.url}/1"})
    web.pages["/1"] = lambda request: (
        (304, {}, b"") if request.headers["If-None-Match"] else (200, {"ETag": '"v1"'}, feed(("a", STORY)))
    )
    assert poll(desk) is None
    assert counts(*ingest(desk)) == {"stored": 1}


def test_polls_leave_a_busy_server_alone_for_as_long_as_it_asks(desk, web):
    web.pages["/1"] = 429, {"Retry-After": "300"}, b""
    assert "busy" in poll(desk).failures[0].cause
    serve(web, "a")
    desk.wait(seconds=290)
    assert poll(desk) is None
    assert not web.asked
    desk.wait(seconds=10)
    assert counts(poll(desk)) == {"stored": 1}


def test_the_night_waits_out_a_short_pause_and_leaves_a_long_one_to_the_polls(open_desk, web, monkeypatch):
    desk = open_desk(sources={"wire": f"{web.url}/1"})
    monkeypatch.setattr(feeds.time, "sleep", lambda seconds: desk.wait(seconds=seconds))
    answers = iter([(503, {"Retry-After": "20"}, b""), (200, {}, feed(("a", STORY)))])
    web.pages["/1"] = lambda _: next(answers)
    assert (counts(*ingest(desk)), (desk.now - START).seconds) == ({"stored": 1}, 20)

    web.pages["/1"] = 503, {"Retry-After": format_datetime(START.replace(year=2999), usegmt=True)}, b""
    assert "3,600 seconds" in ingest(desk)[0].failures[0].cause
    serve(web, "ba")
    desk.wait(hours=1)
    assert counts(poll(desk)) == {"stored": 1}


def test_an_empty_feed_is_no_failure_but_an_error_page_is_one_every_night(desk, web):
    serve(web, "")
    assert (poll(desk), ingest(desk)[0].failures) == (None, [])
    web.pages["/1"] = 200, {"ETag": '"v1"'}, "<html><p>점검 중입니다".encode()
    assert [bool(poll(desk)) for _ in range(2)] == [True, False]
    assert [len(ingest(desk)[0].failures) for _ in range(2)] == [1, 1]


def test_an_entry_beside_its_own_deletion_is_not_sent_again_when_the_feed_changes(desk, web):
    entry = "<entry><id>{}</id><updated>2027-03-02T10:00:00+09:00</updated><content>비가 온다.</content></entry>"
    for ids in ("a", "ab", "abc"):
        web.pages["/1"] = 200, {}, DELETED % "".join(map(entry.format, ids)).encode()
        report = poll(desk)
    assert (counts(report), desk.script("a")) == ({"stored": 1}, None)


def test_an_item_that_the_first_release_has_read_is_not_new(desk, web):
    digest = hashlib.sha256(f"\0{STORY}\0".encode()).hexdigest()
    seen_inputs.remember(desk.ledger, "wire", {"a": f"{digest} 2026-06-01 09:00:00+09:00"})
    dated = b"<pubDate>Mon, 01 Jun 2026 09:00:00 +0900</pubDate></item>"
    web.pages["/1"] = 200, {}, feed(("a", STORY)).replace(b"</item>", dated)
    assert counts(*ingest(desk)) == {}
