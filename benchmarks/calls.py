"""Time each Python call on pages of 1 KB to 1 MB. Imports are paid for beforehand."""

import time
from random import Random
from statistics import median

import webmine

SIZES = (3, 30, 300, 3000)  # paragraphs, and as many rows
SIBLINGS = 10
WORDS = "harbour council notice ferry timetable repair budget school winter bridge market tender river".split()


def html(size, seed):
    random = Random(seed)

    def words(count):
        return " ".join(random.choices(WORDS, k=count)).capitalize()

    paragraphs = "".join(f"<p>{words(12)} of the {words(9).lower()}. {words(15)}." for _ in range(size))
    rows = "".join(f"<tr><td><a href='/job/{n}'>{words(2)} {n}</a><td>{words(1)}<td>£{20 + n},000" for n in range(size))
    return f"<title>Notice {seed}</title><h1>Notice {seed}</h1><p>Ward: <b>W{seed}</b>{paragraphs}<table>{rows}</table>"


def read(source):
    return webmine.read(source, "https://example.org/notices/1")


def calls(size):
    """Each call gets pages that it has not seen, since a page remembers what was worked out."""
    source, *siblings = (html(size, seed) for seed in range(SIBLINGS + 1))
    text = read(source).text
    detail = [{"title": "Notice 0", "ward": "W0"}]
    rows = [{"job": row[0].findtext("a"), "pay": row[2].text} for row in read(source).root.iterfind(".//tr")][:2]
    of_detail, of_list = (webmine.learn([(read(source), records)]) for records in (detail, rows))
    return {
        "read, for the text": lambda: read(source).text,
        "read, for the XHTML": lambda: read(source).xhtml,
        "summarize": lambda: webmine.summarize(text),
        "keywords": lambda: webmine.keywords(text),
        "learn two fields": lambda: webmine.learn([(read(source), detail)], others=list(map(read, siblings))),
        "learn a list": lambda: webmine.learn([(read(source), rows)], others=list(map(read, siblings))),
        "extract two fields": lambda: of_detail.extract(read(siblings[0])),
        "extract a list": lambda: of_list.extract(read(siblings[0])),
        "discover": lambda: webmine.discover(read(source)),
    }


def milliseconds(call):
    start = time.perf_counter()
    call()
    return 1000 * (time.perf_counter() - start)


def main():
    columns = [calls(size) for size in SIZES]
    print(f"{'ms':22}" + "".join(f"{len(html(size, 0)) // 1000:7} KB" for size in SIZES))
    for name in columns[0]:
        times = (median(milliseconds(column[name]) for _ in range(3)) for column in columns)
        print(f"{name:22}" + "".join(f"{each:10.1f}" for each in times), flush=True)


if __name__ == "__main__":
    main()
