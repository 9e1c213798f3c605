"""The short sentences that say a whole clause, a poll's terms or a pseudonym after the sentence that held it."""

from collections.abc import Sequence
from itertools import pairwise

from pipeline.agreement import last_syllable
from pipeline.korean.particles import Pair, agreeing
from pipeline.restyle.endings import is_polite, polite
from pipeline.restyle.noun_phrases import is_noun
from pipeline.restyle.print_endings import completed
from pipeline.restyle.qualifiers import VERBAL_NOUNS
from pipeline.restyle.treatments import FollowUp

SAID_BY = "의 말"
_CLOSING_MARKS = "'’\"”」』》〉>"


def with_particle(words: str, pair: Pair) -> str:
    return words + agreeing(pair, last_syllable(words.rstrip(_CLOSING_MARKS)) or "가")


def spoken(follow_ups: Sequence[FollowUp]) -> str:
    """Several speakers share a sentence: 한도윤 의원, 오다운 의원의 말입니다."""
    sentences = []
    for each, following in pairwise([*follow_ups, FollowUp("", "")]):
        clause = f"{with_particle(each.topic, ('은', '는'))} {each.words}" if each.topic else each.words
        runs_on = clause.endswith(SAID_BY) and following.words.endswith(SAID_BY)
        sentences.append(clause.removesuffix(SAID_BY) + "," if runs_on else _as_sentence(clause))
    return " ".join(sentences)


def _as_sentence(words: str) -> str:
    stop = words[-1] if words.endswith(("?", "!")) else "."
    before, space, word = words.rstrip(".?!, ").rpartition(" ")
    ending = polite(before + space, word, stop)
    previous = before.rpartition(" ")[2]
    if word in VERBAL_NOUNS and previous.endswith(("을", "를", "면")) and not is_noun(previous):
        ending = f"{word}합니다"  # 마르면 세탁
    elif not is_polite(ending) and stop == ".":
        completion = completed(before + space, word)
        ending = completion if completion and not completion.endswith("?") else f"{word}입니다"
    return before + space + ending + stop
