"""An editor's own wording for a sentence."""

from collections.abc import Mapping
from dataclasses import replace

from pipeline.differences import word_edits
from pipeline.edits import Edit, Step, apply
from pipeline.script import Script, Sentence


def overridden(script: Script, wordings: Mapping[str, str]) -> Script:
    """Give each sentence whose source is a key that wording, in place of all that correcting and restyling did."""

    def worded(sentence: Sentence) -> Sentence:
        if (wording := wordings.get(sentence.source)) is None:
            return sentence
        edit = Edit(0, len(sentence.source), wording, Step.RESTYLE, "override")
        return replace(sentence, text=wording, edits=(edit,), flags=())

    return replace(
        script, headline=script.headline and worded(script.headline), sentences=tuple(map(worded, script.sentences))
    )


def as_corrected(sentence: Sentence, wording: str) -> str:
    """What `correct` should have made of a sentence, in article style, given the editor's wording on air.

    The editor's changes to the machine's text are carried back, where they touch words that restyling left alone.
    """
    corrected = " ".join(apply(sentence.source, (e for e in sentence.edits if e.step is Step.CORRECT)).split())
    text, padded = " ".join(sentence.text.split()), f" {corrected} "
    for start, end, words in sorted(word_edits(text, wording)):
        if padded.count(old := f" {text[start:end]} ") == 1:
            padded = padded.replace(old, f" {words} ")
    return " ".join(padded.split())
