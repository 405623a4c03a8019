"""Open the database, and read and write it in transactions."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, InterfaceError, OperationalError

from webmine.errors import InputError, StoreError
from webmine.store import migrations
from webmine.store.columns import MYSQL

Result = TypeVar("Result")

PATIENCE = 60.0  # seconds to wait for a database that is locked or has dropped out
_DRIVERS = {
    "postgres": "postgresql+psycopg",
    "postgresql": "postgresql+psycopg",
    "mysql": "mysql+pymysql",
    "mariadb": "mysql+pymysql",
}
_SETUP_LOCK = {"postgresql": "SELECT pg_advisory_xact_lock(20270102)", "mysql": "SELECT GET_LOCK('webmine', 60)"}


class Database:
    def __init__(self, address: str, *, create: bool = False) -> None:
        self.url = _parse(address)
        if self.file and create:
            self.file.parent.mkdir(parents=True, exist_ok=True)
        elif self.file and not self.file.exists():
            raise NoDatabaseError(self)
        self.engine = _engine(self.url)
        self._set_up(create)

    def __str__(self) -> str:
        return str(self.file or self.url.difference_update_query(["password"]))

    def __enter__(self) -> "Database":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.engine.dispose()

    @property
    def file(self) -> Path | None:
        return Path(self.url.database or "") if self.url.get_backend_name() == "sqlite" else None

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._explained(), self.engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self._explained(), self._transaction() as connection:
            yield connection

    def write(self, work: Callable[[Connection], Result]) -> Result:
        """Do the work in one transaction, and again if a database server drops out or finds a deadlock."""
        deadline = time.monotonic() + PATIENCE
        with self._explained():
            while True:
                try:
                    with self._transaction() as connection:
                        return work(connection)
                except (OperationalError, InterfaceError):
                    if self.file or time.monotonic() > deadline:
                        raise
                    time.sleep(0.5)

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        with self.engine.begin() as connection:
            if self.file:
                # Otherwise its first write fails at once if another has written, whatever the timeout.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            cause = " ".join(str(error.orig).split())[:300].rstrip(".")
            raise StoreError(
                f"The database {self} failed: {cause}. Check WEBMINE_DATABASE and the disk, then run again."
            ) from error

    def _set_up(self, create: bool) -> None:
        with self.reading() as connection:
            found = migrations.version_of(connection)
            if not found and not create:
                raise NoDatabaseError(self)
            if self.file and not found:
                _use_wal(connection)
        if found != migrations.latest():
            with self.writing() as connection:
                if lock := _SETUP_LOCK.get(self.engine.name):
                    connection.exec_driver_sql(lock)
                migrations.migrate(connection)
            self.engine.dispose()  # MySQL's lock lasts as long as its connection


class NoDatabaseError(StoreError):
    def __init__(self, database: Database) -> None:
        super().__init__(f"Nothing has been crawled into {database} yet. Run: webmine crawl site -a url=URL")


def _parse(address: str) -> URL:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        url = None
    if not url or url.get_backend_name() not in ("sqlite", *_DRIVERS) or url.database in (None, "", ":memory:"):
        raise InputError(
            "WEBMINE_DATABASE is not a database URL. Write it like sqlite:///data/webmine.db or postgresql://user@host/name."
        )
    return url.set(drivername=_DRIVERS.get(url.drivername, url.drivername))


def _engine(url: URL) -> Engine:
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


def _use_wal(connection: Connection) -> None:
    # Two processes that start together can meet here, and SQLite does not wait for this lock.
    for tries_left in range(20, -1, -1):
        try:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            return
        except OperationalError:
            if not tries_left:
                raise
            time.sleep(0.05)


def to_json(value: Any) -> str:
    return msgspec.json.encode(value).decode()
