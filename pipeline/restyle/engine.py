"""The default engine: rules and word lists, with no model to load."""

from collections.abc import Sequence
from dataclasses import dataclass

from pipeline.edits import Proposal
from pipeline.facts import NO_FACTS, Facts
from pipeline.restyle.decisions import decide
from pipeline.restyle.splice import splice
from pipeline.restyle.tokens import parentheses, style_tokens


@dataclass(frozen=True, slots=True)
class Restyler:
    """Turns article style into broadcast style: the final ending, the parentheses and the particles after them."""

    keep_margin_of_error: bool = False

    @property
    def version(self) -> str:
        return "rules-2"

    def propose(self, sentences: Sequence[str], facts: Sequence[Facts] | None = None) -> list[Proposal]:
        return [self._restyle(sentence) for sentence in sentences]

    def _restyle(self, text: str) -> Proposal:
        tokens = style_tokens(text)
        return splice(text, tokens, decide(text, tokens, keep_margin_of_error=self.keep_margin_of_error))


def restyle_headline(text: str, facts: Facts = NO_FACTS) -> Proposal:
    """A headline keeps its ending, so only its parentheses are treated."""
    tokens = parentheses(text)
    return splice(text, tokens, decide(text, tokens))
