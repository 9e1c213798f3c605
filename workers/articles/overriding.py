"""Taking in editors' wordings, and giving them out as training pairs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from pipeline import converter
from pipeline.desk.overrides import as_corrected
from pipeline.edits import Step
from pipeline.script import Script
from training.pairs import Pair
from workers.articles import publishing, submission
from workers.context import AppContext
from workers.dictionaries.sheets import read_sheet
from workers.errors import NangdokError
from workers.ledger import overrides, reports
from workers.ledger.upkeep import REPROCESSED, Selection
from workers.model_registry import MODEL_STEPS
from workers.tasks import Priority

COLUMNS = {
    "id": ("id", "아이디", "기사id", "기사번호"),
    "sentence": ("sentence", "number", "문장", "문장번호", "원문"),
    "wording": ("wording", "text", "문구", "수정", "고친문장"),
    "source": ("source", "출처"),
}
LONGEST_WORDING = 2000


@dataclass(frozen=True, slots=True, kw_only=True)
class OverrideRequest:
    id: str
    source: str | None
    sentence: str  # its number in the stored script, where the headline is 0, or its `source` or `text` there
    wording: str | None  # None takes an override away
    origin: str = ""


def read_requests(path: Path) -> Iterator[OverrideRequest]:
    """A row whose wording is empty is one that the editor has not filled in."""
    for row in read_sheet(path, COLUMNS, required=3):
        if row.cells["wording"]:
            cells = row.cells
            yield OverrideRequest(
                id=cells["id"],
                source=cells["source"],
                sentence=cells["sentence"],
                wording=cells["wording"],
                origin=f"{row.origin}: ",
            )


def record_overrides(context: AppContext, requests: Iterable[OverrideRequest]) -> int:
    """Record all the requests or, if one is wrong, none. Return the job that stores their articles again."""
    changes = []
    for request in requests:
        try:
            changes.append(_resolved(context, request))
        except NangdokError as error:
            raise NangdokError(f"{request.origin}{error}") from None
    if not changes:
        raise NangdokError("No row has a wording. The columns are id, sentence and wording.")
    overrides.put(context.ledger, changes)
    return submission.reprocess(context, Selection(keys={key for key, _, _ in changes}), Priority.URGENT)


def training_pairs(context: AppContext, step: Step) -> Iterator[Pair]:
    """Split each override into what `correct` should have done, and what `restyle` should have done after it."""
    rows = overrides.every(context.ledger)
    engines = {each: context.models.engine(each) for each in MODEL_STEPS}
    scripts = converter.convert([row.sentence for row in rows], MODEL_STEPS, engines, context.dictionaries.current())
    for row, script in zip(rows, scripts, strict=True):
        corrected = as_corrected(script.sentences[0], row.wording)
        yield Pair(_spaced(row.sentence), corrected) if step is Step.CORRECT else Pair(corrected, row.wording)


def _resolved(context: AppContext, request: OverrideRequest) -> tuple[int, str, str | None]:
    article = reports.stored_article(context.ledger, request.id, request.source)
    if article.state not in REPROCESSED:
        raise NangdokError(f"The latest revision of {article.id!r} is {article.state}. Submit it again first.")
    script = publishing.stored_script(context, article.source, article.id) or Script()
    names = {
        name: sentence.source
        for number, sentence in enumerate((script.headline, *script.sentences))
        if sentence
        for name in (_spaced(sentence.text), _spaced(sentence.source), str(number))
    }
    # A sentence that a revision has taken away may still have its override.
    names |= {_spaced(each): each for each in overrides.wordings(context.ledger, [article.key]).get(article.key, ())}
    if (wanted := _spaced(request.sentence)) not in names:
        raise NangdokError(f"The script has no sentence {wanted!r}. `nangdok show` numbers them.")
    return article.key, names[wanted], None if request.wording is None else _checked(request.wording)


def _spaced(text: str) -> str:
    return " ".join(text.split())


def _checked(wording: str) -> str:
    wording = _spaced(wording)
    if not (wording.isprintable() and 0 < len(wording) <= LONGEST_WORDING):
        raise NangdokError(f"A wording must be from 1 to {LONGEST_WORDING:,} printable characters.")
    return wording
