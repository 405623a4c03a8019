"""Crawl a generated site, and report the speed and memory of each tenth of it. Linux only."""

import argparse
import asyncio
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from multiprocessing import Process, Queue, Value
from pathlib import Path
from random import Random

WORDS = [
    a + b + c
    for a in ("ba", "ke", "li", "mo", "nu", "ra", "so", "tu")
    for b in "lmnrst"
    for c in ("an", "el", "id", "or", "us")
]


def page(number, pages):
    random = Random(number)
    sentences = (" ".join(random.choices(WORDS, k=14)).capitalize() + "." for _ in range(12))
    targets = [*range(10 * number + 1, min(10 * number + 11, pages)), *random.choices(range(pages), k=5)]
    menu = "".join(f"<li><a href='/p/{target}'>Story {target}</a>" for target in targets)
    return f"<title>Story {number}</title><ul>{menu}</ul><h1>Story {number}</h1><p>{'<p>'.join(sentences)}".encode()


def serve(pages, served, ports):
    class Site(asyncio.Protocol):
        def connection_made(self, transport):
            self.transport = transport

        def data_received(self, request):
            number = request.split()[1].rpartition(b"/")[2]
            body = page(int(number), pages) if number.isdigit() else b""
            served.value += 1
            self.transport.write(
                b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: %d\r\n\r\n%b" % (len(body), body)
            )

    async def main():
        server = await asyncio.get_running_loop().create_server(Site, "127.0.0.1", 0)
        ports.put(server.sockets[0].getsockname()[1])
        await server.serve_forever()

    asyncio.run(main())


def usage(pid):
    """CPU seconds, and megabytes now and at the most."""
    times = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    memory = dict(
        line.split()[:2] for line in Path(f"/proc/{pid}/status").read_text().splitlines() if line.startswith("Vm")
    )
    return sum(map(int, times)) / 100, *(int(memory.get(name, 0)) / 1024 for name in ("VmRSS:", "VmHWM:"))


def watch(crawl, pages, served):
    print(f"{'pages':>8}{'CPU ms a page':>15}{'MB':>6}")
    done, spent, peak, cpu = 0, 0, 0, 0
    while crawl.poll() is None:
        cpu, memory, highest = usage(crawl.pid)
        peak = max(peak, highest)
        if done < pages and (count := served.value) >= min(done + pages / 10, pages):
            print(f"{count:8}{1000 * (cpu - spent) / (count - done):15.2f}{memory:6.0f}", flush=True)
            done, spent = count, cpu
        time.sleep(0.1)
    print(f"finish and XML: {cpu - spent:.0f} CPU seconds; peak memory {peak:.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=200_000)
    pages, served, ports = parser.parse_args().pages, Value("q", 0, lock=False), Queue()
    Process(target=serve, args=(pages, served, ports), daemon=True).start()
    options = (f"url=http://127.0.0.1:{ports.get()}/p/0", "delay=0", "workers=1")
    command = [
        sys.executable,
        "-m",
        "webmine",
        "crawl",
        "site",
        "--nolog",
        *(word for each in options for word in ("-a", each)),
    ]
    with tempfile.TemporaryDirectory() as folder:
        watch(subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL), pages, served)
        with closing(sqlite3.connect(Path(folder, "data", "webmine.db"))) as database:
            print(database.execute("SELECT count(*) FROM pages WHERE status = 200").fetchone()[0], "pages stored")


if __name__ == "__main__":
    main()
