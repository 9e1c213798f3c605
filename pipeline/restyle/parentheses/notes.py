"""Notes in words. The classifier gives the chance of each relation, and the form that is least likely to harm wins."""

from dataclasses import replace
from enum import Enum, auto

from pipeline.facts import is_subsequence
from pipeline.korean.hangul import has_syllable
from pipeline.korean.morphemes import listed_as, morphemes
from pipeline.korean.names import PLACES, ROLES, is_korean_name
from pipeline.korean.quotes import QUOTATION_MARKS
from pipeline.restyle.follow_ups import ESTIMATES
from pipeline.restyle.noun_phrases import is_noun
from pipeline.restyle.parentheses import aliases, names, phrases
from pipeline.restyle.parentheses.context import NOTE_AFTER, ParenthesisContext
from pipeline.restyle.parentheses.relations import Chances, Relation
from pipeline.restyle.qualifiers import VERBAL_NOUNS, says_which
from pipeline.restyle.short_forms import needs_introducing
from pipeline.restyle.treatments import Action, Link, Treatment

# The expected harm above which a treatment leaves a flag.
DOUBTFUL = 0.25
# The chance that a note names the thing, above which a follow-up may say so: 말합니다 is wrong for a fact about it.
SURE = 0.6


class Form(Enum):
    DELETED = auto()
    RESTATED = auto()  # 그 경기, 즉 결승전을
    ATTACHED = auto()  # 철원 마현
    AFTER = auto()  # 그 경기는 결승전입니다.


# The harm that each form does, in the order above, if the note has this relation. A lost fact is 1.
_HARM = {
    Relation.GLOSS: (0.0, 0.25, 0.65, 0.3),
    Relation.REFERENT: (1.0, 0.0, 0.45, 0.15),
    Relation.KIND: (0.7, 0.2, 0.0, 0.6),
    Relation.MEMBERS: (0.7, 0.0, 0.4, 0.1),
    Relation.AFFILIATION: (0.0, 0.9, 0.4, 0.5),
    Relation.SOURCE: (0.0, 0.9, 0.6, 0.6),
    Relation.POST: (0.5, 0.6, 0.4, 0.05),
    Relation.AGE: (1.0, 0.8, 0.5, 0.2),
    Relation.FACT: (0.8, 0.6, 0.55, 0.1),
}
# A sentence of its own for a word or two is heard as a stray remark: 요리법은 레시피를 말합니다.
_TOO_SHORT_TO_FOLLOW = 0.3
# In letters
_LONGEST_LIST_IN_PLACE = 45
# The part of that harm which comes of saying a gloss that the listener can do without.
_NEEDLESS = 0.2
# In a long list a listener expects pairs, and one word inside another seldom does more than reword it.
_FAVOURED = 0.25
# Where no sentence can follow, the note stays between commas.
_AS_ASIDE = 0.35
_NAMING = (Relation.GLOSS, Relation.REFERENT, Relation.KIND)
_DELETED_AS = {Relation.AFFILIATION: "affiliation", Relation.SOURCE: "credit", Relation.GLOSS: "gloss"}
_SOURCES = ("연구소", "연구원", "협회", "전산망", "통계", "자료", "보고서")
LIMITS = ("까지", "부터", "만")
# A note that ends in one of these already says that it gives a meaning.
MEANINGS = ("뜻", "말", "어", "의미", "약자", "약칭", "이름", "표현", "명칭", "별칭", "별명", "전신", "등")


def note(ctx: ParenthesisContext) -> Treatment:
    """The members of a series share their evidence, so that they are treated alike."""
    if ctx.was_said and not (ctx.is_weighty or says_which(ctx.before, ctx.content)):
        return Treatment(Action.DELETE, "gloss")
    if _is_source(ctx):
        return Treatment(Action.DELETE, "credit")
    if _is_country_of_name(ctx) and _allows(ctx, Form.DELETED):
        return Treatment(Action.DELETE, "affiliation")
    alike = [ctx, *(each for each in ctx.series if each.token != ctx.token and _is_in_words(each))]
    known = [each.chances for each in alike]
    chances = {relation: sum(each[relation] for each in known) / len(known) for relation in Relation}
    if ctx.token.quoted or _is_used_again(ctx):  # as a publisher hardly is
        chances |= {Relation.GLOSS: chances[Relation.GLOSS] + chances[Relation.SOURCE], Relation.SOURCE: 0.0}
    if all(map(_translates, alike)):
        chances |= {Relation.GLOSS: chances[Relation.GLOSS] + chances[Relation.FACT], Relation.FACT: 0.0}
    if says_which(ctx.before, ctx.content):  # a kind or a place then identifies it: 그 경기(결승전)
        chances |= {Relation.REFERENT: chances[Relation.REFERENT] + chances[Relation.KIND], Relation.KIND: 0.0}
    is_needed = any(map(_is_needed, alike))
    forms = (form for form in Form if all(_allows(each, form) for each in alike))
    harms = {form: _harm(alike, chances, form, is_needed=is_needed) for form in forms}
    form = min(harms, key=harms.__getitem__)
    treatment = _in_form(alike, form, chances)
    return replace(treatment, risk=round(harms[form], 2)) if harms[form] > DOUBTFUL else treatment


def _translates(ctx: ParenthesisContext) -> bool:
    """A word or two after a foreign term is its Korean: 오버투어리즘(과잉 관광)."""
    is_brief = ctx.content.replace(" ", "", 1).isalpha() and not ctx.content.startswith(("현 ", "옛 "))
    return ctx.follows_term and is_brief and not (ctx.is_weighty or names.is_place(ctx.content))


def _is_country_of_name(ctx: ParenthesisContext) -> bool:
    """노바크(폴란드), but not 동맹국(폴란드)."""
    if ctx.content not in PLACES or not ctx.attached or ctx.token.quoted:
        return False
    return (ctx.follows_term or names.is_unknown(ctx.host)) and phrases.last_tag(ctx.host) != "NNG"


def _is_source(ctx: ParenthesisContext) -> bool:
    """A name or a title after the end of a sentence says where it was read, and so does a body after a figure."""
    if ctx.follows_amount and ctx.content.endswith(_SOURCES):
        return not ctx.is_weighty
    is_after_sentence = ctx.trailing and ctx.host.endswith("다") and not ctx.follows_noun
    is_name = ctx.content.endswith(tuple(QUOTATION_MARKS)) or (ctx.content.count(" ") < 2 and is_noun(ctx.content))
    return is_after_sentence and is_name and not (ctx.is_weighty or ctx.content[-2:] in VERBAL_NOUNS)


def _is_in_words(ctx: ParenthesisContext) -> bool:
    return has_syllable(ctx.content) and not ctx.host.isascii()


def _allows(ctx: ParenthesisContext, form: Form) -> bool:
    """Whether the form keeps every fact, and is grammatical in this place whatever the relation."""
    if form is Form.AFTER:
        return True
    if form is Form.DELETED:
        # A quoted word made of the note's initials, or a single letter, means nothing without it: ‘갑’(가온부).
        if ctx.title and (len(ctx.host) == 1 or (len(ctx.host) < 5 and is_subsequence(ctx.host, ctx.content))):
            return False
        is_post = ctx.content.startswith(("현 ", "당시 ")) and ctx.content.endswith(ROLES)
        is_grade = ctx.content.endswith("급") and any(map(str.isdigit, ctx.content))
        is_former = ctx.content.startswith("전 ") and ctx.content[2].isalpha()
        is_holder = ctx.is_personal_name and (ctx.host.endswith(ROLES) or names.is_place(ctx.host[:-1]))
        is_fact = ctx.is_weighty or is_post or is_grade or is_former or is_holder
        return not (is_fact or says_which(ctx.before, ctx.content) or _is_used_again(ctx))
    if ctx.is_inside_name or ctx.takes_verb or ctx.honorific or not ctx.follows_noun:
        return False
    is_titled = ctx.titled_name or (form is Form.ATTACHED and ctx.host.endswith(ROLES))
    if is_titled and not ctx.content.endswith(ROLES):
        return False  # it would take the person's place in the sentence
    if form is Form.ATTACHED:
        is_short = ctx.content.count(" ") < (3 if ctx.stands_in_list else 2)
        is_short = is_short and not says_which(ctx.before, ctx.content)
        is_closed = ctx.next_role or (ctx.title and not ctx.stands_in_list) or ctx.content.endswith(("함", "됨"))
        return is_short and not is_closed and (len(ctx.parts) == 1 or not ctx.in_series)
    # A place after a name says where it belongs, and is not the same thing: 가온전자(미국).
    is_home = names.is_place(ctx.content) and ctx.host not in names.COMMON_NOUNS and ctx.host not in PLACES
    if not says_which(ctx.before, ctx.content) and (is_home or not ctx.attached):
        return False
    is_list = len(ctx.parts) > 1 or ctx.content.endswith(" 등")
    is_in_name = ctx.is_inside_title and not says_which(ctx.before, ctx.content)
    longest = _LONGEST_LIST_IN_PLACE if is_list else aliases.LONGEST_MEANING
    if len(ctx.content) > longest or is_in_name or not ends_in_noun(ctx) or len(ctx.series) > 2:
        return False
    if (ctx.follows_amount and not is_list) or ctx.content.endswith(MEANINGS[:-1]):
        return False
    if ctx.takes_particle or ctx.after.startswith("들"):
        return True
    # Inside a compound, only a word or two can be restated before the rest of it is heard.
    is_titled = ctx.next_role and ctx.host not in names.COMMON_NOUNS
    is_short = not is_list and ctx.content.count(" ") < 2
    return (
        ctx.after[:1] == " "
        and is_short
        and not (ctx.title or is_titled or ctx.stands_in_list or ctx.host.endswith("적"))
    )


def _harm(alike: list[ParenthesisContext], chances: Chances, form: Form, *, is_needed: bool) -> float:
    ctx = alike[0]
    harms = {relation: row[form.value - 1] for relation, row in _HARM.items()}
    if is_needed:
        harms[Relation.GLOSS] = 1.0 if form is Form.DELETED else harms[Relation.GLOSS] - _NEEDLESS
    if form is Form.ATTACHED and is_korean_name(ctx.host) and not ctx.host.endswith(ROLES):
        harms[Relation.POST] = 0.0  # a title follows a name anyway: 한도윤 가온 대표
    harm = sum(chance * harms[relation] for relation, chance in chances.items())
    if form is Form.AFTER and not ctx.takes_follow_up:
        return _AS_ASIDE
    if form is Form.AFTER and len(alike) == 1 and ctx.content.count(" ") < 2 and len(ctx.parts) < 3:
        harm += _TOO_SHORT_TO_FOLLOW * sum(chances[each] for each in _NAMING) * (not ctx.is_person)
    is_in_long_list = form is Form.ATTACHED and len(alike) > 2 and ctx.stands_in_list
    is_inside_word = form is Form.DELETED and (ctx.takes_verb or ctx.is_inside_name) and " " not in ctx.content
    return harm * _FAVOURED if is_in_long_list or is_inside_word else harm


def _is_used_again(ctx: ParenthesisContext) -> bool:
    """Whether the article goes on to use the note as a name. A team or a country needs no introduction."""
    belongs = ctx.chances[Relation.AFFILIATION] > 0.5 and not is_korean_name(ctx.content)
    return not (belongs or names.is_place(ctx.content)) and needs_introducing(ctx.content, ctx.before, ctx.facts)


def _is_needed(ctx: ParenthesisContext) -> bool:
    """Whether a gloss is more than the plain definition of a known word: the article goes on to use it or its term."""
    if ctx.content.startswith(("옛 ", "구 ")) or ctx.takes_verb:
        return False
    says_more = "," in ctx.content or ctx.content.startswith(("현 ", "주로 ")) or any(map(str.isdigit, ctx.content))
    says_more = says_more or (ctx.content.endswith("법") and " " not in ctx.content)  # the name that a law is known by
    if ctx.token.quoted or ctx.host.isascii() or _is_spelt_out(ctx) or says_more or _is_used_again(ctx):
        return True
    if _defines_unknown_word(ctx):
        return True
    places, place = ctx.facts.article.places(ctx.host, in_compounds=True), ctx.facts.place
    is_key_term = sum(each != place for each in places) > 0 and not any(0 <= each < place for each in places)
    is_coinage = bool(ctx.title) and " " not in ctx.title
    is_known = [each.tag for each in morphemes(ctx.host)] == ["NNG"] and " " not in ctx.content
    is_known = is_known and not (ctx.follows_term and ctx.token.content[:1].isascii())
    return (is_key_term or is_coinage) and not is_known


def _defines_unknown_word(ctx: ParenthesisContext) -> bool:
    """A phrase after a word that no dictionary lists: 메자닌(채권과 주식의 중간 단계)."""
    if len(ctx.host) <= 2 or not ctx.host.isalpha() or ctx.content.count(" ") <= 1:
        return False
    if ctx.is_inside_name or ctx.is_listed or ctx.after.startswith(("-", "·")):
        return False
    is_made_of_words = all(len(each.form) > 1 and listed_as(each.form) for each in morphemes(ctx.host))
    return not is_made_of_words and (ctx.follows_term or names.is_unknown(ctx.host))


def _is_spelt_out(ctx: ParenthesisContext) -> bool:
    """소부장(소재·부품·장비)"""
    return ctx.host not in ctx.content and is_subsequence(ctx.host, ctx.content.partition(" ")[0])


def ends_in_noun(ctx: ParenthesisContext) -> bool:
    last = ctx.content.rpartition(" ")[2]
    return bool(last) and not last.endswith(("음", "함", "됨")) and (is_noun(last) or morphemes(last)[-1].is_nominal)


def names_it(chances: Chances) -> bool:
    return sum(chances[each] for each in _NAMING) > SURE


def is_definition(ctx: ParenthesisContext) -> bool:
    """Whether it is a noun with a clause that describes it, or says itself that it gives a meaning or a limit."""
    is_described = any(each.tag.endswith("ETM") for each in morphemes(ctx.content))
    return is_described or ctx.content.endswith((*MEANINGS[:-1], *LIMITS, *ESTIMATES))


def _fits_in_place(ctx: ParenthesisContext, chances: Chances) -> bool:
    """A word or two after a pause claim nothing. A sentence made of them would claim what no one has shown."""
    spaces = ctx.content.count(" ")
    if ctx.takes_verb or ctx.is_person or ctx.next_role or ctx.host.endswith(ROLES) or not ctx.follows_noun:
        return False
    if len(ctx.parts) > 1 or ctx.trailing or not ctx.takes_follow_up or not ends_in_noun(ctx):
        return False
    takes_its_part = not ctx.after.lstrip("’'").startswith((" ", ",", "·", "입니다"))
    is_event = chances[Relation.FACT] > SURE and ctx.content[-2:] in VERBAL_NOUNS
    is_fact = ctx.is_weighty or is_event or (spaces and sum(chances[each] for each in _NAMING) < 1 - SURE)
    is_of_person = chances[Relation.POST] + chances[Relation.AFFILIATION] > 1 - SURE or names.is_head(ctx.content)
    if takes_its_part and (is_of_person or is_fact or (ctx.follows_number and spaces)):
        return False
    if not spaces:
        return True
    return spaces < 3 - takes_its_part and not (names_it(chances) or ctx.is_listed or ctx.title or ctx.is_inside_name)


def _in_form(alike: list[ParenthesisContext], form: Form, chances: Chances) -> Treatment:
    ctx = alike[0]
    if form is Form.DELETED:
        return Treatment(Action.DELETE, _DELETED_AS[max(_DELETED_AS, key=chances.__getitem__)])
    if form is Form.RESTATED:
        is_same = chances[Relation.FACT] < 1 - SURE or len(ctx.parts) > 1 or ctx.is_listed
        return ctx.restate("referent") if is_same else ctx.keep(Action.APPOSE, "referent")
    if form is Form.ATTACHED:
        is_apart = ctx.content.startswith(("현 ", "옛 ")) or (ctx.content.endswith(" 등") and not ctx.in_series)
        is_other_name = ctx.stands_in_list and not ctx.in_series and chances[Relation.GLOSS] > chances[Relation.KIND]
        if is_apart or is_other_name:
            return ctx.restate("referent")
        is_in_phrase = ctx.is_listed or ctx.is_inside_name or ctx.is_inside_title or names.is_place(ctx.content)
        is_quoted_gloss = ctx.token.quoted and not is_in_phrase
        return ctx.keep(Action.APPOSE if is_quoted_gloss else Action.ATTACH, "referent")
    if ctx.host.isalpha() and ctx.after[:1] == " " and not (ctx.topic or ctx.trailing or " " in ctx.content):
        # Afterwards, nothing would say what one word is about.
        return Treatment(Action.DELETE, "gloss") if _allows(ctx, Form.DELETED) else ctx.keep(Action.APPOSE, "referent")
    if all(_fits_in_place(each, chances) for each in alike):
        if ctx.is_listed or ctx.is_inside_name:
            return ctx.keep(Action.ATTACH, "referent")
        is_same = chances[Relation.GLOSS] + chances[Relation.REFERENT] > SURE and not ctx.is_inside_title
        return ctx.restate("referent") if is_same else ctx.keep(Action.APPOSE, "referent")
    if " " in ctx.content and ctx.topic and phrases.last_tag(ctx.content) in ("EC", "EF") and not ends_in_noun(ctx):
        return ctx.say_of_host(link=Link.MEANS)  # a verb's ending cannot take the copula
    if not names_it(chances) or (
        " " not in ctx.content and (chances[Relation.GLOSS] < SURE or names.is_place(ctx.content))
    ):
        is_former = ctx.content.startswith("당시 ") and ctx.content.endswith(ROLES)
        return ctx.say_of_host(link=Link.WAS if is_former else Link.IS)
    if not ctx.term or ctx.is_weighty or ctx.content.endswith(MEANINGS):
        return ctx.follow(NOTE_AFTER, topic=ctx.term)
    is_term = bool(ctx.title) or ctx.follows_term
    if not ends_in_noun(ctx):
        return ctx.follow(NOTE_AFTER, topic=ctx.term, link=Link.MEANS if is_term and " " in ctx.content else Link.IS)
    defines = chances[Relation.GLOSS] > SURE and (is_term or ctx.content.count(" ") > 1)
    if defines and " " in ctx.content and ctx.content[-2:] not in VERBAL_NOUNS:
        return ctx.follow(NOTE_AFTER, topic=ctx.term)
    topic = ctx.host if _is_spelt_out(ctx) and not ctx.title else ctx.term if defines else ctx.topic
    return ctx.follow(NOTE_AFTER, topic=topic, link=Link.REFERS_TO)
