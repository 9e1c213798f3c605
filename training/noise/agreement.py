"""Particles that disagree with their noun (예산안를), or that stand twice (가격이가)."""

import re
from random import Random

from pipeline.korean.particles import FORMS, Particle, is_particle_at, particle_at
from training.noise.slips import Slip
from training.noise.spacing import may_split

# ‘봄날’과는: the noun's last syllable and perhaps a closing quote, where a particle may come next.
NOUN_END = "(?P<noun>[가-힣])[’”'\"]?"
BEFORE_VARYING = re.compile(f"{NOUN_END}(?=[{''.join(sorted({form[0] for form in FORMS}))}])")
BEFORE_LAST = re.compile(rf"{NOUN_END}(?=(?P<particle>[가-힣]{{1,2}})\b)")


def disagree(sentence: str, random: Random) -> Slip | None:
    for match in _shuffled(BEFORE_VARYING, sentence, random):
        at = match.end()
        if particle := particle_at(sentence, at):
            other = _other_form(particle)
            if other.after(match["noun"]) == particle.form and not _is_full_copula(other) and may_split(sentence, at):
                return Slip(at, at + len(particle.form), other.form)
    return None


def double(sentence: str, random: Random) -> Slip | None:
    """Type a particle twice, or leave its other form beside it."""
    for match in _shuffled(BEFORE_LAST, sentence, random):
        at, form = match.end(), match["particle"]
        if is_particle_at(sentence, at) and may_split(sentence, at):
            particle = particle_at(sentence, at)
            seconds = particle.pair if particle and particle.form == form else (form,)
            return Slip(at + len(form), at + len(form), random.choice(seconds))
    return None


def _other_form(particle: Particle) -> Particle:
    return Particle(particle.pair[1 - particle.pair.index(particle.form)], particle.pair)


def _is_full_copula(particle: Particle) -> bool:
    """The copula may keep its 이 after a vowel: 의사이었다 is as right as 의사였다."""
    return len(particle.form) > 1 and particle.form.startswith("이")


def _shuffled(pattern: re.Pattern[str], sentence: str, random: Random) -> list[re.Match[str]]:
    matches = list(pattern.finditer(sentence))
    random.shuffle(matches)
    return matches
