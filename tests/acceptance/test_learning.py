"""A small corpus through real workers, up to an article that the new model corrects."""

import json
import random

import psutil
import pytest

from installation import Installation, kill
from newsroom import PLACES, THINGS
from servers import wait_for

VERBS = "들였다", "고쳤다", "팔았다", "빌렸다", "살폈다"
TIMES = "어제", "오늘", "지난주에", "지난달에", "올해", "새벽에", "오후에", "연말에"


def sentences(count, seed, adverb="모두"):
    choose = random.Random(seed).choice
    return [f"{choose(TIMES)} {choose(PLACES)}에서 {choose(THINGS)}를 {adverb} {choose(VERBS)}." for _ in range(count)]


def write(path, lines):
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def house_pairs(count, seed):
    """A house spelling that no other model could know: 몽탕 for 몽땅."""
    slips = [(right.replace("몽탕", "몽땅"), right) for right in sentences(count, seed, "몽탕")]
    return [f"{wrong}\t{right}" for wrong, right in slips + [(right, right) for right in sentences(count, seed)]]


@pytest.fixture
def context(tmp_path, redis_server):
    with Installation(tmp_path, broker_url=redis_server.url, lease_seconds=3) as installation:
        (tmp_path / "pipeline.py").write_text("raise SystemExit('imported from the working folder')")
        yield installation


def test_noise_train_kill_resume_evaluate_promote_and_roll_back(context):
    def text_of(id_):
        (context.folder / "article.json").write_text(
            json.dumps({"id": id_, "body": "올해 가온군에서 소방차를 몽땅 고쳤다."})
        )
        context.call("enqueue", "article.json", "--wait")
        script = json.loads(context.files()[f"default/{id_}.json"])
        return script["sentences"][0]["text"], script["models"]["correct"]

    def progress():
        path = context.folder / "nangdok-data/models/house/progress.jsonl"
        return [json.loads(line)["step"] for line in path.read_text().split("\n")[:-1]] if path.exists() else []

    context.start("worker")
    learner = context.start("worker", "--queues", "noise,train")
    write(context.folder / "corpus.txt", sentences(400, 0))
    write(context.folder / "real.tsv", house_pairs(200, 1))
    write(context.folder / "held-out.tsv", house_pairs(30, 2))

    context.call("noise", "corpus.txt", "--out", "noised", "--wait")
    context.run("noise", "corpus.txt", "--out", "noised-here", "--processes", 1)
    assert (context.folder / "noised/train-00000.tsv").read_bytes() == (
        context.folder / "noised-here/train-00000.tsv"
    ).read_bytes()

    recipe = {
        "batch_tokens": 512,
        "checkpoint_steps": 10,
        "denoising": {"steps": 30},
        "fine_tuning": {"steps": 90},
    }
    (context.folder / "recipe.json").write_text(json.dumps(recipe))
    train = "train", "house", "--denoise", "noised", "--pairs", "real.tsv", "--recipe", "recipe.json"
    context.call(*train, "--enqueue")
    wait_for(lambda: max(progress(), default=0) > 10)
    trainers = [
        child for child in psutil.Process(learner.pid).children(recursive=True) if "training" in child.cmdline()
    ]
    for child in psutil.Process(learner.pid).children():
        child.kill()
    assert trainers
    assert not psutil.wait_procs(trainers, timeout=30)[1], "training outlived its worker"
    kill(learner)
    first_checkpoint = (context.folder / "nangdok-data/models/house/checkpoint.pt").stat().st_mtime
    assert 10 < max(progress()) < 120

    before = text_of("before")  # Articles do not wait for training.
    context.start("worker", "--queues", "train")
    assert "step 120 of 120, loss" in context.call(*train, "--wait").stdout
    assert progress() == sorted(set(progress()))
    assert (context.folder / "nangdok-data/models/house/curves.png").stat().st_mtime > first_checkpoint
    assert "another recipe" in context.call(*train, "--seed", 5, status=1).stderr

    assert json.loads(context.call("evaluate", "held-out.tsv", "--model", "house", "--json").stdout)["f05"] > 0.9
    opposite = ["올해 가온군에서 소방차를 몽땅 고쳤다.\t올해 가온군에서 소방차를 몽땅 고쳤다."]
    assert (
        "scores worse"
        in context.call(
            "models", "promote", "house", "--on", write(context.folder / "x.tsv", opposite), status=1
        ).stderr
    )
    context.call("models", "promote", "house", "--on", "held-out.tsv")
    assert "* correct  house" in context.call("models").stdout

    after = text_of("after")
    assert (before[0], after[0]) == (
        "올해 가온군에서 소방차를 몽땅 고쳤습니다.",
        "올해 가온군에서 소방차를 몽탕 고쳤습니다.",
    )
    assert after[1] != before[1]
    context.call("models", "rollback")
    assert text_of("again") == before


def test_a_marker_model_is_trained_on_rule_made_pairs_and_serves_behind_the_guard(context):
    write(context.folder / "corpus.txt", sentences(60, 0))
    (context.folder / "style.tsv").write_text(context.call("style-pairs", "corpus.txt").stdout, encoding="utf-8")
    trained = context.call(
        "train", "marker", "--kind", "cmp", "--scratch", "tiny", "--pairs", "style.tsv", "--epochs", 1
    )
    assert '"unaligned_share": 0' in trained.stdout

    context.environment["NANGDOK_RESTYLE_MODEL"] = "marker"
    (context.folder / "a.json").write_text(json.dumps({"id": "a", "body": "가온군은 소방차 3대(약 9억원)를 들였다."}))
    context.call("run", "a.json")
    script = json.loads(context.files()["default/a.json"])
    assert script["models"]["restyle"].startswith("cmp-")
    assert script["sentences"][0]["text"].endswith("9억원을 들였습니다.")


def test_workers_make_pages_and_train_a_layout_model_that_then_cleans(context):
    context.start("worker", "--queues", "noise,train")
    write(context.folder / "corpus.txt", sentences(300, 0))
    (context.folder / "recipe.json").write_text(json.dumps({"denoising": {"steps": 2}, "batch_tokens": 512}))
    context.call("noise", "--kind", "layout", "corpus.txt", "--out", "pages", "--wait")
    context.call("train", "house", "--kind", "layout", "--denoise", "pages", "--recipe", "recipe.json", "--wait")

    context.environment["NANGDOK_CLEAN_MODEL"] = "house"
    (context.folder / "a.json").write_text(json.dumps({"id": "a", "body": "소방차를 들였다.\n오다운 기자"}))
    context.call("run", "a.json")
    script = json.loads(context.files()["default/a.json"])
    trained = json.loads((context.folder / "nangdok-data/models/house/model/model.json").read_text())
    assert script["models"]["clean"] == trained["version"]
    assert [sentence["source"] for sentence in script["sentences"]] == ["소방차를 들였다."]
