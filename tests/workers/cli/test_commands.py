import json
import re
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest

import servers
from newsroom import write_articles

EXAMPLES = Path(__file__).parents[3] / "examples"
SOURCE = "수출은 124만 달러(약 13억원)로 집계됬다."


def test_convert_runs_every_step_and_makes_no_ledger(nangdok, tmp_path):
    assert nangdok("convert", SOURCE).stdout == "수출은 백이십사만 달러, 한화 약 십삼억 원으로 집계됐습니다.\n"
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp949", "utf-16"])
def test_convert_reads_standard_input_as_it_was_saved(nangdok, encoding):
    result = nangdok("convert", "--steps", "restyle, Correct", input=f"{SOURCE}\n".encode(encoding))
    assert result.stdout.strip() == "수출은 124만 달러, 한화 약 13억원으로 집계됐습니다."


def test_jsonl_has_speech_only_when_speak_ran_and_one_sentence_without_split(nangdok):
    def sentences(steps):
        return json.loads(nangdok("convert", "--jsonl", "--steps", steps, input='{"body": "비다. 눈이다."}').stdout)[
            "sentences"
        ]

    assert [set(sentence) for sentence in sentences("restyle")] == [{"source", "text", "paragraph", "edits", "flags"}]
    assert [sentence["speech"] for sentence in sentences("split,speak")] == ["비다.", "눈이다."]


def test_jsonl_answers_a_bad_line_in_its_place(nangdok):
    lines = [
        '{"body": "비가 온다."}',
        "{oops",
        '{"body": 3}',
        json.dumps({"body": "가" * 200_001}),
        '{"body": "눈 \\ud800"}',
    ]
    result = nangdok("convert", "--jsonl", input="\n".join(lines), status=1)
    assert ["error" in json.loads(line) for line in result.stdout.splitlines()] == [False, True, True, True, False]
    assert "line 4: the body is over the limit" in result.stderr


def test_text_that_cannot_be_converted_passes_through_with_a_flag(nangdok):
    [sentence] = json.loads(nangdok("convert", "--jsonl", input='{"body": "It will rain."}').stdout)["sentences"]
    assert sentence["text"] == "It will rain."
    assert "no-korean-prose" in [flag["reason"] for flag in sentence["flags"]]


def test_the_examples_convert_and_show(nangdok):
    assert ": 4 stored" in nangdok("run", EXAMPLES).stdout
    assert "한화 약 십칠억 원으로 집계됐습니다." in nangdok("show", "exports").stdout
    assert "No article" in nangdok("show", "absent", status=1).stderr


def test_a_failure_is_named_and_sets_the_exit_status(nangdok):
    Path("news.jsonl").write_text('{"id": "a", "body": "비가 온다."}\n{"id": "\\u001b[2Jb", "body": ""}\n')
    summary = nangdok("run", "news.jsonl", status=1).stdout
    assert "1 stored, 1 failed" in summary
    assert re.search(r"news.jsonl:2 \(id \\x1b\[2Jb\): .*empty", summary)
    report = json.loads(nangdok("status", "latest", "--json").stdout)
    assert (report["counts"]["stored"], report["failures"][0]["origin"]) == (1, "news.jsonl:2")
    assert "news.jsonl:2" in nangdok("status").stdout
    assert "no job 7" in nangdok("status", "7", status=1).stderr


def test_running_a_folder_does_not_read_its_own_output(nangdok):
    write_articles(Path("news.jsonl"), 2)
    nangdok("run", ".")
    assert ": 2 unchanged\n" in nangdok("run", ".").stdout
    assert ": 2 unchanged" in nangdok("reprocess", "--all").stdout
    assert nangdok("prune", "--days", 0).stdout == "Deleted 3 jobs.\n"


def test_columns_and_source_can_be_named(nangdok):
    Path("news.csv").write_text("열쇠,글\nk1,비가 온다.\n")
    nangdok("run", "news.csv", "--column", "id=열쇠", "--column", "body=글", "--source", "desk")
    assert Path("nangdok-data/tts/scripts/desk/k1.txt").read_text() == "비가 옵니다.\n"
    assert "FIELD=NAME" in nangdok("run", "news.csv", "--column", "text=글", status=2).stderr


def test_a_stored_script_is_cut_to_an_engines_limit(nangdok):
    nangdok("run", EXAMPLES)
    parts = json.loads(nangdok("cut", "nangdok-data/tts/scripts/default/exports.json", "--limit", 250, "--ssml").stdout)
    whole = ET.parse("nangdok-data/tts/scripts/default/exports.ssml")
    assert len(parts) > 1
    assert max(map(len, parts)) <= 250
    assert [s.text for part in parts for s in ET.fromstring(part).iterfind(".//{*}s")] == [
        s.text for s in whole.iterfind(".//{*}s")
    ]


@pytest.mark.parametrize("address", ["0.0.0.0", "", "::"])
def test_flower_refuses_an_open_address_without_a_password(nangdok, address):
    assert "NANGDOK_FLOWER_AUTH" in nangdok("flower", "--address", address, status=1).stderr


def test_settings_come_from_the_environment_then_dotenv_then_toml(nangdok, monkeypatch):
    write_articles(Path("news.jsonl"), 1)
    Path("nangdok.toml").write_text('storage_url = "toml"\n')
    nangdok("run", "news.jsonl")
    Path(".env").write_text("OTHER=1\nNANGDOK_STORAGE_URL=dotenv\n")
    nangdok("run", "news.jsonl")
    monkeypatch.setenv("NANGDOK_STORAGE_URL", "variable")
    nangdok("run", "news.jsonl")
    assert sorted(path.parts[0] for path in Path().glob("*/scripts/default/a0.json")) == ["dotenv", "toml", "variable"]


@pytest.mark.parametrize(
    ("toml", "named"), [("lease_seconds = -1", "lease_seconds"), ("leese = 1", "leese"), ("=", "line 1")]
)
def test_a_wrong_setting_is_named(nangdok, toml, named):
    Path("nangdok.toml").write_text(toml)
    assert named in nangdok("status", status=1).stderr


def test_doctor_names_what_is_wrong_without_a_password(nangdok, monkeypatch):
    monkeypatch.setenv("NANGDOK_BROKER_URL", f"redis://:hunter2@127.0.0.1:{servers.free_port()}/0")
    output = nangdok("doctor", status=1).stdout
    assert re.findall(r"^fail +(\w+)", output, re.MULTILINE) == ["broker"]
    assert "NANGDOK_BROKER_URL" in output
    assert "hunter2" not in output


def test_a_finished_command_leaves_the_ledger_in_one_file(nangdok, tmp_path):
    nangdok("run", EXAMPLES)
    assert [path.name for path in (tmp_path / "nangdok-data").glob("ledger*")] == ["ledger.sqlite3"]
