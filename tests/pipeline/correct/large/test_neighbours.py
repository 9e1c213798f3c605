import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.correct.large.neighbours import NEIGHBOUR_ROWS, neighbours_in
from pipeline.correct.tagger.lexicon import Runs
from pipeline.correct.tagger.packing import GAP, pack
from pipeline.korean.hangul import decompose


@pytest.mark.parametrize(
    ("text", "at", "meant"),
    [("새 이코티콘을 냈다.", 3, "모"), ("도서과에서 빌렸다.", 2, "관"), ("지하쳘을 탔다.", 2, "철")],
)
def test_the_first_neighbour_of_a_mistyped_syllable_is_the_one_that_was_meant(text, at, meant):
    codes, _ = neighbours_in([text])

    assert chr(codes[0, at, 0]) == meant


@given(st.lists(st.text("가힣뷁한국 a1.\0\ud800ㄱ", min_size=1, max_size=12), min_size=1, max_size=3))
def test_only_syllables_have_neighbours_each_one_jamo_away_and_the_same_in_any_batch(texts):
    codes, rows = neighbours_in(texts)

    assert rows.min() >= 0 and rows.max() < NEIGHBOUR_ROWS
    for number, text in enumerate(texts):
        alone_codes, alone_rows = neighbours_in([text])
        assert (alone_codes[0] == codes[number, : len(text)]).all()
        assert (alone_rows[0] == rows[number, : len(text)]).all()
        for at, rank in np.argwhere(codes[number]):
            letters = zip(decompose(text[at]), decompose(chr(codes[number, at, rank])), strict=True)
            assert sum(old != new for old, new in letters) == 1


@given(st.text("가나다 1", max_size=6), st.text("가나다 1", max_size=6), st.sampled_from("각힣"))
def test_the_runs_through_a_changed_syllable_are_those_of_the_changed_text(left, right, new):
    at = np.array([GAP + len(left.replace(" ", ""))])
    written, changed = (Runs(pack([left + syllable + right])) for syllable in ("라", new))

    [found] = written.through(at, np.array([ord(new) - ord("라")]))

    pairs, triples, openings = changed.counted()
    assert (found == changed.through(at, np.array([0]))[0]).all()
    assert found[:6].tolist() == [*pairs[at[0] : at[0] + 2], *triples[at[0] - 1 : at[0] + 2], openings[at[0]]]
