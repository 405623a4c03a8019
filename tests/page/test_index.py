import pytest

from tests.page.pages import NOTICES, bureau, careers, college, dated, links, table
from webmine.page import read

SITE = "http://example.edu.cn"
PAGER = '<div class="fy">共86条 第1/11页 <a href="2.htm">下页</a> <a href="11.htm">尾页</a></div>'
ABSTRACT = (
    "为进一步做好相关工作，经学院党政联席会议研究决定，现将有关事项通知如下，请各系室认真组织落实，并按时报送材料……"
)
JOBS = ["Crane Operator", "Marine Pilot", "Payroll Clerk", "Berth Planner", "Electrician", "Gate Officer"]


def urls(folder, count):
    return [f"{SITE}/{folder}/{n}.htm" for n in range(count)]


def job_rows(names, *cells):
    return [[links(names, "info", "{}\n").splitlines()[n], *cells] for n in range(len(names))]


LISTS = {
    "dated": (college("通知公告-临江理工学院", f"<h2>通知公告</h2>{dated(NOTICES, 'info')}{PAGER}"), "通知公告", 8),
    "three items": (college("通知公告-临江理工学院", f"<h2>通知公告</h2>{dated(NOTICES[:3], 'info')}"), "通知公告", 3),
    "no heading": (college("通知公告-临江理工学院", dated(NOTICES, "info") + PAGER), "通知公告", 8),
    "abstracts": (
        college(
            "学院新闻",
            "<h2>学院新闻</h2>"
            + links(NOTICES, "info", f"<div><h3>{{}}</h3><p>{ABSTRACT}</p><i>2024-06-18</i></div>")
            + PAGER,
        ),
        "学院新闻",
        8,
    ),
    "job table": (
        college(
            "招聘信息",
            "<h2>招聘信息</h2>"
            + table(
                [
                    ["岗位", "单位", "地点", "日期"],
                    *job_rows(
                        ["实验员", "辅导员", "会计", "专任教师", "网络管理员"], "临江理工学院材料学院", "临江", "06-18"
                    ),
                ]
            )
            + PAGER,
        ),
        "招聘信息",
        5,
    ),
    "old tables": (
        bureau(table([["<b>政务动态</b>"], [table(job_rows(NOTICES, "[2023-05-12]"))], [PAGER]])),
        "政务动态",
        8,
    ),
    "job cards": (
        careers(
            "Open roles",
            "<h1>Open roles</h1>"
            + links(JOBS, "info", "<div class=job><h2>{}</h2><p>Hull · Full time</p><p>£34,000</p></div>"),
        ),
        "Open roles",
        6,
    ),
}


@pytest.mark.parametrize("url", [f"{SITE}/x/1011.htm", None], ids=["url", "file"])
@pytest.mark.parametrize("name", LISTS)
def test_a_list_is_an_index(name, url):
    page = read(LISTS[name][0], url)
    assert (page.kind, page.published) == ("index", None)


@pytest.mark.parametrize("name", LISTS)
def test_a_list_is_a_category(name):
    html, category, count = LISTS[name]
    groups = {group.name: group.urls for group in read(html, f"{SITE}/x/1011.htm").document.link_groups}
    assert groups[category] == urls("info", count)


def test_each_panel_of_a_portal_is_a_category_whatever_marks_its_heading():
    more = '<a href="/more">更多&gt;&gt;</a>'
    panels = [
        f"<div><h2>学院新闻{more}</h2>{dated(NOTICES, 'news')}</div>",
        f"<div><div><span>学术讲座</span>{more}</div><div>{dated(NOTICES[:5], 'talks')}</div></div>",
        f'<dl><dt><a href="/jobs/">就业信息</a></dt>{links(NOTICES[:4], "jobs", "<dd>{}</dd>")}</dl>',
        "<div><ul><li>本科教学</li><li>研究生教学</li></ul>"
        f"<div>{dated(NOTICES[:3], 'ug')}{dated(NOTICES[3:], 'pg')}</div></div>",
    ]
    document = read(college("临江理工学院材料学院", "".join(panels)), f"{SITE}/").document
    groups = {group.name: group.urls for group in document.link_groups if group.name != "快速通道"}
    assert document.kind == "index"
    assert groups == {
        "学院新闻": urls("news", 8),
        "学术讲座": urls("talks", 5),
        "就业信息": urls("jobs", 4),
        "本科教学": urls("ug", 3),
        "研究生教学": urls("pg", 5),
    }


def test_a_query_is_encoded_as_the_page_is():
    html = college("通知公告", f"<h2>通知公告</h2>{dated(NOTICES, '中')}{PAGER}").replace('0.htm"', '0.htm?k=中#top"')
    groups = read(html.encode("gbk"), SITE, "text/html; charset=gbk").document.link_groups
    assert groups[-1].urls[0] == f"{SITE}/%E4%B8%AD/0.htm?k=%D6%D0"
