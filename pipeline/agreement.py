"""Makes a particle agree with a word as it is said. This is the only module outside `speak` that may import it."""

from pipeline.edits import Edit
from pipeline.korean.hangul import is_syllable
from pipeline.korean.particles import with_agreeing_particle


def last_syllable(word: str) -> str | None:
    """The last syllable of a word as it is said (3.5% → 트, FDA → 이), or None if its end has no reading."""
    if is_syllable(word[-1:]):
        return word[-1]
    from pipeline import speak

    return speak.last_syllable(word)


def with_agreement(text: str, edit: Edit, before: str = "") -> Edit:
    """Extend an edit over the next particle, if that must change. Pass `before` if the replacement may be empty."""
    return with_agreeing_particle(text, edit, last_syllable(before + edit.replacement) or "")
