"""An empty folder in which the real command runs."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from textwrap import dedent

from lxml import etree
from warcio.archiveiterator import ArchiveIterator

from webmine.settings import ITEM_PIPELINES
from webmine.store.database import Database

ROOT = Path(__file__).parents[2]
SCHEMA = etree.XMLSchema(file=ROOT / "webmine" / "export" / "webmine.xsd")


class Project:
    def __init__(self, folder):
        self.folder, self.data = folder, folder / "data"
        kept = {
            name: value for name, value in os.environ.items() if not name.upper().startswith(("WEBMINE_", "SCRAPY_"))
        }
        self.env = {name: value for name, value in kept.items() if not name.lower().endswith("_proxy")}
        self.env |= {"PYTHONPATH": os.pathsep.join(map(str, (folder, ROOT))), "PYTHONUTF8": "1"}
        self.launcher = ["-m", "webmine"]

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(dedent(text), "utf-8")
        return path

    def start(self, *arguments, **options):
        command = [sys.executable, *self.launcher, *map(str, arguments)]
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.Popen(command, cwd=self.folder, env=self.env, encoding="utf-8", **pipes | options)

    def run(self, *arguments, status=0, **options):
        """What the command printed."""
        with self.start(*arguments, **options) as process:
            try:
                output = process.communicate(timeout=180)[0]
            finally:
                process.kill()
        assert process.returncode == status, output
        return output

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--json", **options))

    def crawl(self, url=None, *more, status=0, **options):
        return self.run(*crawl_arguments(url, **options), *more, status=status)

    def replay(self, *more, status=0, **options):
        return self.run("crawl", "archive", *spider_arguments(options), *more, status=status)

    def database(self):
        return Database(self.env.get("WEBMINE_DATABASE") or f"sqlite:///{self.data / 'webmine.db'}")

    def rows(self, sql):
        with self.database() as database, database.reading() as connection:
            return [tuple(row) for row in connection.execution_options(no_parameters=True).exec_driver_sql(sql)]

    def column(self, sql):
        return [row[0] for row in self.rows(sql)]

    def paths(self, where="status = 200"):
        return sorted("/" + url.split("/", 3)[3] for url in self.column(f"SELECT url FROM pages WHERE {where}"))

    def xml(self, site="s"):
        tree = etree.parse(self.data / "xml" / f"{site}.xml")
        SCHEMA.assertValid(tree)
        return tree

    def warc_records(self):
        """Each record's WARC headers and block, with digests checked and no record cut off."""
        found = []
        for path in sorted(self.data.glob("warc/*/*")):
            with path.open("rb") as file:
                for record in ArchiveIterator(file, check_digests="raise"):
                    record.raw_stream.read()
            with path.open("rb") as file:
                for record in ArchiveIterator(file, no_record_parse=True):
                    found.append((dict(record.rec_headers.headers), record.raw_stream.read()))
                    assert len(found[-1][1]) == record.length
        return found


def crawl_arguments(url, **options):
    return ["crawl", "site", *spider_arguments({"url": url, "site": "s", "delay": 0} | options)]


def spider_arguments(options):
    return [word for name, value in options.items() if value is not None for word in ("-a", f"{name}={value}")]


def with_pipeline(path, order):
    """The arguments that put a user's pipeline among ours."""
    return "-s", f"ITEM_PIPELINES={json.dumps(ITEM_PIPELINES | {path: order})}"


def wait_until(condition, seconds=60, pause=0.005):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause)
