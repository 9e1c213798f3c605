import re

import pytest

from pipeline.restyle import Restyler


def flags(text):
    return [flag.reason for flag in Restyler().propose([text])[0].flags]


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("한빛기금（HBF）는", "한빛기금은"),
        ("㈜한빛과 가온㈜은", "한빛과 가온은"),
        ("업체인 (주)이음이", "업체인 이음이"),
        ("한빛산업(123450)가", "한빛산업이"),
        ("노바크(4위·세르비아)을", "노바크를"),
        ("특별법(이하 5·18 특별법)를", "특별법을"),
        ("해트트릭(한 경기 3골)을", "해트트릭을"),
        ("근원물가(농산물을 제외한 물가)은", "근원물가는"),
        ("컨센서스(시장 전망치)를", "컨센서스를"),
        ("미투(나도 당했다) 운동", "미투 운동"),
        ("기소유예(혐의는 있으나 재판에 넘기지 않음)을", "기소유예를"),
        ("의원(3선)은", "의원은"),
        ("항쟁(5·18 민주화운동)을", "항쟁을"),
        ("제로금리(기준금리 0%대) 시대", "제로금리 시대"),
        ("유로존(유로화를 쓰는 20개국)의", "유로존의"),
        ("적혈구의 양(2,3BPG)이", "적혈구의 양이"),
        ("한빛컵(제9경주, 1800m, 3세)에서", "한빛컵에서"),
        ("같았다(한빛일보 3월 2일자 1면 보도).", "같았습니다."),
        ('"(지도를 가리키며) 여기다"', '"여기다"'),
        ("대응이 늦었다(7월 24일)", "대응이 늦었습니다"),
        ("썼다(한도윤, 『봄』, 가온, 2020, 12쪽).", "썼습니다."),
        ("늘었다.(참고1)", "늘었습니다."),
        ("40%(±3.1%p)로", "40%로"),
        ("감면(납부 면제)이란", "감면이란"),
        ("오늘(19일) 아침", "오늘 아침"),
        ("각의 (국무회의)에", "각의에"),
        ("3~7일(월~금) 행사", "3~7일 행사"),
        ("대기록(하루에 1·2·3루타를 치는 것)를", "대기록을"),
    ],
)
def test_a_note_for_the_eye_is_deleted(restyled, written, spoken):
    assert restyled(written) == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("KT(케이티)은", "KT는"),
        ("갤럭시 S7(에스세븐)가", "갤럭시 S7이"),
        ("'봄'(Spring)가", "'봄'이"),
        ("농지 상한(1만㎡)을", "농지 상한 1만㎡를"),
        ("3만 달러(3천만 원) 가 넘는", "3만 달러, 한화 3천만 원이 넘는"),
    ],
)
def test_the_particle_agrees_with_the_word_as_it_is_spoken(restyled, written, spoken):
    assert restyled(written) == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("사연을 전하는 [오늘의 편지].", "사연을 전하는 오늘의 편지."),
        ('"(사퇴)하지 않겠다"', '"사퇴하지 않겠다"'),
        ('"책임(을)지겠다"', '"책임을 지겠다"'),
        ('"(작품)선택이 어렵다"', '"작품 선택이 어렵다"'),
        ('"협상(에 대해서는) 모른다"', '"협상에 대해서는 모른다"'),
        ('"(김)한별 언니가 좋다(웃음)"', '"김한별 언니가 좋다"'),
        ('"우리(대표팀)는 이긴다"', '"우리는 이긴다"'),
        ('그는 "(정부가) 틀렸다고', '그는 "정부가 틀렸다고'),
        ('"우리(에게)는 (한국 시간으로) 새벽"', '"우리에게는 한국 시간으로 새벽"'),
        ("기본계획(안)을", "기본계획안을"),
        ("평균 3천(만 원)이고", "평균 3천만 원이고"),
        ("후반 40분에 (그의 헤딩)으로", "후반 40분에 그의 헤딩으로"),
        ("늦었다(고 한다).", "늦었다고 합니다."),
        ("(그는 끝내 오지 않았다.)", "그는 끝내 오지 않았습니다."),
    ],
)
def test_words_of_the_sentence_lose_only_their_brackets(restyled, written, spoken):
    assert restyled(written) == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("김 모(54) 씨가", "54살 김 모 씨가"),
        ("우승한 박 솔(31)이", "우승한 31살 박 솔이"),
        ("한도윤 한빛전자 대표(45)가", "45살 한도윤 한빛전자 대표가"),
        ("공격수 마르타 벨리니(28·이탈리아)는", "공격수 28살 마르타 벨리니는"),
        ("에이스 덴버 크로슬리(31)가", "에이스 31살 덴버 크로슬리가"),
        ("엑소 카이(22)와 J.D. 크로슬리(40)", "엑소 22살 카이와 40살 J.D. 크로슬리"),
        ("함께 살던 어머니(57)와", "함께 살던 57살 어머니와"),
        ("그런 가운데 크로슬리(31)가", "그런 가운데 31살 크로슬리가"),
        ("한도윤(40)-오다운(39) 조", "40살 한도윤-39살 오다운 조"),
        ("A양(당시 8세)과 B씨(20대)", "당시 8세 A양과 20대 B씨"),
        ("결국 나오야 스미스(43)가", "결국 43살 나오야 스미스가"),
        ("한편 크로슬리(31)는", "한편 31살 크로슬리는"),
        ("도윤(25)과 오말례(101) 할머니", "25살 도윤과 101살 오말례 할머니"),
        ("제조업(78)과 경찰(112)에", "제조업 78과 경찰 112에"),
        ("지난 3일 오전 9시(현지시간)부터", "현지시간 지난 3일 오전 9시부터"),
        ("오늘(3일, 한국시간) 밤", "한국시간 오늘 밤"),
        ("이긴 강 호(31세)가", "이긴 31세 강 호가"),
        ("한도윤(54 차장)씨와 두 딸(9·7세)이", "54살 한도윤씨와 9·7세 두 딸이"),
        ("3일(토)(한국시간) 밤", "한국시간 3일 밤"),
        ("오전 9시(한국시간 오후 10시)에", "오전 9시, 한국시간 오후 10시에"),
    ],
)
def test_an_age_or_a_time_zone_goes_before_the_whole_name_or_date(restyled, written, spoken):
    assert restyled(written) == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("김민수(가명)씨는", "가명 김민수씨는"),
        ("김민수(가명·45)씨는", "45살 가명 김민수씨는"),
        ("'한빛 돌봄 센터'(가칭)를", "가칭 '한빛 돌봄 센터'를"),
        ("시는 한빛 돌봄 센터(가칭)를", "시는 가칭 한빛 돌봄 센터를"),
        ("(가칭)한빛센터가", "가칭 한빛센터가"),
        ("90만 건(10일 기준)을", "10일 기준 90만 건을"),
        ("성장률은 3.2%(잠정)로", "성장률은 잠정 3.2%로"),
        ("1만원(부가세 제외)이다.", "부가세 제외 1만원입니다."),
        ("환율(종가 기준)은 1,300원", "환율은 종가 기준 1,300원"),
        ("접수는 90만 건이다(10일 기준).", "접수는 90만 건입니다. 10일 기준입니다."),
        ("은행의 가계 대출(정책 대출 포함)이", "은행의 정책 대출을 포함한 가계 대출이"),
        ("이재민 300명(외국인 포함)이", "외국인을 포함한 이재민 300명이"),
        ("권한을 가진 자(단, 본인은 제외)로", "권한을 가진 자, 단, 본인은 제외로"),
        ("청년(19~34세)에게", "19~34세 청년에게"),
        ("조사에 따르면 청년층(15~29세)의", "조사에 따르면 15~29세 청년층의"),
        ("쉼터 (가칭)'한빛방'을", "쉼터 가칭'한빛방'을"),
    ],
)
def test_a_qualification_is_said(restyled, written, spoken):
    assert restyled(written) == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("한빛(승점 30)와", "한빛 승점 30과"),
        ("2라운드 9순위(전체 39순위)로", "2라운드 9순위, 전체 39순위로"),
        ("3명(5명→8명) 늘어난", "3명, 5명→8명, 늘어난"),
        ("안내소(☎02-000-0000)로", "안내소 ☎02-000-0000으로"),
        ("6.3(수) 열린", "6.3 수요일 열린"),
        ("320그릇(12%)과", "320그릇, 12%와"),
        ("2016년(1천160원)보다 비싼", "2016년 1천160원보다 비싼"),
        ("1심(징역 3년)보다", "1심, 징역 3년보다"),
        ("메달(금메달 2, 은메달 3)을", "메달, 금메달 2, 은메달 3을"),
        ("정년(60세)과 서울(10% 이상)는", "정년 60세와 서울 10% 이상은"),
        ("500만 멕시코 페소(약 4억원)와 10동(3억원)", "500만 멕시코 페소, 한화 약 4억원과 10동, 3억원"),
        ("화성시(6826가구)순으로", "화성시 6826가구 순으로"),
        ("인력을 증원(8→15명)하고", "인력을 8→15명으로 증원하고"),
        ("1만 위안(元·약 180만원)를", "1만 위안, 한화 약 180만원을"),
        ("5곳(서울 3곳(잠정), 부산 2곳)이", "5곳, 서울 잠정 3곳, 부산 2곳이"),
    ],
)
def test_a_figure_is_kept(restyled, written, spoken):
    assert restyled(written) == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("둘이 다쳤고 3개 업체(가온, 새봄, 미르)가", "둘이 다쳤고 가온, 새봄, 미르 등 3개 업체가"),
        ("통신 3사(가온·새봄 등)는", "가온·새봄 등 통신 3사는"),
        ("특검 3곳(가온, 새봄 등) 등이", "특검 3곳, 가온, 새봄 등이"),
        ('"그들(선수단)이 왔다"', '"그들, 선수단이 왔다"'),
        ('"그(한빛) 방식"', '"그 한빛 방식"'),
        # Lists that do not answer a count are glosses.
        ("5개 업체(제조, 유통)가", "5개 업체가"),
        ("3개월간 점검(전기, 가스, 수도)을", "3개월간 점검을"),
        ("운영 기관(가온, 새봄 등)과", "운영 기관과"),
    ],
)
def test_what_the_sentence_only_counts_or_points_at_is_named(restyled, written, spoken):
    assert restyled(written) == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("어제 펼친 한빛 여자 오픈(총상금 9억원)에", "어제 펼친 총상금 9억원의 한빛 여자 오픈에"),
        ("한국(20위)은 '미르'(3위)를", "20위 한국은 3위 '미르'를"),
        ("산란계 농장(약 3만 마리 사육)에서", "산란계 약 3만 마리 사육 농장에서"),
        ("시는 세계 물의 날(3월 22일)을", "시는 3월 22일 세계 물의 날을"),
        ("그는 한도인 전 대표 장례식(5월 3일)에", "그는 5월 3일 한도인 전 대표 장례식에"),
        ("이번 물가 안정 기간(6~8월)에", "이번 6~8월 물가 안정 기간에"),
        ("20마리(9월 16일)를", "9월 16일 20마리를"),
        # These say how long or which, and stay.
        ("유예기간(90일)을", "유예기간 90일을"),
        ("전날(3월 2일)보다", "전날 3월 2일보다"),
        ("고갈 시점(2055년)에", "고갈 시점 2055년에"),
    ],
)
def test_a_description_or_a_date_goes_before_the_whole_noun_phrase(restyled, written, spoken):
    assert restyled(written) == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("내주 시작(12.20(수))된다.", "내주 12월 20일 시작됩니다."),
        ("광복절(8.15)을", "8월 15일 광복절을"),
        ("건설(1.25)과 전날(2.15)보다", "건설 1.25와 전날 2.15보다"),
        ("입원일수(12.15일)는", "입원일수 12.15일은"),
    ],
)
def test_a_dotted_figure_is_written_as_a_date_only_where_it_must_be_one(restyled, written, spoken):
    assert restyled(written) == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("9%로 오른다(보장을 늘릴 때는 약 12%).", "9%로 오릅니다. 보장을 늘릴 때는 약 12%입니다."),
        ("(등락 폭이 ±30%라서 손실이 크다.)", "등락 폭이 ±30%라서 손실이 큽니다."),
        ("30점(금상 2, 장관 표창 28)을", "30점, 금상 2, 장관 표창 28을"),
        ("(표본오차는 ±3.1%p다.)", "표본오차는 ±3.1%p입니다."),
        ("주가(제한폭 ±30%)가", "주가, 제한폭 ±30%가"),
        ("물가의 주범(?)", "물가의 주범?"),
        ("보호종(1급)이자", "보호종 1급이자"),
    ],
)
def test_a_fact_that_looks_like_a_note_for_the_eye_is_kept(restyled, written, spoken):
    assert restyled(written) == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("(만족도) 절반이", "만족도, 절반이"),
        ("사례 ❶ (인도) 조선소", "사례 ❶ 인도, 조선소"),
        ("(자발적) 격리", "자발적 격리"),
        ("한빛(13승 9패, 방어율 3.30) 뿐이다", "한빛, 13승 9패, 방어율 3.30 뿐입니다"),
    ],
)
def test_a_pause_follows_a_label_but_never_parts_words_that_belong_together(restyled, written, spoken):
    assert restyled(written) == spoken


def test_anything_else_is_an_aside_with_a_flag(restyled):
    text = "야외 공연(우천 시 취소) 일정이 나왔다."

    assert restyled(text) == "야외 공연, 우천 시 취소, 일정이 나왔습니다."
    assert flags(text) == ["qualification"]


@pytest.mark.parametrize(
    "written", ["사과(12)와 배추(35)가", "만족도(72)와 전기차(30)가", "소비자(45)와 자영업(60) 순이다"]
)
def test_a_number_is_no_age_where_nothing_speaks_of_a_person(restyled, written):
    script = restyled(written)

    assert "살" not in script
    assert re.findall(r"\d+", script) == re.findall(r"\d+", written)


@pytest.mark.parametrize("written", ["혐의(사기)로", "세 곳(한빛, 가온 등)이", "과일(사과·배)을", "산성(pH=6.5)을"])
def test_a_deleted_charge_list_or_number_leaves_a_flag(written):
    assert len(flags(written)) == 1


def test_the_speaker_of_a_lone_quotation_is_kept(restyled):
    assert restyled("“끝까지 가겠다.”(한도윤 대표)") == "“끝까지 가겠다.” 한도윤 대표"


def test_a_remark_after_the_verb_becomes_a_polite_sentence(restyled):
    assert restyled("그는 왔다(하지만 곧 돌아갔다).") == "그는 왔습니다. 하지만 곧 돌아갔습니다."


@pytest.mark.parametrize(
    ("written", "spoken"),
    [("기구(OECD는 말했다.", "기구, OECD는 말했습니다."), ("1) 첫째 안건", "1, 첫째 안건"), ("갔다).", "갔습니다.")],
)
def test_a_lone_bracket_goes_with_a_flag_and_takes_no_words_along(restyled, written, spoken):
    assert restyled(written) == spoken
    assert flags(written) == ["unbalanced-bracket"]


def test_the_margin_of_error_goes_with_a_flag_unless_the_setting_keeps_it(restyled):
    text = "조사 결과(표본오차 ±3.1%p) 찬성이 많았다."

    assert restyled(text) == "조사 결과 찬성이 많았습니다."
    assert flags(text) == ["margin-of-error"]
    assert restyled(text, keep_margin_of_error=True) == "조사 결과, 표본오차 ±3.1%p, 찬성이 많았습니다."


def test_a_move_and_a_deletion_with_its_particle_are_each_one_edit():
    [proposal] = Restyler().propose(["김모(45)씨와 연합(EU)가"])

    assert [(edit.replacement, edit.reason) for edit in proposal.edits] == [
        ("45살 김모", "age"),
        ("이", "other-spelling"),
    ]
