import json
import socket

import pytest

from tests.support.web import Reply, article, links

TEMPLATE = """
    fields:
      title: text
      salary: money
    rules:
      - select:
          title: //h1[@class='job']
          salary: //p[@class='pay']
"""


def job(title, pay):
    return f"<h1 class=job>{title}</h1><p class=pay>{pay}</p>{article(title).replace('h1', 'h2')}"


@pytest.mark.parametrize("parser", ["turbohtml", "html5lib"])
def test_the_demo_fills_sql_xml_warc_and_mirror(project, parser):
    output = project.run("crawl", "site", "-a", f"parser={parser}")
    [(jobs, paid)] = project.rows("SELECT count(*), count(salary_min) FROM jobs")
    assert jobs >= 60
    assert paid > jobs / 2
    assert project.column("SELECT count(*) FROM jobs WHERE city = '上海'") > [0]
    assert project.column("SELECT count(*) FROM pages WHERE kind = 'content' AND (summary = '' OR title IS NULL)") == [
        0
    ]
    xml = project.xml("demo")
    assert xml.xpath("count(record)") == jobs
    assert sorted(xml.xpath("document/@url")) == sorted(project.column("SELECT url FROM pages WHERE kind = 'content'"))
    assert xml.xpath("document/categories/category")
    assert sum(headers["WARC-Type"] == "response" for headers, _ in project.warc_records()) > jobs
    assert (project.data / "mirror" / "demo.localhost" / "index.html").exists()
    assert "crawl site -a url=" in output
    assert "DEBUG" not in output


def test_the_demo_adds_nothing_twice_and_leaves_for_a_real_site(project, serve):
    project.run("crawl", "site")
    tables = (
        "SELECT url, title, summary FROM pages ORDER BY id",
        "SELECT url, title, first_seen FROM jobs ORDER BY url",
    )
    before = [project.rows(sql) for sql in tables]
    project.run("crawl", "site")
    assert [project.rows(sql) for sql in tables] == before
    project.crawl(serve({"/": article("Home")}).url)
    assert project.column("SELECT DISTINCT site FROM pages") == ["s"]
    assert project.column("SELECT count(*) FROM records") == [0]
    assert not list(project.data.rglob("demo*"))


def test_sites_in_rules_are_crawled_side_by_side_into_one_view(project, serve):
    webs = [serve({"/": links("a"), "/a": job(name, "8k-12k")}) for name in ("Baker", "Potter")]
    for name, web in zip("xy", webs, strict=True):
        project.write(f"rules/{name}/site.yaml", f"seeds: {web.url}\ndelay: 1")
        project.write(f"rules/{name}/jobs.yaml", TEMPLATE)
    project.run("crawl", "site")
    assert project.rows("SELECT site, title, salary_max FROM jobs ORDER BY site") == [
        ("x", "Baker", 12000),
        ("y", "Potter", 12000),
    ]
    assert max(web.visits[0].time for web in webs) < min(web.visits[-1].time for web in webs)


def test_a_site_is_remembered_by_name_with_its_scope(project, serve):
    web = serve({"/": links("a", "b"), "/a": article("A"), "/b": article("B")})
    project.crawl(web.url, exclude="/b$")
    project.run("crawl", "site", "-a", "site=s")
    assert web.paths == ["/", "/a"] * 2


def test_the_feed_has_every_page_even_when_none_changed(project, serve):
    project.write("rules/s/jobs.yaml", TEMPLATE)
    web = serve({"/": links("a"), "/a": job("面包师", "面议")})
    for _ in range(2):
        project.crawl(web.url, "-O", "items.jsonl")
        items = [json.loads(line) for line in (project.folder / "items.jsonl").read_text("utf-8").splitlines()]
        assert [item["url"] for item in items] == [web.url, f"{web.url}a"]
        assert items[1]["records"][0]["values"] == {"title": "面包师", "salary": "面议"}
        assert items[1]["summary"]
        assert not {"page", "body", "work"} & items[1].keys()


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("jobs.yaml", TEMPLATE.replace("//h1[", "//h1[["), "jobs.yaml:7"),
        ("site.yaml", "delay: 1\nmax_page: 5", "site.yaml:2: unknown name 'max_page'. Did you mean 'max_pages'?"),
        ("site.yaml", "embeds: some", "site.yaml:1: embeds: must be 'site', 'all' or 'none'"),
        ("site.yaml", "auth: me:${UNSET_SECRET}", "environment variable UNSET_SECRET"),
    ],
)
def test_a_mistake_in_the_rules_is_reported_before_any_fetch(project, serve, file, text, message):
    web = serve({"/": article("Home")})
    project.write(f"rules/s/{file}", text)
    output = project.crawl(web.url, status=2)
    assert message in output
    assert "Traceback" not in output
    assert not web.visits


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("site -a url=ftp://127.0.0.1/", "not a web address"),
        ("site -a url=http://127.0.0.1:1/ -a dleay=1", "Did you mean 'delay'"),
        ("site -a url=http://127.0.0.1:1/ -a site=../x", "cannot name a site"),
        ("site -a site=nowhere", "has no address"),
        ("archive", "Crawl a site first"),
        ("sight", "name one spider"),
    ],
)
def test_wrong_usage_exits_2(project, arguments, message):
    assert message in project.run("crawl", *arguments.split(), status=2)


def test_a_refused_connection_exits_1_with_the_cause(project):
    with socket.socket() as unlistened:
        unlistened.bind(("127.0.0.1", 0))
        output = project.crawl(f"http://127.0.0.1:{unlistened.getsockname()[1]}/", status=1, delay=60)
    assert "connection refused" in output
    assert project.json("status", status=1)[0]["state"] == "failed"


def test_a_database_that_cannot_be_opened_exits_1(project, serve):
    project.write("data/webmine.db", "this is no database" * 100)
    assert "file is not a database" in project.crawl(serve({"/": article("Home")}).url, status=1)


def test_xml_that_cannot_be_written_exits_1(project, serve):
    project.write("data/xml", "a file in the folder's place")
    assert "Could not write" in project.crawl(serve({"/": article("Home")}).url, status=1)


def test_hostile_text_stays_text(project, serve):
    title = "'); DROP TABLE pages; --\x1b[2J\x00\x0b]]>&lt;b&gt;\uffff [red]"
    web = serve({"/": article(title)})
    project.crawl(web.url)
    assert "DROP TABLE pages" in project.xml().findtext("document/title")
    for output in (project.run("query", "SELECT title, char(27) FROM pages"), project.run("show", web.url)):
        assert "<b>" in output
        assert "\x1b" not in output


def test_failures_are_listed_by_cause_and_kept_as_rows(project, serve):
    web = serve({"/": article("Home", "gone", "lost", "secret"), "/secret": Reply(status=401)})
    output = project.crawl(web.url)
    assert "2 HTTP 404" in output
    assert "set the auth or cookies option" in output
    assert project.paths("error IS NOT NULL") == ["/gone", "/lost", "/secret"]
    [status] = project.json("status")
    assert {each["status"]: each["urls"] for each in status["codes"]} == {404: 3, 200: 1, 401: 1}
    assert status["hosts"][0]["host"] == f"127.0.0.1:{web.port}"
    assert "HTTP 401" in project.run("status", "--site", "s")


def test_show_reads_a_file_the_archive_or_the_web(project, serve):
    project.write("rules/s/jobs.yaml", TEMPLATE)
    web = serve({"/": job("Baker", "$10 an hour"), "/other": article("Unlinked")})
    assert project.json("show", project.write("page.html", article("From disk")))["title"] == "From disk"
    project.crawl(web.url)
    assert project.json("show", web.url)["records"] == {"jobs": [{"title": "Baker", "salary": "$10 an hour"}]}
    assert web.paths == ["/"]
    assert project.json("show", f"{web.url}other")["title"] == "Unlinked"
    assert "HTTP 404" in project.run("show", f"{web.url}nothing", status=1)
