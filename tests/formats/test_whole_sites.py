"""From two examples to a full view, live and again from the archive."""

import json
from urllib.parse import unquote

from tests.formats import files, sites
from tests.formats.sites import JOBS
from tests.support.web import prose

EXPECTED = sorted((job["title"], job["city"], 1000 * (job["id"] - 6992)) for job in JOBS)
QUERY = "SELECT title, city, salary_min FROM jobs"


def teach(project, url, jobs=JOBS[:2]):
    values = [
        f"{name}={job[key]}" for job in jobs for name, key in (("title", "title"), ("city", "city"), ("salary", "pay"))
    ]
    project.run("learn", "jobs", "--site", "s", "--page", url, *values)


def from_the_archive_alone(project, web, query):
    web.close()
    for path in project.data.glob("webmine.db*"):
        path.unlink()
    project.env["WEBMINE_BROWSER"] = "none-is-needed"
    project.replay()
    return sorted(project.rows(query))


def test_a_post_api(project, serve):
    web = serve(sites.api_site())
    project.write("rules/s/site.yaml", sites.api_options(web))
    project.crawl()
    assert [json.loads(visit.body)["query"]["pageNo"] for visit in web.visits if visit.body] == [1, 2, 3, 4]
    assert len(web.paths) == 4 + len(JOBS)  # the ids of tags are not taken for those of jobs
    teach(project, f"{web.url}api/search")
    project.run("learn", "jobs", "--site", "s", "--page", f"{web.url}api/job?id=7000", f"duty={prose(7000)}")
    assert "27 unchanged" in project.crawl()
    assert sorted(project.rows(QUERY)) == EXPECTED
    assert sorted(project.rows("SELECT url, duty FROM jobs")) == [
        (f"{web.url}api/job?id={job['id']}", prose(job["id"])) for job in JOBS
    ]
    posts = [(head, block) for head, block in project.warc_records() if block.startswith(b"POST")]
    assert {head["WARC-Target-URI"] for head, _ in posts} == {f"{web.url}api/search"}
    assert all(block.endswith(unquote(head["Webmine-Address"].partition("=")[2]).encode()) for head, block in posts)
    assert from_the_archive_alone(project, web, QUERY) == EXPECTED


def test_an_app_with_load_more(project, serve, browser):
    web = serve(sites.app_site(sites.LOAD_MORE))
    assert "render=true" in project.crawl(web.url)
    project.crawl(web.url, render="true")
    teach(project, web.url)
    project.crawl()
    assert sorted(project.rows(QUERY)) == EXPECTED
    assert [head["WARC-Type"] for head, _ in project.warc_records() if head.get("Webmine-Role") == "rendered"] == [
        "conversion",
        "revisit",
    ]
    assert from_the_archive_alone(project, web, QUERY) == EXPECTED
    assert len(project.column("SELECT url FROM pages WHERE content_type = 'application/json'")) == 3


def test_notices_with_tables_of_posts(project, serve):
    web = serve(sites.notice_site())
    project.crawl(web.url)
    names = {"unit": 1, "title": 2, "places": 3, "degree": 4}
    values = [f"{name}={row[column]}" for row in files.posts(0, 2) for name, column in names.items()]
    project.run("learn", "jobs", "--site", "s", "--page", f"{web.url}files/posts0.xlsx", *values)
    project.crawl()
    query = "SELECT unit, jobs.title, places, degree, linked_from FROM jobs JOIN pages ON pages.url = jobs.url"
    expected = sorted(
        (*row[1:3], int(row[3]), row[4], f"{web.url}notice/{n // 10}.html") for n, row in enumerate(files.posts(0, 40))
    )
    assert sorted(project.rows(query)) == expected
    assert from_the_archive_alone(project, web, query) == expected
    assert project.rows("SELECT kind, title, summary FROM pages WHERE url LIKE '%.docx'") == [
        ("file", files.TITLE, f"{files.TITLE}，共10行：{'、'.join(files.HEADER)}。")
    ]
    assert "posts3.pdf" in project.run("search", "档案修复师037")
