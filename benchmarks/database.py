"""Time the database at a million records: settling, search, a lookup by URL, and the memory of each export.

    python benchmarks/database.py [--records N] [--database URL] [--folder PATH]

The records are invented postings, half Chinese and half English. They enter as a crawl's observations and go through
the real finish step. A --folder that is already filled is measured again as it is.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from datetime import timedelta
from itertools import accumulate
from pathlib import Path
from random import Random
from statistics import median

from webmine.extraction import Template
from webmine.history.settling import settle
from webmine.sites import Site
from webmine.sites.options import Options
from webmine.store import mined, records, runs, templates
from webmine.store.batch import Batch
from webmine.store.columns import now
from webmine.store.database import Database
from webmine.store.reading.queries import query
from webmine.store.search import backlog, catch_up, search
from webmine.urls import page_key
from webmine.workspace import Workspace

FIELDS = {"title": "text", "company": "text", "city": "text", "salary": "money", "posted": "date", "about": "text"}
SITE = Site("board", Options(), [Template("jobs", FIELDS, ())])
PER_PAGE = 100
TRADES = {
    "zh": "工程师 分析师 设计师 会计 教师 护士 司机 编辑 厨师 律师".split(),
    "en": "engineer analyst designer accountant teacher nurse driver editor cook lawyer".split(),
}
CITIES = {"zh": "北京 上海 合肥 成都 深圳".split(), "en": "Leeds York Bath Hull Derby".split()}
_random = Random(0)
WORDS = {
    "zh": ["".join(chr(0x4E00 + _random.randrange(3000)) for _ in range(2)) for _ in range(20_000)],
    "en": ["".join(_random.choices("abcdefghilmnoprstu", k=_random.randint(4, 9))) for _ in range(20_000)],
}
ZIPF = list(accumulate(1 / rank for rank in range(1, 20_001)))
SEARCHES = {
    "a rare word": WORDS["en"][9000],
    "a two-character city": "合肥",
    "a trade, in titles": "工程师",
    "two words": "engineer York",
    "the commonest word": WORDS["en"][0],
    "two common words": f"{WORDS['zh'][0]} {WORDS['zh'][1]}",
    "a phrase that is nowhere": '"engineer York"',
    "a phrase of the two commonest words": f'"{WORDS["en"][0]} {WORDS["en"][1]}"',
    "no match": "zyzzyva",
}


def posting(number: int) -> dict[str, object]:
    random, language = Random(number), ("zh", "en")[number % 2]
    words, space = random.choices(WORDS[language], cum_weights=ZIPF, k=22), " " * (language == "en")
    values = {
        "title": space.join((words[0], random.choice(TRADES[language]))),
        "company": random.choice(WORDS[language]),
        "city": random.choice(CITIES[language]),
        "salary": f"{random.randint(5, 20)}k-{random.randint(21, 40)}k",
        "posted": f"2026-{random.randint(1, 12):02}-{random.randint(1, 28):02}",
        "about": space.join(words[2:]),
    }
    return {"template": "jobs", "url": url_of(number), "listed": True, "values": values}


def url_of(number: int) -> str:
    return f"http://board.example/job/{number}"


@contextmanager
def timed(what: str):
    start, cpu = time.perf_counter(), time.process_time()
    yield
    print(f"{what:44}{time.perf_counter() - start:9.2f} s  ({time.process_time() - cpu:.2f} s of CPU)", flush=True)


def crawl(workspace: Workspace, database: Database, what: str, mined_pages: range, unchanged: range) -> None:
    with database.writing() as connection:
        run_id = runs.begin(connection, runs.Plan(SITE.name, "live", [], "", what))
        templates.register(connection, SITE)
    for start in range(0, len(mined_pages) + len(unchanged), 200):
        batch = Batch(SITE.name, run_id)
        for page in [*mined_pages, *unchanged][start : start + 200]:
            url, time = f"http://board.example/list/{page}", now()
            origin = mined.Origin(page_key(SITE.name, url), url, f"{run_id}#{page}", time, time, time)
            batch.captures[origin.page_id] = {"url": url, "role": "page", "status": 200, "fetched_at": time}
            if page in unchanged:
                batch.confirmed[origin.page_id] = time
            else:
                rows = range(page * PER_PAGE, (page + 1) * PER_PAGE)
                mined.add_observations(batch, SITE, origin, list(map(posting, rows)))
        database.write(batch.write)
    with timed(f"settle {what}"):
        settle(workspace, database, SITE, run_id)
    database.write(lambda connection: runs.end(connection, run_id, active_at=now() + timedelta(seconds=1)))


def latency(what: str, work) -> None:
    times = []
    for _ in range(7):
        start = time.perf_counter()
        found = work()
        times.append(1000 * (time.perf_counter() - start))
    print(f"{what:44}{median(times):9.1f} ms (first {times[0]:.0f} ms, {len(found)} found)", flush=True)


def look_up(database: Database, number: int) -> list[object]:
    with query(database, f"SELECT * FROM jobs WHERE url = '{url_of(number)}'") as (_, rows):
        return list(rows)


def command(workspace: Workspace, *arguments: str) -> None:
    environment = os.environ | {"WEBMINE_DATA": str(workspace.data), "WEBMINE_DATABASE": workspace.database}
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "webmine", *arguments], env=environment, stdout=subprocess.DEVNULL
    )
    peak = 0
    while process.poll() is None:
        # The kernel's own figure for a child would start from this process's size.
        with suppress(OSError, StopIteration), Path(f"/proc/{process.pid}/status").open() as status:
            peak = int(next(line for line in status if line.startswith("VmHWM")).split()[1])
        time.sleep(0.01)
    assert not process.returncode
    print(
        f"webmine {' '.join(arguments)[:35]:36}{time.perf_counter() - start:9.2f} s  ({peak / 1024:.0f} MB)", flush=True
    )


def measure(workspace: Workspace, count: int, formats: list[str]) -> None:
    pages = count // PER_PAGE
    with Database(workspace.database, create=True) as database:
        with database.reading() as connection:
            is_filled = bool(records.counts(connection, SITE.name))
        if not is_filled:
            crawl(workspace, database, f"{count:,} new records", range(pages), range(0))
            crawl(workspace, database, "a pass of 10 changed pages", range(10), range(0))
            crawl(workspace, database, "a whole pass with no change", range(0), range(pages))
        with timed(f"index {backlog(database):,} records, once"):
            catch_up(database)
        for what, words in SEARCHES.items():
            latency(f"search {what}", lambda words=words: search(database, words))
        latency("look up a URL", lambda: look_up(database, count // 2))
    command(workspace, "search", "合肥")
    command(workspace, "query", f"SELECT * FROM jobs WHERE url = '{url_of(7)}'")
    command(workspace, "changes", "--run", "1")
    for format in formats:
        command(workspace, "export", format)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=1_000_000)
    parser.add_argument("--database", help="the URL of an empty database (default: SQLite)")
    parser.add_argument("--folder", help="where to keep the data (default: a temporary folder)")
    parser.add_argument("--formats", nargs="*", default=["csv", "jsonl", "xml", "xlsx"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        workspace = Workspace.at(options.folder or scratch, Path(scratch) / "rules", options.database)
        measure(workspace, options.records, options.formats)


if __name__ == "__main__":
    main()
