"""Shuffled batches under a token budget, addressed by number so that a resumed run sees what it would have seen."""

from collections.abc import Sequence
from typing import Generic, TypeVar

import numpy as np

Example = TypeVar("Example")


class Batches(Generic[Example]):
    """Every epoch has the same number of batches, each of about `budget` tokens, in a fresh order."""

    def __init__(self, examples: Sequence[Example], lengths: Sequence[int], budget: int, seed: int) -> None:
        if not examples:
            raise ValueError("there are no pairs to train on")
        self._examples, self._lengths, self._seed = examples, np.array(lengths), seed
        self.per_epoch = -(-int(self._lengths.sum()) // budget)
        self._shuffle(0)

    def __getitem__(self, number: int) -> list[Example]:
        epoch, batch = divmod(number, self.per_epoch)
        if epoch != self._epoch:
            self._shuffle(epoch)
        first, end = self._bounds[batch : batch + 2]
        # An example longer than the budget spans several batches, and is included in each.
        return [self._examples[index] for index in self._order[first : max(end, first + 1)]]

    def _shuffle(self, epoch: int) -> None:
        self._epoch = epoch
        self._order = np.random.default_rng([self._seed, epoch]).permutation(len(self._examples))
        ends = self._lengths[self._order].cumsum()
        self._bounds = np.searchsorted(ends, np.linspace(0, ends[-1], self.per_epoch + 1), side="right")
