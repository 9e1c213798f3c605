"""What an article says as a whole: its names, its aliases, the readings that it gives, and where its words recur.

Steps change one sentence at a time, and ask these facts about the rest. The facts come from the headline and the
sentences as the reporter wrote them, so every step sees the same ones. Each is worked out when it is first asked for.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from pipeline.immutable import immutable
from pipeline.korean.brackets import CLOSING_PARENTHESES, OPENING_PARENTHESES
from pipeline.korean.hangul import is_syllable
from pipeline.korean.names import TITLES, looks_like_name
from pipeline.korean.particles import ends_word
from pipeline.korean.transliteration import sounds_like

HEADLINE = -1
"""The headline's place. Sentences count from 0."""

_LONGEST_NAME = 60
_MOST_WORDS_IN_A_NAME = 4
# Words are looked for in this much of an article, so that a search in a huge one takes a bounded time.
_LONGEST_SEARCHED = 100_000
_QUOTES = "'\"‘’“”「」『』〈〉《》"
# (이하 같다), (이하 현지시간)
_NO_NAMES = ("같다", "동일", "생략", "시간", "시각", "기준")
_TOKEN = re.compile(r"[가-힣]+|[A-Za-z0-9]+|[一-鿿]+")
_PARENTHESIS = re.compile(r"\(([^()]{1,80})\)")
# A word that may be a name, and the word after it or after its 전
_WORD_AND_NEXT = re.compile(r"(?<![가-힣])([가-힣]{2,7}?[^\W는을를에의씨])(?=(?: 전 | |(?=씨))([가-힣]+))")
_PARTICLES = "은는이가을를과와의도"
_TITLES = ("씨", *TITLES)
_LATIN = re.compile(r"[A-Za-z][A-Za-z0-9&.+/'-]*(?: [A-Za-z0-9][A-Za-z0-9&.+/'-]*)*")
_LAST_WORDS = re.compile(rf"(?:{_LATIN.pattern}|[가-힣][가-힣0-9· ]*)$")


@dataclass(frozen=True, slots=True, kw_only=True)
class Alias:
    """A short form that a parenthesis defines: 에너지저장장치(ESS), ESS(에너지저장장치), 추진위원회(이하 추진위)."""

    short: str
    full: str  # before a parenthesis only its last word, since nothing marks where a name starts
    place: int  # the first sentence that defines it
    uses: tuple[int, ...]  # the sentences in which it stands outside a definition, with the headline


class Article:
    def __init__(self, headline: str = "", sentences: Sequence[str] = ()) -> None:
        self.texts = dict(enumerate((headline, *sentences), HEADLINE))  # by place
        self._places: dict[tuple[str, bool], tuple[int, ...]] = {}
        self._uses: dict[str, tuple[int, ...]] = {}

    def places(self, term: str, *, in_compounds: bool = False) -> tuple[int, ...]:
        """The place of each time that a term starts a word and has at most a particle after it.

        With `in_compounds`, any Hangul may follow.
        """
        if (term, in_compounds) not in self._places:
            self._places[term, in_compounds] = tuple(place for place, _ in self._find(term, in_compounds))
        return self._places[term, in_compounds]

    def uses(self, short: str) -> tuple[int, ...]:
        """The place of each time that a short form stands by itself, and neither in a parenthesis nor before one."""
        if short not in self._uses:
            # A short form may be the start of its full name: 교육위원회(교육위).
            hosts = (before.rpartition(" ")[2] for _, before, inside in self._parentheses if inside == short)
            full_names = tuple({host for host in hosts if host.startswith(short) and host != short})
            self._uses[short] = tuple(
                place
                for place, start in self._find(short, in_compounds=True)
                if not _is_in_definition(self.texts[place], start, start + len(short))
                and not self.texts[place].startswith(full_names, start)
            )
        return self._uses[short]

    @cached_property
    def whole(self) -> str:
        """The texts as one, a line each, as far as they are searched."""
        return "\n".join(self.texts.values())[:_LONGEST_SEARCHED]

    @cached_property
    def names(self) -> frozenset[str]:
        """People's names that stand before an honorific or a title: 한도윤 씨, 한도윤 전 장관, 노바크 감독."""
        pairs = _WORD_AND_NEXT.findall(_PARENTHESIS.sub("", self.whole))
        titled = (word for word, following in pairs if following.rstrip(_PARTICLES).endswith(_TITLES))
        return frozenset(word for word in titled if not word.endswith(TITLES) and looks_like_name(word))

    @cached_property
    def aliases(self) -> Mapping[str, Alias]:
        """By short form."""
        found: dict[str, Alias] = {}
        for place, before, inside in self._parentheses:
            if (pair := _short_and_full(before, inside)) and pair[0] not in found:
                found[pair[0]] = Alias(short=pair[0], full=pair[1], place=place, uses=self.uses(pair[0]))
        return found

    @cached_property
    def readings(self) -> Mapping[str, str]:
        """How words in Latin letters are said, where the article tells: ASEZ(아세즈), 깃허브(GitHub)."""
        found: dict[str, str] = {}
        for _, before, inside in self._parentheses:
            words = before.split()
            for count in range(1, min(len(words), _MOST_WORDS_IN_A_NAME) + 1):
                name = " ".join(words[-count:])
                latin, hangul = (name, inside) if name.isascii() else (inside, name)
                if _LATIN.fullmatch(latin) and _is_hangul(hangul) and sounds_like(latin, hangul):
                    found.setdefault(latin, hangul)
                    break
        return found

    @cached_property
    def _parentheses(self) -> list[tuple[int, str, str]]:
        """Each one's place, the words of one alphabet that stand before it, and its content."""
        found = []
        for place, text in self.texts.items():
            for match in _PARENTHESIS.finditer(text):
                head = text[max(match.start() - _LONGEST_NAME, 0) : match.start()].rstrip(_QUOTES + " ")
                before = _LAST_WORDS.search(head)
                found.append((place, before[0] if before else "", match[1].strip(_QUOTES + " ")))
        return found

    @cached_property
    def _ends(self) -> list[int]:
        """Where each text ends in `whole`."""
        return list(accumulate(len(text) + 1 for text in self.texts.values()))

    def _find(self, term: str, in_compounds: bool) -> Iterator[tuple[int, int]]:
        """Each place and position at which the term starts a word."""
        whole, ends = self.whole, self._ends
        position = whole.find(term) if term else -1
        while position >= 0:
            is_inside_word = position and _TOKEN.fullmatch(whole, position - 1, position + 1)
            if not is_inside_word and _ends_term(whole, position + len(term), in_compounds):
                index = bisect_right(ends, position)
                yield index + HEADLINE, position - (ends[index - 1] if index else 0)
            position = whole.find(term, position + 1)


@immutable
class Facts:
    """An article, as seen from one of its sentences."""

    article: Article
    place: int = 0

    @property
    def is_headline(self) -> bool:
        return self.place == HEADLINE


NO_FACTS = Facts(Article())
"""For a sentence that comes without its article."""


def for_each(sentences: Sequence[str], facts: Sequence[Facts] | None) -> Iterator[tuple[str, Facts]]:
    """Pair the two arguments of `Engine.propose`."""
    return zip(sentences, [NO_FACTS] * len(sentences) if facts is None else facts, strict=True)


def is_subsequence(short: str, full: str) -> bool:
    rest = iter(full)
    return all(letter in rest for letter in short)


def _short_and_full(before: str, inside: str) -> tuple[str, str] | None:
    word = before.rpartition(" ")[2]
    _, declared, named = f" {inside}".partition(" 이하 ")
    if declared and not inside[0].isdigit():
        return None if named.endswith(_NO_NAMES) else (named.strip(_QUOTES), word)
    if not word or not inside:
        return None
    if _is_acronym(word) and len(inside) > len(word):
        return word, inside
    name = "".join(before.split()[-_MOST_WORDS_IN_A_NAME:])
    parts = [part.strip() for part in inside.replace("·", ",").split(",")]
    short = next((part for part in parts if _is_acronym(part) or _abbreviates(part, name)), None)
    return (short, word) if short else None


def _is_acronym(word: str) -> bool:
    """ESS, M&A, SaaS"""
    return bool(_LATIN.fullmatch(word)) and " " not in word and sum(map(str.isupper, word)) > 1


def _abbreviates(short: str, full: str) -> bool:
    """Its syllables are picked from the full name, in order: 공정위 from 공정거래위원회."""
    return 1 < len(short) < len(full) and _is_hangul(short) and is_subsequence(short, full)


def _is_hangul(words: str) -> bool:
    return bool(words) and all(map(is_syllable, words.replace(" ", "")))


def _ends_term(text: str, end: int, in_compounds: bool) -> bool:
    if is_syllable(text[end - 1]):
        return in_compounds or ends_word(text, end)
    following = text[end : end + 1]
    return not (following.isascii() and following.isalpha())


def _is_in_definition(text: str, start: int, end: int) -> bool:
    before, after = text[max(start - _LONGEST_NAME, 0) : start], text[end : end + 3].lstrip(_QUOTES)
    if max(map(before.rfind, OPENING_PARENTHESES)) > max(map(before.rfind, CLOSING_PARENTHESES)):
        return after.startswith((*CLOSING_PARENTHESES, "(", "·", ","))
    return after.startswith("(") and after[1:2].isalpha()
