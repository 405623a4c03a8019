"""Builds the demo site from the tables in `data`, the pages in `layouts` and the files in `static`."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from html import escape
from importlib.resources import files
from string import Template
from typing import NamedTuple
from zlib import crc32

Row = dict[str, str]

_HOME = files("webmine.demo")
_JOBS_A_PAGE = 10
_STATIC_TYPES = {"css": "text/css", "svg": "image/svg+xml"}
_TAG_OF_PARTS = {"duties": "<li>", "needs": "<li>", "body": "<p>"}  # cells with several parts, divided by "|"


class Resource(NamedTuple):
    content_type: str
    body: bytes

    @property
    def etag(self) -> str:
        return f'"{crc32(self.body):08x}"'


@dataclass(frozen=True)
class Section:
    """One language's half of the site. Its links are relative to /<language>/."""

    language: str
    encoding: str
    content_type: str
    titles: dict[str, str]
    links: dict[str, str]

    def jobs(self) -> list[Row]:
        employers = {row["key"]: row for row in self._table("employers")}
        return [job | employers[job["employer"]] for job in self._linked("job")]

    def pages(self) -> Iterator[tuple[str, Resource]]:
        jobs, notices = self.jobs(), self._linked("notice")
        yield from self._job_lists([jobs[start : start + _JOBS_A_PAGE] for start in range(0, len(jobs), _JOBS_A_PAGE)])
        yield from (self._page("jobs", "job", _markup(job)) for job in jobs)
        yield self._list("notices", self.links["notices"], notices)
        yield from (self._page("notices", "notice", _markup(notice)) for notice in notices)

    def _job_lists(self, batches: list[list[Row]]) -> Iterator[tuple[str, Resource]]:
        links = [self.links["jobs"], *(self.links["more_jobs"].format(n + 1) for n in range(1, len(batches)))]
        for link, batch in zip(links, batches, strict=True):
            pager = (f"<b>{n}</b>" if to == link else f'<a href="{to}">{n}</a>' for n, to in enumerate(links, 1))
            yield self._list("jobs", link, batch, pager=" ".join(pager))

    def _list(self, name: str, link: str, items: list[Row], pager: str = "") -> tuple[str, Resource]:
        rows = "".join(_fill(f"{self.language}_{name}_row", _markup(item)) for item in items)
        return self._page(name, name, {"link": link, "title": self.titles[name], "rows": rows, "pager": pager})

    def _page(self, section: str, layout: str, values: Row) -> tuple[str, Resource]:
        content = _fill(f"{self.language}_{layout}", values)
        html = _fill(f"{self.language}_frame", values | {"section": section, "content": content})
        return f"/{self.language}/{values['link']}", Resource(self.content_type, html.encode(self.encoding))

    def _linked(self, kind: str) -> list[Row]:
        return [row | {"link": self.links[kind].format(n)} for n, row in enumerate(self._table(f"{kind}s"), 101)]

    def _table(self, name: str) -> list[Row]:
        lines = (_HOME / "data" / f"{name}_{self.language}.tsv").read_text("utf-8").splitlines()
        return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


SECTIONS = (
    Section(
        "en",
        "utf-8",
        "text/html; charset=utf-8",
        {"jobs": "Open jobs", "notices": "Notices"},
        {"jobs": "jobs", "more_jobs": "jobs?page={}", "job": "job-{}", "notices": "notices", "notice": "notice-{}"},
    ),
    Section(
        "zh",
        "gbk",
        "text/html",  # as on many older sites, only the page names its charset, and it says GB2312 for GBK
        {"jobs": "招聘职位", "notices": "通知公告"},
        {
            "jobs": "list_1.html",
            "more_jobs": "list_{}.html",
            "job": "job_{}.html",
            "notices": "notices.html",
            "notice": "notice_{}.html",
        },
    ),
)


def build() -> dict[str, Resource]:
    """Every resource, by its path and query."""
    site = {
        "/": Resource("text/html; charset=utf-8", _fill("home", {}).encode()),
        "/robots.txt": Resource("text/plain", b"User-agent: *\nDisallow: /private/\n"),
    }
    for file in (_HOME / "static").iterdir():
        if content_type := _STATIC_TYPES.get(file.name.rpartition(".")[2]):
            site[f"/static/{file.name}"] = Resource(content_type, file.read_bytes())
    for section in SECTIONS:
        site.update(section.pages())
    return site


def _markup(row: Row) -> Row:
    return {
        name: "".join(_TAG_OF_PARTS.get(name, "") + escape(part, quote=False) for part in cell.split("|"))
        for name, cell in row.items()
    }


def _fill(layout: str, values: Row) -> str:
    """A line whose values are all empty is left out, so a missing field takes its label with it."""
    lines = (line for line, names in _layout(layout) if not names or any(values[name] for name in names))
    return "".join(line.substitute(values) for line in lines)


@cache
def _layout(name: str) -> list[tuple[Template, list[str]]]:
    lines = map(Template, (_HOME / "layouts" / f"{name}.html").read_text("utf-8").splitlines(keepends=True))
    return [(line, line.get_identifiers()) for line in lines]
