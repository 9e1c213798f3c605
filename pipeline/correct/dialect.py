"""Finds quotations in a regional dialect, which are aired as they were said."""

import re
from bisect import bisect_right
from functools import lru_cache

from pipeline.correct.rules.rule import CLAUSE_END
from pipeline.korean.hangul import END, START
from pipeline.korean.quotes import quotations
from pipeline.tables import rows

_PATTERNS = {"word": f"{START}(?:{{}}){END}", "ending": f"(?:{{}}){END}", "last": f"(?:{{}}){CLAUSE_END}", "any": "{}"}
_MARKER = re.compile(
    "|".join(_PATTERNS[place].format("|".join(forms.split())) for _, place, forms in rows(__package__, "dialect.tsv"))
)


def is_in_dialect(text: str, position: int) -> bool:
    spans = _dialect_quotations(text)
    index = bisect_right(spans, (position, len(text)))
    return index > 0 and position < spans[index - 1][1]


# The guard asks once for each edit of a sentence.
@lru_cache(maxsize=2)
def _dialect_quotations(text: str) -> list[tuple[int, int]]:
    return [(start, end) for start, end in quotations(text) if _MARKER.search(text, start, end)]
