"""Train the large corrector by a recipe."""

import re
import shutil
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.optim import AdamW, Optimizer

from pipeline.correct.large.folder import JUDGE, KIND, Details, Size, read_details
from pipeline.correct.large.network import LONGEST_TEXT, Network, encode
from pipeline.correct.large.reader import Reader
from pipeline.correct.large.runtime import load_base
from pipeline.correct.large.storage import describe_network, digest_of, load_network, save_network
from pipeline.correct.large.tags import KEEP, UNKNOWN, tags_of
from pipeline.correct.tagger.taught import read_taught, write_taught
from pipeline.models.description import read_description
from training.batching import Batches
from training.large.calibration import calibrate
from training.loop import PhaseBatches, fit
from training.muon import Muon
from training.pairs import Pair, read_pairs
from training.recipe import Recipe
from training.tagger.calibration import check_calibration, taught_by, unseen_pairs

ENCODER = "FacebookAI/xlm-roberta-base"

_MATRIX_RATE = 0.0012
_VECTOR_RATE = 0.0015
_TABLE_RATE = 0.008

_MOST_NEW_TAGS = 766
_MOST_COUNTED_PAIRS = 50_000  # from each phase, to choose the tags
_WRITABLE = re.compile(f"[가-힣 {KEEP}]*")
# The lexicon was counted from the corpus, and knows news less well. The chance that a batch loses 0, 1 or 2 levels.
_FORGETTING = (0.6, 0.3, 0.1)
_PADDING = -100  # torch's `ignore_index`


def train_large(recipe: Recipe) -> None:
    torch.manual_seed(recipe.seed)
    pairs = {name: _read(phase.data) for name, phase in recipe.phases.items()}
    check_calibration(recipe)
    tokenizer, network, details = _start(recipe)
    details = replace(details, tags=details.tags + _new_tags(pairs.values(), details.tags))
    network.widen(details.tags)
    batches = {name: _batches(each, tokenizer, details.tags, recipe) for name, each in pairs.items()}
    # On a CPU, the backward pass of the fused attention takes a fifth of each step.
    network.encoder.set_attn_implementation("eager")
    model = _Loss(network)
    fit(recipe, model, _optimizers(network), batches, lambda: _export(recipe, tokenizer, network, details))


def _export(recipe: Recipe, tokenizer: Any, network: Network, details: Details) -> None:
    folder, base = recipe.model_folder, Path(recipe.base) if recipe.base else None
    save_network(folder, network, details.tags)
    if recipe.calibration:
        calibrate(folder, Reader(tokenizer, network, details.tags), unseen_pairs(recipe))
    else:
        if base and (base / JUDGE).exists():
            shutil.copyfile(base / JUDGE, folder / JUDGE)
        write_taught(folder, taught_by(recipe) | (read_taught(base) if base else set()))
    describe_network(folder, details)


def _start(recipe: Recipe) -> tuple[Any, Network, Details]:
    if recipe.base:
        read_description(Path(recipe.base), KIND)
        details = read_details(Path(recipe.base))
        tokenizer, base = load_base(recipe.encoder or details.base)
        return tokenizer, load_network(Path(recipe.base), base), details
    source = recipe.encoder or ENCODER
    tokenizer, base = load_base(source)
    details = Details(source, digest_of(base), Size(), [KEEP, UNKNOWN])
    return tokenizer, Network(base.base_model, details.size, details.tags), details


def _read(paths: Iterable[Path]) -> list[Pair]:
    return [pair for path in paths for pair in read_pairs(path) if len(pair.wrong) <= LONGEST_TEXT]


def _new_tags(phases: Iterable[Sequence[Pair]], known: Sequence[str]) -> list[str]:
    """The commonest changes that have no tag yet. Any other is learnt as a fault with no known mend."""
    counts = Counter(
        tag for pairs in phases for pair in pairs[:_MOST_COUNTED_PAIRS] for tag in tags_of(pair.wrong, pair.right)
    )
    wanted = (tag for tag, count in counts.most_common() if count > 1 and _WRITABLE.fullmatch(tag))
    return [tag for tag in wanted if tag not in known][:_MOST_NEW_TAGS]


def _batches(pairs: list[Pair], tokenizer: Any, tags: Sequence[str], recipe: Recipe) -> PhaseBatches:
    """Sentences with a like number of tokens share a batch, so that little work goes into padding."""
    groups: list[list[Pair]] = []
    room = 0  # in characters
    for pair in sorted(pairs, key=lambda pair: len(tokenizer.tokenize(pair.wrong))):
        if room < len(pair.wrong):
            groups.append([])
            room = recipe.batch_tokens
        groups[-1].append(pair)
        room -= len(pair.wrong)
    batches = Batches(groups, [1] * len(groups), 1, recipe.seed)
    numbers = {tag: number for number, tag in enumerate(tags)}

    def batch(number: int) -> dict[str, Tensor]:
        [chosen] = batches[number]
        labels = [
            torch.tensor([numbers.get(tag, numbers[UNKNOWN]) for tag in tags_of(pair.wrong, pair.right)])
            for pair in chosen
        ]
        padded = nn.utils.rnn.pad_sequence(labels, batch_first=True, padding_value=_PADDING)
        forgotten = int(torch.multinomial(torch.tensor(_FORGETTING), 1))
        return {**encode(tokenizer, [pair.wrong for pair in chosen], forgotten), "labels": padded}

    return PhaseBatches(batches.per_epoch, batch)


class _Loss(nn.Module):
    """The network as the training loop wants it. Its checkpoint leaves out the frozen base, which is a gigabyte."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, labels: Tensor, **inputs: Tensor) -> Tensor:
        self.network.eval()  # The base's dropout would only slow the learning.
        return functional.cross_entropy(self.network(**inputs).float().flatten(0, 1), labels.flatten())

    def state_dict(self, *_: Any, **__: Any) -> Any:
        return self.network.learnt()

    def load_state_dict(self, state_dict: Mapping[str, Any], *_: Any, **__: Any) -> Any:
        return self.network.load_state_dict(state_dict, strict=False)


def _optimizers(network: Network) -> list[Optimizer]:
    """Muon for the hidden matrices, and Adam for the rest."""
    learnt = network.learnt()
    names = ("table", "clues", "neighbours.changes", "neighbours.syllables")
    tables, tagging = [learnt.pop(f"{name}.weight") for name in names], learnt.pop("tagging.weight")
    matrices = [weights for weights in learnt.values() if weights.ndim == 2]
    vectors = [weights for weights in learnt.values() if weights.ndim == 1]
    others: list[dict[str, Any]] = [{"params": [tagging, *vectors]}, {"params": tables, "lr": _TABLE_RATE}]
    return [
        Muon(matrices, lr=_MATRIX_RATE, weight_decay=0.02),
        AdamW(others, lr=_VECTOR_RATE, betas=(0.9, 0.99), weight_decay=0),
    ]
