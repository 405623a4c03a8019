"""From a database's address to an engine that is set up for it."""

import sqlite3
import time
from typing import Any

import msgspec
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, OperationalError

from webmine.errors import InputError, StoreError
from webmine.store.columns import MYSQL, to_json

PATIENCE = 60.0  # seconds to wait for a database that is locked or has dropped out
_DRIVERS = {
    "postgres": "postgresql+psycopg",
    "postgresql": "postgresql+psycopg",
    "mysql": "mysql+pymysql",
    "mariadb": "mysql+pymysql",
}


def parse_url(address: str) -> URL:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        url = None
    if not url or url.get_backend_name() not in ("sqlite", *_DRIVERS) or url.database in (None, "", ":memory:"):
        raise InputError(
            "WEBMINE_DATABASE is not a database URL. Write it like sqlite:///data/webmine.db or postgresql://user@host/name."
        )
    return url.set(drivername=_DRIVERS.get(url.drivername, url.drivername))


def engine_for(url: URL) -> Engine:
    backend = url.get_backend_name()
    options: dict[str, Any] = {
        "isolation_level": "READ COMMITTED",
        "pool_pre_ping": True,
        "connect_args": {"connect_timeout": 10},
    }
    if backend == "sqlite":
        options = {"connect_args": {"timeout": PATIENCE, "isolation_level": None}}
    elif backend in MYSQL:
        options["connect_args"]["charset"] = "utf8mb4"
    try:
        engine = create_engine(
            url, json_serializer=to_json, json_deserializer=msgspec.json.decode, hide_parameters=True, **options
        )
    except (ImportError, ArgumentError):
        extra = "mysql" if backend in MYSQL else "postgresql"
        raise StoreError(
            f"The driver for {url.drivername} is missing. Install webmine with its [{extra}] extra."
        ) from None
    if backend == "sqlite":
        event.listen(engine, "connect", _tune_sqlite)
    return engine


def _tune_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA synchronous = NORMAL")
    connection.execute("PRAGMA cache_size = -8000")
    connection.execute("PRAGMA wal_autocheckpoint = 8000")


def use_wal(connection: Connection) -> None:
    # Two processes that start together can meet here, and SQLite does not wait for this lock.
    for tries_left in range(20, -1, -1):
        try:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            return
        except OperationalError:
            if not tries_left:
                raise
            time.sleep(0.05)
