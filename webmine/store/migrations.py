"""Bring a database to this release's schema.

The steps are plain functions on Alembic's operations: its script folder cannot be read from a zipped egg.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

from sqlalchemy import Connection, inspect, select

from webmine.errors import StoreError
from webmine.store import schema

if TYPE_CHECKING:
    from alembic.operations import Operations

# STEPS[0] takes version 1 to 2, and so on. A released step never changes.
STEPS: list[Callable[["Operations"], None]] = []


def latest() -> int:
    return len(STEPS) + 1


def version_of(connection: Connection) -> int | None:
    """None if the database is not ours yet, and 0 if its creation was interrupted."""
    if not inspect(connection).has_table(schema.version.name):
        return None
    found: int = connection.scalar(select(schema.version.c.version)) or 0
    if found > latest():
        raise StoreError(f"The database is from a newer webmine (schema {found}, ours is {latest()}). Upgrade webmine.")
    return found


def migrate(connection: Connection) -> None:
    found = version_of(connection)
    if found is None:
        _refuse_clashes(connection)
        schema.version.create(connection)
    if not found:
        schema.metadata.create_all(connection)
        connection.execute(schema.version.insert().values(version=latest()))
        return
    for number, step in enumerate(STEPS[found - 1 :], found + 1):
        step(_operations(connection))
        connection.execute(schema.version.update().values(version=number))


def _refuse_clashes(connection: Connection) -> None:
    if clashes := sorted(schema.metadata.tables.keys() & set(inspect(connection).get_table_names())):
        raise StoreError(
            f"The database has a table {clashes[0]!r} that is not webmine's. Point WEBMINE_DATABASE at another."
        )


def _operations(connection: Connection) -> "Operations":
    from alembic.migration import MigrationContext
    from alembic.operations import Operations

    return Operations(MigrationContext.configure(connection))
