import json

import pytest

from workers.records import Record

STORY = "한빛시는 낡은 청사를 고쳐 어린이 도서관으로 바꾸는 공사를 올해 안에 마치기로 했다. " * 40


@pytest.mark.parametrize(
    "body",
    [
        STORY[:198] + "..",
        STORY[:180] + "\n▷어린이 열람실과 자료실: ..",
        STORY[:200],
        STORY[:90] + "…",
        STORY[:90] + " ... more",
        STORY[:90] + " [&#8230;]",
        STORY[:1500] + " [+2140 chars]",
        "한빛시가 도서관을 열었다. [더보기]",
        (STORY * 20)[:32_767],
        STORY + "공사비는 지난해보다",
        STORY + "\n\n시는 주민에게 새 열람실을 다음 달 공개",
        STORY + "시장은 “아이들이 마음껏 책",
        "시가 도서관을 열었다. 그러나",
        "한빛시는 낡은 청사를 도서관으로",
        "한빛시는 5일 새 도서관을",
        "['도서관을 열었다.', '붐볐다",
    ],
    ids=lambda body: repr(body[-12:]),
)
def test_a_cut_off_body_is_rejected(read, body):
    [rejection] = read("a.jsonl", json.dumps({"body": body}))
    assert "cut off" in rejection.cause


@pytest.mark.parametrize(
    "body",
    [
        "한빛시가 도서관을 열었다.",
        "한빛시 도서관 오늘 개관",
        "도서관은 과연 제때 문을 열 수 있을까…",
        "남은 것은 예산뿐인데….",
        STORY[-200:].strip().rjust(200, "가"),
        STORY[:90] + "고 밝혔다.\n▶ 한빛시 새 청사, 내년에는...",
        STORY + "그리고 남은 이야기는...",
        "한빛시, 낡은 청사를 도서관으로 바꿔",
        STORY[:-1] + "\n오다은 기자\n사회부",
        STORY + "오다은 한빛대 문헌정보학과 교수",
        STORY + "#도서관 #어린이 #새로",
        STORY[:-1] + "\n열람실에서 책을 읽고 있는 아이들",
        STORY[:-1] + "\n▲관장 오다은 ▲사서 한가을",
        STORY + "주민들은 개관을 반겼다",
        STORY[-999:] + "．",
        "▲관장 오다은 -3월 5일 자-".rjust(250, "가"),
    ],
    ids=lambda body: repr(body[-12:]),
)
def test_a_whole_body_is_read_however_short(read, body):
    [record] = read("a.jsonl", json.dumps({"body": body}))
    assert record.body == body


@pytest.mark.parametrize(
    "marker", ["", "...", " … more", " [&#8230;]", "... [더보기]", " (이하 생략)", "… [+2140 chars]"]
)
def test_a_cut_copy_carries_the_start_of_the_whole_text(one, marker):
    rejection = one(id="1", body="시가 도서관을 열었다. 이용객은 첫날부터" + marker)
    assert (rejection.body, rejection.cut_off, rejection.withheld) == (
        "시가 도서관을 열었다. 이용객은 첫날부터",
        True,
        False,
    )


@pytest.mark.parametrize("fields", [{"draft": True}, {"embargo": "2035-01-05"}, {"title": "[엠바고] 개관"}])
def test_a_cut_copy_that_is_also_held_back_is_withheld(one, fields):
    rejection = one(id="1", body="시가 도서관을 열고...", **fields)
    assert (rejection.cut_off, rejection.withheld) == (False, True)


def test_the_length_of_a_list_says_nothing_about_its_text(one):
    paragraphs = ["열었다.", "한빛시 " + "가" * 84]
    assert len(str(paragraphs)) == 100  # an export's length
    assert type(one(body=paragraphs)) is type(one(body=str(paragraphs))) is Record
