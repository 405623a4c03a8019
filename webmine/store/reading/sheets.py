"""Records, pages and changes as plain rows, streamed in flat memory."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from sqlalchemy import Column, Connection, select

from webmine.errors import InputError
from webmine.store import changes, templates, views
from webmine.store.schema import pages, records
from webmine.store.statements import AnyRow, in_order

Sheet = tuple[list[str], Iterator[Sequence[Any]]]
PAGES, CHANGES = "pages", "changes"


@dataclass(frozen=True)
class Filter:
    site: str | None = None
    template: str | None = None
    since: datetime | None = None
    until: datetime | None = None  # not included
    gone: bool = False  # whether gone records are wanted too

    def period(self, time: Column[Any]) -> list[Any]:
        return [*([time >= self.since] if self.since else []), *([time < self.until] if self.until else [])]

    def spans(self, time: datetime) -> bool:
        return (not self.since or time >= self.since) and (not self.until or time < self.until)

    def of_records(self, template: str) -> list[Any]:
        return [
            records.c.template == template,
            *([records.c.site == self.site] if self.site else []),
            *([] if self.gone else [records.c.gone_at.is_(None)]),
            *self.period(records.c.first_seen),
        ]


def names(connection: Connection, wanted: Filter) -> list[str]:
    """The sheets that a filter asks for: the one named, else each template, else the pages."""
    known = sorted({row.name for row in templates.stored(connection, wanted.site)})
    if wanted.template and wanted.template not in (*known, PAGES, CHANGES):
        where = f"The site {wanted.site!r}" if wanted.site else "The database"
        raise InputError(f"{where} has no template {wanted.template!r}. It has: {', '.join(known) or 'none'}.")
    return [wanted.template] if wanted.template else known or [PAGES]


def sheet(connection: Connection, name: str, wanted: Filter) -> Sheet:
    if name == CHANGES:
        selection = changes.Selection(wanted.site, since=wanted.since, until=wanted.until)
        return list(changes.COLUMNS), (list(row.values()) for row in changes.listing(connection, selection))
    if name == PAGES:
        query = select(pages).where(*wanted.period(pages.c.fetched_at))
        chunked = in_order(
            connection, query.where(pages.c.site == wanted.site) if wanted.site else query, pages.c.id, 50
        )
        return list(pages.c.keys())[1:], (row[1:] for rows in chunked for row in rows)
    typed = views.columns_of(connection, name, wanted.site)
    closing = [column for column in views.CLOSING_COLUMNS if column not in typed]
    return ["site", "url", *typed, *closing], _records(connection, name, wanted, typed, closing)


def record_rows(connection: Connection, template: str, wanted: Filter) -> Iterator[Sequence[AnyRow]]:
    query = select(*(column for column in records.c if column.name != "sources")).where(*wanted.of_records(template))
    return in_order(connection, query, records.c.id)


def _records(
    connection: Connection, name: str, wanted: Filter, typed: dict[str, str], closing: list[str]
) -> Iterator[Sequence[Any]]:
    dates = [column for column, kind in typed.items() if kind == "date"]
    query = select(records.c.id, records.c.url, records.c.typed, *(records.c[column] for column in closing))
    query = query.where(*wanted.of_records(name))
    for site in [row.site for row in templates.stored(connection, wanted.site) if row.name == name]:
        for rows in in_order(connection, query.where(records.c.site == site), records.c.id, 2000):
            for _, url, values, *rest in rows:
                values |= {column: date.fromisoformat(day) for column in dates if (day := values.get(column))}
                yield site, url, *map(values.get, typed), *rest
