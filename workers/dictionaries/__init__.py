"""The news desk's dictionaries: a folder of CSV and XLSX files, read again whenever one changes."""

import hashlib
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from pipeline.desk.dictionary import NO_DICTIONARY, Dictionary
from workers.errors import OutageError, describe
from workers.settings import Settings
from workers.storage.atomic import write_atomically

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Loaded:
    dictionary: Dictionary = NO_DICTIONARY
    faults: Sequence[str] = ()  # a line for each faulty file, which also says what is used in its place


class Dictionaries:
    def __init__(self, settings: Settings) -> None:
        self.folder = settings.dictionaries_dir.absolute()
        # A folder that was configured and is missing is a typo or a lost mount, not an empty dictionary.
        self._must_exist = "dictionaries_dir" in settings.model_fields_set
        # Copies made from one folder must not stand in for files of the same name in another.
        folder_key = hashlib.sha256(bytes(settings.dictionaries_dir)).hexdigest()[:8]
        self._copies = settings.dictionary_copies_dir.absolute() / folder_key
        self._stamps: dict[Path, tuple[int, int, int]] = {}
        self._loaded = Loaded()
        self._logged: Sequence[str] = ()

    def current(self) -> Dictionary:
        """Asked before each batch, so an edit needs no restart. A fault is logged when it first appears."""
        loaded = self.load()
        for fault in loaded.faults:
            if fault not in self._logged:
                log.warning("%s", fault)
        self._logged = loaded.faults
        return loaded.dictionary

    def faults(self) -> list[str]:
        """What an operator must mend."""
        try:
            return list(self.load().faults)
        except OutageError as error:
            return [str(error)]

    def load(self) -> Loaded:
        if (stamps := self._stamp_files()) != self._stamps:
            from workers.dictionaries.loading import load_files

            self._loaded, self._stamps = Loaded(*load_files(list(stamps), self._copies)), stamps
        return self._loaded

    def add(self, stem: str, content: bytes) -> None:
        """Write a new CSV file, under a name that is free."""
        paths = (self.folder / f"{stem}{f'-{number}' if number > 1 else ''}.csv" for number in count(1))
        write_atomically(next(path for path in paths if not path.exists()), content)

    def _stamp_files(self) -> dict[Path, tuple[int, int, int]]:
        """Each file's times and size. Excel's lock files and hidden files are left out."""
        stamps = {}
        try:
            for path in sorted(self.folder.iterdir()) if self._must_exist or self.folder.exists() else ():
                with suppress(FileNotFoundError):  # A temporary file of the program that is saving.
                    if path.is_file() and not path.name.startswith((".", "~")):
                        stat = path.stat()
                        stamps[path] = stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size
        except OSError as error:
            raise OutageError(f"Articles wait until the dictionaries' folder can be read. {describe(error)}") from error
        return stamps
