"""A story's text from its styled runs: once with its headings, bold lines and captions marked, and once plain."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from pipeline.marks import Style


@dataclass(frozen=True, slots=True)
class Story:
    plain: str  # without marks or captions: what an id derives from, and what is checked for a cut
    marked: str

    def __bool__(self) -> bool:
        return bool(self.plain)


def story_from(runs: Iterable[tuple[str, Style]]) -> Story:
    lines = list(_lines(runs))
    return Story(
        _joined(text for text, style in lines if style is not Style.CAPTION),
        _joined(style.value.format(text) for text, style in lines),
    )


def _lines(runs: Iterable[tuple[str, Style]]) -> Iterator[tuple[str, Style]]:
    """A caption has a line of its own. One that stood inside a line comes before it, and so divides no sentence."""
    parts: list[str] = []
    styles: set[Style] = set()
    for run, style in runs:
        if style is Style.CAPTION:
            yield run, style
            continue
        for number, part in enumerate(run.split("\n")):
            if number:
                yield _line(parts, styles)
                parts, styles = [], set()
            parts.append(part)
            if part.strip(" \u200b"):
                styles.add(style)
    yield _line(parts, styles)


def _line(parts: list[str], styles: set[Style]) -> tuple[str, Style]:
    text = " ".join("".join(parts).split())
    return text, next(iter(styles)) if text and len(styles) == 1 else Style.PLAIN


def _joined(lines: Iterable[str]) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
