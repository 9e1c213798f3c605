"""Embargoes and retractions that stand in an article's own title or text."""

from datetime import datetime

import pytest

from workers.readers.dates import SEOUL
from workers.records import Record

STORY = "한빛시가 새 도서관을 열었다."
TIME = datetime(2035, 1, 5, 10, tzinfo=SEOUL)


@pytest.mark.parametrize(
    "notice",
    [
        "[엠바고 2035년 1월 5일 오전 10시] ",
        "엠바고 2035.1.5 10:00 ",
        "※ 엠바고: 2035-01-05 10:00까지\n",
        "보도시점\n2035. 1. 5.(금) 10:00\n< 1.5.(금) 석간 >\n배포\n2035. 1. 4.(목) 17:00\n",
        "보도일시 (온라인) '35. 1. 4.(목) 낮 12시 (방송) 1. 5.(금) 10:00\n\n",
        "배포일시 2035. 1. 4. 보도시점 2035. 1. 5. 10:00\n",
        "이 자료는 2035년 1월 5일 10시 이후 보도해 주시기 바랍니다. ",
        "보도 2035. 1. 5. 10:00부터\n",
        "[2035년 1월 5일 오전 10시 이후 사용]\n",
        "※ 2035.1.5 10:00 이전 보도 불가\n",
        "NOT FOR RELEASE UNTIL 2035-01-05 10:00\n",
        "2035년 1월 5일 10시까지 엠바고입니다. ",
        "EMBARGOED UNTIL January 5, 2035 01:00 GMT\n",
        "<p><b>[엠바고] 2035/01/05 10:00</b></p>",
    ],
)
def test_a_notice_with_a_whole_time_holds_the_article_and_is_not_read(one, notice):
    record = one(body=notice + STORY)
    assert (record.embargo_until, record.body) == (TIME, STORY)


@pytest.mark.parametrize(
    "title", ["[엠바고 2035.1.5 10:00] 개관", "개관 (엠바고 2035년 1월 5일 10시)", "개관 - 2035.1.5 10시 엠바고"]
)
def test_a_titles_notice_does_so_too(one, title):
    record = one(title=title)
    assert (record.embargo_until, record.title) == (TIME, "개관")


def test_a_day_with_no_hour_holds_until_it_is_over(one):
    assert one(body=f"보도시점 2035. 1. 4.(목) 조간\n{STORY}").embargo_until == TIME.replace(hour=0)


def test_a_story_that_is_joined_to_a_notice_keeps_its_first_words(one):
    assert one(body="엠바고 2035.1.5 10:00 3월 1일부터 한국 도서관이 연다.").body == "3월 1일부터 한국 도서관이 연다."


def test_a_whole_time_beside_the_word_holds_the_article_in_any_sentence(one):
    assert one(body=f"시는 2035년 1월 5일 10시까지 엠바고를 걸었다. {STORY}").embargo_until == TIME


@pytest.mark.parametrize(
    "fields",
    [
        {"title": "[5일 10시 엠바고] 개관"},
        {"title": "개관(엠바고)"},
        {"title": "★엠바고★ 개관"},
        {"title": "[1.5.금.조간] 개관"},
        {"title": "[엠바고 10시 해제] 개관"},
        {"title": "[엠바고 현지시간 2020.1.5 10:00] 개관"},
        {"title": "엠바고/개관"},
        {"title": "개관(5일 조간용)"},
        {"title": "[게재중단] 개관"},
        {"title": "[초안] 개관"},
        {"title": "[취소] 개관 행사"},
        {"body": f"보도시점 회의 종료 후 즉시\n{STORY}"},
        {"body": f"보도시점 별도 공지 배포 2020. 1. 4.\n{STORY}"},
        {"body": f"{STORY}\n※ 5일 10시 이후 보도 가능"},
        {"title": "[엠바고 6일 10시] 개관", "body": f"보도시점 2020. 1. 5. 10:00\n{STORY}"},
    ],
)
def test_a_notice_that_leaves_a_doubt_withholds_the_article(one, fields):
    rejection = one(id="1", **fields)
    assert (rejection.id, rejection.withheld) == ("1", True)


def test_the_embargo_field_says_when_a_tag_ends(one):
    record = one(title="[엠바고 5일 10시] 개관", embargo="2035-01-05 10:00")
    assert (record.title, record.embargo_until) == ("개관", TIME)


@pytest.mark.parametrize(
    "notice", ["보도시점 배포 즉시", "[엠바고 해제]", "엠바고: 없음", "배포 즉시 보도해 주시기 바랍니다."]
)
def test_a_notice_of_no_embargo_is_only_removed(one, notice):
    record = one(body=f"{notice}\n{STORY}")
    assert (record.embargo_until, record.body) == (None, STORY)


@pytest.mark.parametrize(
    "text",
    [
        "엠바고 깬 언론사 징계",
        "[엠바고 파기 논란] 무엇이 문제인가",
        "영화 <엠바고> 개봉",
        "엠바고 10일 만에 해제",
        "엠바고(보도유예)는 언론의 약속이다.",
        "5일 10시 엠바고가 걸린 자료가 샜다.",
        "보도 시점 기준 주가는 올랐다.",
        '대변인은 "엠바고를 지켜 주시기 바랍니다"라고 말했다.',
        "[오늘의 조간] 도서관",
        "[한빛권 머리기사](5일 조간)",
        "※ 세부 일정은 추후 보도자료로 배포할 예정입니다.",
        "[오다운 / 교수 : 엠바고는 약속입니다.]",
        "[엠바고의 역사] 언제 생겼나",
        "축제 전면 취소",
        "열람실은 오후 6시 이후 사용할 수 없다.",
        "[공연취소] 폭우로 연기",
        "기사 삭제 요구 잇따라",
        "[전문] 취소 소송 판결",
        "신문은 그 기사를 전문 취소했다.",
        "[고침] 개관일은 6일",
    ],
)
def test_a_story_about_an_embargo_or_a_cancellation_airs_unchanged(one, text):
    record = one(title=text, body=f"{text}\n{STORY}")
    assert (type(record), record.withdrawn, record.embargo_until) == (Record, False, None)
    assert (record.title, record.body) == (text, f"{text}\n{STORY}")


@pytest.mark.parametrize(
    "fields",
    [
        {"title": "[전문취소] 관장 사퇴"},
        {"title": "(기사 취소) 사회(관장 사퇴)"},
        {"title": "관장 사퇴 [송고취소]", "body": None},
        {"title": "전문취소: 관장 사퇴"},
        {"title": "전문취소-관장 사퇴"},
        {"title": "전문취소 관장 사퇴"},
        {"title": "[알림] '관장 사퇴' 기사 전문 취소"},
        {"title": "관장 사퇴", "body": "<전문취소>\n사실과 다릅니다."},
        {"title": "관장 사퇴", "body": "2일 송고한 기사는 사실과 달라 전문 취소합니다."},
        {"body": "[전문취소] 관장 사퇴\n사실과 다릅니다."},
    ],
)
def test_a_retraction_withdraws_and_names_the_title(one, fields):
    record = one(**fields)
    assert (record.withdrawn, record.retracted_title, record.body) == (True, "관장 사퇴", "")


def test_a_caption_is_no_notice(one):
    assert type(one(body=f"<figure><figcaption>엠바고 토론회</figcaption></figure><p>{STORY}</p>")) is Record
