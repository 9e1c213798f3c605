import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.correct.corrector import Corrector
from pipeline.correct.guard import guard
from pipeline.correct.rules import endings, grammar, omissions, slips, spacing
from pipeline.correct.tagger import SHIPPED, Tagger
from pipeline.edits import apply, vet


@pytest.fixture(scope="module")
def shipped():
    return Corrector()


@pytest.mark.parametrize("name", ["gec", "keep"])
def test_the_shipped_corrector_passes_the_cases(shipped, name):
    lines = (Path(__file__).parents[1] / "cases" / f"{name}.jsonl").read_bytes().splitlines()
    cases = [json.loads(line) for line in lines]
    proposals = shipped.propose([case["input"] for case in cases])
    misses = [
        case["input"]
        for case, proposal in zip(cases, proposals, strict=True)
        if apply(case["input"], vet(case["input"], proposal, guard).edits) not in case["accept"]
    ]
    assert misses == []


def test_the_version_names_the_rules_and_the_model(shipped):
    rules, model = shipped.version.split("+", 1)
    assert rules.startswith("rules-")
    assert model == Tagger(SHIPPED).version


def test_two_rules_mend_one_word(corrected):
    assert corrected("시험을 치룰때 떨린다.") == "시험을 치를 때 떨린다."


def test_a_rule_and_the_model_mend_one_word(corrected):
    assert corrected("새 법이 시헁됬다.", replacements={"시헁됐다": "시행됐다"}) == "새 법이 시행됐다."


def test_a_particle_agrees_with_the_word_that_the_model_mended(corrected):
    assert corrected("새 계회을 짰다.", replacements={"계회을": "계획을"}) == "새 계획을 짰다."
    assert corrected("새 계획를 짰다.") == "새 계획을 짰다."


def test_the_rule_chooses_the_particle_where_the_model_would_change_only_that(corrected):
    assert corrected("학교이 문을 닫았다.", replacements={"학교이": "학교의"}) == "학교가 문을 닫았다."


def test_the_model_cannot_undo_a_rule(corrected):
    assert corrected("법이 시행됬다.", replacements={"시행됐다": "시행됫다"}) == "법이 시행됐다."
    assert corrected("누구나 갈수 있다.", replacements={"갈 수": "갈수"}) == "누구나 갈 수 있다."


def test_a_rare_word_is_flagged_and_not_turned_into_a_common_one(proposed):
    proposal = proposed("새 화보 촬영을 마쳤다.", replacements={"화보": "확보"})
    assert not proposal.edits
    assert [(flag.reason, flag.text) for flag in proposal.flags] == [("doubtful-correction", "화보 → 확보")]


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("비행기의 체공 시간이 길다.", "체공", "제공"),
        ("그는 강한 적개감을 드러냈다.", "적개감을", "적대감을"),
        ("그 물건이 가치 있느냐고 물었다.", "가치", "같이"),
        ("이제는 국룰이 됐다.", "국룰이", "국물이"),
        ("공모에 가담했든 구경만 했든 책임이 있다.", "가담했든", "가담했던"),
        ("친구 집에 놀러왔다.", "놀러왔다", "놀어왔다"),
        ("적과와 수확에 일손이 든다.", "적과와", "적과"),
        ("이 다리에는 강재 3천 톤이 쓰였다.", "강재", "강제"),
        ("그 일은 다른 이를 시켰다.", "이를", "일을"),
        ("올해 청소과와 녹지과를 합쳤다.", "청소과와", "청소과"),
        ("이 일은 어떻게 시작했나.", "시작했나", "시작했다"),
        ("그 방법을 아는 건 둘뿐이다.", "아는", "않은"),
        ("자원의 리용(이용)을 늘렸다.", "리용", "이용"),
        ("회장과 전 사장 이 두 분이 왔다.", "사장 이", "사장이"),
    ],
)
def test_a_word_that_is_right_as_written_is_flagged_however_much_commoner_its_rival(proposed, text, old, new):
    proposal = proposed(text, replacements={old: new})
    assert not proposal.edits
    assert [flag.reason for flag in proposal.flags] == ["doubtful-correction"]


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("많은 관시을 받았다.", "관시을", "관심을"),
        ("조사를 토해 밝혀졌다.", "토해", "통해"),
        ("두 회사가 헙업을 늘린다.", "헙업을", "협업을"),
    ],
)
def test_a_slip_is_mended_if_it_is_no_noun_or_a_noun_could_not_stand_there(corrected, text, old, new):
    assert corrected(text, replacements={old: new}) == text.replace(old, new)


def test_a_listed_misspelling_in_a_name_becomes_a_flag(proposed):
    proposal = proposed("영화 '여름의 설레임'이 개봉했다.")
    assert not proposal.edits
    assert [flag.reason for flag in proposal.flags] == ["changes-name"]


FAULTS = [
    rule.example.partition(" → ")[0]
    for module in (slips, grammar, endings, omissions, spacing)
    for family in module.RULES.values()
    for rule in family
]
PIECES = st.sampled_from([*FAULTS, *"은는이가을를과와로율률 \n\t'\"(3A%ㅏ😀\ud800\u200b", "케익", "김", "씨"])


@given(st.lists(PIECES | st.characters(), max_size=12).map("".join))
def test_no_text_crashes_the_step_or_loses_a_digit(corrected, text):
    assert [char for char in corrected(text) if char.isdigit()] == [char for char in text if char.isdigit()]


@pytest.mark.parametrize("piece", ["가", "던 ", "되야겠" + "가" * 200, "1", "'", '"됬유"' + " " * 200, "는데 큰 ", " "])
@pytest.mark.timeout(30)
def test_time_grows_no_faster_than_the_text(corrected, piece):
    text = piece * (200_000 // len(piece))
    assert len(corrected(text)) == len(text)
