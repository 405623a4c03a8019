"""Records, pages and changes as plain rows, streamed in flat memory."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, NamedTuple

from sqlalchemy import Column, ColumnElement, Connection, Select, select

from webmine.store import changes, templates, views
from webmine.store.records import IS_CURRENT
from webmine.store.schema import pages, records
from webmine.store.statements import AnyRow, in_order

PAGES, CHANGES = "pages", "changes"
_PAGES_AT_ONCE, _RECORDS_AT_ONCE = 50, 2000


class Sheet(NamedTuple):
    name: str
    columns: Sequence[str]
    rows: Iterable[Sequence[object]]


@dataclass(frozen=True)
class Filter:
    site: str | None = None
    template: str | None = None
    since: datetime | None = None
    until: datetime | None = None  # not included
    gone: bool = False  # whether gone records are wanted too

    def period(self, time: Column[datetime]) -> list[ColumnElement[bool]]:
        return [*([time >= self.since] if self.since else []), *([time < self.until] if self.until else [])]

    def spans(self, time: datetime) -> bool:
        return (not self.since or time >= self.since) and (not self.until or time < self.until)

    def of_records(self, site: str, template: str) -> list[ColumnElement[bool]]:
        current = [] if self.gone else [IS_CURRENT]
        return [records.c.template == template, records.c.site == site, *current, *self.period(records.c.first_seen)]


class RecordLayout:
    """The columns of a template's view, for one site or for all."""

    def __init__(self, connection: Connection, template: str, site: str | None) -> None:
        self._typed = views.columns_of(connection, template, site)
        self._closing = views.closing_columns(self._typed)
        self.columns = ["site", "url", *self._typed, *self._closing]

    @property
    def query(self) -> Select[*tuple[Any, ...]]:
        return select(*(records.c[name] for name in ("id", "site", "url", "typed", *self._closing)))

    def rows(self, found: Iterable[AnyRow]) -> Iterator[Sequence[object]]:
        """`found` are rows of the `query`."""
        dates = [column for column, kind in self._typed.items() if kind == "date"]
        for _, site, url, values, *closing in found:
            for column in filter(values.get, dates):
                values[column] = date.fromisoformat(values[column])
            yield site, url, *map(values.get, self._typed), *closing


def names(connection: Connection, wanted: Filter) -> list[str]:
    """The sheets that a filter asks for: the one named, else each template, else the pages."""
    if wanted.template not in (PAGES, CHANGES):
        templates.check_name(connection, wanted.template, wanted.site)
    return [wanted.template] if wanted.template else templates.names(connection, wanted.site) or [PAGES]


def sheet(connection: Connection, name: str, wanted: Filter) -> Sheet:
    if name == PAGES:
        return _pages(connection, wanted)
    return _changes(connection, wanted) if name == CHANGES else _records(connection, name, wanted)


def _changes(connection: Connection, wanted: Filter) -> Sheet:
    found = changes.listing(connection, changes.Selection(wanted.site, since=wanted.since, until=wanted.until))
    return Sheet(CHANGES, changes.COLUMNS, (list(change.values()) for change in found))


def _pages(connection: Connection, wanted: Filter) -> Sheet:
    query = select(pages).where(*wanted.period(pages.c.fetched_at))
    query = query.where(pages.c.site == wanted.site) if wanted.site else query
    found = (row[1:] for rows in in_order(connection, query, pages.c.id, _PAGES_AT_ONCE) for row in rows)
    return Sheet(PAGES, list(pages.c.keys())[1:], found)


def _records(connection: Connection, template: str, wanted: Filter) -> Sheet:
    layout = RecordLayout(connection, template, wanted.site)
    sites = [wanted.site] if wanted.site else views.sites_of(connection, template)
    queries = (layout.query.where(*wanted.of_records(site, template)) for site in sites)
    chunks = (rows for query in queries for rows in in_order(connection, query, records.c.id, _RECORDS_AT_ONCE))
    return Sheet(template, layout.columns, (row for rows in chunks for row in layout.rows(rows)))


def stored_records(connection: Connection, site: str, template: str, wanted: Filter) -> Iterator[AnyRow]:
    """With both their text and their typed values."""
    names = ("id", "url", "first_seen", "last_seen", "gone_at", "duplicate_of", "capture", "shown", "typed")
    query = select(*(records.c[name] for name in names)).where(*wanted.of_records(site, template))
    return (row for rows in in_order(connection, query, records.c.id) for row in rows)
