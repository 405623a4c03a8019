"""Our settings, chiefly where a user's data, rules and database are."""

import os
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, cast

from webmine import egg
from webmine.errors import InputError

if TYPE_CHECKING:
    from scrapy.settings import BaseSettings

DEMO = "demo"
SITE_FILES = ("site.yaml", "site.yml")  # in any letter case
_RESERVED_ON_WINDOWS = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)", re.IGNORECASE)


@dataclass(frozen=True)
class Workspace:
    data: Path
    rules: Path
    database: str = field(repr=False)  # an SQLAlchemy URL, which may hold a password
    browser: str | None = None  # the path of Chromium
    webhook: str | None = field(default=None, repr=False)
    warc_bytes: int = 1 << 30  # the size at which a new WARC file starts

    @classmethod
    def from_settings(cls, settings: "BaseSettings") -> "Workspace":
        def setting(name: str) -> str | None:
            return str(settings.get(name) or os.environ.get(name) or "") or None

        places = cls.at(
            setting("WEBMINE_DATA") or "data", setting("WEBMINE_RULES") or "rules", setting("WEBMINE_DATABASE")
        )
        return replace(
            places,
            rules=places.rules if setting("WEBMINE_RULES") else _deployed_rules() or places.rules,
            browser=setting("WEBMINE_BROWSER"),
            webhook=setting("WEBMINE_WEBHOOK"),
            warc_bytes=_warc_bytes(setting("WEBMINE_WARC_BYTES") or str(cls.warc_bytes)),
        )

    @classmethod
    def at(cls, data: str | Path, rules: str | Path, database: str | None = None) -> "Workspace":
        folder = Path(data).expanduser()
        return cls(folder, Path(rules).expanduser(), database or f"sqlite:///{folder / 'webmine.db'}")

    def site_folder(self, site: str) -> Path:
        return self.rules / check_site_name(site)


def _deployed_rules() -> Path | None:
    """A crawl only reads its rules, and for that a folder in scrapyd's egg serves as a Path."""
    package = egg.deployed()
    return cast("Path", package / "_rules/") if package and (package / "_rules/").exists() else None


def _warc_bytes(text: str) -> int:
    if not text.isdecimal():
        raise InputError(f"WEBMINE_WARC_BYTES is {text!r}. Give a number of bytes, like 500000000.")
    return int(text)


def check_site_name(name: str) -> str:
    """A site's name is also the name of its folders and files."""
    if not re.fullmatch(r"\w[\w.-]*(?<!\.)", name) or len(name.encode()) > 150 or is_reserved(name):
        suggestion = re.sub(r"[^\w-]+", "-", name).strip("-")[:40]
        usable = f"{suggestion}-site" if is_reserved(suggestion) else suggestion or "my-site"
        raise InputError(f"{name!r} cannot name a site. Use letters, digits, '.', '-' and '_', like {usable!r}.")
    return name


def is_reserved(file_name: str) -> bool:
    return bool(_RESERVED_ON_WINDOWS.match(file_name))
