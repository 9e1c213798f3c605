import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workers.records import Record, Rejection


@pytest.mark.parametrize(
    "table",
    [
        'id,title,body\n007,개관,"사과, 배를 샀다."\n',
        "sep=;\r\nid;title;body\r\n007;개관;사과, 배를 샀다.\r\n",
        "id\ttitle\tbody\n007\t개관\t사과, 배를 샀다.",
        '기사\n3월 5일 내보냄,,\n\nID, Title, Body\n,,\n007, 개관, "사과, 배를 샀다."\n\n',
        'id,title,body,\n"=""007""",개관,"사과, 배를 샀다.",\nid,title,body,\n',
        'id,title,body,url\n007,개관,"사과, 배를 샀다."\n',
    ],
)
def test_a_table_as_people_save_it_gives_the_same_article(read, table):
    [record] = read("a.csv", table)
    assert (record.id, record.title, record.body) == ("007", "개관", "사과, 배를 샀다.")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("b,제목,사과, 배를 샀다.", "row has 4"),
        ("b,제목", "no body"),
        ('b,제목,"닫지 않았다.', "double quote"),
        ('b,제목,"닫지 않았다.\n\n한편, 사과, 배도 샀다.', "lines 3 to 5"),
        ('b,제목,"그는 "좋다"고 했다."', "double quote"),
        ('b,제목,열지 않았다."', "double quote"),
        ("b,제목,첫 문단이다.\n둘째 문단이다.", "several lines"),
        ("b,제목,첫 문단이다.\n한편, 사과, 배도 샀다.", "several lines"),
        ('b,제목,"따옴표로 된 부제"\n첫 문단이다.', "several lines"),
        ('b,제목,"' + "가" * 4_000_000, "4,000,000"),
    ],
    ids=lambda value: value[:20],
)
@pytest.mark.parametrize("quote", ["", '"'])
def test_a_broken_row_fails_alone_and_no_part_of_it_is_voiced(read, row, cause, quote):
    first, broken, last = read("a.csv", f"id,title,body\na,제목,앞 기사다.\n{row}\nc,제목,{quote}뒤 기사다.{quote}\n")
    assert (first.body, last.id, last.body) == ("앞 기사다.", "c", "뒤 기사다.")
    assert (broken.origin, broken.id) == ("a.csv:3", "b")
    assert cause in broken.cause


def test_a_later_quote_does_not_close_an_open_one_unnoticed(read):
    items = read("a.csv", 'id,title,body\na,제목,"열려 있다.\nb,제목,기사다.\nc,제목,화면은 32"\n')
    assert [(type(item), item.id) for item in items] == [(Rejection, "a"), (Record, "b"), (Rejection, "c")]


@pytest.mark.parametrize("row", ["a,사과, 배를 샀다.", "a,사과, 배를 샀다.,"])
def test_a_comma_that_shifts_the_body_into_an_empty_column_is_noticed(read, row):
    assert "cells" in read("a.csv", f"id,body,url\n{row}\n")[0].cause


def test_a_footer_does_not_cost_the_last_article(read):
    record, footer = read("a.csv", "id,body\na,기사다.\n총 1건\n")
    assert (record.body, type(footer)) == ("기사다.", Rejection)


def test_quotations_survive_in_a_file_written_without_quoting(read):
    [record] = read("a.tsv", 'title\tbody\n"물가 잡겠다" 발표\t"곧 내린다"고 했다.\n')
    assert (record.title, record.body) == ('"물가 잡겠다" 발표', '"곧 내린다"고 했다.')


def test_an_origin_is_the_first_physical_line_of_its_row(read):
    assert [r.origin for r in read("a.csv", 'id,body\na,"가다.\n\n오다."\n\nb,서다.')] == ["a.csv:2", "a.csv:6"]


def test_a_table_without_a_body_column_is_one_rejection_that_lists_its_names(read):
    [rejection] = read("a.csv", "id,요약\n1,가다.\n2,오다.\n")
    assert "'요약'" in rejection.cause
    assert "--column body=" in rejection.cause


def test_no_line_is_parsed_over_twice_when_quotes_never_close(read, monkeypatch):
    parsed, reader = [], csv.reader

    def counted(lines):
        for line in lines:
            parsed.append(line)
            yield line

    monkeypatch.setattr(csv, "reader", lambda lines, **options: reader(counted(lines), **options))
    items = read("a.csv", "id,body\n" + 'x","y\n' * 1_000)
    assert items
    assert all(isinstance(item, Rejection) for item in items)
    assert 1_000 < len(parsed) < 2_200  # twice each, and the search for the header


def test_a_withdrawal_in_a_broken_row_is_kept_while_its_cells_are_in_place(read):
    short, long = read("a.csv", "id,상태,title,body\na,삭제\nb,삭제,개관, 첫날,열었다.\n")
    assert [(item.id, item.withdrawn) for item in (short, long)] == [("a", True), ("b", True)]
    [shifted] = read("a.csv", "id,body,del_yn\nc,순위는 3,1,2위였다.,N\n")
    assert (shifted.id, type(shifted)) == ("c", Rejection)


SENTENCES = st.lists(st.sampled_from(["사과", ", ", ",", '"', ";", "\t배", "다.\n가", "1,200"]), max_size=8).map(
    lambda parts: "가" + "".join(parts) + "다."
)


@given(st.lists(SENTENCES, min_size=1, max_size=5), st.sampled_from(",\t;"), st.permutations(["id", "title", "body"]))
def test_whatever_a_csv_writer_writes_is_read_back(read, bodies, delimiter, names):
    table = io.StringIO()
    writer = csv.DictWriter(table, names, delimiter=delimiter)
    writer.writeheader()
    writer.writerows({"id": number, "title": body, "body": body} for number, body in enumerate(bodies))
    assert [record.body for record in read("a.csv", table.getvalue())] == bodies
