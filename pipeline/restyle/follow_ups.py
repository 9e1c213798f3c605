"""The short sentences that say what could not stay inside the sentence before them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from pipeline.agreement import last_syllable
from pipeline.korean.particles import Pair, agreeing
from pipeline.restyle.endings import is_polite, polite
from pipeline.restyle.noun_phrases import is_noun
from pipeline.restyle.print_endings import completed
from pipeline.restyle.qualifiers import VERBAL_NOUNS
from pipeline.restyle.treatments import FollowUp

HERE = "여기서 "
OTHER_NAMES = ("본명", "등록명", "활동명", "예명", "필명", "한국명")
_CHANGES = ("증가", "감소", "상승", "하락", "급증", "급감", "급등", "급락")
# 홍콩, 마카오 포함. Not 주말은 제외, which has its particle.
SCOPE = re.compile(r"(?P<what>(?:(?!포함|제외).)*[^\s은는을를도만에두]) (?P<verb>포함|제외)")
_CLOSING_MARKS = "'’\"”」』》〉>"


def with_particle(words: str, pair: Pair) -> str:
    return words + agreeing(pair, last_syllable(words.rstrip(_CLOSING_MARKS)) or "가")


def spoken(follow_ups: Sequence[FollowUp]) -> str:
    """Short ones about several things share a sentence: 가온은 무죄, 새봄은 유죄입니다."""
    follow_ups = [_with_own_topic(each) for each in follow_ups]
    sentences = []
    for index, (each, following) in enumerate(pairwise([*follow_ups, FollowUp("", "")])):
        said = replace(each, topic=each.topic.removeprefix(HERE)) if index else each
        clause, sentence = _clause(said), _as_sentence(said)
        if each.words.endswith("의 말") and following.words.endswith("의 말"):
            sentence = clause.removesuffix("의 말") + ","
        elif each.topic and following.topic and sentence == f"{clause}입니다." and "," not in each.words:
            sentence = f"{clause},"
        sentences.append(sentence)
    return " ".join(sentences)


def _clause(follow_up: FollowUp) -> str:
    return f"{with_particle(follow_up.topic, ('은', '는'))} {follow_up.words}" if follow_up.topic else follow_up.words


def _with_own_topic(follow_up: FollowUp) -> FollowUp:
    """본명 한도윤 is 본명은 한도윤, 1bp=0.01%포인트 is 1bp는 0.01%포인트, and 2020년=100 is the base of an index."""
    label, _, name = follow_up.words.partition(" ")
    if label in OTHER_NAMES and name and follow_up.topic:
        return FollowUp(f"{follow_up.topic.removeprefix(HERE)}의 {label}", name)
    topic, _, value = (side.strip() for side in follow_up.words.partition("="))
    if not topic or not value or " " in topic or "=" in value:
        return follow_up
    if value == "100":
        return FollowUp("", f"{with_particle(topic, ('을', '를'))} 100으로 본 수치")
    return FollowUp(topic, value)


def _as_sentence(follow_up: FollowUp) -> str:
    topic = follow_up.topic
    words = _clause(follow_up)
    if topic and words.endswith("음"):
        return f"{words}입니다."  # 불송치는 혐의 없음입니다
    has_subject = bool(topic) and not any(map(str.isdigit, topic))
    stop = words[-1] if words.endswith(("?", "!")) else "."
    words = words.rstrip(".?!, ")
    if scope := SCOPE.fullmatch(words):
        return f"{with_particle(scope['what'], ('이', '가'))} {scope['verb']}됩니다."
    if words.endswith(_CHANGES) and any(map(str.isdigit, words)):
        return f"{words}했습니다." if has_subject else f"{words}한 수치입니다."
    before, space, word = words.rpartition(" ")
    if word in VERBAL_NOUNS and any(each.endswith(("을", "를")) and not is_noun(each) for each in before.split()[-2:]):
        return f"{words}하는 것입니다."
    ending = polite(before + space, word, stop)
    if not is_polite(ending) and stop == ".":
        completion = completed(before + space, word)
        ending = completion if completion and not completion.endswith("?") else f"{word}입니다"
    return before + space + ending + stop
