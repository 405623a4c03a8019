"""A live line on a terminal, and a line every few seconds anywhere else."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from webmine.console import complain, plain

_CLEAR = "\r\x1b[K"
_QUIET_SECONDS = 5


@contextmanager
def shown() -> Iterator[Callable[[str], None]]:
    live, last = sys.stderr.isatty(), time.monotonic()

    def show(line: str) -> None:
        nonlocal last
        if live:
            print(_CLEAR + plain(line), end="", file=sys.stderr, flush=True)
        elif time.monotonic() - last > _QUIET_SECONDS:
            complain(line)
            last = time.monotonic()

    try:
        yield show
    finally:
        if live:
            show("")
