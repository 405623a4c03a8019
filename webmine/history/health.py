"""The state of each template, in figures and in words, and the user's word that what is held is true."""

from dataclasses import dataclass
from datetime import datetime

from webmine.errors import InputError
from webmine.history.reach import outcome_of
from webmine.store import Connection, records, runs, sites, templates
from webmine.store.database import Database
from webmine.store.model import LIST, Drift
from webmine.workspace import Workspace


@dataclass
class Health:
    site: str
    template: str
    records: int
    fill: dict[str, float]
    """For each field, the share of up to 500 current records that have it."""
    sound_at: datetime | None
    drift: list[Drift]
    problems: list[str]
    """The drift, in words."""


def health(connection: Connection, site: str | None = None) -> list[Health]:
    found = []
    for row in templates.stored(connection, site):
        sample, drift = records.sample(connection, row.site, row.name), templates.drift_of(row)
        fill = {name: sum(bool(each.shown.get(name)) for each in sample) / (len(sample) or 1) for name, _ in row.fields}
        count = records.count(connection, row.site, row.name)
        found.append(Health(row.site, row.name, count, fill, row.sound_at, drift, list(map(describe, drift))))
    return found


def describe(drift: Drift) -> str:
    share, lists = f"{drift.count:,} of {drift.total:,}", drift.source == LIST
    what = {
        "unmatched": f"{share} {'list ' if lists else ''}pages no longer match",
        "emptied": f"the field '{drift.field}' is empty in {share} records",
        "misshapen": f"the field '{drift.field}' holds another kind of value in {share} records",
        "vanished": f"{share} records have vanished" + (", though their lists still show them" if lists else ""),
        "dropped": f"the edited rules no longer give {share} of its records or pages",
    }
    return f"{what[drift.kind]}, as at {drift.example}"


def drift_problem(connection: Connection, site: str) -> str | None:
    """What a crawl says of a site's drift, if there is any."""
    drift = [(row.name, each) for row in templates.stored(connection, site) for each in templates.drift_of(row)]
    if not drift:
        return None
    lines = [f"  {name}: {describe(each)}" for name, each in drift]
    repair = f"If the site has a new layout: webmine rules repair --site {site}"
    confirm = f"If it is right as it is: webmine changes --confirm --site {site}"
    return "\n".join(["Drift. The stored records are kept as they were.", *lines, repair, confirm])


def confirm(workspace: Workspace, site_name: str, template: str | None = None) -> dict[str, int]:
    """Apply what drift has held back. Gives how many records that made new, changed and gone."""
    from webmine.export.xml import export_xml
    from webmine.history.settling import settle
    from webmine.library import Library
    from webmine.store import changes

    with Database(workspace.database) as database:
        sites.chosen(database, site_name)
        site = Library(workspace, site_name).site_with_rules()
        with database.reading() as connection:
            run = runs.latest(connection, site_name, 1)[0]
            held = [
                row for row in templates.stored(connection, site_name) if row.drift and template in (None, row.name)
            ]
            before = changes.counts(connection, run.id)
        if not held:
            raise InputError(f"Nothing is held for {'/'.join(filter(None, (site_name, template)))}.")
        if run.state != "finished":
            raise InputError(f"The last crawl of {site_name} has not finished. Let it, or run it again, then confirm.")
        if any(site.template(row.name).version != row.version for row in held):
            raise InputError(f"The rules have been edited since. First run: webmine crawl archive -a site={site_name}")
        settle(workspace, database, site, run.id, [site.template(row.name) for row in held])
        database.write(lambda connection: _reassess(connection, site_name, run))
        export_xml(database, site_name, workspace.data / "xml")
        with database.reading() as connection:
            return {kind: count - before[kind] for kind, count in changes.counts(connection, run.id).items()}


def _reassess(connection: Connection, site: str, run: runs.Run) -> None:
    if run.outcome != "failed":
        problem = drift_problem(connection, site)
        outcome = "drift" if problem else outcome_of((run.left_out or {}).get("reasons", {}))
        runs.change(connection, run.id, problem=problem, outcome="partial" if run.source == "spider" else outcome)
