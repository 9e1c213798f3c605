"""Clean documents, from whole articles or from runs of a corpus's sentences."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from itertools import groupby, takewhile
from random import Random

from pipeline.korean.sentences import sentence_spans

# Short documents give more beginnings and ends, where most furniture stands.
_SHORTEST, _LONGEST = 150, 900
_LONGEST_HEADING = 60
_MOST_SUMMARY_LINES = 4
_SENTENCE = re.compile(r"[다요까죠][.?!][\"”’']?$")
_BULLET = re.compile(r"^[^\w\"“‘'(\[<「『]+|^[ㅇo] ")


@dataclass(frozen=True, slots=True)
class Document:
    sentences: list[str]
    """A line of a list stands here as a sentence does, after a line break."""
    title: str = ""
    summary: list[str] = field(default_factory=list)

    def to_json(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False)


def from_sentences(sentences: Iterable[str], random: Random) -> Iterator[str]:
    """Documents as JSON, each a run of a corpus's sentences."""
    stopped = (f"{sentence}." if sentence[-1].isalnum() else sentence for sentence in sentences)
    return (Document(run).to_json() for run in _cut(stopped, random))


def from_article(title: str, body: str, random: Random) -> Iterator[str]:
    """Documents as JSON, from an article that has its line breaks and no furniture but headings."""
    lines = [line.strip() for line in body.split("\n") if line.strip()]
    top = list(takewhile(lambda line: not _SENTENCE.search(line), lines))
    summary = [text for line in top if 0 < len(text := _BULLET.sub("", line).rstrip(" -")) <= _LONGEST_HEADING]
    for sentences in _cut(_story(lines[len(top) :]), random):
        yield Document(sentences, title, summary[:_MOST_SUMMARY_LINES]).to_json()
        summary = []


def _story(lines: list[str]) -> Iterator[str]:
    """Prose and lists. A short line alone between paragraphs may be a subhead, and is left out."""
    for is_prose, group in groupby(lines, lambda line: bool(_SENTENCE.search(line))):
        run = list(group)
        if is_prose:
            for line in (_BULLET.sub("", line) for line in run):
                yield from (line[start:end] for start, end in sentence_spans(line))
        elif len(run) > 2 or len(run[-1]) > _LONGEST_HEADING:
            yield from (f"\n{line}" for line in run[1:] or run)


def _cut(sentences: Iterable[str], random: Random) -> Iterator[list[str]]:
    """Runs of random length, each of which begins with prose."""
    run: list[str] = []
    room = random.randint(_SHORTEST, _LONGEST)
    for sentence in sentences:
        if run or not sentence.startswith("\n"):
            run.append(sentence)
            room -= len(sentence)
        if room <= 0:
            yield run
            run, room = [], random.randint(_SHORTEST, _LONGEST)
    if run:
        yield run
