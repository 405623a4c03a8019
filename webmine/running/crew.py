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
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

from webmine.passes.worker import Worker
from webmine.store import frontier, runs
from webmine.store.frontier import State

logger = logging.getLogger(__name__)
MOST_BY_DEFAULT = 8
LARGE_JOB = 500  # URLs waiting
_BUSY = 0.3  # of a core
_LOOK_SECONDS = 0.25
_PARTING_SECONDS = 15.0
_START = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); from webmine.running.helper import main; main()"
)


class Crew:
    """`orders` is what each helper gets. `progress` gains what they report."""

    def __init__(self, orders: Any, progress: Counter[str]) -> None:
        self._orders, self._progress = orders, progress
        self._helpers: list[subprocess.Popen[bytes]] = []

    def hire(self, count: int) -> None:
        loop = asyncio.get_running_loop()
        for _ in range(count):
            # In a session of its own, Ctrl-C reaches only us, and we end the helper in good order.
            helper = subprocess.Popen(
                [sys.executable, "-c", _START], stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
            assert helper.stdin
            helper.stdin.write(pickle.dumps(sys.path) + pickle.dumps(self._orders))
            helper.stdin.flush()
            threading.Thread(target=self._listen, args=(helper.stdout, loop), daemon=True).start()
            self._helpers.append(helper)

    async def hire_when_busy(self, worker: Worker) -> None:
        """Use the other cores once this one is the limit and there is enough left to pay for starting them."""
        while True:
            used, start = time.process_time(), time.monotonic()
            await asyncio.sleep(_LOOK_SECONDS)
            if time.process_time() - used > _BUSY * (time.monotonic() - start) and _is_large(worker):
                return self.hire(min(_cores(), MOST_BY_DEFAULT) - 1)

    async def dismiss(self) -> None:
        helpers, self._helpers = self._helpers, []
        for helper in helpers:
            with suppress(OSError):
                assert helper.stdin
                helper.stdin.close()
        for helper in helpers:
            if await asyncio.to_thread(helper.wait):
                logger.warning("A worker ended with status %s. The others took its pages.", helper.returncode)

    def _listen(self, reports: IO[bytes], loop: asyncio.AbstractEventLoop) -> None:
        with reports, suppress(RuntimeError):  # the loop may close first
            for line in reports:
                loop.call_soon_threadsafe(self._progress.update, json.loads(line))


async def report_to_parent(progress: Counter[str], pipe: IO[str], stop: Callable[[], None]) -> None:
    """A helper's side: pass on the progress, and stop when the parent says so or dies."""
    loop = asyncio.get_running_loop()

    def await_the_end() -> None:
        os.read(sys.stdin.fileno(), 1)
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(stop)
        time.sleep(_PARTING_SECONDS)
        os._exit(1)

    threading.Thread(target=await_the_end, daemon=True).start()
    with suppress(OSError):
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            print(json.dumps(progress), file=pipe, flush=True)
            progress.clear()


def _is_large(worker: Worker) -> bool:
    with worker.database.reading() as connection:
        ours = [run.id for run in runs.unfinished(connection) if run.team == worker.team]
        return sum(frontier.count(connection, run, State.QUEUED, State.LEASED) for run in ours) >= LARGE_JOB


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
