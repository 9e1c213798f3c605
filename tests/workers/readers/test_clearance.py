"""The times, statuses and flags that say whether and when an article may air."""

from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workers.readers.dates import SEOUL
from workers.records import Record, Rejection

LATER = "2035-01-05 10:00"
LATER_TIME = datetime(2035, 1, 5, 10, tzinfo=SEOUL)

DELETING = [("del_yn", "Y"), ("isDeleted", 1), ("deleted_at", "2026-01-02"), ("삭제일시", "어제 10시")]
DELETING += [
    ("post_status", "trash"),
    ("게시중단 여부", "예"),
    ("action", "delete"),
    ("retracted", {"at": "2026-01-02"}),
]
HOLDING = [("draft", True), ("공개여부", "N"), ("use_yn", "N"), ("published", False), ("visibility", "members")]
HOLDING += [("승인상태", "반려"), ("임시저장", "Y"), ("state", "draft"), ("cms_status", "draft"), ("예약여부", "Y")]
HOLDING += [("is_embargoed", True), ("엠바고해제여부", "N"), ("embargo_start", "2020-01-01"), ("embargo_note", "요청")]
HOLDING += [
    ("삭제사유", "오보"),
    ("삭제여부", "완료"),
    ("embargo", "#REF!"),
    ("del_flag", "#N/A"),
    ("게시예정일", "내일"),
]
CLEAR = [("deleted", "N"), ("deletedOn", "0000-00-00 00:00:00"), ("delete_date", "9999-12-31"), ("is_draft", False)]
CLEAR += [
    ("노출여부", "노출"),
    ("보도시점", "배포 즉시"),
    ("embargo_lifted", True),
    ("deleted_by", None),
    ("예약", "N"),
]
CLEAR += [("comment_status", "closed"), ("deleted_comments", 3), ("show", "아침 뉴스"), ("승인자", "오다운")]
CLEAR += [
    ("publisher", "한빛"),
    ("draft_round", 2),
    ("type", "review"),
    ("updated_by", "오다운"),
    ("stat", "CA"),
    ("open", 52000),
]


@pytest.mark.parametrize(("name", "value"), DELETING)
def test_a_deletion_is_known_by_its_many_names(one, name, value):
    assert one(id="1", **{name: value}).withdrawn


@pytest.mark.parametrize(("name", "value"), HOLDING)
def test_a_column_that_holds_an_article_back_is_named(one, name, value):
    rejection = one(id="1", **{name: value})
    assert rejection.withheld
    assert repr(name) in rejection.cause


@given(st.lists(st.sampled_from(DELETING + HOLDING + CLEAR), max_size=5, unique_by=str))
def test_the_most_restrictive_column_wins_in_any_order(one, columns):
    item = one(id="1", **dict(columns))
    if any(column in DELETING for column in columns):
        assert item.withdrawn
    elif any(column in HOLDING for column in columns):
        assert item.withheld
    else:
        assert (type(item), item.withdrawn, item.embargo_until) == (Record, False, None)


def test_columns_that_clear_an_article_or_speak_of_something_else_let_it_air(one):
    assert one(id="1", **dict(CLEAR)) == one(id="1")


def test_a_column_that_means_something_else_can_be_left_unread(read):
    [record] = read(
        "a.csv", "body,draft,embargo,embargo_zone\n열었다.,1순위,2035-01-05,KST", draft="", embargo="embargo"
    )
    assert record.embargo_until.year == 2035


@pytest.mark.parametrize("name", ["embargo_end", "embargoLiftAt", "엠바고 해제 일시", "보도시점"])
def test_an_embargo_flag_is_settled_by_a_time(one, name):
    assert one(embargo_yn="Y", **{name: LATER}).embargo_until == LATER_TIME


@pytest.mark.parametrize("name", ["publish_at", "예약일시", "scheduled_for", "display_date", "노출시작일시", "date"])
def test_a_future_publication_time_is_not_hidden_by_another(one, name):
    record = one(published="2020-01-01", updated="2020-01-02", **{name: LATER})
    assert (record.published_at, record.updated_at.year) == (LATER_TIME, 2020)


def test_a_date_and_its_clock_may_be_two_columns(one):
    assert one(예약일="2035-01-05", 예약시간="10:00").published_at == LATER_TIME


def test_a_scheduled_wordpress_post_has_its_time_in_utc(one):
    assert one(status="future", date_gmt="2035-01-05T01:00:00").published_at == datetime(2035, 1, 5, 1, tzinfo=UTC)
    assert one(status="future", created="2020-01-05 10:00").withheld


@pytest.mark.parametrize(
    "fields",
    [
        {"createdAt": "2026-01-01", "updatedAt": "2026-01-02", "publishedAt": None},
        {"revision": {"published": False}},
        {"body": {"rendered": "<p>열었다.</p>", "protected": True}},
        {"_id": "drafts.7"},
    ],
    ids=["Strapi", "Arc", "WordPress", "Sanity"],
)
def test_a_draft_is_known_where_no_status_says_so(one, fields):
    assert one(**fields).withheld


def test_a_password_is_not_quoted(one):
    assert "열려라" not in one(post_password="열려라").cause


def test_a_deletion_time_is_the_update_time(one):
    withdrawal = one(id="1", updated="2026-01-02 10:00:30", deleted_at="2026-01-02")
    assert (withdrawal.updated_at.hour, withdrawal.updated_precision) == (0, timedelta(days=1))
    assert one(id="1", updated="2026-01-02 10:00", deleted_at="3일 10시").updated_at is None


@pytest.mark.parametrize(
    "bad", [{"updated": "어제"}, {"title": [1]}, {"body": "\ufffd"}, {"embargo": "#REF!"}, {"id": [1]}]
)
def test_a_withdrawal_is_not_lost_to_another_cell(one, bad):
    withdrawal = one(**{"id": "1", "url": "https://news.example/1", "status": "삭제"} | bad)
    assert (withdrawal.withdrawn, withdrawal.url) == (True, "https://news.example/1")


def test_a_rejection_carries_all_that_could_be_read(one):
    fields = {"id": "1", "url": "https://news.example/1", "title": "개관", "updated": LATER, "published": LATER}
    rejection = one(**fields, body="오\ufffd운 시장이다.")
    assert isinstance(rejection, Rejection)
    assert (rejection.url, rejection.title, rejection.body) == (fields["url"], "개관", "오?운 시장이다.")
    assert (rejection.updated_at, rejection.published_at) == (LATER_TIME, LATER_TIME)
    assert not (rejection.withheld or rejection.cut_off)


def test_a_draft_with_no_id_names_the_copy_that_aired(one):
    assert one(draft=True).id == one().id
