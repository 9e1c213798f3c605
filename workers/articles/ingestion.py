"""The nightly reading of configured folders, S3 prefixes and feeds."""

import hashlib
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime, timedelta
from operator import itemgetter
from typing import Any, BinaryIO

import requests
import urllib3
from fsspec import AbstractFileSystem

from workers import readers
from workers.articles import submission
from workers.context import AppContext
from workers.errors import NangdokError, OutageError, describe, root_cause, without_passwords
from workers.ledger import intake, jobs, last_runs, seen_inputs
from workers.ledger.database import Transaction, writes
from workers.ledger.job_tasks import JobTask
from workers.readers.formats import printable
from workers.records import Record, Rejection
from workers.settings import SEOUL, Settings, Source
from workers.storage.files import open_location
from workers.tasks import Priority, Task

FEED_BYTES = 20_000_000
FEED_SECONDS = 60
SOCKET_SECONDS = 15

Item = Record | Rejection


@writes
def start_nightly(tx: Transaction, settings: Settings) -> list[int]:
    """Start the latest night's job for each source that has none. It may be called at any time, by any number."""
    local = tx.now.astimezone(SEOUL)
    night = local.date() if local.time() >= settings.nightly_at else local.date() - timedelta(days=1)
    last = last_runs.last(tx, last_runs.NIGHTLY)
    if not settings.sources or (last and last >= datetime.combine(night, settings.nightly_at, SEOUL)):
        return []
    last_runs.record(tx, last_runs.NIGHTLY)
    return start(tx, settings, settings.sources)


@writes
def start(
    tx: Transaction, settings: Settings, sources: Iterable[str], file: str | None = None, *, urgent: bool = False
) -> list[int]:
    """Start a job for each source, so that a dead one stops no other. It reads what is new, or just one file."""
    started = []
    for source in sources:
        _configured(settings, source)
        plan = [JobTask(Task.READ_SOURCE, {"source": source, "file": file})]
        priority = Priority.URGENT if urgent else Priority.NORMAL
        started.append(jobs.start(tx, "ingest", source=source, priority=priority, plan=plan))
    return started


def read_source(context: AppContext, job_key: int, source: str, file: str | None) -> None:
    configured = _configured(context.settings, source)
    try:
        if configured.url.lower().startswith(("http://", "https://")):
            _read_feed(context, job_key, source, configured.url)
        else:
            _read_files(context, job_key, source, configured, file)
    finally:
        jobs.seal(context.ledger, job_key)


def _configured(settings: Settings, source: str) -> Source:
    if source not in settings.sources:
        raise NangdokError(f"No source is named {source!r}. Add it under [sources] in nangdok.toml.")
    return settings.sources[source]


def _read_feed(context: AppContext, job_key: int, source: str, url: str) -> None:
    try:
        items = readers.read_feed(source, _fetch(url))
    except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
        raise NangdokError(f"Cannot fetch the feed ({describe(root_cause(error))}).") from None
    _submit_unseen(context, job_key, source, items, lambda item: (f"{item.id}", _digest(item)))


def _submit_unseen(
    context: AppContext,
    job_key: int,
    source: str,
    items: Iterable[Item],
    sighting: Callable[[Item], tuple[str, str]],
    last: str | None = None,
) -> None:
    """Submit the items that were not remembered with the fingerprint that they have now, nor with `last`."""
    for chunk in submission.chunks(items):
        pairs = [(item, *sighting(item)) for item in chunk]
        seen = seen_inputs.fingerprints(context.ledger, source, [place for _, place, _ in pairs])
        fresh = [
            item for item, place, fingerprint in pairs if place not in seen or seen[place] not in (fingerprint, last)
        ]
        submission.submit(context, job_key, source, fresh)
        # A fault of a whole feed has no id, and must be reported every night.
        seen_inputs.remember(
            context.ledger, source, {place: fingerprint for item, place, fingerprint in pairs if item.id}
        )


def _digest(item: Item) -> str:
    return f"{intake.digest_of(item)} {item.updated_at}" if isinstance(item, Record) else item.cause


def _fetch(url: str) -> bytes:
    """Get exactly this URL. A redirect would lead to one that nobody configured, so it is not followed."""
    deadline = time.monotonic() + FEED_SECONDS
    with requests.get(url, stream=True, allow_redirects=False, timeout=SOCKET_SECONDS) as response:
        if response.is_redirect:
            moved = without_passwords(response.headers["location"])
            raise NangdokError(f"The feed has moved to {moved}. If you trust that URL, configure it.")
        if response.status_code != requests.codes.ok:
            raise NangdokError(f"The feed's server answered {response.status_code} {response.reason}.")
        data = bytearray()
        while chunk := response.raw.read1(65536, decode_content=True):
            data += chunk
            if len(data) > FEED_BYTES or time.monotonic() > deadline:
                raise NangdokError(f"The feed is over the limit of {FEED_BYTES:,} bytes or {FEED_SECONDS} seconds.")
    return bytes(data)


def _read_files(context: AppContext, job_key: int, source: str, configured: Source, only: str | None) -> None:
    def unreadable(error: OSError, name: str = "") -> None:
        rejection = Rejection(origin=printable(name or str(error.filename or source)), cause=printable(describe(error)))
        submission.submit(context, job_key, source, [rejection])

    try:
        fs, root = open_location(configured.url)
    except OutageError as error:  # A source that cannot be read fails tonight's job, and is not waited for.
        raise NangdokError(str(error)) from None
    for name, info in _settled_files(fs, root, only, context.settings.settle_seconds, unreadable):
        try:
            with fs.open(f"{root}/{name}", "rb") as stream:
                content = info.get("ETag") or hashlib.file_digest(stream, "sha256").hexdigest()
                _read_file(context, job_key, source, printable(name), stream, _hash(content, configured.columns))
        except OSError as error:
            unreadable(error, name)


def _read_file(context: AppContext, job_key: int, source: str, name: str, stream: BinaryIO, fingerprint: str) -> None:
    """Of a file that has changed, only the records that it did not hold last time.

    The others may have been revised or withdrawn since, and must not come back because a line was added below them.
    """
    last = seen_inputs.fingerprints(context.ledger, source, [name]).get(name, "")
    if last.startswith(fingerprint):
        return
    # Chained to the last, so that a file which goes back to an earlier content is still a new version.
    version = fingerprint + _hash(last)
    stream.seek(0)
    items = readers.read_stream(name, stream, context.settings.sources[source].columns)
    _submit_unseen(context, job_key, source, items, lambda item: (_hash(name, item.id, _digest(item)), version), last)
    seen_inputs.remember(context.ledger, source, {name: version})


def _settled_files(
    fs: AbstractFileSystem, root: str, only: str | None, settle_seconds: float, unreadable: Callable[[OSError], None]
) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """List files that nobody is writing. One that was touched just now is given one wait to prove itself."""
    # An S3 prefix with nothing under it does not exist either, so there it is the bucket that must.
    if not fs.isdir(root.partition("/")[0] or root):
        raise NangdokError(f"The source's folder or bucket, {root}, does not exist.")
    if only is not None:
        # Naming a file says that it is whole.
        if any(part in ("", ".", "..") for part in only.split("/")) or not fs.isfile(f"{root}/{only}"):
            raise NangdokError(f"The source has no file {only!r}.")
        yield only, fs.info(f"{root}/{only}")
        return

    fresh = {}
    for path, info in _walk(fs, root, unreadable):
        place = path.removeprefix(f"{root}/")
        # An S3 object has no `mtime`, and appears only when it is whole.
        if time.time() - info.get("mtime", 0) < settle_seconds:
            fresh[place] = info
        else:
            yield place, info
    if fresh:
        time.sleep(settle_seconds)
    for place, before in fresh.items():
        if fs.exists(f"{root}/{place}"):
            after = fs.info(f"{root}/{place}")
            if (after["size"], after["mtime"]) == (before["size"], before["mtime"]):
                yield place, after


def _walk(
    fs: AbstractFileSystem, folder: str, unreadable: Callable[[OSError], None]
) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """fsspec's own walk passes over a subfolder that it may not enter, without a word."""
    try:
        listing = fs.ls(folder, detail=True)
    except FileNotFoundError:  # An S3 prefix with nothing under it.
        return
    except OSError as error:
        unreadable(error)
        return
    for info in sorted(listing, key=itemgetter("name")):
        path = info["name"].rstrip("/")
        if path != folder and not readers.is_passed_over(path):
            yield from _walk(fs, path, unreadable) if info["type"] == "directory" else [(path, info)]


def _hash(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]
