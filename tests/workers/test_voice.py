import io
import json
import wave
from pathlib import Path

import numpy as np
import pytest

from desk import counts
from newsroom import record
from workers.articles import submission
from workers.errors import OutageError
from workers.ledger import jobs, reports, voicing
from workers.ledger.upkeep import Selection
from workers.queues import execution
from workers.tasks import Task
from workers.voice import engines

SPEECH = "/v1/audio/speech"
AUDIO = "scripts/wire/a.wav"
STORY = "비가 아침부터 내린다. 바람도 세차게 분다. 오후에는 모두 그친다."


def streamed_wav(request):
    """The request's text stands in for samples. As from a server that streams, the header does not know the length."""
    with wave.open(buffer := io.BytesIO(), "wb") as audio:
        audio.setparams((1, 2, 24000, 0, "NONE", ""))
        audio.writeframes(json.loads(request.body)["input"].encode("utf-16-le"))
    data = bytearray(buffer.getvalue())
    data[4:8] = data[40:44] = b"\xff" * 4
    return 200, {}, data


@pytest.fixture
def desk(open_desk, web, location, monkeypatch):
    monkeypatch.setattr(engines, "RETRY", engines.RETRY.new(backoff_factor=0, backoff_jitter=0))
    web.pages[SPEECH] = streamed_wav
    return open_desk(storage_url=location, voice_engine=web.url, voice_api_key="sk-desk", voice_characters=20)


def voice(desk):
    desk.drain(job := voicing.start(desk.ledger, Selection()))
    return desk.report(job)


def heard(desk):
    if data := desk.context.storage.read(AUDIO):
        with wave.open(io.BytesIO(data)) as audio:
            return audio.readframes(audio.getnframes()).decode("utf-16-le")
    return None


def test_a_script_is_said_in_parts_through_429_and_500(desk, web):
    failure_rows = [(429, {"Retry-After": "0"}, b"slow down"), (500, {}, b"oops")]
    web.pages[SPEECH] = lambda request: failure_rows.pop(0) if failure_rows else streamed_wav(request)
    desk.run(record(text=STORY))
    assert voice(desk).chores_done == 1
    assert heard(desk) == desk.context.storage.read("scripts/wire/a.txt").decode()
    assert [len(json.loads(request.body)["input"]) <= 20 for request in web.asked] == [True] * 5
    assert web.asked[0].headers["Authorization"] == "Bearer sk-desk"


def test_nothing_is_paid_for_twice(desk, web):
    web.pages[SPEECH] = lambda request: (400, {}, b"bad key sk-desk") if len(web.asked) == 3 else streamed_wav(request)
    desk.run(record(text=STORY))
    assert [(failure.id, failure.cause) for failure in voice(desk).failures] == [
        ("a", "The speech server answered 400: bad key ***")
    ]
    voice(desk)
    desk.drain(submission.reprocess(desk.context, Selection()))
    desk.run(record(text=f"홍길동 기자 = {STORY}"))
    voice(desk)
    assert len(web.asked) == 4
    assert heard(desk).count("니다") == 3


@pytest.mark.parametrize("change", [record(text="눈이 온다."), record(text="", withdrawn=True)])
def test_a_revision_or_withdrawal_removes_audio(desk, change):
    desk.run(record())
    voice(desk)
    assert heard(desk)
    desk.run(change)
    assert heard(desk) is None


def test_audio_that_is_finished_after_a_revision_never_lands(desk, monkeypatch):
    desk.run(record())
    [batch] = desk.admit()  # The job's end asked for it.
    publish = desk.context.storage.publish

    def freeze_then_publish(token, groups):
        monkeypatch.setattr(desk.context.storage, "publish", publish)
        desk.run(record(text="눈이 온다."))
        publish(token, groups)

    monkeypatch.setattr(desk.context.storage, "publish", freeze_then_publish)
    assert batch.task is Task.VOICE
    execution.execute(desk.context, batch)
    assert heard(desk) is None
    voice(desk)
    assert heard(desk) == "눈이 옵니다.\n"


def test_an_engine_that_is_away_holds_up_no_script(desk, web):
    web.pages[SPEECH] = 503, {}, b"away"
    desk.run(record())
    with pytest.raises(OutageError, match="503"):
        voice(desk)
    assert counts(desk.run(record(text="눈이 온다."))) == {"stored": 1}


def test_espeak_gives_playable_sound(open_desk, database_url):
    desk = open_desk(database_url=database_url, voice_engine="espeak-ng", voice_characters=20)
    desk.run(record(text=STORY))
    voice(desk)
    with wave.open(str(Path("nangdok-data/tts", AUDIO))) as audio:
        samples = np.frombuffer(audio.readframes(audio.getnframes()), np.int16)
        assert 3 < len(samples) / audio.getframerate() < 20
    assert samples.std() > 500


def test_without_an_engine_no_audio_is_asked_for(open_desk):
    desk = open_desk()
    job = desk.run(record()).job
    assert list(reports.recent_jobs(desk.ledger, 9)) == [job]


def test_the_job_that_follows_articles_is_not_the_latest(open_desk):
    desk = open_desk(voice_engine="espeak-ng")
    job = desk.run(record()).job
    assert list(reports.recent_jobs(desk.ledger, 9)) == [job + 1, job]
    assert jobs.find(desk.ledger, "latest").key == job
