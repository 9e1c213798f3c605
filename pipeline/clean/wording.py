"""The only words that cleaning writes: those with which a newsreader says what print shows by a tag or a label."""

import re

from pipeline import tables

# After a speaker's label
SAYS, ASKS, SAID_THEN = "의 말입니다.", "의 질문입니다.", " 발언입니다."
OF, RESIDENT, MEMBER, IS = "의 ", " 주민", " 관계자", "입니다."
# After a station's name, which alone would sound like one's own
REPORTS = " 보도입니다."
# After a name that follows its post
HONORIFIC = " 씨"
# After a label that follows its words. The past tense keeps it apart from the next speaker.
SAID = "의 말이었습니다."
# After the name of a work that is quoted
FOUND_IN, SAID_AT, QUOTED = "에 나오는 말입니다.", "에서 한 말입니다.", " 인용했습니다."
# For the marks of an interview
QUESTION, ANSWER = "질문입니다.", "답변입니다."
# Before a telephone number that stands alone
ENQUIRIES = "문의는 "
# In an obituary, after the time of death
DIED = " 별세, 빈소는 "
# After the date on which appointments take effect
AS_OF = " 자입니다."
# For the details of a book: each part in making it as a verb that goes on, and as one before `BOOK`
BOOK_IS, BOOK = "소개할 책은 ", "책입니다."
BOOK_ROLES = {
    "글·그림": ("쓰고 그리고", "쓰고 그린"),
    "지음": ("쓰고", "쓴"),
    "글": ("쓰고", "쓴"),
    "그림": ("그리고", "그린"),
    "옮김": ("옮기고", "옮긴"),
    "엮음": ("엮고", "엮은"),
}

_TAGS = {tag: said for tags, said in tables.rows(__package__, "spoken_tags.tsv") for tag in tags.split()}
_GENRES = tuple(tables.words(__package__, "genres.txt"))

_AFTER_LABELS = (SAYS, SAID, ASKS, SAID_THEN, OF, RESIDENT + SAYS, MEMBER + SAYS, IS, FOUND_IN, SAID_AT, QUOTED)
_OF_BOOKS = [
    f"{particle} {verb}"
    for particle in "이가"
    for goes_on, ends in BOOK_ROLES.values()
    for verb in (goes_on, f"{ends} {BOOK}")
]
_OF_NOTICES = (ENQUIRIES, AS_OF, DIED)
PHRASES = frozenset({*_AFTER_LABELS, REPORTS, *_OF_NOTICES, BOOK_IS, *_OF_BOOKS, QUESTION, ANSWER, *_TAGS.values()})


def post_first(label: str) -> str | None:
    """A speaker's label with its post before its name: 서가을/하도윤 군수 변호인 → 하도윤 군수 변호인 서가을 씨"""
    name, slash, post = (part.strip() for part in label.partition("/"))
    return f"{post} {name.removesuffix(HONORIFIC)}{HONORIFIC}" if slash and name and post else None


def spoken_tag(words: str) -> str | None:
    """The sentence that says a tag, if the story would be misheard without it: 사설 → 사설입니다."""
    kind = re.split("[/|-]", words)[0].strip()  # 기고/오다운
    key = kind.replace(" ", "").lower()
    if said := _TAGS.get(key) or _TAGS.get(key.removesuffix("기사")):
        return said
    return kind + IS if kind.endswith(_GENRES) else None
