import json
from itertools import pairwise
from random import Random

import pytest

from pipeline.clean.layout_model.labels import Kind
from training.layout import documents
from training.layout.noiser import Page
from training.layout.phrases import in_polite_style
from training.noise.recipe import LayoutSources
from training.pairs import Pair, read_pairs


def spans_of(data_set):
    for page in map(Page.from_pair, read_pairs(data_set)):
        for (start, kind), (end, _) in pairwise([*page.spans, (len(page.body), None)]):
            yield kind, page.body[start:end]


def test_every_kind_is_made_and_no_rule_is_left_unfilled(data_set):
    spans = list(spans_of(data_set))
    assert {kind for kind, _ in spans} == set(Kind)
    assert [text for _, text in spans if not text.strip() or "{" in text or "}" in text] == []


def test_some_subheads_are_glued_to_the_story_and_some_keep_their_line(data_set):
    pairs = pairwise(spans_of(data_set))
    ends = [text[-1] for (kind, text), (following, _) in pairs if (kind, following) == (Kind.SUBHEAD, Kind.STORY)]
    assert "\n" in ends
    assert sum(not end.isspace() for end in ends) > len(ends) / 4


def test_the_same_seed_makes_the_same_pages(data_set, build, tmp_path):
    assert list(read_pairs(build(tmp_path))) == list(read_pairs(data_set))


def test_given_headlines_and_names_reach_the_furniture(build, tmp_path):
    (headlines := tmp_path / "headlines.txt").write_text("갯벌 살리기 첫 삽\n", encoding="utf-8")
    (names := tmp_path / "names.tsv").write_text("도래샘재단\tOGG_OTHERS\t3\n", encoding="utf-8")
    spans = list(spans_of(build(tmp_path / "pages", LayoutSources((str(headlines),), (str(names),)))))
    assert any("갯벌 살리기" in text for kind, text in spans if kind is Kind.SUBHEAD)
    assert any("도래샘재단" in text for kind, text in spans if kind is Kind.CREDIT)


def test_an_article_gives_its_summary_lines_and_lists_but_not_its_subheads():
    body = "- 요금 2년째 동결 -\n□ 시가 요금을 묶었다. 승객은 늘었다.\n남은 과제\n적자는 커졌다."
    assert [json.loads(each) for each in documents.from_article("제목", body, Random(0))] == [
        {
            "sentences": ["시가 요금을 묶었다.", "승객은 늘었다.", "적자는 커졌다."],
            "title": "제목",
            "summary": ["요금 2년째 동결"],
        }
    ]


@pytest.mark.parametrize(
    ("plain", "polite"),
    [("늘었다.", "늘었습니다."), ("늘린다.", "늘립니다."), ("밥을 먹는다.", "밥을 먹습니다."), ("왜일까?", "왜일까?")],
)
def test_a_story_can_be_made_polite(plain, polite):
    assert in_polite_style(plain) == polite


def test_sentence_pairs_are_refused_by_name():
    with pytest.raises(ValueError, match="--kind layout"):
        Page.from_pair(Pair("비가 왓다.", "비가 왔다."))
