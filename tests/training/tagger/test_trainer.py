from dataclasses import replace
from itertools import product
from random import Random

import numpy as np
import pytest
import torch

from pipeline.correct.tagger import SHIPPED, Tagger
from pipeline.correct.tagger.features import rows_of
from pipeline.correct.tagger.folder import RERANKERS
from pipeline.correct.tagger.runtime import Runtime
from training.evaluation import corrected, evaluate
from training.pairs import Pair, read_pairs
from training.progress import read_progress
from training.recipe import TINY_TAGGER, Phase, Recipe
from training.tagger.storage import load_network
from training.trainers import train

WHO = ["학생이", "농부가", "시장이", "의사가", "기자가", "선수가", "화가가", "어부가"]
WHERE = ["학교에서", "마을에서", "공원에서", "항구에서", "광장에서"]
WHAT = ["자전거를", "사진을", "편지를", "우산을", "지도를"]
DID = ["찾았다.", "볼 수 있다.", "공개했다.", "받았습니다."]
SLIPS = {
    "찾았다": "차잤다",
    "볼 수": "볼수",
    "공개했": "공개 했",
    "받았습니다": "받았습다",
    "에서": "에에서",
    "사진": "사즨",
}


def write_pairs(path, pairs):
    path.write_text("".join(f"{pair.wrong}\t{pair.right}\n" for pair in pairs), encoding="utf-8")
    return path


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


@pytest.fixture(scope="module")
def recipe(tmp_path_factory):
    folder, random = tmp_path_factory.mktemp("tagger"), Random(0)
    rights = [" ".join(words) for words in product(WHO, WHERE, WHAT, DID)]
    pairs = [Pair(right.replace(*random.choice(list(SLIPS.items()))), right) for right in rights]
    random.shuffle(pairs)
    write_pairs(folder / "test.tsv", pairs[:100])
    return Recipe(
        output=folder / "run",
        denoising=Phase(data=(write_pairs(folder / "train.tsv", pairs[200:]),), steps=120),
        calibration=(write_pairs(folder / "calibration.tsv", pairs[100:200]),),
        size=TINY_TAGGER,
        batch_tokens=480,
    )


@pytest.fixture(scope="module")
def model(recipe):
    return train(recipe)


def test_a_tiny_tagger_learns_to_replace_insert_delete_and_respace(recipe, model):
    scores = evaluate(Tagger(model), read_pairs(recipe.output.parent / "test.tsv"))
    assert scores.recall > 0.95
    assert scores.precision > 0.95
    assert scores.clean_changed == 0


def test_what_fine_tuning_teaches_takes_effect_though_the_inherited_rerankers_would_veto_it(model, tmp_path):
    house_style = [Pair(f"{who} {what} 찾았다.", f"{who} {what} 찾았었다.") for who, what in product(WHO, WHAT)]
    phase = Phase(data=(write_pairs(tmp_path / "own.tsv", house_style[1:]),), least_steps=40)
    tuned = train(Recipe(output=tmp_path, base=str(model), fine_tuning=phase, batch_tokens=240))

    assert (tuned / RERANKERS).read_bytes() == (model / RERANKERS).read_bytes()
    assert Tagger(tuned).version != Tagger(model).version
    unseen = house_style[0].wrong
    assert corrected(Tagger(model), [unseen]) == [unseen]
    assert [(edit.replacement, edit.reason) for edit in Tagger(tuned).propose([unseen])[0].edits] == [
        ("찾았었다.", "taught")
    ]


def test_the_shipped_files_load_back_into_torch_as_the_network_that_they_run_as():
    network, lexicon, size = load_network(SHIPPED)
    reading = Runtime(SHIPPED).read(["오느른 날씨가 조타", "갈수있는"])
    rows = torch.tensor(rows_of(reading.packed, lexicon, size.hashed_rows))
    with torch.no_grad():
        _, tags = network.reader(network.table(rows).flatten(1), torch.tensor(reading.packed.codes != 0))
    doubted = reading.doubt > 0
    assert doubted.sum() >= 9
    assert np.abs(tags[:, :-1].softmax(1).numpy() - reading.actions)[doubted].max() < 0.1


def test_a_missing_calibration_file_fails_before_any_training(recipe, tmp_path):
    with pytest.raises(OSError, match="absent"):
        train(replace(recipe, output=tmp_path, calibration=(tmp_path / "absent.tsv",)))
    assert not read_progress(tmp_path)
