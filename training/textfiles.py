"""Text files as people save them: in any usual Korean encoding, and perhaps compressed."""

import gzip
import io
import lzma
import re
import unicodedata
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

BOM = "\ufeff"
ENCODINGS = ["utf_8", "cp949", "utf_16"]
HEAD_BYTES = 1 << 20
SAMPLE_LINES = 20
SYLLABLE = re.compile("[가-힣]")
# What the `surrogateescape` handler makes of a byte that is not text.
UNDECODED = re.compile("[\udc80-\udcff]")


def encoding_of(head: bytes) -> str | None:
    """Ask about a file's start and then about its lines, as one bad byte makes a whole sample unreadable."""
    from charset_normalizer import from_bytes

    for sample in (head, *islice((line for line in head.splitlines() if not line.isascii()), SAMPLE_LINES)):
        if matches := from_bytes(sample, cp_isolation=ENCODINGS, threshold=1.0, preemptive_behaviour=False):
            # A few words of Korean in UTF-8 can be valid CP949 too, which the library may rank first.
            return min(matches, key=lambda match: match.encoding != "utf_8" or not SYLLABLE.search(str(match))).encoding
    return None


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Stream the lines that are not blank, in NFC and with their numbers, from a plain, .gz or .xz file."""
    number = 0
    try:
        with _open(path) as file:
            encoding = encoding_of(file.read(HEAD_BYTES)) or "utf_8"
            file.seek(0)
            for number, raw in enumerate(io.TextIOWrapper(file, encoding, errors="surrogateescape"), 1):
                if UNDECODED.search(raw):
                    raise ValueError(f"{path}, line {number}: not text; save the file as UTF-8")
                if line := raw.replace(BOM, "").rstrip():
                    yield number, unicodedata.normalize("NFC", line)
    except (EOFError, UnicodeDecodeError, gzip.BadGzipFile, lzma.LZMAError, zlib.error) as error:
        raise ValueError(f"{path} is damaged after line {number}: {error}") from error


def _open(path: Path) -> gzip.GzipFile | lzma.LZMAFile | io.BufferedReader:
    match path.suffix.lower():
        case ".gz":
            return gzip.open(path)
        case ".xz":
            return lzma.open(path)
    return path.open("rb")
