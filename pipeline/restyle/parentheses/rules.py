"""The table of parentheses as a list of rules, and the kinds that are simply deleted."""

import re
from collections.abc import Callable

from pipeline.korean.brackets import CLOSING_PARENTHESES
from pipeline.korean.hangul import is_syllable
from pipeline.korean.names import PLACES, ROLES
from pipeline.restyle.page_matter import page_matter_kind
from pipeline.restyle.parentheses import ages, dates, descriptions, figures, qualifications, referents, restored
from pipeline.restyle.parentheses.context import ParenthesisContext
from pipeline.restyle.treatments import Action, Treatment

MARGIN_OF_ERROR = "margin-of-error"
LONGEST_TRANSLATION = 4

_QUOTED_SENTENCE = re.compile(r"[다요죠][.?!]?[\"”]\.?$")
# In a quotation these may as well be a speaker's missing words: "(사진)을 찍었다", "(일) 때문에".
_ALSO_WORDS = ("weekday", "pointer", "credit", "tag")
# A bare ±3.1%p is a poll's. Among other words it may be a price limit or a tolerance.
_MARGIN = re.compile(
    r"표본\s?오차|오차\s?(?:범위|한계|율)|신뢰\s?(?:수준|구간|도\s?\d)"
    r"|(?:^|(?:오차|응답률).{0,20})±\s?[\d.]{1,6}\s?[%％](?:[pP]|\s?포인트)?$"
)
# A number that is no part of a name such as G20 or 5G.
_FREE_NUMBER = re.compile(r"(?<![\w-])\d++(?![A-Za-z])")
_LIST_NUMBER = re.compile(r"(?:^|\s)(?:\d{1,2}|[가나다라마바A-Za-z])$")
_SHORT_FORM = re.compile(r"(?:이하|약칭)[\s:'‘\"“]")
# A lawyer's class, a player's height, a course's par, a school year: 연수원 20기, 180cm·F, 파72, 한빛고 2년
_PROFILE = re.compile(
    r"(?:연수원|[사행외]시|고시|[육해공]사|경찰대)\s?\d{1,3}[기회]|^\d{3}\s?(?:cm|㎝)\s?[,·/]\s?\D|(?<![가-힣])파\s?7\d"
    r"|[가-힣][초중고대]\s?[1-6](?:학?년)?$"
)


def treatment_of(ctx: ParenthesisContext) -> Treatment:
    """The first rule that answers decides."""
    return next((treatment for rule in _RULES if (treatment := rule(ctx))), None) or _gloss(ctx)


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
    reason = page_matter_kind(ctx.content or ctx.token.content)
    if not reason or (reason in _ALSO_WORDS and _is_speech(ctx)):
        return None
    return Treatment(Action.DELETE, reason)


def _whole_sentence(ctx: ParenthesisContext) -> Treatment | None:
    """With no word around it, it is a note on nothing, and to delete it would lose a sentence."""
    if ctx.trailing and not any(map(str.isalnum, ctx.before)):
        return ctx.keep(Action.UNWRAP, restored.RESTORED_WORDS)
    return None


def _doubt(ctx: ParenthesisContext) -> Treatment | None:
    """주범(?) at the end of a headline is a question."""
    is_last = ctx.content == "?" and not ctx.after.strip() and ctx.before[-1:].isalnum()
    return ctx.keep(Action.JOIN, "symbol") if is_last else None


def _margin_of_error(ctx: ParenthesisContext) -> Treatment | None:
    if _MARGIN.search(ctx.content) and not _is_speech(ctx):
        return Treatment(Action.DELETE, MARGIN_OF_ERROR, flagged=True)
    return None


def _is_speech(ctx: ParenthesisContext) -> bool:
    return ctx.token.quoted and not ctx.is_square and restored.stands_free(ctx)


def _short_form(ctx: ParenthesisContext) -> Treatment | None:
    return Treatment(Action.DELETE, "short-form") if _SHORT_FORM.match(ctx.content) else None


def _remark(ctx: ParenthesisContext) -> Treatment | None:
    """A reporter's own sentence is kept. A short one in mid-sentence only translates a term: 미투(나도 당했다) 운동."""
    is_meaning = ctx.takes_particle or (not ctx.trailing and ctx.content.count(" ") < LONGEST_TRANSLATION)
    return ctx.keep(Action.ASIDE, "aside", flagged=True) if ctx.is_sentence and not is_meaning else None


def _speaker(ctx: ParenthesisContext) -> Treatment | None:
    """The name after a quotation that stands alone is all that says whose words they are."""
    if ctx.trailing and _QUOTED_SENTENCE.search(ctx.before) and any(map(is_syllable, ctx.content)):
        return ctx.keep(Action.ASIDE, "aside", flagged=True)
    return None


def _affiliation(ctx: ParenthesisContext) -> Treatment | None:
    """A nationality, team, party or head of an organisation, with any rank that comes with it."""
    parts = ctx.parts or [""]
    if _PROFILE.search(ctx.content):
        return Treatment(Action.DELETE, "affiliation")
    is_breakdown = ctx.follows_amount and all(any(map(str.isdigit, part)) for part in (parts[0], parts[-1]))
    if is_breakdown or not all(map(figures.is_rank, filter(figures.holds_amount, parts))):
        return None
    if any(part in PLACES for part in parts) or (len(parts) > 1 and any(map(figures.is_rank, parts))):
        return Treatment(Action.DELETE, "affiliation")
    if not any(map(figures.is_rank, parts)) and any(word.endswith(ROLES) for word in " ".join(parts).split()):
        return Treatment(Action.DELETE, "office")
    return None


def _gloss(ctx: ParenthesisContext) -> Treatment:
    """An acronym, another spelling or a meaning. One that holds a number, a list or a charge is flagged."""
    if not any(map(is_syllable, ctx.content)):
        return Treatment(Action.DELETE, "other-spelling", flagged=bool(_FREE_NUMBER.search(ctx.content)))
    is_list = sum(any(map(is_syllable, part)) for part in ctx.parts) > 1 or ctx.content.endswith(" 등")
    holds_facts = is_list or ctx.host.endswith("혐의") or any(map(str.isdigit, ctx.content))
    return Treatment(Action.DELETE, "gloss", flagged=holds_facts)


# One parenthesis often fits several rules, so each stands before those that would misread its kind. Page matter comes
# before restored words, or (웃음) would be said. Restored words come before figures, or "(3년) 뒤" would be attached to
# the word before it. Codes, dates and ages come before figures, because any number passes for a figure.
_RULES: tuple[Callable[[ParenthesisContext], Treatment | None], ...] = (
    _lone_bracket,
    dates.weekday_of_bare_date,
    _doubt,
    _page_matter,
    _whole_sentence,
    _margin_of_error,
    qualifications.local_time,
    qualifications.alias,
    _short_form,
    dates.year_of_figure,
    restored.part_of_word,
    restored.words,
    figures.conversion,
    figures.code,
    dates.note,
    dates.dotted_date,
    dates.date_of_amount,
    dates.date_of_event,
    descriptions.ages,
    ages.age,
    qualifications.units,
    qualifications.qualifier,
    qualifications.condition,
    _remark,
    _speaker,
    referents.counted_list,
    referents.pronoun,
    _affiliation,
    descriptions.attribute,
    descriptions.rank,
    figures.figure,
    figures.note_on_amount,
    figures.further_fact,
    figures.afterword,
)
