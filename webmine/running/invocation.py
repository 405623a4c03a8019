"""How a spider was started."""

from dataclasses import dataclass
from typing import IO, Any

from scrapy import Spider
from scrapy.settings import BaseSettings

from webmine.workspace import Workspace


@dataclass(frozen=True)
class Invocation:
    spider: type[Spider]
    settings: BaseSettings
    arguments: dict[str, Any]  # the user's
    is_unattended: bool  # run by scrapyd
    team: str | None  # the processes of one team share their passes
    reports: IO[str] | None  # for a helper, the pipe to its parent

    @classmethod
    def of(cls, spider: Spider, given: dict[str, Any]) -> "Invocation":
        """Arguments that start with an underscore come from scrapyd, from `schedule` or from a parent process."""
        arguments = {name: value for name, value in given.items() if not name.startswith("_")}
        return cls(type(spider), spider.settings, arguments, "_job" in given, given.get("_team"), given.get("_reports"))

    @property
    def workspace(self) -> Workspace:
        return Workspace.from_settings(self.settings)

    @property
    def is_watched(self) -> bool:
        """Whether a user's downloader middleware or extension, or a limit of Scrapy's, must see the whole crawl."""
        components = self.settings.getdict("DOWNLOADER_MIDDLEWARES") | self.settings.getdict("EXTENSIONS")
        is_limited = any(self.settings.getint(name) for name in ("CLOSESPIDER_PAGECOUNT", "CLOSESPIDER_ITEMCOUNT"))
        return is_limited or any(order is not None for order in components.values())

    @property
    def is_live(self) -> bool:
        return self.spider.name == "site"
