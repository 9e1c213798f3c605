"""Pauses for the ear: around direct quotations, and where a newsreader would breathe in a long sentence.

They are commas in `speech`, which every engine obeys. SSML also gets a timed break at each.
"""

import re
from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from operator import attrgetter

from pipeline.edits import Edit, Proposal, Step
from pipeline.korean.hangul import IN_L, IN_N, IN_N_OR_L, PAST, final_of
from pipeline.korean.morphemes import morphemes
from pipeline.korean.quotes import quotations
from pipeline.tables import words

QUOTATION_BREAK = '<break time="250ms"/>'
BREATH_BREAK = '<break time="150ms"/>'

# Lengths are in written characters, of which a newsreader says about seven in a second.
_LONGEST_BREATH = 48
_SHORTEST_QUOTATION = 10

_REPORTS = re.compile(r"(?:이?라)?(?:(?P<goes_on>며|면서도?)|고[도는]?|는|거나)(?= )| |$")
# What an adverb, a determiner or a genitive opens is not over yet.
_LEANS_ON_NEXT = re.compile(r"(?:(?<![가-힣])(?:이른바|소위|그|이|및|등|더|안|못)|[의과와])$")
# The ends of clauses, strongest first. Each is an ending that no noun has, or has it only after a verb's stem.
_CLAUSE_ENDS = (
    f"(?:{PAST}|[있없])(?:으나|지만)|[하되이않겠많높같렵쉽좋크르]지만|따르면",
    f"(?:{PAST}|[있없])(?:고|으며|으므로)|(?:[중것]|예정|계획|상[황태])이[고며]|[가-힣]는데도?|[하되]므로"
    f"|[가-힣]{{2}}하되|(?:{IN_N}|는) (?:가운데|반면|만큼|데다)|는 한편|기 때문에",
    f"[가-힣](?<![스꾸다라])(?<! 울)며|면서(?<![다라]면서)도?|(?:{PAST}|[있없])다가"
    f"|[가-힣]{{2}}(?:[하되]면|하자|해도|하더라도|하듯)"
    f"|[다라]면|(?<![가-힣])아니라|{IN_N} 데 이어|{IN_L} 경우|[함됨짐]에 따라|[함됨]으로써|다 보니|에도 불구하고"
    "|(?:기 위|[과와] 관련|에 대)해서는",
    f"[가-힣]{{2}}(?:[하되]|시키)고|기 위해서?|[과와] 관련해서?|{IN_N}(?<![년분간전반]) [뒤후]|{IN_L} 때",
    "[을를] (?:앞두고|계기로|바탕으로|[통위]해|[가-힣]{2}해(?<!포함해)(?<!비롯해))|에 (?:따라|대해서?|앞서)",
)
# For each group: the fewest characters on either side, and how many words after it may hold the verb that it leans on.
_SHORTEST_PHRASES = (12, 12, 13, 15, 22)
_VERB_REACH = (0, 0, 0, 3, 8)
# A weaker clause end this close before a stronger one is part of that one's clause.
_OVERSHADOWED = 24
_CLAUSE_END = re.compile(f"(?:{'|'.join(f'({ends})' for ends in _CLAUSE_ENDS)})$")
_LONGEST_CLAUSE_END = 8
# The space after a syllable that may end a clause. It is much faster to search for than the endings are.
_GAP = re.compile(
    " (?<=[고나며로만가데도서면큼다에자라뒤후어우때해는되편듯써니] )(?<![^서]는 )(?<![^문]에 )"
    "(?![ ,]|[있없싶했됐]|[등및한할안못] |$)"
)
# These endings often join two words within one noun phrase: 빠르고 안전한 길.
# The 데 of 만드는데 중요한 is a noun that the writer left attached.
_JOINS_WORDS = re.compile(f"(?<=[고해라])(?<!{PAST}고)|(?<=는데)(?<!{PAST}는데)(?<![있없]는데)")
_MAY_BE_INFLECTED = re.compile(
    f" ([가-힣]{{0,11}}(?:{IN_N_OR_L}(?<![를을만들])|[고며게해다서야어아려와지기가자면도져쳐돼]"
    "|기로|지만|는데|으나))(?![가-힣])"
)
# An auxiliary that is written apart from its verb: 구제해 줄, 입증하고 난. MeCab takes the short ones for nouns.
_AUXILIARY = re.compile(
    "(?<=[^통위대]해) (?:(?:[준줄줘온와왔간갈본볼봐둔둘낸낼]|나가) |달라|나[간갈]"
    "|(?:[주오보두놓내]|드리|나가)[고는며면기지겠었았던니])"
    "|(?<=고) (?:[난날만말본]|나[서니면]|보[니면자]) "
)
_COMPLETED = words("pipeline", "completed.txt")
# Forms of verbs that serve as postpositions or as words of time
_NO_VERBS = ("위한", "대한", "관한", "따른", "통한", "인한", "지난", "오는")
_AFTER_A_PURPOSE = tuple(words("pipeline", "after_purpose.txt"))
_DESCRIBES_SOON = re.compile(" [가-힣]{1,6} [가-힣]{0,6}(?:[한할된될던운낸]|[하되있없]는) ")
_PAUSE = re.compile(r"[,.?!…](?!\d)")
_TITLE = re.compile(r"[<〈《「『(\[][^<〈《「『(\[>〉》」』)\]]{1,100}[>〉》」』)\]]")
_PARTICLE_AFTER_QUOTATION = re.compile(r"""["”](?<=[^ ].)(?:이?라)?(?:며|면서도?|고[도는]?),?(?= )""")
_COMMA = re.compile(""",(?= (?P<quotation>(?<!['’"”], )["“'‘])?)""")


def with_pauses(text: str, proposal: Proposal) -> Proposal:
    """Add commas to the edits that speak a text, except where one of those is at work."""
    quoted = quotations(text)
    places = [place for span in quoted for place in _around_quotation(text, *span)]
    if len(text) > _LONGEST_BREATH:
        made = [edit.start for edit in proposal.edits if edit.replacement[-2:] == ", "]
        places += _breaths(text, sorted({0, *places, *made, *map(re.Match.start, _PAUSE.finditer(text))}), quoted)
    if not places:
        return proposal
    busy = {place for edit in proposal.edits for place in range(edit.start - 1, edit.end + 1)}
    commas = [Edit(place, place, ",", Step.SPEAK, "pause") for place in set(places) - busy]
    return Proposal(sorted((*proposal.edits, *commas), key=attrgetter("start")), proposal.flags)


def with_breaks(speech: str) -> str:
    """Mark the pauses of speech that is already escaped for SSML."""
    return _COMMA.sub(_with_break, _PARTICLE_AFTER_QUOTATION.sub(rf"\g<0>{QUOTATION_BREAK}", speech))


def _with_break(comma: re.Match[str]) -> str:
    if comma["quotation"]:
        return f",{QUOTATION_BREAK}"
    is_a_breath = len(comma.string) > _LONGEST_BREATH and _clause_end(comma.string, comma.start())
    return f",{BREATH_BREAK}" if is_a_breath else ","


def _around_quotation(text: str, start: int, end: int) -> Iterator[int]:
    """Before the opening mark, and after the particle if the sentence goes on to another clause."""
    report = _REPORTS.match(text, end)
    if not report or not _is_speech(text[start:end], report[0]):
        return
    before = text[max(0, start - 5) : start]
    if before.endswith(" ") and before[-2:-1].isalnum() and not _LEANS_ON_NEXT.search(before[:-1]):
        yield start - 1
    if report["goes_on"] and not _runs_on(text, report.end()):
        yield report.end()


def _is_speech(quotation: str, particle: str) -> bool:
    """Single marks set off names and terms too, so they count only before a particle that reports speech."""
    is_marked = quotation[0] in '"“' or particle.startswith(("고", "며", "면서"))
    return is_marked and len(quotation) >= _SHORTEST_QUOTATION and " " in quotation


def _breaths(text: str, pauses: list[int], quoted: list[tuple[int, int]]) -> Iterator[int]:
    """Part each long stretch between two pauses at the strongest ends of clauses that it has, the last first."""
    in_a_name: set[int] | None = None
    for start, end in pairwise([*pauses, len(text)]):
        if end - start <= _LONGEST_BREATH:
            continue
        gaps = list(map(re.Match.start, _GAP.finditer(text, start + _SHORTEST_PHRASES[0], end)))
        ranks = {place: rank for place in reversed(gaps) if (rank := _clause_end(text, place))}
        made = [start, end]
        for place in sorted(ranks, key=ranks.__getitem__):
            index, rank = bisect(made, place), ranks[place]
            left, right = place - made[index - 1], made[index] - place
            if left + right <= _LONGEST_BREATH or min(left, right) < _SHORTEST_PHRASES[rank - 1]:
                continue
            limit = place + min(right, _LONGEST_BREATH)
            if _is_overshadowed(place, limit, ranks) or _leans_on_a_verb(text[place:limit], rank):
                continue
            in_a_name = _names(text, quoted) if in_a_name is None else in_a_name
            if place not in in_a_name and (rank == 1 or not _runs_on(text, place)):
                made.insert(index, place)
                yield place


def _is_overshadowed(place: int, limit: int, ranks: dict[int, int]) -> bool:
    """Whether a stronger clause end soon follows with no pause. A breath here would be heard as the main break."""
    following = ranks.keys() & range(place + 1, min(limit, place + _OVERSHADOWED))
    return min(map(ranks.__getitem__, following), default=ranks[place]) < ranks[place]


def _leans_on_a_verb(rest: str, rank: int) -> bool:
    """Whether the first verb after a weak end describes a noun (을 통해 널리 알려진 책), or comes at once."""
    for distance, tags in enumerate(map(_verb_tags, rest.split()[: _VERB_REACH[rank - 1]])):
        if tags:
            return tags.endswith("ETM") or (distance < 2 and tags.endswith("EC"))
    return False


@lru_cache(maxsize=16384)
def _verb_tags(word: str) -> str:
    """Empty for any word but a verb. Forms in ㄹ and 다는 mostly close the whole sentence: 할 계획, 한다는 방침."""
    inflected = _MAY_BE_INFLECTED.match(f" {word}")
    tags = _tags_alone(inflected[1]) if inflected and word not in _NO_VERBS else ""
    if not inflected or not ("VV" in tags or "XSV" in tags):
        return ""
    return "VV" if final_of(inflected[1][-1]) == "ㄹ" or word.endswith("다는") else tags


def _clause_end(text: str, end: int) -> int:
    """The number, from 1, of the group of endings that has the one before `end`, or 0."""
    match = _CLAUSE_END.search(text, max(0, end - _LONGEST_CLAUSE_END), end)
    return (match and match.lastindex) or 0


def _runs_on(text: str, place: int) -> bool:
    """Whether the clause leans on the words after it, as 보면서 느낀 and 지원해 오다 do on a verb."""
    joins_words = _JOINS_WORDS.match(text, place) is not None
    if text.startswith(" 지난", place):
        return False
    if _AUXILIARY.match(text, place) or text.endswith("안심하고", 0, place):
        return True
    following = text[place + 1 : place + 2 * _LONGEST_CLAUSE_END].partition(" ")[0] if joins_words else ""
    if following.endswith(("적으로", "히")) and _follows_an_adjective(text, place):
        return True  # 성실하고 체계적으로
    word = _MAY_BE_INFLECTED.match(text, place)
    if word and word[1] in _COMPLETED:
        return True
    tags = _tags(text, *word.span(1)) if word else ""
    is_like = (
        word is not None and word[1].endswith("적인") and not text.endswith(("해", "라"), 0, place)
    )  # 신속하고 실질적인
    describes = "VA" in tags or "XSA" in tags or is_like
    if text.endswith("는데", 0, place):
        return joins_words and (describes or _takes_a_purpose(text, place))
    if any(tag in tags for tag in ("VV", "VX", "XSV")):
        return True
    if describes and text.endswith("면서도", 0, place):
        return _follows_an_adjective(text, place)  # 밝으면서도 슬픈
    return joins_words and bool(describes or _DESCRIBES_SOON.match(text, place))


def _takes_a_purpose(text: str, place: int) -> bool:
    """Whether one of the next words is one that 데 completes, as in 줄이는 데 큰 도움이."""
    following = text[place + 1 : place + 3 * _LONGEST_CLAUSE_END].split(" ")[:3]
    return any(word.startswith(_AFTER_A_PURPOSE) for word in following)


def _follows_an_adjective(text: str, place: int) -> bool:
    word = text[max(0, place - _LONGEST_CLAUSE_END) : place].rpartition(" ")[2]
    return any(tag in _tags_alone(word) for tag in ("VA", "XSA", "VCP"))


def _tags(text: str, start: int, end: int) -> str:
    """Those of one word. Alone, 만들어진 passes for a name, so such a word is analysed between its neighbours."""
    if not text.endswith(("는", "진", "질", "신", "린", "기로"), start, end):
        return _tags_alone(text[start:end])
    first = text.rfind(" ", 0, start - 1) + 1
    parts = morphemes(text[first:end] + " ".join(text[end : end + _LONGEST_CLAUSE_END].split(" ")[:2]))
    return "+".join(part.tag for part in parts if start < first + part.end <= end)


@lru_cache(maxsize=8192)
def _tags_alone(word: str) -> str:
    return "+".join(part.tag for part in morphemes(word))


def _names(text: str, quoted: list[tuple[int, int]]) -> set[int]:
    """The places inside single quotation marks and the brackets of titles."""
    spans = [span for span in quoted if text[span[0]] not in '"“'] + [title.span() for title in _TITLE.finditer(text)]
    return {place for start, end in spans for place in range(start, end)}
