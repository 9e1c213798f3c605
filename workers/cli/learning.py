"""The commands that make noised data and train models."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from workers.cli import running
from workers.cli.running import EXISTING, options

if TYPE_CHECKING:
    from workers.context import AppContext
    from workers.ledger.job_tasks import JobTask

_EPOCHS = click.FloatRange(min=0, min_open=True)
corpus_options = options(
    click.argument("corpus", nargs=-1, required=True, type=EXISTING),
    click.option("--articles", is_flag=True, help="Read .txt files as articles, not as a sentence to a line."),
)
out_option = click.option(
    "--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="A new folder."
)
recipe_options = options(
    click.option("--base", help="The model or checkpoint to start from.  [default: the shipped one, KE-T5 or mT5]"),
    click.option("--scratch", type=click.Choice(["standard", "tiny"]), help="Start from random weights of this size."),
    click.option("--denoise-epochs", type=_EPOCHS, help="[default: 6 for a T5, otherwise 1]"),
    click.option("--epochs", type=_EPOCHS, help="Of fine-tuning.  [default: 10 for a T5, 5 for CMP, otherwise 3]"),
    click.option("--seed", type=click.IntRange(min=0)),
    click.option("--recipe", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="A JSON recipe."),
    click.option(
        "--gpus", default=1, type=click.IntRange(min=1), help="Train in a process for each, through torchrun."
    ),
    running.queue_options,
)


@click.command()
@corpus_options
@out_option
@click.option("--kind", default="sentences", type=click.Choice(["sentences", "layout"]), help="What to damage.")
@click.option("--headlines", multiple=True, type=EXISTING, help="For `layout`: headlines, one to a line.")
@click.option("--names", multiple=True, type=EXISTING, help="For `layout`: lines of `name TAB kind`.")
@click.option("--mix", default="20/40/40", help="Clean/G2P/edit shares, named weights, writers, grammar or everyday.")
@click.option("--seed", default=0, type=click.IntRange(min=0))
@click.option("--real-pairs", multiple=True, type=EXISTING, help="Real corrections, from which to learn habits.")
@click.option("--processes", type=click.IntRange(min=1), help="[default: one for each core]")
@running.queue_options
def noise(
    corpus: Sequence[Path],
    articles: bool,
    out: Path,
    kind: str,
    headlines: Sequence[Path],
    names: Sequence[Path],
    mix: str,
    seed: int,
    real_pairs: Sequence[Path],
    processes: int | None,
    enqueue: bool,
    wait: bool,
) -> None:
    """Make training pairs by putting mistakes into a CORPUS, or into articles."""
    from training.noise.recipe import LayoutSources, Recipe, parse_mix
    from workers.learning import job_plans
    from workers.queues import local

    if (headlines or names) and kind != "layout":
        raise click.UsageError("--headlines and --names need --kind layout.")
    layout = LayoutSources(_absolute(headlines), _absolute(names)) if kind == "layout" else None
    with running.value_errors_as_messages():
        recipe = Recipe(seed=seed, mix=parse_mix(mix), real_pairs=_absolute(real_pairs), layout=layout)
    context = running.open_context()
    _require_new(context, "noise", out)
    plan = [job_plans.noise_task(corpus, out, recipe, articles=articles)]
    if _carry_out(context, "noise", out, plan, enqueue=enqueue, wait=wait, processes=processes or local.cores()):
        splits = json.loads((out / "manifest.json").read_bytes())["splits"]
        click.echo(
            f"{out} has {splits['train']['pairs']:,} training and {splits['validation']['pairs']:,} validation pairs."
        )


@click.command()
@click.argument("name")
@click.option(
    "--kind",
    type=click.Choice(["tagger", "large", "layout", "parentheses", "t5", "cmp", "sc"]),
    help="[default: tagger]",
)
@click.option("--denoise", multiple=True, type=EXISTING, help="Noised pairs, for the first phase.")
@click.option("--pairs", multiple=True, type=EXISTING, help="Real pairs, for fine-tuning.")
@recipe_options
def train(
    name: str, denoise: Sequence[Path], pairs: Sequence[Path], gpus: int, enqueue: bool, wait: bool, **choices: Any
) -> None:
    """Train the model NAME. The same command resumes a run that was stopped."""
    from workers.learning import job_plans, recipe_options, screening, subprocess_runner

    if not (denoise or pairs or choices["recipe"]):
        raise click.UsageError("Give something to train on: --denoise, --pairs or both.")
    context = running.open_context()
    with running.value_errors_as_messages():
        recipe = recipe_options.build(
            context.models, recipe_options.Choices(**choices), context.models.run_folder(name), denoise, pairs
        )
        screened = screening.screen(recipe)
        recipe = screened.recipe
        subprocess_runner.check_folder(recipe)
    if screened.left_out:
        screened.save()
        click.echo(screened.summary())
    if _carry_out(context, "train", recipe.output, [job_plans.train_task(recipe, gpus)], enqueue=enqueue, wait=wait):
        _show(recipe.output / "report.json")
        click.echo(f"The model and its curves are in {recipe.output}. Next: nangdok models promote {name} --on PAIRS")


@click.group()
def experiment() -> None:
    """Repeat a published comparison as one job."""


@experiment.command()
@corpus_options
@out_option
@click.option("--kind", type=click.Choice(["tagger", "t5"]), default="t5")
@click.option("--pairs", required=True, type=EXISTING, help="Real pairs, for fine-tuning.")
@click.option("--test", required=True, type=EXISTING, help="Real pairs, for scoring.")
@recipe_options
def mixes(
    corpus: Sequence[Path],
    articles: bool,
    out: Path,
    pairs: Path,
    test: Path,
    gpus: int,
    enqueue: bool,
    wait: bool,
    **choices: Any,
) -> None:
    """Denoise on each of the 14 mixes and on none, fine-tune, and tabulate."""
    from training import mixes
    from training.noise.recipe import Recipe, parse_mix
    from workers.learning import job_plans, recipe_options

    context, out = running.open_context(), out.absolute()
    _require_new(context, "experiment", out)
    if choices["kind"] == "tagger" and not (choices["base"] or choices["recipe"]):
        choices["scratch"] = choices["scratch"] or "standard"  # The shipped tagger has been denoised already.
    with running.value_errors_as_messages():
        template = recipe_options.build(context.models, recipe_options.Choices(**choices), out, [out], [pairs])
    noised = Recipe(seed=template.seed)
    plan = [
        *(
            job_plans.noise_task(corpus, folder, replace(noised, mix=parse_mix(mix)), articles=articles)
            for mix, folder in mixes.data_sets(out).items()
        ),
        *(job_plans.train_task(recipe, gpus) for recipe in mixes.plan(out, template)),
        job_plans.table_task(out, test),
    ]
    if _carry_out(context, "experiment", out, plan, enqueue=enqueue, wait=wait):
        _show(out / job_plans.RESULTS)


@experiment.command()
@click.argument("pairs", type=EXISTING)
@out_option
@recipe_options
def folds(pairs: Path, out: Path, gpus: int, enqueue: bool, wait: bool, **choices: Any) -> None:
    """Cross-validate content marker prompting against span corruption on `article TAB broadcast` PAIRS."""
    from training.t5 import folds
    from workers.learning import job_plans, recipe_options

    context, out = running.open_context(), out.absolute()
    _require_new(context, "experiment", out)
    with running.value_errors_as_messages():
        template = recipe_options.build(context.models, recipe_options.Choices(kind="cmp", **choices), out, [], [pairs])
        plan = [
            *(job_plans.train_task(recipe, gpus) for recipe in folds.plan(pairs, out, template)),
            job_plans.table_task(out),
        ]
    if _carry_out(context, "experiment", out, plan, enqueue=enqueue, wait=wait):
        _show(out / job_plans.RESULTS)


@click.command("style-pairs")
@corpus_options
@click.option(
    "--for-pretraining", is_flag=True, help="Skip what repeats, add a newspaper's parentheses, say notes plainly."
)
def style_pairs(corpus: Sequence[Path], articles: bool, for_pretraining: bool) -> None:
    """Print the `article TAB broadcast` pairs that the default restyler makes of a CORPUS."""
    from training.t5 import pretraining, style_pairs
    from workers.learning import job_plans

    with running.value_errors_as_messages():
        make = pretraining.make if for_pretraining else style_pairs.make
        for pair in make(job_plans.sentences_of(corpus, articles=articles)):
            click.echo(f"{pair.wrong}\t{pair.right}".encode())


def _absolute(paths: Sequence[Path]) -> tuple[str, ...]:
    return tuple(str(path.absolute()) for path in paths)


def _job_name(kind: str, folder: Path) -> str:
    return f"{kind} {folder.resolve()}"


def _require_new(context: "AppContext", kind: str, folder: Path) -> None:
    from workers.ledger import jobs

    if folder.is_dir() and any(folder.iterdir()) and not jobs.unfinished(context.ledger, _job_name(kind, folder)):
        raise click.ClickException(
            f"{folder} is not empty. Choose a new folder, or `nangdok retry` the job that failed."
        )


def _carry_out(
    context: "AppContext",
    kind: str,
    folder: Path,
    plan: Sequence["JobTask"],
    *,
    enqueue: bool,
    wait: bool,
    processes: int = 1,
) -> bool:
    """Start or resume the job that fills a folder. Return whether its results are there to show."""
    from workers.learning.job_plans import TASKS
    from workers.ledger import jobs

    job = jobs.start_once(context.ledger, kind, _job_name(kind, folder), plan)
    running.carry_out(context, [job], TASKS, enqueue=enqueue, wait=wait, processes=processes)
    return wait or not enqueue


def _show(path: Path) -> None:
    if path.exists():
        click.echo(path.read_text(encoding="utf-8").rstrip())


COMMANDS = noise, train, experiment, style_pairs
