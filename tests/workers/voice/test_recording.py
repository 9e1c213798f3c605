import json
import sys
from datetime import timedelta
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

from desk import counts
from newsroom import record
from servers import wait_for
from speech import OPENAI, cues_in, error, pitch_of, seconds_of, tone, wav
from workers.articles import publishing, submission
from workers.errors import OutageError
from workers.ledger import dispatch, jobs, reports, upkeep, voicing
from workers.ledger.upkeep import Selection
from workers.queues import execution, local
from workers.records import Rejection
from workers.storage import formats
from workers.tasks import STAGES, Priority, Task
from workers.voice import loudness, recording, sound

STEM = "scripts/wire/a"
STORY = "비가 아침부터 내린다. 바람도 세차게 분다.\n오후에는 3곳에서 그친다."
TWENTY = [f"버스가 {number}대 온다." for number in range(1, 21)]


def voice(desk):
    desk.drain(job := voicing.start(desk.ledger, Selection()))
    return desk.report(job)


def read(desk, suffix):
    return desk.context.storage.read(STEM + suffix)


def heard(desk, container="wav"):
    """The sound under each cue."""
    whole = sound.decode(read(desk, f".{container}"), container)
    spans = [(round(start * whole.rate), round(end * whole.rate)) for _, start, end, _ in cues_in(read(desk, ".vtt"))]
    return [sound.Sound(whole.samples[start:end], whole.rate) for start, end in spans]


def stored_files(desk):
    storage = desk.context.storage
    paths = (path.removeprefix(f"{storage._root}/") for path in storage._fs.find(storage._root))
    return sorted(path for path in paths if not path.startswith("manifests/"))


def manifest_of(desk, report):
    return json.loads(desk.context.storage.read(formats.manifest_path(report)))


@pytest.mark.parametrize("container", ["wav", "mp3"])
def test_each_cue_has_its_sentences_text_and_sound_at_one_loudness(open_studio, container):
    desk = open_studio(voice_format=container)
    desk.run(record(title="비 <b> & 바람 --> 소식", text=STORY))
    assert voice(desk).chores_done == 1
    sentences = [(script := desk.script())["headline"], *script["sentences"]]
    cues = cues_in(read(desk, ".vtt"))
    assert [id_ for id_, *_ in cues] == ["0", "1", "2", "3"]
    assert cues[3][3] == "오후에는 3곳에서 그칩니다."
    assert not set("<>") & set(cues[0][3])
    assert [round(after[1] - before[2], 2) for before, after in pairwise(cues)] == [1.35, 0.45, 0.95]
    for sentence, part in zip(sentences, heard(desk, container), strict=True):
        assert part.seconds == pytest.approx(seconds_of(sentence["speech"]), abs=0.07)
        pitch = np.abs(np.fft.rfft(part.samples)).argmax() / part.seconds
        assert pitch == pytest.approx(pitch_of(sentence["speech"]), abs=1)
        assert loudness.lufs(part) == pytest.approx(-18, abs=0.3)


@pytest.mark.parametrize("container", ["wav", "mp3"])
def test_changing_one_sentence_of_twenty_makes_one_request_and_loses_no_quality(open_studio, speech, container):
    desk = open_studio(voice_format=container)
    desk.run(record(text=" ".join(TWENTY)))
    voice(desk)
    first = read(desk, f".{container}")
    assert len(speech.said) == 20

    desk.run(record(text=" ".join([*TWENTY[:7], "택시도 온다.", *TWENTY[8:]])))
    assert read(desk, f".{container}") is read(desk, ".vtt") is None
    voice(desk)
    assert speech.said[20:] == ["택시도 옵니다."]

    desk.run(record(text=" ".join(TWENTY), updated_at=desk.now.replace(hour=4)))
    voice(desk)
    assert len(speech.said) == 22
    assert read(desk, f".{container}") == first


def test_nothing_is_paid_for_twice(open_studio, speech):
    desk = open_studio(voice_concurrency=1)
    speech.faults = [None, error(400, "bad key sk-desk")]
    desk.run(record(text=STORY))
    assert [(failure.id, failure.cause) for failure in voice(desk).failures] == [
        ("a", 'sentence 2: The speech server answered 400: "bad key ***"')
    ]
    assert len(speech.said) == 1
    voice(desk)
    desk.drain(submission.reprocess(desk.context, Selection()))
    desk.run(record(text=f"홍길동 기자 = {STORY}"), record(text=f"홍길동 기자 = {STORY}", section="날씨"))
    assert len(heard(desk)) == 3
    desk.run(record(text=STORY.replace("3곳", "세 곳")))  # Only the caption differs.
    assert read(desk, ".vtt") is None
    voice(desk)
    assert "세 곳" in read(desk, ".vtt").decode()
    voice(open_studio(voice_format="mp3"))
    assert len(speech.said) == 3
    assert stored_files(desk) == [
        ".clips/wire/a.zip",
        *(STEM + end for end in (".json", ".mp3", ".ssml", ".txt", ".vtt")),
    ]


def test_another_voice_or_lost_clips_are_requested_again(open_studio, speech):
    desk = open_studio()
    desk.run(record())
    voice(desk)
    Path("nangdok-data/tts/.clips/wire/a.zip").write_bytes(b"damaged")
    voice(desk)
    assert len(speech.said) == 1
    voice(open_studio(voice_format="mp3"))
    voice(open_studio(voice_options={"speed": 1.1}))
    assert len(speech.said) == 3


WITHHELD = Rejection(origin="desk.jsonl:2", id="a", cause="a draft", withheld=True)


@pytest.mark.parametrize("change", [record(text="", withdrawn=True), WITHHELD], ids=["withdrawn", "held"])
def test_nothing_is_left_of_an_article_that_leaves_the_air(open_studio, location, change):
    desk = open_studio(storage_url=location, voice_format="mp3")
    desk.run(record())
    voice(desk)
    storage = desk.context.storage
    for path in (f"{STEM}.wav", ".parts/0a1b"):  # as release 0.1.0 left them
        storage.stage("old", {path: [b"RIFF"]})
        storage.publish("old", [[path]])
    open_studio(storage_url=location, voice_engine=None).submit(change)
    assert stored_files(desk) == []


def test_a_withdrawal_stops_the_requests_and_leaves_no_clip(open_studio, speech):
    desk = open_studio(voice_concurrency=1, voice_requests_per_minute=600)

    def withdraw_at_the_second(request):
        if len(speech.said) == 1:
            desk.submit(record(text="", withdrawn=True))
        return speech.openai(request)

    speech.serve(OPENAI, withdraw_at_the_second)
    desk.run(record(text=" ".join(TWENTY)))
    assert manifest_of(desk, voice(desk))["counts"]["cancelled"] == 1
    assert len(speech.said) < 20
    assert stored_files(desk) == []

    Path("nangdok-data/tts", f"{STEM}.mp3").write_bytes(b"a copy that was already on its way")
    publishing.reconcile(desk.context)
    desk.run()
    assert stored_files(desk) == []


def test_clips_that_were_saved_before_a_revision_are_not_requested_again(open_studio, speech, monkeypatch):
    monkeypatch.setattr(recording, "FIRST_SAVE_SECONDS", 0)
    desk = open_studio(voice_concurrency=1)

    def revise_at_the_second(request):
        if len(speech.said) == 1:
            wait_for(Path("nangdok-data/tts/.clips/wire/a.zip").exists)
            desk.run(record(text=f"{STORY} 내일은 맑다."))
        return speech.openai(request)

    speech.serve(OPENAI, revise_at_the_second)
    desk.run(record(text=STORY))
    voice(desk)
    voice(desk)
    assert len(heard(desk)) == 4
    assert speech.said.count("비가 아침부터 내립니다.") == 1


def test_audio_that_is_finished_after_a_revision_never_lands(open_studio, location, monkeypatch):
    desk = open_studio(storage_url=location)
    desk.run(record())
    [batch] = desk.admit()  # The job's end asked for it.
    publish = desk.context.storage.publish

    def freeze_then_publish(token, groups):
        if f"{STEM}.wav" in groups[0]:
            monkeypatch.setattr(desk.context.storage, "publish", publish)
            desk.run(record(text="눈이 온다."))
        publish(token, groups)

    monkeypatch.setattr(desk.context.storage, "publish", freeze_then_publish)
    assert batch.task is Task.VOICE
    execution.execute(desk.context, batch)
    assert read(desk, ".wav") is read(desk, ".vtt") is None
    voice(desk)
    assert [text for *_, text in cues_in(read(desk, ".vtt"))] == ["눈이 옵니다."]


def test_a_worker_that_dies_after_storing_audio_is_still_reported_to_have_stored_it(open_studio, speech, monkeypatch):
    desk = open_studio()
    desk.run(record(text=STORY))
    [batch] = desk.admit()
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(voicing, "finish", lambda *_: sys.exit())
        execution.execute(desk.context, batch)
    assert manifest_of(desk, voice(desk))["counts"]["stored"] == 1
    assert len(speech.said) == 3


def test_a_voice_job_writes_a_manifest_and_again_after_a_retry(open_studio, database_url, speech):
    desk = open_studio(database_url=database_url, voice_format="mp3")
    desk.run(record())
    voice(desk)
    desk.run(record("b", STORY), record("c", "눈이 아침부터 온다."))
    speech.serve(OPENAI, lambda r: (200, {}, wav(tone("네"))) if b"\\ub208" in r.body else speech.openai(r))
    manifest = manifest_of(desk, report := voice(desk))
    assert (manifest["kind"], manifest["counts"]) == (
        "voice",
        {"stored": 1, "unchanged": 1, "failed": 1, "cancelled": 0},
    )
    unchanged, stored, failed = sorted(manifest["articles"], key=lambda article: article["id"])
    assert (unchanged["audio"], unchanged["captions"]) == (f"{STEM}.mp3", f"{STEM}.vtt")
    assert (stored["script"], stored["revision"], stored["requested"]) == ("scripts/wire/b.json", 1, 3)
    assert stored["seconds"] == pytest.approx(
        sound.decode(desk.context.storage.read(stored["audio"]), "mp3").seconds, abs=0.002
    )
    assert "far too short" in failed["cause"]
    assert not [path for path in stored_files(desk) if path.endswith(("c.mp3", "c.vtt", "c.zip"))]

    speech.serve(OPENAI, speech.openai)
    upkeep.retry(desk.ledger, jobs.find(desk.ledger, report.job))
    desk.drain(report.job)
    assert manifest_of(desk, report)["counts"]["stored"] == 2
    kinds = [json.loads(path.read_text())["kind"] for path in sorted(Path("nangdok-data/tts/manifests").iterdir())]
    assert kinds == ["articles", "voice", "articles", "voice"]


def test_one_lease_passes_over_the_voiced_articles_but_not_one_that_changes_meanwhile(
    open_studio, database_url, speech, monkeypatch
):
    desk = open_studio(database_url=database_url)
    desk.run(*map(record, "abcde"))
    voice(desk)
    Path("nangdok-data/tts/scripts/wire/c.wav").unlink()
    finish = voicing.finish_untried

    def revise_then_finish(*arguments):
        local.drain(desk.context, [*STAGES, Task.MANIFEST], [desk.submit(record("d", "눈이 온다."))])
        finish(*arguments)

    job = voicing.start(desk.ledger, Selection())
    with monkeypatch.context() as patch:
        patch.setattr(voicing, "finish_untried", revise_then_finish)
        execution.execute(desk.context, dispatch.next_batch(desk.ledger, 1, [Task.VOICE]))
    assert voicing.counts(desk.ledger, job)["unchanged"] == 3
    desk.drain(job)
    outcomes = [task.outcome for task in voicing.tasks_of(desk.ledger, job)]
    assert outcomes == ["unchanged", "unchanged", "stored", "cancelled", "unchanged"]


def test_a_task_that_a_revision_cancelled_and_a_retry_brought_back_is_not_passed_over(
    open_studio, database_url, monkeypatch
):
    desk = open_studio(database_url=database_url)
    desk.run(record("b"), record("a"))
    voice(desk)
    finish = voicing.finish_untried

    def freeze_then_finish(*arguments):
        desk.wait(minutes=1)
        local.drain(desk.context, [*STAGES, Task.MANIFEST], [desk.submit(record("a", "눈이 온다."))])
        upkeep.retry(desk.ledger, jobs.find(desk.ledger, job))
        jobs.move_along(desk.ledger)
        finish(*arguments)

    job = voicing.start(desk.ledger, Selection())
    with monkeypatch.context() as patch:
        patch.setattr(voicing, "finish_untried", freeze_then_finish)
        execution.execute(desk.context, dispatch.next_batch(desk.ledger, 1, [Task.VOICE]))
    assert voicing.counts(desk.ledger, job)["unchanged"] == 1
    desk.drain(job)
    assert [text for *_, text in cues_in(read(desk, ".vtt"))] == ["눈이 옵니다."]


def test_an_engine_that_is_away_holds_up_no_script(open_studio, speech):
    desk = open_studio()
    speech.serve(OPENAI, lambda request: (503, {}, b"away"))
    desk.run(record())
    with pytest.raises(OutageError, match="503"):
        voice(desk)
    assert counts(desk.run(record(text="눈이 온다."))) == {"stored": 1}


def test_the_end_of_an_embargo_asks_for_that_articles_audio_and_not_for_its_whole_jobs(open_studio, database_url):
    desk = open_studio(database_url=database_url)
    ends = {f"held{hours}": desk.now + timedelta(hours=hours) for hours in (1, 2)}
    job = desk.run(record(), *(record(id_, embargo_until=end) for id_, end in ends.items())).job
    for _ in ends:
        desk.wait(hours=1)
        desk.drain(job)
    newest = reports.recent_jobs(desk.ledger, 1)[0]
    assert [task.id for task in voicing.tasks_of(desk.ledger, newest)] == ["held1", "held2"]


def test_an_urgent_articles_audio_passes_the_backlog(open_studio, database_url, speech):
    desk = open_studio(database_url=database_url)
    desk.run(record("a"), record("b"))
    desk.wait(minutes=5)
    local.drain(
        desk.context, [*STAGES, Task.MANIFEST], [desk.submit(record("c", "불이 났다."), priority=Priority.URGENT)]
    )
    execution.execute(desk.context, batch := dispatch.next_batch(desk.ledger, 1000, [Task.VOICE]))
    assert (speech.said, batch.priority) == (["불이 났습니다."], Priority.URGENT)


def test_a_preview_stores_nothing_and_is_free_for_a_sentence_of_the_article(open_studio, speech):
    desk = open_studio(voice_format="mp3")
    desk.run(record())
    assert recording.audio_path(desk.context, "wire", "a") is None
    voice(desk)
    assert recording.audio_path(desk.context, "wire", "a") == f"{STEM}.mp3"
    before = stored_files(desk)
    for text in ("비가 옵니다.", "눈이 많이 옵니다."):
        preview = sound.decode(recording.preview(desk.context, text, ("wire", "a")), "wav")
        assert preview.seconds == pytest.approx(seconds_of(text), abs=0.07)
    assert speech.said == ["비가 옵니다.", "눈이 많이 옵니다."]
    assert stored_files(desk) == before


def test_espeak_gives_speech_at_the_stated_loudness(open_desk):
    desk = open_desk(voice_engine="espeak-ng", voice_format="mp3", voice_characters=20)
    desk.run(record(text=f"{STORY} 내일은 아침부터 기온이 크게 떨어지고 눈이 내린다."))
    voice(desk)
    whole = sound.decode(read(desk, ".mp3"), "mp3")
    assert 6 < whole.seconds < 30
    assert loudness.lufs(whole) == pytest.approx(-18, abs=0.5)
    assert np.abs(whole.samples).max() < 10 ** (-1 / 20)


def test_without_an_engine_no_audio_is_asked_for(open_desk):
    desk = open_desk()
    job = desk.run(record()).job
    assert list(reports.recent_jobs(desk.ledger, 9)) == [job]


def test_the_job_that_follows_articles_is_not_the_latest(open_desk):
    desk = open_desk(voice_engine="espeak-ng")
    job = desk.run(record()).job
    assert list(reports.recent_jobs(desk.ledger, 9)) == [job + 1, job]
    assert jobs.find(desk.ledger, "latest").key == job
