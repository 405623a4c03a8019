"""More processes on the same frontier. They are told what to do through a pipe, and end when it closes."""

import asyncio
import json
import logging
import os
import pickle
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import IO

from webmine.passes.worker import Worker
from webmine.running.invocation import Invocation
from webmine.running.mining import Pipelines
from webmine.sites import Site
from webmine.store import frontier, runs
from webmine.store.frontier import State

logger = logging.getLogger(__name__)
MOST_BY_DEFAULT = 8
LARGE_JOB = 500  # URLs waiting
_BUSY = 0.3  # of a core
_LOOK_SECONDS = 0.25
# `python -m` cannot find a package in scrapyd's egg, so the path comes first.
_START = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); from webmine.running.helper import main; main()"
)


class Crew:
    def __init__(self, invocation: Invocation, worker: Worker, pipelines: Pipelines) -> None:
        self._invocation, self._worker, self._pipelines = invocation, worker, pipelines
        self._helpers: list[subprocess.Popen[bytes]] = []
        self._watching: asyncio.Task[None] | None = None

    def start(self, sites: list[Site]) -> None:
        """Start the helpers that the sites ask for, or else those that the job turns out to need."""
        asked = max(site.options.workers or 0 for site in sites)
        can_hurry = not self._invocation.is_live or any(not site.options.delay for site in sites)
        if self._pipelines.miner.wants_every_page:
            if asked > 1:
                logger.warning("One process writes a feed, so workers=%s is set aside. Use `export` instead.", asked)
        elif asked:
            self._start(asked - 1)
        elif can_hurry and self._pipelines.are_all_ours and not self._invocation.is_watched:
            # A user's component may count on being the only one of its kind.
            self._watching = asyncio.create_task(self._start_when_busy())

    async def stop(self) -> None:
        if self._watching:
            self._watching.cancel()
        helpers, self._helpers = self._helpers, []
        for helper in helpers:
            with suppress(OSError):
                assert helper.stdin
                helper.stdin.close()
        for helper in helpers:
            if await asyncio.to_thread(helper.wait):
                logger.warning("A worker ended with status %s. The others took its pages.", helper.returncode)

    async def _start_when_busy(self) -> None:
        """Use the other cores once this one is the limit and there is enough left to pay for starting them."""
        while True:
            used, start = time.process_time(), time.monotonic()
            await asyncio.sleep(_LOOK_SECONDS)
            if time.process_time() - used > _BUSY * (time.monotonic() - start) and self._waiting() >= LARGE_JOB:
                return self._start(min(_cores(), MOST_BY_DEFAULT) - 1)

    def _waiting(self) -> int:
        with self._worker.database.reading() as connection:
            ours = [run.id for run in runs.unfinished(connection) if run.team == self._worker.team]
            return sum(frontier.count(connection, run, State.QUEUED, State.LEASED) for run in ours)

    def _start(self, count: int) -> None:
        loop = asyncio.get_running_loop()
        for _ in range(count):
            # In a session of its own, Ctrl-C reaches only us, and we end the helper in good order.
            helper = subprocess.Popen(
                [sys.executable, "-c", _START], stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
            assert helper.stdin
            helper.stdin.write(pickle.dumps(sys.path) + self._orders())
            helper.stdin.flush()
            threading.Thread(target=self._listen, args=(helper.stdout, loop), daemon=True).start()
            self._helpers.append(helper)

    def _orders(self) -> bytes:
        invocation, settings = self._invocation, self._invocation.settings
        changed = {name: value for name, value in settings.copy_to_dict().items() if settings.getpriority(name)}
        return pickle.dumps((invocation.spider, changed, invocation.arguments | {"_team": self._worker.team}))

    def _listen(self, reports: IO[bytes], loop: asyncio.AbstractEventLoop) -> None:
        with reports, suppress(RuntimeError):  # the loop may close first
            for line in reports:
                loop.call_soon_threadsafe(self._pipelines.miner.progress.update, json.loads(line))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
