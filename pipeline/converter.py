"""The steps, as functions from scripts to scripts. Every caller goes through these, and so through the guards."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from pipeline.desk.dictionary import NO_DICTIONARY, Dictionary
from pipeline.edits import Engine, Flag, Guard, Proposal, Step, apply, vet
from pipeline.script import Removal, Script, Sentence


class NoProseError(ValueError):
    """The article has nothing that a Korean voice could read as a story."""


def prepare(
    title: str, body: str, steps: Collection[Step] = (Step.CLEAN, Step.SPLIT), dictionary: Dictionary = NO_DICTIONARY
) -> Script:
    """Clean and split an article."""
    from pipeline.split import split

    script = _cleaned(title, body, dictionary) if Step.CLEAN in steps else _whole(title, title, body)
    if Step.SPLIT not in steps:
        return script
    pieces = (piece for whole in script.sentences for piece in split(whole.text))
    return replace(script, sentences=tuple(Sentence(source=p.text, text=p.text, paragraph=p.paragraph) for p in pieces))


def revise(
    scripts: Sequence[Script], step: Step, engine: Engine, dictionary: Dictionary = NO_DICTIONARY
) -> list[Script]:
    """Run `correct` or `restyle`. The engine sees the sentences of all the scripts as one batch."""
    guard = guard_of(step)
    proposals = iter(engine.propose([sentence.text for script in scripts for sentence in script.sentences]))

    def revised(sentence: Sentence, proposal: Proposal) -> Sentence:
        proposal = dictionary.overrule(sentence.text, vet(sentence.text, proposal, guard), step)
        return _edited(sentence, proposal, text=apply(sentence.text, proposal.edits), speech=None)

    return [
        replace(
            script,
            headline=script.headline and revised(script.headline, _for_headline(script.headline.text, step)),
            sentences=tuple(revised(sentence, next(proposals)) for sentence in script.sentences),
            models={**script.models, step: engine.version},
            dictionary=_versions(script, dictionary),
        )
        for script in scripts
    ]


def speak(script: Script, dictionary: Dictionary = NO_DICTIONARY) -> Script:
    """Run `speak`, on the headline too."""

    def spoken(sentence: Sentence) -> Sentence:
        proposal = dictionary.speak(sentence.text)
        return _edited(sentence, proposal, text=sentence.text, speech=apply(sentence.text, proposal.edits))

    return replace(
        script,
        headline=script.headline and spoken(script.headline),
        sentences=tuple(map(spoken, script.sentences)),
        dictionary=_versions(script, dictionary),
    )


def convert(
    bodies: Sequence[str],
    steps: Collection[Step],
    engines: Mapping[Step, Engine],
    dictionary: Dictionary = NO_DICTIONARY,
) -> list[Script]:
    """Run the chosen steps as a filter: a body without Korean prose passes through uncleaned, with a flag."""
    scripts = [_prepare_anything(body, steps, dictionary) for body in bodies]
    for step in (Step.CORRECT, Step.RESTYLE):
        if step in steps:
            scripts = revise(scripts, step, engines[step], dictionary)
    return [speak(script, dictionary) for script in scripts] if Step.SPEAK in steps else scripts


def guard_of(step: Step) -> Guard:
    if step is Step.CORRECT:
        from pipeline.correct.guard import guard

        return guard
    from pipeline import restyle

    return restyle.guard


def _for_headline(text: str, step: Step) -> Proposal:
    """No model sees a headline, whose clipped grammar it would take for mistakes."""
    if step is not Step.RESTYLE:
        return Proposal()
    from pipeline.restyle import restyle_headline

    return restyle_headline(text)


def _whole(title: str, headline: str, body: str) -> Script:
    """A script whose body is one sentence."""
    return Script(
        title=title,
        headline=Sentence(source=headline, text=headline) if headline else None,
        sentences=(Sentence(source=body, text=body),) if body.strip() else (),
    )


def _cleaned(title: str, body: str, dictionary: Dictionary) -> Script:
    from pipeline.clean import clean, clean_title, has_korean_prose

    text, removed = body, []
    for find in (dictionary.furniture_in, lambda rest: clean(rest, title).edits):
        edits = find(text)
        taken = ((text[edit.start : edit.end].strip(), edit.reason) for edit in edits if not edit.replacement.strip())
        removed += [Removal(text=words, reason=reason) for words, reason in taken if any(map(str.isalnum, words))]
        text = apply(text, edits)
    if not has_korean_prose(text):
        raise NoProseError(
            "no Korean prose is left once captions, bylines and the like are removed"
            if has_korean_prose(body)
            else "the body has no Korean prose"
        )
    script = _whole(title, clean_title(title), text.strip())
    return replace(script, removed=tuple(removed), dictionary=dictionary.version)


def _versions(script: Script, dictionary: Dictionary) -> str | None:
    versions = *(script.dictionary or "").split("+"), dictionary.version
    return "+".join(dict.fromkeys(filter(None, versions))) or None


def _prepare_anything(body: str, steps: Collection[Step], dictionary: Dictionary) -> Script:
    try:
        return prepare("", body, steps, dictionary)
    except NoProseError:
        script = prepare("", body, set(steps) - {Step.CLEAN})
        flagged = (replace(s, flags=(Flag(Step.CLEAN, "no-korean-prose", s.source),)) for s in script.sentences)
        return replace(script, sentences=tuple(flagged))


def _edited(sentence: Sentence, proposal: Proposal, text: str, speech: str | None) -> Sentence:
    return Sentence(
        source=sentence.source,
        text=text,
        speech=speech,
        paragraph=sentence.paragraph,
        edits=(*sentence.edits, *proposal.edits),
        flags=(*sentence.flags, *proposal.flags),
    )
