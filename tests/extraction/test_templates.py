"""Template files: what they mean, how their mistakes are reported, and that saving keeps a user's edits."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

import webmine
from webmine.errors import InputError
from webmine.extraction import load_template, load_templates, save_template, to_yaml
from webmine.extraction.xpaths import find_lazily

POSTING = """<h1>数据工程师 <span class=new>急聘</span><script>hit()</script></h1>
<div class=posting><p class=facts>合肥 | 3-5年 | 本科</p><p>薪　资：8k-12k　招聘人数：2人</p><p><b>福利：</b></p>
<p>部门：研发</p><ul class=skills><li>SQL<li>Python</ul><a href=../apply>申请</a></div>
<table><tr><th colspan=2>名称<th>面积<tr><td>甲<td>乙<td>90</table>"""


def written(folder, text, name="jobs.yaml"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


@pytest.mark.parametrize(
    ("selector", "value"),
    [
        ("//h1", "数据工程师 急聘"),
        ("//h1/text()", "数据工程师"),
        ("{css: h1 .new}", "急聘"),
        ("{label: 薪资}", "8k-12k"),
        ("{label: '招聘人数：', regex: '\\d+'}", "2"),
        ("{label: 福利}", None),
        ("{column: 面积}", "90"),
        ("{css: .facts, split: '|', part: -2}", "3-5年"),
        ("{css: .facts, split: '|', part: 2, of: 4}", None),
        ("{xpath: //p, after: 部门：}", "研发"),
        ("{xpath: //p, before: '|'}", "合肥"),
        ("{xpath: //li, all: true}", "SQL\nPython"),
        ("{xpath: //a/@href, absolute: true}", "http://jobs.test/apply"),
        ("[//h2, count(//li)]", "2"),
    ],
)
def test_selectors(tmp_path, selector, value):
    text = f"fields: [title, it]\nrules:\n  - select:\n      title: //h1\n      it: {selector}"
    [record] = load_template(written(tmp_path, text)).extract(webmine.read(POSTING, "http://jobs.test/job/1"))
    assert record["it"] == value


def test_the_manuals_examples_work_and_survive_a_round_trip(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "rules.md").read_text("utf-8")
    _, full, *_ = [
        load_template(written(tmp_path, each)) for each in re.findall("```yaml\n(.*?)```", manual, re.DOTALL)
    ]
    assert full.extract(webmine.read(POSTING, "http://jobs.test/job/1.html")) == [
        {"title": "数据工程师 急聘", "city": "合肥", "salary": "8k-12k", "skills": "SQL\nPython"}
    ]
    assert load_template(written(tmp_path, to_yaml(replace(full, source="")))) == full
    assert full.wants("https://a.test/jobs?sort=new&page=2")
    assert not full.wants("https://a.test/job/old/1.html")


RULE = "fields: [title]\nrules:\n  - select:\n      title: "


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (RULE + "//h1[", r":4: .*not valid XPath"),
        (RULE + "//h1[ends-with(., 'x')]", r":4: .*no function ends-with"),
        (RULE + "//h1[contains(.)]", r":4: .*not valid XPath"),
        (RULE + "h1.title", r":4: .*looks like CSS"),
        (RULE + "h1", r":4: .*Write //h1"),
        (RULE + "#title", r":4: .*empty"),
        (RULE + "{xpath: //h1, regex: '('}", r":4: .*not a regular expression"),
        (RULE + "{xpath: //h1, part: 2}", r":4: .*Add 'split'"),
        (RULE + "{xpth: //h1}", r":4: .*Did you mean 'xpath'"),
        (RULE + "//a\n    each: //li", r":4: .*Write \.//a"),
        (RULE + "//h1\n      titel: //h2", r":5: .*Did you mean 'title'"),
        (RULE + "//h1\n    urls: job.html", r":5: .*not a URL shape"),
        (RULE + "//h1\nkey: [id]", r":5: 'id' is not one of the fields"),
        (RULE + "//h1\nformat: 2\nnews: 1", r":5: .*Upgrade"),
        (RULE.replace("[title]", "\n  title: txt") + "//h1", r":2: .*'text'"),
        (RULE.replace("[title]", "\n  title: text\n  site: text") + "//h1", r":3: 'site' cannot name a field"),
        (RULE.replace("[title]", "\n  title: text\n  city: text") + "//h1", r":3: no rule selects 'city'"),
        ("", r":1: 'fields' is missing"),
    ],
)
def test_a_mistake_is_reported_with_file_line_and_fix(tmp_path, text, message):
    written(tmp_path, text)
    with pytest.raises(InputError, match=r"jobs\.yaml" + message):
        load_templates(tmp_path)


def test_a_folder_gives_its_templates_only_and_refuses_two_of_one_name(tmp_path):
    for name in ("jobs.yml", "news.YAML", "site.yaml", "._jobs.yaml", "notes.txt"):
        written(tmp_path, RULE + "//h1", name)
    assert [template.name for template in load_templates(tmp_path)] == ["jobs", "news"]
    written(tmp_path, RULE + "//h1")
    with pytest.raises(InputError, match="already defines"):
        load_templates(tmp_path)


def test_sample_values_are_text_as_written(tmp_path):
    text = RULE + "//h1\nsamples:\n  - records: [{title: 007}, {title: 1.10}, {title: 2024-03-05}, {title: }]"
    [sample] = load_template(written(tmp_path, text)).samples
    assert [record["title"] for record in sample.records] == ["007", "1.10", "2024-03-05", None]


def test_the_version_follows_results_only(tmp_path):
    texts = [RULE + "//h1", "# mine\n" + RULE + "{xpath: //h1}", RULE + "//h2"]
    first, same, other = (load_template(written(tmp_path, text)).version for text in texts)
    assert first == same != other


def test_fields_never_slip_between_records_and_a_shared_link_identifies_none(tmp_path):
    text = "fields: [title, note]\nrules:\n  each: //dt\n  span: 2\n  link: .//@href\n  select: {title: dt, note: dd}"
    page = "<dl><dt><a href=1#top>A</a><dt><a href=all>B</a><dd>b<dt><a href=all>C</a><dt><a href=#>D</a></dl>"
    found = load_template(written(tmp_path, text)).observe(webmine.read(page, "http://a.test/"))
    assert [(*each.values.values(), each.url) for each in found] == [
        ("A", None, "http://a.test/1"),
        ("B", "b", None),
        ("C", None, None),
        ("D", None, None),
    ]


def posting(number, city="<p>城市：合肥</p>", folder="job"):
    html = f"<div class=job><h1>职位{number}号</h1>{city}<p>月薪：{number}000元</p></div>"
    return webmine.read(html, f"http://jobs.test/{folder}/{number}")


def test_refining_keeps_edits_and_comments(tmp_path):
    path = tmp_path / "new" / "jobs.yaml"
    save_template(webmine.learn([(posting(1), [{"title": "职位1号", "city": "合肥"}])], name="jobs"), path)
    edited = re.sub(r"      title: .*", "      title: {css: h1}  # mine", path.read_text("utf-8"), count=1)
    path.write_text("# Weekly postings\n" + edited, encoding="utf-8")
    other = posting(2, "<p><i class=place>上海</i></p>")
    given = {"title": "职位2号", "city": "上海", "pay": "2000元"}
    refined = webmine.learn([(other, [given])], [posting(1)], base=load_template(path))
    save_template(refined, path)
    assert path.read_text("utf-8").startswith("# Weekly postings\n")
    assert re.search(r"title: \{css: h1\} +# mine", path.read_text("utf-8"))
    assert load_template(path) == refined
    assert refined.extract(other) == [given]
    assert refined.extract(posting(3)) == [{"title": "职位3号", "city": "合肥", "pay": "3000元"}]
    assert [each.name for each in path.parent.iterdir()] == ["jobs.yaml"]


def test_a_field_that_no_sample_shows_waits_for_one(tmp_path):
    template = webmine.learn([(posting(1, ""), [{"title": "职位1号", "city": None}])], name="jobs")
    save_template(template, tmp_path / "jobs.yaml")
    assert load_template(tmp_path / "jobs.yaml").extract(posting(2)) == [{"title": "职位2号", "city": None}]


def test_a_sample_with_no_records_keeps_the_template_off_that_kind_of_page():
    base = webmine.learn([(posting(1), [{"title": "职位1号"}])])
    template = webmine.learn([(posting(2, folder="expired"), [])], base=base)
    assert base.extract(posting(3, folder="expired"))
    assert not template.extract(posting(3, folder="expired"))
    assert template.extract(posting(3))


def test_a_file_nested_past_the_limit_is_refused_with_its_line(tmp_path):
    with pytest.raises(InputError, match=":2: nested too deeply"):
        load_template(written(tmp_path, "# mine\nfields: " + "[" * 60 + "]" * 60))


def test_a_broken_file_is_not_overwritten(tmp_path):
    path = written(tmp_path, "fields: [title")
    with pytest.raises(InputError, match="not valid YAML"):
        save_template(webmine.learn([(posting(1), [{"title": "职位1号"}])]), path)
    assert path.read_text() == "fields: [title"


@pytest.mark.parametrize(
    "xpath", ["//p", "//div/p", "//div[@class='a']/p[2]", "//div[@class='a']//p/text()", "//b/@id"]
)
def test_stopping_early_finds_what_a_full_search_finds_first(xpath):
    root = webmine.read("<div class=a><div class=a><p>1<p>2</div><p>3<p>4</div><b>5</b><b id=x>6</b>").root
    assert list(find_lazily(xpath, root)) == root.xpath(xpath)
