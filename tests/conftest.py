import pytest

from tests.support.databases import database_url, mariadb, postgresql, postgresql_url, server, server_url  # noqa: F401
from tests.support.project import Project
from tests.support.web import Web


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture
def serve():
    servers = []

    def start(*arguments, **options):
        servers.append(Web(*arguments, **options))
        return servers[-1]

    yield start
    for each in servers:
        each.close()
