from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.korean.quotes import QUOTATION_MARKS, quotations


def quoted(text):
    return [text[start:end] for start, end in quotations(text)]


@pytest.mark.parametrize(
    "quotation",
    [
        '"간다"',
        "“간다”",
        '“간다"',
        '"간다”',
        "'간다'",
        "‘간다’",
        "`간다'",
        "``간다''",
        "「간다」",
        "『간다』",
        "’간다’",
        "\"간다'",
    ],
)
def test_marks_pair_whatever_their_shapes(quotation):
    assert quoted(f"그는 {quotation}고 말했다.") == [quotation]


def test_only_the_outermost_quotation_is_returned():
    assert quoted("그는 “아들이 '가자. 어서.'라고 했다”며 “고맙다”고 했다.") == [
        "“아들이 '가자. 어서.'라고 했다”",
        "“고맙다”",
    ]


@pytest.mark.parametrize(
    "text",
    [
        '27" 화면이다. 32" 제품도 있다.',
        "Don't Stop과 It's Time이 나왔다.",
        "'25년 예산이다. '24년보다 늘었다.",
        "Rock 'n' Roll이 흘렀다.",
        '그는 "좋다고 했다. 화면은 27" 크기다.',
        '그는 "좋다고 했다.\n\n노조는 싫다"고 했다.',
    ],
)
def test_inch_marks_apostrophes_and_stray_marks_quote_nothing(text):
    assert quoted(text) == []


def test_an_inch_mark_inside_a_quotation_does_not_close_it():
    assert quoted('그는 "27" 화면이 좋다"고 했다.') == ['"27" 화면이 좋다"']


def test_a_quotation_may_end_in_a_figure_or_begin_with_a_year():
    assert quoted("그는 \"간다. 목표는 100\"이라고 했다. '25년 계획'이다.") == ['"간다. 목표는 100"', "'25년 계획'"]


def test_an_unclosed_mark_does_not_take_the_next_quotation():
    assert quoted('그는 "좋다고 했다. 노조는 "싫다"고 했다.') == ['"싫다"']


def test_quotations_pair_with_no_space_between_sentences():
    assert quoted('끝났다."가자."그는 웃었다."좋다"고 했다.') == ['"가자."', '"좋다"']


@given(st.text(QUOTATION_MARKS + "가다고 .2a\n"))
def test_spans_are_in_order_and_begin_and_end_with_a_mark(text):
    spans = quotations(text)
    assert all(text[start] in QUOTATION_MARKS and text[end - 1] in QUOTATION_MARKS for start, end in spans)
    assert all(end <= start for (_, end), (start, _) in pairwise(spans))
