"""Headings, outlines, notices and line breaks that were made for the eye."""

import pytest

from cleaning import CLOSING, OPENING, between, sentences


def test_items_with_commas_of_their_own_are_sentences():
    assert sentences("▲10시 개회식, 대강당 ▲11시 토론, 소강당") == ["10시 개회식, 대강당", "11시 토론, 소강당"]


@pytest.mark.parametrize(
    "headings",
    [("Ⅰ. 쉼터 확대 배경", "Ⅱ. 공사 추진 일정"), ("1.쉼터 확대 사업의 추진 배경", "2.공사 일정과 향후 운영 계획")],
)
def test_the_section_headings_of_a_document_go(headings):
    assert between(headings[0], "더위가 길어졌다.", headings[1]) == ["더위가 길어졌다."]


def test_short_numbered_headings_are_said():
    assert between("1) 빈혈", "철분이 모자라 생긴다.", "2) 만성 두통")[::2] == ["1. 빈혈입니다.", "2. 만성 두통입니다."]


def test_the_numbers_of_headings_are_not_said_when_one_is_missing():
    assert between("2. 빈혈", "철분이 모자라 생긴다.")[0] == "빈혈입니다."


@pytest.mark.parametrize(
    "lines",
    [
        ["◇강가의 하루/하도윤 글·서가을 그림/40쪽·1만5000원·새벽출판"],
        ["강가의 하루 | 하도윤 글, 서가을 그림 | 새벽출판 | 40쪽"],
        ["강가의 하루", "하도윤 글·서가을 그림 / 40쪽"],
    ],
)
def test_a_books_details_become_its_title_and_its_makers(lines):
    assert between(*lines) == ["소개할 책은 ‘강가의 하루’입니다.", "하도윤이 쓰고 서가을이 그린 책입니다."]


def test_a_title_above_its_author_stays():
    said = ["소개할 책은 ‘모두 잠든 밤에’입니다.", "마루 케이가 쓴 책입니다."]
    assert between("모두 잠든 밤에", "마루 케이 지음") == said


@pytest.mark.parametrize("sentence", ["그는 짧은 글, 긴 그림, 40쪽 만화를 냈다.", "『강가』(하도윤 지음)가 나왔다."])
def test_a_sentence_about_a_book_is_no_line_of_details(sentence):
    assert between(sentence) == [sentence]


def test_the_rows_of_a_notice_become_sentences():
    assert sentences("◇과장 승진", "▷총무과 하도윤") == ["과장 승진입니다.", "총무과 하도윤입니다."]


def test_a_bare_telephone_number_is_said_to_be_one():
    assert sentences(OPENING, "공연은 3일까지다. (02)123-4567")[-1] == "문의는 (02)123-4567입니다."


def test_a_numbered_list_stays_though_an_item_sounds_like_a_heading():
    lines = ["1. 사업 개요", "2. 통장 사본", "3. 향후 계획"]
    assert between(*lines) == lines


@pytest.mark.parametrize(
    "lines",
    [
        ["주민이 직접 고른 쉼터 자리"],
        ["━", "관건은 냉방비", "━"],
        ["쉼터 두 해 만에 갑절", "냉방비 지원도 크게 확대 추진"],
        ["■ 쉼터 지키는 하도윤씨", "새벽부터 문 열어… 밤에는 순찰"],
    ],
)
def test_subheads_go(lines):
    assert between(*lines) == []


@pytest.mark.parametrize(
    "lines",
    [
        ["요금은 3천 원"],
        ["그러나 우리 시는 지금"],
        ["첫째, 쉼터와 그늘막 등"],
    ],
)
def test_what_may_be_a_sentence_or_a_list_stays(lines):
    assert " ".join(sentences(OPENING, *lines, CLOSING)) == " ".join([OPENING, *lines, CLOSING])


def test_a_subhead_glued_to_the_paragraph_above_goes():
    assert sentences(f"{OPENING}냉방비 두고 맞선 시와 구", CLOSING) == [OPENING, CLOSING]


def test_a_bracketed_title_above_its_list_stays():
    assert between("< 쉼터 개요 >", "장소: 시청", "기간: 두 달")[0] == "< 쉼터 개요 >"


def test_a_speech_typed_in_phrases_becomes_sentences():
    speech = [
        ["존경하는 시민 여러분,", "저는 오늘", "무거운 책임을", "맡았습니다."],
        ["그늘막과 쉼터 등", "작은 것부터", "시민의 뜻을", "빠짐 없이", "살피겠습니다."],
        ["더위는", "누구에게도", "같지 않기에", "약한 이웃을", "먼저 찾겠습니다."],
    ]
    assert sentences(*(phrase for sentence in speech for phrase in sentence)) == list(map(" ".join, speech))


def test_clauses_under_their_own_bullets_are_one_sentence():
    assert between("□ 시장은 직원들을 격려하고,", 'ㅇ "쉼터를 더 열겠다"고 말했다.') == [
        '시장은 직원들을 격려하고, "쉼터를 더 열겠다"고 말했다.'
    ]


def test_an_initial_that_hides_a_name_is_no_bullet():
    assert between("ㅇ 씨는 쉼터를 찾았다.") == ["ㅇ 씨는 쉼터를 찾았다."]


def test_a_speaker_is_no_subhead():
    assert between("◆하도윤 한빛대 경제학과 교수=금리를 내려야 한다.") == [
        "하도윤 한빛대 경제학과 교수, 금리를 내려야 한다."
    ]


def test_a_rank_in_a_list_of_appointments_is_parted_from_the_name_before_it():
    said = ["기획부장 하도윤입니다.", "팀장입니다.", "인사팀장 서가을, 홍보팀장 오다운입니다."]
    assert sentences("▷기획부장 하도윤<팀장>▷인사팀장 서가을▷홍보팀장 오다운") == said


def test_a_heading_with_one_appointment_under_it_is_said_with_it():
    assert sentences("▷기획부장 하도윤 전보<기획실>▷서가을")[1:] == ["기획실, 서가을입니다."]


def test_a_list_that_breaks_after_a_comma_is_one_sentence():
    assert between("ㅇ 점검 대상은 △쉼터, △그늘막,", "△살수차 등이다.") == ["점검 대상은 쉼터, 그늘막, 살수차 등이다."]


def test_a_summary_line_is_not_made_part_of_the_name_below_it():
    assert sentences(
        "경찰이 놓친 절도범\n하도윤 씨가 3일 한빛구의 한 골목에서 쓰러진 시민을 구해 병원으로 옮겼다."
    ) == ["하도윤 씨가 3일 한빛구의 한 골목에서 쓰러진 시민을 구해 병원으로 옮겼다."]


def test_the_first_half_of_a_lead_is_no_summary_line():
    assert (
        " ".join(sentences("경찰이 3일 오후 한빛구에서", "절도범을 잡았다."))
        == "경찰이 3일 오후 한빛구에서 절도범을 잡았다."
    )


def test_summary_lines_that_share_a_line_go():
    assert sentences(" / ".join(["쉼터 갑절로 확대", "냉방비도 시가 부담", "그늘막 새로 설치"] * 5), OPENING) == [
        OPENING
    ]


def test_a_round_bullet_before_a_title_goes():
    assert between("ㅇ「쉼터 조례」는 내달 시행된다.") == ["「쉼터 조례」는 내달 시행된다."]


def test_a_polite_quotation_does_not_hide_the_end_of_the_story():
    story = f'{OPENING} "좋습니다." {CLOSING}'
    assert sentences("시민들이 쉼터에서 쉬고 있다. 한빛시 제공", story) == [OPENING, '"좋습니다."', CLOSING]


@pytest.mark.parametrize("note", ["(2026. 3. 2.자 / 가나다순)", "(이상 2026. 3. 2.자)"])
def test_a_rosters_head_count_and_date_belong_to_no_one_name(note):
    assert sentences(f"◇ 과장 전보 (2명)△총무과장 하도윤 △세무과장 서가을{note}", "◇ 승진 △국장 마루한")[:3] == [
        "과장 전보 2명입니다.",
        "총무과장 하도윤, 세무과장 서가을입니다.",
        "2026. 3. 2. 자입니다.",
    ]


def test_a_tip_line_under_a_roster_goes():
    tips = "카카오톡 : @새벽일보사이트 : https://example.com/tip"
    assert sentences("◇과장 승진", "▷총무과 하도윤", tips) == ["과장 승진입니다.", "총무과 하도윤입니다."]


def test_an_obituary_says_what_its_time_place_and_number_are():
    notice = "▲하도윤 별세, 서가을 모친상=3일 9시 한빛병원, 발인 5일 7시, (02)123-4567"
    assert sentences(notice, notice.replace("하도윤", "마루한"))[0] == (
        "하도윤 별세, 서가을 모친상=3일 9시 별세, 빈소는 한빛병원, 발인 5일 7시, 문의는 (02)123-4567입니다."
    )


def test_a_short_report_that_lost_its_stop_is_no_subhead():
    assert sentences("군수는 맞다고 답했다앞서 군은 이를 부인했다.") == [
        "군수는 맞다고 답했다",
        "앞서 군은 이를 부인했다.",
    ]


def test_a_machines_summary_goes_where_the_story_repeats_it():
    assert sentences(OPENING, "인공지능이 자동 요약한 내용입니다.", OPENING, CLOSING).count(OPENING) == 1


def test_a_note_on_the_writer_goes():
    assert sentences(OPENING, CLOSING, "글쓴이 하도윤은 한빛대에서 역사를 전공했다.") == [OPENING, CLOSING]
