"""Each site as `status` reports it, with what only the workbench knows: its jobs, and sites not yet crawled."""

from typing import Any

from msgspec.structs import asdict

from webmine import library, sites
from webmine.errors import InputError, WebmineError
from webmine.history.health import Health, health
from webmine.reporting import status
from webmine.store import sites as stored
from webmine.store.reading import browsing
from webmine.web.bench import Bench


def overview(bench: Bench) -> list[dict[str, Any]]:
    jobs = bench.jobs.describe()  # first: a job that has ended has all its rows in what is read next
    known, pages = _stored(bench, None)
    started = (site for site, job in jobs.items() if job["state"] != "done")
    names = sorted({*known, *started, *_configured(bench)})
    return [_summary(name, known.get(name), jobs.get(name), pages) for name in names]


def details(bench: Bench, site: str) -> dict[str, Any]:
    job = bench.jobs.describe().get(site)
    known, pages = _stored(bench, site)
    if not (known or job or site in sites.folders(bench.workspace)):
        raise InputError(f"There is no site {site!r}. Choose one from the list of sites.")
    return _summary(site, known.get(site), job, pages) | _rules(bench, site)


def _stored(bench: Bench, site: str | None) -> tuple[dict[str, status.Status], dict[str, int]]:
    if bench.is_empty:
        return {}, {}
    with bench.database.reading() as connection:
        if site and site not in stored.names(connection):
            return {}, {}
        pages = browsing.page_counts(connection, site)
    return {each["site"]: each for each in status.gather(bench.database, site, bench.workspace, detailed=False)}, pages


def _configured(bench: Bench) -> list[str]:
    return [name for name in sites.folders(bench.workspace) if sites.site_file(bench.workspace, name)]


def _summary(site: str, found: status.Status | None, job: object, pages: dict[str, int]) -> dict[str, Any]:
    new = {
        "site": site,
        "state": "never crawled",
        "urls": 0,
        "failed": 0,
        "queued": 0,
        "records": {},
        "runs": [],
        "failures": [],
    }
    return new | (found or {}) | {"job": job, "pages": pages.get(site, 0)}


def _rules(bench: Bench, site: str) -> dict[str, Any]:
    """A mistake in a rule file is shown beside the site and its tables, not in their place."""
    states = _health(bench, site)
    try:
        loaded = sites.load(bench.workspace, site, {}, library.remembered(bench.workspace))
    except WebmineError as error:
        return {"seeds": [], "templates": list(states.values()), "mistake": str(error)}
    templates = [
        states.get(each.name, {"fill": {}, "drift": []}) | {"name": each.name, "fields": list(each.fields)}
        for each in loaded.templates
    ]
    return {"seeds": loaded.seeds.urls, "templates": templates, "mistake": None}


def _health(bench: Bench, site: str) -> dict[str, dict[str, Any]]:
    if bench.is_empty:
        return {}
    with bench.database.reading() as connection:
        return {each.template: _described(each) for each in health(connection, site)}


def _described(found: Health) -> dict[str, Any]:
    fill, drift = found.fill if found.records else {}, list(map(asdict, found.drift))
    return {"name": found.template, "fields": list(found.fill), "fill": fill, "drift": drift}
