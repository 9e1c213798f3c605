"""`model.json`, which says what a model folder holds. It is written last, so a folder that has it is complete."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from pipeline.edits import Step

DESCRIPTION = "model.json"
FORMAT_VERSION = 1


@dataclass(frozen=True, slots=True)
class Description:
    kind: str
    step: Step
    version: str  # the kind and the hash of the weights


def write_description(folder: Path, kind: str, step: Step, weights: Iterable[Path], **details: object) -> None:
    digest = hashlib.sha256()
    for path in weights:
        with path.open("rb") as file:
            hashlib.file_digest(file, lambda: digest)
    fields = {"format_version": FORMAT_VERSION, "kind": kind, "step": step}
    fields |= {"version": f"{kind}-{digest.hexdigest()[:8]}", **details}
    (folder / DESCRIPTION).write_text(json.dumps(fields, indent=2) + "\n", encoding="utf-8")


def read_description(folder: Path, *kinds: str) -> Description:
    """Raises ValueError unless the folder holds a model that this release reads, of one of `kinds` if any are given."""
    try:
        fields = json.loads((folder / DESCRIPTION).read_text(encoding="utf-8"))
        format_version = fields["format_version"]
        description = Description(fields["kind"], Step(fields["step"]), fields["version"])
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ValueError(f"{folder} is not a model folder: its {DESCRIPTION} is missing or damaged") from error
    if format_version != FORMAT_VERSION:
        raise ValueError(f"{folder} holds a model of format {format_version}, and this release reads {FORMAT_VERSION}")
    if kinds and description.kind not in kinds:
        raise ValueError(f"{folder} holds a {description.kind} model, where {' or '.join(kinds)} is needed")
    return description
