"""Bring the index up to date with what the crawls have written."""

from collections.abc import Callable

from sqlalchemy import Connection, func, inspect, select

from webmine.store.database import Database
from webmine.store.schema import search_entries, unindexed
from webmine.store.search import contents
from webmine.store.search.engines import TABLE, engine_of
from webmine.store.search.terms import in_title, label, terms
from webmine.store.templates import take_turn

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


def _create(connection: Connection) -> None:
    take_turn(connection)
    if not exists(connection):
        engine_of(connection).create(connection)


def _index_some(connection: Connection) -> int:
    take_turn(connection)
    keys = _dequeue(connection)
    engine, ids = engine_of(connection), [key for key, _ in keys]
    outdated = select(search_entries.c.id).where(search_entries.c.item_id.in_(ids))
    last = connection.scalar(select(func.max(search_entries.c.id))) or 0
    if stale := list(connection.scalars(outdated)):
        engine.remove(connection, stale)
        connection.execute(search_entries.delete().where(search_entries.c.id.in_(stale)))
    if found := dict(enumerate(contents.load(connection, keys).values(), last + 1)):
        engine.add(connection, {number: _terms(each) for number, each in found.items()})
        rows = [
            {"id": number, "item_id": each.id, "is_record": each.kind == "record"} for number, each in found.items()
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


def _terms(content: contents.Content) -> list[str]:
    title = terms(content.title)
    labels = [label("site", content.site), label("kind", content.kind), label("template", content.template or "")]
    return [*labels, *map(in_title, title), *title, *title, *terms(content.text)]
