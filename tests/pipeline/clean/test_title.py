import pytest

from pipeline.clean import clean_title
from pipeline.clean.title import headline


@pytest.mark.parametrize(
    "title",
    [
        "[속보] 배춧값 반토막",
        "[단독][하도윤의 장바구니]④배춧값 반토막(종합2보)",
        "【포토】배춧값 반토막<사진>",
        "배춧값&nbsp;<b>반토막</b> (상보)",
        "배춧값 반토막 - 새벽일보",
        "배춧값 반토막 | 한겨레",
        "배춧값 반토막 (23)",
        "배춧값 반토막<하>",
        "배춧값 반토막 : 네이버 뉴스",
        "배춧값 반토막 < 경제 < 기사본문 - 새벽일보",
    ],
)
def test_tags_and_outlets_leave_the_headline(title):
    assert clean_title(title) == "배춧값 반토막"


@pytest.mark.parametrize(
    "title",
    [
        "",
        "<새벽> 감독 별세",
        "[새벽]이 남긴 것",
        "오늘(3일) 첫눈",
        "전국 휴교 (제주 제외)",
        "한빛 3 - 1 가람",
        "숨진 하도윤(45)",
        "①번 후보와 ②번 후보",
    ],
)
def test_the_words_of_a_headline_stay(title):
    assert clean_title(title) == title


def test_a_headline_that_is_all_tag_keeps_its_words():
    assert clean_title("[오늘의 운세]") == "오늘의 운세"


@pytest.mark.parametrize(
    ("title", "said"),
    [
        ("[단독][가짜 뉴스] 수돗물 끊긴다", "다음은 가짜 뉴스입니다. 수돗물 끊긴다"),
        ("[Ad] 새 정수기", "광고입니다. 새 정수기"),
        ("구청은 답하라 [사설]", "사설입니다. 구청은 답하라"),
        ("[기고/하도윤] 그늘의 값", "외부 기고입니다. 그늘의 값"),
        ("<인사> 한빛시", "인사 소식입니다. 한빛시"),
        ("[하도윤 칼럼] 그늘의 값", "하도윤 칼럼입니다. 그늘의 값"),
        ("그늘을 만든 사람들③ 목수 서가을", "그늘을 만든 사람들, 목수 서가을"),
    ],
)
def test_a_tag_that_changes_how_a_story_is_heard_is_said(title, said):
    assert headline(title)[0] == said


def test_summary_lines_after_a_dash_leave_the_headline():
    title = "도시의 그늘을 묻다 - 쉼터는 두 해 만에 갑절로 늘었지만 밤에는 문 닫는 곳이 많아 대책 필요"
    assert clean_title(title) == "도시의 그늘을 묻다"
