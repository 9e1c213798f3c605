"""What may follow a noun within its word, and the particles whose shape depends on the sound before them."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from pipeline.immutable import immutable
from pipeline.korean.hangul import END, final_of, is_syllable

if TYPE_CHECKING:
    from pipeline.edits import Edit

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
_FIXED = "의|에[게서선겐]?|엔|께서?|한테|도|만큼|만|까지|부터|보다|보단|처럼|마저|조차|밖에|뿐|마다|대로|같이"
_INVARIANT = re.compile(
    f"(?:{_FIXED}|입니다|인데요?|인지|인|일|임)(?:[서는은도만의을를이가로]|부터|까지|으로|이며|이다|다){{0,3}}{END}"
)
_CLOSING_MARKS = tuple("'\"’”》〉>")

PARTICLE = f"(?:{_FIXED}|[은는이가을를와과]|으?로[서써]?|이?[나랑란야]|요|커녕)"
"""A pattern for any one particle."""

COPULA = "(?:이[다며고자라었어에니지기던든면므죠네]|입니|였|예요|라[고는며면도서])"
"""A pattern for the first syllables of a form of 이다, which may run on: 이었습니다."""

_LIGHT_VERB = (
    "하[다고는며면여였지기게겠던도려자니더거나시세]|[한할함합된될됨됩][다니지까]|해[서도야요왔]|했"
    "|되[다고는며면어었지기게겠던도자]|돼[서도야요]|됐|시[키켜켰킨킬]|스[럽러런]|당[하해했한할]|받[았아은을는고]"
)
_LAST_SYLLABLES = "[들째씩쯤인일임다며한할함해된될됨돼]|인데|인지"
AFTER_NOUN = f"[적용별화성형간]?(?:{COPULA}|{_LIGHT_VERB}|(?:{PARTICLE}|{_LAST_SYLLABLES}){{0,3}}{END})"
"""A pattern for all that may follow a noun in its word: particles, the copula, a light verb, a suffix, or nothing."""


@immutable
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


def and_after(word: str) -> str:
    """The 과 or 와 that follows a word."""
    return agreeing(("과", "와"), word[-1])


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


def with_agreeing_particle(text: str, edit: "Edit", syllable: str) -> "Edit":
    """Extend an edit over the particle after it, if `syllable`, now said before that particle, needs its other form.

    The particle becomes part of the edit, so that the two are applied or refused together: 케익을 → 케이크를.
    """
    quote = text[edit.end] if text.startswith(_CLOSING_MARKS, edit.end) else ""
    particle = particle_at(text, edit.end + len(quote))
    # After a quotation, 고 and 며 report it and are not the copula.
    if not particle or not is_syllable(syllable) or (quote and particle.form in ("고", "며")):
        return edit
    form = particle.after(syllable)
    if form == particle.form:
        return edit
    return replace(edit, end=edit.end + len(quote + particle.form), replacement=edit.replacement + quote + form)
