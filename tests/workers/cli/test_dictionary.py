import datetime
import io
import json
from pathlib import Path

import openpyxl
import pytest

from newsroom import record
from workers.dictionaries import Dictionaries
from workers.monitoring.metrics import LedgerCollector
from workers.settings import Settings

DICTIONARIES = Path("nangdok-data/dictionaries")
READINGS = "표기,읽기\nKAIST,카이스트\n"


def keep(name, content, encoding="utf-8"):
    DICTIONARIES.mkdir(parents=True, exist_ok=True)
    (DICTIONARIES / name).write_bytes(content if isinstance(content, bytes) else content.encode(encoding))


def current():
    """What a newly started process would use."""
    return Dictionaries(Settings()).current()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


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
    assert current().readings.entries == {"KAIST": "카이스트"}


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
        ("names.xlsx", "", "not a sound XLSX"),
        ("furniture.csv", "[광고]\n", r"write \[광고\]"),
        ("furniture.csv", r"^(\w+\s?)+ 기자$", "too long"),
    ],
)
def test_a_faulty_dictionary_is_named(nangdok, name, text, cause):
    keep(name, text)
    assert cause in nangdok("dictionary", status=1).stderr


def test_readings_go_through_pls_and_back(nangdok):
    keep("readings.csv", "term,reading\nAT&T,에이티앤티\n<b>,비\n=A,에이\n")
    exported = nangdok("dictionary", "export").stdout
    readings = current().readings.entries
    keep("readings.csv", "term,reading\n<b>,비\n")
    sounds_only = "<lexeme><grapheme>X</grapheme><phoneme>eks</phoneme></lexeme></lexicon>"
    Path("vendor.pls").write_text(exported.replace("</lexicon>", sounds_only))
    assert "Left out 'X'" in nangdok("dictionary", "import", "vendor.pls").stderr
    assert current().readings.entries == readings
    Path("other.pls").write_text("<html/>")
    assert "not a pronunciation lexicon" in nangdok("dictionary", "import", "other.pls", status=1).stderr


def test_a_faulty_dictionary_holds_back_no_withdrawal(open_desk):
    desk = open_desk()
    desk.run(record())
    keep("corrections.csv", "비\n")
    desk.run(record(text="", withdrawn=True))
    assert desk.script() is None


def test_a_configured_folder_that_is_missing_is_not_an_empty_dictionary(nangdok, monkeypatch):
    monkeypatch.setenv("NANGDOK_DICTIONARIES_DIR", "unmounted")
    assert "unmounted" in nangdok("convert", "비가 온다.", status=1).stderr


def test_a_workbook_gives_every_sheet_that_has_the_header(nangdok):
    first = [["읽기 사전"], [], ["비고", "읽기", "표기"], ["대학", "카이스트", "KAIST", "메모"], [None, "일일구", 119]]
    keep("읽기.xlsx", workbook(안내=[["고친 뒤 저장하세요"]], 기관=first, 운동=[["표기", "읽기"], ["KBO", "케이비오"]]))
    keep("names.xlsx", workbook(이름=[["가온누리"], ["새벽별", "가수"]]))
    nangdok("dictionary")
    assert current().readings.entries == {"KAIST": "카이스트", "119": "일일구", "KBO": "케이비오"}
    assert {"가온누리", "새벽별"} <= current().protected.entries.keys()


@pytest.mark.parametrize(("cell", "cause"), [(datetime.date(2027, 3, 1), "made a date"), ("#NAME?", "Excel's errors")])
def test_a_cell_that_excel_has_changed_is_a_fault(nangdok, cell, cause):
    keep("readings.xlsx", workbook(읽기=[["표기", "읽기"], [cell, "삼일"]]))
    assert "readings.xlsx:읽기:2: " in (said := nangdok("dictionary", status=1).stderr)
    assert cause in said


def test_a_workbook_beside_its_csv_file_is_not_read_and_the_editor_is_told(nangdok):
    keep("readings.csv", READINGS)
    keep("readings.xlsx", workbook(읽기=[["표기", "읽기"], ["KAIST", "과학기술원"]]))
    assert "readings.xlsx is not read" in nangdok("dictionary").stdout
    assert current().readings.entries == {"KAIST": "카이스트"}


@pytest.mark.parametrize(
    "damaged", ["", "\ufeff", "표기,읽기\nKAIST,카이", "표기,읽기\nKAIST,\nAI,에이아이\n", "\0" * 40]
)
def test_a_faulty_file_gives_way_to_its_last_good_version_until_it_is_mended(nangdok, damaged):
    keep("readings.csv", READINGS)
    good = current().version
    keep("readings.csv", damaged)
    assert current().version == good
    assert "last good version is in use" in nangdok("dictionary", status=1).stderr
    keep("names.csv", "가온누리\n")
    assert current().protected.entries.keys() == {"가온누리", "KAIST"}
    keep("readings.csv", "표기,읽기\nAI,에이아이\n")
    nangdok("dictionary")
    assert current().readings.entries == {"AI": "에이아이"}


def test_a_workbook_that_is_cut_anywhere_gives_way_to_its_last_good_version(nangdok):
    keep("readings.xlsx", whole := workbook(읽기=[["표기", "읽기"], ["KAIST", "카이스트"]]))
    good = current().version
    for size in range(0, len(whole), 401):
        keep("readings.xlsx", whole[:size])
        assert current().version == good


def test_deleting_rows_or_a_file_is_no_fault(nangdok):
    for text in (READINGS + "AI,에이아이\n", READINGS, READINGS.strip()):
        keep("readings.csv", text)
        nangdok("dictionary")
    assert current().readings.entries == {"KAIST": "카이스트"}
    (DICTIONARIES / "readings.csv").unlink()
    assert "is empty" in nangdok("dictionary").stdout


def test_a_conflict_is_blamed_on_the_file_that_was_edited(nangdok):
    keep("readings-a.csv", "표기,읽기\nAI,에이아이\n")
    keep("readings-b.csv", READINGS)
    good = current().version
    keep("readings-a.csv", "표기,읽기\nKAIST,과학기술원\n")
    assert "readings-a.csv:2: 'KAIST' is '과학기술원' here" in nangdok("dictionary", status=1).stderr
    assert current().version == good


def test_a_file_that_was_never_good_gives_its_sound_rows(nangdok):
    keep("furniture.csv", "[광고]\n^(\\w+\\s?)+ 기자$\n^오늘도 고맙다.*$\n")
    said = nangdok("dictionary", status=1).stderr
    assert "2 faults in all. It has no earlier good version, so only its sound rows (1) are in use" in said
    body = "광주 고속도로가 막힌다고 한다.\n오늘도 고맙다."
    converted = nangdok("convert", "--steps", "clean", "--jsonl", input=json.dumps({"body": body}))
    assert [each["text"] for each in json.loads(converted.stdout)["sentences"]] == ["광주 고속도로가 막힌다고 한다."]


def test_a_running_worker_goes_on_and_the_fault_reaches_the_metric_and_once_the_log(open_desk, caplog):
    def metric():
        found = {each.name: each for each in LedgerCollector(desk.context).collect()}
        return found["nangdok_dictionary_faults"].samples[0].value

    desk = open_desk()
    keep("corrections.csv", "wrong,right\n비,소낙눈\n")
    desk.run(record("a"))
    assert metric() == 0
    keep("corrections.csv", "비\n")
    desk.run(record("b"))
    assert (desk.text("b"), metric()) == ("소낙눈이 옵니다.", 1)
    assert caplog.text.count("corrections.csv has no header") == 1


def test_a_good_file_is_used_even_if_no_copy_of_it_can_be_kept(nangdok):
    keep("readings.csv", READINGS)
    Path("nangdok-data/dictionary-copies").write_text("a file in the way")
    assert "no copy of it can be kept" in nangdok("dictionary", status=1).stderr
    assert current().readings.entries == {"KAIST": "카이스트"}
