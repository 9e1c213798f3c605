import json

import pytest

FIRST = {"id": "1", "body": "첫 기사다."}
SECOND = {"id": "2", "body": "둘째 기사다."}


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
@pytest.mark.parametrize(
    "text",
    [
        json.dumps([FIRST, SECOND]),
        json.dumps([FIRST, SECOND], indent=2),
        json.dumps({"total": 2, "tags": ["a"], "articles": [FIRST, SECOND]}),
        json.dumps({"response": {"body": {"items": [FIRST, SECOND]}}}),
        json.dumps({"사회": [FIRST], "경제": [SECOND]}),
        f"{json.dumps(FIRST)}\n\n{json.dumps(SECOND)}\n",
        json.dumps(FIRST, indent=2) + json.dumps(SECOND, indent=2),
    ],
)
def test_every_arrangement_gives_the_same_articles(read, name, text):
    assert [{"id": record.id, "body": record.body} for record in read(name, text)] == [FIRST, SECOND]


@pytest.mark.parametrize(
    "bad", ['{"body": "끊긴', "42", "[]", '{"title": "제목뿐"}', "[" * 100_000, "x" * 4_000_001], ids=len
)
def test_a_bad_line_fails_alone(read, bad):
    first, rejection, second = read("a.jsonl", f"{json.dumps(FIRST)}\n{bad}\n{json.dumps(SECOND)}")
    assert (first.id, rejection.origin, second.origin) == ("1", "a.jsonl:2", "a.jsonl:3")
    assert rejection.cause


def test_a_bad_item_fails_alone(read):
    first, rejection, second = read("a.json", json.dumps([FIRST, None, SECOND]))
    assert (first.id, rejection.origin, second.id) == ("1", "a.json:item 2", "2")


def test_broken_json_names_its_line(read):
    [rejection] = read("a.json", '[\n{"body": "기사다."},\n{"body" 1}]')
    assert rejection.origin == "a.json:3"


def test_comments_are_not_read_for_a_missing_body(read):
    [rejection] = read("a.json", json.dumps({"id": "1", "comments": [{"text": "잘 읽었다."}]}))
    assert "no body" in rejection.cause


def test_a_nested_article_keeps_the_id_and_embargo_around_it(read):
    [record] = read("a.json", json.dumps({"id": "9", "embargo": "2030-01-01", "article": {"body": ["가다.", "오다."]}}))
    assert (record.id, record.embargo_until.year, record.body) == ("9", 2030, "가다.\n\n오다.")


@pytest.mark.parametrize(
    "item",
    [
        {"headline": "개관", "body_html": "<p>열었다.</p><p>붐볐다.</p>", "embargoed": "2030-01-01T00:00:00Z"},
        {
            "headlines": [{"role": "sub", "value": "부제"}, {"role": "main", "value": "개관"}],
            "bodies": [{"role": "summary", "value": "요약이다."}, {"value": "열었다."}, {"value": "붐볐다."}],
            "embargoedUntil": "2030-01-01T00:00:00Z",
        },
    ],
)
def test_ninjs_is_read_in_its_old_and_new_forms(read, item):
    [record] = read("a.json", json.dumps({"uri": "urn:a:1", "urgency": 1} | item))
    assert (record.id, record.title, record.body) == ("urn:a:1", "개관", "열었다.\n\n붐볐다.")
    assert (record.embargo_until.year, record.urgent) == (2030, True)


@pytest.mark.parametrize("status", ["canceled", "withheld"])
def test_ninjs_withdraws(read, status):
    assert read("a.json", json.dumps({"uri": "urn:a:1", "pubStatus": status}))[0].withdrawn


def test_a_ninjs_picture_is_not_a_story(read):
    assert "picture" in read("a.json", json.dumps({"uri": "u", "type": "picture", "body_text": "전경이다."}))[0].cause


def test_ninjs_gives_its_version_and_any_kind_of_body(read):
    item = {"uri": "urn:a:1", "version": 10, "body_summary": "요약이다.", "body_html5": "<p>열었다.</p>"}
    [record] = read("a.json", json.dumps(item))
    assert (record.version, record.body) == ("10", "열었다.")


@pytest.mark.parametrize("kind", ["incomplete", "partial"])
def test_a_partial_ninjs_item_is_a_cut_copy(read, kind):
    [rejection] = read("a.json", json.dumps({"uri": "urn:a:1", "representationType": kind, "body_text": "열었다."}))
    assert (rejection.id, rejection.body, rejection.cut_off) == ("urn:a:1", "열었다.", True)


def test_a_wrapper_speaks_for_the_articles_inside_it(read):
    lists = {"articles": [FIRST], "drafts": [SECOND], "deleted": ["3", {"id": "4"}]}
    first, draft, *deleted = read("a.json", json.dumps({"status": 0, "embargo": "2035-01-05"} | lists))
    assert (first.embargo_until.year, draft.withheld) == (2035, True)
    assert [(item.id, item.withdrawn) for item in deleted] == [("3", True), ("4", True)]


def test_a_wrappers_counts_withdraw_nothing(read):
    [record] = read("a.json", json.dumps({"published": 0, "deleted": 1, "items": [FIRST]}))
    assert record.body == FIRST["body"]


@pytest.mark.parametrize(
    "value",
    [
        {"event": "entry.unpublish", "entry": FIRST},
        {"status": "deleted", "data": FIRST | {"status": "published"}},
        {"id": "1", "status": "deleted", "author": {"id": "9", "status": "active"}},
    ],
)
def test_a_withdrawal_is_not_lost_among_nested_objects(read, value):
    assert [(item.id, item.withdrawn) for item in read("a.json", json.dumps(value))] == [("1", True)]


def test_a_broken_line_gives_what_came_before_its_fault(read):
    lines = '{"id": "a", "status": "deleted", "title": "시장 "구속""}\n{"id": "b", "body": "끊긴\n{"id": 12'
    withdrawal, rejection, unnamed = read("a.jsonl", lines)
    assert (withdrawal.id, withdrawal.withdrawn, rejection.id, unnamed.id) == ("a", True, "b", None)
