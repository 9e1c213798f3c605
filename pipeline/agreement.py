"""How a word is said, and the particle that agrees with it. The only module outside `speak` that may import it."""

from functools import lru_cache

from pipeline.edits import Edit, apply
from pipeline.korean.hangul import is_syllable
from pipeline.korean.particles import with_agreeing_particle


def last_syllable(word: str) -> str | None:
    """The last syllable of a word as it is said (3.5% → 트, FDA → 이), or None if its end has no reading."""
    if is_syllable(word[-1:]):
        return word[-1]
    from pipeline import speak

    return speak.last_syllable(word)


@lru_cache(maxsize=4096)
def as_said(word: str) -> str:
    """NATO → 나토"""
    from pipeline import speak

    return apply(word, speak.speak(word).edits)


def with_agreement(text: str, edit: Edit, before: str = "") -> Edit:
    """Extend an edit over the next particle, if that must change. Pass `before` if the replacement may be empty."""
    return with_agreeing_particle(text, edit, last_syllable(before + edit.replacement) or "")
