"""Words that are certainly missing or doubled: what is left when a sentence is rewritten."""

import re

from pipeline.correct.analysis import Change, analyse
from pipeline.correct.rules.rule import Rule, Rules, Test, becomes
from pipeline.correct.vocabulary import is_noun_or_name
from pipeline.edits import Edit, Step
from pipeline.korean.hangul import CLOSED, END, HANGUL, OPEN, PAST
from pipeline.korean.morphemes import listed_as
from pipeline.korean.particles import agreeing

# Headlines and speech leave particles out on purpose, so no closing quotation mark may come next.
_UNQUOTED = f"""{END}(?![^“‘"']{{0,200}}[”’"'])"""
_NO_PARTICLE = "(?<=[가-힣] )(?<![을를에로의데] )"
_REPORTS = f"(?:[고며]|면서){END}"
_TAKES_AN_OBJECT = (
    "통해서?|위한|비롯[한해]|둘러싼|둘러싸고|겨냥한"
    "|(?:(?<![색적] )바탕으로|토대로)(?! (?:삼|하|한|작용|활용|꼽|자리|평가|만들|여기|여겨))"
)
_ALSO_ADVERBS = ("동안", "년간", "평생", "이날", "올해")
_KINDS_OF_BASIS = ("핵심", "기본", "주요", "성장", "도약", "재도약", "발전")
# Other words are said twice on purpose: 하루 하루, 매우 매우, 가도 가도.
_NEVER_TWICE = frozenset(
    {"최대", "최소", "최고", "최저", "평균", "지난", "오는", "올해", "지난해", "내년", "이번", "이날", "현재", "최근"}
    | {"그러나", "하지만", "그리고", "또한", "및", "위한", "통해", "대해", "대한", "따라", "있는"}
    | {"대비", "관련", "앞서", "다만", "한편", "해당", "지난달", "이달"}
)
# Other particles repeat on purpose: 남으로 남으로, 친구의 친구의, 국민이 국민이 뽑은.
_PARTICLE_ENDS = tuple("은는을를")
# After its subject, the first of these is a verb: 1년이 지난 지난 3일.
_ALSO_VERBS = ("지난", "오는")
_TIME_SUBJECTS = ("년이", "월이", "달이", "주가", "일이", "간이", "한이", "기가", "효가", "여가", "흘이", "틀이")
# So does speech, and 정부는 정부는 물론.
_MAY_BE_MEANT = re.compile("""[^“‘"']{0,200}[”’"']| 물론""")
_LONGEST_PHRASE = 6
_SAID = r"(?:\d{1,2}일 )?(?:밝혔|말했|전했|설명했|강조했|덧붙였)"
_TAKES_A_REPORT = "설|주장|지적|평가|분석|의혹|소식|소문|내용|뜻|의미|사실"


def _follows_a_bare_noun(change: Change) -> bool:
    last = analyse(change.before).over(len(change.left) - 1, len(change.left))[-1]
    is_noun = last.tag in ("NNG", "NNP", "XSN") and last.is_known and not change.left.endswith(_ALSO_ADVERBS)
    return is_noun and (last.tag == "XSN" or len(last.form) > 1)


def _lacks_its_object(change: Change) -> bool:
    """Not if the object came earlier (여당을 정면 겨냥한), or the noun describes the basis: 산업의 핵심 토대로."""
    *_, earlier, noun = "", *change.left.split()
    describes = change.right.startswith((" 토대", " 바탕")) and (earlier.endswith("의") or noun in _KINDS_OF_BASIS)
    return not (describes or earlier.endswith(("을", "를"))) and _follows_a_bare_noun(change)


def _quotes(*tags: str) -> Test:
    """The quotation must end in these parts of speech."""

    def test(change: Change) -> bool:
        found = [morpheme.tag for morpheme in analyse(f"{change.left[:-1]}.").morphemes[:-1]]
        return len(found) >= len(tags) and all(map(str.startswith, found[-len(tags) :], tags))

    return test


def _follows_a_bare_stem(change: Change) -> bool:
    """The word cannot end as it does, and with the ending it is a verb."""
    return change.old_morphemes()[0].tag.startswith(("VV", "VA", "XSV", "XSA")) and change.gain > 8


def _is_a_bare_deed(change: Change) -> bool:
    """A noun that makes a verb with 하다 stands before a verb's ending."""
    return is_noun_or_name(change.left[-2:]) and becomes("XSV")(change) and change.gain > 6


def _modifies_a_verb(change: Change) -> bool:
    """적 is a suffix here, and does not already make an adverb as in 비교적."""
    verb = analyse(change.after).tags_at(len(change.left) + len("으로 활용"))
    return "XSV" in verb and change.old_morphemes()[0].tag == "XSN" and "MAG" not in listed_as(change.left[-3:])


def _object_particle(match: re.Match[str]) -> str:
    return agreeing(("을", "를"), match.string[match.start() - 1])


RULES: Rules = {
    "missing-particle": (
        Rule(
            "보고서 따르면 → 보고서에 따르면",
            f"() {_NO_PARTICLE}(?:따르면|힘입어|의[해한]|관한|[대비]해서?){_UNQUOTED}",
            "에",
            _follows_a_bare_noun,
            1,
            cue=(" ", "따힘의관대비", "르입해한"),
        ),
        Rule(
            "설명회 통해 → 설명회를 통해",
            f"() {_NO_PARTICLE}(?:{_TAKES_AN_OBJECT}){_UNQUOTED}",
            _object_particle,
            _lacks_its_object,
            2,
            cue=(" ", "통위비둘겨바토", "해한롯러냥탕대"),
        ),
        Rule(
            "“늘릴 계획”며 → “늘릴 계획”이라며",
            f'[”"](?<={CLOSED}.)(){_REPORTS}',
            "이라",
            _quotes("NN"),
            1,
            cue=('”"', "고며면"),
        ),
        Rule(
            "“새 출발이다”고 → “새 출발이다”라고",
            f'[”"](?<={OPEN}다.)(){_REPORTS}',
            "라",
            _quotes("VC", "E"),
            1,
            cue=("다", '”"', "고며면"),
        ),
        Rule(
            "“왜 늦었나”고 → “왜 늦었나”라고",
            f'[”"](?<=[나까요죠].)(){_REPORTS}',
            "라",
            _quotes("E"),
            1,
            cue=("나까요죠", '”"', "고며면"),
        ),
        Rule(
            "전략적 활용하겠다 → 전략적으로 활용하겠다",
            f"적(?<={HANGUL * 2}적)() {HANGUL * 2}(?:하[겠고는며기]|[했할])",
            "으로",
            _modifies_a_verb,
            1,
        ),
        Rule(
            "우승은 이번 처음이다 → 우승은 이번이 처음이다",
            f"이번() (?:처음(?:이다|입니다)|{HANGUL}{{1,2}} ?번째(?:이?다|입니다)){END}",
            "이",
        ),
    ),
    "missing-ending": (
        Rule(
            "공장을 확충겠다 → 공장을 확충하겠다",
            f"[겠려](?<={HANGUL}(?!하){HANGUL}().)(?:(?<=겠)다|(?<=려)[는고])",
            "하",
            _is_a_bare_deed,
            1,
            cue=("겠려", "다는고"),
        ),
        Rule(
            "심사를 간소화며 → 심사를 간소화하며",
            f"[을를] {HANGUL * 2}화()[며고]{END}",
            "하",
            becomes("XSV"),
            1,
            cue=("화", "며고"),
        ),
        Rule(
            "문제를 일으키 않았다 → 문제를 일으키지 않았다",
            " 않(?<=[가-힣](?<![지치진질는도만를가])() 않)",
            "지",
            _follows_a_bare_stem,
            1,
        ),
        Rule("선정했고 3일 밝혔다 → 선정했다고 3일 밝혔다", rf"고(?<={PAST}()고) \d{{1,2}}일 밝혔", "다"),
        Rule("불이 났다 말했다 → 불이 났다고 말했다", f"다(?<={PAST}다)() {_SAID}", "고"),
        Rule(
            "속였는 의혹이 일었다 → 속였다는 의혹이 일었다",
            f"는(?<={PAST}()는) (?:{_TAKES_A_REPORT})[이을은도]{END}",
            "다",
        ),
    ),
}


def drop_repeats(text: str) -> list[Edit]:
    """Drop the first of two like words or phrases: 최대 최대, 정부는 정부는, 새 공장을 짓고 새 공장을 짓고."""
    words = text.split(" ")
    if len(set(words)) == len(words):
        return []
    edits, start = [], 0
    last_seen: dict[str, int] = {}
    for place, word in enumerate(words):
        size = place - last_seen.get(word, -_LONGEST_PHRASE - 1)
        if size <= _LONGEST_PHRASE and words[place - size : place] == words[place : place + size]:
            phrase = " ".join(words[place : place + size])
            is_meant = phrase not in _NEVER_TWICE and _MAY_BE_MEANT.match(text, start + len(phrase))
            is_verb = phrase in _ALSO_VERBS and _has_subject_of_time(words[: place - size])
            if not (is_meant or is_verb) and _is_never_said_twice(phrase):
                edits.append(Edit(start - len(phrase) - 1, start, "", Step.CORRECT, "doubled"))
        last_seen[word] = place
        start += len(word) + 1
    return edits


def _has_subject_of_time(words: list[str]) -> bool:
    return bool(words) and words[-1].endswith(_TIME_SUBJECTS)


def _is_never_said_twice(phrase: str) -> bool:
    if " " in phrase:
        return len(set(phrase.split(" "))) > 2 and phrase.replace(" ", "").isalpha()
    has_particle = len(phrase) > 2 and (
        phrase.endswith(_PARTICLE_ENDS) or (phrase[0].isdigit() and phrase[-1] in "이가")
    )
    return phrase in _NEVER_TWICE or (has_particle and analyse(phrase).morphemes[-1].tag.startswith("J"))
