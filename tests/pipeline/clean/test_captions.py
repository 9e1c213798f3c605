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


SCENE = "3일 오전 가람항에서 하도윤 군수가 주민들과 기념촬영을 하고 있다."


@pytest.mark.parametrize(
    "first", ["이날 새 여객선이 취항했다.", "하 군수는 배를 더 늘리겠다고 했다.", "그는 배를 더 늘리겠다고 했다."]
)
def test_a_caption_that_the_story_goes_on_from_is_its_lead(first):
    assert sentences(f"크게보기 {SCENE} (사진=가람군 제공)", first, CLOSING) == [SCENE, first, CLOSING]


def test_a_caption_is_no_lead_if_the_story_has_its_own_or_the_picture_is_old():
    assert sentences(f"{SCENE} (사진=가람군 제공)", OPENING, CLOSING) == [OPENING, CLOSING]
    first = "이날 새 여객선이 취항했다."
    assert sentences(f"지난달 {SCENE} (사진=가람군 제공)", first, CLOSING) == [first, CLOSING]


def test_a_picture_below_the_story_is_no_last_sentence():
    story = [OPENING, "예산은 3억 원이다.", "주민들은 반겼다.", "설계는 끝났다.", CLOSING]
    assert sentences(*story, "가람항에서 주민들이 그물을 손질하고 있다. 가람군 제공") == story
    assert sentences(*story, "개장은 3일 오전 10시. 가람군 제공")[len(story)].startswith("개장은")


@pytest.mark.parametrize(
    "line",
    [
        "개소식에 참석한 하도윤 군수(왼쪽)와 서가을 관장.",
        "연도별 쉼터 수 (3월 기준, 자료=가람군)",
        "가람군 제공.",
        "가람군 공식 인스타그램 캡처",
        "관련 보도: 쉼터, 올해도 그대로?",
        "KBS 뉴스 오다운입니다.",
        "기상캐스터 오다운이었습니다.",
    ],
)
def test_a_line_that_shows_itself_by_a_position_or_a_source_goes(line):
    assert between(line) == []


def test_a_lone_caption_with_a_position_is_the_story():
    assert sentences("개소식에 참석한 하도윤 군수(왼쪽)와 서가을 관장.")


def test_an_agencys_credit_ends_where_the_story_is_glued_to_it():
    said = '"쉼터가 생겨서 정말 좋아요."'
    assert between(f"▲ 쉼터를 찾는 사람이 늘고 있습니다ⓒ Pixabay{said}") == [said]
    assert between("ⓒ 로이터통신") == []


def test_a_translators_credit_goes_and_a_translation_stays():
    assert between("그는 웃었다. [번역: 오다운]") == ["그는 웃었다."]
    assert between("그는 메르시(번역: 고마워)라고 했다.") == ["그는 메르시(번역: 고마워)라고 했다."]


def test_a_link_to_an_earlier_report_ends_with_its_address():
    assert between("* 관련 보도: 쉼터, 올해도 그대로? https://example.com/1_2.html그런데 계획이 바뀌었다.") == [
        "그런데 계획이 바뀌었다."
    ]


def test_a_programmes_tag_goes_before_a_word_that_cannot_be_its_particle():
    assert sentences("[뉴스투데이]이 시각 날씨입니다.비가 옵니다.") == ["이 시각 날씨입니다.", "비가 옵니다."]


def test_a_photo_story_keeps_the_sentence_that_says_when_and_where():
    story = ["3일 오전 가람군 가람항 일대의 전경.", "태풍을 피해 어선 200여 척이 닻을 내리고 있다.", CLOSING]
    assert sentences(f"{' '.join(story)} /서가을 기자")[0] == story[0]


def test_paragraphs_that_a_space_joins_to_a_caption_are_no_part_of_it():
    lead = ["가람군이 여객선 두 척을 새로 들인다.", "군은 내년 봄부터 배를 띄우겠다고 밝혔다."]
    rest = ["예산은 3억 원이다.", "주민들은 반겼다.", "설계는 끝났다.", "표는 군청이 판다.", CLOSING]
    assert sentences(" ".join([*lead, "가람군청 전경. [사진=가람군]", *rest])) == [*lead, *rest]
