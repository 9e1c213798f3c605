"""What grammar says about a joint: whether the words before it end a headline, and those after it open a sentence."""

from pipeline import tables
from pipeline.korean.morphemes import morphemes
from pipeline.korean.names import SURNAMES, TITLES, Evidence, is_korean_name, person_at
from pipeline.korean.sentence_endings import OPENERS

REACH = 12

_HEADLINE_ENDS = tables.words("pipeline.clean", "headline_ends.txt")
_SCENE_WORDS = tables.words("pipeline.clean", "scene_words.txt")
# After a noun these go on with its phrase: 사고 이후, 이에 앞서
_ALSO_FOLLOW_NOUNS = ("이후", "이어", "반면", "특히")
_BODIES = ("정부", "당국", "경찰", "검찰", "재판부", "연구팀", "연구진", "전문가들", "여야")
_SUBJECT_MARKS = tuple("은는이가")
# 잡아야, 멈추나, 오를 듯
_HEADLINE_VERBS = ("야", "나", "까", " 듯", "인가")
# These look like them, or like nouns of action, but lead on: 가거나, 불이 나, 대표의 부인, 마지막 날인
_LEADING_ON = ("거나", "으나", "니까", " 나", "만나", "인")
_SHORTEST_NAME = 3


def ends_headline(words: str) -> bool:
    """With a noun that stands for its verb, or with a verb that breaks off: 점검 강화, 둑 높여야."""
    if words.endswith(_LEADING_ON):
        return False
    last = morphemes(words[-REACH:])[-1]
    if last.tag.endswith(("EC", "EF")):
        return words.endswith(_HEADLINE_VERBS)
    return (last.meaning == "행위" and len(last.form) > 1) or words.rpartition(" ")[2] in _HEADLINE_ENDS


def sets_scene(rest: str) -> bool:
    """With a conjunction, a word of time, or a day and a source: 그러나, 지난해, 3일 업계에 따르면."""
    first = rest.partition(" ")[0].rstrip(",")
    is_sourced = first[:-1].isdecimal() and first[-1] == "일" and "따르면" in rest
    return is_sourced or first in _SCENE_WORDS or (first in OPENERS and first not in _ALSO_FOLLOW_NOUNS)


def names_person(rest: str) -> bool:
    """With a name or a surname, and a title: 하도윤 군수는, 하 군수는."""
    first, second, *_ = *rest.split(" ", 2), ""
    if first in SURNAMES:
        return second[:-1].endswith(TITLES) and second.endswith(_SUBJECT_MARKS)
    return is_korean_name(first) and bool((person := person_at(rest, 0)) and person.evidence >= Evidence.TITLED)


def names_subject(rest: str) -> bool:
    """With a proper name or a public body that is the subject: 가람군이, 금융당국은."""
    first = rest.partition(" ")[0]
    if not first.endswith(_SUBJECT_MARKS):
        return False
    if first[:-1].endswith(_BODIES):
        return first[:-1] != "당국"
    name, *_, particle = morphemes(first) * 2
    return name.tag in ("NNP", "SL") and len(first) > _SHORTEST_NAME and particle.tag in ("JKS", "JX")
