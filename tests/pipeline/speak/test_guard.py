import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.edits import Edit, Flag, Step, apply
from pipeline.korean.numerals import native, sino
from pipeline.speak import speak
from pipeline.speak.guard import guard
from pipeline.speak.numbers import quantities


def refusal(written, spoken, reason="number"):
    return guard(written, Edit(0, len(written), spoken, Step.SPEAK, reason))


@pytest.mark.parametrize(
    ("written", "spoken", "reason"),
    [
        ("5000", "만 오천", "number-changed"),
        ("110,000", "만 천", "number-changed"),
        ("1조2천억", "일조 이천만", "number-changed"),
        ("4.8", "사십팔", "number-changed"),
        ("0.05", "영 점 오", "number-changed"),
        ("3-1", "일 대 삼", "number-changed"),
        ("3~5", "삼", "number-changed"),
        ("010-1234", "일공, 일이삼사", "number-changed"),
        ("7", "일흔", "number-changed"),
        ("-7", "칠", "sign-lost"),
        ("3%", "삼 %", "unspeakable-reading"),
    ],
)
def test_a_reading_that_loses_or_changes_a_number_is_refused(written, spoken, reason):
    assert refusal(written, spoken) == reason


@given(st.integers(0, 10**17 - 1), st.integers(1, 9), st.integers(0, 16))
def test_a_numeral_is_accepted_for_its_own_value_and_no_other(number, digit, place):
    assert refusal(f"{number:,}", sino(number)) is None
    assert refusal(f"{number:,}", sino(number + digit * 10**place)) == "number-changed"


def test_every_native_numeral_is_heard_as_its_own_value():
    for number in range(1, 300):
        assert refusal(str(number), native(number)) is None
        assert refusal(str(number + 1), native(number)) == "number-changed"


def test_a_refused_reading_gives_way_to_the_plain_figure_with_a_flag(monkeypatch):
    monkeypatch.setattr(quantities, "counted", lambda _amount, _count: "다섯 명")

    proposal = speak("모두 1,204명")

    assert apply("모두 1,204명", proposal.edits) == "모두 천이백사 명"
    assert Flag(Step.SPEAK, "number-changed", "1,204명 → 다섯 명") in proposal.flags


def test_a_batting_average_keeps_each_digit_in_its_place():
    assert refusal("0.305", "삼 할 오 리", "batting-average") is None
    assert refusal("0.305", "삼 할 오 푼", "batting-average") == "number-changed"


@pytest.mark.parametrize(
    ("text", "reason"), [("-3% 내린", None), ("-3% 오른", "sign-lost"), ("-3%로 내린", "sign-lost")]
)
def test_a_minus_may_go_only_before_a_word_that_says_it(text, reason):
    assert guard(text, Edit(0, 3, "삼 퍼센트", Step.SPEAK, "measure")) == reason
