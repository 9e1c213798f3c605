"""Boxes, notes and pointers around the story."""

import pytest

from cleaning import CLOSING, OPENING, between, sentences


def test_the_sources_under_a_story_go():
    assert sentences(OPENING, CLOSING, "<참고 문헌>", "하도윤, 그늘의 역사, 2020") == [OPENING, CLOSING]


def test_a_fact_checks_claim_goes_and_its_verdict_stays():
    box = ["온라인 게시글", "시가 쉼터를 없앴다", "검증 결과", "거짓"]
    assert sentences(OPENING, CLOSING, *box) == [OPENING, CLOSING, "검증 결과", "거짓"]


def test_a_resume_goes():
    assert between("하도윤 박사는", "(현) 한빛대 교수", "(전) 한빛시 정책실장", "한빛대 행정학과 졸") == []


@pytest.mark.parametrize(
    "note",
    [
        "여름마다 더위가 길어집니다. 동네 쉼터를 하나씩 찾아가 봅니다. <편집자 주>",
        "【새벽일보는 동네 소식을 모읍니다. 아는 쉼터가 있으면 적어 보내세요.】",
    ],
)
def test_a_note_to_readers_that_its_marks_set_apart_goes(note):
    assert sentences(note + OPENING, CLOSING) == [OPENING, CLOSING]


@pytest.mark.parametrize(
    "career",
    ["▲1971년 가람 ▲가람고 ▲한빛대 법학과 ▲새벽대 법학 박사", "하도윤 대표 약력현) 가람전자 고문전) 한빛은행 감사"],
)
def test_a_career_under_the_story_goes(career):
    assert sentences(OPENING, CLOSING + career) == [OPENING, CLOSING]


def test_a_ministrys_contact_box_goes():
    box = ["담당 부서", "쉼터정책과", "책임자", "과장", "하도윤", "(044-000-0000)"]
    assert sentences(OPENING, CLOSING, *box) == [OPENING, CLOSING]


def test_a_label_that_lost_its_link_leaves_its_sentence():
    assert sentences(OPENING, "이번 공사는 그 일환이다(관련기사:") == [OPENING, "이번 공사는 그 일환이다"]


@pytest.mark.parametrize(
    "pointer",
    ["(본보 3일자 5면)", "<본지 3월 2일자 1면 참조>", "(참조 새벽일보 3월2일자 <쉼터 부족…시 “늘리겠다”>)"],
)
def test_a_pointer_to_an_earlier_story_goes(pointer):
    assert between(f"쉼터가 모자란다는 지적{pointer}에 따른 것이다.") == ["쉼터가 모자란다는 지적에 따른 것이다."]


def test_a_source_that_the_story_cites_stays():
    sentence = "“쉼터가 없다”(새벽일보 3월 2일자 사설)는 비판도 나왔다."
    assert between(sentence) == [sentence]


def test_links_that_lost_their_line_breaks_end_with_the_last_address():
    links = (
        "▼ 관련기사 보기쉼터 부족, 노인들 발길 돌려https://example.com/12폭염 대책 서두르는 시https://example.com/34"
    )
    assert sentences(f"{OPENING}{links}{CLOSING}") == [OPENING, CLOSING]
    assert "6일 착공한다." in sentences(f"{OPENING}{links}6일 착공한다.")[-1]


def test_the_box_above_a_transcript_goes():
    box = ["저작권은 새벽방송에 있습니다.", "■ 방송 : 새벽 뉴스 월~금 (07:00~08:00)", "■ 진행 : 하도윤 앵커"]
    assert sentences(*box, "■ 대담 : 서가을 의원", OPENING, CLOSING) == [OPENING, CLOSING]


def test_a_career_under_a_name_and_an_ellipsis_goes():
    note = "하도윤 교수는… 한빛대를 졸업하고 가람대에서 가르친다. 쉼터에 관한 책을 냈다."
    assert sentences(OPENING, CLOSING + note) == [OPENING, CLOSING]


@pytest.mark.parametrize(("signer", "stays"), [("하도윤", False), ("서가을", True)])
def test_a_closing_sentence_about_a_reporter_goes_only_if_that_reporter_signed(signer, stays):
    note = "9년째 복지를 맡은 하도윤 기자는 ‘동네 쉼터’를 연재하고 있다."
    assert sentences(f"[새벽일보 {signer} 기자] {OPENING}", CLOSING, note) == [OPENING, CLOSING, *[note] * stays]


def test_a_writers_login_and_a_scripts_slashes_go():
    assert between("(daun12)", "//쉼터는 열 곳이다.") == ["쉼터는 열 곳이다."]


PLAIN_STORY = [OPENING, "더위가 길어졌다.", "쉼터는 모두 열 곳이다.", CLOSING]
POLITE_STORY = ["시는 쉼터를 늘립니다.", "더위가 길어졌습니다.", "쉼터는 모두 열 곳입니다.", "공사는 내년에 끝납니다."]


@pytest.mark.parametrize(
    ("introduction", "story"),
    [
        ("도시는 날마다 바뀝니다. 그 속의 이웃을 매주 소개합니다.", PLAIN_STORY),
        ("새벽일보가 아침 소식 코너를 마련했습니다. 밤사이 일을 모았습니다.", POLITE_STORY),
    ],
)
def test_a_columns_introduction_goes(introduction, story):
    assert sentences(introduction, *story) == story


@pytest.mark.parametrize(
    ("opening", "story"),
    [
        ("어제 보도에서 날짜를 잘못 적었습니다.", PLAIN_STORY),
        ("한빛시가 폭염에 대비해 어제 새 대책을 마련했습니다.", POLITE_STORY),
    ],
)
def test_other_polite_openings_stay(opening, story):
    assert sentences(opening, *story) == [opening, *story]


def test_a_weather_bulletin_under_the_story_goes():
    towns = " ".join(
        f"△{town} -{number}도" for number, town in enumerate(["가람", "한빛", "누리", "마루", "새벽"] * 12)
    )
    assert sentences(*POLITE_STORY, f"◐ 내일 예상 기온 (오전 발표)- 아침 {towns}") == POLITE_STORY


def test_a_table_that_lost_its_lines_goes_and_a_list_of_dates_stays():
    table = "오늘 어제 차이 사과 2.35 2.30 +0.05 배 3.10 3.20 -0.10 감 1.50 1.50 0.0 귤 0.95 0.90 +0.05"
    dates = "2026. 3. 2. 접수, 2026. 3. 9. 심사, 2026. 4. 1. 발표, 2026. 4. 8. 시상"
    assert between(table) == []
    assert " ".join(between(dates)) == dates


@pytest.mark.parametrize("signature", ["2026.3.7 gaeul@example.com", "gaeul@example.com daun@example.com"])
def test_addresses_after_a_lines_last_sentence_go(signature):
    assert between(f"더위가 길어졌다. {signature}") == ["더위가 길어졌다."]
