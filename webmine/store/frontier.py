"""The frontier: every URL of a pass, and how far it has got."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from enum import IntEnum

from sqlalchemy import ColumnElement, Connection, bindparam, func, or_, select

from webmine.store.schema import documents, frontier, pages, runs, urls
from webmine.store.statements import Values, chunks, insert_new
from webmine.tickets import Known, Outcome, Priority, Ticket
from webmine.urls import host_of

_TICKET = ("url", "priority", "hops", "depth", "via", "embed", "reach", "chain", "growth", "bounces", "source")
_KNOWN = [urls.c.get(each.name, documents.c.mined_with) for each in fields(Known)]
MAX_BOUNCES = 2


class State(IntEnum):
    QUEUED = 0
    LEASED = 1
    DONE = 2
    LEFT_OUT = 3


@dataclass
class Moves:
    """Changes to the frontier, by page id."""

    offered: dict[int, Ticket] = field(default_factory=dict)
    refused: dict[int, tuple[str, str]] = field(default_factory=dict)  # URL and reason, for links never queued
    settled: dict[int, str | None] = field(default_factory=dict)  # leased URLs: done, or left out for a reason
    bounced: dict[int, str] = field(default_factory=dict)  # a redirect led back to these, so they are fetched again
    refunded: int = 0  # leased URLs that turned out not to count as pages

    def __len__(self) -> int:
        return len(self.offered) + len(self.refused) + len(self.settled)


def lane_of(ticket: Ticket) -> str:
    return "" if ticket.source else host_of(ticket.url)[:190]


def apply(connection: Connection, run_id: int, moves: Moves) -> None:
    one = frontier.update().where(frontier.c.run_id == run_id, frontier.c.page_id == bindparam("key"))
    _offer(connection, run_id, moves.offered)
    left_out = {"run_id": run_id, "state": State.LEFT_OUT.value}
    insert_new(
        connection,
        frontier,
        [left_out | {"page_id": key, "url": url, "reason": why} for key, (url, why) in moves.refused.items()],
    )
    if moves.settled:
        states = [
            {"key": key, "state": int(State.LEFT_OUT if why else State.DONE), "reason": why}
            for key, why in moves.settled.items()
        ]
        connection.execute(one, states)
    for key, url in moves.bounced.items():
        again = one.where(frontier.c.state == State.DONE.value, frontier.c.bounces < MAX_BOUNCES)
        connection.execute(
            again.values(state=State.QUEUED.value, url=url, bounces=frontier.c.bounces + 1), {"key": key}
        )


def _offer(connection: Connection, run_id: int, tickets: dict[int, Ticket]) -> None:
    for keys in chunks(list(tickets)):
        # What one page could not lead to, another may. A refused link has no host, unlike one left out on its turn.
        connection.execute(
            frontier.delete().where(
                frontier.c.run_id == run_id, frontier.c.page_id.in_(keys), frontier.c.host.is_(None)
            )
        )
    insert_new(connection, frontier, [_row(run_id, ticket) for ticket in tickets.values()])


def _row(run_id: int, ticket: Ticket) -> Values:
    row = {name: getattr(ticket, name) for name in _TICKET}
    return row | {
        "run_id": run_id,
        "page_id": ticket.key,
        "state": State.QUEUED.value,
        "host": lane_of(ticket),
        "priority": int(ticket.priority),
    }


def _in(run_id: int, *states: State) -> ColumnElement[bool]:
    return (frontier.c.run_id == run_id) & frontier.c.state.in_([state.value for state in states])


def lanes(connection: Connection, run_id: int) -> Iterator[str]:
    """The hosts with queued URLs. Each costs one step in the index, however long its queue is."""
    first = select(frontier.c.host).where(_in(run_id, State.QUEUED)).order_by(frontier.c.host).limit(1)
    host = connection.scalar(first)
    while host is not None:
        yield host
        host = connection.scalar(first.where(frontier.c.host > host))


def lease(
    connection: Connection, run_id: int, lane: str, worker: str, count: int, most_pages: int | None
) -> list[Ticket]:
    """Take a host's next URLs. Embeds do not count as pages."""
    query = select(frontier.c.id, frontier.c.page_id, *(frontier.c[name] for name in _TICKET))
    query = query.where(_in(run_id, State.QUEUED), frontier.c.host == lane).order_by(frontier.c.priority, frontier.c.id)
    query = query.limit(min(count, most_pages or count)).where(*([frontier.c.embed] if most_pages == 0 else []))
    rows = connection.execute(query.with_for_update(skip_locked=True)).all()
    if not rows:
        return []
    connection.execute(
        frontier.update()
        .where(frontier.c.id.in_([row[0] for row in rows]))
        .values(state=State.LEASED.value, worker=worker)
    )
    tickets = [Ticket(row[1], **dict(zip(_TICKET, row[2:], strict=True))) for row in rows]
    keys = [ticket.key for ticket in tickets]
    known, last = known_of(connection, keys), _outcomes(connection, keys) if tickets[0].source else {}
    for ticket in tickets:
        ticket.known, ticket.last = known.get(ticket.key), last.get(ticket.key)
    return tickets


def _outcomes(connection: Connection, keys: list[int]) -> dict[int, Outcome]:
    query = select(pages.c.id, *(pages.c[name] for name in Outcome._fields)).where(pages.c.id.in_(keys))
    return {row[0]: Outcome(*row[1:]) for row in connection.execute(query) if row.fetched_at}


def known_of(connection: Connection, keys: list[int]) -> dict[int, Known]:
    query = select(urls.c.page_id, *_KNOWN).outerjoin(documents, documents.c.page_id == urls.c.page_id)
    return {row[0]: Known(*row[1:]) for row in connection.execute(query.where(urls.c.page_id.in_(keys)))}


def holds(connection: Connection, run_id: int, *states: State) -> bool:
    return connection.scalar(select(frontier.c.id).where(_in(run_id, *states)).limit(1)) is not None


def holds_queued_embeds(connection: Connection, run_id: int) -> bool:
    query = select(frontier.c.id).where(_in(run_id, State.QUEUED), frontier.c.embed)
    return connection.scalar(query.limit(1)) is not None


def count(connection: Connection, run_id: int, *states: State) -> int:
    return connection.scalar(select(func.count()).where(_in(run_id, *states))) or 0


def queued_in(connection: Connection, run_id: int, lane: str, at_most: int) -> int:
    first = select(frontier.c.id).where(_in(run_id, State.QUEUED), frontier.c.host == lane).limit(at_most)
    return connection.scalar(select(func.count()).select_from(first.subquery())) or 0


def leave_out_queued(connection: Connection, run_id: int, reason: str) -> None:
    connection.execute(
        frontier.update().where(_in(run_id, State.QUEUED)).values(state=State.LEFT_OUT.value, reason=reason)
    )


def left_out(connection: Connection, run_id: int) -> Iterator[tuple[str, str]]:
    """Each URL left out, with its reason."""
    query = select(frontier.c.url, frontier.c.reason).where(_in(run_id, State.LEFT_OUT))
    return ((url, reason) for url, reason in connection.execute(query.execution_options(yield_per=2000)))


def release(connection: Connection, worker: str) -> None:
    """Put back what a worker had leased."""
    for run_id in connection.scalars(select(runs.c.id).where(runs.c.state != "finished").order_by(runs.c.id)).all():
        _queue_again(connection, run_id, _in(run_id, State.LEASED) & (frontier.c.worker == worker))


def queue_again(connection: Connection, run_id: int, kinds: tuple[str, ...]) -> None:
    """Fetch the seeds, and the pages of these kinds, again and first."""
    of_kind = select(pages.c.id).where(pages.c.id == frontier.c.page_id, pages.c.kind.in_(kinds)).exists()
    _queue_again(
        connection, run_id, _in(run_id, State.DONE) & or_(frontier.c.depth == 0, of_kind), priority=Priority.SEED.value
    )


def _queue_again(connection: Connection, run_id: int, which: ColumnElement[bool], **changes: int) -> None:
    if refund := connection.scalar(select(func.count()).where(which, ~frontier.c.embed)):
        connection.execute(runs.update().where(runs.c.id == run_id).values(pages=runs.c.pages - refund))
    connection.execute(frontier.update().where(which).values(state=State.QUEUED.value, **changes))
