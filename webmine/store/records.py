"""Read and write records."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from msgspec import convert, structs
from sqlalchemy import ColumnElement, Connection, Table, func, select

from webmine.store import observations, schema, unindexed
from webmine.store.model import PAGE, Record
from webmine.store.schema import captures, changes, records, withdrawn
from webmine.store.statements import AnyRow, chunks, in_order, update, upsert

_seen = schema.observations


def of(site: str, template: str) -> ColumnElement[bool]:
    return (records.c.template == template) & (records.c.site == site)


def as_record(row: AnyRow) -> Record:
    return convert(row, Record, from_attributes=True)


def load(connection: Connection, ids: Sequence[int]) -> dict[int, Record]:
    return {row.id: as_record(row) for row in connection.execute(select(records).where(records.c.id.in_(ids)))}


def matching(connection: Connection, *conditions: Any) -> Iterator[list[Record]]:
    chunked = in_order(connection, select(records).where(*conditions), records.c.id)
    return (list(map(as_record, rows)) for rows in chunked)


def current(connection: Connection, site: str, template: str) -> Iterator[Sequence[AnyRow]]:
    return in_order(connection, select(records).where(of(site, template), records.c.gone_at.is_(None)), records.c.id)


def sample(connection: Connection, site: str, template: str) -> list[Record]:
    """Up to a chunk of current records. Ids are hashes, so the first are as good as any."""
    return list(map(as_record, next(current(connection, site, template), [])))


def counts(connection: Connection, site: str) -> dict[str, int]:
    names = select(schema.templates.c.name).where(schema.templates.c.site == site).order_by(schema.templates.c.name)
    return {name: number for name in connection.scalars(names).all() if (number := count(connection, site, name))}


def count(connection: Connection, site: str, template: str, before: datetime | None = None) -> int:
    """The current records, or those of them that were first seen before a time."""
    query = select(func.count()).where(of(site, template), records.c.gone_at.is_(None))
    return connection.scalar(query.where(records.c.first_seen < before) if before else query) or 0


def save(connection: Connection, saved: Sequence[Record], *, reindex: bool = True) -> None:
    upsert(connection, records, map(structs.asdict, saved))
    unindexed.note_records(connection, [record.id for record in saved if reindex])


def touch(connection: Connection, template: str, run_id: int) -> None:
    """Bring `last_seen` up to date for the records on a pass's unchanged pages, without reading them."""
    latest = select(func.max(_seen.c.seen_at)).where(_seen.c.record_id == records.c.id).scalar_subquery()
    repeated = seen_in(template, run_id).where(_seen.c.state == observations.SETTLED)
    stale = (records.c.id.in_(repeated), records.c.gone_at.is_(None))
    connection.execute(records.update().where(*stale, records.c.last_seen < latest).values(last_seen=latest))


def seen_in(template: str, run_id: int) -> Any:
    """A query for the ids of the records that a pass's pages give."""
    visited = select(captures.c.page_id).where(captures.c.run_id == run_id)
    return select(_seen.c.record_id).where(_seen.c.page_id.in_(visited), _seen.c.template == template)


def count_seen(connection: Connection, template: str, run_id: int) -> int:
    is_current = records.c.gone_at.is_(None)
    return connection.scalar(select(func.count()).where(records.c.id.in_(seen_in(template, run_id)), is_current)) or 0


def unyielded(connection: Connection, site: str, template: str, version: str) -> Iterator[list[Record]]:
    """Records from earlier rules that no page has given under the present ones. Their own pages may yet do so."""
    counts = (_seen.c.state != observations.LAPSED) & ((_seen.c.version == version) | (_seen.c.kind == PAGE))
    is_given = select(_seen.c.page_id).where(_seen.c.record_id == records.c.id, counts).exists()
    return matching(connection, of(site, template), records.c.version != version, ~is_given)


def note_version(connection: Connection, ids: Sequence[int], version: str) -> None:
    update(connection, records, "id", [{"id": each, "version": version} for each in ids])


def rekey(connection: Connection, record: Record, new_id: int) -> None:
    """Give a record and its history a new identity. If another already has it, the two become one."""
    restore(connection, [new_id])
    heir = load(connection, [new_id]).get(new_id)
    if heir:
        connection.execute(changes.delete().where(changes.c.record_id == new_id, changes.c.kind == "new"))
    connection.execute(changes.update().where(changes.c.record_id == record.id).values(record_id=new_id))
    connection.execute(_seen.update().where(_seen.c.record_id == record.id).values(record_id=new_id))
    connection.execute(records.delete().where(records.c.id == record.id))
    unindexed.note_records(connection, [record.id])
    first_seen = min(record.first_seen, (heir or record).first_seen)
    save(connection, [structs.replace(heir or record, id=new_id, first_seen=first_seen)])


def withdraw(connection: Connection, ids: Sequence[int]) -> None:
    for some in chunks(ids):
        _move(connection, records, withdrawn, some)
        observations.forget_lapsed(connection, some)


def restore(connection: Connection, ids: Sequence[int]) -> None:
    """Bring back those of these records that were withdrawn."""
    if found := connection.scalars(select(withdrawn.c.id).where(withdrawn.c.id.in_(ids))).all():
        _move(connection, withdrawn, records, found)


def ids_in(connection: Connection, table: Table, site: str, template: str) -> Sequence[int]:
    return connection.scalars(select(table.c.id).where(table.c.template == template, table.c.site == site)).all()


def _move(connection: Connection, source: Table, target: Table, ids: Sequence[int]) -> None:
    connection.execute(target.delete().where(target.c.id.in_(ids)))
    connection.execute(target.insert().from_select(list(target.c), select(source).where(source.c.id.in_(ids))))
    connection.execute(source.delete().where(source.c.id.in_(ids)))
    unindexed.note_records(connection, ids)


def twins(connection: Connection, site: str, run_id: int) -> Iterator[list[Record]]:
    """The records that share a fingerprint with one on another site, where a pass wrote any of them."""
    other = records.alias("other")
    alike = select(other.c.id).where(other.c.fingerprint == records.c.fingerprint)
    has_twin = alike.where(other.c.site < site).exists() | alike.where(other.c.site > site).exists()  # two index seeks
    names = select(schema.templates.c.name).where(schema.templates.c.site == site)
    written = (records.c.template.in_(names), records.c.site == site, records.c.run_id == run_id)
    marks = connection.scalars(select(records.c.fingerprint).where(*written, has_twin).distinct()).all()
    for some in chunks(marks):
        yield list(map(as_record, connection.execute(select(records).where(records.c.fingerprint.in_(some)))))


def mark_duplicates(connection: Connection, originals: dict[int, str | None]) -> None:
    update(connection, records, "id", [{"id": each, "duplicate_of": url} for each, url in originals.items()])


def release_duplicates(connection: Connection) -> None:
    """A record is no duplicate once its original has changed or left."""
    other = records.alias("other")
    original = (other.c.fingerprint == records.c.fingerprint) & (other.c.url == records.c.duplicate_of)
    is_there = select(other.c.id).where(original, other.c.gone_at.is_(None) | records.c.gone_at.is_not(None)).exists()
    orphans = connection.scalars(select(records.c.id).where(records.c.duplicate_of.is_not(None), ~is_there)).all()
    mark_duplicates(connection, dict.fromkeys(orphans))
