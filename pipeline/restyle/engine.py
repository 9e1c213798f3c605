"""The default engine: rules and word lists, with no model to load."""

from collections.abc import Sequence
from dataclasses import dataclass

from pipeline.edits import Proposal
from pipeline.facts import Facts, for_each
from pipeline.restyle.decisions import decide
from pipeline.restyle.guard import guard
from pipeline.restyle.splice import splice
from pipeline.restyle.tokens import parentheses, style_tokens


@dataclass(frozen=True, slots=True)
class Restyler:
    """Turns article style into broadcast style: the final ending, the parentheses and the particles after them."""

    keep_margin_of_error: bool = True

    @property
    def version(self) -> str:
        return "rules-3"

    def propose(self, sentences: Sequence[str], facts: Sequence[Facts] | None = None) -> list[Proposal]:
        return [self._restyle(text, known) for text, known in for_each(sentences, facts)]

    def _restyle(self, text: str, facts: Facts) -> Proposal:
        """A headline keeps its ending, so only its parentheses are treated."""
        tokens = parentheses(text) if facts.is_headline else style_tokens(text)
        keep = self.keep_margin_of_error
        treatments = decide(text, tokens, facts, keep_margin_of_error=keep)
        proposal = splice(text, tokens, treatments)
        if any(each.follow_up for each in treatments) and any(guard(text, edit) for edit in proposal.edits):
            # The edit that adds a follow-up holds the ending too, which would be refused with it.
            return splice(text, tokens, decide(text, tokens, facts, keep_margin_of_error=keep, with_follow_ups=False))
        return proposal
