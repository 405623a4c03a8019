"""What a pass shows about the records that it did not see, and about those that it saw again."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, bindparam, case, select

from webmine.store import records as stored
from webmine.store.frontier import State
from webmine.store.model import LIST, PAGE, Record
from webmine.store.observations import FRESH, LAPSED, SETTLED, of
from webmine.store.schema import captures, frontier, observations, pages, records, runs, urls
from webmine.store.statements import CHUNK, AnyRow, Values, chunks

NOT_FOUND = (404, 410)
_seen = observations.c


class LivePass(NamedTuple):
    id: int
    started_at: datetime
    active_at: datetime
    reach: Values | None
    resumed: bool | None


_LIVE_PASSES = (
    select(*(runs.c[name] for name in LivePass._fields))
    .where(runs.c.site == bindparam("site"), runs.c.source == "live")
    .order_by(runs.c.id)
)
_NOT_FOUND_ANSWERS = (
    select(_seen.record_id, captures.c.fetched_at, captures.c.capture)
    .join(observations, _seen.page_id == captures.c.page_id)
    .join(pages, pages.c.id == _seen.page_id)
    .where(captures.c.run_id == bindparam("run_id"), captures.c.status.in_(NOT_FOUND), pages.c.status.in_(NOT_FOUND))
    .where(_seen.template == bindparam("template"), _seen.kind == PAGE, _seen.seen_at < captures.c.fetched_at)
)


def live_passes(connection: Connection, site: str) -> list[LivePass]:
    """Oldest first."""
    return list(map(LivePass._make, connection.execute(_LIVE_PASSES, {"site": site})))


def list_went_blank(connection: Connection, site: str, template: str, since: datetime) -> bool:
    """Whether a list that had records at or after a time now has none, or redirects. A record's own page is no list."""
    own = observations.alias("own")
    is_own = select(own.c.page_id).where(own.c.page_id == _seen.page_id, own.c.kind == PAGE).exists()
    query = select(_seen.page_id).join(pages, pages.c.id == _seen.page_id).where(~is_own)
    query = query.where(of(site, template, FRESH, SETTLED, LAPSED), _seen.kind == LIST, _seen.seen_at >= since)
    return connection.scalar(query.where((_seen.state == LAPSED) | pages.c.redirect.is_not(None)).limit(1)) is not None


def not_found(connection: Connection, template: str, run_id: int) -> Iterator[tuple[Record, AnyRow]]:
    """Current records whose own pages answered a pass with 404 or 410, each with that answer."""
    found = connection.execute(_NOT_FOUND_ANSWERS, {"run_id": run_id, "template": template})
    answers = {row.record_id: row for row in found}
    for ids in chunks(sorted(answers)):
        yield from ((each, answers[each.id]) for each in stored.load(connection, ids).values() if not each.gone_at)


def unseen(connection: Connection, site: str, template: str, run: LivePass) -> Iterator[Record]:
    """Current records that a pass did not see, but for those whose own pages failed or were left out."""
    own = select(_seen.page_id).where(_seen.record_id == records.c.id, _seen.kind == PAGE)
    failed = own.join(captures, (captures.c.run_id == run.id) & (captures.c.page_id == _seen.page_id))
    barred = own.join(frontier, (frontier.c.run_id == run.id) & (frontier.c.page_id == _seen.page_id))
    excuses = (failed.where(captures.c.error.is_not(None)), barred.where(frontier.c.state == State.LEFT_OUT.value))
    missed = (stored.of(site, template), stored.IS_CURRENT, records.c.last_seen < run.started_at)
    return chain.from_iterable(stored.matching(connection, *missed, *(~each.exists() for each in excuses)))


def arrivals(connection: Connection, site: str, template: str, since: datetime) -> Iterator[Record]:
    new = (stored.of(site, template), stored.IS_CURRENT, records.c.first_seen >= since)
    return chain.from_iterable(stored.matching(connection, *new))


def returned(connection: Connection, site: str, template: str, run_id: int) -> Sequence[int]:
    """Gone records that a pass has seen again. A list's word does not count while their own page fails."""
    if not stored.any_of(connection, site, template, "gone"):
        return []
    own = select(_seen.page_id).where(_seen.record_id == records.c.id)
    later = own.where(_seen.seen_at > records.c.gone_at, _seen.state != LAPSED)
    failing = own.join(pages, pages.c.id == _seen.page_id).where(_seen.kind == PAGE, pages.c.error.is_not(None))
    query = select(records.c.id).where(records.c.id.in_(stored.seen_in(template, run_id)), ~stored.IS_CURRENT)
    return connection.scalars(query.where(later.exists(), ~failing.exists())).all()


def redirects(connection: Connection, site: str, run_id: int) -> Sequence[AnyRow]:
    """The pages that redirect or fail, with whether a pass came to them.

    One that fails has the `capture` of its last good answer, if that was a redirect.
    """
    return connection.execute(_redirects(), {"site": site, "run_id": run_id}).all()


@cache
def _redirects() -> Select[*tuple[Any, ...]]:
    its_own, its_runs = captures.c.page_id == pages.c.id, select(runs.c.id).where(runs.c.site == bindparam("site"))
    is_visited = select(captures.c.page_id).where(its_own, captures.c.run_id == bindparam("run_id")).exists()
    answers = select(case((captures.c.status.between(300, 399), captures.c.capture)))
    answers = answers.where(its_own, captures.c.run_id.in_(its_runs), captures.c.error.is_(None))
    last = case((pages.c.redirect.is_(None), answers.order_by(captures.c.run_id.desc()).limit(1).scalar_subquery()))
    query = select(pages.c.id, pages.c.redirect, is_visited.label("is_visited"), last.label("capture"))
    return query.where(pages.c.site == bindparam("site"), pages.c.redirect.is_not(None) | pages.c.error.is_not(None))


def capture_of(connection: Connection, page_id: int, since: datetime | None = None) -> str | None:
    """The place of a page's last good capture, if it was served at or after a time."""
    query = select(urls.c.capture).where(urls.c.page_id == page_id, *([urls.c.seen_at >= since] if since else []))
    capture: str | None = connection.scalar(query)
    return capture


def _archived(*conditions: ColumnElement[bool]) -> Select[int, str, str]:
    query = select(pages.c.id, pages.c.url, urls.c.capture).join(urls, urls.c.page_id == pages.c.id)
    return query.where(urls.c.is_page, pages.c.error.is_(None), pages.c.redirect.is_(None), *conditions)


def barren_pages(connection: Connection, site: str, template: str, since: datetime | None) -> list[AnyRow]:
    """The pages served at or after a time that give nothing of a template."""
    gives = select(_seen.page_id).where(_seen.page_id == pages.c.id, _seen.template == template, _seen.state != LAPSED)
    query = _archived(pages.c.site == site, ~gives.exists(), *([urls.c.seen_at >= since] if since else []))
    return list(connection.execute(query.order_by(pages.c.id)))


def giving_pages(connection: Connection, site: str, template: str, kind: str, limit: int) -> list[AnyRow]:
    """Pages that have given records of a kind: first those that no longer do, then those whose word is held back."""
    found: dict[int, AnyRow] = {}
    for state in (LAPSED, FRESH):
        giving = select(_seen.page_id).where(of(site, template, state), _seen.kind == kind)
        query = _archived(pages.c.id.in_(giving)).order_by(urls.c.seen_at.desc(), pages.c.id)
        found |= {row.id: row for row in connection.execute(query.limit(limit))}
    return list(found.values())


def listed_on(connection: Connection, page_id: int, template: str) -> Sequence[int]:
    query = select(_seen.record_id).where(_seen.page_id == page_id, _seen.template == template, _seen.kind == LIST)
    return connection.scalars(query.order_by(_seen.ordinal).limit(CHUNK)).all()
