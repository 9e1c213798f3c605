"""Captions, credits and logos."""

import pytest

from cleaning import CLOSING, OPENING, between, sentences
from pipeline.clean.layout_model.captions import captions
from pipeline.clean.layout_model.labels import Kind
from pipeline.clean.layout_model.runtime import Span
from pipeline.clean.lines import lines_of


@pytest.mark.parametrize(
    "lines",
    [
        ["하도윤이 손을 흔들고 있다 /한빛연맹.", "환호하는 관중 / 한빛연맹."],
        ["▲ 하도윤이 3일 첫 경기에서 공을 던지고 있다.", "ⓒ 한빛연맹"],
    ],
)
def test_a_caption_is_known_by_its_neighbours(lines):
    assert between(*lines) == []


@pytest.mark.parametrize(
    "lines",
    [
        ["1957년생 62세", "1961년생 63세", "1965년생 64세", "1969년생 65세"],
        ["이름 하도윤", "1941년생 여성", "키 155cm", "분홍색 점퍼"],
        ["3", "11", "27", "40"],
        ["사망 3명, 부상 12명"],
        ["공개된 사진 속 하도윤은 바닷가에서 포즈를 취하고 있다."],
        ["하도윤(사진 왼쪽) 사장이 조직 개편을 추진하고 있다."],
        ["벽에는 이렇게 적혀 있었다.", "'우리 동네 소각장 반대'"],
    ],
)
def test_what_only_looks_like_a_box_or_a_caption_stays(lines):
    assert between(*lines) == lines


@pytest.mark.parametrize(
    "footer", ["독자 여러분의 제보를 기다립니다.", "※ 이 기사는 언론진흥기금의 지원을 받았습니다."]
)
def test_a_signed_last_sentence_is_no_caption_though_a_notice_follows(footer):
    last = "경찰이 사고 경위를 조사하고 있다."
    assert sentences(OPENING, f"{last} 하도윤 기자 doyun@example.com", footer) == [OPENING, last]


@pytest.mark.parametrize(
    "lines",
    [["한빛투어, 가람투어 로고"]],
)
def test_a_logo_goes(lines):
    assert between(*lines) == []


@pytest.mark.parametrize("credit", ["/사진=한빛시[새벽일보] "])
def test_a_credit_parts_a_caption_from_the_story(credit):
    assert sentences(f"새로 문을 연 한빛 쉼터. {credit}{OPENING}", CLOSING) == [OPENING, CLOSING]


def test_a_name_that_the_story_uses_ends_a_glued_credit():
    first, second = "가람전자는 새 제품을 냈다.", "또 매장도 늘린다."
    assert sentences(first, f"새 매장. /사진제공=가람전자{second}", CLOSING) == [first, second, CLOSING]


def test_a_photo_mark_inside_a_name_goes():
    assert between("상은 한도윤<사진>군이 받았다.") == ["상은 한도윤군이 받았다."]


def test_a_list_of_who_stands_where_is_a_caption():
    assert between("사진 왼쪽부터 하도윤 시장, 서가을 의장, 마루한씨(주민 대표).") == []


@pytest.mark.parametrize(
    ("lead", "credit", "goes"),
    [
        ("새 청사가 내일 문을 엽니다.", "서가을 기자!", False),
        ("시청률은 5%였다. (전국 기준 /", "한빛조사 제공)", False),
        ("새 청사가 내일 문을 엽니다.", "/서가을 기자", True),
    ],
)
def test_only_a_pictures_credit_makes_a_caption_of_its_paragraph(lead, credit, goes):
    text = f"{lead} {credit}" + f"\n{CLOSING}" * 5
    first = Span(0, len(lead), Kind.CAPTION, 0.2)
    last = Span(first.end + 1, text.index("\n"), Kind.CREDIT, 1.0)
    story = [Span(line.start, line.end, Kind.SUBHEAD, 0.0) for line in lines_of(text)[1:]]
    assert list(captions(text, [first, last, *story], {last})) == [first] * goes


def test_a_dated_line_stays_in_a_plain_story_whose_people_speak_politely():
    line = "19일 방송된 드라마에서는 두 사람이 화해하는 모습이 그려졌다."
    quoted = [
        '그는 "미안해요. 제 잘못입니다. 다시는 안 그럴게요. 약속합니다. 믿어 주세요. 부탁해요. 정말입니다"라고 했다.'
    ]
    assert line in between(line, *quoted, "둘은 함께 집으로 돌아갔다.", "가족들도 반겼다.")
