"""A short way to define a table that is alike on all three databases."""

from typing import Any

from sqlalchemy import BigInteger, Column, Connection, Index, MetaData, Table, event
from sqlalchemy.types import TypeEngine

from webmine.store.columns import MYSQL, Serial

ColumnType = type[TypeEngine[Any]] | TypeEngine[Any]
metadata = MetaData()


def table(name: str, /, *parts: Column[Any] | Index, **columns: ColumnType) -> Table:
    """`parts` are its primary key and its indexes."""
    keys = [part for part in parts if isinstance(part, Column)]
    plain = [Column(column, kind) for column, kind in columns.items()]
    indexes = [part for part in parts if isinstance(part, Index)]
    return Table(name, metadata, *keys, *plain, *indexes, listeners=[("before_create", _collate)])


def primary(name: str, kind: ColumnType = BigInteger) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=kind is Serial)


def index_urls(target: Table, *more: str) -> None:
    """A URL can be longer than a B-tree's key on the servers. `more` makes SQLite prefer this index to others."""
    keys = {"sqlite": f"(url, {', '.join(more)})", "postgresql": "USING HASH (url)", "mysql": "(url(255))"}

    def create(_: Table, connection: Connection, **__: object) -> None:
        name = target.name
        connection.exec_driver_sql(f"CREATE INDEX webmine_{name}_by_url ON {name} {keys[connection.dialect.name]}")

    event.listen(target, "after_create", create)


# Naming a dialect imports it, which every command would pay for. So its options wait until a table is created.
def _collate(target: Table, connection: Connection, **_: object) -> None:
    """MySQL's defaults neither compare text exactly nor hold every character."""
    if connection.dialect.name in MYSQL:
        target.dialect_kwargs.update(mysql_charset="utf8mb4", mysql_collate="utf8mb4_bin")
