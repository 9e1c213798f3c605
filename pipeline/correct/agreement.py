"""Makes a particle or the copula agree with the sound before it."""

import re
from collections.abc import Iterator

from pipeline.agreement import last_syllable
from pipeline.correct.analysis import LONGEST_WORD, Change, analyse
from pipeline.correct.names import is_unlisted_name, person_evidence
from pipeline.correct.syllables import word_list
from pipeline.correct.vocabulary import is_noun
from pipeline.edits import Edit, Step
from pipeline.korean.hangul import CLOSED, END, IN_L, OPEN, is_syllable
from pipeline.korean.names import Evidence
from pipeline.korean.particles import Particle, particle_at
from pipeline.korean.sounds import has_impossible_syllable

ALSO_SUFFIXES = ("과", "가", "로", "이")
"""These also make nouns of offices, people, prices and roads, and end names, without limit."""

_MARGIN = 3.0
# Kiwi gives 으로 a little more than this where it reads 로 as a particle, and less where a road may be meant: 출동로.
_ROAD_MARGIN = 6.0
_NEVER_IN_NOUNS = ("를", "으로")
_NOMINAL = ("NN", "NP", "NR", "XSN", "ETN")

# 이었다 and 이어서 are right after a vowel too, so they are never candidates.
_CONSONANT_FORM = f"[은을이]{END}|과|으로|이라[고는며]"
_VOWEL_FORM = f"[는가를]{END}|와|로|였|여서|예요|라[고는며]"
# Each pattern ends where the particle begins.
_AFTER_HANGUL = re.compile(
    f"[가-힣](?:(?<={OPEN})(?={_CONSONANT_FORM})|(?<={CLOSED})(?={_VOWEL_FORM})|(?=으로)(?<={IN_L}))"
)
_AFTER_QUOTATION = re.compile(f"[\"'”’」』](?<=[가-힣].)(?={_CONSONANT_FORM}|{_VOWEL_FORM}|이?란)")
# After a digit 가, 과 and 로 are often nouns: 종로3가, 형사2과, 세종1로. After a letter a digit may be said in English.
_AFTER_NUMBER = re.compile(r"(?<![A-Za-z\d])\d{1,20}(?=[은는을를와였]|으로)|[.대] ?\d{1,3}(?=로)")
# Only where the reading is sure. Capitals that end in a vowel and a consonant may be said as a word: OPEC.
_AFTER_LETTERS = re.compile(
    rf"(?:[%％㎞㎏㎝㎜㎡℃]|\d(?:km|kg|cm|mm)|[B-DF-HJ-NP-TV-XZ]{{2}}[A-QS-Z])(?={_CONSONANT_FORM}|{_VOWEL_FORM})"
)
_COMPANION = re.compile("과 (?:함께|같[은이다]|달리|비교|마찬가지|관련[해된한]|더불어|만나|손잡|공동)|과의")
_AFTER_A_BARE_NOUN = re.compile(
    "[(,·]| (?:상승|하락|인상|인하|급등|급락|대비|기준|수준|산정|책정)(?![하했한할해되됐된될돼])"
)
# 한빛대 회화과, 시청 녹지과
_INSTITUTION = re.compile("(?:대|대학|학교|병원|학원|[시군구도찰]청|경찰서|본부) [가-힣]{1,8}$")
_NEXT_WORD = re.compile(" ([가-힣]{2,8}) ")
_STREET_NUMBER = re.compile(r" \d{1,4}(?:-\d|번?길|번지|에| |$)")
# 30억 원로 is a sum, though 원로 and 원가 are nouns.
_SUM = re.compile(r"\d[십백천만억조여]+ ?[원명]$")
_SPELT_OUT = re.compile(r"(?<![A-Za-z])[A-Z]{3,4}$|[^A-Z]$")


def make_agree(text: str) -> list[Edit]:
    return [
        Edit(position, position + len(particle.form), form, Step.CORRECT, "particle-agreement")
        for position, particle in _candidates(text)
        if (form := _agreeing_form(text, position, particle))
    ]


def ends_like_a_particle(phrase: str) -> bool:
    """Whether a phrase ends in a listed noun whose last syllable is no particle: 낙찰가, 총무과, 진입로."""
    return any(phrase[-size:] in word_list("particle_lookalikes.txt") for size in range(2, 7))


def _candidates(text: str) -> Iterator[tuple[int, Particle]]:
    for pattern in (_AFTER_HANGUL, _AFTER_QUOTATION, _AFTER_NUMBER, _AFTER_LETTERS):
        for match in pattern.finditer(text):
            if particle := particle_at(text, match.end()):
                yield match.end(), particle


def _agreeing_form(text: str, position: int, particle: Particle) -> str | None:
    host = text[max(position - LONGEST_WORD, 0) : position].rpartition(" ")[2]
    syllable = last_syllable(host) if _SPELT_OUT.search(host) else None
    if syllable is None or (form := particle.after(syllable)) == particle.form:
        return None
    if has_impossible_syllable(host[-1]):
        return None
    if not is_syllable(host[-1]) or _SUM.search(text, max(position - LONGEST_WORD, 0), position):
        return form
    end = position + len(particle.form)
    is_particle = (
        not ends_like_a_particle(host + particle.form[0])
        and _is_noun_and_particle(Change.within(text, position, end, form))
        and not _may_be_a_suffix(text, position, particle)
        and (particle.form in _NEVER_IN_NOUNS or Change.within(text, position, end, form, 1).gain > _MARGIN)
    )
    return form if is_particle else None


def _may_be_a_suffix(text: str, position: int, particle: Particle) -> bool:
    if particle.form not in ALSO_SUFFIXES or _COMPANION.match(text, position):
        return False
    word = Change.within(text, position, position + 1, particle.after(text[position - 1]))
    host = analyse(word.after).over(0, len(word.left))
    if is_unlisted_name(host[-1]) or _AFTER_A_BARE_NOUN.match(text, position + 1):
        return True
    if len(host[-1].form) > 1 and is_noun(host[-1].form + particle.form):
        return True
    if particle.form == "이" and len(host) > 1 and len(host[-1].form) == 1 and host[-1].tag != "XSN":
        return True  # Kiwi cuts a foreign name that it does not know into scraps: 안 + 제 + 이.
    if particle.form == "로":
        gain = Change.within(text, position, position + 1, word.new, 1).gain
        return gain < _ROAD_MARGIN or bool(_STREET_NUMBER.match(text, position + 1))
    is_compound = sum(morpheme.tag in ("NNG", "NNP") for morpheme in host) > 1
    if is_compound and _precedes_a_bare_noun(text, position + 1):
        return True
    is_office = bool(_INSTITUTION.search(text, max(position - LONGEST_WORD, 0), position))
    is_before_a_name = person_evidence(text, position + 2) >= Evidence.TITLED
    return particle.form == "과" and (is_compound or is_office or is_before_a_name)


def _precedes_a_bare_noun(text: str, end: int) -> bool:
    """The word may be a link in a chain of nouns: 돌봄지원가 양성 과정."""
    following = _NEXT_WORD.match(text, end)
    return following is not None and analyse(following[1]).morphemes[-1].tag == "NNG"


def _is_noun_and_particle(change: Change) -> bool:
    """Tell a wrong particle from the end of a noun or a verb (사과, 마을, 먹는) by Kiwi's reading of both forms."""
    position = len(change.left)
    written = analyse(change.before).over(position - 1, position + 1)
    # Kiwi will make a verb of a noun's last syllable to explain a wrong copula: 과 + 속였다.
    cuts_a_noun = change.old == "였" and written[0].start > 0 and is_noun(change.left)
    if not cuts_a_noun and ((len(written) == 1 and written[0].is_known) or written[0].tag.startswith("V")):
        return False
    mended = analyse(change.after)
    host, particle = mended.over(position - 1, position)[-1], mended.over(position, position + 1)[0]
    is_sure = change.old in _NEVER_IN_NOUNS or (host.is_known and change.gain > 0)
    return is_sure and host.tag.startswith(_NOMINAL) and particle.tag.startswith(("J", "VCP"))
