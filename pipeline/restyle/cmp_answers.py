"""A model's answers become edits. One that is garbled or unsafe gives way to what the default engine would do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from pipeline.edits import Flag, Proposal, Step
from pipeline.facts import NO_FACTS, Facts
from pipeline.korean.hangul import has_syllable
from pipeline.models.t5.vocabulary import UNKNOWN
from pipeline.restyle.cmp_prompts import FOLLOWS, MOVED, Span, is_asked
from pipeline.restyle.decisions import decide
from pipeline.restyle.endings import is_polite
from pipeline.restyle.engine import Restyler
from pipeline.restyle.guard import guard
from pipeline.restyle.page_matter import page_matter_kind
from pipeline.restyle.splice import splice
from pipeline.restyle.tokens import WORD, LastWord, Parenthesis, StyleToken, style_tokens
from pipeline.restyle.treatments import Action, Treatment

_REASON = "model"
_GARBLED = "garbled-span"
_ADDS_WORDS = "adds-words"
_DROPS_WORDS = "drops-words"
# The model does not say where words go, or how they join the words around them.
_PLACED_BY_RULE = (Action.UNWRAP, Action.JOIN, Action.MOVE, Action.FOLLOW)


class Outcome(StrEnum):
    """What became of a span."""

    TAKEN = "taken"
    PLACED = "placed"  # the model would say it, and the rules chose the place or the wording
    SETTLED = "settled"  # by the rest of the article or by a setting, neither of which the model sees
    FELL_BACK = "fell back"


@dataclass(frozen=True, slots=True)
class Attempt:
    proposal: Proposal
    outcomes: Sequence[Outcome]  # one for each span


@dataclass(frozen=True, slots=True)
class Question:
    """A sentence with its style tokens, and what the default engine would do with each."""

    text: str
    facts: Facts
    rules: Restyler
    tokens: Sequence[StyleToken]
    defaults: Sequence[Treatment]
    asked: Sequence[int]

    @staticmethod
    def of(text: str, facts: Facts = NO_FACTS, keep_margin_of_error: bool = True) -> "Question":
        # The model has not learnt the clipped grammar of headlines.
        tokens = () if facts.is_headline else style_tokens(text)
        defaults = decide(text, tokens, facts, keep_margin_of_error=keep_margin_of_error)
        asked = [index for index, token in enumerate(tokens) if is_asked(token)]
        return Question(text, facts, Restyler(keep_margin_of_error), tokens, defaults, asked)

    @property
    def spans(self) -> list[Span]:
        return [(self.tokens[index].start, self.tokens[index].end) for index in self.asked]

    def apart(self, number: int) -> tuple[str, list[Span], int]:
        """The sentence without the parentheses of the other spans, the spans left, and this one's place among them."""
        text, done, place = "", 0, 0
        spans: list[Span] = []
        for index, token in enumerate(self.tokens):
            text, done = text + self.text[done : token.start], token.end
            if index == self.asked[number]:
                place = len(spans)
            if index == self.asked[number] or isinstance(token, LastWord):
                spans.append((len(text), len(text) + token.end - token.start))
                text += self.hidden(index)
        return text + self.text[done:], spans, place

    def hidden(self, index: int) -> str:
        return self.text[self.tokens[index].start : self.tokens[index].end]


def attempt(question: Question, forms: Sequence[str | None]) -> Attempt:
    """Put one form in the place of each span."""
    outcomes: dict[int, Outcome] = {}
    refusals: dict[int, str] = {}
    own: dict[int, Treatment] = {}
    has_parenthesis = any(isinstance(token, Parenthesis) for token in question.tokens)
    alone = decide(question.text, question.tokens) if has_parenthesis else question.defaults
    for index, form in zip(question.asked, forms, strict=True):
        default = question.defaults[index]
        verdict = _verdict(question.tokens[index], form, default)
        if verdict is not Outcome.TAKEN and (alone[index].action, alone[index].words) != (
            default.action,
            default.words,
        ):
            verdict = Outcome.SETTLED
        if isinstance(verdict, Treatment):
            own[index] = verdict
        elif isinstance(verdict, Outcome):
            outcomes[index] = verdict
        else:
            refusals[index] = verdict
    proposal, refused = _guarded(question, own)
    refusals |= refused
    outcomes |= dict.fromkeys(refusals, Outcome.FELL_BACK)
    flags = [Flag(Step.RESTYLE, refusal, question.hidden(index)) for index, refusal in sorted(refusals.items())]
    flagged = replace(proposal, flags=[*proposal.flags, *flags])
    return Attempt(flagged, [outcomes.get(index, Outcome.TAKEN) for index in question.asked])


def _guarded(question: Question, own: Mapping[int, Treatment]) -> tuple[Proposal, dict[int, str]]:
    """Splice in the model's own treatments, less those that the guard refuses."""
    text, tokens = question.text, question.tokens
    refusals: dict[int, str] = {}
    while kept := [index for index in own if index not in refusals]:
        treatments = [own[index] if index in kept else each for index, each in enumerate(question.defaults)]
        proposal = splice(text, tokens, treatments)
        refused = [(edit, reason) for edit in proposal.edits if (reason := guard(text, edit, question.facts))]
        if not refused:
            return proposal, refusals
        edit, reason = refused[0]
        touched = [index for index in kept if edit.start <= tokens[index].end and tokens[index].start <= edit.end]
        # Where the refused edit is the rules' own, the default engine knows what to do instead.
        refusals |= dict.fromkeys(touched or kept, reason)
    return question.rules.propose([text], [question.facts])[0], refusals


def _verdict(token: StyleToken, form: str | None, default: Treatment) -> Treatment | Outcome | str:
    """The model's own treatment, or the outcome if the default one stands for it, or the reason to refuse it."""
    if form is None or UNKNOWN in form:
        return _GARBLED
    if isinstance(token, LastWord):
        return _ending(form, default)
    if not form:
        # A parenthesis is deleted only when it is shown to add nothing, and a model's choice does not show that.
        return Outcome.TAKEN if default.action is Action.DELETE else _DROPS_WORDS
    return _preserved(token, form, default)


def _ending(form: str, default: Treatment) -> Treatment | Outcome | str:
    """The guard sees that it is a form of the same word, but cannot tell a stem from a noun: it passes 크입니다.

    So a model may only shorten what the rules would say, as a newsreader makes 규몹니다 of 규모입니다.
    """
    if form == default.words:
        return Outcome.TAKEN
    is_shortened = default.words.endswith("입니다") and form.endswith("니다") and len(form) == len(default.words) - 1
    return Treatment(Action.REWORD, _REASON, form) if is_shortened and is_polite(form) else _GARBLED


def _preserved(token: Parenthesis, form: str, default: Treatment) -> Treatment | Outcome | str:
    """Commas around the words say how they are set off."""
    # A pointer to a picture, a stock code or a spelling in another script means nothing to a listener.
    if default.action is Action.DELETE and (page_matter_kind(token.content) or not has_syllable(token.content)):
        return _ADDS_WORDS
    if form == FOLLOWS:
        return _GARBLED if default.action is Action.DELETE else Outcome.TAKEN if default.follow_up else Outcome.PLACED
    words = form.lstrip(f"{MOVED},. ").rstrip(", ")
    is_default = words == default.words.strip(", ")
    if not (is_default or _says_all(words, token.content, default)):
        return _GARBLED
    if form.startswith(MOVED):
        if default.action is Action.DELETE:
            return _GARBLED
        return Outcome.TAKEN if is_default and default.action is Action.MOVE else Outcome.PLACED
    if default.action in _PLACED_BY_RULE or default.follow_up:
        return Outcome.TAKEN if is_default and default.action in (Action.UNWRAP, Action.JOIN) else Outcome.PLACED
    if not is_default and default.words and token.content not in default.words:
        return Outcome.PLACED  # a sign or a dotted date, which the rules write out
    action = Action.ASIDE if form.endswith(",") else Action.APPOSE if form.startswith(",") else Action.ATTACH
    if action is Action.ATTACH and default.reason == "currency":
        return _GARBLED  # with no pause, the two sums run together
    # An aside shows its closing comma only where a word follows.
    is_same = action is default.action or (default.action is Action.ASIDE and action is Action.APPOSE)
    return Outcome.TAKEN if is_same and is_default else Treatment(action, _REASON, words)


def _says_all(words: str, content: str, default: Treatment) -> bool:
    """Half of a parenthesis could say the opposite of the whole, and 한화 or 살 could make a figure another one.

    So the content is said once, and with linking words only where the rules too would reword it.
    """
    before, said, after = words.partition(content.strip(",. ") or content)
    added = set(WORD.findall(f"{before} {after}"))
    return bool(said) and (not added or default.words not in ("", content)) and added.isdisjoint(WORD.findall(content))
