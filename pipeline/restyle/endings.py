"""A sentence's last word in 합쇼체, decided by its last syllables and the word before it."""

import re
from collections.abc import Callable

from pipeline.immutable import immutable
from pipeline.korean.hangul import final_of, has_final, is_syllable, with_final
from pipeline.korean.morphemes import listed_as
from pipeline.korean.sentence_endings import POLITE_ENDING, is_past_or_formal
from pipeline.korean.verbs import (
    is_adjective,
    is_infinitive,
    is_verb,
    opened,
    opened_infinitive,
    stem_of_infinitive,
    with_bieup,
    with_last_final,
)
from pipeline.restyle import lexicon
from pipeline.restyle.fragments import states_a_question

_NOUNS_IN_I = lexicon.nouns("nouns_in_i.txt")
_NOUNS_IN_HA = lexicon.nouns("nouns_in_ha.txt")
_NOUNS_IN_BO = lexicon.nouns("nouns_in_bo.txt")
_NOUNS_IN_DA = lexicon.nouns("nouns_in_da.txt")
HOMOGRAPHS = lexicon.words("homographs.txt")

_POLITE = re.compile(f"(?:시오|{POLITE_ENDING})$")
_HANGUL_END = re.compile("[가-힣]+$")
# How the word before a predicate ends, and the word before a noun seldom does.
_ADVERB = "[안못잘더좀꼭다꽤]|다시|먼저|모두|한번|그만|이제|빨리|매우|몹시|아주|너무|다소|아직|제법|무척"
_ARGUMENT = re.compile(f"(?:[을를이가나까게히어아해여려겨워]|보다|도록|[으기]로|[하되]고|^(?:{_ADVERB}))$")
_COMPLEMENT = re.compile(f"(?:[을를이가에로게지도록히서터만께와과고어아해야며면는은]|^(?:{_ADVERB}))$")
_OBJECT = re.compile("(?:[을를에]|(?<!바)로)$")
# Nouns that only the word before them tells from a commoner reading: 3m 길이다, 도덕적 해이다, 우려하던 바다.
_NOUN_AFTER = re.compile(
    r"(?:\d\S*|같은|맞먹는|달하는|넘는|배의?|전체|평균|최대) 길이다"
    r"|(?:다리|머리|치마|바지|소매|팔|몸|날개|터널|문장)의? 길이다"
    r"|(?:도덕적|기강) 해이다|(?:재생|친환경|얇은|오직|(?:[재원]료|소재|쓰레기)는) 종이다"
    r"|(?:암|세포|종양|뼈|림프절|원격|위험|부실)의? 전이다"
    r"|(?:우려|기대|공감|뜻|의도|시사|주장|동의|생각|[희소]망|지향|추구|인정|요구|환영|촉구|제안|의미|강조|지적|예상"
    r"|감사|주지|[원권정표고])(?:하[는던]|한) 바다"
    r"|(?:(?:바라|노리|여기)[는던]|^아는|하던|[해어아] ?온|[했혔왔]던|알려진|밝혀진|밝힌|증명된|확인된) 바다"
)
# These are nouns with their 다 only after some words: 판다 is "sells", unless it is described or counted.
_WHOLE_NOUN_AFTER = re.compile(
    "(?:아기|새끼|자이언트|대왕|암컷|수컷|쌍둥이|레서|레드|야생|희귀|마리|동물은|[의한운던]|[하있먹]는) 판다"
    "|(?:[과와]의|법은|취미는|폭풍) 수다|(?:한마디로|그야말로|음료는) 사이다"
)
_URGING = ("함께", "같이", "그만", "잘", "좀", "꼭", "열심히", "이제")
# After a noun these end a compound, and are no copula or 하다: 전어구이, 시력저하.
_HEADS = ("구이", "인하", "저하", "이하", "침하")
_BEFORE_A_SUFFIX = "살둥장쟁댕랭탱팽뱅맹챙갱덩잡걸말갈벌몰풀인침"
_BEFORE_NA = ("려", "많", "같", "싶", "좋", "어쩌")
_PROHIBITIONS = ("지마라", "지말라", "지는마라", "지는말라", "지도마라", "지도말라")
# Nouns that end as a proposal does before 다.
_NOUN_IN_SI = re.compile("(?:^(?:대학|고교|의대|편)?입|접|^집|펩|일곱|아홉)시다$")
_CONTRACTED = {"거": "겁니다", "게": "겁니다", "테": "터입니다"}
_INTERROGATIVE = re.compile(
    "왜|무엇|무슨|뭘|뭐|뭔|누구|누가|어디|언제|얼마|어떻|어떤|어느|어째|어찌|과연|몇|[다라]고 \\S+$"
)
# The nouns 인가 (licence), 한가 (limit price) and their like, which end as a question does.
_NOUN_IN_GA = re.compile("(?:^|본|재|미|무|예비|설립|시행|처분|계획|설계)인가$|[상하제]한가$")


@immutable
class _Ending:
    word: str
    """The Hangul at the end of the last word."""
    bound: bool
    """It hangs on digits, Latin letters, a quotation or a parenthesis: the 다 of 3.5%다."""
    previous: str
    asks: bool

    @property
    def stem(self) -> str:
        return self.word[:-1]

    def is_in(self, collocations: re.Pattern[str]) -> bool:
        match = collocations.search(f"{self.previous} {self.word}")
        return match is not None and match[0].endswith(f" {self.word}")

    @property
    def reads_as_noun(self) -> bool:
        if self.word not in HOMOGRAPHS:
            return False
        if len(self.word) == 2 and self.word.endswith("자"):
            # A proposal has no subject: 절반이 남자.
            return not (self.previous.endswith(("을", "를", "도록", "다고", "라고")) or self.previous in _URGING)
        return not _ARGUMENT.search(self.previous)


def polite(before: str, word: str, after: str) -> str:
    """Return the last word in 합쇼체, or as it is if it is polite already or ends a fragment."""
    if word.endswith("다") and is_past_or_formal(word) and word[-2] != "니":
        return word[:-1] + "습니다"  # most sentences, and no context can make it a noun
    hangul = _HANGUL_END.search(word)
    if not hangul or hangul[0][-1] not in _RULES:
        return word
    if word[-1] in "냐가" and after == "." and states_a_question(before, word):
        return word + "입니다"
    if word.endswith(("인가", "는가")) and any(ending in before for ending in ("인가, ", "는가, ")):
        return word + "요"  # like the question before it: 물인가, 불인가요
    head = word[: hangul.start()]
    earlier = before.rsplit(maxsplit=1)
    previous = earlier[-1] if earlier else ""
    touches = (before + head)[-1:].strip() not in ("", ",", "·", "…")
    # A lone 다 after a figure or a quotation is the copula after a stray space.
    bound = touches or (word == "다" and bool(previous) and not is_syllable(previous[-1]))
    asks = "?" in after or "？" in after or (word[-1] in "가나냐" and bool(_INTERROGATIVE.search(before + word)))
    return head + (_RULES[word[-1]](_Ending(hangul[0], bound, previous, asks)) or hangul[0])


def is_polite(word: str) -> bool:
    if word.endswith("니까"):
        return len(word) > 2 and has_final(word[-3], "ㅂ")  # 됩니까, but not 되니까
    return _is_polite_statement(word) if word.endswith("다") else bool(_POLITE.search(word))


def _statement(ending: _Ending) -> str | None:
    word, stem = ending.word, ending.stem
    if not stem:
        return "입니다" if ending.bound else None
    if ending.is_in(_NOUN_AFTER):
        return stem + "입니다"
    if _is_polite_statement(word) or word in _NOUNS_IN_DA or ending.is_in(_WHOLE_NOUN_AFTER) or _exclaims(stem):
        return None
    if stem == "차이" and ending.previous.endswith("년"):
        return "차입니다"  # right for a career and for a gap alike
    if stem[-1] == "는" and len(stem) > 1 and final_of(stem[-2]):
        return stem[:-1] + "습니다"
    final = final_of(stem[-1])
    if final == "ㅇ" or stem.endswith("원"):
        # No stem ends so: the reporter dropped a copula that was needed.
        return stem + "입니다"
    if final == "ㄴ":
        return stem[:-1] + with_final(stem[-1], "ㅂ") + "니다"
    if final or _is_open_predicate(ending):
        return with_bieup(stem, "니다")
    if stem.endswith("보") and stem not in _NOUNS_IN_BO:
        return None
    return stem + "입니다" if ending.bound else _CONTRACTED.get(stem, stem + "입니다")


def _is_polite_statement(word: str) -> bool:
    """합니다, 합시다, 합디다 and 하리다."""
    has_bieup = len(word) > 2 and word[-2] in "니시디" and final_of(word[-3]) == "ㅂ"
    return (has_bieup and not _NOUN_IN_SI.search(word)) or word.endswith(("하리다", "리리다", "으리다", "이외다"))


def _exclaims(stem: str) -> bool:
    """장하도다 and 슬프도다, but not 지하도다."""
    if not stem.endswith("도") or len(stem) < 3:
        return False
    return (stem[-2] == "하" and stem[-3] != "지") or is_adjective(stem[:-1]) or _is_tensed(stem[:-1])


def _is_whole_noun(stem: str) -> bool:
    """MeCab knows 재간둥이 and no 재간둥. 바둑이다 is 바둑 all the same, and a name takes 이 after a consonant."""
    if len(stem) < 3 or (stem[-2] not in _BEFORE_A_SUFFIX and final_of(stem[-2])):
        return False  # 예정이다 and most others, without asking MeCab
    if len(stem) > 3 and stem.endswith(_HEADS) and "NNG" in listed_as(stem[:-2]):
        return not listed_as(stem[:-1])
    tags = listed_as(stem) if stem[-1] == "이" else frozenset()
    is_a_name = "NNP" in tags and not final_of(stem[-2])
    return ("NNG" in tags and not listed_as(stem[:-1])) or (is_a_name and "NNG" not in listed_as(stem[:-1]))


def _is_open_predicate(ending: _Ending) -> bool:
    """Tell a stem that ends in a vowel (크다, 우세하다, 교체이다) from a noun whose copula is dropped (규모다)."""
    stem = ending.stem
    if ending.reads_as_noun or _is_whole_noun(stem):
        return False
    if stem.endswith("이"):
        return stem not in _NOUNS_IN_I or (ending.bound and stem in _NOUNS_IN_I.whole)
    if stem.endswith("하"):
        return stem not in _NOUNS_IN_HA
    if stem.endswith(("되", "아니")):
        return True
    if len(stem) > 2 and (stem.endswith("나보") or (stem.endswith("가보") and final_of(stem[-3]) == "ㄴ")):
        return True  # a guess, written as one word: 겨울인가보다
    if ending.bound:
        return False
    # A verb stands in this form only in a headline: 세계를 만나다.
    is_headline = is_verb(stem) and ((len(stem) > 2 and stem[-1] != "서") or bool(_OBJECT.search(ending.previous)))
    return is_adjective(stem) or is_headline


def _wondering(ending: _Ending) -> str | None:
    """좋을까 takes 요. 합니까 and 하니까 stay."""
    return ending.word + "요" if ending.stem and final_of(ending.stem[-1]) == "ㄹ" else None


def _question_in_ga(ending: _Ending) -> str | None:
    word, stem = ending.word, ending.stem
    if not stem or final_of(stem[-1]) != "ㄴ" or (_NOUN_IN_GA.search(word) and not ending.bound):
        return None
    if len(stem) > 1 and (stem[-1] == "는" or (stem[-1] == "은" and final_of(stem[-2]))):
        return with_bieup(stem[:-1], "니까")
    if stem[-1] in "인닌" or (stem[-1] == "한" and (ending.asks or len(stem) > 2)):
        return stem[:-1] + with_final(stem[-1], "ㅂ") + "니까"
    if stem.endswith(("던", "어떤", "그런", "건", "운")) or is_adjective(with_last_final(stem, "")):
        return word + "요"
    if "NNG" in listed_as(word) or (len(stem) > 1 and listed_as(stem) == {"NNG"}):
        return None  # 민가, 강변가
    return word + "요" if ending.asks or "VA+EC" in listed_as(word) else None


def _question_in_na(ending: _Ending) -> str | None:
    stem = ending.stem
    if stem.endswith("구") and len(stem) > 1 and not stem.endswith(("누구", "친구", "식구", "가구")):
        return stem[:-1] + "군요"
    asks_of_verb = ending.asks and (_is_addressed(ending, stem) or stem.endswith(_BEFORE_NA))
    # An interview prints its questions with a stop: 어떻게 생각하나.
    is_long_verb = len(stem) > 2 and stem.endswith(("하", "되", "지")) and is_verb(stem)
    is_interview = is_long_verb or (stem in ("보", "하", "되", "같") and ending.previous.endswith(tuple("고게야것거")))
    asks_what = stem == "하" and ending.previous in ("뭘", "뭐", "무얼", "어찌")
    return ending.word + "요" if _is_tensed(stem) or asks_of_verb or asks_what or is_interview else None


def _question_in_nya(ending: _Ending) -> str | None:
    stem = ending.stem.removesuffix("느").removesuffix("으")
    if not stem:
        return "입니까" if ending.bound else None
    if stem.endswith("더"):
        return stem[:-1] + "던가요"
    if final_of(stem[-1]) or stem.endswith(("이", "니", "거", "거리", "뭐")) or is_verb(stem) or is_adjective(stem):
        return with_bieup(stem, "니까")
    return stem + "입니까" if ending.asks and ending.word != "케냐" else None


def _question_in_ni(ending: _Ending) -> str | None:
    return with_bieup(ending.stem, "니까") if ending.asks and _is_tensed(ending.stem) else None


def _proposal(ending: _Ending) -> str | None:
    if ending.stem == "묻" and not ending.previous.endswith(("게", "고", "다시", "한번")):
        return None  # to ask, or to bury
    if ending.stem == "걷" and ending.previous.endswith(("을", "를", "은", "는")) and "길" not in ending.previous:
        return None  # to walk, or to collect
    is_proposal = is_verb(ending.stem) and not ending.bound and not ending.reads_as_noun
    return with_bieup(opened(ending.stem), "시다") if is_proposal else None


def _command(ending: _Ending) -> str | None:
    stem = ending.stem
    if stem.endswith("더") and len(stem) > 1 and not ending.asks:
        return ending.word + "고요"
    if not stem:
        return None
    if (ending.previous + ending.word).endswith(_PROHIBITIONS):
        return stem[:-1] + "마십시오"
    if stem == "달":
        return "주십시오" if ending.previous.endswith(("어", "아", "해", "워", "려", "켜", "봐")) else None
    if stem.endswith("으") and len(stem) > 1:
        return stem + "십시오"
    foretells = (
        stem.endswith("리") and is_verb(stem[:-1]) and not is_verb(stem) and not listed_as(ending.word) & {"NNG", "NNP"}
    )
    if foretells or stem.endswith(("으리", "하리", "되리", "이리", "니리")):
        return stem[:-2] + with_final(stem[-2], "ㄹ") + " 것입니다"
    if len(stem) > 1 and stem.endswith(("거", "너")) and is_verb(stem[:-1]):
        return opened(stem[:-1]) + "십시오"
    verb = stem if is_verb(stem) else stem_of_infinitive(stem)
    if not verb or not _is_addressed(ending, verb) or (stem != "말" and is_infinitive(ending.word)):
        return None  # 몰라 and 자라 are statements
    return f"{opened(verb) if verb == stem else opened_infinitive(stem)}십시오"


def _is_addressed(ending: _Ending, stem: str) -> bool:
    """Whether the word is a command or a question, and not a noun such as 카메라 or 코로나."""
    if not stem or ending.bound or ending.reads_as_noun:
        return False
    return is_verb(stem) and (len(stem) > 1 or bool(_COMPLEMENT.search(ending.previous)))


def _is_tensed(stem: str) -> bool:
    """했, 있, 겠, 없 and 않 end no noun."""
    return bool(stem) and (final_of(stem[-1]) == "ㅆ" or stem[-1] in "없않")


_RULES: dict[str, Callable[[_Ending], str | None]] = {
    "다": _statement,
    "까": _wondering,
    "가": _question_in_ga,
    "나": _question_in_na,
    "냐": _question_in_nya,
    "니": _question_in_ni,
    "자": _proposal,
    "라": _command,
}
