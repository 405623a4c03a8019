"""What both spiders share: they run a job, and send its pages through the item pipelines."""

import asyncio
import gc
import logging
from collections import Counter
from collections.abc import AsyncIterator
from typing import TYPE_CHECKING, Any

from scrapy import Spider, signals
from scrapy.exceptions import CloseSpider
from scrapy.settings import BaseSettings

from webmine.console import complain
from webmine.errors import InputError, WebmineError
from webmine.items import PageItem
from webmine.urls import hash64
from webmine.workspace import Workspace

if TYPE_CHECKING:
    from webmine.archive.capture import Capture
    from webmine.page import Page
    from webmine.passes.job import Job, Source
    from webmine.passes.ledger import Ledger
    from webmine.passes.recording import Miner
    from webmine.store.mined import Origin

logger = logging.getLogger(__name__)
EXIT_STATUS = "webmine/exit_status"


class PassSpider(Spider):
    """Scrapy imports every spider for every command, so the machinery is imported only once one runs."""

    def __init__(self, name: str | None = None, **arguments: Any) -> None:
        super().__init__(name)
        # scrapyd adds _job and _version.
        self.arguments = {key: value for key, value in arguments.items() if not key.startswith("_")}
        self._team: str | None = arguments.get("_team")
        self._job: Job | None = None
        self._task: asyncio.Task[None] | None = None
        self._outcomes: dict[int, bool | BaseException] = {}

    @classmethod
    def update_settings(cls, settings: BaseSettings) -> None:
        super().update_settings(settings)
        # The frontier does the work of these, and does not lose a URL when the process is killed.
        for name in ("DOWNLOADER_MIDDLEWARES_BASE", "SPIDER_MIDDLEWARES_BASE"):
            settings[name].clear()
        settings.set("LOGSTATS_INTERVAL", 0, "spider")

    @property
    def workspace(self) -> Workspace:
        return Workspace.from_settings(self.settings)

    def sources(self, miner: "Miner") -> "list[Source]":
        """Raises InputError for any mistake in the arguments or the rules."""
        raise NotImplementedError

    async def start(self) -> AsyncIterator[Any]:
        self.crawler.signals.connect(self._dropped, signals.item_dropped)
        self.crawler.signals.connect(self._failed, signals.item_error)
        self._task = asyncio.create_task(self._run())
        # Ctrl-C cancels this method, while the job has yet to wind down.
        await asyncio.shield(self._task)
        if self.crawler.stats.get_value(EXIT_STATUS):
            raise CloseSpider("failed", error=True)
        return
        yield

    async def closed(self, reason: str) -> None:
        if self._job:
            self._job.stop()
        if self._task:
            await self._task

    async def _run(self) -> None:
        self.crawler.stats.set_value(EXIT_STATUS, 1)
        try:
            self.crawler.stats.set_value(EXIT_STATUS, 0 if await self._run_job() else 1)
        except (WebmineError, OSError) as error:
            complain(error)
            self.crawler.stats.set_value(EXIT_STATUS, 2 if isinstance(error, InputError) else 1)

    async def _run_job(self) -> bool:
        from webmine.passes.job import Job
        from webmine.passes.recording import Miner
        from webmine.passes.worker import Worker
        from webmine.reporting import closing, progress

        pipelines = sorted(map(repr, self.settings.getwithbase("ITEM_PIPELINES").items()))
        version = f"{hash64(*pipelines):x}"
        miner = Miner(self._mine, version, bool(self.settings.getdict("FEEDS")), Counter())
        sources = self.sources(miner)
        worker = Worker(self.workspace, self._team)
        gc.freeze()  # what start-up made is here to stay, and need not be searched for garbage again and again
        try:
            self._job = Job(worker, sources, self._publish)
            async with progress.shown(miner.progress):
                await self._job.run()
            closing.report(worker.workspace, worker.database, self._job.results)
        finally:
            worker.close()
        return not any(result.problem for result in self._job.results)

    async def _mine(self, ledger: "Ledger", capture: "Capture", page: "Page", origin: "Origin") -> bool | BaseException:
        item = PageItem(
            site=ledger.site.name,
            url=origin.url,
            status=capture.status,
            fetched_at=origin.seen_at.isoformat(),
            content_type=capture.content_type,
            capture=origin.capture,
        )
        work = item.work
        work.page, work.site, work.ledger, work.origin = page, ledger.site, ledger, origin
        # Awaiting the pipelines, where yielding the item would not, holds back the crawl when they are slow.
        await self.crawler.engine.scraper.start_itemproc_async(item, response=None)
        return self._outcomes.pop(id(item), True)

    def _dropped(self, item: Any) -> None:
        self._outcomes[id(item)] = False

    def _failed(self, item: Any, failure: Any) -> None:
        self._outcomes[id(item)] = failure.value

    async def _publish(self, ledger: "Ledger") -> None:
        from webmine.pipelines.export import announce

        await announce(self.crawler, ledger)
        if ledger.site.options.mirror:
            from webmine.export.mirror import Mirror

            data = self.workspace.data
            written = await asyncio.to_thread(lambda: Mirror(ledger.database, data, ledger.site).write(data / "mirror"))
            for problem in written.problems:
                logger.warning("Not in the mirror: %s", problem)
