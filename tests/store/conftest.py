import pytest

from tests.store.warm import WarmProject
from webmine.store.database import Database


@pytest.fixture
def project(tmp_path):
    return WarmProject(tmp_path)


@pytest.fixture
def anywhere(project, database_url):
    """A project on each of the three databases."""
    project.env["WEBMINE_DATABASE"] = database_url
    return project


@pytest.fixture
def database(database_url):
    with Database(database_url, create=True) as opened:
        yield opened


@pytest.fixture
def local(project):
    """The project's own SQLite database."""
    with Database(f"sqlite:///{project.data / 'webmine.db'}", create=True) as opened:
        yield opened
