import re

from tests.support.web import Reply, article, prose, redirect


def test_each_exchange_is_archived_and_files_roll_over(project, serve):
    web = serve({"/": article("Home", *range(12))}, lambda visit: prose(visit.path, 500))
    project.crawl(web.url, "-s", "WEBMINE_WARC_BYTES=4000")
    records = [headers for headers, _ in project.warc_records()]
    by_type = {
        kind: [each for each in records if each["WARC-Type"] == kind] for kind in ("warcinfo", "request", "response")
    }
    assert len(by_type["warcinfo"]) == len(list(project.data.glob("warc/s/*.warc.gz"))) > 2
    assert [each["WARC-Concurrent-To"] for each in by_type["request"]] == [
        each["WARC-Record-ID"] for each in by_type["response"]
    ]
    assert len(by_type["response"]) == len(web.visits)
    assert {each["WARC-IP-Address"] for each in by_type["response"]} == {"127.0.0.1"}


def test_the_crawl_log_has_twelve_columns_and_hop_paths(project, serve):
    routes = {
        "/": article("Home", "go", "no"),
        "/go": redirect("/a"),
        "/a": "<img src=i>",
        "/i": Reply(type="image/x y"),
    }
    web = serve(routes | {"/robots.txt": Reply("User-agent: *\nDisallow: /no", type="text/plain")})
    project.crawl(web.url)
    lines = [line.split() for line in (project.data / "logs" / "crawl.log").read_text().splitlines()]
    assert {len(line) for line in lines} == {12}
    assert {line[3].removeprefix(web.origin): (line[1], line[4]) for line in lines} == {
        "/robots.txt": ("200", "P"),
        "/": ("200", "-"),
        "/go": ("302", "L"),
        "/no": ("-9998", "L"),
        "/a": ("200", "LR"),
        "/i": ("200", "LRE"),
    }
    assert re.fullmatch(r"\d{17}\+\d+ sha1:\w{32}", " ".join(lines[0][8:10]))
