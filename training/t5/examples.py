"""Pairs as the tokens that a T5 reads and writes, with a count of those that it cannot learn from."""

from array import array
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from pipeline.models.t5.vocabulary import MOST_TOKENS, Tokens, Vocabulary
from pipeline.restyle.cmp_prompts import answer_of, prompt_of
from training.pairs import Pair
from training.t5.alignment import align

_UNALIGNED_SHOWN = 20


@dataclass(frozen=True, slots=True)
class Example:
    source: Tokens
    target: Tokens


@dataclass(frozen=True, slots=True)
class Intake:
    """What became of a phase's pairs."""

    pairs: int
    used: int
    left_out: dict[str, int]  # by reason
    unaligned_share: float
    first_unaligned: list[Pair]


def examples_of(pairs: Iterable[Pair], kind: str, vocabulary: Vocabulary) -> tuple[list[Example], Intake]:
    examples: list[Example] = []
    unaligned: list[Pair] = []
    left_out: Counter[str] = Counter()
    for pair in pairs:
        if kind == "t5":
            source, target = ([*vocabulary.encode(text), vocabulary.end] for text in (pair.wrong, pair.right))
        elif not (aligned := align(pair)):
            left_out["unaligned"] += 1
            unaligned += [pair] if len(unaligned) < _UNALIGNED_SHOWN else []
            continue
        elif prompt := prompt_of(aligned.question, vocabulary, marked=kind == "cmp"):
            source, target = list(prompt.source), answer_of(aligned.forms, vocabulary)
        else:
            left_out["too-long" if aligned.forms else "no-style-token"] += 1
            continue
        if max(len(source), len(target)) > MOST_TOKENS:
            left_out["too-long"] += 1
        else:
            # As lists, the published 1.6 million pairs would take gigabytes.
            examples.append(Example(array("i", source), array("i", target)))
    count = len(examples) + left_out.total()
    return examples, Intake(count, len(examples), dict(left_out), left_out["unaligned"] / max(count, 1), unaligned)
