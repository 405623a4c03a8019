"""Hard detail pages. Each layout is learned from one posting, and must then read all the others."""

import re

import pytest

import webmine

NAMES = ("title", "company", "city", "years", "degree", "salary", "date")
JOBS = [
    dict(zip(NAMES, row, strict=True))
    for row in [
        ("数据分析师", "青禾科技有限公司", "合肥", "3-5年", "本科", "8k-12k", "2024-03-05"),
        ("高级Java开发工程师", "远山软件", "上海", "5-10年", "硕士", "20k-35k", "2024-03-06"),
        ("前台文员", "白鹭酒店管理集团", "芜湖", None, "大专", "面议", "2024-02-28"),
        ("销售经理（华东区）", "江帆贸易", "南京", "1-3年", "大专", None, "2024-03-01"),
        ("算法实习生", "青禾科技有限公司", "合肥", "1年以下", "硕士", "3k-4k", "2024-03-11"),
        ("仓库管理员", "顺达物流", "乌鲁木齐", "1-3年", None, "4k-5k", "2024-01-19"),
        ("UI 设计师", "小满互动", "杭州", "3-5年", "本科", "10k-15k", "2024-03-12"),
        ("财务主管", "江帆贸易", "南京", None, "本科", None, "2023-12-30"),
    ]
]
LABELS = {
    "company": "招聘单位",
    "city": "工作地点",
    "years": "工作经验",
    "degree": "学历",
    "salary": "薪资待遇",
    "date": "发布日期",
}


def each(job, form, names=LABELS, glue=""):
    """The facts that a posting has, each written in the given form."""
    return glue.join(form.format(label=LABELS[name], name=name, value=job[name]) for name in names if job[name])


def grid(job):
    cells = [f"<td bgcolor=#eeeeee>{label}</td><td>{job[name] or '&nbsp;'}</td>" for name, label in LABELS.items()]
    return "<table>" + "".join(f"<tr>{cells[n]}{cells[n + 1]}" for n in (0, 2, 4)) + "</table>"


def hashed(job):
    salt = f"{sum(map(ord, job['title'])):x}"
    return each(job, f"<div class='css-1{salt}x9'><span class='Job_{{name}}__a{salt[:3]}Z'>{{value}}</span></div>")


def plain_line(job, form, glue):
    rest = each(job, "<p>{label}：{value}</p>", ("company", "salary", "date"))
    return f"<p class=msg>{each(job, form, ('city', 'years', 'degree'), glue)}</p>{rest}"


LAYOUTS = {
    "label and value in one text": lambda job: f"<ul>{each(job, '<li>{label}：{value}</li>')}</ul>",
    "labels along one line": lambda job: f"<div class=info>{each(job, '{label}：{value}', glue='&nbsp;&nbsp;')}</div>",
    "bare text between breaks": lambda job: f"<p>{each(job, '<b>{label}:</b> {value}<br>')}</p>",
    "lines of one text": lambda job: f"<p>{each(job, '【{label}】{value}<br>')}</p>",
    "rows with no colon": lambda job: f"<table>{each(job, '<tr><td>{label}<td><font>{value}</font>')}</table>",
    "definition list": lambda job: f"<dl>{each(job, '<dt>{label}<dd>{value}')}</dl>",
    "grid with empty cells": grid,
    "spaced labels": lambda job: each(job, "<p><span>{label}：</span><span>{value}</span></p>").replace(
        "学历", "学　　历"
    ),
    "labels left standing": lambda job: "".join(f"<span>{LABELS[name]}：</span>{job[name] or ''} " for name in LABELS),
    "headers above": lambda job: f"<table><tr>{each(job, '<th>{label}')}<tr>{each(job, '<td>{value}')}</table>",
    "label after value": lambda job: each(job, "<div class=stat><strong>{value}</strong><small>{label}</small></div>"),
    "div pairs": lambda job: each(job, "<div class=row><div class=k>{label}</div><div class=v>{value}</div></div>"),
    "icons for labels": lambda job: "<p>" + each(job, "<span><i class='icon icon-{name}'></i>{value}</span>") + "</p>",
    "icons in bare text": lambda job: "<p>" + each(job, "<i class='ico-{name}'></i>{value} ") + "</p>",
    "generated classes": hashed,
    "parts of a text": lambda job: plain_line(job, "{value}", " | "),
    "parts between tags": lambda job: plain_line(job, "{value}", "<em class=line></em>"),
    "unnamed siblings": lambda job: plain_line(job, "<span>{value}</span>", ""),
}


def site_page(main, url, title="招聘"):
    menu = "".join(
        f"<li><a href='/city/{n}'>{city}</a></li>" for n, city in enumerate(["合肥", "上海", "南京", "本科"])
    )
    hot = "".join(
        f"<li><a href='/job/{n}.html'>{job['title']}</a><span>{job['salary']}</span>" for n, job in enumerate(JOBS[:2])
    )
    return webmine.read(
        f"<title>{title}_人才网</title><ul class=top>{menu}</ul><div class=wrap>{main}<ul class=r>{hot}</ul></div>"
        "<div class=foot>地址：合肥市 电话：0551-5550100</div>",
        url=url,
    )


def postings(layout, url="http://jobs.test/job/{}.html"):
    return [
        site_page(f"<div class=job><h1>{job['title']}</h1>{layout(job)}</div>", url and url.format(n), job["title"])
        for n, job in enumerate(JOBS)
    ]


@pytest.mark.parametrize("given", [[0], [6], [2, 3, 4]], ids=str)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_is_learned_and_a_missing_field_is_null(layout, given):
    pages = postings(LAYOUTS[layout])
    template = webmine.learn([(pages[n], [JOBS[n]]) for n in given], others=pages)
    assert [template.extract(page) for page in pages] == [[job] for job in JOBS]


@pytest.mark.parametrize("layout", [name for name in LAYOUTS if not name.startswith(("parts", "unnamed"))])
def test_one_page_alone_is_enough_where_values_are_marked(layout):
    pages = postings(LAYOUTS[layout])
    template = webmine.learn([(pages[0], [JOBS[0]])])
    assert [template.extract(page) for page in pages] == [[job] for job in JOBS]


def other_kinds():
    facts = LAYOUTS["label and value in one text"]
    cards = "".join(f"<div class=job><h2>{job['title']}</h2>{facts(job)}</div>" for job in JOBS)
    mains = {
        "/": "<div class=home><h1>欢迎</h1><p>找工作</p></div>",
        "/about.html": "<div class=text><h1>关于我们</h1><ul><li>发布日期：2020-01-01</li></ul></div>",
        "/company/3.html": "<div class=firm><h1>远山软件</h1><ul><li>工作地点：上海</li><li>规模：50人</li></ul></div>",
        "/job/index.html": f"<h1>全部职位</h1>{cards}",
        **{
            f"/news/{n}.html": f"<div class=job><h1>新闻{n}</h1><ul><li>发布日期：2024-01-0{n}</ul></div>"
            for n in (1, 2, 3)
        },
    }
    return [site_page(main, f"http://jobs.test{path}") for path, main in mains.items()]


@pytest.mark.parametrize("url", ["http://jobs.test/job/{}.html", None])
def test_other_kinds_of_page_yield_nothing(url):
    pages, foreign = postings(LAYOUTS["label and value in one text"], url), other_kinds()
    template = webmine.learn([(pages[0], [JOBS[0]])], others=pages + foreign)
    assert [page.url for page in foreign if template.extract(page)] == []
    assert [template.extract(page) for page in pages] == [[job] for job in JOBS]


def test_other_kinds_that_were_never_seen_yield_nothing():
    pages = postings(LAYOUTS["label and value in one text"])
    template = webmine.learn([(pages[0], [JOBS[0]])], others=pages)
    assert [page.url for page in other_kinds() if template.extract(page)] == []


@pytest.mark.parametrize("url", ["http://jobs.test/campus/2024/view?id={}", "file:///saved/{}.html", None])
def test_its_own_kind_is_read_at_any_address(url):
    layout = LAYOUTS["definition list"]
    template = webmine.learn([(postings(layout)[0], [JOBS[0]])], others=postings(layout) + other_kinds())
    assert [template.extract(page) for page in postings(layout, url)] == [[job] for job in JOBS]
    assert template.wants("http://jobs.test/job/99.html")
    assert not template.wants("http://jobs.test/company/99.html")


def test_a_second_layout_gets_its_own_rule():
    old = postings(LAYOUTS["definition list"])
    new = [
        webmine.read(
            f"<main class=campus><h2 class=name>{job['title']}</h2>{hashed(job)}", url=f"http://jobs.test/c/{n}"
        )
        for n, job in enumerate(JOBS)
    ]
    together = webmine.learn([(old[0], [JOBS[0]]), (new[1], [JOBS[1]])], others=old + new)
    in_turn = webmine.learn([(new[1], [JOBS[1]])], old + new, base=webmine.learn([(old[0], [JOBS[0]])], old + new))
    for template in (together, in_turn):
        assert len(template.rules) == len(template.samples) == 2
        assert [template.extract(page) for page in old + new] == [[job] for job in JOBS * 2]


def notice(number, paragraphs, tags):
    body = "".join(f"<p><span>{text}</span></p>" for text in paragraphs)
    return webmine.read(
        f"<meta name=PubDate content='2024-04-0{number} 09:30'><script>var page = {{id: '77{number}1', n: 1}}</script>"
        f"<table width=980><tr><td align=center><b>关于第{number}批补贴的通知</b>"
        f"<tr><td>来源：{'市' * number}财政局 浏览次数：{number}07 【字体：大 中 小】"
        f"<tr><td id=zoom><h3>正文</h3>{body}<div class=share>分享到</div>"
        f"<tr><td>附件：<a href='../files/{number}.pdf'>下载</a>"
        f"<tr><td class=tags>{' / '.join(f'<a href=#>{tag}</a>' for tag in tags)}</table>",
        url=f"http://gov.test/notice/{number}.html",
    )


def test_passages_links_metadata_scripts_and_several_values():
    first = notice(1, ["各有关单位：", "现将名单予以公布，请遵照执行。", "特此通知。"], ["财政", "补贴"])
    second = notice(2, ["各县区：", "申报已经开始。", "逾期不予受理。", "联系人：办公室"], ["农业", "申报", "公示"])
    given = {
        "title": " 关于第１批 补贴的通知",
        "source": "市财政局",
        "views": "107",
        "published": "2024-04-01 09:30",
        "body": "各有关单位……特此通知。",
        "file": "http://gov.test/files/1.pdf",
        "tags": "财政，补贴",
        "code": "7711",
    }
    for others in ([], [second]):
        template = webmine.learn([(first, [given])], others=others)
        assert template.extract(second) == [
            {
                "title": "关于第2批补贴的通知",
                "source": "市市财政局",
                "views": "207",
                "published": "2024-04-02 09:30",
                "body": "各县区：\n申报已经开始。\n逾期不予受理。\n联系人：办公室",
                "file": "http://gov.test/files/2.pdf",
                "tags": "农业\n申报\n公示",
                "code": "7721",
            }
        ]
    assert list(template.fields.values()) == ["text", "text", "integer", "date", "text", "url", "list", "text"]


def test_a_value_that_is_not_on_the_page_gets_the_nearest_matches():
    page = postings(grid)[0]
    with pytest.raises(webmine.errors.InputError, match=r"company=.*job/0\.html.*'青禾科技有限公司'"):
        webmine.learn([(page, [{"company": "青和科技公司"}])])
    with pytest.raises(webmine.errors.InputError, match="nothing to learn"):
        webmine.learn([(page, [{"company": None}])])


def test_quotes_in_a_page_stay_text_in_xpath():
    def page(value):
        return webmine.read(f"""<div class="a'b&quot;]"><b>Bob's "own" pick:</b> {value}</div>""")

    assert webmine.learn([(page("Tea"), [{"pick": "tea"}])]).extract(page("Jam")) == [{"pick": "Jam"}]


def test_a_page_that_shows_no_text_is_read_from_its_metadata():
    first, second = (webmine.read(f"<meta property=og:title content='{title}'>") for title in ("Tea time", "Jam"))
    assert webmine.learn([(first, [{"title": "Tea time"}])], [second]).extract(second) == [{"title": "Jam"}]


def test_a_heading_is_read_whole_among_ids_that_only_its_page_has():
    def page(heading):
        slug = re.sub("<.*?>", "", heading).lower().replace(" ", "-")
        html = (
            f"<h1>Harbour manual</h1><div class=body id=page-{slug}><div class=section id=s-{slug}>"
            f"<span id={slug}></span><h1>{heading}<a href=#{slug}>¶</a></h1><p>Read this first.</div></div>"
        )
        return webmine.read(html, f"http://manual.test/topics/{slug}.html")

    headings = ["Tide tables", "Mooring fees", "The <code>depth</code> gauge", "Night signals", "Fuel and water"]
    sample, *others = map(page, headings)
    template = webmine.learn([(sample, [{"title": "Tide tables"}])], others)
    titles = [record["title"] for other in others for record in template.extract(other)]
    assert titles == ["Mooring fees", "The depth gauge", "Night signals", "Fuel and water"]
