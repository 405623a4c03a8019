"""The finish step: whatever needs the whole site. It only derives, so it can be run again at any time."""

from collections import Counter
from typing import Any

from webmine.crawl.fetcher import FORBIDDEN
from webmine.crawl.scope import OFF_SITE, OUTSIDE
from webmine.history import reach
from webmine.history.health import drift_problem
from webmine.passes.ledger import Ledger
from webmine.passes.refining import refine
from webmine.store import evidence, frontier, refinement, reports, runs, templates
from webmine.urls import origin_of, path_of

_PREFIXES_NAMED = 5


def finish(ledger: Ledger) -> None:
    database, site, workspace = ledger.database, ledger.site, ledger.worker.workspace
    _note_reach(ledger)
    _refine_if_changed(ledger)
    # From a folder with no rules, a crawl cannot tell that a template was removed.
    if workspace.site_folder(site.name).is_dir():
        database.write(lambda connection: templates.retire(connection, site.name, [t.name for t in site.templates]))
    if site.templates:
        from webmine.history.settling import settle

        settle(workspace, database, site, ledger.run_id)


def _refine_if_changed(ledger: Ledger) -> None:
    with ledger.database.reading() as connection:
        stamp = refinement.due(connection, ledger.site.name)
    if stamp:
        refine(ledger.database, ledger.site)
        ledger.database.write(lambda connection: refinement.done(connection, ledger.site.name, stamp))


def _note_reach(ledger: Ledger) -> None:
    with ledger.database.reading() as connection:
        passes = evidence.live_passes(connection, ledger.site.name)
        if not passes or passes[-1].id != ledger.run_id:
            return
        found = reach.measure(connection, ledger.site, passes, ledger.resumed)
    ledger.database.write(lambda connection: runs.change(connection, ledger.run_id, reach=found))


def conclude(ledger: Ledger) -> None:
    """Mark the pass as over, with what came of it."""
    with ledger.database.reading() as connection:
        left_out = _left_out(connection, ledger.run_id)
        failure = _why_nothing(connection, ledger.run_id, left_out["reasons"])
        problem = failure or drift_problem(connection, ledger.site.name)
    outcome = "failed" if failure else "drift" if problem else outcome_of(left_out["reasons"])
    ledger.database.write(
        lambda connection: runs.end(connection, ledger.run_id, outcome=outcome, problem=problem, left_out=left_out)
    )


def outcome_of(reasons: dict[str, int]) -> str:
    """Of a pass with no problem, from the reasons for which it left URLs out."""
    return "quota" if reasons.keys() & reach.QUOTAS else "complete"


def _left_out(connection: Any, run_id: int) -> dict[str, dict[str, int]]:
    reasons: Counter[str] = Counter()
    folders: Counter[str] = Counter()
    hosts: Counter[str] = Counter()
    for url, reason in frontier.left_out(connection, run_id):
        reasons[reason] += 1
        if reason == OUTSIDE:
            folder, slash, _ = path_of(url)[1:].partition("/")
            folders[f"{origin_of(url)}/{folder + slash if slash else ''}"] += 1
        elif reason == OFF_SITE:
            hosts[f"{origin_of(url)}/"] += 1
    # The site's own folders come first: they are the likelier to be wanted.
    prefixes = (folders.most_common(_PREFIXES_NAMED) + hosts.most_common(_PREFIXES_NAMED))[:_PREFIXES_NAMED]
    return {"reasons": dict(reasons.most_common()), "prefixes": dict(prefixes)}


def _why_nothing(connection: Any, run_id: int, reasons: dict[str, int]) -> str | None:
    if reports.successes(connection, run_id).total or "older than the stored capture" in reasons:
        return None
    if failures := reports.failures(connection, run_id):
        first = failures[0]
        return f"Nothing was mined. {first.example}: {first.cause}. {first.advice or ''}".strip()
    if FORBIDDEN in reasons:
        return "Nothing was mined: the site's robots.txt forbids it. Ask its owner to allow the user agent webmine."
    return f"Nothing was mined: {next(iter(reasons), 'no page was found')}. Check the address and the options."
