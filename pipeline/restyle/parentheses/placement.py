"""Which of the notes that the rules would say after the sentence are better said where they stand.

A sentence of its own must name the word that the note is about, and often takes too much or too little of its phrase.
In place, a note takes over that word's particle. So it stays if it is another name for the word, or its size.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pipeline.immutable import immutable
from pipeline.korean.morphemes import morphemes
from pipeline.korean.names import ROLES
from pipeline.restyle.follow_ups import as_clause
from pipeline.restyle.parentheses import aliases, figures, names, notes, phrases, remarks
from pipeline.restyle.parentheses.context import NOTE_AFTER, ParenthesisContext
from pipeline.restyle.parentheses.relations import Relation
from pipeline.restyle.qualifiers import VERBAL_NOUNS, qualifiers_in
from pipeline.restyle.tokens import Parenthesis
from pipeline.restyle.treatments import Action, FollowUp, Link, Treatment

# In letters: before a particle, and where the phrase goes on after the note
_LONGEST = 28
_LONGEST_INSIDE_PHRASE = 16
_LOOSE_LINKS = (Link.IS, Link.REFERS_TO)
# These bound a value, and give no outcome: 병원급 이상, 최대 1만원.
_BOUNDS = ("이상", "이하", "미만", "초과", "이내", "최대", "최소", "없", "누적")
_SUBJECT_PARTICLES = tuple("은는이가")


@immutable
class _Note:
    ctx: ParenthesisContext
    follow_up: FollowUp
    is_figure: bool


def placed(
    contexts: Sequence[ParenthesisContext], treatments: Mapping[Parenthesis, Treatment]
) -> dict[Parenthesis, Treatment]:
    """Treat again each note that would follow the sentence. The members of a series all stay, or none does."""
    found: dict[Parenthesis, Treatment] = {}
    for first in (ctx for ctx in contexts if ctx.series[0] is ctx):
        later = [ctx for ctx in first.series if treatments[ctx.token].action is Action.FOLLOW]
        loose = {ctx.token: note for ctx in later if (note := _loose_note(ctx, treatments[ctx.token]))}
        if len(loose) == len(later) and all(map(_can_stay, loose.values())):
            found |= {token: _in_place(note) for token, note in loose.items()}
        else:
            found |= {token: replace(treatments[token], follow_up=_worded(note)) for token, note in loose.items()}
    return found


def _loose_note(ctx: ParenthesisContext, treatment: Treatment) -> _Note | None:
    """The note, if a sentence would only set it beside its word. A rule may have taken a spelling out of it."""
    follow_up = treatment.follow_up
    if not follow_up or treatment.reason not in (NOTE_AFTER, figures.FIGURE_AFTER) or as_clause(follow_up):
        return None
    names_its_word = follow_up.topic and (follow_up.topic in ctx.before or follow_up.topic == ctx.title)
    if ctx.content == f"{follow_up.topic} {follow_up.words}":
        return None  # the topic is the note's own
    if not names_its_word or follow_up.link not in _LOOSE_LINKS or follow_up.words not in ctx.content:
        return None
    ctx = replace(ctx, content=follow_up.words, token=replace(ctx.token, content=follow_up.words))
    link = _link(ctx, follow_up.link)
    is_acronym = ctx.host.isascii() and (len(ctx.host) > 1 or "의 " in follow_up.topic)
    is_acronym = is_acronym and follow_up.topic.partition(" ")[0] not in aliases.TERM_MAKERS
    is_of_acronym = link is Link.STANDS_FOR and is_acronym and not (ctx.title or follow_up.topic.isascii())
    follow_up = replace(follow_up, link=link, topic=ctx.host if is_of_acronym else follow_up.topic)
    return _Note(ctx, follow_up, treatment.reason == figures.FIGURE_AFTER)


def _link(ctx: ParenthesisContext, link: Link) -> Link:
    """A few words for a foreign one are what it means."""
    if _translates(ctx):
        return Link.STANDS_FOR
    if link is Link.IS and " 전 " in ctx.titled_name and ctx.content.endswith(ROLES) and " " not in ctx.content:
        return Link.WAS  # a post that went with the former one
    return link


def _worded(note: _Note) -> FollowUp:
    """A bare copula would equate a thing with its examples: 부정맥에는 심방세동 등이 있습니다."""
    ctx, follow_up = note.ctx, note.follow_up
    is_of_thing = follow_up.link is Link.IS and not (note.is_figure or ctx.title or ctx.follows_number)
    has_examples = is_of_thing and ctx.content.endswith(" 등") and not _is_of_person(ctx)
    return replace(follow_up, link=Link.HAS) if has_examples else follow_up


def _translates(ctx: ParenthesisContext) -> bool:
    has_capitals = ctx.host[-2:].isupper() or sum(map(str.isupper, ctx.host[-3:])) > 1
    is_acronym = ctx.host[-2:].isascii() and has_capitals and not ctx.follows_amount
    is_acronym = is_acronym and not (ctx.host.endswith(("OO", "IC")) or names.is_place(ctx.content))
    is_term = is_acronym or (ctx.title and (ctx.follows_term or ctx.host.isascii()) and notes.names_it(ctx.chances))
    is_brief = ctx.content.count(" ") < remarks.LONGEST_TRANSLATION and not any(map(str.isdigit, ctx.content[1:]))
    is_other = ctx.content.startswith(("현 ", "옛 ", "전 ")) or ctx.content.endswith((*notes.MEANINGS, "적"))
    return bool(is_term) and is_brief and not (is_other or ctx.is_weighty) and notes.ends_in_noun(ctx)


def _can_stay(note: _Note) -> bool:
    ctx = note.ctx
    if _is_quoted_gloss(note):
        return True
    if note.follow_up.link is Link.STANDS_FOR or figures.is_alone(ctx):
        return False
    if ctx.trailing or ctx.takes_verb or not ctx.follows_noun or ctx.is_inside_name or ctx.is_inside_title or ctx.title:
        return False
    goes_on = ctx.after.startswith(" ") and not ctx.is_listed
    is_list_inside = goes_on and len(ctx.parts) > 1 and ctx.content.endswith(ROLES)
    if len(ctx.content) > (_LONGEST_INSIDE_PHRASE if goes_on else _LONGEST) or is_list_inside:
        return False
    if _is_of_person(ctx) or _is_predicate(ctx) or not _ends_in_noun_or_amount(ctx):
        return False
    return _figure_fits(ctx) if note.is_figure else _words_fit(ctx, note.follow_up)


def _is_quoted_gloss(note: _Note) -> bool:
    """After the quotation and its verb, a sentence about one of its words comes too late."""
    ctx = note.ctx
    if not ctx.token.quoted or note.is_figure or ctx.title or ctx.trailing or ctx.is_weighty or ", " in ctx.content:
        return False
    stands_alone = ctx.attached and ctx.follows_noun and not (ctx.is_listed or ctx.takes_verb or ctx.is_inside_name)
    is_brief = len(ctx.content) <= _LONGEST_INSIDE_PHRASE and notes.ends_in_noun(ctx) and not notes.is_definition(ctx)
    return stands_alone and is_brief and not _is_of_person(ctx)


def _figure_fits(ctx: ParenthesisContext) -> bool:
    """It takes over the particle, which only a quantity or an action can pass on: 한도(시속 80㎞)를 넘었다."""
    if ctx.stands_in_list:
        return ctx.content.count(" ") < 3 and "," not in ctx.content
    if not figures.ends_in_value(ctx.content) or "평균" in ctx.content:
        return False  # a remark, or a figure to compare with
    is_quantity = ctx.follows_number or figures.follows_measure(ctx) or figures.follows_period(ctx)
    is_alike = is_quantity or ctx.host[-2:] in VERBAL_NOUNS
    return not ctx.in_series and (is_alike if ctx.takes_particle else not ctx.is_listed)


def _words_fit(ctx: ParenthesisContext, follow_up: FollowUp) -> bool:
    """A definition is well said afterwards. In a list of three or more, a note would be heard as one more member."""
    if (follow_up.link is Link.IS and notes.is_definition(ctx)) or ctx.after.startswith("들"):
        return False
    is_thing = ctx.content[-2:] not in VERBAL_NOUNS and not any(map(str.isdigit, ctx.content.rpartition(" ")[2]))
    if not (_is_same(ctx) or is_thing):
        return False
    is_pair = len(ctx.series) == 2 and ctx.series[0].after.startswith(("과 ", "와 ", "이나 ", "나 "))
    is_alone = not ctx.is_listed or (not ctx.in_series and ctx.after.startswith((" 등", "과 ", "와 ", " 및 ")))
    return is_alone or (is_pair and not (ctx.content.startswith("현 ") or any(map(str.isdigit, ctx.content))))


def _is_same(ctx: ParenthesisContext) -> bool:
    return notes.names_it(ctx.chances) or ctx.chances[Relation.MEMBERS] > notes.SURE


def _is_of_person(ctx: ParenthesisContext) -> bool:
    """A post or a team would take the person's place in the sentence, and a person the place of a thing."""
    if ctx.is_person or ctx.next_role or ctx.titled_name:
        return True
    if ctx.content.endswith(ROLES) and ctx.host[-2:] in VERBAL_NOUNS:
        return True
    belongs = ctx.chances[Relation.POST] + ctx.chances[Relation.AFFILIATION] > 1 - notes.SURE
    return not ctx.stands_in_list and (belongs or (ctx.host.endswith(ROLES) and ctx.content.endswith(ROLES)))


def _is_predicate(ctx: ParenthesisContext) -> bool:
    """Whether it says what became of the word, or what was done: 공연(우천 시 취소), 소설집(2005년에 개정 출간)."""
    if any(word not in _BOUNDS for word in qualifiers_in(ctx.content)):
        return True
    tags = [each.tag for each in morphemes(ctx.content)]
    if "JX" in tags or ctx.content.endswith((" 시", " 후", " 대상", " 필수")) or ctx.content.startswith("이상 "):
        return True
    if ctx.content[-2:] not in VERBAL_NOUNS:
        return False
    is_clause = any(tag.startswith(("JKS", "JKO", "JKB", "EC")) for tag in tags)
    if is_clause or not ctx.takes_particle:
        return is_clause
    if ctx.follows_number:
        return not any(map(str.isdigit, ctx.content))
    is_alike = ctx.host[-2:] in VERBAL_NOUNS or notes.names_it(ctx.chances)
    return not is_alike and ctx.after.startswith(_SUBJECT_PARTICLES)


def _ends_in_noun_or_amount(ctx: ParenthesisContext) -> bool:
    """A number with no unit, after other words, would be heard as the sentence's own figure."""
    if ctx.content[-1].isdigit():
        return len(ctx.parts) == 1 or (ctx.follows_number and " " in ctx.parts[-1] and "," not in ctx.content)
    return phrases.ends_in_count(ctx.content) or figures.ends_in_value(ctx.content) or notes.ends_in_noun(ctx)


def _in_place(note: _Note) -> Treatment:
    ctx = note.ctx
    if note.is_figure:
        return ctx.keep(Action.ATTACH if ctx.is_listed else Action.APPOSE, figures.FIGURE)
    # In a list, words after a bare comma would be heard as one more member.
    is_restated = ctx.is_listed or (_is_same(ctx) and not names.is_place(ctx.content))
    return ctx.restate("referent") if is_restated else ctx.keep(Action.APPOSE, "referent")
