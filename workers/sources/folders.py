"""Reading what is new in a folder or an S3 prefix.

The ledger remembers three things for a file:

- its version, which is the hash of its content, chained to the version before;
- for each of its records, the latest version that held it;
- a `_Visit`, by which a poll skips an unchanged file without opening it.
"""

import hashlib
import os
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import BinaryIO

from workers import readers
from workers.articles import submission
from workers.errors import NangdokError, describe
from workers.readers.formats import printable
from workers.settings import Source
from workers.sources.listing import File, Listing
from workers.sources.reading import Item, Reading, Scope, digest_of, short_hash

FILES_PER_QUERY = 500


@dataclass(frozen=True, slots=True)
class _Visit:
    """The last time that a file was read."""

    stamp: str
    scope: Scope
    at: float

    @classmethod
    def parse(cls, text: str) -> "_Visit":
        stamp, scope, at = text.split()
        return cls(stamp, Scope(int(scope)), float(at))

    def __str__(self) -> str:
        return f"{self.stamp} {self.scope.value} {self.at}"


# Stands for no visit. A file that has a version and no visit was read in full, before polls were recorded.
_NO_VISIT = _Visit("", Scope.FULL, 0)


class Folder:
    def __init__(self, source: Source) -> None:
        self._source = source

    @cached_property
    def _listing(self) -> Listing:
        return Listing(self._source.url)

    def check(self, reading: Reading) -> str:
        return f"files found: {sum(1 for _ in self._listing.files(reading.note_fault)):,}"

    def read(self, reading: Reading) -> None:
        settle_seconds = reading.context.settings.settle_seconds
        recent = []
        for file, visit in self._with_visits(reading, self._listing.files(reading.note_fault)):
            is_visited = visit.stamp == self._stamp(file)
            # The visit's time serves where a file server's clock is ahead of ours.
            unchanged_since = min(file.modified, visit.at) if is_visited else file.modified
            is_settled = not settle_seconds or time.time() - unchanged_since >= settle_seconds
            scope = reading.scope if is_settled else Scope.WITHDRAWALS
            if reading.scope is Scope.FULL and not is_settled:
                recent.append(file)
            elif not is_visited or visit.scope < scope or (scope is Scope.FULL and not file.etag):
                self._visit(reading, file, visit, scope, is_settled)
        # A poll will come again soon. A full reading waits once, to see whether these are still being written.
        if recent:
            time.sleep(settle_seconds)
        for file, visit in self._with_visits(
            reading, (file for file in recent if self._listing.find(file.name) == file)
        ):
            self._visit(reading, file, visit, reading.scope, is_settled=True)

    def read_one(self, reading: Reading, name: str) -> None:
        """Read a file without waiting for it to settle, since a caller names only a finished file."""
        if (named := self._listing.find(name)) is None:
            raise NangdokError(f"The source has no file {name!r}.")
        [(file, visit)] = self._with_visits(reading, [named])
        self._visit(reading, file, visit, reading.scope, is_settled=True)

    def _stamp(self, file: File) -> str:
        return short_hash(file.stamp, self._source.columns)

    def _with_visits(self, reading: Reading, files: Iterable[File]) -> Iterator[tuple[File, _Visit]]:
        rest = iter(files)
        while places := {_visit_place(file): file for file in islice(rest, FILES_PER_QUERY)}:
            visits = reading.recall(list(places))
            for place, file in places.items():
                yield file, _Visit.parse(visits[place]) if place in visits else _NO_VISIT

    def _visit(self, reading: Reading, file: File, before: _Visit, scope: Scope, is_settled: bool) -> None:
        name = printable(file.name)
        visit = _Visit(self._stamp(file), scope, time.time())
        version = last = reading.recall([name]).get(name, "")
        try:
            content = short_hash(file.etag or self._sha256(file), self._source.columns)
            if last.startswith(content) and before.scope >= scope:
                if before.stamp != visit.stamp:
                    reading.remember({_visit_place(file): str(replace(visit, scope=before.scope))})
                return
            # The chain makes a file that goes back to an earlier content a new version. A reading of withdrawals
            # makes none, or the records that a half-written file lacks would look new once it is whole.
            if not last.startswith(content) and scope > Scope.WITHDRAWALS:
                version = content + short_hash(last)
            with self._listing.open(file) as stream:
                items = readers.read_stream(name, stream, self._source.columns)
                for chunk in submission.chunks(items if is_settled else _without_cut_item(items, stream)):
                    _submit_unseen(reading, scope, name, chunk, version, last)
        except FileNotFoundError:  # It was moved away since it was listed.
            return
        except OSError as error:
            reading.note_fault(name, describe(error))
            return
        reading.remember({_visit_place(file): str(visit)} | ({name: version} if version != last else {}))

    def _sha256(self, file: File) -> str:
        with self._listing.open(file) as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()


def _without_cut_item(items: Iterable[Item], stream: BinaryIO) -> Iterator[Item]:
    """The last row of a growing file may be cut, and `canceled,12` may yet become `canceled,123`."""
    size, last = stream.seek(0, os.SEEK_END), None
    for item in items:
        if last is not None:
            yield last
        last = item
    stream.seek(max(size - 2, 0))
    ending = stream.read(3)  # A third byte means that the file has grown meanwhile.
    if last is not None and len(ending) < 3 and ending.rstrip(b"\0").endswith((b"\n", b"}", b"]", b">")):
        yield last


def _submit_unseen(reading: Reading, scope: Scope, name: str, items: Sequence[Item], version: str, last: str) -> None:
    """Submit the records that the file did not hold last time.

    The others may have been revised or withdrawn since, and must not come back because a line was added below them.
    """
    places = {item: short_hash(name, item.id, digest_of(item) if item.id else repr(item)) for item in items}
    seen = reading.recall(list(places.values()))
    # A fault without an id may be a new one that looks the same, so a full reading always reports it.
    known = {item for item in items if seen.get(places[item]) in (version, last) and (item.id or scope < Scope.FULL)}
    taken = reading.wanted([item for item in items if item not in known], scope)
    reading.submit(taken)
    reading.remember({places[item]: version for item in (*known, *taken) if seen.get(places[item]) != version})


def _visit_place(file: File) -> str:
    return short_hash("visit", file.name)
