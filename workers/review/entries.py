"""A job's entries, each with its script if storage still holds what the job left there."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice

from pipeline.edits import Step, apply
from pipeline.script import Script, Sentence
from workers.context import AppContext
from workers.ledger import reports
from workers.ledger.database import Row
from workers.ledger.schema import Outcome
from workers.storage import formats
from workers.storage.files import THREADS

SCRIPTS_IN_MEMORY = 64


class Absence(StrEnum):
    """Why an entry that ended with a script is shown without one."""

    REPEATED = "repeated"
    REVISED = "since-revised"
    RECONVERTED = "since-reconverted"
    WITHDRAWN = "since-withdrawn"
    HELD = "since-held"
    REMOVED = "since-removed"
    DAMAGED = "damaged"


@dataclass(frozen=True, slots=True)
class Entry:
    row: Row
    script: Script | None = None
    absence: Absence | None = None
    later_job: int | None = None  # the last to store this article, if one has since


def of_job(context: AppContext, job_key: int) -> Iterator[Entry]:
    off_air, later_jobs = (
        reports.off_air_since(context.ledger, job_key),
        reports.later_jobs(context.ledger, job_key),
    )
    storage = context.storage
    shown: set[int] = set()

    def fetch(row: Row) -> bytes | None:
        return storage.read(formats.script_path(row.source, row.id)) if _had_script(row) else None

    def judge(row: Row, data: bytes | None) -> Entry:
        if not _had_script(row):
            return Entry(row)
        if row.article_key in off_air:
            return Entry(row, absence=Absence.WITHDRAWN if off_air[row.article_key] else Absence.HELD)
        if data is None:
            return Entry(row, absence=Absence.REMOVED)
        if (script := _intact(data)) is None:
            return Entry(row, absence=Absence.DAMAGED)
        later_job = later_jobs.get(row.key)
        if script.revision != row.revision:
            return Entry(row, absence=Absence.REVISED, later_job=later_job)
        if later_job:
            return Entry(row, absence=Absence.RECONVERTED, later_job=later_job)
        if row.article_key in shown:
            return Entry(row, absence=Absence.REPEATED)
        shown.add(row.article_key)
        return Entry(row, script)

    rows = reports.entries_of(context.ledger, job_key)
    with ThreadPoolExecutor(THREADS) as pool:
        while page := list(islice(rows, SCRIPTS_IN_MEMORY)):
            yield from map(judge, page, pool.map(fetch, page))


def sentences_of(script: Script) -> tuple[Sentence, ...]:
    """All that is spoken: the headline, then the body."""
    return (script.headline, *script.sentences) if script.headline else script.sentences


def _had_script(row: Row) -> bool:
    return row.outcome in (Outcome.STORED, Outcome.UNCHANGED)


def _intact(data: bytes) -> formats.StoredScript | None:
    """The page makes text and speech from the edits, so they must give just what goes on air."""
    try:
        script = formats.load(data, formats.StoredScript)
        assert isinstance(script, formats.StoredScript)
        return script if all(map(_adds_up, sentences_of(script))) else None
    except ValueError:
        return None


def _adds_up(sentence: Sentence) -> bool:
    def after(step: Step, text: str) -> str:
        return apply(text, (edit for edit in sentence.edits if edit.step is step))

    text = after(Step.RESTYLE, after(Step.CORRECT, sentence.source))
    return text == sentence.text and after(Step.SPEAK, text) == sentence.speech
