"""Greedy decoding for outputs that mostly copy their input.

The input is a draft, which one decoder pass verifies. From the first token that differs the decoder goes step by
step, until its last tokens are found again in the draft, whose rest is then the next guess. A token is only ever kept
because the model chose it, so the output is greedy decoding's. See Sun et al. 2021, "Instantaneous Grammatical Error
Correction with Shallow Aggressive Decoding".
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import torch

from pipeline.models.t5.passes import Feed, Passes
from pipeline.models.t5.vocabulary import Tokens, Vocabulary

_CPU_BATCH_TOKENS = 1_024  # a larger batch falls out of the cache
_CUDA_BATCH_TOKENS = 16_384


def by_length(lengths: Sequence[int], budget: int) -> Iterator[list[int]]:
    """Group the indices of like lengths, in batches that hold at most `budget` tokens once padded."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > budget:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


def longest_output(draft: Tokens) -> int:
    """An output that has not ended by then is going round in circles."""
    return len(draft) + len(draft) // 2 + 12


@dataclass(frozen=True, slots=True)
class Decoder:
    model: Any
    vocabulary: Vocabulary

    @torch.inference_mode()
    def decode(self, sources: Sequence[Tokens], drafts: Sequence[Tokens]) -> list[list[int]]:
        """Return each source's output. It closes with the end token, unless it was stopped at `longest_output`."""
        start, end = self.model.config.decoder_start_token_id, self.vocabulary.end
        outputs = [_Output(draft, [start]) for draft in drafts]
        budget = _CUDA_BATCH_TOKENS if self.model.device.type == "cuda" else _CPU_BATCH_TOKENS
        for batch in by_length(list(map(len, sources)), budget):
            capacity = max(longest_output(drafts[index]) for index in batch)
            passes = Passes(self.model, [sources[index] for index in batch], capacity)
            writing = {row: outputs[index] for row, index in enumerate(batch)}
            while writing:
                feeds = [output.feed(row) for row, output in writing.items()]
                for feed, predictions in zip(feeds, passes.predict(feeds), strict=True):
                    writing[feed.row].accept(feed.tokens[1:], predictions, end)
                writing = {row: output for row, output in writing.items() if not output.finished}
        return [output.tokens[1:] for output in outputs]


@dataclass(slots=True)
class _Output:
    draft: Tokens
    tokens: list[int]  # the start token, then what the model has chosen
    finished: bool = False

    def feed(self, row: int) -> Feed:
        position = len(self.tokens) - 1
        room = longest_output(self.draft) - position
        return Feed(row, position, [self.tokens[-1], *self._guess()][:room])

    def accept(self, guess: Tokens, predictions: Tokens, end: int) -> None:
        """Keep the predictions up to the first that was not guessed: those after it rest on a wrong token."""
        for guessed, predicted in zip([*guess, None], predictions, strict=True):
            self.tokens.append(predicted)
            if predicted == end or predicted != guessed:
                break
        self.finished = self.tokens[-1] == end or len(self.tokens) > longest_output(self.draft)

    def _guess(self) -> Tokens:
        """What follows the one place in the draft that matches the output's last tokens, less the end token."""
        if len(self.tokens) == 1:
            return self.draft[:-1]
        found: Sequence[int] = range(1, len(self.draft))
        for back, token in enumerate(reversed(self.tokens), start=1):
            found = [place for place in found if place >= back and self.draft[place - back] == token]
            if len(found) < 2:
                break
        return self.draft[found[0] : -1] if len(found) == 1 else ()
