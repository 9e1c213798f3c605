"""Choosing the engine of `correct` or `restyle`: the default one, or a trained model in a folder.

Each kind imports its own libraries, of which the T5 kinds' are an extra.
"""

from pathlib import Path

from pipeline.edits import Engine, Step
from pipeline.models.description import read_description


def load_engine(step: Step, folder: Path | None = None, *, keep_margin_of_error: bool = True) -> Engine:
    if step is Step.CORRECT:
        from pipeline.correct.corrector import Corrector

        return Corrector(load_correcting_model(folder) if folder else None)
    if folder is None:
        from pipeline.restyle import Restyler

        return Restyler(keep_margin_of_error)
    from pipeline.restyle.cmp import MarkerRestyler

    return MarkerRestyler(folder, keep_margin_of_error)


def load_correcting_model(folder: Path) -> Engine:
    """The model alone, without the tables and rules that run beside it."""
    if read_description(folder, "tagger", "t5").kind == "t5":
        from pipeline.correct.t5 import T5Corrector

        return T5Corrector(folder)
    from pipeline.correct.tagger import Tagger

    return Tagger(folder)
