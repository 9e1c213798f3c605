"""The large corrector as an engine of the `correct` step."""

from collections.abc import Sequence
from pathlib import Path

from pipeline.correct.large.decisions import decide, questions
from pipeline.correct.large.folder import KIND, read_details
from pipeline.correct.large.likelihood import Likelihood
from pipeline.correct.large.reader import Reader
from pipeline.correct.large.runtime import load_base
from pipeline.correct.large.storage import load_network
from pipeline.correct.tagger import SHIPPED, Tagger
from pipeline.edits import Proposal
from pipeline.facts import Facts
from pipeline.models.description import read_description


class LargeCorrector:
    """The tagger suggests, the network reads each sentence, and the pretrained model weighs the edits in question."""

    def __init__(self, folder: Path, base: str | None = None) -> None:
        self._tagger = Tagger(SHIPPED)
        self.version = f"{self._tagger.version}+{read_description(folder, KIND).version}"
        details = read_details(folder)
        tokenizer, model = load_base(base or details.base)
        self._reader = Reader(tokenizer, load_network(folder, model), details.tags)
        self._likelihood = Likelihood(tokenizer, model)

    def propose(self, sentences: Sequence[str], facts: Sequence[Facts] | None = None) -> list[Proposal]:
        suggestions = self._tagger.suggestions(sentences, facts)
        cases = list(zip(sentences, suggestions, self._reader.read(sentences), strict=True))
        asked = [list(questions(*case)) for case in cases]
        edits = [(text, question.edit) for text, each in zip(sentences, asked, strict=True) for question in each]
        gains = iter(self._likelihood.gains(edits))
        answers = [[(question, next(gains)) for question in each] for each in asked]
        return [decide(*case, each) for case, each in zip(cases, answers, strict=True)]
