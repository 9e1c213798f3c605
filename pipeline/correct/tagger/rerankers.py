"""Two small calibrated networks that choose between a spot's candidates and leaving it alone.

The prefilter uses only the evidence that is cheap. The final reranker also asks Kiwi, about the candidates that pass.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from pipeline.correct.tagger.candidates import Candidate, Spot
from pipeline.correct.tagger.evidence import Evidence, slow_evidence
from pipeline.correct.tagger.runtime import softmax

STORED_NAMES = ("screen", "judge")
"""The prefixes of the two networks' weights in a model's file."""

_PROMISING = 0.3  # the chance that a spot's best candidate needs
_PLAUSIBLE = 0.04  # and that its rivals need


@dataclass(frozen=True, slots=True)
class Reranker:
    """One hidden layer, which gives each candidate its log odds against the text as written."""

    hidden: NDArray[np.float64]
    bias: NDArray[np.float64]
    output: NDArray[np.float64]

    @classmethod
    def named(cls, name: str, weights: Mapping[str, NDArray[np.float64]]) -> "Reranker":
        return cls(weights[f"{name}.hidden"], weights[f"{name}.bias"], weights[f"{name}.output"])

    def weights(self, name: str) -> dict[str, NDArray[np.float64]]:
        return {f"{name}.hidden": self.hidden, f"{name}.bias": self.bias, f"{name}.output": self.output}

    def weigh(self, spot: Spot, evidence: Evidence) -> list[Candidate]:
        """Return the spot's candidates, in the same order, with this reranker's chances."""
        odds = np.maximum(evidence @ self.hidden + self.bias, 0) @ self.output
        chances = softmax(np.append(odds, 0))[:-1].tolist()
        return [Candidate(candidate.text, chance) for candidate, chance in zip(spot.candidates, chances, strict=True)]


def prefiltered(
    prefilter: Reranker, spots: Iterable[Spot], quick: Iterable[Evidence]
) -> Iterator[tuple[Spot, Evidence]]:
    """Yield the spots that have a promising candidate, with the plausible ones alone and all the evidence on them."""
    for spot, evidence in zip(spots, quick, strict=True):
        weighed = prefilter.weigh(spot, evidence)
        if any(candidate.chance >= _PROMISING for candidate in weighed):
            kept = [rank for rank, candidate in enumerate(weighed) if candidate.chance >= _PLAUSIBLE]
            narrowed = replace(spot, candidates=tuple(weighed[rank] for rank in kept))
            chances = np.array([[weighed[rank].chance] for rank in kept]).clip(max=0.9999)
            yield narrowed, np.hstack([evidence[kept], np.log(chances / (1 - chances)), slow_evidence(narrowed)])
