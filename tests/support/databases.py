"""Throwaway PostgreSQL and MariaDB servers on loopback. Each test process starts its own, when first asked.

`database_url` runs a test on all three databases, `server_url` on the two servers, and `postgresql_url` on one. Each
gives the URL of a new, empty database.
"""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from importlib import import_module
from importlib.util import find_spec
from itertools import count
from pathlib import Path

import pytest

SERVERS = ("postgresql", "mariadb")


class MissingError(Exception):
    """Raised when a server or its driver is not installed."""


class Server:
    """Has `start` and `stop`, for tests of a database that drops out."""

    def __init__(self):
        if not find_spec(self.driver):
            raise MissingError(f"the Python package {self.driver} is not installed")
        self.programs = [self._find(name) for name in self.program_names]
        # Neither server runs as root, and no other user can enter pytest's own folders.
        self._as = {"user": "nobody"} if hasattr(os, "geteuid") and os.geteuid() == 0 else {}
        self.folder = Path(tempfile.mkdtemp(prefix="webmine-db-"))
        if self._as:
            shutil.chown(self.folder, "nobody")
        self._numbers, self._process, self.port = count(), None, _free_port()

    def install(self):
        done = subprocess.run(self.installer(), cwd=self.folder, capture_output=True, text=True, **self._as)
        assert not done.returncode, done.stdout + done.stderr

    def start(self):
        log = self.folder / "log"
        with log.open("a") as file:
            self._process = subprocess.Popen(self.command(), cwd=self.folder, stdout=file, stderr=file, **self._as)
        deadline = time.monotonic() + 120
        while not self._answers():
            assert self._process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.05)

    def stop(self):
        if self._process:
            self._process.send_signal(self.stop_signal)
            self._process.wait()

    def new_database(self):
        name = f"test{next(self._numbers)}"
        with closing(self.connect(import_module(self.driver))) as connection:
            connection.cursor().execute(f"CREATE DATABASE {name}")
        return f"{self.scheme}://root@127.0.0.1:{self.port}/{name}"

    def _answers(self):
        driver = import_module(self.driver)
        try:
            self.connect(driver).close()
        except driver.OperationalError:
            return False
        return True

    def _find(self, name):
        folders = [*os.get_exec_path(), "/usr/sbin", *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)]
        if path := shutil.which(name, path=os.pathsep.join(map(str, folders))):
            return path
        raise MissingError(f"{name} is not installed (Debian package {self.package})")


class Postgresql(Server):
    scheme, driver, package, program_names = "postgresql", "psycopg", "postgresql", ("initdb", "postgres")
    stop_signal = signal.SIGINT

    def installer(self):
        return [self.programs[0], *"-D data -U root -A trust -E UTF8 --no-locale --no-sync".split()]

    def command(self):
        return [self.programs[1], "-k", "", *f"-D data -h 127.0.0.1 -p {self.port} -F".split()]

    def connect(self, driver):
        return driver.connect(host="127.0.0.1", port=self.port, user="root", dbname="postgres", autocommit=True)


class Mariadb(Server):
    scheme, driver, package, program_names = "mariadb", "pymysql", "mariadb-server", ("mariadb-install-db", "mariadbd")
    stop_signal = signal.SIGTERM

    def installer(self):
        return [self.programs[0], *self._options(), "--auth-root-authentication-method=normal", "--skip-test-db"]

    def command(self):
        place = ["--bind-address=127.0.0.1", f"--port={self.port}", f"--socket={self.folder / 'socket'}"]
        return [self.programs[1], *self._options(), *place, "--innodb-flush-log-at-trx-commit=0", "--debug-no-sync"]

    def connect(self, driver):
        return driver.connect(host="127.0.0.1", port=self.port, user="root")

    def _options(self):
        return ["--no-defaults", f"--datadir={self.folder / 'data'}", f"--tmpdir={self.folder}"]


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running(name):
    server = {"postgresql": Postgresql, "mariadb": Mariadb}[name]()
    try:
        server.install()
        server.start()
        yield server
    finally:
        server.stop()
        shutil.rmtree(server.folder)


def _served(name):
    try:
        with running(name) as server:
            yield server
    except MissingError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))


@pytest.fixture(scope="session")
def postgresql():
    yield from _served("postgresql")


@pytest.fixture(scope="session")
def mariadb():
    yield from _served("mariadb")


@pytest.fixture(params=SERVERS)
def server(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def server_url(server):
    return server.new_database()


@pytest.fixture
def postgresql_url(postgresql):
    return postgresql.new_database()


@pytest.fixture(params=["sqlite", *SERVERS])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'data' / 'webmine.db'}"
    return request.getfixturevalue(request.param).new_database()
