"""This process as the database knows it, and the clearing up after processes that have died."""

import socket
from collections import Counter
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Any
from uuid import uuid4

from filelock import FileLock, Timeout

from webmine.archive.warc import cut_back
from webmine.crawl.politeness import Pace
from webmine.store import workers
from webmine.store.columns import now
from webmine.store.database import Database
from webmine.workspace import Workspace

HEARTBEAT = 2.0
DEAD_AFTER = timedelta(seconds=90)  # of silence, for a process on another machine


class Worker:
    def __init__(self, workspace: Workspace, team: str | None = None) -> None:
        self.workspace = workspace
        self.id = uuid4().hex[:12]
        self.team = team or self.id
        self.paces: dict[str, Pace] = {}
        self.claims: Counter[str] = Counter()  # hosts held, and for how many sites
        self._place = (socket.gethostname(), str(workspace.data.resolve()))
        self.database = Database(workspace.database, create=True)
        # The system frees this lock the moment that the process dies, however it dies.
        self._lock = self._lock_of(self.id)
        self._lock.acquire()
        self.database.write(lambda connection: workers.enrol(connection, self.id, self.team, *self._place))
        self.bury_the_dead()

    def beat(self) -> None:
        self.database.write(lambda connection: workers.beat(connection, self.id))
        self.bury_the_dead()

    def bury_the_dead(self) -> None:
        with self.database.reading() as connection:
            others = [row for row in workers.everyone(connection) if row.id != self.id]
        for other in filter(self._is_dead, others):
            self._retire(other.id)

    def close(self) -> None:
        try:
            self._lock.release()
            self._retire(self.id)
        finally:
            self.database.close()

    def _is_dead(self, other: Any) -> bool:
        if (other.machine, other.folder) != self._place:
            return bool(now() - other.seen_at > DEAD_AFTER)
        try:
            with self._lock_of(other.id).acquire(blocking=False):
                return True
        except Timeout:
            return False

    def _retire(self, worker: str) -> None:
        def retire(connection: Any) -> None:
            if workers.dismiss(connection, worker):
                for name, length in workers.warcs_of(connection, worker):
                    cut_back(self.workspace.data / name, length)
                workers.release_all(connection, worker)

        self.database.write(retire)
        with suppress(OSError):
            self._lock_path(worker).unlink()

    def _lock_path(self, worker: str) -> Path:
        return self.workspace.data / "locks" / worker

    def _lock_of(self, worker: str) -> FileLock:
        self._lock_path(worker).parent.mkdir(parents=True, exist_ok=True)
        return FileLock(self._lock_path(worker), thread_local=False)
