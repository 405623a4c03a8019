"""The fetch step: lease URLs from the frontier, have them visited, and commit, until none is left."""

import asyncio
import time
from collections import Counter
from contextlib import suppress
from datetime import timedelta
from typing import Any, Protocol

from webmine.crawl.fetcher import LeftOutError
from webmine.crawl.politeness import Pace
from webmine.passes.ledger import Ledger
from webmine.store import frontier, runs, workers
from webmine.store.columns import now
from webmine.store.frontier import State, lane_of
from webmine.store.runs import Run
from webmine.tickets import Ticket

COMMIT_SECONDS = 1.0
POLL_SECONDS = 0.1  # while only other processes have work
FAST_LEASE, FAST_LOW_WATER = 256, 16
POLITE_LEASE = 16
MAX_LANES = 64


class Visitor(Protocol):
    async def visit(self, ticket: Ticket) -> None:
        """Add the URL's rows and links to the ledger's batch. May raise LeftOutError."""

    def pace_of(self, lane: str) -> tuple[Pace, float] | None:
        """The host's pace and delay, if only one process at a time may talk to it."""

    def catch_up(self, run: Run) -> None:
        """Take in what other processes have learned."""

    async def close(self) -> None: ...


class Quota:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._options = ledger, ledger.site.options
        self._start = time.monotonic()
        self.committed_bytes = 0

    @property
    def reached(self) -> str | None:
        options = self._options
        if options.max_bytes is not None and self.committed_bytes + self._ledger.batch.bytes >= options.max_bytes:
            return "past max_bytes"
        if options.max_time is not None and time.monotonic() - self._start >= options.max_time:
            return "past max_time"
        return None

    def permit(self) -> None:
        if reason := self.reached:
            raise LeftOutError(reason)

    def pages_left(self, taken: int) -> int | None:
        return self._options.max_pages and max(0, self._options.max_pages - taken)


class Dispatcher:
    def __init__(self, ledger: Ledger, visitor: Visitor, quota: Quota) -> None:
        self._ledger, self._visitor, self._quota, self._worker = ledger, visitor, quota, ledger.worker
        self._outstanding: Counter[str] = Counter()
        self._held: dict[str, Pace] = {}
        self._has_more: set[str] = set()
        self._wake = asyncio.Event()
        self._leased: list[Ticket] = []
        self._claimed: dict[str, Pace] = {}
        self._bytes = 0
        self._drained = False

    async def run(self) -> None:
        try:
            await self._drain()
        finally:
            await self._visitor.close()

    async def _drain(self) -> None:
        async with asyncio.TaskGroup() as visits:
            while True:
                self._sync()
                for ticket in self._leased:
                    self._outstanding[lane_of(ticket)] += 1
                    visits.create_task(self._visit(ticket))
                if self._drained and not self._held:
                    return
                self._wake.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(COMMIT_SECONDS if self._outstanding else POLL_SECONDS):
                        await self._wake.wait()

    async def _visit(self, ticket: Ticket) -> None:
        reason = None
        try:
            await self._visitor.visit(ticket)
        except LeftOutError as refusal:
            reason = str(refusal)
        moves, lane = self._ledger.batch.moves, lane_of(ticket)
        moves.settled[ticket.key] = reason
        moves.refunded += bool(reason) and not ticket.embed
        self._outstanding[lane] -= 1
        if not self._outstanding[lane]:
            del self._outstanding[lane]
            self._wake.set()
        elif self._has_room(lane) and (moves.offered or lane in self._has_more):
            self._wake.set()

    def _has_room(self, lane: str) -> bool:
        if lane in self._outstanding:
            return lane not in self._held and self._outstanding[lane] <= FAST_LOW_WATER
        return len(self._outstanding) + len(self._claimed) < MAX_LANES

    def _sync(self) -> None:
        idle = {lane: self._held.pop(lane) for lane in list(self._held) if lane not in self._outstanding}
        self._worker.claims.subtract(idle.keys())
        self._ledger.commit(lambda connection, run: self._exchange(connection, run, idle))
        self._quota.committed_bytes = self._bytes
        self._worker.claims.update(self._claimed.keys())
        self._held |= self._claimed

    def _exchange(self, connection: Any, run: Run, idle: dict[str, Pace]) -> None:
        """Give back idle hosts and take new work. It may be run again, so it changes nothing that counts."""
        self._leased, self._claimed, self._bytes = [], {}, run.bytes
        self._visitor.catch_up(run)
        for lane, pace in idle.items():
            if not self._worker.claims[lane]:
                workers.release_host(connection, lane, self._worker.id, now() + timedelta(seconds=pace.remaining))
        if reason := self._quota.reached:
            frontier.leave_out_queued(connection, run.id, reason)
        taken = self._lease(connection, run)
        self._drained = not (self._leased or self._outstanding) and self._is_drained(connection, run, taken)

    def _lease(self, connection: Any, run: Run) -> int:
        taken = run.pages
        for lane in filter(self._has_room, frontier.lanes(connection, run.id)):
            paced = self._visitor.pace_of(lane)
            if paced and not self._claim(connection, lane, *paced):
                continue
            count = POLITE_LEASE if paced else FAST_LEASE
            tickets = frontier.lease(connection, run.id, lane, self._worker.id, count, self._quota.pages_left(taken))
            (self._has_more.add if len(tickets) == count else self._has_more.discard)(lane)
            taken += sum(not ticket.embed for ticket in tickets)
            self._leased += tickets
        if taken != run.pages:
            runs.change(connection, run.id, pages=taken)
        return int(taken)

    def _claim(self, connection: Any, lane: str, pace: Pace, delay: float) -> bool:
        wait = workers.claim_host(connection, lane, self._worker.id, self._worker.team, delay)
        if wait is not None:
            pace.rest(wait)
            self._claimed[lane] = pace
        return wait is not None

    def _is_drained(self, connection: Any, run: Run, taken: int) -> bool:
        if frontier.holds(connection, run.id, State.LEASED):
            return False
        if self._quota.pages_left(taken) == 0 and not frontier.holds(
            connection, run.id, State.QUEUED, only_embeds=True
        ):
            frontier.leave_out_queued(connection, run.id, "past max_pages")
        return not frontier.holds(connection, run.id, State.QUEUED)
