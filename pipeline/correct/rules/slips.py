"""Slips of the hand: a stray key, a missed shift, something typed twice."""

from pipeline.correct.analysis import Change, analyse
from pipeline.correct.names import is_unlisted_name
from pipeline.correct.rules.agreement import ends_like_a_particle
from pipeline.correct.rules.rule import Rule, Rules, becomes, both, letter, likelier
from pipeline.correct.vocabulary import is_compound, is_noun
from pipeline.korean.hangul import END, FINALS, HANGUL, IN_L, INITIALS, PAST, PAST_VOWELS, VOWELS, syllables, with_final
from pipeline.korean.names import sounds_foreign
from pipeline.tables import words

_NOUNS_AS_NAMES = words(__package__, "nouns_as_names.txt")
# ㅡ and ㅣ also serve as a dash and a bar.
_STRAY_VOWEL = "[ㅏ-ㅠㅢ]"
_JAMO = "[ㄱ-ㅣ]"
_MISSED_SHIFT = syllables(("ㅅ",), PAST_VOWELS)
_AFTER_TENSE = "[다고던지는을음어으습기겠었네죠나]"
_SHORT_PARTICLE = "[은는을를의에와과이]"
_NEVER_TWICE = "부터|까지|에서|에게|으로|보다|처럼|하고|했다|한다|라고|하는|니다|겠|습(?=습니)"
# Only before a particle, since a second 일 may be the copula: 마감은 24일일 것이다.
_COUNTER = rf"[년월일명](?<=\d.)(?=.(?:까지|부터|에|[은을의]{END}))"


def _is_surplus(change: Change) -> bool:
    """The letter before is already a particle, and not the end of a noun, a name or a verb: 전문가가, 오는가가."""
    *host, first = analyse(change.before).over(0, len(change.left))
    if change.old == "가" and change.left[-3:-1] in _NOUNS_AS_NAMES and change.left.endswith("이"):
        return False
    if change.old in "은이와" and any(map(is_unlisted_name, host[-1:])):
        return False
    ends_a_word = len(first.form) > 1 or first.tag.startswith("E") or (first.form in "가이" and first.tag[0] != "J")
    is_a_noun = ends_like_a_particle(change.left) or is_compound(change.left)
    return not (ends_a_word or is_a_noun) and change.gain > 5 and first.is_known


def _follows_its_word(change: Change) -> bool:
    """A whole word may be said twice: 보다보다 못해."""
    return change.left[-1:].isalnum()


def _precedes_a_loanword(change: Change) -> bool:
    """로 is also how English "raw" and "low" are spelt: 로 데이터."""
    return change.right.startswith(" 대 ") or sounds_foreign(change.right.strip()[:3])


def _leaves_two_nouns(change: Change) -> bool:
    """One noun ends in the syllable and the next begins with it, so the third is one too many."""
    if change.left[-1] == change.old or (is_noun(change.left[-2:]) and is_noun(change.old * 2)):  # 금품수수수사
        return False
    return is_noun(change.left[-1] + change.old) and is_noun(change.right[1:3])


def _is_stray_consonant(change: Change) -> bool:
    """Before a noun it may stand for a name, and without it 서울ㄱ고교 would be a real school."""
    return not any(is_noun(change.right[:size]) for size in (2, 3, 4)) and change.gain > 3


RULES: Rules = {
    # ㅋㅋ and ㅠㅠ are meant, and a consonant may be an initial: 회사원ㄱ씨.
    "stray-jamo": (
        Rule("마쳤다ㅏ → 마쳤다", letter(_STRAY_VOWEL, HANGUL) + f"(?!{_JAMO})", "", cue=(VOWELS,)),
        Rule(
            "학교를ㄹ → 학교를",
            letter("[ㄱ-ㅊㅌㅍ]", HANGUL) + f"(?!{_JAMO}|[씨군양자형동사고중초대])",
            "",
            _is_stray_consonant,
            cue=(INITIALS + "".join(FINALS),),
        ),
    ),
    "missed-shift": (
        Rule(
            "마쳣다 → 마쳤다",
            f"({_MISSED_SHIFT})(?<!{IN_L} 껏(?=을)){_AFTER_TENSE}",
            lambda match: with_final(match[1], "ㅆ"),
            both(becomes("EP"), likelier(4)),
            cue=(_MISSED_SHIFT, _AFTER_TENSE),
        ),
        Rule(
            "먹고 잇다 → 먹고 있다",
            letter("잇", "[고수어해돼] ") + "(?:[다던]|[으었습])",
            "있",
            likelier(4),
            neighbours=1,
        ),
    ),
    "doubled": (
        Rule("학교는는 → 학교는", letter(_SHORT_PARTICLE, rf"{HANGUL}\1") + END, "", _is_surplus),
        Rule(
            "학생이가 → 학생이",
            f"([가는를])(?<={HANGUL * 2}(?:이가|은는|을를)){END}",
            "",
            _is_surplus,
            cue=("이은을", "가는를"),
        ),
        Rule("내일까지까지 → 내일까지", rf"({_NEVER_TWICE}|{_COUNTER})(?=\1)", "", _follows_its_word),
        Rule(
            "조정하한 뒤 → 조정한 뒤",
            letter("하", HANGUL * 2) + "[한할했]",
            "",
            both(lambda change: is_noun(change.left[-2:]), likelier(8)),
            1,
        ),
        Rule("값이 싸기기 때문이다 → 값이 싸기 때문이다", "기(기) (?:때문|위[해한]|시작)", "", likelier(8), 1),
        Rule("교통안전전전담반 → 교통안전전담반", rf"({HANGUL})(?<={HANGUL}.)\1\1(?={HANGUL})", "", _leaves_two_nouns),
        Rule("운영하고 하고 있다 → 운영하고 있다", f"하고 (?<={HANGUL}하고 )(하고 )있", ""),
        Rule(
            "점차적으로 로 늘렸다 → 점차적으로 늘렸다",
            r"( ([로를는에]))(?<=\2 \2) ",
            "",
            lambda change: not (change.old == " 로" and _precedes_a_loanword(change)),
            1,
            cue=(" ", "로를는에", " "),
        ),
        Rule("알렸했다 → 알렸다", letter("[했됐]", PAST) + "[다고던는습으]", "", cue=(PAST, "했됐")),
    ),
}
