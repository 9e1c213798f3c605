"""The clean step: a body without its furniture, which is all that is no story: bylines, captions, headings, links."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from pipeline.clean import disclosures, line_breaks, marks, markup, templates
from pipeline.clean.guard import guard
from pipeline.clean.inline import books, bullets, footnotes, interviews, labels, rows, soundbites
from pipeline.clean.layout_model.furniture import furniture
from pipeline.clean.layout_model.runtime import LayoutModel, shipped_model
from pipeline.clean.line_kinds import boxes, introductions, notices, summary
from pipeline.clean.title import clean_title
from pipeline.draft import Draft
from pipeline.edits import Edit, Flag, Proposal, vet
from pipeline.korean.hangul import is_syllable

__all__ = ["clean", "clean_title", "has_korean_prose"]

Pass = Callable[[str], Iterable[Edit]]

# A line is Korean when at least this share of its words have Hangul.
KOREAN_SHARE = 0.4
# So many characters show that words are still in the text.
DOUBT_OPENING = 12

_LEADING_MARKS = re.compile(r"^[^\w\"'“‘(\[]+")
_KOREAN_SENTENCE = re.compile(r"[가-힣][다요죠까](?:[.?!]|$)")


def clean(body: str, title: str = "", model: LayoutModel | None = None) -> Proposal:
    """Return the guarded edits, in order, that leave only the story.

    Each pass reads what the passes before it left, so their order matters. The comments say how.
    """
    headline = clean_title(title)
    doubts: list[Flag] = []

    def found_by_model(text: str) -> Iterable[Edit]:
        proposal = furniture(text, headline, model or shipped_model())
        doubts.extend(proposal.flags)
        return proposal.edits

    # No pattern matches an entity, and lines can be judged only once the lost line breaks are back.
    passes: list[Pass] = [
        marks.marked_lines,
        markup.odd_characters,
        markup.tags,
        summary.copied_sentences,
        line_breaks.lost_breaks,
        line_breaks.torn_lines,
        templates.heading_ends,
        disclosures.disclosures,
        partial(disclosures.opening_tag, title=title),
        bullets.lost_dots,
        labels.glued_credits,
        books.details,
        labels.bare_telephones,
        notices.link_lists,
        notices.glued_links,
        notices.programme_details,
        notices.author_notes,
        notices.editors_note,
        boxes.boxes,
        # The model reads the furniture that the patterns below would find too, since that is its evidence.
        found_by_model,
        boxes.closing_lists,
        labels.glued_labels,
        notices.glued_copyrights,
        notices.notices,
        partial(notices.repeated_title, title=headline),
        rows.numbered_heads,
        # Lines are joined after furniture has gone, which would be joined to the story.
        line_breaks.wrapped_lines,
        line_breaks.broken_sentences,
        labels.labels,
        labels.asides,
        introductions.introduction,
        soundbites.bracketed_words,
        soundbites.speakers,
        soundbites.turns,
        soundbites.attributions,
        soundbites.dashed_attributions,
        interviews.exchanges,
        interviews.lone_questions,
        # Footnotes and headings are known by their marks, which `bullets` removes.
        footnotes.footnotes,
        labels.run_in_headings,
        bullets.glued_items,
        bullets.bullets,
        # What is left is the story, whose clauses may have had a bullet each.
        line_breaks.broken_sentences,
        line_breaks.strays,
        line_breaks.broken_quotations,
        partial(rows.notices, title=title),
        line_breaks.spacing,
    ]
    draft, flags = _revised(Draft(body, body), passes)
    return Proposal(draft.edits, [*flags, *_still_read(draft.text, doubts)])


def has_korean_prose(cleaned_body: str) -> bool:
    """Whether any of the text is Korean worth reading: a sentence, or a line of a list or table."""
    if _KOREAN_SENTENCE.search(cleaned_body):
        return True
    for line in cleaned_body.splitlines():
        words = [word for word in line.split() if any(map(str.isalpha, word))]
        korean = sum(1 for word in words if is_syllable(word[0]) or is_syllable(word[-1]))
        if korean >= max(2, KOREAN_SHARE * len(words)):
            return True
    return False


def _still_read(text: str, doubts: Sequence[Flag]) -> Iterator[Flag]:
    """The doubts, which are in the order of the text, about words that no later pass took. Their marks may be gone."""
    place = 0
    for doubt in doubts:
        words = _LEADING_MARKS.sub("", doubt.text)
        if words and (found := text.find(words[:DOUBT_OPENING], place)) >= 0:
            place = found
            yield replace(doubt, text=words)


def _revised(draft: Draft, passes: Sequence[Pass]) -> tuple[Draft, list[Flag]]:
    """Take those edits of each pass that the guard allows. The others become flags."""
    flags: list[Flag] = []
    for propose in passes:
        if edits := list(propose(draft.text)):
            vetted = vet(draft.text, Proposal(list(disclosures.sparing(draft.text, edits))), guard)
            draft = draft.merged(vetted.edits)
            flags += vetted.flags
    return draft, flags
