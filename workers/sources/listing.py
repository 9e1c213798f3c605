"""Listing the files of a folder or an S3 prefix, without opening any."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from io import BufferedReader
from operator import itemgetter
from typing import Any, cast

from fsspec.implementations.local import LocalFileSystem

from workers import readers
from workers.errors import NangdokError, OutageError, describe
from workers.storage.files import open_location


@dataclass(frozen=True, slots=True)
class File:
    name: str  # its path inside the source
    stamp: tuple[object, ...]  # changes whenever its content does
    modified: float = 0  # An S3 object appears only when it is whole, so its time plays no part.
    etag: str | None = None


class Listing:
    def __init__(self, url: str) -> None:
        try:
            self._fs, self._root = open_location(url)
        except OutageError as error:  # A source that cannot be read fails its job, and is not waited for.
            raise NangdokError(str(error)) from None

    def files(self, unreadable: Callable[[str, str], None]) -> Iterator[File]:
        """In the order of their paths. `unreadable` gets the path and the cause of whatever has to be left out."""
        if not isinstance(self._fs, LocalFileSystem):
            return iter(sorted(self._objects(), key=lambda file: file.name.split("/")))
        if not self._fs.isdir(self._root):
            raise NangdokError(f"The source's folder, {self._root}, does not exist.")
        return self._walk(self._root, unreadable)

    def find(self, name: str) -> File | None:
        if any(part in ("", ".", "..") for part in name.split("/")) or not self._fs.isfile(f"{self._root}/{name}"):
            return None
        return _file(name, self._fs.info(f"{self._root}/{name}"))

    def open(self, file: File) -> BufferedReader:
        return cast(BufferedReader, self._fs.open(f"{self._root}/{file.name}", "rb"))

    def _walk(self, folder: str, unreadable: Callable[[str, str], None]) -> Iterator[File]:
        """fsspec's own walk skips a subfolder that it may not enter, and does not say so."""
        try:
            entries = self._fs.ls(folder, detail=True)
        except FileNotFoundError:  # It was moved away since its parent was listed.
            return
        except OSError as error:
            unreadable(str(error.filename or folder), describe(error))
            return
        for info in sorted(entries, key=itemgetter("name")):
            path = info["name"]
            if readers.is_passed_over(path):
                continue
            if info["type"] == "directory":
                yield from self._walk(path, unreadable)
            elif info["type"] == "file":
                yield _file(path.removeprefix(f"{self._root}/"), info)
            else:
                unreadable(path, "this is a pipe or a device; save its content to a file")

    def _objects(self) -> Iterator[File]:
        """One request for each thousand objects, and none outside the prefix, to which credentials may be limited."""
        bucket, _, prefix = f"{self._root}/".partition("/")
        request = {"Bucket": bucket, "Prefix": prefix}
        while True:
            try:
                page = self._fs.call_s3("list_objects_v2", **request)
            except FileNotFoundError:
                raise NangdokError(f"The source's bucket, {bucket}, does not exist.") from None
            for info in page.get("Contents", ()):
                name = info["Key"].removeprefix(prefix)
                if name and not name.endswith("/") and not any(map(readers.is_passed_over, name.split("/"))):
                    yield _file(name, info)
            if not page.get("IsTruncated"):
                return
            request["ContinuationToken"] = page["NextContinuationToken"]


def _file(name: str, info: Mapping[str, Any]) -> File:
    if etag := info.get("ETag"):
        return File(name, (etag,), etag=etag)
    # On Linux `created` is the time of the last change, which copying a file with its old times cannot set back.
    return File(name, (info["size"], info["mtime"], info["created"], info["ino"]), info["mtime"])
