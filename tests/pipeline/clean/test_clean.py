import json
import textwrap
import unicodedata
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.clean import clean, has_korean_prose
from pipeline.clean.guard import letters_and_digits
from pipeline.edits import apply
from pipeline.split import split

CASES = [json.loads(line) for line in (Path(__file__).parents[1] / "cases/furniture.jsonl").read_bytes().splitlines()]
STORY = ["시는 쉼터를 늘린다.", "요금은 1.5% 오른다.", '주민은 "반갑다. 고맙다"고 했다.', "공사는 내년에 끝납니다."]
FURNITURE = [
    *["(서울=한빛통신) 하도윤 기자 =", "[앵커]", "하도윤 기자 doyun@example.com", "◇ 남은 과제", "[관련기사]"],
    *["☞ 무값도 내렸다", "사진=한빛시", "ⓒ 새벽일보 무단 전재 금지", "ADVERTISEMENT", "한빛시청 전경. 한빛시 제공"],
]
FRAGMENTS = [*STORY, *FURNITURE, *"[]()<>=/:\"'*▲△. \n\r\xa0\u200b", "  ", "\n\n", "기자", "제공", "3"]


def cleaned(body, title=""):
    return apply(body, clean(body, title).edits)


@cache
def heard(body):
    return " ".join(piece.text for piece in split(cleaned(body)))


def removed(body):
    originals = [(edit.reason, body[edit.start : edit.end].strip()) for edit in clean(body).edits]
    return [(reason, original) for reason, original in originals if letters_and_digits(original)]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_the_story_stays(case):
    text = heard(case["input"])
    assert [part for part in case["must_keep"] if part not in text] == []


def test_nearly_all_furniture_goes():
    """A model decides, so which few cases it leaves changes when it is trained again."""
    left = [case["input"] for case in CASES if any(part in heard(case["input"]) for part in case["must_drop"])]
    assert len(left) <= 0.03 * len(CASES), left


def test_each_deletion_is_recorded_against_the_raw_body_under_its_own_kind():
    body = (
        "한빛시청 전경. 한빛시 제공\r\n(서울=한빛통신)&nbsp;하도윤 기자 = 시가 청사를 옮긴다.\r\n◇ 남은 과제\r\n"
        "돈이 모자란다.\r\ndoyun@example.com\r\n☞ 무값도 내렸다\r\nⓒ 한빛통신 무단 전재 금지"
    )
    assert cleaned(body) == "시가 청사를 옮긴다.\n\n돈이 모자란다."
    assert removed(body) == [
        ("caption", "한빛시청 전경."),
        ("credit", "한빛시 제공"),
        ("dateline", "(서울=한빛통신)&nbsp;하도윤 기자 ="),
        ("subhead", "◇ 남은 과제"),
        ("email", "doyun@example.com"),
        ("related-links", "☞ 무값도 내렸다"),
        ("copyright", "ⓒ 한빛통신 무단 전재 금지"),
    ]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("R&amp;D는 &amp;quot;끝&#34;이 없다.", 'R&D는 "끝"이 없다.'),
        (
            '값이 올랐다.\\n손님은 줄었다._x000D_\n\\"끝\\"이 \\uC654다．',
            '값이 올랐다.\n\n손님은 줄었다.\n\n"끝"이 왔다.',
        ),
        ("파일은 C:\\new와 D:\\t 안에 있다.", "파일은 C:\\new와 D:\\t 안에 있다."),
        (
            "시는 새 모델을 냈다. 모\n델 값은 (\n잠정\n)\n으로 정할 계획이\n다.",
            "시는 새 모델을 냈다. 모델 값은 (잠정)으로 정할 계획이다.",
        ),
        ("한빛건설(대표 하도윤)\n이 다리를 놓았다.", "한빛건설(대표 하도윤)이 다리를 놓았다."),
        (
            "시는 새 생성형AI를 쓴다. 그 결과, 생성\n형AI는 평균보다 적은 3\n6.6점에\n그쳤다.",
            "시는 새 생성형AI를 쓴다. 그 결과, 생성형AI는 평균보다 적은 36.6점에 그쳤다.",
        ),
        ("(한빛=한빛통신) 하도윤 디자이너 = 시가 대책을 냈다.", "시가 대책을 냈다."),
        ("S&P; 지수와 &notes; 표기다.", "S&P 지수와 &notes; 표기다."),
        ("\ufeff비\u200b가\xa0\u3000온다.", "비가 온다."),
        (unicodedata.normalize("NFD", "한글이 깨졌다."), "한글이 깨졌다."),
        ('<p class="a">비가 온다.</p><p>길이 <b>막힌다</b>.<script>go()</script></p>', "비가 온다.\n\n길이 막힌다."),
        ("영화 <Parasite>와 <A>가 나왔다.", "영화 <Parasite>와 <A>가 나왔다."),
        ("수출 석 달째 증가  수출이 늘었다.  내수는  그대로다.", "수출이 늘었다.\n\n내수는 그대로다."),
        ("안녕하십니까.\n\n우리는 오늘 새 길을\n\n열었습니다.", "안녕하십니까.\n\n우리는 오늘 새 길을 열었습니다."),
    ],
)
def test_characters_markup_and_line_ends_become_plain(body, expected):
    assert cleaned(body) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("대책은 ▲쉼터 확대 ▲살수차 투입 등이다.", "대책은 쉼터 확대, 살수차 투입 등이다."),
        ("대책은 △쉼터 확대, △10% 할인 및 △살수차 투입이다.", "대책은 쉼터 확대, 10% 할인 및 살수차 투입이다."),
        ("△수출(△3.2%) △수입(1.1%)이다.", "수출(△3.2%), 수입(1.1%)이다."),
        ("연령은 ▲20~29세 3% ▲30~39세 7%다.", "연령은 20~29세 3%, 30~39세 7%다."),
        ("○증시 하락 마감○유가 급등○환율 보합", "증시 하락 마감\n\n유가 급등\n\n환율 보합"),
        ("값이 싸다. 부담이 적다2. 냄새도 없앤다.", "값이 싸다. 부담이 적다\n\n2. 냄새도 없앤다."),
        ("국장 하도윤▼5급 승진▲과장 마루한", "국장 하도윤입니다.\n\n5급 승진, 과장 마루한입니다."),
        ("김○수 씨와 이○희 씨가 왔다.", "김○수 씨와 이○희 씨가 왔다."),
        ("과제는 ①쉼터 23곳②살수차 투입③그늘막 설치다.", "과제는 ①쉼터 23곳, ②살수차 투입, ③그늘막 설치다."),
        ("시민의 예?체능 수업이 늘었다.", "시민의 예·체능 수업이 늘었다."),
        ("서울?경기에 비가 온다.", "서울·경기에 비가 온다."),
        ("중?소형과 선박?철강?자동차가 늘었다.", "중·소형과 선박·철강·자동차가 늘었다."),
        ("왜?그는 웃었다.", "왜?그는 웃었다."),
        ("생산은 △3.2%, 소비는 △1.1%였다.", "생산은 △3.2%, 소비는 △1.1%였다."),
        ("활착률*이 올랐다.\n* 뿌리를 내린 비율", "활착률이 올랐다.\n\n활착률: 뿌리를 내린 비율"),
        ("김** 씨는 3*4 크기를 골랐다.", "김** 씨는 3*4 크기를 골랐다."),
    ],
)
def test_list_markers_become_commas_but_signs_and_masks_stay(body, expected):
    assert cleaned(body) == expected


def test_a_heading_that_runs_into_its_paragraph_goes():
    assert (
        cleaned("수출이 늘었다.\n◇반도체가 끌고 차가 밀었다=두 품목이 절반이다.")
        == "수출이 늘었다.\n\n두 품목이 절반이다."
    )


def test_a_portal_summary_goes_only_where_the_story_repeats_it():
    body = "수출이 늘었다.내수는 줄었다.이 글자크기로 변경됩니다.수출이 늘었다.반도체 덕이다."
    assert cleaned(body) == "내수는 줄었다.수출이 늘었다.반도체 덕이다."


def test_a_quotation_over_several_paragraphs_is_one_sentence():
    body = '그는 "할 만큼 했다.\n\n이제 끝이다"라고 했다.\n\n회견은 짧았다.'
    assert [piece.text for piece in split(cleaned(body))] == [
        '그는 "할 만큼 했다. 이제 끝이다"라고 했다.',
        "회견은 짧았다.",
    ]


def test_a_credit_leaves_the_closing_mark_of_the_quotation_before_it():
    assert cleaned("“끝까지 갔죠.” /하도윤 기자\n그는 웃었다.") == "“끝까지 갔죠.”\n\n그는 웃었다."


def test_the_headline_is_not_read_twice():
    assert (
        cleaned("수출이 다시 늘었다\n지난달 수출은 3% 늘었다.", "[속보] 수출이 다시 늘었다")
        == "지난달 수출은 3% 늘었다."
    )


def test_a_body_that_is_only_its_headline_stays():
    assert cleaned("기준금리 동결", "[속보] 기준금리 동결") == "기준금리 동결"


def test_the_caption_of_a_photo_story_is_its_story():
    body = "활짝 핀 벚꽃\n(한빛=한빛통신) 하도윤 기자 = 3일 공원에서 시민들이 걷고 있다. 2026.4.3 doyun@example.com"
    assert cleaned(body) == "3일 공원에서 시민들이 걷고 있다."


def test_a_list_survives_the_copyright_line_glued_to_it():
    assert cleaned("◇승진 △국장 하도윤 △과장 서가을 [ⓒ 새벽일보, 무단 전재 금지]") == "승진, 국장 하도윤, 과장 서가을"


@pytest.mark.parametrize("text", ["비가 온다.", "승진, 국장 하도윤", "Apple, Google, Meta, NVIDIA CEO가 만났다."])
def test_a_sentence_or_a_list_is_korean_prose(text):
    assert has_korean_prose(text)


@pytest.mark.parametrize(
    "body",
    [
        "",
        "Kimchi (김치) and gimbap (김밥) sold well in the shops.",
        "東京で雨が降った。",
        "北京下雨了。",
        "하도윤 기자 a@example.com",
    ],
)
def test_other_languages_and_bare_furniture_are_not_korean_prose(body):
    assert not has_korean_prose(cleaned(body))


@given(st.lists(st.sampled_from(STORY + FURNITURE), max_size=12), st.sampled_from(["\n", "\n\n", "\r\n"]))
def test_no_arrangement_of_furniture_costs_a_sentence(lines, line_end):
    sentences = [piece.text for piece in split(cleaned(line_end.join(lines)))]
    assert [sentence for sentence in sentences if sentence in STORY] == [line for line in lines if line in STORY]


@given(st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join))
def test_cleaning_writes_no_letter_or_digit_but_a_footnotes_label_or_a_stock_phrase(body):
    edits = [edit for edit in clean(body).edits if edit.reason not in ("footnote", "soundbite", "disclosure")]
    assert not any(letters_and_digits(edit.replacement) for edit in edits)
    remaining = iter(letters_and_digits(body))
    assert all(char in remaining for char in letters_and_digits(apply(body, edits)))


@pytest.mark.parametrize(
    "unit", ["가", " ", "[가", "(가=", "<p ", "&amp;", "▲가 ", "김가 기자 ", "사진=", "a@", "가다.\n◇가\n", '"가\n']
)
@pytest.mark.timeout(30)
def test_a_huge_hostile_body_keeps_its_story(unit):
    assert cleaned("비가 온다.\n" + unit * (60_000 // len(unit))).startswith("비가 온다.")


@pytest.mark.parametrize("width", [20, 30, 45, 70, 110])
def test_hard_wrapping_at_any_width_costs_no_word(width):
    story = (
        "한빛시 상수도 사업 본부에 따르면 올해 상반기 노후 수도관 교체 공사 구간 길이는 지난해보다 두 배 늘었다. "
        "광고 수익과 사진 판매 대금은 공사비로 쓰인다. 시는 공사가 길어지는 데다 단수 지역이 넓어 주민 불편이 크다고 "
        "보고 급수차를 보내기로 했다. 일정은 누리집(www.example.com)에서 볼 수 있다."
    )
    assert cleaned(textwrap.fill(story, width, break_long_words=False)).split() == story.split()
