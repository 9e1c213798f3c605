"""The clean step: a body without the furniture that nobody should hear."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from pipeline.clean import line_breaks, markup
from pipeline.clean.draft import Draft
from pipeline.clean.inline import bullets, footnotes, labels, soundbites
from pipeline.clean.line_kinds import boxes, captions, deck, glued, notices, subheads, summary
from pipeline.clean.title import clean_title
from pipeline.edits import Edit, Proposal

__all__ = ["clean", "clean_title", "has_korean_prose"]

Pass = Callable[[str], Iterable[Edit]]

# A line is Korean when at least this share of its words have Hangul.
KOREAN_SHARE = 0.4

_HANGUL = re.compile(r"[가-힣]")
_KOREAN_SENTENCE = re.compile(r"[가-힣][다요죠까](?:[.?!]|$)")


def clean(body: str, title: str = "") -> Proposal:
    """Return the guarded edits, in order, that leave only the story."""
    plain = _revised(
        Draft(body),
        [markup.odd_characters, markup.tags, summary.copied_sentences, line_breaks.lost_breaks, glued.glued_furniture],
    )
    repeated_title = partial(deck.repeated_title, title=clean_title(title))
    passes: list[Pass] = [
        captions.captions,
        captions.leftover_credits,
        boxes.boxes,
        notices.notices,
        repeated_title,
        line_breaks.wrapped_lines,
        line_breaks.phrase_lines,
        deck.deck,
        labels.labels,
        labels.asides,
        soundbites.bracketed_words,
        soundbites.speakers,
        line_breaks.broken_sentences,
        footnotes.footnotes,
        subheads.outline,
        subheads.subheads,
        bullets.bullets,
        bullets.stops_in_lists,
        line_breaks.broken_clauses,
        line_breaks.strays,
        line_breaks.broken_quotations,
        line_breaks.spacing,
    ]
    draft = _revised(plain, passes)
    if not has_korean_prose(draft.text):
        # In a photo story the caption is the story, and a news flash may be no more than its headline.
        draft = _revised(plain, [step for step in passes if step not in (captions.captions, repeated_title)])
    return Proposal(draft.edits, draft.flags)


def has_korean_prose(cleaned_body: str) -> bool:
    """Whether any of the text is Korean worth reading: a sentence, or a line of a list or table."""
    if _KOREAN_SENTENCE.search(cleaned_body):
        return True
    for line in cleaned_body.splitlines():
        words = [word for word in line.split() if any(map(str.isalpha, word))]
        korean = sum(1 for word in words if _HANGUL.match(word) or _HANGUL.match(word[-1]))
        if korean >= max(2, KOREAN_SHARE * len(words)):
            return True
    return False


def _revised(draft: Draft, passes: Sequence[Pass]) -> Draft:
    for revise in passes:
        draft = draft.revised(revise(draft.text))
    return draft
