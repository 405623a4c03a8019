"""Run a user's SQL, which can read the database and do nothing else."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import chain
from typing import Any

from sqlalchemy import inspect

from webmine.errors import InputError
from webmine.store.database import Database

_FETCHED_AT_ONCE = 1000
_ONLY_READS = "query runs one statement that only reads, such as a SELECT"
_OPENING = re.compile(r"(?:\s|\(|--\s[^\n]*\n|/\*.*?\*/)*+(\w*)", re.DOTALL)

_SQLITE_ACTIONS = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_RECURSIVE)
_SQLITE_PRAGMAS = ("table_info", "table_xinfo", "table_list", "index_list", "index_info")
_SQLITE_FUNCTIONS_REFUSED = ("load_extension", "fts3_tokenizer")

# A read-only transaction lets these write files, change settings and end other sessions.
_POSTGRESQL_VOLATILE = "SELECT proname FROM pg_proc WHERE provolatile = 'v' AND prorettype != 'tsm_handler'::regtype"
_POSTGRESQL_HARMLESS = re.compile(r"random|clock_timestamp|timeofday|gen_random_uuid|pg_\w+_size")
_MYSQL_REFUSED = re.compile(r"\binto\s*(?:/\*|--|#|outfile|dumpfile)|outfile|dumpfile|load_file|/\*m?!", re.IGNORECASE)


@contextmanager
def query(database: Database, sql: str) -> Iterator[tuple[list[str], Iterator[Sequence[Any]]]]:
    """The names of the columns, and the rows as they come."""
    guarded = {"sqlite": _sqlite, "postgresql": _postgresql, "mysql": _mysql}[database.engine.name]
    with database.reading() as connection:
        driver: Any = connection.connection.driver_connection
        try:
            with closing(guarded(driver, sql)) as cursor:
                cursor.execute(sql)
                if not cursor.description:
                    raise _refusal("this")
                chunks = iter(lambda: list(cursor.fetchmany(_FETCHED_AT_ONCE)), [])
                yield [column[0] for column in cursor.description], chain.from_iterable(chunks)
        except (connection.dialect.loaded_dbapi.Error, UnicodeEncodeError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_INTERRUPT:
                raise KeyboardInterrupt from None
            raise _explained(error) from None
        finally:
            connection.invalidate()  # its guards must not reach the next user of the pool


def _refusal(what: str) -> InputError:
    return InputError(f"Refused {what}: {_ONLY_READS}.")


def _explained(error: Exception) -> InputError:
    cause = str(error.args[-1] if error.args else error).partition("\n")[0].rstrip(".")
    if re.search("not authorized|authorization denied|read.?only|one statement|multiple commands", cause, re.I):
        return _refusal("this")
    return InputError(f"The query failed: {cause}. For the tables and their columns, run: webmine query --tables")


def _sqlite(driver: sqlite3.Connection, sql: str) -> sqlite3.Cursor:
    driver.execute("PRAGMA query_only = ON")
    driver.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
    driver.set_authorizer(_authorize)
    driver.set_progress_handler(lambda: False, 100_000)  # Ctrl-C is noticed only while Python code runs
    return driver.cursor()


def _authorize(action: int, first: str | None, second: str | None, *_: object) -> int:
    if action == sqlite3.SQLITE_PRAGMA:
        is_allowed = (first or "").lower() in _SQLITE_PRAGMAS or (first == "data_version" and second is None)
    elif action == sqlite3.SQLITE_FUNCTION:
        is_allowed = second not in _SQLITE_FUNCTIONS_REFUSED
    else:
        # Opening json_each or the search index declares a table, which is checked as if it were a write.
        is_allowed = action in _SQLITE_ACTIONS or (action, first) == (sqlite3.SQLITE_UPDATE, "sqlite_master")
    return sqlite3.SQLITE_OK if is_allowed else sqlite3.SQLITE_DENY


def _postgresql(driver: Any, sql: str) -> Any:
    _check_opening(sql, "select", "with", "values", "table")
    driver.execute("SET TRANSACTION READ ONLY")
    if 'u&"' in sql.lower():
        raise _refusal("an escaped name")
    # Strings and comments are searched too: some functions run the SQL in a string.
    volatile = {name.lower() for (name,) in driver.execute(_POSTGRESQL_VOLATILE)}
    for word in re.findall(r"[a-z_]\w*", sql.lower()):
        if word in volatile and not _POSTGRESQL_HARMLESS.fullmatch(word):
            raise _refusal(f"the function {word}")
    return driver.cursor("webmine_query")  # a named cursor streams, and takes just one statement


def _mysql(driver: Any, sql: str) -> Any:
    from pymysql.cursors import SSCursor

    _check_opening(sql, "select", "with", "values", "show", "describe", "desc", "explain")
    if found := _MYSQL_REFUSED.search(sql):
        raise _refusal(repr(found[0]))
    driver.query("START TRANSACTION READ ONLY")
    return driver.cursor(SSCursor)


def _check_opening(sql: str, *allowed: str) -> None:
    word = found[1] if (found := _OPENING.match(sql)) else ""
    if word.lower() not in allowed:
        raise _refusal(word.upper() or "this")


def tables(database: Database) -> dict[str, list[str]]:
    """The tables and views that are meant for users, with their columns."""
    with database.reading() as connection:
        inspector = inspect(connection)
        names = (*sorted(inspector.get_view_names()), *sorted(inspector.get_table_names()))
        public = (name for name in names if not name.startswith("webmine_"))
        return {name: [column["name"] for column in inspector.get_columns(name)] for name in public}
