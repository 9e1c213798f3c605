"""The default engine: rules and word lists, with no model to load."""

from collections.abc import Sequence
from dataclasses import dataclass

from pipeline.edits import Proposal
from pipeline.facts import Facts, for_each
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
        return [self._restyle(text, known) for text, known in for_each(sentences, facts)]

    def _restyle(self, text: str, facts: Facts) -> Proposal:
        """A headline keeps its ending, so only its parentheses are treated."""
        tokens = parentheses(text) if facts.is_headline else style_tokens(text)
        return splice(text, tokens, decide(text, tokens, keep_margin_of_error=self.keep_margin_of_error))
