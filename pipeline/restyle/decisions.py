"""The default treatment of each style token."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from pipeline.facts import NO_FACTS, Facts
from pipeline.korean.sentence_endings import has_stop
from pipeline.restyle.endings import is_polite, polite
from pipeline.restyle.parentheses.context import REACH
from pipeline.restyle.parentheses.figures import FIGURE, FIGURE_AFTER
from pipeline.restyle.parentheses.placement import placed
from pipeline.restyle.parentheses.relations import SHIPPED
from pipeline.restyle.parentheses.rules import treatment_of
from pipeline.restyle.parentheses.series import contexts
from pipeline.restyle.print_endings import completed
from pipeline.restyle.reported import reported_places
from pipeline.restyle.tokens import LastWord, Parenthesis, StyleToken, without_parentheses
from pipeline.restyle.treatments import Action, Treatment

_STOP = re.compile(r" ?(?:([.?!])|[.…]{1,6}) ?")
# How far back a question word may stand from the ending that it explains.
_QUESTION_REACH = 200
# In letters
_LONGEST_IN_PLACE = 11


def decide(
    text: str,
    tokens: Sequence[StyleToken],
    facts: Facts = NO_FACTS,
    *,
    keep_margin_of_error: bool = True,
    model: Path = SHIPPED,
    nested: bool = False,
) -> list[Treatment]:
    """Return one treatment for each token, in their order. `nested` says that the text is a parenthesis's own."""
    if len(tokens) == 1 and isinstance(tokens[0], LastWord):
        return [_ending(text, tokens[0], facts, nested)]  # five sentences in six
    word = next((token for token in tokens if isinstance(token, LastWord)), None)
    ending = _ending(text, word, facts, nested) if word else Treatment(Action.REWORD, "ending")
    found = [token for token in tokens if isinstance(token, Parenthesis)]
    is_sentence = is_polite(ending.words) or has_stop(without_parentheses(text))
    takes_follow_up = is_sentence and not (nested or facts.is_headline)
    described = contexts(text, found, facts, model, takes_follow_up=takes_follow_up)
    treatments = {ctx.token: treatment_of(ctx, keep_margin_of_error) for ctx in described}
    treatments |= placed(described, treatments)
    for ctx in described:
        ctx.series.clear()  # Each is in its own series, and that cycle would keep the whole article in memory.
    treatments |= _kept_apart(treatments)
    trailing = {token: each for token, each in treatments.items() if word and token.start >= word.end}
    if word and any(each.action in (Action.UNWRAP, Action.JOIN) for each in trailing.values()):
        # The sentence goes on inside the parenthesis, and has its ending there: 있다(고 한다).
        ending = replace(ending, words=text[word.start : word.end])
    apposed = [token for token, each in trailing.items() if each.action is Action.APPOSE]
    if word and apposed and ending.words == f"{text[word.start : word.end]}입니다":
        # The copula that print left out goes after the note: 섭씨 20도(화씨 68도).
        ending = replace(ending, words=text[word.start : word.end])
        treatments[apposed[-1]] = replace(trailing[apposed[-1]], words=f"{trailing[apposed[-1]].words}입니다")
    return [treatments[token] if isinstance(token, Parenthesis) else ending for token in tokens]


def _kept_apart(treatments: Mapping[Parenthesis, Treatment]) -> dict[Parenthesis, Treatment]:
    """Figures for words that are alike stay in place: afterwards, nothing would say which is which."""
    later = {
        token: each.follow_up for token, each in treatments.items() if each.follow_up and each.reason == FIGURE_AFTER
    }
    topics = Counter(each.topic for each in set(later.values()))
    alike = (token for token, each in later.items() if each.topic and topics[each.topic] > 1)
    return {
        token: Treatment(Action.ATTACH, FIGURE, token.content)
        for token in alike
        if len(token.content) <= _LONGEST_IN_PLACE
    }


def _calls_reporter(word: str, facts: Facts) -> bool:
    """An anchor's 오다운 기자. is a call if someone answers it, or a question follows."""
    if word not in ("기자", "특파원", "캐스터") or not (following := facts.article.texts.get(facts.place + 1)):
        return False
    return following.startswith(("네,", "네.", "네 ")) or following.endswith("?")


def _ending(text: str, token: LastWord, facts: Facts, nested: bool) -> Treatment:
    before, word = text[max(token.start - _QUESTION_REACH, 0) : token.start], text[token.start : token.end]
    after = text[token.end : token.end + REACH]
    after = after if after == "." else without_parentheses(after)
    said = polite(before, word, after)
    if said != word and word.endswith("다") and after == "?":
        said = f"{word}고요" if said.endswith("니다") and not said.endswith("입니다") else word  # a claim in doubt
    is_reported = facts.place in reported_places(facts.article)
    if _calls_reporter(word, facts):
        return Treatment(Action.REWORD, "ending", word)
    if said == word and not nested and not is_polite(word) and (stop := _STOP.fullmatch(after)):
        said = completed(without_parentheses(before), word, stop[1] or "…") or word
        said = said if text.startswith(".", token.end) else said.removesuffix("?")
        is_command = word.endswith(("라", "자")) and said.endswith(("십시오", "시다"))
        return Treatment(Action.REWORD, "print-ending", word if is_reported and is_command else said)
    return Treatment(Action.REWORD, "ending", word if is_reported else said)
