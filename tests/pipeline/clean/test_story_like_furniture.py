"""Story that has the words or the marks of furniture, and the furniture that it resembles."""

import pytest

from cleaning import CLOSING, OPENING, between, sentences


@pytest.mark.parametrize(
    "sentence",
    [
        "<새벽일보> 취재에 따르면 쉼터 두 곳이 문을 닫았다.",
        "<연합뉴스> 보도를 접한 주민들이 구청을 찾았다.",
        "<새벽일보>, <한빛신문> 모두 이 일을 크게 다뤘다.",
        "그는 연극 <앵커>에서 주인공을 맡았다.",
        "그는 월간 <사진> 발행인으로 일했다.",
        "새 노래 <Small>은 다음 주에 나온다.",
        "해당 글은 퇴직한 직원이 작성한 것으로 밝혀졌습니다.",
        "이 콘텐츠는 가을부터 도서관에 제공됩니다.",
        "안 보는 잡지의 구독은 미리 끊으세요.",
        "경찰은 주민 여러분의 제보를 기다립니다.",
        "독자의 제보로 찾아간 창고는 비어 있었습니다.",
        "조례는 하천 부지의 무단 경작을 금지합니다.",
        "기사 모집은 다음 달까지 이어집니다.",
        "지원자는 원서(사진 첨부)를 내야 한다.",
        "빈집은 900채(출처: 한빛시, 지난해 기준)에 이른다.",
        "급하면 구급대[119]를 불러야 한다.",
        "평가표에는 보통을 △로 적는다.",
        "손님들은 정말?하며 되물었다.",
    ],
)
def test_a_sentence_stays_whole(sentence):
    assert " ".join(between(sentence)) == sentence


@pytest.mark.parametrize(
    "notice",
    [
        "※ 이 기사는 새벽일보 누리집에도 실렸습니다.",
        "새벽일보 채널을 구독해 주세요.",
        "새벽일보는 여러분의 제보를 기다립니다.",
        "이 기사의 무단 전재를 금합니다.",
        "[새벽일보]",
    ],
)
def test_the_outlets_own_notice_goes(notice):
    assert between(notice) == []


@pytest.mark.parametrize(
    "lead",
    [
        "의사들은 이번 유행을 일시적이라고 봅니다.",
        "동네 서점들이 헌책 코너를 마련했습니다.",
        "[강가의 하루] 시즌2가 다음 달에 나온다.",
        "<결혼> 제작진이 시사회를 열었다.",
    ],
)
def test_a_lead_stays(lead):
    assert sentences(lead, OPENING, CLOSING, OPENING, CLOSING)[0] == lead


@pytest.mark.parametrize(
    "last", ["신입생은 수학과 20명, 화학과 25명, 사학과 15명.", "자격은 전문대 졸업 또는 학사 학위."]
)
def test_a_last_sentence_about_schools_is_no_career(last):
    assert sentences(OPENING, CLOSING, last)[-1] == last


@pytest.mark.parametrize(
    "rows",
    [
        ["구성: 사과 여섯 개와 배 네 개", "가격: 5만원"],
        ["토요일", "거리 행진", "일요일", "불꽃놀이"],
        ["매표소를 정문으로 옮김", "빈터에 쉼터를 지음"],
    ],
)
def test_the_rows_of_an_announced_list_stay(rows):
    assert between("\n".join(["내용은 다음과 같다.", *rows]))[1:] == rows


@pytest.mark.parametrize(
    ("written", "left"),
    [
        ("증감률은 △사과 3.1% △배 △2.4% 등이다.", "증감률은 사과 3.1%, 배 △2.4% 등이다."),
        ("증감률은 ▲사과 3.1% ▲배 △2.4% 수준이다.", "증감률은 사과 3.1%, 배 △2.4% 수준이다."),
        ("회사는 △기본급 인상 △휴가 △300만원 등을 내놓았다.", "회사는 기본급 인상, 휴가, 300만원 등을 내놓았다."),
        ("비가 왔다.<HR>둑이 넘쳤다.", "비가 왔다. 둑이 넘쳤다."),
        ("혜택은 △무료 배송 △10% 할인 등이다.", "혜택은 무료 배송, 10% 할인 등이다."),
        ("◎◎상사 직원 최◇◇씨가 증언했다.", "○○상사 직원 최○○씨가 증언했다."),
        ('"둑이 낡았다."(안전 진단서 7쪽)', '"둑이 낡았다." 안전 진단서에 나오는 말입니다.'),
        (
            "기자: 언제 아셨습니까?\n하도윤 군수: 어제 알았습니다.\n기자: 보고는요?\n하도윤 군수: 못 받았습니다.",
            "기자의 질문입니다. 언제 아셨습니까? 하도윤 군수의 말입니다. 어제 알았습니다. "
            "기자의 질문입니다. 보고는요? 하도윤 군수의 말입니다. 못 받았습니다.",
        ),
    ],
)
def test_signs_masks_sources_and_speakers_are_heard(written, left):
    assert " ".join(between(written)) == left


@pytest.mark.parametrize("line", ["여성 긴급전화 1366", "오시는 길=한빛역에서 걸어서 5분"])
def test_a_helpline_or_a_direction_is_no_link(line):
    assert sentences(OPENING, CLOSING, f"☞ {line}")[-1] == line
