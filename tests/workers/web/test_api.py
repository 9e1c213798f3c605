import json
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest

import newsroom
from servers import wait_for

STORY = "새벽시가 내일부터 전기버스 3대를 운행한다."


def put(api, id_, body=STORY, *, source="cms", wait=60, **fields):
    return api.put(f"/v1/articles/{source}/{id_}", params={"wait": wait}, json={"body": body, **fields})


def text_of(answer):
    script = answer.json()["script"]
    return script and " ".join(sentence["text"] for sentence in script["sentences"])


def test_an_article_that_is_put_is_stored_and_given_back_as_stored(api):
    accepted = put(api, "bus", title="전기버스 운행", wait=0)
    assert (accepted.status_code, accepted.json()["outcome"]) == (202, "pending")

    wait_for(lambda: api.get("/v1/articles/cms/bus").json()["state"] == "stored")

    answer = api.get("/v1/articles/cms/bus")
    assert text_of(answer) == "새벽시가 내일부터 전기버스 3대를 운행합니다."
    assert answer.json()["script"] == json.loads(api.installation.files()["cms/bus.json"])
    job = api.get(f"/v1/jobs/{accepted.json()['job']}?wait=60").json()
    assert (job["state"], job["counts"]["stored"]) == ("finished", 1)


def test_the_same_article_again_does_no_work_and_an_earlier_revision_does_not_replace_it(api):
    put(api, "fire", "불로 2명이 다쳤다.", updated="2026-03-05 11:00")

    again = put(api, "fire", "불로 2명이 다쳤다.", updated="2026-03-05 11:00")
    earlier = put(api, "fire", "불로 3명이 다쳤다.", updated="2026-03-05 10:00")
    later = put(api, "fire", "불로 4명이 다쳤다.", updated="2026-03-05 12:00")

    assert [(each.status_code, each.json()["outcome"], text_of(each)) for each in (again, earlier, later)] == [
        (200, "unchanged", "불로 2명이 다쳤습니다."),
        (200, "superseded", "불로 2명이 다쳤습니다."),
        (200, "stored", "불로 4명이 다쳤습니다."),
    ]


def test_a_deleted_article_has_left_storage_when_the_answer_comes_and_a_repeated_put_does_not_bring_it_back(api):
    put(api, "gone")

    deleted = api.delete("/v1/articles/cms/gone?wait=60")

    assert (deleted.status_code, deleted.json()["state"], deleted.json()["script"]) == (200, "withdrawn", None)
    assert not [path for path in api.installation.files() if "gone" in path]
    assert api.delete("/v1/articles/cms/gone").status_code == 200
    late = put(api, "gone").json()
    assert (late["state"], late["script"]) == ("withdrawn", None)
    assert "later update time" in late["cause"]


def test_a_delete_that_overtakes_its_article_keeps_it_off_the_air(api):
    assert api.delete("/v1/articles/cms/early").status_code == 404

    assert put(api, "early").json()["state"] == "withdrawn"


def test_a_delete_that_is_older_than_the_revision_on_air_is_a_conflict(api):
    put(api, "kept", updated="2026-03-05 11:00")

    answer = api.delete("/v1/articles/cms/kept", params={"updated": "2026-03-05 10:00"})

    assert (answer.status_code, answer.json()["state"]) == (409, "stored")


@pytest.mark.parametrize("time", ["2026-03-05T02:00:00+00:00", "2026-03-05T02:00:00.5+0000", "2026-03-05 02:00 +00:00"])
def test_a_deletes_time_keeps_its_zone_when_the_plus_sign_is_not_encoded(api, time):
    put(api, id_ := quote(time), updated="2026-03-05 10:00")

    assert api.delete(f"/v1/articles/cms/{id_}?updated={time}").json()["state"] == "withdrawn"


@pytest.mark.parametrize(
    ("fields", "status", "state", "cause"),
    [
        ({"embargo": "2099-01-05 10:00"}, 202, "embargoed", "2099-01-05 10:00"),
        ({"status": "draft"}, 200, "held", "draft"),
        ({"status": "withdrawn"}, 200, "withdrawn", ""),
        ({"body": ""}, 422, "failed", "the body is empty"),
        ({"body": "가" * 200_001}, 422, "failed", "200,000"),
        ({"body": "Only English is here."}, 422, "failed", "no Korean prose"),
    ],
    ids=["embargo", "draft", "withdrawn", "empty", "long", "english"],
)
def test_a_revision_that_may_not_air_takes_the_earlier_script_down_and_says_why(
    api, request, fields, status, state, cause
):
    put(api, id_ := f"off-{request.node.callspec.id}")

    answer = put(api, id_, **{"body": "새벽시가 운행을 미룬다."} | fields)

    assert (answer.status_code, answer.json()["state"], answer.json()["script"]) == (status, state, None)
    assert cause in (answer.json()["cause"] or "")
    assert f"cms/{id_}.json" not in api.installation.files()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"body": "', "not valid JSON"),
        (b"", "not one JSON object"),
        ('[{"body": "비가 온다."}]'.encode(), "not one JSON object"),
        ('{"id": "other", "body": "비가 온다."}'.encode(), "own id is not 'safe'"),
        ('{"article_id": 7, "body": "비가 온다."}'.encode(), "own id is not 'safe'"),
        (b"[" * 100_000, "nested"),
    ],
    ids=["broken", "empty", "list", "other id", "other id by another name", "deep"],
)
def test_what_is_not_this_articles_record_changes_nothing(api, data, cause):
    before = put(api, "safe").json()["script"]

    answer = api.put("/v1/articles/cms/safe", data=data)

    assert (answer.status_code, cause in answer.json()["detail"]) == (400, True)
    assert api.get("/v1/articles/cms/safe").json()["script"] == before


def test_an_id_that_a_client_left_blank_is_named_as_the_cause(api):
    answer = put(api, "null")

    assert (answer.status_code, "stands for a missing value" in answer.json()["detail"]) == (400, True)


def test_a_record_may_use_a_files_field_names_and_encoding(api):
    data = json.dumps({"제목": "비 소식", "본문": "<p>내일 새벽시에 비가 온다.</p>"}, ensure_ascii=False)

    answer = api.put("/v1/articles/cms/rain?wait=60", data=data.encode("cp949"))

    assert (answer.json()["script"]["title"], text_of(answer)) == ("비 소식", "내일 새벽시에 비가 옵니다.")


@pytest.mark.parametrize(
    ("source", "id_"), [("cms", "https://news.example/a/1?x=%20"), ("가온/일보", "../../기사 1"), ("cms", "A")]
)
def test_any_source_and_id_are_kept_as_given_and_stay_inside_storage(api, source, id_):
    before = api.installation.files()

    answer = put(api, quote(id_, safe=""), source=quote(source, safe="")).json()

    assert (answer["source"], answer["id"], answer["script"]["id"]) == (source, id_, id_)
    assert len(api.installation.files()) == len(before) + 3


@pytest.mark.parametrize(
    ("media_type", "data"),
    [
        ("application/json", json.dumps([{"id": "1", "body": STORY}, {"id": "2", "body": ""}])),
        ("application/x-ndjson", f'{{"id": "1", "body": "{STORY}"}}\n{{"id": "2", "body": ""}}'),
        ("text/csv; charset=utf-8", f"id,body\n1,{STORY}\n2,\n"),
    ],
    ids=["json", "lines", "csv"],
)
def test_a_bulk_submission_is_one_job_that_names_what_it_refused(api, request, media_type, data):
    source = request.node.callspec.id

    job = api.post(f"/v1/articles/{source}?wait=60", data=data.encode(), headers={"Content-Type": media_type}).json()

    assert (job["state"], job["counts"]["stored"], [each["id"] for each in job["failures"]]) == ("finished", 1, ["2"])
    assert api.get(f"/v1/articles/{source}/1").json()["state"] == "stored"


def test_any_source_takes_a_bulk_submission_and_any_id_in_it_can_be_withdrawn(api):
    path = f"/v1/articles/{quote('가온/일보', safe='')}"

    assert api.post(f"{path}?wait=60", json=[{"id": "1\n2", "body": STORY}]).status_code == 200
    assert api.delete(f"{path}/1%0A2?wait=60").json()["outcome"] == "withdrawn"


def test_a_conversion_gives_what_the_filter_gives_and_stores_nothing(api):
    body, before = newsroom.body(1), api.installation.files()
    line = api.installation.run("convert", "--jsonl", input=json.dumps({"body": body})).stdout

    assert api.post("/v1/convert", json={"body": body}).json()["sentences"] == json.loads(line)["sentences"]
    restyled = api.post("/v1/convert", json={"body": "비가 왔다.", "steps": ["restyle"]}).json()
    assert [(each["text"], "speech" in each) for each in restyled["sentences"]] == [("비가 왔습니다.", False)]
    assert api.installation.files() == before


def test_callers_at_once_each_get_their_own_text(api):
    def both(number):
        converted = api.post("/v1/convert", json={"body": newsroom.body(number)}).json()["sentences"]
        return converted == put(api, f"many-{number}", newsroom.body(number)).json()["script"]["sentences"]

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(both, range(24)))


@pytest.mark.parametrize(
    ("method", "path", "options", "status", "cause"),
    [
        ("GET", "/v1/articles/cms/nothing", {}, 404, "no article 'nothing'"),
        ("GET", "/v1/articles/cms/%00", {}, 400, "id"),
        ("GET", "/v1/articles/cms/%FF", {}, 400, "UTF-8"),
        ("GET", "/v1/jobs/99999", {}, 404, "no job"),
        ("PUT", f"/v1/articles/{'s' * 101}/a", {"json": {"body": STORY}}, 400, "100 printable"),
        ("PUT", f"/v1/articles/cms/{'a' * 513}", {"json": {"body": STORY}}, 400, "512"),
        ("PUT", "/v1/articles/cms/a?wait=61", {"json": {"body": STORY}}, 422, "wait"),
        ("PUT", "/v1/articles/cms%2Fa", {"json": {"body": STORY}}, 400, "needs an article's id"),
        ("POST", "/v1/articles/cms/a", {"json": {"body": STORY}}, 405, "PUT"),
        ("POST", "/v1/articles/cms", {"data": "a"}, 415, "Content-Type"),
        ("POST", "/v1/convert", {"data": '{"body": "a"}'}, 415, "Content-Type is missing"),
        ("POST", "/v1/convert", {"data": {"body": "a"}}, 415, "Content-Type is application/x-www-form-urlencoded"),
        ("POST", "/desk/terms", {"data": '{"kind": "names", "term": "a"}'}, 415, "application/json"),
        ("POST", "/v1/convert", {"data": "{", "headers": {"Content-Type": "application/json"}}, 400, "not valid JSON"),
        (
            "POST",
            "/v1/convert",
            {"data": '{"body": "비가 온다."}'.encode("cp949"), "headers": {"Content-Type": "application/json"}},
            400,
            "not UTF-8",
        ),
        ("POST", "/v1/convert", {"json": {"body": "가" * 200_001}}, 422, "200000"),
        ("POST", "/v1/convert", {"json": {"body": "비\ud800가 온다."}}, 422, "body"),
        ("POST", "/v1/convert", {"json": {"body": STORY, "steps": ["sing"]}}, 422, "restyle"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_request_is_told_the_cause_in_a_line(api, method, path, options, status, cause):
    answer = api.request(method, path, **options)

    assert answer.status_code == status
    assert cause in answer.json()["detail"]
    assert len(answer.content) < 500


def test_a_request_over_the_limit_is_refused_whether_or_not_it_gives_its_length(api):
    chunks = [b" " * 1_000_000] * 33

    for data in (b"".join(chunks), iter(chunks)):
        assert api.put("/v1/articles/cms/big", data=data).status_code == 413
    assert api.get("/v1/articles/cms/big").status_code == 404


def test_the_openapi_page_needs_no_other_host(api):
    page = api.get("/docs").text

    assert "://" not in page
    assert api.get("/static-offline-docs/swagger-ui-bundle.js").ok
    described = api.get("/openapi.json").json()
    assert set(described["paths"]["/v1/articles/{source}/{id}"]) == {"put", "get", "delete"}
    assert "speech" in described["components"]["schemas"]["Sentence"]["properties"]


def test_with_workers_the_server_leaves_the_work_to_them(open_api, redis_server):
    api = open_api("--enqueue", broker_url=redis_server.url)

    assert put(api, "a", wait=2).json()["state"] == "pending"
    api.installation.start("worker")

    assert put(api, "a").json()["state"] == "stored"
