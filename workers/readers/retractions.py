"""Notices in a title, or at the start of a body, by which a newsroom withdraws an article or holds it back."""

import re

_LONGEST_NOTICE = 400
_OPEN, _CLOSE = r"[\[(<【〈《［（]\s?", r"\s?[\])>】〉》］）]"
_INSIDE = r"[^\n\])>】〉》]{1,30}"
_NO_PARTICLE = r"(?![은는이가을를의]\s)"  # which would make the bracket a word of a sentence
_RETRACTION = (
    r"(?:기사\s?)?(?:전문|기사|오보|전체|송고|출고|발행|게재|게시|배포|보도(?:\s?자료)?)\s?(?:취소|삭제|철회|회수)(?:\s?(?:요청|요망|알림|안내|공지))?"
    r"|(?:삭제|취소|철회)된?\s?기사|(?i:kill(?:ed)?|mandatory kill|withdrawn|withdrawal|retracted|retraction|deleted)"
)
_OTHER_TAGS = rf"[\s#*※★■▲◆]{{0,6}}(?:{_OPEN}{_INSIDE}{_CLOSE}\s?){{0,3}}?"
_TAGGED = rf"{_OPEN}(?:[가-힣]{{2,4}}\s?[/·,:-]\s?)?(?:{_RETRACTION}|삭제됨?)(?:\s?[/·,:-]{_INSIDE})?{_CLOSE}"
_SET_APART = r"(?:\s?[:：)\]★/]|\s-\s|(?<=취소)-|(?<=전문취소) |\**(?=\n|$))"
# [전문취소] 시장 구속, or 전문취소: 시장 구속, or the word alone on a line
_OPENING = re.compile(rf"(?P<before>{_OTHER_TAGS})(?:{_TAGGED}|(?:{_RETRACTION}){_SET_APART}){_NO_PARTICLE}")
_CLOSING = re.compile(rf"(?:(?<=\s)|(?=\[)|(?=.전문)){_TAGGED}$")
_ANNOUNCED = re.compile(
    rf"{_OPEN}(?:알림|공지|사고|알립니다){_CLOSE}\s?['‘\"“]?(?P<title>.+?)['’\"”]?\s?(?:제하의?\s?)?(?:{_RETRACTION})$"
)
# The notice's own sentence. A story reports one in the past tense, or in quotation marks.
_STATEMENT = re.compile(
    r"(?:전문을?\s?(?:취소|철회)(?:합|하오|하겠습)|기사를\s?(?:전문\s?)?(?:취소|철회|삭제)(?:합|하오)|(?:삭제|취소|철회)된\s기사입"
    r"|^[이본]\s?기사는\s(?:(?!일부|문장|사진|부분)[^.\n]){0,60}(?:삭제|취소|철회)(?:되었|됐)습)니다?(?![.\s]?[\"”’'])"
)
_CORRECTION = re.compile(rf"{_OPEN}(?:고침|정정|수정|바로잡습니다)")
_DOUBT = re.compile(
    rf"{_OTHER_TAGS}(?P<tag>{_OPEN}(?:취소|철회|초안|가안|임시\s?저장|작성\s?중|비공개|대외비|미승인|(?:출고|송고|게재|보도)?\s?보류"
    rf"|(?:출고|송고|게재|방송|배포|사용)\s?(?:금지|불가)|(?:기사|송고|게재|게시)\s?(?:중단|중지|내림)"
    rf"|(?i:draft|hold|do not (?:publish|use))){_CLOSE}){_NO_PARTICLE}"
)
_DESK = re.compile(
    r"(?:정치|경제|산업|증권|사회|지방|전국|국제|외신|북한|문화|연예|스포츠|체육)\s?\((.+)\)"
)  # 사회(시장 구속)


def retracted_title(title: str, body: str) -> str | None:
    """The title of the article that this one takes back, which may be empty. None if it is no such notice."""
    if tag := _OPENING.match(title):
        return _named(tag["before"] + title[tag.end() :])
    if tag := _CLOSING.search(title):
        return _named(title[: tag.start()])
    if announced := _ANNOUNCED.match(title):
        return _named(announced["title"])
    if tag := _OPENING.match(body):
        return title or _named(body[tag.end() :].partition("\n")[0])
    if len(body) <= _LONGEST_NOTICE and _STATEMENT.search(body) and not _CORRECTION.search(title):
        return _named(_DOUBT.sub("", title, count=1))
    return None


def doubtful_tag(title: str, body: str) -> str:
    """A tag such as [초안], or [취소], which may cancel the article or the event that it reports."""
    found = _DOUBT.match(title) or _DOUBT.match(body)
    return found["tag"] if found else ""


def _named(text: str) -> str:
    text = " ".join(text.split()).strip("*★※ ")
    desk = _DESK.fullmatch(text)
    return desk[1] if desk else text
