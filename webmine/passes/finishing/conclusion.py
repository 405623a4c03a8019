"""Mark a pass as over, with what came of it."""

from collections import Counter

from webmine.crawl.failures import FORBIDDEN
from webmine.crawl.scope import OFF_SITE, OUTSIDE
from webmine.history import reach
from webmine.history.health import drift_problem
from webmine.passes.ledger import Ledger
from webmine.passes.recording import OUTDATED
from webmine.store import Connection, frontier, reports, runs
from webmine.urls import origin_of, path_of

_PREFIXES_NAMED = 5


def conclude(ledger: Ledger) -> None:
    with ledger.database.reading() as connection:
        left_out = _left_out(connection, ledger.run_id)
        failure = _why_nothing(connection, ledger.run_id, left_out["reasons"])
        problem = failure or drift_problem(connection, ledger.site.name)
    outcome = "failed" if failure else "drift" if problem else reach.outcome_of(left_out["reasons"])
    ledger.database.write(
        lambda connection: runs.end(connection, ledger.run_id, outcome=outcome, problem=problem, left_out=left_out)
    )


def _left_out(connection: Connection, run_id: int) -> dict[str, dict[str, int]]:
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


def _why_nothing(connection: Connection, run_id: int, reasons: dict[str, int]) -> str | None:
    if reports.successes(connection, run_id).total or OUTDATED in reasons:
        return None
    if failures := reports.failures(connection, run_id):
        first = failures[0]
        return f"Nothing was mined. {first.example}: {first.cause}. {first.advice or ''}".strip()
    if FORBIDDEN in reasons:
        return "Nothing was mined: the site's robots.txt forbids it. Ask its owner to allow the user agent webmine."
    return f"Nothing was mined: {next(iter(reasons), 'no page was found')}. Check the address and the options."
