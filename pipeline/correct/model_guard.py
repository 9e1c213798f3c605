"""Holds back a model's changes to words that may be right as they stand.

A model learns from text with a fault in most sentences, and so takes a rare word for a slip of a common one: 공언 for
공원. Published news has few slips and many rare words.
"""

import math

from pipeline.correct.ambiguity import has_another_mend
from pipeline.correct.analysis import Change
from pipeline.correct.guard import guard
from pipeline.correct.house_style import is_conversation
from pipeline.correct.names import THIS
from pipeline.correct.respelling import Respelling
from pipeline.correct.vocabulary import respells_a_coinage, respells_a_noun
from pipeline.edits import Edit
from pipeline.facts import Facts
from pipeline.korean.quotes import QUOTATION_MARKS

# How much likelier Kiwi must find the phrase, in nats. These were set on published news, where few words are slips.
_LEAST_GAIN = 8.0
_LEAST_AUDIBLE_GAIN = 13.0  # Rare but right forms of verbs gain up to 12: 한합니다.
_LEAST_GAIN_FOR_A_NOUN = 12.0
_LEAST_GAIN_FOR_A_NEW_NOUN = 18.0  # one that the article lacks. A word that no dictionary has may be a rare noun.
_LEAST_GAIN_OVER_A_NOUN = 16.0
_LEAST_CONFIRMED_GAIN_OVER_A_NOUN = 14.0
_GAIN_OF_A_SYLLABLE = 6.0  # Any phrase gains by being shorter.

# Standing alone, these may be words and not particles that a space has split off: 은 시세, 도 예산, 만 65세.
# Only a rule closes the space before 데, which is a noun far more often than the end of 는데.
_ALSO_WORDS = ("은 ", "도 ", "만 ", "데")
# Only the meaning tells these endings apart: 가든 and 가던, 먹으러 and 먹어, and the question 있나 from 있다.
_ENDINGS_ALIKE = ({"든", "던"}, {"러", "어"}, {"나", "다"}, {"나", "아"}, {"가", "다"})


def check(text: str, edit: Edit, facts: Facts) -> str | None:
    """Name the reason to refuse a model's edit, or return None. The step's own guard is asked too."""
    case = Respelling.of(text, edit, facts)
    # What an operator's own corrections taught is wanted, however often the article has it.
    is_doubtful = case is not None and edit.reason != "taught" and _is_doubtful(case)
    return "doubtful-correction" if is_doubtful else guard(text, edit, facts)


def _is_doubtful(case: Respelling) -> bool:
    if case.is_spacing:
        if case.word.old != " ":
            return _may_cut_a_name(case)
        return bool(THIS.match(case.text, case.edit.end) or case.text.startswith(_ALSO_WORDS, case.edit.end))
    # A writer who gives the usual spelling in parentheses chose the other on purpose: 리용(이용).
    if case.is_repeated or f"({case.word.after.partition('(')[0]})" in case.word.right:
        return True
    if has_another_mend(case) or _drops_an_initial(case) or _touches_a_coinage(case):
        return True
    if case.is_garbled or _is_confirmed(case):
        return False
    if case.is_audible and case.is_past_of_a_verb:
        return True
    return {case.word.old, case.word.new} in _ENDINGS_ALIKE or case.kiwi_gain < _least_gain(case)


def _may_cut_a_name(space: Respelling) -> bool:
    """A given name may be any noun of two syllables, and the surname 이 then looks like "this": 이하늘."""
    word = space.word
    is_after_a_surname = word.left.lstrip(QUOTATION_MARKS) == "이" and not is_conversation(space.text)
    return is_after_a_surname and any(m.tag in ("NNG", "NNP", "XR") and len(m.form) == 2 for m in word.new_morphemes())


def _touches_a_coinage(case: Respelling) -> bool:
    """A word that is one letter from a coinage is more often a pun on it than a slip."""
    word = case.word
    backwards = Change(word.left, word.new, word.old, word.right)
    return not case.is_garbled and (respells_a_coinage(word) or (case.is_audible and respells_a_coinage(backwards)))


def _drops_an_initial(case: Respelling) -> bool:
    """A consonant that opens a word stands for a name that is withheld: ㄱ기자, ㄴ아무개."""
    return "ㄱ" <= case.word.old[:1] <= "ㅎ" and not case.word.left[-1:].isalnum()


def _is_confirmed(case: Respelling) -> bool:
    """The large corrector has weighed it in its whole sentence.

    That model too takes a rare noun for a slip, so there Kiwi must agree.
    """
    if case.edit.reason != "confirmed-spelling":
        return case.edit.reason == "grammar"
    return not respells_a_noun(case.word) or case.kiwi_gain >= _LEAST_CONFIRMED_GAIN_OVER_A_NOUN


def _least_gain(case: Respelling) -> float:
    if not respells_a_noun(case.word):
        if not case.is_audible:
            return _LEAST_GAIN
        shortening = _GAIN_OF_A_SYLLABLE * max(len(case.word.old) - len(case.word.new), 0)
        if not case.makes_a_noun:
            return _LEAST_AUDIBLE_GAIN + case.keys
        is_in_the_article = case.mended_noun and case.facts.article.places(case.mended_noun, in_compounds=True)
        return (_LEAST_GAIN_FOR_A_NOUN if is_in_the_article else _LEAST_GAIN_FOR_A_NEW_NOUN) + case.keys + shortening
    # A noun and its particle, spelt as they sound, often make a rare noun by chance: 사시를 for 사실을.
    if not case.is_audible and len(case.word.old) > 1:
        return _LEAST_GAIN_FOR_A_NOUN
    # One noun fits wherever another does, so the gain would show only which of them is commoner: 체공, 제공.
    return math.inf if case.makes_a_noun else _LEAST_GAIN_OVER_A_NOUN
