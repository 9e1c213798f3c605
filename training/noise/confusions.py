"""The confusions that Korean writers are known for, with the rare ones over-sampled."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import chain
from random import Random

from pipeline.correct.rules.misspellings import spellings
from training.noise.rewrites import ANYWHERE, WORD_EDGE, Rewrite, RewriteIndex, read_rewrites
from training.noise.slips import Noise, Slip

# The table is long, and the corrector applies it itself, so it is not to crowd out the confusions that need context.
FIXED_RATE = 0.25


@cache
def _index() -> RewriteIndex:
    return RewriteIndex(chain(read_rewrites("confusions.tsv"), _fixed_misspellings()))


def _fixed_misspellings() -> Iterator[Rewrite]:
    """Run the corrector's own table backwards, so that a model learns the pattern behind its entries."""
    for spelling in spellings():
        before = ANYWHERE if spelling.place in ("end", "inside") else WORD_EDGE
        yield Rewrite(spelling.right, (spelling.wrong,), FIXED_RATE, before, after=spelling.before)


def confusing() -> Noise:
    """Make a noise that favours, among a sentence's confusions, those that it has used least so far.

    At natural rates 했 → 햇 would come a thousand times for each 며칠 → 몇일, which a model would never learn.
    """
    used: Counter[Rewrite] = Counter()

    def noise(sentence: str, random: Random) -> Slip | None:
        places = [place for place in _index().places(sentence) if random.random() < place[1].rate]
        if not places:
            return None
        start, confusion = random.choices(places, [1 / (1 + used[confusion]) for _, confusion in places])[0]
        used[confusion] += 1
        return confusion.slip(start, random)

    return noise
