import pytest

from pipeline.clean import clean_title


@pytest.mark.parametrize(
    "title",
    [
        "[속보] 배춧값 반토막",
        "[단독][하도윤의 장바구니]④배춧값 반토막(종합2보)",
        "【포토】배춧값 반토막<사진>",
        "배춧값&nbsp;<b>반토막</b> (상보)",
        "배춧값 반토막 - 새벽일보",
        "배춧값 반토막 | 한겨레",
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
        "①번 후보와 ②번 후보",
    ],
)
def test_the_words_of_a_headline_stay(title):
    assert clean_title(title) == title


def test_a_headline_that_is_all_tag_keeps_its_words():
    assert clean_title("[오늘의 운세]") == "오늘의 운세"


def test_a_tag_that_denies_its_headline_is_said():
    assert clean_title("[단독][가짜 뉴스] 수돗물 끊긴다") == "가짜 뉴스, 수돗물 끊긴다"
