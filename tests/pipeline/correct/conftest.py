from dataclasses import dataclass, field

import pytest

from pipeline.correct.corrector import Corrector
from pipeline.correct.guard import guard
from pipeline.edits import Edit, Proposal, Step, apply, vet


@dataclass
class Replacer:
    """A model that proposes fixed replacements wherever it finds them."""

    replacements: dict[str, str] = field(default_factory=dict)
    version: str = "replacer"

    def propose(self, sentences, facts=None):
        return [
            Proposal(
                [
                    Edit(text.index(old), text.index(old) + len(old), new, Step.CORRECT, "spelling")
                    for old, new in self.replacements.items()
                    if old in text
                ]
            )
            for text in sentences
        ]


@pytest.fixture(scope="session")
def proposed():
    """The guarded proposal of the rules and of a model that makes the given replacements."""
    return lambda text, **model: vet(text, Corrector(Replacer(**model)).propose([text])[0], guard)


@pytest.fixture(scope="session")
def corrected(proposed):
    return lambda text, **model: apply(text, proposed(text, **model).edits)
