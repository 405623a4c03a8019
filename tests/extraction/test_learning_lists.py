"""Hard lists. Two records of the first page must find every record of every page, and nothing else."""

import pytest

import webmine

TITLES = ["数据分析师", "高级Java开发工程师", "前台文员", "销售经理（华东区）", "算法实习生", "仓库管理员", "UI 设计师"]
CITIES = ["合肥", "合肥", "上海", None, "乌鲁木齐"]
PAY = ["8k-12k", "20k-35k", "面议", "3k-4k", None, "10k-15k"]


def jobs(page):
    numbers = range(page * 9, page * 9 + 9)
    return [
        {
            "title": f"{TITLES[n % 7]}{'ABCD'[n // 7]}",
            "city": CITIES[n % 5],
            "pay": PAY[n % 6],
            "date": f"2024-03-{n // 3 + 1:02}",
        }
        for n in numbers
    ]


def rows(records, form, blank=None, size=None, between=""):
    """Writes each record as `form` does. A missing value takes its `[...]` with it, or else shows as `blank`."""
    written = []
    for n, job in enumerate(records):
        parts = form.replace("]", "[").split("[")
        kept = [part for part in parts if blank is not None or not any(f"{{{k}}}" in part and not job[k] for k in job)]
        values = {name: value or blank for name, value in job.items()}
        link = f"<a href='/job/{sum(map(ord, job['title']))}{job['date'][-2:]}.html'>{job['title']}</a>"
        written.append("".join(kept).format(**values, link=link, stripe=("odd", "even")[n % 2], row=n % 2))
    size = size or len(written)
    return between.join("".join(written[n : n + size]) for n in range(0, len(written), size))


CELLS = "<td>{link}<td>{city}<td>{pay}<td>{date}"
CARD = "<h3>{link}</h3>[<span class=city>{city}</span>][<span class=pay>{pay}</span>]<time>{date}</time>"
AD = "<h3><a href=/x>名师辅导班</a></h3><span class=city>合肥</span><time>2024-01-01</time>"


def layout(frame, form, *options):
    return lambda records: frame.format(rows(records, form, *options))


def by_date(frame, group, form, *options):
    def write(records):
        groups = (group.format(records[n]["date"], rows(records[n : n + 3], form, *options)) for n in (0, 3, 6))
        return frame.format("".join(groups))

    return write


LAYOUTS = {
    "striped table": layout("<table><tr><th>职位<th>地点<th>月薪<th>日期{}</table>", "<tr class=row{row}>" + CELLS, ""),
    "plain header and pager rows": layout(
        "<table><tr><td>职位名称<td>地点<td>月薪<td>日期{}<tr><td colspan=4><a href='?page=2'>下一页</a></table>",
        "<tr>" + CELLS,
        "&nbsp;",
    ),
    "header with sorting links": layout(
        "<table><tr><td><a href=?s>职位</a><td>地点<td>月薪<td>日期{}</table>", "<tr>" + CELLS, ""
    ),
    "adverts between rows": layout(
        "<table>{}</table>", "<tr>" + CELLS, "", 4, "<tr><td colspan=4><a href=/buy>会员限时五折</a>"
    ),
    "adverts dressed as records": layout(
        "<ul>{}</ul>", "<li class='item {stripe}'>" + CARD, None, 4, f"<li class='item ad'>{AD}"
    ),
    "adverts with a badge": layout("<ul class=jobs>{}</ul>", "<li>" + CARD, None, 4, f"<li>{AD}<em>广告</em>"),
    "several parents": layout(
        "<section><h2>一</h2><ul>{}</ul></section>", "<li>" + CARD, None, 3, "</ul></section><section><h2>又</h2><ul>"
    ),
    "grid of cards": layout(
        "<div class=row>{}</div>",
        f"<div class=col><div class=card>{CARD}</div></div>",
        None,
        2,
        "</div><div class=row>",
    ),
    "a table each": layout(
        "{}", "<table width=600><tr><td><b>{link}</b>[<tr><td>地点：{city}][<tr><td>月薪：{pay}]<tr><td>{date}</table>"
    ),
    "terms and definitions": layout(
        "<dl>{}</dl>", "<dt>{link}[<dd class=c>{city}][<dd class=p>{pay}]<dd class=d>{date}"
    ),
    "two rows each": layout("<table>{}</table>", "<tr><td>{link}<td>{date}<tr><td>{city}<td>{pay}", ""),
    "flat headings": layout("{}", "<h3>{link}</h3>[<p>地点：{city}</p>][<p>月薪：{pay}</p>]<small>{date}</small><hr>"),
    "lines between breaks": layout("<p>{}</p>", "{date} {link}[ 地点：{city}][ 月薪：{pay}]<br>"),
    "parts of a text": layout("<ul>{}</ul>", "<li>{link}<p>[{city} | ][{pay} | ]{date}</p>"),
    "unnamed siblings": layout(
        "<ul>{}</ul>", "<li>{link}<p>[<span>{city}</span>][<span>{pay}</span>]<span>{date}</span></p>"
    ),
    "dates as group headings": by_date("{}", "<h4>{}</h4><ul>{}</ul>", "<li>{link}[<i>{city}</i>][<b>{pay}</b>]"),
    "dates as rows between": by_date(
        "<table>{}</table>", "<tr class=day><td colspan=3>{}{}", "<tr><td>{link}<td>{city}<td>{pay}", ""
    ),
}


def site_page(main, path):
    hot = rows(jobs(0)[:4], "<li>{link}<span class=pay>{pay}</span>", "")
    return webmine.read(
        f"<ul class=menu><li><a href=/>首页</a><li><a href=/hf>合肥</a></ul>{main}<div class=side><ul>{hot}</ul></div>",
        url=f"http://jobs.test{path}",
    )


def listing(layout):
    return [site_page(f"<div id=list>{layout(jobs(n))}</div>", f"/jobs/index_{n}.html") for n in range(3)]


@pytest.mark.parametrize(
    ("given", "siblings"), [((0, 1), True), ((0, 1), False), ((2, 7), True), ((4, 5), True)], ids=str
)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_two_records_find_the_rest(layout, given, siblings):
    pages = listing(LAYOUTS[layout])
    about = site_page("<div id=text><h3>关于</h3><p>电话：5550100</p><ul><li><a href=/a>历史</a></ul></div>", "/about")
    template = webmine.learn([(pages[0], [jobs(0)[n] for n in given])], others=[*pages, about] * siblings)
    assert [template.extract(page) for page in pages] == [jobs(n) for n in range(3)]
    assert template.extract(about) == []
    assert all("/job/" in each.url and each.listed for each in template.observe(pages[1]))
    assert template.key == ()


def test_a_list_and_its_details_share_urls_and_keep_to_their_own_pages():
    pages = listing(LAYOUTS["several parents"])
    links = [a.get("href") for a in pages[0].root.iterfind(".//h3/a")]
    related = "<div class=related><ul>" + rows(jobs(1)[:3], "<li>" + CARD) + "</ul></div>"
    details = [
        site_page(f"<div id=job><h1>{job['title']}</h1><p>日期：{job['date']}</p></div>{related}", link)
        for job, link in zip(jobs(0), links, strict=True)
    ]
    samples = [(pages[0], jobs(0)[:2]), (details[0], [{"title": "数据分析师A", "date": "2024-03-01"}])]
    template = webmine.learn(samples, others=pages + details)
    assert [each.url for each in template.observe(pages[0])] == [
        one.url for p in details for one in template.observe(p)
    ]
    assert template.wants("http://jobs.test/jobs/index_7.html")
    assert template.wants("http://jobs.test/job/1.html")
    assert not template.wants("http://jobs.test/about")


def test_records_without_a_link_of_their_own_get_a_key_that_does_not_change():
    form = "<tr><td>{title}<td><a href='/city/{city}'>{city}</a><td>{pay}<td>{date}"
    pages = listing(lambda records: f"<table>{rows(records, form, '')}</table>")
    template = webmine.learn([(pages[0], jobs(0)[:2])], others=pages)
    assert template.key == ("title", "city", "date")
    assert {each.url for each in template.observe(pages[0])} == {None}


def test_a_field_is_added_to_a_known_list_from_one_record():
    pages = listing(LAYOUTS["striped table"])
    base = webmine.learn([(pages[0], [{"title": job["title"], "date": job["date"]} for job in jobs(0)[:2]])], pages)
    template = webmine.learn([(pages[1], [jobs(1)[2]])], pages, base=base)
    assert len(template.rules) == 1
    assert template.extract(pages[2]) == jobs(2)


SUBJECTS = [
    "开展安全检查",
    "2024年度部门预算公开",
    "停水",
    "公开招聘工作人员（第二批）",
    "调整公交线路：3路、15路",
    "表彰先进",
]


def notices(page):
    numbers = range(page * 12, page * 12 + 12)
    return [
        {"title": f"关于{SUBJECTS[n % 6]}的{('通知', '公告', '公示', '通告')[n // 6]}", "date": f"2024-05-{28 - n:02}"}
        for n in numbers
    ]


def notice_list(frame, form, variant=None, every=5):
    """Every fifth record is written as the variant."""

    def write(records):
        forms = [variant if variant and n % every == every - 1 else form for n in range(len(records))]
        items = (
            form.format(
                **each,
                a=f"<a href='/n/{each['date']}.html'>",
                month=each["date"][:7],
                day=each["date"][8:],
                marked=each["title"].replace("的", "<em>的</em>"),
            )
            for form, each in zip(forms, records, strict=True)
        )
        return frame.format("".join(items))

    return write


ITEM = "<li><span>{date}</span>{a}{title}</a></li>"
PAIR = "<td>{a}{title}</a><td>{date}"
NOTICE_LAYOUTS = {
    "dates in brackets": notice_list("<ul>{}</ul>", "<li>·{a}{title}</a> [{date}]"),
    "dividers": notice_list("<ul>{}</ul>", ITEM, ITEM + "<li class=line></li>"),
    "a list every five": notice_list("<ul>{}</ul>", ITEM, ITEM + "</ul><ul>"),
    "pinned": notice_list(
        "<ul>{}</ul>", ITEM, "<li class=top><span>{date}</span><b>[置顶]</b>{a}<font color=red>{title}</font></a>"
    ),
    "highlights": notice_list("<ul>{}</ul>", ITEM, "<li><span>{date}</span>{a}{marked}</a></li>"),
    "new marks": notice_list(
        "<ul>{}</ul>",
        "<li>{a}{title}</a><img src=new.gif><span>{date}</span>",
        "<li>{a}{title}</a><span>{date}</span>",
        3,
    ),
    "links around records": notice_list("<div>{}</div>", "{a}<div class=t>{title}</div><div class=d>{date}</div></a>"),
    "date inside the link": notice_list("<ul>{}</ul>", "<li>{a}<span>{date}</span>{title}</a>"),
    "date in two blocks": notice_list(
        "<ul>{}</ul>", "<li><div class=when><p>{month}-</p><p>{day}</p></div><h3>{a}{title}</a></h3>"
    ),
    "spacer rows": notice_list("<table>{}</table>", "<tr><td><img src=dot.gif>" + PAIR + "<tr><td colspan=3 height=1>"),
    "nested tables": notice_list("<table>{}</table>", "<tr><td><table><tr>" + PAIR + "</table>"),
    "pictures in some": notice_list(
        "{}",
        "<div class='news plain'><h4>{a}{title}</a></h4><p>{date}</p></div>",
        "<div class='news pic'>{a}<img src=1.png></a><div class=text><h4>{a}{title}</a></h4><p>{date}</p></div></div>",
        3,
    ),
}


@pytest.mark.parametrize("given", [(0, 1), (3, 4), (2, 9)], ids=str)
@pytest.mark.parametrize("layout", NOTICE_LAYOUTS)
def test_lists_of_notices(layout, given):
    pages = [site_page(f"<div id=list>{NOTICE_LAYOUTS[layout](notices(n))}</div>", f"/tz/{n}.html") for n in (0, 1)]
    template = webmine.learn([(pages[0], [notices(0)[n] for n in given])], others=pages)
    found = [
        [{name: value and value.replace("\n", "") for name, value in each.items()} for each in template.extract(page)]
        for page in pages
    ]
    assert found == [notices(0), notices(1)]
    assert [each.url for each in template.observe(pages[1])] == [
        f"http://jobs.test/n/{each['date']}.html" for each in notices(1)
    ]


def test_two_records_a_row_are_found_from_neighbours():
    page = site_page(notice_list("<table><tr>{}</table>", PAIR, PAIR + "<tr>", 2)(notices(0)), "/tz/")
    assert webmine.learn([(page, notices(0)[:2])]).extract(page) == notices(0)


def test_a_read_more_link_dressed_like_the_title_is_no_record():
    form = "<table><tr><td>{a}{title}</a><tr><td>{a}Read more</a></table>"
    page = site_page(notice_list("<div>{}</div>", form)(notices(0)), "/tz/")
    titles = [{"title": each["title"]} for each in notices(0)]
    assert webmine.learn([(page, titles[:2])]).extract(page) == titles
