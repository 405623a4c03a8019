"""Open the database, and read and write it in transactions."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError, InterfaceError, OperationalError

from webmine.errors import StoreError
from webmine.store import migrations
from webmine.store.engines import PATIENCE, engine_for, parse_url, use_wal

Result = TypeVar("Result")

_SETUP_LOCK = {"postgresql": "SELECT pg_advisory_xact_lock(20270102)", "mysql": "SELECT GET_LOCK('webmine', 60)"}


class Database:
    def __init__(self, address: str, *, create: bool = False) -> None:
        self.url = parse_url(address)
        if self.file and create:
            self.file.parent.mkdir(parents=True, exist_ok=True)
        elif self.file and not self.file.exists():
            raise NoDatabaseError(self)
        self.engine = engine_for(self.url)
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
                use_wal(connection)
        if found != migrations.latest():
            with self.writing() as connection:
                if lock := _SETUP_LOCK.get(self.engine.name):
                    connection.exec_driver_sql(lock)
                migrations.migrate(connection)
            self.engine.dispose()  # MySQL's lock lasts as long as its connection


class NoDatabaseError(StoreError):
    def __init__(self, database: Database) -> None:
        super().__init__(f"Nothing has been crawled into {database} yet. Run: webmine crawl site -a url=URL")
