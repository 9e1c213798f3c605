"""What real writers get wrong, and how often, learnt from real corrections."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

from rapidfuzz.distance import Levenshtein

from pipeline.differences import word_edits
from training.noise.keystrokes import keys_of
from training.noise.rewrites import WORD_EDGE, Rewrite, RewriteIndex
from training.noise.slips import HANGUL_RUN, Noise, Slip
from training.noise.spacing import may_join, may_split
from training.pairs import Pair

PUNCTUATION = ".,?!'\"‘’“”()"
# Added to the count of chances, so that a word seen once, and wrong that once, does not get a rate of 1.
PRIOR_CHANCES = 20


def learn_habits(pairs: Iterable[Pair]) -> list[Rewrite]:
    """Return each mistake in the pairs, with how often it was made where it could have been."""
    pairs = list(pairs)
    vocabulary = {word for pair in pairs for word in HANGUL_RUN.findall(pair.right)}
    made = Counter(habit for pair in pairs for habit in _mistakes(pair, vocabulary))
    index = RewriteIndex(made)
    chances = Counter(habit for pair in pairs for _, habit in index.places(pair.right))
    return [replace(habit, rate=count / (chances[habit] + PRIOR_CHANCES)) for habit, count in made.items()]


def _mistakes(pair: Pair, vocabulary: set[str]) -> Iterator[Rewrite]:
    written = " ".join(pair.wrong.split())
    for start, end, corrected in sorted(word_edits(written, pair.right)):
        match [[word.strip(PUNCTUATION) for word in text.split()] for text in (written[start:end], corrected)]:
            case [joined], [left, word] if joined == left + word and HANGUL_RUN.fullmatch(word):
                # 두 명 is joined for the sake of 두, and 갔을 때 for the sake of 때.
                if len(left) == 1 < len(word):
                    yield Rewrite(f"{left} ", (left,), before=WORD_EDGE)
                yield Rewrite(f" {word}", (word,), after=WORD_EDGE)
            case [head, tail], [word] if word == head + tail and HANGUL_RUN.fullmatch(tail):
                yield Rewrite(tail, (f" {tail}",), before=r"\S", after=WORD_EDGE)
            case [misspelt], [word] if misspelt not in vocabulary and _is_misspelling(misspelt, word):
                yield Rewrite(word, (misspelt,), before=WORD_EDGE, after=WORD_EDGE)


def _is_misspelling(wrong: str, right: str) -> bool:
    """Tell a slip from a change of wording, which editors make too."""
    if not (HANGUL_RUN.fullmatch(wrong) and HANGUL_RUN.fullmatch(right)):
        return False
    return Levenshtein.distance(keys_of(wrong), keys_of(right)) <= (2 if len(wrong) == len(right) else 1)


def habitual(habits: Iterable[Rewrite]) -> Noise:
    """Make the noise that repeats these mistakes in proportion to their rates."""
    index = RewriteIndex(habits)

    def noise(sentence: str, random: Random) -> Slip | None:
        places = list(index.places(sentence))
        for start, habit in random.choices(places, [habit.rate for _, habit in places], k=2) if places else ():
            if _is_wrong_here(habit, sentence, start):
                return habit.slip(start, random)
        return None

    return noise


def _is_wrong_here(habit: Rewrite, sentence: str, start: int) -> bool:
    """Editors also change spacings that are permitted, and the 가 of 국가 is no particle."""
    if " " in habit.text:
        return may_join(sentence, start + habit.text.index(" "))
    return not habit.others[0].startswith(" ") or may_split(sentence, start)
