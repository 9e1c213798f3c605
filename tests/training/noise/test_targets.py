import re
from random import Random

import pytest

from pipeline.korean.hangul import final_of
from training.noise.rewrites import read_rewrites
from training.noise.targets import vary

LONG = "지난봄부터 여러 차례에 걸쳐 마을마다 돌아다니며 주민들을 만나 이야기를 들은 끝에 "


def variants(sentence):
    return {vary(sentence, Random(seed)) for seed in range(1500)}


@pytest.mark.parametrize(
    ("sentence", "variant"),
    [
        (f"{LONG}17억 원을 지원하였다.", f"{LONG}17억원을 지원했다."),
        (f"{LONG}“좋다”라고 했다.", f"{LONG}“좋다”고 했다."),
        (f"{LONG}교통 정책을 바꿨다.", f"{LONG}교통정책을 바꿨다."),
        ("곧 비가 올 것이다.", "곧 비가 올 거예요."),
        ("여기는 식당이다.", "여기는 식당이에요."),
        ("여기는 학교이다.", "여기는 학교예요."),
    ],
)
def test_targets_take_on_newspaper_style_and_speech(sentence, variant):
    assert {sentence, variant} <= variants(sentence)


def test_a_slip_in_the_corpus_never_stays_in_a_target():
    assert all("줄이는 데 기여" in variant for variant in variants("사고를 줄이는데 기여했다."))


@pytest.mark.parametrize("text", ["어린이였", "갔는데 도움", "문 밖에 없", "낡았을 뿐만 아니라"])
def test_a_correct_lookalike_of_a_slip_is_not_mended(text):
    assert all(text in variant for variant in variants(f"{LONG}{text}"))


def test_invented_names_take_the_particle_that_agrees():
    subjects = {re.match(r"(.+)(.) 웃음", variant).groups() for variant in variants("그는 웃음")}
    assert len(subjects) > 100
    assert all(particle == ("은" if final_of(name[-1]) else "는") for name, particle in subjects)


def test_dialect_appears_only_inside_a_quotation():
    in_dialect = [variant for variant in variants("눈이 많이 왔어요.") if "많이" not in variant]
    assert in_dialect
    assert all(re.search('[“"]눈이 .+[”"]', variant) for variant in in_dialect)


@pytest.mark.parametrize("table", ["confusions", "dialect", "mends", "newspaper", "speech"])
def test_every_row_of_a_table_changes_the_text_at_a_usable_rate(table):
    rewrites = list(read_rewrites(f"{table}.tsv"))
    assert rewrites
    assert [rewrite for rewrite in rewrites if rewrite.text in rewrite.others or not 0 < rewrite.rate <= 1] == []
