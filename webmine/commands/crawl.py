"""Scrapy's `crawl`, with an exit status that tells wrong usage from failure."""

from argparse import Namespace

from scrapy.commands import crawl
from scrapy.crawler import Crawler
from scrapy.exceptions import UsageError

from webmine.spiders.base import EXIT_STATUS


class Command(crawl.Command):
    def syntax(self) -> str:
        return "site|archive [-a url=URL] [-a site=NAME] [-a OPTION=VALUE]"

    def short_desc(self) -> str:
        return "Mirror and mine a site, or mine an archive again"

    def run(self, args: list[str], opts: Namespace) -> None:
        if len(args) != 1 or args[0] not in self._spider_names():
            raise UsageError(f"name one spider ({', '.join(self._spider_names())}), as in: crawl site -a url=URL")
        super().run(args, opts)
        self.exitcode = self._crawler.stats.get_value(EXIT_STATUS) or self.exitcode

    def _create_crawler(self, spidercls: "type | str") -> Crawler:
        self._crawler = super()._create_crawler(spidercls)
        return self._crawler
