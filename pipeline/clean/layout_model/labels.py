"""What the network says about each character. The order of the members is the order of its outputs."""

from enum import IntEnum, StrEnum


class Kind(StrEnum):
    """What a span is. The kinds from `SUBHEAD` on are furniture, and are named as the reasons for removing them."""

    STORY = "story"
    QUESTION = "question"
    SPEAKER = "speaker"
    SUBHEAD = "subhead"
    CAPTION = "caption"
    CREDIT = "credit"
    BYLINE = "byline"
    DATELINE = "dateline"
    PROMOTION = "promotion"
    PAGE_CHROME = "page-chrome"
    COPYRIGHT = "copyright"
    RELATED_LINKS = "related-links"


KINDS = tuple(Kind)
FIRST_FURNITURE = KINDS.index(Kind.SUBHEAD)


class Start(IntEnum):
    """What began at a character before the page was damaged."""

    NOTHING = 0
    WORD = 1
    SPAN = 2  # a sentence, or a piece of furniture
