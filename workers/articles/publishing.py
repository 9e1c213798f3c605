"""Changing TTS storage under a lease, and checking afterwards that it agrees with the ledger."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import cast

from pydantic import ValidationError

from pipeline import ssml
from pipeline.script import Script
from workers.context import AppContext
from workers.ledger import articles, leases, reports, upkeep, voicing
from workers.ledger.articles import LeasedArticle
from workers.ledger.database import Row
from workers.ledger.leases import Lease
from workers.storage import formats
from workers.storage.formats import StoredScript

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Rendered:
    script: Script
    files: Mapping[str, bytes]


def render(article: LeasedArticle, script: Script) -> Rendered:
    return Rendered(script, formats.files_of(script, article.source, article.id, article.revision, article.details))


def publish_scripts(
    context: AppContext, lease: Lease, scripts: Mapping[LeasedArticle, Rendered], removals: Sequence[LeasedArticle]
) -> set[int]:
    """Put scripts in storage and take others out. Return the articles whose stored script was right already."""
    voicing.stop(context.ledger, [article.key for article in (*scripts, *removals)])
    unchanged = {a.key for a, each in scripts.items() if a.has_script and _holds(context, a, each.script)}
    files = {article: each.files for article, each in scripts.items() if article.key not in unchanged}
    with _staging(context, lease, {path: [data] for each in files.values() for path, data in each.items()}):
        stale = _stale_audio(context, {article: scripts[article].script for article in files})
        ours = articles.still_held(context.ledger, lease, [article.key for article in files], stale)
        files = {article: each for article, each in files.items() if article.key in ours}
        context.storage.remove([paths for key, paths in stale.items() if key in ours])
        context.storage.publish(lease.token, list(files.values()))
        if gone := [article for article in removals if article.key in ours]:
            context.storage.remove([formats.all_paths(article.source, article.id) for article in gone])
            context.storage.remove_folder(formats.UNNAMED_AUDIO)
    return unchanged


def take_down(context: AppContext) -> None:
    """Remove now, and not when a worker is free, the scripts that must leave the air.

    A script that this process cannot see is left to the `store` queue, since this may be the wrong storage.
    """
    keys = {formats.script_path(row.source, row.id): row.key for row in articles.awaiting_removal(context.ledger)}
    if not keys:
        return
    for path in context.storage.missing(keys):
        del keys[path]
    if lease := articles.claim_removals(context.ledger, keys.values()):
        with leases.holding(context.ledger, lease):
            publish_scripts(context, lease, {}, articles.held(context.ledger, lease))
            articles.finish(context.ledger, lease, {}, (), {})


def publish_files(context: AppContext, lease: Lease, files: Mapping[str, Iterable[bytes]]) -> bool:
    """Put a job task's files in storage. False means that its lease has ended, and nothing was stored."""
    with _staging(context, lease, files):
        if is_held := leases.renew(context.ledger, lease):
            context.storage.publish(lease.token, [files])
    return is_held


def stored_script(context: AppContext, source: str, id_: str) -> StoredScript | None:
    """None if it is missing or damaged."""
    return _parsed(context.storage.read(formats.script_path(source, id_)))


def publish_manifest(context: AppContext, lease: Lease, job_key: int) -> None:
    report = reports.job_report(context.ledger, job_key, failures=0)
    if report.kind in voicing.KINDS:
        counts, tasks = voicing.counts(context.ledger, job_key), voicing.tasks_of(context.ledger, job_key)
        manifest = formats.voice_manifest(report, counts, tasks)
    else:
        manifest = formats.articles_manifest(report, reports.entries_of(context.ledger, job_key))
    publish_files(context, lease, {formats.manifest_path(report): manifest})


def reconcile(context: AppContext) -> None:
    """Carry out removals, and convert again any article whose files a worker disturbed after it had lost its lease."""
    take_down(context)
    audited = upkeep.under_audit(context.ledger)
    context.intact = {article.key: seen for article in audited if (seen := _seen_intact(context, article))}
    if wrong := [article.key for article in audited if article.key not in context.intact]:
        log.warning("storage disagrees with the ledger on %d articles, which will be stored again", len(wrong))
        upkeep.redo(context.ledger, wrong)
    _remove_late_audio(context)


def _remove_late_audio(context: AppContext) -> None:
    """A copy that outlasted its worker's lease lands alone: audio with no captions, or captions with no audio."""
    if alone := {row: paths for row in voicing.interrupted(context.ledger) if (paths := _unpaired(context, row))}:
        # A worker that began meanwhile may have stored the first of the two.
        late = [row for row in voicing.interrupted(context.ledger) if row in alone]
        context.storage.remove([paths for row in late if (paths := _unpaired(context, row)) == alone[row]])


def _unpaired(context: AppContext, article: Row) -> set[str]:
    captions, *audio = formats.playable_paths(article.source, article.id)
    present = {captions, *audio} - context.storage.missing([captions, *audio])
    return present if (captions in present) == present.isdisjoint(audio) else set()


@contextmanager
def _staging(context: AppContext, lease: Lease, files: Mapping[str, Iterable[bytes]]) -> Iterator[None]:
    """Keep writers whose lease has ended from storing their files, as `workers.storage.files` describes."""
    # List folders first: one is made after its claim, so a listed folder with no live lease is safe to delete.
    if stagers := set(context.storage.stagers()):
        for token in stagers - leases.live_tokens(context.ledger, stagers):
            context.storage.discard(token)
    context.storage.stage(lease.token, files)
    yield
    context.storage.discard(lease.token)


def _parsed(data: bytes | None) -> StoredScript | None:
    try:
        return cast(StoredScript, formats.load(data or b"", StoredScript))
    except ValidationError:
        return None


def _stale_audio(context: AppContext, scripts: Mapping[LeasedArticle, Script]) -> dict[int, list[str]]:
    """The audio and captions of articles whose sentences are about to change. Others are still valid, and stay."""
    paths = {article: formats.playable_paths(article.source, article.id) for article in scripts}
    missing = context.storage.missing([path for each in paths.values() for path in each])

    def is_changing(article: LeasedArticle) -> bool:
        stored = stored_script(context, article.source, article.id)
        return stored is None or ssml.lines_of(stored) != ssml.lines_of(scripts[article])

    return {a.key: each for a, each in paths.items() if not missing.issuperset(each) and is_changing(a)}


def _holds(context: AppContext, article: LeasedArticle | Row, script: Script | None = None) -> bool:
    """Whether storage has this revision's three files, whole and, if a script is given, with its content.

    A new dictionary that changes nothing in a script is no reason to write it again.
    """
    path = formats.script_path(article.source, article.id)
    data = context.storage.read(path)
    if (stored := _parsed(data)) is None:
        return False
    expected = replace(script, dictionary=stored.dictionary) if script else stored
    details = article.details if script else None
    files = formats.files_of(expected, article.source, article.id, article.revision, details)
    return files.pop(path) == data and all(context.storage.read(other) == content for other, content in files.items())


def _seen_intact(context: AppContext, article: Row) -> object:
    """The article's entry in `context.intact`, or None if storage disagrees. Unchanged files are not read again."""
    if article.removal:
        paths = set(formats.all_paths(article.source, article.id))
        return context.storage.missing(paths) == paths or None
    seen = article.revision, context.storage.version(formats.script_paths(article.source, article.id))
    return seen if context.intact.get(article.key) == seen or _holds(context, article) else None
