import pytest
import s3fs

from desk import counts
from sources import ingest, line, poll, put, withdrawal
from workers.monitoring import doctor


def test_credentials_limited_to_prefixes_can_ingest_store_and_withdraw(open_desk, minio, bucket, monkeypatch):
    root = s3fs.S3FileSystem(skip_instance_cache=True, key="nangdok", secret=minio.secret, use_listings_cache=False)
    root.ls(bucket)
    for name, value in minio.limited_to(bucket.removeprefix("s3://"), "news/in", "news/tts").items():
        monkeypatch.setenv(name, value)
    with pytest.raises(PermissionError):
        s3fs.S3FileSystem(skip_instance_cache=True).ls(bucket)

    desk = open_desk(sources={"wire": f"{bucket}/news/in/"}, storage_url=f"{bucket}/news/tts")
    assert ingest(desk)[0].failures == []
    assert [level for level, _ in doctor.CHECKS["storage"](desk.context)] == ["ok"]
    put(f"{bucket}/news/in", "2027/1.jsonl", line("a") + line("b"))
    assert counts(*ingest(desk)) == {"stored": 2}
    put(f"{bucket}/news/in", "2027/2.jsonl", withdrawal("b"))
    assert counts(poll(desk)) == {"withdrawn": 1}

    stored = root.find(f"{bucket}/news/tts/scripts")
    assert {path.rpartition("/")[2]: root.info(path)["ContentType"] for path in stored} == {
        "a.json": "application/json",
        "a.ssml": "application/ssml+xml",
        "a.txt": "text/plain; charset=utf-8",
    }


def test_known_objects_cost_no_request_beyond_the_listing(open_desk, bucket, monkeypatch):
    desk = open_desk(sources={"wire": f"{bucket}/in"})
    for name in ("1.jsonl", "2027/2.jsonl", "2027/03/3.jsonl", ".hidden/4.jsonl"):
        put(f"{bucket}/in", name, line(name))
    assert counts(*ingest(desk)) == {"stored": 3}
    requests, call = [], s3fs.S3FileSystem._call_s3

    async def counted(self, method, *arguments, **options):
        requests.append(method)
        return await call(self, method, *arguments, **options | {"MaxKeys": 3})

    monkeypatch.setattr(s3fs.S3FileSystem, "_call_s3", counted)
    monkeypatch.setattr(s3fs.S3FileSystem, "call_s3", s3fs.core.sync_wrapper(counted))
    assert counts(*ingest(desk)) == {}
    assert requests == ["list_objects_v2"] * 2


def test_a_missing_bucket_is_a_fault(open_desk, bucket):
    [report] = ingest(open_desk(sources={"wire": f"{bucket}-typo/in"}))
    assert "does not exist" in report.failures[0].cause
