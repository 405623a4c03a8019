"""Pages: what was made of each."""

from typing import Any

from flask import Blueprint, abort, request
from msgspec import json

from webmine.export.xml import document_xml
from webmine.store.reading import browsing
from webmine.store.reading.selection import PAGE_SIZE
from webmine.store.search import search
from webmine.web.bench import bench, screenful

routes = Blueprint("pages", __name__, url_prefix="/api/sites/<site>")
_HITS = 200
_FACTS = ("url", "kind", "title", "published", "author", "language", "summary", "duplicate_of", "fetched_at", "text")


@routes.get("/pages")
def listing(site: str) -> dict[str, Any]:
    words, kind = request.args.get("q", ""), request.args.get("kind", "")
    size, number = PAGE_SIZE, screenful()
    if hits := _ranked(site, words, kind):
        return {"total": len(hits), "size": size, "rows": hits[number * size : (number + 1) * size]}
    with bench().database.reading() as connection:
        total, rows = browsing.find_pages(connection, site, words, kind, number)
    return {"total": total, "size": size, "rows": [row._asdict() for row in rows]}


def _ranked(site: str, words: str, kind: str) -> list[dict[str, Any]]:
    """What `search` finds. A part of an address, or of a word, is left to the plain filter."""
    if "/" in words or not any(map(str.isalnum, words)):
        return []
    hits = search(bench().database, words, site=site, kind="page", limit=_HITS)
    if kind:
        with bench().database.reading() as connection:
            wanted = browsing.of_kind(connection, [hit.content.id for hit in hits], kind)
        hits = [hit for hit in hits if hit.content.id in wanted]
    return [{"url": page.url, "title": page.title, "snippet": snippet, "marks": marks} for page, snippet, marks in hits]


@routes.get("/page")
def one(site: str) -> dict[str, Any]:
    with bench().database.reading() as connection:
        row = browsing.page(connection, site, request.args["url"])
    if not row:
        abort(404, f"{request.args['url']} is not among the pages of {site}.")
    return {
        **{name: getattr(row, name) for name in _FACTS},
        "keywords": json.decode(row.keywords or "[]"),
        "categories": json.decode(row.categories or "[]"),
        "xml": document_xml(row) if row.kind == "content" and row.document else None,
    }
