"""How often a host is asked."""

import asyncio
import time
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

OWN_SERVER_CONNECTIONS = 16
DELAY_FACTOR = 5  # times the last response time, as in Heritrix
MAX_DELAY = 30.0
MAX_RETRY_AFTER = 600.0
MAX_CRAWL_DELAY = 3600.0


class Pace:
    """One host's turn-taking, shared by every site of the process that visits it."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._connections = asyncio.Semaphore(OWN_SERVER_CONNECTIONS)
        self._ready_at = 0.0

    @property
    def remaining(self) -> float:
        return max(0.0, self._ready_at - time.monotonic())

    def rest(self, seconds: float) -> None:
        self._ready_at = max(self._ready_at, time.monotonic() + seconds)

    def turn(self, delay: float) -> asyncio.Lock | asyncio.Semaphore:
        """What to hold while waiting for the host and asking it."""
        return self._lock if delay else self._connections

    def rest_after(self, response_seconds: float, delay: float) -> None:
        if delay:
            self.rest(max(delay, min(DELAY_FACTOR * response_seconds, MAX_DELAY)))

    async def wait(self) -> None:
        while remaining := self.remaining:
            await asyncio.sleep(remaining)


def retry_after(value: str) -> float:
    """The seconds that a Retry-After header asks for."""
    if value.isascii() and value.isdigit():
        return float(value[:12])
    try:
        moment = parsedate_to_datetime(value)
    except (ValueError, OverflowError):
        return 0.0
    return (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds()
