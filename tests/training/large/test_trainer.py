"""Training, and the engine that it makes, on a tiny base with random weights."""

import json
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from safetensors.torch import load_file, save_file

from pipeline.correct.large.folder import JUDGE, WEIGHTS, read_details
from pipeline.correct.large.runtime import Int8Linear
from pipeline.edits import Step, apply
from pipeline.engines import load_correcting_model
from training import loop
from training.device_check.samples import random_base
from training.recipe import Phase, Recipe
from training.trainers import train
from workers.errors import OutageError
from workers.learning.recipe_options import Choices, build
from workers.model_registry import SHIPPED, Models
from workers.settings import Settings

NOUNS = ("회의", "행사", "대회", "축제")
PAIRS = [(f"{noun}{particle} 열렸다.", f"{noun}가 열렸다.") for noun in NOUNS for particle in "를가"]


def make_base(folder, seed):
    torch.manual_seed(seed)
    return random_base(folder, ["".join(pair) for pair in PAIRS])


def phase(folder, pairs, steps):
    """Each pair comes twice, as a change must if it is to be taught."""
    path = folder / "pairs.tsv"
    path.write_text("".join(f"{wrong}\t{right}\n" for wrong, right in pairs * 2), encoding="utf-8")
    return Phase(data=(path,), steps=steps, rate=3, decay=0)


@pytest.fixture(scope="module")
def recipe(tmp_path_factory):
    folder = tmp_path_factory.mktemp("large")
    base = make_base(folder / "base", seed=0)
    return Recipe(kind="large", output=folder / "run", encoder=base, fine_tuning=phase(folder, PAIRS, 20))


@pytest.fixture(scope="module")
def model(recipe):
    return train(recipe)


@pytest.fixture(scope="module")
def engine(model):
    return load_correcting_model(model)


def test_it_mends_what_it_was_taught_and_leaves_the_rest(engine):
    wrong, right = engine.propose(["회의를 열렸다.", "회의가 열렸다."])

    assert apply("회의를 열렸다.", wrong.edits) == "회의가 열렸다."
    assert not right.edits and not right.flags


@settings(max_examples=15)
@given(st.lists(st.sampled_from(["회의를 열렸다.", " ", "<mask>", "\ud800", "ﷺ" * 40, "가" * 300]), max_size=4))
def test_any_text_is_read_the_same_alone_and_in_a_batch(engine, parts):
    text = "".join(parts)

    [alone], [_, together] = engine.propose([text]), engine.propose(["축제를 열렸다.", text])

    assert alone == together


def test_only_what_was_learnt_is_saved(recipe, model):
    saved = [*load_file(model / WEIGHTS), *torch.load(recipe.output / "checkpoint.pt")["states"][0]]

    assert [name for name in saved if ".up." in name]
    assert [name for name in saved if "frozen" in name or "embeddings" in name] == []


def test_another_base_is_refused_and_a_moved_one_is_not(model, tmp_path):
    def load(base):
        return Models(Settings(large_base=base)).load(Step.CORRECT, str(model))

    assert "large-" in load(make_base(tmp_path / "same", seed=0)).version
    with pytest.raises(OutageError, match="holds other weights"):
        load(make_base(tmp_path / "other", seed=1))


def test_an_adapter_that_lacks_some_weights_is_refused(model, tmp_path):
    folder = shutil.copytree(model, tmp_path / "model")
    save_file(dict([*load_file(model / WEIGHTS).items()][1:]), folder / WEIGHTS)

    with pytest.raises(ValueError, match="another network"):
        load_correcting_model(folder)


def test_fine_tuning_learns_a_change_that_had_no_tag(model, tmp_path):
    pairs = [(f"{noun}가 열렸다.", f"{noun}도 열렸다.") for noun in NOUNS]

    tuned = train(Recipe(kind="large", output=tmp_path, base=str(model), fine_tuning=phase(tmp_path, pairs, 20)))

    assert read_details(tuned).tags == [*read_details(model).tags, "도"]
    [proposal] = load_correcting_model(tuned).propose(["회의가 열렸다."])
    assert apply("회의가 열렸다.", proposal.edits) == "회의도 열렸다."


def test_a_calibrated_judge_chooses_and_is_kept_by_fine_tuning(recipe, model, tmp_path):
    steady = replace(phase(tmp_path, PAIRS, 1), rate=0.01)
    judged = Recipe(kind="large", output=tmp_path / "a", base=str(model), denoising=steady, calibration=steady.data)

    first = train(judged)
    tuned = train(Recipe(kind="large", output=tmp_path / "b", base=str(first), fine_tuning=steady))

    assert (tuned / JUDGE).read_bytes() == (first / JUDGE).read_bytes()
    [flag] = load_correcting_model(first).propose(["회의를 열렸다."])[0].flags
    assert flag.text == "회의를 → 회의가" and flag.probability > 0.5
    [taught] = load_correcting_model(tuned).propose(["회의를 열렸다."])
    assert apply("회의를 열렸다.", taught.edits) == "회의가 열렸다."


def test_a_stopped_run_resumes_to_the_same_weights_without_kiwi_or_celery(recipe, tmp_path, monkeypatch):
    whole = replace(recipe, output=tmp_path / "whole", fine_tuning=phase(tmp_path, PAIRS, 4), checkpoint_steps=2)
    stopped = replace(whole, output=tmp_path / "stopped")
    expected = load_file(train(whole) / WEIGHTS)
    monkeypatch.setattr(loop, "schedule", stopping_at(3, loop.schedule))
    with pytest.raises(InterruptedError):
        train(stopped)
    (tmp_path / "recipe.json").write_text(stopped.to_json(), encoding="utf-8")
    blocked = "import sys; sys.modules.update(dict.fromkeys(['kiwipiepy', 'celery', 'click']))"
    program = f"{blocked}; from training.__main__ import main; main()"

    subprocess.run([sys.executable, "-c", program, "train", tmp_path / "recipe.json"], check=True)

    torch.testing.assert_close(load_file(stopped.model_folder / WEIGHTS), expected)


def stopping_at(last, schedule):
    def stopping(phase, step, steps):
        if step == last:
            raise InterruptedError
        return schedule(phase, step, steps)

    return stopping


def test_the_train_command_starts_from_the_shipped_adapter_on_the_configured_base(recipe, tmp_path):
    choices = Choices(kind="large", base=None, scratch=None, denoise_epochs=None, epochs=None, seed=None, recipe=None)

    built = build(Models(Settings(large_base=recipe.encoder)), choices, tmp_path, [], [tmp_path / "pairs.tsv"])

    assert (built.base, built.encoder) == (str(SHIPPED["large"]), recipe.encoder)
    assert json.loads((SHIPPED["large"] / "model.json").read_bytes())["base"] == "FacebookAI/xlm-roberta-base"
    assert sum(path.stat().st_size for path in SHIPPED["large"].iterdir()) < 15_000_000


def test_a_quantised_layer_stays_close_to_the_exact_one_beside_a_far_larger_token():
    torch.manual_seed(0)
    linear, states = torch.nn.Linear(64, 32), torch.randn(1, 2, 64) * torch.tensor([[1.0], [1000.0]])

    torch.testing.assert_close(Int8Linear(linear)(states)[0, 0], linear(states)[0, 0], atol=0.03, rtol=0)
