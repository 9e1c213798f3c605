"""The short sentences that say a sentence's notes after it: 인천은 -0.02%, 경기는 -0.01%입니다."""

import re
from collections.abc import Sequence
from itertools import pairwise

from pipeline.agreement import last_syllable
from pipeline.korean.morphemes import morphemes
from pipeline.korean.particles import Pair, agreeing
from pipeline.korean.sentence_endings import is_itemised
from pipeline.korean.verbs import with_bieup, with_last_final
from pipeline.restyle.endings import is_polite, polite
from pipeline.restyle.print_endings import completed
from pipeline.restyle.qualifiers import VERBAL_NOUNS
from pipeline.restyle.treatments import FollowUp, Link

SAID_BY = "의 말"
_CLOSING_MARKS = "'’\"”」』》〉>"
_YEAR = re.compile(r"\d\d년")
_CHANGES = ("상승", "하락", "증가", "감소", "급등", "급락", "급증", "급감")
_ADJECTIVES = ("가능", "불가", "불가능", "필요", "불필요", "동일", "상이")
ESTIMATES = ("추정", "추산", "예상")


def is_slogan(words: str) -> bool:
    """Whether the words end in a proposal or a command: 함께 가자."""
    before, space, word = words.rpartition(" ")
    return word.endswith(("자", "라")) and is_polite(polite(before + space, word, "."))


def with_particle(words: str, pair: Pair) -> str:
    return words + agreeing(pair, last_syllable(words.rstrip(_CLOSING_MARKS)) or "가")


def spoken(follow_ups: Sequence[FollowUp]) -> str:
    """Follow-ups of one form share a sentence, and one that only repeats another is left out."""
    sentences: list[str] = []
    # One that names no topic is heard as being about the sentence before it.
    ordered = sorted(dict.fromkeys(follow_ups), key=lambda each: bool(each.topic))
    for each, following in pairwise([*ordered, FollowUp("", "")]):
        goes_on = bool(sentences) and sentences[-1].endswith(",")
        clause = as_clause(each)
        topic = f"{with_particle(each.topic, each.link.particle)} " if each.topic else ""
        if each.link is Link.REFERS_TO and not goes_on:
            topic = f"여기서 {topic}"  # it need not be so in general
        if each.words.endswith(SAID_BY) and following.words.endswith(SAID_BY):
            sentences.append(each.words.removesuffix(SAID_BY) + ",")
        elif each.link is following.link and _is_short_entry(each) and _is_short_entry(following):
            sentences.append(f"{topic}{each.words},")
        elif each.link is Link.MEANS and is_slogan(each.words):
            sentences.append(f"{topic}{each.words}는 뜻입니다.")
        elif each.link is Link.IS and each.topic and not clause and _describes_a_noun(each.words):
            sentences.append(topic + with_particle(each.words, Link.MEANS.ending) + ".")
        else:
            sentences.append(topic + (clause or with_particle(each.words, each.link.ending) + "."))
    return " ".join(sentences)


def _describes_a_noun(words: str) -> bool:
    """The copula cannot follow 빛나는 or 살아 있는, which translate a foreign adjective. 이로운 may be a name."""
    return len(words) > 2 and words.endswith("는") and morphemes(words)[-1].tag.endswith("ETM")


def _is_short_entry(follow_up: FollowUp) -> bool:
    """A list among other entries could not be told from them."""
    return bool(follow_up.topic) and ", " not in follow_up.words and not as_clause(follow_up)


def as_clause(follow_up: FollowUp) -> str | None:
    """The words with a polite ending, if they end in a predicate of their own: 곧 돌아갔다, 영향이 적음, 표를 배부."""
    words = follow_up.words
    stop = words[-1] if words.endswith(("?", "!")) else "."
    before, space, word = words.rstrip(".?!, ").rpartition(" ")
    if not word or follow_up.link is not Link.IS:
        return None
    ending = polite(before + space, word, stop)
    if is_polite(ending) or stop != ".":
        return before + space + ending + stop
    found = morphemes(words)
    if word in VERBAL_NOUNS and any(each.tag == "JKO" and each.end == len(before) for each in found):
        return f"{before}{space}{word}합니다."
    if word in _ADJECTIVES:
        return f"{words}합니다."
    if word in _CHANGES and any(map(str.isdigit, before)) and ", " not in before:
        return f"{words}했습니다."
    if word in ESTIMATES and any(map(str.isdigit, before)):
        return f"{with_particle(before, ('으로', '로'))} {word}됩니다."
    is_timeless = follow_up.topic and not _YEAR.search(before)
    tags = [each.tag.rpartition("+")[2] for each in found if each.tag.startswith(("J", "E")) or "+E" in each.tag]
    if (
        word in VERBAL_NOUNS
        and word not in ("소속", "이장")
        and is_timeless
        and tags[-1:] in (["JKB"], ["EC"], ["JKS"])
    ):
        # A clause, whose verb the note leaves bare: 별도 법인으로 기금 운영.
        return f"{words}하는 것입니다."
    if word.endswith(("함", "됨")) and not word.endswith("포함") and (word == "한함" or found[-1].tag.endswith("ETN")):
        return f"{before}{space}{with_bieup(with_last_final(word, ''), '니다')}."
    # Two words such as 혐의 없음 are a set phrase.
    is_noted = (" " in before or not follow_up.topic) if word.endswith("음") else is_itemised(word)
    if is_noted and is_polite(completion := completed(before + space, word) or word):
        return f"{before}{space}{completion}."
    return f"{before}{space}{word}입니다." if words[-1] in ".," else None
