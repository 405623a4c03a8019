"""Learning, in a process of its own, so that it never slows the answer to a click."""

import multiprocessing
import signal
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from threading import Lock
from traceback import format_exc
from typing import TypeVar, cast

from webmine.errors import WebmineError
from webmine.web.picking.cache import SiteCache

Result = TypeVar("Result")
_Answer = tuple[object, Exception | None]


class OvertakenError(WebmineError):
    """Raised for work that waited its turn until later work was asked for."""


class LearnerProcess:
    def __init__(self) -> None:
        self._pipe: Connection | None = None
        self._lock = Lock()
        self._latest: object = None

    def run(self, work: Callable[..., Result], cache: SiteCache, *values: object, ticket: object = None) -> Result:
        """`work(cache, *values)`, with the process's own copy of the cache. Only the latest with a ticket is done."""
        self._latest = ticket or self._latest
        with self._lock:
            if ticket and ticket is not self._latest:
                raise OvertakenError("A later request has taken the place of this one. Click again to retry.")
            result, error = self._ask((work, (cache.workspace, cache.site, cache.state), values))
        if error:
            raise error
        return cast(Result, result)

    def close(self) -> None:
        if self._pipe:
            self._pipe.close()

    def _ask(self, request: object) -> _Answer:
        if self._pipe is None:
            # The process ends with its pipe, so it never outlives the workbench.
            self._pipe, theirs = multiprocessing.Pipe()
            multiprocessing.get_context("spawn").Process(target=_work, args=(theirs,), daemon=True).start()
            theirs.close()
        try:
            self._pipe.send(request)
            return cast(_Answer, self._pipe.recv())
        except (EOFError, OSError):
            self._pipe = None
            raise WebmineError("The learner stopped, perhaps for lack of memory. Click again to retry.") from None


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    place, cache = None, None
    with suppress(EOFError, OSError):
        while True:
            work, wanted, values = pipe.recv()
            try:
                place, cache = wanted, cache if wanted == place else SiteCache(*wanted)
                answer: _Answer = work(cache, *values), None
            except Exception as error:
                error.add_note(format_exc())  # a traceback does not survive the pipe
                answer = None, error
            pipe.send(answer)
