"""Names that are said as a whole: those whose reading the article gives, and those in acronyms.txt and names.txt."""

import re
from collections import defaultdict

from pipeline.facts import Facts
from pipeline.korean.numerals import amount_at
from pipeline.korean.transliteration import sounds_like
from pipeline.speak.context import text_before
from pipeline.speak.letters.english import NAMES, is_listed, say_word
from pipeline.speak.numbers.counters import is_counted
from pipeline.speak.reading import UNREAD, Reading, gap_or_figure, matching
from pipeline.speak.tables import pairs

# Up to four words, and the places in them where a name may end
_WORDS = re.compile(r"[A-Za-z\d][A-Za-z\d&.+/'·-]{0,30}(?: [A-Za-z\d][A-Za-z\d&.+/'-]{0,30}){0,3}")
_NAME_END = re.compile(r"[A-Za-z](?![A-Za-z])|\d(?![.,·+=]?\d|[A-Za-z%])|\.(?! ?$)")


def _by_ending() -> dict[str, list[tuple[str, str]]]:
    """For the 1 of 뉴스1: the Hangul before it, and its own part of the reading."""
    endings = defaultdict(list)
    for written, spoken in pairs("names.txt").items():
        hangul = written[: next(index for index, char in enumerate(written) if char.isascii() and char != " ")]
        endings[written.removeprefix(hangul)].append((hangul, spoken.removeprefix(hangul)))
    return dict(endings)


AFTER_HANGUL = _by_ending()


def whole_name(text: str, start: int, facts: Facts) -> Reading | None:
    """The longest name that starts here: ASEZ after ASEZ(아세즈), K-ICS, 29CM, and the IN of 시사IN."""
    words = _WORDS.match(text, start)
    if words and words[0].isdigit() and words[0] not in AFTER_HANGUL:
        return None
    for end in reversed([end.end() for end in _NAME_END.finditer(text, start, words.end() + 2)] if words else []):
        written = text[start:end]
        listed = (spoken for hangul, spoken in AFTER_HANGUL.get(written, ()) if text.endswith(hangul, 0, start))
        spoken = next(listed, None) or (None if written.isalpha() else NAMES.get(written))
        if given := _given(written, facts):
            return Reading(end, given, "given-reading", reworded=True)
        if spoken and not (written[-1].isdigit() and _runs_on(text, end)):
            space = "" if written[-1].isalpha() else gap_or_figure(text, end)
            return Reading(end, spoken + space, "name", reworded=True)
    return None


def _runs_on(text: str, end: int) -> bool:
    """Whether a name's last digit is the start of an amount: 뉴스1위, USD1억."""
    amount = amount_at(text, end - 1)
    return is_counted(text, end) or (amount is not None and amount.end > end)


def _given(written: str, facts: Facts) -> str | None:
    """Not for the A of A(여), a listed word, or a reading that skips the first word, as 에이전트(AI agent) does."""
    spoken = facts.article.readings.get(written) if len(written) > 1 and written[0].isalpha() else None
    if not spoken or (is_listed(written) and not written.isupper()):
        return None
    return None if sounds_like(written.replace("-", " ").partition(" ")[2], spoken) else spoken


@matching("(?<=[가-힣])[A-Za-z][a-z]{2,20}(?:[ -][A-Za-z][a-z]{1,20}){0,5}(?![A-Za-z])")
def repeated_name(text: str, match: re.Match[str]) -> Reading | None:
    """Letters that touch Hangul and spell it again are not said: 나쿠루Nakuru, 나쿠루 호수Lake Nakuru."""
    latin = re.findall("[A-Za-z]+", match[0])
    hangul = re.findall("[가-힣]+", text_before(text, match.start()))[-len(latin) - 1 :]
    if any(sounds_like(match[0], "".join(hangul[first:])) for first in range(len(hangul))):
        return Reading(match.end(), "", "latin", reworded=True)
    # The other words translate theirs, or the Hangul leaves them out.
    is_in_part = len(latin) > 1 and any(_spells(word, each) for word in latin for each in hangul)
    return Reading(match.end(), "", "latin", UNREAD, reworded=True) if is_in_part else None


def _spells(latin: str, hangul: str) -> bool:
    """A short word is spelled again only if it is read the same, since few consonants match by chance."""
    return len(latin) > 2 and (say_word(latin)[0] in hangul if len(latin) < 4 else sounds_like(latin, hangul))
