import pytest

from pipeline import converter

STORY = ["새 정수기가 나왔다.", "값은 30만 원이다."]


def said(body, title=""):
    return [sentence.source for sentence in converter.prepare(title, body).sentences]


@pytest.mark.parametrize("frame", ["\n※ {}", "\n[{}]", "*{}", "\n하도윤 기자 doyun@example.com\n{}\nⓒ 새벽일보"])
@pytest.mark.parametrize(
    "disclosure",
    [
        "이 기사는 가람전자의 협찬을 받아 작성됐습니다.",
        "본 콘텐츠는 유료 광고를 포함하고 있습니다.",
        "이 기사는 생성형 AI가 작성했습니다.",
        "가람전자의 협찬을 받은 기사입니다.",
        "유료 광고 포함",
        "제작지원: 가람전자",
    ],
)
def test_a_disclosure_is_said_wherever_it_stands(frame, disclosure):
    assert said("\n".join(STORY) + frame.format(disclosure)) == [*STORY, disclosure]


def test_a_grant_from_a_public_press_fund_is_furniture():
    assert said("\n".join([*STORY, "※ 이 기사는 지역신문발전기금의 지원을 받았습니다."])) == STORY


@pytest.mark.parametrize(
    "sentence",
    ['그는 "죄송합니다. 이 영상은 협찬을 받았습니다"라고 했다.', "음악회(협찬: 가람전자)가 열린다."],
)
def test_a_disclosure_inside_a_sentence_stays_there(sentence):
    assert said(sentence) == [sentence]


@pytest.mark.parametrize(("tag", "words"), [("[AD]", "광고입니다."), ("[하도윤 칼럼]", "하도윤 칼럼입니다.")])
def test_a_tag_that_opens_the_body_is_said_unless_the_headline_says_it(tag, words):
    body = " ".join([tag, *STORY])
    assert (said(body), said(body, f"{tag} 정수기")) == ([words, *STORY], STORY)
