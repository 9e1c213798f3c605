"""Arithmetic between words, and the signs that bound a figure. A pause in their place would change a fact."""

from pipeline.facts import Facts
from pipeline.korean.hangul import is_syllable
from pipeline.speak.context import CONTEXT, CUES, SENTENCE_REACH, char_before, near, preceded_by, text_before
from pipeline.speak.folding import fold
from pipeline.speak.numbers.quantities import quantity
from pipeline.speak.reading import ENDING, Reading, word_reading

_OPERATORS = {"+": "더하기", "-": "빼기", "×": "곱하기", "x": "곱하기", "*": "곱하기", "/": "나누기"}
_BOUNDS = {"≥": "이상", "≤": "이하", ">": "초과", "<": "미만"}
_LONGEST_TERM = 3  # in words


def operator(text: str, start: int, facts: Facts) -> Reading | None:
    """순익(수입-지출) defines a thing by a sum. Elsewhere such marks list things: 수입-지출 구조, 해명+사과."""
    sign = text[start]
    if sign not in _OPERATORS:
        return None
    left, right = text_before(text, start).rstrip(), text[start + 1 : start + CONTEXT].lstrip()
    if not (is_syllable(left[-1:]) and is_syllable(right[:1])):
        return None
    if (text[start - 1] == " ") != (text[start + 1] == " "):
        return None  # The mark belongs to a name: 한빛+ 요금.
    are_amounts = preceded_by(text, start, "summed") and _names_an_amount(right)
    if sign in "-/":
        is_said = are_amounts and _defines(text, start, facts) and (sign == "-" or near(text, start, "ratio"))
    else:
        is_said = are_amounts or (sign == "+" and not ENDING.match(text, start + 1) and _defines(text, start, facts))
    return Reading(start + 1, f" {_OPERATORS[sign]} ", "symbol") if is_said else None


def _names_an_amount(term: str) -> bool:
    """Whether one of its first words ends in the name of an amount, with at most a particle after it."""
    words = " ".join(term.split(" ")[:_LONGEST_TERM])
    ends = (end for end in range(1, len(words) + 1) if f" {words[:end]}".endswith(CUES["summed"]))
    return any(not is_syllable(words[end : end + 1]) or ENDING.match(words, end) for end in ends)


def _defines(text: str, start: int, facts: Facts) -> bool:
    """Whether the sign follows 즉 or an equals sign, or stood in a parenthesis before the sentence was restyled."""
    clause = text_before(text, start).rpartition(",")[2]
    if " 즉 " in f" {clause}" or "=" in clause:
        return True
    source = fold(facts.article.texts.get(facts.place) or text)
    place = source.find(text[max(0, start - 2) : start + 3])
    before = text_before(source, place + 2, SENTENCE_REACH)
    return place >= 0 and before.rfind("(") > before.rfind(")")


def bound(text: str, start: int) -> Reading | None:
    """≥65세 is 65세 이상, and p<0.05 is p 0.05 미만. The marks of <2025 백서> enclose a title."""
    sign = text[start]
    if sign not in _BOUNDS or (sign in "<>" and _is_a_bracket(text, start)):
        return None
    figure = quantity(text, start + 1 + text.startswith(" ", start + 1))
    if not figure or text[figure.end : figure.end + CONTEXT].lstrip().startswith(tuple(_BOUNDS.values())):
        return None
    spoken = f" {figure.spoken.rstrip()} {_BOUNDS[sign]}"
    return word_reading(text, figure.end, spoken, "symbol", figure.flag, reworded=True)


def _is_a_bracket(text: str, start: int) -> bool:
    """After Hangul the mark is likelier an arrow or a bracket that lost its partner."""
    before = char_before(text, start)
    if not (before.isascii() and before.isalpha()) and before != "(":
        return True
    if text[start] == "<":
        return ">" in text[start : start + SENTENCE_REACH]
    return "<" in text_before(text, start, SENTENCE_REACH)
