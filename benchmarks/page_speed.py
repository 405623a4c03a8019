"""CPU time of `read(...).document`, on whole sites and on extreme pages.

usage: python benchmarks/page_speed.py [FOLDER_OF_HTML ...]
"""

import sys
import time
from pathlib import Path
from statistics import mean, median

import webmine

SENTENCE = "The committee met on Monday, and agreed on the plan for the coming year. "
EXTREMES = {
    "10 MB of paragraphs": f"<p>{SENTENCE * 3}</p>" * 45_000,
    "10 MB in one paragraph": SENTENCE * 137_000,
    "20,000 table rows": "<table>" + "".join(f"<tr><td>{n}<td>Name {n}<td>Ward<td>{n % 97}" for n in range(20_000)),
    "100,000 links": "<h1>All</h1><ul>" + "".join(f"<li><a href=/{n}>Notice number {n}</a>" for n in range(100_000)),
    "10,000 nested tags": "<div><font>text " * 5_000,
}
MOST_PAGES = 1200


def milliseconds(body, url="http://example.org/docs/page.html"):
    start = time.process_time()
    assert webmine.read(body, url, "text/html; charset=utf-8").document
    return 1000 * (time.process_time() - start)


def site(folder):
    files = sorted(Path(folder).rglob("*.html"))
    bodies = [file.read_bytes() for file in files[:: len(files) // MOST_PAGES + 1]]
    times, size = [milliseconds(body) for body in bodies], mean(map(len, bodies)) / 1000
    print(f"{folder}: {len(bodies)} pages of {size:.0f} KB, median {median(times):.2f} ms, mean {mean(times):.2f} ms")


if __name__ == "__main__":
    print(f"first page, with imports: {milliseconds(SENTENCE):.0f} ms")
    for folder in sys.argv[1:]:
        site(folder)
    for name, html in EXTREMES.items():
        print(f"{name}: {milliseconds(html.encode()):.0f} ms")
