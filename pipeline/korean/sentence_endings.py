"""What the last word of a stretch of text says about whether its sentence is over."""

import re

from pipeline import tables
from pipeline.korean import hangul
from pipeline.korean.quotes import QUOTATION_MARKS

STOPS = ".?!。．？！"
CLOSERS = QUOTATION_MARKS + ")]）］】>〉》"
# 해요 and 하죠, but not the nouns 개요, 필요 and 수요
POLITE_ENDING = r"(?<![개필중주수소강동민긴적])요|죠"
OPENERS = tables.words(__package__, "sentence_openers.txt")

_LOOKALIKE_NOUNS = tables.words(__package__, "lookalike_nouns.txt")
_LOOKALIKE_ENDINGS = tuple(noun for noun in _LOOKALIKE_NOUNS if not noun.endswith("다"))
# 했다, 3%다, 합니다, 해요, 할까, but not the 보다 and 마다 of 작년보다 and 해마다
_FINAL_ENDING = re.compile(rf"(?:[^\s보마]다|[가-힣](?:{POLITE_ENDING})|[니을할일될볼]까|시오)$")
# 가구의, 늘리기로, 밝히며, 이어지는
_BINDING_ENDING = re.compile(
    r"(?:[은는을를이가의에와과로고며면도만던될할된한인낸친른린서께게해어아]|부터|까지|보다|마다|처럼|으나|는데|도록|려|및|[,·])$"
)
_SURELY_BINDING_ENDING = re.compile(
    r"(?:[은는을를며던,·]|에서|에게|으로|기로|[다라\"”]고|면서|지만|으나|도록|부터|및)$"
)
_ITEMISED_SENTENCE = re.compile(
    r"(?:(?:계획|예정|방침|것|중|[^ ]정)임|[가-힣]{2}(?<!포)[함됨]|[있없했였됐었았겠]음| 예정)$"
)


def has_stop(text: str) -> bool:
    """Whether the text ends in a stop, perhaps inside closing marks. An ellipsis is none."""
    bare = text.rstrip().rstrip(CLOSERS)
    return bare.endswith(tuple(STOPS)) and not bare.endswith("..")


def has_final_ending(text: str) -> bool:
    """Whether the text's last word ends as a sentence's verb does."""
    return bool(_FINAL_ENDING.search(text[-3:])) and text[-9:].rpartition(" ")[2] not in _LOOKALIKE_NOUNS


def is_past_or_formal(text: str) -> bool:
    """Whether the text ends as only a verb can: 했다, 있다, 합니다."""
    if len(text) < 3 or text[-1] != "다":
        return False
    stem, final = (text[-3], "ㅂ") if text[-2] == "니" else (text[-2], "ㅆ")
    return hangul.has_final(stem, final)


def may_bind(text: str) -> bool:
    """Whether the text ends in what looks like a particle or a connective, and so calls for more words."""
    return bool(_BINDING_ENDING.search(text[-2:])) and not text.endswith(_LOOKALIKE_ENDINGS)


def surely_binds(text: str) -> bool:
    return bool(_SURELY_BINDING_ENDING.search(text[-2:])) and not text.endswith(_LOOKALIKE_ENDINGS)


def is_itemised(text: str) -> bool:
    """Whether it ends as an itemised document ends a sentence: 지급할 계획임, 확대함, 알 수 없음."""
    return bool(_ITEMISED_SENTENCE.search(text[-3:]))
