"""Write a site's archive as folders: a mirror to browse from disk, or its tidied pages."""

import posixpath
import shutil
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from pathlib import Path
from urllib.parse import quote

from webmine.archive import paths, reader
from webmine.archive.capture import Capture
from webmine.archive.rewriting import Relink, rewrite_css, rewrite_page, to_html
from webmine.crawl.scope import MAX_REDIRECTS
from webmine.errors import PageError
from webmine.formats.recognition import HTML_TYPES
from webmine.page import read
from webmine.sites import Site
from webmine.store import documents
from webmine.store.database import Database
from webmine.store.reading import browsing
from webmine.store.statements import AnyRow
from webmine.urls import canonical, host_of

_SUFFIXES = {"text/css": ".css", "image/svg+xml": ".svg"}


@dataclass
class Written:
    files: int = 0
    problems: list[str] = field(default_factory=list)


class MirrorFolder:
    """It has a folder for each host. Sites on one host share that, so names are chosen among all of their URLs."""

    def __init__(self, database: Database, data: Path, folder: Path, *, xhtml: bool = False) -> None:
        self._database, self._data, self._folder, self._xhtml = database, data, folder, xhtml
        self._paths_on = cache(self._assign)

    def write(self, site: Site) -> Written:
        with self._database.reading() as connection:
            rows = list(documents.archived(connection, site.name))
        links, written = (
            _Links(rows, {host: self._paths_on(host) for host in {host_of(row.url) for row in rows}}),
            Written(),
        )
        for row in filter(self._is_wanted, rows):
            try:
                self._write_file(site, row, links)
                written.files += 1
            except PageError as error:
                written.problems.append(f"{row.url}: {error}")
        return written

    def _assign(self, host: str) -> dict[str, str]:
        with self._database.reading() as connection:
            rows = filter(self._is_wanted, browsing.archived_on(connection, host))
            return paths.assign({canonical(row.url): self._suffix(row) for row in rows})

    def _is_wanted(self, row: AnyRow) -> bool:
        return bool(row.capture and row.kind and not row.redirect) and (_is_html(row) or not self._xhtml)

    def _suffix(self, row: AnyRow) -> str:
        return (".xhtml" if self._xhtml else ".html") if _is_html(row) else _SUFFIXES.get(row.content_type, "")

    def _write_file(self, site: Site, row: AnyRow, links: "_Links") -> None:
        if not (path := links.path_of(row.url)):
            raise PageError("a crawl has changed it meanwhile")
        capture, relink = (
            reader.load(self._data, row.capture, row.url),
            partial(links.relative, posixpath.dirname(path)),
        )
        with capture.body:
            _save(self._folder, path, self._converted(site, row, capture, relink))

    def _converted(self, site: Site, row: AnyRow, capture: Capture, relink: Relink) -> Iterable[bytes]:
        if _is_html(row) and capture.format != "json":
            content, options = capture.content(), site.options
            page = read(content, row.url, capture.content_type, encoding=options.encoding, parser=options.parser)
            rewrite_page(page, relink)
            return [page.xhtml.encode() if self._xhtml else to_html(page, content)]
        if row.content_type == "text/css":
            return [rewrite_css(capture.content(), row.url, relink)]
        return [capture.content()] if "content-encoding" in capture.headers else capture.chunks()


class _Links:
    """Where a site's links lead in the mirror."""

    def __init__(self, rows: list[AnyRow], paths_by_host: dict[str, dict[str, str]]) -> None:
        self._redirects = {canonical(row.url): canonical(row.redirect) for row in rows if row.redirect}
        self._paths = paths_by_host
        self.relative = lru_cache(50_000)(self._relative)  # the pages of a folder share most of their links

    def path_of(self, url: str) -> str | None:
        key = canonical(url)
        for _ in range(MAX_REDIRECTS):
            if key not in self._redirects:
                break
            key = self._redirects[key]
        return self._paths.get(host_of(key), {}).get(key)

    def _relative(self, folder: str, url: str) -> str:
        """The URL itself if the mirror lacks it."""
        target = self.path_of(url)
        return quote(posixpath.relpath(f"/{target}", f"/{folder}")) if target else url


def _is_html(row: AnyRow) -> bool:
    return row.kind != "file" and row.content_type in (*HTML_TYPES, None, "text/plain")


def _save(folder: Path, relative: str, chunks: Iterable[bytes]) -> None:
    path = folder / relative
    try:
        file = path.open("wb")
    except OSError:
        _make_way(folder, relative)
        file = path.open("wb")
    with file:
        file.writelines(chunks)


def _make_way(folder: Path, relative: str) -> None:
    """An earlier export may have a file where this one needs a folder, or the reverse."""
    for parent in Path(relative).parents[:-1]:
        if (folder / parent).is_file():
            (folder / parent).unlink()
    if (path := folder / relative).is_dir():
        shutil.rmtree(path)
    path.parent.mkdir(parents=True, exist_ok=True)
