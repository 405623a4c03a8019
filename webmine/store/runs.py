"""Passes over a site: starting, resuming and ending them."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from sqlalchemy import Connection, func, select

from webmine.errors import WebmineError
from webmine.store import frontier, schema
from webmine.store.columns import now
from webmine.store.schema import runs, sites, workers
from webmine.store.statements import AnyRow, insert_new

KILLED = "The crawl was killed. The same command carries on from where it was."
STALE_AFTER = timedelta(hours=12)
PAST_MAX_PAGES, PAST_MAX_BYTES, PAST_MAX_TIME = QUOTAS = ("past max_pages", "past max_bytes", "past max_time")
Run = AnyRow


class BusyError(WebmineError):
    """Raised when another crawl has the site."""


@dataclass(frozen=True)
class Plan:
    site: str
    source: str
    seeds: list[str]
    rules_version: str
    team: str  # processes of one team share a pass


def begin(connection: Connection, plan: Plan) -> int:
    """Join the team's pass, resume the unfinished one, or start anew. Gives its id."""
    _add_site(connection, plan.site)
    connection.execute(select(sites.c.site).where(sites.c.site == plan.site).with_for_update())
    of_site = select(runs).where(runs.c.site == plan.site)
    if ours := connection.execute(of_site.where(runs.c.team == plan.team)).first():
        return int(ours.id)
    open_runs = connection.execute(of_site.where(runs.c.state != "finished")).all()
    for run in open_runs:
        _refuse_if_busy(connection, run)
    for run in open_runs:
        if run.source == plan.source and _resume(connection, run, plan):
            return int(run.id)
    return _start(connection, plan)


def _refuse_if_busy(connection: Connection, run: Run) -> None:
    if machine := connection.scalar(select(workers.c.machine).where(workers.c.team == run.team)):
        raise BusyError(
            f"The site is already being crawled, on {machine}. Wait for that crawl, or stop it with Ctrl-C."
        )


def _resume(connection: Connection, run: Run, plan: Plan) -> bool:
    rules_changed = run.rules_version != plan.rules_version
    if run.seeds != plan.seeds or (rules_changed and plan.source != "live"):
        end(connection, run.id, outcome="abandoned")
        return False
    if rules_changed:
        frontier.queue_again(connection, run.id, ("index", "content"))
    elif plan.source == "live" and now() - run.active_at > STALE_AFTER:
        frontier.queue_again(connection, run.id, ("index",))
    change(
        connection,
        run.id,
        team=plan.team,
        rules_version=plan.rules_version,
        active_at=now(),
        problem=None,
        resumed=True,
    )
    return True


def _start(connection: Connection, plan: Plan) -> int:
    earlier = select(runs.c.id).where(
        runs.c.site == plan.site, runs.c.source == plan.source, runs.c.state == "finished"
    )
    connection.execute(schema.frontier.delete().where(schema.frontier.c.run_id.in_(earlier)))
    row = vars(plan) | {
        "state": "fetching",
        "started_at": now(),
        "active_at": now(),
        "pages": 0,
        "bytes": 0,
        "joined": [],
    }
    key = connection.execute(runs.insert().values(row)).inserted_primary_key
    assert key
    return int(key[0])


def get(connection: Connection, run_id: int, *, lock: bool = False) -> Run:
    query = select(runs).where(runs.c.id == run_id)
    return connection.execute(query.with_for_update() if lock else query).one()


def change(connection: Connection, run_id: int, **columns: Any) -> None:
    connection.execute(runs.update().where(runs.c.id == run_id).values(columns))


def claim_finish(connection: Connection, run_id: int, worker: str) -> bool:
    claim = runs.update().where(runs.c.id == run_id, runs.c.state == "fetching")
    return bool(connection.execute(claim.values(state="finishing", finisher=worker)).rowcount)


def end(connection: Connection, run_id: int, **columns: Any) -> None:
    change(connection, run_id, state="finished", finished_at=now(), **columns)


def latest(connection: Connection, site: str | None = None, limit: int | None = None) -> list[Run]:
    query = select(runs).where(*([runs.c.site == site] if site else []))
    return list(connection.execute(query.order_by(runs.c.id.desc()).limit(limit)))


def recent(connection: Connection, site: str | None, limit: int) -> dict[str, list[Run]]:
    """Each site's last passes, the newest first."""
    rank = func.row_number().over(partition_by=runs.c.site, order_by=runs.c.id.desc()).label("place")
    ranked = select(runs.c.id, rank).where(*([runs.c.site == site] if site else [])).subquery()
    found = defaultdict(list)
    for run in connection.execute(
        select(runs).join(ranked, ranked.c.id == runs.c.id).where(ranked.c.place <= limit).order_by(runs.c.id.desc())
    ):
        found[run.site].append(run)
    return found


def unfinished(connection: Connection) -> list[Run]:
    return list(connection.execute(select(runs).where(runs.c.state != "finished")))


def note_killed(connection: Connection, team: str) -> None:
    """A worker has died. If it was the last of its team, nobody is left to finish their passes."""
    if not connection.scalar(select(workers.c.id).where(workers.c.team == team).limit(1)):
        connection.execute(runs.update().where(runs.c.team == team, runs.c.state != "finished").values(problem=KILLED))


def record_failure(connection: Connection, site: str, source: str, problem: str) -> None:
    """For a job that could not even start."""
    _add_site(connection, site)
    row = {"site": site, "source": source, "seeds": [], "started_at": now(), "active_at": now(), "finished_at": now()}
    connection.execute(runs.insert().values(row | {"state": "finished", "outcome": "failed", "problem": problem}))


def _add_site(connection: Connection, site: str) -> None:
    insert_new(connection, sites, [{"site": site, "is_demo": False}])
