"""The examples of the READMEs and the manual run. A loopback server stands in for each example.org."""

import json
import re
import shlex
from pathlib import Path

import pytest
from lxml import etree

import webmine
from tests.support.project import ROOT, SCHEMA
from tests.support.web import Reply, links, prose
from webmine import yamlfile
from webmine.extraction import load_template
from webmine.sites.options import Options

PAGES = {path.name: path.read_text("utf-8") for path in (*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md"))}
EXAMPLE_SITE = re.compile(r"https://[\w.]*example\.(?:org|com)")


def examples(languages, page):
    return re.findall(rf"^```(?:{languages})\n(.*?)^```", PAGES[page], re.DOTALL | re.MULTILINE)


def pages_with(languages):
    return sorted(page for page in PAGES if examples(languages, page))


def commands(page):
    """The arguments of each. `ui` and `schedule` need a browser or scrapyd, and are run in their own tests."""
    lines = "".join(examples("sh|console", page)).replace("\\\n", "").replace("make run", "webmine crawl site")
    found = re.findall(r"^(?:\$ )?webmine (?!ui|schedule)(.*)", lines.replace("\\$", "$"), re.MULTILINE)
    return [shlex.split(line, comments=True) for line in found]


def posting(title, city):
    return f"<title>{title}</title><h1>{title}</h1><p>City: <b>{city}</b><p>{prose(title)}"


@pytest.fixture
def run(project, serve):
    records = [{"title": "Cook", "city": "Leeds"}, {"title": "Porter", "city": "York"}]
    web = serve(
        {
            "/jobs/": links("1", "2"),
            "/jobs/1": posting("Data Analyst", "Leeds"),
            "/jobs/2": posting("Baker", "York"),
            "/zpxx/list.htm": links("/info/1012/1.htm", "/info/1012/2.htm"),
            "/info/1012/1.htm": posting("数据分析师", "合肥"),
            "/info/1012/2.htm": posting("会计", "芜湖"),
            "/api/search": Reply(json.dumps({"list": records}), type="application/json"),
        }
    )

    def run_all(page, **words):
        for command in commands(page):
            arguments = [EXAMPLE_SITE.sub(web.origin, words.get(word, word)) for word in command]
            assert set(re.findall(r"://([\w.]+)", " ".join(arguments))) <= {"127.0.0.1", "demo.localhost"}
            project.run(*arguments, status=2 if "--confirm" in command else 0)  # no drift is there to confirm

    run_all.web = web
    return run_all


@pytest.mark.parametrize(
    ("page", "table", "expected"),
    [
        ("README.md", "title, city FROM jobs", {("Data Analyst", "Leeds"), ("Baker", "York")}),
        ("README.zh-CN.md", "职位, 地点 FROM 招聘", {("数据分析师", "合肥"), ("会计", "芜湖")}),
    ],
)
def test_the_readme(project, run, page, table, expected):
    run(page)
    assert set(project.rows(f"SELECT {table}")) == expected


def test_the_tutorial(project, run):
    run("tutorial.md")
    assert project.column("SELECT count(*) FROM postings") == project.column("SELECT count(*) FROM jobs")


def test_crawling(project, run):
    project.crawl(run.web.url + "jobs/")
    (project.folder / "heritrix").mkdir()
    (project.data / "warc" / "s").rename(project.folder / "heritrix" / "warcs")
    run("crawling.md")
    assert dict(project.rows("SELECT site, count(*) FROM pages GROUP BY site")) == {"s": 3, "example": 3, "theirs": 3}


def test_learning_and_formats(project, run):
    project.run("crawl", "site")
    run("learning.md")
    run("formats.md")
    saved = {path.relative_to(project.folder / "rules").as_posix() for path in project.folder.glob("rules/*/*")}
    assert saved >= {"demo/notice.yaml", "demo/postings.yaml", "acme/jobs.yaml"}


def test_the_database_and_all_sql(project, run):
    project.run("crawl", "site")
    run("database.md", board="demo", **{"https://example.org/job/17": "http://demo.localhost/en/job-101"})
    assert (project.folder / "week.xlsx").exists()
    project.run("analyze")
    for page in pages_with("sql"):
        for query in examples("sql", page):
            assert isinstance(project.json("query", query), list)


def test_no_page_has_commands_that_are_not_run_above():
    covered = {"README.md", "README.zh-CN.md", "tutorial.md", "crawling.md", "learning.md", "formats.md", "database.md"}
    assert {page for page in PAGES if commands(page)} == covered


@pytest.mark.parametrize("page", pages_with("python"))
def test_python(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first, second = (webmine.read(posting(title, "合肥")) for title in ("数据工程师", "会计"))
    given = {"page": first, "other_page": second, "unlabelled_pages": [second], "text": first.text}
    for example in examples("python", page):
        exec(example, {"webmine": webmine, "Path": Path, **given})


@pytest.mark.parametrize("page", pages_with("yaml"))
def test_yaml(page, project):
    for text in examples("yaml", page):
        if text.startswith("each:"):  # one rule of a template
            text = "fields: [title]\nrules:\n  - " + text.replace("\n", "\n    ")
        file = project.write("example.yaml", text)
        if "rules" in (data := yamlfile.load(file)):
            assert load_template(file).rules
        else:
            assert yamlfile.parse(file, Options, data).model_fields_set


def test_xml():
    [example] = examples("xml", "database.md")
    SCHEMA.assertValid(etree.fromstring(example))
