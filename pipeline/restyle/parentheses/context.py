"""What a rule sees of a parenthesis and the words around it, and the forms in which it can have the words said."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from pipeline.facts import Facts
from pipeline.korean.morphemes import morphemes
from pipeline.korean.names import HONORIFIC, PLACES, ROLES, SURNAMES, is_korean_name, looks_like_name, sounds_foreign
from pipeline.korean.particles import ends_word, is_particle_at
from pipeline.korean.quotes import QUOTATION_MARKS
from pipeline.korean.verbs import LIGHT_VERB
from pipeline.restyle.amounts import amounts_in
from pipeline.restyle.endings import is_polite, polite
from pipeline.restyle.noun_phrases import AMBIGUOUS_ENDINGS, is_noun
from pipeline.restyle.parentheses import names, phrases
from pipeline.restyle.parentheses.features import features_of
from pipeline.restyle.parentheses.relations import Chances, Relation, load_classifier
from pipeline.restyle.qualifiers import qualifiers_in
from pipeline.restyle.tokens import Parenthesis, closing_mark_at, parts_of
from pipeline.restyle.treatments import Action, FollowUp, Link, Treatment

# How much of the sentence around a parenthesis its rules may read. It keeps their time independent of its length.
REACH = 60
NOTE_AFTER = "note-after"

# In letters. After more of the sentence than this, a follow-up has to name what it is about.
_LONGEST_REST = 20
# In words
_LONGEST_QUOTED_NAME = 3
_MOST_PLACES = 5
_SURE_ENDINGS = ("으로", "트로", "에서", "에게", "부터", "까지", "달라", "하고", "하며", "면서", "지만")
_HONORIFIC = re.compile(rf"\s?모?{HONORIFIC}")
_NEXT_WORD = re.compile(r" ?([가-힣]{2,8}?)(?:[은는이가을를과와의도]|에게|이다|이었다|였다)?(?![가-힣])")
# After a stray space, only the forms that start no other word: 발표(3.2) 하고, but not (3%) 하지만
_LIGHT_VERB = re.compile(rf"{LIGHT_VERB}| (?:[하되][고며](?![가-힣])|하[여였]|되[어었]|[했됐]|[한된]다|해(?= ))")
# A number that names what it follows, and is no count of it: 20대, 1위, 2호, 코로나19, 아이폰 15.
_NAMING_NUMBER = re.compile(
    r"(?<![\d,.])(?:[1-9]0대(?: 이[상하])?|\d{1,3}[위호]|(?:19|20)\d\d|\d세대|\d[종부군])$"
    r"|[가-힣A-Za-z][\s-]?\d{1,4}$|[법령칙]\s\d+조$"
)
_LINK_WORD = re.compile(r"['’”]?\s?(?:[,·ㆍ\-]|[과와]\s|이?나\s|및|또는)?\s?")
_LIST_END = re.compile(r" ?(?:등(?![정록급장산교반판재극])|모두|순(?:[이입였으]|서|\b)|[,·]|\.?$)")


@dataclass(frozen=True, eq=False)
class ParenthesisContext:
    token: Parenthesis
    facts: Facts
    model: Path
    """The folder of the classifier."""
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
    takes_follow_up: bool
    """The text is a sentence, which another may follow. A headline or an item of a list is not."""
    series: list["ParenthesisContext"] = field(repr=False)
    """The parentheses that run parallel to it, itself included: 서울(3%)과 부산(2%)."""

    @cached_property
    def parts(self) -> list[str]:
        return parts_of(self.content)

    @cached_property
    def host(self) -> str:
        """The word that it follows, without quotation marks."""
        return self.before.rsplit(maxsplit=1)[-1].strip(QUOTATION_MARKS + "《》〈〉<>") if self.before else ""

    @property
    def in_series(self) -> bool:
        return len(self.series) > 1

    @property
    def tail(self) -> str:
        """The text after its series: the `순이다` of 서울(3%), 부산(2%) 순이다."""
        after = self.series[-1].after
        return after.removeprefix(closing_mark_at(after, 0))

    @property
    def stands_in_list(self) -> bool:
        """Whether it is in a list that no particle follows, where its words take over no part of the sentence."""
        return (self.in_series or self.tail.startswith((" 등", " 순"))) and bool(_LIST_END.match(self.tail))

    @property
    def is_listed(self) -> bool:
        """Whether words after a comma would be heard as one more member of a list."""
        earlier = self.before[: self.phrase_start or 0].rstrip()
        follows_member = earlier.endswith(("과", "와")) or (
            earlier.endswith(",") and phrases.last_tag(earlier[:-1]).startswith(("N", "S"))
        )
        ends_member = follows_member and not self.after.startswith(" ")
        return (
            self.in_series
            or ends_member
            or self.host.count("·") > 1
            or self.after.startswith((",", "·", " 등", "과 ", "와 ", " 및 "))
        )

    @cached_property
    def is_weighty(self) -> bool:
        """Whether it holds a sign, a negation, a qualifying word or an amount. No rule may then delete it."""
        return bool(qualifiers_in(self.token.content) or amounts_in(self.token.content))

    @property
    def was_said(self) -> bool:
        """Whether an earlier sentence has the same note on the same word."""
        article, written = self.facts.article, f"{self.host}({self.token.content})"
        places = article.places(self.token.content, in_compounds=True)[:_MOST_PLACES]
        earlier = (article.texts[each] for each in places if 0 <= each < self.facts.place)
        return not self.in_series and any(written in text for text in earlier)

    @property
    def is_square(self) -> bool:
        return self.opener in "[［【〔"

    @cached_property
    def is_sentence(self) -> bool:
        before, _, word = self.content.rstrip(".").rpartition(" ")
        return bool(before) and (is_polite(polite(before + " ", word, "")) or word.endswith(("?", "!")))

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

    @cached_property
    def next_role(self) -> str:
        """The 의원 of 한도윤(45) 의원은."""
        match = _NEXT_WORD.match(self.after.removeprefix(" 전"))
        return match[1] if match and match[1].endswith(ROLES) else ""

    @property
    def is_person(self) -> bool:
        return bool(self.honorific) or self.host.endswith("씨")

    @property
    def is_personal_name(self) -> bool:
        """Whether the note is a Korean name and no more."""
        if len(self.content) != len("한도윤") or not is_korean_name(self.content):
            return False
        return [each.meaning for each in morphemes(self.content)] == ["인명"]

    @cached_property
    def titled_name(self) -> str:
        """The name and the title that it follows: 한도윤 새빛당 의원, 한 시장."""
        start = names.name_start(self.before) if self.host.endswith(ROLES) else None
        name, space, _ = ("" if start is None else self.before[start:]).partition(" ")
        if not space:
            return ""
        is_surname = name in SURNAMES and name not in ("전", "현")
        is_name = is_surname or (looks_like_name(name) and is_noun(name)) or name in self.facts.article.names
        return self.before[start:] if is_name else ""

    @property
    def takes_verb(self) -> bool:
        """Whether it stands inside a verb: 증원(8명)하고."""
        is_comitative = self.after.startswith("하고") and self.content.endswith(ROLES)  # 한도윤(새빛당 대표)하고
        return bool(_LIGHT_VERB.match(self.after)) and not (self.follows_amount or is_comitative)

    @property
    def follows_verb(self) -> bool:
        """Whether words can go just before the verb that it follows or splits: 안건을 거쳐(8월 5일)."""
        if self.takes_verb or self.follows_noun or self.trailing:
            return self.takes_verb
        previous = "".join(self.before.split()[-2:-1])
        return previous.endswith(("을", "를", "에", "에서")) or self.host[-2:] in (
            "하고",
            "했고",
            "되고",
            "됐고",
            "하며",
        )

    @cached_property
    def follows_amount(self) -> bool:
        is_name = _NAMING_NUMBER.search(self.before) or self.host.endswith("팀장")
        return not is_name and phrases.amount_start(self.before) is not None

    @property
    def follows_number(self) -> bool:
        """Whether it follows an amount, a date or a count of anything."""
        return self.follows_amount or phrases.ends_in_count(self.before)

    @cached_property
    def follows_noun(self) -> bool:
        """Nearly all do, so a last syllable that ends both nouns and particles does not count against it."""
        if self.title or self.host in PLACES:
            return True
        if (
            not self.host
            or self.host.endswith(("냐", "어요", "아요", "해요", ".", "?", "!"))
            or (self.host.endswith("다") and self.trailing)
        ):
            return False
        if self.before.endswith(('"', "”")) or (self.host.endswith(_SURE_ENDINGS) and not self.takes_particle):
            return False
        may_be_noun = self.attached and (self.follows_term or self.host.endswith((*AMBIGUOUS_ENDINGS, "만")))
        return self.takes_particle or may_be_noun or is_noun(self.host) or phrases.last_tag(self.before)[:1] == "N"

    @cached_property
    def title(self) -> str:
        """The quoted words that it follows or ends: both '봄'(2012) and '봄(2012)' give '봄'."""
        words = self.before + closing_mark_at(self.after, 0)
        start = phrases.title_start(words)
        title = "" if start is None else words[start:]
        return "" if _is_speech(title) else title

    @property
    def is_inside_title(self) -> bool:
        """Whether quoted words go on after it: ‘이달(2월)의 인물’."""
        is_open = self.before.rfind("‘") > self.before.rfind("’") or self.before.count("'") % 2 == 1
        return is_open and not self.title and any(mark in self.after[:20] for mark in "’'")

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
        start = phrases.phrase_start(self.before, ends_in_amount=self.follows_amount)
        if start is None or self.series[0] is self:
            return start
        # It starts after the member before it: 가온(3%)·새봄(2%), 5월(3%)과 8월(2%).
        gaps = (at for at in range(len(self.before) - 1, 0, -1) if self.offsets[at] > self.offsets[at - 1] + 1)
        link = _LINK_WORD.match(self.before, next(gaps, 0))
        return max(start, link.end()) if link and link.end() < len(self.before) else start

    @property
    def starts_its_phrase(self) -> bool:
        """Whether a particle or the end of a clause, and no word that describes it, stands before the short phrase."""
        return self.phrase_start is not None and phrases.is_sure(self.before, self.phrase_start, phrases.ENDS_A_PART)

    @property
    def front(self) -> int | None:
        """Where words that describe the whole phrase can go, if it is short enough for its start to be sure."""
        start = self.phrase_start
        if start is None or self.in_series or self.is_inside_title or self.is_inside_name or self.takes_verb:
            return None
        # Nothing may part an adjective from its noun, and the tagger takes a noun such as 열분해 for a verb.
        previous = "".join(self.before[:start].split()[-1:])
        is_bound = previous.endswith("해") or any(each.tag.startswith("VA") for each in morphemes(previous))
        is_sure = self.title or phrases.is_sure(self.before, start)
        return start if is_sure and not (is_bound or self.next_role) else None

    @cached_property
    def topic(self) -> str:
        """The words by which a follow-up names what the note is about. Too few do no harm, as they do in a move."""
        if self.title or self.phrase_start is None:
            return self.title or (self.host if self.host.endswith("○") else "")
        is_after_note = self.offsets[self.phrase_start] - self.offsets[max(self.phrase_start - 3, 0)] > 3
        start = self.phrase_start if is_after_note else phrases.topic_start(self.before, self.phrase_start)
        others = (each.host for each in self.series if each.token.start != self.token.start)
        if any(host.endswith(self.before[start:]) for host in others):
            start = phrases.described_start(self.before, start)  # only that tells it from another member
        is_titled = self.next_role and self.after.startswith(f" {self.next_role}") and self.chances[Relation.POST] > 0.5
        role = f" {self.next_role}" if is_titled else ""
        words = self.before[start:].lstrip("-").rpartition("부터 ")[2]
        words = self._last_member(words)
        if self.before[:start].endswith(("년 ", "개월 ", "일 ", "달 ", "주 ")):
            words = words.removeprefix("전 ")  # ago, and not former
        if self.host[:1].isdigit() and self.host[-1] in "BMK" and not words.isascii():
            return self.host  # the note explains the figure itself: 매개변수 70B(700억 개)
        # The 전 of 한도윤 전 새빛당(현 한결당) 의원 belongs to the title that is still to come.
        words = words.rpartition(" 전 ")[2] if self.next_role and not role else words
        return max(words, self.titled_name, key=len) + (self.honorific or role)

    @property
    def name(self) -> str:
        """The topic, without the job or the place before a person's name: 한도윤씨."""
        start = names.name_start(self.before) if self.honorific else None
        return self.topic if start is None else self.before[start:] + self.honorific

    @cached_property
    def chances(self) -> Chances:
        """How likely each relation is between it and the word before it."""
        return load_classifier(self.model).chances(features_of(self))

    @property
    def term(self) -> str:
        """The words that a gloss explains. A long word is a term by itself, unless a loanword goes before it."""
        if self.title or self.phrase_start is None:
            return self.title
        *earlier, last = self.before[self.phrase_start :].split() or [""]
        is_whole = len(last) > 3 or self.follows_term
        goes_on = any(sounds_foreign(word) or (word.isascii() and last.isascii()) for word in earlier[-1:])
        if is_whole and not earlier:  # The word before it may be a loanword that ends as a verb does: 오픈 웨이트.
            return self.topic
        return self._last_member(
            last if is_whole and not (goes_on or last in self.content) else " ".join([*earlier, last])
        )

    def _last_member(self, words: str) -> str:
        """In a long list, or in the middle of one, a note is about the member before it."""
        return words.rpartition("·")[2] if self.host.count("·") > 2 or self.after.startswith("·") else words

    def keep(self, action: Action, reason: str, words: str = "") -> Treatment:
        """Say the words, or else the whole content, where the parenthesis stands."""
        return Treatment(action, reason, words or self.token.content)

    def restate(self, reason: str, words: str = "") -> Treatment:
        """그 경기, 즉 결승전을. This needs no guess at where the phrase before it starts."""
        words = words or self.token.content
        return self.keep(Action.APPOSE, reason, words if words.startswith(("현 ", "옛 ")) else f"즉 {words}")

    def move(self, reason: str, words: str, start: int | None) -> Treatment:
        """Move the words to `start` in `before`. With nothing to stand in front of, they stay as an aside."""
        if start is None:
            return Treatment(Action.ASIDE, reason, words)
        return Treatment(Action.MOVE, reason, words, self.offsets[start])

    def follow(self, reason: str, words: str = "", *, topic: str = "", link: Link = Link.IS) -> Treatment:
        """Say the words after the sentence. Where nothing can follow, they are an aside, but never inside a verb."""
        if self.takes_follow_up:
            return Treatment(Action.FOLLOW, reason, follow_up=FollowUp(topic, words or self.token.content, link))
        if self.takes_verb:
            return self.move("aside", f"{self.token.content},", self.term_start)
        words = self.token.content.removesuffix(" 등") if self.after.startswith(" 등") else self.token.content
        return Treatment(Action.ASIDE, "aside", words, flagged=self.takes_particle)

    def say_of_host(self, reason: str = NOTE_AFTER, words: str = "", link: Link = Link.IS) -> Treatment:
        """Say the words afterwards, of the phrase that they follow, unless they are about its whole clause."""
        is_plain = link is Link.IS
        if is_plain and not (self.topic or self.trailing or self.takes_particle or self.takes_verb):
            return self.keep(Action.ASIDE, "aside", words)  # afterwards, nothing would say what it is about
        # The sentence has only just ended in the amount: 회비는 2만원(간식 제공)이다.
        is_predicate = self.follows_amount and self.after.rstrip(". ") in ("다", "이다", "였다", "이었다", "입니다")
        # A phrase after a verb or a bare number is about the clause that was just heard.
        is_of_clause = self.takes_verb or self.host == "경우" or (self.host[-1:].isdigit() and not self.in_series)
        is_near_end = len(self.after) < _LONGEST_REST or not (self.topic and self.host.isalpha()) or self.host == "경우"
        is_of_clause = is_of_clause and is_plain and is_near_end and self.content.count(" ") > 1
        # A note that stands apart at the end is about all that went before it.
        is_of_all = is_plain and self.trailing and not self.attached
        has_topic = not (is_predicate or is_of_clause or is_of_all)
        return self.follow(reason, words, topic=self.topic if has_topic else "", link=link)


def _is_speech(quoted: str) -> bool:
    """A quoted sentence is no name, and a note at its end is about its last word."""
    is_long = quoted.startswith(('"', "“")) and quoted.count(" ") > _LONGEST_QUOTED_NAME
    return is_long or quoted[-2:-1] in (".", "?", "!")
