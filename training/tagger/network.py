"""The tagger in torch: a convolutional reader, a small detector of the same build, and a speller of new syllables."""

from dataclasses import replace

import torch
from torch import Tensor, nn
from torch.nn import functional

from pipeline.correct.tagger.features import EXACT_ROWS, SLOTS
from pipeline.correct.tagger.packing import REACHES
from pipeline.correct.tagger.tags import LIKENESSES, WRITABLE, WRITABLE_JAMO, Action
from pipeline.korean.hangul import FINALS, INITIALS, VOWELS
from training.recipe import TaggerSize

ROW_WIDTH = 32
CEILING = 6.0
"""Activations are clipped here, so that inference can quantise them on one fixed scale whatever the batch."""


def normalise(states: Tensor) -> Tensor:
    return functional.hardtanh(functional.layer_norm(states, states.shape[-1:]), -CEILING, CEILING)


class Block(nn.Module):
    """A residual convolution over three positions, written as a matrix product, which CPUs run far faster."""

    def __init__(self, size: TaggerSize, reach: int) -> None:
        super().__init__()
        self.reach = reach
        self.widen = nn.Linear(3 * size.width, size.hidden)
        self.narrow = nn.Linear(size.hidden, size.width, bias=False)
        nn.init.zeros_(self.narrow.weight)

    def forward(self, states: Tensor, present: Tensor) -> Tensor:
        seen = normalise(states) * present
        padded = functional.pad(seen, (0, 0, self.reach, self.reach))
        window = torch.cat([padded[: -2 * self.reach], seen, padded[2 * self.reach :]], dim=1)
        change: Tensor = self.narrow(functional.relu6(self.widen(window)))
        return states + change


class Reader(nn.Module):
    def __init__(self, size: TaggerSize) -> None:
        super().__init__()
        self.entry = nn.Linear(SLOTS * ROW_WIDTH, size.width, bias=False)
        self.blocks = nn.ModuleList(Block(size, REACHES[depth % len(REACHES)]) for depth in range(size.blocks))
        self.tags = nn.Linear(size.width, len(Action) + 1)

    def forward(self, embedded: Tensor, present: Tensor) -> tuple[Tensor, Tensor]:
        """Return each position's state, and its logits: one per action, then one for changing the space."""
        states = self.entry(embedded)
        present = present.to(states.dtype)[:, None]
        for block in self.blocks:
            states = block(states, present)
        states = normalise(states) * present
        return states, self.tags(states).float()


class Speller(nn.Module):
    """Chooses the syllable that an action writes, from the states of the position and its two neighbours."""

    jamo: Tensor

    def __init__(self, size: TaggerSize) -> None:
        super().__init__()
        self.widen = nn.Linear(3 * size.width, 2 * size.hidden, bias=False)
        self.actions = nn.Parameter(torch.zeros(len(Action), 2 * size.hidden))
        self.narrow = nn.Linear(2 * size.hidden, size.width, bias=False)
        self.likenesses = nn.Linear(size.width, LIKENESSES)
        self.syllables = nn.Linear(size.width, len(WRITABLE))
        nn.init.zeros_(self.syllables.weight)
        # Syllables share what is learnt of their jamo, so that a rare one can be written too.
        counts = (len(INITIALS), len(VOWELS), len(FINALS))
        jamo = [functional.one_hot(torch.tensor(part), n) for part, n in zip(WRITABLE_JAMO, counts, strict=True)]
        self.register_buffer("jamo", torch.cat(jamo, dim=1).float(), persistent=False)
        self.letters = nn.Parameter(torch.zeros(sum(counts), size.width))

    def spellings(self) -> Tensor:
        return self.syllables.weight + self.jamo @ self.letters

    def forward(self, windows: Tensor, actions: Tensor, likeness: Tensor) -> Tensor:
        wanted = normalise(self.narrow(functional.relu6(self.widen(windows) + self.actions[actions])))
        logits = functional.linear(wanted, self.spellings(), self.syllables.bias).float()
        bonus: Tensor = self.likenesses(wanted).float().gather(1, likeness)
        return logits + bonus


class Network(nn.Module):
    def __init__(self, size: TaggerSize) -> None:
        super().__init__()
        self.table = nn.Embedding(EXACT_ROWS + size.hashed_rows, ROW_WIDTH)
        nn.init.zeros_(self.table.weight)
        nn.init.normal_(self.table.weight[:EXACT_ROWS], std=0.3)
        self.detector = Reader(
            replace(size, width=max(size.width // 4, 16), hidden=max(size.hidden // 4, 16), blocks=2)
        )
        self.reader = Reader(size)
        self.speller = Speller(size)

    def forward(
        self,
        rows: Tensor,
        present: Tensor,
        actions: Tensor,
        respaced: Tensor,
        writing: Tensor,
        likeness: Tensor,
        syllables: Tensor,
    ) -> Tensor:
        """Return the loss per character. The last two arguments are for the positions listed in `writing`."""
        embedded = self.table(rows).flatten(1)
        states, tags = self.reader(embedded, present)
        # The table learns from the reader's loss only.
        _, detected = self.detector(embedded.detach(), present)
        around = (writing[:, None] + torch.arange(-1, 2, device=writing.device)).flatten()
        windows = states.index_select(0, around).view(len(writing), 3 * states.shape[1])
        spelling = self.speller(windows, actions[writing].clamp(min=0), likeness)
        loss = functional.cross_entropy(spelling, syllables, reduction="sum")
        for logits in (tags, detected):
            loss += functional.cross_entropy(logits[:, :-1], actions, reduction="sum")
            loss += functional.binary_cross_entropy_with_logits(logits[:, -1], respaced, present, reduction="sum")
        return loss / present.sum().clamp(min=1)
