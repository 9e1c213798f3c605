"""Whether a listener must hear a short form beside its full name. The rules and the guard both ask."""

from functools import cache

from pipeline.agreement import as_said, last_syllable
from pipeline.facts import HEADLINE, Facts, is_subsequence
from pipeline.korean.names import ROLES
from pipeline.korean.quotes import QUOTATION_MARKS
from pipeline.korean.transliteration import sounds_like
from pipeline.restyle import lexicon

FAMILIAR = lexicon.words("familiar_acronyms.txt")
# In words
_LONGEST_NAME = 5


def needs_introducing(short: str, before: str, facts: Facts) -> bool:
    """Whether the article uses the name by itself, has not explained it yet, and it sounds unlike the words before."""
    # English in small letters that recurs is part of a cited title, and no name of the article's.
    if len(short) < 2 or short in ROLES or (short.isascii() and short.islower()):
        return False
    if not _is_used(short, before, facts) or was_explained(short, facts):
        return False
    words = [word.strip(QUOTATION_MARKS + "《》〈〉<>") for word in before.split()[-_LONGEST_NAME:]]
    host = "".join(words[-1:])
    # 가람 장학 재단(이하 가람) needs no introduction, since the listener has just heard the word.
    ending = f" {short} " if short.isascii() else f"{short} "
    if host.endswith(short) or (short.isascii() and short in host) or ending in f" {' '.join(words)} ":
        return False
    # The reading of SW is 소프트웨어 itself.
    is_read_as_host = short.isascii() and _end_of_name(short[-1]) != last_syllable(short) == host[-1:]
    return not (is_read_as_host or short in facts.article.readings or is_reading(host, short))


def was_explained(short: str, facts: Facts) -> bool:
    alias = facts.article.aliases.get(short)
    return alias is not None and HEADLINE < alias.place < facts.place


def is_reading(hangul: str, latin: str) -> bool:
    """Whether the Hangul is the sound of the word in Latin letters, or the names of its letters: 케이티."""
    if not latin.isascii():
        return False
    letters = "".join(_end_of_name(letter) for letter in latin.upper() if letter.isalpha())
    return (0 < len(hangul) <= 3 * len(letters) and is_subsequence(letters, hangul)) or sounds_like(latin, hangul)


def _is_used(short: str, before: str, facts: Facts) -> bool:
    uses, place = facts.article.uses(short), facts.place
    # An acronym that is said as a word is often written so later. A short one may sound like any word: EU, 이유.
    if len(short) > 3 and short.isascii() and short.isupper() and (said := as_said(short)) not in before:
        uses += tuple(each for each in facts.article.uses(said) if each > place)
    # An unfamiliar acronym that came earlier was not explained there.
    came_before = short.isupper() and short not in FAMILIAR and any(each < place for each in uses)
    is_later_in_sentence = place in uses and short not in before
    return came_before or is_later_in_sentence or HEADLINE in uses or any(each > place for each in uses)


@cache
def _end_of_name(letter: str) -> str:
    return last_syllable(letter) or ""
