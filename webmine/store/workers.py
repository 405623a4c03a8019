"""The processes at work on the database, and what each holds: hosts and open WARC files."""

from datetime import datetime, timedelta

from sqlalchemy import Connection, func, select

from webmine.errors import StoreError
from webmine.store import frontier
from webmine.store.columns import now
from webmine.store.schema import hosts, open_warcs, runs, workers
from webmine.store.statements import AnyRow, insert_new, update
from webmine.urls import hash64

_UNWANTED_AFTER = timedelta(seconds=2)


def enrol(connection: Connection, worker: str, team: str, machine: str, folder: str) -> None:
    insert_new(
        connection, workers, [{"id": worker, "team": team, "machine": machine, "folder": folder, "seen_at": now()}]
    )


def beat(connection: Connection, worker: str) -> None:
    if not connection.execute(workers.update().where(workers.c.id == worker).values(seen_at=now())).rowcount:
        raise StoreError("This process was silent for so long that others took over its work. Run the command again.")


def everyone(connection: Connection) -> list[AnyRow]:
    return list(connection.execute(select(workers)))


def team_size(connection: Connection, team: str) -> int:
    return connection.scalar(select(func.count()).where(workers.c.team == team)) or 0


def warcs_of(connection: Connection, worker: str) -> list[AnyRow]:
    return list(connection.execute(select(open_warcs.c.name, open_warcs.c.length).where(open_warcs.c.worker == worker)))


def register_warc(connection: Connection, worker: str, name: str) -> None:
    insert_new(connection, open_warcs, [{"id": hash64(name), "name": name, "worker": worker, "length": 0}])


def commit_warcs(connection: Connection, lengths: dict[str, int]) -> None:
    update(connection, open_warcs, "id", [{"id": hash64(name), "length": length} for name, length in lengths.items()])


def dismiss(connection: Connection, worker: str) -> bool:
    """Strike a worker off, so that it can commit no more. False if someone else already has."""
    return bool(connection.execute(workers.delete().where(workers.c.id == worker)).rowcount)


def release_all(connection: Connection, worker: str) -> None:
    frontier.release(connection, worker)
    connection.execute(
        runs.update().where(runs.c.state == "finishing", runs.c.finisher == worker).values(state="fetching")
    )
    connection.execute(hosts.update().where(hosts.c.worker == worker).values(worker=None, free_at=None))
    connection.execute(open_warcs.delete().where(open_warcs.c.worker == worker))


def claim_host(connection: Connection, host: str, worker: str, team: str, delay: float) -> float | None:
    """Become the only process that talks to a host. Gives the seconds to wait first, or None if it is another's."""
    insert_new(connection, hosts, [{"host": host, "worker": None, "free_at": now()}])
    holder, free_at = connection.execute(
        select(hosts.c.worker, hosts.c.free_at).where(hosts.c.host == host).with_for_update()
    ).one()
    if holder is not None:
        return 0.0 if holder == worker else None
    if free_at and now() - free_at < _UNWANTED_AFTER and _has_its_share(connection, worker, team):
        return None
    connection.execute(hosts.update().where(hosts.c.host == host).values(worker=worker))
    # With no time, the last holder was stopped, perhaps just after a request.
    return (free_at - now()).total_seconds() if free_at else delay


def release_host(connection: Connection, host: str, worker: str, free_at: datetime) -> None:
    connection.execute(
        hosts.update().where(hosts.c.host == host, hosts.c.worker == worker).values(worker=None, free_at=free_at)
    )


def _has_its_share(connection: Connection, worker: str, team: str) -> bool:
    query = select(workers.c.id, func.count(hosts.c.host)).outerjoin(hosts, hosts.c.worker == workers.c.id)
    held: dict[str, int] = {
        row[0]: row[1] for row in connection.execute(query.where(workers.c.team == team).group_by(workers.c.id))
    }
    return held.get(worker, 0) > min(held.values(), default=0)
