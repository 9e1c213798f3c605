"""Pieces of regular expressions that name kinds of syllable, the ends of words, and the words of a list."""

from functools import cache

from pipeline.korean.hangul import INITIALS, VOWELS, compose
from pipeline.tables import one_of, words


@cache
def word_list(table: str) -> frozenset[str]:
    return words(__package__, table)


def any_of(table: str) -> str:
    """A pattern for any word of a list."""
    return one_of(word_list(table))


def syllables(finals: tuple[str, ...], vowels: str = VOWELS) -> str:
    """A character class of the syllables that have one of these finals and vowels."""
    return "[" + "".join(compose(i, v, f) for i in INITIALS for v in vowels for f in finals) + "]"


HANGUL = "[가-힣]"
START = "(?<![가-힣])"
END = "(?![가-힣])"
CLAUSE_END = r"""(?=[.?!…~"”'’]|$)"""
OPEN = syllables(("",))
CLOSED = f"(?:(?!{OPEN})[가-힣])"
IN_N = syllables(("ㄴ",))
IN_L = syllables(("ㄹ",))
IN_N_OR_L = syllables(("ㄴ", "ㄹ"))
IN_M = syllables(("ㅁ", "ㄻ"))
PAST_VOWELS = "ㅏㅐㅓㅔㅕㅘㅙㅝ"
PAST = syllables(("ㅆ",), PAST_VOWELS)
"""The syllables that carry a tense: 했, 갔, 었, 겠."""

_PARTICLE = (
    "[은는이가을를의에와과도만로나랑란야요뿐들째씩쯤]|으로|에서|에선|에게|한테|께서|부터|까지|보다|처럼|만큼|마다|마저|조차"
    "|밖에|대로|같이|이나|이랑|이란|이야|로서|로써|으로서|으로써|엔|커녕"
)
_PREDICATE = (
    "이[다며고자라었어에니지기던든면므죠네]|입니|였|예요|라[고는며면도서]|하[다고는며면여였지기게겠던도려자니더거나시세]"
    "|[한할함합된될됨됩][다니지까]|해[서도야요왔]|했|되[다고는며면어었지기게겠던도자]|돼[서도야요]|됐|시[키켜켰킨킬]|스[럽러런]"
    "|당[하해했한할]|받[았아은을는고]"
)
AFTER_NOUN = (
    f"(?:적|용|별|화|성|형|간)?(?:{_PREDICATE}|(?:{_PARTICLE}|[인일임다며한할함해된될됨돼]|인데|인지){{0,3}}{END})"
)
"""What may follow a noun within its word: particles, the copula, a light verb, a common suffix, or nothing."""
