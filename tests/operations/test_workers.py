import os
import signal
import sys
from itertools import pairwise

import pytest

from tests.support.project import crawl_arguments, wait_until, with_pipeline
from tests.support.web import Reply, article

PAGES = 1200
TEMPLATE = "fields: {title: text}\nrules:\n  - select: {title: //h1}"
RESULTS = "SELECT url, kind, title, text, summary, keywords, duplicate_of FROM pages WHERE site = '{}' ORDER BY url"
# Notes each process that mines a page, and holds the first one back until a second has joined.
PIPELINE = """
    import asyncio, os, pathlib

    class Note:
        async def process_item(self, item):
            pathlib.Path("pids", str(os.getpid())).touch()
            while item["url"].endswith("/7") and len(os.listdir("pids")) < 2:
                await asyncio.sleep(0.05)
            await asyncio.sleep(0 if len(os.listdir("pids")) > 1 else 1)
            return item
"""
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


@pytest.fixture
def web(project, serve):
    project.write("rules/s/things.yaml", TEMPLATE)
    return serve(fallback=lambda visit: article(f"Page {visit.path}", *(range(1, PAGES) if visit.path == "/" else ())))


@pytest.fixture
def noting(project):

    project.write("note.py", PIPELINE)
    (project.folder / "pids").mkdir()
    return with_pipeline("note.Note", 50)


def pids(project):
    return {int(path.name) for path in (project.folder / "pids").iterdir()}


def test_two_workers_give_what_one_gives_live_and_from_the_archive(project, web, noting, database_url):
    project.env["WEBMINE_DATABASE"] = database_url
    output = project.crawl(web.url, *noting, workers=2)
    assert output.count("s: done") == 1
    assert len(pids(project)) == 2
    assert len(web.paths) == PAGES
    project.crawl(web.url, site="one", workers=1)
    assert project.rows(RESULTS.format("s")) == project.rows(RESULTS.format("one"))
    for path in (project.folder / "pids").iterdir():
        path.unlink()
    project.replay(*noting, site="s", workers=2)
    assert len(pids(project)) == 2
    assert project.rows(RESULTS.format("s")) == project.rows(RESULTS.format("one"))
    assert project.xml().xpath("count(record)") == PAGES


@posix_only
def test_a_dead_workers_pages_pass_to_the_others(project, web, noting):
    parent = project.start(*crawl_arguments(web.url, workers=2), *noting)
    wait_until(lambda: len(pids(project)) == 2)
    os.kill((pids(project) - {parent.pid}).pop(), signal.SIGKILL)
    assert "The others took its pages" in parent.communicate(timeout=120)[0]
    assert parent.returncode == 0
    assert project.column("SELECT count(*) FROM things") == [PAGES]
    archived = {headers.get("WARC-Target-URI") for headers, _ in project.warc_records()}
    assert archived > set(project.column("SELECT url FROM pages"))


@posix_only
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_workers_end_with_their_parent(project, web, noting, how):
    parent = project.start(*crawl_arguments(web.url, workers=2), *noting)
    wait_until(lambda: len(pids(project)) == 2)
    parent.send_signal(getattr(signal, how))
    parent.communicate(timeout=60)  # which ends only when no process holds the pipe
    assert (
        project.json("status", status=int(how == "SIGKILL"))[0]["state"]
        == {"SIGINT": "interrupted", "SIGKILL": "failed"}[how]
    )
    project.crawl(web.url, workers=1)
    assert project.column("SELECT count(*) FROM things") == [PAGES]


@pytest.mark.parametrize(("delay", "robots"), [(0.1, ""), (0, "User-agent: *\nCrawl-delay: 0.1")])
def test_politeness_holds_across_workers(project, serve, delay, robots):
    web = serve({"/": article("Start", *range(50)), "/robots.txt": Reply(robots, type="text/plain")}, "page")
    project.crawl(web.url, workers=3, delay=delay)
    assert len(web.paths) == 51
    assert min(later.time - earlier.time for earlier, later in pairwise(web.visits)) >= 0.1


def test_a_quota_holds_across_workers(project, web):
    project.crawl(web.url, workers=2, max_pages=900)
    assert len(web.paths) == 900
