"""What a parenthesis says of a person or a body in a set form: an age, the actor of a role, the name of its head."""

import re
from collections.abc import Sequence
from dataclasses import replace

from pipeline.korean.names import PLACES, ROLES, TITLES, is_korean_name, looks_like_name, may_be_foreign
from pipeline.korean.quotes import QUOTATION_MARKS
from pipeline.restyle.amounts import amounts_in
from pipeline.restyle.parentheses import aliases, figures, names, restored
from pipeline.restyle.parentheses.context import NOTE_AFTER, ParenthesisContext
from pipeline.restyle.parentheses.relations import Relation
from pipeline.restyle.qualifiers import VERBAL_NOUNS, qualifiers_in, says_which
from pipeline.restyle.short_forms import needs_introducing
from pipeline.restyle.treatments import Action, FollowUp, Treatment

OLDEST_AGE = 120
# A bare number that is left as a figure at least says no untruth, so it takes more than even odds to make it an age.
LEAST_CHANCE_OF_AGE = 0.6
LEAST_CHANCE_AMONG_OTHER_NOTES = 0.3
# 본명 한도윤, 성분명 엽산, 부제: 봄날
_OTHER_NAME = re.compile(
    r"(?P<label>(?:[본예필학]|등록|활동|세례|한국|중국|일본|영[어문]|성분|제품|상품|논문|작전|코드|브랜드|프로젝트)명|[부원]제)"
    r"(?: ?[:,] ?| )(?P<name>\S.*)"
)

# 45, 29세, 당시 만 17세, 여 45
_AGE = re.compile(
    r"(?:[남여]성?\s)?(?P<when>(?:사망\s|사고\s)?당시|향년)?\s?(?P<full>만)?\s?(?P<years>[1-9]\d{0,2})\s?(?P<unit>세|살)?"
    r"(?:\s[남여][성자]?)?"
)
_ROUGH_AGE = re.compile(r"[1-9]0대(?:\s?[초중후]반)?|(?:생후\s?)?\d{1,2}\s?개월|생후\s?\d{1,3}\s?[일주]")
# Part of a longer number or a race's terms, and no age: 5·18 민주화운동, 2,3-부탄디올, 1800m, 3세
_OTHER_NUMBER = re.compile(r"\d[·ㆍ‧,]\d++(?![\d.위선기]|학년|cm|㎝)|\d{4}\s?m\b")
_TERM_OR_CLASS = re.compile(r"(?:[가-힣]{0,4}연수원 ?)?\d{1,2}[선기]")
# A district's seats in the National Assembly: 원주갑, 원주을
_SEATS = tuple("갑을병정")
_PARTIES = ("당", "의힘", "무소속")
_PLAYED = re.compile("[을를] (?:맡은 배우|연기)| 역[을의은에]")
_OF_ACTING = ("드라마", "영화", "배우", "극중", "극 중", "연기")
# A state, and the ending with which it stands before a name: 구속된 김모씨
_STATES = {**dict.fromkeys(("구속", "기소", "실종", "수배", "석방"), "된"), **dict.fromkeys(("사망", "도주"), "한")}
# A grade, which adds nothing to the post before it: 연구소장(부사장)
_RANKS = re.compile("부회장|대표이사|(?:수석)?부?사장|[전상]무|이사|[대중소준]장|[대중]령|총경|경정|[장차]관급")
# A body that a name and a title after it can only head: 형사2부(한도윤 부장검사)
_BODIES = (*"부팀단회과청소실원사국서교", "단독")


def age(ctx: ParenthesisContext) -> Treatment | None:
    """김모(45·구속)씨 is 구속된 45살 김모씨. Any other fact beside the age is said after the sentence."""
    if not any(map(str.isdigit, ctx.content)):
        return None
    spoken = _age_in(ctx.parts)
    if ctx.honorific or names.ends_in_honorific(ctx.before) or not names.SEXES.isdisjoint(ctx.parts):
        spoken = spoken or next(filter(_ROUGH_AGE.fullmatch, ctx.parts), None)
    elif spoken and not _is_age(ctx):
        return None
    if not spoken or restored.stands_free(ctx):
        return None
    rest = [part for part in ctx.parts if not _AGE.fullmatch(part) and part != spoken]
    words = " ".join([*(part + _STATES[part] for part in rest if part in _STATES), spoken])
    later = ", ".join(filter(None, (_worth_saying(ctx, part) for part in rest if part not in _STATES)))
    if later and ctx.after.startswith(" 기준"):  # a typical case, and no person: 평균 가입자(70세, 보증금 1억원) 기준
        return ctx.move("age", f"{words}, {later}인", ctx.phrase_start)
    if later and not ctx.takes_follow_up:
        return ctx.move("age", f"{later}인 {words}", _person_start(ctx))
    # A state goes before the person's role too: 사망한 34살 운전자 박모씨.
    has_role = words != spoken and ctx.phrase_start is not None and ctx.before[ctx.phrase_start :].count(" ") == 1
    is_shared = "둥이" in ctx.before and "·" in ctx.host and not ctx.in_series  # 쌍둥이 하나·두리(3)
    start = ctx.phrase_start if has_role else len(ctx.before) - len(ctx.host) if is_shared else _person_start(ctx)
    moved = ctx.move("age", words, start)
    return replace(moved, follow_up=_about(ctx.name, later)) if later else moved


def other_name(ctx: ParenthesisContext) -> Treatment | None:
    """웅이(본명 한도윤) is followed by 웅이의 본명은 한도윤입니다."""
    match = _OTHER_NAME.fullmatch(ctx.token.content)
    if not match or ctx.is_weighty:
        return None
    is_spelling = match["name"].isascii() and match["label"].startswith(("영어", "영문", "학명", "원제"))
    if is_spelling or match["name"] == ctx.host:
        return Treatment(Action.DELETE, "other-spelling")
    follow_up = _about(ctx.topic, ctx.token.content)
    return ctx.follow(NOTE_AFTER, follow_up.words, topic=follow_up.topic)


def affiliation(ctx: ParenthesisContext) -> Treatment | None:
    """의원(3선), 한도윤(사법연수원 24기), and a player's side: 노바크 추기경(폴란드), 노바크(7위·폴란드)."""
    is_titled = ctx.host.endswith(TITLES) and any(map(looks_like_name, ctx.before.split()[-2:-1]))
    if is_titled and names.is_place(ctx.content) and not (ctx.token.quoted or says_which(ctx.before, ctx.content)):
        return Treatment(Action.DELETE, "affiliation")
    if _is_side_and_ranking(ctx) or (ctx.content in names.SEXES and ctx.honorific):
        return Treatment(Action.DELETE, "affiliation")
    has_party = ctx.host.endswith(TITLES) and ctx.parts and ctx.parts[0].endswith(_PARTIES)
    if (ctx.titled_name or has_party) and _is_body(ctx):
        return Treatment(Action.DELETE, "affiliation")
    is_person = ctx.next_role or ctx.host.endswith(ROLES) or is_korean_name(ctx.host.rpartition("·")[2])
    is_seat = ctx.content.endswith(_SEATS) and names.is_place(ctx.parts[-1][:-1].rstrip())
    is_seat = is_seat and (ctx.in_series or bool(ctx.next_role) or ctx.host.endswith(ROLES))
    belongs = is_person and (is_seat or _TERM_OR_CLASS.fullmatch(ctx.content))
    return Treatment(Action.DELETE, "affiliation") if belongs else None


def post(ctx: ParenthesisContext) -> Treatment | None:
    """In notices, 한도윤(가온 대표)씨 is 가온 대표 한도윤씨, and 과장 한도윤(기획팀장) loses the old post."""
    if ctx.content.startswith("겸 "):
        return ctx.keep(Action.ATTACH, "office")
    if ctx.content.isalpha() and ctx.takes_follow_up and _is_named_by_rank(ctx) and not ctx.was_said:
        return ctx.follow("office", topic=ctx.titled_name)
    if _RANKS.fullmatch(ctx.content) and ctx.host.endswith((*ROLES, *names.HEADS, "참모장", "부문장")):
        return Treatment(Action.DELETE, "office")
    if _RANKS.fullmatch(ctx.content) and is_korean_name(ctx.host) and not (ctx.next_role or ctx.honorific):
        return ctx.keep(Action.ATTACH, "office")
    if ctx.is_weighty or not ctx.content.endswith((*ROLES, *names.HEADS)) or len(ctx.parts) > 1:
        return None
    name = ctx.host.rpartition("·")[2]
    if ctx.series[-1].honorific and name.isalpha() and (ctx.in_series or not ctx.takes_follow_up):
        return ctx.move("office", ctx.token.content, len(ctx.before) - len(name)) if ctx.before.endswith(name) else None
    has_new_post = ctx.before.removesuffix(name).rstrip().endswith(names.HEADS) and is_korean_name(name)
    is_listed = ctx.in_series or not ctx.takes_follow_up
    return Treatment(Action.DELETE, "office") if has_new_post and is_listed else None


def actor(ctx: ParenthesisContext) -> Treatment | None:
    """도윤(오다운 분) is followed by 도윤 역은 오다운입니다."""
    is_cast = _PLAYED.match(ctx.tail) and looks_like_name(ctx.content.rpartition(" ")[2] or " ")
    is_cast = is_cast or (ctx.is_personal_name and _may_be_part(ctx) and not ctx.was_said)
    name = ctx.content.removesuffix(" 분")
    if (name == ctx.content and not is_cast) or not name or name[-1].isdigit() or ctx.is_weighty:
        return None
    return ctx.follow("actor", name, topic=f"{ctx.title or ctx.host} 역")


def head(ctx: ParenthesisContext) -> Treatment | None:
    """(회장 한도윤) and (한도윤 부장판사) go, unless the article goes on to say only 한 부장판사."""
    first = ctx.parts[0] if ctx.parts else ""
    is_titled = first.endswith(names.HEADS) and any(map(is_korean_name, first.split()[:-1])) and "-" not in first
    is_head = names.is_head(first) or (is_titled and ctx.host.endswith(_BODIES) and not ctx.token.quoted)
    if not is_head or ctx.is_weighty or ctx.is_sentence:
        return None
    name, *_, title = sorted(first.replace(":", " ").split(), key=lambda word: word.endswith(names.HEADS))
    article = ctx.facts.article
    is_named_later = any(article.places(f"{name[0]} {each}") for each in (title, title[-2:], "부장판사", "특검"))
    if is_named_later and is_korean_name(name) and len(article.places(name)) == 1:
        return ctx.follow("office", name, topic=f"{ctx.topic} {title}".strip())
    return Treatment(Action.DELETE, "office")


def _may_be_part(ctx: ParenthesisContext) -> bool:
    """A full name, in an article about acting. A shorter one may be a stage name, and the note the real one."""
    is_name = len(ctx.host) == len("한도윤") and is_korean_name(ctx.host) and not names.is_place(ctx.host)
    return is_name and any(ctx.facts.article.places(word, in_compounds=True) for word in _OF_ACTING)


def _is_named_by_rank(ctx: ParenthesisContext) -> bool:
    """Whether the article goes on to say 한 대위."""
    name = ctx.titled_name
    return bool(name and ctx.facts.article.places(f"{name[0]} {ctx.content}"))


def _is_side_and_ranking(ctx: ParenthesisContext) -> bool:
    sides = [part for part in ctx.parts if not (part.endswith("위") and part[:-1].isdigit())]
    if (len(ctx.parts), len(sides)) != (2, 1) or ctx.is_weighty or ctx.follows_number:
        return False
    return sides[0] in PLACES or (is_korean_name(ctx.host) and sides[0].isalpha())


def _is_body(ctx: ParenthesisContext) -> bool:
    """After a name and its title, words that are no post and no event say where the person belongs."""
    if ctx.is_weighty or ctx.token.quoted or not ctx.attached or ctx.content.startswith(("현 ", "전 ")):
        return False
    parts = [part for part in ctx.parts if not _TERM_OR_CLASS.fullmatch(part)]
    is_more = any(
        part.count(" ") > 1 or part[0].isdigit() or part.endswith((*ROLES, *names.HEADS)) or part[-2:] in VERBAL_NOUNS
        for part in parts
    )
    return not (is_more or ctx.chances[Relation.POST] > 0.5 or ctx.content in ctx.facts.article.names)


def _about(topic: str, words: str) -> FollowUp:
    match = _OTHER_NAME.fullmatch(words)
    return FollowUp(f"{topic}의 {match['label']}", match["name"]) if match and topic else FollowUp(topic, words)


def _age_in(parts: Sequence[str]) -> str | None:
    """The one age among the parts of a parenthesis, as it is said."""
    found = [match for part in parts if (match := _AGE.fullmatch(part))]
    if len(found) != 1 or int(found[0]["years"]) > OLDEST_AGE:
        return None
    when, full, years, unit = found[0].groups("")
    return " ".join(filter(None, [when, full, years + (unit or "살")]))


def _is_age(ctx: ParenthesisContext) -> bool:
    is_instalment = ctx.trailing and (not ctx.attached or ctx.facts.is_headline)  # 바다의 기억 (12)
    is_limit = figures.follows_measure(ctx) and not is_korean_name(ctx.host)  # 정년(60세)
    if not (ctx.follows_noun or ctx.content.isdigit()):
        return False
    if is_instalment or is_limit or ctx.follows_number or ctx.host.isnumeric() or _OTHER_NUMBER.search(ctx.content):
        return False
    is_titled = ctx.host in ROLES and any(map(is_korean_name, ctx.before.split()[-2:-1])) and ctx.content.isdigit()
    if (is_titled and len(ctx.content) == 2) or ("둥이" in ctx.before and "·" in ctx.host):
        return True
    is_introduced = ctx.next_role or any(map(names.introduces_person, ctx.before.split()[-2:]))
    if is_introduced and ctx.takes_particle and len(ctx.content) == 2 and ctx.content.isdigit() and not ctx.in_series:
        return True
    if ctx.host in names.COMMON_NOUNS and not is_introduced:
        return False
    # Few long words that the dictionary lacks stand alone with a bare number, other than names.
    if len(ctx.host) > 3 and ctx.content.isdigit() and not ctx.in_series and names.is_unknown(ctx.host):
        return len(ctx.content) < 3
    chances = replace(ctx, content=next(filter(_AGE.fullmatch, ctx.parts))).chances
    # A note that would be an affiliation or a post, were it in words, is about a person too.
    of_person = sum(chances[each] for each in (Relation.AGE, Relation.AFFILIATION, Relation.POST))
    least = LEAST_CHANCE_OF_AGE if len(ctx.parts) == 1 else LEAST_CHANCE_AMONG_OTHER_NOTES
    return of_person >= least * (of_person + chances[Relation.FACT])


def _person_start(ctx: ParenthesisContext) -> int | None:
    """A name that is quoted alone is not opened up: ‘한별(19)’ is 19살 ‘한별’."""
    start = names.name_start(ctx.before)
    if start is None or ctx.follows_number:
        return ctx.term_start
    if start and ctx.before[start - 1] in QUOTATION_MARKS and ctx.after.startswith(tuple(QUOTATION_MARKS)):
        return start - 1
    return start


def _worth_saying(ctx: ParenthesisContext, part: str) -> str:
    """A part beside an age, unless it only says where the person belongs."""
    if short := aliases.declared_short_form(part):
        return f"일명 {short}" if needs_introducing(short, ctx.before, ctx.facts) else ""
    is_event = part in VERBAL_NOUNS and not part.endswith(names.HEADS) and not names.is_place(part)
    is_other_name = _OTHER_NAME.fullmatch(part) and not part.endswith(f" {ctx.host}")
    if " " in part and part.endswith((*names.HEADS, "이장")):
        return part  # why the story asks this person
    is_other_name = is_other_name or (part.count(" ") > 1 and all(map(may_be_foreign, part.split())))
    return part if is_event or is_other_name or qualifiers_in(part) or amounts_in(part) else ""
