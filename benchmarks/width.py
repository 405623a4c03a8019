"""Time each command on a tiny input, a usual one and ten times that, and crawls of extreme pages. POSIX only."""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from scale import page
from serving import served

TEMPLATE = "fields: {title: text}\nrules:\n  - select: {title: //h1}\n"
COMMANDS = (
    "crawl site -a url={url}p/0.html -a site=s -a delay=0 -a workers=1",
    "crawl site -a site=s -a workers=1",
    "crawl archive -a site=s -a workers=1",
    "--help",
    "status",
    "query 'SELECT count(*) FROM stories'",
    "show {url}p/1.html",
    "discover --site s",
    "learn more --site s --page {url}p/1.html 'title=Story 1'",
    "extract more --site s {url}p/2.html",
    "rules check",
    "search story",
    "search story",
    "changes",
    "export csv",
    "export xml",
    "export mirror",
    "analyze",
)
SHAPES = {
    "10 MB page": lambda: "".join(
        f"<p>Paragraph {n} says little, but it does go on for a good while. " for n in range(160_000)
    ),
    "20,000-row table": lambda: "<table>" + "".join(f"<tr><td>Post {n}<td>City {n % 9}<td>{n}k" for n in range(20_000)),
    "10,000 nested tags": lambda: "<div>word " * 10_000,
    "100,000 links": lambda: "".join(f"<li><a href='http://other.invalid/{n}'>Link {n}</a>" for n in range(100_000)),
}


def run(folder, label, command):
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "webmine", *shlex.split(command)],
        cwd=folder,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    note = f"  exit {process.returncode}" if status else ""
    wall, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    print(f"  {label:24}{wall:8.2f} s{cpu:8.2f} s CPU{usage.ru_maxrss / 1024:6.0f} MB{note}", flush=True)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def generate(root, pages):
    for number in range(pages):
        write(root / "p" / f"{number}.html", page(number, pages).decode().replace("'>Story", ".html'>Story"))


def commands(root, url, folder):
    for pages in (10, 1000, 10_000):
        print(f"{pages} pages")
        generate(root, pages)
        write(folder / str(pages) / "rules/s/stories.yaml", TEMPLATE)
        for command in COMMANDS:
            run(folder / str(pages), " ".join(command.split()[:2])[:22], command.format(url=url))


def shapes(root, url, folder):
    print("One page")
    for number, (name, markup) in enumerate(SHAPES.items()):
        write(root / f"{number}.html", markup())
        run(folder, name, f"crawl site -a url={url}{number}.html -a site=s{number} -a delay=0")


def many(root, url, folder):
    print("Many sites and templates")
    generate(root, 200)
    for number in range(1000):
        write(folder / f"rules/s{number}/site.yaml", f"seeds: {url}p/{number % 200}.html\ndelay: 0\nmax_pages: 3\n")
        write(folder / f"rules/s{number}/stories.yaml", TEMPLATE)
    run(folder, "1,000 sites", "crawl site -a workers=1")
    run(folder, "their status", "status")
    for number in range(200):
        write(folder / f"other/rules/s/t{number}.yaml", TEMPLATE)
    run(
        folder / "other",
        "200 templates, 200 pages",
        f"crawl site -a url={url}p/0.html -a site=s -a delay=0 -a workers=1",
    )


def main():
    parts = {each.__name__: each for each in (commands, shapes, many)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    for part in [parts[only]] if only else parts.values():
        with tempfile.TemporaryDirectory() as root, tempfile.TemporaryDirectory() as folder, served(root) as url:
            part(Path(root), url, Path(folder))


if __name__ == "__main__":
    main()
