"""TTS storage: a folder or an S3 prefix.

A writer first puts its files in a staging folder named for its lease, then checks that it still holds the lease, and
only then moves them into place. Before it does, it deletes the staging folders of all dead leases. So a worker that
froze after its check finds nothing to move when it wakes, and cannot overwrite a newer script.
"""

import hashlib
import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from posixpath import basename, dirname, splitext
from typing import TypeVar

import fsspec
from fsspec.implementations.local import LocalFileSystem

from workers.errors import NangdokError, OutageError, describe, without_passwords

STAGING = ".staging"
# Both a disk's syncs and S3's round trips are waits, which overlap well.
THREADS = 8
CONTENT_TYPES = {
    ".json": "application/json",
    ".txt": "text/plain; charset=utf-8",
    ".ssml": "application/ssml+xml",
    ".wav": "audio/wav",
    ".mp3": "audio/mpeg",
    ".vtt": "text/vtt; charset=utf-8",
}

T = TypeVar("T")
R = TypeVar("R")


def open_location(url: str) -> tuple[fsspec.AbstractFileSystem, str]:
    """Return the file system of a folder or S3 prefix, and the path in it."""
    scheme = url.partition("://")[0].lower() if "://" in url else "file"
    if scheme not in ("file", "s3"):
        raise OutageError(f"{without_passwords(url)} is neither a folder nor an s3:// prefix.")
    try:
        # Other processes write here too, and a connection must not cross a fork.
        fs = fsspec.filesystem(scheme, use_listings_cache=False, skip_instance_cache=True)
    except ImportError:
        raise OutageError("S3 needs its driver: install nangdok with the `s3` extra.") from None
    return fs, fs._strip_protocol(url)


class Storage:
    def __init__(self, url: str) -> None:
        self._fs, self._root = open_location(url)
        self._local = isinstance(self._fs, LocalFileSystem)

    def __str__(self) -> str:
        return self._root if self._local else f"s3://{self._root}"

    def stage(self, token: str, files: Mapping[str, Iterable[bytes]]) -> None:
        """Write files, each given in chunks, where no reader looks."""

        def write(path: str) -> None:
            # An S3 object keeps its type when it is moved, and a local file ignores the option.
            content_type = CONTENT_TYPES.get(splitext(path)[1], "application/octet-stream")
            with self._fs.open(self._staged(token, path), "wb", ContentType=content_type) as file:
                for chunk in files[path]:
                    file.write(chunk)

        self._make_folders([f"{STAGING}/{token}"])
        self._each(write, files)
        self._sync([self._staged(token, path) for path in files])

    def publish(self, token: str, groups: Collection[Iterable[str]]) -> None:
        """Move staged files into place, those of each group in order."""

        def move(paths: Iterable[str]) -> None:
            for path in paths:
                self._fs.mv(self._staged(token, path), self._full(path))

        folders = {dirname(path) for paths in groups for path in paths}
        self._make_folders(folders)
        self._each(move, groups)
        # The new names must survive a power cut too, since the ledger is about to say that they exist.
        self._sync(list(map(self._full, folders)))

    def remove(self, groups: Collection[Iterable[str]]) -> None:
        """Delete files that may be there, those of each group in order."""

        def delete(paths: Iterable[str]) -> None:
            for path in paths:
                with suppress(FileNotFoundError):
                    self._fs.rm_file(self._full(path))

        self._each(delete, groups)

    def stagers(self) -> list[str]:
        """The tokens that have a staging folder."""
        with self._reaching(), suppress(FileNotFoundError):
            return [basename(path) for path in self._fs.ls(self._full(STAGING), detail=False)]
        return []

    def discard(self, token: str) -> None:
        self.remove_folder(f"{STAGING}/{token}")

    def remove_folder(self, path: str) -> None:
        folder = self._full(path)
        with self._reaching():
            # Another worker may be deleting it too, and it must be gone when this returns.
            while self._fs.exists(folder):
                with suppress(FileNotFoundError):
                    self._fs.rm(folder, recursive=True)

    def missing(self, paths: Collection[str]) -> set[str]:
        found = self._each(lambda path: self._fs.exists(self._full(path)), paths)
        return {path for path, exists in zip(paths, found, strict=True) if not exists}

    def version(self, paths: Collection[str]) -> tuple[object, ...]:
        """A value that changes whenever one of these files is written or deleted."""

        def version_of(path: str) -> object:
            with suppress(FileNotFoundError):
                return tuple(map(self._fs.info(self._full(path)).get, ("size", "mtime", "ino", "ETag")))
            return None

        return tuple(self._each(version_of, paths))

    def read(self, path: str) -> bytes | None:
        with self._reaching(), suppress(FileNotFoundError):
            return bytes(self._fs.cat_file(self._full(path)))
        return None

    def _full(self, path: str) -> str:
        return f"{self._root}/{path}"

    def _staged(self, token: str, path: str) -> str:
        """A digest for a name, so that no search for `*.json` finds a file that is not whole yet."""
        return self._full(f"{STAGING}/{token}/{hashlib.sha256(path.encode()).hexdigest()[:32]}")

    def _make_folders(self, folders: Iterable[str]) -> None:
        # S3 has no folders, and asked for one would create the bucket.
        if self._local:
            with self._reaching():
                for folder in folders:
                    self._fs.makedirs(self._full(folder), exist_ok=True)

    def _sync(self, full_paths: Sequence[str]) -> None:
        """Put files or folders on the disk. Those that are all written first share the commits of its journal."""

        def sync(paths: Iterable[str]) -> None:
            for path in paths:
                descriptor = os.open(path, os.O_RDONLY)
                try:
                    os.fsync(descriptor)
                finally:
                    os.close(descriptor)

        if self._local:
            shares = [full_paths[first::THREADS] for first in range(min(THREADS, len(full_paths)))]
            self._each(sync, shares, syncs=True)

    def _each(self, action: Callable[[T], R], items: Iterable[T], *, syncs: bool = False) -> list[R]:
        with self._reaching():
            if self._local and not syncs:  # A local write, rename or look-up is quicker than handing it to a thread.
                return list(map(action, items))
            with ThreadPoolExecutor(THREADS) as pool:
                return list(pool.map(action, items))

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        try:
            yield
        except NangdokError:
            raise
        except Exception as error:  # S3's client raises errors of its own beside OSError.
            raise OutageError(
                f"Cannot use the storage at {self} ({describe(error)}). Check NANGDOK_STORAGE_URL."
            ) from error
