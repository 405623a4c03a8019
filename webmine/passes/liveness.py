"""Tell living workers from dead ones."""

import socket
from datetime import timedelta
from pathlib import Path

from filelock import FileLock, Timeout

from webmine.store import Connection, workers
from webmine.store.columns import now
from webmine.store.statements import AnyRow

DEAD_AFTER = timedelta(seconds=45)  # of silence, for a process on another machine


def place(data: Path) -> tuple[str, str]:
    return socket.gethostname(), str(data.resolve())


def lock_of(data: Path, worker: str) -> FileLock:
    """A worker holds its lock for life. The system frees it the moment that the process dies, however it dies."""
    (data / "locks").mkdir(parents=True, exist_ok=True)
    return FileLock(data / "locks" / worker, thread_local=False)


def is_dead(data: Path, worker: AnyRow) -> bool:
    if (worker.machine, worker.folder) != place(data):
        return bool(now() - worker.seen_at > DEAD_AFTER)
    try:
        with lock_of(data, worker.id).acquire(blocking=False):
            return True
    except (Timeout, PermissionError):
        return False


def living_teams(connection: Connection, data: Path) -> set[str]:
    return {worker.team for worker in workers.everyone(connection) if not is_dead(data, worker)}
