"""The layout network: convolutions over characters, around wide ones over groups of four that see the neighbours."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from pipeline.clean.layout_model.features import FIXED_ROWS, STRIDE
from pipeline.clean.layout_model.labels import KINDS, Start
from training.recipe import LayoutSize

UNLABELLED = -100
# Together these reach about 270 characters to each side.
_COARSE_DILATIONS = (1, 2, 4, 8, 16, 32, 1)
# Few characters start a span, and a cut in the wrong place loses words.
_START_WEIGHT = 4.0


class Block(nn.Conv2d):
    """Text is an image one pixel high, for which both torch and ONNX Runtime have their fastest kernels."""

    def __init__(self, width: int, dilation: int) -> None:
        super().__init__(width, width, (1, 3), padding=(0, dilation), dilation=(1, dilation))

    def forward(self, states: Tensor) -> Tensor:
        return functional.relu(states + super().forward(states))


class Network(nn.Module):
    def __init__(self, size: LayoutSize) -> None:
        super().__init__()
        self.table = nn.EmbeddingBag(FIXED_ROWS + size.hashed_rows, size.width, mode="sum", padding_idx=0)
        nn.init.normal_(self.table.weight[1:FIXED_ROWS], std=0.2)
        nn.init.zeros_(self.table.weight[FIXED_ROWS:])
        self.before = nn.Sequential(Block(size.width, 1), Block(size.width, 2))
        self.down = nn.Conv2d(size.width, size.coarse_width, (1, STRIDE), stride=(1, STRIDE))
        self.coarse = nn.Sequential(*(Block(size.coarse_width, dilation) for dilation in _COARSE_DILATIONS))
        self.up = nn.Conv2d(size.coarse_width, size.width, 1)
        self.after = nn.Sequential(Block(size.width, 1), Block(size.width, 2))
        self.head = nn.Conv2d(size.width, len(KINDS) + len(Start), 1)

    def scores(self, embedded: Tensor) -> tuple[Tensor, Tensor]:
        """From (pages, width, 1, positions) to the scores of each kind and of each start, laid out likewise."""
        fine = self.before(embedded)
        coarse = self.coarse(functional.relu(self.down(fine)))
        scores = self.head(self.after(fine + functional.interpolate(self.up(coarse), scale_factor=(1, STRIDE))))
        return scores[:, : len(KINDS)], scores[:, len(KINDS) :]

    def forward(self, rows: Tensor, kinds: Tensor, starts: Tensor) -> Tensor:
        embedded = self.table(rows.flatten(0, 1)).unflatten(0, (len(rows), 1, -1)).permute(0, 3, 1, 2)
        if torch.is_autocast_enabled(rows.device.type):
            embedded = embedded.bfloat16()
        kind_scores, start_scores = (scores.squeeze(2).float().contiguous() for scores in self.scores(embedded))
        kind_loss = functional.cross_entropy(kind_scores, kinds, ignore_index=UNLABELLED)
        return kind_loss + _START_WEIGHT * functional.cross_entropy(start_scores, starts, ignore_index=UNLABELLED)
