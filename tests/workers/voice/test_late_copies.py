"""On S3, a copy that a stopped worker had begun may land after the script has changed."""

from pathlib import Path

import pytest

from newsroom import record
from speech import OPENAI
from workers.articles import publishing
from workers.ledger import voicing
from workers.ledger.upkeep import Selection

STEM = Path("nangdok-data/tts/scripts/wire/a")


@pytest.fixture
def desk(open_studio, speech, database_url):
    """Its article was revised while it was being voiced."""
    desk, plain = open_studio(database_url=database_url), open_studio(database_url=database_url, voice_engine=None)
    plain.run(record())

    def revise(request):
        plain.run(record(text="눈이 온다."))
        return speech.openai(request)

    speech.serve(OPENAI, revise)
    desk.drain(voicing.start(desk.ledger, Selection()))
    speech.serve(OPENAI, speech.openai)
    return desk


@pytest.mark.parametrize("suffix", [".wav", ".mp3", ".vtt"])
def test_a_late_copy_does_not_stay_beside_the_revised_script(desk, suffix):
    STEM.with_suffix(suffix).write_bytes(b"of the earlier script")
    publishing.reconcile(desk.context)

    assert {path.suffix for path in STEM.parent.iterdir()} == {".json", ".txt", ".ssml"}


def test_new_audio_stays_and_so_does_half_of_it_while_its_task_is_under_way(desk):
    desk.drain(voicing.start(desk.ledger, Selection()))
    publishing.reconcile(desk.context)
    STEM.with_suffix(".vtt").unlink()
    voicing.start(desk.ledger, Selection())
    publishing.reconcile(desk.context)

    assert STEM.with_suffix(".wav").exists()
