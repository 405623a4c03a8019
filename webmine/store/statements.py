"""Statements that differ between databases, or that work on many rows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

from sqlalchemy import Column, Connection, Executable, Row, Select, Table, bindparam

from webmine.store.columns import MYSQL

AnyRow = Row[*tuple[Any, ...]]
Values = dict[str, Any]
Member = TypeVar("Member")
CHUNK = 500


def upsert(connection: Connection, table: Table, rows: Iterable[Values]) -> None:
    """Insert the rows. Where one exists, set only the columns given."""
    for columns, alike in _by_columns(rows):
        connection.execute(_upsert(connection.dialect.name, table, columns), alike)


def insert_new(connection: Connection, table: Table, rows: list[Values]) -> None:
    """Insert the rows that are not there yet."""
    if rows:
        connection.execute(_insert_new(connection.dialect.name, table), rows)


def update(connection: Connection, table: Table, key: str, rows: Iterable[Values]) -> None:
    """Set the columns given, in the rows whose `key` column matches."""
    for _, alike in _by_columns(rows):
        keyed = [{("_key" if name == key else name): value for name, value in row.items()} for row in alike]
        connection.execute(table.update().where(table.c[key] == bindparam("_key")), keyed)


def chunks(members: Sequence[Member]) -> Iterator[Sequence[Member]]:
    return (members[start : start + CHUNK] for start in range(0, len(members), CHUNK))


def in_order(
    connection: Connection, query: Select[*tuple[Any, ...]], key: Column[Any], size: int = CHUNK
) -> Iterator[Sequence[AnyRow]]:
    """The query's rows a chunk at a time, in flat memory and with no cursor left open. It must select `key` first."""
    page = query.order_by(key).limit(size)
    rows = connection.execute(page).all()
    while rows:
        yield rows
        rows = connection.execute(page.where(key > rows[-1][0])).all() if len(rows) == size else []


def _by_columns(rows: Iterable[Values]) -> Iterable[tuple[tuple[str, ...], list[Values]]]:
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(row)].append(row)
    return groups.items()


def _insert(dialect: str, table: Table) -> Any:
    return import_module(f"sqlalchemy.dialects.{'mysql' if dialect in MYSQL else dialect}").insert(table)


@cache
def _upsert(dialect: str, table: Table, columns: tuple[str, ...]) -> Executable:
    insert = _insert(dialect, table)
    new = insert.inserted if dialect in MYSQL else insert.excluded
    changes = {name: new[name] for name in columns if not table.c[name].primary_key}
    statement: Executable = (
        insert.on_duplicate_key_update(changes)
        if dialect in MYSQL
        else insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=changes)
    )
    return statement


@cache
def _insert_new(dialect: str, table: Table) -> Executable:
    insert, key = _insert(dialect, table), next(iter(table.primary_key))
    statement: Executable = (
        insert.on_duplicate_key_update({key.name: key}) if dialect in MYSQL else insert.on_conflict_do_nothing()
    )
    return statement
