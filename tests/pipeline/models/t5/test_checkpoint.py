import json

import pytest
import torch
from safetensors.torch import load_file, save_file
from transformers import AutoConfig, AutoModelForSeq2SeqLM, BartConfig

from pipeline.models.t5.checkpoint import load_model, load_tokenizer


@pytest.mark.parametrize("architecture", ["t5", "mt5"])
def test_a_head_apart_from_the_embeddings_survives_loading_and_saving(architecture, tmp_path):
    """KE-T5 and mT5 have one, and transformers ties the two in any T5 that it builds."""
    shape = {"vocab_size": 9, "d_model": 8, "d_kv": 4, "d_ff": 8, "num_heads": 2, "num_layers": 1}
    AutoModelForSeq2SeqLM.from_config(AutoConfig.for_model(architecture, **shape)).save_pretrained(tmp_path)
    published = {"model_type": architecture, "tie_word_embeddings": False, **shape}
    (tmp_path / "config.json").write_text(json.dumps(published), encoding="utf-8")
    head, weights = torch.randn(9, 8), tmp_path / "model.safetensors"
    save_file({name: part.clone() for name, part in load_file(weights).items()} | {"lm_head.weight": head}, weights)

    base = load_model(tmp_path)
    base.save_pretrained(tmp_path / "saved")
    saved = load_model(tmp_path / "saved")

    tokens = torch.tensor([[3, 4, 1]])
    assert torch.equal(saved.lm_head.weight, head)
    assert torch.equal(*(model(tokens, decoder_input_ids=tokens).logits for model in (base, saved)))


def test_another_architecture_is_refused(tmp_path):
    BartConfig().save_pretrained(tmp_path)

    with pytest.raises(ValueError, match="is a bart model, where t5 or mt5 is needed"):
        load_tokenizer(tmp_path)
