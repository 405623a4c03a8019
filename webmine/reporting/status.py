"""The state of each site, from its passes."""

from dataclasses import asdict
from typing import Any

from webmine.console import print_table, say
from webmine.store import frontier, records, reports, runs, sites, workers
from webmine.store.database import Database
from webmine.store.frontier import State

Status = dict[str, Any]
_RUNS_SHOWN = 10
_TALLIES = {"hosts": "host", "types": "content_type", "codes": "status"}


def gather(database: Database, site: str | None) -> list[Status]:
    names = sites.chosen(database, site)
    with database.reading() as connection:
        teams = {worker.team for worker in workers.everyone(connection)}
        return [
            _of_site(connection, name, history, teams)
            for name in names
            if (history := runs.latest(connection, name, _RUNS_SHOWN))
        ]


def _of_site(connection: Any, site: str, history: list[Any], teams: set[str]) -> Status:
    last = history[0]
    tallies = {
        name: [
            {column: value, "urls": count, "bytes": size}
            for value, count, size in reports.tally(connection, last.id, column)
        ]
        for name, column in _TALLIES.items()
    }
    return {
        "site": site,
        "state": _state(last, teams),
        "problem": last.problem,
        "urls": sum(each["urls"] for each in tallies["codes"]),
        "queued": frontier.count(connection, last.id, State.QUEUED, State.LEASED),
        "records": records.counts(connection, site),
        "runs": [
            {
                "id": run.id,
                "source": run.source,
                "state": _state(run, teams),
                "started_at": run.started_at,
                "finished_at": run.finished_at,
                "bytes": run.bytes,
            }
            for run in history
        ],
        **tallies,
        "failures": [asdict(failure) for failure in reports.failures(connection, last.id)],
        "left_out": (last.left_out or {}).get("reasons", {}),
    }


def _state(run: Any, teams: set[str]) -> str:
    return str(run.outcome or ("running" if run.team in teams else "interrupted"))


def show(statuses: list[Status]) -> None:
    rows = [
        (
            each["site"],
            each["state"],
            _time(each["runs"][0]["started_at"]),
            each["urls"],
            each["queued"],
            sum(failure["count"] for failure in each["failures"]),
            sum(each["records"].values()),
        )
        for each in statuses
    ]
    print_table(("site", "state", "last run (UTC)", "urls", "queued", "failed", "records"), rows)
    for each in statuses:
        if each["problem"]:
            say("", f"{each['site']}: {each['problem']}")
    if len(statuses) == 1:
        _show_details(statuses[0])
    elif statuses:
        say("", "Add --site SITE for its runs, hosts, types, codes and failures.")


def _show_details(status: Status) -> None:
    left_out = [{"reason": reason, "urls": count} for reason, count in status["left_out"].items()]
    for name, rows in (*((name, status[name]) for name in ("runs", *_TALLIES, "failures")), ("left out", left_out)):
        if rows:
            say()
            print_table(
                list(rows[0]), ([_time(value) for value in row.values()] for row in rows[:20]), title=name.capitalize()
            )


def _time(value: Any) -> Any:
    return f"{value:%Y-%m-%d %H:%M:%S}" if hasattr(value, "tzinfo") else value
