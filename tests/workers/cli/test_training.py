import os
import shutil
from pathlib import Path

import pytest

from pipeline.correct.tagger import SHIPPED
from pipeline.correct.tagger.taught import gist, write_taught
from pipeline.edits import Step
from training.inputs import record_inputs
from training.pairs import Pair, read_pairs
from training.progress import Progress, append_progress
from training.recipe import Phase, Recipe
from workers.learning import recipe_options, scoring
from workers.learning.screening import LEFT_OUT, screen
from workers.model_registry import Models
from workers.settings import Settings

POSSIBLE = "새 계힉을 짰다.\t새 계획을 짰다."
CLEAN = "비가 온다.\t비가 온다."
INEXPRESSIBLE = "그는 인정한 걸로 알려졌다.\t그는 인정한 것으로 알려졌다."
REFUSED = "모두 3명이 왔다.\t모두 4명이 왔다."


def write(path, *lines):
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def recipe_for(pairs, **fields):
    return Recipe(output=pairs.parent / "run", fine_tuning=Phase(data=(pairs,)), **fields)


@pytest.fixture
def models(nangdok):
    return Models(Settings())


@pytest.fixture
def finished_run(models, tmp_path):
    """What `nangdok train house --pairs pairs.tsv` leaves, with the shipped weights in place of new ones."""
    pairs, run = write(tmp_path / "pairs.tsv", POSSIBLE), models.run_folder("house")
    choices = recipe_options.Choices(**dict.fromkeys(recipe_options.Choices.__dataclass_fields__))
    recipe = recipe_options.build(models, choices, run, [], [pairs])
    record_inputs(recipe)
    (run / "recipe.json").write_text(recipe.to_json(), encoding="utf-8")
    append_progress(run, Progress(1, 1, "fine-tuning", 0.1))
    shutil.copytree(SHIPPED, recipe.model_folder)
    return run


def test_a_finished_run_is_not_passed_off_as_trained_on_pairs_that_changed(nangdok, finished_run):
    assert "The model and its curves" in nangdok("train", "house", "--pairs", "pairs.tsv").output
    write(Path("pairs.tsv"), POSSIBLE, CLEAN)
    assert "pairs.tsv has changed" in nangdok("train", "house", "--pairs", "pairs.tsv", status=1).output


def test_a_run_of_the_first_release_is_judged_by_the_times_of_its_files(nangdok, finished_run):
    (finished_run / "inputs.json").unlink()
    os.utime("pairs.tsv", (0, 0))
    nangdok("train", "house", "--pairs", "pairs.tsv")
    later = (finished_run / "recipe.json").stat().st_mtime + 60
    os.utime("pairs.tsv", (later, later))
    assert "has changed" in nangdok("train", "house", "--pairs", "pairs.tsv", status=1).output


def test_pairs_that_could_never_be_aired_are_left_out_and_listed(tmp_path):
    screened = screen(recipe_for(write(tmp_path / "pairs.tsv", POSSIBLE, INEXPRESSIBLE, CLEAN, REFUSED)))
    screened.save()
    assert list(read_pairs(screened.recipe.fine_tuning.data[0])) == [Pair(*p.split("\t")) for p in (POSSIBLE, CLEAN)]
    assert (tmp_path / "run" / LEFT_OUT).read_text(encoding="utf-8").splitlines() == [
        f"{INEXPRESSIBLE}\tno-tag-for-it\t걸로 → 것으로",
        f"{REFUSED}\tchanges-more-than-hangul\t3명이 → 4명이",
    ]
    assert "걸로 → 것으로: no-tag-for-it (1)" in screened.summary()


def test_a_t5_can_write_what_no_tag_can(tmp_path):
    recipe = recipe_for(write(tmp_path / "pairs.tsv", INEXPRESSIBLE), kind="t5")
    assert screen(recipe).recipe == recipe


def test_training_does_not_start_if_no_correction_is_left(nangdok):
    write(Path("pairs.tsv"), INEXPRESSIBLE, CLEAN)
    output = nangdok("train", "house", "--pairs", "pairs.tsv", status=1).output
    assert "none of these corrections" in output
    assert "걸로 → 것으로" in output


@pytest.mark.parametrize("step", [Step.CLEAN, Step.CORRECT, Step.RESTYLE])
def test_the_default_engines_leave_the_built_in_sentences_alone(models, step):
    assert scoring.spoilt(scoring.load(models, step, "default"), step) == []


def test_a_model_that_changes_right_text_is_not_promoted_whatever_it_scores(nangdok, finished_run):
    nangdok("models", "promote", "house", "--on", "pairs.tsv")
    nangdok("models", "rollback")

    write_taught(finished_run / "model", {gist("내리든", "내리던")})
    assert "내리던 논란" in nangdok("models", "promote", "house", "--on", "pairs.tsv", status=1).output
    assert "* correct  default" in nangdok("models").output
