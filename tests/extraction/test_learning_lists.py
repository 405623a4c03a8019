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
LAYOUTS = {
    "striped table": lambda r: "<table><tr><th>职位<th>地点<th>月薪<th>日期" + rows(r, "<tr class=row{row}>" + CELLS, "") + "</table>",
    "plain header and pager rows": lambda r: "<table><tr><td>职位名称<td>地点<td>月薪<td>日期" + rows(r, "<tr>" + CELLS, "&nbsp;") + "<tr><td colspan=4><a href='?page=2'>下一页</a></table>",
    "header with sorting links": lambda r: "<table><tr><td><a href=?s>职位</a><td>地点<td>月薪<td>日期" + rows(r, "<tr>" + CELLS, "") + "</table>",
    "adverts between rows": lambda r: "<table>" + rows(r, "<tr>" + CELLS, "", 4, "<tr><td colspan=4><a href=/buy>会员限时五折</a>") + "</table>",
    "adverts dressed as records": lambda r: "<ul class=jobs>" + rows(r, "<li class='item {stripe}'>" + CARD, None, 4, "<li class='item ad'><h3><a href=/x>名师辅导班</a></h3><time>2024-01-01</time>") + "</ul>",
    "adverts with a badge": lambda r: "<ul class=jobs>" + rows(r, "<li>" + CARD, None, 4, "<li><h3><a href=/x>名师辅导班</a></h3><span class=city>合肥</span><time>2024-01-01</time><em>广告</em>") + "</ul>",
    "several parents": lambda r: "<section><h2>一</h2><ul>" + rows(r, "<li>" + CARD, None, 3, "</ul></section><section><h2>又</h2><ul>") + "</ul></section>",
    "grid of cards": lambda r: "<div class=row>" + rows(r, "<div class=col><div class=card>" + CARD + "</div></div>", None, 2, "</div><div class=row>") + "</div>",
    "a table each": lambda r: rows(r, "<table width=600><tr><td><b>{link}</b>[<tr><td>地点：{city}][<tr><td>月薪：{pay}]<tr><td>{date}</table>"),
    "terms and definitions": lambda r: "<dl>" + rows(r, "<dt>{link}[<dd class=c>{city}][<dd class=p>{pay}]<dd class=d>{date}") + "</dl>",
    "two rows each": lambda r: "<table>" + rows(r, "<tr><td>{link}<td>{date}<tr><td>{city}<td>{pay}", "") + "</table>",
    "flat headings": lambda r: rows(r, "<h3>{link}</h3>[<p>地点：{city}</p>][<p>月薪：{pay}</p>]<small>{date}</small><hr>"),
    "lines between breaks": lambda r: "<p>" + rows(r, "{date} {link}[ 地点：{city}][ 月薪：{pay}]<br>") + "</p>",
    "parts of a text": lambda r: "<ul>" + rows(r, "<li>{link}<p>[{city} | ][{pay} | ]{date}</p>") + "</ul>",
    "unnamed siblings": lambda r: "<ul>" + rows(r, "<li>{link}<p>[<span>{city}</span>][<span>{pay}</span>]<span>{date}</span></p>") + "</ul>",
    "dates as group headings": lambda r: "".join(f"<h4>{r[n]['date']}</h4><ul>" + rows(r[n : n + 3], "<li>{link}[<i>{city}</i>][<b>{pay}</b>]") + "</ul>" for n in (0, 3, 6)),
    "dates as rows between": lambda r: "<table>" + "".join(f"<tr class=day><td colspan=3>{r[n]['date']}" + rows(r[n : n + 3], "<tr><td>{link}<td>{city}<td>{pay}", "") for n in (0, 3, 6)) + "</table>",
}  # fmt: skip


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
