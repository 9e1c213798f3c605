import pytest

from pipeline.edits import apply
from pipeline.facts import Article, Facts
from pipeline.speak import speak


def said_in(sentence, other):
    proposal = speak(sentence, Facts(Article("", [sentence, other])))
    assert {flag.reason for flag in proposal.flags} <= {"guessed-reading"}
    return apply(sentence, proposal.edits)


@pytest.mark.parametrize(
    ("sentence", "other", "with_it", "without_it"),
    [
        ("1G 요금을 내렸다", "최고 속도는 10Gbps다", "일 기가 요금을 내렸다", "원지 요금을 내렸다"),
        ("40G급을 깔았다", "기업용 회선이다", "사십 기가급을 깔았다", "사십 지급을 깔았다"),
        ("2030 몰린 골목", "20대와 30대가 찾는다", "이공삼공 몰린 골목", "이천삼십 몰린 골목"),
        ("한도윤은 32대였다", "제31대 회장은 오다운이다", "한도윤은 삼십이 대였다", "한도윤은 서른두 대였다"),
        ("10.15 뒤 거래가 끊겼다", "10·15 대책의 여파다", "십 일오 뒤 거래가 끊겼다", "십 점 일오 뒤 거래가 끊겼다"),
        ("한빛 5-3 누리", "프로야구 소식이다", "한빛 오 대 삼 누리", "한빛 오 다시 삼 누리"),
        ("4백을 세웠다", "센터백이 다쳤다", "포백을 세웠다", "사백을 세웠다"),
        ("바닷길2가 나온다", "영화 ‘바닷길2’ 소식이다", "바닷길 투가 나온다", "바닷길 이가 나온다"),
    ],
)
def test_another_sentence_of_the_article_settles_a_figure(sentence, other, with_it, without_it):
    assert said_in(sentence, other) == with_it
    assert said_in(sentence, "날이 맑다") == without_it


@pytest.mark.parametrize(
    ("sentence", "other", "spoken"),
    [
        ("5G 요금을 내렸다", "최고 속도는 10Gbps다", "파이브지 요금을 내렸다"),
        ("1G와 2G는 끝났다", "최고 속도는 10Gbps다", "원지와 투지는 끝났다"),
        ("2030 청사진", "2030년까지 20대와 30대를 돕는다", "이천삼십 청사진"),
        ("2030 엑스포", "20대와 30대가 찾는다", "이천삼십 엑스포"),
        ("버스 32대였다", "제31대 회장은 오다운이다", "버스 서른두 대였다"),
        ("10.15 올랐다", "10·15 대책의 여파다", "십 점 일오 올랐다"),
        ("6.2 뒤", "6·25 전쟁", "육 점 이 뒤"),
        ("5-3구역", "프로야구 소식이다", "오 다시 삼 구역"),
        ("4백 명이 왔다", "센터백이 다쳤다", "사백 명이 왔다"),
    ],
)
def test_the_figure_s_own_sentence_comes_before_the_article(sentence, other, spoken):
    assert said_in(sentence, other) == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("높이 40M 탑", "높이 사십 미터 탑"),
        ("500M 인터넷", "오백 메가 인터넷"),
        ("3M 길이 자", "스리엠 길이 자"),
        ("2.5T 트럭을", "이 점 오 톤 트럭을"),
        ("10K 마라톤", "십 킬로미터 마라톤"),
        ("3X 레버리지", "삼 배 레버리지"),
        ("1080p 화질", "천팔십 피 화질"),
        ("4K 화면", "포케이 화면"),
        ("2026 KG 오픈", "이천이십육 케이지 오픈"),
        ("2026KB한빛배", "이천이십육 케이비한빛배"),
        ("300억 EB 발행", "삼백억 이비 발행"),
        ("2048 MB를", "이천사십팔 메가바이트를"),
        ("20 KG짜리", "이십 킬로그램짜리"),
        ("$2bn", "이 빌리언 달러"),
        ("4Q25", "이십오 년 사 분기"),
    ],
)
def test_letters_after_a_figure_are_a_unit_only_where_the_words_show_it(say, written, spoken):
    assert say(written) == spoken
