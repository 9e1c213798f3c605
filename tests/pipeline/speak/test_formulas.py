import pytest

from pipeline.edits import apply
from pipeline.facts import Article, Facts
from pipeline.speak import speak


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("4×10⁻³까지", "사 곱하기 십의 마이너스 삼 제곱까지"),
        ("4×10-3까지", "사 곱하기 십의 마이너스 삼 제곱까지"),
        ("10²³개", "십의 이십삼 제곱 개"),
        ("2^10은", "이의 십 제곱은"),
        ("10⁻⁹m", "십의 마이너스 구 제곱 미터"),
        ("10²", "십 제곱"),
        ("Na⁺ 이온", "엔에이 플러스 이온"),
        ("≥65세는", "육십오 세 이상은"),
        ("≤5% 이하", "오 퍼센트 이하"),
        ("p<0.05", "피 영 점 영오 미만"),
        ("TV<2026 백서>", "티브이, 이천이십육 백서’"),
        ("증가율은 - 0.4%였다", "증가율은 마이너스 영 점 사 퍼센트였다"),
        ("결과 발표 - 40%가 찬성", "결과 발표, 사십 퍼센트가 찬성"),
        ("손익은-30억", "손익은 마이너스 삼십억"),
        ("5만원 - 2만원 = 3만원", "오만 원 빼기 이만 원 이퀄 삼만 원"),
        ("성장≠행복", "성장과 다른 행복"),
        ("C#과 B♭", "시 샵과 비 플랫"),
    ],
)
def test_a_sign_that_changes_a_value_is_said(say, written, spoken):
    assert say(written) == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("순익, 즉 수입-지출은", "순익, 즉 수입 빼기 지출은"),
        ("즉 대출 금리 - 예금 금리가", "즉 대출 금리 빼기 예금 금리가"),
        ("비율, 즉 부채/자본은", "비율, 즉 부채 나누기 자본은"),
        ("즉 바다+캠핑이", "즉 바다 더하기 캠핑이"),
        ("원금+이자를", "원금 더하기 이자를"),
        ("가격×수량", "가격 곱하기 수량"),
        ("5조 원+알파", "오조 원 플러스 알파"),
        ("수입-지출 구조", "수입 지출 구조"),
        ("즉 노조-회사의", "즉 노조, 회사의"),
        ("즉 출생/사망 기록", "즉 출생, 사망 기록"),
        ("즉 한빛+ 요금", "즉 한빛 플러스 요금"),
    ],
)
def test_a_mark_between_words_is_arithmetic_in_a_definition_or_between_amounts(say, written, spoken):
    assert say(written) == spoken


def test_a_formula_is_known_by_the_parenthesis_that_it_stood_in():
    text = "순익의 경우 수입-지출입니다."
    facts = Facts(Article("", ["순익(수입-지출)이 늘었다."]))

    assert apply(text, speak(text, facts).edits) == "순익의 경우 수입 빼기 지출입니다."


@pytest.mark.parametrize(("written", "spoken"), [("‘한빛’-2026", "‘한빛’, 이천이십육"), ("-5G 시대", "파이브지 시대")])
def test_a_hyphen_after_a_name_or_before_one_is_no_minus(say, written, spoken):
    assert say(written) == spoken
