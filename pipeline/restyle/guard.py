"""What any restyle engine may change. It judges an edit by its text alone, whatever reason the engine gives."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from pipeline.edits import Edit
from pipeline.facts import NO_FACTS, Facts
from pipeline.korean.brackets import LONGEST_BRACKET
from pipeline.korean.dates import written_out
from pipeline.korean.hangul import final_of, is_syllable
from pipeline.korean.numerals import NUMBER, SIGN
from pipeline.korean.particles import FORMS, Pair, particle_at
from pipeline.korean.verbs import opened, stem_of_infinitive, with_bieup, with_last_final
from pipeline.restyle.page_matter import page_matter_kind
from pipeline.restyle.tokens import (
    LastWord,
    Parenthesis,
    StyleToken,
    closing_mark_at,
    opens_quotation,
    style_tokens,
    without_parentheses,
)

# A number with its sign and share mark, a Hangul word, or a word of another script.
_RUN = re.compile(r"(?:(?<![\w.])[-−])?\d+(?:[.,]\d+)*%?|[가-힣]+|[^\W\d가-힣_]+")
_POLITE_WORD = re.compile("니[다까]|시[다오]|요")
# The only words that a treatment may add.
_CONNECTIVES = frozenset(["에서", "한화", "살", "세", "년", "월", "일", "요일", "부터", "까지", "의", "등", "입니다"])
_COPULA = {"다": "입니다", "냐": "입니까"}
_CONTRACTED = {"거다": "겁니다", "게다": "겁니다", "테다": "터입니다", "달라": "주십시오", "마라": "마십시오"}
# Each plain ending, and the polite forms of the stem before it.
_POLITE_ENDINGS: list[tuple[str, Callable[[str], list[str]]]] = [
    *((plain, lambda stem: _conjugated(stem, "니다")) for plain in ("다", "는다")),
    *((plain, lambda stem: _conjugated(stem, "니까")) for plain in ("가", "는가", "은가", "냐", "느냐", "으냐", "니")),
    *(("까", lambda stem: [stem + "까요"]), ("가", lambda stem: [stem + "가요"]), ("나", lambda stem: [stem + "나요"])),
    ("구나", lambda stem: [stem + "군요"]),
    ("더냐", lambda stem: [stem + "던가요"]),
    ("더라", lambda stem: [stem + "더라고요"]),
    ("리라", lambda stem: [with_last_final(stem, "ㄹ") + " 것입니다"]),
    ("자", lambda stem: [with_bieup(opened(stem), "시다"), stem + "겠습니다"]),
    *((plain, lambda stem: [opened(stem) + "십시오"]) for plain in ("라", "거라", "너라")),
    ("라", lambda stem: [opened(stem_of_infinitive(stem) or stem) + "십시오"]),
    ("마라", lambda stem: [stem + "마십시오"]),
]
# A figure by itself: 약 1조원, -2.1%
_FIGURE = re.compile(rf"(?:[약총] ?)?{SIGN}?{NUMBER} ?(?:[%원명건]|달러)")
_QUALIFIER = re.compile(r"(?:^|\s)(?:가명|가칭|잠정치?|제외)$|\d.{0,8} 기준$")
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
    touched = [token for token in sentence.tokens[first:last] if isinstance(token, Parenthesis)]
    if not touched:
        words = (token for token in sentence.tokens[max(first - 1, 0) : last + 1] if isinstance(token, LastWord))
        return _check_ending(text, edit, next(words, None))
    if touched[0].start < edit.start or touched[-1].end > edit.end:
        return "cuts-parenthesis"
    return _check_parentheses(text, edit, touched)


# One sentence's edits are vetted one after another, so the last sentence is all that is worth keeping.
@lru_cache(maxsize=1)
def _analyse(text: str) -> _Sentence:
    tokens = style_tokens(text)
    return _Sentence(tokens, [token.start for token in tokens], [token.end for token in tokens])


def _check_ending(text: str, edit: Edit, word: LastWord | None) -> str | None:
    if not word or edit.start < word.start or edit.end > word.end:
        return "outside-style-token"
    old = text[word.start : word.end]
    new = text[word.start : edit.start] + edit.replacement + text[edit.end : word.end]
    return None if new in _polite_forms(old) else "changes-last-word"


@lru_cache(maxsize=4096)
def _polite_forms(word: str) -> frozenset[str]:
    """Every polite form that the word could have, whatever its context. Tense, mood and negation are part of it."""
    stem, ending = word[:-1], word[-1:]
    if not is_syllable(stem[-1:]):
        return frozenset([stem + _COPULA[ending]] if ending in _COPULA else [])
    forms = {stem + _COPULA[ending]} if ending in _COPULA and _may_be_noun(stem) else set()
    for plain, polite in _POLITE_ENDINGS:
        if word.endswith(plain) and is_syllable((stem := word.removesuffix(plain))[-1:]):
            forms.update(polite(stem))
    return frozenset(forms | {_CONTRACTED.get(word, word)}) - {word}


def _may_be_noun(stem: str) -> bool:
    """The copula drops its 이 after a vowel (규모다), and by a slip where no stem could end (예정다)."""
    return final_of(stem[-1]) in ("", "ㅇ") or stem.endswith("원")


def _conjugated(stem: str, ending: str) -> list[str]:
    """A final ㄴ is taken for part of the plain ending: 간다, 큰가."""
    return [with_bieup(with_last_final(stem, "") if final_of(stem[-1]) == "ㄴ" else stem, ending)]


def _check_parentheses(text: str, edit: Edit, touched: Sequence[Parenthesis]) -> str | None:
    said = edit.replacement
    if without_parentheses(said) != said:
        return "leaves-parenthesis"
    if not said and text[edit.start - 1 : edit.start].isdigit() and text[edit.end : edit.end + 1].isdigit():
        return "changes-number"
    hosts, particles = _other_words(text, edit, touched)
    if not _has_in_order(said, hosts) or not all(any(form in said for form in pair) for pair in particles):
        return "changes-other-words"
    source = text[edit.start : edit.end]
    written = Counter(_RUN.findall(source)) | Counter(_RUN.findall(written_out(source)))
    return _check_additions(written, said) or _check_losses(text, said, hosts, touched)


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


def _check_losses(text: str, said: str, hosts: Sequence[str], touched: Sequence[Parenthesis]) -> str | None:
    facts = [each.content for each in touched if _FIGURE.fullmatch(each.content) or _QUALIFIER.search(each.content)]
    needed = Counter(run for words in (*hosts, *map(without_parentheses, facts)) for run in _RUN.findall(words))
    spoken = Counter(_RUN.findall(said))
    if any(spoken[run] < count for run, count in needed.items() if _is_number(run)):
        return "drops-figure"
    if not all(_is_said(run, said) for run in needed):
        return "drops-qualification"
    restored = (without_parentheses(each.content) for each in touched if _is_restored(text, each))
    return None if all(_is_said(run, said) for words in restored for run in _RUN.findall(words)) else "drops-words"


def _is_restored(text: str, token: Parenthesis) -> bool:
    """Whether it stands as a word in a quotation. It may be the 안 or 일부 on which the meaning turns."""
    before, content = text[max(token.start - 2, 0) : token.start], token.content
    stands_apart = before.endswith(" ") or opens_quotation(before)
    is_korean = is_syllable(content[:1]) and not content.startswith("이하")
    return token.quoted and stands_apart and is_korean and not page_matter_kind(content)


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


def _is_number(run: str) -> bool:
    return not run[0].isalpha()


def _is_made_of(run: str, known: set[str]) -> bool:
    """Whether a word is known words run together and then perhaps a particle, or a known word with a new ending."""
    rest = run
    while rest and rest not in FORMS:
        size = next((size for size in range(min(len(rest), LONGEST_BRACKET), 0, -1) if rest[:size] in known), 0)
        if not size:
            return any(run in _polite_forms(word) for word in known)
        rest = rest[size:]
    return True
