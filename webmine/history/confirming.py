"""The user's word that what is held as drift is true."""

from webmine.errors import InputError
from webmine.export.xml import export_xml
from webmine.history.health import drift_problem
from webmine.history.reach import outcome_of
from webmine.history.settling import settle
from webmine.library import Library
from webmine.sites import Site
from webmine.store import Connection, changes, runs, sites, templates
from webmine.store.database import Database
from webmine.workspace import Workspace


def confirm(workspace: Workspace, site_name: str, template: str | None = None) -> dict[str, int]:
    """Apply what drift has held back. Gives how many records that made new, changed and gone."""
    with Database(workspace.database) as database, database.reading() as connection:
        sites.chosen(database, site_name)
        site = Library(workspace, site_name).site_with_rules()
        held, run = _held(connection, site, template), _last_run(connection, site_name)
        before = changes.counts(connection, run.id)
        settle(workspace, database, site, run.id, confirmed=held)
        database.write(lambda writing: _reassess(writing, run))
        export_xml(database, site_name, workspace.data / "xml")
        return {kind: count - before[kind] for kind, count in changes.counts(connection, run.id).items()}


def _held(connection: Connection, site: Site, template: str | None) -> list[str]:
    held = [row for row in templates.stored(connection, site.name) if row.drift and template in (None, row.name)]
    if not held:
        raise InputError(f"Nothing is held for {'/'.join(filter(None, (site.name, template)))}.")
    if any(site.template(row.name).version != row.version for row in held):
        raise InputError(f"The rules have been edited since. First run: webmine crawl archive -a site={site.name}")
    return [row.name for row in held]


def _last_run(connection: Connection, site: str) -> runs.Run:
    run = runs.latest(connection, site, 1)[0]
    if run.state != "finished":
        raise InputError(f"The last crawl of {site} has not finished. Let it, or run it again, then confirm.")
    return run


def _reassess(connection: Connection, run: runs.Run) -> None:
    if run.outcome != "failed":
        problem = drift_problem(connection, run.site)
        sound = "partial" if run.source == "spider" else outcome_of((run.left_out or {}).get("reasons", {}))
        runs.change(connection, run.id, problem=problem, outcome="drift" if problem else sound)
