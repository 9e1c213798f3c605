"""The table of parentheses as a list of rules, and the kinds that are simply deleted."""

import re
from collections.abc import Callable
from functools import lru_cache

from pipeline.korean.hangul import is_syllable
from pipeline.restyle.parentheses import ages, dates, descriptions, figures, qualifications, referents, restored
from pipeline.restyle.parentheses.context import ParenthesisContext
from pipeline.restyle.parentheses.names import PLACES, TITLES
from pipeline.restyle.tokens import CLOSERS
from pipeline.restyle.treatments import Action, Treatment

MARGIN_OF_ERROR = "margin-of-error"
LONGEST_TRANSLATION = 4

_POSITION = r"(?:맨\s?)?(?:왼쪽|오른쪽|가운데|중앙|아래쪽?|위쪽?|앞줄|뒷줄|윗줄|아랫줄|좌측?|우측?|앞|뒤)"
_ORDINAL = r"(?:[첫두세네]|다섯|여섯|일곱|여덟|둘|셋|넷|\d)\s?번?째"
_PICTURE = "(?:사진|그래픽|그림|표|지도|도표|영상|캡처)"
# 사진 왼쪽에서 두 번째, 표 1, 본지 3월 4일자 참조
_POINTER = (
    rf"(?:(?:{_PICTURE}|{_POSITION}|{_ORDINAL})(?:에서|부터)?[\s\d·,]{{0,3}}+){{1,5}}+"
    r"|.{0,40}(?:참조|참고)\s?\d{0,2}|(?:관련\s?기사|본[지보]\s|붙임|별첨).{0,40}"
    r"|(?:.{1,80},\s?)?\d{1,4}(?:\s?[~∼\-]\s?\d{1,4})?쪽|.{0,20}[『《].{1,40}[』》],.{1,30}\d{4}년?"
    r"|.{0,30}\d일\s?자.{0,12}(?:면|보도)|\d{1,2}면(?:에\s계속|에서\s계속)"
)
# 사진=한빛통신, 서울=한빛뉴스, 한빛시 제공, 오다운 기자
_CREDIT = (
    rf"(?:자료\s?)?(?:{_PICTURE}|자료|출처|제공|촬영|편집|취재|화면)[가-힣\s]{{0,5}}[=:：].*|(?:출처\s|ⓒ).*|.*재인용"
    r"|[가-힣·ㆍ\s]{1,15}=[\w\s/]{0,12}(?:뉴스|통신|일보|신문|시스)\d?|[가-힣]{1,8}(?:뉴스|일보|신문)=[가-힣]{0,6}"
    r"|\D{0,20}\s제공|.{0,40}(?:기자|특파원|캐스터)"
)
_WEEKDAY = f"(?:{dates.DAY_OF_WEEK}|[月火水木金土日])"
_QUOTED_SENTENCE = re.compile(r"[다요죠][.?!]?[\"”]\.?$")
# What a speaker does, and does not say: 사진을 가리키며
_GESTURE = r".{0,20}(?:가리키|들어\s?보이|끄덕이|울먹이|글썽이|흐느끼|한숨을?\s?쉬|웃으|고개를\s저으)며"
# What belongs to the page or the transcript, and is no word of the story.
_PAGE_MATTER = {
    "company-form": re.compile("[주사재유株社財有]|주식회사|사단법인|재단법인"),
    "weekday": re.compile(f"{_WEEKDAY}(?:[~∼·,-] ?{_WEEKDAY}){{0,6}}"),
    "pointer": re.compile(_POINTER),
    "credit": re.compile(_CREDIT),
    "tag": re.compile(r"속보|단독|종합\s?\d?보?|상보|\d보|끝|계속|포토|앵커(?:\s?멘트)?|리포트|인터뷰|녹취"),
    "stage-direction": re.compile(rf"(?:일동\s|쓴)?웃음|박수|한숨|침묵|울음|[중후전]략|생략|{_GESTURE}"),
    "address": re.compile(r"(?:https?://|www\.).+|[\w.+\-]{0,60}@[\w.*\-]{1,60}|[\w.\-]{1,60}\.(?:kr|com|net|org)\S*"),
    "symbol": re.compile(r"[\W_]*"),
}
# In a quotation these may as well be a speaker's missing words: "(사진)을 찍었다", "(일) 때문에".
_ALSO_WORDS = ("weekday", "pointer", "credit", "tag")
# A bare ±3.1%p is a poll's. Among other words it may be a price limit or a tolerance.
_MARGIN = re.compile(
    r"표본\s?오차|오차\s?(?:범위|한계|율)|신뢰\s?(?:수준|구간|도\s?\d)"
    r"|(?:^|(?:오차|응답률).{0,20})±\s?[\d.]{1,6}\s?[%％](?:[pP]|\s?포인트)?$"
)
# A number that is no part of a name such as G20 or 5G.
_FREE_NUMBER = re.compile(r"(?<![\w-])\d++(?![A-Za-z])")
_LIST_NUMBER = re.compile(r"(?:^|\s)(?:\d{1,2}|[가나다라마바A-Za-z])$")
_SHORT_FORM = re.compile(r"(?:이하|약칭)[\s:'‘\"“]")
# A lawyer's class, a player's height, a course's par, a school year: 연수원 20기, 180cm·F, 파72, 한빛고 2년
_PROFILE = re.compile(
    r"(?:연수원|[사행외]시|고시|[육해공]사|경찰대)\s?\d{1,3}[기회]|^\d{3}\s?(?:cm|㎝)\s?[,·/]\s?\D|(?<![가-힣])파\s?7\d"
    r"|[가-힣][초중고대]\s?[1-6](?:학?년)?$"
)


# The guard asks again about each parenthesis of the batch that the engine has just treated.
@lru_cache(maxsize=2048)
def treatment_of(ctx: ParenthesisContext) -> Treatment:
    """The first rule that answers decides."""
    rules = _RULES if any(map(str.isdigit, ctx.token.content)) else _RULES_WITHOUT_DIGITS
    return next((treatment for rule in rules if (treatment := rule(ctx))), None) or _gloss(ctx)


def _lone_bracket(ctx: ParenthesisContext) -> Treatment | None:
    """An opening bracket after a word, and the closing one of a list's 1), each leave a pause."""
    if ctx.token.content or ctx.token.end - ctx.token.start > 1:
        return None
    if ctx.opener in CLOSERS:
        pauses = bool(_LIST_NUMBER.search(ctx.before)) and not ctx.takes_particle
    else:
        pauses = ctx.attached and ctx.before[-1].isalnum() and ctx.after[:1].isalnum()
    return Treatment(Action.ASIDE if pauses else Action.DELETE, "unbalanced-bracket", flagged=True)


def _page_matter(ctx: ParenthesisContext) -> Treatment | None:
    content = ctx.content or ctx.token.content
    reason = next((reason for reason, pattern in _PAGE_MATTER.items() if pattern.fullmatch(content)), None)
    if not reason or (reason in _ALSO_WORDS and _is_speech(ctx)):
        return None
    return Treatment(Action.DELETE, reason)


def _whole_sentence(ctx: ParenthesisContext) -> Treatment | None:
    """With no word around it, it is a note on nothing, and to delete it would lose a sentence."""
    if ctx.trailing and not any(map(str.isalnum, ctx.before)):
        return ctx.keep(Action.UNWRAP, restored.RESTORED_WORDS, essential=True)
    return None


def _doubt(ctx: ParenthesisContext) -> Treatment | None:
    """주범(?) at the end of a headline is a question."""
    is_last = ctx.content == "?" and not ctx.after.strip() and ctx.before[-1:].isalnum()
    return ctx.keep(Action.JOIN, "symbol") if is_last else None


def _margin_of_error(ctx: ParenthesisContext) -> Treatment | None:
    if _MARGIN.search(ctx.content) and not _is_speech(ctx):
        return Treatment(Action.DELETE, MARGIN_OF_ERROR, flagged=True)
    return None


def _is_speech(ctx: ParenthesisContext) -> bool:
    return ctx.token.quoted and not ctx.is_square and restored.stands_free(ctx)


def _short_form(ctx: ParenthesisContext) -> Treatment | None:
    return Treatment(Action.DELETE, "short-form") if _SHORT_FORM.match(ctx.content) else None


def _draft_of_plan(ctx: ParenthesisContext) -> Treatment | None:
    """기본계획(안) is 기본계획안, but 개편방안(안) has its 안 already."""
    return Treatment(Action.DELETE, "gloss") if ctx.content == "안" and ctx.before.endswith("안") else None


def _remark(ctx: ParenthesisContext) -> Treatment | None:
    """A reporter's own sentence is kept. A short one in mid-sentence only translates a term: 미투(나도 당했다) 운동."""
    is_meaning = ctx.takes_particle or (not ctx.trailing and ctx.content.count(" ") < LONGEST_TRANSLATION)
    return ctx.keep(Action.ASIDE, "aside", flagged=True) if ctx.is_sentence and not is_meaning else None


def _speaker(ctx: ParenthesisContext) -> Treatment | None:
    """The name after a quotation that stands alone is all that says whose words they are."""
    if ctx.trailing and _QUOTED_SENTENCE.search(ctx.before) and any(map(is_syllable, ctx.content)):
        return ctx.keep(Action.ASIDE, "aside", flagged=True)
    return None


def _affiliation(ctx: ParenthesisContext) -> Treatment | None:
    """A nationality, team, party or head of an organisation, with any rank that comes with it."""
    parts = ctx.parts or [""]
    if _PROFILE.search(ctx.content):
        return Treatment(Action.DELETE, "affiliation")
    is_breakdown = ctx.follows_amount and all(any(map(str.isdigit, part)) for part in (parts[0], parts[-1]))
    if is_breakdown or not all(map(figures.is_rank, filter(figures.holds_amount, parts))):
        return None
    if any(part in PLACES for part in parts) or (len(parts) > 1 and any(map(figures.is_rank, parts))):
        return Treatment(Action.DELETE, "affiliation")
    if not any(map(figures.is_rank, parts)) and any(word.endswith(TITLES) for word in " ".join(parts).split()):
        return Treatment(Action.DELETE, "office")
    return None


def _gloss(ctx: ParenthesisContext) -> Treatment:
    """An acronym, another spelling or a meaning. One that holds a number, a list or a charge is flagged."""
    if not any(map(is_syllable, ctx.content)):
        return Treatment(Action.DELETE, "other-spelling", flagged=bool(_FREE_NUMBER.search(ctx.content)))
    is_list = sum(any(map(is_syllable, part)) for part in ctx.parts) > 1 or ctx.content.endswith(" 등")
    holds_facts = is_list or ctx.host.endswith("혐의") or any(map(str.isdigit, ctx.content))
    return Treatment(Action.DELETE, "gloss", flagged=holds_facts)


_RULES: tuple[Callable[[ParenthesisContext], Treatment | None], ...] = (
    _lone_bracket,
    dates.weekday_of_bare_date,
    _doubt,
    _page_matter,
    _whole_sentence,
    _margin_of_error,
    qualifications.local_time,
    qualifications.alias,
    _short_form,
    _draft_of_plan,
    dates.year_of_figure,
    restored.part_of_word,
    restored.words,
    figures.conversion,
    figures.code,
    dates.note,
    dates.dotted_date,
    dates.date_of_amount,
    dates.date_of_event,
    descriptions.ages,
    ages.age,
    qualifications.units,
    qualifications.qualifier,
    qualifications.condition,
    _remark,
    _speaker,
    referents.counted_list,
    referents.pronoun,
    _affiliation,
    descriptions.attribute,
    descriptions.rank,
    figures.figure,
    figures.note_on_amount,
    figures.further_fact,
    figures.afterword,
)
# Most parentheses have no digit, and are spared the rules that could not answer.
_NEED_DIGITS = (
    figures.conversion,
    figures.code,
    dates.year_of_figure,
    dates.dotted_date,
    dates.date_of_amount,
    descriptions.ages,
    ages.age,
    descriptions.attribute,
    descriptions.rank,
    figures.figure,
    figures.further_fact,
    figures.afterword,
)
_RULES_WITHOUT_DIGITS = tuple(rule for rule in _RULES if rule not in _NEED_DIGITS)
