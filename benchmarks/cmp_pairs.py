"""Rebuild model-labelled `article TAB broadcast` pairs from their labels and the corpus.

    python benchmarks/cmp_pairs.py open_news.txt.xz gov_press.txt.xz essays.txt.xz kowiki.txt.xz > labelled.tsv

The sentences are other people's, so `cmp_labels.tsv` has only a digest of each. Its head explains the labels.
Those 2,000 are scored. `--labels benchmarks/cmp_pretraining_labels.tsv` gives the ones that are only learnt from.
"""

import argparse
import hashlib
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from pipeline.agreement import last_syllable
from pipeline.korean.particles import particle_at
from training.noise.shards import read_sentences

LABELS = Path(__file__).with_name("cmp_labels.tsv")

_PARENTHESIS = re.compile(r"\(([^()]*)\)")
_LABEL = re.compile(r"([-acswumf])(\d?)(?::(.+))?")
_WORD_FOLLOWS = re.compile(r" (?!등|중|[은는이가을를와과도] )[^\s(]")
_LEADS = {"a": " ", "c": ", ", "s": ", ", "w": ", 한화 "}


def digest(sentence: str) -> str:
    return hashlib.sha256(sentence.encode()).hexdigest()[:12]


def broadcast(sentence: str, dropped: int, ending: str, labels: Sequence[str]) -> str:
    """`ending` takes the place of the last `dropped` letters."""
    first, *rest = _PARENTHESIS.split(sentence)
    said, follow_ups = first, []
    for content, after, label in zip(rest[::2], rest[1::2], labels, strict=True):
        match = _LABEL.fullmatch(label)
        if not match:
            raise ValueError(f"{label!r} is not a label")
        action, words = match[1], match[3] or content.strip()
        follow_ups += [words] * (action == "f")
        said = _treated(said, action, words, int(match[2] or 1), after)
        if action != "u" and (particle := particle_at(after, 0)):
            after = particle.after(last_syllable(said.rstrip("'\"’”")) or "가") + after[len(particle.form) :]
        said += after
    end = len(said) - 1
    return " ".join([*(said[: end - dropped] + ending + said[end:]).split(), *follow_ups])


def _treated(said: str, action: str, words: str, passed: int, after: str) -> str:
    if action == "u":
        return said + words
    said = said.rstrip()
    if action == "m":
        earlier = said.split(" ")
        return " ".join([*earlier[:-passed], words, *earlier[-passed:]])
    if action in "-f":
        return said
    return said + _LEADS[action] * bool(said) + words + "," * bool(action == "s" and _WORD_FOLLOWS.match(after))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path, nargs="+", help="text files with a sentence on each line")
    parser.add_argument("--labels", type=Path, default=LABELS)
    options = parser.parse_args()
    lines = options.labels.read_text(encoding="utf-8").splitlines()
    rows = {key: rest for key, *rest in (line.split("\t") for line in lines if not line.startswith("#"))}
    sentences = (" ".join(line.split()) for line in read_sentences(options.corpus))
    found = {key: sentence for sentence in sentences if (key := digest(sentence)) in rows}
    if len(found) < len(rows):
        sys.exit(f"{len(rows) - len(found):,} of the {len(rows):,} labelled sentences are not in these files.")
    for key, (dropped, ending, *labels) in rows.items():
        print(found[key], broadcast(found[key], int(dropped), ending, labels), sep="\t")


if __name__ == "__main__":
    main()
