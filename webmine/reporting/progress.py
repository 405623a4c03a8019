"""A live line on a terminal, and a log line now and then anywhere else."""

import asyncio
import logging
import sys
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta

logger = logging.getLogger(__name__)
_CLEAR = "\r\x1b[K"
_REDRAW_SECONDS, _LOG_SECONDS = 0.2, 10.0


@asynccontextmanager
async def shown(counts: Counter[str]) -> AsyncIterator[None]:
    live = sys.stderr.isatty()
    handlers = [each for each in logging.root.handlers if live and getattr(each, "stream", None) is sys.stderr]
    for handler in handlers:
        handler.addFilter(_make_room)
    task = asyncio.create_task(_show(counts, live))
    try:
        yield
    finally:
        task.cancel()
        for handler in handlers:
            handler.removeFilter(_make_room)
        if live:
            _draw("")


async def _show(counts: Counter[str], live: bool) -> None:
    start = time.monotonic()
    while True:
        await asyncio.sleep(_REDRAW_SECONDS if live else _LOG_SECONDS)
        (_draw if live else logger.info)(_line(counts, time.monotonic() - start))


def _line(counts: Counter[str], seconds: float) -> str:
    rate = (counts["fetched"] + counts["failed"]) / seconds
    elapsed = timedelta(seconds=int(seconds))
    return f"{counts['fetched']:,} URLs done, {counts['failed']:,} failed, {rate:,.1f} a second, {elapsed}"


def _draw(line: str) -> None:
    sys.stderr.write(_CLEAR + line)
    sys.stderr.flush()


def _make_room(record: logging.LogRecord) -> bool:
    _draw("")
    return True
