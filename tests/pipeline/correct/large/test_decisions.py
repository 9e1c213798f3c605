import pytest

from pipeline.correct.large.decisions import decide, questions
from pipeline.correct.large.reader import Reading
from pipeline.correct.tagger.engine import Suggestion
from pipeline.edits import Edit, Step, apply

SENTENCE = "새 계휙 세웠나."


def edit(start, end, new, reason):
    return Edit(start, end, new, Step.CORRECT, reason)


def suggested(chance, is_sure):
    return [Suggestion((edit(2, 4, "계획", "spelling"),), "계휙 → 계획", chance, is_sure)]


def outcome(gain, doubt, suggestions=(), mend=None, at=3):
    doubts = [doubt * (place == at) for place in range(len(SENTENCE))]
    reading = Reading(doubts, {edit(at, at + 1, mend, "grammar"): doubt} if mend is not None else {})
    gains = [(question, gain) for question in questions(SENTENCE, suggestions, reading)]
    proposal = decide(SENTENCE, suggestions, reading, gains)
    return apply(SENTENCE, proposal.edits), [each.reason for each in (*proposal.edits, *proposal.flags)]


@pytest.mark.parametrize(
    ("gain", "doubt", "expected"),
    [
        (-3, 0.01, (SENTENCE, ["doubtful-correction"])),
        (9, 0.01, ("새 계획 세웠나.", ["spelling"])),
        (-3, 0.9, ("새 계획 세웠나.", ["spelling"])),
        (15, 0.9, ("새 계획 세웠나.", ["confirmed-spelling"])),
    ],
)
def test_the_tagger_is_vetoed_or_confirmed_only_by_both_other_models(gain, doubt, expected):
    assert outcome(gain, doubt, suggested(0.99, is_sure=True)) == expected


def test_an_unsure_suggestion_is_made_if_confirmed_and_otherwise_flagged():
    assert outcome(15, 0.9, suggested(0.95, is_sure=False)) == ("새 계획 세웠나.", ["confirmed-spelling"])
    assert outcome(1, 0.9, suggested(0.95, is_sure=False)) == (SENTENCE, ["possible-fault"])


@pytest.mark.parametrize(("gain", "chance", "mend"), [(12, 0.99, "휙을"), (-12, 0.9999, "휙을"), (30, 0.9999, "")])
def test_the_networks_own_mend_is_flagged_if_it_is_unsure_or_unlikely_or_drops_a_syllable(gain, chance, mend):
    assert outcome(gain, chance, mend=mend) == (SENTENCE, ["possible-fault"])


def test_the_networks_own_mend_is_made_with_the_certainty_of_fine_tuning():
    assert outcome(2, 0.9999, mend="획") == ("새 계획 세웠나.", ["grammar"])


def test_the_last_syllable_of_a_sentence_is_never_mended():
    assert outcome(30, 0.9999, mend="다", at=7) == (SENTENCE, ["possible-fault"])


def test_a_flag_gives_the_word_a_guess_and_a_chance_far_below_the_networks():
    reading = Reading([0, 0, 0, 0.99, 0, 0, 0, 0, 0], {edit(3, 4, "획", "grammar"): 0.6})

    [flag] = decide(SENTENCE, [], reading, []).flags

    words, chance = flag.text.removesuffix("%)").split(" (")
    assert words == "계휙 → 계획"
    assert 10 < int(chance) < 80
