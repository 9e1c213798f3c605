"""What a restyling T5 is asked and what it answers.

    sentence  수출은 8억 유로(약 1조원)로 늘었다.
    masked    수출은 8억 유로 <0> 로 <1> .
    markers   <0> (약 1조원) <1> 늘었다
    answer    <0> , 한화 약 1조원 <1> 늘었습니다

Content marker prompting reads the masked sentence and then the markers. Span corruption reads no markers.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from pipeline.facts import NO_FACTS, Facts
from pipeline.models.t5.vocabulary import MOST_TOKENS, Tokens, Vocabulary
from pipeline.restyle.decisions import decide
from pipeline.restyle.tokens import LastWord, StyleToken, parentheses, style_tokens
from pipeline.restyle.treatments import Action, Treatment

MOST_SPANS = 20
"""The number of sentinels that a tokenizer needs."""


@dataclass(frozen=True, slots=True)
class Question:
    """A sentence with its style tokens, and what the default engine would do with each."""

    text: str
    tokens: Sequence[StyleToken]
    defaults: Sequence[Treatment]
    asked: Sequence[int]  # the tokens that are masked; what moves, or has no content, is left to the rules

    @staticmethod
    def of(text: str, facts: Facts = NO_FACTS, *, keep_margin_of_error: bool = True) -> "Question":
        tokens = parentheses(text) if facts.is_headline else style_tokens(text)
        defaults = decide(text, tokens, facts, keep_margin_of_error=keep_margin_of_error)
        asked = [
            index
            for index, token in enumerate(tokens)
            if isinstance(token, LastWord)
            or (token.content and defaults[index].action not in (Action.MOVE, Action.FOLLOW))
        ]
        # The model has not learnt the clipped grammar of headlines.
        return Question(text, tokens, defaults, [] if facts.is_headline else asked)

    def hidden(self, index: int) -> str:
        return self.text[self.tokens[index].start : self.tokens[index].end]


@dataclass(frozen=True, slots=True)
class Prompt:
    source: Tokens
    markers: Tokens  # also the draft of the answer


def prompt_of(question: Question, vocabulary: Vocabulary, *, marked: bool) -> Prompt | None:
    """Return None if there is nothing to ask, or too much."""
    if not 0 < len(question.asked) <= MOST_SPANS:
        return None
    masked, done = [], 0
    for sentinel, index in zip(vocabulary.sentinels, question.asked, strict=False):
        masked += [*vocabulary.encode(question.text[done : question.tokens[index].start]), sentinel]
        done = question.tokens[index].end
    masked += vocabulary.encode(question.text[done:])
    markers = answer_of([question.hidden(index) for index in question.asked], vocabulary)
    if len(masked) + len(markers) > MOST_TOKENS:
        return None
    return Prompt([*masked, *markers] if marked else [*masked, vocabulary.end], markers)


def answer_of(forms: Sequence[str], vocabulary: Vocabulary) -> list[int]:
    spans = ([sentinel, *vocabulary.encode(form)] for sentinel, form in zip(vocabulary.sentinels, forms, strict=False))
    return [*(token for span in spans for token in span), vocabulary.end]


def forms_of(answer: Tokens, count: int, vocabulary: Vocabulary) -> list[str | None]:
    """Read the broadcast form of each span. It is None unless the span lies between its own sentinel and the next."""
    marks = [*vocabulary.sentinels[:count], vocabulary.end]
    forms: list[str | None] = []
    for opening, closing in pairwise(marks):
        is_framed = answer.count(opening) == answer.count(closing) == 1 and answer.index(opening) < answer.index(
            closing
        )
        forms.append(
            vocabulary.decode(answer[answer.index(opening) + 1 : answer.index(closing)]) if is_framed else None
        )
    return forms
