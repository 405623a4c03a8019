"""Run a user's SQL, which can only read."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from sqlalchemy.exc import DBAPIError

from webmine.errors import InputError
from webmine.store.database import Database

_READ_ONLY = {
    "sqlite": "PRAGMA query_only = ON",
    "postgresql": "SET TRANSACTION READ ONLY",
    "mysql": "SET SESSION TRANSACTION READ ONLY",
}


@contextmanager
def query(database: Database, sql: str) -> Iterator[tuple[list[str], Iterator[Sequence[Any]]]]:
    """The names of the columns, and the rows."""
    with database.reading() as connection:
        connection.exec_driver_sql(_READ_ONLY[connection.dialect.name])
        try:
            result = connection.execution_options(no_parameters=True).exec_driver_sql(sql)
            yield (list(result.keys()), iter(result)) if result.returns_rows else ([], iter(()))
        except DBAPIError as error:
            raise InputError(f"The query failed: {error.orig}") from None
        finally:
            connection.invalidate()
