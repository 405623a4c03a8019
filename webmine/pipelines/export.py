"""The pipeline that publishes XML."""

import asyncio
from typing import Self

from scrapy.crawler import Crawler

from webmine.export.xml import export_xml
from webmine.passes.ledger import Ledger
from webmine.signals import pass_finished


class ExportXml:
    """Writes from the database once a pass is finished, since only then are its documents and records final."""

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        pipeline = cls()
        crawler.signals.connect(pipeline.publish, pass_finished)
        return pipeline

    def process_item(self, item: object) -> object:
        return item

    async def publish(self, ledger: Ledger) -> None:
        await asyncio.to_thread(export_xml, ledger.database, ledger.site.name, ledger.data / "xml")


async def announce(crawler: Crawler, ledger: Ledger) -> None:
    """Tell all who publish that a pass is finished, and raise the first of their errors."""
    for _, result in await crawler.signals.send_catch_log_async(
        pass_finished, site=ledger.site, ledger=ledger, dont_log=OSError
    ):
        if isinstance(error := getattr(result, "value", result), BaseException):
            raise error
