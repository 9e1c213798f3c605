"""Spellings that follow from grammar: 되/돼, 안/않, 률/율, 로서/로써 and 든/던."""

import re

from pipeline.correct.analysis import Change, analyse
from pipeline.correct.rules.rule import CLAUSE_END, Rule, Rules, becomes, both, letter, likelier
from pipeline.correct.vocabulary import is_noun
from pipeline.korean.hangul import CLOSED, END, HANGUL, IN_L, IN_M, IN_N, OPEN, PAST, START
from pipeline.korean.names import TITLES
from pipeline.korean.particles import AFTER_NOUN
from pipeline.tables import words

_STANDINGS = words(__package__, "standings.txt")
_AFTER_EO = f"(?:서[는도야요]?|야[만지죠]?|요|도(?! 않)){END}|야[겠하한할합해했]|[있버]"
_AFTER_STEM = f"[고는면며게기어었겠던죠든므]|도록|려[고면는]|다[가니]?{END}|[니나냐네자]요?{END}|더[라니]"
_ENDING = "[았는고은을아으다습게기겠던지도나냐네죠음자더거]"
_VERB = "[되돼된될됩됐하해했한할합좋갔와왔오먹보봐봤맞들]|나[와오왔온]"
_ASKS = "누가|누구|누굴|무엇|무얼|뭐|뭘|무슨|어떤|어떠한|어떻게|어느|어디|어딜|언제"
_QUESTION_WORD = re.compile(f"{START}(?:{_ASKS}|몇|얼마(?!나))")
# The question word must still be open at the verb: not 누구나, 어느 때보다 or 어떻게 할지.
_OPEN_QUESTION = re.compile(f"{START}(?:{_ASKS})(?:[가-힣]{{0,6}}(?<![도나다지면든,])(?<![선젠군]가) ){{1,3}}[가-힣]*$")
_INDIRECT_QUESTION = ("인지", "일까", "이냐", "?")
_SECOND_CHOICE = re.compile(f"(?<!모)[든건]지?{END}")
_EXCLAIMS = ("얼마나", "어찌나", "왜 그리")
_CONCESSIONS = ("상관", "관계", "마찬가지", "자유", "결과", "무관")
# These titles also name a means: 혈액 검사로써.
_ALSO_MEANS = ("검사", "대사", "주장", "기사")


def _follows_ji(change: Change) -> bool:
    """The 지 before it is an ending, and not the end of a noun: 먹지 않고, but 강아지 안고."""
    if re.search(f"(?:{IN_L}|는)지 $", change.left):  # a choice: 버릴지 안을지
        return False
    return "EC" in analyse(change.after).tags_at(len(change.left.rstrip("는도만를가 ")) - 1)


def _is_a_rate(change: Change) -> bool:
    """A common noun comes before it. The syllable also ends given names, whose spelling is free."""
    return any(is_noun(change.left[-size:]) for size in (2, 3))


def _is_a_standing(change: Change) -> bool:
    noun = change.left.removesuffix("로").removesuffix("으").removesuffix("들")
    return noun.endswith((*TITLES, *_STANDINGS)) and not noun.endswith(_ALSO_MEANS)


def _is_a_deed(change: Change) -> bool:
    """A verb's noun in ㅁ, other than the copula's, that is no noun of its own: 구축함."""
    tags = [morpheme.tag for morpheme in analyse(change.after).over(0, len(change.left) - len("으로"))]
    return tags[-1:] == ["ETN"] and "VCP" not in tags and not is_noun(change.left[-5:-2].lstrip())


def _next_tag(change: Change) -> str:
    """The part of speech that opens the next word."""
    next_word = len(change.left) + len(change.old) + change.right.find(" ") + 1
    following = analyse(change.before).over(next_word, len(change.before))
    return following[0].tag if following else ""


def _leaves_a_choice(change: Change) -> bool:
    """누가 오던 상관없다, but 누가 쓰던 것."""
    if not _OPEN_QUESTION.search(change.left) or any(sign in change.right for sign in _INDIRECT_QUESTION):
        return False
    may_describe = _next_tag(change).startswith(("NN", "SN", "SL", "XPN"))
    return (not may_describe or change.right.partition(" ")[2].startswith(_CONCESSIONS)) and change.gain > -4


def _repeats_its_verb(change: Change) -> bool:
    """가던 안 가던, but 집에 있던 안 쓰던 물건."""
    *_, negation, second = "", *change.old.split()
    return negation not in ("안", "못") or change.left[-1:] in second


def _offers_a_choice(change: Change) -> bool:
    """Whether a question word or a second 든 stands near."""
    return bool(_QUESTION_WORD.search(change.left) or _SECOND_CHOICE.search(f"{change.left}|{change.right}"))


def _recalls_the_past(change: Change) -> bool:
    """어제 먹든 빵: with no question word and no second choice, 든 cannot come before a noun."""
    precedes_a_noun = not _offers_a_choice(change) and _next_tag(change).startswith("N")
    # It may be a slip of 듯 too: 누구나 알고 있든 물가가 올랐다.
    as_if = Change(change.left, change.old, "듯", change.right)
    return precedes_a_noun and becomes("ETM")(change) and change.gain > 2 >= as_if.gain


def _exclaims(change: Change) -> bool:
    """얼마나 춥든지, but 어찌나 힘든지."""
    return any(word in change.left for word in _EXCLAIMS) and change.gain > 0


def _both_deun(pair: re.Match[str]) -> str:
    return re.sub(f"던(?=[지가]?{END})", "든", pair[1])


RULES: Rules = {
    # 돼 is 되어: it stands alone, and before what can follow 어.
    "doe-dwae": (
        Rule("되서 → 돼서", rf"(되)(?<!\b[한두석넉] 되)(?:{_AFTER_EO})", "돼"),
        Rule("연기되 → 연기돼", letter("되", HANGUL * 2) + END, "돼", both(becomes("XSV"), likelier(0))),
        Rule("남이 되 버렸다 → 남이 돼 버렸다", letter("되", "[이가게] ") + " (?:버[리린릴렸려]|있)", "돼"),
        Rule("가도 되? → 가도 돼?", letter("되", ("[면도안야게잘] ", "안")) + CLAUSE_END, "돼"),
        Rule("돼면 → 되면", f"(돼)(?:{_AFTER_STEM})", "되"),
    ),
    # 않 is 아니하: it follows 지 and takes an ending. 안 is an adverb.
    "an-anh": (
        Rule(
            "먹지 안고 → 먹지 않고",
            letter("안", ("[지치진질] ", "[지치][는도만를가] ")) + _ENDING,
            "않",
            both(likelier(2), _follows_ji),
            neighbours=1,
        ),
        Rule(
            "먹지안고 → 먹지 않고",
            letter("안", f"{HANGUL}지") + "[았는고습게겠던]",
            " 않",
            both(becomes("VX"), likelier(4)),
        ),
        Rule("않 간다 → 안 간다", letter("않", not_after=(HANGUL, "[지치] ")) + f" {HANGUL}", "안"),
        Rule("않했다 → 안 했다", letter("않", not_after=(HANGUL, "[지치] ", "지[는도] ")) + f"(?:{_VERB})", "안 "),
    ),
    # 율 follows a vowel or ㄴ, and 률 any other consonant.
    "ryul-yul": (
        Rule("감소률 → 감소율", letter("률", (OPEN, IN_N)) + AFTER_NOUN, "율", _is_a_rate),
        Rule("응답율 → 응답률", letter("율", CLOSED, not_after=IN_N) + AFTER_NOUN, "률", _is_a_rate),
    ),
    # 로서 gives a standing, and 로써 a means.
    "roseo-rosseo": (
        Rule("교사로써 → 교사로서", letter("써", "로") + f"[는도의]?{END}", "서", _is_a_standing),
        Rule("줄임으로서 → 줄임으로써", letter("서", f"{IN_M}으로") + END, "써", _is_a_deed),
    ),
    # 든 leaves a choice open, and 던 recalls the past.
    "deun-deon": (
        Rule("무엇이던 간에 → 무엇이든 간에", letter("던", HANGUL) + "지? (?:간에|상관없|관계없)", "든"),
        Rule(
            "가던 말던 → 가든 말든",
            f"([던든][지가]? (?:말|[안못] {HANGUL}{{1,3}}|아니)[던든][지가]?){END}",
            _both_deun,
            _repeats_its_verb,
            cue=("던든", "지가 "),
        ),
        # Two verbs in 던 may both modify a noun, but hardly two that end alike.
        Rule("이기던 비기던 → 이기든 비기든", rf"(던(?<=([하되이기가오])던)지? \S{{0,6}}\2던지?){END}", _both_deun),
        Rule(
            "걷던지 뛰던지 → 걷든지 뛰든지",
            rf"(던지(?<!{PAST}던지) (?:\S{{1,6}} )?\S{{1,6}}던지){END}",
            _both_deun,
            lambda change: not any(word in change.before for word in _EXCLAIMS),
            neighbours=3,
        ),
        Rule(
            "무엇을 고르던 괜찮다 → 무엇을 고르든 괜찮다",
            letter("던", HANGUL, not_after=PAST) + "지? ",
            "든",
            _leaves_a_choice,
            neighbours=3,
        ),
        Rule(
            "어제 먹든 빵 → 어제 먹던 빵",
            # 받든 and 깃든 are forms of verbs in 들다. 이든 and 바이든 are names.
            letter("든", HANGUL, not_after="[모만힘받깃병멍정철잠길물빼이]") + " ",
            "던",
            _recalls_the_past,
            neighbours=4,
        ),
        Rule("얼마나 춥든지 → 얼마나 춥던지", f"(든)지{END}", "던", _exclaims, neighbours=3),
        Rule("맛있든데 → 맛있던데", letter("든", HANGUL) + f"데요?{END}", "던", likelier(3)),
    ),
}
