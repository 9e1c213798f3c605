"""Slips of grammar that rewriting a sentence leaves behind. Most of them leave every word well spelt."""

import re
from collections.abc import Iterator
from random import Random

from pipeline.korean.hangul import final_of, is_syllable, with_final
from pipeline.korean.particles import particle_at
from training.noise.analysis import Morpheme, boundaries, morphemes
from training.noise.keystrokes import edit_jamo, mistype
from training.noise.slips import HANGUL_RUN, TRIES, Slip

# Each particle, and those written in its place, the likelier ones more than once. 은 for 이 or 을 is seldom wrong.
_SWAPS = {
    "이 가": "을 을 을 의 의 에 과 으로",
    "을 를": "이 이 이 에 에 의 의 으로 과",
    "은 는": "을 을 의 에 에는",
    "의": "을 을 이 이 에 에 은",
    "에": "을 을 을 의 의 이 이 에서 으로",
    "에서": "에 에 을 의",
    "에게": "에 에 에 을 에서 의",
    "으로 로": "을 을 을 에 이 의",
    "과 와": "을 을 이 의 에",
}
_SWAPS_OF = {form: others.split() for forms, others in _SWAPS.items() for form in forms.split()}
_DROPPED = ("을", "를", "에", "으로", "로", "이", "가", "과", "와", "고", "이라고", "라고")
_ADDED = ("을", "을", "이", "이", "은", "에", "으로")
_QUOTATIVE = re.compile(r"(?<=[가-힣][”\"])이?라(?=[고며면])")
_STRAY = "하하했했한할해되된됐이이을를은는의에가고다지기서로도있들적시어인"
# The forms of one verb, which a writer changes and forgets to change back.
_CONJUGATIONS = (
    "한 할 하는 하고 해 하며 하기 하게 했다 한다 하 함",
    "된 될 되는 되고 돼 되며 되기 됐다 된다 되",
    "있는 있을 있고 있어 있다 있기 있",
    "없는 없을 없고 없이 없다",
    "적인 적으로 적이",
)
_VOICES = ("하되", "한된", "할될", "했됐", "해돼", "합됩")
_ENDINGS = ("는", "고", "기", "게", "다", "며", "지", "면")
_MOST_DOUBLED_WORDS = 3
_LOSABLE = re.compile(
    "(?<=[가-힣]{2})(?:하(?=[겠려며고기는지면])|(?:하는|[한된])(?= )|했(?=다))|(?<=적)으로(?= [가-힣]{2}[하해했])"
    "|(?<=[가-힣])(?:다(?=[고는며])|(?<=[다라])[고는](?= )|지(?= [않못]))"
)
_SHORT_WORD = re.compile("(?<=[을를수] )[가-힣]{1,2} ")


def swap_particle(sentence: str, random: Random) -> Slip | None:
    """회의가 열렸다 → 회의를 열렸다."""
    particles = [particle for particle in _particles(sentence) if particle.form in _SWAPS_OF]
    if not particles:
        return None
    particle = random.choice(particles)
    other = random.choice(_SWAPS_OF[particle.form])
    return Slip(particle.start, particle.end, _agreeing(other, sentence[: particle.start]))


def drop_particle(sentence: str, random: Random) -> Slip | None:
    """자료에 따르면 → 자료 따르면."""
    spans = [(particle.start, particle.end) for particle in _particles(sentence) if particle.form in _DROPPED]
    spans += [match.span() for match in _QUOTATIVE.finditer(sentence)]
    return Slip(*random.choice(spans), "") if spans else None


def add_particle(sentence: str, random: Random) -> Slip | None:
    """지원 대상을 → 지원을 대상을, and 학교에 → 학교를에."""
    if random.random() < 0.3:
        places = [random.choice((particle.start, particle.end)) for particle in _particles(sentence)]
        added = random.choice(("을", "이", "을", "은"))
    else:
        nouns = (morpheme for morpheme in morphemes(sentence) if morpheme.tag == "NNG" and morpheme.ends_word)
        places = [noun.end for noun in nouns if sentence[noun.end : noun.end + 1] == " "]
        added = random.choice(_ADDED)
    if not places:
        return None
    at = random.choice(places)
    return Slip(at, at, _agreeing(added, sentence[:at]))


def lose_syllable(word: str, random: Random) -> str:
    """강화하며 → 강화며. The last syllable is left to `drop_particle`."""
    if len(word) < 3:
        return word
    at = random.randrange(len(word) - 1)
    return word if word[at] in "들었았였겠적으" else word[:at] + word[at + 1 :]


def lose_ending(sentence: str, random: Random) -> Slip | None:
    """Lose what makes a verb or an adverb of a noun, or joins a verb to the next: 추진하겠다 → 추진겠다."""
    found = [match for match in _LOSABLE.finditer(sentence) if _is_grammatical(sentence, match.start())]
    return Slip(*random.choice(found).span(), "") if found else None


def lose_word(sentence: str, random: Random) -> Slip | None:
    """Lose a short verb: 문을 열 예정이다 → 문을 예정이다."""
    starts = {morpheme.start for morpheme in morphemes(sentence) if morpheme.tag.startswith("V")}
    found = [word for word in _SHORT_WORD.finditer(sentence) if word.start() in starts]
    return Slip(*random.choice(found).span(), "") if found else None


def add_syllable(word: str, random: Random) -> str:
    """Leave in a piece of the word's earlier form, or change the order of two syllables: 말했했다, 말다했."""
    if len(word) < 2:
        return word
    at = random.randrange(1, len(word))
    if random.random() < 0.15:
        return word[: at - 1] + word[at] + word[at - 1] + word[at + 1 :]
    at = max(at, random.randrange(1, len(word) + 1))
    return word[:at] + random.choice(_STRAY if random.random() < 0.75 else word) + word[at:]


def double_words(sentence: str, random: Random) -> Slip | None:
    """모두 세 곳 → 모두 모두 세 곳."""
    words = sentence.split(" ")
    first = random.randrange(len(words))
    size = 1 if random.random() < 0.75 else random.randint(2, _MOST_DOUBLED_WORDS)
    doubled = " ".join(words[first : first + size])
    if not HANGUL_RUN.fullmatch(doubled.replace(" ", "")):
        return None
    at = sum(len(word) + 1 for word in words[:first])
    return Slip(at, at, f"{doubled} ")


def swap_ending(sentence: str, random: Random) -> Slip | None:
    """필요한 자료 → 필요할 자료, and 문을 개방했다 → 문을 개방됐다."""
    slips = [slip for morpheme in morphemes(sentence) for slip in _other_endings(sentence, morpheme, random)]
    return random.choice(slips) if slips else None


def make_another_word(word: str, random: Random) -> str:
    """Get a key wrong so that a word of the same build comes out: 재산을 → 재단을."""
    if len(word) < 2:
        return word
    for _ in range(TRIES):
        wrong = random.choice((mistype, edit_jamo))(word, random)
        if wrong != word and HANGUL_RUN.fullmatch(wrong) and boundaries(wrong) == boundaries(word) != {}:
            return wrong
    return word


def _is_grammatical(sentence: str, position: int) -> bool:
    """An adjective's 한 is not counted, since newspapers leave it out: 강력 대응."""
    optional = ("N", "M", "XSA+ETM")
    return any(m.start <= position < m.end and not m.tag.startswith(optional) for m in morphemes(sentence))


def _other_endings(sentence: str, morpheme: Morpheme, random: Random) -> Iterator[Slip]:
    start, end, form, tag, ends_word = morpheme
    if tag.startswith(("XS", "V")):
        rest = HANGUL_RUN.match(sentence, start)
        for forms in map(str.split, _CONJUGATIONS):
            if rest and rest[0] in forms:
                yield Slip(start, rest.end(), random.choice([other for other in forms if other != rest[0]]))
    if tag.startswith("XSV"):
        yield from (Slip(start, start + 1, pair.replace(form[0], "")) for pair in _VOICES if form[0] in pair)
    if ends_word and tag.startswith("E") and form in _ENDINGS and sentence[end : end + 1] == " ":
        yield Slip(start, end, random.choice([other for other in _ENDINGS if other != form]))
    if ends_word and tag.endswith("ETM") and is_syllable(form[-1]) and (final := final_of(form[-1])) in ("ㄴ", "ㄹ"):
        yield Slip(end - 1, end, with_final(form[-1], random.choice(("", "ㄹ" if final == "ㄴ" else "ㄴ"))))


def _particles(sentence: str) -> list[Morpheme]:
    last = (morpheme for morpheme in morphemes(sentence) if morpheme.ends_word)
    return [morpheme for morpheme in last if morpheme.tag.startswith("J") and HANGUL_RUN.fullmatch(morpheme.form)]


def _agreeing(particle: str, before: str) -> str:
    varying, host = particle_at(particle, 0), before.rstrip("’”'\"」』")[-1:]
    return varying.after(host) if varying and is_syllable(host) else particle
