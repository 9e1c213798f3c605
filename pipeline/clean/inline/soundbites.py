"""Other people's words in a broadcast script or a transcript.

One voice reads the script, so each speaker's label becomes a sentence that says whose words follow:
서가을 주민의 말입니다.
"""

import re
from collections import Counter
from collections.abc import Iterator

from pipeline.clean import wording
from pipeline.clean.guard import Reason, edit
from pipeline.clean.lines import has_sentence, is_clause
from pipeline.clean.patterns import NO_PARTICLE
from pipeline.edits import Edit
from pipeline.korean.names import (
    ANONYMOUS,
    FOREIGN_NAMES,
    PEOPLE,
    PLACES,
    ROLES,
    SURNAMES,
    TITLES,
    is_korean_name,
    sounds_foreign,
)
from pipeline.korean.quotes import quotations
from pipeline.korean.sentence_endings import CLOSERS, STOPS

# How far into a turn its first sentence must end.
LONGEST_OPENING = 300
SHARE_POLITE = 0.5

_OF_BARE_SPEAKER = (*"<◀▶", '."', ".”", '?"', "?”", '…"', "…”")
_HOSTS = ("진행자", "사회자", "사회", "앵커", "기자")
_REPORTERS = ("기자", "특파원")
_PEOPLE = (
    *ROLES,
    *PEOPLE,
    *_HOSTS,
    "관계자",
    "씨",
    "측",
    "목격자",
    "증인",
    "피고인",
    "변호인",
    "수험생",
    "유족",
    "시민",
    "검찰",
    "학부모",
)
# A label that ends so names a recording or a text, and no person.
_SOURCES = ("내용", "영상", "녹취", "녹취록", "음성", "보도", "방송", "통화", "중", "문", "글", "자막", "뉴스", "TV")
_ADDRESSES = (*"동읍면구군시", *PLACES)
_BODIES = (*"부청팀", "공단", "공사", "연대", "대학", "학과", "협회", "위원회", "연구소", "노조", "은행", "증권")
# Before a page's number, these name no work: 같은 책 96쪽
_THE_BOOK = ("", "책", "글", "본문", "이상")
_BEFORE_NAMES = ("당시", "고", "故", "전")
_KIN = ("변호인", "유족", "유가족", "부인", "아내", "남편", "아버지", "어머니", "아들", "딸", "동생", "친구", "지인")

_WHO = r"[^\[\]<>:\n]{2,45}?"
_GAP = r"\s{0,4}(?:-[ ]?)?"
# [오다운/한빛시 주민 : 물이 순식간에 찼어요.]
_BRACKETED_WORDS = re.compile(
    rf"(?<!\w)(?P<open>\[ ?)(?:(?P<who>{_WHO})(?P<colon> ?:(?!\d\d) ?))?"
    rf"(?P<said>(?(who)[^\[\]]{{5,1000}}?|[^\[\]\n]{{5,1000}}?))(?P<close> ?\])(?(who)|{NO_PARTICLE})"
)
_BRACKETED_SPEAKER = re.compile(
    rf"""(?<![^\s."”?!])
         (?P<open>(?: [\[<](?=[^\]>\n]{{1,40}}/)                                  # [오다운 / 한빛시 주민] 물이…
                    | (?P<titled>\[)(?=[가-힣 ]{{5,25}}\]\s{{0,2}}\w)                # [하도윤 교수]물이…
                    | (?:\[|(?<![^\n])<)(?=[^\]>\n]{{2,46}}[\]>]{_GAP}["“]) )[ ]?)  # [한빛시 주민] "물이…"
         (?P<who>{_WHO})(?P<close>[ ]?[\]>]{_GAP})(?=\S)""",
    re.VERBOSE,
)
_SPEAKER_CUE = (
    r"(?:[▶▷][ ]?[가-힣]{2,4}|인터뷰)(?:[ ]?\(☎\))?[ ]?:[ ]?|<(?:(?:현장|전화)[ ]?)?(?:인터뷰|녹취|싱크)>[ ]?"
)
# 오다운 / 한빛시 주민, on the line above "물이…" or run into it, perhaps after a cue: ▶ 인터뷰 :, <인터뷰>
_SPEAKER_LINE = re.compile(
    rf"(?P<open>{_SPEAKER_CUE}|^|(?<=다\.)(?=\S))"
    r"(?P<who>[가-힣A-Z○ ]{2,14}/[^\n/\"“.:=]{2,40}?)"
    rf"(?P<close>(?: *\n| ?(?=-)){_GAP}|(?<=[가-힣)])| (?=[\"“][^\"“”\n]{{5,600}}[.?…)][\"”]))(?=[\"“][가-힣(\dA-Z])",
    re.MULTILINE,
)
# ◀오다운 한빛대 교수▶"물이 찼어요", or with no cue before whole sentences that no verb reports
_BARE_SPEAKER = re.compile(
    rf"""(?:^|(?<=[.?]["”])|(?<=다\.))(?P<open>[ ]?(?P<cue>{_SPEAKER_CUE}|◀[ ]?)?)
         (?P<who>[가-힣A-Z○]{{1,12}}(?:(?:[ ]/)?[ ][가-힣A-Z○]{{1,14}}){{0,4}})(?P<close>[ ]?[-▶]?[ ]?)
         (?=["“][^"“”\n]{{5,600}}(?(cue)|[.?…])["”](?![ ]?(?:이?라[고며는]|[고며는]|하[고며는]|등)\b))""",
    re.VERBOSE | re.MULTILINE,
)
# ■ 오다운 / 그렇습니다, ○ 오다운 대표 : 그래, ▷ 오다운 / 앵커 : 네, ◇ 오다운> 네
_TURN = re.compile(
    r"(?P<open>^|(?<=[.?!…\"”]) ?(?=[가-힣])|(?P<bullet>[■□●○◆◇▶▷▲△◎]) ?)"
    r"(?P<who>[가-힣A-Z](?:[가-힣A-Z·○]| (?=[가-힣])){1,20}(?: ?\([^()\n]{2,25}\))?"
    r"(?: ?/ ?[가-힣A-Z]{1,12}(?: [가-힣A-Z]{1,12}){0,3}(?<![다요까])(?= ?[:：]))?)"
    r"(?P<close> ?(?P<sign>[:：=>]|/(?= )) *)(?=\S)",
    re.MULTILINE,
)
# "…합니다."(오다운 한빛대 교수), "…이다."(96쪽)
_ATTRIBUTION = re.compile(r"(?<=[.?!다][\"”’])(?P<open> ?\()(?P<who>[^().?!\n]{2,40})(?P<close>\))" + NO_PARTICLE)
_QUOTED_THEN_NOTED = tuple(f"{mark}{gap}(" for mark in '"”’' for gap in ("", " "))
# …했습니다.- 오다운 한빛대 교수 (당시 조교), where a parenthesis, a quotation or the line's end shows the label's end
_DASHED_ATTRIBUTION = re.compile(
    r"(?:(?<=[\"”])|(?<=니다\.)(?<!같습니다\.(?=\s))|(?<=요[.?]))(?P<open>\s{0,2}(?:[-―–] ?){1,2})"
    r"(?P<who>[가-힣O○]{2,4} [^\n.()\"“]{2,40}?)(?: ?\([^()\n]{2,25}\)|$|(?<=[가-힣])(?=[‘“]))(?!\s{0,2}[-―–])",
    re.MULTILINE,
)
# What may end a label: how the recording was treated, and when it was made
_NOTES = re.compile(
    r"(?P<treatment>(?: ?[/·,] ?| ?\(| )음성 ?(?:변조|대역)\)?)?"
    r"(?P<when> ?\((?:지난|현지|어제|오늘|그제|작년|당시|\d)[^()]{0,20}(?<=[일월년제늘해달시\d.])(?<!\(\d\d)\))?$"
)


def bracketed_words(text: str) -> Iterator[Edit]:
    if "[" not in text:
        return
    for match in _BRACKETED_WORDS.finditer(text):
        said = match["said"]
        breaks_off = match["who"] and said.endswith(("다고", "라고"))
        if not (breaks_off or has_sentence(said) or said.rstrip(CLOSERS).endswith((*STOPS, "…"))):
            continue
        # A note to the reader, [※ 참고: …], is nobody's speech.
        is_note = "※" in (match["who"] or said)[0]
        mark = "" if is_note or said[0] in '"“' else '"'
        yield edit(*match.span("open"), Reason.SOUNDBITE, "\n" if match["who"] else "\n" + mark)
        if match["who"] and is_note:
            yield edit(match.start("who"), match.end("colon"), Reason.TAG)
        elif match["who"]:
            yield from _introduction(match, "colon", " " + mark)
        yield edit(*match.span("close"), Reason.SOUNDBITE, mark + "\n")


def speakers(text: str) -> Iterator[Edit]:
    """Labels that stand before their words."""
    bracketed = list(_BRACKETED_SPEAKER.finditer(text)) if "[" in text or "<" in text else []
    bracketed = [match for match in bracketed if not match["titled"] or _takes_turns(match, bracketed)]
    slashed = list(_SPEAKER_LINE.finditer(text)) if "/" in text else []
    ends = {match.end() for match in slashed}
    bare = [match for match in _bare_labels(text) if match.end() not in ends]
    for match in [each for each in bracketed + slashed if _may_speak(each["who"])] + bare:
        if not has_sentence(match["who"]):
            yield edit(*match.span("open"), Reason.SOUNDBITE, "\n")
            yield from _introduction(match, "close", " ")


def _takes_turns(label: re.Match[str], labels: list[re.Match[str]]) -> bool:
    """With no quotation after it, a name and title may be a credit. Speakers are several, and one of them returns."""
    named = [each["who"] for each in labels if each["titled"] and _is_named(each["who"])]
    guests = [who for who in named if not who.endswith(_REPORTERS)]
    return label["who"] in guests and 1 < len(set(guests)) < len(guests)


def turns(text: str) -> Iterator[Edit]:
    for label, words in _turns(text):
        asks = label["who"].endswith(_HOSTS) and words.rstrip(CLOSERS).endswith("?")
        yield edit(*label.span("open"), Reason.SOUNDBITE, "\n\n")
        yield from _slashes(text, *label.span("who"))
        yield edit(*label.span("close"), Reason.SOUNDBITE, (wording.ASKS if asks else wording.SAYS) + " ")


def dialogue_places(text: str) -> set[int]:
    """Where the turns start, unless only an anchor and a reporter take them. The first words may be a byline."""
    labels = [label for label, _ in _turns(text) if label["sign"] != "=" or text[: label.start()].strip()]
    return {label.start() for label in labels} if any(label["who"] not in _HOSTS for label in labels) else set()


def _turns(text: str) -> Iterator[tuple[re.Match[str], str]]:
    """The turns of a transcript. Items of a list are labelled in the same way, but are not people who take turns."""
    labels = list(_TURN.finditer(text)) if any(sign in text for sign in ":：=>/") else []
    ends = [label.start() for label in labels[1:]] + [len(text)]
    words = {
        label: text[label.end() : end].partition("\n")[0].strip() for label, end in zip(labels, ends, strict=False)
    }
    spoken = [label for label in labels if _is_speech(words[label])]
    counts = Counter(label["who"] for label in spoken)
    # 안전성 and 중국 시장 have the shape of a name and of a title, so a speaker must return or have both.
    named = {label["who"] for label in spoken if _is_named(label["who"])}
    returning = {who for who, count in counts.items() if count > 1 and _is_person(who)}
    sure = returning | named if returning or len(named) > 1 else set()
    signs = {label["sign"] for label in spoken if label["who"] in sure and len(counts) > 1}
    for label in spoken:
        is_person = _is_person(label["who"])
        takes_turns = label["sign"] in signs and (is_person or counts[label["who"]] > 1)
        if takes_turns or (is_person and words[label][0] in '"“' and label["sign"] != "="):
            yield label, words[label]


def attributions(text: str) -> Iterator[Edit]:
    """Labels that follow their words. A page's number tells a listener nothing, but the work's name does."""
    matches = list(_ATTRIBUTION.finditer(text)) if any(sign in text for sign in _QUOTED_THEN_NOTED) else []
    ends = {end for _, end in quotations(text)} if matches else set()
    for match in (match for match in matches if match.start() in ends and _ends_sentence(match)):
        who = match["who"]
        if who.endswith(("쪽", "페이지")) and any(map(str.isdigit, who)):
            work = who.removesuffix("쪽").removesuffix("페이지").rstrip("0123456789~∼-–·, ").removesuffix(" 중")
            if work.rpartition(" ")[2] in _THE_BOOK:
                yield edit(*match.span(), Reason.CREDIT, " ")
            else:
                yield edit(*match.span("open"), Reason.SOUNDBITE, " ")
                yield edit(match.start("who") + len(work), match.end(), Reason.SOUNDBITE, wording.FOUND_IN + " ")
        elif phrase := _attribution(who):
            yield edit(*match.span("open"), Reason.SOUNDBITE, " ")
            yield edit(*match.span("close"), Reason.SOUNDBITE, phrase + " ")


def dashed_attributions(text: str) -> Iterator[Edit]:
    """A dash also marks a question or an item, so the label must follow speech, and be a name and a title."""
    for match in _DASHED_ATTRIBUTION.finditer(text) if any(dash in text for dash in "-―–") else ():
        name, *_, post = match["who"].split(" ")
        if (is_korean_name(name) or ANONYMOUS.fullmatch(name)) and post.endswith(TITLES) and post not in _HOSTS:
            yield edit(*match.span("open"), Reason.SOUNDBITE, "\n")
            yield from _slashes(text, *match.span("who"))
            yield edit(match.end(), match.end(), Reason.SOUNDBITE, wording.SAID + "\n")


def _ends_sentence(attribution: re.Match[str]) -> bool:
    """Where the sentence goes on, the note is a parenthesis like any other: "…한다"(하도윤 교수) 등"""
    text, (start, end) = attribution.string, attribution.span()
    ends_line = text[end : end + 1] in ("", "\n")
    return ends_line or (text[start - 2] in STOPS and not text.startswith((",", ".", " 등", " 같은"), end))


def _attribution(who: str) -> str | None:
    if who.endswith(tuple("’'」』》〉>")):
        speaker, comma, _ = who.partition(",")
        return wording.SAID_AT if comma and _is_person(speaker) else wording.FOUND_IN
    if who.endswith("에서"):
        return wording.QUOTED
    return wording.SAID if _is_person(who) or _is_foreign_name(who) else None


def _is_person(label: str) -> bool:
    """Whether it ends in a name, or has a title or a word for a person near its end."""
    *words, last = label.rstrip(")").split() or [""]
    has_title = last.endswith(_PEOPLE) or any(word.endswith(ROLES) for word in words[-3:])
    return has_title or is_korean_name(last) or bool(ANONYMOUS.fullmatch(last))


def _may_speak(label: str) -> bool:
    """A slash parts a name from a post, except in a picture's credit: 로마=AP/한빛통신"""
    if "/" in label:
        return "=" not in label
    bare = label.partition("(")[0].strip()
    return _is_person(bare) or _is_foreign_name(bare) or bare.endswith((*_SOURCES, *_BODIES))


def _bare_labels(text: str) -> list[re.Match[str]]:
    """In print, a lone name and post before a quotation may be a caption or a byline, and not the speaker."""
    found = _BARE_SPEAKER.finditer(text) if any(sign in text for sign in _OF_BARE_SPEAKER) else ()
    labels = [match for match in found if " " in match["who"] and (match["cue"] or _is_post(match["who"]))]
    is_script = bool(labels) and (len(labels) > 1 or text.count("니다.") > SHARE_POLITE * text.count("다."))
    return [label for label in labels if is_script or label["cue"]]


def _is_post(label: str) -> bool:
    return label.endswith(_PEOPLE) and not label.endswith(_REPORTERS) and not is_clause(label)


def _is_named(label: str) -> bool:
    """오다운 한빛대 교수, 오 교수"""
    first, *rest = label.split()
    return bool(rest) and rest[-1].endswith(TITLES) and (is_korean_name(first) or first in SURNAMES)


def _is_foreign_name(label: str) -> bool:
    words = label.split()
    return len(words) == 2 and all(word.isalpha() for word in words) and any(map(sounds_foreign, words))


def _is_speech(words: str) -> bool:
    opening = words[:LONGEST_OPENING]
    return has_sentence(opening) or opening.rstrip(CLOSERS).endswith((*STOPS, "…"))


def _is_post_with_name(post: str) -> bool:
    """Whether it opens with the name of someone else: 하도윤 전 군수 변호인, 고 마루한 씨 유족, 서가을 측 대리인."""
    words = [word.removeprefix("故") for word in post.split() if word not in _BEFORE_NAMES]
    if len(words) < 2 or not words[-1].isalpha() or post.endswith((*_SOURCES, *_ADDRESSES, *_BODIES)):
        return False
    is_titled = any(word.removesuffix("실").endswith((*TITLES, "씨", "측")) for word in words[1:-1])
    return (is_titled or words[1] in _KIN) and (is_korean_name(words[0]) or words[0] in FOREIGN_NAMES)


def _slashes(text: str, start: int, end: int) -> Iterator[Edit]:
    """Make one space of each slash and the spaces around it. Where two names would meet, the post goes first."""
    label = text[start:end]
    if label.count("/") == 1 and _is_post_with_name(label.partition("/")[2]) and (said := wording.post_first(label)):
        yield edit(start, end, Reason.SOUNDBITE, said)
        return
    for place in range(start, end):
        if text[place] == "/":
            yield edit(
                place - (text[place - 1] == " "),
                place + 1 + text.startswith(" ", place + 1, end),
                Reason.SOUNDBITE,
                " ",
            )


def _introduction(match: re.Match[str], joint: str, before_words: str) -> Iterator[Edit]:
    """Make a sentence of a label. Its slashes become spaces, and a note on how the recording was treated goes."""
    text, (start, end) = match.string, match.span("who")
    notes = _NOTES.search(text, start + 1, end)
    assert notes  # Both of its parts are optional.
    who = text[start : notes.start()].rstrip()
    yield from _slashes(text, start, notes.start())
    if notes["treatment"]:
        yield edit(*notes.span("treatment"), Reason.TAG)
    if who.endswith(_SOURCES):
        phrase = wording.REPORTS if who.endswith("TV") else wording.IS
    elif notes["when"]:
        yield edit(notes.start("when"), text.index("(", notes.start("when")) + 1, Reason.SOUNDBITE, wording.OF)
        phrase, end = wording.SAID_THEN, end - 1
    elif "/" in who and not who.endswith((*_PEOPLE, "주부", "간부")):
        noun = wording.RESIDENT if who.endswith(_ADDRESSES) else wording.MEMBER if who.endswith(_BODIES) else ""
        phrase = noun + wording.SAYS
    else:
        phrase = wording.SAYS
    yield edit(end, match.end(joint), Reason.SOUNDBITE, phrase + before_words)
