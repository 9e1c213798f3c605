"""Where one word ends and the next begins: dots, counters that run on, series, blanks and dates."""

import pytest


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("낡은 조명·음향 장비를 바꿨다", "낡은 조명과 음향 장비를 바꿨다"),
        ("낡은 열차의 취소·지연율이 높다", "낡은 열차의 취소 지연율이 높다"),
        ("위치정보 제공·이용자가 낸다", "위치정보 제공 이용자가 낸다"),
        ("가파른 용량-반응 곡선", "가파른 용량 반응 곡선"),
        ("‘해양쓰레기·연안정화과’를 둔다", "‘해양쓰레기 연안정화과’를 둔다"),
        ("노·도·강 집값", "노도강 집값"),
        ("물가 안정·민생 회복", "물가 안정, 민생 회복"),
        ("낡은 책상·의자 등을 바꿨다", "낡은 책상, 의자 등을 바꿨다"),
    ],
)
def test_a_pair_has_no_pause_if_it_shares_what_follows(say, written, spoken):
    assert say(written) == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("칠레 정부·기업이 왔다", "칠레 정부와 기업이 왔다"),
        ("학생·교사들을 만났다", "학생과 교사들을 만났다"),
        ("정부·기업과 만났다", "정부, 기업과 만났다"),
    ],
)
def test_two_parties_are_heard_as_two(say, written, spoken):
    assert say(written) == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("5대은행", "오 대 은행"),
        ("제3자배정", "제삼자 배정"),
        ("2차관이", "이 차관이"),
        ("가게를 물려받은 사장은 3대다", "가게를 물려받은 사장은 삼 대다"),
        ("92학번", "구이 학번"),
        ("9일과 16일, 2일간", "구 일과 십육 일, 이틀간"),
        ("1~4위를 휩쓸었다", "일 위부터 사 위까지를 휩쓸었다"),
        ("1~4위 사이", "일 위에서 사 위 사이"),
        ("5~10위를 오간다", "오 위에서 십 위를 오간다"),
        ("12일 2031년 계획을", "십이 일, 이천삼십일 년 계획을"),
        ("12일 3시에", "십이 일 세 시에"),
        ("적자는 -7억 원", "적자는 칠억 원"),
        ("D-4, 연수 비자로", "디 포, 연수 비자로"),
        ("버전 x.2", "버전 엑스 점 이"),
    ],
)
def test_a_number_keeps_to_its_own_word(say, written, spoken):
    assert say(written) == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("인천 ○○고 학생", "인천 땡땡고 학생"),
        ("정답은 OOO입니다", "정답은 땡땡땡입니다"),
        ("가게 맛****에서", "가게 맛 땡땡땡에서"),
        ("‘~를 위해’라는 말", "‘무엇무엇을 위해’라는 말"),
        ("동생^^의 선물", "동생의 선물"),
    ],
)
def test_a_blank_makes_no_other_word_and_strands_no_particle(say, written, spoken):
    assert say(written) == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("오랜 관행-서류를 미루는 버릇-을 고쳤다", "버릇을 고쳤다"),
        ("가온역~새봄역 간 도로", "가온역과 새봄역 간 도로"),
        ("가온역~새봄역 구간을 막았다", "가온역에서 새봄역 구간을 막았다"),
    ],
)
def test_a_dash_or_a_tilde_keeps_the_sense_of_its_phrase(say, written, spoken):
    assert say(written).endswith(spoken)


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("‘봄‘, ‘가을‘을 불렀다", "‘봄‘, ‘가을‘을 불렀다"),
        ("도로법·철도기본법 등", "도로법, 철도기본법 등"),
        ("오는 21~22일 간 열린다", "오는 이십일 일에서 이십이 일 간 열린다"),
        ("양자리 3.21~4.19", "양자리 삼월 이십일 일에서 사월 십구 일"),
        ("금리는 3.25~4.25", "금리는 삼 점 이오에서 사 점 이오"),
        ("7만5000천원", "칠만 오천 천원"),
    ],
)
def test_a_slip_or_a_shorthand_at_a_seam_gives_no_other_meaning(say, written, spoken):
    assert say(written) == spoken
