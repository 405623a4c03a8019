"""What to try after a crawl."""

from webmine.console import print_table, say
from webmine.passes.lifecycle import Result
from webmine.store import Connection, records, runs
from webmine.workspace import Workspace

_GLANCED_PAGES = 12
_SITES_GLANCED_AT = 5


def suggest(workspace: Workspace, connection: Connection, results: list[Result]) -> None:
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
    from webmine.teaching.overview import glance

    if is_first and (lines := glance(Library(workspace, name).sample(_GLANCED_PAGES))):
        say("", f"{name} has no rules yet. It could give", *(f"  {line}" for line in lines))
    say(
        "",
        f"To get records from {name}",
        f"  webmine discover --site {name}",
        f"  webmine learn NAME --site {name} --page URL field=value ...",
    )


def _show_demo(connection: Connection, site: str) -> None:
    fields = ("title", "company", "city", "salary")
    rows = next(records.current(connection, site, "jobs"), [])[:6]
    say()
    print_table(fields, ([row.shown.get(name) for name in fields] for row in rows))
    say("", "That was the demo. Try next")
    say('  webmine query "SELECT city, count(*), avg(salary_min) FROM jobs GROUP BY city"')
    say("  webmine crawl site -a url=https://example.org/jobs/    # your own site, which replaces the demo")
