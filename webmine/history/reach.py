"""Whether a live pass saw the whole site, and so is evidence of what is absent."""

from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from msgspec import Struct, convert

from webmine.crawl import outlinks, traps
from webmine.store import Connection, coverage, evidence, frontier, runs
from webmine.store.coverage import FailedPage
from webmine.store.database import Database
from webmine.store.documents import destination
from webmine.store.evidence import NOT_FOUND, LivePass
from webmine.store.frontier import State
from webmine.urls import page_key, shape_of

if TYPE_CHECKING:
    from webmine.sites import Site

_LISTS_MISSED_FOR = timedelta(days=35)  # after which a list that the scope leaves out is no longer waited for


class Reach(Struct):
    seeds: list[str]
    include: list[str]
    exclude: list[str]
    max_depth: int
    logged_in: bool
    until: datetime | None  # the last fetch
    is_whole: bool = False

    def covers(self, other: "Reach") -> bool:
        return (
            {*self.seeds} >= {*other.seeds}
            and {*self.include} >= {*other.include}
            and {*self.exclude} <= {*other.exclude}
            and self.max_depth >= other.max_depth
            and self.logged_in >= other.logged_in
        )


def reach_of(run: LivePass) -> Reach | None:
    return convert(run.reach, Reach | None)


def outcome_of(reasons: dict[str, int]) -> str:
    """Of a pass with no problem, from the reasons for which it left URLs out."""
    return "quota" if reasons.keys() & runs.QUOTAS else "complete"


def note(database: Database, site: "Site", run_id: int) -> None:
    """Store the reach of a pass that is being finished, if it is the site's last live one."""
    with database.reading() as connection:
        passes = evidence.live_passes(connection, site.name)
        if not passes or passes[-1].id != run_id:
            return
        found = _measure(connection, site, passes)
    database.write(lambda connection: runs.change(connection, run_id, reach=found))


def _measure(connection: Connection, site: "Site", passes: list[LivePass]) -> Reach:
    """The reach of the last of a site's passes, which is being finished."""
    run, options = passes[-1], site.options
    seeds, logged_in = site.memorable_options["seeds"], bool(options.auth or options.cookies)
    include, exclude = ([each.pattern for each in patterns] for patterns in (options.include, options.exclude))
    reach = Reach(seeds, include, exclude, options.max_depth, logged_in, coverage.last_fetch(connection, run.id))
    if (earlier := reach_of(run)) and earlier.until == reach.until:
        return earlier  # only its finish step was interrupted
    # While a pass is interrupted, rows move from the lists that it has yet to read to those that it has read.
    reach.is_whole = not (run.resumed or earlier) and _saw_everything(connection, site, passes)
    return reach


def _saw_everything(connection: Connection, site: "Site", passes: list[LivePass]) -> bool:
    run = passes[-1]
    return not (
        frontier.holds(connection, run.id, State.QUEUED, State.LEASED)
        or any(reason in runs.QUOTAS for _, reason in frontier.left_out(connection, run.id))
        or coverage.left_out_a_list(connection, run.id, run.started_at - _LISTS_MISSED_FOR)
        or _has_gaps(connection, site, passes)
        or not any(evidence.capture_of(connection, key, run.started_at) for key in _front_pages(connection, site))
    )


def _front_pages(connection: Connection, site: "Site") -> list[int]:
    return [page_key(site.name, destination(connection, site.name, url)) for url in site.seeds.urls]


def _has_gaps(connection: Connection, site: "Site", passes: list[LivePass]) -> bool:
    """Whether a page failed that lists records, may do so, or leads to pages that the pass then missed."""
    if not (failed := _failed_pages(connection, passes)):
        return False
    shapes = set(map(shape_of, coverage.list_urls(connection, site.name)))
    for page in failed:
        may_list = page.status not in NOT_FOUND and (traps.is_paging(page.url) or shape_of(page.url) in shapes)
        if page.gave_list or (may_list and not page.gave_page):
            return True
        behind = [page_key(site.name, url) for url in outlinks.unpack(page.links)]
        if behind and coverage.any_unvisited(connection, passes[-1].id, behind, passes[-2:][0].started_at):
            return True
    return False


def _failed_pages(connection: Connection, passes: list[LivePass]) -> list[FailedPage]:
    """Without those that were removed. A record's page is taken at its word; any other must be missing twice."""
    failed = coverage.failed_pages(connection, passes[-1].id)
    missed = coverage.missing_pages(connection, passes[-2].id) if failed and len(passes) > 1 else set()
    return [page for page in failed if page.status not in NOT_FOUND or not (page.gave_page or page.page_id in missed)]
