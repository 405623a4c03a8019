"""Bring the index up to date with what the crawls have written."""

from collections.abc import Callable

from sqlalchemy import Connection, func, inspect, select

from webmine.store import schema
from webmine.store.database import Database
from webmine.store.schema import search_entries, unindexed
from webmine.store.search import items
from webmine.store.search.engines import TABLE, engine_of
from webmine.store.search.terms import in_title, label, terms

_PAGES_AT_ONCE, _RECORDS_AT_ONCE = 200, 2000


def backlog(database: Database) -> int:
    """How many pages and records the index has yet to take in."""
    with database.reading() as connection:
        return connection.scalar(select(func.count()).select_from(unindexed)) or 0


def catch_up(database: Database, progress: Callable[[int, int], None] | None = None) -> None:
    """`progress` is told how many are done, and of how many. It commits as it goes, so it can be interrupted."""
    done, total = 0, backlog(database)
    if total:
        database.write(_create)
    while done < total:
        if progress:
            progress(done, total)
        done += database.write(_index_some) or total


def exists(connection: Connection) -> bool:
    return inspect(connection).has_table(TABLE)


def _take_turn(connection: Connection) -> None:
    connection.execute(select(schema.version).with_for_update())


def _create(connection: Connection) -> None:
    _take_turn(connection)
    if not exists(connection):
        engine_of(connection).create(connection)


def _index_some(connection: Connection) -> int:
    _take_turn(connection)
    keys = _dequeue(connection)
    engine, ids = engine_of(connection), [key for key, _ in keys]
    table, outdated = engine.table, select(search_entries.c.id).where(search_entries.c.item_id.in_(ids))
    last = connection.scalar(select(func.max(search_entries.c.id))) or 0
    if stale := connection.scalars(outdated).all():
        connection.execute(table.delete().where(table.c.id.in_(stale)))
        connection.execute(search_entries.delete().where(search_entries.c.id.in_(stale)))
    if found := dict(enumerate(items.load(connection, keys).values(), last + 1)):
        engine.add(connection, {number: _terms(item) for number, item in found.items()})
        rows = [
            {"id": number, "item_id": item.id, "is_record": item.kind == "record"} for number, item in found.items()
        ]
        connection.execute(search_entries.insert(), rows)
    return len(keys)


def _dequeue(connection: Connection) -> list[tuple[int, bool]]:
    """Struck off before they are read, so that what a crawl writes meanwhile is queued again."""
    keys, pages = [], 0
    for key, is_record in connection.execute(select(unindexed).order_by(unindexed.c.id).limit(_RECORDS_AT_ONCE)).all():
        keys.append((key, is_record))
        if (pages := pages + (not is_record)) == _PAGES_AT_ONCE:
            break
    connection.execute(unindexed.delete().where(unindexed.c.id.in_([key for key, _ in keys])))
    return keys


def _terms(item: items.Item) -> list[str]:
    title = terms(item.title)
    labels = [label("site", item.site), label("kind", item.kind), label("template", item.template or "")]
    return [*labels, *map(in_title, title), *title, *title, *terms(item.text)]
