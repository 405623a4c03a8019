"""The queue of what the search index has not seen yet."""

from collections.abc import Iterable

from sqlalchemy import Connection

from webmine.store.schema import unindexed
from webmine.store.statements import Values, insert_new


def note_pages(connection: Connection, rows: Iterable[Values]) -> None:
    """`rows` are those being written to `pages`."""
    insert_new(connection, unindexed, [{"id": row["id"], "is_record": False} for row in rows if "text" in row])


def note_records(connection: Connection, ids: Iterable[int]) -> None:
    insert_new(connection, unindexed, [{"id": each, "is_record": True} for each in ids])
