import re

import pytest
import regex

from pipeline.desk import dictionary
from workers.dictionaries.furniture import compile_row

PAGE = (
    "[광고] 새 앱을 받으세요\n광주 고속도로가 막힌다고 한다. (끝)\n가온 누리 기자\n오다운 기자 daun@hanbit.example\n"
    "월요일 연재\n가. 안내\n이 기사는 협찬입니다\n▶ 구독 문의 1,200원\nCopyright 한빛통신\n[사진=한빛통신]"
)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        *(
            (row, "any one of these")
            for row in ("[광고]", "^[광고].*$", "[광고] 문의", "[AD]", "[한빛통신]", "[사진=한빛]")
        ),
        ("(끝)", "from every sentence"),
        *((row, "ordinary prose") for row in (".", "^.*$", r"\d+", "[가-힣]", "광고|.*", r"^\w+")),
        *((row, "too long") for row in (r"^(\w+\s?)+ 기자$", r"(?:[가-힣]+ *)*기자", r"(\w|\w\w)+기자$")),
        *((row, "not a regular expression") for row in ("*광고", "[광고", "가{99999999999}")),
    ],
)
def test_a_row_that_would_do_harm_is_refused(row, cause):
    with pytest.raises(ValueError, match=cause):
        compile_row(row)


@pytest.mark.parametrize(
    "row",
    [
        r"^\[광고\].*$",
        r"\(끝\)",
        r"\[[^\]]*=[^\]]*\]",
        r"^(\w+ )+기자$",
        r"^[\w ]+ 기자$",
        r"^[가-힣]{2,4} 기자 [\w.]+@[\w.]+$",
        r"^[월화수목금]요일 연재$",
        r"^[가나다라]\. 안내$",
        r"^[이본] 기사는 협찬.*",
        r"^[▶▷].*",
        r"(\d+,?)+원$",
        r"(?i)^copyright.*",
        r"^[Cc]opyright[\s\S]*",
        r"(?<=기자 )\S+@\S+",
        r".*(구독|제보) 문의.*",
    ],
)
def test_a_right_row_matches_what_it_does_in_re(row):
    expected = [found.span() for found in re.finditer(row, PAGE, re.MULTILINE)]
    assert [found.span() for found in compile_row(row).finditer(PAGE)] == expected != []


def test_a_pattern_that_runs_out_of_time_on_an_article_is_named(monkeypatch):
    monkeypatch.setattr(dictionary, "FURNITURE_SECONDS", 0.01)
    desk = dictionary.dictionary_of("v1", furniture=[regex.compile("(하|하하)+끝$")])
    with pytest.raises(dictionary.SlowPatternError, match=r"\(하\|하하\)"):
        desk.furniture_in("하" * 200 + "! 끝 !")
