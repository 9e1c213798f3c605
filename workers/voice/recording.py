"""One script's audio: made in parts that fit the engine, joined, and stamped with what it was made from."""

import hashlib
import io
import struct
import wave
from collections.abc import Iterable

from pipeline import ssml
from workers.articles import publishing
from workers.context import AppContext
from workers.errors import NangdokError
from workers.ledger import leases, voicing
from workers.ledger.leases import Lease
from workers.storage import formats
from workers.voice.engines import engine_of

PARTS = ".parts"


def record(context: AppContext, lease: Lease, article_key: int) -> None:
    """Store a script's audio beside it, unless this voice has already said these words."""
    engine, settings = engine_of(context.settings), context.settings
    if (article := voicing.settled_article(context.ledger, article_key)) is None:
        return
    if (script := publishing.stored_script(context, article.source, article.id)) is None:
        raise NangdokError("its script is no longer in storage; submit the article again")

    def digest(*texts: str) -> str:
        voice = settings.voice_engine, settings.voice_model, settings.voice_name
        return hashlib.sha256(repr((voice, texts)).encode()).hexdigest()

    lines = ssml.lines_of(script)
    path = formats.stem_of(article.source, article.id) + formats.AUDIO
    stamp = _comment(digest(ssml.plain(lines)))
    if context.storage.read(path, last=len(stamp)) == stamp:
        return

    # Each part but the last is kept until the whole is stored, so that a retry does not request it again.
    texts = ssml.cut(lines, settings.voice_characters)
    kept = [f"{PARTS}/{digest(path, text)}" for text in texts]
    parts: list[bytes] = []
    for text, place in zip(texts, kept, strict=True):
        if not leases.renew(context.ledger, lease):
            context.storage.remove([kept])
            return
        if (part := context.storage.read(place)) is None:
            part = engine(text)
            samples_of(part)
            if len(parts) + 1 < len(texts):
                publishing.publish_files(context, lease, {place: [part]})
        parts.append(part)
    publishing.publish_files(context, lease, {path: [_joined(parts, stamp)]})
    context.storage.remove([kept[:-1]])


def samples_of(data: bytes) -> tuple[tuple[int, int, int], bytes]:
    """Return the channels, sample width and rate, and the samples. A streamed file overstates its length."""
    try:
        with wave.open(io.BytesIO(data)) as audio:
            shape, samples = audio.getparams()[:3], audio.readframes(audio.getnframes())
    except (wave.Error, EOFError) as error:
        raise NangdokError(f"The speech engine's answer is not PCM in a WAV file ({error}).") from None
    if not samples:
        raise NangdokError("The speech engine's answer has no sound in it.")
    return shape, samples


def _joined(parts: Iterable[bytes], stamp: bytes) -> bytes:
    shapes, samples = zip(*map(samples_of, parts), strict=True)
    if len(set(shapes)) > 1:
        raise NangdokError("The speech engine changed its sample format within one script.")
    with wave.open(buffer := io.BytesIO(), "wb") as audio:
        channels, width, rate = shapes[0]
        audio.setparams((channels, width, rate, 0, "NONE", ""))
        audio.writeframes(b"".join(samples))
    body = buffer.getvalue()[8:]
    return _chunk(b"RIFF", body + b"\0" * (len(body) % 2) + stamp)


def _comment(text: str) -> bytes:
    """RIFF's own place for a remark. Inside the file, it cannot be lost or left behind as a second file could."""
    return _chunk(b"LIST", b"INFO" + _chunk(b"ICMT", f"nangdok {text}\0\0".encode()))


def _chunk(name: bytes, content: bytes) -> bytes:
    return name + struct.pack("<I", len(content)) + content
