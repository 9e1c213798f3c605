"""G2P noise: a word spelt as it sounds (오늘은 → 오느른), by g2pk's rules.

g2pk's own driver downloads an English dictionary, and for every call reads its idiom file and runs some 500
uncompiled patterns. This one gives the same answers for Hangul words: it runs g2pk's rules in g2pk's order, but
compiles them once and skips those whose final consonant is not in the word.
"""

import re
import sys
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.resources import files
from importlib.util import find_spec, module_from_spec
from itertools import groupby

from jamo import h2j

from training.noise.analysis import analyser

SPECIAL_RULES = (
    *("jyeo", "ye", "consonant_ui", "josa_ui", "vowel_ui", "jamo"),
    *("rieulgiyeok", "rieulbieub", "verb_nieun", "balb", "palatalize", "modifying_rieul"),
)
LINK_RULES = ("link1", "link2", "link3", "link4")
PART_OF_SPEECH_MARK = re.compile("/[PJEB]")


@lru_cache(maxsize=500_000)
def pronounce(word: str) -> str:
    """Spell a run of Hangul syllables as it sounds."""
    return _converter()(word)


@cache
def _converter() -> Callable[[str], str]:
    # The package's `__init__` imports the driver, and so starts the download. Register the package without running it.
    package = find_spec("g2pk")
    if package is None:
        raise ModuleNotFoundError("No module named 'g2pk'", name="g2pk")
    sys.modules.setdefault("g2pk", module_from_spec(package))
    from g2pk import regular, special, utils

    lines = (files("g2pk") / "idioms.txt").read_text(encoding="utf-8").splitlines()
    entries = [line.partition("#")[0].strip().split("===") for line in lines]
    idioms = [(re.compile(entry[0]), entry[1]) for entry in entries if len(entry) == 2]
    any_idiom = re.compile("|".join(pattern.pattern for pattern, _ in idioms))
    rules_by_final = [
        (final, [(re.compile(pattern), sound) for pattern, sound, _ in rules])
        for final, rules in groupby(utils.parse_table(), key=lambda rule: rule[0][0])
    ]

    def convert(word: str) -> str:
        if any_idiom.search(word):
            for pattern, sound in idioms:
                word = pattern.sub(sound, word)
        letters = h2j(utils.annotate(word, analyser()))
        for name in SPECIAL_RULES:
            letters = getattr(special, name)(letters)
        letters = PART_OF_SPEECH_MARK.sub("", letters)
        for final, rules in rules_by_final:
            if final in letters:
                for pattern, sound in rules:
                    if pattern.search(letters):
                        letters = pattern.sub(sound, letters)
        for name in LINK_RULES:
            letters = getattr(regular, name)(letters)
        return str(utils.compose(letters))

    return convert
