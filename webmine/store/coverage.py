"""What a pass failed to fetch or left out, from which `history.reach` tells whether it saw the whole site."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, func, select

from webmine.store.evidence import NOT_FOUND
from webmine.store.frontier import State
from webmine.store.model import LIST, PAGE
from webmine.store.observations import LAPSED
from webmine.store.schema import captures, frontier, observations, urls
from webmine.store.statements import chunks

_seen = observations.c
_LAST_FETCH = select(func.max(captures.c.fetched_at)).where(captures.c.run_id == bindparam("run_id"))


class FailedPage(NamedTuple):
    """With the links that it once had, and what it once gave."""

    page_id: int
    url: str
    status: int | None
    links: bytes | None
    gave_page: bool
    gave_list: bool


def last_fetch(connection: Connection, run_id: int) -> datetime | None:
    time: datetime | None = connection.scalar(_LAST_FETCH, {"run_id": run_id})
    return time


def failed_pages(connection: Connection, run_id: int) -> list[FailedPage]:
    gave = (_gives(captures.c.page_id, kind).label(f"gave_{kind}") for kind in (PAGE, LIST))
    query = select(captures.c.page_id, captures.c.url, captures.c.status, urls.c.links, *gave)
    query = query.outerjoin(urls, urls.c.page_id == captures.c.page_id)
    query = query.where(captures.c.run_id == run_id, captures.c.role == "page", captures.c.error.is_not(None))
    return list(map(FailedPage._make, connection.execute(query)))


def missing_pages(connection: Connection, run_id: int) -> set[int]:
    """The ids of those that answered 404 or 410."""
    query = select(captures.c.page_id).where(captures.c.run_id == run_id, captures.c.status.in_(NOT_FOUND))
    return set(connection.scalars(query))


def any_unvisited(connection: Connection, run_id: int, page_ids: Sequence[int], since: datetime) -> bool:
    """Whether a pass never came to one of these, though it was a page of the site at or after a time."""
    reached = select(frontier.c.id).where(frontier.c.run_id == run_id, frontier.c.page_id == urls.c.page_id).exists()
    query = select(urls.c.page_id).where(urls.c.is_page, urls.c.seen_at >= since, ~reached).limit(1)
    return any(connection.scalar(query.where(urls.c.page_id.in_(some))) is not None for some in chunks(page_ids))


def left_out_a_list(connection: Connection, run_id: int, since: datetime) -> bool:
    was_list = _gives(frontier.c.page_id, LIST, _seen.seen_at >= since, _seen.state != LAPSED)
    query = select(frontier.c.id).where(frontier.c.run_id == run_id, frontier.c.state == State.LEFT_OUT.value, was_list)
    return connection.scalar(query.limit(1)) is not None


def list_urls(connection: Connection, site: str) -> Sequence[str]:
    return connection.scalars(select(_seen.page_url).where(_seen.site == site, _seen.kind == LIST).distinct()).all()


def _gives(page_id: ColumnElement[int], kind: str, *more: ColumnElement[bool]) -> ColumnElement[bool]:
    return select(_seen.page_id).where(_seen.page_id == page_id, _seen.kind == kind, *more).exists()
