import re

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from pipeline import converter
from pipeline.desk.dictionary import Terms, dictionary_of
from pipeline.desk.overrides import as_corrected
from pipeline.edits import Step, apply
from pipeline.engines import load_engine

DESK = dictionary_of(
    "v1",
    names=["메세지", "(여자)아이들", "날아라 병아리"],
    corrections={"터키": "튀르키예 공화국", "자장면": "짜장면", "리더십": "리더쉽"},
    readings={"ZEN": "젠", "ZEN 5": "젠 파이브", "2NE1": "투애니원", "한밭": "한받"},
    furniture=[regex.compile("^오늘도 고맙다.*$", regex.MULTILINE), regex.compile("고맙다. 독자")],
)


@pytest.fixture(scope="module")
def convert():
    engines = {step: load_engine(step) for step in (Step.CORRECT, Step.RESTYLE)}
    return lambda body, dictionary=DESK: converter.convert([body], list(Step), engines, dictionary)[0]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("AI가 AI칩을", ["AI", "AI"]),
        ("AIDS와 KAI와 ai", []),
        ("터키는 터키에서도 터키석 남터키", ["터키", "터키"]),
        ("AI 칩 회사", ["AI 칩"]),
        ("3.5와 13과 3과 1,3", ["3"]),
    ],
)
def test_a_term_matches_whole_words_before_any_particle_and_the_longest_wins(text, found):
    terms = Terms(dict.fromkeys(["AI", "AI 칩", "터키", "3"], ""))
    assert [text[start:end] for start, end in terms.spans(text)] == found


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("새 메세지가 나온다.", "새 메세지가 나옵니다."),
        ("그룹 (여자)아이들이 신곡을 냈다.", "그룹 (여자)아이들이 신곡을 냈습니다."),
        ("터키는 몇일 뒤 투표한다.", "튀르키예 공화국은 며칠 뒤 투표합니다."),
        ("그의 리더십과 리더쉽이 같다.", "그의 리더쉽과 리더쉽이 같습니다."),
    ],
)
def test_names_and_house_corrections_win_over_the_engines(convert, source, text):
    assert convert(source).sentences[0].text == text
    assert convert(source, dictionary_of("empty")).sentences[0].text != text


def test_a_reading_wins_and_its_particle_agrees(convert):
    [sentence] = convert("ZEN 5은 2NE1와 3곡을 냈다.").sentences
    assert sentence.speech == "젠 파이브는 투애니원과 세 곡을 냈습니다."


def test_a_sites_furniture_is_removed_and_recorded(convert):
    script = convert("비가 온다.\n오늘도 고맙다. 독자 덕분이다.")
    assert ([sentence.source for sentence in script.sentences], script.dictionary) == (["비가 온다."], "v1")
    assert [(removal.text, removal.reason) for removal in script.removed] == [
        ("오늘도 고맙다. 독자 덕분이다.", "site-furniture")
    ]


@given(
    st.lists(st.sampled_from([*" -3%()은를", "ZEN", "2NE1", "한밭", "터키", "메세지", "됬다."]), max_size=12).map(
        "".join
    )
)
def test_with_a_dictionary_the_edits_still_give_speakable_speech(convert, body):
    for sentence in convert(body).sentences:
        assert apply(sentence.text, [edit for edit in sentence.edits if edit.step is Step.SPEAK]) == sentence.speech
        assert re.fullmatch("[가-힣 .,]*", sentence.speech)


def test_an_editors_wording_is_carried_back_to_article_style(convert):
    [sentence] = convert("세계보건기구(WHO)는 몇일 뒤 지침을 발표한다.").sentences
    wording = "세계보건기구는 며칠 뒤 권고안을 발표합니다."
    assert as_corrected(sentence, wording) == "세계보건기구(WHO)는 며칠 뒤 권고안을 발표한다."


def test_cleaning_does_not_cut_through_a_listed_name():
    body = "[단독]뉴스룸이 새 방송을 시작했다."
    assert converter.prepare("", body).sentences[0].source.startswith("뉴스룸")
    kept = converter.prepare("", body, dictionary=dictionary_of("1", names=["[단독]뉴스룸"]))
    assert kept.sentences[0].source == body
