"""The kinds of parenthesis, in the order in which they are tried. What fits none is left to the classifier."""

import re
from collections.abc import Callable
from dataclasses import replace

from pipeline.korean.brackets import CLOSING_PARENTHESES
from pipeline.restyle.page_matter import page_matter_kind
from pipeline.restyle.parentheses import (
    aliases,
    dates,
    figures,
    notes,
    people,
    qualifications,
    remarks,
    restored,
    totals,
)
from pipeline.restyle.parentheses.context import ParenthesisContext
from pipeline.restyle.qualifiers import MARGIN_OF_ERROR, qualifiers_in
from pipeline.restyle.treatments import Action, Treatment

MARGIN = "margin-of-error"

_LIST_NUMBER = re.compile(r"(?:^|\s)(?:\d{1,2}|[가나다라마바A-Za-z])$")
# In a quotation these may as well be a speaker's missing words: "(사진)을 찍었다", "(일) 때문에".
_ALSO_WORDS = ("weekday", "pointer", "citation", "credit", "tag")

_Rule = Callable[[ParenthesisContext], Treatment | None]


def treatment_of(ctx: ParenthesisContext, keep_margin_of_error: bool) -> Treatment:
    """The first rule that answers decides."""
    is_note = any(map(str.isalnum, ctx.before)) and not (ctx.token.quoted and restored.stands_free(ctx))
    if is_note and MARGIN_OF_ERROR.search(ctx.content):
        kept = ctx.follow(MARGIN)
        return kept if keep_margin_of_error else Treatment(Action.DELETE, MARGIN, flagged=True)
    if treatment := _first(_RULES_ON_THE_WHOLE, ctx):
        return treatment
    ctx = aliases.without_spellings(_without_pointer(ctx))
    return _first(_RULES_ON_THE_NOTE, ctx) or notes.note(ctx)


def _without_pointer(ctx: ParenthesisContext) -> ParenthesisContext:
    """전 부사장, 아래 사진 is treated as 전 부사장."""
    if len(ctx.parts) < 2 or "사진" not in ctx.parts[-1] or page_matter_kind(ctx.parts[-1]) != "pointer":
        return ctx
    content, whole = (text.removesuffix(ctx.parts[-1]).rstrip(" ,·ㆍ") for text in (ctx.content, ctx.token.content))
    return replace(ctx, content=content, token=replace(ctx.token, content=whole))


def _first(rules: tuple[_Rule, ...], ctx: ParenthesisContext) -> Treatment | None:
    return next((treatment for rule in rules if (treatment := rule(ctx))), None)


def _lone_bracket(ctx: ParenthesisContext) -> Treatment | None:
    """An opening bracket after a word, and the closing one of a list's 1), each leave a pause."""
    if ctx.token.content or ctx.token.end - ctx.token.start > 1:
        return None
    if ctx.opener in CLOSING_PARENTHESES:
        pauses = bool(_LIST_NUMBER.search(ctx.before)) and not ctx.takes_particle
    else:
        pauses = ctx.attached and ctx.before[-1].isalnum() and ctx.after[:1].isalnum()
    return Treatment(Action.ASIDE if pauses else Action.DELETE, "unbalanced-bracket", flagged=True)


def _page_matter(ctx: ParenthesisContext) -> Treatment | None:
    """(사진), (웃음), a web address. Not where a poll's details are found, and not 1만원(점심 제공)이다."""
    kind = page_matter_kind(ctx.content or ctx.token.content)
    is_news = "여론조사" in ctx.content or (
        ctx.content.endswith(" 제공") and (ctx.takes_particle or "혐의" in ctx.after[:6])
    )
    if not kind or is_news or qualifiers_in(ctx.token.content):
        return None
    is_speech = kind in _ALSO_WORDS and ctx.token.quoted and not ctx.is_square and restored.stands_free(ctx)
    return None if is_speech else Treatment(Action.DELETE, kind)


# One parenthesis often fits several rules, so each stands before those that would misread its kind.
_RULES_ON_THE_WHOLE: tuple[_Rule, ...] = (
    _lone_bracket,
    # Before page matter, which takes any symbol or weekday for nothing.
    qualifications.sign,
    dates.weekday_of_bare_date,
    _page_matter,
    # Before restored words, which take any parenthesis that stands apart for a word of the sentence.
    dates.local_time,
    qualifications.working_name,
    qualifications.optional_prefix,
    people.age,
    aliases.short_form,
    restored.part_of_word,
    restored.words,
    # Before spellings are set aside: 元·약 180만원
    figures.conversion,
    figures.code,
    aliases.other_spelling,
)
_RULES_ON_THE_NOTE: tuple[_Rule, ...] = (
    remarks.speaker,
    people.actor,
    people.other_name,
    people.head,
    people.affiliation,
    people.post,
    # Before figures, since any number passes for one.
    dates.date,
    figures.equation,
    qualifications.basis,
    qualifications.scope,
    qualifications.charge,
    remarks.wording,
    remarks.remark,
    totals.parts_of_total,
    figures.figure,
    figures.other_count,
    qualifications.one_word,
    aliases.meaning_of_acronym,
)
