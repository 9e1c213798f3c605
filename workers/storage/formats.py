"""The formats of what goes to TTS storage, and the names that it goes under."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from pydantic import TypeAdapter

from pipeline import ssml
from pipeline.script import Script

if TYPE_CHECKING:
    from workers.ledger.database import Row
    from workers.ledger.reports import JobReport

AUDIO = (".mp3", ".wav")
CAPTIONS = ".vtt"
# Release 0.1.0 kept pieces of audio here, under names that do not say of which article.
UNNAMED_AUDIO = ".parts"
# The `.json` comes last: whoever sees it can rely on the other two.
SUFFIXES = (".txt", ".ssml", ".json")
PLAIN_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,99}")


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredScript(Script):
    format_version: Literal[1] = 1
    source: str
    id: str
    revision: int
    url: str | None = None
    section: str | None = None
    published_at: str | None = None
    updated_at: str | None = None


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


def files_of(
    script: Script, source: str, id_: str, revision: int, details: Mapping[str, str] | None = None
) -> dict[str, bytes]:
    """The three files of a script, by path, in the order in which to publish them. `details` are its URL and such."""
    fields = {name: getattr(script, name) for name in script.__dataclass_fields__}
    stored = StoredScript(**{**fields, **(details or {}), "source": source, "id": id_, "revision": revision})
    lines = ssml.lines_of(script)
    contents = ssml.plain(lines).encode(), ssml.ssml(lines).encode(), dump(stored) + b"\n"
    stem = stem_of(source, id_)
    return {stem + suffix: content for suffix, content in zip(SUFFIXES, contents, strict=True)}


def script_path(source: str, id_: str) -> str:
    return f"{stem_of(source, id_)}.json"


def script_paths(source: str, id_: str) -> list[str]:
    """A script's three files, in the order in which to remove them."""
    stem = stem_of(source, id_)
    return [stem + suffix for suffix in SUFFIXES[::-1]]


def playable_paths(source: str, id_: str) -> list[str]:
    """An article's captions, and its audio in every format."""
    return [stem_of(source, id_) + suffix for suffix in (CAPTIONS, *AUDIO)]


def clips_path(source: str, id_: str) -> str:
    """Where the sound of each of its sentences is kept for its next revision."""
    return f".clips/{_file_name(source)}/{_file_name(id_)}.zip"


def all_paths(source: str, id_: str) -> list[str]:
    """All that storage may hold of an article, in the order in which to remove it."""
    return [*playable_paths(source, id_), clips_path(source, id_), *script_paths(source, id_)]


def manifest_path(report: "JobReport") -> str:
    """The time keeps the name apart from those of an earlier ledger, which numbered its jobs from 1 too."""
    return f"manifests/{report.created_at:%Y%m%dT%H%M%SZ}-job-{report.job}.json"


def manifest(report: "JobReport", own: Mapping[str, Any], items: Iterable[Mapping[str, Any]]) -> Iterator[bytes]:
    """A job's manifest, an article to a line, streamed because a job can be of any size. `own` is its kind's head."""
    head = {"format_version": 1, "job": report.job, "source": report.source}
    head |= {"created_at": report.created_at.isoformat(), **own}
    yield json.dumps(head, ensure_ascii=False).removesuffix("}").encode() + b', "articles": ['
    for index, item in enumerate(items):
        known = {name: value for name, value in item.items() if value is not None}
        yield f"{',' if index else ''}\n{json.dumps(known, ensure_ascii=False)}".encode()
    yield b"\n]}\n"


def articles_manifest(report: "JobReport", entries: Iterable["Row"]) -> Iterator[bytes]:
    def item(entry: "Row") -> dict[str, Any]:
        named = {"id": entry.id, "origin": entry.origin, "outcome": entry.outcome, "cause": entry.cause}
        if entry.outcome in ("stored", "unchanged") and entry.has_script:
            return {**named, "script": script_path(entry.source, entry.id)}
        return named

    errors = [failure.cause for failure in report.failures]
    head = {"kind": "articles", "counts": report.counts, "replaced": report.replaced, "errors": errors}
    return manifest(report, head, map(item, entries))


def voice_manifest(report: "JobReport", counts: Mapping[str, int], tasks: Iterable["Row"]) -> Iterator[bytes]:
    def item(task: "Row") -> dict[str, Any]:
        named = {"source": task.source, "id": task.id, "outcome": task.outcome}
        if task.outcome in ("stored", "unchanged"):
            return {**named, "script": script_path(task.source, task.id), **task.result}
        return {**named, "cause": task.cause}

    return manifest(report, {"kind": "voice", "counts": counts}, map(item, tasks))
