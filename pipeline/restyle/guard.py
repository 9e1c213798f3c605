"""What any restyle engine may change. It judges an edit by its text alone, whatever reason the engine gives."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from pipeline.edits import Edit
from pipeline.facts import NO_FACTS, Facts
from pipeline.korean.hangul import final_of, is_syllable
from pipeline.korean.particles import FORMS, Pair, particle_at
from pipeline.korean.verbs import opened, with_bieup
from pipeline.restyle.decisions import decide
from pipeline.restyle.dotted_dates import written_out
from pipeline.restyle.endings import polite
from pipeline.restyle.tokens import (
    LONGEST_PARENTHESIS,
    LastWord,
    Parenthesis,
    StyleToken,
    closing_mark_at,
    style_tokens,
    without_parentheses,
)
from pipeline.restyle.treatments import Action, Treatment

# A number with its sign and share mark, a Hangul word, or a word of another script.
_RUN = re.compile(r"(?:(?<![\w.])[-−])?\d+(?:[.,]\d+)*%?|[가-힣]+|[^\W\d가-힣_]+")
_POLITE_WORD = re.compile("니[다까]|시[다오]|요")
# The only words that a treatment may add.
_CONNECTIVES = frozenset(["에서", "한화", "살", "세", "년", "월", "일", "요일", "부터", "까지", "의", "등", "입니다"])
_COPULA = {"다": "니다", "냐": "니까"}
# 포함 and 제외 may take an ending.
_PARTICIPLES = {"포함": "포함한", "제외": "제외한"}


@dataclass(frozen=True, slots=True)
class _Sentence:
    tokens: Sequence[StyleToken]
    starts: Sequence[int]
    ends: Sequence[int]


def guard(text: str, edit: Edit, facts: Facts = NO_FACTS) -> str | None:
    """Name the reason to refuse an edit, or return None."""
    sentence = _analyse(text)
    first, last = bisect_right(sentence.ends, edit.start), bisect_left(sentence.starts, edit.end)
    touched = [index for index in range(first, last) if isinstance(sentence.tokens[index], Parenthesis)]
    if not touched:
        words = (token for token in sentence.tokens[max(first - 1, 0) : last + 1] if isinstance(token, LastWord))
        return _check_ending(text, edit, next(words, None))
    if sentence.starts[touched[0]] < edit.start or sentence.ends[touched[-1]] > edit.end:
        return "cuts-parenthesis"
    defaults = _defaults(text)
    return _check_parentheses(text, edit, [(sentence.tokens[index], defaults[index]) for index in touched])


# One sentence's edits are vetted one after another, so the last sentence is all that is worth keeping.
@lru_cache(maxsize=1)
def _analyse(text: str) -> _Sentence:
    tokens = style_tokens(text)
    return _Sentence(tokens, [token.start for token in tokens], [token.end for token in tokens])


@lru_cache(maxsize=1)
def _defaults(text: str) -> list[Treatment]:
    return decide(text, _analyse(text).tokens)


def _check_ending(text: str, edit: Edit, word: LastWord | None) -> str | None:
    if not word or edit.start < word.start or edit.end > word.end:
        return "outside-style-token"
    old = text[word.start : word.end]
    new = text[word.start : edit.start] + edit.replacement + text[edit.end : word.end]
    return None if new in _polite_forms(old) else "changes-last-word"


@lru_cache(maxsize=4096)
def _polite_forms(word: str) -> frozenset[str]:
    """Every polite form that the word could have, whatever its context. Tense, mood and negation are part of it."""
    forms = {polite("해 ", word, stop) for stop in ".?"}
    stem, ending = word[:-1], word[-1:]
    has_stem = is_syllable(stem[-1:])
    # After a consonant an ending has one polite form. After a vowel it may follow a noun or a stem: 규모다, 크다.
    is_open = has_stem and not final_of(stem[-1])
    if ending in _COPULA and (is_open or not has_stem):
        forms.add(stem + "입" + _COPULA[ending])
    if ending in _COPULA and is_open:
        forms.add(with_bieup(stem, _COPULA[ending]))
    if ending in ("까", "가", "나") and has_stem:
        forms.add(word + "요")
    if ending == "자" and has_stem:
        forms |= {with_bieup(opened(stem), "시다"), stem + "겠습니다"}
    if ending == "라" and has_stem:
        forms.add(opened(stem) + "십시오")
    return frozenset(forms - {word})


def _check_parentheses(text: str, edit: Edit, touched: Sequence[tuple[StyleToken, Treatment]]) -> str | None:
    said = edit.replacement
    if without_parentheses(said) != said:
        return "leaves-parenthesis"
    if not said and text[edit.start - 1 : edit.start].isdigit() and text[edit.end : edit.end + 1].isdigit():
        return "changes-number"
    hosts, particles = _other_words(text, edit, [token for token, _ in touched])
    if not _has_in_order(said, hosts) or not all(any(form in said for form in pair) for pair in particles):
        return "changes-other-words"
    source = text[edit.start : edit.end]
    written = Counter(_RUN.findall(source)) | Counter(_RUN.findall(written_out(source)))
    return _check_additions(written, said) or _check_losses(written, said, hosts, [default for _, default in touched])


def _has_in_order(said: str, pieces: Sequence[str]) -> bool:
    position = 0
    for piece in pieces:
        position = said.find(piece, position)
        if position < 0:
            return False
        position += len(piece)
    return True


def _check_additions(written: Counter[str], said: str) -> str | None:
    spoken = Counter(_RUN.findall(said))
    if any(count > written[run] for run, count in spoken.items() if _is_number(run)):
        return "changes-number"
    known = {*written, *_CONNECTIVES, *(_PARTICIPLES[run] for run in written if run in _PARTICIPLES)}
    return None if all(_is_made_of(run, known) for run in spoken if not _is_number(run)) else "adds-words"


def _check_losses(written: Counter[str], said: str, hosts: Sequence[str], defaults: Sequence[Treatment]) -> str | None:
    needed = Counter(run for host in hosts for run in _RUN.findall(host))
    needed.update(run for default in defaults if default.essential for run in _kept_runs(default, written))
    spoken = Counter(_RUN.findall(said))
    if any(spoken[run] < count for run, count in needed.items() if _is_number(run)):
        return "drops-figure"
    if not all(_is_said(run, said) for run in needed):
        return "drops-qualification"
    # A restored word may be the 안 or 일부 on which the meaning turns.
    restored = (_kept_runs(default, written) for default in defaults if default.action is Action.UNWRAP)
    return None if all(_is_said(run, said) for runs in restored for run in runs) else "drops-words"


def _is_said(run: str, said: str) -> bool:
    """A parenthesis that ends a sentence takes a new ending, so a word that could have one is known by its stem."""
    return run in said or (bool(_polite_forms(run)) and run[:-3] in said and bool(_POLITE_WORD.search(said)))


def _other_words(text: str, edit: Edit, tokens: Sequence[StyleToken]) -> tuple[list[str], list[Pair]]:
    """The words of the edit outside its parentheses, and apart from them the particles that may change their form."""
    pieces, particles = [text[edit.start : tokens[0].start]], []
    for token, end in zip(tokens, [*(token.start for token in tokens[1:]), edit.end], strict=True):
        start = token.end + text.startswith(" ", token.end)
        mark = closing_mark_at(text, start)
        particle = particle_at(text, start + len(mark))
        if particle and start + len(mark + particle.form) <= end:
            particles.append(particle.pair)
            pieces.append(mark)
            start += len(mark + particle.form)
        pieces.append(text[start:end])
    return [word for piece in pieces for word in piece.split()], particles


def _kept_runs(default: Treatment, written: Counter[str]) -> list[str]:
    """What the default treatment says of the reporter's own words."""
    said = _RUN.findall(without_parentheses(default.words))
    # A word to which the treatment adds a particle or an ending is still the reporter's: 홍콩을 포함한.
    stems = (run if run in written or _is_number(run) else run[:-1] for run in said)
    return [run for run in stems if run in written]


def _is_number(run: str) -> bool:
    return not run[0].isalpha()


def _is_made_of(run: str, known: set[str]) -> bool:
    """Whether a word is known words run together and then perhaps a particle, or a known word with a new ending."""
    rest = run
    while rest and rest not in FORMS:
        size = next((size for size in range(min(len(rest), LONGEST_PARENTHESIS), 0, -1) if rest[:size] in known), 0)
        if not size:
            return any(run in _polite_forms(word) for word in known)
        rest = rest[size:]
    return True
