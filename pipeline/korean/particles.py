"""Particles and forms of the copula whose shape depends on the sound before them."""

import re
from dataclasses import dataclass

from pipeline.korean.hangul import final_of, is_syllable

Pair = tuple[str, str]
"""A particle's form after a consonant, and its form after a vowel."""

PAIRS: tuple[Pair, ...] = (("은", "는"), ("이", "가"), ("을", "를"), ("과", "와"), ("으로", "로"))

_STACKED = "(?:는|은|도|만|의|까지|부터|라도|조차|마저|밖에|보다|요){0,3}"

# What may follow each pair in the same word. Anything else is a noun that merely starts like a particle: 이민, 과정.
_CONTINUATIONS: dict[Pair, str] = {
    ("은", "는"): "(?:커녕|요)?",
    ("이", "가"): "",
    ("을", "를"): "",
    ("과", "와"): f"(?:같이|같은|함께|달리|관련해?)?{_STACKED}",
    ("으로", "로"): f"(?:서|써|선|부터|부턴|인해|인한|하여금|다가)?{_STACKED}",
    ("으론", "론"): "",
    ("이나", "나"): "마?",
    ("이랑", "랑"): _STACKED,
    ("이란", "란"): "",
    ("이라", "라"): "(?:(?:[고는며면도서니든던야네]|거나|지만|기|더라도)[가-힣]{0,4})?",
    ("이든", "든"): "[지가]?",
    ("이야", "야"): "(?:말로)?",
    ("이었", "였"): "[가-힣]{1,8}",
    ("이어", "여"): "[서도야][가-힣]{0,4}",
    ("이에요", "예요"): "",
}
# After a vowel these forms of the copula may keep their 이 or drop it: 44%이며, 44%며.
_OPTIONAL_CONTINUATIONS: dict[Pair, str] = {
    ("이다", "다"): "(?:가|보니)?",
    ("이며", "며"): "",
    ("이고", "고"): "요?",
    ("이자", "자"): "",
    ("이면", "면"): "(?:서도?)?",
    ("이니", "니"): "(?:까요?)?",
    ("이냐", "냐"): "[가-힣]{0,3}",
    ("이지만", "지만"): "",
    ("이거나", "거나"): "",
    ("이기", "기"): "[에도는]",
    ("이던", "던"): "",
    ("이므로", "므로"): "",
    ("이네요", "네요"): "",
    ("이죠", "죠"): "",
}
_ALL = _CONTINUATIONS | _OPTIONAL_CONTINUATIONS
_PAIR_OF = {form: pair for pair in _ALL for form in pair}
FORMS = frozenset(_PAIR_OF)
_VARYING = re.compile("|".join(f"(?:{'|'.join(pair)})(?={rest}(?![가-힣]))" for pair, rest in _ALL.items()))
_INVARIANT = re.compile(
    "(?:의|에게|에서|에선|에겐|에|엔|께서|께|한테|도|만큼|만|까지|부터|보다|보단|처럼|마저|조차|밖에|뿐|마다|대로|같이"
    "|입니다|인데요?|인지|인|일|임)(?:[서는은도만의을를이가로]|부터|까지|으로|이며|이다|다){0,3}(?![가-힣])"
)


@dataclass(frozen=True, slots=True)
class Particle:
    """The varying part of a particle or copula, as written: the 으로 of 으로부터."""

    form: str
    pair: Pair

    def after(self, syllable: str) -> str:
        """The form that it takes after a spoken syllable."""
        if self.pair in _OPTIONAL_CONTINUATIONS and not final_of(syllable):
            return self.form
        return agreeing(self.pair, syllable)


def agreeing(pair: Pair, syllable: str) -> str:
    """Choose the form of a particle that follows a spoken syllable."""
    after_consonant, after_vowel = pair
    final = final_of(syllable)
    takes_vowel_form = not final or (final == "ㄹ" and after_consonant.startswith("으"))
    return after_vowel if takes_vowel_form else after_consonant


def particle_at(text: str, position: int) -> Particle | None:
    """Find the varying particle or copula that runs from `position` to the end of its word."""
    match = _VARYING.match(text, position)
    return Particle(match[0], _PAIR_OF[match[0]]) if match else None


def is_particle_at(text: str, position: int) -> bool:
    """Whether the rest of the word, from `position`, is a particle or copula of any kind."""
    return bool(_VARYING.match(text, position) or _INVARIANT.match(text, position))


def ends_word(text: str, position: int) -> bool:
    """Whether a Hangul word ends at `position`, or has only a particle left."""
    return not is_syllable(text[position : position + 1]) or is_particle_at(text, position)
