"""Which of the judge's choices are made, and which spots are flagged.

The judge learnt from text with a slip in most sentences, so its chances are far too high for news. Each kind of change
has its own bar, set on published news by the harm that a wrong change of that kind would do.
"""

import math
import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple

from pipeline.correct.analysis import analyse
from pipeline.correct.large.candidates import Case
from pipeline.correct.names import word_start
from pipeline.correct.repetition import is_repeated_word
from pipeline.correct.respelling import Respelling
from pipeline.correct.tagger.candidates import Candidate, Spot
from pipeline.correct.tagger.engine import edits_of
from pipeline.correct.tagger.taught import Taught, was_taught
from pipeline.edits import Edit, Flag, Proposal, Step
from pipeline.facts import Facts
from pipeline.korean.quotes import quotations


class Bar(NamedTuple):
    reason: str
    chance: float
    gain: float = -math.inf  # how much likelier the pretrained model must find the sentence, in nats


_TAUGHT = Bar("taught", 0.5)
_SPACING = Bar("spacing", 0.85)
_PLAIN = Bar("confirmed-spelling", 0.75)
_OBJECT_PARTICLE = Bar("grammar", 0.8, -1)
_LOST_ENDING = Bar("grammar", 0.65, 3)
_NEVER = Bar("grammar", math.inf)

# The judge, Kiwi and the pretrained model err in different places, so a respelling needs so many nats of them together.
_EVIDENCE_IF_AUDIBLE = 26.0  # Rare verbs and nicknames reach 25.
_EVIDENCE_IF_SILENT = 19.0  # A foreign name may sound like a noun and its particle.
_WEIGHT_OF_THE_JUDGE, _WEIGHT_OF_KIWI = 2.0, 0.5
_SUREST_CHANCE, _LARGEST_KIWI_GAIN = 0.998, 20.0  # so that no one of them decides alone
_LEAST_CHANCE_OF_A_RESPELLING = 0.7

_KIWI_GAIN_OVER_A_NON_WORD = 12.0  # Below it the letters may be a new noun, a foreign name or a rare ending.
_LEAST_KIWI_GAIN = 7.0

_SHORTEST_PROSE = 45  # characters

_FLAGGING_CHANCE = 0.39
_LEAST_CHANCE_OF_A_GUESS = 0.15  # In news, a doubted word with no likely mend is nearly always a rare one.
_ODDS_IN_NEWS = 0.08  # of a fault, as a share of the judge's odds
_HIGHEST_CHANCE = 0.7

_PARTICLES_OF_CASE = ("이", "가", "을", "를")
_ENDINGS = ("고", "며", "면", "겠", "려")
_VERBS_OF_REPORT = (
    *("말했", "말하", "밝혔", "전했", "덧붙였", "보고", "봤", "본다"),
    *(noun + verb for noun in ("판단", "주장", "설명", "강조", "전망", "생각") for verb in "하한했"),
)
_PARTICLE_ENDS = tuple("이가은는을를의에서로와과도만")
# The networks take the ending of a question or of a proverb for a slip: 무엇이 달라졌나.
_BEFORE_A_STOP = re.compile(r"[나가까라자고며함음][.?!…]|서다?[.]")
# And an ending or a particle that has taken in 는: 먹곤, 회의엔.
_CONTRACTIONS = frozenset(zip("곤긴진론엔선턴겐순", "고기지로에서터게수", strict=True))


@dataclass(frozen=True, slots=True)
class Ruling:
    """What the judge makes of a spot."""

    spot: Spot
    best: Candidate
    bar: Bar
    fault: float  # the chance that a listener would hear a fault here

    @property
    def edit(self) -> Edit:
        return Edit(self.spot.start, self.spot.end, self.best.text, Step.CORRECT, self.bar.reason)

    @property
    def needs_a_gain(self) -> bool:
        """A gain costs as much as reading three sentences, so few are asked for."""
        return self.best.chance >= self.bar.chance and self.bar.gain > -math.inf


def ruling_on(case: Case, weighed: Sequence[Candidate], facts: Facts, taught: Set[Taught]) -> Ruling:
    """The spot's candidates have the network's chances, and `weighed` has the judge's."""
    spot = case.spot
    own = spot.candidates[0]
    if own.text != spot.text and own.chance >= _TAUGHT.chance and was_taught(spot, taught):
        return Ruling(spot, own, _TAUGHT, own.chance)
    best = max(weighed[:-1] or weighed, key=lambda candidate: candidate.chance)
    fault = sum(each.chance for each in weighed if each.text == spot.text or _letters(each.text) != _letters(spot.text))
    change = Respelling.of(spot.sentence, Edit(spot.start, spot.end, best.text, Step.CORRECT, ""), facts)
    if change is None:
        return Ruling(spot, best, _NEVER, fault)
    if change.is_spacing:
        if change.word.new and is_repeated_word(spot.sentence, spot.start, facts):
            return Ruling(spot, best, _NEVER, 0)
        if not _needs_the_tagger(change):
            return Ruling(spot, best, _SPACING, 0)
        return Ruling(spot, Candidate(best.text, (best.chance + case.chosen.get(best.text, 0)) / 2), _SPACING, 0)
    if _only_looks_like_a_slip(change):
        return Ruling(spot, best, _NEVER, 0)
    if change.is_repeated:
        # A noun comes again with the same particle, which may be wrong in only one of its sentences.
        return Ruling(spot, best, _NEVER, fault if _changes_a_particle(change) else 0)
    return Ruling(spot, best, _bar(change, best.chance), fault)


def _needs_the_tagger(space: Respelling) -> bool:
    """Its rerankers know more of prose than the judge does, from Wikipedia's real corrections.

    The judge has learnt from talk that a word's first syllable is often a determiner. In news it may be a surname.
    """
    word = space.word
    frees_a_syllable = word.new == " " and word_start(word.before, len(word.left)) == len(word.left) - 1
    if frees_a_syllable and any(morpheme.tag in ("NNG", "NNP", "XR") for morpheme in word.new_morphemes()):
        return True
    return len(space.text) >= _SHORTEST_PROSE and space.text.endswith("다.")


def _only_looks_like_a_slip(change: Respelling) -> bool:
    word = change.word
    if (word.old, word.new) in _CONTRACTIONS and not word.right:
        return True
    # Speakers leave a particle out, and a quotation is never reworded.
    if not word.old and word.new in _PARTICLES_OF_CASE and _is_quoted(change):
        return True
    if not change.is_audible:
        return False
    # They also end a sentence as they like: 갑세다, 합니당.
    if not change.is_garbled and _is_quoted(change) and any(each.tag == "EF" for each in word.new_morphemes()):
        return True
    ends_the_sentence = _BEFORE_A_STOP.match(change.text, change.edit.end - 1)
    return bool(ends_the_sentence) and change.kiwi_gain < _KIWI_GAIN_OVER_A_NON_WORD


def _is_quoted(change: Respelling) -> bool:
    return any(start < change.edit.start < end for start, end in quotations(change.text))


def _bar(change: Respelling, chance: float) -> Bar:
    if change.is_garbled or not change.is_free:
        return _PLAIN
    if _marks_an_object(change):
        return _OBJECT_PARTICLE
    if _restores_an_ending(change):
        return _NEVER if _is_quoted(change) else _LOST_ENDING
    if _changes_a_particle(change):
        return _NEVER
    if change.is_audible and _may_be_right(change):
        return _NEVER
    chance = min(max(chance, _LEAST_CHANCE_OF_A_RESPELLING), _SUREST_CHANCE)
    of_the_judge = _WEIGHT_OF_THE_JUDGE * math.log(chance / (1 - chance))
    of_kiwi = _WEIGHT_OF_KIWI * min(change.kiwi_gain, _LARGEST_KIWI_GAIN)
    needed = _EVIDENCE_IF_AUDIBLE if change.is_audible else _EVIDENCE_IF_SILENT
    return Bar("confirmed-spelling", _LEAST_CHANCE_OF_A_RESPELLING, needed - of_the_judge - of_kiwi)


def _may_be_right(change: Respelling) -> bool:
    least = _KIWI_GAIN_OVER_A_NON_WORD if change.makes_a_noun else _LEAST_KIWI_GAIN
    return change.is_past_of_a_verb or change.kiwi_gain < least


def _restores_an_ending(change: Respelling) -> bool:
    """What makes a verb of a noun, or a report of a clause, adds no meaning: 강화면서, 늘었다 판단했다."""
    word = change.word
    if word.old:
        return False
    if word.new == "고":
        # Before any other verb, 다 may be short for 다가: 돈을 받았다 적발됐다.
        is_reported = change.phrase.right.lstrip().startswith(_VERBS_OF_REPORT)
        return word.left.endswith(("다", "라")) and not word.right and is_reported
    if word.new in ("라", "이라"):
        return word.left.endswith(("”", '"')) and word.right.startswith(("고", "며", "면서"))
    if word.new == "했":
        # After anything but an object or a report, 다 may be the copula: 첫 공개다.
        return word.right.startswith("다") and change.phrase.left.removesuffix(word.left).endswith(
            ("을 ", "를 ", "고 ")
        )
    # One syllable before an ending may be a verb already: 일겠다.
    if word.new != "하" or len(word.left) < 2 or not word.right.startswith(_ENDINGS):
        return False
    return "XSV" in analyse(word.after).tags_at(len(word.left))


def _marks_an_object(change: Respelling) -> bool:
    """A bare noun straight before its verb means the same with 을 or 를."""
    word, phrase = change.word, change.phrase
    if word.old or word.new not in ("을", "를") or word.right:
        return False
    following = analyse(phrase.after).over(len(phrase.left) + 1, len(phrase.after))
    is_a_noun_phrase = any(morpheme.tag == "ETN" for morpheme in following[:3])  # 표심 잡기
    return any(morpheme.tag in ("VV", "XSV") for morpheme in following[:2]) and not is_a_noun_phrase


def _changes_a_particle(change: Respelling) -> bool:
    """One well-formed particle for another, or for none, may change who did what."""
    phrase = change.phrase
    letters = (phrase.old or phrase.new).strip()
    morphemes = (phrase.old_morphemes() if phrase.old else []) + (phrase.new_morphemes() if phrase.new else [])
    return letters.endswith(_PARTICLE_ENDS) and all(morpheme.tag.startswith("J") for morpheme in morphemes)


def decide(sentences: int, rulings: Sequence[Ruling], gains: Mapping[Ruling, float]) -> list[Proposal]:
    edits: list[list[Edit]] = [[] for _ in range(sentences)]
    flags: list[list[Flag]] = [[] for _ in range(sentences)]
    for ruling in rulings:
        spot, best, bar = ruling.spot, ruling.best, ruling.bar
        if best.chance >= bar.chance and gains.get(ruling, math.inf) >= bar.gain:
            edits[spot.number] += edits_of(spot, best.text, 0, bar.reason)
        elif ruling.fault >= _FLAGGING_CHANCE and best.chance >= _LEAST_CHANCE_OF_A_GUESS:
            flags[spot.number].append(_flag(ruling))
    return list(map(Proposal, edits, flags))


def _flag(ruling: Ruling) -> Flag:
    odds = _ODDS_IN_NEWS * ruling.fault / max(1 - ruling.fault, 1e-4)
    has_a_guess = ruling.best.text != ruling.spot.text and ruling.best.chance > ruling.fault / 2
    text = f"{ruling.spot.text} → {ruling.best.text}" if has_a_guess else ruling.spot.text
    return Flag(Step.CORRECT, "possible-fault", text, round(min(odds / (1 + odds), _HIGHEST_CHANCE), 2))


def _letters(text: str) -> str:
    return text.replace(" ", "")
