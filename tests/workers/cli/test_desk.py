import json
from pathlib import Path

import pytest

from newsroom import record
from workers.dictionaries import Dictionaries
from workers.errors import OutageError

SCRIPTS = Path("nangdok-data/tts/scripts/default")
DICTIONARIES = Path("nangdok-data/dictionaries")


def submit(nangdok, **bodies):
    Path("news.jsonl").write_text("".join(json.dumps({"id": id_, "body": body}) + "\n" for id_, body in bodies.items()))
    return nangdok("run", "news.jsonl")


def keep(name, text, encoding="utf-8"):
    DICTIONARIES.mkdir(parents=True, exist_ok=True)
    (DICTIONARIES / name).write_bytes(text.encode(encoding))


def speech(id_):
    return (SCRIPTS / f"{id_}.txt").read_text().splitlines()


def test_after_a_reading_and_an_override_just_those_scripts_change(nangdok):
    submit(nangdok, a="ZQX가 문을 연다.", b="비가 온다. 눈도 온다.", c="바람이 분다.")
    before = {path.name: (path.read_bytes(), path.stat().st_ino) for path in SCRIPTS.iterdir()}
    keep("readings.csv", "written,reading\nZQX,지큐엑스랩\n")
    nangdok("override", "set", "b", 2, "눈은 3㎝ 옵니다.")
    assert "1 stored, 2 unchanged" in nangdok("reprocess", "--all").stdout
    assert {
        path.stem for path in SCRIPTS.iterdir() if (path.read_bytes(), path.stat().st_ino) != before[path.name]
    } == {"a", "b"}
    assert (speech("a"), speech("b")) == (["지큐엑스랩이 문을 엽니다."], ["비가 옵니다.", "눈은 삼 센티미터 옵니다."])
    assert json.loads((SCRIPTS / "a.json").read_bytes())["dictionary"] in nangdok("dictionary").stdout


def test_an_override_follows_its_sentence_wherever_it_moves(nangdok):
    submit(nangdok, a="비가 온다. 눈도 온다.")
    nangdok("override", "set", "a", "눈도 옵니다.", "눈도 내립니다.")
    submit(nangdok, a="눈도 온다. 비는 그친다.")
    assert speech("a") == ["눈도 내립니다.", "비는 그칩니다."]


def test_overrides_come_from_a_sheet_whole_or_not_at_all_and_export_as_pairs(nangdok):
    submit(nangdok, a="비가 조금 온다. 눈도 온다.")
    sheet = "수정 목록\n\n문구;아이디;문장\n비가 약간 옵니다.;a;1\n;a;2\n"
    Path("bad.csv").write_text(sheet + "없는 문장입니다.;a;9\n", encoding="cp949")
    assert "bad.csv:6: The script has no sentence '9'" in nangdok("override", "import", "bad.csv", status=1).stderr
    assert nangdok("override", "export").stdout == ""

    Path("good.csv").write_text(sheet, encoding="cp949")
    nangdok("override", "import", "good.csv")
    assert nangdok("override", "export").stdout == "비가 조금 온다.\t비가 약간 온다.\n"
    assert nangdok("override", "export", "--step", "restyle").stdout == "비가 약간 온다.\t비가 약간 옵니다.\n"
    nangdok("override", "remove", "a", 1)
    assert speech("a")[0] == "비가 조금 옵니다."


def test_a_listed_wording_is_no_formula_and_reads_back(nangdok):
    submit(nangdok, a="비가 온다.")
    nangdok("override", "set", "a", 1, "=1+1 행사입니다.")
    listed = nangdok("override", "list").stdout_bytes
    assert ",'=1+1" in listed.decode()
    Path("listed.csv").write_bytes(listed)
    assert "1 unchanged" in nangdok("override", "import", "listed.csv").stdout


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("readings.csv", "표기,읽기\nKAIST\u200b,카이스트\n", "utf-8-sig"),
        ("읽기 (2).CSV", "읽기 사전,,\r\n,,\r\n비고,읽기, 표기\r\n대학, 카이스트 ,KAIST\r\n,,\r\n", "cp949"),
        ("Readings.txt", "Written\tReading\nKAIST\t카이스트\n", "utf-16"),
        ("readings.csv", 'sep=;\n"term";"reading"\n"KAIST";"카이스트"', "utf-8"),
    ],
)
def test_a_dictionary_reads_the_same_however_it_was_saved(nangdok, name, text, encoding):
    keep(name, text, encoding)
    keep("~$readings.csv", "\0lock")
    assert Dictionaries(DICTIONARIES).current().readings.entries == {"KAIST": "카이스트"}


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("readings.csv", "term,reading\nA,에이\nB,bee\n", "readings.csv:3: the reading 'bee'"),
        ("readings.csv", "term,reading\nA,에이\nA,아\n", "readings.csv:3: 'A' is '아' here"),
        ("corrections.csv", "wrong,right\n터키\n", "needs both columns"),
        ("corrections.csv", "번호,전,후\n1,터키,튀르키예\n", "has no header"),
        ("furniture.csv", "pattern\n^구독, 좋아요\n", "more cells than the header"),
        ("names.csv", '"가온\n누리\n', "quotation mark left open"),
        ("furniture.csv", "(광고\n", "not a regular expression"),
        ("words.csv", "가온\n", "must start with"),
        ("names.xlsx", "", "save this workbook as CSV"),
    ],
)
def test_a_faulty_dictionary_is_named(nangdok, name, text, cause):
    keep(name, text)
    assert cause in nangdok("dictionary", status=1).stderr


def test_a_running_worker_waits_out_a_faulty_dictionary_and_takes_up_the_mended_one(open_desk):
    desk = open_desk()
    desk.run(record("a"))
    keep("corrections.csv", "비\n")
    job = desk.submit(record("b"))
    with pytest.raises(OutageError):
        desk.drain(job)
    keep("corrections.csv", "wrong,right\n비,소낙눈\n")
    desk.drain(job)
    assert desk.text("b") == "소낙눈이 옵니다."


def test_readings_go_through_pls_and_back(nangdok):
    keep("readings.csv", "term,reading\nAT&T,에이티앤티\n<b>,비\n=A,에이\n")
    exported = nangdok("dictionary", "export").stdout
    readings = Dictionaries(DICTIONARIES).current().readings.entries
    keep("readings.csv", "term,reading\n<b>,비\n")
    sounds_only = "<lexeme><grapheme>X</grapheme><phoneme>eks</phoneme></lexeme></lexicon>"
    Path("vendor.pls").write_text(exported.replace("</lexicon>", sounds_only))
    assert "Left out 'X'" in nangdok("dictionary", "import", "vendor.pls").stderr
    assert Dictionaries(DICTIONARIES).current().readings.entries == readings
    Path("other.pls").write_text("<html/>")
    assert "not a pronunciation lexicon" in nangdok("dictionary", "import", "other.pls", status=1).stderr


def test_the_headline_takes_house_corrections_and_overrides(nangdok):
    keep("corrections.csv", "wrong,right\n터키,튀르키예\n바이든,조 바이든\n")
    Path("news.json").write_text(json.dumps({"id": "a", "title": "터키 간 바이든", "body": "조 바이든이 왔다."}))
    nangdok("run", "news.json")
    assert speech("a") == ["튀르키예 간 조 바이든", "", "조 바이든이 왔습니다."]
    nangdok("override", "set", "a", 0, "정상 회담")
    assert speech("a")[0] == "정상 회담"


def test_a_faulty_dictionary_holds_back_no_withdrawal(open_desk):
    desk = open_desk()
    desk.run(record())
    keep("corrections.csv", "비\n")
    desk.run(record(text="", withdrawn=True))
    assert desk.script() is None


def test_a_configured_folder_that_is_missing_is_not_an_empty_dictionary(nangdok, monkeypatch):
    monkeypatch.setenv("NANGDOK_DICTIONARIES_DIR", "unmounted")
    assert "unmounted" in nangdok("convert", "비가 온다.", status=1).stderr
