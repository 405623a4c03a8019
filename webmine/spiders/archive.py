"""`scrapy crawl archive`: mine again, with no network."""

from typing import TYPE_CHECKING, Any, ClassVar

from webmine.spiders.base import PassSpider

if TYPE_CHECKING:
    from webmine.passes.recording import Miner
    from webmine.passes.sources import Source
    from webmine.running.invocation import Invocation


class ArchiveSpider(PassSpider):
    name = "archive"
    custom_settings: ClassVar[dict[str, Any]] = {"DOWNLOAD_HANDLERS": dict.fromkeys(("http", "https"))}  # type: ignore[misc]

    def sources(self, invocation: "Invocation", miner: "Miner") -> "list[Source]":
        from webmine.library import remembered
        from webmine.passes.sources import ArchiveSource
        from webmine.sites import plan_replays

        planned = plan_replays(invocation.workspace, invocation.arguments, remembered(invocation.workspace))
        return [ArchiveSource(site, miner, path) for site, path in planned]
