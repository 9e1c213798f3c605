"""A portal's machine-made summary: sentences copied from the story, above a note or the page's font sample."""

from collections.abc import Iterator

from pipeline.clean.guard import Reason, letters_and_digits
from pipeline.clean.lines import lines_of
from pipeline.edits import Edit
from pipeline.korean.sentence_endings import has_stop
from pipeline.korean.sentences import sentence_spans

SUMMARY_ENDS = ("이 글자크기로 변경됩니다", "자동 요약된", "자동 요약한", "AI가 요약한")
LONGEST_SUMMARY = 1000


def copied_sentences(text: str) -> Iterator[Edit]:
    """A sentence of the summary goes only if the story has it too."""
    end = max(text.find(words, 0, LONGEST_SUMMARY) for words in SUMMARY_ENDS)
    if end <= 0:
        return
    story = letters_and_digits(text[end:])
    for line in lines_of(text[:end]):
        for span in sentence_spans(line.text):
            sentence = line.part(*span)
            if has_stop(sentence.text) and letters_and_digits(sentence.text) in story:
                yield sentence.removal(Reason.SUMMARY)
