"""Time webmine beside other stacks on real sites, each as a whole process, start-up included.

Needs nginx, and: pip install resiliparse trafilatura
"""

import argparse
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from serving import served

STACKS = ("bare", "fastest", "usual", "workers=1", "workers=2", "recrawl")


def timed(command, **options):
    """Wall seconds, CPU seconds, and what it printed."""
    start, before = time.perf_counter(), os.times()
    output = subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout
    after = os.times()
    return time.perf_counter() - start, sum(after[2:4]) - sum(before[2:4]), output


def crawl(url, folder, workers):
    options = (f"url={url}", "delay=0", "embeds=none", workers)
    command = [sys.executable, "-m", "webmine", "crawl", "site", *(word for each in options for word in ("-a", each))]
    wall, cpu, _ = timed(command, cwd=folder)
    with closing(sqlite3.connect(Path(folder, "data", "webmine.db"))) as database:
        return wall, cpu, database.execute("SELECT count(*) FROM pages WHERE kind <> 'file'").fetchone()[0]


def measure(stack, url):
    """Wall seconds, CPU seconds and pages."""
    with tempfile.TemporaryDirectory() as folder:
        if stack == "recrawl":
            crawl(url, folder, "workers=1")
            return crawl(url, folder, "workers=1")
        if stack.startswith("workers"):
            return crawl(url, folder, stack)
        wall, cpu, pages = timed([sys.executable, Path(__file__).with_name("stacks.py"), stack, url, folder])
        return wall, cpu, int(pages)


def report(name, results):
    print(f"\n{name}\n{'stack':10}{'pages':>8}{'wall s':>9}{'CPU s':>9}{'pages/s':>9}{'x fastest':>11}")
    for stack, (wall, cpu, pages) in results.items():
        rival = results.get("fastest")
        ratio = f"{pages / wall / (rival[2] / rival[0]):.2f}" if rival else ""
        print(f"{stack:10}{pages:8.0f}{wall:9.2f}{cpu:9.2f}{pages / wall:9.0f}{ratio:>11}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", help="each holds a site, with an index.html")
    parser.add_argument("--stacks", nargs="+", default=STACKS, choices=STACKS)
    parser.add_argument("--rounds", type=int, default=3, help="the stacks take turns, and the median counts")
    arguments = parser.parse_args()
    sites = []
    for folder in arguments.folders:
        with served(folder) as url:
            rounds = [[measure(stack, url) for stack in arguments.stacks] for _ in range(arguments.rounds)]
        sites.append(
            {
                stack: [*map(median, zip(*runs, strict=True))]
                for stack, *runs in zip(arguments.stacks, *rounds, strict=True)
            }
        )
        report(folder, sites[-1])
    report(
        "All", {stack: [*map(sum, zip(*(site[stack] for site in sites), strict=True))] for stack in arguments.stacks}
    )


if __name__ == "__main__":
    main()
