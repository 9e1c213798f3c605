"""The clean step's guard: it deletes and tidies, writes only stock phrases, and never takes a sentence of the story."""

import re
from enum import StrEnum

from pipeline.clean import wording
from pipeline.clean.characters import respelled
from pipeline.edits import Edit, Step
from pipeline.facts import NO_FACTS, Facts
from pipeline.korean.sentence_endings import POLITE_ENDING, has_final_ending, is_past_or_formal


class Reason(StrEnum):
    """Why text went, as the script records it."""

    MARKUP = "markup"
    CHARACTER = "character"
    WHITESPACE = "whitespace"
    DATELINE = "dateline"
    BYLINE = "byline"
    EMAIL = "email"
    CAPTION = "caption"
    CREDIT = "credit"
    RELATED_LINKS = "related-links"
    ATTACHMENT = "attachment"
    PROMOTION = "promotion"
    COPYRIGHT = "copyright"
    PAGE_CHROME = "page-chrome"
    REPEATED_TITLE = "repeated-title"
    SUMMARY = "summary"
    SUBHEAD = "subhead"
    TAG = "tag"
    CUE = "cue"
    SOUNDBITE = "soundbite"
    DISCLOSURE = "disclosure"
    BULLET = "bullet"
    TABLE = "table"
    BOOK = "book"
    PROFILE = "profile"
    FOOTNOTE = "footnote"
    FOOTNOTE_MARK = "footnote-mark"


# Furniture that can be written in sentences, and the most of them that one piece of it has.
SENTENCES_ALLOWED: dict[str, int] = {
    Reason.CAPTION: 3,
    Reason.BYLINE: 1,
    Reason.COPYRIGHT: 1,
    Reason.PAGE_CHROME: 1,
    Reason.PROMOTION: 1,
    Reason.RELATED_LINKS: 1,
    Reason.REPEATED_TITLE: 1,
    Reason.SUMMARY: 3,
    Reason.ATTACHMENT: 1,
}
LONGEST_FURNITURE = 400
# A headline that ends in a verb is shorter than this, or leaves out its particles. It is seldom past or polite.
SHORTEST_SENTENCE, SHORTEST_PAST_SENTENCE = 40, 28
FEWEST_PARTICLES = 2
HEADING_MARKS = tuple("◆◇■◈━")
# How far above a footnote the term that labels it may stand.
LABEL_REACH = 2000

_SENTENCE_END = re.compile(rf"[가-힣](?:다|{POLITE_ENDING})\.(?!\.)")
_NOT_LETTER_OR_DIGIT = re.compile(r"[\W_]+")
# A headline quotes without a verb.
_REPORTED = tuple(
    f"고 {verb}다" for verb in ("했", "말했", "밝혔", "전했", "답했", "답변했", "설명했", "강조했", "덧붙였")
)
_CASE_PARTICLES = (*"은는이가을를", "에서")
_OWN_WORDS = frozenset(_NOT_LETTER_OR_DIGIT.sub("", phrase) for phrase in ("", *wording.PHRASES))


def edit(start: int, end: int, reason: str, replacement: str = "") -> Edit:
    return Edit(start, end, replacement, Step.CLEAN, str(reason))


def letters_and_digits(text: str) -> str:
    return _NOT_LETTER_OR_DIGIT.sub("", text)


def is_unstopped_sentence(words: str) -> bool:
    """Whether words with no stop are a sentence all the same: long, with a finished verb and its particles."""
    if words.endswith(_REPORTED) and "…" not in words:
        return True
    if not words.endswith("다") or len(words) < SHORTEST_PAST_SENTENCE or not has_final_ending(words):
        return False
    if words.startswith(HEADING_MARKS) or "…" in words or "..." in words:
        return False
    particles = sum(len(word) > 2 and word.endswith(_CASE_PARTICLES) for word in words.split())
    return particles >= FEWEST_PARTICLES and (len(words) >= SHORTEST_SENTENCE or is_past_or_formal(words))


def guard(text: str, proposed: Edit, facts: Facts = NO_FACTS) -> str | None:
    original = text[proposed.start : proposed.end]
    if proposed.reason == Reason.CHARACTER:
        return None if proposed.replacement == respelled(original) else "writes-text"
    if proposed.reason == Reason.FOOTNOTE:
        is_repeated = (
            proposed.replacement.removesuffix(": ") in text[max(proposed.start - LABEL_REACH, 0) : proposed.start]
        )
        return None if is_repeated and not original.strip("* ") else "writes-text"
    if proposed.reason == Reason.SOUNDBITE and proposed.replacement == wording.post_first(original):
        return None
    if letters_and_digits(proposed.replacement) not in _OWN_WORDS:
        return "writes-text"
    if proposed.reason == Reason.MARKUP:
        return None if original.startswith("<") and original.endswith(">") else "drops-too-much"
    if len(_SENTENCE_END.findall(original)) > SENTENCES_ALLOWED.get(proposed.reason, 0):
        return "drops-sentence"
    if proposed.reason == Reason.SUBHEAD and is_unstopped_sentence(original.strip()):
        return "drops-sentence"
    return "drops-too-much" if len(original.strip()) > LONGEST_FURNITURE else None
