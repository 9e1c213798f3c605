"""The news desk's dictionaries: a folder of CSV files, read again whenever one changes."""

from itertools import count
from pathlib import Path

from pipeline.desk.dictionary import NO_DICTIONARY, Dictionary
from workers.errors import NangdokError, OutageError, describe
from workers.settings import Settings


class Dictionaries:
    @classmethod
    def of(cls, settings: Settings) -> "Dictionaries":
        """A folder that someone named and that is missing is a slip or a lost mount, not an empty dictionary."""
        return cls(settings.dictionaries_dir, must_exist="dictionaries_dir" in settings.model_fields_set)

    def __init__(self, folder: Path, *, must_exist: bool = False) -> None:
        self._must_exist = must_exist
        self.folder = folder.absolute()
        self._loaded: tuple[object, Dictionary] = [], NO_DICTIONARY

    def files(self) -> list[Path]:
        """Excel's lock files and hidden files are not dictionaries."""
        found = self.folder.iterdir() if self._must_exist or self.folder.exists() else ()
        return sorted(path for path in found if path.is_file() and not path.name.startswith((".", "~")))

    def add(self, stem: str, content: bytes) -> None:
        """Make a new CSV file appear whole, under a name that is free."""
        self.folder.mkdir(parents=True, exist_ok=True)
        paths = (self.folder / f"{stem}{f'-{number}' if number > 1 else ''}.csv" for number in count(1))
        path = next(path for path in paths if not path.exists())
        (draft := path.with_name(f".{path.name}")).write_bytes(content)
        draft.replace(path)

    def current(self) -> Dictionary:
        """Asked before each batch, so an edit needs no restart."""
        try:
            stamps = [
                (path, (stat := path.stat()).st_mtime_ns, stat.st_ctime_ns, stat.st_size) for path in self.files()
            ]
            if stamps != self._loaded[0]:
                from workers.dictionaries.tables import load

                self._loaded = stamps, load([path for path, *_ in stamps])
        except (NangdokError, OSError) as error:
            # Going on without the entry could put the very mistake on air that it is there to prevent.
            raise OutageError(f"Articles wait until the dictionary is mended. {describe(error)}") from error
        return self._loaded[1]
