"""The fetch step: lease URLs from the frontier, have them visited, and commit, until none is left."""

import asyncio
from abc import ABC, abstractmethod
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta

from webmine.crawl.failures import LeftOutError
from webmine.crawl.hosts import Host
from webmine.passes.ledger import Ledger
from webmine.passes.quota import Quota
from webmine.store import Connection, frontier, runs, workers
from webmine.store.columns import now
from webmine.store.frontier import State, lane_of
from webmine.store.runs import PAST_MAX_PAGES, Run
from webmine.tickets import Ticket

COMMIT_SECONDS = 1.0
FIRST_POLL_SECONDS, POLL_SECONDS = 0.01, 0.25  # while only other processes have work, the wait grows between these
FAST_LEASE, FAST_LOW_WATER = 256, 16
POLITE_LEASE = 16
MAX_LANES = 64


class Visitor(ABC):
    @abstractmethod
    async def visit(self, ticket: Ticket) -> None:
        """Add the URL's rows and links to the ledger's batch. May raise LeftOutError."""

    def polite_host(self, lane: str) -> Host | None:
        """The lane's host, if only one process at a time may talk to it."""
        return None

    def catch_up(self, run: Run) -> None:  # noqa: B027
        """Take in what other processes have learned."""

    async def close(self) -> None:  # noqa: B027
        """Free what the visits used."""


@dataclass
class Lease:
    """What one commit brought back from the frontier."""

    pages_taken: int  # by all processes
    tickets: list[Ticket] = field(default_factory=list)
    hosts: dict[str, Host] = field(default_factory=dict)  # newly claimed, by lane
    is_last: bool = False


class Dispatcher:
    """A lane is the queue of one host."""

    def __init__(self, ledger: Ledger, visitor: Visitor, quota: Quota) -> None:
        self._ledger, self._visitor, self._quota, self._worker = ledger, visitor, quota, ledger.worker
        self._outstanding: Counter[str] = Counter()
        self._claimed: dict[str, Host] = {}
        self._has_more: set[str] = set()
        self._wake = asyncio.Event()
        self._poll_seconds = FIRST_POLL_SECONDS

    async def run(self) -> None:
        try:
            async with asyncio.TaskGroup() as visits:
                while not (lease := self._commit()).is_last:
                    for ticket in lease.tickets:
                        self._outstanding[lane_of(ticket)] += 1
                        visits.create_task(self._visit(ticket))
                    await self._wait()
        finally:
            await self._visitor.close()

    async def _wait(self) -> None:
        self._wake.clear()
        self._poll_seconds = FIRST_POLL_SECONDS if self._outstanding else min(1.5 * self._poll_seconds, POLL_SECONDS)
        with suppress(TimeoutError):
            async with asyncio.timeout(COMMIT_SECONDS if self._outstanding else self._poll_seconds):
                await self._wake.wait()

    async def _visit(self, ticket: Ticket) -> None:
        try:
            await self._visitor.visit(ticket)
        except LeftOutError as refusal:
            self._settle(ticket, str(refusal))
        else:
            self._settle(ticket, None)

    def _settle(self, ticket: Ticket, reason: str | None) -> None:
        moves, lane = self._ledger.batch.moves, lane_of(ticket)
        moves.settled[ticket.key] = reason
        moves.refunded += bool(reason) and not ticket.embed
        self._outstanding[lane] -= 1
        if not self._outstanding[lane]:
            del self._outstanding[lane]
            self._wake.set()
        elif self._runs_low(lane) and (moves.offered or lane in self._has_more):
            self._wake.set()

    def _runs_low(self, lane: str) -> bool:
        return lane not in self._claimed and self._outstanding[lane] <= FAST_LOW_WATER

    def _commit(self) -> Lease:
        idle = {lane: self._claimed.pop(lane) for lane in list(self._claimed) if lane not in self._outstanding}
        self._worker.claims.subtract(idle.keys())
        lease = self._ledger.commit_and(lambda connection, run: self._exchange(connection, run, idle))
        self._worker.claims.update(lease.hosts.keys())
        self._claimed |= lease.hosts
        return lease

    def _exchange(self, connection: Connection, run: Run, idle: dict[str, Host]) -> Lease:
        """Give back idle hosts and take new work. The transaction may be tried again, so this must bear repeating."""
        self._visitor.catch_up(run)
        for lane, host in idle.items():
            if not self._worker.claims[lane]:
                workers.release_host(connection, lane, self._worker.id, now() + timedelta(seconds=host.pace.remaining))
        if reason := self._quota.reached:
            frontier.leave_out_queued(connection, run.id, reason)
        lease = Lease(run.pages)
        for lane in frontier.lanes(connection, run.id):
            if self._has_room(lane, lease):
                self._lease_from(connection, lane, lease)
        if lease.pages_taken != run.pages:
            runs.change(connection, run.id, pages=lease.pages_taken)
        if not (lease.tickets or self._outstanding):
            lease.is_last = self._is_drained(connection, lease.pages_taken) and not lease.hosts
        return lease

    def _has_room(self, lane: str, lease: Lease) -> bool:
        if lane in self._outstanding:
            return self._runs_low(lane)
        return len(self._outstanding) + len(lease.hosts) < MAX_LANES

    def _lease_from(self, connection: Connection, lane: str, lease: Lease) -> None:
        if host := self._visitor.polite_host(lane):
            wait = workers.claim_host(connection, lane, self._worker.id, self._worker.team, host.delay)
            if wait is None:
                return
            host.pace.rest(wait)
            lease.hosts[lane] = host
        count = POLITE_LEASE if host else self._share(connection, lane)
        pages_left = self._quota.pages_left(lease.pages_taken)
        tickets = frontier.lease(connection, self._ledger.run_id, lane, self._worker.id, count, pages_left)
        (self._has_more.add if len(tickets) == count else self._has_more.discard)(lane)
        lease.pages_taken += sum(not ticket.embed for ticket in tickets)
        lease.tickets += tickets

    def _share(self, connection: Connection, lane: str) -> int:
        """Leases shrink with the queue, so that no process is left working alone at its end."""
        if (processes := workers.team_size(connection, self._worker.team)) == 1:
            return FAST_LEASE
        parts = 2 * processes
        queued = frontier.queued_in(connection, self._ledger.run_id, lane, at_most=parts * FAST_LEASE)
        return max(FAST_LOW_WATER, queued // parts)

    def _is_drained(self, connection: Connection, pages_taken: int) -> bool:
        run_id = self._ledger.run_id
        if frontier.holds(connection, run_id, State.LEASED):
            return False
        if self._quota.pages_left(pages_taken) == 0 and not frontier.holds_queued_embeds(connection, run_id):
            frontier.leave_out_queued(connection, run_id, PAST_MAX_PAGES)
        return not frontier.holds(connection, run_id, State.QUEUED)
