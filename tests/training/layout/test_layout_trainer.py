import pytest
import torch

from pipeline.clean.layout_model.runtime import SHIPPED, LayoutModel
from training.layout.evaluation import evaluate
from training.layout.storage import load_network, save_network
from training.pairs import read_pairs
from training.recipe import TINY_LAYOUT, Phase, Recipe
from training.trainers import train


def test_a_tiny_model_learns_to_remove_furniture_from_unseen_pages(data_set, tmp_path):
    phase = Phase(data=(data_set,), steps=150, rate=5)
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    folder = train(Recipe(kind="layout", output=tmp_path, denoising=phase, batch_tokens=2048, layout_size=TINY_LAYOUT))
    torch.set_num_threads(threads)
    scores = evaluate(LayoutModel(folder), list(read_pairs(data_set, "validation")))
    assert scores.precision > 0.8
    assert scores.recall > 0.1


def test_the_shipped_model_can_be_read_back_for_more_training(tmp_path):
    save_network(tmp_path, *load_network(SHIPPED))
    body = "요금 2년째 동결…부담 덜어한빛시가 내년 버스 요금을 동결한다고 5일 밝혔다.하도윤 기자"
    spans, copied = (LayoutModel(folder).spans(body, "") for folder in (SHIPPED, tmp_path))
    assert [span[:2] for span in copied] == [span[:2] for span in spans]
    assert [span.chance for span in copied] == pytest.approx([span.chance for span in spans], abs=0.02)
