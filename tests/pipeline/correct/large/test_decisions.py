import pytest

from pipeline.correct import model_guard
from pipeline.correct.large.candidates import find_cases
from pipeline.correct.large.decisions import Bar, Ruling, decide, ruling_on
from pipeline.correct.large.reader import Reading
from pipeline.correct.large.tags import KEEP, tags_of
from pipeline.correct.tagger import SHIPPED, Tagger
from pipeline.correct.tagger.candidates import Candidate, Spot
from pipeline.edits import Edit, Step, apply
from pipeline.facts import NO_FACTS, Article, Facts


@pytest.fixture(scope="module")
def tagger():
    return Tagger(SHIPPED)


@pytest.fixture(scope="module")
def decided(tagger):
    def decided(wrong, right, chance, gain=20, others=()):
        """The proposal, if the network and the judge both give the right sentence this chance."""
        tags = {at: {tag: 0.9, KEEP: 0.1} for at, tag in enumerate(tags_of(wrong, right)) if tag != KEEP}
        [case] = find_cases(tagger, [wrong], [Reading(tags)])
        best, *rest = case.spot.candidates
        weighed = [Candidate(best.text, chance), *(Candidate(each.text, 0) for each in rest)]
        ruling = ruling_on(case, weighed, Facts(Article("", [wrong, *others])), set())
        [proposal] = decide(1, [ruling], {ruling: gain} if ruling.needs_a_gain else {})
        return proposal

    return decided


@pytest.mark.parametrize(
    ("wrong", "right", "chance", "gain", "reason"),
    [
        ("결과를 발켰다.", "결과를 밝혔다.", 0.96, 7, "confirmed-spelling"),
        ("새 계휙을 세웠다.", "새 계획을 세웠다.", 0.95, 15, "confirmed-spelling"),
        ("두 회사가 가상자잔 사업을 한다.", "두 회사가 가상자산 사업을 한다.", 0.99, 10, "confirmed-spelling"),
        ("회사는 계약 체결했다.", "회사는 계약을 체결했다.", 0.99, 3, "grammar"),
        ("두 회사가 가상자잔 사업을 한다.", "두 회사가 가상자산 사업을 한다.", 0.8, 16, "confirmed-spelling"),
        ("결과를 발켰다.", "결과를 밝혔다.", 0.7, 11, "confirmed-spelling"),
        ("올해 비장에인이 늘었다.", "올해 비장애인이 늘었다.", 0.99, 15, "confirmed-spelling"),
        ("새 지점을 오픈팼다.", "새 지점을 오픈했다.", 0.99, 15, "confirmed-spelling"),
        ("절차를 간소화면서 비용이 줄었다.", "절차를 간소화하면서 비용이 줄었다.", 0.9, 4, "grammar"),
        ("법원은 절차를 어겼다 판단했다.", "법원은 절차를 어겼다고 판단했다.", 0.9, 4, "grammar"),
        ("내일은 일찍 가야해", "내일은 일찍 가야 해", 0.9, 0, "spacing"),
    ],
)
def test_a_change_that_clears_the_bar_of_its_kind_is_made(decided, wrong, right, chance, gain, reason):
    proposal = decided(wrong, right, chance, gain)

    assert apply(wrong, proposal.edits) == right
    assert [edit.reason for edit in proposal.edits] == [reason]


@pytest.mark.parametrize(
    ("wrong", "right", "chance", "gain", "text"),
    [
        ("새 계휙을 세웠다.", "새 계획을 세웠다.", 0.99, 0, "계휙을 → 계획을"),
        ("명맥을 잇고 싶다.", "명맥을 있고 싶다.", 0.95, 4, "잇고 → 있고"),
        ("재발 방치를 약속했다.", "재발 방지를 약속했다.", 0.88, 10, "방치를 → 방지를"),
        ("귤을 상자째 보냈다.", "귤을 상자에 보냈다.", 0.99, 10, "상자째 → 상자에"),
        ("회의를 열렸다.", "회의가 열렸다.", 0.999, 20, "회의를 → 회의가"),
        ("두 회사가 가상자잔 사업을 한다.", "두 회사가 가상자산 사업을 한다.", 0.8, 5, "가상자잔 → 가상자산"),
        ("결과를 발켰다.", "결과를 밝혔다.", 0.8, 0, "발켰다. → 밝혔다."),
        ("이번이 첫 공개다.", "이번이 첫 공개했다.", 0.9, 4, "공개다. → 공개했다."),
        ("여야가 표심 잡기에 나섰다.", "여야가 표심을 잡기에 나섰다.", 0.999, 20, "표심 → 표심을"),
        ("짐을 숨겼다 적발됐다.", "짐을 숨겼다고 적발됐다.", 0.9, 4, "숨겼다 → 숨겼다고"),
        ("화살을 되쐈다.", "화살을 되었다.", 0.999, 20, "되쐈다. → 되었다."),
        ("회사는 계약 조건을 바꿨다.", "회사는 계약을 조건을 바꿨다.", 0.999, 20, "계약 → 계약을"),
    ],
)
def test_a_vetoed_or_unsure_or_unsafe_change_is_flagged_with_a_lower_chance(decided, wrong, right, chance, gain, text):
    proposal = decided(wrong, right, chance, gain)

    [flag] = proposal.flags
    assert not proposal.edits
    assert (flag.reason, flag.text) == ("possible-fault", text)
    assert 0.1 < flag.probability <= 0.7


def test_the_judge_alone_does_not_cut_a_surname_from_a_name(decided):
    assert not decided("이소담의 말입니다.", "이 소담의 말입니다.", 0.999).edits


@pytest.mark.parametrize(
    ("text", "refusal"),
    [("오소담 기자입니다.", "changes-name"), ("이구름이 우승했다.", "doubtful-correction"), ("이가방이 좋아요.", None)],
)
def test_no_model_cuts_a_surname_from_a_name_in_news(text, refusal):
    assert model_guard.check(text, Edit(1, 1, " ", Step.CORRECT, "spacing"), NO_FACTS) == refusal


def test_a_speaker_keeps_an_ending_of_their_own(decided):
    proposal = decided("그는 “잘 먹었습니당”이라고 썼다.", "그는 “잘 먹었습니다”이라고 썼다.", 0.999)

    assert not (proposal.edits or proposal.flags)


def test_a_word_that_the_article_repeats_and_the_end_of_a_question_are_not_even_flagged(decided):
    repeated = decided("새 계휙을 세웠다.", "새 계획을 세웠다.", 0.999, others=["계휙은 크다."])
    question = decided("무엇이 달라졌나.", "무엇이 달라졌다.", 0.999)

    assert not (repeated.edits or repeated.flags or question.edits or question.flags)


def test_a_particle_that_the_article_repeats_is_flagged_and_never_changed(decided):
    proposal = decided("회의를 열렸다.", "회의가 열렸다.", 0.999, others=["시는 회의를 열었다."])

    assert not proposal.edits
    assert [flag.text for flag in proposal.flags] == ["회의를 → 회의가"]


def test_a_particle_that_a_speaker_left_out_is_neither_added_nor_flagged(decided):
    proposal = decided("그는 “곧 계약 체결하겠다”고 했다.", "그는 “곧 계약을 체결하겠다”고 했다.", 0.999)

    assert not (proposal.edits or proposal.flags)


def test_a_doubted_word_with_no_likely_mend_is_not_flagged():
    spot = Spot("냄새가 역하다.", 0, 4, 8, 3.0, ())
    ruling = Ruling(spot, Candidate("약하다.", 0.05), Bar("confirmed-spelling", 0.9), fault=0.95)

    assert not decide(1, [ruling], {})[0].flags


def test_a_contraction_keeps_its_particle_and_is_not_flagged(decided):
    proposal = decided("값을 내리곤 있지만 비싸다.", "값을 내리고 있지만 비싸다.", 0.999)

    assert not (proposal.edits or proposal.flags)


@pytest.mark.parametrize(
    ("text", "old", "new", "refusal"),
    [
        ("주가가 크게 하학한 날이다.", "하학한", "하락한", None),
        ("비행기의 체공 시간이 길다.", "체공", "제공", "doubtful-correction"),
        ("기업용 보안 설루션 업체가 늘었다.", "설루션", "솔루션", "doubtful-correction"),
        ("이 수업은 뜨린이도 듣는다.", "뜨린이", "어린이", "doubtful-correction"),
        ("늘 문제인 정부가 답했다.", "문제인", "문재인", "doubtful-correction"),
        ("요즘은 워라벅이 중요하다.", "워라벅", "워라밸", "doubtful-correction"),
        ("경찰은 ㄷ교수를 불렀다.", "ㄷ교수를", "교수를", "doubtful-correction"),
    ],
)
def test_a_noun_gives_way_only_if_kiwi_agrees_and_it_is_no_coinage_or_initial(text, old, new, refusal):
    edit = Edit(text.index(old), text.index(old) + len(old), new, Step.CORRECT, "confirmed-spelling")

    assert model_guard.check(text, edit, NO_FACTS) == refusal
