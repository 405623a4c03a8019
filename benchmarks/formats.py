"""CPU time to read JSON and attachments of two sizes, and what telling the formats apart costs an HTML page.

Run from the project's root: python -m benchmarks.formats
"""

import json
import time
from collections.abc import Callable
from functools import partial

from tests.formats import files
from tests.support.web import article
from webmine import page
from webmine.formats import reading
from webmine.formats.views import view

SIZES = {"xlsx": 20_000, "xls": 20_000, "csv": 20_000, "json": 20_000, "html": 20_000, "docx": 500, "pdf": 2000}


def body_of(kind: str, count: int) -> bytes:
    posts = files.posts(0, count)
    if kind == "json":
        return json.dumps([dict(zip(files.HEADER, post, strict=True)) for post in posts]).encode()
    if kind == "csv":
        return "\n".join(map(",".join, [files.HEADER, *posts])).encode()
    rows, merges = files.laid_out(posts)
    # The writers take far longer over merged cells than we do.
    return (files.MAKERS | {"html": files.html})[kind](rows, merges if kind == "html" else merges[:56])


def read(kind: str, body: bytes) -> object:
    found = reading.read(body, f"http://example.org/posts.{kind}")
    return view(found).root if kind == "html" else found.text


def milliseconds(work: Callable[[], object], times: int) -> float:
    """The best of three rounds."""
    rounds = []
    for _ in range(3):
        start = time.process_time()
        for _ in range(times):
            work()
        rounds.append(1000 * (time.process_time() - start) / times)
    return min(rounds)


def main() -> None:
    for kind, large in SIZES.items():
        small_time, large_time = (milliseconds(partial(read, kind, body_of(kind, count)), 1) for count in (50, large))
        print(f"{kind:5} 50 rows {small_time:6.1f} ms   {large:6,} rows {large_time:7,.0f} ms")
    html = article("Harbour", *map(str, range(300))).encode()
    plain, ours = (
        milliseconds(partial(each, html, "http://example.org/a", "text/html"), 2000)
        for each in (page.read, reading.read)
    )
    print(f"Telling that a page is HTML: {1000 * (ours - plain):.0f} microseconds")


if __name__ == "__main__":
    main()
