"""What goes wrong around a card, in real processes on the CPU."""

import sys
from dataclasses import replace

import psutil
import pytest

import faulty_card
import lingering_child
from installation import Installation
from newsroom import record
from pipeline.correct.tagger import Tagger
from pipeline.correct.tagger.packing import packed_length
from pipeline.edits import Step
from pipeline.models.description import write_description
from servers import wait_for
from training.batching import Batches
from training.device_check.samples import recipe_of
from training.pairs import read_pairs
from training.progress import read_progress
from training.recipe import Phase
from workers.articles import submission
from workers.context import AppContext
from workers.learning import job_plans
from workers.ledger import dispatch, jobs, reports
from workers.ledger.schema import Outcome
from workers.queues import execution
from workers.queues.broker import Publisher, create_app
from workers.settings import Settings
from workers.tasks import Batch, Task

ARTICLES = 12
FAULTY = sys.executable, faulty_card.__file__
RESTS = "leaves `restyle` to others"


class Site(Installation):
    """An installation whose ledger the test also opens."""

    def __init__(self, folder, **settings):
        settings["database_url"] = f"sqlite:///{folder}/ledger.sqlite3"
        super().__init__(folder, **settings)
        self.inside = AppContext(Settings(**settings))

    def announce(self, batches):
        with create_app(self.inside.settings) as app:
            Publisher(app, self.inside).publish(batches)

    def queue_for_restyle(self):
        """Return a job whose articles wait in Redis, two to a message."""
        job = jobs.start(self.inside.ledger, "articles", source="wire")
        with submission.reading(self.inside, job):
            submission.submit(self.inside, job, "wire", [record(f"a{number}") for number in range(ARTICLES)])
        batches = dispatch.admit(self.inside.ledger, characters=12)
        while batches[0].task is not Task.RESTYLE:
            batches = [execution.execute(self.inside, batch) for batch in batches]
        self.announce(batches)
        return job

    def queue_training(self, recipe):
        job = jobs.start(self.inside.ledger, "train", plan=[job_plans.train_task(recipe, gpus=2)])
        self.announce(dispatch.admit(self.inside.ledger, characters=1))
        return job

    def report(self, job):
        return reports.job_report(self.inside.ledger, job)


@pytest.fixture
def open_site(tmp_path, redis_server, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda lease_seconds: Site(tmp_path, broker_url=redis_server.url, lease_seconds=lease_seconds)


def test_a_worker_without_its_card_leaves_that_queue_to_others_and_serves_the_rest(open_site, tmp_path):
    (model := tmp_path / "marker").mkdir()
    write_description(model, "cmp", Step.RESTYLE, [])
    # No lease ends and no sweep comes in this test, so only a message that is handed back can reach the second worker.
    with open_site(lease_seconds=3000) as site:
        job, usual = site.queue_for_restyle(), site.environment
        site.environment = usual | {"NANGDOK_RESTYLE_MODEL": "marker", "CUDA_VISIBLE_DEVICES": "99"}
        site.start("worker", "--queues", "restyle,store")
        wait_for(lambda: RESTS in site.log())
        assert "cannot use the GPU" in site.report(job).delay

        site.environment = usual
        site.start("worker", "--queues", "restyle")
        wait_for(lambda: site.report(job).counts[Outcome.STORED] == ARTICLES)
        assert site.log().count(RESTS) == 1


def test_a_worker_outlives_a_redis_restart_while_its_only_queue_rests_and_its_child_exits(open_site, redis_server):
    with open_site(lease_seconds=3000) as site:
        site.environment["NANGDOK_RESTYLE_MODEL"] = "absent"
        worker = site.start("worker", "--queues", "restyle", program=(sys.executable, lingering_child.__file__))
        site.announce([Batch(Task.RESTYLE, (1,))])
        wait_for((site.folder / "lingers").exists)
        [child] = psutil.Process(worker.pid).children()
        redis_server.stop()
        wait_for(lambda: "Cannot connect" in site.log())
        (site.folder / "may-exit").touch()
        wait_for(lambda: child.status() == psutil.STATUS_ZOMBIE)
        redis_server.start()
        site.announce([Batch(Task.RESTYLE, (1,))])
        wait_for(lambda: site.log().count(RESTS) == 2 or worker.poll() is not None)
        assert worker.poll() is None


def test_a_lasting_device_error_fails_no_article_and_work_resumes_in_a_new_process(open_site, tmp_path):
    with open_site(lease_seconds=3) as site:
        job = site.queue_for_restyle()
        worker = site.start("worker", "--queues", "restyle,store,control", program=FAULTY)
        wait_for(lambda: site.log().count(RESTS) >= 3)
        report = site.report(job)
        assert report.counts[Outcome.PENDING] == ARTICLES
        assert "unspecified launch failure" in report.delay

        (tmp_path / "mended").touch()
        wait_for(lambda: site.report(job).finished_at)
        assert site.report(job).counts[Outcome.STORED] == ARTICLES
        assert worker.poll() is None


def starts(run):
    return (run / "train.log").read_text().count("training on the CPU")


def test_under_torchrun_ranks_share_an_epoch_a_killed_one_resumes_and_an_error_is_named(open_site, tmp_path):
    (run := tmp_path / "run").mkdir()
    recipe = recipe_of("tagger", run, None, small=True)
    recipe = replace(recipe, denoising=Phase(data=recipe.denoising.data), batch_tokens=512)
    lengths = [packed_length(pair.wrong) for pair in read_pairs(run / "pairs.tsv")]
    epoch = Batches(lengths, lengths, recipe.batch_tokens, recipe.seed).per_epoch
    with open_site(lease_seconds=6) as site:
        site.environment["CUDA_VISIBLE_DEVICES"] = ""
        worker = site.start("worker", "--queues", "train,control", "--concurrency", 2)
        job = site.queue_training(recipe)
        wait_for(lambda: (run / "train.log").exists() and starts(run) == 2, seconds=300)
        children = psutil.Process(worker.pid).children(recursive=True)
        [rank] = [child for child in children if child.environ().get("LOCAL_RANK") == "1"]
        wait_for((run / "checkpoint.pt").exists, seconds=300)
        rank.kill()
        wait_for(lambda: site.report(job).finished_at, seconds=300)
        assert not site.report(job).failures
        assert starts(run) == 4
        assert [line.step for line in read_progress(run)] == list(range(1, (epoch + 1) // 2 + 1))
        assert Tagger(recipe.model_folder).version.startswith("tagger-")

        (other := tmp_path / "other").mkdir()
        recipe = recipe_of("tagger", other, None, small=True)
        (other / "pairs.tsv").write_text("no tab\n")
        job = site.queue_training(recipe)
        wait_for(lambda: site.report(job).finished_at, seconds=300)
        [failure] = site.report(job).failures
        assert "line 1: expected a wrong sentence" in failure.cause
