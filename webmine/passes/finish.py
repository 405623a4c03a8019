"""The finish step: whatever needs the whole site. It only derives, so it can be run again at any time."""

from collections import Counter
from typing import Any

from webmine.crawl.fetcher import FORBIDDEN
from webmine.crawl.scope import OFF_SITE, OUTSIDE
from webmine.passes.ledger import Ledger
from webmine.passes.refining import refine
from webmine.store import frontier, records, reports, runs
from webmine.urls import origin_of, path_of

_PREFIXES_NAMED = 5
_QUOTAS = ("past max_pages", "past max_bytes", "past max_time")


def finish(ledger: Ledger) -> None:
    refine(ledger.database, ledger.site)
    for template in ledger.site.templates:
        records.settle(ledger.database, ledger.site.name, template)


def conclude(ledger: Ledger, problem: str | None = None) -> None:
    """Mark the pass as over, with what came of it."""
    with ledger.database.reading() as connection:
        left_out = _left_out(connection, ledger.run_id)
        problem = problem or _why_nothing(connection, ledger.run_id, left_out["reasons"])
    outcome = "failed" if problem else "quota" if left_out["reasons"].keys() & _QUOTAS else "complete"
    ledger.database.write(
        lambda connection: runs.end(connection, ledger.run_id, outcome=outcome, problem=problem, left_out=left_out)
    )


def _left_out(connection: Any, run_id: int) -> dict[str, dict[str, int]]:
    reasons: Counter[str] = Counter()
    prefixes: Counter[str] = Counter()
    for url, reason in frontier.left_out(connection, run_id):
        reasons[reason] += 1
        if reason == OUTSIDE:
            folder, slash, _ = path_of(url)[1:].partition("/")
            prefixes[f"{origin_of(url)}/{folder + slash if slash else ''}"] += 1
        elif reason == OFF_SITE:
            prefixes[f"{origin_of(url)}/"] += 1
    return {"reasons": dict(reasons.most_common()), "prefixes": dict(prefixes.most_common(_PREFIXES_NAMED))}


def _why_nothing(connection: Any, run_id: int, reasons: dict[str, int]) -> str | None:
    if reports.successes(connection, run_id).total or "older than the stored capture" in reasons:
        return None
    if failures := reports.failures(connection, run_id):
        first = failures[0]
        return f"Nothing was mined. {first.example}: {first.cause}. {first.advice or ''}".strip()
    if FORBIDDEN in reasons:
        return "Nothing was mined: the site's robots.txt forbids it. Ask its owner to allow the user agent webmine."
    return f"Nothing was mined: {next(iter(reasons), 'no page was found')}. Check the address and the options."
