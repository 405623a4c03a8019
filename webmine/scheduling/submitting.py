"""Submit what is due to scrapyd."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from uuid import uuid4

from filelock import FileLock

from webmine.scheduling.nodes import Node, NodeError, job_id
from webmine.scheduling.timetable import Slot, Timetable
from webmine.store import runs
from webmine.store.database import Database, NoDatabaseError
from webmine.workspace import Workspace


@dataclass
class Round:
    """What one look at the timetable did."""

    submitted: list[dict[str, str | None]] = field(default_factory=list)
    waiting: list[str] = field(default_factory=list)  # due, but their last crawl is still going
    problems: list[str] = field(default_factory=list)
    upcoming: list[Slot] = field(default_factory=list)


def submit_due(workspace: Workspace, nodes: list[Node]) -> Round:
    workspace.data.mkdir(parents=True, exist_ok=True)
    with FileLock(workspace.data / "schedule.lock"):
        now = datetime.now(UTC)
        timetable, done = Timetable(workspace, now), Round()
        if due := [slot.site for slot in timetable.slots if slot.next_at <= now]:
            _submit_each(workspace, nodes, due, timetable, done)
        timetable.save()
    listed = look(workspace)
    done.upcoming, done.problems = listed.upcoming, listed.problems + done.problems
    return done


def look(workspace: Workspace) -> Round:
    timetable = Timetable(workspace, datetime.now(UTC))
    return Round(
        problems=list(timetable.problems.values()), upcoming=sorted(timetable.slots, key=lambda slot: slot.next_at)
    )


def launch(nodes: list[Node], spider: str, arguments: dict[str, str], done: Round) -> bool:
    """Start one job on each node, as a team that shares its passes. False if none took it."""
    team, site, before = uuid4().hex[:12], arguments.get("site"), len(done.submitted)
    for node in nodes:
        try:
            job = node.submit(spider, arguments | {"_team": team, "jobid": job_id(site, team)})
            done.submitted.append({"site": site, "target": node.name, "job": job})
        except NodeError as error:
            done.problems.append(str(error))
    return len(done.submitted) > before


def _submit_each(workspace: Workspace, nodes: list[Node], due: list[str], timetable: Timetable, done: Round) -> None:
    busy, reachable = set[str | None](_being_crawled(workspace)), []
    for node in nodes:
        try:
            busy |= node.busy_sites()
            reachable.append(node)
        except NodeError as error:
            done.problems.append(str(error))
    # Only a database server can be shared. On SQLite, every further node would crawl the whole site again.
    team = reachable[:1] if workspace.database.startswith("sqlite") else reachable
    for site in due:
        if site in busy:
            done.waiting.append(site)
        elif launch(team, "site", {"site": site}, done):
            timetable.mark(site, datetime.now(UTC))
            timetable.save()


def _being_crawled(workspace: Workspace) -> set[str]:
    from webmine.passes.liveness import living_teams

    try:
        with Database(workspace.database) as database, database.reading() as connection:
            teams = living_teams(connection, workspace.data)
            return {run.site for run in runs.unfinished(connection) if run.team in teams}
    except NoDatabaseError:
        return set()
