"""Align a wrong sentence with its right one, and read off the tags that turn the first into the second."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import Levenshtein

from pipeline.correct.tagger.packing import Booleans, Integers, Packed, are_hangul, pack
from pipeline.correct.tagger.tags import WRITABLE_CODES, Action

UNKNOWN = -100
"""No tag can make the change here, so the position teaches nothing. It is torch's `ignore_index`."""


@dataclass(frozen=True, slots=True)
class Labels:
    """One entry per position of the packed wrong sentences."""

    actions: Integers
    syllables: Integers  # an index into WRITABLE, where the action writes one
    respaced: Booleans  # whether the space before is to be opened or closed
    inexpressible: Booleans  # whether a change is wanted here that no tag can make


def label(wrongs: Sequence[str], rights: Sequence[str]) -> tuple[Packed, Labels]:
    source, target = pack(wrongs), pack(rights)
    deleted, inserted = np.zeros(len(source.codes), bool), np.zeros(len(target.codes), bool)
    for wrong, right, source_start, target_start in zip(wrongs, rights, source.starts, target.starts, strict=True):
        for change in Levenshtein.editops(wrong.replace(" ", ""), right.replace(" ", "")):
            if change.tag == "delete":
                deleted[source_start + change.src_pos] = True
            elif change.tag == "insert":
                inserted[target_start + change.dest_pos] = True

    # What is neither deleted nor inserted pairs off in order.
    ours, theirs = np.flatnonzero(~deleted), np.flatnonzero(~inserted)
    written, wants_space = source.codes.copy(), source.spaced.copy()
    written[ours], wants_space[ours] = target.codes[theirs], target.spaced[theirs]
    actions = np.select([deleted, written != source.codes], [Action.DELETE, Action.REPLACE], Action.KEEP)

    for at in np.flatnonzero(inserted):
        following = np.searchsorted(theirs, at)
        before, after = ours[following - 1], ours[following]
        alone = not inserted[at - 1] and not inserted[at + 1]
        if alone and not target.spaced[at] and actions[before] == Action.KEEP and are_hangul(source.codes[before]):
            actions[before], written[before] = Action.APPEND, target.codes[at]
        elif alone and not target.spaced[at + 1] and actions[after] == Action.KEEP and are_hangul(source.codes[after]):
            actions[after], written[after], wants_space[after] = Action.PREPEND, target.codes[at], target.spaced[at]
        else:
            actions[[before, after]] = UNKNOWN

    # The space before a deleted character passes to the next one.
    has_space = source.spaced | np.roll(deleted & source.spaced, 1)
    syllables = np.searchsorted(WRITABLE_CODES, written).clip(max=len(WRITABLE_CODES) - 1)
    unwritable = (actions >= Action.REPLACE) & (WRITABLE_CODES[syllables] != written)
    # A partial change would be a new error: the space in 한 걸로 must not close, as 것으로 cannot be written.
    inexpressible = unwritable | (actions == UNKNOWN) | ((actions != Action.KEEP) & ~are_hangul(source.codes))
    actions[inexpressible | ~are_hangul(source.codes)] = UNKNOWN
    return source, Labels(actions, syllables, (wants_space != has_space) & ~deleted & ~inexpressible, inexpressible)


def can_express(wrong: str, right: str) -> bool:
    return not label([wrong], [right])[1].inexpressible.any()
