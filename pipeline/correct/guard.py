"""What a correction may never do, whichever engine proposes it."""

import re
from collections.abc import Callable

from pipeline.correct import names
from pipeline.correct.ambiguity import is_ambiguous
from pipeline.correct.analysis import Change, Morpheme, analyse
from pipeline.correct.dialect import is_in_dialect
from pipeline.correct.house_style import is_house_style, is_permitted_either_way
from pipeline.correct.listed_names import is_a_listed_name
from pipeline.correct.respelling import Respelling
from pipeline.correct.vocabulary import respells_a_title, runs_into_a_noun
from pipeline.edits import Edit
from pipeline.facts import NO_FACTS, Facts
from pipeline.korean.hangul import END, START, is_syllable
from pipeline.korean.names import TITLES, Evidence

MOST_KEYS = 3
"""The largest respelling that no table lists and that changes the sound: one whole syllable."""

# In a word spelt as it sounds, Kiwi often finds a name by chance. A real one is never this much less likely.
_CHANCE_NAME_GAIN = 8.0

# What follows a firm in 업체 관계자 and 회사 대표, where its name might have stood.
_STAFF = ("관계자", "직원", "임원", *TITLES)
_LONG_PARTICLES = ("으로", "에서", "에게", "라", "이라")
_NOT_HANGUL = re.compile("[^가-힣ㄱ-ㅣ ]+")
# 3천200억 원, 5일: a digit, its multipliers and the first syllable of what it counts.
_QUANTITY = re.compile(r"\d[십백천만억조여]*(?:(?<!\d) )?[가-힣]?")
_COUNTING_WORD = re.compile("하루|이틀|사흘|나흘|닷새|엿새|열흘|보름|[첫둘셋넷]째|절반|[일이삼사오유칠팔구시]월")
_NUMERAL_SYLLABLE = re.compile("[일이삼사오육칠팔구십백천만억조두세네]")
_COUNTING_DETERMINERS = ("한", "두", "세", "네", "석", "넉", "스무", "한두", "두세", "서너", "첫")
_NEGATION = re.compile(f"않|없|못|아[니닌닐님닙]|(?:{START}|(?<=지))안")
_NEGATIVE_ADVERB = re.compile(f"{START}[안못]{END}")
_NEGATIVE_PREFIX = re.compile(f"{START}[불비무미부반]")


def guard(text: str, edit: Edit, facts: Facts = NO_FACTS) -> str | None:
    """Name the reason to refuse a correction, or return None."""
    case = Respelling.of(text, edit, facts)
    return next((reason for reason, refuses in _LIMITS if refuses(case)), None) if case else None


def _changes_more_than_hangul(case: Respelling) -> bool:
    """Digits, Latin letters, hanja and punctuation stay, and so do the spaces between them."""
    if case.drops_a_doubled_word:
        return False
    word = case.word
    touches_hangul = any(map(is_syllable, word.left[-1:] + word.old + word.new + word.right[:1]))
    return not touches_hangul or _NOT_HANGUL.findall(word.before) != _NOT_HANGUL.findall(word.after)


def _is_too_large(case: Respelling) -> bool:
    word = case.word
    adds_a_particle = not word.old and word.new in _LONG_PARTICLES and word.left[-1:].strip()
    if case.drops_a_repeat or adds_a_particle or not case.is_audible:
        return False
    if len(word.before) == len(word.after) == 1 and case.keys > 1:
        return True  # Too little of a one-syllable word would be left to say that it is the same word.
    is_whole_word = not (word.old.strip() and word.new.strip()) and not word.left[-1:].isalnum()
    return case.keys > MOST_KEYS or (is_whole_word and any(map(is_syllable, word.old + word.new)))


def _changes_a_number(case: Respelling) -> bool:
    if not case.is_audible:
        return False
    phrase = case.phrase
    if case.is_garbled:
        # 3웢 counts nothing, so its counter may be mended. A value is never guessed at.
        return bool(_NUMERAL_SYLLABLE.search(phrase.new) and _numerals(phrase.new_morphemes()))
    return (
        _QUANTITY.findall(phrase.before) != _QUANTITY.findall(phrase.after)
        or _COUNTING_WORD.findall(phrase.before) != _COUNTING_WORD.findall(phrase.after)
        or _numerals(phrase.old_morphemes()) != _numerals(phrase.new_morphemes())
    )


def _changes_polarity(case: Respelling) -> bool:
    """A negation never goes, and comes only out of its own misspelling: 업써, 없어."""
    word = case.word
    gained = len(_NEGATION.findall(word.after)) - len(_NEGATION.findall(word.before))
    if gained < 0:
        return case.is_free
    if not case.is_audible:
        return False
    if gained:
        return case.keys > 1 or bool(_NEGATIVE_ADVERB.search(word.after))
    prefixes_differ = _NEGATIVE_PREFIX.findall(word.before) != _NEGATIVE_PREFIX.findall(word.after)
    return prefixes_differ and (len(word.old) != len(word.new) or _is_one_word(word.old_morphemes()))


def _changes_a_signalled_name(case: Respelling) -> bool:
    """The words around it, or its own ending, show that this is a name."""
    text, start, end = case.text, case.edit.start, case.edit.end
    if case.drops_a_repeat and case.word.left.endswith(case.word.old):
        # Either copy may be the one that goes, and the first may end a name: 오정은은.
        start -= len(case.word.old)
    evidence = names.person_evidence(text, start)
    if evidence is Evidence.CERTAIN or names.is_in_title(text, start, end):
        return True
    # 하교길 학생 has the shape of a name and a title. For a listed change, Kiwi must find a name too.
    is_unlisted = case.is_free or case.is_agreement or (case.word.new == " " and not case.is_listed)
    if evidence is Evidence.TITLED and (is_unlisted or _holds_a_name(case.phrase)):
        return True
    if case.is_agreement:
        # What looks like a particle is the end of a name if it never changes.
        return is_syllable(text[start - 1]) and case.is_repeated
    if not (case.is_spacing or case.is_garbled) and names.is_in_quoted_title(text, start, end):
        return True
    is_introduced = names.is_introduced(text, start) and not (case.is_spacing or case.word.after.startswith(_STAFF))
    is_organisation = names.is_in_organisation(text, start)
    if case.is_garbled:
        # A firm may spell a phrase by ear on purpose: 머겄다식당.
        return (is_introduced or is_organisation) and not _is_all_nouns(case.word)
    if is_introduced:
        return True
    if case.is_listed:
        return (is_organisation and not _is_all_nouns(case.word)) or (not case.is_spacing and is_a_listed_name(case))
    if is_organisation:
        return True
    return not case.drops_a_repeat and (
        (evidence is not Evidence.NONE and _holds_a_name(case.phrase))
        or (case.is_free and names.has_its_original(text, end))
    )


def _changes_a_proper_noun(case: Respelling) -> bool:
    """Kiwi knows the old letters as a name, or does not know the new ones as an ordinary word."""
    if case.is_listed:
        return False
    phrase = case.phrase
    position = len(phrase.left)
    known_names = [m for m in phrase.old_morphemes() if m.tag == "NNP" and m.is_known and position < m.end]
    if not case.is_spacing and not case.drops_a_doubled_word and respells_a_title(case.word):
        return True
    if not case.is_free:
        return any(name.start < position for name in known_names)
    if (known_names and (case.is_audible or phrase.gain < _CHANCE_NAME_GAIN)) or runs_into_a_noun(case.word):
        return True
    if not case.is_audible or case.is_garbled:
        return not all(morpheme.is_known for morpheme in phrase.new_morphemes())
    return any(map(names.is_unlisted_name, phrase.new_morphemes()))


def _respaces_a_name(case: Respelling) -> bool:
    if not case.is_spacing:
        return False
    if case.word.old == " ":
        return names.adjoins_a_surname(case.text, case.edit.start)
    # In edited text two nouns joined by a particle are more often a name than a slip: 모두의주차장.
    tags = [morpheme.tag for morpheme in case.word.new_morphemes()]
    return case.word.left.endswith(("의", "와", "과")) and tags in (["JKG", "NNG"], ["JC", "NNG"])


def _changes_house_style(case: Respelling) -> bool:
    return case.is_spacing and is_house_style(case.text, case.word)


def _changes_a_permitted_spacing(case: Respelling) -> bool:
    return case.is_spacing and is_permitted_either_way(case.phrase) and not case.is_listed


def _changes_dialect(case: Respelling) -> bool:
    return is_in_dialect(case.text, case.edit.start)


def _holds_a_name(phrase: Change) -> bool:
    word = analyse(phrase.before).over(phrase.left.rfind(" ") + 1, len(phrase.left) + 1)
    return any(morpheme.tag == "NNP" or not morpheme.is_known for morpheme in word)


def _is_all_nouns(word: Change) -> bool:
    return all(morpheme.tag.startswith(("N", "X", "J")) for morpheme in word.new_morphemes())


def _numerals(morphemes: list[Morpheme]) -> list[str]:
    return [m.form for m in morphemes if m.tag == "NR" or (m.tag == "MM" and m.form in _COUNTING_DETERMINERS)]


def _is_one_word(morphemes: list[Morpheme]) -> bool:
    return len(morphemes) == 1 and morphemes[0].is_known and (len(morphemes[0].form) > 1 or morphemes[0].tag == "XPN")


_LIMITS: tuple[tuple[str, Callable[[Respelling], bool]], ...] = (
    ("changes-more-than-hangul", _changes_more_than_hangul),
    ("changes-house-style", _changes_house_style),
    ("changes-dialect", _changes_dialect),
    ("changes-polarity", _changes_polarity),
    ("changes-number", _changes_a_number),
    ("changes-too-much", _is_too_large),
    ("changes-name", _changes_a_signalled_name),
    ("changes-name", _changes_a_proper_noun),
    ("changes-name", _respaces_a_name),
    ("changes-permitted-spacing", _changes_a_permitted_spacing),
    ("doubtful-correction", is_ambiguous),
)
