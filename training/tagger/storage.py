"""Write a trained tagger as a model folder, and read such a folder back to train it further."""

import copy
import json
from dataclasses import asdict
from pathlib import Path

import onnx
import torch
from safetensors.numpy import load_file, save

from pipeline.correct.tagger.folder import DETECTOR, KIND, LEXICON, READER, SPELLER, TABLE, Thresholds
from pipeline.correct.tagger.lexicon import Lexicon
from pipeline.edits import Step
from pipeline.models.description import DESCRIPTION, read_description, write_description
from training.recipe import TaggerSize
from training.tagger.graphs import reader_graph, speller_graph, weights_of
from training.tagger.network import CEILING, Network

_ZERO = 128


def save_network(folder: Path, network: Network, lexicon: Lexicon) -> None:
    table = network.table.weight.detach()
    step = min(table.abs().max().item(), CEILING) / (_ZERO - 1)
    rows = ((table / step).round() + _ZERO).clamp(1, 255).to(torch.uint8)
    speller = copy.deepcopy(network.speller)
    speller.syllables.weight.data = speller.spellings().detach()
    files = {
        LEXICON: save({"cells": lexicon.cells}),
        TABLE: save({"rows": rows.numpy(), "step": torch.tensor([step]).numpy()}),
        DETECTOR: reader_graph(network.detector, (step, _ZERO)).SerializeToString(),
        READER: reader_graph(network.reader, (step, _ZERO)).SerializeToString(),
        SPELLER: speller_graph(speller).SerializeToString(),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)


def describe_tagger(folder: Path, size: TaggerSize, thresholds: Thresholds) -> None:
    """Mark the folder as complete."""
    weights = sorted([*folder.glob("*.safetensors"), *folder.glob("*.onnx")])
    write_description(folder, KIND, Step.CORRECT, weights, size=asdict(size), thresholds=asdict(thresholds))


def load_network(folder: Path) -> tuple[Network, Lexicon, TaggerSize]:
    read_description(folder, KIND)
    size = TaggerSize(**json.loads((folder / DESCRIPTION).read_text(encoding="utf-8"))["size"])
    network, table = Network(size), load_file(folder / TABLE)
    network.table.load_state_dict({"weight": (torch.tensor(table["rows"]).float() - _ZERO) * table["step"].item()})
    network.detector.load_state_dict(weights_of(onnx.load(folder / DETECTOR)))
    network.reader.load_state_dict(weights_of(onnx.load(folder / READER)))
    # What the syllables learnt through their jamo was added into their own weights.
    network.speller.load_state_dict(weights_of(onnx.load(folder / SPELLER)) | {"letters": network.speller.letters})
    return network, Lexicon(load_file(folder / LEXICON)["cells"]), size
