"""Where two versions of a sentence differ, in whole words or in letters."""

from difflib import SequenceMatcher
from itertools import pairwise
from os.path import commonprefix

WordEdit = tuple[int, int, str]


def shared_ends(old: str, new: str) -> tuple[int, int]:
    """How many letters two texts share at their start, and how many of the others at their end."""
    head = len(commonprefix([old, new]))  # noqa: RUF071 (letters, not paths)
    return head, len(commonprefix([old[head:][::-1], new[head:][::-1]]))  # noqa: RUF071


def word_edits(source: str, target: str) -> set[WordEdit]:
    """Cut both texts at the spaces that they share. Each piece that differs is one edit: its span and its new text.

    Spans are in `source` with each run of white space as one space.
    """
    source, target = " ".join(source.split()), " ".join(target.split())
    if source == target:
        return set()
    blocks = SequenceMatcher(None, source, target, autojunk=False).get_matching_blocks()
    shared = [(a + k, b + k) for a, b, size in blocks for k in range(size) if source[a + k] == " "]
    cuts = pairwise([(-1, -1), *shared, (len(source), len(target))])
    pieces = ((start + 1, end, target[new_start + 1 : new_end]) for (start, new_start), (end, new_end) in cuts)
    return {(start, end, text) for start, end, text in pieces if source[start:end] != text}
