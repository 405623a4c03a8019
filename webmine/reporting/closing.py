"""The summary at the end of a crawl."""

from typing import Any

from webmine.console import complain, counted, print_table, say
from webmine.crawl.scope import OUTSIDE
from webmine.passes.job import Result
from webmine.store import changes, records, reports, runs
from webmine.store.database import Database
from webmine.workspace import Workspace

_STATES = {"complete": "done", "quota": "quota reached", "drift": "drifted"}
_CAUSES_NAMED = 8
_GLANCED_PAGES = 12
_SITES_GLANCED_AT = 5


def report(workspace: Workspace, database: Database, results: list[Result]) -> None:
    with database.reading() as connection:
        for result in results:
            _site(connection, result)
        fruitful = [result for result in results if result.run_id and not result.problem]
        if fruitful:
            _places(workspace, database, fruitful)
            _next_steps(workspace, connection, fruitful)


def _site(connection: Any, result: Result) -> None:
    if result.run_id:
        run = runs.get(connection, result.run_id)
        state = _STATES.get(run.outcome) or ("failed" if result.problem else "stopped")
        say("", f"{result.site.name}: {state}{', resumed from an earlier run' if result.resumed else ''}")
        for label, lines in _facts(connection, run).items():
            for number, line in enumerate(lines):
                say(f"  {'' if number else label:11}{line}")
    if result.problem:
        complain(f"{result.site.name}: {result.problem}")


def _facts(connection: Any, run: Any) -> dict[str, list[str]]:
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


def _next_steps(workspace: Workspace, connection: Any, results: list[Result]) -> None:
    if any(result.stopped for result in results):
        say("", "The same command carries on from here.")
        return
    if results[0].site.is_demo:
        _show_demo(connection, results[0].site.name)
        return
    for result in [each for each in results if not each.site.templates][:_SITES_GLANCED_AT]:
        _glance(workspace, result.site.name, is_first=len(runs.latest(connection, result.site.name, 2)) == 1)
    table = next((template.name for result in results for template in result.site.templates), None)
    what = f"* FROM {table}" if table else "title, summary FROM pages WHERE kind = 'content'"
    say("", "Try next", f'  webmine query "SELECT {what} LIMIT 5"')


def _glance(workspace: Workspace, name: str, is_first: bool) -> None:
    """Say what could be extracted from a site that has no rules yet."""
    from webmine.library import Library
    from webmine.teaching import glance

    if is_first and (lines := glance(Library(workspace, name).sample(_GLANCED_PAGES))):
        say("", f"{name} has no rules yet. It could give", *(f"  {line}" for line in lines))
    say(
        "",
        f"To get records from {name}",
        f"  webmine discover --site {name}",
        f"  webmine learn NAME --site {name} --page URL field=value ...",
    )


def _show_demo(connection: Any, site: str) -> None:
    fields = ("title", "company", "city", "salary")
    rows = next(records.current(connection, site, "jobs"), [])[:6]
    say()
    print_table(fields, ([row.shown.get(name) for name in fields] for row in rows))
    say("", "That was the demo. Try next")
    say('  webmine query "SELECT city, count(*), avg(salary_min) FROM jobs GROUP BY city"')
    say("  webmine crawl site -a url=https://example.org/jobs/    # your own site, which replaces the demo")
