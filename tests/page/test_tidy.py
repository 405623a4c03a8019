import re
from xml.dom import minidom

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from lxml import etree
from msgspec import json

from webmine.errors import InputError, PageError
from webmine.page import markup_errors, read

both_parsers = pytest.mark.parametrize("parser", ["turbohtml", "html5lib"])
quick = settings(derandomize=True, max_examples=300, deadline=None, database=None)

COMMON = (
    "a b i em font nobr span p div h1 h2 ul li dl dt dd table caption tbody tr td th colgroup col form button pre "
    "blockquote center br hr img input o:p body html head section"
)
COMMON_TAGS = COMMON.split()
# html5lib 1.1 follows the standard of 2016 or departs from it, so it may build another tree where these occur.
HTML5LIB_DEPARTURES = {
    "template": "is an ordinary element to it",
    "select": "drops the markup inside it, which browsers now keep",
    "option": "goes with select",
    "svg": "is not ended by </p> and </br>, and an element inside may pass for its HTML namesake",
    "math": "is like svg",
    "ruby": "does not close rb and rtc",
    "rb": "goes with ruby",
    "main": "is missing from its list of special elements",
    "summary": "is like main",
    "figcaption": "is like main",
    "dialog": "does not close a paragraph",
    "isindex": "still becomes a form",
}
# One more: an element that closes its like, straight inside a table, is left there and not moved before the table.
MISPLACED_IN_TABLE = re.compile("<table.*<(?:button|li|dd|dt).*<(?:button|li|dd|dt)")
ATTRIBUTES = [
    "",
    "",
    " id=a",
    ' class="x y"',
    " a:b=1",
    ' xmlns="urn:x"',
    " xmlns:o=u",
    " @click=f",
    " :href=u",
    ' t="a<b>&"',
]
ODDITIES = ["<!-- a -- b -->", "<?php x ?>", "<![CDATA[]]>", "<!DOCTYPE html>", "<me@example.org>", "<br/>"]
ODDITIES += ["\x00", "\x01", "\x0c", "\ud800", "\uffff", "&#1;", "&#xD800;", "&", "]]>", "\r\n", ' xmlns="k" ']
WORD = object()


@st.composite
def soups(draw, tags, extras):
    """Tags in any order, between words that are all different."""
    names = st.sampled_from(tags)
    opening = st.builds("<{}{}>".format, names, st.sampled_from(ATTRIBUTES))
    piece = st.one_of(opening, opening, names.map("</{}>".format), st.just(WORD), st.sampled_from(extras))
    return [f"w{at}w" if piece is WORD else piece for at, piece in enumerate(draw(st.lists(piece, max_size=40)))]


def text_of(page):
    return "".join(page.root.itertext())


@both_parsers
@quick
@given(soups(COMMON_TAGS + list(HTML5LIB_DEPARTURES), ODDITIES))
def test_tag_soup_becomes_well_formed_and_loses_no_text(parser, pieces):
    page = read("".join(pieces), "http://example.org/", parser=parser)
    reopened = "".join(etree.fromstring(page.xhtml).itertext())
    assert all(reopened.count(piece) == 1 for piece in pieces if piece.startswith("w"))
    assert minidom.parseString(page.xhtml)
    assert not page.root.xpath("//*[namespace-uri()] | //@*[namespace-uri()] | //comment()")
    assert b"\\u0000" not in json.encode(page.document)  # and encoding raises on a lone surrogate


@quick
@given(soups(COMMON_TAGS, ["<!-- a -->", "&amp;", "<me@example.org>", "\x01", "<script>a<b</script>"]))
def test_both_parsers_build_the_same_tree(pieces):
    html = "".join(pieces)
    assume(not MISPLACED_IN_TABLE.search(html))
    assert etree.tostring(read(html).root, method="c14n") == etree.tostring(
        read(html, parser="html5lib").root, method="c14n"
    )


@both_parsers
def test_repairs_as_a_browser_does(parser):
    body = read("<p>a<b>b<p>c</b>d<table>e<tr><td>f", parser=parser).root.find("body")
    assert etree.tostring(body) == (
        b"<body><p>a<b>b</b></p><p><b>c</b>de<table><tbody><tr><td>f</td></tr></tbody></table></p></body>"
    )


@both_parsers
def test_text_after_the_end_of_html_is_kept(parser):
    assert text_of(read("<html><body>one</body></html>two<p>three", parser=parser)) == "onetwothree"


@both_parsers
@pytest.mark.parametrize("tag", ["<font>", "<div>", "<table><tr><td>", "<b id={}>"])
def test_deep_nesting_loses_no_text_and_opens_in_ordinary_readers(parser, tag):
    depth = 10_000 if parser == "turbohtml" or tag in ("<font>", "<div>") else 700
    page = read("".join(f"{tag.format(n)}{n} " for n in range(depth)), parser=parser)
    words = [str(n) for n in range(depth)]
    assert "".join(etree.fromstring(page.xhtml).itertext()).split() == words
    assert " ".join(block.text for block in page.blocks).split() == words
    assert page.kind == "content"


def test_a_text_of_more_than_ten_megabytes_is_whole():
    text = "Ten bytes " * 1_100_000
    assert "".join(etree.fromstring(read(f"<p>{text}").xhtml).itertext()) == text


@both_parsers
def test_prefixes_and_namespaces_do_not_defeat_xpath(parser):
    html = '<!DOCTYPE html><html xmlns="http://www.w3.org/1999/xhtml"><o:p addthis:url=u>a</o:p><svg><a xlink:href=v>b'
    root = read(html, parser=parser).root
    assert root.xpath("/html/body/o_p/@addthis_url | //svg/a/@xlink_href") == ["u", "v"]


def test_text_and_values_that_look_like_namespaces_are_untouched():
    page = read('<p title="a xmlns=" class="b">Write xmlns="urn:x" or a:b="c" here')
    assert text_of(page) == 'Write xmlns="urn:x" or a:b="c" here'
    assert dict(page.root.find(".//p").attrib) == {"title": "a xmlns=", "class": "b"}


@both_parsers
def test_xhtml_opens_as_html_too(parser):
    xhtml = read('<meta charset="gbk"><script src=a></script><textarea></textarea><p>中<br>b', parser=parser).xhtml
    assert "<br/>" in xhtml
    assert [block.text for block in read(xhtml.encode()).blocks] == ["中", "b"]


@both_parsers
def test_characters_that_xml_and_sql_refuse_reach_no_output(parser):
    bad = "\x00\x01\ud800\uffff"
    escaped = '<script type="application/ld+json">{"author": "A\\u0000nn"}</script>'
    escaped += '<meta property=og:title content="T&amp;#1;x">'
    page = read(f"{escaped}<h1>T{bad}x</h1><p title='{bad}'>Te{bad}xt.", f"http://example.org/{bad}", parser=parser)
    assert (page.author, page.url) == ("Ann", "http://example.org/")
    assert not set(bad) & set(page.xhtml + page.title + page.text)


@both_parsers
def test_unclosed_formatting_tags_cannot_blow_a_page_up(parser):
    page = read("<p>" + "".join(f"<b id={n}>" for n in range(500)) + "<p>x" * 1000, parser=parser)
    assert text_of(page) == "x" * 1000
    assert page.root.xpath("count(//*)") < 100_000


def test_a_page_that_html5lib_gives_up_on_is_not_lost():
    html = "<table><svg><html>text"
    assert text_of(read(html, parser="html5lib")) == "text"
    assert markup_errors(html)[-1].code == "html5lib-cannot-read-further"


@pytest.mark.parametrize(
    ("declaration", "content_type", "override"),
    [
        ("<meta charset=gb2312>", None, None),
        ("", "text/html; charset=GBK", None),
        ("", None, None),
        ("<meta charset=utf-8>", "text/html; charset=big5", "gbk"),
    ],
)
def test_gbk_is_read_however_it_is_declared(declaration, content_type, override):
    text = "关于开展二〇二四年度科研项目申报工作的通知，请各单位按时提交材料。"
    page = read(f"{declaration}<p>{text}".encode("gbk"), None, content_type, encoding=override)
    assert (text_of(page), page.encoding) == (text, "gbk")


@pytest.mark.parametrize(
    "body", [b"", "", " ", "\ufeff", b"\x89PNG\r\n\x1a\n\x00\x00", "<frameset><frame src=a>", "<img src=a.png>"]
)
def test_a_page_with_nothing_in_it_is_still_a_page(body):
    assert read(body).kind == "content"


@pytest.mark.parametrize(
    ("body", "limit"), [(b"a" * (33 << 20), "32 MB"), ("<p>" * 1_100_000, "1,000,000")], ids=["bytes", "tags"]
)
def test_a_page_past_a_limit_is_refused(body, limit):
    with pytest.raises(PageError, match=limit):
        read(body)


@pytest.mark.parametrize(
    ("arguments", "fix"),
    [
        ({"parser": "lxml"}, "turbohtml"),
        ({"encoding": "gkb"}, "gbk"),
        ({"body": None}, "bytes or str"),
        ({"content_type": b"text/html"}, "content_type must be a str"),
        ({"url": 7}, "url must be a str"),
    ],
)
def test_a_wrong_argument_names_the_fix(arguments, fix):
    with pytest.raises(InputError, match=fix):
        read(**{"body": b"<p>a"} | arguments)


@pytest.mark.parametrize(("href", "base"), [("../b/", "http://example.org/b/"), ("http://[", "http://example.org/a/p")])
def test_base_url_honours_a_valid_base(href, base):
    assert read(f"<base target=_top><base href='{href}'>", "http://example.org/a/p").base_url == base


def test_markup_errors_give_place_and_cause():
    errors = markup_errors("<!DOCTYPE html><title>t</title>\n<p>a</span>")
    assert [(error.line, error.code) for error in errors] == [(2, "unexpected-end-tag")]
    assert "span" in errors[0].message


def test_too_many_blocks_are_refused_before_they_are_judged(monkeypatch):
    monkeypatch.setattr("webmine.page.understanding.MAX_BLOCKS", 10)
    with pytest.raises(PageError, match="10 text blocks"):
        _ = read("<p>text" * 11).document
