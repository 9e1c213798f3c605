"""A headline as it is read: without its tags or its outlet's name."""

import re

from pipeline.clean import markup, patterns
from pipeline.clean.guard import letters_and_digits
from pipeline.edits import apply

_TAG = re.compile(
    # [속보], [오다운의 현장], but not the subject in [기생충]이 남긴 것
    rf"[\[【［](?:[^\[\]【】［］]|\[[^\[\]]{{1,20}}\]){{1,60}}[\]】］]{patterns.NO_PARTICLE}"
    rf"|[(<〈＜] ?{patterns.TAG_WORD}(?:[ ·,+]{patterns.TAG_WORD})? ?[)>〉＞]"
)
# … - 새벽일보, … : 네이버 뉴스, … < 사회 < 기사본문
_SITE = re.compile(
    rf"(?: < [^<]{{1,12}}){{1,4}} < 기사본문.{{0,30}}$"
    rf"|(?: ?(?:[|│ㅣ]|::)| [-–:]) ?(?:{patterns.OUTLET}|네이버|다음|Daum)(?: ?뉴스)?$"
)
# An instalment's number: ④…
_SERIES = re.compile(r"^[①-⑳❶-❿](?!.{0,200}[①-⑳❶-❿])|[①-⑳❶-❿]$")
_VERDICT = re.compile(rf"[\[【［] ?({patterns.any_listed('verdict_tags.txt', ' ?')}) ?[\]】］]{patterns.NO_PARTICLE}")


def clean_title(title: str) -> str:
    for tidy in (markup.odd_characters, markup.tags):
        title = apply(title, tidy(title))
    title = " ".join(title.split())
    headline = " ".join(_TAG.sub(" ", _SITE.sub("", title)).split())
    headline = _SERIES.sub("", headline).strip()
    # A headline that is all tag, such as [오늘의 운세], says no more than the tag does.
    if not letters_and_digits(headline):
        return " ".join(re.sub(f"{patterns.OPEN}|{patterns.CLOSE}", " ", title).split())
    return ", ".join([*_VERDICT.findall(title), headline])
