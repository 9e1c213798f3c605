"""Parentheses that hold a number: conversions, codes and amounts."""

import re

from pipeline.korean.dates import YEAR
from pipeline.korean.names import PLACES, ROLES, TITLES
from pipeline.korean.numerals import NUMBER, SIGN
from pipeline.korean.particles import is_particle_at
from pipeline.restyle.amounts import ABOUT, AMOUNT, CURRENCY, ROUGHLY, amounts_in
from pipeline.restyle.follow_ups import with_particle
from pipeline.restyle.noun_phrases import is_noun
from pipeline.restyle.parentheses import phrases
from pipeline.restyle.parentheses.context import ParenthesisContext
from pipeline.restyle.qualifiers import VERBAL_NOUNS
from pipeline.restyle.treatments import Action, Link, Treatment
from pipeline.tables import one_of

FIGURE, FIGURE_AFTER = "figure", "figure-after"
# In words: 연 90만 원
_LONGEST_FIGURE = 4

_VALUE = rf"{SIGN}?\s?(?:{AMOUNT}|{NUMBER}(?:\s?[가-힣]{{1,2}})?)"
# 약 120명, -2.1%, 3~4배, 8→15명, 300그릇, and numbers alone: 2-6 6-1, ☎1566-0000, 3:1
_FIGURE = re.compile(
    rf"(?:{ABOUT})?(?:{_VALUE}\s?[~∼\-–→]\s?)?{_VALUE}(?:\s?{ROUGHLY})?[↑↓]?|(?:[☎☏.]\s?)?\d[\d\s,.:/~∼\-–→<>]*"
)
# The end of 승점 26, 징역 3년 and 26승 14패
_FINAL_VALUE = re.compile(rf"{_VALUE}(?:\s?{ROUGHLY})?(?: [적흑]자)?$")
# 4위, 세계 18위, 19~34세, 65세 이상, 중2: these describe what they follow, and stand before it.
_DESCRIPTION = re.compile(
    r"(?:공동\s?|세계\s?(?:랭킹\s?)?)?\d{1,3}위|[초중고][1-6]|\d차"
    r"|(?:만\s?)?\d{1,2}(?:(?:세?\s?[~∼·,]\s?\d{1,2}){1,3}[세살]|세\s?(?:이상|이하|미만))"
)
# Before these a figure is heard as the size of the word that it follows: 작년 3%보다, 여성 34건의 3배
_COMPARISON = re.compile(
    r" ?(?:보[다단]|대비|수준)|에 ?(?:비[해하]|견[줘주]|이어|못 미|근접|육박)"
    r"|[과와]는? (?:비교|비슷|같|유사|견[줘주])|의 (?:약 )?(?:\d|절반|[두세네] ?배)"
    r"|[을를] (?:[가-힣\d.%]+ ){0,3}(?:웃|밑|넘|뛰어넘|상회|하회|앞[서섰선지질]|제[치쳤]|압도|경신|갈아치|추월)"
    r"|(?: \w+)?[은는이가] (?:\w+ )?\w+\([약\d][^()]{1,10}\)(?:보다|의 \d|에 비)|[은는] 물론|[이가] (?:그 )?뒤를"
)
# A noun that names a quantity: 공모가, 총상금
_MEASURE = re.compile(
    r"(?:[액률율값돈]|(?<!차)량|지분|승점|[가-힣][가금비료치]|규모|평균|돈|타율|매출|이익|[흑적]자|예산|지수|점수|기록|목표"
    r"|[상하]한선?|비용|수당|혜택|밴드|연봉|만족도|전화|번호|신장|속도|한도|정원|정년|기간|면적|인구|비중|가격|길이|높이|해발|무게"
    r"|^수|정수|실적|금리|소득|평년)$"
)
# A number that names a period is a noun like any other: 2016년 3%보다.
_PERIOD = re.compile(
    rf"(?:{YEAR}년|\d월[말초]?|(?<!\d)(?<!주 )\d\d?일|[분반동]기|같은 기간"
    r"|[전작내]년|지난[해달주]|올해|[전동]월|전[날달주]|(?<!\S)[달말초전해])$"
)
_COMING = re.compile("올해|내년|오는|20[3-9]\\d년")
_SIGNED = re.compile(f"{SIGN}|→")
_SHARE = re.compile(rf"(?:{ABOUT})?[\d.]+\s?[%％](?:\s?{ROUGHLY})?")
# The particle of a subject, where the figure of its change comes next: 금리는 0.1%포인트 올랐다
_BEFORE_CHANGE = re.compile(
    r"[은는이가도] (?=(?:\S+ ){0,4}\d[^ ]* (?:늘|줄|불어|증가|감소|확대|축소|상승|하락|올[라랐]|내[려렸]|떨어))"
)
# 전년 대비 4.4% 하락
_CHANGE = re.compile(r"[^,·]*\d[^,·]* (?:증가|감소|상승|하락|급[증감등락])")
_LAST_CLAUSE = re.compile(r"(?<!\w)(?:\w+ ){0,3}\w+$")
# Where one of these follows, a percentage may be a rate of change and no share.
_OF_CHANGE = re.compile("증가|감소|상승|하락|성장|급[증감등락]|올[라랐]|늘[어었]|줄[어었]|호조|부진|견인|연속")
# These cannot be the topic of a sentence that gives their size: 대부분은 82%입니다.
_SHARES = ("대부분", "대다수", "다수", "소수", "일부", "상당수", "상당량", "나머지", "전부", "전원")
# A player's line: 14점 8도움
_RECORD = re.compile(r"\d(?:골|안타|홈런|타점|리바운드|어시스트|도움|실점|언더파|오버파|득점|튄공)[가-힣]{0,2}$")
_DEGREES = ("대폭", "소폭", "크게", "한", "두", "세", "네")
_SUBJECT = ("은 ", "는 ", "이 ", "가 ")
_RESULT = re.compile("차지|기록|증가|감소|[늘줄]었|가장|최[고저대다]|[1-9]위")
_JUDGEMENTS = (
    "높",
    "낮은",
    "낮았",
    "낮습",
    "낮다",
    "크지",
    "크진",
    "작지",
    "증가",
    "감소",
    "늘었",
    "줄었",
    "불었",
    "성장했",
)
_FORECASTS = ("전망", "예측", "내다")
_FORMER = ("기존 ", "종전 ", "당초 ")
# After these, a figure is the amount before it in other terms.
_SAME_AMOUNT = ("총 ", "연 ", "월 ", "월평균 ", "연간 ", "하루 ", "약 ", "시속 ", "세후 ", "세전 ")
_STATUTES = ("법", "법률", "령", "규칙", "조례")
# These give the size of a thing, and seldom a statistic of it.
_SIZES = (*"mｍgℓt톤평㎞㎝㎜㎏㎡㎥㎖㏊㏄", "이하", "이상", "미만", "규모", "상당")
# These sort a thing, and follow its name: 사무관 5급, 가온 2부 리그.
_GRADES = ("급", "부", "심", "조", "호봉", "세대")
_VALUES = re.compile(NUMBER)
_DECIMAL = re.compile(r"\d{1,3}\.\d{1,2}")

# 약 13억원, 한화 약 1조원, 우리 돈으로 2억 원 상당, and after the currency's own name: 元·약 180만원
_WON = re.compile(
    r"(?:[^\d가-힣]{1,6}[·,ㆍ]\s?)?(?P<sum>(?:약\s?)?(?P<name>(?:한화|원화|(?:우리|한국)\s?(?:나라\s)?돈)(?:으?로)?\s?)?"
    rf"(?:{ABOUT})?(?:\d+경\s?)?{NUMBER}(?:\s?원?\s?[~∼\-]\s?{NUMBER})?(?:\s?원|(?<=[만억조])(?![\w\s~∼-])).*)"
)
# 500만 멕시코 페소, but not the buildings of 10동
_BEFORE_CURRENCY = rf"(?:\d(?!\s?동)|[십백천만억조여])\s?(?:{one_of(PLACES)}\s?)?"
_FOREIGN_MONEY = re.compile(rf"(?:{_BEFORE_CURRENCY}{CURRENCY}|[$€£¥]\s?{NUMBER})(?:\s?{ROUGHLY})?\D{{0,2}}$")
_STOCK_CODE = re.compile(r"(?:(?:코스피|코스닥|종목\s?코드)[\s:]{0,3}|A)?\d{4}[A-Z\d]\d(?:\.K[SQ])?|0\d\d,\d{3}")


def restates_amount(ctx: ParenthesisContext) -> bool:
    """Whether it is a figure for the amount that it follows."""
    return ctx.follows_amount and bool(_WON.match(ctx.content) or _FIGURE.fullmatch(ctx.content))


def is_alone(ctx: ParenthesisContext) -> bool:
    """Whether it is a figure with no word to say what it measures."""
    return bool(_FIGURE.fullmatch(ctx.content))


def ends_in_value(words: str) -> bool:
    return bool(_FINAL_VALUE.search(words))


def follows_measure(ctx: ParenthesisContext) -> bool:
    return bool(_MEASURE.search(ctx.host)) and ctx.host not in PLACES and ctx.host not in ROLES


def follows_period(ctx: ParenthesisContext) -> bool:
    return bool(_PERIOD.search(ctx.before))


def conversion(ctx: ParenthesisContext) -> Treatment | None:
    """8억 유로(약 1조원) is 8억 유로, 한화 약 1조원."""
    won = _WON.match(ctx.token.content)
    if not won or not (won["name"] or _FOREIGN_MONEY.search(ctx.before)):
        return None
    return ctx.keep(Action.APPOSE, "currency", won["sum"] if won["name"] else f"한화 {won['sum']}")


def code(ctx: ParenthesisContext) -> Treatment | None:
    """Numbers that measure nothing: a law's article, a stock code, a numeral spelt again, a tie-break's points."""
    article, mark, _ = ctx.content.removeprefix("제").partition("조")
    if mark and article.isdigit() and ctx.host.endswith(_STATUTES):
        return ctx.keep(Action.ATTACH, "citation")
    if _STOCK_CODE.fullmatch(ctx.content):
        return Treatment(Action.DELETE, "stock-code")
    if ctx.content.isdigit() and (ctx.host.endswith("제로") or (ctx.host.isnumeric() and not ctx.host.isdigit())):
        return Treatment(Action.DELETE, "other-spelling")
    if ctx.content.isdigit() and ctx.before.endswith(("7-6", "6-7")):
        return Treatment(Action.DELETE, "tie-break")
    return None


def gives_index(ctx: ParenthesisContext) -> bool:
    """Whether it is a name in Latin letters and a value with no unit: CSI·95.3."""
    return len(ctx.parts) == 2 and ctx.parts[0].isascii() and bool(_DECIMAL.fullmatch(ctx.parts[1]))


def equation(ctx: ParenthesisContext) -> Treatment | None:
    """What a unit is worth, and the base of an index: 1bp=0.01%포인트, 2나노(10억분의 1m), 2020년=100."""
    unit, _, worth = (side.strip() for side in ctx.content.replace(" 기준 100", "=100").partition("="))
    if worth == "100" and unit:
        basis = " 기준" * ctx.content.endswith(" 기준 100")
        return ctx.follow(FIGURE, f"{with_particle(unit, ('을', '를'))}{basis} 100으로 본 수치")
    if "분의 1" in ctx.content and ctx.host[:1].isdigit() and (name := ctx.host.lstrip("0123456789.,~∼")):
        return ctx.follow(FIGURE, ctx.parts[-1], topic=name) if ctx.parts[-1][-2:] in ("1m", "1ｍ", "미터") else None
    is_plain = unit and any(map(str.isdigit, worth)) and " " not in unit and "=" not in worth
    return ctx.follow(FIGURE, worth, topic=unit) if is_plain else None


def figure(ctx: ParenthesisContext) -> Treatment | None:
    """A figure stays after a word only where it is heard as that word's size. Any other is said after the sentence."""
    if not _is_figure(ctx):
        return None
    is_bare = is_alone(ctx)
    if is_bare and ctx.host.endswith("다") and ctx.attached and not ctx.trailing and not is_noun(ctx.host):
        return _of_answer(ctx)
    if ctx.follows_verb and len(ctx.parts) == 1 and not ctx.content.isdigit() and _FINAL_VALUE.search(ctx.content):
        return _before_verb(ctx, is_bare)
    if is_bare and "→" in ctx.content and ctx.trailing and not ctx.follows_noun:
        # 0.1%포인트 올랐다(3%→3.1%) is 3%→3.1%로 0.1%포인트 올랐다.
        start = phrases.amount_start(ctx.before.rpartition(" ")[0])
        if start is not None:
            return ctx.move(FIGURE, with_particle(ctx.token.content, ("으로", "로")), start)
    if _follows_count(ctx):
        return _of_count(ctx, is_bare)
    if _DESCRIPTION.fullmatch(ctx.content) and not (ctx.in_series or follows_measure(ctx) or ctx.follows_number):
        return ctx.move(FIGURE, ctx.content, ctx.term_start)
    is_judged = _BEFORE_CHANGE.match(ctx.after) or (follows_measure(ctx) and _is_judged(ctx))
    if is_judged and is_bare and not (ctx.in_series or _SIGNED.search(ctx.content)):
        return _as_predicate(ctx)
    if all(_is_size_of_host(each) for each in ctx.series) or (is_bare and ctx.follows_noun and not ctx.takes_follow_up):
        return ctx.keep(Action.APPOSE if ctx.host.endswith("위") and ctx.follows_number else Action.ATTACH, FIGURE)
    is_subject = ctx.after.startswith(_SUBJECT) and _RESULT.search(ctx.after) and not follows_period(ctx)
    if is_subject and is_bare and amounts_in(ctx.content) and not (ctx.in_series or _SIGNED.search(ctx.content)):
        return _as_predicate(ctx)
    is_term = ctx.content.endswith("대") and ctx.content.removeprefix("제")[:-1].isdigit()
    if ctx.host.endswith(TITLES) and is_term and ctx.before.endswith(ctx.host):
        return ctx.move(FIGURE, ctx.content, len(ctx.before) - len(ctx.host))
    if treatment := other_count(ctx):
        return treatment
    if ctx.host in _SHARES and len(ctx.parts) == 1 and _FINAL_VALUE.search(ctx.content):
        return ctx.restate(FIGURE)
    if ctx.host.endswith("적") and not follows_measure(ctx) and ctx.after.startswith((" ", "으로", "인 ")):
        return ctx.move(FIGURE, f"{ctx.token.content},", ctx.term_start)  # 한시적, 단계적
    if _RECORD.search(ctx.content) and not follows_period(ctx):
        return ctx.say_of_host(FIGURE_AFTER, link=Link.RECORDED)
    if is_bare and ctx.follows_number and not (ctx.in_series or follows_period(ctx) or _SIGNED.search(ctx.content)):
        return ctx.keep(Action.APPOSE, FIGURE)  # 한 근(600g)
    if treatment := _as_description(ctx, is_bare):
        return treatment
    is_grade = ctx.content.endswith(_GRADES) and ctx.content.isalnum() and not amounts_in(ctx.content)
    if (is_grade or (is_bare and ctx.is_inside_name)) and not (ctx.takes_verb or ctx.titled_name):
        return ctx.keep(Action.APPOSE if any(map(str.isdigit, ctx.host)) else Action.ATTACH, FIGURE)
    is_tally = ctx.content.endswith("회") or (ctx.after.startswith(",") and not _SIGNED.search(ctx.content))
    if is_bare and is_tally and ctx.follows_noun and not ctx.in_series and ctx.content[-1].isalpha():
        return ctx.keep(Action.ATTACH, FIGURE)  # 특강(3회)을
    if not (ctx.topic or ctx.trailing):
        return ctx.keep(Action.ASIDE, FIGURE)  # with nothing to name, it would be heard as another figure
    is_past = follows_period(ctx) and not _COMING.search(ctx.topic) and not _is_forecast(ctx)
    if is_past and _FINAL_VALUE.search(ctx.content):
        return ctx.say_of_host(FIGURE_AFTER, link=Link.WAS)
    is_thing = phrases.last_tag(ctx.host) == "NNG" and not (ctx.in_series or ctx.after.startswith(_SUBJECT))
    if is_bare and is_thing and _is_large_sum(ctx.content) and not (follows_measure(ctx) or follows_period(ctx)):
        return ctx.say_of_host(FIGURE_AFTER, f"{ctx.token.content} 규모")
    return ctx.say_of_host(FIGURE_AFTER)


def other_count(ctx: ParenthesisContext) -> Treatment | None:
    """A count in other terms follows the first after a pause: 주 5일(하루 8시간) 근무, 11승3패(원정 1승2패)."""
    are_counts = ctx.follows_number and phrases.ends_in_count(ctx.content) and not ctx.content[-1].isdigit()
    is_brief = len(ctx.parts) == 1 and ctx.content.count(" ") == 1 and not (ctx.is_listed or ctx.takes_verb)
    return ctx.keep(Action.APPOSE, FIGURE) if are_counts and is_brief and not follows_period(ctx) else None


def _is_figure(ctx: ParenthesisContext) -> bool:
    """The number of 듀오 맥스 45, 지방도 861호 or 2025 가을 시즌 measures nothing."""
    if not any(map(str.isdigit, ctx.content)) or ctx.is_sentence:
        return False
    is_labelled = _MEASURE.search(ctx.content.partition(" ")[0]) or _COMPARISON.match(ctx.after)
    is_labelled = is_labelled and _FINAL_VALUE.search(ctx.content)
    is_like_neighbours = ctx.in_series and ctx.content[0].isdigit() and " " not in ctx.content  # 1이닝, 1⅓이닝
    is_plain = _FIGURE.fullmatch(ctx.content) or _DESCRIPTION.fullmatch(ctx.content) or gives_index(ctx)
    return bool(is_plain or is_labelled or is_like_neighbours or amounts_in(ctx.content))


def _as_description(ctx: ParenthesisContext, is_bare: bool) -> Treatment | None:
    """A thing's size or price stands before it: 새봄봉(518m) is 518m의 새봄봉, and 공장(3억원) is 3억원 규모의 공장."""
    is_one = len(ctx.parts) == 1 and ctx.content.count(" ") < _LONGEST_FIGURE - 1 and not _SIGNED.search(ctx.content)
    is_quantity = ctx.follows_number or follows_period(ctx) or follows_measure(ctx) or ctx.after.startswith("당")
    if not is_one or is_quantity or ctx.front is None:
        return None
    is_labelled = _MEASURE.search(ctx.content.partition(" ")[0]) and not ctx.content.startswith("평균")
    if ctx.content.endswith("년생"):
        return ctx.move(FIGURE, ctx.content, ctx.front)
    if ctx.content.endswith(_SIZES) or (is_labelled and _FINAL_VALUE.search(ctx.content)):
        return ctx.move(FIGURE, f"{ctx.token.content}의", ctx.front)
    # Of a name, or of a subject, a sum is likelier to be what it earned or paid.
    is_thing = ctx.after.lstrip("’'").startswith(("을 ", "를 ", "도 ")) and phrases.last_tag(ctx.host) == "NNG"
    if is_bare and is_thing and ctx.content.endswith(("원", "달러")):
        return ctx.move(FIGURE, ctx.token.content + (" 규모의" if _is_large_sum(ctx.content) else "의"), ctx.front)
    return None


def _is_forecast(ctx: ParenthesisContext) -> bool:
    """A year's number does not show whether it has passed."""
    return "예상" in ctx.after or (ctx.host[:4].isdigit() and any(word in ctx.after for word in _FORECASTS))


def _is_large_sum(words: str) -> bool:
    return words.endswith(("원", "달러")) and ("억" in words or "조" in words) and not _SIGNED.search(words)


def _is_judged(ctx: ParenthesisContext) -> bool:
    """Whether it is the subject, and is soon called high or low, or said to have changed: 키(184㎝)가 크지 않다."""
    words = ctx.after.split()[1:4]
    is_subject = ctx.after.startswith((*_SUBJECT, "도 ")) and not _COMPARISON.match(ctx.after)
    return is_subject and not ctx.token.quoted and any(word.startswith(_JUDGEMENTS) for word in words)


def _as_predicate(ctx: ParenthesisContext) -> Treatment:
    """매출(3억원)은 5% 늘었다 is 매출은 3억원으로 5% 늘었다."""
    words = with_particle(ctx.token.content, ("으로", "로"))
    return Treatment(Action.MOVE, FIGURE, words, ctx.token.end + len("은 "))


def _of_answer(ctx: ParenthesisContext) -> Treatment:
    """A survey's answer is a clause: ‘변화가 없었다(37%)’ is followed by ‘변화가 없었다’는 37%입니다."""
    clause = _LAST_CLAUSE.search(ctx.before)
    return ctx.follow(FIGURE_AFTER, topic=ctx.title or (clause[0] if clause else ""))


def _before_verb(ctx: ParenthesisContext, is_bare: bool) -> Treatment:
    """확대(3%)된다 is 3% 확대된다, and 증원(5→8명)한다 is 5→8명으로 증원한다."""
    if "→" in ctx.content:
        return ctx.move(FIGURE, with_particle(ctx.token.content, ("으로", "로")), _predicate_start(ctx))
    if not is_bare:
        return ctx.follow(FIGURE_AFTER)
    follows_figure = ctx.term_start and phrases.amount_start(ctx.before[: ctx.term_start].rstrip()) is not None
    return ctx.move(FIGURE, f", {ctx.token.content}" if follows_figure else ctx.token.content, ctx.term_start)


def _predicate_start(ctx: ParenthesisContext) -> int | None:
    """Some words belong to the one after them: 대폭 증가, 증가 전환, 두 배."""
    start = ctx.term_start
    previous = "".join(ctx.before[: start or 0].split()[-1:])
    is_bound = previous in _DEGREES or (ctx.takes_verb and previous in VERBAL_NOUNS)
    return ctx.before.rfind(previous, 0, start) if is_bound else start


def _of_count(ctx: ParenthesisContext, is_bare: bool) -> Treatment:
    """One figure restates another after a pause: 120명, 35%가. The parts of a total, or its rank, do not."""
    if is_bare and "→" in ctx.content and not ctx.in_series:
        return _before_verb(ctx, is_bare)
    if _CHANGE.fullmatch(ctx.content) and phrases.last_tag(ctx.before[: ctx.term_start]) != "ETM":
        return ctx.move(FIGURE, f"{ctx.token.content}한", phrases.amount_start(ctx.before) or ctx.term_start)
    if ctx.content.startswith(_FORMER) and len(ctx.parts) == 1 and _FINAL_VALUE.search(ctx.content):
        return ctx.move(FIGURE, f"{ctx.token.content}에서 바뀐", ctx.term_start)
    if treatment := _of_another(ctx):
        return treatment
    is_rank = ctx.content.endswith("위") and not ctx.host.endswith("위")
    is_one = len(ctx.parts) == 1 or ("," not in ctx.content and len(_VALUES.findall(ctx.content)) == 1)
    restates = is_one and (is_bare or _FINAL_VALUE.search(ctx.content)) and not is_rank
    if restates or not ctx.topic:
        return ctx.keep(Action.APPOSE, FIGURE)
    return ctx.say_of_host(FIGURE_AFTER)


def _of_another(ctx: ParenthesisContext) -> Treatment | None:
    """Another thing's figure in the same unit must not take over the particle: 4%(지난해 2%)로 올랐다."""
    label = ctx.content[: phrases.amount_start(ctx.content) or 0]
    is_labelled = label.endswith(" ") and label.replace(" ", "").isalnum() and not label.startswith(_SAME_AMOUNT)
    if not (is_labelled and ctx.takes_particle and ctx.content[-1] == ctx.host[-1]) or ctx.in_series:
        return None
    topic = label.removesuffix("시속 ").rstrip()
    if not is_noun(topic.rpartition(" ")[2]) or topic.endswith(("만", "당", " 시")):
        return ctx.follow(FIGURE_AFTER)
    return ctx.follow(FIGURE_AFTER, ctx.content[len(topic) + 1 :], topic=topic)


def _is_size_of_host(ctx: ParenthesisContext) -> bool:
    """In a comparison or a list, after a measure, and as a share, 서울 3.2% is understood as it stands."""
    is_class = ctx.content.endswith(("이상", "이하", "미만")) and "%" not in ctx.content  # 기업(300인 이상)
    if len(ctx.parts) > 1 or ctx.is_inside_name or ctx.takes_verb or is_class:
        return False
    if ctx.stands_in_list or _COMPARISON.match(ctx.after) or _COMPARISON.match(ctx.tail):
        # Only a figure can be compared, and not a remark that has one: 기온(해마다 1도 상승)보다.
        is_remark = not ctx.stands_in_list and not _is_labelled_value(ctx.content)
        return ctx.content.count(" ") < _LONGEST_FIGURE and not is_remark
    if not is_alone(ctx) or not ctx.follows_noun or _SIGNED.search(ctx.content):
        return False
    is_scale = "~" in ctx.content.replace("∼", "~") and ctx.after[2:3].isdigit()  # 지수(0~100)는 5로
    if is_scale and ctx.after.startswith(_SUBJECT):
        return False
    if follows_period(ctx):
        return ctx.tail.startswith(("에서 ", "로 ", "으로 ", ","))
    if follows_measure(ctx) and ctx.tail.startswith(" ") and not any(map(str.isdigit, ctx.tail[:3])):
        return True
    may_be_change = not (ctx.in_series or ctx.title) and _OF_CHANGE.search(ctx.after)
    is_share = _SHARE.fullmatch(ctx.content) and not (ctx.host.endswith(TITLES) or may_be_change)
    return bool(is_share or follows_measure(ctx)) and (is_particle_at(ctx.tail, 0) or ctx.tail.startswith(","))


def _is_labelled_value(words: str) -> bool:
    has_particle = any(word.endswith(("에", "마다")) for word in words.split()[:-1])
    return (" " not in words or ends_in_value(words) or phrases.ends_in_count(words)) and not has_particle


def _follows_count(ctx: ParenthesisContext) -> bool:
    """120명, 300그릇 and 절반, but not the names 20대, 2차 and 1공장."""
    is_counted = ctx.follows_number and not ctx.host.endswith(tuple("대위차세상하만"))
    is_share = ctx.content.endswith(("%", "％")) and (is_counted or ctx.host in ("넘게", "가까이"))
    return (
        ctx.follows_amount
        or is_share
        or ctx.before.endswith(("절반", "반수", "과반", "절반 이상", " 배", " 둘", " 셋", " 넷"))
    ) and not follows_period(ctx)
