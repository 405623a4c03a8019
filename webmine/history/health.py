"""The state of each template, in figures and in words."""

from dataclasses import dataclass
from datetime import datetime

from webmine.store import Connection, records, templates
from webmine.store.model import LIST, Drift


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
