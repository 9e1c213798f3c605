import pytest
from hypothesis import given
from hypothesis import strategies as st
from transformers import T5Tokenizer

from pipeline.edits import apply
from pipeline.facts import NO_FACTS, Article, Facts
from pipeline.models.t5.vocabulary import UNKNOWN, Vocabulary
from pipeline.restyle import Restyler, guard
from pipeline.restyle.cmp_answers import Outcome, Question, attempt
from pipeline.restyle.cmp_prompts import MOST_SPANS, answer_of, forms_of, prompt_of

EXPORTS = "수출은 8억 유로(약 1조원)가 늘었다."
RESTORED = '그는 "(약속을 하지 않은) 사람이 많다"고 말했다.'


@pytest.fixture(scope="module")
def vocabulary():
    pieces = ["<pad>", "</s>", "<unk>", "▁", *sorted(set(EXPORTS + "습니,한화…") - {" "})]
    return Vocabulary(T5Tokenizer(vocab=[(piece, -1.0) for piece in pieces], extra_ids=MOST_SPANS))


def restyled(text, *forms):
    proposal = attempt(Question.of(text), forms).proposal
    return apply(text, proposal.edits), [flag.reason for flag in proposal.flags]


def prompt(text, vocabulary, *, marked=True, reach=None):
    return prompt_of(text, Question.of(text).spans, vocabulary, marked=marked, reach=reach)


def by_default(text):
    return apply(text, Restyler().propose([text])[0].edits)


def test_markers_follow_the_masked_sentence_and_the_baseline_has_none(vocabulary):
    first, second = vocabulary.sentinels[:2]
    encode = vocabulary.encode
    masked = [*encode("수출은 8억 유로"), first, *encode("가"), second, *encode(".")]
    markers = [first, *encode("(약 1조원)"), second, *encode("늘었다"), vocabulary.end]

    assert prompt(EXPORTS, vocabulary).source == masked + markers
    assert prompt(EXPORTS, vocabulary, marked=False).source == [*masked, vocabulary.end]


def test_a_model_with_a_reach_sees_the_surroundings_of_each_span_with_their_spacing(vocabulary):
    source = prompt("수출은 8억 유로(약)가 수출은 수출은 8억 늘었다.", vocabulary, marked=False, reach=4).source
    pieces = {token: char for char in set(EXPORTS + "… ") for token in vocabulary.encode(char)[-1:]}
    pieces |= {vocabulary.encode("가")[0]: " ", vocabulary.end: "", **dict.fromkeys(vocabulary.sentinels, "_")}

    assert "".join(pieces[token] for token in source) == "억 유로_가 … 8억 _."


@pytest.mark.parametrize("text", ["", '"늘었다"', "수출(출) " * MOST_SPANS + "늘었다.", "수출 " * 200 + "늘었다."])
def test_the_model_is_not_asked_about_nothing_or_too_much(vocabulary, text):
    assert prompt(text, vocabulary) is None


def test_a_span_is_read_only_between_its_own_sentinels(vocabulary):
    forms = [", 한화 약 1조원", "", "늘었습니다"]
    answer = answer_of(forms, vocabulary)

    assert forms_of(answer, 3, vocabulary) == forms
    assert forms_of(answer[:-1], 3, vocabulary) == [*forms[:2], None]
    assert forms_of([token for token in answer if token != vocabulary.sentinels[1]], 3, vocabulary) == [
        None,
        None,
        forms[2],
    ]
    assert forms_of(answer[:1] + answer, 3, vocabulary) == [None, *forms[1:]]


@pytest.mark.parametrize(
    ("text", "forms", "expected"),
    [
        (EXPORTS, [", 한화 약 1조원", "늘었습니다"], "수출은 8억 유로, 한화 약 1조원이 늘었습니다."),
        (EXPORTS, [", 약 1조원", "늘었습니다"], "수출은 8억 유로, 약 1조원이 늘었습니다."),
        ("한빛연구원(HRI)가 밝혔다.", ["", "밝혔습니다"], "한빛연구원이 밝혔습니다."),
        ("한빛연구소(한연)는 밝혔다.", [", 한연", "밝혔습니다"], "한빛연구소, 한연은 밝혔습니다."),
        ("광복절(8.15)을 맞았다.", ["8.15", "맞았습니다"], "광복절인 8월 15일을 맞았습니다."),
        ("가장 큰 규모다.", ["규몹니다"], "가장 큰 규몹니다."),
        ("박모(52)씨가 다쳤다.", ["←52살", "다쳤습니다"], "52살 박모씨가 다쳤습니다."),
    ],
)
def test_the_models_forms_are_spliced_in_and_the_rules_move_words_and_mend_particles(text, forms, expected):
    assert restyled(text, *forms) == (expected, [])


@pytest.mark.parametrize(
    ("text", "forms", "reason"),
    [
        (EXPORTS, [", 한화 약 7조원", "늘었습니다"], "garbled-span"),
        (EXPORTS, [None, "늘었습니다"], "garbled-span"),
        (EXPORTS, ["약 1조원", "늘었습니다"], "garbled-span"),
        (EXPORTS, [f", {UNKNOWN} 약 1조원", "늘었습니다"], "garbled-span"),
        (EXPORTS, [", 한화 약 1조원", "늘었다"], "garbled-span"),
        (EXPORTS, [", 한화 약 1조원", "늘었입니다"], "garbled-span"),
        ("가장 큰 규모다.", ["규모니다"], "garbled-span"),
        (EXPORTS, ["", "늘었습니다"], "drops-words"),
        ("그 경기(결승전)는 길었다.", ["", "길었습니다"], "drops-words"),
        ("그 경기(결승전)는 길었다.", [", 결승전 결승전", "길었습니다"], "garbled-span"),
        ("서울(3억)과 부산이 많다.", [", 한화 3억", "많습니다"], "garbled-span"),
        ("박모(52)씨가 다쳤다.", ["←25살", "다쳤습니다"], "garbled-span"),
        ("한빛연구원(HRI)가 밝혔다.", ["←HRI", "밝혔습니다"], "adds-words"),
        (EXPORTS, [", 무려 약 1조원", "늘었습니다"], "adds-words"),
        (EXPORTS, [", 한화 약 1조원", "줄었습니다"], "garbled-span"),
        ("가장 큰 규모다.", ["크깁니다"], "changes-last-word"),
        ("충격이 가장 크다.", ["크입니다"], "garbled-span"),
        ("한빛전자(004210)는 올랐다.", ["004210", "올랐습니다"], "adds-words"),
        ("탁연수(사진) 교수가 왔다.", [", 사진,", "왔습니다"], "adds-words"),
        (RESTORED, ["약속을", "말했습니다"], "garbled-span"),
        (RESTORED, ["", "말했습니다"], "drops-words"),
    ],
)
def test_a_garbled_or_refused_span_takes_the_default_result(text, forms, reason):
    assert restyled(text, *forms) == (by_default(text), [reason])


def test_a_refused_span_does_not_take_the_others_with_it():
    assert restyled("8억 유로(약 1조원) 규모다.", ", 약 1조원", "수치입니다")[0] == "8억 유로, 약 1조원 규모입니다."


def test_a_span_can_be_asked_about_without_the_other_parentheses():
    question = Question.of("서울(3%)과 부산(5%)이 늘었다(잠정).")

    assert question.apart(1) == ("서울과 부산(5%)이 늘었다.", [(6, 10), (12, 15)], 0)
    assert question.apart(3) == ("서울과 부산이 늘었다(잠정).", [(8, 11), (11, 15)], 1)


def test_an_alias_that_the_article_uses_again_is_said_though_the_model_would_delete_it():
    sentences = ["에너지저장장치(ESS)를 늘렸다.", "ESS는 비싸다."]
    made = attempt(Question.of(sentences[0], Facts(Article("", sentences), 0)), ["", "늘렸습니다"])

    assert "ESS" in apply(sentences[0], made.proposal.edits)
    assert made.outcomes == [Outcome.SETTLED, Outcome.TAKEN]


def test_each_span_has_an_outcome():
    question = Question.of("박모(52)씨는 한빛연구원(HRI)에서 8억 유로(약 1조원)를 받았다.")

    assert attempt(question, [", 52살", "", "", "받았습니다"]).outcomes == [
        Outcome.PLACED,
        Outcome.TAKEN,
        Outcome.FELL_BACK,
        Outcome.TAKEN,
    ]


@pytest.mark.parametrize("form", ["", "표본오차 ±3.1%포인트"])
@pytest.mark.parametrize("keep", [False, True])
def test_the_setting_decides_on_a_margin_of_error_whatever_the_model_would_do(keep, form):
    text = "지지율은 40%(표본오차 ±3.1%포인트)로 나왔다."
    proposal = attempt(Question.of(text, NO_FACTS, keep), [form, "나왔습니다"]).proposal

    assert ("표본오차" in apply(text, proposal.edits)) == keep


FORMS = st.none() | st.lists(
    st.sampled_from(["←", "→", ",", " ", "약 1조원", "7", "(", "늘었", "입니다", "습니다"])
).map("".join)


@given(FORMS, FORMS)
def test_whatever_the_model_writes_every_edit_passes_the_guard(parenthesis, ending):
    proposal = attempt(Question.of(EXPORTS), [parenthesis, ending]).proposal

    assert [guard(EXPORTS, edit) for edit in proposal.edits] == [None, None]
