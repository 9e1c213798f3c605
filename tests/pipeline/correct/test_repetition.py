import pytest

from pipeline.converter import prepare, revise
from pipeline.correct.corrector import Corrector
from pipeline.edits import Edit, Proposal, Step


@pytest.fixture(scope="module")
def shipped():
    return Corrector()


def sentences(engine, body, title=""):
    return revise([prepare(title, body, [Step.SPLIT])], Step.CORRECT, engine)[0].sentences


def aired(engine, body, title=""):
    return " ".join(sentence.text for sentence in sentences(engine, body, title))


SLIP = "시는 새 도서관의 운영 계힉을 내놓았다."


def test_a_slip_that_comes_once_is_mended(shipped):
    assert aired(shipped, SLIP) == SLIP.replace("계힉", "계획")


def test_a_word_that_the_article_repeats_under_another_particle_stays(shipped):
    body = f"{SLIP} 이 계힉은 내년에 시작된다."
    assert aired(shipped, body) == body


def test_a_word_that_the_title_repeats_stays(shipped):
    assert aired(shipped, SLIP, title="도서관 계힉 발표") == SLIP


@pytest.mark.parametrize(("reason", "is_mended"), [("spelling", False), ("grammar", False), ("taught", True)])
def test_only_a_taught_change_is_made_to_a_repeated_word(reason, is_mended):
    class Model:
        version = "model"

        def propose(self, texts, facts=None):
            return [Proposal([Edit(at := text.index("힉"), at + 1, "획", Step.CORRECT, reason)]) for text in texts]

    assert ("계획" in aired(Corrector(Model()), f"{SLIP} 이 계힉은 내년에 시작된다.")) is is_mended


def test_a_listed_misspelling_is_mended_however_often_it_comes(shipped):
    assert aired(shipped, "역활을 나눴다. 그 역활은 크다.") == "역할을 나눴다. 그 역할은 크다."


@pytest.mark.parametrize(
    "body",
    [
        "가구 업체 쇼파는 상장을 앞뒀다. 증권가는 쇼파의 실적에 주목한다.",
        "새 앱의 이름은 '메세지'다. 회사는 메세지를 내년에 내놓는다.",
        "공장은 대구 구지 일대에 들어선다. 구지 주민들은 반겼다.",
    ],
)
def test_a_listed_misspelling_that_one_sentence_shows_to_be_a_name_stays_in_all(shipped, body):
    assert aired(shipped, body) == body


def test_a_last_syllable_that_never_changes_is_not_taken_for_a_particle(shipped):
    assert aired(shipped, "새 무대을 찾았다.") == "새 무대를 찾았다."
    body = "새 무대을 찾았다. 극단은 무대을에서 공연한다."
    assert aired(shipped, body) == body


def test_a_near_miss_of_a_name_is_flagged_and_not_changed(shipped):
    body = "카밀로프가 우승했다. 카밀로프는 웃었다. 관중은 카멜로프를 불렀다."
    found = sentences(shipped, body)
    assert " ".join(sentence.text for sentence in found) == body
    flags = [[flag.text for flag in each.flags if flag.reason == "name-spelt-otherwise"] for each in found]
    assert flags == [[], [], ["카멜로프 → 카밀로프"]]


def test_ordinary_words_that_are_alike_are_not_flagged(shipped):
    body = "집에서 쉬었고 집에서 잤다. 길에서 있는데 했는데 있는데 말했다. 수출액과 수출액은 수입액보다 많다."
    assert not any(flag.reason == "name-spelt-otherwise" for each in sentences(shipped, body) for flag in each.flags)
