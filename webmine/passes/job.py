"""A job: one pass over each of its sites, side by side."""

import asyncio
import logging
import shutil
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

from webmine.errors import WebmineError
from webmine.passes.dispatch import POLL_SECONDS, Dispatcher, Quota, Visitor
from webmine.passes.finish import conclude, finish
from webmine.passes.ledger import Ledger
from webmine.passes.worker import HEARTBEAT, Worker
from webmine.sites import Site
from webmine.store import runs, sites
from webmine.store.runs import Run

logger = logging.getLogger(__name__)
SITES_AT_ONCE = 50


class Source(Protocol):
    """Where a pass gets its pages: the live site, or an archive."""

    site: Site

    def begin(self, worker: Worker) -> Ledger: ...

    async def fill(self, ledger: Ledger) -> None:
        """Put on the frontier what no link will lead to."""

    def visitor(self, ledger: Ledger, quota: Quota) -> Visitor: ...

    async def close(self) -> None: ...


@dataclass
class Result:
    site: Site
    run_id: int | None = None
    resumed: bool = False
    stopped: bool = False  # by the user, so the same command carries on
    concluded: bool = False
    concluded_elsewhere: bool = False  # by another node
    problem: str | None = None


class Job:
    """With no `publish`, it only helps to fetch. `dismiss` waits for its own helpers to hand in their pages."""

    def __init__(
        self,
        worker: Worker,
        sources: list[Source],
        publish: Callable[[Ledger], Awaitable[None]] | None,
        dismiss: Callable[[], Awaitable[None]] | None = None,
    ) -> None:
        self._worker, self._sources, self._publish, self._dismiss = worker, sources, publish, dismiss
        self._room = asyncio.Semaphore(SITES_AT_ONCE)
        self._finishing = asyncio.Lock()
        self._fetching: set[asyncio.Task[None]] = set()
        self._stopping = False

    async def run(self) -> list[Result]:
        if self._publish and not any(source.site.is_demo for source in self._sources):
            self._remove_demo()
        heart = asyncio.create_task(self._beat())
        try:
            return await asyncio.gather(*map(self._run_one, self._sources))
        finally:
            heart.cancel()

    def stop(self) -> None:
        """Stop fetching. What was seen so far is still finished and published."""
        self._stopping = True
        for task in self._fetching:
            task.cancel()

    async def _run_one(self, source: Source) -> Result:
        result = Result(source.site)
        async with self._room:
            result.stopped = self._stopping
            try:
                if not self._stopping:
                    await self._pass(source, result)
            except* (WebmineError, OSError) as errors:
                self._note_problem(result, _describe(errors))
            except* Exception as errors:  # one site's fault never stops the others
                logger.exception("Unexpected error in %s", source.site.name)
                self._note_problem(result, f"Unexpected error: {errors.exceptions[0]!r}")
        return result

    async def _pass(self, source: Source, result: Result) -> None:
        ledger = source.begin(self._worker)
        result.run_id, result.resumed = ledger.run_id, ledger.resumed
        try:
            fill = source.fill if self._publish else None
            # A process that is finishing the pass may yet die, and one that is filling it may not be done.
            while not self._is_over(run := await self._advance(source, ledger, result, fill)):
                fill = None
                await asyncio.sleep(POLL_SECONDS)
            result.problem, result.concluded_elsewhere = run.problem, run.state == "finished" and not result.concluded
        finally:
            await source.close()
            ledger.warc.close()

    def _is_over(self, run: Run) -> bool:
        return self._stopping or run.state == "finished" or (not self._publish and run.state == "finishing")

    async def _advance(
        self, source: Source, ledger: Ledger, result: Result, fill: Callable[[Ledger], Awaitable[None]] | None
    ) -> Run:
        task = asyncio.create_task(self._fetch(source, ledger, fill))
        self._fetching.add(task)
        task.add_done_callback(self._fetching.discard)
        try:
            await task
        except asyncio.CancelledError:
            result.stopped = True
            ledger.commit()
        async with self._finishing:
            await self._finish(ledger, result)
        with ledger.database.reading() as connection:
            return runs.get(connection, ledger.run_id)

    async def _fetch(self, source: Source, ledger: Ledger, fill: Callable[[Ledger], Awaitable[None]] | None) -> None:
        if fill:
            await fill(ledger)
        quota = Quota(ledger)
        await Dispatcher(ledger, source.visitor(ledger, quota), quota).run()

    async def _finish(self, ledger: Ledger, result: Result) -> None:
        if result.stopped and self._dismiss:
            await self._dismiss()
        if self._publish and ledger.database.write(
            lambda connection: runs.claim_finish(connection, ledger.run_id, self._worker.id)
        ):
            await asyncio.to_thread(finish, ledger)
            await self._publish(ledger)
            if not result.stopped:
                await asyncio.to_thread(conclude, ledger)
                result.concluded = True

    def _note_problem(self, result: Result, problem: str) -> None:
        result.problem = problem
        if (run_id := result.run_id) and self._publish:
            with (
                suppress(WebmineError),
                self._worker.database.writing() as connection,
            ):  # the database may be the problem
                runs.change(connection, run_id, problem=problem)
        elif run_id:
            # Its leases hold up the others until this process is gone.
            logger.warning("A worker gave up: %s", problem)
            self.stop()

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT)
            with suppress(WebmineError, OSError):  # the next commit meets the same fault, and ends the pass
                self._worker.beat()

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
        return f"Could not write: {error}. Check the disk's space and permissions; the same command carries on."
    return str(error)
