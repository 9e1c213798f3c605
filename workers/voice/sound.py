"""Mono sound in memory, and reading and writing it with FFmpeg's libraries."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import IO, cast

import av
import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]

MP3_RATES = (8000, 11025, 12000, 16000, 22050, 24000, 32000, 44100, 48000)
CODECS = {"wav": "pcm_s16le", "flac": "flac", "mp3": "libmp3lame"}
# From 0, the slowest. 7 encodes in under half the time of the default.
LAME_QUALITY = "7"
# At these bit rates LAME scales its input by 0.95, which would cost half a decibel of the stated loudness.
LAME_GAIN = 1 / 0.95


@dataclass(frozen=True, slots=True)
class Sound:
    samples: Samples  # full scale is 1
    rate: int

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate

    def frame(self) -> av.AudioFrame:
        frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(self.samples)[None], format="flt", layout="mono")
        frame.sample_rate, frame.time_base = self.rate, Fraction(1, self.rate)
        return frame


def silence(seconds: float, rate: int) -> Sound:
    return Sound(np.zeros(round(seconds * rate), np.float32), rate)


def joined(sounds: Iterable[Sound]) -> Sound:
    """One after another, at the rate of the first."""
    first, *others = sounds
    parts = [resampled(each, first.rate).samples for each in (first, *others)]
    return Sound(np.concatenate(parts), first.rate)


def resampled(sound: Sound, rate: int) -> Sound:
    return sound if sound.rate == rate or not len(sound.samples) else _from_frames([sound.frame()], rate)


def decode(data: bytes, container: str) -> Sound:
    """Keep the file's rate, or the next that MP3 allows. The container is named so that FFmpeg guesses none."""
    # FFmpeg would search a WAV file's samples for another codec, which takes five times as long as decoding them.
    options = {"probesize": "32"} if container == "wav" else {}
    with av.open(io.BytesIO(data), "r", format=container, container_options=options) as file:
        if not file.streams.audio or file.streams.audio[0].codec_context is None:
            raise ValueError("the file has no audio in a known encoding")
        own_rate, frames = file.streams.audio[0].rate, list(file.decode(audio=0))
    return _from_frames(frames, next((rate for rate in MP3_RATES if rate >= own_rate), MP3_RATES[-1]))


def encode(sound: Sound, container: str) -> bytes:
    write(file := io.BytesIO(), container, sound.rate, [sound])
    return file.getvalue()


def write(file: IO[bytes], container: str, rate: int, sounds: Iterable[Sound]) -> None:
    """Write 16-bit WAV or FLAC, or MP3. The file must be seekable, since its header is completed last.

    An MP3's header gives the encoder's delay, which players skip. Its bit rate is constant, because players seek by
    byte position, and in a file of variable bit rate they land far from the time that they show. No frame
    borrows bits from earlier ones, so the first frames after a seek can be played.
    """
    with av.open(file, "w", format=container) as output:
        stream = cast(av.AudioStream, output.add_stream(CODECS[container], rate))
        stream.layout, stream.format = "mono", "s16p" if container == "mp3" else "s16"
        if container == "mp3":
            stream.bit_rate = 64_000 if rate <= 24_000 else 96_000
            stream.codec_context.options = {"compression_level": LAME_QUALITY, "reservoir": "0"}
            sounds = (Sound(sound.samples * np.float32(LAME_GAIN), sound.rate) for sound in sounds)
        for frame in _frames(sounds):
            output.mux(stream.encode(frame))
        output.mux(stream.encode(None))


def samples_of(frames: Iterable[av.AudioFrame]) -> Samples:
    return np.concatenate([np.zeros(0, np.float32), *(frame.to_ndarray()[0] for frame in frames)], dtype=np.float32)


def _frames(sounds: Iterable[Sound]) -> Iterator[av.AudioFrame]:
    position = 0
    for sound in sounds:
        frame = sound.frame()
        frame.pts = position
        position += len(sound.samples)
        yield frame


def _from_frames(frames: Iterable[av.AudioFrame], rate: int) -> Sound:
    resampler = av.AudioResampler("flt", "mono", rate)
    return Sound(samples_of(part for frame in (*frames, None) for part in resampler.resample(frame)), rate)
