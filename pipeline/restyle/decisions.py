"""The default treatment of each style token."""

from collections.abc import Sequence
from dataclasses import replace

from pipeline.restyle.endings import POLITE_ENDINGS, polite
from pipeline.restyle.parentheses.context import REACH, ParenthesisContext, contexts
from pipeline.restyle.parentheses.rules import MARGIN_OF_ERROR, treatment_of
from pipeline.restyle.tokens import LastWord, StyleToken, without_parentheses
from pipeline.restyle.treatments import Action, Treatment

# How far back a question word may stand from the ending that it explains.
_QUESTION_REACH = 200


def decide(text: str, tokens: Sequence[StyleToken], *, keep_margin_of_error: bool = False) -> list[Treatment]:
    """Return one treatment for each of the sentence's tokens, in their order."""
    places = contexts(text, tokens)
    treatments = [
        _ending(text, token) if isinstance(token, LastWord) else _parenthesis(next(places), keep_margin_of_error)
        for token in tokens
    ]
    for index, token in enumerate(tokens):
        if isinstance(token, LastWord):
            treatments[index:] = _close(text[token.start : token.end], treatments[index], treatments[index + 1 :])
    return treatments


def _close(word: str, ending: Treatment, trailing: Sequence[Treatment]) -> list[Treatment]:
    """Settle the last word and the parentheses after it together."""
    if any(treatment.action in (Action.UNWRAP, Action.JOIN) for treatment in trailing):
        # The sentence goes on inside the parenthesis, and has its ending there: 있다(고 한다).
        return [replace(ending, words=word), *trailing]
    if ending.words.endswith(POLITE_ENDINGS):
        return [ending, *(replace(kept, action=Action.FOLLOW) if kept.words else kept for kept in trailing)]
    return [ending, *trailing]


def _ending(text: str, word: LastWord) -> Treatment:
    before = text[max(word.start - _QUESTION_REACH, 0) : word.start]
    after = without_parentheses(text[word.end : word.end + REACH])
    return Treatment(Action.REWORD, "ending", polite(before, text[word.start : word.end], after))


def _parenthesis(ctx: ParenthesisContext, keep_margin_of_error: bool) -> Treatment:
    treatment = treatment_of(ctx)
    if keep_margin_of_error and treatment.reason == MARGIN_OF_ERROR:
        return ctx.keep(Action.ASIDE, MARGIN_OF_ERROR)
    return treatment
