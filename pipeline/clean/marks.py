"""Lines that the input marks as captions, headings or bold. Those that stay are left as lines of their own."""

import re
from collections.abc import Iterator

from pipeline.clean.guard import Reason, edit
from pipeline.edits import Edit
from pipeline.korean.sentence_endings import has_final_ending, has_stop
from pipeline.marks import MARKED_LINE

_SENTENCE = re.compile(r".{1,300}?(?:[다요죠]\.(?!\]\(\)$)|$)|.{300}")  # as much as the guard lets one edit remove
_LABEL = re.compile(r"Q|문[.:)]|.*[:：]$")  # of a question, an answer or a list
_PROSE_BELOW = re.compile(r"\s*[^\s!].{0,2000}?다\.")


def marked_lines(text: str) -> Iterator[Edit]:
    for line in MARKED_LINE.finditer(text):
        if line["caption"]:
            yield from (edit(*part.span(), Reason.CAPTION) for part in _SENTENCE.finditer(text, *line.span()))
        elif line["heading"] and _is_subhead(line["heading"]) and _PROSE_BELOW.match(text, line.end()):
            yield edit(*line.span(), Reason.SUBHEAD)
        else:
            start, end = line.span("heading" if line["heading"] else "bold")
            yield from (
                edit(*mark, Reason.BULLET) for mark in ((line.start(), start), (end, line.end())) if mark[0] < mark[1]
            )


def _is_subhead(heading: str) -> bool:
    """Pages also set a lead or an interviewer's question as a heading."""
    return not (has_stop(heading) or has_final_ending(heading) or _LABEL.match(heading) or len(heading) > 100)
