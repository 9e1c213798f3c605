import random

import pytest

from pipeline import converter
from pipeline.edits import Step, apply, vet
from pipeline.facts import NO_FACTS
from pipeline.restyle import Restyler, guard


def restyled(text):
    return apply(text, vet(text, Restyler().propose([text])[0], guard, NO_FACTS).edits)


@pytest.mark.parametrize(
    ("text", "script"),
    [
        ("은행은 금리(1년물 3%, 3년물 4%)를 알렸다.", "은행은 금리, 1년물 3%, 3년물 4%를 알렸습니다."),
        ("위원회는 회원 수(320명)를 알렸다.", "위원회는 회원 수 320명을 알렸습니다."),
        ("여행에는 특강(3회)과 만찬이 있다.", "여행에는 특강 3회와 만찬이 있습니다."),
        ("옛 성은 웅진(현재 공주)에 있었다.", "옛 성은 웅진, 현재 공주에 있었습니다."),
        ("쌀(4.1%) 보리(2.5%), 콩(1.2%)은 올랐다.", "쌀 4.1% 보리 2.5%, 콩 1.2%는 올랐습니다."),
        ("최근 3년(2021~2023년)간 늘었다.", "2021~2023년, 최근 3년간 늘었습니다."),
        ("학회는 제3회(2019년) 수상자를 불렀다.", "학회는 2019년 제3회 수상자를 불렀습니다."),
        ("시는 (예비) 창업자를 돕는다.", "시는 예비를 포함한 창업자를 돕습니다."),
        ("그는 잔액(3월 말 기준)을 밝혔다.", "그는 3월 말 기준 잔액을 밝혔습니다."),
    ],
)
def test_a_note_that_can_play_its_words_part_stays_in_the_sentence(text, script):
    assert restyled(text) == script


@pytest.mark.parametrize(
    ("text", "follow_up"),
    [
        ("그는 ‘수출입국(수출로 나라를 일으키자)’을 외쳤다.", "‘수출입국’은 수출로 나라를 일으키자는 뜻입니다."),
        ("회사는 5나노(10억분의 1m) 칩을 냈다.", "나노는 10억분의 1m입니다."),
        (
            "군은 제2차 농어촌 하천 정비 종합 계획(2026~2030년)을 짰다.",
            "제2차 농어촌 하천 정비 종합 계획 기간은 2026~2030년입니다.",
        ),
        ("군은 만족도(도 평균 3.1점)에서 앞섰다.", "만족도는 도 평균 3.1점입니다."),
    ],
)
def test_a_meaning_or_a_figure_to_compare_with_follows_the_sentence(text, follow_up):
    assert restyled(text).endswith(f". {follow_up}")


def test_a_shared_count_after_a_title_is_not_taken_for_a_party():
    assert "각 7회" in restyled("한도윤 의원(9회), 오다운 의원·서하람 의원(각 7회) 순이다.")


def test_parts_go_before_their_total_only_if_they_add_up_to_it():
    chance = random.Random(0)
    for _ in range(50):
        men, women, others = chance.randrange(2, 400), chance.randrange(2, 400), chance.choice([0, 50])
        parts, total = f"남자 {men}명, 여자 {women}명", f"{men + women + others}명"
        script = restyled(f"올해 {total}({parts})이 붙었다.")
        assert parts in script
        assert (script == f"올해 {parts} 등 {total}이 붙었습니다.") == (not others)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("협회(회장 김중지)는 회의를 열었다.", "협회는 회의를"),
        ("한도윤(새빛당 대표)하고 만나서 오래 이야기를 나눴다고 했다.", "한도윤은 새빛당 대표입니다."),
        ("그는 판정(장애3급)받고 일을 그만뒀다.", "장애3급"),
        ("새벽 기온이 낮 기온(해마다 0.1도 상승)보다 빨리 올랐다.", "낮 기온보다 빨리"),
        ("등급은 BBB+(안정적)를 받았다.", "BBB+ 안정적 전망을"),
        ("한도윤씨(61·전 가온리 이장)는 걱정했다.", "한도윤씨는 전 가온리 이장입니다."),
        ("안무가 루카스 모레노(51)도 왔다.", "51살 루카스 모레노도"),
        ("당은 물가안정TF(태스크포스)를 열었다.", ". TF는 태스크포스를 뜻합니다."),
        ("그래야 일이 되니까.", "되니까요."),
        ("심리 지수(0~200)는 80이다.", "심리 지수는 80입니다."),
    ],
)
def test_a_note_does_not_take_the_place_of_its_word_or_lose_it(text, words):
    assert words in restyled(text)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("경찰 추산 300명(주최 측 추산 900명)이 모였다.", "경찰 추산 300명이 모였습니다. 주최 측 추산은 900명입니다."),
        ("해안에도 30㎜(해안 80㎜)가 내린다.", "해안에도 30㎜가 내립니다. 해안은 80㎜입니다."),
        ("월급은 300만원(연 3600만원)으로 정했다.", "월급은 300만원, 연 3600만원으로 정했습니다."),
    ],
)
def test_only_the_same_amount_in_other_terms_takes_over_the_particle(text, said):
    assert restyled(text) == said


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("부채비율(30%)은 매우 낮은 편이다.", "부채비율은 30%로 매우 낮은 편입니다."),
        ("한도윤은 리 수 안(대만, 70위)을 꺾었다.", "한도윤은 리 수 안을 꺾었습니다."),
        ("한도윤(가온시청, 70위)이 이겼다.", "한도윤이 이겼습니다."),
        ("예능 '봄날'(연출 한도윤, 오다운)이 끝났다.", "예능 '봄날'이 끝났습니다."),
        (
            '그는 "결국 본인(한 시장 측)들이 답할 일"이라고 했다.',
            '그는 "결국 본인, 즉 한 시장 측들이 답할 일"이라고 했습니다.',
        ),
        ('"이 일은 전부 사장님(이 정하셨다.)"', '"이 일은 전부 사장님이 정하셨다."'),
        ("잡지는 한빛가 3대(한도윤·한가온)를 소개했다.", "잡지는 한빛가 3대, 즉 한도윤·한가온을 소개했습니다."),
        ("권장 온도는 섭씨 20도(화씨 68도).", "권장 온도는 섭씨 20도, 화씨 68도입니다."),
        ("영화 ‘봄날’이 오늘(3일) 개봉한다.", "영화 ‘봄날’이 오늘 개봉합니다."),
        ("어제 하산 뭄타니(34) 시장이 왔다.", "어제 34살 하산 뭄타니 시장이 왔습니다."),
    ],
)
def test_a_note_is_said_where_its_sentence_needs_it(text, said):
    assert restyled(text) == said


@pytest.mark.parametrize(
    ("following", "call"), [("네, 현장입니다.", "오다운 기자."), ("비가 옵니다.", "오다운 기자입니다.")]
)
def test_a_reporters_name_is_a_call_only_if_it_is_answered(following, call):
    [script] = converter.convert([f"오다운 기자.\n{following}"], [Step.SPLIT, Step.RESTYLE], {Step.RESTYLE: Restyler()})
    assert script.sentences[0].text == call
