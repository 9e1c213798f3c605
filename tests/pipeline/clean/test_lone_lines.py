"""Short lines that stand alone between the paragraphs of an article with one break after each line."""

import pytest

from pipeline.clean.layout_model.labels import Kind
from pipeline.clean.layout_model.lone_lines import with_lone_lines
from pipeline.clean.layout_model.runtime import Span

PARAGRAPH = "가람군은 내년부터 농촌 버스를 무료로 운행하기 위해 예산 12억원을 편성했다."
HEADS = ["버스가 끊긴 마을", "장날마다 긴 줄", "남은 숙제, 운전기사"]


def subheads(lines, paragraph=PARAGRAPH):
    text = PARAGRAPH + "".join(f"\n{line}\n{paragraph}" for line in lines)
    spans, heads = with_lone_lines(text, [Span(0, len(text), Kind.SUBHEAD, 0.0)])
    assert " ".join(text[span.start : span.end] for span in spans).split() == text.split()
    return [text[head.start : head.end] for head in sorted(heads)]


def test_three_of_them_are_subheads():
    assert subheads(HEADS) == HEADS


def test_two_are_left_to_the_model():
    assert subheads(HEADS[:2]) == []


@pytest.mark.parametrize(
    "line",
    [
        "1. 마을 버스",
        "군청 누리집을 통해",
        "앞으로의 계획은",
        "그러나 남은 숙제",
        "요금: 무료 운행",
        "하도윤 군수가 아니라",
        "군수는 서가을 전 군수가",
        "경보기는 울리지 않았다",
        "마루한 후보",
    ],
)
def test_a_line_that_may_be_story_is_none_of_them(line):
    assert subheads([*HEADS, line]) == HEADS


def test_a_name_above_a_quotation_is_its_speaker():
    assert subheads(["하도윤 군수", "서가을 주민", "마루한 교수"], f'"{PARAGRAPH}"') == []
