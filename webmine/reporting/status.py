"""The state of each site, from its passes and its schedule."""

from dataclasses import asdict
from datetime import datetime
from typing import Any

from webmine.console import print_table, say
from webmine.passes.liveness import living_teams
from webmine.scheduling.timetable import Timetable
from webmine.store import Connection, reports, runs, sites, workers
from webmine.store.columns import now
from webmine.store.database import Database
from webmine.store.runs import KILLED, Run
from webmine.workspace import Workspace

Status = dict[str, Any]
_RUNS_SHOWN = 10
_ROWS_SHOWN = 20
_TALLIES = {"hosts": "host", "types": "content_type", "codes": "status"}


def gather(
    database: Database, site: str | None, workspace: Workspace | None = None, *, detailed: bool = True
) -> list[Status]:
    """Without the workspace, a crawl that was killed still counts as running, and nothing is overdue."""
    names = sites.chosen(database, site)
    with database.reading() as connection:
        enrolled = {worker.team for worker in workers.everyone(connection)}
        living = living_teams(connection, workspace.data) if workspace else enrolled
        states = dict.fromkeys(enrolled, "failed") | dict.fromkeys(living, "running")
        histories, counts = runs.recent(connection, site, _RUNS_SHOWN), reports.totals(connection, site)
        found = {name: _overview(name, histories.get(name, []), states) | counts.get(name, {}) for name in names}
        for name, status in found.items():
            if status["runs"] and (detailed or len(found) == 1):
                status |= _details(connection, histories[name][0])
    if workspace:
        _add_schedules(found, Timetable(workspace, now()), histories, only=site)
    return list(found.values())


def _overview(site: str, history: list[Run], states: dict[str, str]) -> Status:
    # A replay that works does not make up for a crawl that failed.
    last_crawl = next((run for run in history if run.source == "live"), None)
    telling = last_crawl if last_crawl and _state(last_crawl, states) == "failed" else next(iter(history), None)
    state = _state(telling, states) if telling else "never crawled"
    return {
        "site": site,
        "state": state,
        "problem": telling and (telling.problem or (KILLED if state == "failed" else None)),
        "urls": 0,
        "failed": 0,
        "queued": 0,
        "records": {},
        "runs": [_run(run, states) for run in history],
    }


def _run(run: Run, states: dict[str, str]) -> dict[str, Any]:
    return {"id": run.id, "source": run.source, "state": _state(run, states)} | {
        name: getattr(run, name) for name in ("started_at", "finished_at", "bytes")
    }


def _state(run: Run, states: dict[str, str]) -> str:
    return str(run.outcome or states.get(run.team, "failed" if run.problem else "interrupted"))


def _details(connection: Connection, last: Run) -> Status:
    tallies = {
        name: [
            {column: value, "urls": count, "bytes": size}
            for value, count, size in reports.tally(connection, last.id, column)
        ]
        for name, column in _TALLIES.items()
    }
    failures = [asdict(failure) for failure in reports.failures(connection, last.id)]
    return tallies | {"failures": failures, "left_out": (last.left_out or {}).get("reasons", {})}


def _add_schedules(
    found: dict[str, Status], timetable: Timetable, histories: dict[str, list[Run]], only: str | None
) -> None:
    problems = {site: ("failed", problem) for site, problem in timetable.problems.items()}
    for slot in timetable.slots:
        crawls = [run.active_at for run in histories.get(slot.site, []) if run.source == "live"]
        if slot.is_overdue(max(crawls, default=None), now()):
            problems[slot.site] = (
                "overdue",
                f"Its schedule, {slot.line}, has passed with no crawl. Check `schedule` and scrapyd.",
            )
    for site, (state, problem) in problems.items():
        if only in (None, site) and not (status := found.setdefault(site, _overview(site, [], {})))["problem"]:
            status |= {"state": state, "problem": problem}


def show(statuses: list[Status]) -> None:
    print_table(("site", "state", "last run (UTC)", "urls", "queued", "failed", "records"), map(_line, statuses))
    for each in statuses:
        if each["problem"]:
            say("", f"{each['site']}: {each['problem']}")
    if len(statuses) == 1:
        _show_details(statuses[0])
    elif statuses:
        say("", "Add --site SITE for its runs, hosts, types, codes and failures.")


def _line(status: Status) -> tuple[Any, ...]:
    started = _cell(status["runs"][0]["started_at"]) if status["runs"] else None
    counts = (status[name] for name in ("urls", "queued", "failed"))
    return status["site"], status["state"], started, *counts, sum(status["records"].values())


def _show_details(status: Status) -> None:
    left_out = [{"reason": reason, "urls": count} for reason, count in status.get("left_out", {}).items()]
    tables = {name: status.get(name) for name in ("runs", *_TALLIES, "failures")} | {"left out": left_out}
    for name, rows in tables.items():
        if rows:
            say()
            print_table(
                list(rows[0]), (list(map(_cell, row.values())) for row in rows[:_ROWS_SHOWN]), name.capitalize()
            )


def _cell(value: Any) -> Any:
    return f"{value:%Y-%m-%d %H:%M:%S}" if isinstance(value, datetime) else value
