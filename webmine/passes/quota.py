"""The options that end a pass early."""

import time

from webmine.crawl.failures import LeftOutError
from webmine.passes.ledger import Ledger
from webmine.store.runs import PAST_MAX_BYTES, PAST_MAX_TIME


class Quota:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._options = ledger, ledger.site.options
        self._start = time.monotonic()

    @property
    def reached(self) -> str | None:
        """The reason for leaving out every further URL, if there is one."""
        options = self._options
        if options.max_bytes is not None and self._ledger.bytes >= options.max_bytes:
            return PAST_MAX_BYTES
        if options.max_time is not None and time.monotonic() - self._start >= options.max_time:
            return PAST_MAX_TIME
        return None

    def check(self) -> None:
        if reason := self.reached:
            raise LeftOutError(reason)

    def pages_left(self, taken: int) -> int | None:
        return self._options.max_pages and max(0, self._options.max_pages - taken)
