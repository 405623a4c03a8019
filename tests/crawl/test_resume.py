import os
import signal
import sqlite3
import sys
import time
from contextlib import closing
from random import Random

import pytest

from tests.support.project import crawl_arguments, wait_until, with_pipeline
from tests.support.web import Reply, article, links

PAGES = 300
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")
TEMPLATE = "fields: {title: text}\nrules:\n  - select: {title: //h1}"


@pytest.fixture
def tree(project, serve):
    """A site slow enough to be interrupted anywhere."""

    def page(visit):
        time.sleep(0.05)
        number = int(visit.path[1:] or 0)
        return article(f"Page {number}", *(child for child in range(3 * number + 1, 3 * number + 4) if child < PAGES))

    project.write("rules/s/things.yaml", TEMPLATE)
    return serve(fallback=page)


def assert_whole(project):
    urls = sorted(project.column("SELECT url FROM pages WHERE status = 200"))
    assert len(set(urls)) == len(urls) == PAGES
    assert sorted(project.column("SELECT url FROM things")) == sorted(project.xml().xpath("record/@url")) == urls
    assert sorted(project.xml().xpath("document/@url")) == sorted(
        project.column("SELECT url FROM pages WHERE kind = 'content'")
    )
    responses = [
        headers["WARC-Target-URI"] for headers, _ in project.warc_records() if headers["WARC-Type"] == "response"
    ]
    assert sorted({url for url in responses if "robots" not in url}) == urls  # one in flight may be there twice
    assert [path.name for path in (project.data / "xml").iterdir()] == ["s.xml"]


def interrupt(project, web, after, how=signal.SIGINT, **options):
    process = project.start(*crawl_arguments(web.url, **options))
    wait_until(lambda: len(web.paths) >= after or process.poll() is not None)
    process.send_signal(how)
    return process.communicate(timeout=60)[0]


@pytest.mark.parametrize("seed", range(3))
def test_kills_at_random_points_lose_and_repeat_nothing(project, tree, seed):
    random = Random(seed)
    for _ in range(4):
        process = project.start(*crawl_arguments(tree.url))
        target = len(tree.paths) + random.randrange(1, 130)
        wait_until(lambda: len(tree.paths) >= target or len(set(tree.paths)) == PAGES)  # noqa: B023
        time.sleep(random.random() / 10)
        process.kill()
        process.communicate()
    project.crawl(tree.url)
    assert_whole(project)


@posix_only
def test_ctrl_c_yields_the_records_so_far_and_the_same_command_carries_on(project, tree):
    assert "The same command carries on" in interrupt(project, tree, 60)
    assert 0 < project.xml().xpath("count(record)") == project.column("SELECT count(*) FROM things")[0] < PAGES
    assert project.json("status")[0]["state"] == "interrupted"
    assert "resumed" in project.crawl(tree.url)
    assert_whole(project)
    assert len(tree.paths) <= PAGES + 50


def test_no_page_meets_a_pipeline_that_is_closed(project, tree):
    pipeline = """
        import asyncio

        class SlowToClose:
            is_closed = False

            def process_item(self, item):
                assert not self.is_closed
                return item

            async def close_spider(self):
                self.is_closed = True
                await asyncio.sleep(0.5)
    """
    project.write("mine.py", pipeline)
    pipelines = with_pipeline("mine.SlowToClose", 250)
    project.crawl(tree.url, *pipelines, "-s", "CLOSESPIDER_ITEMCOUNT=40")
    assert not project.paths("error IS NOT NULL")
    assert "resumed" in project.crawl(tree.url, *pipelines)
    assert_whole(project)


@posix_only
@pytest.mark.parametrize("room", [150_000, 600_000])
def test_a_full_disk_stops_the_crawl_and_loses_nothing(project, tree, room):
    import resource

    output = project.run(
        *crawl_arguments(tree.url), status=1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    )
    assert "disk" in output
    assert "Traceback" not in output
    project.crawl(tree.url)
    assert_whole(project)


@posix_only
def test_a_torn_warc_record_is_cut_off(project, tree):
    interrupt(project, tree, 100, signal.SIGKILL)
    [warc] = project.data.glob("warc/s/*")
    with warc.open("ab") as file:
        file.write(b"\x1f\x8b" + os.urandom(50))
    project.crawl(tree.url)
    assert_whole(project)


@posix_only
def test_a_resume_days_later_fetches_the_seed_and_index_pages_first(project, serve):
    posts = [f"/post/{number}" for number in range(40)]
    menu = "<ul>{}</ul>".format
    web = serve(
        {"/": links("list"), "/list": menu("".join(f"<li>{links(post)}" for post in posts))},
        lambda visit: article(visit.path),
    )
    interrupt(project, web, 6, delay=0.02)
    with closing(sqlite3.connect(project.data / "webmine.db")) as database, database:
        database.execute("UPDATE runs SET active_at = '2020-01-01 00:00:00.000000'")
    web.routes["/list"] += links("/post/new")
    web.visits.clear()
    project.crawl(web.url, delay=0.02)
    assert web.paths[:2] == ["/", "/list"]
    assert "/post/new" in web.paths
    assert "/post/0" not in web.paths


def test_a_second_crawl_of_a_site_says_so(project, serve):
    web = serve(fallback=lambda visit: article(visit.path, f"{visit.path}x"))
    first = project.start(*crawl_arguments(web.url, delay=0.5))
    try:
        wait_until(lambda: web.paths)
        assert "already being crawled" in project.crawl(web.url, status=1)
        assert project.json("status")[0]["state"] == "running"
        project.crawl(serve({"/": article("Other")}).url, site="other")
    finally:
        first.kill()
        first.communicate()


def test_a_node_on_another_machine_is_taken_for_dead_after_its_silence(project, tree):
    with project.start(*crawl_arguments(tree.url, workers=1)) as node:
        wait_until(lambda: len(tree.paths) > PAGES / 3)
        node.kill()

    def fall_silent(seconds):
        with closing(sqlite3.connect(project.data / "webmine.db")) as database, database:
            database.execute(
                f"UPDATE webmine_workers SET machine = 'far', seen_at = datetime('now', '-{seconds} seconds')"
            )

    fall_silent(0)
    assert "already being crawled, on far" in project.crawl(tree.url, status=1)
    fall_silent(46)
    assert "resumed" in project.crawl(tree.url)
    assert_whole(project)


@pytest.mark.parametrize("etags", [True, False])
def test_unchanged_pages_become_revisits_and_are_mined_again_only_for_new_rules(project, serve, etags):
    project.write(
        "count.py", "class Count:\n  def process_item(self, item):\n    print('mined', item['url'])\n    return item"
    )

    def crawl():
        return project.crawl(web.url, *with_pipeline("count.Count", 900)).count("mined http")

    web = serve({"/": article("Harbour", "a"), "/a": article("Same", "b"), "/b": article("Old")}, etags=etags)
    assert crawl() == 3
    web.routes["/b"] = article("New")
    assert crawl() == 1
    assert [visit.status for visit in web.visits[-3:]] == [304 if etags else 200] * 2 + [200]
    records = [headers for headers, _ in project.warc_records()]
    revisits = [headers["WARC-Refers-To"] for headers in records if headers["WARC-Type"] == "revisit"]
    assert len(revisits) == 2
    # A player would answer with a 304's own head, and so with no page.
    assert {each["Content-Length"] == "0" for each in records if each["WARC-Type"] == "revisit"} == {etags}
    assert set(revisits) < {headers["WARC-Record-ID"] for headers in records}
    project.write("rules/s/things.yaml", TEMPLATE)
    assert crawl() == 3
    assert sorted(project.column("SELECT title FROM things")) == ["Harbour", "New", "Same"]
    assert project.column("SELECT DISTINCT status FROM pages") == [200]


def test_a_failing_page_keeps_its_content_and_its_links(project, serve):
    web = serve({"/": article("Harbour", "a"), "/a": article("List", "b"), "/b": article("Old")})
    project.crawl(web.url)
    web.routes |= {"/a": Reply(status=500), "/b": article("New")}
    project.crawl(web.url)
    assert sorted(project.rows("SELECT title, status FROM pages")) == [("Harbour", 200), ("List", 500), ("New", 200)]


def test_a_lost_archive_is_fetched_again_in_full(project, serve):
    web = serve({"/": article("Harbour")})
    project.crawl(web.url)
    next(project.data.glob("warc/s/*")).unlink()
    project.crawl(web.url)
    assert any(b"<h1>Harbour" in block for _, block in project.warc_records())
