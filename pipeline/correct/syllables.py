"""Pieces of regular expressions that name kinds of syllable, the ends of words, and the words of a list."""

from functools import cache

from pipeline.tables import one_of, words


@cache
def word_list(table: str) -> frozenset[str]:
    return words(__package__, table)


def any_of(table: str) -> str:
    """A pattern for any word of a list."""
    return one_of(word_list(table))


CLAUSE_END = r"""(?=[.?!…~"”'’]|$)"""
