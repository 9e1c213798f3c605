"""Making one dictionary of many files, so that a faulty file costs as little as it can.

Each file that reads without a fault is copied. A faulty file is replaced by its copy or, if it has none, gives its
sound rows. The copies are files, so they outlast a restart and serve every process.
"""

import hashlib
from collections import ChainMap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pipeline.desk.dictionary import NO_DICTIONARY, Dictionary, dictionary_of
from workers.dictionaries.furniture import compile_row
from workers.dictionaries.tables import COLUMNS, Entry, Table, is_dictionary, read_table
from workers.errors import describe
from workers.readers.formats import printable
from workers.storage.atomic import write_atomically

Entries = dict[tuple[str, str], Entry]  # by kind and term
_LINE_ENDS = (b"\n", b"\r")


@dataclass(frozen=True, slots=True)
class _File:
    path: Path
    content: bytes
    last_good: bytes | None
    table: Table


def load_files(paths: Sequence[Path], copies: Path) -> tuple[Dictionary, list[str]]:
    """Return the dictionary to use, and a line for each faulty file."""
    files = [_read(path, copies) for path in paths if is_dictionary(path)]
    entries: Entries = {}
    faults = []
    # Unchanged files go first, so that a conflict between two files is blamed on the one that was edited.
    for file in sorted(files, key=lambda file: file.content != file.last_good):
        added, conflicts = _merge(file.table.entries, entries)
        if found := file.table.faults + conflicts:
            if file.last_good is not None:
                added, _ = _merge(read_table(file.path, file.last_good).entries, entries)
            faults.append(_explain(file, found, len(added)))
        elif file.content != file.last_good and file.content:
            try:
                write_atomically(copies / file.path.name, file.content)
            except OSError as error:
                faults.append(
                    f"{file.path} is in use, but no copy of it can be kept ({describe(error)}). "
                    "Set NANGDOK_DICTIONARY_COPIES_DIR to a folder that can be written."
                )
        entries |= added
    return _dictionary(entries.values()), [printable(fault) for fault in faults]


def _read(path: Path, copies: Path) -> _File:
    try:
        last_good = (copies / path.name).read_bytes()
    except OSError:
        last_good = None
    try:
        content = path.read_bytes()
    except OSError as error:
        return _File(path, b"", last_good, Table(faults=[f"{path} cannot be read ({error.strerror})."]))
    table = read_table(path, content)
    if last_good and not table.faults and (fault := _half_saved(content, last_good)):
        table.faults.append(f"{path} {fault}")
    return _File(path, content, last_good, table)


def _half_saved(content: bytes, last_good: bytes) -> str | None:
    """A save that stopped early can leave rows that look right, such as `KAIST,카이`."""
    if not content.strip(b"\0\r\n \xef\xbb\xbf\xff\xfe"):  # nothing but blanks and a byte-order mark
        return "is empty. Save it again, or delete it if it is no longer wanted."
    lost = last_good[len(content) :] if last_good.startswith(content) else b""
    if lost and not lost.startswith(_LINE_ENDS) and not content.rstrip(b"\0").endswith(_LINE_ENDS):
        return "stops in the middle of a row. Save it again, with a line break at its end."
    return None


def _merge(new: Iterable[Entry], known: Entries) -> tuple[Entries, list[str]]:
    """Return the entries that add something, and a fault for each that contradicts an earlier one."""
    added: Entries = {}
    earlier, conflicts = ChainMap(added, known), []
    for entry in new:
        first = earlier.setdefault((entry.kind, entry.term), entry)
        if first.value != entry.value:
            conflicts.append(
                f"{entry.origin}: {entry.term!r} is {entry.value!r} here, but {first.value!r} at {first.origin}."
            )
    return added, conflicts


def _explain(file: _File, faults: Sequence[str], used: int) -> str:
    more = f" The file has {len(faults):,} faults in all." if len(faults) > 1 else ""
    if file.last_good is not None:
        return f"{faults[0]}{more} Its last good version is in use."
    in_use = f"only its sound rows ({used:,}) are" if used else "nothing of it is"
    return f"{faults[0]}{more} It has no earlier good version, so {in_use} in use."


def _dictionary(entries: Iterable[Entry]) -> Dictionary:
    kinds: Mapping[str, dict[str, str]] = {kind: {} for kind in COLUMNS}
    for entry in entries:
        kinds[entry.kind][entry.term] = entry.value
    if not any(kinds.values()):
        return NO_DICTIONARY
    names, furniture = sorted(kinds["names"]), sorted(kinds["furniture"])
    content = names, sorted(kinds["corrections"].items()), sorted(kinds["readings"].items()), furniture
    return dictionary_of(
        hashlib.sha256(repr(content).encode()).hexdigest()[:8],
        names=names,
        corrections=kinds["corrections"],
        readings=kinds["readings"],
        furniture=[compile_row(text) for text in furniture],
    )
