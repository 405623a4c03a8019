"""What both spiders share: they run a job for as long as Scrapy lets them."""

import asyncio
import os
from collections.abc import AsyncIterator
from functools import partial
from typing import TYPE_CHECKING, Any

from scrapy import Spider
from scrapy.exceptions import CloseSpider
from scrapy.settings import BaseSettings

from webmine.garbage import collect_rarely

if TYPE_CHECKING:
    from webmine.passes.recording import Miner
    from webmine.passes.sources import Source
    from webmine.running.invocation import Invocation
    from webmine.running.session import Session

EXIT_STATUS = "webmine/exit_status"


class PassSpider(Spider):
    """Scrapy imports every spider for every command, so the machinery is imported only once one runs."""

    def __init__(self, name: str | None = None, **arguments: Any) -> None:
        super().__init__(name)
        self._given = arguments
        self._session: Session | None = None
        self._task: asyncio.Task[int] | None = None

    @classmethod
    def update_settings(cls, settings: BaseSettings) -> None:
        """Scrapy calls this first of all, before it imports the pipelines."""
        collect_rarely()
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # a page's arrays are small, and threads only cost
        super().update_settings(settings)
        # The frontier does the work of these, and does not lose a URL when the process is killed.
        for name in ("DOWNLOADER_MIDDLEWARES_BASE", "SPIDER_MIDDLEWARES_BASE"):
            settings.set(name, {}, "spider")
        settings.set("LOGSTATS_INTERVAL", 0, "spider")

    def sources(self, invocation: "Invocation", miner: "Miner") -> "list[Source]":
        """Raises InputError for any mistake in the arguments or the rules."""
        raise NotImplementedError

    async def start(self) -> AsyncIterator[Any]:
        self.crawler.stats.set_value(EXIT_STATUS, 1)
        from webmine.running.invocation import Invocation
        from webmine.running.session import Session

        invocation = Invocation.of(self, self._given)
        self._session = Session(self.crawler, invocation, partial(self.sources, invocation))
        self._task = asyncio.create_task(self._session.main())
        try:
            if await asyncio.shield(self._task):
                raise CloseSpider("failed", error=True)
        finally:  # Ctrl-C cancels this method, and `closed` waits for the job to wind down
            self._session.stop()
        return
        yield

    async def closed(self, reason: str) -> None:
        if self._task:
            self.crawler.stats.set_value(EXIT_STATUS, await self._task)
