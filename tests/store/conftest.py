import pytest

from tests.support.databases import database_url, mariadb, postgresql, server, server_url  # noqa: F401


@pytest.fixture
def anywhere(project, database_url):  # noqa: F811
    """A project on each of the three databases."""
    project.env["WEBMINE_DATABASE"] = database_url
    return project
