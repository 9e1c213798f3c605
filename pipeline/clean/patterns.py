"""The parts that furniture is made of: outlets, reporters, addresses, datelines, credits and cues."""

import re

from pipeline import tables
from pipeline.korean.names import PERSON
from pipeline.korean.particles import PARTICLE


def any_listed(name: str, between_letters: str = "") -> str:
    """A pattern for any word of a list. In reverse order, a word comes before those that it begins with."""
    words = sorted(tables.words(__package__, name), reverse=True)
    return "(?:" + "|".join(between_letters.join(map(re.escape, word)) for word in words) + ")"


OPEN, CLOSE = r"[\[(<【〈＜［〔]", r"[\])>】〉＞］〕]"
INSIDE = r"[^\[\]()<>【】〈〉＜＞［］〔〕\n]"
# What a bracket may hold, with one more inside it: [가온경제(수원)=국다혜 기자]
_NESTED = rf"(?:{INSIDE}|\({INSIDE}{{1,12}}\))"
# A bracket that a particle follows is a word of its sentence: [기생충]이
NO_PARTICLE = rf"(?!(?:(?![나요]){PARTICLE}{{1,2}}|이?라[는고며]) )"
# So is one that names something: <새벽일보> 취재 결과, [단독] 표시를, [새벽일보], [한빛신문] 두 곳
NO_NAME = rf"{NO_PARTICLE}(?![,·ㆍ]| {any_listed('after_names.txt')}(?:{PARTICLE}{{0,2}}|\d+\w?)\b)"
BAR = "|│ㅣ"

EMAIL = r"(?<![A-Za-z0-9._+-])[A-Za-z0-9._+-]{1,40}@(?:[A-Za-z0-9-]{1,40}(?:\.[A-Za-z]{2,12}){1,4}|(?!\S))"
URL = r"(?:https?://|www\.)[!-~]{3,300}"

AGENCY = rf"(?:{any_listed('agencies.txt')}[ ·/=]?){{1,3}}"
_OUTLET_ENDING = "일보|신문|뉴스|통신|경제|방송|타임[스즈]|투데이|데일리|닷컴|저널|미디어|TV"
OUTLET = rf"(?:{any_listed('outlets.txt')}|[가-힣A-Za-z]{{1,8}}(?:{_OUTLET_ENDING}))"
OUTLET_TAG = rf"[\[<【] ?{OUTLET}(?: {OUTLET})? ?[\]>】]{NO_NAME}"
TAG_WORD = rf"(?:{any_listed('title_tags.txt')}|(?:종합 ?)?\d보|종합\d)"

_RANK = "인턴|수습|선임|객원|시민|명예|학생|전문|사진|영상|촬영|취재|대|[가-힣]{1,5} ?전문"
_COLUMNIST = "논설(?:위원|고문|실장|주간)|편집위원|칼럼니스트|자유기고가"
JOB = rf"(?:(?:(?:{_RANK}) ?)?기자|특파원|통신원|에디터|리포터|기상 ?캐스터|{_COLUMNIST})"
# 오다운 기자, 마루한·설지오 특파원
REPORTERS = rf"(?:{PERSON} ?[ ,·ㆍ/] ?){{0,5}}[가-힣]{{2,4}} ?{JOB}"

# (세종=한빛통신), 【워싱턴=마루한 특파원】; not (1배럴=159리터)
_PLACE_AND_SOURCE = rf"(?=[^=\n]{{1,40}}=(?! ?약? ?\d)) ?[가-힣A-Za-z]{_NESTED}{{2,50}}"
# [누리경제 소하람 기자], [새벽일보 소하람]
_SIGNED = (
    rf"(?:{_NESTED}{{2,60}}(?:기자|특파원|통신원|캐스터|뉴스[팀부])(?:[ /]{{0,3}}{EMAIL})?"
    rf"|{OUTLET} {PERSON}(?: [가-힣]{{2,4}})?) ?"
)
# What may follow the bracket: 오다운 기자 =, 금융팀 =, 오다운 기자 |, 오다운 기자
_LEAD_IN = (
    rf" ?[가-힣A-Za-z ,·ㆍ/]{{2,50}}(?:기자|특파원|통신원|에디터|위원|팀|단|부) ?=| ?="
    rf"| ?{PERSON} [가-힣A-Z]{{2,8}} ?="
    rf"| ?{REPORTERS}(?: *$| ?[{BAR}])|(?<!자.) {PERSON} 기자(?= )"
)
BRACKETED_DATELINE = (
    rf"(?:[\[(【［〔](?:{_SIGNED}|{_PLACE_AND_SOURCE})[\])】］〕]|<{_SIGNED}>|^[가-힣]{{2,8}}={OUTLET}\))"
    rf"(?:{_LEAD_IN}|(?<=[자원].)|{NO_PARTICLE})"
)
# 새벽일보 = 라온희 기자 |, 오다운 기자 =, and 새벽일보 오다운 기자] that lost its opening bracket
BARE_DATELINE = rf"[{BAR}]? ?(?:[가-힣A-Za-z0-9]{{2,12}} ?[={BAR}/ ] ?){{0,2}}{REPORTERS} ?[={BAR}\]]"

_CUE_WORD = rf"{any_listed('cues.txt', ' ?')}(?: ?\d)?"
# [앵커], ◀ 리포트 ▶, and (앵커) where it follows no word
CUE = (
    rf"(?:[\[<【〈＜◀◁]{{1,2}} ?{_CUE_WORD} ?[\]>】〉＞▶▷]{{1,2}}(?!(?:[은는을를의와과]|에서?는?) )"
    rf"|(?<![^\s.])-?\({_CUE_WORD}\){NO_PARTICLE})"
)

_CRAFT = any_listed("crafts.txt", " ?")
# 사진=, 영상취재 :, 글·사진 |
CRAFT_LABEL = rf"{_CRAFT}(?:[·/]{_CRAFT})? ?[=:：{BAR}_]"
PICTURE = r"(?:자료 ?사진|사진|이미지|그래픽|일러스트|포토)"
SUPPLIED = r"(?:(?<![을를료] )제공|캡[처쳐]|갈무리|자료 ?사진|(?<![A-Z])DB|재판매 및 DB 금지)"
# The last syllable of a body that supplies pictures: 한빛시, 국방부, 가람전자, 독자
SUPPLIER = r"[A-Za-z시군구도청부처원단회사관서실교대행자룹터족씨측진](?<!기회)(?<!식사)(?<!자원)"
_SOURCE_WORDS = rf"[=:]|{SUPPLIER} ?제공|캡[처쳐]|갈무리|자료 ?사진|DB|{AGENCY}\)"
# Bracketed words that open a sentence are its own unless they name a source: (서비스 제공) 시는, (촬영 당시) 그는
_OPENING_CLAUSE = rf"^\((?![^()]{{0,40}}(?:{_SOURCE_WORDS}))[^()]{{1,50}}\) ?[^\s(\[]"
# (사진=한빛통신), [한빛시 제공. 재판매 및 DB 금지], [EPA=연합뉴스], [촬영 오다운]; not (사진 왼쪽)
BRACKETED_CREDIT = (
    rf"(?!{_OPENING_CLAUSE}){OPEN} ?(?:{CRAFT_LABEL}{_NESTED}{{1,150}}"
    rf"|(?:사진|촬영|출처|현장연결),? (?![왼오가위아맨앞뒷좌우속]){INSIDE}{{2,20}}"
    rf"|{INSIDE}{{0,40}}{SUPPLIED}\.?|{AGENCY}|연합) ?{CLOSE}{NO_NAME}"
)
COPYRIGHT = (
    r"(?:무단 ?(?:전재|복제|전제|배포)[^.]{0,30}금지|재배포 ?금지|재판매 및 DB|AI ?학습[^.]{0,7}[활이]용 ?금지"
    r"|저작권자 ?(?:[ⓒ©]|\(c\))|(?i:all rights? reserved|copyrights? ?(?:[ⓒ©]|\(c\)|by|\d{4})))"
)
