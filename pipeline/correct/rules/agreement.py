"""Makes a particle or the copula agree with the sound before it."""

import re

from pipeline.agreement import last_syllable
from pipeline.correct.analysis import LONGEST_WORD, Change, analyse
from pipeline.correct.names import THIS, is_unlisted_name
from pipeline.correct.vocabulary import is_noun, is_noun_or_name
from pipeline.edits import Edit, Step
from pipeline.korean.hangul import CLOSED, END, IN_L, OPEN, is_syllable
from pipeline.korean.particles import Particle, particle_at
from pipeline.korean.sounds import has_impossible_syllable
from pipeline.tables import words

_ALSO_SUFFIXES = ("과", "가", "로", "이")
"""These also make nouns of offices, people, prices and roads, and end names, without limit."""

_LOOKALIKES = words(__package__, "particle_lookalikes.txt")
_ENDS_ONLY_VERBS = tuple("있없않받찾겪갖맞돕듣걷묻얻늙쌓놓낳")
_MARGIN = 3.0
_NEVER_IN_NOUNS = ("를", "으로")
_NEW_SENTENCE = (("이", '"'), ("이", "”"))
_NOMINAL = ("NN", "NP", "NR", "XSN", "ETN")

# 이었다 and 이어서 are right after a vowel too, so they are never candidates.
_CONSONANT_FORM = f"[은을이]{END}|과|으로|이라[고는며]"
_VOWEL_FORM = f"[는가를]{END}|와|로|였|여서|예요|라[고는며]"
_OPENS_A_FORM = "[은을이과으는가를와로였여예라란]"
# This finds a particle's first syllable, which is far quicker to search for than the one before it.
_AFTER_HANGUL = re.compile(
    f"{_OPENS_A_FORM}(?<={OPEN}(?={_CONSONANT_FORM}).|{CLOSED}(?={_VOWEL_FORM}).|{IN_L}(?=으로).)"
)
_FORM_AFTER_NO_HANGUL = re.compile(f"{_OPENS_A_FORM}(?<=[^가-힣 ].)")
# These end where the particle begins.
_AFTER_QUOTATION = re.compile(f"[\"'”’」』](?<=[가-힣].)(?={_CONSONANT_FORM}|{_VOWEL_FORM}|이?란)")
# After a digit 가, 과 and 로 are often nouns: 종로3가, 형사2과, 세종1로. After a letter a digit may be said in English.
_AFTER_NUMBER = re.compile(r"(?<![A-Za-z\d])\d{1,20}(?=[은는을를와였]|으로)|[.대] ?\d{1,3}(?=로)")
# Only where the reading is sure. Capitals that end in a vowel and a consonant may be said as a word: OPEC.
_AFTER_LETTERS = re.compile(
    rf"(?:[%％㎞㎏㎝㎜㎡℃]|\d(?:km|kg|cm|mm)|[B-DF-HJ-NP-TV-XZ]{{2}}[A-QS-Z])(?={_CONSONANT_FORM}|{_VOWEL_FORM})"
)
# Before any other noun, 과의 may end an office's name: 주차과의 단속.
_MUTUAL = "협[의력상약]|관계|만남|[회면]담|간담회|통화|대화|인터뷰|경[기쟁]|소통|갈등|합[병의]|계약|전쟁|거래|차이|격차"
COMPANION = re.compile(
    f"과 (?:함께|같[은이다]|달리|비교|마찬가지|관련[해된한]|더불어|만나|손잡|공동)|과의 (?:{_MUTUAL})"
)
_NEXT_WORD = re.compile(r" ([가-힣]{1,12})")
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
    return any(phrase[-size:] in _LOOKALIKES for size in range(2, 7))


def _candidates(text: str) -> list[tuple[int, Particle]]:
    positions = [match.start() for match in _AFTER_HANGUL.finditer(text)]
    if _FORM_AFTER_NO_HANGUL.search(text):
        others = _AFTER_QUOTATION, _AFTER_NUMBER, _AFTER_LETTERS
        positions += [match.end() for pattern in others for match in pattern.finditer(text)]
    return [(position, particle) for position in positions if (particle := particle_at(text, position))]


def _agreeing_form(text: str, position: int, particle: Particle) -> str | None:
    host = text[max(position - LONGEST_WORD, 0) : position].rpartition(" ")[2]
    # The commonest candidates by far are verbs: 있는, 없는, 않는.
    if particle.form == "는" and host.endswith(_ENDS_ONLY_VERBS):
        return None
    syllable = last_syllable(host) if _SPELT_OUT.search(host) else None
    if syllable is None or (form := particle.after(syllable)) == particle.form:
        return None
    # A sentence may be glued to the quotation or the heading before it: …바랍니다"이 대통령은
    if has_impossible_syllable(host[-1]) or THIS.match(text, position) or (particle.form, host[-1]) in _NEW_SENTENCE:
        return None
    if not is_syllable(host[-1]) or _SUM.search(text, max(position - LONGEST_WORD, 0), position):
        return form
    end = position + len(particle.form)
    is_particle = (
        not (is_noun_or_name(host + particle.form) or ends_like_a_particle(host + particle.form[0]))
        and _is_noun_and_particle(Change.within(text, position, end, form))
        and not _may_be_a_suffix(text, position, particle)
        and (particle.form in _NEVER_IN_NOUNS or Change.within(text, position, end, form, 1).gain > _MARGIN)
    )
    return form if is_particle else None


def _may_be_a_suffix(text: str, position: int, particle: Particle) -> bool:
    """과, 가, 로 and 이 count as particles only after one common noun, and before a word that does not continue it."""
    if particle.form not in _ALSO_SUFFIXES or COMPANION.match(text, position):
        return False
    phrase = Change.within(text, position, position + 1, particle.after(text[position - 1]), 1)
    word = phrase.left.rpartition(" ")[2]
    host = [morpheme for morpheme in analyse(word + phrase.new).over(0, len(word)) if morpheme.tag != "XSN"]
    if len(host) != 1 or is_unlisted_name(host[0]):
        return True
    if phrase.right.startswith(("서", "써", "부터")):
        return False
    # A mark, a figure, a name or a bare noun may continue the noun: 시청로 12, 조소과 한도윤 교수.
    following = _NEXT_WORD.match(text, position + 1)
    if following and particle.form == "가" and following[1].startswith(("아니", "아닌", "맞")):  # 협상가 아닌가
        return True
    last_tag = analyse(following[1]).morphemes[-1].tag if following else "NNG"
    # Prices, people and roads take any noun after them, so only a verb or an adverb shows a particle: 시험로 가동을.
    return last_tag in ("NNG", "NNP") if particle.form in ("과", "이") else not last_tag.startswith(("E", "MAG"))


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
