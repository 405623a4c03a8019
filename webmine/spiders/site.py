"""`scrapy crawl site`: mirror and mine."""

from typing import TYPE_CHECKING, Any, ClassVar

from webmine.spiders.base import PassSpider

if TYPE_CHECKING:
    from webmine.passes.job import Source
    from webmine.passes.recording import Miner


class SiteSpider(PassSpider):
    name = "site"
    custom_settings: ClassVar[dict[str, Any]] = {  # type: ignore[misc]
        "DOWNLOAD_HANDLERS": dict.fromkeys(("http", "https"), "webmine.downloading.Handler"),
        # The frontier keeps the limits, for each host and for each process.
        "CONCURRENT_REQUESTS": 0,
        "CONCURRENT_REQUESTS_PER_DOMAIN": 10_000,
        "RESPONSE_MAX_ACTIVE_SIZE": 0,
    }

    def sources(self, miner: "Miner") -> "list[Source]":
        from webmine import library, sites
        from webmine.downloading import downloader
        from webmine.passes.ledger import WARC_BYTES
        from webmine.passes.sources import LiveSource

        planned = sites.plan(self.workspace, self.arguments, library.remembered(self.workspace))
        warc_bytes = self.settings.getint("WEBMINE_WARC_BYTES", WARC_BYTES)
        return [LiveSource(site, miner, downloader(self.crawler), warc_bytes) for site in planned]
