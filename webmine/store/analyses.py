"""Read what `analyze` mines, and store what it finds. Pages and records that have gone from their site count too."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from sqlalchemy import Connection, func, select

from webmine.store.schema import analysis, pages, records, urls
from webmine.store.statements import AnyRow, Values, chunks, in_order, upsert
from webmine.store.templates import fields_of


def page_dates(connection: Connection, sites: list[str]) -> list[AnyRow]:
    """The pages that have a text of their own, in the order of their ids."""
    query = select(pages.c.id, pages.c.site, pages.c.published, urls.c.first_seen).outerjoin(
        urls, urls.c.page_id == pages.c.id
    )
    has_text = (pages.c.kind == "content") | ((pages.c.kind == "file") & (pages.c.text != ""))
    query = query.where(pages.c.site.in_(sites), has_text, pages.c.duplicate_of.is_(None), pages.c.redirect.is_(None))
    return sorted(connection.execute(query), key=lambda row: row.id)


def texts(connection: Connection, ids: list[int], column: str, length: int) -> Iterator[Sequence[AnyRow]]:
    """Those pages, each with the beginning of its `text` or `summary` as `text`."""
    wanted = (pages.c[name] for name in ("id", "site", "url", "title", "language", "keywords", "categories"))
    query = select(*wanted, func.substr(pages.c[column], 1, length).label("text")).order_by(pages.c.id)
    return (connection.execute(query.where(pages.c.id.in_(chunk))).all() for chunk in chunks(ids))


def aliases(connection: Connection, sites: list[str]) -> list[AnyRow]:
    """The pages that repeat another or redirect to it."""
    query = select(pages.c.id, pages.c.site, pages.c.url, pages.c.duplicate_of, pages.c.redirect)
    query = query.where(pages.c.site.in_(sites), pages.c.duplicate_of.is_not(None) | pages.c.redirect.is_not(None))
    return sorted(connection.execute(query), key=lambda row: row.id)


def template_fields(connection: Connection, sites: list[str]) -> dict[str, dict[str, str]]:
    """Each template's fields and their types. Where sites disagree on a type it is text, as in the view."""
    found: dict[str, dict[str, str]] = {}
    for (_, name), fields in sorted(fields_of(connection, sites).items(), key=lambda each: each[0][::-1]):
        merged = found.setdefault(name, {})
        merged |= {field: kind if merged.get(field, kind) == kind else "text" for field, kind in fields.items()}
    return found


def records_of(connection: Connection, sites: list[str], template: str) -> Iterator[AnyRow]:
    query = select(records.c.id, records.c.site, records.c.url, records.c.first_seen, records.c.typed)
    for site in sites:
        for rows in in_order(
            connection, query.where(records.c.template == template, records.c.site == site), records.c.id
        ):
            yield from rows


def last_crawled(connection: Connection, sites: list[str]) -> date | None:
    latest = connection.scalar(select(func.max(pages.c.fetched_at)).where(pages.c.site.in_(sites)))
    return latest.date() if latest else None


def replace(connection: Connection, name: str, site: str | None, rows: Mapping[str, list[Values]]) -> None:
    """Put the rows, given by table name, in place of those that the analysis of this name had."""
    shared: Values = {"analysis": name, "site": site}
    for table in analysis.TABLES:
        connection.execute(table.delete().where(table.c.analysis == name))
        numbered = "number" in table.c
        for chunk in chunks(list(enumerate(rows[table.name], 1))):
            upsert(connection, table, (shared | ({"number": n} if numbered else {}) | row for n, row in chunk))
