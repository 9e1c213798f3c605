"""Compiling the desk's patterns for furniture, which is text that is not story, such as a promotion.

A pattern that would delete the story's words or stall a worker is refused.
"""

import re
import warnings
from functools import lru_cache

import regex

# No right pattern matches anywhere in this: it has no byline, address, bracket or short line.
PLAIN_PROSE = (
    "새벽시는 지난달 가온 지역에 내린 큰비로 도로 37곳이 끊기고 농경지가 물에 잠겼다고 밝혔다. "
    "주민들은 아직 집으로 돌아가지 못하고 있으며, 복구에는 두 달이 더 걸릴 것으로 보인다.\n"
    "누리구 의회도 피해를 입은 사람과 가게를 돕기 위한 예산을 늘려야 한다는 데 뜻을 모았다."
)
# Each is repeated to make a line on which a pattern that backtracks badly runs out of time.
STRESS_UNITS = ("가", "가나다라 ", "a", "1", "가나, ")
STRESS_CHARACTERS = 200
STRESS_SECONDS = 0.1

_ATOM = r"(?:\\.|\[(?:\\.|[^\]\\])+\]|[^\\\[()|?*+])"
_NESTED_REPEAT = re.compile(rf"\((?:\?:)?(?:{_ATOM}[?*])*({_ATOM})[+*](?:{_ATOM}[?*])*\)[+*]")
_BRACKETED_WORDS = re.compile(r"(?<!\\)\[(?!\^)(?=[^\]]*[가-힣A-Za-z]{2})[^\]\[\\-]+\]")
_LABEL = re.compile("광고|사진|영상|속보|단독|기사|기자|뉴스|제보|구독|관련|출처|자료|협찬|알림|공지|^.(?:AD|PR).$")
_SYNTAX = re.compile(r"\\[A-Za-z]|\(\?[a-z]*[:)]|[\^$.*+?()|\s]")
_WORD_IN_PARENTHESES = re.compile(r"\([가-힣]+\)")


@lru_cache(maxsize=4096)
def compile_row(text: str) -> regex.Pattern[str]:
    """Raise a ValueError that tells the editor what to write instead."""
    try:
        # Rows are in the syntax of Python's `re`. They run on `regex`, which reads that syntax and has a time limit.
        with warnings.catch_warnings(action="ignore"):
            re.compile(text)
        pattern = regex.compile(text, regex.MULTILINE | regex.VERSION0)
    except (re.error, regex.error, OverflowError, RecursionError) as error:
        raise ValueError(f"this is not a regular expression ({error}).") from None
    if label := _unescaped_label(text):
        raise ValueError(f"{label} matches any one of these characters. For the label itself, write \\{label[:-1]}\\].")
    if _WORD_IN_PARENTHESES.fullmatch(text):
        raise ValueError(f"{text} deletes that word from every sentence. For the label, write \\{text[:-1]}\\).")
    if _repeats_repeated_words(text) or _runs_out_of_time(pattern):
        raise ValueError(
            "this pattern can take too long to match, as one with a repeat inside a repeat does. "
            r"Write [\w ]+ in place of (\w+\s?)+."
        )
    if taken := next((found[0] for found in pattern.finditer(PLAIN_PROSE) if found[0]), None):
        raise ValueError(
            f"this pattern deletes ordinary prose, such as {taken[:20]!r}. Add the words that mark the line."
        )
    return pattern


def _unescaped_label(text: str) -> str | None:
    """`[광고]` is a label whose brackets lack their backslashes. `[월화수목금]요일` is a choice of characters."""
    for found in _BRACKETED_WORDS.finditer(text):
        stands_alone = not _SYNTAX.sub("", _BRACKETED_WORDS.sub("", text))
        if stands_alone or _LABEL.search(found[0]):
            return found[0]
    return None


def _repeats_repeated_words(text: str) -> bool:
    r"""`(\w+\s?)+` can divide a line of Korean in ever more ways. `(\w+ )+` cannot, and `(\d+,?)+` stops early."""
    return any(regex.fullmatch(found[1], "가") for found in _NESTED_REPEAT.finditer(text))


def _runs_out_of_time(pattern: regex.Pattern[str]) -> bool:
    # The pattern's own words follow, since `regex` does not even try a text that lacks them.
    words = _SYNTAX.sub("", pattern.pattern)
    lines = [f"{unit * (STRESS_CHARACTERS // len(unit))}! {words} !" for unit in STRESS_UNITS]
    try:
        pattern.findall("\n".join([*lines, PLAIN_PROSE]), timeout=STRESS_SECONDS)
    except TimeoutError:
        return True
    return False
