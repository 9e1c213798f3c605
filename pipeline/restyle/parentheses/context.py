"""What a rule sees of a parenthesis and the words around it, and the forms in which it can have the words said."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from pipeline.facts import Facts
from pipeline.korean.names import HONORIFIC, PLACES, sounds_foreign
from pipeline.korean.particles import ends_word, is_particle_at
from pipeline.korean.quotes import QUOTATION_MARKS
from pipeline.korean.verbs import LIGHT_VERB
from pipeline.restyle.amounts import amounts_in
from pipeline.restyle.endings import is_polite, polite
from pipeline.restyle.noun_phrases import AMBIGUOUS_ENDINGS, is_adnominal, is_noun, is_topic, noun_phrase_start
from pipeline.restyle.parentheses import phrases
from pipeline.restyle.qualifiers import VERBAL_NOUNS, qualifiers_in
from pipeline.restyle.tokens import Parenthesis, closing_mark_at, without_parentheses
from pipeline.restyle.treatments import Action, FollowUp, Treatment

# How much of the sentence around a parenthesis its rules may read. It keeps their time independent of its length.
REACH = 60
# In words: 2024 한빛 프로 골프 투어 챔피언십
LONGEST_PHRASE = 7

# A comma or dot inside a number parts nothing: 1,336, 2.5
_SEPARATOR = re.compile(r"\s*(?:(?<!\d),|,(?!\d{3})|[·ㆍ‧•∙・･，、;]|(?<!\d)/|/(?!\d)|\.(?=[가-힣])|(?<=[가-힣])\.)\s*")
_DECIMAL = re.compile(r"\d{1,3}\.\d{1,2}")
_HONORIFIC = re.compile(rf"\s?모?{HONORIFIC}")
# After a stray space, only the forms that start no other word: 발표(3.2) 하고, but not (3%) 하지만
_LIGHT_VERB = re.compile(rf"{LIGHT_VERB}| (?:[하되][고며](?![가-힣])|하[여였]|되[어었]|[했됐]|[한된]다)")
# A number that names what it follows, and is no count of it: 20대, 1위, 2호, 코로나19, 아이폰 15.
_NAMING_NUMBER = re.compile(
    r"(?<![\d,.])(?:[1-9]0대(?: 이[상하])?|\d{1,3}[위호]|(?:19|20)\d\d|\d세대|\d[종부군])$"
    r"|[가-힣A-Za-z][\s-]?\d{1,4}$|[법령칙]\s\d+조$"
)
_LINK_WORD = re.compile(r"\s?(?:[,·ㆍ\-]|[과와]|및|또는)?\s?")
_BREAKS = (", ", "은 ", "는 ")
# These mean nothing without the clause before them.
_BOUND_NOUNS = ("것", "때", "곳", "수", "데", "수준", "정도", "이상", "이하", "등")
# What stands between two members of a series: the `과 부산` of 서울(3%)과 부산(2%)
_LINK = re.compile(r"['’”]?(?:\s?[,·ㆍ]|[과와]\s|이?나\s| 및| 또는)[^,]{1,24}")


@dataclass(frozen=True)
class ParenthesisContext:
    token: Parenthesis
    facts: Facts
    opener: str
    content: str
    """Without the parentheses nested in it."""
    before: str
    """The words before it, without other parentheses and without the space that may precede it."""
    offsets: tuple[int, ...]
    """Where each character of `before` stands in the sentence."""
    after: str
    """The text after it, as written."""
    tail: str
    """The text after the series that it belongs to: the `순이다` of 서울(3%), 부산(2%) 순이다."""
    in_series: bool
    attached: bool
    """No space comes before it."""
    trailing: bool
    """No word comes after it."""
    takes_follow_up: bool
    """The text is a sentence, which another may follow. A headline or an item of a list is not."""

    @cached_property
    def parts(self) -> list[str]:
        return [part for part in _SEPARATOR.split(self.content) if part]

    @cached_property
    def host(self) -> str:
        """The word that it follows, without quotation marks."""
        return self.before.rsplit(maxsplit=1)[-1].strip(QUOTATION_MARKS + "《》〈〉<>") if self.before else ""

    @cached_property
    def is_weighty(self) -> bool:
        """Whether it holds a sign, a negation, a qualifying word or an amount. No rule may then delete it."""
        return bool(qualifiers_in(self.token.content) or amounts_in(self.token.content) or self.gives_index)

    @property
    def gives_index(self) -> bool:
        """Whether it is a name in Latin letters and a value with no unit: CSI·95.3."""
        return len(self.parts) == 2 and self.parts[0].isascii() and bool(_DECIMAL.fullmatch(self.parts[1]))

    @property
    def is_square(self) -> bool:
        return self.opener in "[［【〔"

    @property
    def is_sentence(self) -> bool:
        before, _, word = self.content.rstrip(".").rpartition(" ")
        return bool(before) and (is_polite(polite(before + " ", word, "")) or word.endswith(("?", "!")))

    @property
    def is_definition(self) -> bool:
        """Whether it is a noun with a clause that describes it: 도로에 끼는 얼음."""
        *earlier, last = self.content.split() or [""]
        return any(is_adnominal(word) and not is_topic(word) for word in earlier) and is_noun(last)

    @property
    def tells_event(self) -> bool:
        """Whether it ends in a noun for what happens or is done: 차등 지급, 운영 중."""
        word = self.content.rpartition(" ")[2]
        return (word in VERBAL_NOUNS and word not in PLACES) or word == "중"

    @property
    def takes_particle(self) -> bool:
        return is_particle_at(self.after, 0)

    @property
    def is_inside_name(self) -> bool:
        """Whether the word goes on after it: 한빛(통일)재단, 퀀텀닷(QD)-유기발광다이오드."""
        goes_on = self.after.startswith("-") or not (ends_word(self.after, 0) or self.honorific or self.takes_verb)
        return self.attached and goes_on and not (self.title or self.after.startswith("들"))

    @property
    def honorific(self) -> str:
        """The 씨 of 김모(45)씨."""
        match = _HONORIFIC.match(self.after)
        return match[0] if match and ends_word(self.after, match.end()) else ""

    @property
    def takes_verb(self) -> bool:
        """Whether it stands inside a verb: 증원(8명)하고."""
        return bool(_LIGHT_VERB.match(self.after)) and not self.follows_amount

    @cached_property
    def follows_amount(self) -> bool:
        is_name = _NAMING_NUMBER.search(self.before) or self.host.endswith("팀장")
        return not is_name and phrases.amount_start(self.before) is not None

    @property
    def follows_number(self) -> bool:
        """Whether it follows an amount, a date or a count of anything."""
        return self.follows_amount or phrases.ends_in_count(self.before)

    @property
    def follows_noun(self) -> bool:
        """Nearly all do, so a last syllable that ends both nouns and particles does not count against it."""
        if self.title or self.host in PLACES or self.host.endswith((*AMBIGUOUS_ENDINGS, "만", "해", "년")):
            return True
        is_clause = self.host.endswith("냐") or (self.host.endswith("다") and (self.trailing or not self.follows_term))
        return bool(self.host) and not is_clause and (self.takes_particle or is_noun(self.host) or self.follows_term)

    @cached_property
    def title(self) -> str:
        """The quoted words that it follows or ends: both '봄'(2012) and '봄(2012)' give '봄'."""
        words = self.before + closing_mark_at(self.after, 0)
        start = phrases.title_start(words)
        return "" if start is None else words[start:]

    @property
    def follows_term(self) -> bool:
        """Whether it follows a foreign word, which is apt to need a gloss: 셧다운(업무 중단)."""
        is_foreign = sounds_foreign(self.host) or (self.host.isascii() and self.host[-1:].isalpha())
        return is_foreign and self.host not in PLACES and not self.follows_amount

    @property
    def term_start(self) -> int | None:
        """Where in `before` the title, date, amount, name or word that it follows starts."""
        if self.title:
            return len(self.before + closing_mark_at(self.after, 0)) - len(self.title)
        return phrases.term_start(self.before)

    @cached_property
    def phrase_start(self) -> int | None:
        """Where in `before` the whole noun phrase that it follows starts: 열린 | 한빛 여자 오픈."""
        if self.title or not self.follows_noun:
            return self.term_start if self.title else None
        start = noun_phrase_start(self.before, 1 if self.host == "혐의" and not self.follows_number else LONGEST_PHRASE)
        if start is None or (self.before[start:] in _BOUND_NOUNS and not self.follows_amount):
            return None
        starts = [start, phrases.amount_start(self.before) if self.follows_amount else phrases.date_start(self.before)]
        if self.host.endswith(("분기", "반기", "주")):
            starts.append(phrases.date_start(self.before[:start]))  # 지난해 1분기
        start = min(each for each in starts if each is not None)
        gaps = (index for index in range(len(self.before) - 1, start, -1) if self._is_after_parenthesis(index))
        # In a series, the phrase starts after the member before it: 가온(3%)·새봄(2%), 5월(3%)과 8월(2%).
        link = _LINK_WORD.match(self.before, next(gaps, len(self.before))) if self.in_series else None
        return link.end() if link and link.end() < len(self.before) else start

    @property
    def phrase(self) -> str:
        return "" if self.phrase_start is None else self.title or self.before[self.phrase_start :] + self.honorific

    @property
    def is_described(self) -> bool:
        """Whether a word before its phrase describes it, and would seem to describe words put between them."""
        previous = self.before[: self.phrase_start or 0].split()[-1:]
        return any(word.endswith("개의") or (is_adnominal(word) and not is_topic(word)) for word in previous)

    @property
    def last_clause(self) -> str:
        """The words since the last comma or topic: the 해제가 먼저냐 of 양국은 해제가 먼저냐."""
        return self.before[max(self.before.rfind(mark) + 2 if mark in self.before else 0 for mark in _BREAKS) :]

    @property
    def ends_predicate(self) -> bool:
        """Whether no more than the copula comes after it: 참가비는 1만원(점심 제공)이다."""
        rest = self.after.removeprefix(closing_mark_at(self.after, 0)).rstrip(". ")
        return not self.in_series and (self.trailing or rest in ("다", "이다", "였다", "이었다", "입니다"))

    @property
    def is_in_list(self) -> bool:
        return self.after.startswith((",", "·", " 등")) or self.before[: self.phrase_start or 0].endswith(", ")

    def _is_after_parenthesis(self, index: int) -> bool:
        return self.offsets[index] > self.offsets[index - 1] + 1

    def keep(self, action: Action, reason: str, words: str = "") -> Treatment:
        """Say the words, or else the whole content, where the parenthesis stands."""
        return Treatment(action, reason, words or self.token.content)

    def move(self, reason: str, words: str, start: int | None) -> Treatment:
        """Move the words to `start` in `before`. With nothing to stand in front of, they stay as an aside."""
        if start is None:
            return Treatment(Action.ASIDE, reason, words)
        return Treatment(Action.MOVE, reason, words, self.offsets[start])

    def follow(self, reason: str, words: str = "", *, topic: str = "") -> Treatment:
        """Say the words after the sentence. Where nothing can follow, they are an aside, but never inside a verb."""
        words = words or self.token.content
        if self.takes_follow_up:
            return Treatment(Action.FOLLOW, reason, follow_up=FollowUp(topic, words))
        if self.takes_verb:
            return self.move(reason, f"{words},", self.term_start)
        return Treatment(Action.ASIDE, reason, words.removesuffix(" 등") if self.after.startswith(" 등") else words)


def contexts(
    text: str, tokens: Sequence[Parenthesis], facts: Facts, *, takes_follow_up: bool
) -> Iterator[ParenthesisContext]:
    last_letter = _last_letter(text, tokens)
    series_ends = _series_ends(text, tokens)
    outside: list[int] = []
    done = 0
    for index, (token, end) in enumerate(zip(tokens, series_ends, strict=True)):
        outside.extend(range(max(done, token.start - REACH), token.start))
        done = token.end
        offsets = tuple(outside[-REACH:])
        spaced = "".join(text[offset] for offset in offsets)
        yield ParenthesisContext(
            token,
            facts,
            opener=text[token.start],
            content=without_parentheses(token.content).strip(),
            before=spaced.rstrip(),
            offsets=offsets,
            after=text[token.end : token.end + REACH],
            tail=text[end : end + REACH].removeprefix(closing_mark_at(text, end)),
            in_series=end > token.end or (index > 0 and series_ends[index - 1] == end),
            attached=bool(spaced[-1:].strip()),
            trailing=token.start > last_letter,
            takes_follow_up=takes_follow_up,
        )


def _series_ends(text: str, tokens: Sequence[Parenthesis]) -> list[int]:
    """For each parenthesis, where the last of its series ends. Either all of a series have figures, or none has."""
    ends = [token.end for token in tokens]
    has_figure = [any(map(str.isdigit, token.content)) for token in tokens]
    for index in reversed(range(len(tokens) - 1)):
        is_linked = _LINK.fullmatch(text, tokens[index].end, tokens[index + 1].start)
        if is_linked and has_figure[index] == has_figure[index + 1]:
            ends[index] = ends[index + 1]
    return ends


def _last_letter(text: str, tokens: Sequence[Parenthesis]) -> int:
    end = len(text)
    for token in reversed(tokens):
        if any(char.isalnum() for char in text[token.end : end]):
            return token.end
        end = token.start
    return end - 1
