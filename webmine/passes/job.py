"""A job: one pass over each of its sites, side by side."""

import asyncio
import logging
import shutil
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Protocol

from webmine.errors import WebmineError
from webmine.passes.dispatch import POLL_SECONDS, Dispatcher, Quota, Visitor
from webmine.passes.finish import conclude, finish
from webmine.passes.ledger import Ledger
from webmine.passes.worker import HEARTBEAT, Worker
from webmine.sites import Site
from webmine.store import runs, sites

logger = logging.getLogger(__name__)
SITES_AT_ONCE = 50


class Source(Protocol):
    """Where a pass gets its pages: the live site, or an archive."""

    site: Site

    def begin(self, worker: Worker) -> Ledger: ...

    async def visitor(self, ledger: Ledger, quota: Quota) -> Visitor: ...

    async def close(self) -> None: ...


@dataclass
class Result:
    site: Site
    run_id: int | None = None
    resumed: bool = False
    stopped: bool = False  # by the user, so the same command carries on
    problem: str | None = None


class Job:
    def __init__(self, worker: Worker, sources: list[Source], publish: Callable[[Ledger], Awaitable[None]]) -> None:
        self._worker, self._sources, self._publish = worker, sources, publish
        self._room = asyncio.Semaphore(SITES_AT_ONCE)
        self._finishing = asyncio.Lock()
        self._fetching: set[asyncio.Task[None]] = set()
        self._stopping = False
        self.results = [Result(source.site) for source in sources]

    async def run(self) -> None:
        if not any(source.site.is_demo for source in self._sources):
            self._remove_demo()
        heart = asyncio.create_task(self._beat())
        try:
            await asyncio.gather(*map(self._run_one, self._sources, self.results))
        finally:
            heart.cancel()

    def stop(self) -> None:
        """Stop fetching. What was seen so far is still finished and published."""
        self._stopping = True
        for task in self._fetching:
            task.cancel()

    async def _run_one(self, source: Source, result: Result) -> None:
        async with self._room:
            if self._stopping:
                result.stopped = True
                return
            try:
                await self._pass(source, result)
            except* (WebmineError, OSError) as errors:
                result.problem = _describe(errors.exceptions[0])
            except* Exception as errors:  # one site's fault never stops the others
                logger.exception("Unexpected error in %s", source.site.name)
                result.problem = f"Unexpected error: {errors.exceptions[0]!r}"

    async def _pass(self, source: Source, result: Result) -> None:
        ledger = source.begin(self._worker)
        result.run_id, result.resumed = ledger.run_id, ledger.resumed
        try:
            while not await self._fetch_and_finish(source, ledger, result):
                await asyncio.sleep(POLL_SECONDS)
        finally:
            await source.close()
            ledger.warc.close()

    async def _fetch_and_finish(self, source: Source, ledger: Ledger, result: Result) -> bool:
        """False while another process is finishing the pass, since it may yet die."""
        task = asyncio.create_task(self._fetch(source, ledger))
        self._fetching.add(task)
        try:
            await task
        except asyncio.CancelledError:
            result.stopped = True
            ledger.commit()
        finally:
            self._fetching.discard(task)
        async with self._finishing:
            if ledger.database.write(lambda connection: runs.claim_finish(connection, ledger.run_id, self._worker.id)):
                await self._finish(ledger, result)
        with ledger.database.reading() as connection:
            run = runs.get(connection, ledger.run_id)
        result.problem = run.problem
        return self._stopping or run.state == "finished"

    async def _fetch(self, source: Source, ledger: Ledger) -> None:
        quota = Quota(ledger)
        await Dispatcher(ledger, await source.visitor(ledger, quota), quota).run()

    async def _finish(self, ledger: Ledger, result: Result) -> None:
        await asyncio.to_thread(finish, ledger)
        await self._publish(ledger)
        if not result.stopped:
            await asyncio.to_thread(conclude, ledger)

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT)
            try:
                self._worker.beat()
            except (WebmineError, OSError) as error:  # the next commit meets the same fault, and ends the pass
                logger.debug("No heartbeat: %s", error)

    def _remove_demo(self) -> None:
        database, data = self._worker.database, self._worker.workspace.data
        with database.reading() as connection:
            demo = sites.idle_demo(connection)
        if demo:
            from webmine.demo import ORIGIN

            for folder in (data / "warc" / demo, data / "mirror" / ORIGIN.partition("://")[2]):
                shutil.rmtree(folder, ignore_errors=True)
            (data / "xml" / f"{demo}.xml").unlink(missing_ok=True)
            database.write(lambda connection: sites.forget(connection, demo))


def _describe(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, OSError):
        return (
            f"Could not write: {error}. Free some space or check the folder's permissions; the same command carries on."
        )
    return str(error)
