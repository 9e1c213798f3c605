"""The formats of what goes to TTS storage, and the names that it goes under."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from pydantic import TypeAdapter

from pipeline import ssml
from pipeline.script import Script

if TYPE_CHECKING:
    from workers.ledger.database import Row
    from workers.ledger.reports import JobReport

SPEECH = ".txt"
AUDIO = ".wav"
# The `.json` comes last: whoever sees it can rely on the other two.
SUFFIXES = (SPEECH, ".ssml", ".json")
PLAIN_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,99}")


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredScript(Script):
    format_version: Literal[1] = 1
    source: str
    id: str
    revision: int


_ADAPTERS: dict[type[Script], TypeAdapter[Script]] = {kind: TypeAdapter(kind) for kind in (Script, StoredScript)}


def dump(script: Script) -> bytes:
    return _ADAPTERS[type(script)].dump_json(script, exclude_none=True)


def load(data: bytes, kind: type[Script] = Script) -> Script:
    return _ADAPTERS[kind].validate_json(data)


def stem_of(source: str, id_: str) -> str:
    """An article's path in storage, without a suffix."""
    return f"scripts/{_file_name(source)}/{_file_name(id_)}"


def _file_name(name: str) -> str:
    """A file name that cannot escape its folder or collide with another, even where letter case is ignored."""
    if PLAIN_NAME.fullmatch(name):
        return name
    readable = re.sub(r"[^0-9A-Za-z가-힣]+", "-", name).strip("-")[-48:].strip("-") or "id"
    return f"{readable}~{hashlib.sha256(name.encode()).hexdigest()[:20]}"


def files_of(script: Script, source: str, id_: str, revision: int) -> dict[str, bytes]:
    """The three files of a script, by path, in the order in which to publish them."""
    fields = {name: getattr(script, name) for name in Script.__dataclass_fields__}
    stored = StoredScript(**fields, source=source, id=id_, revision=revision)
    lines = ssml.lines_of(script)
    contents = ssml.plain(lines).encode(), ssml.ssml(lines).encode(), dump(stored) + b"\n"
    stem = stem_of(source, id_)
    return {stem + suffix: content for suffix, content in zip(SUFFIXES, contents, strict=True)}


def script_path(source: str, id_: str) -> str:
    return f"{stem_of(source, id_)}.json"


def manifest_path(report: "JobReport") -> str:
    """The time keeps the name apart from those of an earlier ledger, which numbered its jobs from 1 too."""
    return f"manifests/{report.created_at:%Y%m%dT%H%M%SZ}-job-{report.job}.json"


def manifest(report: "JobReport", entries: Iterable["Row"]) -> Iterator[bytes]:
    """A job's manifest, an entry to a line, streamed because a job can be of any size."""
    head = {
        "format_version": 1,
        "job": report.job,
        "source": report.source,
        "created_at": report.created_at.isoformat(),
        "counts": report.counts,
        "replaced": report.replaced,
        "errors": [failure.cause for failure in report.failures],
    }
    yield json.dumps(head, ensure_ascii=False).removesuffix("}").encode() + b', "articles": ['
    for index, entry in enumerate(entries):
        item = {"id": entry.id, "origin": entry.origin, "outcome": entry.outcome, "cause": entry.cause}
        if entry.outcome in ("stored", "unchanged") and entry.has_script:
            item["script"] = script_path(entry.source, entry.id)
        known = {name: value for name, value in item.items() if value is not None}
        yield f"{',' if index else ''}\n{json.dumps(known, ensure_ascii=False)}".encode()
    yield b"\n]}\n"
