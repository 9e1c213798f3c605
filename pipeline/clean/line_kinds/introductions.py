"""What an outlet says about a column or a series, above each of its stories."""

import re
from collections.abc import Iterator
from itertools import takewhile

from pipeline import tables
from pipeline.clean.guard import Reason
from pipeline.clean.lines import lines_of
from pipeline.clean.patterns import OUTLET, any_listed
from pipeline.edits import Edit
from pipeline.korean.sentences import sentence_spans

MOST_SENTENCES = 5
FEWEST_STORY_SENTENCES = 4
# A story is not written politely if it has this many sentences for each polite one.
PLAIN_TO_POLITE = 5
# The first sentence of an introduction ends within so many characters.
REACH = 200

_PRESENTS = tuple(f"{verb}." for verb in tables.words("pipeline.clean", "presenting_verbs.txt"))
_OPENS_COLUMN = tuple(f"{column} {verb}" for column in ("코너를", "연재를") for verb in ("마련", "시작", "신설"))
# A lead may end in the same verbs. An introduction names the outlet, the column or the series.
_BY_OUTLET = rf"(?<!\w){OUTLET}[은는이가] |독자를 위|연재"
_OF_EDITOR = re.compile(
    rf"(?P<outlet>{_BY_OUTLET})|{any_listed('column_words.txt')}|\d[회편][에를]"
    r"|(?:^|\. )[‘'\[<][^’'\]>]{2,20}.[은는] "
)


def introduction(text: str) -> Iterator[Edit]:
    """Polite sentences that say what will be presented. In a polite story, they must be a paragraph about a column."""
    opening = text[: MOST_SENTENCES * REACH]
    if "니다." not in text[:REACH] or not any(words in opening for words in (*_PRESENTS, *_OPENS_COLUMN)):
        return
    line = lines_of(text)[0]
    sentences = (line.part(*span) for span in sentence_spans(line.text))
    polite = list(
        takewhile(lambda each: each.text.endswith(("니다.", "요.")) and "아니다." not in each.text, sentences)
    )
    if not 0 < len(polite) <= MOST_SENTENCES or (count := text.count("다.", polite[-1].end)) < FEWEST_STORY_SENTENCES:
        return
    signs = list(_OF_EDITOR.finditer(line.text, 0, polite[-1].end - line.start))
    if any(words in polite[0].text for words in _OPENS_COLUMN):  # So may a shop or a library.
        signs = [sign for sign in signs if sign["outlet"]]
    if count > PLAIN_TO_POLITE * text.count("니다.", polite[-1].end):
        goes = any(each.text.endswith(_PRESENTS) for each in polite)
    else:
        goes = polite[-1].end == line.end and any(words in polite[0].text for words in _OPENS_COLUMN)
    if goes and signs:
        yield from (each.removal(Reason.PROMOTION) for each in polite)
