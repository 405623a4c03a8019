"""Kinds of page that are easy to get wrong: records with no element, slots seen once, passages with trimmings."""

import pytest

import webmine
from webmine.errors import InputError
from webmine.extraction import load_template, save_template
from webmine.extraction.discovery import propose
from webmine.extraction.xpaths import compiled, find

NAMES = ["数据分析师", "前台文员", "销售经理", "算法实习生", "仓库管理员", "焊工", "护士长", "会计"]
CITIES = ["合肥", "合肥", "上海", None, "乌鲁木齐"]


def jobs(page):
    return [
        {"title": f"{NAMES[n % 8]}{'甲乙丙'[page]}", "city": CITIES[n % 5], "date": f"2024-03-{n + 1:02}"}
        for n in range(8 * page, 8 * page + 8)
    ]


def page(main, path="/jobs/1.html"):
    return webmine.read(f"<ul class=menu><li><a href=/>首页</a></ul><div id=main>{main}</div>", f"http://a.test{path}")


def each(frame, form):
    """Writes the records one after another. A missing value takes its `[...]` with it."""

    def record(job):
        parts = (part for part in form.replace("]", "[").split("[") if job["city"] or "{city}" not in part)
        return "".join(parts).format(**job)

    return lambda records: frame.format("".join(map(record, records)))


def columns(header):
    def write(records):
        labels = {"title": "职位", "city": "地点", "date": "日期"}
        cells = {name: "".join(f"<td>{job[name] or ''}" for job in records) for name in labels}
        return "<table>" + "".join(f"<tr><{header}>{labels[name]}{cells[name]}" for name in labels) + "</table>"

    return write


LAYOUTS = {
    "bare lines": each("<p>{}</p>", "{title} | [{city}] | {date}<br>"),
    "lines of plain text": each("<pre>{}</pre>", "{title} | [{city}] | {date}\n"),
    "groups of bare lines": each("<div>{}</div>", "{title}<br>[地点：{city}<br>]日期：{date}<br><br>"),
    "flat paragraphs": each("<div>{}</div>", "<p>{title}</p>[<p>地点：{city}</p>]<p>日期：{date}</p>"),
    "a record a column": columns("th"),
    "a record a column, with plain headers": columns("td"),
    "a tag before some titles": each("<ul>{}</ul>", "<li><a href=/{date}>[【{city}】]{title}</a><i>{date}</i>"),
    "a flat grid with the title last": each(
        "<div>{}</div>", "<p class=col-first>[{city}]</p><p class=col-mid>{date}</p><p class=col-last>{title}</p>"
    ),
}


@pytest.mark.parametrize("given", [(0, 1), (2, 6)], ids=str)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_two_records_find_the_rest_after_saving(layout, given, tmp_path):
    pages = [page(LAYOUTS[layout](jobs(n)), f"/jobs/{n}.html") for n in range(3)]
    save_template(webmine.learn([(pages[0], [jobs(0)[n] for n in given])], pages), tmp_path / "jobs.yaml")
    assert [load_template(tmp_path / "jobs.yaml").extract(one) for one in pages] == [jobs(n) for n in range(3)]


@pytest.mark.parametrize("layout", ["bare lines", "a record a column"])
def test_a_reshaped_list_gains_a_field_from_one_record(layout):
    pages = [page(LAYOUTS[layout](jobs(n)), f"/jobs/{n}.html") for n in range(2)]
    base = webmine.learn([(pages[0], [{"title": job["title"], "date": job["date"]} for job in jobs(0)[:2]])], pages)
    template = webmine.learn([(pages[1], [jobs(1)[1]])], pages, base=base)
    assert (len(template.rules), template.extract(pages[0])) == (1, jobs(0))


def test_a_reshape_needs_something_to_work_on(tmp_path):
    (tmp_path / "t.yaml").write_text("fields: [a]\nrules:\n  - {reshape: lines, each: //p, select: {a: .}}\n")
    with pytest.raises(InputError, match="within"):
        load_template(tmp_path / "t.yaml")


@pytest.mark.parametrize(
    ("form", "between"), [("{}", " | "), ("<span>{}</span>", ""), ("{}", "<em class=line></em>"), ("{}", "<br>")]
)
@pytest.mark.parametrize("gone", ["city", "years", "degree"])
def test_from_one_page_a_missing_slot_never_takes_its_neighbour(form, between, gone):
    def posting(facts):
        return page(f"<h1>焊工</h1><p class=facts>{between.join(map(form.format, facts.values()))}</p>")

    sample = {"city": "合肥", "years": "3-5年", "degree": "本科"}
    other = {name: value for name, value in zip(sample, ["芜湖", "1-3年", "大专"], strict=True) if name != gone}
    (found,) = webmine.learn([(posting(sample), [{"title": "焊工"} | sample])]).extract(posting(other))
    assert all(found[name] in (None, other.get(name)) for name in sample)


def test_a_list_is_not_pinned_to_the_section_of_its_sample():
    def chapter(n, outer):
        items = "".join(f"<dt><span class=level{n}><a href=/{n}-{i}>{NAMES[i]}第{n}章</a></span>" for i in range(4))
        return page(outer.format(f"<div class=toc><dl class=toc>{items}</dl></div>"), f"/{n}.html")

    frames = ["<div class=sect id=FIRST><div class=body>{}</div></div>", "<section class=part>{}</section>"]
    pages = [chapter(n, frames[n > 0]) for n in range(4)]
    template = webmine.learn([(pages[0], [{"title": f"{name}第0章"} for name in NAMES[:2]])], pages[:2])
    assert [len(template.extract(one)) for one in pages] == [4] * 4


def test_a_passage_is_found_on_pages_that_lack_the_trimmings_of_its_sample():
    def body(n):
        return [f"第{n}篇的第{i}段，" + f"这里是{NAMES[n + i]}的介绍。" * 9 + f"完{n}{i}" for i in range(3)]

    def article(n, byline="", footer=""):
        return page(f"<h1>第{n}号</h1><div id=text><p>{byline}{'<p>'.join(body(n))}</p>{footer}</div>", f"/{n}.html")

    sample = article(0, "【记者王某报道】", "<p>（接下一页）</p>")
    template = webmine.learn([(sample, [{"body": "第0篇的第0段 ... 介绍。完02"}])], [article(1), article(2)])
    assert template.extract(sample) == [{"body": "\n".join(body(0))}]
    assert template.extract(article(3)) == [{"body": "\n".join(body(3))}]


@pytest.mark.parametrize(
    "xpath",
    [
        "preceding-sibling::p[@class='h'][1]",
        "preceding-sibling::p[b][1]/b/text()",
        "preceding-sibling::p[2][1]",
        "../preceding-sibling::h2[1]",
        "../../../../../preceding-sibling::p[1]",
    ],
)
def test_the_quick_way_to_a_heading_finds_what_xpath_does(xpath):
    root = webmine.read("<h2>A</h2><div><p>0<p class=h><b>x</b><p>1<p>2<p class=h><b>y</b><p>3</div>").root
    assert [find(xpath, p) for p in root.iter("p")] == [compiled(xpath)(p) for p in root.iter("p")]


def test_the_paragraphs_and_contents_of_a_manual_are_not_proposed():
    def chapter(n):
        links = "".join(f"<li><a href=/{n}-{i}.html>How to set up part {i} of machine {n}</a>" for i in range(12))
        prose = "".join(f"<p>Step {i} of chapter {n}. {'Turn the handle slowly. ' * 9}" for i in range(5))
        return page(f"<h1>Chapter {'ABCDEF'[n]}</h1>" + (prose if n % 2 else f"<ul>{links}</ul>"), f"/{n}.html")

    assert propose(map(chapter, range(6))) == []


def test_a_bare_date_and_a_linked_header_are_fields():
    def notice(n):
        facts = f"<table><tr><th><a href=/help>2024年名额</a><td>{n + 3}人</table>"
        return page(f"<h1>{NAMES[n]}招聘</h1><div class=info>2024-03-0{n + 1} <b>打印</b></div>{facts}", f"/{n}.html")

    (proposal,) = propose(map(notice, range(5)))
    assert set(proposal.details[0][1][0].values()) == {"数据分析师招聘", "3人", "2024-03-01"}
