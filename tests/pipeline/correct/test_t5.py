import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.correct.t5 import carry_over
from pipeline.edits import apply
from pipeline.models.t5.vocabulary import UNKNOWN


def seen_of(text):
    """As a tokenizer that normalises, and does not know 똠."""
    return " ".join(unicodedata.normalize("NFKC", text).replace("똠", UNKNOWN).split())


@pytest.mark.parametrize(
    ("text", "written", "expected"),
    [
        ("길이 막혓다.", "길이 막혔다.", "길이 막혔다."),
        ("갈수 있 다.", "갈 수 있다.", "갈 수 있다."),
        ("3㎞를 걸엇다…", "3km를 걸었다...", "3㎞를 걸었다…"),
        ("3㎞룰  걸었다.", "3km를 걸었다.", "3㎞를  걸었다."),
        ("＂똠얌꿍울 먹엇다＂", f'"{UNKNOWN}얌꿍을 먹었다"', "＂똠얌꿍을 먹었다＂"),
    ],
)
def test_a_correction_lands_in_the_reporters_own_text(text, written, expected):
    assert apply(text, carry_over(text, seen_of(text), written).edits) == expected


def test_an_edit_is_the_whole_word():
    [edit] = carry_over("길이 막혓다.", "길이 막혓다.", "길이 막혔다.").edits

    assert (edit.start, edit.end, edit.replacement) == (3, 7, "막혔다.")


@pytest.mark.parametrize(
    ("text", "written", "reason"),
    [
        ("똠얌꿍을 먹었다.", "돔얌꿍을 먹었다.", "unknown-token"),
        ("국수를 먹었다.", f"국{UNKNOWN}를 먹었다.", "unknown-token"),
        ("3㎞를 걸었다.", "3kg를 걸었다.", "unknown-token"),
        ("강을 따라 한참을 걸었다.", "강을 따라", "rewrites-words"),
        ("강을 안 건넜다.", "강을 건넜다.", "rewrites-words"),
        ("강을 건넜다.", "강을 강을 건넜다.", "rewrites-words"),
        ("강을 건넜다.", "", "rewrites-words"),
    ],
)
def test_what_the_model_could_not_read_or_lost_track_of_stays_as_written(text, written, reason):
    proposal = carry_over(text, seen_of(text), written)

    assert not proposal.edits
    assert [flag.reason for flag in proposal.flags] == [reason]


@given(st.text("가나똠㎞… \u00a0", max_size=12), st.text(f"가나다{UNKNOWN} ", max_size=12))
def test_no_output_brings_in_an_unknown_token_or_takes_out_what_was_normalised(text, written):
    result = apply(text, carry_over(text, seen_of(text), " ".join(written.split())).edits)

    assert UNKNOWN not in result
    assert [char for char in result if char in "똠㎞…"] == [char for char in text if char in "똠㎞…"]
