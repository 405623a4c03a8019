"""One process's part in one pass, from its beginning to its conclusion."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from webmine.passes.dispatch import POLL_SECONDS, Dispatcher
from webmine.passes.finishing import conclude, finish
from webmine.passes.ledger import Ledger
from webmine.passes.quota import Quota
from webmine.passes.sources import Source
from webmine.passes.worker import Worker
from webmine.sites import Site
from webmine.store import runs


@dataclass
class Leader:
    """What only the process that the user started does."""

    publish: Callable[[Ledger], Awaitable[None]]
    stop_helpers: Callable[[], Awaitable[None]]  # returns once they have handed in their pages
    finishing: asyncio.Lock = field(default_factory=asyncio.Lock)  # one site at a time


@dataclass
class Result:
    site: Site
    run_id: int | None = None
    stopped: bool = False  # by the user, so the same command carries on
    concluded: bool = False
    concluded_elsewhere: bool = False  # by another node
    problem: str | None = None


class Pass:
    def __init__(self, source: Source, worker: Worker, leader: Leader | None) -> None:
        self._source, self._worker, self._leader = source, worker, leader
        self.result = Result(source.site)
        self._fetching: asyncio.Task[None] | None = None
        self._stopping = False

    async def run(self) -> None:
        if self._stopping:
            self.result.stopped = True
            return
        ledger = self._source.begin(self._worker)
        self.result.run_id = ledger.run_id
        try:
            await self._advance(ledger, fill=bool(self._leader))
            # A process that is finishing the pass may yet die, and one that is filling it may not be done.
            while not self._is_over(ledger):
                await asyncio.sleep(POLL_SECONDS)
                await self._advance(ledger, fill=False)
        finally:
            await self._source.close()
            ledger.warc.close()

    def stop(self) -> None:
        self._stopping = True
        if self._fetching:
            self._fetching.cancel()

    async def _advance(self, ledger: Ledger, fill: bool) -> None:
        self._fetching = asyncio.create_task(self._fetch(ledger, fill))
        if self._stopping:
            self._fetching.cancel()
        try:
            await self._fetching
        except asyncio.CancelledError:
            self.result.stopped = True
            ledger.commit()
        if self._leader:
            async with self._leader.finishing:
                await self._finish(ledger, self._leader)

    async def _fetch(self, ledger: Ledger, fill: bool) -> None:
        if fill:
            await self._source.fill(ledger)
        quota = Quota(ledger)
        await Dispatcher(ledger, self._source.visitor(ledger, quota), quota).run()

    async def _finish(self, ledger: Ledger, leader: Leader) -> None:
        if self.result.stopped:
            await leader.stop_helpers()
        if ledger.database.write(lambda connection: runs.claim_finish(connection, ledger.run_id, self._worker.id)):
            await asyncio.to_thread(finish, ledger)
            await leader.publish(ledger)
            if not self.result.stopped:
                await asyncio.to_thread(conclude, ledger)
                self.result.concluded = True

    def _is_over(self, ledger: Ledger) -> bool:
        with ledger.database.reading() as connection:
            run = runs.get(connection, ledger.run_id)
        self.result.problem = run.problem
        self.result.concluded_elsewhere = run.state == "finished" and not self.result.concluded
        return self._stopping or run.state == "finished" or (not self._leader and run.state == "finishing")
