import pytest

from pipeline.edits import Edit, Proposal, Step
from training.evaluation import evaluate, score
from training.pairs import Pair


class Replacing:
    version = "replacing"

    def __init__(self, old, new):
        self.old, self.new = old, new

    def propose(self, sentences, facts=None):
        starts = [sentence.find(self.old) for sentence in sentences]
        edits = [Edit(start, start + len(self.old), self.new, Step.CORRECT, "spelling") for start in starts]
        return [Proposal([edit] if edit.start >= 0 else []) for edit in edits]


def test_precision_counts_twice_as_much_as_recall():
    scores = evaluate(Replacing("됬", "됐"), [Pair("잘 됬다 할수 있다", "잘 됐다 할 수 있다")])
    assert (scores.precision, scores.recall, scores.clean_changed) == (1, 0.5, 0)
    assert scores.f05 == pytest.approx(5 / 6)


def test_a_word_that_is_half_mended_is_no_hit():
    assert evaluate(Replacing("됬", "됐"), [Pair("됬을때 왔다", "됐을 때 왔다")]).f05 == 0


def test_changes_to_right_sentences_are_counted():
    pairs = [Pair("비가 온다", "비가 온다"), Pair("눈이 온다", "눈이 온다")]
    assert evaluate(Replacing("비", "배"), pairs).clean_changed == 0.5


def test_no_pairs_is_an_error_and_not_a_score():
    with pytest.raises(ValueError, match="no pairs"):
        score([], [], [])
