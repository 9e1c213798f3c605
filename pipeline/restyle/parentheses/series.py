"""Gives each parenthesis of a sentence its context, and groups those that run parallel: 서울(3%)과 부산(2%)."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from pipeline.facts import Facts
from pipeline.restyle.parentheses.context import REACH, ParenthesisContext
from pipeline.restyle.tokens import Parenthesis, without_parentheses

# A longer series is treated as several, which keeps the time linear.
LONGEST_SERIES = 30

# What stands between two members of a series: the `과 부산` of 서울(3%)과 부산(2%)
_LINK = re.compile(r"['’”]?(?:\s?[,·ㆍ]|[과와]\s|이?나\s| 및| 또는)[^,]{1,24}| \w{1,7}|['’] ['‘][^,'‘’]{1,30}")


def contexts(
    text: str, tokens: Sequence[Parenthesis], facts: Facts, model: Path, *, takes_follow_up: bool
) -> list[ParenthesisContext]:
    last_letter = _last_letter(text, tokens)
    found: list[ParenthesisContext] = []
    for token, offsets in zip(tokens, _offsets_before(tokens), strict=True):
        spaced = "".join(text[offset] for offset in offsets)
        continues = found and len(found[-1].series) < LONGEST_SERIES and _are_parallel(text, found[-1].token, token)
        ctx = ParenthesisContext(
            token,
            facts,
            model,
            opener=text[token.start],
            content=without_parentheses(token.content).strip(),
            before=spaced.rstrip(),
            offsets=offsets,
            after=text[token.end : token.end + REACH],
            attached=bool(spaced[-1:].strip()),
            trailing=token.start > last_letter,
            takes_follow_up=takes_follow_up,
            series=found[-1].series if continues else [],
        )
        ctx.series.append(ctx)
        found.append(ctx)
    return found


def _offsets_before(tokens: Sequence[Parenthesis]) -> Iterator[tuple[int, ...]]:
    outside: list[int] = []
    done = 0
    for token in tokens:
        outside.extend(range(max(done, token.start - REACH), token.start))
        done = token.end
        yield tuple(outside[-REACH:])


def _are_parallel(text: str, first: Parenthesis, second: Parenthesis) -> bool:
    """Either both have figures, or neither has. With only a space to link them, both are Hangul or shares."""
    link = _LINK.fullmatch(text, first.end, second.start)
    if not link or any(map(str.isdigit, first.content)) != any(map(str.isdigit, second.content)):
        return False
    is_spaced = link[0][0] == " " and link[0][1:].isalnum()
    are_shares = first.content.endswith("%") and second.content.endswith("%")
    return are_shares or not (is_spaced and (first.content[-1:].isascii() or second.content[-1:].isascii()))


def _last_letter(text: str, tokens: Sequence[Parenthesis]) -> int:
    end = len(text)
    for token in reversed(tokens):
        if any(char.isalnum() for char in text[token.end : end]):
            return token.end
        end = token.start
    return end - 1
