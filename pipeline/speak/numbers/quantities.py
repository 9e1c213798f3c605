"""Quantities: a sign, a currency, an amount or a range or list of them, and a unit or counter."""

import re
from dataclasses import replace
from decimal import Decimal

from pipeline.immutable import immutable
from pipeline.korean.names import sounds_foreign
from pipeline.korean.numerals import Amount, amount_at
from pipeline.speak.context import CONTEXT, CUES, followed_by, near, preceded_by, text_before
from pipeline.speak.numbers.counters import Count, count_at, counted, days, is_in_doubt, takes_native
from pipeline.speak.numbers.signs import SIGNS, TRIANGLES, is_a_sign, is_said_in_words
from pipeline.speak.numbers.units import CURRENCIES, CURRENCY, Unit, rate_at, unit_at
from pipeline.speak.reading import FROM, GUESSED, Reading, gap, word_reading
from pipeline.tables import one_of

# -, (-), $, -$, US$ before a digit
_LEAD = re.compile(rf"(?P<sign>{one_of(SIGNS)})?(?:(?P<currency>{CURRENCY}) ?)?(?=\d)")
# What joins the members of a range or list: 3~4, 3-4, 3·4 and 3, 4
_LINK = re.compile(r" ?~ ?|-(?=\d)|·|, ?")
# The 여 of 2만여 명 and of 10여만 원, but not of 2여객터미널.
_ROUGHLY = re.compile("여(?![객성자행당수])[천백]?[만억조]?")
# The 3, 천 and 만 of 3천만
_FIRST_TERM = re.compile(r"([\d,.]+)([천백십]?)([만억조]?)")
# 2%대, 3%포인트, 1만t급
_MEASURE_SUFFIXES = ("대", "급", "선", "포인트")
_NEIGHBOURS = {(1, 2): "한두", (2, 3): "두세", (3, 4): "서너"}
# 8천~1억 starts at 8천만.
_AFTER_THOUSANDS = {"1억": "만", "2억": "만", "1조": "억", "2조": "억"}
_NEXT_MAGNITUDE = {"조": "억", "억": "만"}
# From the 2 of 학생 2, 교사 3, 학부모 1명 to its counter
_REST_OF_A_LIST = re.compile(r"(?<=[가-힣] )[1-9]\d{0,2}(?:(?:, |·)[가-힣]{1,8} \d{1,3}){1,9}(?=[가-힣])")
_NAMED_NUMBERS = ("scale", "numbering", "numbered-in-english", "disease", "case-particle")
_LONGEST_LIST = 12
# $5M, $1.2B
_ENGLISH_SIZES = {
    "mn": "밀리언",
    "bn": "빌리언",
    "tn": "트릴리언",
    "M": "밀리언",
    "m": "밀리언",
    "B": "빌리언",
    "T": "트릴리언",
}


@immutable
class _Member:
    """One number of a range or list, with the link (~ or a comma) that leads to it."""

    link: str
    sign: str
    currency: str
    amount: Amount


def quantity(text: str, start: int) -> Reading | None:
    members = _members(text, start)
    if not members:
        return None
    end = members[-1].amount.end
    if len(members) == 1 and text.startswith("→", end) and (goal := amount_at(text, end + 1)):
        members[0] = replace(members[0], amount=_on_the_scale_of(members[0].amount, goal, "→", ""))  # 10→20만
    if roughly := _ROUGHLY.match(text, end):
        end, last = roughly.end(), members[-1]
        if len(members) == 2 and last.link == "~" and (whole := amount_at(last.amount.written + roughly[0][1:], 0)):
            members[0] = replace(members[0], amount=_on_the_scale_of(members[0].amount, whole, "~", ""))  # 20~30여만
        members[-1] = replace(last, amount=Amount(last.amount.written, end, last.amount.spoken + roughly[0], None))
    if text[start].isalpha() and (following := count_at(text, start, end)) and following.counter not in CUES["money"]:
        # The letters name what is counted, and are no currency: AED 3대, USD 3개월물.
        return None
    unit = _currency(text, end, members[0].currency) or unit_at(text, end)
    count = None if unit else count_at(text, start, end)
    if unit:
        reading = _measured(text, start, members, unit)
    elif count:
        flag = GUESSED if is_in_doubt(members[-1].amount.integer, count) else None
        reading = Reading(count.end, _counted(members, count), "count", flag)
        if _is_a_whole_series(members, count):
            reading = replace(reading, spoken=f"{reading.spoken.replace(FROM, '부터 ')}까지", reworded=True)
        elif len(members) == 1 and count.runs_into_a_noun:
            reading = replace(reading, spoken=f"{reading.spoken} ")
    elif members[0].sign == "-" and preceded_by(text, start, "implied:도"):
        reading = _measured(text, start, members, Unit(end, "도"))
    elif preceded_by(text, start, "implied:세"):
        reading = _measured(text, start, members, Unit(end, "세"))
    elif shared := _shared_counter(text, start, members):
        reading = Reading(end, counted(members[0].amount, shared), "count", GUESSED)
    elif _is_a_season(members):
        reading = word_reading(text, end, ", ".join(member.amount.spoken for member in members), "number")
    else:
        # Writers err in the particle after ‘7.0’. After a bare figure it may be a noun: 종로1가, 수사2과.
        takes_a_particle = "." in members[-1].amount.written or text.startswith(("'", "’"), end)
        reading = word_reading(text, end, _figures(members), "number", reworded=takes_a_particle)
    if not is_a_sign(text, start, reading.end, unit.name if unit else "", count.counter if count else ""):
        return None
    if members[0].sign and len(members) == 1 and is_said_in_words(text, start, reading.end, members[0].sign):
        reading = replace(reading, spoken=reading.spoken.removeprefix(f"{SIGNS[members[0].sign]} "))
    if len(members) > 1 and (text.startswith(("에서", "부터", "→"), reading.end) or _ends_a_change(text, start)):
        reading = replace(reading, spoken=reading.spoken.replace(FROM, " 내지 "))  # 3~4%에서 would have 에서 twice.
    first = members[0].amount.written
    has_gained_zeros = first.isdigit() and first not in text[start:end]
    return replace(reading, flag=GUESSED) if has_gained_zeros or members[0].sign in TRIANGLES else reading


def _is_a_whole_series(members: list[_Member], count: Count) -> bool:
    """1~3차전을 means all three, and 일 차전에서 삼 차전을 would be heard as "in the first game"."""
    if len(members) != 2 or count.counter not in CUES["ranking-counter"] or members[1].link != "~":
        return False
    is_from_the_first = members[0].amount.written == "1" and (members[1].amount.integer or 0) > 2
    return is_from_the_first and count.before("after-series") and not count.before("after-period")


def _ends_a_change(text: str, start: int) -> bool:
    """The second range of 2~3조원에서 7~8조원까지"""
    figure = text[max(0, start - CONTEXT) : start].removesuffix(" ").rpartition(" ")[2]
    return figure.endswith("에서") and figure[0].isdigit()


def _shared_counter(text: str, start: int, members: list[_Member]) -> Count | None:
    """The counter that a list gives only its last member: 학생 2, 교사 1명."""
    rest = _REST_OF_A_LIST.match(text, start)
    if not rest or len(members) > 1 or any(preceded_by(text, start, cue) for cue in _NAMED_NUMBERS):
        return None
    # After a foreign word the number is likelier that of a model.
    count = None if sounds_foreign(text_before(text, start).split()[-1]) else count_at(text, start, rest.end())
    return count if count and count.counter in CUES["shared-counter"] else None


def _is_a_season(members: list[_Member]) -> bool:
    """2023~2024 프로배구 is a name, not a range."""
    years = [member.amount.integer or 0 for member in members]
    return len(years) == 2 and 1900 < years[0] == years[1] - 1 < 2100


def _currency(text: str, end: int, name: str) -> Unit | None:
    """The currency whose sign leads the amount, unless it is named too ($5달러). ¥ is the sign of the yuan as well."""
    if not name or text[end : end + CONTEXT].lstrip().startswith(name.split()[-1]):
        return None
    if name == "엔" and near(text, end, "china"):
        name = "위안"
    for size, spoken in _ENGLISH_SIZES.items():
        after = end + len(size)
        if text.startswith(size, end) and not text[after : after + 1].upper().isupper():
            return Unit(after, f"{spoken} {name}")
    return rate_at(text, end, name) or Unit(end, name)


def _members(text: str, position: int) -> list[_Member]:
    members: list[_Member] = []
    link = ""
    while len(members) < _LONGEST_LIST and (lead := _LEAD.match(text, position)):
        amount = amount_at(text, lead.end())
        if not amount:
            break
        if members:
            previous = _on_the_scale_of(members[-1].amount, amount, link, text)
            if link == "," and (lead[0] or not _share_a_counter(previous, amount)):
                break
            members[-1] = replace(members[-1], amount=previous)
        members.append(_Member(link, lead["sign"] or "", CURRENCIES.get(lead["currency"], ""), amount))
        following = _LINK.match(text, amount.end)
        if not following:
            break
        link, position = following[0].strip().replace("-", "~"), following.end()
    return members


def _share_a_counter(first: Amount, second: Amount) -> bool:
    """Whether a comma lists neighbours (2, 3명 or 6, 7월 or 20, 30대), and does not just end a clause."""
    return bool(first.integer and second.integer and second.integer - first.integer in (1, 2, 3, 10))


def _on_the_scale_of(low: Amount, high: Amount, link: str, text: str) -> Amount:
    """The 2 of 2~3만 is 2만, the 3천 of 3천~4천만 is 3천만 and the 4 of 4·50대 is 40. 5000~1만 stays."""
    lower, upper = _FIRST_TERM.fullmatch(low.written), _FIRST_TERM.match(high.written)
    if not lower:
        return _completed(low, high) if link == "~" else low
    if not upper or lower[3]:
        return low
    if link == "~" and 1000 <= (low.integer or 0) < 10_000 and upper[0] in _AFTER_THOUSANDS:
        return amount_at(low.written + _AFTER_THOUSANDS[upper[0]], 0) or low
    if lower[2] not in ("", upper[2]):
        return low
    zeros = upper[1].replace(",", "")[1:] if upper[0] == high.written and not upper[2] else ""
    is_next_round_number = zeros and not zeros.strip("0") and low.integer == int(high.written[0]) - 1 > 1
    if is_next_round_number:
        is_decade = not upper[3] and followed_by(text, high.end, "decade") and not text.startswith("개월", high.end)
        if is_decade if zeros == "0" else link == "~":
            return amount_at(low.written + zeros + upper[3], 0) or low
    least, most = (Decimal(term[1].replace(",", "")) for term in (lower, upper))
    # An arrow may lead to any figure, so only a near one lends its magnitude.
    if least >= most or not (link == "~" or (link == "→" and most < 10 * least)):
        return low
    return amount_at(lower[1] + upper[2] + upper[3], 0) or low


def _completed(low: Amount, high: Amount) -> Amount:
    """1조5000~1조8000억 starts at 1조5000억, and 12억5000~13억 at 12억5000만."""
    head, term = low.written.rstrip("0123456789,천"), low.written[-4:].replace(",", "")
    unit = _NEXT_MAGNITUDE.get(head.rstrip()[-1:], "")
    has_lost_it = unit and head != low.written and high.written.endswith((unit, head.rstrip()[-1]))
    return amount_at(low.written + unit, 0) or low if has_lost_it and term.endswith(("00", "천")) else low


def _measured(text: str, start: int, members: list[_Member], unit: Unit) -> Reading:
    spoken = _temperatures(text, start, members) if unit.name == "도" else f"{_figures(members)} {unit.name}"
    if unit.rate and unit.rate not in text_before(text, start, CONTEXT // 2):
        spoken = f"{unit.rate} {spoken}"
    space = "" if text.startswith(_MEASURE_SUFFIXES, unit.end) else gap(text, unit.end)
    return Reading(unit.end, spoken + space, "measure", reworded=True)


def _counted(members: list[_Member], count: Count) -> str:
    *others, last = amounts = [member.amount for member in members]
    if count.counter == "도":
        return _temperatures(count.text, count.start, members)
    if members[0].sign == "+" and not others:
        return f"{SIGNS['+']} {counted(last, count)}"
    if members[0].sign:
        return f"{_figures(members)} {count.counter}"
    if not others:
        return days(last, count) or counted(last, count)
    # 3~4위전 and 2020~21시즌 are names, not ranges.
    if (count.counter == "위" and count.before("placing-match")) or (
        count.counter == "시즌" and len(others[0].written) == 4
    ):
        return f"{', '.join(amount.spoken for amount in amounts)} {count.counter}"
    is_a_pair = len(others) == 1 and members[1].link == "~" and (others[0].integer or 0) + 1 == last.integer
    is_native = takes_native(last.integer or others[0].integer or 0, count)
    if count.counter == "대" and members[1].link == "·" and not count.after("machine"):
        is_native = False  # 18·19대 are terms of office.
    # Two neighbours in a series are both meant, and 일 구간에서 이 구간 would be heard as "from the first to this".
    if is_a_pair and not is_native and count.counter in CUES["ranking-counter"]:
        return f"{others[0].spoken}, {counted(last, count)}"
    neighbours = _NEIGHBOURS.get((others[0].integer or 0, last.integer or 0))
    if is_native and neighbours and len(others) == 1 and members[1].link != "·" and count.counter not in ("시", "번째"):
        return f"{neighbours} {count.counter}"
    if is_native or count.counter == "월" or (count.counter == "시" and members[-1].link == "~"):
        return _joined(members, [counted(amount, count) for amount in amounts])
    # 삼 일에서 오 일 needs its counter twice; 일, 이 심 and 이백만에서 삼백만 원 do not.
    is_short_range = members[-1].link == "~" and (others[0].integer or 0) < 10_000
    is_attached = count.text[last.end] != " "  # The 성 of 354~430 성인 is no counter.
    repeated = f" {count.counter}" if is_short_range and is_attached and count.counter not in CUES["money"] else ""
    closing = f"{last.spoken} 대" if count.counter == "대" else counted(last, count)
    return _joined(members, [*(amount.spoken + repeated for amount in others), closing])


def _figures(members: list[_Member]) -> str:
    return _joined(members, [member.amount.spoken for member in members])


def _joined(members: list[_Member], phrases: list[str], signs: dict[str, str] = SIGNS) -> str:
    spoken = ""
    for member, phrase in zip(members, phrases, strict=True):
        link = {"": "", "~": FROM}.get(member.link, ", ")
        spoken += link + f"{signs.get(member.sign, '')} {phrase}".lstrip()
    return spoken


def _temperatures(text: str, start: int, members: list[_Member]) -> str:
    """-5~3도 → 영하 오 도에서 영상 삼 도. A difference (평년 대비 -2도) is not below freezing."""
    signs = SIGNS if preceded_by(text, start, "difference") else SIGNS | {"-": "영하", "+": "영상"}
    if signs.get(members[0].sign) == "영하" and members[-1].amount.integer != 0:
        signs = signs | {"": "영상"}
    spoken = _joined(members, [f"{member.amount.spoken} 도" for member in members], signs)
    is_already_said = text_before(text, start, 3).rstrip().endswith("영하")
    return spoken.removeprefix("영하 ") if is_already_said else spoken
