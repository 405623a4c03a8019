import pytest
from msgspec import json

from tests.page.pages import NOTICES, bureau, careers, college, links, notice, table
from webmine.page import ContentBlock, Document, Subtitle, read

URL = "http://example.edu.cn/info/1011/2345.htm"
RESULTS = [
    ["序号", "姓名", "报考岗位", "总成绩", "备注"],
    ["1", "陈一", "实验员", "86.5", ""],
    ["2", "林二", "", "84.0", "递补"],
]
STORY = (
    "<p>The harbour board voted on Tuesday to dredge the north channel, ending two years of argument over the cost.</p>"
    "<p>Work will start in March, and the ferry will use the south pier until the autumn, the board's chair said.</p>"
)


@pytest.fixture(params=[URL, None], ids=["url", "file"])
def url(request):
    return request.param


def test_a_notice_of_one_sentence(url):
    page = read(notice("停水通知", "<p>因管道维修，6月5日全天停水。</p>"), url)
    assert (page.kind, page.title, page.text) == ("content", "停水通知", "因管道维修，6月5日全天停水。")
    assert (page.published, page.author, page.language) == ("2024-06-03", "王敏", "zh")


def test_a_notice_that_is_only_a_table(url):
    page = read(notice("拟聘用人员公示", table(RESULTS)), url)
    assert page.kind == "content"
    assert page.document.blocks == [ContentBlock("row", "\t".join(row)) for row in RESULTS]


def test_a_table_of_two_thousand_rows_is_whole():
    rows = [[str(n), f"考生{n}", str(60 + n % 40)] for n in range(2000)]
    page = read(notice("笔试成绩", table(rows)), URL)
    assert (page.kind, page.text.splitlines()) == ("content", ["\t".join(row) for row in rows])


@pytest.mark.parametrize(
    "paragraph", ["The board met, and agreed on the plan. " * 20, "关于开展年度工作的通知，" * 30], ids=["en", "zh"]
)
def test_a_book_length_page_is_whole(paragraph):
    assert read(notice("全文", f"<p>{paragraph}" * 3000)).text.splitlines().count(paragraph.strip()) == 3000


def test_a_notice_that_is_only_attachments():
    files = '<p>附件1：<a href="/f/申请表.docx">申请表</a></p><p><a href="/download.jsp?id=7">汇总表.xls</a></p>'
    page = read(notice("奖学金申请材料", files), URL)
    assert page.kind == "content"
    assert [(block.text, block.url) for block in page.document.blocks if block.type == "attachment"] == [
        ("申请表", "http://example.edu.cn/f/%E7%94%B3%E8%AF%B7%E8%A1%A8.docx"),
        ("汇总表.xls", "http://example.edu.cn/download.jsp?id=7"),
    ]
    assert page.text.count("申请表") == page.text.count("汇总表") == 1


def test_a_notice_that_is_only_a_scan():
    page = read(notice("关于放假的通知", '<p><img src="/up/scan.jpg" width=800></p>'), URL)
    assert page.kind == "content"
    assert ContentBlock("image", "", "http://example.edu.cn/up/scan.jpg") in page.document.blocks
    assert "版权" not in page.text


def test_a_notice_laid_out_in_tables_and_line_breaks(url):
    lines = [
        "各乡镇人民政府：",
        "汛期将至，请于五月底前完成小型水库安全检查，并将结果报县防汛办。",
        "青原县水务局",
        "二〇二三年五月十二日",
    ]
    page = read(
        bureau(table([["<b>关于开展汛前检查的通知</b>"], ["<br>".join(lines)], ['<a href="#">【关闭窗口】</a>']])), url
    )
    assert (page.kind, page.title, page.published) == ("content", "关于开展汛前检查的通知", "2023-05-12")
    assert page.text.splitlines() == lines


def test_a_chinese_job_posting_keeps_its_facts_and_labels(url):
    facts = ["月薪：8000-12000元", "城市：临江", "学历：硕士"]
    duties = [
        "工作内容：",
        "1、维护电镜等大型仪器",
        "2、指导学生上机",
        "岗位要求：",
        "1、材料或物理专业",
        "2、两年以上经验",
    ]
    middle = f"<h1>仪器工程师</h1><ul><li>{'<li>'.join(facts)}</ul><div>{'<br>'.join(duties)}</div>"
    middle += f"<h3>其他职位</h3><ul>{links(NOTICES, 'j')}</ul>"
    page = read(college("仪器工程师招聘_临江理工学院", middle), url)
    assert (page.kind, page.title, page.text.splitlines()) == ("content", "仪器工程师", facts + duties)


def test_an_english_job_posting(url):
    facts = [["Based in", "Hull"], ["Pay", "£34,000"], ["Closes", "30 June 2024"], ["Posted", "2 June 2024"]]
    body = "<h2>The job</h2><p>You will run the night shift on the container quay.</p>"
    body += "<h2>You have</h2><ul><li>A crane licence<li>Two years in a port</ul>"
    page = read(
        careers("Crane Operator", f"<h1>Crane Operator</h1>{table(facts)}{body}<a class=btn href=/apply>Apply</a>"), url
    )
    assert (page.kind, page.title, page.published, page.language) == ("content", "Crane Operator", "2024-06-02", "en")
    assert [block.type for block in page.document.blocks] == ["row"] * 4 + [
        "heading",
        "paragraph",
        "heading",
        "item",
        "item",
    ]


@pytest.mark.parametrize("kind", ['"JobPosting"', '["JobPosting"]'])
def test_a_posting_that_only_scripts_would_show_is_read_from_its_json_ld(kind):
    data = '{"@type": ' + kind + ', "title": "Pilot", "datePosted": "2024-05-01",'
    data += '"description": "&lt;p&gt;Guide ships in.&lt;/p&gt;<ul><li>Nights</li></ul>"}'
    page = read(f'<title>Careers</title><script type="application/ld+json">{data}</script><div id=app>Loading</div>')
    assert (page.title, page.text, page.published) == ("Pilot", "Guide ships in.\nNights", "2024-05-01")


def test_an_article_without_comments_or_related_links():
    comments = "<section id=comments><h3>2 comments</h3><p>About time too, it has been silting up.</p></section>"
    related = (
        f"<aside><h3>Related</h3><ul>{links(['Ferry fares rise again', 'New chair for the board'], 'r')}</ul></aside>"
    )
    page = read(
        careers("Channel to be dredged", f"<article><h1>Channel to be dredged</h1>{STORY}</article>{comments}{related}")
    )
    assert page.text == STORY.replace("</p><p>", "\n")[3:-4]


def test_a_documentation_page_keeps_every_kind_of_block():
    body = (
        "<h1>tide_table</h1><p>Returns the times of high and low water for a port, in the port's own time zone.</p>"
        "<h2>Synopsis</h2><pre>tide_table(port,\n    day)</pre><ul><li><p>port</p><li>day</ul>"
        "<blockquote><p>Heights are in metres.</p></blockquote>"
        '<img src="icons/tip.png"><img data-src="curve.png" src="x.gif" alt="A curve">'
        f"{table([['Port', 'Range'], ['Hull', '7.5']])}<p>The function raises an error for an unknown port.</p>"
    )
    blocks = read(careers("tide_table", body), "http://example.org/docs/tide.html").document.blocks
    assert " ".join(b.type for b in blocks) == "paragraph heading code item item quote image row row paragraph"
    assert blocks[2].text == "tide_table(port,\n    day)"
    assert blocks[6] == ContentBlock("image", "A curve", "http://example.org/docs/curve.png")


def test_subtitles_are_breadcrumbs_top_images_and_headings():
    body = "<h3>一、报名</h3><p>请于六月十日前在教务系统报名，逾期不再受理。</p>"
    body += "<h3>二、考试</h3><p>考试地点另行通知，请携带学生证。</p>"
    assert read(notice("补考安排", body), URL).document.subtitles == [
        Subtitle("breadcrumb", "首页", "http://example.edu.cn/"),
        Subtitle("breadcrumb", "通知公告", "http://example.edu.cn/tzgg/"),
        Subtitle("breadcrumb", "正文"),
        Subtitle("image", "", "http://example.edu.cn/img/mark.png"),
        Subtitle("image", "notices", "http://example.edu.cn/img/notices.jpg"),
        Subtitle("heading", "一、报名"),
        Subtitle("heading", "二、考试"),
    ]


def test_a_breadcrumb_list():
    trail = f"<ol class=breadcrumb>{links(['Home', 'News'], 'c')}</ol>"
    assert [
        subtitle.text for subtitle in read(careers("Dredging", f"{trail}<h1>Dredging</h1>{STORY}")).document.subtitles
    ] == ["Home", "News"]


def test_a_heading_whose_links_are_left_out_goes_with_them():
    page = read(careers("Dredging", f"<h1>Dredging</h1>{STORY}<h2>See also</h2><p><a href=/tides>Tides</a>"))
    assert page.lines.count("See also") == 1 and not page.text.endswith("See also")


def test_the_document_is_the_same_before_and_after_the_root():
    html = notice("停水通知", "<p>因管道维修，<svg><text>x</text></svg>停水<script>f()</script>一天。</p>")
    page = read(html, URL)
    assert page.root.xpath("//script")
    assert page.document == read(html, URL).document


def test_a_document_survives_json_and_is_the_same_from_both_parsers():
    html = notice("拟聘用人员公示", table(RESULTS))
    assert (
        json.decode(json.encode(read(html, URL).document), type=Document) == read(html, URL, parser="html5lib").document
    )
