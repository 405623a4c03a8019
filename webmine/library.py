"""A site's pages for the commands: from its archive where it has them, else from the web or from disk."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from heapq import nlargest
from io import BytesIO
from itertools import chain, islice, takewhile
from operator import eq
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from webmine import sites
from webmine.archive.capture import Capture
from webmine.errors import InputError, PageError
from webmine.formats.errors import OtherFormatError
from webmine.formats.views import fullest
from webmine.page import Page
from webmine.sites.options import Options
from webmine.sites.seeds import address
from webmine.store import Connection, documents, frontier
from webmine.store import sites as stored_sites
from webmine.store.columns import now
from webmine.store.database import Database, NoDatabaseError
from webmine.store.statements import AnyRow
from webmine.tickets import Known
from webmine.urls import bare, hash64, origin_of, page_key, shape_of, with_route
from webmine.workspace import Workspace


class _Archived(NamedTuple):
    url: str
    shape: str
    kind: str
    capture: str


class Library:
    """With no site, a URL is looked for in the archives of all."""

    def __init__(self, workspace: Workspace, site: str | None) -> None:
        self._workspace, self._name = workspace, site

    @cached_property
    def site(self) -> sites.Site:
        """The site's options. Its templates are left out, so that a broken one can be worked on."""
        options = (
            sites.options_of(self._workspace, self._name, remembered(self._workspace)) if self._name else Options()
        )
        return sites.Site(self._name or "", options)

    def page(self, url_or_file: str) -> Page:
        return self.read(self.capture(url_or_file))

    def read(self, capture: Capture) -> Page:
        """The page as rules see it."""
        try:
            return fullest(self.site.open(capture))
        except OtherFormatError:
            what = f"{capture.url or capture.name} is not a web page but {capture.media_type or 'another kind of file'}"
            raise InputError(f"{what}. Give a page, JSON, a spreadsheet, a Word file or a PDF.") from None
        except PageError as error:
            raise PageError(f"{capture.url or capture.name}: {error}") from None

    def capture(self, url_or_file: str) -> Capture:
        """A file's has no URL."""
        if "://" not in url_or_file:
            return _from_disk(Path(url_or_file).expanduser())
        url = self._address(url_or_file)
        return self.archived(url) or self._fetch(url)

    def _address(self, text: str) -> str:
        """An API goes by the URL of its request, and a rendered page by what the browser shows."""
        url, options = address(text), self.site.options
        firsts = (api.first for api in options.api if url in (bare(api.first), api.first.partition("?")[0]))
        return next(firsts, with_route(url, text) if options.render else url)

    def archived(self, url: str) -> Capture | None:
        for _, final, known in self._holdings(url):
            with suppress(PageError):
                return self._load(known.capture, final)
        return None

    def site_holding(self, url_or_file: str) -> str | None:
        holdings = self._holdings(self._address(url_or_file)) if "://" in url_or_file else []
        return holdings[0][0] if holdings else None

    def site_with_rules(self) -> sites.Site:
        return sites.load(self._workspace, self._name, {}, remembered(self._workspace)) if self._name else self.site

    def _holdings(self, url: str) -> list[tuple[str, str, Known]]:
        """Each site that has the URL, with where its redirects end and what was captured there."""
        with _reading(self._workspace) as connection:
            if not connection:
                return []
            names = [self._name] if self._name else stored_sites.names(connection)
            finals = [(name, documents.destination(connection, name, url)) for name in names]
            return [
                (name, final, known)
                for name, final in finals
                for known in frontier.known_of(connection, [page_key(name, final)]).values()
            ]

    def sample(self, limit: int, like: Sequence[str] = (), share: float = 1) -> list[Page]:
        """Archived pages. That share of them are the most like the given URLs, and the rest from all over."""
        each = int(share * limit / (len(like) or 1))
        near = [row for url in like for row in _nearest(self._mined, self._address(url), each)]
        return list(islice(self._pages(dict.fromkeys(chain(near, _varied(self._mined)))), limit))

    @cached_property
    def _mined(self) -> list[_Archived]:
        """In an order that is as good as random, and always the same."""
        with _reading(self._workspace) as connection:
            found = documents.archived(connection, self._name) if connection and self._name else ()
            rows = [_Archived(row.url, shape_of(row.url), row.kind, row.capture) for row in found if _is_mined(row)]
        return sorted(rows, key=lambda row: hash64(row.url))

    def _pages(self, rows: Iterable[_Archived]) -> Iterator[Page]:
        for row in rows:
            with suppress(PageError), (capture := self._load(row.capture, row.url)).body:
                yield fullest(self.site.open(capture))

    def _load(self, place: str, url: str) -> Capture:
        from webmine.archive import reader

        capture = reader.load(self._workspace.data, place)
        capture.url = url
        return capture

    def _fetch(self, url: str) -> Capture:
        from webmine.crawl.single import fetch_one
        from webmine.demo import ORIGIN

        if origin_of(url) == ORIGIN:
            raise InputError(
                f"{url} is not in the demo's archive. Check the address, or run: webmine crawl site -a site=demo"
            )
        return asyncio.run(fetch_one(url, self.site.seeds, self.site.options, self._workspace.browser))


def remembered(workspace: Workspace) -> dict[str, dict[str, Any]]:
    with _reading(workspace) as connection:
        return stored_sites.remembered(connection) if connection else {}


@contextmanager
def _reading(workspace: Workspace) -> Iterator[Connection | None]:
    """A connection, or None before the first crawl."""
    try:
        database = Database(workspace.database)
    except NoDatabaseError:
        yield None
        return
    with database, database.reading() as connection:
        yield connection


def _from_disk(path: Path) -> Capture:
    try:
        body = path.read_bytes()
    except OSError as error:
        raise InputError(
            f"{path}: cannot be read ({error.strerror}). Give a file, or a URL that starts with http."
        ) from None
    head = f'HTTP/1.1 200 OK\r\nContent-Disposition: inline; filename="{quote(path.name, errors="replace")}"\r\n\r\n'
    return Capture("", now(), head.encode(), BytesIO(body), len(body))


def _is_mined(row: AnyRow) -> bool:
    is_read = row.kind in ("content", "index") or (row.kind == "file" and row.is_page and not row.error)
    return bool(is_read and row.capture and not row.redirect)


def _varied(rows: list[_Archived]) -> Iterator[_Archived]:
    """Three at a time from each kind of page, since a layout shows only in several pages. The commonest come first."""
    kinds = defaultdict(list)
    for row in rows:
        kinds[row.kind, row.shape if "#" in row.shape or "?" in row.shape else row.shape.rpartition("/")[0]].append(row)
    groups, start = sorted(kinds.values(), key=len, reverse=True), 0
    while groups := [group for group in groups if len(group) > start]:
        yield from (row for group in groups for row in group[start : start + 3])
        start += 3


def _nearest(rows: list[_Archived], url: str, count: int) -> list[_Archived]:
    """By the shape of their URLs, and then by the folders that they share with it."""
    shape, folders = shape_of(url), url.split("/")[:-1]

    def nearness(row: _Archived) -> tuple[bool, int]:
        return row.shape == shape, sum(takewhile(bool, map(eq, row.url.split("/"), folders)))

    return nlargest(count, rows, key=nearness)
