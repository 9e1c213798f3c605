"""Train a T5 by a recipe: the denoising corrector, content marker prompting or its span-corruption baseline."""

import heapq
import json
import random
import re
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import torch
from accelerate import PartialState
from torch import Tensor
from torch.optim import AdamW
from transformers.utils.logging import disable_progress_bar

from pipeline.edits import Step
from pipeline.models.description import write_description
from pipeline.models.t5.checkpoint import load_base, load_tokenizer
from pipeline.models.t5.decoding import by_length
from pipeline.models.t5.passes import padded
from pipeline.models.t5.vocabulary import Vocabulary
from pipeline.restyle.cmp_prompts import MOST_SPANS
from training.batching import Batches
from training.loop import PhaseBatches, fit
from training.pairs import Pair, read_pairs
from training.recipe import Phase, Recipe
from training.t5.examples import Example, Intake, examples_of
from training.t5.scratch import new_model, new_tokenizer, scratch_optimizers

REPORT = "report.json"
MOST_UNKNOWN = 0.01
"""The highest share of the tokens of Korean words that a tokenizer may fail to know."""

_FINE_TUNING_RATE = 3e-4
_SAMPLED_PAIRS = 20_000
_IGNORED = -100  # the label that transformers leaves out of the loss
_KOREAN_WORD = re.compile("[가-힣]+")


@dataclass(frozen=True, slots=True)
class _Method:
    step: Step
    architecture: str
    published_base: str


_METHODS = {
    "t5": _Method(Step.CORRECT, "t5", "KETI-AIR/ke-t5-base"),
    "cmp": _Method(Step.RESTYLE, "mt5", "google/mt5-base"),
    "sc": _Method(Step.RESTYLE, "mt5", "google/mt5-base"),
}


def train_t5(recipe: Recipe) -> None:
    if recipe.base and recipe.scratch:
        raise ValueError("a recipe starts from `base` or from `scratch`, not from both")
    method, sample = _METHODS[recipe.kind], _sample(recipe)
    base = recipe.base or method.published_base
    texts = [text for pair in sample for text in dict.fromkeys((pair.wrong, pair.right))]
    tokenizer = new_tokenizer(texts, recipe.scratch) if recipe.scratch else load_tokenizer(base)
    vocabulary = Vocabulary(tokenizer)
    unknown_rate = _unknown_rate(vocabulary, sample)
    if unknown_rate > MOST_UNKNOWN:
        raise ValueError(
            f"the tokenizer of {base} does not know {unknown_rate:.1%} of the tokens of Korean words, and the limit is"
            f" {MOST_UNKNOWN:.0%}: choose a base that was trained on Korean, such as {method.published_base}"
        )
    if method.step is Step.RESTYLE and len(vocabulary.sentinels) < MOST_SPANS:
        raise ValueError(f"the tokenizer of {base} lacks the sentinels <extra_id_0> to <extra_id_{MOST_SPANS - 1}>")

    read = {name: examples_of(_pairs(phase), recipe.kind, vocabulary) for name, phase in recipe.phases.items()}
    _report(recipe, unknown_rate, {name: intake for name, (_, intake) in read.items()})
    batches_of = {name: _phase_batches(examples, recipe) for name, (examples, _) in read.items()}

    torch.manual_seed(recipe.seed)
    if recipe.scratch:
        model = new_model(method.architecture, len(tokenizer), recipe.scratch)
        optimizers = scratch_optimizers(model)
    else:
        model = load_base(base)
        optimizers = [AdamW(model.parameters(), _FINE_TUNING_RATE, weight_decay=0.0)]
    fit(recipe, model, optimizers, batches_of, lambda: _save(recipe, model, tokenizer))


def _pairs(phase: Phase) -> Iterator[Pair]:
    return (pair for path in phase.data for pair in read_pairs(path))


def _sample(recipe: Recipe) -> list[Pair]:
    """Pairs from all over the data, to make a tokenizer from or to check one on."""
    chance = random.Random(recipe.seed)
    pairs = (pair for phase in recipe.phases.values() for pair in _pairs(phase))
    sample = heapq.nsmallest(_SAMPLED_PAIRS, pairs, key=lambda _: chance.random())
    if not any(_KOREAN_WORD.search(pair.right) for pair in sample):
        raise ValueError("there are no Korean pairs to train on")
    return sample


def _unknown_rate(vocabulary: Vocabulary, pairs: Sequence[Pair]) -> float:
    tokens = [token for pair in pairs for token in vocabulary.encode(" ".join(_KOREAN_WORD.findall(pair.right)))]
    return tokens.count(vocabulary.unknown) / len(tokens)


def _report(recipe: Recipe, unknown_rate: float, intakes: dict[str, Intake]) -> None:
    """Written before the first step, so that a run on pairs that do not align can be stopped early."""
    if PartialState(cpu=not torch.cuda.is_available()).is_main_process:
        report = {"unknown_token_rate": unknown_rate, "phases": {name: asdict(each) for name, each in intakes.items()}}
        recipe.output.mkdir(parents=True, exist_ok=True)
        (recipe.output / REPORT).write_text(json.dumps(report, ensure_ascii=False, indent=2) + "\n", encoding="utf-8")
    for name, intake in intakes.items():
        if not intake.used:
            raise ValueError(f"none of the {intake.pairs} pairs for {name} can be used: see {recipe.output / REPORT}")


def _phase_batches(examples: Sequence[Example], recipe: Recipe) -> PhaseBatches:
    """Examples of like length share a batch, which spares the padding, and the batches are shuffled."""
    examples = random.Random(recipe.seed).sample(examples, len(examples))
    groups = list(by_length([len(example.source) for example in examples], recipe.batch_tokens))
    order = Batches(groups, [1] * len(groups), 1, recipe.seed)

    def batch(number: int) -> dict[str, Tensor]:
        chosen = [examples[index] for group in order[number] for index in group]
        sources = padded([example.source for example in chosen], _IGNORED)
        labels = padded([example.target for example in chosen], _IGNORED)
        return {"input_ids": sources.clamp(min=0), "attention_mask": sources != _IGNORED, "labels": labels}

    return PhaseBatches(order.per_epoch, batch)


def _save(recipe: Recipe, model: Any, tokenizer: Any) -> None:
    folder = recipe.model_folder
    disable_progress_bar()
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    weights = sorted(folder.glob("*.safetensors"))
    for path in weights:
        # safetensors leaves them readable by their owner alone, and the workers may run as another user.
        shutil.copymode(folder / "config.json", path)
    write_description(folder, recipe.kind, _METHODS[recipe.kind].step, weights)
