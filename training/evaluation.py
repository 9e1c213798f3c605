"""Score a corrector on sentence pairs, by the words that it changes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pipeline.differences import word_edits
from pipeline.edits import Engine, apply
from training.pairs import Pair

_BATCH_SIZE = 256
_BETA = 0.5


@dataclass(frozen=True, slots=True)
class Scores:
    pairs: int
    precision: float
    recall: float
    f05: float  # counts precision twice as much as recall
    clean_changed: float  # the share of the right sentences that the corrector would not leave alone


def evaluate(engine: Engine, pairs: Iterable[Pair]) -> Scores:
    """Correct both sides: the wrong one for precision and recall, and the right one to see what is disturbed."""
    pairs = list(pairs)
    sentences = list(dict.fromkeys(sentence for pair in pairs for sentence in (pair.wrong, pair.right)))
    outputs = dict(zip(sentences, corrected(engine, sentences), strict=True))
    return score(pairs, [outputs[pair.wrong] for pair in pairs], [outputs[pair.right] for pair in pairs])


def corrected(engine: Engine, sentences: Sequence[str]) -> list[str]:
    batches = (sentences[first : first + _BATCH_SIZE] for first in range(0, len(sentences), _BATCH_SIZE))
    proposals = [proposal for batch in batches for proposal in engine.propose(batch)]
    return [apply(sentence, proposal.edits) for sentence, proposal in zip(sentences, proposals, strict=True)]


def score(pairs: Sequence[Pair], from_wrong: Sequence[str], from_right: Sequence[str]) -> Scores:
    """Score what a corrector made of each pair's wrong and right sentence."""
    if not pairs:
        raise ValueError("there are no pairs to score")
    hits = made = wanted = 0
    for pair, output in zip(pairs, from_wrong, strict=True):
        ours, theirs = word_edits(pair.wrong, output), word_edits(pair.wrong, pair.right)
        hits, made, wanted = hits + len(ours & theirs), made + len(ours), wanted + len(theirs)
    changed = sum(pair.right.split() != output.split() for pair, output in zip(pairs, from_right, strict=True))
    precision, recall = (hits / made, hits / wanted) if hits else (0.0, 0.0)
    return Scores(len(pairs), precision, recall, f05(hits, made, wanted), changed / len(pairs))


def f05(hits: int, made: int, wanted: int) -> float:
    return (1 + _BETA**2) * hits / (made + _BETA**2 * wanted) if hits else 0.0
