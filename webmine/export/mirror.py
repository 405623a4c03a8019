"""Write a site's archive as folders: a mirror to browse from disk, or its tidied pages."""

import posixpath
import shutil
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote

from webmine.archive import paths, reader
from webmine.archive.capture import Capture
from webmine.archive.rewriting import rewrite_css, rewrite_page, to_html
from webmine.crawl.scope import MAX_REDIRECTS
from webmine.errors import PageError
from webmine.formats.recognition import HTML_TYPES
from webmine.page import read
from webmine.sites import Site
from webmine.store import documents, sites
from webmine.store.database import Database
from webmine.urls import canonical, host_of

_SUFFIXES = {"text/css": ".css", "image/svg+xml": ".svg"}


@dataclass
class Written:
    folder: Path
    files: int = 0
    problems: list[str] = field(default_factory=list)


class Mirror:
    def __init__(self, database: Database, data: Path, site: Site) -> None:
        self._data, self._site = data, site
        with database.reading() as connection:
            self._rows = list(documents.archived(connection, site.name))
            hosts = {host_of(row.url) for row in self._rows}
            # Sites on one host share its folder, so the names are chosen among all of their URLs.
            others = (
                row
                for name in sites.names(connection)
                if name != site.name
                for row in documents.archived(connection, name)
            )
            self._neighbours = [*(row for row in others if host_of(row.url) in hosts), *self._rows]
        self._redirects = {canonical(row.url): canonical(row.redirect) for row in self._rows if row.redirect}
        self._paths: dict[str, str] = {}

    def write(self, folder: Path, *, xhtml: bool = False) -> Written:
        self._paths = paths.assign(
            {canonical(row.url): _suffix(row, xhtml) for row in _wanted(self._neighbours, xhtml)}
        )
        written = Written(folder)
        for row in _wanted(self._rows, xhtml):
            path = self._paths[canonical(row.url)]
            try:
                capture = reader.load(self._data, row.capture, row.url)
                with capture.body:
                    _save(folder, path, self._converted(capture, row, path, xhtml))
                written.files += 1
            except PageError as error:
                written.problems.append(f"{row.url}: {error}")
        return written

    def _converted(self, capture: Capture, row: Any, path: str, xhtml: bool) -> Iterable[bytes]:
        def relink(url: str) -> str:
            target = self._path_of(url)
            return quote(posixpath.relpath(f"/{target}", f"/{posixpath.dirname(path)}")) if target else url

        if _is_html(row) and capture.format != "json":
            options = self._site.options
            page = read(
                capture.content(), row.url, capture.content_type, encoding=options.encoding, parser=options.parser
            )
            rewrite_page(page, relink)
            return [page.xhtml.encode() if xhtml else to_html(page, capture.content())]
        if row.content_type == "text/css":
            return [rewrite_css(capture.content(), row.url, relink)]
        return [capture.content()] if "content-encoding" in capture.headers else capture.chunks()

    def _path_of(self, url: str) -> str | None:
        key = canonical(url)
        for _ in range(MAX_REDIRECTS):
            if key not in self._redirects:
                break
            key = self._redirects[key]
        return self._paths.get(key)


def _wanted(rows: list[Any], only_pages: bool) -> list[Any]:
    return [row for row in rows if row.capture and row.kind and not row.redirect and (_is_html(row) or not only_pages)]


def _is_html(row: Any) -> bool:
    return row.kind != "file" and row.content_type in (*HTML_TYPES, None, "text/plain")


def _suffix(row: Any, xhtml: bool) -> str:
    return (".xhtml" if xhtml else ".html") if _is_html(row) else _SUFFIXES.get(row.content_type, "")


def _save(folder: Path, relative: str, chunks: Iterable[bytes]) -> None:
    path = folder / relative
    # An earlier export may have a file where this one needs a folder, or the reverse.
    for parent in Path(relative).parents[:-1]:
        if (folder / parent).is_file():
            (folder / parent).unlink()
    if path.is_dir():
        shutil.rmtree(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.writelines(chunks)
