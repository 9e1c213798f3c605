"""The files of a tagger's folder. None of them is a pickle."""

import json
from dataclasses import dataclass
from pathlib import Path

from pipeline.models.description import DESCRIPTION

SHIPPED = Path(__file__).with_name("model")

KIND = "tagger"
LEXICON = "lexicon.safetensors"
TABLE = "table.safetensors"
DETECTOR = "scout.onnx"
READER = "reader.onnx"
SPELLER = "speller.onnx"
RERANKERS = "judges.safetensors"  # only in a model that has been calibrated
TAUGHT = "taught.json"  # only in one that has been fine-tuned since


@dataclass(frozen=True, slots=True)
class Thresholds:
    """The least probability at which a change is made. It is higher where a wrong change would do more harm."""

    silent: float = 0.8  # a respelling that sounds the same, or of a syllable that no word has
    spacing: float = 0.9
    audible: float = 0.92  # any other respelling
    known_word: float = 0.98  # the same, of a word that the lexicon holds: calibration has far more slips than news
    taught: float = 0.5  # by the network alone, for a change that fine-tuning taught it
    flag: float = 0.5  # a change that is not made is flagged from here


def read_thresholds(folder: Path) -> Thresholds:
    return Thresholds(**json.loads((folder / DESCRIPTION).read_text(encoding="utf-8"))["thresholds"])
