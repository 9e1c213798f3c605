"""How much likelier the pretrained model finds a sentence after an edit.

It has never seen our noise, so it errs in other places than the networks that were trained on that.
"""

import re
from collections.abc import Sequence
from os.path import commonprefix
from typing import Any

import torch

from pipeline.correct.large.runtime import LENGTH_STEP, batches, readable, speed_up
from pipeline.edits import Edit

_REACH = 24  # characters to each side, and the rest of the word there
# The pieces that compete for a masked place. Leaving out the other languages' saves more work than all the layers do.
_KOREAN_PIECE = re.compile(r"▁?[가-힣ㄱ-ㅣ\d\W]*")

Masked = tuple[tuple[int, ...], int]
"""Tokens with a mask among them, and the token that the first mask hides."""


class Likelihood:
    def __init__(self, tokenizer: Any, model: Any) -> None:
        self._tokenizer, self._model = tokenizer, model
        self._device = speed_up(model, model.base_model.encoder)
        korean = sorted(token for piece, token in tokenizer.get_vocab().items() if _KOREAN_PIECE.fullmatch(piece))
        self._words, self._biases = model.lm_head.decoder.weight, model.lm_head.decoder.bias
        self._korean_words, self._korean_biases = self._words[korean], self._biases[korean]
        model.lm_head.decoder = torch.nn.Identity()

    def gains(self, edits: Sequence[tuple[str, Edit]]) -> list[float]:
        """In nats, for each sentence and edit."""
        versions = [self._masked_versions(*each) for each in edits]
        asked = list(dict.fromkeys(masked for old, new in versions for masked in old + new))
        chances: dict[Masked, float] = {}
        for numbers in batches([len(tokens) for tokens, _ in asked], self._device):
            batch = [asked[number] for number in numbers]
            chances.update(zip(batch, self._log_chances(batch), strict=True))
        return [sum(map(chances.__getitem__, new)) - sum(map(chances.__getitem__, old)) for old, new in versions]

    def _masked_versions(self, sentence: str, edit: Edit) -> tuple[list[Masked], list[Masked]]:
        """The tokens that differ are guessed from left to right, before the edit and after it."""
        first = max(sentence.rfind(" ", 0, max(edit.start - _REACH, 0)), edit.start - 2 * _REACH, 0)
        left, right = sentence[first : edit.start].lstrip(), sentence[edit.end : edit.end + _REACH]
        right += sentence[edit.end + _REACH : edit.end + 2 * _REACH].partition(" ")[0]
        texts = [left + middle + right for middle in (sentence[edit.start : edit.end], edit.replacement)]
        old, new = self._tokenizer([*map(readable, texts)], truncation=True)["input_ids"]
        head = len(commonprefix([old, new]))  # noqa: RUF071 (tokens, not paths)
        tail = len(commonprefix([old[head:][::-1], new[head:][::-1]]))  # noqa: RUF071
        if head + tail == min(len(old), len(new)):
            # One version has nothing here to guess, so both guess a neighbour too.
            head, tail = (head - 1, tail) if head > 1 else (head, tail - 1)
        return self._masked(old, head, len(old) - tail), self._masked(new, head, len(new) - tail)

    def _masked(self, tokens: list[int], start: int, end: int) -> list[Masked]:
        mask = self._tokenizer.mask_token_id
        return [((*tokens[:at], *[mask] * (end - at), *tokens[end:]), tokens[at]) for at in range(start, end)]

    @torch.inference_mode()
    def _log_chances(self, batch: Sequence[Masked]) -> Any:
        rows, hidden = [list(tokens) for tokens, _ in batch], [token for _, token in batch]
        padded = self._tokenizer.pad({"input_ids": rows}, pad_to_multiple_of=LENGTH_STEP, return_tensors="pt")
        states = self._model.base_model(**padded.to(self._device)).last_hidden_state
        places = [row.index(self._tokenizer.mask_token_id) for row in rows]
        guesses = self._model.lm_head(states[range(len(rows)), places])
        scores = ((guesses * self._words[hidden]).sum(-1) + self._biases[hidden]).float()
        rivals = (guesses @ self._korean_words.T + self._korean_biases).float().logsumexp(-1)
        return (scores - rivals).clamp(max=0).tolist()
