"""Taking in editors' wordings, and giving them out as training pairs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from pipeline import converter
from pipeline.desk.dictionary import SlowPatternError
from pipeline.desk.overrides import as_corrected, key_of, unmatched
from pipeline.edits import Step
from pipeline.script import Script
from training.pairs import Pair
from workers.articles import publishing, submission
from workers.context import AppContext
from workers.dictionaries.sheets import read_sheet
from workers.errors import NangdokError
from workers.ledger import holds, overrides, reports
from workers.ledger.database import Row, Transaction
from workers.model_registry import MODEL_STEPS

COLUMNS = {
    "id": ("id", "아이디", "기사id", "기사번호"),
    "sentence": ("sentence", "number", "문장", "문장번호", "원문"),
    "wording": ("wording", "text", "문구", "수정", "고친문장"),
    "source": ("source", "출처"),
}
LONGEST_WORDING = 2000
# A revised sentence shares at least this much of its letters with what it was.
SAME_SENTENCE_LIKENESS = 0.5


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
    changes: list[overrides.Change] = []
    for request in requests:
        try:
            changes += _resolved(context, request)
        except NangdokError as error:
            raise NangdokError(f"{request.origin}{error}") from None
    if not changes:
        raise NangdokError("No row has a wording. The columns are id, sentence and wording.")

    def change(tx: Transaction) -> set[int]:
        overrides.put(tx, changes)
        holds.end_override_holds(tx, keys := {key for key, _, _ in changes})
        return keys

    return submission.convert_again(context, "reprocess", change)


def training_pairs(context: AppContext, step: Step) -> Iterator[Pair]:
    """Split each override into what `correct` should have done, and what `restyle` should have done after it."""
    rows = overrides.every(context.ledger)
    engines = {each: context.models.engine(each) for each in MODEL_STEPS}
    scripts = converter.convert([row.sentence for row in rows], MODEL_STEPS, engines, context.dictionaries.current())
    for row, script in zip(rows, scripts, strict=True):
        corrected = as_corrected(script.sentences[0], row.wording)
        yield Pair(_spaced(row.sentence), corrected) if step is Step.CORRECT else Pair(corrected, row.wording)


def script_of(context: AppContext, article: Row) -> Script:
    """The script on air or, for an article that has none, the sentences of its latest text."""
    if article.has_script and (script := publishing.stored_script(context, article.source, article.id)):
        return script
    try:
        return converter.prepare(article.title, article.body, dictionary=context.dictionaries.current())
    except (converter.NoProseError, SlowPatternError):
        return Script(title=article.title)


def stale_overrides(context: AppContext, article: Row, script: Script) -> dict[str, str]:
    """The wordings whose sentence the script no longer has."""
    wordings = overrides.wordings(context.ledger, [article.key]).get(article.key, {})
    return {sentence: wordings[sentence] for sentence in unmatched(script, wordings)}


def _resolved(context: AppContext, request: OverrideRequest) -> list[overrides.Change]:
    """The change that is asked for, after the removal of each override that it takes the place of."""
    article = reports.article(context.ledger, request.id, request.source)
    script = script_of(context, article)
    sentences = [(number, each) for number, each in enumerate((script.headline, *script.sentences)) if each]
    names = {
        name: sentence.source
        for number, sentence in sentences
        for name in (_spaced(sentence.text), _spaced(sentence.source), str(number))
    }
    earlier = overrides.wordings(context.ledger, [article.key]).get(article.key, {})
    stale = unmatched(script, earlier)
    if request.wording is None:
        names = {_spaced(each): each for each in earlier} | names
    if (source := names.get(_spaced(request.sentence))) is None:
        raise NangdokError(f"The script has no sentence {_spaced(request.sentence)!r}. `nangdok show` numbers them.")

    sources = [sentence.source for _, sentence in sentences]
    replaced = [each for each in earlier if key_of(each) == key_of(source)]
    if request.wording is None:
        return [(article.key, each, None) for each in (source, *replaced)]
    replaced += (each for each in stale if get_close_matches(each, sources, 1, SAME_SENTENCE_LIKENESS) == [source])
    return [*((article.key, each, None) for each in replaced), (article.key, source, _checked(request.wording))]


def _spaced(text: str) -> str:
    return " ".join(text.split())


def _checked(wording: str) -> str:
    wording = _spaced(wording)
    if not (wording.isprintable() and 0 < len(wording) <= LONGEST_WORDING):
        raise NangdokError(f"A wording must be from 1 to {LONGEST_WORDING:,} printable characters.")
    return wording
