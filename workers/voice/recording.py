"""One script's audio and captions: requesting the sentences that have no sound yet, and storing the whole."""

import hashlib
import tempfile
import threading
import time
from collections.abc import Generator, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from pipeline import ssml
from pipeline.ssml import Line
from workers.articles import publishing
from workers.context import AppContext
from workers.errors import NangdokError, OutageError
from workers.ledger import leases, voicing
from workers.ledger.database import Row
from workers.ledger.leases import Lease
from workers.storage import formats
from workers.storage.files import Storage
from workers.voice import assembly, captions, clips, sound
from workers.voice.client import StoppedError
from workers.voice.engines import Engine, engine_of

# Clips are saved this long after the requests begin, and again each time that the wait has doubled.
FIRST_SAVE_SECONDS = 5.0
CHUNK_BYTES = 1 << 20
# Urgent audio waits for a look at further articles, and on S3 each takes several round trips.
PASSING_SECONDS = 1.0


@dataclass(frozen=True, slots=True)
class _Wanted:
    """The audio that a stored script should have."""

    lines: list[Line]
    names: list[str]  # of each line's clip
    stamp: str
    audio: str
    subtitles: str
    other_formats: set[str]
    result: dict[str, Any]  # of its task, if storage has it already

    def is_in(self, storage: Storage) -> bool:
        is_stamped = (storage.read(self.subtitles) or b"").startswith(captions.header(self.stamp))
        return is_stamped and storage.missing({self.audio, *self.other_formats}) == self.other_formats


def record(context: AppContext, lease: Lease, job_task: Row) -> None:
    """Store a script's audio and captions beside it, unless they are there in this voice and format."""
    engine = engine_of(context.settings)
    if (article := voicing.settled_article(context.ledger, job_task.article_key)) is None:
        voicing.finish(context.ledger, lease, None)
    elif (wanted := _wanted(context, engine, article)).is_in(context.storage):
        # An earlier attempt may have stored it, and died before it could say so.
        is_ours = job_task.result and job_task.result["revision"] == article.revision
        voicing.finish(context.ledger, lease, job_task.result if is_ours else wanted.result)
        _pass_over_voiced(context, engine, job_task)
    else:
        _make(context, lease, engine, article, wanted)


def _wanted(context: AppContext, engine: Engine, article: Row) -> _Wanted:
    if (script := publishing.stored_script(context, article.source, article.id)) is None:
        raise NangdokError("its script is no longer in storage; submit the article again")
    if not (lines := ssml.lines_of(script)):
        raise NangdokError("its script has nothing to say")

    stem, container = formats.stem_of(article.source, article.id), context.settings.voice_format
    audio, subtitles = f"{stem}.{container}", stem + formats.CAPTIONS
    other_formats = {stem + suffix for suffix in formats.AUDIO} - {audio}
    names = [clips.name_of(engine, line.speech) for line in lines]
    stamp = hashlib.sha256(repr((container, names, [tuple(line) for line in lines])).encode()).hexdigest()
    result = {"outcome": "unchanged", "revision": article.revision, "audio": audio, "captions": subtitles}
    return _Wanted(lines, names, stamp, audio, subtitles, other_formats, result)


def _pass_over_voiced(context: AppContext, engine: Engine, job_task: Row) -> None:
    """Finish those of the job's next tasks whose audio is there too. A lease for each would cost far more than this."""
    results, deadline = {}, time.monotonic() + PASSING_SECONDS
    for article in voicing.next_untried(context.ledger, job_task):
        with suppress(NangdokError):  # Its own task will report that.
            if (wanted := _wanted(context, engine, article)).is_in(context.storage):
                results[article] = wanted.result
        if time.monotonic() > deadline:
            break
    if results:
        voicing.finish_untried(context.ledger, results)


def _make(context: AppContext, lease: Lease, engine: Engine, article: Row, wanted: _Wanted) -> None:
    lines, names = wanted.lines, wanted.names
    clips_path = formats.clips_path(article.source, article.id)
    sounds, requested = _gather(context, lease, engine, clips_path, dict(zip(names, lines, strict=True)))
    if sounds is None:
        return
    with tempfile.TemporaryFile() as file:
        cues = assembly.assemble(file, context.settings.voice_format, lines, [sounds[name] for name in names])
        result = wanted.result | {
            "outcome": "stored",
            "seconds": round(cues[-1].end + assembly.SENTENCE_PAUSE_SECONDS, 3),
            "requested": requested,
        }
        voicing.intend(context.ledger, lease, result)
        file.seek(0)
        # The captions go last, since they hold the stamp.
        audio = iter(partial(file.read, CHUNK_BYTES), b"")
        files = {wanted.audio: audio, wanted.subtitles: [captions.webvtt(wanted.stamp, cues)]}
        if publishing.publish_files(context, lease, files):
            context.storage.remove([wanted.other_formats])
    voicing.finish(context.ledger, lease, result)


def audio_path(context: AppContext, source: str, id_: str) -> str | None:
    """Where the article's audio is in storage, in whichever format it was made."""
    paths = [formats.stem_of(source, id_) + suffix for suffix in formats.AUDIO]
    missing = context.storage.missing(paths)
    return next((path for path in paths if path not in missing), None)


def preview(context: AppContext, speech: str, article: tuple[str, str] | None = None) -> bytes:
    """One sentence as a WAV file, which is not stored. It costs no request if `article`, a source and id, has it."""
    engine = engine_of(context.settings)
    known = clips.load(context.storage, formats.clips_path(*article)) if article else {}
    clip = known.get(clips.name_of(engine, speech))
    return sound.encode(sound.decode(clip, clips.CONTAINER) if clip else engine.say(speech), "wav")


def _gather(
    context: AppContext, lease: Lease, engine: Engine, path: str, wanted: Mapping[str, Line]
) -> tuple[dict[str, bytes] | None, int]:
    """The wanted clips, or None if the lease has ended, and how many were requested. What arrives is saved."""
    stored = clips.load(context.storage, path)
    sounds = {name: clip for name, clip in stored.items() if name in wanted}
    missing = {name: line for name, line in wanted.items() if name not in sounds}
    started, save_after = time.monotonic(), FIRST_SAVE_SECONDS
    unsaved = not missing and len(sounds) < len(stored)  # A sentence was deleted, and its clip must go.
    try:
        with closing(_request(context, lease, engine, missing)) as arriving:
            for name, clip in arriving:
                sounds[name], unsaved = clip, True
                if (elapsed := time.monotonic() - started) > save_after:
                    publishing.publish_files(context, lease, {path: clips.packed(sounds)})
                    save_after, unsaved = 2 * elapsed, False
    finally:
        if unsaved:
            publishing.publish_files(context, lease, {path: clips.packed(sounds)})
    return sounds if len(sounds) == len(wanted) else None, len(missing)


def _request(
    context: AppContext, lease: Lease, engine: Engine, lines: Mapping[str, Line]
) -> Generator[tuple[str, bytes], None, None]:
    """Yield clips as they arrive. After a failure or the end of the lease nothing more is sent."""
    stop = threading.Event()

    def clip_of(line: Line) -> bytes | None:
        try:
            return None if stop.is_set() else sound.encode(engine.say(line.speech, stop), clips.CONTAINER)
        except StoppedError:
            return None
        except BaseException:
            stop.set()
            raise

    errors: list[BaseException] = []
    with ThreadPoolExecutor(context.settings.voice_concurrency) as pool:
        try:
            futures = {pool.submit(clip_of, line): name for name, line in lines.items()}
            for future in as_completed(futures):
                if error := future.exception():
                    errors.append(_with_place(error, lines[futures[future]]))
                elif clip := future.result():
                    yield futures[future], clip
                    if not leases.live_tokens(context.ledger, [lease.token]):
                        stop.set()
        finally:
            stop.set()
    if errors:
        raise errors[0]


def _with_place(error: BaseException, line: Line) -> BaseException:
    if isinstance(error, NangdokError) and not isinstance(error, OutageError):
        place = f"sentence {line.number}" if line.number else "the headline"
        return NangdokError(f"{place}: {error}")
    return error
