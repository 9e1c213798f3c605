import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline import converter
from pipeline.edits import Step, vet
from pipeline.restyle import Restyler, guard

CASES = [
    json.loads(line)
    for name in ("style.jsonl", "style_long.jsonl", "style_hard.jsonl")
    for line in (Path(__file__).parents[1] / "cases" / name).read_text(encoding="utf-8").splitlines()
]

HOSTS = ["김민수", "마르타 노바크", "서울", "KT", "3곳", "광복절", "120명", "8억 유로", "지난 3일", "'봄날'"]
CONTENTS = ["45", "가명", "현지시간", "약 1조원", "35%", "IMF", "10일 기준", "사진", "우천 시 취소", "뜻(意) 풀이", ""]
CONTENTS += ["가온, 새봄, 미르", "5.31", "4월 2일", "총상금 9억원", "외국인 포함", "2위"]
phrases = st.builds(
    "{}({}){}".format,
    st.sampled_from(HOSTS),
    st.sampled_from(CONTENTS),
    st.sampled_from(["", "은", "가", "를", "와의", "으로", "에서", "였던", ","]),
)
sentences = st.builds(
    lambda words, last: " ".join([*words, last]),
    st.lists(phrases, max_size=4),
    st.sampled_from(["밝혔다.", "늘어난다", "규모다.", "크다(잠정).", "좋을까?", "전망."]),
)
scraps = st.lists(st.sampled_from([*HOSTS, *CONTENTS, *'((()))[]㈜"“”.,? ', "다", "으로", "했다"])).map("".join)


def test_every_labelled_case_gets_an_accepted_answer(restyled):
    assert [case["input"] for case in CASES if restyled(case["input"]) not in case["accept"]] == []


def test_a_sentence_gets_the_same_edits_in_any_batch():
    texts = [case["input"] for case in CASES]

    assert Restyler().propose(texts) == [Restyler().propose([text])[0] for text in reversed(texts)][::-1]


@given(sentences)
def test_the_guard_refuses_none_of_the_default_edits(text):
    [proposal] = Restyler().propose([text])

    assert vet(text, proposal, guard) == proposal


@given(sentences | st.sampled_from([case["input"] for case in CASES]))
def test_a_script_has_no_parenthesis_and_converts_to_itself(restyled, text):
    script = restyled(text)

    assert not re.search(r"[()\[\]]", script)
    assert restyled(script) == script


@given(sentences)
def test_every_word_outside_parentheses_survives_in_order(restyled, text):
    hosts = re.findall("|".join(HOSTS), re.sub(r"\(.*?\)", "", text))

    assert re.findall("|".join(HOSTS), restyled(text))[: len(hosts)] == hosts


@given(scraps | st.text())
def test_any_text_gets_edits_that_are_in_order_and_inside_it(text):
    [proposal] = Restyler().propose([text])
    bounds = [0, *(bound for edit in proposal.edits for bound in (edit.start, edit.end)), len(text)]

    assert bounds == sorted(bounds)


@pytest.mark.parametrize(
    ("unit", "times"),
    [("(", 15_000), ("김모(45)씨 ", 4_000), ("(가명)", 4_000), ("1,", 100_000), ("3일 ", 60_000)],
)
@pytest.mark.timeout(30)
def test_a_huge_hostile_sentence_is_finished(restyled, unit, times):
    script = restyled(unit * times + "(현지시간) 끝났다.")

    assert script.endswith("끝났습니다.")
    assert "(" not in script


@pytest.mark.parametrize(("keep", "spoken"), [(True, "찬성 52%, ±3.1%p"), (False, "찬성 52%")])
def test_a_headline_follows_the_setting_for_the_margin_of_error(keep, spoken):
    script = converter.prepare("찬성 52%(±3.1%p)", "찬성이 많았다.")
    [revised] = converter.revise([script], Step.RESTYLE, Restyler(keep_margin_of_error=keep))

    assert revised.headline.text == spoken
