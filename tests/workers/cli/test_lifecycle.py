"""An article's life, through the commands."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from workers.cli import main

CASES = [json.loads(line) for line in Path(__file__).with_name("lifecycle.jsonl").read_text("utf-8").splitlines()]
VICTIM = "피해자는 오다운 씨다. 경찰이 3.5km 밖에서 찾았다."


def on_air():
    return " ".join(path.read_text(encoding="utf-8") for path in Path("nangdok-data/tts/scripts").rglob("*.txt"))


@pytest.fixture
def send(nangdok):
    def sent(body="비가 온다.", status=0, **fields):
        Path("in.jsonl").write_text(json.dumps({"id": "a", "body": body, **fields}))
        return nangdok("run", "in.jsonl", status=status).stdout

    return sent


@pytest.mark.usefixtures("nangdok")
@pytest.mark.parametrize("case", CASES, ids=[case["kind"] for case in CASES])
def test_a_story_told_in_several_runs(case):
    for run in case["runs"]:
        Path(run["file"]).write_text(run["text"], encoding="utf-8")
        arguments = ["run", run["file"], "--source", run.get("source", "default")]
        status = CliRunner().invoke(main, arguments, catch_exceptions=False).exit_code
    said = re.sub(r"\W", "", on_air())
    assert any(part in said for part in case.get("has_any", [""]))
    assert not any(part in said for part in case.get("has_none", []))
    assert status == case.get("exit", status)


def test_a_hold_outlasts_revisions_and_a_release_airs_the_latest(nangdok, send):
    send()
    assert nangdok("hold", "a", "--reason", "법무 검토").stdout == "Held, and off the air.\n"
    assert "법무 검토" in send("눈이 온다.", status=1, updated="2035-01-01 10:00")
    assert on_air() == ""
    assert re.search(r"1 held\n.*a \(source default\): held by an operator .*법무 검토", nangdok("status").stdout, re.S)
    assert "눈이 온다." in nangdok("show", "a", status=1).stdout
    nangdok("release", "a")
    assert on_air() == "눈이 옵니다.\n"
    assert "is not held" in nangdok("release", "a", status=1).stderr


def test_each_release_ends_one_thing(nangdok, send):
    assert "may not air before 2135-01-05 10:00 KST" in send(embargo="2135-01-05 10:00")
    nangdok("hold", "a")
    send("", status=0, withdrawn=True)
    assert "the article was withdrawn" in nangdok("release", "a", status=1).stdout
    assert "1 embargoed" in nangdok("release", "a").stdout
    assert on_air() == ""
    nangdok("release", "a")
    send("눈이 온다.", embargo="2135-01-05 10:00")
    assert on_air() == "눈이 옵니다.\n"


def test_what_never_came_cannot_be_released(nangdok, send):
    assert "1 unmatched" in send("", status=1, withdrawn=True)
    assert "has no text" in nangdok("release", "a", status=1).stderr


def test_an_override_survives_spacing_and_punctuation(nangdok, send):
    send(VICTIM)
    nangdok("override", "set", "a", 1, "피해자는 삼십 대입니다.")
    send(VICTIM.replace("오다운 씨다", ", '오다운'씨 다"))
    assert on_air().startswith("피해자는 삼십 대입니다.\n")


@pytest.mark.parametrize(
    ("decision", "ending"),
    [
        (("override", "set", "a", 2, "경찰이 찾았습니다."), "경찰이 찾았습니다.\n"),
        (("override", "remove", "a", "경찰이 3.5km 밖에서 찾았다."), "삼십오 킬로미터 밖에서 찾았습니다.\n"),
        (("release", "a"), "삼십오 킬로미터 밖에서 찾았습니다.\n"),
    ],
)
def test_a_changed_sentence_that_had_an_override_holds_its_article_for_the_desk(nangdok, send, decision, ending):
    send(VICTIM)
    nangdok("override", "set", "a", 2, "경찰이 근처에서 찾았습니다.")
    for _ in range(2):
        assert "an editor had reworded" in send(VICTIM.replace("3.5", "35"), status=1)
    nangdok("override", "set", "a", 1, "피해자는 삼십 대입니다.", status=1)
    assert on_air() == ""
    assert "경찰이 근처에서 찾았습니다." in nangdok("show", "a", status=1).stdout
    nangdok(*decision)
    assert on_air().startswith("피해자는 삼십 대입니다.\n")
    assert on_air().endswith(ending)


def test_status_counts_refused_records_and_latest_passes_over_an_empty_job(nangdok, send):
    send("", status=1)
    assert "nothing to do" in nangdok("reprocess", "--all").stdout
    assert "1 failures in the last day" in nangdok("status").stdout
    assert nangdok("status", "latest").stdout.startswith("Job 1 ")
