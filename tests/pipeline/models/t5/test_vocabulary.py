import pytest
from tokenizers.normalizers import NFKC
from transformers import T5Tokenizer

import pipeline.models.t5
from pipeline.models.t5.vocabulary import UNKNOWN, Vocabulary

PIECES = ["<pad>", "</s>", "<unk>", "▁", "▁길", "이", "3", "k", "m"]


def vocabulary_of(*more, extra_ids=0):
    tokenizer = T5Tokenizer(vocab=[(piece, -1.0) for piece in (*PIECES, *more)], extra_ids=extra_ids)
    tokenizer.backend_tokenizer.normalizer = NFKC()
    return Vocabulary(tokenizer)


@pytest.mark.parametrize(
    ("text", "seen", "preserved"),
    [
        ("길이  3km", "길이 3km", True),
        ("길이 3㎞", "길이 3km", False),
        ("길이 똠3", f"길이 {UNKNOWN}3", False),
        ("길\ud800", f"길{UNKNOWN}", False),
        (f"길{UNKNOWN}", f"길{UNKNOWN}", False),
    ],
)
def test_what_the_tokenizer_loses_or_alters_is_known(text, seen, preserved):
    vocabulary = vocabulary_of()

    assert vocabulary.decode(vocabulary.encode(text)) == seen
    assert vocabulary.preserves(text) is preserved


@pytest.mark.parametrize("spelling", ["</s>", "<pad>", "<extra_id_0>"])
def test_text_cannot_spell_a_special_token(spelling):
    vocabulary = vocabulary_of("<extra_id_0>", extra_ids=1)

    assert vocabulary.encode(f"길{spelling}") == [PIECES.index("▁길"), vocabulary.unknown]


@pytest.mark.parametrize(("mark", "extra_ids"), [("", 2), ("▁", 0), ("▁", 2)], ids=["t5", "mt5", "both"])
def test_sentinels_are_the_ones_that_the_model_was_trained_with(mark, extra_ids):
    vocabulary = vocabulary_of(f"{mark}<extra_id_1>", f"{mark}<extra_id_0>", extra_ids=extra_ids)

    assert vocabulary.sentinels == [len(PIECES) + 1, len(PIECES)]


def test_a_missing_extra_is_named_with_its_remedy(monkeypatch):
    monkeypatch.setattr(pipeline.models.t5, "find_spec", lambda name: name == "torch")

    with pytest.raises(ModuleNotFoundError, match=r"needs transformers: pip install 'nangdok\[train\]'"):
        pipeline.models.t5.require_transformers()
