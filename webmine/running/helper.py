"""A process that helps another with its crawl."""

import asyncio
import json
import os
import pickle
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import IO

from webmine.garbage import collect_rarely

_REPORT_SECONDS = 0.25
_PARTING_SECONDS = 15.0


def main() -> None:
    collect_rarely()
    from scrapy.crawler import AsyncCrawlerProcess
    from scrapy.settings import Settings

    spider, settings, arguments = pickle.load(sys.stdin.buffer)
    # Standard output carries the progress, so whatever a user's pipeline prints goes to standard error.
    reports = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    process = AsyncCrawlerProcess(Settings(settings | {"LOG_FILE_APPEND": True}))
    process.crawl(spider, **arguments, _reports=reports)
    process.start(install_signal_handlers=False)
    sys.stdout.flush()
    os._exit(0)  # the parent is waiting, and tearing down the interpreter takes long


async def report_to_parent(progress: Counter[str], pipe: IO[str], stop: Callable[[], None]) -> None:
    """Pass on the progress, and stop when the parent says so or dies."""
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
            await asyncio.sleep(_REPORT_SECONDS)
            print(json.dumps(progress), file=pipe, flush=True)
            progress.clear()
