import pytest

from tests.support.databases import database_url, mariadb, postgresql, server, server_url  # noqa: F401
from webmine.store.database import Database


@pytest.fixture
def anywhere(project, database_url):  # noqa: F811
    """A project on each of the three databases."""
    project.env["WEBMINE_DATABASE"] = database_url
    return project


@pytest.fixture
def database(database_url):  # noqa: F811
    with Database(database_url, create=True) as opened:
        yield opened


@pytest.fixture
def local(project):
    """The project's own SQLite database."""
    with Database(f"sqlite:///{project.data / 'webmine.db'}", create=True) as opened:
        yield opened
