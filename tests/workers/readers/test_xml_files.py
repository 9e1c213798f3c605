import gzip

import pytest

from pipeline.marks import unmarked
from workers.readers import next_page, read_feed

ITEM = "<item><guid>007</guid><description>열었다.</description></item>"
NITF = (
    "<inlineXML><nitf><body><body.head><hedline><hl1>개관</hl1></hedline></body.head><body.content><p>열었다.</p>"
    "<media><media-caption>전경이다.</media-caption></media><p>붐볐다.</p></body.content></body></nitf></inlineXML>"
)
XHTML = "<inlineXML><html xmlns='http://www.w3.org/1999/xhtml'><body><h1>개관</h1><p>열었다.</p><p>붐볐다.</p></body></html></inlineXML>"


def rss(items):
    return f"<rss xmlns:content='http://purl.org/rss/1.0/modules/content/'><channel>{items}</channel></rss>"


def news_item(meta, content=NITF):
    return (
        f"<newsMessage xmlns='http://iptc.org/std/nar/2006-10-01/'><itemSet><newsItem guid='urn:a:1'><itemMeta>{meta}"
        "</itemMeta><contentMeta><urgency>2</urgency><headline>개관</headline></contentMeta>"
        f"<contentSet>{content}</contentSet></newsItem></itemSet></newsMessage>"
    )


def test_rss_gives_the_full_text_and_not_the_teaser_beside_it(read):
    item = (
        "<item><link>https://news.example/?a=1&b=2</link><title>개관&nbsp;R&D</title><description>열었...</description>"
        "<pubDate>Thu, 05 Mar 2026 14:30:00 +0900</pubDate>"
        "<content:encoded><![CDATA[<p>열었다.</p><p>A&amp;B도 왔다.</p>]]></content:encoded></item>"
    )
    [record] = read("a.rss", rss(item))
    assert (record.id, record.title, record.published_at.hour) == ("https://news.example/?a=1&b=2", "개관 R&D", 14)
    assert record.body == "열었다.\n\nA&B도 왔다."


@pytest.mark.parametrize(
    "teaser", ["열었다…", "시가 도서관을 열고 주민에게", "열었다. &lt;a href='x'&gt;더보기&lt;/a&gt;"]
)
def test_a_teaser_fails_alone(read, teaser):
    rejection, record = read("a.xml", rss(f"<item><description>{teaser}</description></item>{ITEM}"))
    assert (rejection.origin, record.id) == ("a.xml:item 1", "007")
    assert "cut off" in rejection.cause


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_fetched_feed_is_read_whatever_its_address_and_declared_encoding(pack):
    data = pack(("\n<?xml version='1.0' encoding='utf-8'?>" + rss(ITEM)).encode("cp949"))
    assert [record.body for record in read_feed("https://news.example/feed.php?a.json", data)] == ["열었다."]


def test_rss_1_is_read(read):
    feed = (
        "<r:RDF xmlns:r='http://www.w3.org/1999/02/22-rdf-syntax-ns#' xmlns='http://purl.org/rss/1.0/'>"
        "<item r:about='urn:a:1'><description>열었다.</description></item></r:RDF>"
    )
    assert [(record.id, record.body) for record in read("a.rdf", feed)] == [("urn:a:1", "열었다.")]


def test_atom_gives_entries_withdrawals_and_no_summaries(read):
    feed = """<feed xmlns="http://www.w3.org/2005/Atom" xmlns:at="http://purl.org/atompub/tombstones/1.0">
      <entry><id>a</id><content type="xhtml"><div><p>열었다.</p><p>붐볐다.</p></div></content></entry>
      <at:deleted-entry ref="b" when="2026-03-05T10:00:00Z"/>
      <entry><id>c</id><summary>요약이다.</summary></entry></feed>"""
    entry, deleted, summary = read("a.atom", feed)
    assert entry.body == "열었다.\n\n붐볐다."
    assert (deleted.id, deleted.withdrawn, deleted.updated_at.day) == ("b", True, 5)
    assert "only a summary" in summary.cause


@pytest.mark.parametrize("rest", ["<item><description>닫았다.", "<item><description>닫<br>았다.</description></item>"])
def test_a_broken_feed_gives_its_whole_items_and_says_where_it_stops(read, rest):
    record, rejection = read("a.xml", f"<rss><channel>{ITEM}\n{rest}")
    assert (record.id, rejection.origin) == ("007", "a.xml:2")


@pytest.mark.parametrize("content", [NITF, XHTML, "<inlineData>열었다.\n\n붐볐다.</inlineData>"])
def test_newsml_gives_the_story_with_its_embargo_and_urgency(read, content):
    [record] = read("a.xml", news_item("<embargoed>2030-01-01T00:00:00Z</embargoed>", content))
    assert (record.id, record.title, unmarked(record.body).split()) == ("urn:a:1", "개관", ["열었다.", "붐볐다."])
    assert (record.embargo_until.year, record.urgent) == (2030, True)


@pytest.mark.parametrize("status", ["qcode='stat:canceled'", "uri='http://cv.iptc.org/newscodes/pubstatusg2/withheld'"])
def test_newsml_withdraws(read, status):
    assert read("a.xml", news_item(f"<pubStatus {status}/>", ""))[0].withdrawn


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (news_item("<embargoed/>"), "until when"),
        (news_item("<itemClass qcode='ninat:picture'/>"), "picture"),
        ("<!DOCTYPE rss [<!ENTITY a 'x'><!ENTITY b '&a;&a;'>]><rss>&b;</rss>", "entities"),
        ("<rss>" + "<a>" * 1_000, "nested"),
        ("<NewsML/>", "no article"),
        ("<!DOCTYPE html><html></html>", "web page"),
        (rss("<items><item/></items>"), "no article"),
    ],
    ids=lambda value: value[:12],
)
def test_xml_that_cannot_be_voiced_is_refused_with_its_cause(read, document, cause):
    [rejection] = read("a.xml", document)
    assert cause in rejection.cause


def test_a_feed_with_no_news_is_no_fault():
    assert list(read_feed("wire", rss("<title>한빛</title>").encode())) == []
    assert list(read_feed("wire", b"<feed xmlns='http://www.w3.org/2005/Atom'/>")) == []


@pytest.mark.parametrize(
    ("feed", "address"),
    [
        ("<feed xmlns='http://www.w3.org/2005/Atom'><link rel='next' href='?page=2&n=5'/></feed>", "feed?page=2&n=5"),
        (rss("<link>https://news.example/</link><atom:link rel='next' href='/2.xml'/>"), "2.xml"),
        ("<feed xml:base='/old/'><link rel='next' href='2'/></feed>", "old/2"),
        ("<feed><entry><link rel='next' href='2'/></entry></feed>", None),
        ("<feed><link", None),
    ],
)
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_feed_names_its_next_page(feed, address, pack):
    assert next_page("https://news.example/feed", pack(feed.encode())) == (
        address and f"https://news.example/{address}"
    )


def test_an_undeclared_prefix_hides_nothing(read):
    item = "<dc:creator>오다운</dc:creator><description>열...</description><content:encoded>열었다.</content:encoded>"
    [record] = read("a.xml", f"<!-- <a> --><rss><channel><item>{item}</item></channel></rss>")
    assert record.body == "열었다."


@pytest.mark.parametrize(
    ("element", "withheld"),
    [
        ("<app:control><app:draft>yes</app:draft></app:control>", True),
        ("<app:control><app:draft>no</app:draft></app:control>", False),
        ("<wp:status>private</wp:status>", True),
        ("<wp:status>publish</wp:status><wp:comment_status>closed</wp:comment_status>", False),
    ],
)
def test_a_feeds_draft_is_withheld(read, element, withheld):
    [item] = read("a.xml", f"<feed><entry><id>a</id>{element}<content>열었다.</content></entry></feed>")
    assert (item.id, getattr(item, "withheld", False)) == ("a", withheld)


def test_a_note_that_is_not_for_publication_is_left_out(read):
    content = NITF.replace(
        "<p>붐", "<note type='npa'><body.content><p>제보자는 관장이다.</p></body.content></note><p>붐"
    )
    [record] = read("a.xml", news_item("", content))
    assert "제보자" not in record.body
    assert "붐볐다." in record.body


def test_newsml_gives_its_version_and_an_embargo_from_its_note(read):
    [record] = read("a.xml", news_item("<edNote>엠바고 2035.1.5 10:00</edNote>").replace("guid=", "version='3' guid="))
    assert (record.version, record.embargo_until.year) == ("3", 2035)


def newsml_1(revision, management):
    return f"""<NewsML><NewsItem><Identification><NewsIdentifier><ProviderId>news.example</ProviderId>
      <DateId>20260305</DateId><NewsItemId>A7</NewsItemId><RevisionId>{revision}</RevisionId></NewsIdentifier>
      </Identification><NewsManagement><ThisRevisionCreated>20260305T143000+0900</ThisRevisionCreated>{management}
      </NewsManagement><NewsComponent><NewsLines><HeadLine>개관</HeadLine></NewsLines>
      <NewsComponent><Role FormalName="Caption"/><ContentItem><DataContent>전경이다.</DataContent></ContentItem>
      </NewsComponent><NewsComponent><Role FormalName="Main"/><ContentItem><MediaType FormalName="Text"/>
      <DataContent><p>열었다.</p></DataContent></ContentItem></NewsComponent></NewsComponent></NewsItem></NewsML>"""


def test_the_revisions_of_a_newsml_1_item_are_one_article(read):
    embargo = (
        "<Status FormalName='Embargoed'/><StatusWillChange><FutureStatus FormalName='Usable'/>"
        "<DateAndTime>20350105T100000+0900</DateAndTime></StatusWillChange>"
    )
    [first] = read("a.xml", newsml_1(1, embargo))
    [second] = read("a.xml", newsml_1(2, "<Status FormalName='Canceled'/>"))
    assert (first.title, first.body, first.updated_at.hour, first.embargo_until.year) == ("개관", "열었다.", 14, 2035)
    assert (second.id, second.version, second.withdrawn) == (first.id, "2", True)


def test_nitf_is_read_on_its_own(read):
    head = "<head><docdata><doc-id id-string='n7'/><date.release norm='20350105T100000+0900'/></docdata></head>"
    [record] = read("a.xml", f"<nitf>{head}<body><body.content><p>열었다.</p></body.content></body></nitf>")
    assert (record.id, record.body, record.embargo_until.year) == ("n7", "열었다.", 2035)
