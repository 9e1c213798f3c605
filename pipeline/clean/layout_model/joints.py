"""The chance that a subhead ends at a place where no line break is left.

The network sees a few sentences, and knows few words. What the dictionary and the whole article say is added to
its log-odds. The weights were set on real articles.
"""

import math
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from pipeline import tables
from pipeline.clean.guard import HEADING_MARKS
from pipeline.clean.layout_model.grammar import (
    LEADING_ON,
    ends_headline,
    may_be_heading,
    names_actor_first,
    names_person,
    names_place,
    names_subject,
    opens_paragraph,
    quotes_bare_name,
    repeats_actor,
    sets_scene,
)
from pipeline.clean.layout_model.labels import Kind
from pipeline.clean.layout_model.runtime import POSSIBLE_START, Span
from pipeline.clean.lines import is_clause, is_two_part_headline
from pipeline.korean.morphemes import morphemes
from pipeline.korean.names import PERSON, SURNAME, TITLE, TITLES
from pipeline.korean.sentence_endings import has_final_ending, has_stop, is_past_or_formal, may_bind

# How far to each side of a joint words are analysed
REACH = 10
LONGEST_SUBJECT = 30
ECHO_REACH = 100
LONGEST_HEADLINE = 80
ARTICLE_REACH = 3000

_MARK = re.compile(r"[◆◇■◈━①-⑳❶-❿➊-➓\U0001f300-\U0001faff]|\(?\d\d?[.)]\D")

_LIKELY, _SURE, _SURE_START = 0.3, 0.9, 0.98
_MOST_PIECES = 3
_PLAIN_START = 0.82
# The network's certainty beyond this says little about real text.
_MOST_LOG_ODDS = 6.0
# Between two words, what is in doubt is mostly the place of the cut.
_SHARE_OF_START = 0.7
# What each sign adds to the log-odds
_AT_TOP, _MARKED, _HABIT, _PUNCTUATED, _NO_WORD = 0.5, 0.7, 0.5, 0.7, 1.0
_TWO_PARTS, _FINISHED, _AFTER_NAME, _AFTER_ACTION = 1.2, 1.0, 1.5, 0.8
_OPENS_WITH_ECHO, _SAME_OPENING, _ECHOES = 1.7, 3.0, 0.7
_MAY_BE_COMPOUND, _SHORT, _SPACED, _HAS_TOPIC, _LOST_NAME, _IN_WORD = -0.4, -1.2, -1.5, -1.0, -1.5, -2.5
_IN_SERIES, _HEADS_PARAGRAPH, _VERB_FOLLOWS = 1.0, 2.0, -1.5
_ENDS_AND_OPENS, _OPENS_AND_ENDS_HEADLINE, _OPENS, _SHORT_SECOND_PART = 2.5, 2.0, 1.4, 2.2
_AT_SPACE = 2
# The signs against a cut seldom outweigh these log-odds, so grammar is not asked.
_BEYOND_DOUBT = 6.0
_FEWEST_SPACES, _MOST_SPACES_AFTER_ELLIPSIS = 2, 4

_CLOSED = tuple('”"?!=]>')
_TOPIC = re.compile(r"(?:\S+ )?\w+[^\W하되있없][은는] [^…]*$")
# A title whose bearer is not named before it: 부장|판사는, 가람당 의원은, 채씨(55)
_NAMELESS = re.compile(
    rf"(?!{PERSON} |{SURNAME} ?(?:전 )?(?:{TITLE}|모 ?씨))(?:\S+ ){{0,3}}\S*?(?:{TITLE}[은는] |씨\()"
)
_INFLECTIONS = ("J", "E", "XS", "VCP")
_ENDS_CLAUSE = ("EC", "EF")
_OPENS_WORD = ("NP", "MA", "MM", "VV", "VA")
_OPENING_MARKS = "'\"‘“[<◆◇■▲"
_CONJUNCTION = re.compile(
    rf"{tables.one_of(tables.words('pipeline.clean', 'conjunctions.txt'))}[ ,]|하(?<=로하)지만[ ,]"
)
_LONGEST_QUESTION = 40
_QUOTES = ("'", '"')


class Joints:
    def __init__(self, text: str, spans: Sequence[Span], series: set[Span]) -> None:
        self._text, self._series = text, series
        sure = [
            (span.start, text[span.end : after.start])
            for before, span, after in zip(spans, spans[1:], spans[2:], strict=False)
            if span.furniture is Kind.SUBHEAD and min(span.chance, after.start_chance, 1 - after.chance) > _SURE
            if before.chance < _SURE
        ]
        self._story_start = next((span.start for span in spans if span.chance < _SURE), 0)
        self._sure = dict(sure)
        self._habits = Counter(self._sure.values())
        self._chances: dict[tuple[Span, Span], float] = {}

    def chance(self, head: Span, after: Span) -> float:
        if (head, after) not in self._chances:
            self._chances[head, after] = self._chance(head, after)
        return self._chances[head, after]

    def _chance(self, head: Span, after: Span) -> float:
        words, gap = self._text[head.start : head.end], self._text[head.end : after.start]
        rest = self._text[after.start : min(after.end, after.start + LONGEST_SUBJECT)]
        share = _SHARE_OF_START if words[-1].isalnum() else 0.5
        odds = (1 - share) * _log_odds(head.chance) + share * _log_odds(after.start_chance)
        odds += _MARKED if _MARK.match(words) else _SHORT * (words.count(" ") < 2)
        odds += _AT_TOP * (head.start < self._story_start)
        # The article's other subheads are joined in the same way.
        odds += _HABIT * (self._habits[gap] > (head.start in self._sure)) + _SPACED * bool(gap)
        odds += self._by_style(head, after)
        if odds < _BEYOND_DOUBT and not (has_stop(words) or self._recurs(head.end)):
            odds += _by_grammar(words, gap, rest)
        odds += _HEADS_PARAGRAPH * (not gap and self._heads_paragraph(head, words, rest))
        if words.endswith(_CLOSED) or not (gap or words[-1].isalnum()):
            # Only a particle is glued to a quoted name, and `may_cut` looks for that.
            ends_name = words[-1] in "'’" and words[-2:-1].isalnum() and not gap and rest[0].isalnum()
            odds += _PUNCTUATED + _AFTER_NAME * ends_name
        elif odds > 0:
            odds += _HAS_TOPIC * bool(_TOPIC.match(words)) + _LOST_NAME * bool(_NAMELESS.match(rest))
            if gap:
                odds += _FINISHED if _ends_as_headline(words) else _by_next_word(rest[:REACH])
            elif words[-1].isalpha():
                odds += _by_dictionary(words[-REACH:], rest[:REACH]) + _IN_WORD * self._recurs(head.end)
        return 1 / (1 + math.exp(-odds))

    def _heads_paragraph(self, head: Span, words: str, rest: str) -> bool:
        """Whether it has a subhead's place and shape, and what is glued to it is the second half of no compound."""
        if not (words[-1].isalpha() and opens_paragraph(self._text, head.start) and may_be_heading(words)):
            return False
        is_echo = rest[:2].isalpha() and f" {rest[:2]}" in f" {words}" and not words.endswith(rest[:2])
        is_name = names_person(rest) or names_subject(rest) or names_place(rest)
        return is_echo or (is_name and not words.endswith(LEADING_ON))

    def with_whole_heads(self, spans: Sequence[Span]) -> list[Span]:
        """Join the pieces of a subhead that the network was in doubt about, where only the whole has a sure end."""
        whole: list[Span] = []
        for span, after in pairwise(spans):
            follows_piece = whole and whole[-1].chance > POSSIBLE_START and self._runs_on(whole[-1], span)
            whole.append(span)
            # A single word may be the sentence's first.
            is_piece = follows_piece and span.start_chance < _SURE_START and " " in self._text[span.start : span.end]
            if is_piece and self._runs_on(span, after):
                self._join_last(whole, after)
        return [*whole, *spans[-1:]]

    def _join_last(self, spans: list[Span], after: Span) -> None:
        head = last = spans[-1]
        for count, piece in enumerate(spans[-2 : -_MOST_PIECES - 1 : -1], 2):
            share = (piece.end - piece.start) / (head.end - piece.start)
            following = spans[1 - count]
            if not self._runs_on(piece, following) or self.chance(piece, following) > _SURE:
                return
            head = piece._replace(end=head.end, chance=share * piece.chance + (1 - share) * head.chance)
            is_head = piece.furniture is Kind.SUBHEAD and head.chance > _LIKELY
            if is_head and head.end - head.start <= LONGEST_HEADLINE and self.chance(head, after) > _SURE:
                if self.chance(last, after) <= _SURE:
                    spans[-count:] = [head]
                return

    def _runs_on(self, span: Span, after: Span) -> bool:
        return self._text[span.end - 1] not in ".?!" and "\n" not in self._text[span.end : after.start]

    def _by_style(self, head: Span, after: Span) -> float:
        """Signs that there is a subhead. They do not say where it ends, which at a space must be plain without them."""
        words, is_glued = self._text[head.start : head.end], head.end == after.start
        # A question is answered in its own words.
        if len(words) > LONGEST_HEADLINE or has_stop(words) or self._recurs(head.end):
            return 0
        has_ended = is_glued or _ends_as_headline(words) or words.endswith(_CLOSED)
        if not has_ended and (after.start_chance < _PLAIN_START or may_bind(words)):
            return 0
        sentence = self._text[after.start : min(after.end, after.start + ECHO_REACH)]
        echo = 0 if is_clause(words) else _by_echo(words, sentence, is_glued)
        return max(_TWO_PARTS * is_two_part_headline(words), echo) + _IN_SERIES * (has_ended and head in self._series)

    def _recurs(self, joint: int) -> bool:
        """Whether the article has the letters on both sides of the joint together elsewhere: 이자|이익."""
        letters = self._text[joint - 2 : joint + 2]
        return letters.isalpha() and self._text.count(letters, max(joint - ARTICLE_REACH, 0), joint + ARTICLE_REACH) > 1


def with_missed_heads(text: str, spans: Sequence[Span]) -> list[Span]:
    """Make sure of a joint before a word that only opens sentences (둑 보강이 먼저|그러나), and of other plain ones."""
    found = list(spans)
    for joint in (each.start() for each in _CONJUNCTION.finditer(text) if text[each.start() - 1].isalpha()):
        place = bisect_left(found, (joint,)) - 1
        if place >= 0 and _is_head_of_conjunction(text, found[place].start, joint):
            # The network may have seen a start here too, and doubted it.
            head, rest = found[place], found[place] if joint < found[place].end else found.pop(place + 1)
            found[place : place + 1] = _sure_joint(head._replace(end=joint), rest._replace(start=joint), Kind.SUBHEAD)
    for place, (head, rest) in enumerate(pairwise(found)):
        if head.end == rest.start and text[head.end - 1] != "." and (kind := _plain_kind(text, head, rest)):
            found[place : place + 2] = _sure_joint(found[place], rest, kind)
    return found


def _sure_joint(head: Span, rest: Span, kind: Kind) -> tuple[Span, Span]:
    return head._replace(furniture=kind, chance=1.0), rest._replace(start_chance=1.0)


def _is_head_of_conjunction(text: str, start: int, joint: int) -> bool:
    """After an object 하지만 is a verb that lost its space: 완공을 목표로|하지만"""
    words = text[start:joint]
    is_head = opens_paragraph(text, start) and words[-2:].isalpha() and may_be_heading(words)
    return is_head and not (text[joint] == "하" and ("을 " in words or "를 " in words))


def _plain_kind(text: str, head: Span, after: Span) -> Kind | None:
    """A plain question above a polite paragraph (…안 된다?), or a picture's name: 하도윤 군수|서가을 의원은"""
    words, rest = text[head.start : head.end], text[after.start : after.end]
    is_question = words.endswith("다?") and len(words) <= _LONGEST_QUESTION and rest.endswith("니다.")
    is_name = words.endswith(TITLES) and words.count(" ") <= 2 and names_person(words) and names_person(rest)
    kind = Kind.SUBHEAD if is_question else Kind.CAPTION if is_name else None
    return kind if kind and opens_paragraph(text, head.start) else None


def with_quotes_paired(text: str, spans: Sequence[Span]) -> list[Span]:
    """A straight quotation mark at a joint may be on the wrong side of it: 남은 '과제|'정부는."""
    paired: list[Span] = []
    for span in spans:
        # The network was in doubt between the mark's two sides.
        if len(paired) > 1 and paired[-1].end == span.start and text[paired[-1].start : span.start] in _QUOTES:
            mark = paired.pop()
            span = span._replace(start=mark.start, start_chance=max(mark.start_chance, span.start_chance))
        paired.append(span)
    for place, shift in list(_stray_quotes(text, paired)):
        head, after = paired[place : place + 2]
        paired[place : place + 2] = head._replace(end=head.end + shift), after._replace(start=after.start + shift)
    return paired


def _stray_quotes(text: str, spans: Sequence[Span]) -> Iterator[tuple[int, int]]:
    for place, (head, after) in enumerate(pairwise(spans)):
        if head.end == after.start and head.chance > max(after.chance, POSSIBLE_START):
            for shift, mark in ((1, text[head.end]), (-1, text[head.end - 1])):
                is_odd = mark in _QUOTES and text.count(mark, head.start, head.end) % 2
                if is_odd and _are_long(head, after):
                    yield place, shift
                    break


def _are_long(*spans: Span) -> bool:
    return all(span.end - span.start > 2 for span in spans)


def _ends_as_headline(words: str) -> bool:
    """With a verb, as a sentence that lost its stop does too, though that is mostly in the past tense."""
    return has_final_ending(words) and (not is_past_or_formal(words) or is_two_part_headline(words))


def _by_grammar(words: str, gap: str, rest: str) -> float:
    """A headline's last word seldom stands before a sentence's first. Each alone is common between two words."""
    if words.count(" ") < _FEWEST_SPACES + bool(gap) or len(words) > LONGEST_HEADLINE:
        return 0
    # A space stands between any two words, so the network is less sure there and a sign must add more.
    weight = _AT_SPACE if gap else 1
    is_scene, is_headline = sets_scene(words, rest), is_two_part_headline(words)
    is_fresh = is_scene or names_person(rest) or rest[0] == "#"
    opens_sentence = is_fresh or repeats_actor(words, rest) or names_subject(rest) or (not gap and names_place(rest))
    if opens_sentence or words.startswith(HEADING_MARKS) or names_actor_first(words):
        may_be_headline = is_headline or not (gap and is_clause(words))
        if quotes_bare_name(words) or (may_be_headline and ends_headline(words)):
            return weight * (_ENDS_AND_OPENS if opens_sentence else _OPENS_AND_ENDS_HEADLINE)
    opens = is_scene and not (may_bind(words) or has_final_ending(words) or ":" in words) if gap else is_fresh
    return weight * _OPENS * opens + _SHORT_SECOND_PART * (is_headline and _has_short_second_part(words))


def _has_short_second_part(words: str) -> bool:
    """One that is long, has particles or goes on after a headline's last word has taken in words of the sentence."""
    second = words.replace("...", "…").rpartition("…")[2].strip()
    if not 0 < second.count(" ") <= _MOST_SPACES_AFTER_ELLIPSIS or is_clause(second) or "의 " in second:
        return False
    return not may_bind(second.removesuffix("도")) and (
        ends_headline(second) or not ends_headline(second.rpartition(" ")[0])
    )


def _by_echo(words: str, sentence: str, is_glued: bool) -> float:
    """A paragraph takes up the words of its subhead, and a sentence seldom says its own first words again."""
    stems = [word.lstrip(_OPENING_MARKS)[:2] for word in words.replace("…", " ").split()]
    echoes = {stem for stem in stems if len(stem) == 2 and stem.isalpha() and f" {stem}" in f" {sentence}"}
    # A phrase that is said again with its 의 is the second of a pair: 산 너머의 마을과 강 |너머의 들.
    first = sentence.partition(" ")[0]
    if first[:2] in echoes and first[:2] in stems[:-1] and not (first.endswith("의") and first in words):
        return _SAME_OPENING if is_glued and first[:2] == stems[0] else _OPENS_WITH_ECHO
    return _ECHOES * (len(echoes) > 1)


def _by_next_word(right: str) -> float:
    """For a cut before a conjunction, and against one before a verb, which the words before it belong to."""
    tag = next((each.tag for each in morphemes(right)), "")
    return _NO_WORD if tag == "MAJ" else _VERB_FOLLOWS * tag.startswith(("VV", "VX"))


def _by_dictionary(left: str, right: str) -> float:
    """Against a cut inside a word (대응|책은), and for one where no word can go on (늘어|정부는, 과제|그러나)."""
    alone, joined = morphemes(left)[-1], morphemes(left + right)
    after = next((each for each in joined if each.end > len(left)), joined[-1])
    start = after.end - len(after.form)
    if start < len(left):
        # A reading that breaks up the last word is the dictionary's mistake: 선|정경|남.
        return _IN_WORD * (start <= len(left) - len(alone.form))
    if after.tag.startswith(_INFLECTIONS):
        return _IN_WORD
    has_ended = all(each.tag.rpartition("+")[2] in _ENDS_CLAUSE for each in (alone, joined[joined.index(after) - 1]))
    # The copula with an ending spells many nouns: 이자, 이고.
    has_ended = has_ended and all(each.tag != "VCP" for each in morphemes(left)[-2:])
    # A date, but not the rest of one, nor a year of birth after its sign of the zodiac
    unit = right[len(after.form) :][:2] if after.tag == "SN" else ""
    is_dated = unit.startswith(("년", "월", "일")) and unit != "년생" and left[-1] not in "년월"
    if has_ended or is_dated or (after.tag.startswith(_OPENS_WORD) and len(after.form) > 1):
        return _NO_WORD + _AFTER_ACTION * (alone.meaning == "행위")
    # A headline ends in a noun of action, which a name seldom follows in a compound: 지원|가람군은.
    if alone.meaning == "행위" and after.tag == "NNP" and len(after.form) > 1:
        return _AFTER_ACTION
    # Any two nouns can make a compound, and one of a single syllable seldom opens a paragraph.
    return _MAY_BE_COMPOUND * alone.is_nominal * after.is_nominal * (2 if len(after.form) == 1 else 1)


def _log_odds(chance: float) -> float:
    least = 1 / (1 + math.exp(_MOST_LOG_ODDS))
    chance = min(max(chance, least), 1 - least)
    return math.log(chance / (1 - chance))
