"""What the pipelines share."""

import logging
from abc import ABC, abstractmethod
from functools import cache
from typing import Any, Self

from scrapy.crawler import Crawler

from webmine import sites
from webmine.items import PageItem
from webmine.passes import lockstep
from webmine.sites import Site
from webmine.workspace import Workspace

logger = logging.getLogger(__name__)


class Stage(ABC):
    is_heavy = False

    def __init__(self, crawler: Crawler) -> None:
        self.crawler = crawler
        self._sites: dict[str, Site] = {}

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    @property
    def workspace(self) -> Workspace:
        return Workspace.from_settings(self.crawler.settings)

    async def process_item(self, item: Any) -> Any:
        if isinstance(item, PageItem):
            if self.is_heavy:
                await lockstep.wait_for_others()
            self.process(item, item.work.site or self._site_of(item))
        elif item is None or (isinstance(item, dict) and item.keys() >= {"site", "fetched_at", "capture"}):
            _warn_of_lost_item("None" if item is None else "a dict")
        return item

    @abstractmethod
    def process(self, item: PageItem, site: Site) -> None: ...

    def _site_of(self, item: PageItem) -> Site:
        assert self.crawler.spider
        name = item["site"] = item.get("site") or self.crawler.spider.name
        if name not in self._sites:
            self._sites[name] = sites.load(self.workspace, name, {}, {name: {}})
        item.work.site = self._sites[name]
        return self._sites[name]


@cache
def _warn_of_lost_item(given: str) -> None:
    logger.warning("A pipeline of yours gave %s, so its page is not stored. End it with `return item`.", given)
