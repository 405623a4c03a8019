"""This process as the database knows it, and the clearing up after processes that have died."""

from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from webmine.archive.warc import cut_back
from webmine.crawl.politeness import Pace
from webmine.passes.liveness import is_dead, lock_of, place
from webmine.store import Connection, runs, workers
from webmine.store.database import Database
from webmine.workspace import Workspace

HEARTBEAT = 2.0


class Worker:
    def __init__(self, workspace: Workspace, team: str | None = None) -> None:
        self.workspace = workspace
        self.id = uuid4().hex[:12]
        self.team = team or self.id
        self.paces: defaultdict[str, Pace] = defaultdict(Pace)
        self.claims: Counter[str] = Counter()  # hosts held, and for how many sites
        self.database = Database(workspace.database, create=True)
        self._lock = lock_of(workspace.data, self.id)
        self._lock.acquire()
        self.database.write(lambda connection: workers.enrol(connection, self.id, self.team, *place(workspace.data)))
        self._bury_the_dead()

    def beat(self) -> None:
        self.database.write(lambda connection: workers.beat(connection, self.id))
        self._bury_the_dead()

    def close(self) -> None:
        try:
            self.database.write(lambda connection: self._retire(connection, self.id))
        finally:
            self._lock.release()
            self._remove_lock(self.id)
            self.database.close()

    def _bury_the_dead(self) -> None:
        with self.database.reading() as connection:
            others = [row for row in workers.everyone(connection) if row.id != self.id]
        for other in others:
            if is_dead(self.workspace.data, other):
                self._bury(other.id, other.team)

    def _bury(self, worker: str, team: str) -> None:
        def bury(connection: Connection) -> None:
            if self._retire(connection, worker):
                runs.note_killed(connection, team)

        self.database.write(bury)
        self._remove_lock(worker)

    def _retire(self, connection: Connection, worker: str) -> bool:
        if dismissed := workers.dismiss(connection, worker):
            for name, length in workers.warcs_of(connection, worker):
                cut_back(self.workspace.data / name, length)
            workers.release_all(connection, worker)
        return dismissed

    def _remove_lock(self, worker: str) -> None:
        with suppress(OSError):
            Path(lock_of(self.workspace.data, worker).lock_file).unlink()
