"""What kind of change an edit is, judged from its letters and never from the reason that it gives."""

import re
from dataclasses import dataclass
from functools import cached_property

from pipeline.correct.analysis import Change
from pipeline.correct.names import word_start
from pipeline.correct.repetition import noun_at
from pipeline.correct.rules.misspellings import respell
from pipeline.draft import narrowed
from pipeline.edits import Edit, apply
from pipeline.facts import Facts
from pipeline.korean.particles import particle_at
from pipeline.korean.sounds import distance, has_impossible_syllable, sound_alike

_WITH_A_PARTICLE = re.compile("[가-힣][은는이가을를] $")


@dataclass(frozen=True)
class Respelling:
    text: str
    edit: Edit
    """Cut down to the letters that it changes."""
    facts: Facts

    @classmethod
    def of(cls, text: str, edit: Edit, facts: Facts) -> "Respelling | None":
        """None if the edit changes nothing."""
        change = narrowed(text, edit)
        return cls(text, change, facts) if change else None

    def seen(self, neighbours: int) -> Change:
        return Change.within(self.text, self.edit.start, self.edit.end, self.edit.replacement, neighbours)

    @cached_property
    def word(self) -> Change:
        return self.seen(neighbours=0)

    @cached_property
    def phrase(self) -> Change:
        return self.seen(neighbours=1)

    @cached_property
    def kiwi_gain(self) -> float:
        """How much likelier Kiwi finds the changed word among two more to each side, in nats."""
        return self.seen(neighbours=2).gain

    @cached_property
    def mended_noun(self) -> str:
        """The changed word without its particles."""
        return noun_at(self.word.after, word_start(self.word.after, len(self.word.left)))

    @cached_property
    def makes_a_noun(self) -> bool:
        return any(morpheme.tag in ("NNG", "NNP", "XR") for morpheme in self.phrase.new_morphemes())

    @cached_property
    def keys(self) -> int:
        return distance(self.word.old, self.word.new)

    @cached_property
    def is_garbled(self) -> bool:
        """The old letters hold a syllable that Korean words do not use."""
        return has_impossible_syllable(self.word.old)

    @cached_property
    def is_spacing(self) -> bool:
        return self.word.old.replace(" ", "") == self.word.new.replace(" ", "")

    @cached_property
    def is_listed(self) -> bool:
        clause = self.seen(neighbours=6)
        return any(apply(clause.before, [edit]) == clause.after for edit in respell(clause.before))

    @cached_property
    def is_agreement(self) -> bool:
        """One form of a particle gives way to the other."""
        word, position = self.word, len(self.word.left)
        old, new = particle_at(word.before, position), particle_at(word.after, position)
        if not (word.left and old and new and old.pair == new.pair):
            return False
        return word.before[position + len(old.form) :] == word.after[position + len(new.form) :]

    @cached_property
    def drops_a_repeat(self) -> bool:
        old, edit = self.word.old, self.edit
        return not edit.replacement and (self.text.endswith(old, 0, edit.start) or self.text.startswith(old, edit.end))

    @cached_property
    def drops_a_doubled_word(self) -> bool:
        """Whole words are doubled, particles and all, so no figure is lost with them: 2부에서는 2부에서는."""
        return self.drops_a_repeat and bool(_WITH_A_PARTICLE.search(self.word.old))

    @cached_property
    def is_repeated(self) -> bool:
        """The article has these very letters twice or more, from the start of their word."""
        start, end = word_start(self.text, self.edit.start), self.edit.end
        # Where letters would be added, what follows is needed to show that they are missing again.
        written = self.text[start : max(end if self.word.old else end + 2, start + 2)]
        return len(self.facts.article.places(written, in_compounds=True)) > 1

    @cached_property
    def is_past_of_a_verb(self) -> bool:
        """Models take a rare verb for a slip of a common one, and no dictionary of words lists its contractions."""
        morphemes = self.phrase.old_morphemes()
        if [each.tag[:2] for each in morphemes] not in (["VV", "EP"], ["VA", "EP"]):
            return False
        verb, tense = morphemes
        opens_the_word = not self.phrase.before[verb.start - 1 : verb.start].isalnum()
        return opens_the_word and verb.is_known and tense.form in ("았", "었")

    @property
    def is_free(self) -> bool:
        """Letters change, and the change is not a listed one, a particle made to agree or a doubled phrase dropped."""
        drops_a_phrase = self.drops_a_doubled_word or (self.word.old.count(" ") > 2 and self.drops_a_repeat)
        return not (self.is_spacing or self.is_agreement or drops_a_phrase or self.is_listed)

    @cached_property
    def is_audible(self) -> bool:
        """A free change that a listener would hear."""
        return self.is_free and not sound_alike(self.word.before, self.word.after)
