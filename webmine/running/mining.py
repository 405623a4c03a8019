"""Send pages through the item pipelines, and finished passes to whoever publishes them."""

import asyncio
import logging
from collections import Counter

from scrapy import signals
from scrapy.crawler import Crawler
from twisted.python.failure import Failure

from webmine.archive.capture import Capture
from webmine.console import plain
from webmine.items import PageItem
from webmine.page import Page
from webmine.passes.ledger import Ledger
from webmine.passes.recording import Miner
from webmine.pipelines.export import announce
from webmine.store.mined import Origin
from webmine.urls import hash64

logger = logging.getLogger(__name__)


class Pipelines:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._outcomes: dict[int, bool | BaseException] = {}
        crawler.signals.connect(self._dropped, signals.item_dropped)
        crawler.signals.connect(self._failed, signals.item_error)
        pipelines = crawler.settings.getwithbase("ITEM_PIPELINES")
        version = f"{hash64(*sorted(map(repr, pipelines.items()))):x}"
        self.miner = Miner(self._mine, version, bool(crawler.settings.getdict("FEEDS")), Counter())
        self.are_all_ours = all(str(path).startswith("webmine.") for path in pipelines)

    async def publish(self, ledger: Ledger) -> None:
        await announce(self._crawler, ledger)
        if ledger.site.options.mirror:
            await asyncio.to_thread(_write_mirror, ledger)

    async def _mine(self, ledger: Ledger, capture: Capture, page: Page, origin: Origin) -> bool:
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
        scraper = self._crawler.engine.scraper
        if scraper.slot and scraper.slot.closing:  # the page stays in the frontier, for when the crawl carries on
            raise asyncio.CancelledError
        # Awaiting the pipelines, where yielding the item would not, holds back the crawl when they are slow.
        await scraper.start_itemproc_async(item, response=None)
        if isinstance(outcome := self._outcomes.pop(id(item), True), BaseException):
            raise outcome
        return outcome

    def _dropped(self, item: object) -> None:
        self._outcomes[id(item)] = False

    def _failed(self, item: object, failure: Failure) -> None:
        self._outcomes[id(item)] = failure.value or False


def _write_mirror(ledger: Ledger) -> None:
    from webmine.export.mirror import MirrorFolder

    for problem in MirrorFolder(ledger.database, ledger.data, ledger.data / "mirror").write(ledger.site).problems:
        logger.warning("Not in the mirror: %s", plain(problem))
