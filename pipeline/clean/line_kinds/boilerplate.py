"""Which kind of furniture a sentence, or a line without a stop, is when judged by its own words."""

import re

from pipeline import tables
from pipeline.clean import patterns
from pipeline.clean.guard import Reason
from pipeline.clean.lines import is_prose
from pipeline.clean.patterns import AGENCY, EMAIL, OUTLET, REPORTERS
from pipeline.korean.dates import TIMESTAMP
from pipeline.korean.names import PERSON
from pipeline.korean.quotes import quotations
from pipeline.korean.sentence_endings import has_stop

LONGEST_NOTICE = 250
# An address with more text than this beside it is part of something worth reading.
LONGEST_BESIDE_EMAIL = 45
LONGEST_BESIDE_URL = 12
LONGEST_BYLINE = 70
LONGEST_CREDIT = 30

# A crawler may run the buttons together: 글자크기조정
_PAGE_WORD = re.compile(patterns.any_listed("page_words.txt"))
_NOTICES = [
    (reason, re.compile(pattern.replace("OUTLET", OUTLET)))
    for reason, pattern in tables.rows("pipeline.clean", "notices.tsv")
]
# Every notice has one of these, and few sentences of a newspaper's story do.
NOTICE_HINT = re.compile(r"니다|세요|십시오|사진|이미지|제보|무단|저작권자|필자|저자|글쓴이|flash|browser|덧붙이는")
# 한빛뉴스 오다운입니다. 지금까지 국회에서 KBS 뉴스 오다운이었습니다.
_SIGN_OFF = re.compile(
    rf"(?:지금까지 )?(?:[가-힣 ]{{2,20}}에서,? )?(?!가짜){OUTLET}(?: ?(?:뉴스|Biz|비즈|스포츠))?,? "
    rf"{PERSON}(?: ?[(\[]{EMAIL}[)\]])?(?:입니다|이었습니다|였습니다)\.?"
)
# A headline goes on after the ban: 무단 전재 금지 법안 추진
_COPYRIGHT = re.compile(
    rf"{patterns.COPYRIGHT}(?!(?<=금지) [가-힣 ]{{2,20}}$)|^\W{{0,3}}(?:[ⓒ©]|(?i:copyright))|^\([cC]\) ?{OUTLET}"
)
# Up to three words of outlet, desk or place: 수원=새벽일보 사회부
_AFFILIATION = r"(?:[가-힣A-Za-z0-9()·]{1,14}(?<![은는을를])(?: ?[=|│ㅣ/] ?| )){0,3}"
_HANDLE = r"(?:(?:트위터 |인스타그램 )?[A-Za-z0-9_.@]{2,30})?"
_BYLINE = re.compile(
    rf"\W{{0,2}}{_AFFILIATION}(?:{REPORTERS}[ ,·/]{{0,3}}){{1,4}}(?:겸 {patterns.JOB})?{_HANDLE}(?: ?-)?"
    rf"|{_AFFILIATION}{OUTLET} {patterns.JOB}|[가-힣]{{2,8}} ?= ?[가-힣 ]{{0,10}}취재단"
    rf"|/?(?:{OUTLET} )?(?:(?:디지털|온라인|인터넷)[가-힣]{{0,5}}(?:팀|부|국|센터)|뉴스룸|뉴스팀)"
    rf"|{OUTLET} {PERSON} ?[|│ㅣ].{{1,60}}"
)
_BETWEEN_BYLINES = re.compile(r"(?<=기자|파원) ?[,/·] ?")
# 담당자: 홍보과 오다운(044-000-0000), [전화] 02-000-0000
_CONTACT = re.compile(
    r"\W{0,3}(?:담당 ?(?:자|부서)|문 ?의 ?처?|전화) ?[:：\]][^\n]{0,120}\d{3,4}-\d{4}[\d, )]{0,8}"
    r"|담당 ?부서(?: [^\n]{2,120}\d{3,4}-\d{4}\)?)?"
)
# 쟁점은 무단 전재 금지 여부.
_NOUN_SENTENCE = re.compile(r"(?:[가-힣]{1,9} )?[가-힣]{1,9}[은는] [^@ⓒ©]{2,100}[가-힣](?<!금지)\.")
_PICTURE_SHOWS = re.compile(r"사진은 [^.]{2,200}(?:모습|전경|장면)\.?")
_CREDIT = re.compile(rf"[/#(※* ]{{0,2}}(?:{patterns.CRAFT_LABEL}|영상 ?(?:취재|편집) |사진 ?(?:제공|출처) )")
# These also label the items of a list: 구성: 위원 15명
_EVERYDAY_CRAFT = re.compile(r"\W{0,2}(?:구성|제작|제공|디자인|자료|그림) ?:")
# ■ 진행 : 오다운 앵커
_PROGRAMME = re.compile(r"[■□●] ?(?:방 ?송(?:일|일시|시간)?|진 ?행|출 ?연|대 ?담|채 ?널|프로그램명?) ?:")
_AGENCY = re.compile(rf"/?{AGENCY}\.?")
_REPORTERS = re.compile(REPORTERS)
_EMAIL = re.compile(EMAIL)
_URL = re.compile(patterns.URL)
# A wrapped line that ends: 누리집(www.example.com)에서
_ADDRESS_IN_SENTENCE = re.compile(r"[a-z/]\)?(?:에서?|으?로|[의을를와과])$")
_APPLICATION = re.compile(r"접수|신청|제출|응모")
_CALL_TO_ACTION = re.compile(
    r"(?:구독|제보|후원|채팅|응원|문의|다운로드|신청)하기(?![가-힣])|바로 ?가기(?![가-힣])|보러 ?가기"
    r"|앱 ?(?:다운로드|다운 ?받기|설치하기)\W{0,3}$"
    r"|(?:영상|기사|전체|자세히|더|원문|다시) ?보기\W{0,3}$|(?:기사|뉴스|시민|독자) ?(?:문의|제보)(?! ?[가-힣])"
    r"|제보[는 ]{0,2}(?:[:=]|카[톡카]|전화|및)|채널 ?(?:추가|구독)\W{0,3}$|^\W{0,3}(?:카카오톡|카톡|제보) ?[:\]]"
    r"|(?:네이버|다음|유튜브|카카오)[^.]{0,25}구독(?!자|료| [\d가-힣])"
    r"|^(?:(?:페이스북|트위터|인스타그램) [!-~]{3,40} ?){1,3}$|^(?:#[^\s#]{1,20} ?){1,20}$"
)
_ADVERTISEMENT = re.compile(r"[\[<【] ?(?:AD|광고|PR|Sponsored|스폰서|[가-힣 ]{0,8}구독) ?[\]>】] ")
_END_MARK = re.compile(r"\W{0,2}끝\W{0,2}")
_ATTACHMENT = re.compile(r"\W{0,2}(?:붙임|별첨)(?![가-힣])[^\n]{0,80}")
_TIMESTAMP = re.compile(rf"{TIMESTAMP}(?: [A-Z]?\d\d?면)?")
_BREADCRUMBS = re.compile(r"(?:홈|HOME|Home|뉴스)(?: ?[>›] ?[가-힣A-Za-z·/]{1,10}){1,4}")
_WORD = re.compile(r"[가-힣A-Za-z]+")


def furniture_kind(text: str) -> str | None:
    if len(text) > LONGEST_NOTICE:
        return None
    if NOTICE_HINT.search(text) and (notice := _notice_kind(text)):
        return notice
    return None if is_prose(text) or _ADDRESS_IN_SENTENCE.search(text) else _fragment_kind(text)


def _notice_kind(text: str) -> str | None:
    if _SIGN_OFF.fullmatch(text):
        return Reason.BYLINE
    for reason, pattern in _NOTICES:
        if (match := pattern.search(text)) and not _is_reported(text, match.end()):
            return reason
    return None


def _is_reported(text: str, place: int) -> bool:
    """A story may quote a notice: 그는 "구독해 주세요"라고 말했다."""
    return any(
        start < place <= end and (text[start] in '"“' or text[end : end + 1].isalpha())
        for start, end in quotations(text)
    )


def _fragment_kind(text: str) -> str | None:
    if _PICTURE_SHOWS.fullmatch(text):
        return Reason.CAPTION
    if _NOUN_SENTENCE.fullmatch(text):
        return None
    if _COPYRIGHT.search(text):
        return Reason.COPYRIGHT
    if _CALL_TO_ACTION.search(text) or _ADVERTISEMENT.match(text):
        return Reason.PROMOTION
    if _PROGRAMME.match(text) or _AGENCY.fullmatch(text) or (_CREDIT.match(text) and not _is_list_item(text)):
        return Reason.CREDIT
    is_byline = len(text) <= LONGEST_BYLINE and _is_byline(text.rstrip("."))
    if is_byline or _CONTACT.fullmatch(text):
        return Reason.BYLINE
    if _EMAIL.search(text) and len(rest := _EMAIL.sub("", text)) <= LONGEST_BESIDE_EMAIL:
        return None if _APPLICATION.search(rest) else Reason.BYLINE if _WORD.search(rest) else Reason.EMAIL
    if _URL.search(text) and len(rest := _URL.sub("", text)) <= LONGEST_BESIDE_URL:
        return None if _APPLICATION.search(rest) else Reason.RELATED_LINKS
    if _ATTACHMENT.fullmatch(text):
        return Reason.ATTACHMENT
    if _END_MARK.fullmatch(text):
        return Reason.TAG
    return Reason.PAGE_CHROME if _is_page_chrome(text) else None


def _is_byline(text: str) -> bool:
    """One byline, or several: 수원=국다혜 기자, 사진=방시온 기자"""
    bylines = _BETWEEN_BYLINES.split(text)
    return bool(_BYLINE.fullmatch(text)) or (len(bylines) > 1 and all(map(_BYLINE.fullmatch, bylines)))


def _is_list_item(credit: str) -> bool:
    return bool(_EVERYDAY_CRAFT.match(credit)) and (len(credit) > LONGEST_CREDIT or any(map(str.isdigit, credit)))


def _is_page_chrome(text: str) -> bool:
    rest, timestamps = _TIMESTAMP.subn("", text)
    words = _WORD.findall(_REPORTERS.sub("", rest) if timestamps else rest)
    if _BREADCRUMBS.fullmatch(text):
        return True
    if not (words or (timestamps and ":" in text)) or has_stop(rest):
        return False
    return not any(_PAGE_WORD.sub("", word) for word in words)
