"""The guard of `speak`: every written number must be heard again in its reading.

It reads the Hangul numerals back with a parser of its own, so that a fault in the rules cannot hide behind
the same fault here.
"""

import re
from collections.abc import Iterator
from decimal import Context, Decimal, localcontext
from functools import lru_cache
from itertools import pairwise

from pipeline.edits import Edit
from pipeline.facts import NO_FACTS, Facts
from pipeline.speak.context import followed_by, preceded_by
from pipeline.speak.folding import fold
from pipeline.speak.reading import UNSPEAKABLE
from pipeline.speak.tables import pairs
from pipeline.tables import one_of

_DIGITS = dict(zip("영공일이삼사오육칠팔구", "00123456789", strict=True))
_SMALL = {"십": 10, "백": 100, "천": 1000}
_LARGE = {"만": 10**4, "억": 10**8, "조": 10**12, "경": 10**16}
_WORDS = {word: values.split(",") for word, values in pairs("number_words.txt").items()}
_TENS = {
    word: tens for tens, word in enumerate(["열", "스물", "서른", "마흔", "쉰", "예순", "일흔", "여든", "아흔"], 1)
} | {"스무": 2}
_EXACT = Context(prec=80)

_DIGIT = f"[{''.join(_DIGITS)}]"
_NONZERO = "[일이삼사오육칠팔구십백천]"
_TIMES = "[이삼사오육칠팔구]"
# Up to four places. The 일 of 일곱 and 일흔 is no digit.
_GROUP = f"(?={_NONZERO})(?:{_TIMES}?천)?(?:{_TIMES}?백)?(?:{_TIMES}?십)?(?:{_TIMES}|일(?![곱흔]))?"
_HEARD = re.compile(
    rf"""(?<![가-힣])(?:
          (?P<digits>{_DIGIT}{{2,}}+(?![십백천만억조경])|[영공](?![ ]점[ ]))
        | (?P<sino>영|(?:(?:{_GROUP})?[만억조경](?:[ ](?={_NONZERO}))?){{0,4}}(?:{_GROUP})?)
          (?: [ ]점[ ](?P<fraction>{_DIGIT}+)(?P<scale>[십백천]?[만억조경]?)
            | (?P<tens>{one_of(_TENS)})?(?P<word>{one_of(_WORDS)})? )
    )""",
    re.VERBOSE,
)
_TERM = r"(?:[1-9]\d{0,2}(?:,\d{3})+(?!\d)|\d+)"
# A term with magnitudes leads on to the next: 1조 2천300억
_WRITTEN = re.compile(
    rf"(?:{_TERM}[십백천만억조경]{{1,2}} ?(?=\d))*{_TERM}(?:\.\d+)?(?:[십백천]?[만억조]|[십백천]|경)?"
)
_PIECE = re.compile(r"[\d.]+|[^\d., ]")
# Digits that no numeral says: the 2 of m2, and the zeros of 7:00.
_SILENT = re.compile(r"(?<=m)[23](?!\d)|(?<=\d):00(?!\d)")
_DECIMAL_COMMA = re.compile(r",(?=\d\d%)")
_FIGURE = re.compile(r"\d")
_NEGATIVE = re.compile(r"(?:^|~ ?)(?:-|\(-\))\d")
# In these the stops and marks between the digits are no decimal points.
_NOTATIONS = frozenset({"date", "event-name", "phone-number", "version", "time"})
_REORDERED = frozenset({"date", "fraction"})


def guard(text: str, edit: Edit, facts: Facts = NO_FACTS) -> str | None:
    if UNSPEAKABLE.search(edit.replacement):
        return "unspeakable-reading"
    # A name is not said by its value (29CM, 포티투닷), and an address is not said at all.
    if edit.reason in ("name", "address") or not _FIGURE.search(text, edit.start, edit.end):
        return None
    written = text[edit.start : edit.end], "→" * text.startswith("→", edit.end)
    refusal = _refusal(*written, edit.replacement, edit.reason, unsaid_signs=0)
    # A word beside the number may say its sign: 영하 -5도, 적자 -5억, -3% 내린.
    if refusal == "sign-lost" and (preceded_by(text, edit.start, "loss") or followed_by(text, edit.end, "falling")):
        return _refusal(*written, edit.replacement, edit.reason, unsaid_signs=1)
    return refusal


@lru_cache(maxsize=8192)
def _refusal(written: str, mark_after: str, spoken: str, reason: str, unsaid_signs: int) -> str | None:
    written = _SILENT.sub("", fold(f"0{written}" if written.startswith(".") else written))
    if " 점 " in spoken:
        written = _DECIMAL_COMMA.sub(".", written)
    if len(_NEGATIVE.findall(written)) > spoken.count("마이너스") + spoken.count("영하") + unsaid_signs:
        return "sign-lost"
    # A counter is copied as it is, and may itself look like a numeral: the 일 of 3만 일, the 조 of 8조각.
    numerals, _, counter = spoken.rpartition(" ")
    if reason == "count" and written.endswith(counter):
        written, spoken = written.removesuffix(counter), numerals
    if reason == "batting-average":
        digits = dict.fromkeys("할푼리", "영") | {name: digit for digit, name in re.findall("(.) ([할푼리])", spoken)}
        spoken = f"영 점 {''.join(digits.values())}"
    if reason in _NOTATIONS:
        written, spoken = written.replace(".", ";"), spoken.replace(" 점 ", ", ")
    with localcontext(_EXACT):
        heard = f" {' '.join(_heard(spoken))} "
        position = 0
        for number in _WRITTEN.finditer(written):
            is_lower_bound = (written[number.end() :].lstrip() or mark_after).startswith(("~", "-", "·", ",", "→"))
            places = [(heard.find(f" {form} ", position), form) for form in _forms(number[0], is_lower_bound)]
            index, form = min((place for place in places if place[0] >= 0), default=(0, ""))
            if not form:
                return "number-changed"
            heard = heard[:index] + heard[index + 1 + len(form) :]
            position = 0 if reason in _REORDERED else index
    return None


def _forms(number: str, is_lower_bound: bool) -> list[str]:
    """The ways in which a written number may be heard: as its value or digit by digit."""
    value = _value(_PIECE.findall(number.replace(",", "")))
    # The 2 of 2~3만 is said as 이만.
    scales = [10**power for power in range(16)] if is_lower_bound else [1]
    forms = [_canonical(value * scale) for scale in scales]
    if is_lower_bound and number[-1] in "0천":  # The 1조5000 of 1조5000~2조 is said as 일조 오천억.
        forms += (_canonical(_value(_PIECE.findall(number.replace(",", "") + unit))) for unit in "만억")
    return [*forms, " ".join(number.replace(",", ""))]


def _heard(spoken: str) -> Iterator[str]:
    for match in _HEARD.finditer(spoken):
        if match["digits"]:
            yield from (_DIGITS[syllable] for syllable in match["digits"])
            continue
        pieces = [_DIGITS.get(syllable, syllable) for syllable in match["sino"].replace(" ", "")]
        if match["fraction"]:
            fraction = "0." + "".join(_DIGITS[syllable] for syllable in match["fraction"])
            yield _canonical(_value([*pieces, fraction, *match["scale"]]))
        elif match[0]:
            tens = str(10 * _TENS.get(match["tens"], 0))
            yield from (_canonical(_value([*pieces, tens, ones])) for ones in _WORDS.get(match["word"], "0"))


def _value(pieces: list[str]) -> Decimal:
    """Add up numbers and magnitudes: 2 천 3 만 → 20030000. A magnitude with no number before it has one."""
    total = section = pending = Decimal(0)
    for previous, piece in pairwise(["", *pieces]):
        starts_a_section = not previous or previous in _LARGE
        if piece in _SMALL:
            section += (1 if starts_a_section or previous in _SMALL else pending) * _SMALL[piece]
            pending = Decimal(0)
        elif piece in _LARGE:
            total += (1 if starts_a_section else section + pending) * _LARGE[piece]
            section = pending = Decimal(0)
        else:
            pending += Decimal(piece)
    return total + section + pending


def _canonical(value: Decimal) -> str:
    return f"{value.normalize():f}"
