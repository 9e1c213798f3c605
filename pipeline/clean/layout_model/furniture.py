"""Removes the spans that the layout model takes for furniture."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, dropwhile, groupby, pairwise

from pipeline.clean import disclosures, wording
from pipeline.clean.guard import LONGEST_FURNITURE, Reason, edit, letters_and_digits
from pipeline.clean.inline import interviews, soundbites
from pipeline.clean.layout_model.captions import FEWEST_OTHER_SENTENCES, captions, lead_in_captions
from pipeline.clean.layout_model.joints import Joints, with_missed_heads, with_quotes_paired
from pipeline.clean.layout_model.labels import Kind
from pipeline.clean.layout_model.lone_lines import with_lone_lines
from pipeline.clean.layout_model.runtime import SURE_START, LayoutModel, Span
from pipeline.clean.layout_model.series import with_series
from pipeline.clean.layout_model.thresholds import (
    CERTAIN,
    LONGEST_SUMMARY,
    NEVER,
    PROBABLE,
    SURE,
    UNLIKELY,
    Place,
    chance_needed,
    cut_chance_needed,
    may_be_brief_story,
    may_cut,
)
from pipeline.clean.line_kinds.boxes import VERDICT_HEAD
from pipeline.clean.lines import has_sentence, introduces_list, is_two_part_headline, lines_of
from pipeline.edits import Edit, Flag, Proposal, Step
from pipeline.korean.brackets import bracket_pairs
from pipeline.korean.names import ROLES
from pipeline.korean.quotes import quotations
from pipeline.korean.sentence_endings import has_final_ending, has_stop, is_past_or_formal, surely_binds

# How far around a cut a quotation or a bracket is looked for.
ENCLOSURE_REACH = 400
LONGEST_SPOKEN_TAG = 25
MOST_SUBHEAD_LINES = 3
# More lines than this above the first sentence may be a list.
MOST_TOP_LINES = 5
# A story is not written politely if it has this many sentences for each polite one.
PLAIN_TO_POLITE = 3
# Above this chance, a glued subhead that stays is parted from its paragraph. A long one is seldom the first
# half of a compound, and goes.
PARTED = 0.86
SPACES_OF_LONG_HEAD = 3
DOUBT = "maybe-furniture"
MOST_DOUBTS = 100

_SPEAKER_MARK = re.compile(r"[가-힣] ?(?:/|:(?!/)|>)|^[-–―—Q\[☞]")
_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
# Kinds that are kept, in this order, until there is a sentence, and the chance above which they go even so
_MAY_BE_THE_STORY = (
    ((Kind.CAPTION,), NEVER),
    ((Kind.SUBHEAD, Kind.RELATED_LINKS, Kind.PAGE_CHROME), NEVER),
    ((Kind.PROMOTION,), CERTAIN),
)
_ITEM_MARKS = tuple("-ㅇ※*•")
# A line of a list or a table can look like any of these.
_LIKE_ITEMS = (Kind.SUBHEAD, Kind.PAGE_CHROME, Kind.RELATED_LINKS, Kind.BYLINE)


def furniture(text: str, title: str, model: LayoutModel) -> Proposal:
    """Edits for the spans that go, and a flag for each one that stays in doubt."""
    offered = with_quotes_paired(text, [_with_marked_kind(text, span) for span in model.spans(text, title)])
    offered, series = with_series(text, with_missed_heads(text, offered))
    offered, lone_lines = with_lone_lines(text, offered)
    series |= lone_lines
    joints = Joints(text, offered, series)
    spans, unlikely_heads = _without_unlikely_starts(text, joints.with_whole_heads(offered), joints)
    going = set(_sure_enough(text, spans, joints, series))
    chosen = frozenset(going)
    if going:
        listed = _listed(text, spans, going, series)
        going -= {
            *listed,
            *_speakers(text, going),
            *_verdict(text, spans),
            *_with_own_figures(text, title, spans, going),
        }
    shown = {span: span._replace(furniture=Kind.CAPTION) for span in captions(text, spans, going)}
    spans = [shown.get(span, span) for span in spans] if shown else spans
    going.update(shown.values())
    going = _leaving_a_story(text, spans, going).difference(lead_in_captions(text, spans, going))
    _keep_beginnings(text, spans, going, chosen)
    edits: list[Edit] = []
    for goes, group in groupby(spans, going.__contains__):
        run = list(group)
        edits += _removals(text, run, title) if goes else _lost_breaks(text, run, joints)
    gone = {each.start for each in edits if each.end > each.start}
    kept = {span.start: span for span in (*spans, *unlikely_heads) if span.chance > UNLIKELY and span.start not in gone}
    doubtful = sorted(kept.values())[:MOST_DOUBTS]
    return Proposal(edits, [Flag(Step.CLEAN, DOUBT, text[s.start : s.end], round(s.chance, 2)) for s in doubtful])


def _with_marked_kind(text: str, span: Span) -> Span:
    """A link's headline differs from a subhead only by its mark, and so may a credit."""
    if text[span.start] in "ⓒ©Ⓒ" and span.end - span.start < LONGEST_SPOKEN_TAG and text.startswith("\n", span.end):
        return span._replace(furniture=Kind.CREDIT, chance=1.0)
    if span.furniture is Kind.SUBHEAD and text[span.start] in "/ⓒ©Ⓒ" and span.chance > PROBABLE:
        return span._replace(furniture=Kind.CREDIT)
    is_subhead = span.furniture is Kind.RELATED_LINKS and text[span.start] in "◆◇"
    return span._replace(furniture=Kind.SUBHEAD) if is_subhead else span


def _leaving_a_story(text: str, spans: Sequence[Span], going: set[Span]) -> set[Span]:
    """In a photo story the caption is the story, and a news flash may be no more than its headline."""
    for kinds, chance in _MAY_BE_THE_STORY:
        if any(has_sentence(text[span.start : span.end]) for span in spans if span not in going):
            break
        going = {
            span for span in going if span.furniture not in kinds or span.chance > chance or _has_address(text, span)
        }
    return going


def _has_address(text: str, span: Span) -> bool:
    """Whether it is a way to reach the outlet, which is never the story: 카카오톡 : @한빛뉴스"""
    return span.furniture is not Kind.CAPTION and any(sign in text[span.start : span.end] for sign in (" @", "://"))


def _keep_beginnings(text: str, spans: Sequence[Span], going: set[Span], chosen: frozenset[Span]) -> None:
    """A cut between two chosen spans was not weighed. If the second stays after all, an unsure one is not made."""
    for after, span in pairwise(reversed(spans)) if not going >= chosen else ():
        is_inside = text[span.end - 1].isalnum() and "\n" not in text[span.end : after.start]
        if after in chosen and after not in going and is_inside and after.start_chance < CERTAIN:
            going.discard(span)


def _without_unlikely_starts(text: str, offered: Sequence[Span], joints: Joints) -> tuple[list[Span], list[Span]]:
    """Join a sentence up again where only the network's doubt parted it. Also return those first parts."""
    spans: list[Span] = []
    heads: list[Span] = []
    for span in offered:
        if span.start_chance <= SURE_START and "\n" not in text[spans[-1].end : span.start]:
            head = spans[-1]
            chance = joints.chance(head, span) if head.furniture is Kind.SUBHEAD else head.chance * span.start_chance
            if head.furniture is not Kind.SUBHEAD or chance <= PARTED:
                heads.append(head._replace(chance=chance))
                spans[-1] = head._replace(end=span.end, chance=span.chance)
                continue
        spans.append(span)
    return spans, heads


def _sure_enough(text: str, spans: Sequence[Span], joints: Joints, series: set[Span]) -> Iterator[Span]:
    """Go backwards, since a span is less likely to be story when the next one goes."""
    top_end = next((span.start for span in spans[: MOST_TOP_LINES + 1] if has_sentence(text[span.start : span.end])), 0)
    is_brief = text.count("다.") < FEWEST_OTHER_SENTENCES
    is_in_phrases = "\n" in text and _is_in_phrases(text)
    following, wraps = None, False
    foot = _foot(text)
    inside = Place.PLAIN_INSIDE if foot is Place.PLAIN_FOOT else Place.INSIDE
    for span, after in zip(reversed(spans), [None, *spans[:0:-1]], strict=False):
        if span.chance < UNLIKELY and text[span.end - 1] == ".":
            following, wraps, foot = None, False, None
            continue
        words, gap = text[span.start : span.end], text[span.end : after.start] if after else "\n"
        # A line above one that breaks off in mid-sentence belongs to the same wrapped sentence.
        wraps = gap == "\n" and not has_stop(words) and (wraps or (not following and surely_binds(words)))
        is_phrase = is_in_phrases and span.furniture is Kind.SUBHEAD and "\n" in gap and words[0].isalnum()
        is_cut_off = after is None and words.count('"') % 2 == 1
        stays = wraps or is_phrase or is_cut_off or len(words) > LONGEST_FURNITURE or _is_spoken_tag(words, span)
        stays = stays or (span.furniture is Kind.BYLINE and text[span.start] in "△▷")  # the last of a list of names
        is_unsure = span.furniture is Kind.SUBHEAD or span.chance < CERTAIN
        stays = stays or (is_brief and is_unsure and not following and "\n" in gap and may_be_brief_story(words))
        place = Place.TOP if span.start < top_end else foot or inside
        goes = not stays and (
            span in series
            or _is_tag_of_byline(words, following)
            or span.chance > chance_needed(words, span.furniture, place, gap, following)
        )
        if goes and after and not following:
            goes = may_cut(words, gap, text[after.start : after.end]) and (
                joints.chance(span, after) > (PARTED if not gap and _is_long_head(words) else SURE)
                if span.furniture is Kind.SUBHEAD and "\n" not in gap
                else after.start_chance > cut_chance_needed(words, span.furniture, span.chance, gap)
            )
        if goes:
            yield span
        following, foot = (span.furniture, foot) if goes else (None, None)


def _is_long_head(words: str) -> bool:
    return words.count(" ") >= SPACES_OF_LONG_HEAD and len(words) <= LONGEST_SUMMARY and words[-1].isalnum()


def _is_tag_of_byline(words: str, following: Kind | None) -> bool:
    """A column's name, between a headline and its reporter: [한빛 레이더][오다운 기자]"""
    is_tag = words[0] + words[-1] == "[]" and len(words) <= LONGEST_SPOKEN_TAG and not has_sentence(words)
    return is_tag and following in (Kind.BYLINE, Kind.DATELINE, Kind.CREDIT) and not wording.spoken_tag(words[1:-1])


def _foot(text: str) -> Place | None:
    """An article that is only a list has no story to stand under."""
    if not (count := text.count("다.")):
        return None
    return Place.PLAIN_FOOT if count > PLAIN_TO_POLITE * text.count("니다.") else Place.FOOT


def _is_in_phrases(text: str) -> bool:
    """Whether many lines break off in mid-sentence, as in a hard-wrapped text or a speech."""
    lines = lines_of(text)
    return sum(surely_binds(line.text) for line in lines) >= max(3, len(lines) / 5)


def _is_spoken_tag(words: str, span: Span) -> bool:
    """Whether an earlier pass wrote the span: 광고입니다."""
    is_of_book = words.startswith(wording.BOOK_IS) or words.endswith(wording.BOOK)
    return is_of_book or words in wording.PHRASES or (words.endswith(wording.IS) and span.end <= LONGEST_SPOKEN_TAG)


def _listed(text: str, spans: Sequence[Span], going: set[Span], series: set[Span]) -> Iterator[Span]:
    """The lines between two sentences of the story that are items of a list, or parts of a wrapped sentence."""
    before = ""
    run: list[Span] = []
    for span in spans:
        words = text[span.start : span.end]
        if len(words) == 1 and not words.isalnum():
            continue
        if span in going or not (
            words[-1] == "." or has_stop(words) or has_sentence(words) or is_past_or_formal(words)
        ):
            is_row = ": " in words and introduces_list(before)
            run += (
                [span] if span not in going or span.furniture in _LIKE_ITEMS or span.chance < CERTAIN or is_row else []
            )
            continue
        # Under the time of publication stand the page's own byline and summary lines.
        if before and run and not any(_is_time_of_page(text, line) for line in run):
            has_kept_line = not going.issuperset(run)
            is_sure = not has_kept_line and all(line.chance > CERTAIN for line in run)
            count = sum(line not in going or line.furniture in _LIKE_ITEMS for line in run)
            is_list = (count > MOST_SUBHEAD_LINES and not is_sure) or introduces_list(before)
            for line in run:
                is_doubtful = line.chance < CERTAIN or line.furniture is not Kind.SUBHEAD or text[line.start].isdigit()
                is_like_kept = has_kept_line and is_doubtful and line not in series
                if is_list or text.startswith(_ITEM_MARKS, line.start) or is_like_kept:
                    yield line
        before, run = words, []
    if introduces_list(before) or sum(line not in going for line in run) > MOST_SUBHEAD_LINES:
        footers = (line for line in run if line.furniture in (Kind.RELATED_LINKS, Kind.PROMOTION))
        yield from (line for line in footers if line.chance < (CERTAIN if introduces_list(before) else PROBABLE))
        yield from (line for line in run if line.furniture is Kind.SUBHEAD)


def _verdict(text: str, spans: Sequence[Span]) -> Iterator[Span]:
    """A fact check's verdict, and the heading above it."""
    for head, verdict in pairwise(lines_of(text)) if "검증" in text else ():
        if letters_and_digits(head.text) == VERDICT_HEAD and not has_sentence(verdict.text):
            yield from (span for span in spans if head.start <= span.start < verdict.end)


def _is_time_of_page(text: str, span: Span) -> bool:
    return span.furniture is Kind.PAGE_CHROME and span.chance > CERTAIN and text[span.end - 3 : span.end - 2] == ":"


def _with_own_figures(text: str, title: str, spans: Sequence[Span], going: set[Span]) -> Iterator[Span]:
    """A subhead repeats the story's figures. Inside the story, words whose figures stand nowhere else are kept."""
    inside = dropwhile(going.__contains__, spans)
    subheads = [s for s in inside if s in going and s.furniture is Kind.SUBHEAD and text[s.end : s.end + 1].isspace()]
    counts = Counter(_FIGURE.findall(f"{title} {text}") if subheads else ())
    for span in subheads:
        figures = Counter(_FIGURE.findall(text, span.start, span.end))
        # Before a space it may be a sentence's first clause, and one figure is enough.
        least = 1 if text[span.end] == " " and not is_two_part_headline(text[span.start : span.end]) else 2
        if figures.total() >= least and all(counts[figure] == count for figure, count in figures.items()):
            yield span


def _speakers(text: str, going: set[Span]) -> list[Span]:
    """The spans with a label that `soundbites` or `interviews` will say."""
    marked = [
        span
        for span in going
        if span.furniture is not Kind.DATELINE
        and (_SPEAKER_MARK.search(text[span.start : span.end]) or _is_post_before_quotation(text, span))
    ]
    if not marked:
        return []
    labels = chain(soundbites.speakers(text), soundbites.turns(text), interviews.exchanges(text))
    ends = sorted(label.end for label in labels)
    return [span for span in marked if bisect_left(ends, span.start) < bisect_right(ends, span.end)]


def _is_post_before_quotation(text: str, span: Span) -> bool:
    return text.endswith(ROLES, 0, span.end) and text.startswith(('"', "“", ' "', " “"), span.end)


def _removals(text: str, run: Sequence[Span], title: str) -> Iterator[Edit]:
    """Remove neighbouring spans, and start a paragraph where they stood."""
    before = text[max(run[0].start - 4, 0) : run[0].start].rstrip(" ")
    is_open = (before[-1:].isalnum() and not is_past_or_formal(before)) or before.endswith((",", ":"))
    interrupts = run[0].furniture is Kind.SUBHEAD and is_open
    if interrupts or _is_enclosed(text, run[0].start) or _is_enclosed(text, run[-1].end):
        return
    headline, first = letters_and_digits(title), run[0].start
    # The step spares a disclosure inside one edit, and would not know its parts.
    disclosed = disclosures.places(text[first : run[-1].end]) if len(run) > 1 else []
    for span in run:
        if any(start < edge - first < end for start, end in disclosed for edge in (span.start, span.end)):
            continue
        words = text[span.start : span.end]
        reason = Reason.EMAIL if "@" in words and words.isascii() else span.furniture
        yield edit(span.start, span.end, Reason.REPEATED_TITLE if letters_and_digits(words) == headline else reason)
    yield edit(run[-1].end, run[-1].end, Reason.WHITESPACE, "\n\n")


def _is_enclosed(text: str, place: int) -> bool:
    """Whether a cut would fall inside a quotation or a bracket of its line."""
    before = text[max(place - ENCLOSURE_REACH, 0) : place].rpartition("\n")[2]
    after = text[place : place + ENCLOSURE_REACH].partition("\n")[0]
    if not (before.strip() and after.strip()):
        return False
    line = f"{before} {after}"
    return any(start < len(before) < end for start, end in quotations(line) + bracket_pairs(line))


def _lost_breaks(text: str, run: Sequence[Span], joints: Joints) -> Iterator[Edit]:
    """Part spans that stay and were glued: two sentences (…시행한다한빛시는…), or a heading and its paragraph."""
    for span, following in pairwise(run):
        is_glued = span.end == following.start
        if span.chance <= UNLIKELY and (not is_glued or text[span.end - 1] == "."):
            continue
        words, rest = text[span.start : span.end], text[following.start : following.end]
        if not is_glued and (text[span.end : following.start] != " " or not has_final_ending(words) or ":" in words):
            continue
        is_heading = (
            span.furniture is Kind.SUBHEAD
            and span.chance > UNLIKELY
            and not (words[-1].isdigit() or words[-1] == "=")
            and (has_sentence(rest) or has_stop(rest))
            and (not is_glued or may_cut(words, "", rest))
            and joints.chance(span, following) > (PARTED if is_glued else SURE)
        )
        is_sentence = is_glued and words[-1] == "다" and words[-2:].isalnum()
        if (is_sentence or is_heading) and not _is_enclosed(text, span.end):
            yield edit(span.end, span.end, Reason.WHITESPACE, "\n\n")
