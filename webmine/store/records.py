"""Read and write records."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Literal

from msgspec import convert, structs
from sqlalchemy import BindParameter, ColumnElement, Connection, Select, Table, bindparam, func, select, true

from webmine.store import observations, schema, unindexed
from webmine.store.model import LIST, PAGE, Record
from webmine.store.schema import captures, changes, records, withdrawn
from webmine.store.statements import AnyRow, chunks, in_order, update, upsert

State = Literal["current", "gone", "all"]
IS_CURRENT = records.c.gone_at.is_(None)
IN_STATE: dict[State, ColumnElement[bool]] = {"current": IS_CURRENT, "gone": ~IS_CURRENT, "all": true()}
_seen = schema.observations


def of(site: str | BindParameter[str], template: str | BindParameter[str]) -> ColumnElement[bool]:
    return (records.c.template == template) & (records.c.site == site)


# Those that every finish step runs are built once.
_BY_ID = select(records).where(records.c.id.in_(bindparam("ids")))
_WITHDRAWN = select(withdrawn.c.id).where(withdrawn.c.id.in_(bindparam("ids")))
_FIRST = {
    state: select(records.c.id).where(of(bindparam("site"), bindparam("template")), condition).limit(1)
    for state, condition in IN_STATE.items()
}


def _as_records(rows: Sequence[AnyRow]) -> list[Record]:
    return convert(rows, list[Record], from_attributes=True)


def load(connection: Connection, ids: Sequence[int]) -> dict[int, Record]:
    return {record.id: record for record in _as_records(connection.execute(_BY_ID, {"ids": ids}).all())}


def with_fingerprints(connection: Connection, fingerprints: Sequence[int]) -> list[Record]:
    return _as_records(connection.execute(select(records).where(records.c.fingerprint.in_(fingerprints))).all())


def matching(connection: Connection, *conditions: ColumnElement[bool]) -> Iterator[list[Record]]:
    return map(_as_records, in_order(connection, select(records).where(*conditions), records.c.id))


def current(connection: Connection, site: str, template: str) -> Iterator[list[Record]]:
    return matching(connection, of(site, template), IS_CURRENT)


def sample(connection: Connection, site: str, template: str) -> list[Record]:
    """Up to a chunk of current records. Ids are hashes, so the first are as good as any."""
    return next(current(connection, site, template), [])


def any_of(connection: Connection, site: str, template: str, state: State) -> bool:
    return connection.scalar(_FIRST[state], {"site": site, "template": template}) is not None


def counts(connection: Connection, site: str) -> dict[str, int]:
    names = select(schema.templates.c.name).where(schema.templates.c.site == site).order_by(schema.templates.c.name)
    return {name: number for name in connection.scalars(names).all() if (number := count(connection, site, name))}


def count(connection: Connection, site: str, template: str, before: datetime | None = None) -> int:
    """The current records, or those of them that were first seen before a time."""
    query = select(func.count()).where(of(site, template), IS_CURRENT)
    return connection.scalar(query.where(records.c.first_seen < before) if before else query) or 0


def save(connection: Connection, saved: Sequence[Record]) -> None:
    """If their text is new, the caller tells `unindexed`."""
    upsert(connection, records, map(structs.asdict, saved))


def touch(connection: Connection, template: str, run_id: int) -> None:
    """Bring `last_seen` up to date for the records on a pass's unchanged pages, without reading them."""
    latest = select(func.max(_seen.c.seen_at)).where(_seen.c.record_id == records.c.id).scalar_subquery()
    repeated = seen_in(template, run_id).where(_seen.c.state == observations.SETTLED)
    stale = records.c.id.in_(repeated) & IS_CURRENT & (records.c.last_seen < latest)
    connection.execute(records.update().where(stale).values(last_seen=latest))


def seen_in(template: str, run_id: int) -> Select[int]:
    """A query for the ids of the records that a pass's pages give."""
    visited = select(captures.c.page_id).where(captures.c.run_id == run_id)
    return select(_seen.c.record_id).where(_seen.c.page_id.in_(visited), _seen.c.template == template)


def count_seen(connection: Connection, template: str, run_id: int) -> int:
    return connection.scalar(select(func.count()).where(records.c.id.in_(seen_in(template, run_id)), IS_CURRENT)) or 0


def in_doubt(connection: Connection, site: str, template: str, version: str, rules_version: str) -> list[int]:
    """The records that no page has given as the site is read now, by capture, so that each is read only once."""
    query = select(records.c.id).where(of(site, template)).order_by(records.c.capture, records.c.id)
    of_other_rules = (records.c.version != version) & ~_is_observed(_holds_for(version))
    # A row's identity may be its text, which another release of webmine, or another `encoding`, reads differently.
    is_read_otherwise = ~records.c.sources[(LIST, "reader")].as_string().startswith(rules_version)
    is_excused = _seen.c.reader.startswith(rules_version) | (_seen.c.state == observations.LAPSED)
    has_link = _seen.c.url != _seen.c.page_url
    row = IS_CURRENT & is_read_otherwise & ~_is_observed(is_excused | has_link | (_seen.c.kind == PAGE))
    return list(connection.scalars(query.where(of_other_rules | row)))


def _holds_for(version: str) -> ColumnElement[bool]:
    """A record's own page may yet give it under the present rules."""
    return (_seen.c.state != observations.LAPSED) & ((_seen.c.version == version) | (_seen.c.kind == PAGE))


def _is_observed(condition: ColumnElement[bool]) -> ColumnElement[bool]:
    return select(_seen.c.page_id).where(_seen.c.record_id == records.c.id, condition).exists()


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
    unindexed.note_records(connection, [record.id, new_id])
    first_seen = min(record.first_seen, (heir or record).first_seen)
    save(connection, [structs.replace(heir or record, id=new_id, first_seen=first_seen)])


def withdraw(connection: Connection, ids: Sequence[int]) -> None:
    for some in chunks(ids):
        _move(connection, records, withdrawn, some)
        observations.forget_lapsed(connection, some)


def restore(connection: Connection, ids: Sequence[int]) -> None:
    """Bring back those of these records that were withdrawn."""
    if found := connection.scalars(_WITHDRAWN, {"ids": ids}).all():
        _move(connection, withdrawn, records, found)


def ids_in(connection: Connection, table: Table, site: str, template: str) -> Sequence[int]:
    return connection.scalars(select(table.c.id).where(table.c.template == template, table.c.site == site)).all()


def _move(connection: Connection, source: Table, target: Table, ids: Sequence[int]) -> None:
    connection.execute(target.delete().where(target.c.id.in_(ids)))
    connection.execute(target.insert().from_select(list(target.c), select(source).where(source.c.id.in_(ids))))
    connection.execute(source.delete().where(source.c.id.in_(ids)))
    unindexed.note_records(connection, ids)
