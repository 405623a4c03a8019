import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import Column, Integer, inspect

from webmine.errors import StoreError
from webmine.store import migrations
from webmine.store.database import Database


@pytest.fixture
def address(tmp_path):
    Database(address := f"sqlite:///{tmp_path / 'webmine.db'}", create=True).close()
    return address


def test_each_step_runs_once_and_keeps_the_rows(address, monkeypatch):
    with Database(address) as database, database.writing() as connection:
        connection.exec_driver_sql("INSERT INTO pages (id, title) VALUES (1, 'kept')")
    monkeypatch.setattr(
        migrations, "STEPS", [lambda operations: operations.add_column("pages", Column("extra", Integer))]
    )
    for _ in range(2):
        with Database(address) as database, database.reading() as connection:
            assert connection.exec_driver_sql("SELECT title, extra FROM pages").all() == [("kept", None)]
            assert migrations.version_of(connection) == 2


def test_a_failed_step_changes_nothing(address, monkeypatch):
    def step(operations):
        operations.add_column("pages", Column("extra", Integer))
        operations.execute("SELECT no_such_column")

    with monkeypatch.context() as patch, pytest.raises(StoreError):
        patch.setattr(migrations, "STEPS", [step])
        Database(address)
    with Database(address) as database:
        assert "extra" not in {column["name"] for column in inspect(database.engine).get_columns("pages")}


def test_a_newer_database_is_refused_untouched(address, tmp_path):
    with Database(address) as database, database.writing() as connection:
        connection.exec_driver_sql("UPDATE webmine_version SET version = 99")
    before = (tmp_path / "webmine.db").read_bytes()
    with pytest.raises(StoreError, match="Upgrade webmine"):
        Database(address, create=True)
    assert (tmp_path / "webmine.db").read_bytes() == before


def test_another_programs_tables_are_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "theirs.db")) as theirs:
        theirs.execute("CREATE TABLE pages (x)")
    with pytest.raises(StoreError, match="'pages' that is not webmine's"):
        Database(f"sqlite:///{tmp_path / 'theirs.db'}", create=True)


def outline(database):
    found = inspect(database.engine)
    return {
        table: (
            {(each["name"], str(each["type"])) for each in found.get_columns(table)},
            [(each["name"], each["column_names"]) for each in found.get_indexes(table)],
        )
        for table in found.get_table_names()
    }


@pytest.mark.parametrize("dump", sorted(Path(__file__).with_name("released").glob("*.sql")), ids=lambda path: path.stem)
def test_a_released_database_migrates_to_todays_schema(dump, address, tmp_path):
    """This fails for a change to the schema that has no step. Add a dump for each version that is released."""
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript(dump.read_text("utf-8"))
    with Database(f"sqlite:///{tmp_path / 'old.db'}") as database, database.reading() as connection:
        with Database(address) as fresh:
            assert outline(database) == outline(fresh)
        assert connection.exec_driver_sql("SELECT title, salary_max FROM jobs").all() == [("面包师", 12000)]
