import io
import zipfile
from datetime import datetime

import openpyxl

from workers.readers.dates import SEOUL

BODY = "한빛시가 새 도서관을 열었다."


def saved(workbook):
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def workbook_of(**sheets):
    workbook = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return workbook


def test_articles_are_found_below_a_title_and_beside_a_cover(read):
    time = datetime(2026, 3, 5, 14, 30, tzinfo=SEOUL)
    rows = [
        ["3월 기사"],
        [],
        ["기사 번호", "본문", "일시"],
        [12.0, "열었다._x000D_\n붐볐다.", time.replace(tzinfo=None)],
    ]
    [record] = read("a.xlsx", saved(workbook_of(표지=[["사회부"]], 기사=rows)))
    assert (record.id, record.origin, record.published_at) == ("12", "a.xlsx:기사:4", time)
    assert record.body == "열었다.\n붐볐다."


def test_an_id_is_what_excel_shows_unless_it_lost_digits(read):
    workbook = workbook_of(기사=[["id", "body"], [7, BODY], [1234567890123456789, BODY]])
    workbook["기사"]["A2"].number_format = "000"
    padded, rounded = read("a.xlsx", saved(workbook))
    assert padded.id == "007"
    assert "rounded" in rounded.cause


def test_a_sheet_of_stories_without_a_header_is_not_lost_silently(read):
    record, rejection = read("a.xlsx", saved(workbook_of(앞=[["body"], [BODY]], 뒤=[[BODY * 10]])))
    assert (record.body, rejection.origin) == (BODY, "a.xlsx:뒤")


def test_a_damaged_or_locked_workbook_is_refused_with_its_cause(read):
    assert "not a sound XLSX" in read("a.xlsx", saved(workbook_of())[:500])[0].cause
    assert "password" in read("a.xlsx", b"\xd0\xcf\x11\xe0" + bytes(100))[0].cause


def test_a_zip_bomb_is_refused_unopened(read):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(10_000_000))
    assert "decompresses" in read("a.xlsx", file.getvalue())[0].cause
