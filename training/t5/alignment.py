"""Find what became of each style token in an editor's version of a sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import product

from pipeline.korean.particles import particle_at
from pipeline.restyle.cmp_prompts import MOST_SPANS, Question
from pipeline.restyle.splice import follow_up_text
from pipeline.restyle.tokens import LastWord, Parenthesis, without_parentheses
from pipeline.restyle.treatments import Action
from training.pairs import Pair

# How many letters a form may have beyond the token's own: 우리 돈으로 before a sum, 습니 in an ending.
_PARENTHESIS_GROWTH = 12
_ENDING_GROWTH = 5
_LEAVING = (Action.DELETE, Action.MOVE, Action.FOLLOW)


class Kind(StrEnum):
    """The paper's three kinds of style token."""

    ENDING = "ending"
    PRESERVED = "preserved parenthesis"
    DELETED = "deleted parenthesis"


@dataclass(frozen=True, slots=True)
class Aligned:
    question: Question
    forms: Sequence[str]  # one for each token that is asked about

    @property
    def kinds(self) -> list[Kind]:
        tokens = (self.question.tokens[index] for index in self.question.asked)
        return [
            Kind.ENDING if isinstance(token, LastWord) else Kind.PRESERVED if form else Kind.DELETED
            for token, form in zip(tokens, self.forms, strict=True)
        ]


@dataclass(frozen=True, slots=True)
class _Slot:
    """A stretch of the article, and what it may have become. Spaces are ignored throughout."""

    expected: Sequence[str]
    longest: int = 0  # of an unexpected form
    cost: int = 0  # of an unexpected form
    token: int | None = None

    def readings(self, letters: str, start: int) -> Iterator[tuple[int, int]]:
        """Each place where it may end, and the cost of ending there."""
        for form in map(_squeezed, self.expected):
            if letters.startswith(form, start):
                yield start + len(form), 0
        for end in range(start + 1, min(start + self.longest, len(letters)) + 1):
            yield end, self.cost


def align(pair: Pair) -> Aligned | None:
    """Return None if the editor changed more than style tokens, their particles and what the rules move."""
    question, broadcast = Question.of(pair.wrong), pair.right
    if len(question.tokens) > MOST_SPANS or without_parentheses(broadcast) != broadcast:
        return None
    offsets = [offset for offset, char in enumerate(broadcast) if not char.isspace()]
    letters, slots = _squeezed(broadcast), list(_slots(question))
    # For each place in `letters` that the slots so far can reach: the least cost, and where each of them ended.
    reached: dict[int, tuple[int, tuple[int, ...]]] = {0: (0, (0,))}
    for slot in slots:
        before, reached = reached, {}
        for start, (spent, ends) in before.items():
            for end, cost in slot.readings(letters, start):
                if end not in reached or spent + cost < reached[end][0]:
                    reached[end] = (spent + cost, (*ends, end))
    if len(letters) not in reached:
        return None
    ends = reached[len(letters)][1]
    spans = [
        (start, end) for slot, start, end in zip(slots, ends, ends[1:], strict=False) if slot.token in question.asked
    ]
    forms = [broadcast[offsets[start] : offsets[end - 1] + 1] if start < end else "" for start, end in spans]
    return Aligned(question, [" ".join(form.split()) for form in forms])


def _slots(question: Question) -> Iterator[_Slot]:
    text = question.text
    placed = [(token.start, token.end, _token_slot(question, index)) for index, token in enumerate(question.tokens)]
    placed += [
        (each.front, each.front, _Slot([each.words, ""])) for each in question.defaults if each.action is Action.MOVE
    ]
    starts = {token.start for token in question.tokens}
    for token in question.tokens:
        start = token.end + text.startswith(" ", token.end)
        if isinstance(token, Parenthesis) and start not in starts and (particle := particle_at(text, start)):
            placed.append((start, start + len(particle.form), _Slot(particle.pair)))
    done = 0
    for start, end, slot in sorted(placed, key=lambda place: place[:2]):
        yield from (_Slot([text[done:start]]), slot)
        done = max(done, end)
    yield from (_Slot([text[done:]]), _Slot([follow_up_text(text, question.defaults), ""]))


def _token_slot(question: Question, index: int) -> _Slot:
    token, default, hidden = question.tokens[index], question.defaults[index], question.hidden(index)
    # In 120명(35%)이다 nothing marks where one form ends. An odd ending is the less likely reading, so it costs more.
    if isinstance(token, LastWord):
        return _Slot([default.words, hidden], len(hidden) + _ENDING_GROWTH, cost=2, token=index)
    spoken = map("".join, product((",", ""), (default.words, token.content), (",", "")))
    expected = ["", *spoken] if default.action in _LEAVING else [*spoken, ""]
    return _Slot(expected, len(hidden) + _PARENTHESIS_GROWTH, cost=1, token=index)


def _squeezed(text: str) -> str:
    return "".join(text.split())
