"""The `speak` step: numbers, units, symbols, Latin letters and hanja become the Hangul that an announcer would say."""

from pipeline.speak.speaker import last_syllable, speak

__all__ = ["last_syllable", "speak"]
