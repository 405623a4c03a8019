"""Counts that describe a pass."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, case, func, or_, select

from webmine.store.frontier import State
from webmine.store.schema import captures, frontier, pages, records, runs
from webmine.store.statements import AnyRow

NO_SUCH_ADDRESS = (400, 404, 405)  # for an address guessed from a script, that is no failure of the site
_FAILED = captures.c.error.is_not(None) & or_(
    captures.c.role != "guess", func.coalesce(captures.c.status, 0).not_in(NO_SUCH_ADDRESS)
)


@dataclass(frozen=True)
class Failure:
    cause: str
    count: int
    example: str
    advice: str | None


def _of(run_id: int) -> ColumnElement[bool]:
    return (captures.c.run_id == run_id) & (captures.c.role != "robots")


def successes(connection: Connection, run_id: int) -> AnyRow:
    """How many URLs gave their content, and how many of those were unchanged."""
    good = or_(captures.c.status.between(200, 299), captures.c.status == 304) & captures.c.error.is_(None)
    unchanged = func.count(func.nullif(captures.c.unchanged, False))
    return connection.execute(
        select(func.count().label("total"), unchanged.label("unchanged")).where(_of(run_id), good)
    ).one()


def failures(connection: Connection, run_id: int) -> list[Failure]:
    """By cause, the commonest first."""
    query = select(captures.c.error, func.count(), func.min(captures.c.url), func.min(captures.c.advice))
    query = query.where(_of(run_id), _FAILED)
    return [
        Failure(*row)
        for row in connection.execute(query.group_by(captures.c.error).order_by(func.count().desc(), captures.c.error))
    ]


def notes(connection: Connection, run_id: int) -> list[tuple[str, int, str]]:
    """Advice about URLs that did not fail, each with its count and an example."""
    query = select(captures.c.advice, func.count(), func.min(captures.c.url))
    query = query.where(_of(run_id), captures.c.error.is_(None), captures.c.advice.is_not(None))
    return [(advice, count, url) for advice, count, url in connection.execute(query.group_by(captures.c.advice))]


def tally(connection: Connection, run_id: int, column: str) -> list[tuple[Any, int, int]]:
    """Each value of a column of `captures`, with its number of URLs and of bytes."""
    query = select(captures.c[column], func.count(), func.sum(captures.c.size)).where(captures.c.run_id == run_id)
    rows = connection.execute(query.group_by(captures.c[column]).order_by(func.count().desc(), captures.c[column]))
    return [(value, count, int(size or 0)) for value, count, size in rows]


def kinds(connection: Connection, run_id: int) -> dict[str, int]:
    query = select(pages.c.kind, func.count()).join(captures, captures.c.page_id == pages.c.id)
    query = query.where(_of(run_id), captures.c.error.is_(None), pages.c.kind.is_not(None), pages.c.redirect.is_(None))
    return dict(connection.execute(query.group_by(pages.c.kind)).all())


def totals(connection: Connection, site: str | None) -> dict[str, dict[str, Any]]:
    """For each site, its records and the URLs of its last pass: fetched, failed and still queued."""
    last = select(func.max(runs.c.id)).where(*([runs.c.site == site] if site else [])).group_by(runs.c.site)
    sites = dict(connection.execute(select(runs.c.id, runs.c.site).where(runs.c.id.in_(last))).all())
    found: defaultdict[str, dict[str, Any]] = defaultdict(lambda: {"records": {}})
    fetched = select(captures.c.run_id, func.count(), func.count(case((_FAILED, 1)))).where(
        captures.c.run_id.in_(sites)
    )
    for run_id, urls, failed in connection.execute(fetched.group_by(captures.c.run_id)):
        found[sites[run_id]] |= {"urls": urls, "failed": failed}
    waiting = select(frontier.c.run_id, func.count()).where(
        frontier.c.run_id.in_(sites), frontier.c.state < State.DONE.value
    )
    for run_id, queued in connection.execute(waiting.group_by(frontier.c.run_id)):
        found[sites[run_id]]["queued"] = queued
    current = select(records.c.site, records.c.template, func.count()).where(records.c.gone_at.is_(None))
    for name, template, count in connection.execute(
        current.where(*([records.c.site == site] if site else [])).group_by(records.c.template, records.c.site)
    ):
        found[name]["records"][template] = count
    return found
