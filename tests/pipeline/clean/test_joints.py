"""What grammar adds to the model's doubt about where a subhead ends."""

import pytest

from pipeline.clean.layout_model.furniture import furniture
from pipeline.clean.layout_model.labels import Kind
from pipeline.clean.layout_model.runtime import Span
from pipeline.edits import apply

FIRST = "비가 왔다. "


class Doubtful:
    """A model that gives each piece before a bar one chance of being a subhead, and each bar one of being a joint."""

    def __init__(self, barred, chance, joint):
        *heads, sentence = barred.split("|")
        self.text = FIRST
        self._spans = [Span(0, len(FIRST) - 1, Kind.SUBHEAD, 0.0)]
        for number, part in enumerate([*heads, sentence]):
            start, self.text = len(self.text), self.text + part
            chances = chance * (number < len(heads)), joint if number else 1.0
            self._spans.append(Span(start, len(self.text.rstrip()), Kind.SUBHEAD, *chances))

    def spans(self, body, title):
        return self._spans


def said(barred, chance=0.5, joint=0.45):
    model = Doubtful(barred, chance, joint)
    lines = apply(model.text, furniture(model.text, "", model).edits).removeprefix(FIRST).split("\n")
    return [line.strip() for line in lines if line.strip()]


@pytest.mark.parametrize(
    "barred",
    [
        "낡은 제방 보강 공사에 속도 |지난해 큰비로 둑이 무너졌다.",
        "낡은 제방 보강 공사에 속도 |3일 공사가 시작됐다.",
        "낡은 제방 보강 공사에 속도 |소방당국이 점검에 나섰다.",
        "낡은 제방 하루빨리 더 높여야 |하도윤 군수는 예산을 늘렸다.",
        "가람군, 낡은 제방 전면 보강 |공사는 봄에 끝난다.",
        "◆ 낡은 제방 전면 보강 |공사는 봄에 끝난다.",
        '가람군 "둑을 더 높이겠다" |가람군과 한빛시는 예산을 늘렸다.',
        "낡은 제방 보강 추진|정부는 예산을 늘렸다.",
        "낡은 제방 보강 추진|경기도 주민들이 반겼다.",
    ],
)
def test_a_doubtful_subhead_goes_where_a_headline_ends_and_a_sentence_opens(barred):
    assert said(barred) == [barred.partition("|")[2]]


@pytest.mark.parametrize(
    "barred",
    [
        "낡은 제방 긴급 보강 |공사가 시작됐다.",
        "낡은 제방 보강 공사 착수 |3일 만에 비가 왔다.",
        "젊은 층의 농촌 선호 |현상은 오래가지 않았다.",
        "가람건설 제방 공사 안전 담당 |하도윤 상무는 현장을 지켰다.",
        "어제 새벽 창고에서 불이 나 |소방당국이 출동했다.",
        "제방, 배수로, 수문 전면 보강 |공사가 시작됐다.",
        "군은 낡은 제방을 모두 보강 |올해 공사를 끝낸다.",
        "마을 청년 셋이 공유|오피스를 열었다.",
    ],
)
def test_words_that_the_sentence_needs_stay(barred):
    assert said(barred) == [barred.replace("|", "")]


def test_a_two_part_headline_goes_unless_the_cut_is_after_its_last_word():
    assert said("수위 급상승…제방 긴급 보강 |공사는 봄에 끝난다.", 0.95, 0.75) == ["공사는 봄에 끝난다."]
    assert said("수위 급상승…제방 긴급 보강 마을 |회관이 잠겼다.", 0.95, 0.75)[0].endswith("마을 회관이 잠겼다.")


def test_a_subhead_that_the_model_saw_in_pieces_goes_whole():
    assert said("낡은 제방 |보강에 속도 |지난해 둑이 무너졌다.", 0.6, 0.6) == ["지난해 둑이 무너졌다."]


@pytest.mark.parametrize(
    ("sentence", "chance"),
    [
        ("가람군이 낡은 제방을 높이고 배수로를 넓히는 방안을 주민들과 함께 폭넓게 검토 중이다", 1.0),
        ("곧 물이 빠졌다", 0.01),
    ],
)
def test_a_sentence_that_lost_its_stop_stays_however_plain_its_joint(sentence, chance):
    assert said(f"{sentence}|그러나 예산이 없다.", chance, 1.0) == [sentence, "그러나 예산이 없다."]


def test_a_heading_with_a_topic_and_a_verb_goes_only_if_the_model_is_sure_of_it():
    barred = "민심은 새 제방 공사에 쏠린다|군청이 점검에 나섰다."
    assert said(barred, 0.95, 1.0) == ["군청이 점검에 나섰다."]
    assert said(barred, 0.8, 1.0) == barred.split("|")


def said_as_paragraph(barred, chance, joint):
    """The same where the first piece opens a paragraph."""
    model = Doubtful(barred, chance, joint)
    model.text = model.text.replace(FIRST, FIRST.strip() + "\n")
    left = apply(model.text, furniture(model.text, "", model).edits).removeprefix(FIRST.strip())
    return [line.strip() for line in left.split("\n") if line.strip()]


def test_no_cut_falls_before_the_last_syllable_of_a_noun():
    barred = "‘네’, ‘……’로만 답하는 낯선 인터뷰|이는 만나기 어렵다."
    assert said(barred, 0.99, 0.99) == [barred.replace("|", "")]
    assert said("낡은 제방 공사 봄에 끝날 듯|이는 예정보다 빠르다.", 0.99, 0.99) == ["이는 예정보다 빠르다."]


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("둑을 지키는 사람들의 마음그러나 예산이 없다.", "그러나 예산이 없다."),
        ("효자 사업에서 마을의 골칫거리로하지만 예산이 없다.", "하지만 예산이 없다."),
        ("말뿐이던 가람군의 약속|이를테면 둑 공사가 그렇다.", "이를테면 둑 공사가 그렇다."),
        ("내년 봄 완공을 목표로하지만 예산이 없다.", None),
        ("공사를 서둘러 끝내야하지만 예산이 없다.", None),
        ("마을마다 다른 사정에따라서 예산을 나눈다.", None),
        ("군은 둑 공사를 검토그러나 예산이 없다.", None),
    ],
)
def test_a_subhead_that_the_model_missed_ends_at_a_glued_conjunction(text, left):
    assert said_as_paragraph(text, 0.0, 0.2) == [left or text]


@pytest.mark.parametrize(
    ("barred", "goes"),
    [
        ("해마다 물에 잠긴 중앙시장|중앙시장 상인들이 대책을 요구했다.", True),
        ("날마다 둑을 살핀 사람|박 군수는 새벽에 일어난다.", True),
        ("새 배수로 덕분에 주변|농가들이 걱정을 덜었다.", False),
    ],
)
def test_a_doubtful_subhead_that_opens_a_paragraph_goes_before_its_own_word_or_a_name(barred, goes):
    assert said_as_paragraph(barred, 0.6, 0.55) == [barred.partition("|")[2] if goes else barred.replace("|", "")]


def test_a_pictures_name_goes_where_it_is_glued_to_another_persons():
    assert said_as_paragraph("하도윤 전 의원|오다운 군수는 반대했다.", 0.1, 0.7) == ["오다운 군수는 반대했다."]
    assert said_as_paragraph("하도윤 교수|연구팀은 반대했다.", 0.1, 0.7) == ["하도윤 교수연구팀은 반대했다."]


def test_a_plain_question_is_a_subhead_above_a_polite_paragraph():
    assert said_as_paragraph("둑은 높을수록 좋다?|흔한 오해입니다.", 0.0, 0.9) == ["흔한 오해입니다."]
    assert said_as_paragraph("둑은 높을수록 좋다?|흔한 오해다.", 0.0, 0.9) == ["둑은 높을수록 좋다?흔한 오해다."]


def test_a_question_with_no_mark_is_a_subhead_if_the_model_is_sure_of_it():
    assert said("군은 어떻게 둑을 지킬 수 있을까|예산부터 모자라다.", 0.95, 1.0) == ["예산부터 모자라다."]


def test_a_run_in_heading_ends_at_its_equals_sign():
    assert said("◆ 작은 틈도 그냥 두지 말아야=|한 곳이 새면 둑이 무너진다.", 0.98, 0.95) == [
        "한 곳이 새면 둑이 무너진다."
    ]
