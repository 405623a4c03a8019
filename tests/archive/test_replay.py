import gzip
import shutil
import subprocess

import pytest

from tests.support.web import Reply, article, redirect

TEMPLATE = "fields: {title: text}\nrules:\n  - select: {title: //h1}"
PAGES = (
    "SELECT url, status, kind, title, text, summary, keywords, redirect, fetched_at, capture FROM pages ORDER BY url"
)


@pytest.fixture
def web(serve):
    chunked = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nTransfer-Encoding: chunked\r\n\r\n"
    chunked += b"4\r\n<h1>\r\n7\r\nChunked\r\n0\r\n\r\n"
    return serve(
        {
            "/": article("Harbour", "a.html", "dir/", "go", "missing"),
            "/a.html": Reply(f"<meta charset=gbk>{article('招聘启事')}".encode("gbk"), type="text/html"),
            "/dir/": Reply(chunked, raw=True),
            "/go": redirect("/a.html"),
            "/robots.txt": redirect("/oops.html"),
            "/oops.html": article("Not found"),
        }
    )


def test_the_database_can_be_rebuilt_from_the_archive(project, web):
    web.routes["/a.html"] = Reply(gzip.compress(article("First").encode()), headers={"Content-Encoding": "gzip"})
    project.write("rules/s/things.yaml", TEMPLATE)
    project.crawl(web.url)
    web.routes["/dir/"] = article("Changed")
    project.crawl(web.url)
    queries = (PAGES, "SELECT * FROM things ORDER BY url")
    before, requests = [project.rows(sql) for sql in queries], len(web.visits)
    (project.data / "webmine.db").unlink()
    project.replay()
    assert [project.rows(sql) for sql in queries] == before
    assert len(web.visits) == requests


def test_a_new_rule_costs_no_crawl(project, web):
    project.crawl(web.url)
    web.close()
    project.write("rules/s/things.yaml", TEMPLATE)
    project.replay(site="s")
    assert sorted(project.xml().xpath("record/field/text()")) == ["Chunked", "Harbour", "招聘启事"]


def test_an_older_capture_never_overwrites_a_newer(project, web):
    project.crawl(web.url)
    old = shutil.copytree(project.data / "warc" / "s", project.folder / "old")
    web.routes["/a.html"] = article("Newer")
    project.crawl(web.url)
    before = project.rows(PAGES)
    project.replay(site="s", source=old)
    assert project.rows(PAGES) == before


@pytest.mark.skipif(not shutil.which("wget"), reason="needs wget")
@pytest.mark.parametrize("source", ["theirs.warc.gz", "tree"])
def test_wget_archives_and_mirrors_are_read(project, web, source):
    subprocess.run(
        ["wget", "-q", "-r", "--no-proxy", "--warc-file=theirs", "-P", "tree", web.url], cwd=project.folder, check=False
    )
    web.close()
    project.replay(site="s", source=source)
    assert {"Chunked", "Harbour", "招聘启事"} <= set(project.column("SELECT title FROM pages"))
    assert f"{web.url}a.html" in project.column("SELECT url FROM pages")


def test_damage_is_reported_and_the_rest_is_mined(project, web):
    project.crawl(web.url)
    [warc] = project.data.glob("warc/s/*")
    folder = project.folder / "given"
    project.write("given/junk.warc", "not an archive\n" * 10)
    whole = gzip.decompress(warc.read_bytes())
    (folder / "cut.warc").write_bytes(whole[: whole.index("招聘启事".encode("gbk"))])
    output = project.replay(site="given", source=folder)
    assert "junk.warc is damaged" in output
    assert "cut off" in output
    assert "Harbour" in project.column("SELECT title FROM pages WHERE site = 'given'")


def test_a_replay_counts_the_bytes_that_it_read(project, serve):
    project.crawl(serve({"/": (page := article("Harbour"))}).url)
    project.replay()
    assert project.column("SELECT DISTINCT size FROM captures WHERE role = 'page'") == [len(page)]
