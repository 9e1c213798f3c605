"""Article style becomes broadcast style: find the style tokens, decide a treatment for each, splice in the edits."""

from pipeline.restyle.engine import Restyler
from pipeline.restyle.guard import guard

__all__ = ["Restyler", "guard"]
