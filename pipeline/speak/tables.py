"""The tables in `data/`, each of which explains its format in its header."""

from pipeline.tables import rows, words


def table(name: str) -> list[list[str]]:
    return rows("pipeline.speak", name)


def word_list(name: str) -> frozenset[str]:
    return words("pipeline.speak", name)


def pairs(name: str) -> dict[str, str]:
    """Read a table of `written=spoken` entries, any number to a line. `_` stands for a space in either half."""
    entries = (entry.replace("_", " ").rpartition("=") for entry in word_list(name))
    return {written: spoken for written, _, spoken in entries}
