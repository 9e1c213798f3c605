from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from jamo import h2j
from rapidfuzz.distance import Levenshtein

from pipeline.korean.hangul import is_syllable
from training.noise.keystrokes import double_or_drop, edit_jamo, keys_of, mistype, type_keys

WORDS = st.text(st.characters(min_codepoint=ord("가"), max_codepoint=ord("힣")), min_size=1, max_size=6)
RANDOMS = st.integers().map(Random)


@given(WORDS, RANDOMS)
def test_a_jamo_edit_changes_one_jamo_and_can_be_typed(word, random):
    wrong = edit_jamo(word, random)
    assert Levenshtein.distance(h2j(word), h2j(wrong)) == 1
    assert all(map(is_syllable, wrong))
    assert type_keys(keys_of(wrong)) == wrong


def test_jamo_edits_insert_delete_and_replace():
    assert {"흐린당", "흐리다", "흐린도"} <= {edit_jamo("흐린다", Random(seed)) for seed in range(3000)}


@pytest.mark.parametrize(
    ("keys", "screen"),
    [("ㄱㅏㅂㅅ", "값"), ("ㄱㅏㅂㅅㅣ", "갑시"), ("ㅇㅗㅏㅆㄷㅏ", "왔다"), ("ㄷㅏㅏ", "다ㅏ"), ("ㅇㅈㅜ", "ㅇ주")],
)
def test_keys_compose_as_on_a_two_set_keyboard(keys, screen):
    assert type_keys(keys) == screen


@given(WORDS, RANDOMS)
def test_a_mistyped_word_is_one_key_or_one_swap_away(word, random):
    typed = "".join(keys_of(char) if is_syllable(char) else char for char in mistype(word, random))
    assert Levenshtein.distance(keys_of(word), typed) <= 2


def test_typing_slips_include_a_missed_shift_a_neighbour_and_a_stray_key():
    assert {"햇다", "했디", "했다ㅏ"} <= {mistype("했다", Random(seed)) for seed in range(500)}


def test_a_syllable_whose_loss_leaves_a_correct_word_is_never_dropped():
    results = {double_or_drop("학생들에게", Random(seed)) for seed in range(200)}
    assert {result for result in results if len(result) < 5} == {"학들에게"}
    assert "학생생들에게" in results
