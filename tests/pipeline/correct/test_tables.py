from collections import Counter

import pytest

from pipeline.correct.rules.misspellings import respell, spellings
from pipeline.edits import apply
from pipeline.korean.verbs import inflections
from pipeline.tables import rows


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("책임과 역활을 나눴다.", "책임과 역할을 나눴다."),
        ("동네 김치찌게집이 아니라 김치찌게가 유명하다.", "동네 김치찌게집이 아니라 김치찌개가 유명하다."),
        ("겨울배추값이 내렸다.", "겨울배춧값이 내렸다."),
        ("잔치를 치룰 돈이 없다.", "잔치를 치를 돈이 없다."),
        ("문을 잠궈 두었다.", "문을 잠가 두었다."),
        ("네델란드산 치즈를 샀다.", "네덜란드산 치즈를 샀다."),
        ("방을 깨끗히 닦았다.", "방을 깨끗이 닦았다."),
    ],
)
def test_a_listed_misspelling_is_mended_where_its_place_allows(corrected, wrong, right):
    assert corrected(wrong) == right


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("케익을 잘랐다.", "케이크를 잘랐다."),
        ("컨셉이 좋다.", "콘셉트가 좋다."),
        ("로보트와 놀았다.", "로봇과 놀았다."),
    ],
)
def test_the_particle_agrees_with_the_mended_word_in_the_same_edit(proposed, wrong, right):
    edits = proposed(wrong).edits
    assert len(edits) == 1
    assert apply(wrong, edits) == right


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("소포를 붙였다.", "소포를 부쳤다."),
        ("인원을 크게 늘였다.", "인원을 크게 늘렸다."),
        ("청춘을 연구에 받쳤다.", "청춘을 연구에 바쳤다."),
        ("결재 수단을 골랐다.", "결제 수단을 골랐다."),
        ("감기가 다 낳았다.", "감기가 다 나았다."),
        ("오는 길에 약국에 들렸다.", "오는 길에 약국에 들렀다."),
    ],
)
def test_a_confused_word_is_decided_by_its_neighbours(corrected, wrong, right):
    assert corrected(wrong) == right


@pytest.mark.parametrize(
    "text",
    [
        "편지를 봉투에 붙였다.",
        "고무줄을 길게 늘였다.",
        "나물을 무쳤다.",
        "한복을 입을 때 조심한다.",
        "비가 세게 내렸다.",
        "종소리가 마을에 들렸다.",
        "말을 빌려 전했다.",
        "깍듯이 인사했다.",
        "살찌게 먹였다.",
        "조세 포탈 혐의다.",
        "새 기술의 실증을 내년에 마친다.",
        "땅을 기부 채납했다.",
        "색 바램이 심하다.",
        "됀츠가 골을 넣었다.",
        "마싯떡은 값을 올렸다.",
        "허리를 반듯이 세웠다.",
        "칼을 갈려고 숫돌을 꺼냈다.",
        "복무 중인 군인은 국가의 무력으로서 명령을 따른다.",
        "어머니의 열심이 가게를 살렸다.",
        "요즘 가장 잘 팔리는 브랜드라고요.",
        "그곳이 어디던가.",
        "설계도를 그리고 나서 나무를 잘랐다.",
    ],
)
def test_a_word_that_only_looks_listed_stays(corrected, text):
    assert corrected(text) == text


def test_no_listed_spelling_is_mended_into_another_listed_one():
    mended = {spelling.right for spelling in spellings() if spelling.place != "verb"}
    assert [text for text in mended if any(edit.reason == "misspelling" for edit in respell(text))] == []


@pytest.mark.parametrize("table", ["misspellings.tsv", "confusions.tsv"])
def test_no_row_is_listed_twice(table):
    counts = Counter(tuple(row[:3]) for row in rows("pipeline.correct.rules", table))
    assert [row for row, count in counts.items() if count > 1] == []


@pytest.mark.parametrize(
    ("verb", "forms"),
    [
        ("담그다", "담갔 담근다 담급니 담근 담글 담가"),
        ("치르다", "치렀 치른다 치러"),
        ("자르다", "잘랐 자른다 잘라"),
        ("빌다", "빌었 빈다 빕니 빈 빌 빌어"),
        ("낫다", "나았 낫는다 낫습니 나은 나을 나아"),
        ("띠다", "띠었 띤다 띠어"),
        ("부치다", "부쳤 부친다 부쳐"),
    ],
)
def test_verbs_inflect_by_their_class(verb, forms):
    assert set(forms.split()) <= {inflection.form for inflection in inflections(verb)}
