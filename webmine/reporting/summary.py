"""The summary at the end of a crawl."""

from webmine.console import complain, counted, print_facts, say
from webmine.crawl.scope import OUTSIDE
from webmine.passes.lifecycle import Result
from webmine.reporting import next_steps
from webmine.reporting.webhook import Event, failure
from webmine.store import Connection, changes, records, reports, runs
from webmine.store.database import Database
from webmine.workspace import Workspace

_STATES = {"complete": "done", "quota": "quota reached", "drift": "drifted"}
_CAUSES_NAMED = 8


def report(workspace: Workspace, database: Database, results: list[Result]) -> None:
    with database.reading() as connection:
        for result in results:
            _site(connection, result)
        fruitful = [result for result in results if result.run_id and not result.problem]
        if fruitful:
            _places(workspace, database, fruitful)
            next_steps.suggest(workspace, connection, fruitful)


def news(database: Database, results: list[Result]) -> list[Event]:
    """The same for the webhook. Of several processes that share a pass, only the one that finished it tells."""
    events = []
    with database.reading() as connection:
        for result in results:
            if result.concluded and result.run_id:
                run = runs.get(connection, result.run_id)
                counts = changes.counts(connection, run.id)
                events.append({"site": run.site, "state": run.outcome, "problem": run.problem, **counts})
            elif result.problem and not result.concluded_elsewhere:
                events.append(failure(result.site.name, result.problem))
    return events


def _site(connection: Connection, result: Result) -> None:
    if result.run_id:
        run = runs.get(connection, result.run_id)
        state = _STATES.get(run.outcome) or ("failed" if result.problem else "stopped")
        say("", f"{result.site.name}: {state}{', resumed from an earlier run' if run.resumed else ''}")
        print_facts(_facts(connection, run))
    if result.problem:
        complain(f"{result.site.name}: {result.problem}")


def _facts(connection: Connection, run: runs.Run) -> dict[str, list[str]]:
    kinds, unchanged = reports.kinds(connection, run.id), reports.successes(connection, run.id).unchanged
    content, index, files = (kinds.get(kind, 0) for kind in ("content", "index", "file"))
    pages = f"{content + index:,} ({content:,} content, {index:,} index), and {counted(files, 'file')}"
    failures, left_out = reports.failures(connection, run.id), run.left_out or {"reasons": {}, "prefixes": {}}
    news = changes.counts(connection, run.id)
    return {
        "Pages": [pages + (f"; {unchanged:,} unchanged" if unchanged else "")],
        "Records": [f"{count:,} in {name}" for name, count in records.counts(connection, run.site).items()],
        "Changes": [", ".join(f"{count:,} {kind}" for kind, count in news.items())] if any(news.values()) else [],
        "Failures": [
            f"{each.count:,} {each.cause}: {each.example}  {each.advice or ''}".rstrip()
            for each in failures[:_CAUSES_NAMED]
        ],
        "Notes": [f"{count:,} {advice}  {url}" for advice, count, url in reports.notes(connection, run.id)],
        "Left out": [f"{count:,} {reason}" for reason, count in left_out["reasons"].items()],
        "Not taken": [f"{count:,} under {prefix}" for prefix, count in left_out["prefixes"].items()]
        + (["To take one of these, add -a include=PART_OF_ITS_URL"] if OUTSIDE in left_out["reasons"] else []),
    }


def _places(workspace: Workspace, database: Database, results: list[Result]) -> None:
    say("", f"Database  {database}")
    for label, name in (("XML", "xml"), ("Archive", "warc"), ("Crawl log", "logs"), ("Mirror", "mirror")):
        if (workspace.data / name).exists() and (name != "mirror" or any(each.site.options.mirror for each in results)):
            say(f"{label:10}{workspace.data / name}")
