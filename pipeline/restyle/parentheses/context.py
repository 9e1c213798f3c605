"""What a rule sees of a parenthesis and the words around it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pipeline.agreement import last_syllable
from pipeline.korean.names import HONORIFIC, PLACES, is_korean_name, sounds_foreign
from pipeline.korean.particles import agreeing, ends_word, is_particle_at
from pipeline.korean.quotes import QUOTATION_MARKS
from pipeline.korean.verbs import LIGHT_VERB
from pipeline.restyle import lexicon
from pipeline.restyle.endings import polite
from pipeline.restyle.parentheses import phrases
from pipeline.restyle.parentheses.noun_phrases import noun_phrase_start
from pipeline.restyle.parentheses.phrases import MEASURES
from pipeline.restyle.tokens import Parenthesis, StyleToken, without_parentheses
from pipeline.restyle.treatments import Action, Treatment

# How much of the sentence around a parenthesis its rules may read. It keeps their time independent of its length.
REACH = 60

# A comma or dot inside a number parts nothing: 1,336, 2.5
_SEPARATOR = re.compile(r"\s*(?:(?<!\d),|,(?!\d{3})|[·ㆍ‧•∙・･，、;]|(?<!\d)/|/(?!\d)|\.(?=[가-힣])|(?<=[가-힣])\.)\s*")
_INSIDE_NUMBER = re.compile(r"(?<=[\d.\-−])\d|(?<=\d,)\d")
_HONORIFIC = re.compile(rf"\s?모?{HONORIFIC}")
# After a stray space, only the forms that start no other word: 발표(3.2) 하고, but not (3%) 하지만
_LIGHT_VERB = re.compile(
    rf"{LIGHT_VERB}| (?:[하되][고며](?![가-힣])|하[여였]|되[어었]|[했됐]|[한된]다|[합됩]니다|함으로)"
)
_TERMS = lexicon.words("terms.txt")
_SPOKEN_ENDING = re.compile(r"(?:니[다까]|[어아에예해네세까데고]요|죠|[?!])$")
# A number that names what it follows, and is no count of it: 20대, 1위, 2호, 코로나19, 아이폰 15.
_NAMING_NUMBER = re.compile(
    r"(?<!\d)(?:[1-9]0대|\d{1,3}[위호]|(?:19|20)\d\d|\d세대)$|[가-힣A-Za-z]\s?\d{1,4}$|[법령칙]\s\d+조$"
)
# Bare before a verb, these would be heard as the size of the change: 기존 30만원 인상, 도로폭 20m 확장.
_FORMER_VALUE = re.compile(r"(?:기존|현행|종전|당초|과거)\s?\d")
_NEW_VALUE = re.compile(r"(?:[가-힣]{0,4}[폭률율]|임기|정원|정년|한도|길이|면적)\s?\d")


@dataclass(frozen=True, slots=True)
class ParenthesisContext:
    """A parenthesis among its neighbours."""

    token: Parenthesis
    previous: Parenthesis | None
    opener: str
    content: str
    """Without the parentheses nested in it."""
    before: str
    """The words before it, without other parentheses and without the space that may precede it."""
    offsets: tuple[int, ...]
    """Where each character of `before` stands in the sentence."""
    after: str
    """The text after it, as written."""
    attached: bool
    """No space comes before it."""
    trailing: bool
    """No word comes after it."""

    @property
    def parts(self) -> list[str]:
        return [part for part in _SEPARATOR.split(self.content) if part]

    @property
    def host(self) -> str:
        """The word that it follows."""
        return self.before.rsplit(maxsplit=1)[-1] if self.before else ""

    @property
    def is_square(self) -> bool:
        return self.opener in "[［【〔"

    @property
    def takes_particle(self) -> bool:
        return is_particle_at(self.after, 0)

    @property
    def takes_honorific(self) -> bool:
        honorific = _HONORIFIC.match(self.after)
        return honorific is not None and ends_word(self.after, honorific.end())

    @property
    def takes_verb(self) -> bool:
        """Whether it stands inside a verb: 증원(8명)하고."""
        return bool(_LIGHT_VERB.match(self.after)) and not self.follows_number

    @property
    def precedes_and_so_on(self) -> bool:
        return self.after.startswith(("등", " 등")) and ends_word(self.after, self.after.index("등") + 1)

    @property
    def follows_number(self) -> bool:
        return phrases.ends_in_number(self.before)

    @property
    def follows_amount(self) -> bool:
        return phrases.amount_start(self.before) is not None and not _NAMING_NUMBER.search(self.before)

    @property
    def follows_measure(self) -> bool:
        """Whether it follows a noun such as 지수 or 평균, and not a name that happens to end like one."""
        host = self.host
        return host.endswith(MEASURES) and (host in MEASURES or host.endswith("업") or not is_korean_name(host))

    @property
    def follows_term(self) -> bool:
        """Whether it follows a foreign word or a quoted coinage, which is apt to need a gloss: 셧다운(업무 중단)."""
        host = self.host
        is_term = host.endswith(tuple(QUOTATION_MARKS)) or host[-1:].isupper() or sounds_foreign(host)
        return (is_term or host in _TERMS) and host not in PLACES and not self.follows_number

    @property
    def is_sentence(self) -> bool:
        before, _, word = self.content.rstrip(".").rpartition(" ")
        is_plain = word.endswith("다") and polite(before + " ", word, "") != word
        return bool(before) and (is_plain or bool(_SPOKEN_ENDING.search(word)))

    @property
    def term_start(self) -> int | None:
        """Where in `before` the term that it follows starts. A quoted title is not opened up: '글로벌(미국 제외)'."""
        start = self._title_start
        return phrases.term_start(self.before) if start is None else start

    @property
    def phrase_start(self) -> int | None:
        """Where in `before` the whole noun phrase that it follows starts: 한빛 여자 오픈, and not only 오픈."""
        if (title := self._title_start) is not None:
            return title
        start, date = noun_phrase_start(self.before), phrases.date_start(self.before)
        return start if start is None or date is None else min(start, date)

    @property
    def _title_start(self) -> int | None:
        closer = self.after[:1] if self.after.startswith(tuple(QUOTATION_MARKS)) else ""
        return phrases.title_start(self.before + closer)

    def passed_parenthesis(self, start: int) -> Parenthesis | None:
        """The parenthesis that words would pass if they moved to `start` in `before`."""
        return self.previous if self.previous and self.previous.start > self.offsets[start] else None

    def keep(self, action: Action, reason: str, *, flagged: bool = False) -> Treatment:
        """No pause may cut a verb in two, so an aside goes before it: 재배(작년 기준, 3만ha)하는."""
        words = self._once(self.token.content)
        if action is Action.ASIDE and self.attached and self.takes_verb and (start := self.term_start) is not None:
            return replace(self.move(reason, f"{words},", start), flagged=flagged)
        return Treatment(action, reason, words, flagged=flagged)

    def add_figure(self, action: Action, words: str) -> Treatment:
        """A figure cannot stay inside a verb: 증원(8→15명)하고 is 8→15명으로 증원하고."""
        if self.takes_verb:
            words = words.removesuffix(f" {self.host}")
            if _FORMER_VALUE.match(words) and "→" not in words:
                words += "에서"
            elif ("→" in words or _NEW_VALUE.match(words)) and (syllable := last_syllable(words)):
                words += agreeing(("으로", "로"), syllable)
            return self.move("figure", words, self.term_start)
        return Treatment(action, "figure", self._once(words))

    def _once(self, words: str) -> str:
        """A 등 that the sentence goes on to repeat is said once: 3곳(가, 나 등) 등이."""
        return words.removesuffix(" 등") if self.precedes_and_so_on else words

    def move(self, reason: str, words: str, start: int | None) -> Treatment:
        """Move `words` to `start` in `before`. With nothing to stand in front of, they stay as an aside."""
        if start is None or _INSIDE_NUMBER.match(self.before, start):
            return Treatment(Action.ASIDE, reason, words)
        return Treatment(Action.MOVE, reason, words, self.offsets[start])

    def move_past(self, reason: str, words: str, passed: re.Match[str]) -> Treatment:
        """Move `words` to the end of a match in `after`."""
        return Treatment(Action.MOVE, reason, words, self.token.end + passed.end())


def contexts(text: str, tokens: Sequence[StyleToken]) -> Iterator[ParenthesisContext]:
    """Describe each parenthesis among the tokens."""
    found = [token for token in tokens if isinstance(token, Parenthesis)]
    last_letter = _last_letter(text, found)
    outside: list[int] = []
    done = 0
    for previous, token in zip([None, *found], found, strict=False):
        outside.extend(range(max(done, token.start - REACH), token.start))
        done = token.end
        offsets = tuple(outside[-REACH:])
        spaced = "".join(text[offset] for offset in offsets)
        yield ParenthesisContext(
            token,
            previous,
            opener=text[token.start],
            content=without_parentheses(token.content).strip(),
            before=spaced.rstrip(),
            offsets=offsets,
            after=text[token.end : token.end + REACH],
            attached=bool(spaced[-1:].strip()),
            trailing=token.start > last_letter,
        )


def _last_letter(text: str, found: Sequence[Parenthesis]) -> int:
    end = len(text)
    for token in reversed(found):
        if any(char.isalnum() for char in text[token.end : end]):
            return token.end
        end = token.start
    return end - 1
