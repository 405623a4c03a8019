"""Pages in flight go through each step together, which is faster: its code stays in the CPU's caches."""

import asyncio
from contextvars import ContextVar

from webmine.archive.capture import Capture
from webmine.errors import PageError

_LARGEST_PAGE = 200_000  # bytes
_MOST_PAGES = 16  # each holds a parsed tree while it waits
_is_small = ContextVar("is_small", default=False)
_waiting = 0


async def join(capture: Capture) -> None:
    """For the page that this task has."""
    _is_small.set(capture.size < _LARGEST_PAGE and capture.is_html and _unpacked_size(capture) < _LARGEST_PAGE)
    await wait_for_others()


def _unpacked_size(capture: Capture) -> int:
    try:
        return len(capture.content())
    except PageError:
        return _LARGEST_PAGE


async def wait_for_others() -> None:
    global _waiting
    if _is_small.get() and _waiting < _MOST_PAGES:
        _waiting += 1
        try:
            await asyncio.sleep(0)
        finally:
            _waiting -= 1
