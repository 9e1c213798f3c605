"""Runs the layout network on one body at a time, so that no result depends on batching."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from pipeline.clean.layout_model.features import STRIDE, Gap, characters_of, rows_of
from pipeline.clean.layout_model.labels import FIRST_FURNITURE, KINDS, Kind, Start
from pipeline.models.description import DESCRIPTION, read_description

KIND = "layout"
GRAPH = "layout.onnx"
SHIPPED = Path(__file__).parent / "model"
# A span starts where the model gives that more than this chance, which is lower after a line break.
SURE_START, SURE_LINE_START = 0.5, 0.15

# In training, a page is nearly always followed by padding.
_PADDING = 8 * STRIDE


class Span(NamedTuple):
    start: int
    end: int
    furniture: Kind
    """What the span is, if it is furniture."""
    chance: float
    """The chance that it is furniture."""
    start_chance: float = 1.0
    """The chance that a span starts where this one does."""


class LayoutModel:
    def __init__(self, folder: Path = SHIPPED) -> None:
        self.version = read_description(folder, KIND).version
        self._hashed_rows = json.loads((folder / DESCRIPTION).read_text(encoding="utf-8"))["size"]["hashed_rows"]
        options = onnxruntime.SessionOptions()
        # Workers are processes, one to a core.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(folder / GRAPH, options, ["CPUExecutionProvider"])

    def spans(self, body: str, title: str) -> list[Span]:
        """Spans that cover the body but for its white space, each from one sure start to the next."""
        characters = characters_of(body)
        offsets, count = characters.offsets, len(characters.offsets)
        if not count:
            return []
        rows = rows_of(characters, characters_of(title), self._hashed_rows)
        padded = np.zeros((len(rows), count + -count % STRIDE + _PADDING), np.int64)
        padded[:, :count] = rows
        scores = self._session.run(None, {"rows": padded})[0][:, :count]
        kinds, starts = _chances(scores[: len(KINDS)]), _chances(scores[len(KINDS) :])[Start.SPAN]

        starts[0] = 1
        firsts = np.flatnonzero(starts > np.where(characters.gaps < Gap.LINE, SURE_START, SURE_LINE_START))
        stops = np.append(firsts[1:], count)
        chances = np.add.reduceat(kinds[FIRST_FURNITURE:], firsts, axis=1) / (stops - firsts)
        furniture = [KINDS[index] for index in (chances.argmax(axis=0) + FIRST_FURNITURE).tolist()]
        ends = offsets[stops - 1] + 1
        certainty = chances.sum(axis=0).tolist(), starts[firsts].tolist()
        return list(map(Span, offsets[firsts].tolist(), ends.tolist(), furniture, *certainty))


@cache
def shipped_model() -> LayoutModel:
    return LayoutModel()


def _chances(scores: NDArray[np.float32]) -> NDArray[np.float32]:
    weights = np.exp(scores - scores.max(axis=0))
    chances: NDArray[np.float32] = weights / weights.sum(axis=0)
    return chances
