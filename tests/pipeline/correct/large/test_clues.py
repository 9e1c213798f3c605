from pipeline.correct.large.clues import CLUE_ROWS, clues_to


def test_a_mistyped_syllable_changes_its_clues_and_not_those_far_from_it():
    right, wrong = clues_to(["신제품이 내일 시장에 등장한다.", "신제품이 내일 시장에 등잠한다."])

    assert (right[:4] == wrong[:4]).all()
    assert right[13, 2] > wrong[13, 2]


def test_any_text_has_the_same_clues_alone_and_in_a_batch():
    texts = ["가  나\t다", "\0 회의\ud800를", " ", "한" * 200]

    together = clues_to(texts)

    assert together.min() >= 0 and together.max() < CLUE_ROWS
    for text, rows in zip(texts, together, strict=True):
        assert (clues_to([text])[0] == rows[: len(text)]).all()
        assert not rows[len(text) :].any()
