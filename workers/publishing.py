"""Changing TTS storage under a lease, and checking afterwards that it agrees with the ledger."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from pydantic import ValidationError

from pipeline.script import Script
from workers import documents
from workers.documents import AUDIO, SPEECH, SUFFIXES, StoredScript
from workers.ledger import articles, leases, reports, upkeep, voicing
from workers.ledger.articles import Held
from workers.ledger.database import Row
from workers.ledger.leases import Lease
from workers.site import Site

log = logging.getLogger(__name__)


def publish_scripts(site: Site, lease: Lease, scripts: Mapping[Held, Script], withdrawn: Sequence[Held]) -> set[int]:
    """Put scripts in storage and take withdrawn ones out. Return the articles whose stored script was right already."""
    voicing.stop(site.ledger, [article.key for article in (*scripts, *withdrawn)])
    unchanged = {a.key for a, script in scripts.items() if a.has_script and _holds(site, a, script)}
    files = {a: documents.files_of(s, a.source, a.id, a.revision) for a, s in scripts.items() if a.key not in unchanged}
    with _staging(site, lease, {path: [data] for each in files.values() for path, data in each.items()}):
        ours = articles.still_held(site.ledger, lease)
        files = {article: each for article, each in files.items() if article.key in ours}
        site.storage.remove([[path] for path in _stale_audio(site, files)])
        site.storage.publish(lease.token, list(files.values()))
        gone = (article for article in withdrawn if article.key in ours)
        site.storage.remove([[_path(article, suffix) for suffix in (AUDIO, *SUFFIXES[::-1])] for article in gone])
    return unchanged


def publish_files(site: Site, lease: Lease, files: Mapping[str, Iterable[bytes]]) -> None:
    """Put a chore's files in storage, unless its lease has ended."""
    with _staging(site, lease, files):
        if leases.renew(site.ledger, lease):
            site.storage.publish(lease.token, [files])


def stored_script(site: Site, source: str, id_: str) -> Script | None:
    """None if it is missing or damaged."""
    return _parsed(site.storage.read(documents.script_path(source, id_)))


def publish_manifest(site: Site, lease: Lease, job_key: int) -> None:
    report = reports.job_report(site.ledger, job_key, failures=0)
    manifest = documents.manifest(report, reports.entries_of(site.ledger, job_key))
    publish_files(site, lease, {documents.manifest_path(report): manifest})


def reconcile(site: Site) -> None:
    """Convert again any article whose files a worker disturbed after it had lost its lease."""
    if wrong := [article.key for article in upkeep.under_audit(site.ledger) if not _is_intact(site, article)]:
        log.warning("storage disagrees with the ledger on %d articles, which will be stored again", len(wrong))
        upkeep.redo(site.ledger, wrong)


@contextmanager
def _staging(site: Site, lease: Lease, files: Mapping[str, Iterable[bytes]]) -> Iterator[None]:
    """The writer's half of the fence that `workers.storage` describes."""
    # Listed first: a folder is made after its claim, so one that is listed and then not live is dead for good.
    stagers = set(site.storage.stagers())
    for token in stagers - leases.live_tokens(site.ledger, stagers):
        site.storage.discard(token)
    site.storage.stage(lease.token, files)
    yield
    site.storage.discard(lease.token)


def _parsed(data: bytes | None) -> Script | None:
    try:
        return documents.load(data or b"", StoredScript)
    except ValidationError:
        return None


def _path(article: Held | Row, suffix: str) -> str:
    return documents.stem_of(article.source, article.id) + suffix


def _stale_audio(site: Site, files: Mapping[Held, Mapping[str, bytes]]) -> list[str]:
    """The audio of articles whose speech is about to change. Any other was paid for, and stays."""
    audio = {_path(article, AUDIO): (_path(article, SPEECH), each) for article, each in files.items()}
    voiced = audio.keys() - site.storage.missing(audio)
    return [
        path for path, (speech, each) in audio.items() if path in voiced and site.storage.read(speech) != each[speech]
    ]


def _holds(site: Site, article: Held | Row, script: Script | None = None) -> bool:
    """Whether storage has this revision's three files, whole and, if a script is given, with its content.

    A new dictionary that changes nothing in a script is no reason to write it again.
    """
    path = documents.script_path(article.source, article.id)
    data = site.storage.read(path)
    if (stored := _parsed(data)) is None:
        return False
    expected = replace(script, dictionary=stored.dictionary) if script else stored
    files = documents.files_of(expected, article.source, article.id, article.revision)
    return files.pop(path) == data and all(site.storage.read(other) == content for other, content in files.items())


def _is_intact(site: Site, article: Row) -> bool:
    if article.withdrawn:
        paths = {_path(article, suffix) for suffix in (AUDIO, *SUFFIXES)}
        return site.storage.missing(paths) == paths
    return _holds(site, article)
