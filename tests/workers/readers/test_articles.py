"""What holds for an article in any format: identity, columns, status, embargo, urgency and storable text."""

import json
import unicodedata

import pytest

from workers.records import MAX_BODY_CHARACTERS, Record, Rejection

BODY = "한빛시가 새 도서관을 열었다."


@pytest.mark.parametrize("written", ['"007"', "1.10", "12345678901234567890", '"../x"', '" a "', "0"])
def test_an_id_is_kept_verbatim(read, written):
    [record] = read("a.jsonl", f'{{"id": {written}, "body": "{BODY}"}}')
    assert record.id == written.strip('"')


@pytest.mark.parametrize(
    ("bad_id", "cause"), [("1.23E+15", "rounded"), ("x" * 513, "512"), ("a\0", "not text"), ([1], "neither")]
)
def test_an_id_that_could_merge_articles_or_not_be_stored_is_refused(one, bad_id, cause):
    assert cause in one(id=bad_id).cause


@pytest.mark.parametrize("missing", [None, "", " ", "NaN", "null", "-"])
def test_a_missing_id_derives_from_the_url_without_its_tracking(one, missing):
    assert one(id=missing, url="https://news.example/a?n=1&utm_source=x").id == "https://news.example/a?n=1"


def test_a_front_page_address_does_not_merge_articles(one):
    assert one(url="https://news.example/").id != one(url="https://news.example/", body="다른 기사다.").id


def test_a_derived_id_ignores_file_format_row_and_row_number(read, one):
    _, second = read("b.csv", f"번호,본문\n1,다른 기사다.\n2,{BODY}\n")
    assert second.id == one().id


@pytest.mark.parametrize("name", ["BODY", " Article Body ", "article_text", "기사 내용", "본문(필수)", "ｂｏｄｙ"])
def test_a_column_name_is_known_in_any_spelling(read, name):
    [record] = read("a.csv", f"ID,{name}\n1,{BODY}")
    assert (record.id, record.body) == ("1", BODY)


def test_competing_columns_are_refused_until_one_is_named(read):
    table = f"id,본문,내용\n1,요약이다.,{BODY}"
    [rejection] = read("a.csv", table)
    assert rejection.id == "1"
    assert "'본문', '내용'" in rejection.cause
    assert read("a.csv", table, body="내용")[0].body == BODY


def test_a_repeated_key_competes_with_itself(read):
    assert "could each be" in read("a.jsonl", '{"body": "첫째다.", "body": "둘째다."}')[0].cause


def test_a_misspelt_column_option_is_not_ignored(read):
    assert "'엠바고시긱'" in read("a.csv", f"body,엠바고시각\n{BODY},2030-01-01", embargo="엠바고시긱")[0].cause
    assert "'key'" in read("a.jsonl", json.dumps({"body": BODY}), id="key")[0].cause


def test_an_empty_column_option_leaves_the_field_unread(read):
    assert read("a.csv", f"body,status\n{BODY},맑음", status="")[0].body == BODY


@pytest.mark.parametrize("fields", [{"status": "Canceled"}, {"상태": "삭제"}, {"withdrawn": True}, {"삭제여부": "Y"}])
def test_a_withdrawal_needs_no_body(one, fields):
    assert one(id="1", body=None, **fields) == Record(id="1", origin="a.jsonl:1", withdrawn=True)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"status": "draft"}, "status"),
        ({"withdrawn": "maybe"}, "withdrawn"),
        ({"embargo": "내일 아침"}, "embargo"),
        ({"embargo": True}, "until when"),
        ({"status": "embargoed"}, "until when"),
        ({"title": "[엠바고 10시] 새 도서관"}, "until when"),
        ({"metadata": {"embargo": "곧"}}, "embargo"),
        ({"body": " \n"}, "empty"),
        ({"body": 12}, "not text"),
        ({"body": "가" * (MAX_BODY_CHARACTERS + 1)}, "200,000"),
        ({"body": "오\ufffd운 시장이다."}, "encoding"),
    ],
)
def test_a_doubtful_article_is_rejected_with_its_id_and_cause(one, fields, cause):
    rejection = one(id="7", **fields)
    assert isinstance(rejection, Rejection)
    assert rejection.id == "7"
    assert cause in rejection.cause


def test_the_longest_body_is_read_even_when_decomposed(one):
    body = "각" * MAX_BODY_CHARACTERS
    assert one(body=unicodedata.normalize("NFD", body)).body == body


def test_a_publication_time_is_never_an_update_time(one):
    assert one(published="2026-03-05", updated="2026-03-07").updated_at.day == 7
    record = one(published="2026-03-05", updated="")
    assert (record.updated_at, record.published_at.day) == (None, 5)


@pytest.mark.parametrize(
    ("fields", "urgent"),
    [
        ({"urgency": 2}, True),
        ({"urgency": 3}, False),
        ({"title": "[속보] 개관"}, True),
        ({"title": "속보 경쟁"}, False),
    ],
)
def test_urgency_comes_from_its_field_or_the_title(one, fields, urgent):
    assert one(**fields).urgent is urgent


def test_nul_and_half_an_emoji_are_dropped(one):
    assert one(body="문을\0 열었다.\ud83d").body == "문을 열었다."


def test_a_long_run_of_combining_marks_does_not_stall(one):
    assert "200,000" in one(body="a" + "\u0301\u0316" * 150_000).cause
