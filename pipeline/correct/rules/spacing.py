"""Spaces that grammar decides. The model mends most spacing; these are the kinds that turn on words further off."""

from pipeline.correct.analysis import Change, analyse
from pipeline.correct.rules.rule import CLAUSE_END, Rule, Rules, becomes, both, letter, likelier, was
from pipeline.correct.vocabulary import is_noun
from pipeline.korean.hangul import END, HANGUL, IN_L, IN_N, IN_N_OR_L, PAST
from pipeline.korean.morphemes import listed_as
from pipeline.korean.particles import AFTER_NOUN
from pipeline.tables import one_of, words

_NUMERAL = "(?:[한두세석네넉열몇반]|다섯|여섯|일곱|여덟|아홉|[수몇]?[십백천]여?|수|스무|한두|두세)"
_COUNT = rf"(?:\d[\d,.~]{{0,8}}여?|{_NUMERAL}) ?"
_DAYS = "하루|이틀|사흘|나흘|닷새|엿새|이레|여드레|아흐레|열흘|보름|며칠|일주일|반년|반나절|한나절|달포"
_TIME_UNIT = "(?:년|개월|달|주일?|일|시간|분|초|해|세기)"
# 벌써 석 달, 얼마 안 돼
_DURATION = (
    "(?:(?:불과|벌써|겨우|약|채|꼭|거의|이미|이제|어느덧|올해로|오늘로|만|무려) ){0,2}"
    f"(?:{_COUNT}{_TIME_UNIT}|{_DAYS}|얼마 (?:안|되|지나|만)|오래|꽤 [오됐되]|한참)"
)
# What may come between 데 and the word that takes it: 큰 도움, 석 달이 걸렸다.
_DEGREE = (
    "큰|많은|중요한|결정적인?|핵심적?인?|크게|적지 않은|상당한|가장|모두|총|평균|최소|최대|약|꼬박|무려"
    f"|{_COUNT}[가-힣]{{1,4}}|원[이을가]|(?:{_DAYS})[이가]?"
)
_DE_PREDICATE = one_of(words(__package__, "de_predicates.txt"))
_COSTS = "(?:돈|비용|예산)이 (?:많이 )?[들든드]"
# These also open a clause of their own, after a state or a past: 샀는데 사용할 수 있을까, 작은데 활용한다.
_PUTS_TO_USE = (
    f"(?<=는데 )(?<!{PAST}는데 )(?<![있없]는데 )"
    "(?:사용|활용|이용|투입|협력)(?:한다|했|하[겠며]|하기로|하고 있|할 (?:수 있[다도는게어]|계획|예정|방침))"
)
_TAKES_DE = f"(?:(?:{_DEGREE}) ){{0,3}}(?:{_DE_PREDICATE}|{_COSTS}|{_PUTS_TO_USE}|(?:이어|대해|대한|든|있다){END})"
_ASKS_WHETHER = "확인|여부|알 |알아|알지|모[르른를릅]|궁금|조사|묻|물었|살펴|따져|검토|의문"
_NATIVE_NUMERAL = "(?:열|스물|서른)?[한두세네]|다섯|여섯|일곱|여덟|아홉|스무|몇"
_COUNTER = "[개명살잔권병장]|마리|시간|그릇|사람"
# Syllables that open the commonest verbs. 안되다, 못하다, 못나다, 못살다 and 못생기다 are words of their own.
_VERB_OPENING = "[가갔갈간와왔올온오먹마보봐봤볼자잤잘들만믿받배사샀타탔읽찾맞좋입]"
_ADVERB = "빨리|많이|같이|너무|아주|정말|진짜|일찍|먼저|이따가|자주|제일|벌써|아직|그냥"


def _opens_a_predicate(change: Change) -> bool:
    """An adverb, and then a verb that takes up the rest of the word: 안가요, but 안가에서 and 안보는."""
    old, new = (
        analyse(phrase).over(len(change.left) - 1, len(change.left) + 2) for phrase in (change.before, change.after)
    )
    return all(len(found) > 1 and found[0].tag == "MAG" and found[1].tag in ("VV", "VA") for found in (old, new))


def _stands_apart(change: Change) -> bool:
    """A verb's modifying form and a noun, whether or not the space is there."""
    return becomes("ETM", "NN")(change) and was("ETM", "NN")(change)


def _counts(change: Change) -> bool:
    """커피 두잔. Where the two syllables also spell a name, as 세잔 does, Kiwi's guess is not enough."""
    is_a_name = change.right[0] in "잔권병장" and "NNP" in listed_as(change.left[-1] + change.right[0])
    return not is_a_name and becomes("", "NN")(change) and was("", "NN")(change)


def _ends_a_clause(change: Change) -> bool:
    """떠난지 사흘, but 제주산지 9일."""
    return becomes("ETM", "NNB")(change) and not change.old_morphemes()[0].tag.startswith("NN")


def _follows_a_word(change: Change) -> bool:
    """물좀, but not the 좀 that ends a loanword which Kiwi does not know."""
    return was("", "MAG")(change) and change.old_morphemes()[0].is_known


def _is_under_way(change: Change) -> bool:
    """심사 중, but 한밤중 and 부재중."""
    return not is_noun(change.left[-2:] + "중") and was("NNG", "NNB")(change)


def _follows_a_noun(change: Change) -> bool:
    """학생뿐이다, but 웃을 뿐이다."""
    return change.old_morphemes()[0].tag.startswith(("N", "XSN")) and not was("ETM")(change)


def _follows_no_particle(change: Change) -> bool:
    """The word is read alone, since before 지 Kiwi would take its particle for an ending: 마을에서는."""
    return not analyse(change.left).morphemes[-1].tag.startswith("J")


RULES: Rules = {
    "bound-noun": (
        Rule(
            "갈수 있다 → 갈 수 있다",
            f"{IN_L}(?<!\\b[실말필철])()수(?:[가는도]|밖에|조차|만)? ?[있없]",
            " ",
            _stands_apart,
            1,
            cue=(IN_L, "수"),
        ),
        Rule("먹을때 → 먹을 때", f"{IN_L}()(?:때|뿐(?!더러))", " ", _stands_apart, 1, cue=(IN_L, "때뿐")),
        Rule(
            "먹은것 → 먹은 것",
            f"{IN_N_OR_L}()(?:것|겁니|거[야예라냐죠같]|거 같|대로{END})",
            " ",
            _stands_apart,
            1,
            cue=(IN_N_OR_L, "것겁거대"),
        ),
        Rule("힘들텐데 → 힘들 텐데", f"{IN_L}()(?:텐데|테니)", " ", becomes("ETM", "NNB"), 1, cue=(IN_L, "텐테")),
        Rule(
            "자는게 좋다 → 자는 게 좋다",
            f"{IN_N}(?<![라다]는)()[게건걸거]{END}",
            " ",
            _stands_apart,
            1,
            cue=(IN_N, "게건걸거"),
        ),
        Rule(
            "배 두개 → 배 두 개",
            rf"\b(?:{_NATIVE_NUMERAL})(?!(?<=한)잔)()(?:{_COUNTER}){AFTER_NOUN}",
            " ",
            _counts,
            1,
            cue=("한두세네섯곱덟홉무몇", _COUNTER),
        ),
        Rule(
            "먹은적이 없다 → 먹은 적이 없다",
            f"{IN_N_OR_L}()[적바줄][이은도]? [있없알몰]",
            " ",
            _stands_apart,
            1,
            cue=(IN_N_OR_L, "적바줄", "이은도 "),
        ),
        Rule("먹은 것같다 → 먹은 것 같다", "[것거]()같(?!이)", " ", was("NNB", "VA"), 1, cue=("것거", "같")),
        Rule(
            "떠난지 사흘 → 떠난 지 사흘",
            f"{IN_N}()지[가도는]? {_DURATION}",
            " ",
            _ends_a_clause,
            2,
            cue=(IN_N, "지", "가도는 "),
        ),
        Rule(
            "닷새만에 → 닷새 만에",
            f"(?:[한두세석네넉열몇십] ?{_TIME_UNIT}여?|{_DAYS})()만(?:에|의|이다|인){END}",
            " ",
            cue=("만", "에의이인"),
        ),
        Rule(
            "3년만에 → 3년 만에",
            rf"\d(?:여 ?)?(?:{_TIME_UNIT}|거래일|경기|시즌|분기)(?: ?반|여)?()만(?:에|이다){END}",
            " ",
            cue=("만", "에이"),
        ),
        Rule("문을 연채 → 문을 연 채", f"{IN_N}()채로?{END}", " ", _stands_apart, 1, cue=(IN_N, "채")),
        Rule("폭우때문에 → 폭우 때문에", f"때(?<={HANGUL}().)문", " "),
        Rule("심사중이다 → 심사 중이다", f"중(?<={HANGUL * 2}().)(?:이[다며라었던]|입니)", " ", _is_under_way, 1),
        Rule(
            "배우는데 도움이 된다 → 배우는 데 도움이 된다",
            f"{IN_N}()데(?:[에는도만]{{0,2}} {_TAKES_DE}|에{AFTER_NOUN})",
            " ",
            both(becomes("ETM", "NNB"), likelier(-2)),
            neighbours=2,
            cue=(IN_N, "데", "에는도만 "),
        ),
    ),
    # 안 되다 forbids; 안되다 is to go badly.
    "negation": (
        Rule("가면 안된다 → 가면 안 된다", "안(?:(?<=[면선] 안)|(?<=[서해어아][는도] 안))()[되돼된될됩됐]", " "),
        Rule(
            "학교에 안가요 → 학교에 안 가요",
            rf"\b(?!안타[나는도가])[안못](){_VERB_OPENING}",
            " ",
            _opens_a_predicate,
            1,
            cue=("안못", _VERB_OPENING),
        ),
        Rule("울지마. → 울지 마.", f"지()마(?:세요|십시오|라|요)?{CLAUSE_END}", " ", was("EC", "VX")),
    ),
    "adverb": (
        Rule(
            "빨리와 → 빨리 와",
            rf"\b(?:{_ADVERB})()(?![하한할함합해했]){HANGUL}",
            " ",
            _opens_a_predicate,
            1,
            cue=(_ADVERB, _ADVERB),
        ),
        Rule(
            "잘자 → 잘 자",
            rf"\b(?:[잘더꼭또]|어서)()(?:{_VERB_OPENING}|[주줘])",
            " ",
            _opens_a_predicate,
            1,
            cue=("잘더꼭또서", f"{_VERB_OPENING}주줘"),
        ),
        Rule("물좀 줘 → 물 좀 줘", f"좀(?<=(?!무){HANGUL}().) ", " ", _follows_a_word, 1),
        Rule("지금 뭐해? → 지금 뭐 해?", r"\b뭐()(?:했|할|해(?!서)|하[니냐세고는러])", " ", cue=("뭐",)),
    ),
    "auxiliary": (
        Rule(
            "가도돼? → 가도 돼?",
            "[도면게]()(?:[돼됐]|되[나니겠])",
            " ",
            both(was("EC", "V"), becomes("EC", "V")),
            1,
            cue=("도면게", "돼됐되"),
        ),
        Rule("오나봐요 → 오나 봐요", f"(?:나|{IN_N}가)()봐요?{CLAUSE_END}", " ", was("E", "VX"), 1, cue=("나가", "봐")),
    ),
    # The same syllables as particles and endings.
    "detached-particle": (
        Rule("학생 뿐이다 → 학생뿐이다", "( )뿐(?:만? 아니|[이입])", "", _follows_a_noun, 1, cue=(" ", "뿐")),
        Rule(
            "갈 수 밖에 없다 → 갈 수밖에 없다",
            "( )밖에 (?:없|안 |되지 않|남지 않|모르)",
            "",
            was("NNB", ""),
            1,
            cue=(" ", "밖", "에"),
        ),
        Rule(
            "하나 밖에 없다 → 하나밖에 없다",
            letter(" ", (r"\b하나", r"\b[둘셋넷나너저]", "조금", "[이그]것")) + "밖에 (?:없|안 |모르|몰라)",
            "",
            cue=(" ", "밖", "에"),
        ),
    ),
    "detached-ending": (
        Rule(
            "문을 열었 다. → 문을 열었다.",
            letter(" ", PAST) + f"(?:다[.]|(?:지만|는데|으며|습니다){END})",
            "",
            cue=(PAST, " ", "다지는으습"),
        ),
        Rule(
            "클 수록 → 클수록",
            letter(" ", IN_L) + f"(?:수록|뿐더러|망정|지라도|지언정|[게께까]요){END}",
            "",
            cue=(" ", "수뿐망지게께까", "록더정라언요"),
        ),
        Rule(
            "먹을 지 고민이다 → 먹을지 고민이다",
            letter(" ", (IN_L, "는")) + f"지(?:[는를에가]?{END}(?! {_DURATION})|도 [모몰])",
            "",
            both(becomes("E"), _follows_no_particle),
            cue=(f"{IN_L}는", " ", "지"),
        ),
        Rule(
            "진짜인 지 궁금하다 → 진짜인지 궁금하다",
            letter(" ", IN_N) + f"지[는를]? (?:{_ASKS_WHETHER})",
            "",
            cue=(" ", "지", "는를 "),
        ),
        Rule("끝났 다. → 끝났다.", letter(" ", (PAST, "[있없]")) + r"다\.", "", cue=(" ", "다", ".")),
        Rule(
            "먹었는 데 → 먹었는데", letter(" ", f"{PAST}는") + f"데도?{END}(?! {_TAKES_DE})", "", cue=("는", " ", "데")
        ),
    ),
}
