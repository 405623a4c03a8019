"""`scrapy crawl site`: mirror and mine."""

from typing import TYPE_CHECKING, Any, ClassVar

from webmine.spiders.base import PassSpider

if TYPE_CHECKING:
    from webmine.passes.recording import Miner
    from webmine.passes.sources import Source
    from webmine.running.invocation import Invocation


class SiteSpider(PassSpider):
    name = "site"
    custom_settings: ClassVar[dict[str, Any]] = {  # type: ignore[misc]
        "DOWNLOAD_HANDLERS": dict.fromkeys(("http", "https"), "webmine.running.downloading.Handler"),
        # The frontier keeps the limits, for each host and for each process.
        "CONCURRENT_REQUESTS": 0,
        "CONCURRENT_REQUESTS_PER_DOMAIN": 10_000,
        "RESPONSE_MAX_ACTIVE_SIZE": 0,
    }

    def sources(self, invocation: "Invocation", miner: "Miner") -> "list[Source]":
        from webmine.library import remembered
        from webmine.passes.sources import LiveSource
        from webmine.running.downloading import downloader
        from webmine.sites import plan

        workspace, download = invocation.workspace, downloader(self.crawler, invocation.is_watched)
        planned = plan(workspace, invocation.arguments, remembered(workspace))
        return [LiveSource(site, miner, download) for site in planned]
