import socket
from contextlib import closing
from datetime import UTC, datetime
from http.client import HTTPConnection
from importlib.resources import files
from urllib.parse import urljoin

import pytest

from webmine.demo import ORIGIN, serve
from webmine.demo.site import SECTIONS, build
from webmine.extraction import load_templates
from webmine.extraction.values import Context, typed
from webmine.page import read

LISTED_FIELDS = ("title", "company", "city", "salary", "posted")


@pytest.fixture
def client():
    with serve() as port, closing(HTTPConnection("127.0.0.1", port, timeout=10)) as connection:
        yield connection


def fetch(client, target, method="GET", headers=None):
    client.request(method, target, headers=headers or {})
    response = client.getresponse()
    return response, response.read()


@pytest.fixture(scope="module")
def pages():
    html = {ORIGIN + path: resource for path, resource in build().items() if "html" in resource.content_type}
    return [read(resource.body, url, resource.content_type) for url, resource in html.items()]


@pytest.fixture(scope="module")
def observations(pages):
    (template,) = load_templates(files("webmine.demo.rules"))
    return [observation for page in pages for observation in template.observe(page)]


@pytest.fixture(scope="module")
def postings():
    return {
        f"{ORIGIN}/{section.language}/{job['link']}": {name: job[name] or None for name in LISTED_FIELDS}
        | {"experience": job["experience"] or None, "description": job["intro"]}
        | {"requirements": job["needs"].replace("|", "\n")}
        for section in SECTIONS
        for job in section.jobs()
    }


def test_its_lists_are_told_from_its_postings(pages, postings):
    kinds = {page.url: page.kind for page in pages}
    assert {kinds[url] for url in postings} == {"content"}
    assert {kind for url, kind in kinds.items() if "list_" in url or "jobs?" in url} == {"index"}


def test_links_reach_every_resource_over_one_proxy_connection(client):
    urls = [f"{ORIGIN}/", f"{ORIGIN}/robots.txt"]
    client.connect()
    connection = client.sock
    for url in urls:
        response, body = fetch(client, url)
        assert response.status == 200, url
        if "html" in response.headers["Content-Type"]:
            links = read(body, url).root.xpath("//@href | //@src")
            urls += sorted({urljoin(url, link) for link in links} - set(urls))
    assert sorted(urls) == sorted(ORIGIN + path for path in build())
    assert client.sock is connection


def test_plain_and_absolute_targets_are_the_same(client):
    assert fetch(client, "/en/jobs?page=2")[1] == fetch(client, f"{ORIGIN}/en/jobs?page=2")[1]
    assert fetch(client, "/")[1] == fetch(client, ORIGIN)[1]


def test_an_unchanged_page_is_not_sent_again(client):
    etag = fetch(client, "/")[0].headers["ETag"]
    assert fetch(client, "/", headers={"If-None-Match": etag})[0].status == 304
    assert fetch(client, "/en/jobs", headers={"If-None-Match": etag})[0].status == 200


def test_head_gives_the_length_and_no_body(client):
    response, _ = fetch(client, "/", "HEAD")
    assert int(response.headers["Content-Length"]) == len(fetch(client, "/")[1])


@pytest.mark.parametrize("target", ["/nothing", "/static/__init__.py", "/static/../site.py"])
def test_a_missing_page_is_404_and_nothing_is_logged(client, capfd, target):
    assert fetch(client, target)[0].status == 404
    assert capfd.readouterr() == ("", "")


def test_the_server_stops_while_a_connection_is_open():
    with serve() as port:
        idle = socket.create_connection(("127.0.0.1", port))
    with idle, pytest.raises(ConnectionError):
        socket.create_connection(("127.0.0.1", port))


def test_chinese_pages_are_gbk_beyond_gb2312():
    assert "百草堃医院".encode("gbk") in build()["/zh/list_1.html"].body


def test_each_posting_is_extracted_from_its_own_page(observations, postings):
    assert len(postings) >= 60
    assert {found.url: found.values for found in observations if not found.listed} == postings


def test_each_posting_is_listed_once_with_the_same_values(observations, postings):
    listed = [(found.url, [found.values[name] for name in LISTED_FIELDS]) for found in observations if found.listed]
    assert listed == [(url, [posting[name] for name in LISTED_FIELDS]) for url, posting in postings.items()]


def test_every_date_and_every_stated_salary_is_typed(postings):
    context = Context(datetime(2027, 1, 1, tzinfo=UTC), None, ORIGIN)
    for posting in postings.values():
        assert "2026-11-27" <= typed("posted", "date", posting["posted"], context)["posted"] <= "2026-12-18"
        salary = typed("salary", "money", posting["salary"], context)
        stated = posting["salary"] not in (None, "Competitive", "面议")
        assert bool(salary["salary_max"] and salary["salary_period"]) == stated, salary
