"""Whatever a server says, the crawl goes on, and what it archives can be read again."""

import gzip
import re
from random import Random

from tests.support.web import Reply, article, links

STATUS_LINES = [b"HTTP/1.1 200 OK"] * 6 + [b"HTTP/1.0 200", b"HTTP/1.1\t200", b"HTTP/1.1 200OK", b"HTTP/1.1 302 \xff"]
NAMES = b"Content-Type Content-Disposition Content-Encoding ETag Last-Modified Set-Cookie".split()
PIECES = (
    b"\" ' ; = , / .. \\ %00 %0d%0a \xff \xba\xcf \x1b[2J ? # charset= utf-16 utf-7 idna text/html text/css "
    b"application/json filename= filename*=UTF-8'' .xlsx .csv identity /(S(aaaaaaaaaaaaaaaaaaaaaaaa))"
).split()
BODIES = [article("Odd").encode(), b"", b"{", b'[{"a": 1}]', b"%PDF-1.4", b"PK\x03\x04", gzip.compress(b"<p>")]


def odd_reply(visit):
    if not re.fullmatch(r"/\d+", visit.path):
        return article("Plain")
    random = Random(visit.path)
    starts = [name + b": " for name in random.sample(NAMES, 3)] + [b"Location: /to", b"Refresh: 0;url=/to"]
    headers = [start + b"".join(random.choices(PIECES, k=random.randint(0, 3))) for start in starts]
    lines = [random.choice(STATUS_LINES), *headers, b"Connection: close", b"", random.choice(BODIES)]
    return Reply(b"\r\n".join(lines), raw=True)


def test_odd_heads_and_bodies_are_taken_or_explained(project, serve):
    web = serve({"/": links(*range(200))}, fallback=odd_reply)
    output = project.crawl(web.url) + project.crawl(web.url) + project.replay()
    assert not re.search(r"\w+Error|\x1b|cannot be read|damaged archive", output)
    assert {f"/{number}" for number in range(200)} <= set(project.paths("status IS NOT NULL"))
    assert project.xml() is not None


def test_a_date_that_no_calendar_has_is_no_pause(project, serve):
    answers = iter([Reply(status=503, headers={"Retry-After": f"1 Jan {'9' * 30} 10:00"}), article("Back")])
    project.crawl(serve({"/": lambda visit: next(answers)}).url)
    assert project.column("SELECT title FROM pages") == ["Back"]
