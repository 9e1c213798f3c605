"""An editor's own wording for a sentence."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from pipeline.differences import word_edits
from pipeline.edits import Edit, Step, apply
from pipeline.script import Script, Sentence

# Spacing and punctuation are left out, but not what gives a number its value: -3.5%, 2~3, 1/2.
_MEANINGFUL = re.compile(r"[^\W_]|(?<=\d)[.:/](?=\d)|[-+−▲△▼▽~∼](?=\s*\d)|[%$€£¥₩]")


def key_of(sentence: str) -> str:
    """What an override knows its sentence by."""
    return "".join(_MEANINGFUL.findall(sentence))


def overridden(script: Script, wordings: Mapping[str, str]) -> Script:
    """Give each sentence that has a wording that wording, in place of all that correcting and restyling did."""
    by_key = {key_of(sentence): wording for sentence, wording in wordings.items()}

    def worded(sentence: Sentence) -> Sentence:
        if (wording := by_key.get(key_of(sentence.source))) is None:
            return sentence
        edit = Edit(0, len(sentence.source), wording, Step.RESTYLE, "override")
        return replace(sentence, text=wording, edits=(edit,), flags=())

    if not wordings:
        return script
    return replace(
        script, headline=script.headline and worded(script.headline), sentences=tuple(map(worded, script.sentences))
    )


def unmatched(script: Script, overridden_sentences: Iterable[str]) -> list[str]:
    """Those of the sentences that the script no longer has."""
    present = {key_of(sentence.source) for sentence in (script.headline, *script.sentences) if sentence}
    return [sentence for sentence in overridden_sentences if key_of(sentence) not in present]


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
