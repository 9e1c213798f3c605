"""Writes what a network has learnt to a folder, and puts it back on its base."""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from safetensors.torch import load_file, save_file

from pipeline.correct.large.folder import JUDGE, KIND, TAGS, WEIGHTS, Details, read_details
from pipeline.correct.large.network import Network
from pipeline.correct.tagger.folder import TAUGHT
from pipeline.edits import Step
from pipeline.models.description import write_description


def save_network(folder: Path, network: Network, tags: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    save_file({name: weights.detach().half() for name, weights in network.learnt().items()}, folder / WEIGHTS)
    (folder / TAGS).write_text(json.dumps(tags, ensure_ascii=False) + "\n", encoding="utf-8")


def describe_network(folder: Path, details: Details) -> None:
    """Call it last, since the version covers the judge too."""
    learnt = [folder / name for name in (WEIGHTS, TAGS, JUDGE, TAUGHT) if (folder / name).exists()]
    fields = {"base": details.base, "base_digest": details.base_digest, "size": asdict(details.size)}
    write_description(folder, KIND, Step.CORRECT, learnt, **fields)


def load_network(folder: Path, base: Any) -> Network:
    """On any base but its own, an adapter would load and write nonsense."""
    details = read_details(folder)
    if digest_of(base) != details.base_digest:
        raise ValueError(f"{folder} was trained on {details.base}, and {base.name_or_path} holds other weights")
    network = Network(base.base_model, details.size, details.tags)
    weights, learnt = load_file(folder / WEIGHTS), network.learnt()
    if weights.keys() != learnt.keys():
        raise ValueError(f"{folder} holds the weights of another network: train it again")
    for name, parameter in learnt.items():
        parameter.detach().copy_(weights[name])
    return network.eval()


def digest_of(base: Any) -> str:
    """One matrix is enough to tell two pretrained models apart."""
    weights = base.base_model.encoder.layer[0].output.dense.weight
    return hashlib.sha256(weights.detach().numpy().tobytes()).hexdigest()[:16]
