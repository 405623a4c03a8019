"""`scrapy crawl archive`: mine again, with no network."""

from typing import TYPE_CHECKING, Any, ClassVar

from webmine.spiders.base import PassSpider

if TYPE_CHECKING:
    from webmine.passes.job import Source
    from webmine.passes.recording import Miner


class ArchiveSpider(PassSpider):
    name = "archive"
    custom_settings: ClassVar[dict[str, Any]] = {"DOWNLOAD_HANDLERS": dict.fromkeys(("http", "https"))}  # type: ignore[misc]

    def sources(self, miner: "Miner") -> "list[Source]":
        from webmine import library
        from webmine.passes.sources import ArchiveSource, plan_replays

        planned = plan_replays(self.workspace, self.arguments, library.remembered(self.workspace))
        return [ArchiveSource(site, miner, path) for site, path in planned]
