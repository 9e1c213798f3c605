"""Loads the pretrained base, and runs it fast: in bf16 on CUDA, and in 8-bit integers on a CPU."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModelForMaskedLM, AutoTokenizer
from transformers.utils import logging

LENGTH_STEP = 4
"""A text is padded to a multiple of this many tokens and no further, so its batch cannot change its result."""

_BATCH_TOKENS = {"cpu": 384, "cuda": 16_384}  # A CPU is fastest while the states fit its cache.
_LARGEST_INT8 = 127


def load_base(source: str) -> tuple[Any, Any]:
    """The tokenizer and the masked language model, from a folder or the hub. No code that comes with them is run."""
    logging.disable_progress_bar()
    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()  # It would report that the checkpoint's pooler goes unused.
    try:
        model = AutoModelForMaskedLM.from_pretrained(
            source, dtype=torch.float32, use_safetensors=True, trust_remote_code=False
        )
    finally:
        logging.set_verbosity(verbosity)
    return AutoTokenizer.from_pretrained(source, trust_remote_code=False), model.eval()


def speed_up(model: nn.Module, layers: nn.Module) -> torch.device:
    """Move a model to where it runs best. On a CPU, quantise these layers of it."""
    if torch.cuda.is_available():
        model.to("cuda", torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float32)
        return torch.device("cuda")
    # Without these instructions torch multiplies integers in a plain loop, far slower than floats.
    if torch.cpu.get_capabilities().get("avx512_vnni"):
        replace_layers(layers, nn.Linear, Int8Linear)
    return torch.device("cpu")


def replace_layers(model: nn.Module, kind: type, replacement: Callable[[Any], nn.Module]) -> None:
    for name, module in list(model.named_modules()):
        if isinstance(module, kind):
            model.set_submodule(name, replacement(module))


def readable(text: str) -> str:
    """Half of a surrogate pair would make the tokenizer raise, and it would take `<mask>` for its own token."""
    return text.encode(errors="replace").decode().replace("<", "〈")


def batches(lengths: Sequence[int], device: torch.device) -> Iterator[list[int]]:
    """The numbers of the texts that go through the model together, given their lengths in tokens."""
    groups = defaultdict(list)
    for number, length in enumerate(lengths):
        groups[length + -length % LENGTH_STEP].append(number)
    for length, numbers in groups.items():
        size = max(1, _BATCH_TOKENS[device.type] // length)
        yield from (numbers[first : first + size] for first in range(0, len(numbers), size))


class Int8Linear(nn.Module):
    """Scales each token by itself. With torch's one scale for a whole batch, texts would affect each other."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        weights, scales = _quantised(linear.weight.detach())
        self._weights, self._scales = weights.T.contiguous(), scales.T
        self._bias = torch.zeros(len(weights)) if linear.bias is None else linear.bias.detach()

    def forward(self, states: Tensor) -> Any:
        rows, scales = _quantised(states.flatten(0, -2))
        product = torch._int_mm(rows, self._weights).float().mul_(scales)
        return torch.addcmul(self._bias, product, self._scales, out=product).unflatten(0, states.shape[:-1])


def _quantised(rows: Tensor) -> tuple[Tensor, Tensor]:
    largest = torch.maximum(rows.amax(-1, keepdim=True), -rows.amin(-1, keepdim=True))
    scales = largest.clamp_(min=1e-8) / _LARGEST_INT8
    return (rows / scales).round_().to(torch.int8), scales
