"""A headline as it is read: without its outlet's name or its tags, but after any tag that must be said."""

import re
from collections.abc import Iterator
from functools import lru_cache

from pipeline.clean import markup
from pipeline.clean.guard import Reason, edit, letters_and_digits
from pipeline.clean.patterns import BAR, CLOSE, NO_PARTICLE, OPEN, OUTLET, REPORTERS, TAG_WORD
from pipeline.clean.wording import spoken_tag
from pipeline.draft import Draft
from pipeline.edits import Edit

# A second part that is longer than this, after a dash, is the summary lines: no headline is so long.
LONGEST_SUBTITLE = 25

_TAG = re.compile(
    # [속보], [오다운의 현장], but not the subject in [기생충]이 남긴 것
    rf"[\[【［](?P<square>(?:[^\[\]【】［］]|\[[^\[\]]{{1,20}}\]){{1,60}})[\]】］]{NO_PARTICLE}"
    # (종합), <부고>
    r"|[(<〈＜] ?(?P<round>[^()<>〈〉＜＞]{1,12}?) ?[)>〉＞]"
)
_TAG_WORDS = re.compile(rf"{TAG_WORD}(?:[ ·,+]{TAG_WORD})?")
# … - 새벽일보, … : 네이버 뉴스, … < 사회 < 기사본문
_SITE = re.compile(
    r"(?: < [^<]{1,12}){1,4} < 기사본문.{0,30}$"
    rf"|(?: ?(?:[{BAR}]|::)| [-–:]) ?(?:(?:{OUTLET}|네이버|네이트|다음|Daum)(?: ?뉴스)?|{REPORTERS})$"
)
_CIRCLED = "[①-⑳❶-❿]"
# An instalment's number: ④, (23), <하>. A number that touches a name is an age, and two circled ones are a list.
_INSTALMENT = re.compile(
    rf"^[^①-⑳❶-❿]*(?P<circled> ?{_CIRCLED} ?)(?!번|.*{_CIRCLED})"
    r"|(?:^|(?<=: )| (?=.{3,5}$))[(<](?:\d{1,3}|[상중하上中下])[)>]|[(<][상중하上中下][)>]$"
)


@lru_cache(maxsize=1)  # The passes over the body ask for it too.
def headline(title: str) -> tuple[str, Draft]:
    """Return what is read, and the title with the edits that took something out of it."""
    draft = Draft(title, title)
    for find in (markup.odd_characters, markup.tags, _site):
        draft = draft.merged(list(find(draft.text)))
    tags = list(_tags(draft.text))
    bare = draft.merged([edit(*tag.span(), Reason.TAG, " ") for tag in tags])
    # A headline that is all tag, such as [오늘의 운세], says no more than the tag does.
    if not letters_and_digits(bare.text):
        return " ".join(re.sub(f"{OPEN}|{CLOSE}", " ", draft.text).split()), draft
    for find in (_instalment, _summary):
        bare = bare.merged(list(find(bare.text)))
    said = dict.fromkeys(filter(None, (spoken_tag(tag["square"] or tag["round"]) for tag in tags)))
    return " ".join([*said, *bare.text.split()]), bare


def clean_title(title: str) -> str:
    """The headline's own words."""
    said, draft = headline(title)
    words = " ".join(draft.text.split())
    return words if said.endswith(words) else said


def _site(title: str) -> Iterator[Edit]:
    if site := _SITE.search(title.rstrip()):
        yield edit(*site.span(), Reason.TAG)


def _tags(title: str) -> Iterator[re.Match[str]]:
    """Round and angle brackets mostly hold the headline's own words, so only a known word makes them a tag."""
    for tag in _TAG.finditer(title):
        opens = tag.start() == len(title) - len(title.lstrip())
        if tag["square"] or _TAG_WORDS.fullmatch(tag["round"]) or (opens and spoken_tag(tag["round"])):
            yield tag


def _instalment(title: str) -> Iterator[Edit]:
    if number := _INSTALMENT.search(title.rstrip()):
        start, end = number.span(number.lastgroup or 0)
        is_between = number["circled"] and title[:start].strip() and title[end:].strip()
        yield edit(start, end, Reason.TAG, ", " if is_between else "")


def _summary(title: str) -> Iterator[Edit]:
    head, dash, rest = title.partition(" - ")
    if dash and len(rest) > LONGEST_SUBTITLE and len(head.split()) > 2 and not rest[0].isdigit():
        yield edit(len(head), len(title), Reason.SUBHEAD)
