"""Where a site's redirects end. A link that redirects to a record's page names that record."""

from collections import Counter
from contextlib import suppress
from pathlib import Path

from webmine.errors import PageError
from webmine.store import Connection, evidence
from webmine.urls import page_key


def destinations(connection: Connection, data: Path, site: str, run_id: int) -> dict[int, str]:
    """By page id, the address at which its redirects end."""
    hops = _hops(connection, data, site, run_id)
    ends = {page_id: _end(site, hops, page_id) for page_id in hops}
    return {page_id: url for page_id, url in ends.items() if url}


def _hops(connection: Connection, data: Path, site: str, run_id: int) -> dict[int, str]:
    """What this pass saw, and for the addresses that failed or that it did not come to, what earlier ones saw."""
    seen, earlier = dict[int, str](), dict[int, str]()
    for page in evidence.redirects(connection, site, run_id):
        if target := page.redirect or _archived_target(data, page.capture):
            (seen if page.redirect and page.is_visited else earlier)[page.id] = target
    return _alone(earlier, Counter([*seen.values(), *earlier.values()])) | _alone(seen, Counter(seen.values()))


def _alone(hops: dict[int, str], sources: Counter[str]) -> dict[int, str]:
    """Many addresses that lead to one page, as closed postings do to the front page, identify nothing."""
    return {page_id: target for page_id, target in hops.items() if sources[target] == 1}


def _archived_target(data: Path, location: str | None) -> str | None:
    if location:
        from webmine.archive import reader

        with suppress(PageError), (capture := reader.load(data, location)).body:
            return capture.redirect
    return None


def _end(site: str, hops: dict[int, str], page_id: int) -> str | None:
    """None for a loop."""
    passed = set()
    while page_id not in passed:
        passed.add(page_id)
        if (page_id := page_key(site, url := hops[page_id])) not in hops:
            return url
    return None
