import gzip
import time
from base64 import b64encode
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from itertools import pairwise

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.web import Reply, article, links, redirect
from webmine.crawl.calls import CallBuilder
from webmine.sites import Site
from webmine.sites.options import Options
from webmine.sites.seeds import Seeds
from webmine.tickets import Ticket


def gaps(web):
    return [later.time - earlier.time for earlier, later in pairwise(web.visits)]


def robots(text, status=200):
    return Reply(text, status, "text/plain")


def in_turn(*replies):
    waiting = list(replies)
    return lambda visit: waiting.pop(0) if len(waiting) > 1 else waiting[0]


def test_the_default_waits_half_a_second_and_longer_for_a_slow_host(project, serve):
    web = serve({"/": links("slow", "after"), "/slow": lambda visit: time.sleep(0.3) or "slow", "/after": "after"})
    project.crawl(web.url, delay=None)
    assert min(gaps(web)) >= 0.5
    assert gaps(web)[-1] >= 0.3 * 6
    assert "webmine/" in web.visits[0].headers["User-Agent"]


def test_two_sites_on_one_host_take_turns(project, serve):
    web = serve(fallback=lambda visit: links("1", "2"))
    for name in "ab":
        project.write(f"rules/{name}/site.yaml", f"seeds: {web.url}{name}/\ndelay: 0.2")
    project.run("crawl", "site")
    assert len(web.paths) == 6
    assert min(gaps(web)) >= 0.2


def test_robots_rules_and_crawl_delay(project, serve):
    rules = "\ufeffUser-agent: *\nDisallow: /\n\nUser-agent: WebMine\nCrawl-delay: 0.3\nDisallow: /no\nAllow: /no/yes$"
    web = serve({"/robots.txt": robots(rules), "/": links("no/a", "no/yes", "ok")}, "")
    assert "1 forbidden by robots.txt" in project.crawl(web.url)
    assert web.paths == ["/", "/no/yes", "/ok"]
    assert min(gaps(web)) >= 0.3


def test_a_crawl_delay_of_a_day_is_reported_rather_than_sat_out(project, serve):
    web = serve({"/robots.txt": Reply("User-agent: *\nCrawl-delay: 86400", type="text/plain"), "/": article("Slow")})
    assert "set delay=86400" in project.crawl(web.url, status=1)
    assert web.paths == []


def test_robots_is_followed_to_another_host(project, serve):
    elsewhere = serve({"/rules": robots("User-agent: *\nDisallow: /")}, host="127.0.0.2")
    web = serve({"/robots.txt": redirect(f"{elsewhere.url}rules"), "/": "home"})
    assert "robots.txt forbids it" in project.crawl(web.url, status=1)
    assert not web.paths


def test_an_unreachable_robots_forbids_everything(project, serve):
    web = serve({"/robots.txt": robots("", 503), "/": "home"})
    assert "robots.txt answered 503" in project.crawl(web.url, status=1)
    assert not web.paths


def test_passing_failures_are_tried_again(project, serve):
    whole, packed = article("Whole"), gzip.compress(article("Packed").encode())
    routes = {
        "/500": in_turn(Reply(status=500), Reply(status=502), whole),
        "/timeout": in_turn(Reply((time.sleep(20) or b"" for _ in "x"), raw=True), whole),
        "/short": in_turn(Reply(b"HTTP/1.1 200 OK\r\nContent-Length: 999\r\n\r\n<p>half", raw=True), whole),
        "/gzip": in_turn(*(Reply(body, headers={"Content-Encoding": "gzip"}) for body in (packed[:-20], packed))),
        "/never": Reply(status=503),
    }
    web = serve({"/": links(*routes), **routes}, etags=False)
    assert "1 HTTP 503" in project.crawl(web.url, timeout=1)
    assert project.paths("title IN ('Whole', 'Packed')") == ["/500", "/gzip", "/short", "/timeout"]
    times = [visit.time for visit in web.visits if visit.path == "/never"]
    assert [later - earlier >= least for (earlier, later), least in zip(pairwise(times), (0.5, 1, 2), strict=True)] == [
        True
    ] * 3


def test_retry_after_pauses_the_whole_host(project, serve):
    web = serve({"/": links("a", "b"), "/a": in_turn(Reply(status=429, headers={"Retry-After": "2"}), "a"), "/b": "b"})
    project.crawl(web.url, delay=0.05)
    assert web.paths == ["/", "/a", "/b", "/a"]
    assert gaps(web)[2] >= 2


def test_a_host_that_asks_for_a_day_is_left_alone(project, serve):
    web = serve({"/": links("a", "b"), "/a": Reply(status=503, headers={"Retry-After": "86400"})})
    assert "asks for a long pause" in project.crawl(web.url, delay=0.05)
    assert web.paths == ["/", "/a"]


def test_sloppy_and_chunked_responses_are_read_and_archived_soundly(project, serve):
    sloppy = b"HTTP/1.0 200\nContent-Type : text/html\nX-Name: \xba\xcf\n\n<title>Sloppy</title><a href=c>c</a>"
    chunked = b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n7\r\n<title>\r\nf\r\nChunked</title>\r\n0\r\n\r\n"
    project.crawl(serve({"/": Reply(sloppy, raw=True), "/c": Reply(chunked, raw=True)}).url)
    assert sorted(project.column("SELECT title FROM pages")) == ["Chunked", "Sloppy"]
    assert any(
        block.endswith(b"Orig-Transfer-Encoding: chunked\r\n\r\n<title>Chunked</title>")
        for _, block in project.warc_records()
    )


@pytest.fixture
def certificate(tmp_path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "test")])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    signed = builder.add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False).sign(
        key, hashes.SHA256()
    )
    pem = serialization.Encoding.PEM
    path = tmp_path / "server.pem"
    path.write_bytes(
        signed.public_bytes(pem)
        + key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    return path


def test_a_bad_certificate_fails_until_it_is_accepted_or_trusted(project, serve, certificate):
    web = serve({"/": article("Secure")}, certificate=certificate)
    assert "verify_certificate=false" in project.crawl(web.url, status=1)
    assert not web.visits
    project.crawl(web.url, verify_certificate="false")
    project.env["SSL_CERT_FILE"] = str(certificate)
    project.crawl(web.url, site="trusted")
    assert project.column("SELECT title FROM pages") == ["Secure", "Secure"]


def test_secrets_stay_on_their_host_and_out_of_every_file(project, serve):
    other = serve(fallback="")
    home = Reply(
        article("Home", "away", "logout") + f"<img src={other.url}i>", headers={"Set-Cookie": "s=SECRET4; Path=/away"}
    )
    web = serve({"/": home, "/away": redirect(f"{other.url}moved.pdf")})
    project.env |= {"ONE": "SECRET1", "TWO": "SECRET2", "THREE": "SECRET3"}
    project.write("rules/s/site.yaml", "auth: me:${ONE}\ncookies:\n  id: ${TWO}\nheaders:\n  X-Token: ${THREE}")
    output = project.crawl(web.url, "-L", "DEBUG")
    sent, basic = web.visits[-1].headers, b64encode(b"me:SECRET1").decode()
    assert (sent["Authorization"], sent["Cookie"], sent["X-Token"]) == (
        f"Basic {basic}",
        "s=SECRET4; id=SECRET2",
        "SECRET3",
    )
    assert "/logout" not in web.paths
    assert sorted(other.paths) == ["/i", "/moved.pdf"]
    stored = [path.read_bytes() for path in project.data.rglob("*") if path.is_file()] + [
        block for _, block in project.warc_records()
    ]
    for text in (output, *(str(visit.headers) for visit in other.visits), *(data.decode("latin-1") for data in stored)):
        assert "SECRET" not in text
        assert basic not in text


def test_a_password_in_a_seed_is_used_and_not_stored(project, serve):
    web = serve({"/": article("Home")})
    output = project.crawl(web.url.replace("//", "//me:SECRET@"))
    assert web.visits[-1].headers["Authorization"] == "Basic " + b64encode(b"me:SECRET").decode()
    assert b"SECRET" not in output.encode() + (project.data / "webmine.db").read_bytes()


def test_a_password_in_one_seed_never_goes_to_another(project, serve):
    private, other = serve({"/": article("Private")}), serve({"/": article("Other")})
    seeds = project.write("seeds.txt", f"{private.url.replace('://', '://me:hush@')}\n{other.url}\n")
    project.crawl(seeds=seeds)
    assert all(visit.headers["Authorization"] for visit in private.visits)
    assert {visit.headers["Authorization"] for visit in other.visits} == {None}


@pytest.mark.parametrize(
    ("seeds", "trusted"),
    [
        (["https://me:hush@h/a/", "http://h/b/"], ["https"]),
        (["http://me:hush@h/a/", "https://h/b/"], ["http", "https"]),
    ],
)
def test_a_password_in_a_seed_goes_up_to_https_but_never_down(seeds, trusted):
    calls = CallBuilder(Seeds.parse(seeds), Options())
    sent = {scheme: calls.call(Ticket(0, f"{scheme}://h/")).headers for scheme in ("http", "https")}
    assert [scheme for scheme, headers in sent.items() if "Authorization" in headers] == trusted


def test_a_password_in_an_api_or_a_prefix_is_not_remembered():
    api = {"url": "https://me:hush@h/list?to=a@b", "detail": "https://me:hush@h/job/{id}"}
    remembered = Site("s", Options(seeds=["https://h/", "+https://me:hush@h/files/"], api=api)).memorable_options
    assert "hush" not in str(remembered)
    again = Options(**remembered)
    assert (again.seeds[1], again.api[0].first) == ("+https://h/files/", "https://h/list?to=a@b")


def test_a_cookie_among_the_headers_counts_as_cookies(project, serve):
    web = serve({"/": Reply(article("Home", "a", "logout"), headers={"Set-Cookie": "theirs=1"})}, "")
    project.crawl(web.url, headers="cookie: mine=2")
    assert web.paths == ["/", "/a"]
    assert web.visits[-1].headers.get_all("Cookie") == ["theirs=1; mine=2"]


def test_a_proxy_carries_the_requests(project, serve):
    proxy = serve({"http://jobs.example/": article("Home", "http://www.jobs.example/a")}, "")
    project.env["PROXY"] = proxy.url.replace("//", "//me:SECRET@")
    project.crawl("jobs.example", proxy="${PROXY}")
    assert "http://www.jobs.example/a" in proxy.paths
    assert proxy.visits[0].headers["Proxy-Authorization"] == "Basic " + b64encode(b"me:SECRET").decode()
