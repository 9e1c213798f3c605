"""The large corrector as an engine of the `correct` step."""

from collections.abc import Sequence
from pathlib import Path

from safetensors.numpy import load_file

from pipeline.correct.large.candidates import Case, find_cases
from pipeline.correct.large.decisions import decide, ruling_on
from pipeline.correct.large.evidence import evidence_on
from pipeline.correct.large.folder import JUDGE, JUDGE_NAME, KIND, read_details
from pipeline.correct.large.likelihood import Likelihood
from pipeline.correct.large.reader import Reader
from pipeline.correct.large.runtime import load_base
from pipeline.correct.large.storage import load_network
from pipeline.correct.tagger import SHIPPED, Tagger
from pipeline.correct.tagger.candidates import Candidate
from pipeline.correct.tagger.rerankers import Reranker
from pipeline.correct.tagger.taught import read_taught
from pipeline.edits import Proposal
from pipeline.facts import Facts, for_each
from pipeline.models.description import read_description


class LargeCorrector:
    """Two networks suggest rewritings, a judge chooses, and the pretrained model checks those that can be heard."""

    def __init__(self, folder: Path, base: str | None = None) -> None:
        self._tagger = Tagger(SHIPPED)
        self.version = f"{self._tagger.version}+{read_description(folder, KIND).version}"
        details = read_details(folder)
        tokenizer, model = load_base(base or details.base)
        self._reader = Reader(tokenizer, load_network(folder, model), details.tags)
        self._likelihood = Likelihood(tokenizer, model)
        self._judge = Reranker.named(JUDGE_NAME, load_file(folder / JUDGE)) if (folder / JUDGE).exists() else None
        self._taught = read_taught(folder)

    def propose(self, sentences: Sequence[str], facts: Sequence[Facts] | None = None) -> list[Proposal]:
        known = [each for _, each in for_each(sentences, facts)]
        cases = find_cases(self._tagger, sentences, self._reader.read(sentences))
        rulings = [
            ruling_on(case, weighed, known[case.spot.number], self._taught)
            for case, weighed in zip(cases, self._weighed(cases), strict=True)
        ]
        asked = [ruling for ruling in rulings if ruling.needs_a_gain]
        gains = self._likelihood.gains([(ruling.spot.sentence, ruling.edit) for ruling in asked])
        return decide(len(sentences), rulings, dict(zip(asked, gains, strict=True)))

    def _weighed(self, cases: Sequence[Case]) -> list[Sequence[Candidate]]:
        """A model that was never calibrated has only its network's chances."""
        if self._judge is None:
            return [case.spot.candidates for case in cases]
        evidence = evidence_on(self._tagger.lexicon, cases)
        return [self._judge.weigh(case.spot, each) for case, each in zip(cases, evidence, strict=True)]
