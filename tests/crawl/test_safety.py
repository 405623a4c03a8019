"""Every address here is a loopback server of the test's own."""

import gzip
from itertools import repeat

import pytest

from tests.support.web import Reply, article, links, redirect
from webmine.crawl import following
from webmine.crawl.addresses import Reach, reach_needed
from webmine.crawl.scope import Scope
from webmine.sites.options import Options
from webmine.sites.seeds import Seeds
from webmine.tickets import Ticket

# The real command, except that it takes one loopback address for a public one.
LAUNCHER = """
    from ipaddress import ip_network
    from webmine.__main__ import main
    from webmine.crawl import addresses

    addresses._PROXY_PLACEHOLDERS = ip_network("127.0.0.2/32")
    main()
"""


def test_a_public_site_cannot_lead_inwards_by_link_redirect_or_dns(project, serve):
    project.launcher = [project.write("launch.py", LAUNCHER)]
    inner = serve(fallback="private")
    embeds = "".join(
        f"<img src='http://{host}:{inner.port}/{host}'>"
        for host in ("127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]")
    )
    public = serve(
        {
            "/": article("Public") + embeds + "<img src=go>",
            "/go": redirect(f"{inner.url}moved"),
            "/seed": redirect(inner.url),
        },
        host="127.0.0.2",
    )
    assert "private address" in project.crawl(public.url, embeds="all")
    assert "private address" in project.crawl(f"{public.url}seed", site="moved", status=1)
    assert not inner.visits


def test_a_public_page_embedded_in_a_private_site_cannot_lead_inwards(project, serve):
    project.launcher = [project.write("launch.py", LAUNCHER)]
    inner = serve(fallback="private", host="127.0.0.3")
    public = serve({"/f": f"<img src={inner.url}theirs>"}, host="127.0.0.2")
    project.crawl(serve({"/": f"<img src={inner.url}ours><iframe src={public.url}f></iframe>"}).url, embeds="all")
    assert inner.paths == ["/ours"]


def test_a_proxy_is_not_asked_for_private_addresses(project, serve):
    proxy = serve(
        {"http://public.example/": article("Public") + "<img src=http://127.0.0.1:1/a><img src=http://localhost:1/b>"}
    )
    assert "2 private address" in project.crawl("http://public.example/", proxy=proxy.url, embeds="all")
    assert proxy.paths == ["http://public.example/robots.txt", "http://public.example/"]


def test_the_kinds_of_address():
    kinds = {
        Reach.PUBLIC: ("93.184.216.34", "2606:2800::1"),
        Reach.PRIVATE: (
            "127.0.0.1",
            "10.0.0.1",
            "100.64.0.1",
            "0.0.0.0",
            "::1",
            "fd00::1",
            "::ffff:10.0.0.1",
            "64:ff9b::a00:1",
        ),
        Reach.ANY: ("169.254.0.1", "fe80::1%eth0"),
    }
    assert {
        reach: tuple(each for each in found if reach_needed(each) == reach) for reach, found in kinds.items()
    } == kinds


def test_limits_refuse_one_url_and_the_crawl_goes_on(project, serve):
    endless = (b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n", *repeat(b"x" * 2**20, 200))
    routes = {
        "/bomb": Reply(gzip.compress(b" " * 40_000_000, 1), headers={"Content-Encoding": "gzip"}),
        "/endless": Reply(endless, raw=True),
        "/announced": Reply(b"HTTP/1.1 200 OK\r\nContent-Length: 9999999999\r\n\r\nstart", raw=True),
        "/large.zip": Reply(b"z" * 40_000_000, type="application/zip"),
    }
    web = serve({"/": links(*routes, "ok"), "/ok": article("Fine"), **routes})
    assert "Raise max_file_size" in project.crawl(web.url)
    assert project.paths("error LIKE 'larger than%'") == ["/announced", "/bomb", "/endless"]
    assert project.paths("error IS NULL") == ["/", "/large.zip", "/ok"]
    assert max(len(block) for _, block in project.warc_records()) > 40_000_000


@pytest.mark.parametrize(
    ("url", "reason"), [("/" + "x" * 9000, "address longer"), ("/" + "/".join(map(str, range(30))), "trap")]
)
def test_links_past_a_limit_are_counted(monkeypatch, url, reason):
    monkeypatch.setattr(following, "MAX_LINKS", 2)
    follower = following.Follower("s", Scope(Seeds(["http://h/"]), Options()), lambda url: False)
    verdicts = follower.follow(Ticket(1, "http://h/"), {f"http://h{path}": "L" for path in (url, "/a", "/b", "/c")}, 0)
    assert [ticket.url for ticket in verdicts.accepted] == ["http://h/a", "http://h/b"]
    assert verdicts.refused[f"http://h{url}"].startswith(reason)
    assert verdicts.refused["http://h/c"] == "past 2 links on one page"
