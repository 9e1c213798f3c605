"""The lower layers of a pretrained encoder, a low-rank adapter on them, and a head that tags each character."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from pipeline.correct.large.clues import CLUE_ROWS, clues_to
from pipeline.correct.large.folder import Size
from pipeline.correct.large.neighbours import NEIGHBOUR_ROWS, neighbours_in
from pipeline.correct.large.runtime import LENGTH_STEP, replace_layers
from pipeline.correct.large.tags import UNKNOWN
from pipeline.korean.hangul import FINALS, FIRST_SYLLABLE, INITIALS, LAST_SYLLABLE, VOWELS, is_syllable

LONGEST_TEXT = 250
"""In characters. The base reads 512 tokens, and a character is seldom two."""

_ASCII = 128
_CHARACTER_ROWS = 4_001  # a prime, so that syllables with the same vowel and final seldom share a row
# The rows of the head's table: characters, initials, vowels, finals, and whether a token starts or ends here.
_TABLE_PARTS = (_ASCII + _CHARACTER_ROWS, len(INITIALS) + 1, len(VOWELS) + 1, len(FINALS) + 1, 4)
_HEAD_BLOCKS = 2
_NEIGHBOUR_WIDTH = 64
_NEW_TAG_BIAS = -8.0  # so that a new tag starts out as rare as any other


class Adapted(nn.Module):
    """A frozen linear layer plus a learnt change of low rank (LoRA)."""

    def __init__(self, frozen: nn.Linear, rank: int) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Linear(frozen.in_features, rank, bias=False)
        self.up = nn.Linear(rank, frozen.out_features, bias=False)
        nn.init.zeros_(self.up.weight)

    def forward(self, states: Tensor) -> Any:
        return self.frozen(states) + self.up(self.down(states))

    def merged(self) -> nn.Linear:
        self.frozen.weight.data = self.frozen.weight + self.up.weight.detach() @ self.down.weight.detach()
        return self.frozen


class Network(nn.Module):
    def __init__(self, encoder: Any, size: Size, tags: Sequence[str]) -> None:
        super().__init__()
        # The copy shares the embeddings, which are two thirds of the base.
        self.encoder = deepcopy(encoder.requires_grad_(False), {id(encoder.embeddings): encoder.embeddings})
        del self.encoder.encoder.layer[size.layers :]
        adapted = self.encoder.encoder.layer[-size.adapted_layers :]
        for layer in adapted:
            replace_layers(layer, nn.Linear, lambda linear: Adapted(linear, size.rank))
        width = size.head_width
        self.entry = nn.Linear(encoder.config.hidden_size, width)
        self.table = nn.Embedding(sum(_TABLE_PARTS), width)
        nn.init.normal_(self.table.weight, std=0.2)
        self.clues = nn.Embedding(CLUE_ROWS, width)
        nn.init.zeros_(self.clues.weight)
        self.blocks = nn.ModuleList(_Block(width) for _ in range(_HEAD_BLOCKS))
        self.norm = nn.LayerNorm(width)
        self.tagging = nn.Linear(width, len(tags))
        self.neighbours = _Neighbours(width)
        self.tag_of: Tensor = nn.Buffer(_tags_by_code(tags), persistent=False)

    def forward(
        self,
        tokens: Tensor,
        attended: Tensor,
        characters: Tensor,
        owners: Tensor,
        clues: Tensor,
        neighbours: Tensor,
        changes: Tensor,
    ) -> Any:
        """Take what `encode` gives, and return a score for each character and tag."""
        states = self.entry(self.encoder(input_ids=tokens, attention_mask=attended).last_hidden_state)
        states = states.gather(1, owners[..., None].expand(-1, -1, states.shape[-1]))
        states = states + _summed(self.table, _table_rows(characters, owners)) + _summed(self.clues, clues)
        described = self.neighbours.describe(neighbours, changes)
        states = states + self.neighbours.summary(described.amax(-2))
        for block in self.blocks:
            states = block(states, characters[..., None] != 0)
        states = self.norm(states)
        scores = self.tagging(states)
        raised = self.neighbours.weigh(described, states) * (neighbours != 0)
        return scores.scatter_add_(-1, self.tag_of[neighbours], raised.to(scores.dtype))

    @torch.no_grad()
    def widen(self, tags: Sequence[str]) -> None:
        """Take a list of tags that starts with those known so far."""
        old, new = self.tagging, nn.Linear(self.tagging.in_features, len(tags))
        nn.init.zeros_(new.weight)
        nn.init.constant_(new.bias, _NEW_TAG_BIAS)
        new.weight[: old.out_features], new.bias[: old.out_features] = old.weight, old.bias
        self.tagging, self.tag_of = new, _tags_by_code(tags)

    def learnt(self) -> dict[str, Tensor]:
        return {name: weights for name, weights in self.named_parameters() if weights.requires_grad}


class _Neighbours(nn.Module):
    """Tells a character how well its neighbours would fit, and raises their tags, or UNKNOWN for one that has none."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.changes = nn.Embedding(NEIGHBOUR_ROWS, _NEIGHBOUR_WIDTH)
        self.syllables = nn.Embedding(_CHARACTER_ROWS, _NEIGHBOUR_WIDTH)
        for table in (self.changes, self.syllables):
            nn.init.normal_(table.weight, std=0.1)
        self.summary = nn.Linear(_NEIGHBOUR_WIDTH, width, bias=False)
        self.question = nn.Linear(width, _NEIGHBOUR_WIDTH)
        for layer in (self.summary, self.question):
            nn.init.zeros_(layer.weight)

    def describe(self, neighbours: Tensor, changes: Tensor) -> Any:
        return functional.gelu(_summed(self.changes, changes) + self.syllables(neighbours % _CHARACTER_ROWS))

    def weigh(self, described: Tensor, states: Tensor) -> Any:
        return (described * self.question(states)[..., None, :]).sum(-1)


class _Block(nn.Module):
    """Lets a character see the one to each side."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.widen = nn.Linear(3 * width, 2 * width)
        self.narrow = nn.Linear(2 * width, width)

    def forward(self, states: Tensor, present: Tensor) -> Any:
        padded = functional.pad(self.norm(states) * present, (0, 0, 1, 1))
        seen = torch.cat([padded[:, :-2], padded[:, 1:-1], padded[:, 2:]], -1)
        return states + self.narrow(functional.gelu(self.widen(seen)))


def encode(tokenizer: Any, texts: Sequence[str], forgotten: int = 0) -> dict[str, Tensor]:
    """The texts' tokens, their characters, and for each character its clues, its neighbours and its token."""
    batch = tokenizer(
        list(texts),
        truncation=True,
        padding=True,
        pad_to_multiple_of=LENGTH_STEP,
        return_offsets_mapping=True,
        return_tensors="pt",
    )
    longest = max(map(len, texts))
    characters = torch.tensor([list(map(ord, text.ljust(longest, "\0"))) for text in texts])
    ends = batch["offset_mapping"][..., 1].cummax(-1).values
    owners = torch.searchsorted(ends, torch.arange(longest).repeat(len(texts), 1), right=True)
    neighbours, changes = neighbours_in(texts, forgotten)
    return {
        "tokens": batch["input_ids"],
        "attended": batch["attention_mask"],
        "characters": characters,
        "owners": owners.minimum(batch["attention_mask"].sum(-1, keepdim=True) - 1),
        "clues": torch.from_numpy(clues_to(texts, forgotten)),
        "neighbours": torch.from_numpy(neighbours),
        "changes": torch.from_numpy(changes),
    }


def _summed(table: nn.Embedding, rows: Tensor) -> Any:
    return functional.embedding_bag(rows.flatten(0, -2), table.weight, mode="sum").unflatten(0, rows.shape[:-1])


def _tags_by_code(tags: Sequence[str]) -> Tensor:
    """The number of the tag that writes each syllable."""
    numbers = torch.full((LAST_SYLLABLE + 1,), tags.index(UNKNOWN))
    for number, tag in enumerate(tags):
        if is_syllable(tag):
            numbers[ord(tag)] = number
    return numbers


def _table_rows(characters: Tensor, owners: Tensor) -> Tensor:
    are_syllables = (characters >= FIRST_SYLLABLE) & (characters <= LAST_SYLLABLE)
    number = characters - FIRST_SYLLABLE
    jamo = (number // (len(VOWELS) * len(FINALS)), number // len(FINALS) % len(VOWELS), number % len(FINALS))
    around = functional.pad(owners * (characters != 0), (1, 1))
    parts = (
        torch.where(characters < _ASCII, characters, _ASCII + characters % _CHARACTER_ROWS),
        *((letter + 1) * are_syllables for letter in jamo),
        (around[:, :-2] != owners) * 2 + (around[:, 2:] != owners),
    )
    return torch.stack([part + sum(_TABLE_PARTS[:index]) for index, part in enumerate(parts)], -1)
