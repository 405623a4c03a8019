"""Read and update a site's stored pages."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Connection, func, select

from webmine.page import Document
from webmine.store import unindexed
from webmine.store.evidence import NOT_FOUND
from webmine.store.schema import documents, pages, urls
from webmine.store.statements import AnyRow, Values, in_order, update
from webmine.urls import page_key

decode = msgspec.json.Decoder(Document).decode
_CHUNK = 100  # documents can be large
_SHOWN = func.coalesce(documents.c.refined, documents.c.raw).label("document")


def _is_current(site: str) -> ColumnElement[bool]:
    """A page that fails keeps its content. Only one that the site calls gone or moved is no longer current."""
    return (func.coalesce(pages.c.status, 0).not_in(NOT_FOUND)) & pages.c.redirect.is_(None) & (pages.c.site == site)


def _stored(connection: Connection, site: str, *columns: Any, kind: str | None = None) -> Iterator[Sequence[AnyRow]]:
    query = select(pages.c.id, pages.c.url, *columns).join(documents, documents.c.page_id == pages.c.id)
    query = query.where(_is_current(site), pages.c.kind == kind if kind else pages.c.kind != "file")
    return in_order(connection, query, pages.c.id, _CHUNK)


def raw(connection: Connection, site: str) -> Iterator[Sequence[AnyRow]]:
    return _stored(connection, site, documents.c.raw, documents.c.refined, documents.c.edited, documents.c.summarized)


def marks(connection: Connection, site: str) -> Iterator[Sequence[AnyRow]]:
    return _stored(connection, site, documents.c.fingerprint, pages.c.categories, pages.c.duplicate_of)


def content(connection: Connection, site: str) -> Iterator[Sequence[AnyRow]]:
    wanted = (pages.c[name] for name in ("capture", "summary", "keywords", "categories", "duplicate_of"))
    return _stored(connection, site, _SHOWN, documents.c.captured_at, *wanted, kind="content")


def revise(connection: Connection, page_rows: Sequence[Values], document_rows: Sequence[Values] = ()) -> None:
    update(connection, pages, "id", page_rows)
    unindexed.note_pages(connection, page_rows)
    update(connection, documents, "page_id", document_rows)


def urls_of(connection: Connection, page_ids: list[int]) -> dict[int, str]:
    query = select(pages.c.id, pages.c.url).where(pages.c.id.in_(page_ids))
    return dict(connection.execute(query).all()) if page_ids else {}


def files(connection: Connection, site: str) -> Iterator[Sequence[AnyRow]]:
    query = select(pages.c.id, pages.c.url, pages.c.linked_from, pages.c.redirect).where(pages.c.site == site)
    return in_order(connection, query.where((pages.c.kind == "file") | pages.c.redirect.is_not(None)), pages.c.id)


def archived(connection: Connection, site: str) -> Iterator[AnyRow]:
    """Each URL of a site, with the place of its last good capture or where it redirects to."""
    query = select(pages.c.id, pages.c.url, pages.c.kind, pages.c.content_type, pages.c.redirect, pages.c.error)
    query = query.add_columns(urls.c.capture, urls.c.is_page)
    query = query.outerjoin(urls, urls.c.page_id == pages.c.id).where(pages.c.site == site)
    return (row for rows in in_order(connection, query, pages.c.id) for row in rows)


def destination(connection: Connection, site: str, url: str) -> str:
    """Where a URL's redirects end."""
    seen = {url}
    while (
        target := connection.scalar(select(pages.c.redirect).where(pages.c.id == page_key(site, url)))
    ) and target not in seen:
        seen.add(url := target)
    return url
