"""A job: one pass over each of its sites, side by side."""

import asyncio
import logging
from contextlib import suppress

from webmine.errors import WebmineError
from webmine.passes.lifecycle import Leader, Pass, Result
from webmine.passes.sources import Source
from webmine.passes.worker import HEARTBEAT, Worker
from webmine.store import runs

logger = logging.getLogger(__name__)
SITES_AT_ONCE = 50


class Job:
    """With no `leader`, it only helps to fetch."""

    def __init__(self, worker: Worker, sources: list[Source], leader: Leader | None = None) -> None:
        self._worker, self._leader = worker, leader
        self._passes = [Pass(source, worker, leader) for source in sources]
        self._room = asyncio.Semaphore(SITES_AT_ONCE)

    async def run(self) -> list[Result]:
        heartbeat = asyncio.create_task(self._beat())
        try:
            await asyncio.gather(*map(self._run_one, self._passes))
        finally:
            heartbeat.cancel()
        return [each.result for each in self._passes]

    def stop(self) -> None:
        """Stop fetching. What was seen so far is still finished and published."""
        for each in self._passes:
            each.stop()

    async def _run_one(self, site_pass: Pass) -> None:
        result = site_pass.result
        async with self._room:
            try:
                await site_pass.run()
            except* (WebmineError, OSError) as errors:
                self._note_problem(result, _describe(errors))
            except* Exception as errors:  # one site's fault never stops the others
                logger.exception("Unexpected error in %s", result.site.name)
                self._note_problem(result, f"Unexpected error: {errors.exceptions[0]!r}")

    def _note_problem(self, result: Result, problem: str) -> None:
        result.problem = problem
        if result.run_id and self._leader:
            # The database may be the problem.
            with suppress(WebmineError), self._worker.database.writing() as connection:
                runs.change(connection, result.run_id, problem=problem)
        elif result.run_id:
            # Its leases hold up the others until this process is gone.
            logger.warning("A worker gave up: %s", problem)
            self.stop()

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT)
            with suppress(WebmineError, OSError):  # the next commit meets the same fault, and ends the pass
                self._worker.beat()


def _describe(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, OSError):
        return f"Could not write: {error}. Check the disk's space and permissions; the same command carries on."
    return str(error)
