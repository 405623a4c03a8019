import pytest
from msgspec import json

from webmine.page import read
from webmine.page.markup.building import NOT_XML


def texts(html):
    return [block.text for block in read(html).blocks]


def test_blocks_come_in_order_with_path_and_link_density():
    blocks = read("<div class='a b'>one<p>two <a href=x>four</a></p>three</div>").blocks
    assert blocks == [
        ("one", "html/body/div.a", 0),
        ("two four", "html/body/div.a/p", 0.5),
        ("three", "html/body/div.a", 0),
    ]


def test_inline_tags_join_and_line_breaks_split():
    assert texts("<p>招<b>聘</b><span>公告</span><br> next \n line<hr>end") == ["招聘公告", "next line", "end"]


def test_code_keeps_its_lines_and_indents():
    assert texts("<pre>\n  if a:<br>    <b>b</b>\n<div>c</div><div>d</div></pre>") == ["  if a:\n    b\nc\nd"]


def test_what_a_reader_never_sees_is_no_block():
    hidden = "<script>s</script><style>t</style><svg><text>u</text></svg><span style='display: none'>v</span>"
    assert texts(f"<h2>a{hidden}b<a href='#a'>¶</a></h2>") == ["ab"]


def test_a_link_around_boxes_counts_in_each():
    assert [block.link_density for block in read("<a href=x><h3>a</h3><p>b</p></a><p>c").blocks] == [1, 1, 0]


def test_characters_that_xml_forbids_reach_no_document():
    bad = "&#1;\ud800\uffff"
    page = read(f"<title>a{bad}b</title><p>c {bad} d<img src='e{bad}' alt='f{bad}'><pre>g{bad}</pre><p>{bad}")
    assert [block.text for block in page.blocks] == ["c d", "g"]
    assert not NOT_XML.search(json.encode(page.document).decode()) and b"\\u00" not in json.encode(page.document)


@pytest.mark.parametrize("opening", ["<div>", "<b>", "<pre>", "<a href=x><table><td>", "<b><i><p>t</b>"])
def test_any_depth_is_read(opening):
    assert texts(opening * 3000 + "end")[-1].endswith("end")


def test_one_reading_takes_nothing_from_the_next():
    page = read("<title>Tea</title><base href=/a/><script>s</script><p>one <span>two</span>", "http://example.org/")
    assert page.text == page.blocks[0].text == "one two"
    assert page.root.xpath("//script and //span") and page.base_url == "http://example.org/a/"
