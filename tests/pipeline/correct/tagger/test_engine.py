import json
import re
import shutil

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from pipeline.correct.tagger import SHIPPED, Tagger
from pipeline.edits import apply

CORRECTIONS = {
    "정부는 겨울철 대채글 내놓았다.": "정부는 겨울철 대책을 내놓았다.",
    "시는 새 도서관을 다음 달 개관할 게획이다.": "시는 새 도서관을 다음 달 개관할 계획이다.",
    "누구나 무료로 이용할수 있다.": "누구나 무료로 이용할 수 있다.",
    "위원회는 조사 결과를 공개 했다.": "위원회는 조사 결과를 공개했다.",
    "주민들이 크게 반발했ㅇ다.": "주민들이 크게 반발했다.",
    "내일은 비가 오겠습다.": "내일은 비가 오겠습니다.",
    "집에 올때 우유만 사 오면 되요.": "집에 올 때 우유만 사 오면 돼요.",
}
words = st.sampled_from([word for sentence in CORRECTIONS for word in sentence.split()])
texts = st.lists(words | st.text(max_size=3) | st.sampled_from(["\0", "\ud800", " ", "\n", "12"]), max_size=9).map(
    " ".join
)


@pytest.fixture(scope="module")
def tagger():
    return Tagger(SHIPPED)


def mended(tagger, sentence):
    return apply(sentence, tagger.propose([sentence])[0].edits)


@pytest.mark.parametrize(("wrong", "right"), CORRECTIONS.items())
def test_the_shipped_tagger_mends_a_slip_and_then_leaves_the_sentence_alone(tagger, wrong, right):
    assert mended(tagger, wrong) == right
    assert mended(tagger, right) == right


def test_names_and_house_spacing_stay(tagger):
    sentence = "한빛시에 사는 탁새얼씨는 프로야구 관중 2만여명 앞에서 13억원을 기부했다."
    assert mended(tagger, sentence) == sentence


def test_a_bullet_is_not_taken_for_a_slip(tagger):
    assert mended(tagger, "ㅇ 사업은 내년에 끝난다.") == "ㅇ 사업은 내년에 끝난다."


def test_each_word_has_an_edit_and_a_reason_of_its_own(tagger):
    sentence = "누구나  대채글 확인할수 있다."
    edits = tagger.propose([sentence])[0].edits
    assert [(sentence[edit.start : edit.end], edit.replacement, edit.reason) for edit in edits] == [
        ("대채글", "대책을", "spelling"),
        ("확인할수", "확인할 수", "spacing"),
    ]


def test_a_change_below_the_models_threshold_is_only_flagged(tmp_path):
    folder = shutil.copytree(SHIPPED, tmp_path / "model")
    description = json.loads((folder / "model.json").read_text())
    description["thresholds"]["spacing"] = 1.1
    (folder / "model.json").write_text(json.dumps(description))
    (proposal,) = Tagger(folder).propose(["누구나 무료로 이용할수 있다."])
    assert not proposal.edits
    assert [flag.text for flag in proposal.flags] == ["이용할수 → 이용할 수"]


@given(st.lists(texts, max_size=4))
def test_a_proposal_never_depends_on_the_batch(tagger, sentences):
    assert tagger.propose(sentences) == [tagger.propose([sentence])[0] for sentence in sentences]


@given(texts)
@example("\x1f> 0  오겠습다.")
def test_only_hangul_and_spaces_ever_change(tagger, sentence):
    assert re.sub("[ ㄱ-ㅣ가-힣]", "", mended(tagger, sentence)) == re.sub("[ ㄱ-ㅣ가-힣]", "", sentence)


@pytest.mark.parametrize(
    "body", ["뷁" * 30_000, " " * 200_000 + "끝", "비가 온다. " * 10_000], ids=["word", "gap", "text"]
)
def test_a_slip_is_found_after_a_huge_text(tagger, body):
    assert mended(tagger, f"{body} 누구나 무료로 이용할수 있다.") == f"{body} 누구나 무료로 이용할 수 있다."


def test_the_shipped_files_keep_to_their_budget():
    sizes = [path.stat().st_size for path in SHIPPED.iterdir()]
    assert sum(sizes) <= 25_000_000
    assert max(sizes) <= 15_000_000
