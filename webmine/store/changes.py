"""The log of what happened to each record."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache, partial

from sqlalchemy import ColumnElement, Connection, func, select

from webmine.store import views
from webmine.store.model import Change
from webmine.store.schema import changes, records
from webmine.store.statements import Values, in_order

KINDS = ("new", "changed", "gone", "back")
COLUMNS = (
    *("seen_at", "run_id", "site", "template", "kind", "title", "url"),
    *("field", "old_value", "new_value", "old_capture", "capture", "record_id"),
)
_WITH_RECORDS = changes.join(records, records.c.id == changes.c.record_id)  # a withdrawn record's changes wait with it


@dataclass(frozen=True)
class Selection:
    site: str | None = None
    template: str | None = None
    since: datetime | None = None
    until: datetime | None = None  # not included
    after_run: int | None = None
    runs: Sequence[int] | None = None
    kinds: Sequence[str] = KINDS
    record_id: int | None = None
    url: str | None = None

    def conditions(self) -> Iterator[ColumnElement[bool]]:
        yield changes.c.kind.in_(self.kinds)
        for name in ("site", "template", "record_id"):
            if (value := getattr(self, name)) is not None:
                yield changes.c[name] == value
        if self.since:
            yield changes.c.seen_at >= self.since
        if self.until:
            yield changes.c.seen_at < self.until
        if self.after_run is not None:
            yield changes.c.run_id > self.after_run
        if self.runs is not None:
            yield changes.c.run_id.in_(self.runs)
        if self.url:
            yield records.c.url == self.url


def log(connection: Connection, run_id: int, events: Sequence[Change]) -> None:
    if events:
        connection.execute(changes.insert(), [_row(run_id, event) for event in events])


def _row(run_id: int, event: Change) -> Values:
    record = event.record
    row = {"run_id": run_id, "record_id": record.id, "site": record.site, "template": record.template}
    return row | {"url": record.url} | {name: getattr(event, name) for name in event.__struct_fields__[1:]}


def listing(connection: Connection, selection: Selection) -> Iterator[Values]:
    """The changes in the order that they were noticed, each with the COLUMNS. Streamed."""
    fields = cache(partial(views.templates_of, connection))
    stored = (records.c.shown if name == "title" else changes.c[name] for name in COLUMNS)
    query = select(changes.c.id, *stored).select_from(_WITH_RECORDS).where(*selection.conditions())
    for rows in in_order(connection, query, changes.c.id):
        for row in rows:
            found = dict(zip(COLUMNS, row[1:], strict=True))
            first_field = next(iter(fields(row.site).get(row.template, ())), None)
            yield found | {"title": row.shown.get(first_field)}


def totals(connection: Connection, selection: Selection) -> tuple[int, dict[str, int]]:
    """How many changes there are, and of how many records for each kind."""
    query = select(changes.c.kind, func.count(), func.count(changes.c.record_id.distinct())).select_from(_WITH_RECORDS)
    rows = connection.execute(query.where(*selection.conditions()).group_by(changes.c.kind)).all()
    return sum(row[1] for row in rows), dict.fromkeys(KINDS, 0) | {kind: number for kind, _, number in rows}


def history(connection: Connection, record_id: int) -> list[Values]:
    return list(listing(connection, Selection(record_id=record_id)))


def counts(connection: Connection, run_id: int) -> dict[str, int]:
    """How many records a pass found new, changed and gone. One that is back counts as new."""
    query = select(changes.c.kind, func.count(changes.c.record_id.distinct())).where(changes.c.run_id == run_id)
    found: dict[str, int] = dict(connection.execute(query.group_by(changes.c.kind)).all())
    return {"new": found.get("new", 0) + found.get("back", 0)} | {kind: found.get(kind, 0) for kind in KINDS[1:3]}


def rename_fields(connection: Connection, site: str, template: str, names: dict[str, str]) -> None:
    of_template = changes.update().where(changes.c.site == site, changes.c.template == template)
    for old, new in names.items():
        connection.execute(of_template.where(changes.c.field == old).values(field=new))
