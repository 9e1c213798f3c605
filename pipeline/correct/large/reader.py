"""Runs the network, and turns its tags into chances that words are wrong and into edits that would mend them."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from pipeline.correct.large.network import LONGEST_TEXT, Adapted, Network, encode
from pipeline.correct.large.runtime import batches, readable, replace_layers, speed_up
from pipeline.correct.large.tags import KEEP, UNKNOWN
from pipeline.edits import Edit, Step

# A longer sentence is cut, at a space if there is one.
_PASSAGE = re.compile(rf".{{1,{LONGEST_TEXT}}}(?: |\Z)|.{{{LONGEST_TEXT}}}", re.DOTALL)
_LEAST_CHANCE = 0.5


@dataclass(frozen=True, slots=True)
class Reading:
    """What the network makes of a sentence's letters. Spacing is left to the tagger, which is as good at it."""

    doubts: list[float]  # for each character, the chance that it is wrong or that a letter is missing beside it
    mends: dict[Edit, float]  # each of one character, with its chance

    def doubt(self, start: int, end: int) -> float:
        return 1 - math.prod(1 - chance for chance in self.doubts[start:end])


class Reader:
    def __init__(self, tokenizer: Any, network: Network, tags: Sequence[str]) -> None:
        self._tokenizer, self._network, self._tags = tokenizer, network, tags
        replace_layers(network, Adapted, Adapted.merged)
        self._device = speed_up(network, torch.nn.ModuleList([network.encoder, network.blocks]))
        self._respells = torch.tensor([tag.strip(" ") != KEEP for tag in tags])

    def read(self, sentences: Sequence[str]) -> list[Reading]:
        passages = [(number, match) for number, text in enumerate(sentences) for match in _PASSAGE.finditer(text)]
        texts = [readable(match[0]) for _, match in passages]
        lengths = [len(tokens) for tokens in self._tokenizer(texts, truncation=True)["input_ids"]] if texts else []
        readings = [Reading([0.0] * len(text), {}) for text in sentences]
        for batch in batches(lengths, self._device):
            for index, chances in zip(batch, self._chances([texts[index] for index in batch]), strict=True):
                number, passage = passages[index]
                self._note(readings[number], passage, chances[: len(passage[0])])
        return readings

    @torch.inference_mode()
    def _chances(self, texts: Sequence[str]) -> Any:
        inputs = {name: part.to(self._device) for name, part in encode(self._tokenizer, texts).items()}
        return self._network(**inputs).float().softmax(-1).cpu()

    def _note(self, reading: Reading, passage: re.Match[str], chances: Tensor) -> None:
        chances = chances * self._respells * torch.tensor([[letter != " "] for letter in passage[0]])
        reading.doubts[passage.start() : passage.end()] = chances.sum(-1).tolist()
        for at, tag in (chances > _LEAST_CHANCE).nonzero().tolist():
            start, new = passage.start() + at, self._tags[tag].replace(KEEP, passage[0][at])
            if new not in (UNKNOWN, passage[0][at]):
                reading.mends[Edit(start, start + 1, new, Step.CORRECT, "grammar")] = chances[at, tag].item()
