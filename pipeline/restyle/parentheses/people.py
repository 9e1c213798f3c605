"""What a parenthesis says of a person or a body: an age, a state, a team or party, the name of its head."""

import re
from collections.abc import Sequence
from dataclasses import replace

from pipeline.korean.names import (
    HONORIFIC,
    PLACES,
    ROLES,
    SURNAMES,
    is_korean_name,
    looks_like_name,
    person_at,
    sounds_foreign,
)
from pipeline.korean.quotes import QUOTATION_MARKS
from pipeline.restyle import lexicon
from pipeline.restyle.amounts import amounts_in
from pipeline.restyle.follow_ups import with_particle
from pipeline.restyle.noun_phrases import is_noun
from pipeline.restyle.parentheses import aliases, figures, names, restored
from pipeline.restyle.parentheses.context import ParenthesisContext
from pipeline.restyle.qualifiers import VERBAL_NOUNS, qualifiers_in
from pipeline.restyle.treatments import Action, FollowUp, Treatment

OLDEST_AGE = 120

# 45, 29세, 당시 만 17세, 여 45
_AGE = re.compile(
    r"(?:[남여]성?\s)?(?P<when>(?:사망\s|사고\s)?당시|향년)?\s?(?P<full>만)?\s?(?P<years>[1-9]\d{0,2})\s?(?P<unit>세|살)?"
    r"(?:\s[남여][성자]?)?"
)
_ROUGH_AGE = re.compile(r"[1-9]0대(?:\s?[초중후]반)?|(?:생후\s?)?\d{1,2}\s?개월|생후\s?\d{1,3}\s?[일주]")
# 김씨, A양, 김 모 군, 엘리자베스 2세
_PERSON = re.compile(rf"씨$|[가-힣]\s\d세$|(?:^|[\s모A-Z]){HONORIFIC}$")
# Part of a longer number or a race's terms, and no age: 5·18 민주화운동, 2,3-부탄디올, 1800m, 3세
_OTHER_NUMBER = re.compile(r"\d[·ㆍ‧,]\d++(?![\d.위선기]|학년|cm|㎝)|\d{4}\s?m\b")
_NEXT_WORD = re.compile(r" ?([가-힣]{2,8}?)(?:[은는이가을를과와의도]|에게)?(?![가-힣])")
# 3선, 사법연수원 24기, 변호사시험 4회
_TERM_OR_CLASS = re.compile(r"(?:[가-힣]{0,4}(?:연수원|시험|[사행외변]시) ?)?\d{1,2}[선기]|.{2,6}시험 \d+회")
_COMMON_NOUNS = VERBAL_NOUNS | lexicon.words("name_lookalikes.txt")
# A state, and the ending with which it stands before a name: 구속된 김모씨
_STATES = {**dict.fromkeys(("구속", "기소", "실종", "수배", "석방"), "된"), **dict.fromkeys(("사망", "도주"), "한")}
_OTHER_NAMES = ("본명", "등록명", "활동명", "예명", "필명", "한국명")
_SEX = frozenset(["남", "여", "남성", "여성", "남자", "여자", "男", "女"])
_AFFILIATIONS = tuple(lexicon.words("affiliations.txt"))
_POSTS = (*names.HEADS, "책임자", "경영자", "그룹장", "부문장")
_OFFICES = tuple(title for title in _POSTS if title != "상무")  # which is also a team
_DISTRICTS = PLACES | lexicon.words("districts.txt")
# A body that a name and a title after it can only head: 형사2부(한도윤 부장검사)
_BODIES = tuple("부팀단회과청소실원사국서교")
# A noun that a place after it identifies, and is not the home of: 개최국(카타르)
_KINDS_OF_PLACE = (*"국지곳측쪽처", "나라", "국가", "도시", "지역", "시장", "상대")


def age(ctx: ParenthesisContext) -> Treatment | None:
    """김모(45·구속)씨 is 구속된 45살 김모씨. Another name beside the age is said after the sentence."""
    if not any(map(str.isdigit, ctx.content)) or restored.stands_free(ctx):
        return None
    spoken = _age_in(ctx.parts)
    if ctx.honorific or _PERSON.search(ctx.before) or not _SEX.isdisjoint(ctx.parts):
        spoken = spoken or next(filter(_ROUGH_AGE.fullmatch, ctx.parts), None)
    elif spoken and not _may_be_person(ctx):
        return None
    if not spoken:
        return None
    rest = [part for part in ctx.parts if not _AGE.fullmatch(part) and part != spoken]
    states = [part + _STATES[part] for part in rest if part in _STATES]
    words = " ".join([*states, spoken])
    later = ", ".join(filter(None, (_worth_saying(ctx, part) for part in rest if part not in _STATES)))
    label, _, name = later.partition(" ")
    if not ctx.takes_follow_up or label not in (*_OTHER_NAMES, "가명", "일명"):
        # A state goes before the person's role too: 사망한 34살 운전자 박모씨.
        start = ctx.phrase_start if (states or later) and len(ctx.phrase.split()) == 2 else _person_start(ctx)
        return ctx.move("age", f"{later}인 {words}" if later else words, start)
    follow_up = FollowUp(f"{ctx.phrase}의 {label}", name) if label in _OTHER_NAMES else FollowUp(ctx.phrase, later)
    return replace(ctx.move("age", words, _person_start(ctx)), follow_up=follow_up)


def _age_in(parts: Sequence[str]) -> str | None:
    """The one age among the parts of a parenthesis, as it is said."""
    found = [match for part in parts if (match := _AGE.fullmatch(part))]
    if len(found) != 1 or int(found[0]["years"]) > OLDEST_AGE:
        return None
    when, full, years, unit = found[0].groups("")
    return " ".join(filter(None, [when, full, years + (unit or "살")]))


def affiliation(ctx: ParenthesisContext) -> Treatment | None:
    """A person's team, party, post or country, the country of a club or a firm, and the head of a body."""
    if ctx.is_weighty or ctx.is_sentence or not ctx.parts or (ctx.follows_amount and not ctx.host.endswith("부")):
        return None
    actor, _, rest = ctx.content.rpartition(" ")
    if rest == "분" and actor and not actor[-1].isdigit():
        return ctx.move("actor", f"{with_particle(actor, ('이', '가'))} 연기한", _person_start(ctx))
    if _names_head(ctx):
        return _head_named_later(ctx) or Treatment(Action.DELETE, "office")
    if _follows_person(ctx):
        names_holder = ctx.host.endswith(ROLES) and is_korean_name(ctx.content) and ctx.phrase == ctx.host
        if " " in ctx.content and len(ctx.parts) == 1 and ctx.content.endswith(_OFFICES) and _is_full_name(ctx.host):
            if ctx.before.removesuffix(ctx.host).rstrip().endswith(_POSTS):
                return Treatment(Action.DELETE, "office")
            # It may be all that says who the person is: 한도윤(전 육군참모차장) 중장.
            return ctx.move("office", ctx.token.content, _person_start(ctx))
        is_other_post = ctx.content.startswith(("전 ", "당시 "))
        if is_other_post and ctx.content.endswith(_OFFICES) and len(ctx.parts) == 1 and ctx.host.endswith(_POSTS):
            start = _person_start(ctx)
            name = ctx.before[start:].partition(" ")[0]
            if name in SURNAMES or _is_full_name(name):
                return ctx.move("office", f"{ctx.token.content}인", start)
        is_figure = ctx.content[:1].isdigit() and len(ctx.parts) == 1 and not ctx.content.endswith(tuple("선기대"))
        is_profile = not (names_holder or is_figure or any(_worth_saying(ctx, part) for part in ctx.parts))
    else:
        is_common = ctx.host.endswith(_KINDS_OF_PLACE) or ctx.token.quoted or is_place(ctx.host) or ctx.follows_number
        is_profile = is_place(ctx.content) and ctx.follows_noun and (ctx.follows_term or not is_common)
    return Treatment(Action.DELETE, "affiliation") if is_profile else None


def is_place(word: str) -> bool:
    return word in _DISTRICTS or (word.endswith(tuple("시군구도")) and word[:-1] in _DISTRICTS)


def _person_start(ctx: ParenthesisContext) -> int | None:
    """A name that is quoted alone is not opened up: ‘한별(19)’ is 19살 ‘한별’."""
    start = names.name_start(ctx.before)
    if start is None or ctx.follows_number:
        return ctx.term_start
    if start and ctx.before[start - 1] in QUOTATION_MARKS and ctx.after.startswith(tuple(QUOTATION_MARKS)):
        return start - 1
    return start


def _worth_saying(ctx: ParenthesisContext, part: str) -> str:
    """A part of a person's parenthesis, unless it only says where the person belongs."""
    word = part.rpartition(" ")[2]
    if short := aliases.declared_short_form(part):
        return f"일명 {short}" if aliases.needs_introducing(ctx, short) else ""
    is_event = word in VERBAL_NOUNS and not word.endswith(names.HEADS) and not is_place(word) and word == part
    is_event = is_event and (len(ctx.parts) == 1 or _age_in(ctx.parts) is not None)
    is_other_name = part.startswith(_OTHER_NAMES) and word != ctx.host
    return part if is_event or is_other_name or qualifiers_in(part) or amounts_in(part) else ""


def _names_head(ctx: ParenthesisContext) -> bool:
    """(회장 한도윤) and (한도윤 부장판사), with any colleagues after the first."""
    first = ctx.parts[0] if ctx.parts else ""
    is_titled = first.endswith(names.HEADS) and any(map(is_korean_name, first.split()[:-1])) and "-" not in first
    return names.is_head(first) or (is_titled and ctx.host.endswith(_BODIES) and not ctx.token.quoted)


def _head_named_later(ctx: ParenthesisContext) -> Treatment | None:
    """형사2부(재판장 한도윤) is 한도윤 재판장의 형사2부, if the article goes on to say only 한 부장판사."""
    name, *_, title = sorted(ctx.content.replace(":", " ").split(), key=lambda word: word.endswith(names.HEADS))
    if ctx.content.count(" ") != 1 or not is_korean_name(name) or len(ctx.facts.article.places(name)) > 1:
        return None
    short_names = (f"{name[0]} {each}" for each in (title, title[-2:], "부장판사", "특검"))
    is_named_later = any(ctx.facts.article.places(each) for each in short_names)
    return ctx.move("office", f"{name} {title}의", ctx.phrase_start) if is_named_later else None


def _follows_person(ctx: ParenthesisContext) -> bool:
    """An honorific or a title shows it. The shape of a name does only with a parenthesis such as people have."""
    *earlier, host = *ctx.before.split()[-names.LONGEST_PHRASE : -1], ctx.host.rpartition("·")[2]
    is_body = any(_is_body(part) for part in ctx.parts) and sum(map(is_place, ctx.parts)) < 2
    if ctx.honorific or _PERSON.search(ctx.before) or _TERM_OR_CLASS.fullmatch(ctx.content):
        return is_body or ctx.content in _SEX or _is_full_name(ctx.content)
    if not ctx.follows_noun or is_place(host) or ctx.follows_number:
        return False
    if host.endswith(_POSTS):
        return is_body or any(word in SURNAMES or looks_like_name(word) for word in earlier)
    title = _NEXT_WORD.match(ctx.after)
    is_introduced = any(map(names.introduces_person, earlier[-1:])) or bool(title and title[1].endswith(ROLES))
    may_be_name = (is_korean_name(host) or looks_like_name(host)) and host not in _COMMON_NOUNS
    is_foreign = sounds_foreign(host) and sum(is_place(part.split()[0]) for part in ctx.parts) == 1
    if _is_full_name(ctx.content):
        return may_be_name or is_introduced  # an actor, or a real name: 도윤이(오다운)
    return (may_be_name and is_introduced) or (_is_full_name(host) and is_body) or is_foreign


def _is_full_name(word: str) -> bool:
    return is_korean_name(word) and word not in _COMMON_NOUNS and word not in _POSTS and person_at(word, 0) is not None


def _is_body(part: str) -> bool:
    words = part.split()
    is_named = len(words[-1]) > 2 and words[-1].isalpha() and words[-1].endswith(_AFFILIATIONS)
    is_known = any(is_place(word) or names.introduces_person(word) or word[0].isupper() for word in words)
    return is_named or (is_known and all(map(is_noun, words))) or bool(_TERM_OR_CLASS.fullmatch(part))


def _may_be_person(ctx: ParenthesisContext) -> bool:
    """A bare number is an age only where something speaks of a person. As a figure it at least says no untruth."""
    is_instalment = ctx.trailing and (not ctx.attached or ctx.facts.is_headline)  # 바다의 기억 (12)
    if is_instalment or ctx.follows_number or is_place(ctx.host) or _OTHER_NUMBER.search(ctx.content):
        return False
    *earlier, host = [word[0] for word in names.last_phrase(ctx.before.rstrip(QUOTATION_MARKS))] or [""]
    title = _NEXT_WORD.match(ctx.after)
    is_introduced = any(map(names.introduces_person, [host, *earlier[-1:], *([title[1]] if title else [])]))
    # Three digits are more often a telephone number or an index: 경찰(112).
    if ctx.content.isdigit() and len(ctx.content) > 2:
        return is_introduced and is_korean_name(host)
    if is_introduced or host in _COMMON_NOUNS or host.endswith("업") or ctx.tail.startswith(" 순"):
        return is_introduced
    in_two_words = len(host) == 1 and not SURNAMES.isdisjoint(earlier[-1:])  # 허 준
    is_name = (
        in_two_words
        or (bool(host) and looks_like_name(host))
        or _is_full_name(host)
        or any(map(sounds_foreign, earlier[-1:]))
    )
    # Few common nouns are this long and stand alone with a bare number: 압두라힘(45).
    is_unknown_name = len(host) > 3 and host.isalpha() and not (ctx.in_series or figures.follows_measure(ctx))
    return is_name or is_unknown_name or len(ctx.parts) > 1 or (is_korean_name(host) and not ctx.content.isdigit())
