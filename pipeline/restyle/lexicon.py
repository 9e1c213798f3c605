"""The word lists of this package, and the ways in which a word is looked up in them."""

from dataclasses import dataclass

from pipeline import tables

_PACKAGE = "pipeline.restyle"


@dataclass(frozen=True, slots=True)
class Nouns:
    """Nouns, some of which may also end a compound: 플레이 in 팀플레이."""

    whole: frozenset[str]
    heads: tuple[str, ...]

    def __contains__(self, word: str) -> bool:
        return word in self.whole or word.endswith(self.heads)


def words(name: str) -> frozenset[str]:
    return tables.words(_PACKAGE, name)


def nouns(name: str) -> Nouns:
    """Read a list in which a leading hyphen marks the nouns that may end a compound."""
    listed = words(name)
    return Nouns(listed, tuple(word[1:] for word in listed if word.startswith("-")))
