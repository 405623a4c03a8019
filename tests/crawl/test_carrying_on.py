"""What a pass must take over from an interrupted or an earlier one."""

import gzip

import pytest

from tests.support.project import crawl_arguments, wait_until, with_pipeline
from tests.support.web import Reply, article

AFTER_STORE = with_pipeline("mine.Send", 900)
SENDER = """
    import asyncio
    import os
    from pathlib import Path

    class Send:
        async def process_item(self, item):
            if os.environ.get("FAULT") == "error":
                raise ConnectionError("the other system is down")
            if os.environ.get("FAULT"):
                await asyncio.sleep(1.5)  # past a commit
                Path("waiting").touch()
                await asyncio.sleep(60)
            print("sent", item["title"])
            return item
"""


@pytest.mark.parametrize("fault", ["terminate", "kill", "error"])
def test_a_page_is_mined_again_until_it_has_passed_the_last_pipeline(project, serve, fault):
    web = serve({"/": article("Harbour")})
    project.write("mine.py", SENDER)
    project.env["FAULT"] = fault
    process = project.start(*crawl_arguments(web.url), *AFTER_STORE)
    if fault != "error":
        wait_until((project.folder / "waiting").exists)
        getattr(process, fault)()
    process.communicate(timeout=30)
    del project.env["FAULT"]
    assert "sent Harbour" in project.crawl(web.url, *AFTER_STORE)
    assert "sent Harbour" not in project.crawl(web.url, *AFTER_STORE)


def test_a_page_that_leaves_the_pipelines_after_a_commit_is_not_mined_again(project, serve, database_url):
    project.env["WEBMINE_DATABASE"] = database_url
    web = serve({"/": article("Harbour")})
    project.write("mine.py", SENDER.replace("sleep(60)", "sleep(0)"))
    project.env["FAULT"] = "slow"
    assert "sent Harbour" in project.crawl(web.url, *AFTER_STORE)
    assert "sent Harbour" not in project.crawl(web.url, *AFTER_STORE)


@pytest.fixture
def stopped(project, serve):
    """A site whose pass was stopped after its first page."""
    web = serve({"/": article("Home", "wanted", "trap", "logout")}, lambda visit: article(visit.path))
    project.crawl(web.url, "-s", "CLOSESPIDER_ITEMCOUNT=1", delay=0.3)
    assert web.paths == ["/"]
    return web


def test_what_is_excluded_when_a_pass_resumes_is_not_fetched(project, stopped):
    assert "2 excluded" in project.crawl(stopped.url, exclude="trap|/$", cookies="id=1")
    assert [path for path in stopped.paths if path != "/"] == ["/wanted"]


def test_a_feed_of_a_resumed_pass_is_said_to_be_partial(project, stopped):
    assert "only the remaining pages" in project.crawl(stopped.url, "-O", "items.jsonl")
    assert "only the remaining pages" not in project.crawl(stopped.url, "-O", "items.jsonl")
    assert len((project.folder / "items.jsonl").read_text().splitlines()) == 4


@pytest.mark.parametrize("packed", [True, False])
def test_a_list_that_cannot_be_read_hides_no_page_behind_it(project, serve, packed):
    web = serve({"/": article("Harbour", "list"), "/list": article("List", "post"), "/post": article("Old")})
    project.crawl(web.url)
    body = b" " * 40_000_000
    too_large = Reply(gzip.compress(body, 1), headers={"Content-Encoding": "gzip"}) if packed else Reply(body)
    web.routes |= {"/list": too_large, "/post": article("New")}
    project.crawl(web.url)
    assert sorted(project.column("SELECT title FROM pages")) == ["Harbour", "List", "New"]


def test_a_capture_that_is_damaged_is_fetched_again_in_full(project, serve):
    web = serve({"/": article("Home", "post"), "/post": article("Post")})
    project.crawl(web.url)
    next(project.data.glob("warc/s/*")).write_bytes(b"")
    project.write("rules/s/things.yaml", "fields: {title: text}\nrules:\n  - select: {title: //h1}")
    assert "the capture cannot be read" in project.crawl(web.url, status=1)
    project.crawl(web.url)
    assert sorted(project.column("SELECT title FROM things")) == ["Home", "Post"]


def test_an_unchanged_page_is_next_asked_for_by_its_new_etag(project, serve):
    web = serve(etags=False)
    for etag in ('"old"', '"new"', '"new"'):
        web.routes["/"] = Reply(article("Home"), headers={"ETag": etag})
        project.crawl(web.url)
    assert web.visits[-1].headers["If-None-Match"] == '"new"'
