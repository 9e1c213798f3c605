"""The restyler by content marker prompting: find style tokens, mask them, append markers, decode, splice."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from pipeline.edits import Flag, Proposal, Step
from pipeline.facts import Facts, for_each
from pipeline.models.description import read_description
from pipeline.models.t5 import require_transformers
from pipeline.models.t5.vocabulary import UNKNOWN
from pipeline.restyle.cmp_prompts import Question, forms_of, prompt_of
from pipeline.restyle.endings import is_polite
from pipeline.restyle.guard import guard
from pipeline.restyle.parentheses.rules import MARGIN
from pipeline.restyle.splice import splice
from pipeline.restyle.tokens import LastWord
from pipeline.restyle.treatments import Action, Treatment

Forms = Mapping[int, str | None]
"""The broadcast form of each style token that the model was asked about, by its index. None is a garbled one."""

_REASON = "model"
_GARBLED = "garbled-span"
# These bring their own spacing and stops, whatever the model writes around the words.
_PLACED_BY_RULE = (Action.UNWRAP, Action.JOIN)


class MarkerRestyler:
    """Serves a `cmp` model, or an `sc` one, which is shown no markers."""

    def __init__(self, folder: Path, keep_margin_of_error: bool = True) -> None:
        description = read_description(folder, "cmp", "sc")
        require_transformers()
        from pipeline.models.t5.checkpoint import load_decoder

        self.version = description.version
        self._marked = description.kind == "cmp"
        self._keep_margin_of_error = keep_margin_of_error
        self._decoder = load_decoder(folder)

    def propose(self, sentences: Sequence[str], facts: Sequence[Facts] | None = None) -> list[Proposal]:
        keep = self._keep_margin_of_error
        questions = [Question.of(text, known, keep_margin_of_error=keep) for text, known in for_each(sentences, facts)]
        return [
            spliced(question, self._usable(question, forms))
            for question, forms in zip(questions, self.answer(questions), strict=True)
        ]

    def answer(self, questions: Sequence[Question]) -> list[Forms]:
        """Return what the model wrote, unchecked. It writes nothing for a sentence that is too long."""
        vocabulary = self._decoder.vocabulary
        prompts = [prompt_of(question, vocabulary, marked=self._marked) for question in questions]
        asked = list(filter(None, prompts))
        answers = iter(self._decoder.decode([each.source for each in asked], [each.markers for each in asked]))
        return [
            dict(zip(question.asked, forms_of(next(answers), len(question.asked), vocabulary), strict=True))
            if prompt
            else {}
            for question, prompt in zip(questions, prompts, strict=True)
        ]

    def _usable(self, question: Question, forms: Forms) -> Forms:
        """The setting outranks the model, and the model cannot say words that its tokenizer altered."""
        return {
            index: form
            for index, form in forms.items()
            if not (self._keep_margin_of_error and question.defaults[index].reason == MARGIN)
            and (form == "" or self._decoder.vocabulary.preserves(question.hidden(index)))
        }


def spliced(question: Question, forms: Forms) -> Proposal:
    """Put the forms in place. One that is garbled, or that the guard refuses, gives way to the default treatment."""
    chosen = {index: _treatment(question, index, form) for index, form in forms.items()}
    refusals = {index: _GARBLED for index, treatment in chosen.items() if not treatment}
    own = {index: each for index, each in chosen.items() if each and each != question.defaults[index]}
    while True:
        treatments = [own.get(index, default) for index, default in enumerate(question.defaults)]
        proposal = splice(question.text, question.tokens, treatments)
        refused = {
            index: refusal
            for edit in proposal.edits
            for index in own
            if edit.start <= question.tokens[index].end and question.tokens[index].start <= edit.end
            if (refusal := guard(question.text, edit))
        }
        if not refused:
            flags = [Flag(Step.RESTYLE, refusal, question.hidden(index)) for index, refusal in refusals.items()]
            return replace(proposal, flags=[*proposal.flags, *flags])
        refusals |= refused
        own = {index: treatment for index, treatment in own.items() if index not in refused}


def _treatment(question: Question, index: int, form: str | None) -> Treatment | None:
    token, default = question.tokens[index], question.defaults[index]
    if form is None or UNKNOWN in form:
        return None
    if isinstance(token, LastWord):
        return _ending(form, default)
    return _preserved(form, token.content, default) if form else _deleted(default)


def _ending(form: str, default: Treatment) -> Treatment | None:
    """The guard sees that it is a form of the same word."""
    if form == default.words:
        return default
    return Treatment(Action.REWORD, _REASON, form) if is_polite(form) else None


def _deleted(default: Treatment) -> Treatment:
    return default if default.action is Action.DELETE else Treatment(Action.DELETE, _REASON, flagged=True)


def _preserved(form: str, content: str, default: Treatment) -> Treatment | None:
    """Commas around the words say how they are set off. Half of a parenthesis could say the opposite of the whole."""
    words = form.lstrip(",. ").rstrip(", ")
    if not any(whole and whole.strip(",.") in words for whole in (content, default.words)):
        return None
    if default.action in _PLACED_BY_RULE:
        return default
    action = Action.ASIDE if form.endswith(",") else Action.APPOSE if form.startswith(",") else Action.ATTACH
    # An aside shows its closing comma only where a word follows.
    is_same = action is default.action or (default.action is Action.ASIDE and action is Action.APPOSE)
    return default if is_same and words == default.words else Treatment(action, _REASON, words)
