"""What grammar says about a joint: whether the words before it end a headline, and those after it open a sentence."""

from itertools import pairwise

from pipeline import tables
from pipeline.korean.morphemes import morphemes
from pipeline.korean.names import PLACES, SURNAMES, TITLES, Evidence, is_korean_name, person_at
from pipeline.korean.sentence_endings import OPENERS, is_past_or_formal, surely_binds

REACH = 12

_HEADLINE_ENDS = tables.words("pipeline.clean", "headline_ends.txt")
_SCENE_WORDS = tables.words("pipeline.clean", "scene_words.txt")
# After a noun these go on with its phrase: 사고 이후, 이에 앞서
_ALSO_FOLLOW_NOUNS = ("이후", "이어", "반면", "특히")
_AFTER_DURATION = ("만", "뒤", "후", "전", "차", "동안", "연속", "이내", "이상", "내", "가량", "정도")
_PUBLIC_BODIES = ("정부", "당국", "검찰", "여야")
_ENDS_OF_PLACES = tuple("시군구도")
_ENDS_OF_NAMES = (
    *_ENDS_OF_PLACES,
    *"청부당",
    "은행",
    "그룹",
    "전자",
    "증권",
    "보험",
    "카드",
    "건설",
    "위원회",
    "공사",
    "공단",
)
_SUBJECT_MARKS = tuple("은는이가")
# 잡아야, 멈추나, 오를 듯
_HEADLINE_VERBS = ("야", "나", "까", " 듯", "인가")
# These look like them, or like nouns of action, but lead on: 가거나, 불이 나, 마지막 날인, 기술 담당 |하도윤 상무는
LEADING_ON = ("거나", "으나", "니까", " 나", "만나", "인", "담당", "총괄", "소속", "출신", "캠프", "주재", *TITLES)
_SHORTEST_NAME = 3
_FEWEST_SPACES, _OPENING_WORDS, _LONGEST_HEADING = 2, 6, 50
_POINTING_BACK = ("그는 ", "그녀는 ", "그들은 ", "이들은 ", "두 사람", "이에 ", "이어 ")


def ends_headline(words: str) -> bool:
    """With a noun that stands for its verb, or with a verb that breaks off: 점검 강화, 둑 높여야."""
    word = words.rpartition(" ")[2]
    if word in _HEADLINE_ENDS or (word.endswith("도") and word[:-1] in _HEADLINE_ENDS):
        return True
    if words.endswith(LEADING_ON):
        return False
    last = morphemes(words[-REACH:])[-1]
    if last.tag.endswith(("EC", "EF")) or word == "듯":
        return words.endswith(_HEADLINE_VERBS)
    return last.meaning == "행위" and len(last.form) > 1


def opens_paragraph(text: str, place: int) -> bool:
    """After a line break, or after a stop with no space, where a crawler has dropped one."""
    return text[max(place - 3, 0) : place].rstrip(" ")[-1:] in ("", "\n", "]") or text[place - 1] in '.?!"”'


def may_be_heading(words: str) -> bool:
    """Whether a few words have none of the marks of a sentence's first half, such as a topic or a day."""
    if len(words) > _LONGEST_HEADING or words.count(" ") < _FEWEST_SPACES:
        return False
    *earlier, last = words.split()
    has_topic = any(word[-1] in "은는" and not morphemes(word)[-1].tag.endswith("ETM") for word in earlier)
    is_begun = has_topic or "따르면" in earlier or ":" in words or last.endswith("에")
    return not (is_begun or surely_binds(last) or is_past_or_formal(last) or sets_scene("", words))


def sets_scene(before: str, rest: str) -> bool:
    """With a conjunction, a word of time or a day that is not the rest of a date: 그러나, 지난해, 3일 오후."""
    first, second, *_ = *rest.split(" ", 2), ""
    first = first.rstrip(",")
    if first[:-1].isdecimal() and first[-1] == "일":
        is_new = not before.endswith(("월", "일", "·", ",")) and before.rpartition(" ")[2] not in _SCENE_WORDS
        return is_new and len(first) <= len("31일") and not second.startswith(_AFTER_DURATION)
    return first in _SCENE_WORDS or (first in OPENERS and first not in _ALSO_FOLLOW_NOUNS)


def refers_back(sentence: str) -> bool:
    """To a day, a person or a thing that it does not name: 이날, 하 군수는, 이 배는, …때문이다."""
    words = sentence.replace("“", '"').partition('"')[0].split()
    has_day = "이날" in words and not any(word[0].isdigit() and "일" in word for word in words[: words.index("이날")])
    has_thing = any(this == "이" and noun.endswith(("은", "는")) for this, noun in pairwise(words[:_OPENING_WORDS]))
    has_surname = sentence.partition(" ")[0] in SURNAMES and names_person(sentence)
    return has_day or has_thing or has_surname or sentence.startswith(_POINTING_BACK) or sentence.endswith("때문이다.")


def names_person(rest: str) -> bool:
    """With a name or a surname, and a title: 하도윤 군수는, 하 군수는."""
    first, second, *_ = *rest.split(" ", 2), ""
    if first in SURNAMES:
        return second[:-1].endswith(TITLES) and second.endswith(_SUBJECT_MARKS)
    # Many a noun with its particle has the shape of a name: 현상은.
    if not is_korean_name(first) or first.endswith(_SUBJECT_MARKS):
        return False
    return bool((person := person_at(rest, 0)) and person.evidence >= Evidence.TITLED)


def names_subject(rest: str) -> bool:
    """With a named place or body that is the subject: 가람군이, 한빛은행은, 금융당국은."""
    first = rest.partition(" ")[0]
    if not first.endswith(_SUBJECT_MARKS) or first[:-1] == "당국":
        return False
    if first[:-1].endswith(_PUBLIC_BODIES):
        return True
    if len(first) <= _SHORTEST_NAME or not (first[:-1] in PLACES or first[:-1].endswith(_ENDS_OF_NAMES)):
        return False
    return morphemes(first)[0].tag in ("NNP", "SL")


def names_place(rest: str) -> bool:
    """Whether the first word is the name of a place and no more, which is the second half of no compound."""
    first = rest.partition(" ")[0]
    return first in PLACES or (first.endswith(_ENDS_OF_PLACES) and first[:-1] in PLACES)


def names_actor_first(words: str) -> bool:
    """Whether a comma stands for the particle of the subject, as in a headline and no list: 가람군, 제방 보강."""
    actor, comma, rest = words.partition(", ")
    if not (comma and actor) or actor.count(" ") > 1 or ", " in rest or rest.count(" ") < 2 or actor in OPENERS:
        return False
    return not actor[0].isdigit() and all(each.is_nominal for each in morphemes(actor))


def quotes_bare_name(words: str) -> bool:
    """Whether they are a name without its particle and a quotation without its verb: 가람군 "둑 높인다"."""
    name, *quoted = words.replace("“", '"').replace("”", '"').split('"')
    if not quoted or len(quoted) % 2 or quoted[-1] or not name.endswith(" ") or not 0 < name.count(" ") <= 2:
        return False
    found = morphemes(name.strip())
    return bool(found) and all(each.is_nominal for each in found)


def repeats_actor(words: str, rest: str) -> bool:
    """Whether the sentence opens with the name that opens the headline: 가람군, 제방 보강 |가람군은."""
    actor, first = words.partition(" ")[0], rest.partition(" ")[0]
    is_named = len(actor) > 1 and (actor.endswith(",") or words.startswith(('"', "“"), len(actor) + 1))
    return is_named and first.startswith(actor.rstrip(",")) and first.endswith((*_SUBJECT_MARKS, "와", "과"))
