import json

import pytest

from pipeline.marks import unmarked

STORY = "<p>도서관이 문을 열었다.</p><figure><img src='a'><figcaption>전경이다.</figcaption></figure><p>붐볐다.</p>"


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (STORY, "도서관이 문을 열었다.\n\n![전경이다.]()\n\n붐볐다."),
        ("첫 줄이다.<br>\n둘째 줄이다.<BR><BR>새 문단이다.", "첫 줄이다.\n둘째 줄이다.\n\n새 문단이다."),
        ("<b>한빛</b>시가 열었다.\n\n붐볐다.", "한빛시가 열었다.\n\n붐볐다."),
        ("<p>영화 <Big Sea>와 <A Day>, <K리그>를 봤다.</p>", "영화 <Big Sea>와 <A Day>, <K리그>를 봤다."),
        ("<p>3 < 5이고 10<sup>3</sup>이다.</p>", "3 < 5이고 10³이다."),
        ("<p>값은 <del>5</del>3천 원이다.</p><script>f()</script><p style='display:none'>숨김</p>", "값은 3천 원이다."),
        ("<table><tr><td><img src='a'></td><td>전경이다.</td></tr></table>열었다.", "![전경이다.]()\n\n열었다."),
        ("&lt;p&gt;열었다.&lt;/p&gt;&lt;p&gt;붐볐다.&lt;/p&gt;", "열었다.\n\n붐볐다."),
        ("<em class='img_desc'>전경이다.</em>열었다.", "![전경이다.]()\n열었다."),
        ("문을 <span class='caption'>전경</span>열었다.", "![전경]()\n문을 열었다."),
        ("<h3><b>새</b> 청사</h3><b>첫날 <i>풍경</i></b><br>열었다.", "## 새 청사\n\n**첫날 풍경**\n열었다."),
        ("<div class='story with-ads'>열었다.</div>", "열었다."),
        ("<body><p>열었다.</p></body><p>붐볐다.</p>", "열었다.\n\n붐볐다."),
        ("<p>그는 <!-- 라고 썼다.</p><p>끝났다.</p>", "그는 <!-- 라고 썼다.\n\n끝났다."),
        ("<p>그는 <script> 태그를 썼다.</p><p>끝났다.</p>", "그는 <script> 태그를 썼다.\n\n끝났다."),
        ("<속보> 드라마 <Time>이 끝났다.", "<속보> 드라마 <Time>이 끝났다."),
    ],
)
def test_html_in_a_body_becomes_the_story_and_its_breaks(read, markup, text):
    assert read("a.jsonl", json.dumps({"body": markup}))[0].body == text


@pytest.mark.parametrize(
    "content",
    [
        f"<p>로그인이 필요합니다.</p><div id='articleBody'><div id='dic_area'>{STORY}</div>추천합니다.</div>",
        f"<article><h1>개관</h1>{STORY}<ul><li><a href='b'>다른 기사다.</a></li></ul></article><article>광고</article>",
        f"<div>홈 사회 경제</div><div><div>{STORY}</div><div class='comments'>좋다.</div></div>",
        "<div itemprop='articleBody'>도서관이 문을 열었다.</div>광고다.<div itemprop='articleBody'>붐볐다.</div>",
    ],
)
def test_a_saved_page_gives_its_story_title_address_and_time(read, content):
    head = (
        "<meta charset='euc-kr'><title>개관 : 한빛일보</title><meta property='og:title' content='개관'>"
        "<link rel='canonical' href='https://news.example/1'>"
        "<meta property='article:published_time' content='2026-03-05T14:30:00+09:00'>"
    )
    [record] = read("a.html", f"<html><head>{head}</head><body>{content}<footer>회사입니다.</footer></body></html>")
    assert (record.id, record.title, record.published_at.hour) == ("https://news.example/1", "개관", 14)
    assert unmarked(record.body).split() == ["도서관이", "문을", "열었다.", "붐볐다."]


def test_a_fragment_is_all_story_but_for_its_headline(read):
    [record] = read("a.htm", f"<h3>개관</h3>{STORY}<h3>소제목</h3>끝났다.")
    assert (record.title, record.body) == (
        "개관",
        "도서관이 문을 열었다.\n\n![전경이다.]()\n\n붐볐다.\n\n## 소제목\n\n끝났다.",
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<div id='app'></div><script>load()</script>", "no story"),
        ("<article><h2>개관</h2>열었다.</article><article><h2>폐관</h2>닫았다.</article>", "several stories"),
        ("<p>열었다.</p>" + "<div>" * 300 + "붐볐다.", "nested"),
        ("<br>" * 100_001, "tags"),
    ],
    ids=lambda value: value[:12],
)
def test_a_page_without_one_whole_story_is_refused(read, content, cause):
    [rejection] = read("a.html", f"<html><body>{content}</body></html>")
    assert cause in rejection.cause


@pytest.mark.parametrize(
    "content",
    [
        "<article><p>열었다.</p></article><div class='ad'>광고</div><article><p>첫날부터 몹시 붐볐다.</p></article>",
        "<article><p>열었다.</p><div hidden><p>첫날부터 몹시 붐볐다.</p></div><a href='#'>기사 더보기</a></article>",
        "<article><p>열었...</p><div class='more' hidden><p>열었다.</p>첫날부터 몹시 붐볐다.</div></article>",
        "<article><p>열었다.</p><p>첫날부터 몹시 붐볐다.</p><div hidden>로그인이 필요합니다.</div></article>",
        "<p>불러옵니다.</p><script type='application/ld+json'>"
        '{"@graph": [{"@type": "NewsArticle", "articleBody": "열었다.\\n\\n첫날부터 몹시 붐볐다."}]}</script>',
    ],
)
def test_a_story_is_whole_however_the_page_divides_or_hides_it(read, content):
    teaser = "<article><a href='b'><h3>다른 소식</h3></a></article>"
    [record] = read("a.html", f"<html><body><h1>개관</h1>{content}{teaser}</body></html>")
    assert (record.title, record.body) == ("개관", "열었다.\n\n첫날부터 몹시 붐볐다.")


def test_marks_do_not_change_a_derived_id(one):
    assert one(body=f"<h2>개관</h2>{STORY}").id == one(body="개관\n도서관이 문을 열었다.\n붐볐다.").id
